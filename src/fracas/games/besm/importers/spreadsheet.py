"""A row of a BESM weapon table, whose printed figures are checked against the rules."""

from fracas.core.errors import InvalidInput
from fracas.core.names import truncate
from fracas.formats.entries import Entry
from fracas.formats.fields import Fields, says_nothing
from fracas.games.besm.weapons.statline import read_columns, with_unknown_as_unique


def read_row(weapon: Entry, cells: Fields) -> None:
    level = cells.whole("level")
    if level is None:
        raise InvalidInput("it has no Level. Give it one.")
    lists = {}
    for key in ("enhancements", "limiters"):
        written = "" if says_nothing(cells.text(key)) else cells.text(key).rstrip(".")
        lists[key], unknown = with_unknown_as_unique(written)
        for each in unknown:
            weapon.warn(
                f'"{truncate(each)}" is unknown, and is kept as Unique. Homebrew can define it.',
                key,
            )
    weapon.set(level=level, **lists)
    design = read_columns(weapon.name, level, **lists)
    for column, title, worked_out in (
        ("effective_level", "Effective Level", design.effective_level),
        ("points", "cost in points", design.points),
        ("item_cost", "cost as an Item", design.item_cost),
    ):
        if (printed := cells.whole(column)) not in (None, worked_out):
            weapon.warn(f"its {title} is {worked_out} by the rules, not {printed} as printed.")
    # The book's own tables have unusual ranks. As notes, they do not bury the rows that are wrong.
    weapon.notes += design.warnings
