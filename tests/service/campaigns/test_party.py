"""What a campaign keeps of its characters from one fight to the next."""

import pickle

import pytest

import fracas
from fracas.analysis.comparison.sweep import read_sweep
from fracas.analysis.variants import rebuilt
from fracas.core.errors import IllegalAction, InvalidInput
from fracas.core.gm_actions import AddCondition
from fracas.core.gm_setters import SetHarm
from fracas.core.registry import find_game
from fracas.service.campaigns.care import care_actions, care_for, rest, undo_care
from fracas.service.campaigns.encounters import (
    edited_characters,
    encounter_draft,
    find_encounter,
    scene_with_party,
    with_encounter,
)
from fracas.service.campaigns.party import (
    character_views,
    load_party,
    with_edited_sheet,
    with_setting,
    with_sheets,
    without_character,
)
from fracas.service.fights.survivors import with_note_on_survivors
from fracas.service.pages.drafts import Draft
from tests.service.campaigns.playing import FOES, HEROES

TRACKS = {"starwars": "wounds", "besm": "health", "gurps": "hp", "counts": "pain"}
SLOWED = {"name": "slowed", "kind": "condition", "modifiers": {"soak": -1}}


@pytest.mark.parametrize(("game", "track"), TRACKS.items())
def test_harm_goes_into_the_next_fight_and_stays_with_a_newer_sheet(played, game, track):
    campaign = played(game)
    campaign.start("first").act("set-harm", {"who": "Ann", "to": 3})
    campaign.change(with_sheets, sheets=[{"name": "ANN", **HEROES[game], "notes": ["Newer"]}])
    second = campaign.start("second").state.combatants
    assert list(second) == ["Ann", "Bo", "Secret lich"]
    assert (second["Ann"].harm[track], second["Bo"].harm[track]) == (3, 0)
    assert second["Ann"].sheet.notes == ("Newer",)


def test_spent_ammunition_and_a_sheet_edited_at_the_table_are_kept(played):
    campaign = played("gurps")
    fight = campaign.start("first")
    fight.act("attack", {"attacker": "Ann", "targets": ["Wolf"]}, overrule=True)
    fight.act("set-field", {"who": "Ann", "key": "hp", "to": 14})
    ann = campaign.start("second").show().combatants["Ann"]
    assert "7" in " ".join(ann.status)
    assert ann.gauges[0].limit == 14
    assert "at" not in campaign.read().characters[0].sheet


def test_one_who_left_the_fight_keeps_its_harm(played):
    campaign = played("starwars")
    fight = campaign.start("first")
    fight.act("set-harm", {"who": "Bo", "to": 4})
    fight.act("remove-combatant", {"who": "Bo"})
    assert campaign.start("second").state.combatants["Bo"].harm["wounds"] == 4


@pytest.mark.parametrize(
    ("game", "action", "fields"),
    [
        ("starwars", "set-harm", {"to": 13}),
        ("besm", "set-harm", {"to": 40}),
        ("gurps", "add-condition", {"condition": "unconscious"}),
        ("gurps", "add-condition", {"condition": "dead"}),
        ("counts", "mettle", {"result": "out"}),
    ],
)
def test_one_who_is_down_stays_in_the_campaign_but_out_of_the_next_fight(played, game, action, fields):
    campaign = played(game)
    fight = campaign.start("first")
    fight.act(action, {"who": "Ann", **fields}, overrule=True)
    assert fight.show().combatants["Ann"].defeated
    assert list(campaign.start("second").state.combatants) == ["Bo", "Secret lich"]
    assert campaign.read().names == ["Ann", "Bo"]


def test_one_who_is_healed_comes_along_again(played):
    campaign = played("starwars")
    campaign.hurt("Ann", wounds=13)
    campaign.change(lambda saved: care_for(saved, "Ann", SetHarm, {"to": 12}).campaign)
    assert "Ann" in campaign.start("second").state.combatants


