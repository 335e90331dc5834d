"""What a game master can pick from: all that has been imported, and the examples' people and weapons."""

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import field_serializer

from fracas.service.pages.library import WEAPON_LIST, LibraryItem, example_items, with_weapons
from fracas.store.errors import StorageError
from fracas.store.json_file import JsonFile


class _Imports(JsonFile):
    items: tuple[LibraryItem, ...] = ()

    @field_serializer("items")
    def _by_name(self, items: tuple[LibraryItem, ...]) -> list[dict[str, Any]]:
        return [
            {key: value for key, value in item._asdict().items() if key != "source" or value}
            for item in items
        ]


class Library:
    """A change starts from the file, so it keeps what another server has added, and may take a moment."""

    def __init__(self, folder: Path) -> None:
        self._file = folder / "imports.json"
        self._changing = threading.Lock()
        self.reload()

    def reload(self) -> None:
        self.imported: Sequence[LibraryItem] = ()
        self.weapon_lists: Sequence[LibraryItem] = ()
        self.read_error = ""
        """Why the imports cannot be read, if they cannot."""
        try:
            self._hold(_Imports.read(self._file).items)
        except StorageError as error:
            self.read_error = str(error)

    def add(self, items: Sequence[LibraryItem]) -> None:
        """They replace any of the same names, and all that their file gave before.

        A combatant gets the weapons that it names, whether their list comes before it or after.
        """
        names = {(item.game, item.kind, item.name) for item in items}
        files = {(item.game, item.origin) for item in items if item.origin}
        with self._changing:
            older = (
                item
                for item in _Imports.read(self._file).items
                if (item.game, item.kind, item.name) not in names and (item.game, item.origin) not in files
            )
            self._save(*with_weapons([*items, *older]))

    def clear(self) -> None:
        with self._changing:
            self._save()

    def items(self, game: str, kind: str) -> list[LibraryItem]:
        every = (*self.imported, *example_items(game))
        return [item for item in every if (item.game, item.kind) == (game, kind)]

    def _save(self, *items: LibraryItem) -> None:
        _Imports(items=items).write(self._file)
        self._hold(items)

    def _hold(self, items: Sequence[LibraryItem]) -> None:
        self.imported = tuple(item for item in items if item.kind != WEAPON_LIST)
        self.weapon_lists = tuple(item for item in items if item.kind == WEAPON_LIST)
        self.read_error = ""
