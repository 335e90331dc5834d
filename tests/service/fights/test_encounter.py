import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

import fracas
from fracas.core.explained_chance import Ask
from tests.service.fights.playing import RED_FIRST, YARD, plain


def chill(encounter, name):
    return encounter.show().combatants[name].harm["chill"]


def test_an_attack_is_made_by_whoever_has_the_turn_and_harm_adds_up(yard):
    assert yard.act("attack", dice={"attack": 4}).summary == "Red hits Blue for 17 chill."
    yard.act("next")
    yard.act("next")
    result = yard.act("attack", dice={"attack": 6}).to_dict()
    assert (result["actor"], result["hit"]) == ("Green", True)
    assert result["combatants"]["Blue"]["harm"] == {"chill": 1}
    shown = yard.show().to_dict()
    assert (shown["round"], shown["turn"], shown["order"]) == (1, "Green", ["Red", "Blue", "Green"])
    assert shown["combatants"]["Blue"]["harm"] == {"chill": 18}


def test_the_scenarios_attack_shapes_only_its_own_attackers(snowballs):
    scenario = YARD | {"attack": {"attacker": "Blue", "targets": ["Green"]}}
    fight = fracas.new_fight(scenario, dice=RED_FIRST)
    assert fight.act("attack", dice={"attack": 1}).summary == "Red misses Blue."
    fight.act("next")
    assert fight.act("attack", dice={"attack": 1}).summary == "Blue misses Green."


def test_next_does_what_is_due_and_says_so(yard):
    yard.act("next")
    yard.act("attack", dice={"attack": 6})
    view = yard.show()
    assert [each.text for each in view.combatants["Red"].conditions] == ["soaked (1 round left)"]
    assert "The end of round 1: Slush drips (Red); soaked ends (Red)" in str(view)
    yard.act("next")
    assert "Slush drips down Red's neck." in yard.act("next").summary
    assert (chill(yard, "Red"), yard.show().combatants["Red"].conditions) == (2, ())


def test_an_illegal_action_is_refused_with_its_rule_unless_overruled(yard):
    with pytest.raises(fracas.IllegalAction, match="It is Red's turn, not Blue's"):
        yard.act("attack", {"attacker": "Blue"})
    assert yard.log().total == 1
    yard.act("attack", {"attacker": "Blue"}, overrule=True)
    [entry] = yard.log(1).entries
    assert entry.overruled
    assert "Overruled: It is Red's turn" in entry.report.explanation


def test_undo_takes_back_the_dice_too_and_redo_restores_them(yard):
    start = plain(yard.state)
    first = [yard.act(action).report.dice for action in ("attack", "next", "attack")]
    end = plain(yard.state)
    for _ in first:
        yard.undo()
    assert plain(yard.state) == start
    with pytest.raises(fracas.IllegalAction, match="nothing to undo"):
        yard.undo()
    for _ in first:
        yard.redo()
    assert plain(yard.state) == end
    for _ in first:
        yard.undo()
    assert [yard.act(action).report.dice for action in ("attack", "next", "attack")] == first


def test_an_action_without_dice_leaves_the_next_dice_as_they_were(yard):
    def roll():
        face = yard.act("attack", overrule=True).report.dice["attack"]
        yard.undo()
        return face

    faces = []
    for _ in range(8):
        faces.append(roll())
        yard.act("set-field", {"who": "Blue", "key": "warmth", "to": 500})
        assert roll() == faces[-1]
        yard.act("attack", overrule=True)
    assert len(set(faces)) > 2


def test_a_new_action_ends_the_chance_to_redo(yard):
    yard.act("attack")
    yard.act("next")
    yard.undo()
    yard.undo()
    yard.act("stamp")
    with pytest.raises(fracas.IllegalAction, match="nothing to redo"):
        yard.redo()
    assert [entry.action for entry in yard.log().entries] == ["begin", "stamp"]


def test_a_reroll_gives_fresh_dice_which_then_stay(yard):
    faces = []
    for _ in range(12):
        faces.append(yard.act("attack", reroll=True).report.dice["attack"])
        yard.undo()
    assert len(set(faces)) > 2
    assert yard.act("attack").report.dice["attack"] == faces[-1]


def test_every_change_makes_a_new_revision_and_an_old_one_does_nothing(yard):
    changes = [
        lambda revision: yard.act("attack", ask=True, revision=revision),
        lambda revision: yard.cancel(revision=revision),
        lambda revision: yard.act("attack", ask=True, revision=revision),
        lambda revision: yard.answer(6, revision=revision),
        lambda revision: yard.undo(revision=revision),
        lambda revision: yard.redo(revision=revision),
    ]
    for change in changes:
        seen = yard.revision
        assert change(seen).revision == yard.revision > seen
        saved = yard.path.read_bytes()
        with pytest.raises(fracas.StaleRevision):
            change(seen)
        assert yard.path.read_bytes() == saved
    assert chill(yard, "Blue") == 17