def test_a_star_wars_night_heals_one_wound_and_the_recovery_check_is_made_once_a_fight(played):
    campaign = played("starwars")
    campaign.hurt("Ann", wounds=5, strain=9)
    first = rest(campaign.read(), {}, seed=1)
    second = rest(first.campaign, {}, seed=1)
    after = [load_party(each.campaign).combatants["Ann"].harm for each in (first, second)]
    assert [each["wounds"] for each in after] == [4, 3]
    assert after[0]["strain"] == after[1]["strain"] < 9
    assert second.refusals[0] == "Ann has already recovered from this fight."


def test_a_recovery_check_at_the_table_is_not_made_again_until_another_fight(played):
    campaign = played("starwars")
    fight = campaign.start("first")
    fight.act("set-harm", {"who": "Wolf", "to": 2})
    fight.act("recover", {"who": "Ann"})
    campaign.end()
    assert rest(campaign.read(), {}).refusals == ("Ann has already recovered from this fight.",)
    campaign.hurt("Ann", strain=1)
    assert rest(campaign.read(), {}).refusals == ()


@pytest.mark.parametrize(
    ("game", "rests", "left"),
    [
        ("besm", [{"days": 2}], 1),  # Body is 4.
        ("besm", [{"hours": 8}] * 2, 9),
        ("besm", [{"hours": 8}] * 3, 5),
        ("gurps", [{}], 9),
        ("gurps", [{"hp": 2}], 7),
        ("counts", [{"pain": 3}], 6),
    ],
)
def test_a_rest_heals_what_the_rules_or_the_game_master_say(played, game, rests, left):
    campaign = played(game)
    campaign.hurt("Ann", **{TRACKS[game]: 9})
    for fields in rests:
        campaign.change(lambda saved, fields=fields: rest(saved, fields).campaign)
    assert campaign.start("second").state.combatants["Ann"].harm[TRACKS[game]] == left


def test_nobody_rests_or_leaves_during_a_fight(played):
    campaign = played("besm")
    campaign.start("first")
    with pytest.raises(IllegalAction, match="End it first"):
        rest(campaign.read(), {"days": 1})
    with pytest.raises(InvalidInput, match="End that fight first"):
        campaign.change(without_character, name="Ann")


@pytest.mark.parametrize("game", TRACKS)
def test_each_game_says_how_to_rest_and_heal(game):
    assert find_game(game).rest_summary
    assert "heal" in [each.id for each in care_actions(find_game(game))]


def test_house_rules_and_what_a_fight_adds_to_them_hold_in_the_next(played):
    campaign = played("starwars")
    campaign.change(with_setting, setting={"destiny": {"light": 2, "dark": 1}})
    fight = campaign.start("first")
    fight.act("add-homebrew", {"homebrew": SLOWED})
    fight.act("spend-destiny", {"who": "Ann"})
    second = campaign.start("second")
    assert second.state.setting.homebrew == (SLOWED,)
    assert second.show().shared_points == {"destiny": {"light": 1, "dark": 2}}


def test_a_rule_of_one_encounter_does_not_become_the_campaigns(played):
    campaign = played("besm")
    draft = encounter_draft(campaign.read())
    draft.add({"name": "Ghost", **FOES["besm"]}, "foes")
    draft.setting["rules"] = {"death": False}
    campaign.change(with_encounter, draft=draft, name="", encounter="ghost")
    campaign.change(with_setting, setting={"rules": {"energy_recovery": False}})
    rules = campaign.start("ghost").state.setting.rules
    assert (rules.death, rules.energy_recovery) == (False, False)
    assert campaign.start("second").state.setting.rules.death


def test_an_encounter_can_put_a_house_rule_back_to_its_default(played):
    campaign = played("besm")
    draft = encounter_draft(campaign.change(with_setting, setting={"rules": {"death": False}}))
    draft.add({"name": "Ghost", **FOES["besm"]}, "foes")
    del draft.setting["rules"]
    campaign.change(with_encounter, draft=draft, name="", encounter="ghost")
    assert campaign.start("ghost").state.setting.rules.death


