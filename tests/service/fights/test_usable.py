"""The actions that one combatant can take now."""

import pytest

from fracas import FracasError, new_fight
from fracas.service.fights.preview import preview
from fracas.service.fights.usable import UsableActions
from fracas.service.scenarios import example
from tests.service.fights.playing import GAMES

SWORD, GUN = "Sword: 2d cut; reach 1; skill 12", "Gun: 2d pi; range 100/500; shots 6; skill 12"


def usable(fight, who):
    actions = UsableActions.read(fight.path, fight.viewer, who).actions
    return {name: each.fields for name, each in actions.items() if not each.refusal}


def duel(tmp_path, game, **hero):
    pair = [{"name": "Hero", **hero}, {"name": "Villain"}]
    fight = new_fight({"game": game, "combatants": pair}, tmp_path / "duel.fight", seed=1)
    while fight.show().turn != "Hero":
        fight.act("next")
    return fight


def test_only_one_who_is_prone_can_stand_and_only_in_turn(tmp_path):
    fight = duel(tmp_path, "besm")
    assert not {"stand", "climb", "reload", "reflect", "intercept"} & usable(fight, "Hero").keys()
    fight.act("add-condition", {"who": "Hero", "condition": "prone"})
    assert {"attack", "stand"} <= usable(fight, "Hero").keys()
    fight.act("next")
    assert not {"attack", "stand"} & usable(fight, "Hero").keys()


def test_an_action_comes_with_the_fields_that_make_it_legal(tmp_path):
    actions = usable(duel(tmp_path, "gurps", weapons=[SWORD, GUN]), "Hero")
    assert actions["ready"] == {"weapon": "Gun"}
    assert "aim" not in actions
    assert "move" in actions


def test_an_action_that_needs_a_typed_field_is_judged_by_the_time_alone(tmp_path):
    fight = duel(tmp_path, "counts", weapons=["sword"])
    assert {"attack", "declare", "move"} <= usable(fight, "Hero").keys()
    assert not {"ready", "loose", "abandon"} & usable(fight, "Hero").keys()
    fight.act("attack", {"attacker": "Hero"})
    assert "declare" not in usable(fight, "Hero")
    assert "abandon" in usable(fight, "Hero")


@pytest.mark.parametrize("game", GAMES)
def test_no_action_that_is_legal_by_default_is_held_back(tmp_path, game):
    fight = new_fight(example(game, "skirmish"), tmp_path / "a.fight", seed=1)
    who = fight.show().turn
    player, legal = fight.as_player(who), set()
    for offer in player.actions():
        try:
            if not preview(fight.path, player.viewer, offer.id, {}).refusal:
                legal.add(offer.id)
        except FracasError:
            continue
    assert len(legal) > 1
    assert legal - {"next"} <= usable(player, who).keys()
