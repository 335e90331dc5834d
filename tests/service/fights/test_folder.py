"""Renaming and deleting fights, and where their links lead."""

import os

import pytest

from fracas.core.errors import InvalidInput
from fracas.service.fights.encounter import new_fight
from fracas.service.fights.folder import FightFolder, LastFight, Seat
from fracas.service.scenarios import example
from fracas.store.table_settings import AskedChoices, TableSettings


@pytest.fixture
def fights(tmp_path):
    return FightFolder(tmp_path)


def test_a_new_name_changes_neither_the_id_nor_the_order(fights):
    old, new = (fights.create(example("counts")) for _ in range(2))
    os.utime(fights.path(old), (1, 1))
    fights.rename(old, " The  ford ")
    assert (fights.name(old), fights.ids()) == ("The ford", [new, old])
    with pytest.raises(InvalidInput, match="type a name"):
        fights.rename(old, " ")


def test_deleting_and_restoring_overwrite_nothing(fights, tmp_path):
    for game in ("counts", "besm"):
        new_fight(example(game), tmp_path / "ford.fight")
        fights.delete("ford")
    assert fights.ids() == []
    for each in ("ford (2)", "ford"):
        fights.restore(each)
    assert {each: fights.open(each).game.id for each in fights.ids()} == {
        "ford": "counts",
        "ford (2)": "besm",
    }
    assert fights.deleted() == {}


def test_links_and_settings_follow_the_survivors(fights):
    first = fights.create(example("counts"))
    TableSettings(players=("Ann", "Bo"), choices=AskedChoices.NONE).save(fights.path(first))
    second = fights.create(example("counts"), follows=LastFight(first, {"Anna": "Ann"}))
    third = fights.create(example("counts"), follows=LastFight(second, {"Anna": "Anna"}))
    assert TableSettings.load(fights.path(third)) == TableSettings(
        players=("Anna",), choices=AskedChoices.NONE
    )

    def seats():
        return [fights.newest_seat(Seat(first, who)) for who in ("Ann", "Bo", None)]

    assert seats() == [Seat(third, "Anna"), None, Seat(third, None)]
    fights.delete(third)
    assert seats() == [Seat(second, "Anna"), None, Seat(second, None)]
    fights.restore(third)
    fights.delete(first)
    fights.delete(second)
    assert seats()[0] == Seat(third, "Anna")
    fights.restore(first)
    fights.set_next_fight(first, None)
    assert seats() == [Seat(first, "Ann"), Seat(first, "Bo"), Seat(first, None)]
