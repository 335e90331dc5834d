"""The decisions that a form asks before the first roll, and the odds that follow them."""

from fractions import Fraction

import pytest

from fracas import new_fight
from fracas.analysis.odds.answered import odds_with_answers
from fracas.core.shortcuts import SHORTCUTS
from fracas.games.starwars.actions.attack import Attack
from fracas.games.starwars.checks import SILENT
from fracas.service.fights.preview import forecast, preview

FOCUS = "use:Hero:Focus"
EASY = {"attacker": "Hero", "difficulty": 0}


@pytest.fixture
def fight(tmp_path):
    talent = {"kind": "talent", "cost": {"strain": 1}}
    homebrew = [
        talent | {"name": "Focus", "use": "attack", "modifiers": {"boost": 1}},
        talent | {"name": "Hunker", "use": "reaction", "modifiers": {"soak": 1}},
    ]
    hero = {"name": "Hero", "agility": 1, "talents": ["Focus"], "weapons": ["Damage 5; Range [Long]"]}
    pair = [hero, {"name": "Villain", "talents": ["Hunker"]}]
    return new_fight({"game": "starwars", "combatants": pair, "homebrew": homebrew}, tmp_path / "a.fight")


@pytest.mark.parametrize(("given", "shown"), [({}, "yes"), ({FOCUS: "no"}, "no"), ({FOCUS: "rank 9"}, "yes")])
def test_only_the_actors_choices_are_asked_early(fight, given, shown):
    choices = preview(fight.path, fight.viewer, "attack", EASY, given).choices
    assert [(each.question.name, each.answer) for each in choices] == [(FOCUS, shown)]


@pytest.mark.parametrize(("answer", "chance"), [("yes", Fraction(2, 3)), ("no", Fraction(1, 2))])
def test_the_odds_and_their_working_follow_the_answer(fight, answer, chance):
    """An Ability die has a success on 4 of its 8 faces, and a Boost die on 2 of its 6."""
    odds = forecast(fight.path, "attack", EASY, {FOCUS: answer}).odds
    assert odds.headline["Hits"] == chance
    assert any("Focus" in step.label for step in odds.steps) == (answer == "yes")


def test_a_shortcut_that_follows_the_plan_cannot_hide_an_answer(fight, monkeypatch):
    def as_planned(attack, weapon, state, chance):
        return Attack._take_aim(attack, weapon, state, SILENT)

    monkeypatch.setitem(SHORTCUTS, Attack._take_aim, as_planned)
    odds = odds_with_answers(fight.state, Attack.bind(fight.state, EASY), {FOCUS: "no"})
    assert odds.hit == Fraction(1, 2)


def test_an_attack_that_cannot_be_made_at_all_is_refused_like_any_other(tmp_path):
    hero = {"name": "Hero", "at": [0, 0], "basic_speed": 7, "weapons": ["Sword: 2d cut; reach 1; skill 12"]}
    scenario = {"game": "gurps", "combatants": [hero, {"name": "Villain", "at": [1, 0]}]}
    fight = new_fight(scenario, tmp_path / "a.fight")
    fight.act("set-counter", {"who": "Hero", "key": "in_hand", "to": -1, "new": True})
    assert "no weapon in hand" in preview(fight.path, fight.viewer, "attack", {}).refusal


@pytest.mark.parametrize(
    ("reach", "given", "target"), [(1, {}, "Near"), (3, {}, "Far"), (1, {"targets": ["Far"]}, "Far")]
)
def test_a_form_opens_on_the_nearest_foe_if_the_first_is_out_of_reach(tmp_path, reach, given, target):
    hero = {"name": "Hero", "at": [0, 0], "weapons": [f"Spear: 1d imp; reach 1-{reach}; skill 12"]}
    foes = [{"name": name, "side": "foes", "at": [east, 0]} for name, east in (("Far", 3), ("Near", 1))]
    fight = new_fight(
        {"game": "gurps", "combatants": [hero | {"basic_speed": 7}, *foes]}, tmp_path / "a.fight"
    )
    assert preview(fight.path, fight.viewer, "attack", given).fields["targets"] == [target]
