"""What the game master and the players see and may do in a saved fight."""

import pytest

import fracas
from tests.games.starwars.table import foe, hero, minions, rifle, scene

HERO_FIRST = {"initiative:Hero": "2 success", "initiative:Foe": "blank"}


def test_a_fire_shows_how_many_bites_are_left():
    fight = fracas.new_fight(scene(hero(rifle("Burn 2")), foe()), seed=1, dice=HERO_FIRST)
    fight.act("attack", {"spend": "burn"}, dice={"attack": "1 success, 2 advantage"})
    for left in (["2 turns"], ["1 turn"], ["1 turn"], []):
        shown = [each.text for each in fight.show().combatants["Foe"].conditions]
        assert shown == [f"burning ({each} left)" for each in left]
        fight.act("next")


@pytest.mark.parametrize("player", ["Hero", "Friend"])
def test_any_player_of_the_side_may_claim_the_first_slot(player):
    dice = HERO_FIRST | {"initiative:Friend": "1 success"}
    party = scene(hero(), hero(name="Friend"), foe())
    fight = fracas.new_fight(party, seed=1, dice=dice, ask=fracas.Ask(decisions=True, only=(player,)))
    with pytest.raises(fracas.FracasError, match="not yours"):
        fight.as_player("Foe").answer("Hero")
    fight.as_player(player).answer(player)
    assert fight.show().actors == (player,)


def test_everyone_sees_how_many_minions_stand():
    fight = fracas.new_fight(scene(hero(), minions(4, wounds=6)), seed=1)
    assert fight.as_player("Hero").show().combatants["Foe"].public_status == ("3 of 4 standing",)
    assert "3 of 4 standing" in fight.show().combatants["Foe"].status
