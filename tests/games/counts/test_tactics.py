import tomllib
from random import Random

import pytest

import fracas
from fracas.core.actions import perform, refusal
from fracas.core.chance import Stream
from fracas.games.counts import GAME
from tests.games.counts.table import fighter, scene


class Diceless(Stream):
    def __init__(self):
        self.credited = {}

    def roll(self, name, dice, matters=None, *, by):
        raise AssertionError(f"{name} was rolled")

    def credit(self, source, before, after):
        self.credited[source] = self.credited.get(source, 0) + after.harm["pain"] - before.harm["pain"]


def fight_out(scenario, chance):
    """Everyone goes for the foe whose name comes first."""
    fight = GAME.begin(fracas.load(scenario).opening, chance)
    while len({each.side for each in fight.standing()}) > 1:
        assert fight.time < 500
        for who in GAME.actors(fight):
            wish, *_ = GAME.attack_options(fight, who, min(foe.name for foe in fight.foes(who)))
            while action := GAME.approach(fight, wish):
                assert not refusal(fight, action)
                fight = perform(fight, action, chance).fight
        fight = GAME.advance(fight, chance)
    return fight


def test_with_no_lots_a_fight_rolls_nothing_and_credits_each_weapon():
    chance = Diceless()
    archer, raider = fighter("Archer", "bow", pain_limit=8), fighter("Raider", "sword", pain_limit=20)
    fight = fight_out(scene(archer, raider, distance="bowshot", rules={"move_counts": 3}), chance)
    # The raider arrives on Count 6 and strikes on 10 and 14. Arrows fly on 4, 8 and 12.
    assert (fight.time, chance.credited) == (14, {("Archer", "bow"): 12, ("Raider", "sword"): 8})


def test_a_fighter_takes_care_where_a_plain_blow_would_be_parried():
    fight = fight_out(scene(fighter("A", "sword"), fighter("B", defends="active", pain_limit=6)), Diceless())
    assert fight.time == 6


def test_the_scenarios_attack_is_mended_for_another_weapon_and_target():
    loaded = fracas.load(scene(fighter("A", "dagger"), fighter("B"), effort=4, defense="shieldwork"))
    action = GAME.approach(loaded.opening, loaded.attack)
    assert (action.effort, action.defense, refusal(loaded.opening, action)) == (None, "active", None)


def test_the_order_of_writing_changes_nothing():
    skirmish = tomllib.loads(GAME.examples()["skirmish"])
    del skirmish["rules"]["lots"]
    backwards = skirmish | {"combatants": skirmish["combatants"][::-1]}
    one, other = (fight_out(each, Diceless()) for each in (skirmish, backwards))
    assert {name: each.harm for name, each in one.combatants.items()} == {
        name: each.harm for name, each in other.combatants.items()
    }


@pytest.mark.parametrize("name", GAME.examples())
def test_each_example_can_be_fought_to_an_end(name):
    fight = fight_out(tomllib.loads(GAME.examples()[name]), Stream(Random(1)))
    assert len(fight.standing()) < len(fight.combatants)
