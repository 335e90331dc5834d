import pytest

import fracas
from fracas.games.gurps import GAME


@pytest.mark.parametrize(
    ("text", "roll", "sentence"),
    [
        ("14", 11, "11 against 14: a success by 3."),
        ("Broadsword-16", 6, "6 against 16: a critical success by 10."),
        ("12 + 3 - 1", 17, "17 against 14: a critical failure by 3."),
        ("3d6 vs 20", 17, "17 against 20: a failure by 1."),
        ("2d+1", 7, "2d+1: 8."),
        ("1d-4 cut", 2, "1d-4 cut: 1."),
    ],
)
def test_a_plain_roll_is_read_and_told(text, roll, sentence):
    assert GAME.plain_roll(text).sentence(roll) == sentence


@pytest.mark.parametrize("text", ["", "sw+2 cut", "0d", "lots", "2d banana"])
def test_what_cannot_be_rolled_is_refused(text):
    with pytest.raises(fracas.FracasError):
        GAME.plain_roll(text)
