"""Finds the table in a CSV file: its separator, its header, and the rows that say something."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple

from fracas.core.errors import InvalidInput
from fracas.formats.fields import key_of, tidy

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 50
_LINES_IN_A_ROW = 100
_UNIT = re.compile(r"\([^()]*\)$")
# Spreadsheets keep text from being run as a formula with a leading apostrophe, or by wrapping it.
_GUARDED = re.compile(r"""'([=+@\d-].*)|="(.*)\"""")


class GridRow(NamedTuple):
    line: int
    cells: list[str]
    unclosed: bool
    """This is true if a quote in the row was left open."""


class Grid(NamedTuple):
    header: GridRow
    """This is the header with the most known headings. A file may hold several tables."""
    rows: list[GridRow]
    """These are all the rows of the file, with its titles and headers."""


def heading_key(heading: str) -> str:
    """`Max. Range (yd)` is `maxrange`."""
    return key_of(_UNIT.sub("", heading)) or key_of(heading)


def unit_of(heading: str) -> str:
    """`Range (yd.)` has `yd`."""
    found = _UNIT.search(heading)
    return key_of(found[0]) if found else ""


def read_grid(text: str, headings: Collection[str]) -> Grid:
    """The header is the first row with the most of the known `headings`, under whichever separator."""
    lines = io.StringIO(text).readlines()
    best, found = 1, None
    for separator in _SEPARATORS:
        for row in islice(_rows(lines, separator), _ROWS_ABOVE_HEADER):
            known = len({heading_key(cell) for cell in row.cells}.intersection(headings))
            if known > best:
                best, found = known, (separator, row)
    if found is None:
        raise InvalidInput(
            "is in no format that Fracas reads. If it is a table of weapons, give it a header row "
            'with "Name" and the figures of its game, such as "Damage" or "Level".'
        )
    separator, header = found
    return Grid(header, list(_rows(lines, separator)))


def _rows(lines: list[str], separator: str) -> Iterator[GridRow]:
    """A row whose quotes do not pair up is read from its own line alone, and so swallows no others."""
    start = 0
    while start < len(lines):
        rest = lines[start : start + _LINES_IN_A_ROW]
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells, length, unclosed = next(reader), reader.line_num, False
        except csv.Error:
            line = lines[start][: csv.field_size_limit()]
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            length, unclosed = 1, line.count('"') % 2 == 1
        if any(map(str.strip, cells)):
            yield GridRow(start + 1, [_cell(cell) for cell in cells], unclosed)
        start += length


def _cell(text: str) -> str:
    text = tidy(text)
    guarded = _GUARDED.fullmatch(text)
    return (guarded[1] or guarded[2]) if guarded else text
