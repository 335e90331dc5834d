"""A trait and its condition, defined in one place, work everywhere."""

from fractions import Fraction

import pytest

import fracas
from fracas.core.combatant import Condition
from fracas.games.besm.dice import MAJOR
from fracas.games.besm.traits.hooks import REGISTRY, BesmCondition, Enhancement
from tests.games.besm.table import HIT, MAJOR_OBSTACLE, bout, conditions, dice_of, scene, strike


@pytest.fixture
def dizzying():
    class Dizzy(BesmCondition):
        """Attack and defence rolls have a major obstacle."""

        name = "dizzy"

        def combat_obstacle(self, rules):
            return MAJOR

    class Dizzying(Enhancement):
        """A hit leaves the victim dizzy."""

        name = "Dizzying"

        def on_hit(self, hit, chance):
            yield hit.blow.give(hit.victim.name, Condition(Dizzy.name))

    yield
    REGISTRY.remove(Dizzy)
    REGISTRY.remove(Dizzying)


@pytest.mark.usefixtures("dizzying")
def test_it_works_in_an_attack_repeated_odds_a_fight_and_a_simulation():
    assert conditions(strike("Dizzying")) == {"dizzy"}
    twice = fracas.odds(scene("Dizzying"), repeat=2).combatants["Foe"].harm["health"][42]
    assert twice == Fraction(861, 1296) * fracas.odds(scene(defence_edge=-2)).hit
    fight = bout("Dizzying")
    fight.do("attack", HIT)
    fight.until_turn_of("Ace")
    assert dice_of(fight.do("attack"), "defence") == MAJOR_OBSTACLE

    def wins(traits):
        rival = {"body": 7, "mind": 6, "weapons": ["Weapon Level 3"]}
        return fracas.simulate(scene(traits, foe=rival), fights=150, seed=1).to_dict()["wins"]["us"]

    assert wins("Dizzying") > wins("") + 0.2