def test_a_waiting_action_survives_a_restart_and_a_bad_answer(yard):
    assert yard.act("attack", ask=True).question.prompt == "Attack: Red rolls d6"
    reopened = fracas.open_fight(yard.path)
    assert "Waiting for Red" in reopened.show().summary
    with pytest.raises(fracas.IllegalAction, match="Answer it or cancel it"):
        reopened.act("next")
    with pytest.raises(fracas.InvalidInput, match="cannot come up"):
        reopened.answer(7)
    assert reopened.answer(5).summary == "Red hits Blue for 17 chill."
    with pytest.raises(fracas.IllegalAction, match="no action is waiting"):
        reopened.answer(5)


def test_undo_drops_a_waiting_action_and_no_more(yard):
    yard.act("next")
    yard.act("attack", ask=True)
    yard.undo()
    assert (yard.show().waiting, yard.show().turn) == (None, "Blue")


def test_players_can_enter_initiative_and_start_it_over(snowballs):
    fight = fracas.new_fight(YARD, ask=True)
    fight.answer(1000)
    fight.cancel()
    for roll in (1, 2, 3):
        assert fight.show().turn is None
        fight.answer(roll)
    assert fight.show().order == ("Green", "Blue", "Red")


def test_the_game_master_can_leave_the_rest_to_the_seed(snowballs):
    fight = fracas.new_fight(YARD, seed=3, ask=True)
    assert fight.answer(ask=False).done
    assert fight.show().order == fracas.new_fight(YARD, seed=3).show().order


def test_a_change_of_who_is_asked_does_not_ask_for_a_roll_that_has_fallen(snowballs):
    fight = fracas.new_fight(YARD, seed=3, ask=Ask(rolls=True, only=("Blue",)))
    assert "initiative:Red" in [step.rule for step in fight.show().waiting.steps]
    assert fight.answer(ask=Ask(always=("Red", "Green"))).question.by == "Green"
    assert fight.answer().done
    assert fight.show().order == fracas.new_fight(YARD, seed=3).show().order


def test_a_change_of_who_is_asked_keeps_a_players_wish_to_be_rolled_for(snowballs):
    fight = fracas.new_fight(YARD, seed=3, ask=Ask(rolls=True, rolled_for=("Green",)))
    assert fight.answer(ask=Ask(always=("Green",))).done


def test_odds_do_not_take_the_action(yard):
    before = yard.revision
    assert yard.odds().hit == Fraction(1, 2)
    assert yard.odds("attack", {"attacker": "Blue"}).hit == Fraction(5, 6)
    assert yard.revision == before


def test_the_odds_of_an_attack_on_a_clock_are_those_of_its_landing():
    scenario = fracas.example("counts")
    assert fracas.new_fight(scenario).odds().combatants == fracas.odds(scenario).combatants


def test_the_last_side_standing_has_won(yard):
    yard.act("set-harm", {"who": "Blue", "to": 60})
    assert not yard.show().over
    assert yard.act("attack", dice={"attack": 6}).summary.endswith("victory for hill.")
    assert (yard.show().over, yard.show().winner) == (True, "hill")


def test_the_log_is_paged_and_its_markdown_is_inert(yard):
    for words in ("one", "two", "<b>*three*</b>\n# [x](y)"):
        yard.act("note", {"text": words})
    assert [entry.number for entry in yard.log(2).entries] == [3, 4]
    assert [entry.summary for entry in yard.log(1, before=3).entries] == ["Note: one"]
    assert r"**4.** Note: \<b\>\*three\*\</b\> \# \[x\](y)" in yard.log().to_markdown()
    assert json.loads(json.dumps(yard.log(1).to_dict()))["total"] == 4


def test_a_copy_of_the_file_is_the_whole_fight(yard, tmp_path):
    yard.act("attack")
    assert [file.name for file in tmp_path.iterdir()] == ["yard.fight"]
    copy = fracas.open_fight(shutil.copy(yard.path, tmp_path / "100% a copy?.fight"))
    assert copy.show().to_dict() == yard.show().to_dict()


@pytest.mark.parametrize("name", [None, "shared.fight"])
def test_threads_can_share_a_fight(snowballs, tmp_path, name):
    fight = fracas.new_fight(YARD, name and tmp_path / name)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: fight.act("note", {"text": number}), range(16)))
    assert fight.log().total == 17


def test_actions_come_with_a_schema_for_forms(yard):
    offers = {offer.id: offer.to_dict() for offer in yard.actions()}
    assert offers["stamp"]["help"] == "Stamp your feet, to shake off one chill."
    assert offers["stamp"]["schema"]["required"] == []
    assert offers["set-harm"]["referee_only"]
    assert "set-place" not in offers


@pytest.mark.parametrize(
    "mistake",
    [
        lambda fight: fight.act("atack"),
        lambda fight: fight.act("begin"),
        lambda fight: fight.odds("begin"),
        lambda fight: fight.act("attack", ["Blue"]),
        lambda fight: fight.act("attack", dice=[4]),
        lambda fight: fight.act("attack", dice={"atack": 4}),
        lambda fight: fight.act("attack", {"targets": "Bleu"}),
        lambda fight: fight.log(0),
        lambda fight: fight.as_player("Nobody"),
        lambda fight: fight.save_as(4),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(yard, mistake):
    before = yard.revision
    with pytest.raises(fracas.InvalidInput):
        mistake(yard)
    assert yard.revision == before
