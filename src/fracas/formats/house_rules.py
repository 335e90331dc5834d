"""`[[homebrew]] from = "house-rules.toml"`: homebrew that is kept in another file."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from fracas.core import limits
from fracas.core.errors import AmbiguousInput, FracasError, InvalidInput, in_field, located
from fracas.core.game import Game
from fracas.core.homebrew import merged_rows, row_key, with_homebrew
from fracas.core.names import name_key, truncate, unknown, value_at
from fracas.core.registry import find_game
from fracas.core.spec import Data, as_table
from fracas.core.wording import listed
from fracas.formats.documents import check_nesting

_KEYS = ("game", "homebrew", "$schema")

ReadFile = Callable[[Path], object]
"""Gives a file's data."""


class _Row(NamedTuple):
    data: Data
    file: str
    """The file that holds it. It is empty for the scenario itself."""


def takes_from_files(rows: object) -> bool:
    return isinstance(rows, list | tuple) and any(value_at(row, "from") is not None for row in rows)


def resolve_homebrew(
    game: Game, rows: Sequence[object], path: Path, read: ReadFile, inherited: Sequence[Data] = ()
) -> list[Data]:
    """The checked rows of the file at `path`, with each `from` replaced by the rows of the file it names.

    A row in `inherited` is added unless one of the others has its name.
    """
    with in_field("homebrew"):
        resolved = _Files(game, read).resolve(rows, (Path(os.path.normpath(path)),))
    data = merged_rows(inherited, [row.data for row in resolved])
    try:
        with_homebrew(game, data)
    except FracasError as error:
        _name_the_file(error, resolved)
        raise
    return data


def rows_in(data: object, game: Game) -> Sequence[object]:
    """The homebrew of a house-rules file, or of a scenario."""
    if value_at(as_table(data), "combatants") is None:
        for key in as_table(data):
            if name_key(str(key)) not in _KEYS:
                raise unknown("key", str(key), _KEYS[:2])
    if (named := value_at(data, "game")) is not None and (other := find_game(str(named))).id != game.id:
        raise InvalidInput(f"is for {other.title}, not for {game.title}. Check the file and the game.")
    rows = value_at(data, "homebrew") or ()
    if not isinstance(rows, list | tuple):
        raise InvalidInput("should be a list. Start each entry with [[homebrew]].", field="homebrew")
    return rows


class _Files:
    """Reads each file once, however many others name it."""

    def __init__(self, game: Game, read: ReadFile) -> None:
        self._game = game
        self._read = read
        self._resolved: dict[Path, list[_Row]] = {}

    def resolve(self, rows: Sequence[object], chain: tuple[Path, ...]) -> list[_Row]:
        """`chain` ends with the file that holds the rows, after the files that led to it."""
        limits.HOMEBREW.check(len(rows))
        own: list[_Row] = []
        taken: list[_Row] = []
        for number, row in enumerate(rows, start=1):
            with located(f"entry {number}"):
                reference = _reference(as_table(row))
            if reference is None:
                own.append(_Row(as_table(row), str(chain[-1]) if len(chain) > 1 else ""))
            else:
                with located(truncate(reference)):
                    taken += self._rows_of(Path(os.path.normpath(chain[-1].parent / reference)), chain)
        merged = [*_not_overridden(taken, own), *own]
        limits.HOMEBREW.check(len(merged))
        return merged

    def _rows_of(self, path: Path, chain: tuple[Path, ...]) -> list[_Row]:
        if path in chain:
            circle = ", which takes from ".join(each.name for each in (*chain[chain.index(path) :], path))
            raise InvalidInput(f"files go round in a circle: {circle}. Take one `from` away.")
        if path not in self._resolved:
            limits.HOUSE_RULES_FILES.check(len(self._resolved) + len(chain))
            data = self._read(path)
            check_nesting(data)
            if not (rows := rows_in(data, self._game)):
                raise InvalidInput("holds no [[homebrew]]. Check the name of the file.")
            self._resolved[path] = self.resolve(rows, (*chain, path))
        return self._resolved[path]


def _reference(row: Data) -> str | None:
    """The file that a row names, if it is a `from`."""
    reference = value_at(row, "from")
    if reference is None:
        if not value_at(row, "name"):
            raise InvalidInput("is missing. Add it.", field="name")
        return None
    if not isinstance(reference, str) or not reference.strip():
        raise InvalidInput(f'should be the name of a file, not "{truncate(reference)}".', field="from")
    if len(row) > 1:
        raise InvalidInput(
            "`from` takes a whole file, and stands alone. Start a new [[homebrew]] for the rest."
        )
    return reference.strip().replace("\\", "/")


def _not_overridden(taken: Sequence[_Row], own: Sequence[_Row]) -> list[_Row]:
    """Each of the other files' rows once, unless one of this file's own has its name."""
    overridden = {row_key(row.data) for row in own}
    kept: dict[tuple[bool, str], _Row] = {}
    for row in taken:
        key = row_key(row.data)
        if key not in overridden and (first := kept.setdefault(key, row)).data != row.data:
            files = listed(dict.fromkeys((first.file, row.file)))
            raise AmbiguousInput(
                f"is defined in two ways, in {files}. Keep one, or write your own here.", _entry_place(row)
            )
    return list(kept.values())


def _entry_place(row: _Row) -> str:
    return f'"{truncate(str(value_at(row.data, "name")).strip())}"'


def _name_the_file(error: FracasError, rows: Sequence[_Row]) -> None:
    """The reader's place names only the entry, since it sees one list."""
    for row in rows:
        if row.file and (entry := _entry_place(row)) in error.place:
            error.place = error.place.replace(entry, f"{row.file}: {entry}", 1)
            return
