"""Every game keeps the same conditions on a survivor."""

import tomllib

import pytest

import fracas
from fracas.core.combatant import Condition, When
from fracas.core.data_traits.inflicting import GiveCondition
from fracas.core.registry import find_game


@pytest.mark.parametrize("game", ["starwars", "besm", "gurps", "counts"])
def test_a_survivor_keeps_a_reminder_and_a_lasting_condition_with_its_harm(game):
    rules = find_game(game)
    rot = {"name": "rot", "kind": "condition", "outlasts_fight": True, "each_turn": {rules.tracks[0].id: 1}}
    fight = fracas.load(tomllib.loads(rules.examples()["starter"]) | {"homebrew": [rot]}).opening
    fight = fight._replace(time=7)
    holder = next(iter(fight.combatants.values()))
    given = Condition("rot"), Condition("cursed"), Condition("dazzled by a spell", When(9))
    holder = holder.after(*(GiveCondition(each, fight.game.next_turn(fight, holder.name)) for each in given))
    survivor = fight.game.carry_over(holder)
    assert {each.name for each in survivor.conditions} == {"rot", "cursed"}
    assert [(each.when.time, each.data) for each in survivor.due] == [(1, ("rot",))]


def test_a_condition_that_is_defined_between_fights_does_its_harm():
    scenario = fracas.example("starwars").to_dict()
    last = fracas.new_fight(scenario, seed=1)
    last.act("add-condition", {"who": "Hunter", "condition": "rot"})
    rot = {"name": "rot", "kind": "condition", "outlasts_fight": True, "each_turn": {"wounds": 1}}
    fight = fracas.new_fight(scenario | {"homebrew": [rot]}, seed=1, survivors=last)
    while fight.show().turn != "Hunter":
        fight.act("next")
    assert fight.state.combatants["Hunter"].harm["wounds"] == 1