@pytest.mark.parametrize("game", TRACKS)
def test_an_example_becomes_an_encounter_that_outlasts_its_heros_weapons(played, game):
    campaign, draft = played(game), Draft.for_example(game)
    hero = draft.names[draft.attacker]
    draft.attack["weapon"] = draft.weapon_names(draft.attacker)[0]
    campaign.change(with_sheets, sheets=[draft.combatants[draft.attacker]])
    campaign.change(with_encounter, draft=draft, name="", encounter="example", from_campaign=False)
    campaign.change(with_sheets, sheets=[{"name": hero, **HEROES[game]}])
    everyone = campaign.start("example").state.combatants
    assert set(everyone) == {"Ann", "Bo", *draft.names}
    assert everyone["Ann"].side == everyone[hero].side == draft.side(draft.attacker)


def test_an_encounter_follows_the_party_as_it_changes(played):
    campaign = played("gurps")
    draft = encounter_draft(campaign.read())
    draft.combatants[0] |= {"at": [3, 4], "hp": 99}
    draft.remove(1)
    draft.add({"name": "Cy", **FOES["gurps"]}, "foes")
    draft.attack = {"attacker": "Ann", "targets": ["Cy"]}
    assert edited_characters(campaign.read(), draft) == ["Ann"]
    campaign.change(with_encounter, draft=draft, name="", encounter="duel")
    campaign.change(with_edited_sheet, name="Ann", sheet={"name": "Anna", **HEROES["gurps"]})
    campaign.change(with_sheets, sheets=[{"name": "Cy", **HEROES["gurps"]}])
    everyone = campaign.start("duel").state.combatants
    assert {name: each.side for name, each in everyone.items()} == {
        "Anna": "party",
        "Cy": "party",
        "Cy 2": "foes",
    }
    assert (everyone["Anna"].at, everyone["Anna"].sheet.hp) == ((3, 4), 12)
    campaign.end()
    saved = campaign.change(without_character, name="Anna")
    assert encounter_draft(saved, find_encounter(saved, "duel")).scenario().attack.attacker == "Cy"


def test_a_wrong_sheet_or_rule_changes_nothing(played):
    campaign = played("besm")
    before = campaign.file.read_bytes()
    with pytest.raises(InvalidInput, match="Cy"):
        campaign.change(with_sheets, sheets=[{"name": "Di", "body": 3}, {"name": "Cy", "body": "strong"}])
    with pytest.raises(InvalidInput, match="already has"):
        campaign.change(with_edited_sheet, name="Ann", sheet={"name": "bo"})
    with pytest.raises(InvalidInput, match="deth"):
        campaign.change(with_setting, setting={"rules": {"deth": False}})
    assert campaign.file.read_bytes() == before


def test_a_rest_is_undone_unless_the_party_has_changed_since(played):
    campaign = played("gurps")
    campaign.hurt("Ann", hp=5)
    care = rest(campaign.read(), {"hp": 2})
    assert care.harm_changes() == ["Ann: HP taken from 5 to 3."]
    assert load_party(undo_care(care.campaign, care).campaign).combatants["Ann"].harm["hp"] == 5
    with pytest.raises(IllegalAction, match="has changed since"):
        undo_care(rest(care.campaign, {"hp": 1}).campaign, care)


def test_between_fights_nobody_has_a_place_on_a_map(played):
    assert character_views(played("gurps").read())[0].status == ("Pistol: 8 of 8 shots",)


def as_they_are(campaign):
    saved = campaign.read()
    draft = encounter_draft(saved, find_encounter(saved, "second"))
    return with_note_on_survivors(scene_with_party(saved, draft), draft.scenario())


