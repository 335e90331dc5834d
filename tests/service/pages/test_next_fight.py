import pytest

import fracas
from fracas.core.registry import find_game, game_ids
from fracas.service.fights.survivors import with_chosen_survivors
from fracas.service.pages.next_fight import (
    carried_over_text,
    survivors_alone,
    survivors_in_example,
    unfinished,
)

BRAWL = {
    "game": "starwars",
    "combatants": [
        {"name": "Mercenary", "side": "crew", "soak": 9, "wound_threshold": 30, "engaged_with": ["Thug"]},
        {"name": "Pilot", "side": "crew", "wound_threshold": 20, "ranges": {"thug": "long"}},
        {"name": "Thug", "side": "gang", "wound_threshold": 5},
    ],
}


@pytest.fixture
def won():
    fight = fracas.new_fight(BRAWL, seed=1)
    for who, wounds in (("Mercenary", 3), ("Pilot", 7), ("Thug", 6)):
        fight.act("set-harm", {"who": who, "to": wounds})
    return fight


def wounds(draft, last):
    opening = with_chosen_survivors(draft.scenario(), last, draft.survivors).opening
    return {name: each.harm["wounds"] for name, each in opening.combatants.items()}


def test_a_removed_survivor_stays_behind_and_a_renamed_one_comes_once(won):
    draft = survivors_alone(won.state, ["crew"])
    draft.remove(0)
    draft.revise(0, draft.combatants[0] | {"name": "Captain"})
    for stranger in ("Mercenary", "Pilot"):
        draft.add({"name": stranger}, "rivals")
    assert wounds(draft, won.state) == {"Captain": 7, "Mercenary": 0, "Pilot": 0}


def test_a_copy_of_a_survivor_is_unhurt(won):
    draft = survivors_alone(won.state, ["crew"])
    draft.add(draft.combatants[1], "rivals")
    assert wounds(draft, won.state) == {"Mercenary": 3, "Pilot": 7, "Pilot 2": 0}


def test_a_survivor_is_no_longer_engaged_with_the_fallen(won):
    foes = {"game": "starwars", "combatants": [{"name": "Guard", "side": "law"}]}
    view = fracas.new_fight(foes, survivors=won, sides=["crew"]).show()
    assert list(view.combatants) == ["Guard", "Mercenary", "Pilot"]


def test_a_survivor_keeps_its_sheet_in_an_example_that_has_its_name(won):
    draft = survivors_in_example(won.state, ["crew"], "starter")
    assert wounds(draft, won.state) == {"Mercenary": 3, "Hunter": 0, "Pilot": 7}
    assert draft.combatants[0]["soak"] == 9
    assert list(draft.sides().values()) == [[0, 2], [1]]


def test_friends_stay_together_though_their_namesakes_are_foes():
    friends = [{"name": "Mercenary", "side": "us"}, {"name": "Hunter", "side": "us"}, {"name": "Thug"}]
    last = fracas.new_fight({"game": "starwars", "combatants": friends}).state
    draft = survivors_in_example(last, ["us"], "starter")
    assert [[draft.names[n] for n in side] for side in draft.sides().values()] == [
        ["Mercenary", "Hunter"],
        ["Hunter 2"],
    ]
    assert draft.scenario().attack.targets == ("Hunter 2",)


@pytest.mark.parametrize("game", game_ids())
def test_survivors_can_join_every_example(game):
    last = fracas.new_fight(fracas.example(game, "skirmish"), seed=1).state
    side = next(iter(last.combatants.values())).side
    for name in find_game(game).examples():
        draft = survivors_in_example(last, [side], name)
        started = fracas.new_fight(with_chosen_survivors(draft.scenario(), last, draft.survivors))
        assert list(started.state.combatants) == draft.names


def test_the_page_says_what_comes_along_and_what_does_not(won):
    assert "7 wounds" in carried_over_text(won.state, "Pilot")
    assert not list(unfinished(won.state, ["crew"]))
    won.act("add-condition", {"who": "Pilot", "condition": "burning", "value": 5, "lasts": 2})
    [warning] = unfinished(won.state, ["crew"])
    assert warning.startswith("Pilot still has")
