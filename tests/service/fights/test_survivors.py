import pytest

import fracas
from tests.service.fights.playing import GAMES, YARD, sensible_move

STREET = {
    "game": "snowballs",
    "combatants": [{"name": "red", "side": "us", "warmth": 80}, {"name": "Postman", "side": "them"}],
}


@pytest.fixture
def fought(yard):
    yard.act("next")
    yard.act("attack", dice={"attack": 6})
    yard.act("add-condition", {"who": "Red", "condition": "one mitten"})
    return yard


def test_a_survivor_keeps_harm_and_lasting_conditions_and_takes_the_new_sheet(fought):
    view = fracas.new_fight(STREET, survivors=fought.path, sides=["hill"]).show()
    assert list(view.combatants) == ["red", "Postman", "Green"]
    red = view.combatants["red"]
    assert (red.side, red.gauges) == ("us", (("chill", 1, 80),))
    assert [each.name for each in red.conditions] == ["one mitten"]
    assert view.coming == ()


def test_friends_who_land_on_different_sides_get_a_warning(fought):
    [warning] = fracas.new_fight(STREET, survivors=fought, sides=["hill"]).warnings
    assert warning.startswith('The survivors of "hill" are now on different sides: us and hill.')


def test_a_destiny_pool_that_is_left_behind_gets_a_warning():
    without_pool = fracas.example("starwars").to_dict()
    with_pool = without_pool | {"destiny": {"light": 2, "dark": 1}}
    last = fracas.new_fight(with_pool, seed=1)
    [warning] = fracas.new_fight(without_pool, survivors=last).warnings
    assert warning.startswith("The last fight's destiny points do not come")
    assert not fracas.new_fight(with_pool, survivors=last).warnings


def test_the_next_scenario_may_list_only_the_new_foes(fought):
    gang = {"game": "snowballs", "combatants": [{"name": "Postman", "side": "them"}]}
    view = fracas.new_fight(gang, survivors=fought, sides="hill").show()
    assert {name: each.harm["chill"] for name, each in view.combatants.items()} == {
        "Postman": 0,
        "Red": 1,
        "Green": 0,
    }


def test_the_defeated_are_left_behind_or_start_afresh_with_a_warning(fought):
    fought.act("set-harm", {"who": "Blue", "to": 61})
    assert "Blue" not in fracas.new_fight(STREET, survivors=fought).show().combatants
    again = fracas.new_fight(YARD, survivors=fought)
    assert again.show().combatants["Blue"].harm == {"chill": 0}
    assert again.warnings == ("Blue was defeated in the last fight, so starts this one afresh.",)


def test_survivors_stay_in_their_own_game(fought):
    with pytest.raises(fracas.InvalidInput, match="cannot join"):
        fracas.new_fight(fracas.example("counts"), survivors=fought)


@pytest.mark.parametrize("game", GAMES)
def test_survivors_of_each_game_bring_their_harm_and_fight_on(game):
    scenario = fracas.example(game, "skirmish")
    first = fracas.new_fight(scenario, seed=4)
    usual = first.game.tracks[0].id
    while not (hurt := {each.name: each.harm[usual] for each in first.state.standing() if each.harm[usual]}):
        first.act(*sensible_move(first.state))
    second = fracas.new_fight(scenario, seed=5, survivors=first)
    assert {name: second.show().combatants[name].harm[usual] for name in hurt} == hurt
    for _ in range(10):
        assert second.act(*sensible_move(second.state)).done


def test_the_new_scene_can_surprise_a_survivor():
    scenario = {
        "game": "besm",
        "combatants": [{"name": name, "body": 6, "soul": 6} for name in ("Ninja", "Guard")],
    }
    last = fracas.new_fight(scenario)
    last.act("set-harm", {"who": "Guard", "to": 9})
    guard = fracas.new_fight(scenario | {"attack": {"surprise": True}}, survivors=last).state.combatants[
        "Guard"
    ]
    assert (guard.harm["health"], guard.has("surprised")) == (9, True)
