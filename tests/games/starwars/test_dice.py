from fractions import Fraction
from random import Random

import pytest

from benchmarks.starwars import icepool_sum
from fracas import FracasError
from fracas.games.starwars.dice import DiceChange, Pool, PoolRoll, Symbols


@pytest.mark.parametrize("letters", ["y", "ygb", "rpk", "yygbrpk"])
def test_the_distribution_is_icepools(letters):
    theirs = icepool_sum(letters)
    ours = PoolRoll(Pool.read(letters)).distribution().map(lambda result: result[:3])
    assert dict(ours.chances()) == {
        tuple(key): Fraction(n, theirs.denominator()) for key, n in theirs.items()
    }


@pytest.mark.parametrize("advantage", [-9, -1, 0, 1])
def test_unheeded_trouble_counts_as_none_and_changes_nothing_else(advantage):
    pool = Pool.read("ygrk")._replace(advantage=advantage)
    whole = (
        PoolRoll(pool)
        .distribution()
        .map(lambda r: Symbols(max(0, r.success), max(0, r.advantage), r.triumph))
    )
    assert dict(PoolRoll(pool, counts_threat=False).distribution().chances()) == dict(whole.chances())


def test_a_challenge_die_shows_despair_once_in_twelve():
    assert PoolRoll(Pool(challenge=1)).distribution().chance(lambda result: result.despair) == Fraction(1, 12)


def test_a_triumph_is_also_a_success_and_only_that_half_cancels():
    assert PoolRoll(Pool.read("yr")).read("1 Triumph, 1 despair") == Symbols(0, 0, 1, 1)


def test_tapped_keys_read_as_a_roll():
    check = PoolRoll(Pool.read("gp"))
    assert check.keys == ("success", "advantage", "failure", "threat", "blank")
    assert check.read("success success threat") == Symbols(2, -1)


@pytest.mark.parametrize("text", ["3 success", "1 triumph", "1 despair", "2 sucess", "12", "", "-1 success"])
def test_a_roll_that_cannot_come_up_is_refused(text):
    with pytest.raises(FracasError):
        PoolRoll(Pool.read("gp")).read(text)


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("2 xyzzy", "Choose from: success, advantage, triumph, failure, threat, despair, blank."),
        ("2 advantges", 'Did you mean "advantage"?'),
    ],
)
def test_an_unknown_symbol_is_answered_with_the_plain_names(text, fix):
    with pytest.raises(FracasError) as refused:
        PoolRoll(Pool.read("gp")).read(text)
    assert str(refused.value).endswith(fix)


def test_every_throw_reads_back():
    check, generator = PoolRoll(Pool.read("ygbrpk")), Random(1)
    assert {check.read(check.throw(generator)) for _ in range(200)} <= set(check.distribution().weights)


@pytest.mark.parametrize(
    ("start", "change", "letters"),
    [
        ("gp", DiceChange("", upgrade_difficulty=3), "grr"),
        ("gp", DiceChange("", upgrade_difficulty=2, difficulty=1), "grr"),
        ("y", DiceChange("", upgrade=1), "yg"),
        ("yygr", DiceChange("", downgrade=1, downgrade_difficulty=2), "yggp"),
        ("gp", DiceChange("", difficulty=-3, setback=-1), "g"),
    ],
)
def test_dice_are_added_then_upgraded_then_downgraded(start, change, letters):
    assert Pool.read(start).changed([change]).letters == letters


def test_pools_take_counts_and_have_a_limit():
    assert Pool.read("2y 1G, pp").letters == "yygpp"
    with pytest.raises(FracasError, match="narrative dice"):
        Pool.read("41g")
    with pytest.raises(FracasError, match="letter for each die"):
        Pool.read("yyx")
