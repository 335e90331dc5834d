"""A row of a BESM weapon table, whose printed figures are checked against the rules."""

from fracas.core.errors import InvalidInput
from fracas.formats.entries import Entry
from fracas.formats.fields import Fields, says_nothing
from fracas.games.besm.weapons.statline import UnknownTrait, read_columns


def read_row(weapon: Entry, cells: Fields) -> None:
    level = cells.whole("level")
    if level is None:
        raise InvalidInput("it has no Level. Give it one.")
    lists = {
        key: "" if says_nothing(cells.text(key)) else cells.text(key).rstrip(".")
        for key in ("enhancements", "limiters")
    }
    weapon.set(level=level, **lists)
    try:
        design = read_columns(weapon.name, level, **lists)
    except UnknownTrait:
        # A scenario's homebrew may define it. Whatever reads the weapon without that refuses it.
        return
    for column, title, worked_out in (
        ("effective_level", "Effective Level", design.effective_level),
        ("points", "cost in points", design.points),
        ("item_cost", "cost as an Item", design.item_cost),
    ):
        if (printed := cells.whole(column)) not in (None, worked_out):
            weapon.warn(f"its {title} is {worked_out} by the rules, not {printed} as printed.")
    # The book's own tables have unusual ranks. As notes, they do not bury the rows that are wrong.
    weapon.notes += design.warnings
