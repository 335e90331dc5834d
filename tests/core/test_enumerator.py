from fractions import Fraction

import icepool
import pytest

from fracas import TooMuchWork
from fracas.core.dice import D6, Die
from fracas.core.enumerator import Enumerator


def chances(distribution):
    return dict(distribution.chances())


def oracle(die):
    return {outcome: die.probability(outcome) for outcome in die.outcomes()}


def add_a_die(total, chance):
    return total + chance.roll("die", Die(6), by=None)


def test_a_roll_that_depends_on_another():
    def rule(chance):
        return chance.roll("second", D6(chance.roll("first", Die(3), by=None)), by=None)

    assert chances(Enumerator().outcomes(rule)) == oracle(icepool.d(3) @ icepool.d6)


def test_it_branches_only_on_what_matters():
    def rule(chance):
        runs.append(chance.roll("attack", D6(3), lambda total: total <= 10, by=None))
        return runs[-1] <= 10

    runs = []
    assert chances(Enumerator().outcomes(rule)) == {True: Fraction(1, 2), False: Fraction(1, 2)}
    assert len(runs) == 2


def test_states_merge_between_stages():
    def thirty_dice(chance):
        return chance.stages(0, *[add_a_die] * 30)

    assert chances(Enumerator(budget=5_000).outcomes(thirty_dice)) == oracle(30 @ icepool.d6)


def test_a_stage_is_worked_out_once_for_each_input():
    calls = []

    def inner(parity, chance):
        calls.append(parity)
        return parity

    Enumerator().outcomes(lambda chance: chance.stage(inner, chance.roll("die", Die(100), by=None) % 2))
    assert sorted(calls) == [0, 1]


def test_what_is_forgotten_merges():
    def rule(chance):
        return chance.stages(0, add_a_die, add_a_die, forget=lambda total: min(total, 4))

    assert chances(Enumerator().outcomes(rule)) == oracle((2 @ icepool.d6).clip(max_outcome=4))


def test_past_the_budget_it_offers_a_sample():
    def rule(chance):
        return tuple(chance.roll("die", Die(100), by=None) for _ in range(9))

    with pytest.raises(TooMuchWork, match="--sample"):
        Enumerator(budget=1_000).outcomes(rule)
