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
_EXCEL_HINT = re.compile(r'\s*"?sep=(.)"?\n', re.IGNORECASE)
_UNIT = re.compile(r"\([^()]*\)$")
# Spreadsheets keep text from being run as a formula with a leading apostrophe, or by wrapping it.
_GUARDED = re.compile(r"""'([=+@\d-].*)|="(.*)\"""")


class Row(NamedTuple):
    line: int
    cells: list[str]


class Grid(NamedTuple):
    header: list[str]
    rows: list[Row]
    separator: str


def heading_key(heading: str) -> str:
    """`Max. Range (yd)` is `maxrange`."""
    return key_of(_UNIT.sub("", heading)) or key_of(heading)


def read_grid(text: str, headings: Collection[str]) -> Grid:
    """The header is the first row with the most of the known `headings`, under whichever separator."""
    separators = _SEPARATORS
    if hint := _EXCEL_HINT.match(text):
        separators = hint[1] if hint[1] in _SEPARATORS else separators
    best, found = 1, None
    for separator in separators:
        try:
            for row in islice(_rows(text, separator), _ROWS_ABOVE_HEADER):
                known = len({heading_key(cell) for cell in row.cells}.intersection(headings))
                if known > best:
                    best, found = known, (separator, row)
        except InvalidInput:
            continue
    if found is None:
        raise InvalidInput(
            "is in no format that Fracas reads. If it is a table of weapons, give it a header row "
            'with "Name" and the figures of its game, such as "Damage" or "Level".'
        )
    separator, header = found
    rows = [row for row in _rows(text, separator) if row.line > header.line and row.cells != header.cells]
    return Grid(header.cells, rows, separator)


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield Row(line, [_cell(cell) for cell in cells])
            line = reader.line_num + 1
    except csv.Error:
        raise InvalidInput(
            "has a cell that never ends. Look for an unclosed quote.", f"line {line}"
        ) from None


def _cell(text: str) -> str:
    text = tidy(text)
    guarded = _GUARDED.fullmatch(text)
    return (guarded[1] or guarded[2]) if guarded else text
