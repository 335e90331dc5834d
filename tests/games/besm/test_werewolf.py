"""A party fights a villain with Extra Actions and an Achilles Heel."""

import tomllib

import fracas
from fracas.core.registry import find_game

HUNT = tomllib.loads(find_game("besm").examples()["werewolf"])


def with_villain(**changes):
    *party, villain = HUNT["combatants"]
    return HUNT | {"combatants": [*party, villain | changes]}


def hunters_win(scenario):
    wins = fracas.simulate(scenario, fights=100, seed=1).to_dict()["wins"]
    assert sum(wins.values()) > 0.999
    return wins["hunters"]


def test_every_trait_is_counted():
    assert fracas.odds(HUNT).to_dict()["not_applied"] == []


def test_every_simulated_fight_ends_and_both_traits_change_who_wins():
    usual = hunters_win(HUNT)
    one_action = with_villain(attributes=HUNT["combatants"][-1]["attributes"][1:])
    assert hunters_win(with_villain(defects=[])) + 0.1 < usual < hunters_win(one_action) - 0.1


def test_design_finds_the_weapon_that_uses_the_heel():
    result = fracas.design(HUNT, {"points": 6, "turns": 1})
    assert "Tag: silver" in result.best["weapon"]


def test_repeated_odds_say_that_they_count_actions():
    odds = fracas.odds(HUNT | {"attack": {"attacker": "Werewolf"}}, repeat=2)
    assert "Over 2 actions, at 2 a turn," in str(odds)
