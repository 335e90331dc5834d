from contextlib import suppress
from operator import add

import pytest

from fracas import TooMuchWork
from fracas.core.dice import D6, Die
from fracas.core.enumerator import Enumerator
from fracas.core.work import UNESTIMATED_STEPS, UNIFORM, WorkCounter, cost_of_sums

BUDGET = 350_000


def test_work_outside_any_loop_is_refused_at_the_budget():
    counter = WorkCounter()
    counter.spend(counter.budget)
    with pytest.raises(TooMuchWork):
        counter.spend(1)


def test_a_loop_that_cannot_fit_is_refused_once_its_work_may_be_estimated():
    counter = WorkCounter()
    with pytest.raises(TooMuchWork):  # noqa: PT012
        for _ in counter.tracked(range(30), UNIFORM):
            for _ in counter.tracked(range(200), UNIFORM):
                counter.spend(1_000)
    assert counter.work == UNESTIMATED_STEPS + 1_000


def test_a_loop_that_just_fits_is_not_refused():
    counter = WorkCounter()
    for _ in counter.tracked(range(99), UNIFORM):
        counter.spend(counter.budget // 100)
    assert counter.work > 2 * UNESTIMATED_STEPS


def test_a_dear_first_item_refuses_nothing_that_is_quick():
    counter = WorkCounter()
    for item in counter.tracked(range(1_000), UNIFORM):
        counter.spend(0 if item else UNESTIMATED_STEPS)
    assert counter.work == UNESTIMATED_STEPS


def test_work_that_will_be_followed_by_too_much_is_refused_once_it_may_be_estimated():
    counter = WorkCounter(10 * UNESTIMATED_STEPS)
    with counter.followed_by(8):
        counter.spend(UNESTIMATED_STEPS + 1)
    with pytest.raises(TooMuchWork), counter.followed_by(9):
        counter.spend(UNESTIMATED_STEPS)


def test_long_weights_cost_more():
    assert cost_of_sums(1, 6**2_000) > 10 * cost_of_sums(1, 6**3)


def test_a_search_inside_a_roll_counts():
    def rule(chance):
        return chance.roll("die", Die(100), lambda _: chance.spend(10_000), by=None)

    with pytest.raises(TooMuchWork):
        Enumerator(BUDGET).outcomes(rule)


def test_a_huge_sum_is_refused_before_it_is_begun():
    def damage(chance):
        return chance.roll("damage", D6(200), by=None)

    enumerator = Enumerator(BUDGET)
    with pytest.raises(TooMuchWork):
        enumerator.outcomes(lambda chance: chance.summed(30, add, damage))
    assert enumerator.work < 2_000


def run_turns(costs, attacks):
    counter = WorkCounter(BUDGET)
    with suppress(TooMuchWork):
        for cost in counter.tracked_turns(costs, lambda: attacks):
            counter.spend(cost)
    return counter.work


def test_turns_that_grow_too_costly_are_refused_after_the_third():
    assert run_turns([1_000, 5_000] + [20_000] * 97, attacks=99) == 26_000


def test_costly_turns_are_not_refused_if_the_attacks_soon_end():
    assert run_turns([1_000, 5_000, 20_000] + [100] * 96, attacks=3) == 35_600
