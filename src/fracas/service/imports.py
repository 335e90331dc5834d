"""Weapons and combatants from other tools' files."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from fracas.service.homebrew import HomebrewSource, game_with

if TYPE_CHECKING:
    from fracas.formats.imports import ImportResult


def read(
    *paths: str | os.PathLike[str], game: str | None = None, homebrew: HomebrewSource | None = None
) -> ImportResult:
    """Read outside files. `game` is for a spreadsheet whose header does not tell.

    With `homebrew`, a quality or a trait that only it defines is understood, and kept.
    """
    from fracas.formats.imports import read_files

    return read_files(paths, game if homebrew is None else game_with(game, homebrew))
