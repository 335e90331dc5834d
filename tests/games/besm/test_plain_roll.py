from fractions import Fraction

import pytest

from fracas.core.errors import InvalidInput
from fracas.games.besm import GAME


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("2d6", "2d6"),
        ("2", "2d6 + 2"),
        ("2d6-1 vs 12", "2d6 - 1 against 12"),
        ("6 minor edge vs 15", "3d6, keeping the best 2, + 6 against 15"),
        ("+6 TN 15, Major Obstacle, minor edge", "3d6, keeping the worst 2, + 6 against 15"),
    ],
)
def test_each_form(text, label):
    assert GAME.plain_roll(text).label == label


def test_meeting_the_target_number_succeeds():
    roll = GAME.plain_roll("5 vs 12")
    assert roll.sentence(7) == "7 + 5 = 12 against 12: a success by 0."
    spread = roll.dice.distribution()
    ways = sum(weight for natural, weight in spread.weights.items() if roll.figures(natural)["success"])
    assert Fraction(ways, spread.total) == Fraction(21, 36)


@pytest.mark.parametrize("text", ["", "3d6", "2d66", "6 edge", "vs"])
def test_what_is_no_roll_is_refused(text):
    with pytest.raises(InvalidInput, match="cannot read"):
        GAME.plain_roll(text)