@pytest.mark.parametrize(("game", "track"), TRACKS.items())
def test_present_harm_reaches_a_worker_and_stays_when_the_scenario_is_varied(played, game, track):
    campaign = played(game)
    campaign.hurt("Bo", **{track: 2})
    scenario = pickle.loads(pickle.dumps(as_they_are(campaign)))
    assert "Starting with what earlier fights have left: Bo." in scenario.warnings
    for each in (scenario, rebuilt(scenario, scenario.attack_fields)):
        assert [one.harm[track] for one in each.opening.combatants.values()] == [0, 2, 0]


def test_a_sweep_of_a_characters_wounds_replaces_its_present_wounds(played):
    campaign = played("starwars")
    campaign.hurt("Bo", wounds=2, strain=3)
    scenario = as_they_are(campaign)
    sweep = read_sweep(scenario, "Bo.wounds=0,7")
    harms = [sweep.scenario_at(scenario, value).opening.combatants["Bo"].harm for value in sweep.values]
    assert harms == [{"strain": 3}, {"wounds": 7, "strain": 3}]
    with pytest.raises(fracas.InvalidInput, match="two values"):
        read_sweep(scenario, "Bo.wounds=0")


def test_a_balance_counts_present_harm(played):
    """A dagger does 2 Pain, and equal limits make a draw. Bo has 6 left, so the Ogre must have under 5."""
    campaign = played("counts")
    campaign.hurt("Bo", pain=2)
    duel = [{"name": name, "pain_limit": 8, "weapons": ["dagger"]} for name in ("Bo", "Ogre")]
    draft = Draft({"game": "counts", "combatants": duel})
    assert fracas.simulate(draft.scenario()).draws == 1
    scenario = scene_with_party(campaign.read(), draft)
    assert fracas.simulate(scenario).wins["Ogre"] == 1
    changes = [each.changes for each in fracas.balance(scenario, "Bo", 0.99).suggestions]
    assert ("Lower Ogre's Pain limit from 8 to 4.",) in changes


def test_a_newer_sheet_that_comes_during_a_fight_applies_from_the_next(played):
    campaign = played("gurps")
    fight = campaign.start("first")
    fight.act("set-harm", {"who": "Ann", "to": 4})
    campaign.change(with_sheets, sheets=[{"name": "Ann", **HEROES["gurps"], "hp": 15}])
    assert fight.state.combatants["Ann"].sheet.hp == 12
    ann = campaign.start("second").state.combatants["Ann"]
    assert (ann.sheet.hp, ann.harm["hp"]) == (15, 4)


@pytest.mark.parametrize("body", [4, 9])
def test_a_sheet_is_refused_if_an_edit_at_the_table_would_undo_it(played, body):
    campaign = played("besm")
    campaign.start("first").act("set-field", {"who": "Ann", "key": "body", "to": 7})
    sheet = {"name": "Ann", **HEROES["besm"]}
    with pytest.raises(IllegalAction, match="has changed body in the sheet of Ann"):
        campaign.change(with_sheets, sheets=[sheet | {"body": body}])
    campaign.change(with_sheets, sheets=[sheet | {"body": 7, "mind": 5}])
    campaign.end()
    assert (campaign.character("Ann").sheet.body, campaign.character("Ann").sheet.mind) == (7, 5)


def test_a_house_rule_is_refused_if_an_edit_at_the_table_would_undo_it(played):
    campaign = played("besm")
    campaign.start("first").act("set-scene", {"key": "prone_obstacle", "to": 2})
    with pytest.raises(IllegalAction, match="has changed prone obstacle in the house rules"):
        campaign.change(with_setting, setting={"rules": {"prone_obstacle": 0}})


def test_a_condition_that_would_not_reach_the_next_fight_is_refused(played):
    fields = {"condition": "disoriented", "lasts": 1}
    with pytest.raises(IllegalAction, match="would end before the next fight"):
        care_for(played("starwars").read(), "Ann", AddCondition, fields)
