"""A property and its condition work everywhere as soon as they are defined."""

import pytest

import fracas
from fracas.core.combatant import Condition, When
from fracas.core.effects import Inflict
from fracas.games.counts.traits.hooks import REGISTRY, CountsCondition, Property
from fracas.testing import Bout
from tests.games.counts.table import pain, pains, swing


@pytest.fixture
def scenario():
    class Sundered(CountsCondition):
        """Its armor gives 2 less Protection."""

        name = "sundered"

        def modifiers(self, situation):
            return {"protection": -2}

    class Sundering(Property):
        """It does 1 more Damage, and a hit sunders the target's armor for 6 Counts."""

        name = "Sundering"

        def modifiers(self, situation):
            return {"damage": 1}

        def on_hit(self, situation, count):
            return [Inflict(Condition(Sundered.name, When(count + 6)))]

    # The first hit does 4 + 1 + 1 - 3 = 3 Pain, and the second does 5.
    yield swing("sword, Sundering", {"armor": "mail", "pain_limit": 8})
    REGISTRY.remove(Sundered)
    REGISTRY.remove(Sundering)


def test_it_works_in_an_attack_repeated_odds_a_fight_and_a_simulation(scenario):
    report = fracas.attack(scenario).report
    assert pain(report) == 3
    assert "+ 1 Sundering" in report.explanation
    assert fracas.odds(scenario, repeat=2).combatants["Target"].harm["pain"] == {8: 1}
    fight = Bout(scenario)
    for _ in range(2):
        fight.do("attack", attacker="Attacker")
        fight.next()
    assert pains(fight)["Target"] == 8
    assert "3 Protection - 2 sundered = 1" in fight.explanation
    assert fracas.simulate(scenario, fights=2, limit=8).wins["Attacker"] == 1
