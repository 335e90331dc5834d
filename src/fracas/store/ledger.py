"""A fight's tables, within one transaction. Every row is JSON with a checksum.

`states` holds the fight after each entry of `entries`, and as 0 the opening scene. Sheets and settings
stand once in `records`. `fight` holds the origin, which never changes, and the head, which points at a state.
"""

import hashlib
import json
import sqlite3
import zlib
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from pydantic_core import to_jsonable_python

from fracas.core.fight import Fight
from fracas.core.registry import find_game
from fracas.core.spec import Data, Record
from fracas.store.errors import StaleRevision, damaged
from fracas.store.snapshot import restore, snapshot

_KEY_TYPES = {"fight": "TEXT", "records": "TEXT", "states": "INTEGER", "entries": "INTEGER"}


class Origin(NamedTuple):
    game: str
    seed: int
    usual: Data
    """What is kept of the scenario's `[attack]`."""
    warnings: Sequence[str]


class Head(NamedTuple):
    revision: int = 0
    """Grows with every change, even an undo."""
    position: int = 0
    """The number of the last entry that stands."""
    newest: int = 0
    """The number of the last entry that can be redone."""
    waiting: Data | None = None
    rerolls: Mapping[str, int] = {}
    """How often the action after each position has been rerolled."""


class Ledger:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def found(self, origin: Origin, opening: Fight) -> None:
        """Fill an empty database."""
        for table, key in _KEY_TYPES.items():
            columns = f"key {key} PRIMARY KEY, body TEXT NOT NULL, checksum INTEGER NOT NULL"
            self._connection.execute(f"CREATE TABLE {table} ({columns})")
        self._put("fight", "origin", origin._asdict())
        self._put("fight", "head", Head()._asdict())
        self._put("states", 0, snapshot(opening, self._keep))

    @cached_property
    def origin(self) -> Origin:
        return Origin(**json.loads(self._body("fight", "origin")))

    @cached_property
    def head(self) -> Head:
        return Head(**json.loads(self._body("fight", "head")))

    def fight(self) -> Fight:
        data = json.loads(self._body("states", self.head.position))
        return restore(find_game(self.origin.game), data, self._fetch)

    def entry(self, number: int) -> Data:
        entry: Data = json.loads(self._body("entries", number))
        return entry

    def expect(self, revision: int | None) -> None:
        if revision is not None and revision != self.head.revision:
            raise StaleRevision(
                f"the fight is at revision {self.head.revision}, not {revision}, so nothing was done. "
                "Look at it again, and repeat the action if it is still wanted."
            )

    def next_seed(self) -> str:
        """What the next action's dice fall from. It depends on the position, so an undo takes it back too."""
        position = self.head.position
        rerolls = self.head.rerolls.get(str(position))
        return f"{self.origin.seed}/{position}" + (f"+{rerolls}" if rerolls else "")

    def reseed(self) -> None:
        """Make the next action's dice fall afresh."""
        position, rerolls = str(self.head.position), self.head.rerolls
        self.move(rerolls={**rerolls, position: rerolls.get(position, 0) + 1})

    def append(self, entry: Data, after: Fight) -> None:
        """Add an entry at the head, in place of any that were undone."""
        number = self.head.position + 1
        for table in ("entries", "states"):
            self._connection.execute(f"DELETE FROM {table} WHERE key >= ?", (number,))
        self._put("entries", number, entry)
        self._put("states", number, snapshot(after, self._keep))
        self.move(position=number, newest=number, waiting=None)

    def move(self, **changes: Any) -> None:
        """Change the head, which makes a new revision."""
        self.head = self.head._replace(revision=self.head.revision + 1, **changes)
        self._put("fight", "head", self.head._asdict())

    def _keep(self, record: Record) -> str:
        body = _json(record.source)
        digest = hashlib.blake2s(body.encode(), digest_size=10).hexdigest()
        row = (digest, body, zlib.crc32(body.encode()))
        self._connection.execute("INSERT OR IGNORE INTO records VALUES (?, ?, ?)", row)
        return digest

    def _fetch(self, kind: type[Record], digest: str) -> Record:
        return _record(kind, self._body("records", digest))

    def _put(self, table: str, key: str | int, data: object) -> None:
        body = _json(data)
        row = (key, body, zlib.crc32(body.encode()))
        self._connection.execute(f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?)", row)

    def _body(self, table: str, key: str | int) -> str:
        match self._connection.execute(
            f"SELECT body, checksum FROM {table} WHERE key = ?", (key,)
        ).fetchone():
            case (str(body), checksum) if checksum == zlib.crc32(body.encode()):
                return body
        raise damaged()


def _json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), default=_plain)


def _plain(value: object) -> object:
    return dict(value) if isinstance(value, Mapping) else to_jsonable_python(value, fallback=str)


@lru_cache(maxsize=2048)
def _record(kind: type[Record], body: str) -> Record:
    """Cached, so that a sheet keeps its identity, and with it all that was derived from it."""
    return kind.read(json.loads(body))
