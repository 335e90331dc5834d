from contextlib import suppress
from random import Random

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fracas import FracasError, InvalidInput, LimitExceeded
from fracas.core.dice import D6, Die


@pytest.mark.parametrize(
    ("dice", "oracle"),
    [
        (D6(3), 3 @ icepool.d6),
        (D6(40), 40 @ icepool.d6),
        (D6(2, extra=1), icepool.d6.highest(3, 2)),
        (D6(2, extra=-2), icepool.d6.lowest(4, 2)),
        (Die(10), icepool.d10),
    ],
)
def test_distributions_agree_with_icepool_even_past_64_bits(dice, oracle):
    assert dict(dice.distribution().chances()) == {n: oracle.probability(n) for n in oracle.outcomes()}


@pytest.mark.parametrize(("text", "total"), [("4 5 2", 9), ("4, 5, 2", 9), ("[1, 1, 6]", 7), ("11", 11)])
def test_faces_or_the_kept_total_can_be_entered(text, total):
    assert D6(2, extra=1).read(text) == total


@pytest.mark.parametrize("text", ["13", "1", "4 5", "4 5 7", "four", "", "-3"])
def test_what_cannot_come_up_is_refused(text):
    with pytest.raises(InvalidInput, match="cannot come up on 3d6, keeping the best 2"):
        D6(2, extra=1).read(text)


def test_drawing_reaches_every_total_and_no_other():
    generator = Random(1)
    assert {D6(2).draw(generator) for _ in range(1_000)} == set(range(2, 13))


def test_too_many_dice_are_refused_by_name():
    with pytest.raises(LimitExceeded, match="six-sided dice in one roll, which is 200"):
        D6(201)


@settings(derandomize=True, deadline=None)
@given(st.text() | st.text("0123456789 ,+²٣"))
def test_any_text_gives_a_possible_result_or_our_error(text):
    with suppress(FracasError):
        assert 3 <= D6(3).read(text) <= 18
