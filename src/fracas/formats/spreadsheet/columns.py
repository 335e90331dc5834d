"""A `Layout` describes the headings of one game's weapon table."""

from collections.abc import Collection, Iterator
from itertools import islice

from fracas.core.names import nearest, truncate
from fracas.formats.fields import key_of
from fracas.formats.spreadsheet.grid import heading_key

_EVERY_GAME = {
    "name": "Weapon, Weapon Name, Weapons, Attack",
    "notes": "Note, Description, Comment, Comments",
}
_MOST_COLUMNS_TO_SUGGEST_FOR = 100


class Layout:
    def __init__(
        self, reader: str, needs: tuple[str, ...], in_yards: tuple[str, ...] = (), /, **headings: str
    ) -> None:
        """Each keyword is a field, with its other headings. A table must have one of `needs`.

        `reader` names a module with `read_row(weapon, cells)`. `in_yards` lists the fields that are
        distances in yards, so that a heading with another unit gets a warning.
        """
        self.reader = reader
        self.in_yards = in_yards
        self.needs = needs
        self.fields = {
            key_of(heading): field
            for field, others in (_EVERY_GAME | headings).items()
            for heading in filter(None, (field, *others.split(",")))
        }

    def is_header(self, cells: list[str]) -> bool:
        fields = {self.fields.get(heading_key(cell)) for cell in cells}
        return "name" in fields and not fields.isdisjoint(self.needs) and not any(map(str.isdigit, cells))

    def near_misses(self, unknown: list[str], taken: Collection[str | None]) -> Iterator[str]:
        missing = [heading for heading, field in self.fields.items() if field not in taken]
        for heading in islice(unknown, _MOST_COLUMNS_TO_SUGGEST_FOR):
            if meant := nearest(heading_key(heading), missing, likeness=85):
                field = self.fields[meant].replace("_", " ").title()
                yield f'the column "{truncate(heading)}" is kept as a note. Did you mean "{field}"?'
