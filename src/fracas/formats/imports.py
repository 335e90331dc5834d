"""Outside files, read into tables that a scenario takes as they are."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from fracas.core.errors import InvalidInput


@dataclass(frozen=True)
class Import:
    """What some outside files hold."""

    game: str | None
    weapons: tuple[dict[str, Any], ...] = ()
    combatants: tuple[dict[str, Any], ...] = ()
    warnings: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "weapons": list(self.weapons),
            "combatants": list(self.combatants),
            "warnings": list(self.warnings),
        }


def read_files(paths: Iterable[str | os.PathLike[str]], game: str | None = None) -> Import:
    raise InvalidInput("is in no format that Fracas reads.")


def read_uploads(files: Mapping[str, bytes], game: str | None = None) -> Import:
    raise InvalidInput("is in no format that Fracas reads.")
