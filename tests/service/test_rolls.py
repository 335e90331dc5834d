"""A plain roll, alone and in a fight. In GURPS, 196 of the 216 rolls of 3d6 are 14 or less."""

import json
from fractions import Fraction

import pytest

import fracas


@pytest.fixture
def fight():
    return fracas.new_fight(fracas.example("gurps"), seed=3)


def waiting_for_a_turn(fight):
    view = fight.show()
    return next(name for name in view.combatants if name != view.turn)


def test_a_roll_follows_its_seed_or_real_dice():
    rolled = fracas.roll("gurps", 14, seed=5)
    assert fracas.roll("gurps", "14", seed=5) == rolled
    assert fracas.roll("gurps", 14, rolled=rolled.rolled).figures == rolled.figures
    assert [fracas.roll("gurps", 14, rolled=total).success for total in (14, 15)] == [True, False]
    with pytest.raises(fracas.InvalidInput, match="cannot come up"):
        fracas.roll("gurps", 14, rolled=19)


def test_the_odds_of_a_roll_are_exact():
    odds = fracas.roll("gurps", 14, odds=True)
    assert odds.success == Fraction(196, 216)
    assert {sum(chances.values()) for chances in odds.amounts.values()} == {1}
    # Four of an ability die's eight faces show a success.
    assert fracas.roll("starwars", "g", odds=True).success == Fraction(1, 2)


def test_the_command(run):
    assert json.loads(run("roll", "gurps", 14, "--odds", "--exact", "--json").stdout)["success"] == "49/54"
    assert json.loads(run("roll", "gurps", 14, "--dice", "roll=6 5 4", "--json").stdout)["success"] is False
    for mistake in (["14", "--odds", "--dice", "9"], ["14", "--sead", "1"], ["banana"]):
        assert run("roll", "gurps", *mistake).returncode == 2


def test_any_player_may_roll_out_of_turn_and_everyone_reads_it(fight):
    who, turn = waiting_for_a_turn(fight), fight.show().turn
    result = fight.as_player(who).act("roll", {"what": 14, "reason": "Vision"}, dice={"roll": "3 4 4"})
    assert result.hit
    (entry,) = fight.as_screen().log(last=1).entries
    assert (entry.action, entry.actor) == ("roll", who)
    assert entry.summary.startswith(f"{who} rolls for Vision. 11")
    assert (fight.show().turn, fight.show().acted) == (turn, False)
    for fields in ({"who": turn}, {"secret": True}):
        with pytest.raises(fracas.NotAllowed):
            fight.as_player(who).act("roll", {"what": 14, **fields})


def test_a_secret_roll_is_the_game_masters_alone(fight):
    who = waiting_for_a_turn(fight)
    assert "11" in str(fight.act("roll", {"what": 14, "who": who, "secret": True}, dice={"roll": 11}))
    (entry,) = fight.as_player(who).log(last=1).to_dict()["entries"]
    assert entry["summary"] == "The game master rolls in secret."
    assert (entry["actor"], entry["hit"], entry["steps"], entry["dice"]) == (None, None, [], {})


def test_a_roll_changes_no_other_dice_and_leaves_a_waiting_action_waiting(fight):
    fields = {"attacker": fracas.example("gurps").attack.attacker}
    expected = fight.act("attack", fields, overrule=True).to_dict()["dice"]
    fight.undo()
    assert len({str(fight.act("roll", {"what": 10}).to_dict()["dice"]) for _ in range(4)}) > 1
    question = fight.act("attack", fields, overrule=True, ask=True).question
    assert fight.act("roll", {"what": 10}).done
    with pytest.raises(fracas.IllegalAction, match="another action is waiting"):
        fight.act("roll", {"what": 10}, ask=True)
    assert fight.show().waiting.question == question
    assert fight.answer(ask=False).to_dict()["dice"] == expected


def test_a_roll_can_wait_for_real_dice(fight):
    assert not fight.act("roll", {"what": 14}, ask=True).done
    assert fight.answer("15").hit is False
    assert fight.show().waiting is None


@pytest.mark.parametrize(
    ("game", "dice", "words"),
    [
        ("gurps", "2d+1", "on average, total 8."),
        ("besm", "6", "on average, total 13."),
        ("counts", "miss=1, +2=3", "on average, shift 1.5; miss 25.0% of the time."),
    ],
)
def test_odds_of_a_roll_that_cannot_fail_give_its_average(game, dice, words):
    assert fracas.roll(game, dice, odds=True).summary.endswith(words)
