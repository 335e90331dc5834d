"""Reads a table that has a weapon in each row. Its headings show which game it is for."""

import re
from collections.abc import Callable, Iterator
from importlib import import_module

from fracas.core.errors import AmbiguousInput, FracasError, InvalidInput
from fracas.core.names import truncate
from fracas.core.wording import listed
from fracas.formats.entries import Entry, EntryKind, Reading
from fracas.formats.fields import Fields, key_of, says_nothing
from fracas.formats.importers import importers
from fracas.formats.sources import SourceFile
from fracas.formats.spreadsheet.columns import Layout
from fracas.formats.spreadsheet.grid import Grid, GridRow, heading_key, read_grid, unit_of

_SUMMARIES = ("total", "totals", "subtotal", "grandtotal", "sum", "average")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(rf"\d\d?-{_MONTH}|{_MONTH}-\d\d|\d\d?/\d\d?/\d{{4}}|\d{{4}}-\d\d-\d\d", re.IGNORECASE)
_MILES = ("mi", "mile", "miles")
_OTHER_UNITS = ("ft", "feet", "m", "meters", "metres", "km")

RowReader = Callable[[Entry, Fields], None]


def read(source: SourceFile, game: str | None) -> Reading:
    layouts = {game: each.spreadsheet for game, each in importers().items() if each.spreadsheet}
    if game is not None and game not in layouts:
        raise InvalidInput(f"Fracas reads no spreadsheet for {game}. Write its weapons in the scenario.")
    grid = read_grid(source.data, {heading for layout in layouts.values() for heading in layout.fields})
    game = game or _game(grid.header.cells, layouts)
    layout, reading = layouts[game], Reading(game)
    read_row: RowReader = import_module(layout.reader).read_row
    for header, rows in _tables(grid, layout):
        fields = _fields(header, layout, reading.warnings)
        for row in filter(_is_weapon, rows):
            weapon = Entry(EntryKind.WEAPON)
            try:
                read_row(weapon, _cells(weapon, row, header, fields))
            except FracasError as error:
                reading.warnings += [*weapon.warnings(), f"{weapon.refusal(error)} (line {row.line})"]
            else:
                reading.entries.append(weapon)
    if not reading.entries and grid.header == grid.rows[-1]:
        reading.warnings.append("there is no row under the header.")
    return reading


def _tables(grid: Grid, layout: Layout) -> Iterator[tuple[list[str], list[GridRow]]]:
    """Pair each header with its rows. Melee and ranged weapons often have a table each."""
    rows = grid.rows
    starts = [n for n, row in enumerate(rows) if row == grid.header or layout.is_header(row.cells)]
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        yield rows[start].cells, rows[start + 1 : end]


def _is_weapon(row: GridRow) -> bool:
    """A row of totals, of dashes, or of units such as `(yards)` is not a weapon."""
    filled = [cell for cell in row.cells if key_of(cell) and not says_nothing(cell)]
    filled = [cell for cell in filled if cell[0] + cell[-1] != "()"]
    return bool(filled) and key_of(filled[0]) not in _SUMMARIES


def _game(header: list[str], layouts: dict[str, Layout]) -> str:
    headings = set(map(heading_key, header))
    known = {
        game: {layout.fields.get(each) for each in headings} - {None} for game, layout in layouts.items()
    }
    scores = {
        game: (not fields.isdisjoint(layouts[game].needs), len(fields)) for game, fields in known.items()
    }
    best = [game for game, score in scores.items() if score == max(scores.values())]
    if len(best) > 1:
        raise AmbiguousInput(
            f"its header does not tell whether it is for {listed(best, 'or')}. Say which game it is for."
        )
    return best[0]


def _fields(header: list[str], layout: Layout, warnings: list[str]) -> list[str | None]:
    """Return the field that each column holds, or None for a column that is kept as a note."""
    fields: list[str | None] = []
    taken: set[str | None] = set()
    for heading in header:
        field = layout.fields.get(key_of(heading)) or layout.fields.get(heading_key(heading))
        if field and field in taken:
            warnings.append(
                f'the column "{truncate(heading)}" repeats an earlier one, and is kept as a note.'
            )
        if field in layout.in_yards and unit_of(heading) in _OTHER_UNITS:
            warnings.append(
                f'the column "{truncate(heading)}" is read as yards. Convert it if that is wrong.'
            )
        fields.append(None if field in taken else field)
        taken.add(field)
    for needed in (("name",), layout.needs):
        if taken.isdisjoint(needed):
            raise InvalidInput(f'has no "{needed[0].title()}" column. Add one, or check the game.')
    warnings += layout.near_misses(
        [heading for heading, field in zip(header, fields, strict=True) if not field], taken
    )
    return fields


def _cells(weapon: Entry, row: GridRow, header: list[str], fields: list[str | None]) -> Fields:
    columns = list(zip(header, fields, row.cells, strict=False))
    cells = weapon.fields({field: _with_unit(cell, head) for head, field, cell in columns if field})
    weapon.name = cells.text("name") or f"Line {row.line}"
    if not cells.text("name"):
        weapon.warn("has no name.", "name")
    if row.unclosed:
        weapon.warn(f"a quote on line {row.line} is never closed. Check its figures.")
    for heading, field, cell in columns:
        if field not in (None, "name", "notes") and _DATE.fullmatch(cell):
            weapon.warn(f'its {heading} "{cell}" has been turned into a date. Format that column as text.')
    if any(row.cells[len(header) :]):
        raise InvalidInput(
            "its row is longer than the header. Put quotes round a cell that holds a separator."
        )
    weapon.notes += [
        f"{heading}: {cell}" if heading and not field else cell
        for heading, field, cell in columns
        if field in (None, "notes") and not says_nothing(cell)
    ]
    return cells


def _with_unit(cell: str, heading: str) -> str:
    return f"{cell} mi" if unit_of(heading) in _MILES and cell[-1:].isdigit() else cell
