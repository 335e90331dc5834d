from fractions import Fraction

import pytest

import fracas
from fracas.games.counts import GAME


def test_lots_are_cast_by_their_weights():
    roll = GAME.plain_roll("miss, −2 = 2, 0=4 +2 2")
    lots = roll.dice.distribution()
    assert lots.chance(lambda lot: roll.figures(lot)["miss"]) == Fraction(1, 9)
    assert lots.chance(lambda lot: roll.figures(lot)["shift"] == 2) == Fraction(2, 9)
    assert roll.sentence(-2) == "Fate shifts the Check by -2."


def test_the_command_rolls_the_example(run):
    assert "Fate" in run("roll", "counts", GAME.roll_example).stdout


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no dice"),
        ("14", "no dice"),
        ("2d6", "no result"),
        ("hit=x, 0", "weight"),
        ("hit=0, 0=0", "no dice"),
    ],
)
def test_anything_else_is_refused(text, words):
    with pytest.raises(fracas.InvalidInput, match=words):
        GAME.plain_roll(text)
