"""Weapons and combatants from other tools' files."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fracas.formats.imports import ImportResult


def read(*paths: str | os.PathLike[str], game: str | None = None) -> ImportResult:
    """Read outside files. `game` is for a spreadsheet whose header does not tell."""
    from fracas.formats.imports import read_files

    return read_files(paths, game)
