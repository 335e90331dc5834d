"""Pictures of dice."""

import re

import pytest
from nicegui import Client, ui

from fracas.core.registry import find_game
from fracas.games.starwars.dice import Pool, PoolRoll
from fracas.web.dice import roll_picture


def drawn(dice, result):
    """Return each group's name, with the number of shapes or pips in it."""
    with Client(ui.page("")) as client:
        roll_picture(find_game("starwars").icons, dice, result)
    markup = "".join(each.content for each in client.elements.values() if isinstance(each, ui.html))
    client.delete()
    groups = markup.split('aria-label="')[1:]
    return [(each.partition('"')[0], len(re.findall("<path|<circle", each))) for each in groups]


@pytest.mark.parametrize(
    ("dice", "result", "expected"),
    [
        ("2 ability", "2 success, threat", [("2 ability", 2), ("2 success", 2), ("1 threat", 1)]),
        ("30 boost", "blank", [("30 boost", 1), ("1 blank", 1)]),
        ("", "2 success, 1 adv", []),
        ("", "<b>1 success", []),
        ("3d6", "6 1 4", [("6, 1, 4", 11)]),
        ("3d6", "5", [("5", 0)]),
        ("1d6", "5", [("5", 5)]),
    ],
)
def test_a_roll_is_drawn_whole_or_not_at_all(dice, result, expected):
    assert drawn(dice, result) == expected


def test_each_star_wars_die_and_symbol_has_a_shape_of_its_own():
    roll, icons = PoolRoll(Pool.read("ygbrpk")), find_game("starwars").icons
    names = [*re.findall("[a-z]+", roll.label), *roll.keys]
    assert len({icons[name].path for name in names}) == 13
