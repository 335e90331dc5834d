"""A fight's tables, within one transaction. Every row is JSON with a checksum.

`states` holds the fight after each entry of `entries`, and as 0 the opening scene. Sheets and settings
stand once in `records`. `fight` holds the origin, which never changes, and the head, which points at a state.
The fields of `Origin`, `Head` and `FightName` are keys of the file format.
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
from fracas.core.table import fight_seed
from fracas.store.errors import StaleRevision, damaged
from fracas.store.salvage import Salvaged, salvaged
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
    """How often each throw has been made afresh. A throw is all the dice of one action."""


class FightName(NamedTuple):
    name: str
    id: str
    """The file's name without its suffix, when the fight was named."""


class Ledger:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.warnings: list[str] = []
        """What had to be left out of the fight that was last read."""

    def found(self, origin: Origin, opening: Fight) -> None:
        """Fill an empty database."""
        for table, key in _KEY_TYPES.items():
            columns = f"key {key} PRIMARY KEY, body TEXT NOT NULL, checksum INTEGER NOT NULL"
            self._connection.execute(f"CREATE TABLE {table} ({columns})")
        self._put("fight", "origin", origin._asdict())
        self._put("fight", "head", Head()._asdict())
        self._put_state(0, opening, throws=0)

    @cached_property
    def origin(self) -> Origin:
        return Origin(**self._get("fight", "origin"))

    @cached_property
    def head(self) -> Head:
        return Head(**self._get("fight", "head"))

    def name(self) -> FightName | None:
        """Only a fight that was started on a server has one."""
        named = self._connection.execute("SELECT 1 FROM fight WHERE key = 'name'").fetchone()
        return FightName(**self._get("fight", "name")) if named else None

    def set_name(self, name: FightName) -> None:
        self._put("fight", "name", name._asdict())

    def fight(self) -> Fight:
        self.warnings = []
        return restore(find_game(self.origin.game), self._get("states", self.head.position), self._fetch)

    def entry(self, number: int) -> Data:
        return self._get("entries", number)

    def expect(self, revision: int | None) -> None:
        if revision is not None and revision != self.head.revision:
            raise StaleRevision(
                f"the fight is at revision {self.head.revision}, not {revision}, so nothing was done. "
                "Look at it again, and repeat the action if it is still wanted."
            )

    def next_seed(self) -> str:
        """What the next action's dice fall from. Only a throw moves it on, and an undo takes it back."""
        throws = self._throws()
        return fight_seed(self.origin.seed, throws, self.head.rerolls.get(str(throws), 0))

    def reseed(self) -> None:
        """Make the next action's dice fall afresh."""
        throw, rerolls = str(self._throws()), self.head.rerolls
        self.move(rerolls={**rerolls, throw: rerolls.get(throw, 0) + 1})

    def append(self, entry: Data, after: Fight, *, thrown: bool) -> None:
        """Add an entry at the head, in place of any that were undone. `thrown` is whether it used dice."""
        number = self.head.position + 1
        for table in ("entries", "states"):
            self._connection.execute(f"DELETE FROM {table} WHERE key >= ?", (number,))
        self._put("entries", number, entry)
        self._put_state(number, after, self._throws() + thrown)
        self.move(position=number, newest=number, waiting=None)

    def move(self, **changes: Any) -> None:
        """Change the head, which makes a new revision."""
        self.head = self.head._replace(revision=self.head.revision + 1, **changes)
        self._put("fight", "head", self.head._asdict())

    def _throws(self) -> int:
        return int(self._get("states", self.head.position)["throws"])

    def _put_state(self, number: int, fight: Fight, throws: int) -> None:
        self._put("states", number, {"throws": throws, **snapshot(fight, self._keep)})

    def _keep(self, record: Record) -> str:
        body = _json(record.source)
        digest = hashlib.blake2s(body.encode(), digest_size=10).hexdigest()
        row = (digest, body, _checksum(digest, body))
        self._connection.execute("INSERT OR IGNORE INTO records VALUES (?, ?, ?)", row)
        return digest

    def _fetch(self, kind: type[Record], digest: str) -> Record:
        record, warning = _record(kind, self._body("records", digest))
        self.warnings += filter(None, [warning])
        return record

    def _get(self, table: str, key: str | int) -> Data:
        data: Data = json.loads(self._body(table, key))
        return data

    def _put(self, table: str, key: str | int, data: object) -> None:
        body = _json(data)
        row = (key, body, _checksum(key, body))
        self._connection.execute(f"INSERT OR REPLACE INTO {table} VALUES (?, ?, ?)", row)

    def _body(self, table: str, key: str | int) -> str:
        match self._connection.execute(
            f"SELECT body, checksum FROM {table} WHERE key = ?", (key,)
        ).fetchone():
            case (str(body), checksum) if checksum == _checksum(key, body):
                return body
        raise damaged()


def _checksum(key: str | int, body: str) -> int:
    """It covers the key too, so that a damaged key cannot pass one row off as another."""
    return zlib.crc32(f"{key}:{body}".encode())


def _json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), default=_plain)


def _plain(value: object) -> object:
    return dict(value) if isinstance(value, Mapping) else to_jsonable_python(value, fallback=str)


@lru_cache(maxsize=2048)
def _record(kind: type[Record], body: str) -> Salvaged:
    """Cached, so that a sheet keeps its identity, and with it all that was derived from it."""
    return salvaged(kind, json.loads(body))
