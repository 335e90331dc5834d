import pytest

from fracas.core.registry import find_game, game_ids
from fracas.service.odds import odds
from fracas.service.pages.draft_odds import draft_odds
from fracas.service.pages.drafts import Draft
from fracas.service.scenarios import example


def duel(**attack):
    combatants = [{"name": "Ash", "weapons": ["sword", "dagger"]}, {"name": "Birch"}, {"name": "Cedar"}]
    return Draft({"game": "counts", "combatants": combatants, "attack": attack})


@pytest.mark.parametrize("game", game_ids())
def test_a_draft_asks_the_same_question_as_its_scenario(game):
    for name in find_game(game).examples():
        scenario = example(game, name)
        assert Draft.of(scenario).scenario().attack == scenario.attack


def test_the_attack_follows_a_name_typed_through_blank_and_through_another_name():
    draft = duel(targets=["Cedar"])
    for typed in ({}, {"name": "Birch"}, {"name": "Birch the Tall"}):
        draft.revise(2, typed)
    assert draft.scenario().attack.targets == ("Birch the Tall",)


def test_a_weapon_keeps_its_place_while_it_is_unreadable():
    draft = duel(weapon="dagger")
    for typed in ("cl", "clu", "club"):
        draft.set_weapon(typed)
    assert draft.combatants[0]["weapons"] == ["sword", "club"]
    assert draft.attack["weapon"] == "club"


def test_the_weapon_in_use_is_by_default_the_one_in_hand():
    knife, sword = ({"name": name, "skill": "Melee", "damage": 5} for name in ("Knife", "Sword"))
    ash = {"name": "Ash", "weapons": [knife, sword], "off_hand": "Knife"}
    draft = Draft({"game": "starwars", "combatants": [ash, {"name": "Birch"}]})
    assert (draft.weapon, draft.in_hand("weapon", draft.attack)) == (sword, "Sword")


def test_editing_a_weapon_that_is_on_no_sheet_adds_it():
    draft = duel(weapon="punch")
    assert draft.weapon is None
    draft.set_weapon("club")
    assert draft.combatants[0]["weapons"] == ["sword", "dagger", "club"]


def test_newcomers_are_numbered_and_the_removed_are_forgotten():
    draft = duel(targets=["Birch"])
    draft.add({"name": "birch"}, "wood")
    draft.add({"name": "birch 2"}, "wood")
    draft.remove(1)
    assert draft.names == ["Ash", "Cedar", "birch 2", "birch 3"]
    assert draft.scenario().attack.targets == ("Cedar",)


def test_the_attack_goes_with_its_attacker():
    draft = duel(attacker="Ash", targets=["Birch"])
    draft.remove(0)
    attack = draft.scenario().attack
    assert (attack.attacker, attack.targets) == ("Birch", ("Cedar",))


def test_differences_are_named():
    before, after = duel(effort=2), duel(effort=4)
    after.revise(1, {"name": "Birch", "armor": "mail"})
    assert list(after.changes_since(before)) == [("Effort", "2", "4"), ("Birch: armor", "-", "mail")]


@pytest.mark.parametrize("game", game_ids())
def test_any_games_weapon_can_be_tried_on_its_own(game):
    weapon = Draft.of(example(game)).weapon
    assert odds(Draft.for_weapon(game, weapon).scenario()).hit > 0


def test_a_pasted_weapon_is_tried_on_a_target_that_can_go_down():
    draft = Draft.for_weapon("starwars", "Rifle (Ranged [Heavy]; Damage 15; Critical 3; Range [Long])")
    result = odds(draft.scenario())
    assert result.combatants["Target"].defeated == result.hit  # 16 wounds or more, with no soak


def test_an_import_with_a_short_reach_starts_beside_its_target():
    draft = Draft.for_combatant("gurps", {"name": "Orc", "weapons": ["Axe: 1d+2 cut; reach 1; skill 12"]})
    assert (draft.attack["attacker"], draft.attack["targets"]) == ("Orc", ["Knight"])
    assert odds(draft.scenario()).hit > 0


def test_an_unarmed_import_is_the_target():
    assert Draft.for_combatant("counts", {"name": "Miller"}).scenario().attack.targets == ("Miller",)


def test_odds_that_would_keep_the_page_waiting_are_sampled_and_say_so():
    assert "Sampled" in draft_odds(example("gurps").to_dict(), repeat=8).odds.summary


def test_a_refused_attack_still_has_its_map():
    draft = Draft.of(example("gurps"))
    draft.combatants[1]["at"] = [500, 0]
    found = draft_odds(draft.to_dict())
    assert found.odds is None
    assert found.mistake
    assert [token.at for token in found.map_view.tokens][1] == (500, 0)
