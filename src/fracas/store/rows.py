"""Reads and writes the rows of a fight. Each is JSON with a checksum, so damage costs only that row."""

import hashlib
import json
import sqlite3
import zlib
from collections.abc import Mapping
from typing import Any

from pydantic_core import from_json, to_jsonable_python

from fracas.core.spec import Data

Key = str | int

_KEY_TYPES = {"fight": "TEXT", "records": "TEXT", "states": "INTEGER", "entries": "INTEGER"}
# Damage can leave any type in any column, and text that does not decode.
_COLUMNS = "coalesce(CAST(body AS BLOB), x''), CAST(checksum AS INTEGER)"


class Rows:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def create_tables(self) -> None:
        for table, key in _KEY_TYPES.items():
            columns = f"key {key} PRIMARY KEY, body TEXT NOT NULL, checksum INTEGER NOT NULL"
            self._connection.execute(f"CREATE TABLE {table} ({columns})")

    def get(self, table: str, key: Key) -> Data | None:
        """Return None if the row is missing or damaged."""
        body = self.body(table, key)
        return None if body is None else json.loads(body)

    def body(self, table: str, key: Key) -> bytes | None:
        queries: list[tuple[Any, ...]] = [(f"{table} WHERE key = ?", key)]
        if isinstance(key, str):
            # Every state needs these rows, so one whose key is damaged is looked for by its checksum.
            queries.append((table,))
        for query in queries:
            for body, checksum in self._select(_COLUMNS, *query):
                if checksum == _checksum(key, body) or (table == "records" and key == _digest(body)):
                    return bytes(body)
        return None

    def readable_part(self, table: str, key: Key) -> Data:
        """Return what can still be parsed of a damaged row. Any of it may be wrong."""
        for body, _ in self._select(_COLUMNS, f"{table} WHERE key = ?", key):
            try:
                data = from_json(body.decode(errors="replace"), allow_partial=True)
            except ValueError:
                break
            return data if isinstance(data, dict) else {}
        return {}

    def last_intact_key(self, table: str) -> int:
        """Return the highest key of an undamaged row, or 0. The table's keys must be numbers."""
        rows = self._select(f"key, {_COLUMNS}", table)
        return max((key for key, body, checksum in rows if checksum == _checksum(key, body)), default=0)

    def put(self, table: str, key: Key, data: object) -> None:
        self._put_body(table, key, _json(data))

    def put_record(self, data: object) -> str:
        """Store a sheet or a setting once, however often it is given, and return its key."""
        body = _json(data)
        key = _digest(body.encode())
        self._put_body("records", key, body)
        return key

    def delete_from(self, table: str, first: int) -> None:
        self._connection.execute(f"DELETE FROM {table} WHERE key >= ?", (first,))

    def _put_body(self, table: str, key: Key, body: str) -> None:
        self._connection.execute(
            f"INSERT INTO {table} VALUES (:key, :body, :sum) ON CONFLICT (key) "
            "DO UPDATE SET body = :body, checksum = :sum WHERE body IS NOT :body OR checksum IS NOT :sum",
            {"key": key, "body": body, "sum": _checksum(key, body.encode())},
        )

    def _select(self, columns: str, source: str, *parameters: Key) -> list[Any]:
        try:
            return self._connection.execute(f"SELECT {columns} FROM {source}", parameters).fetchall()
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF != sqlite3.SQLITE_CORRUPT:
                raise
            return []


def _checksum(key: Key, body: bytes) -> int:
    """The checksum covers the key too, so that a row with a damaged key is not taken for another row."""
    return zlib.crc32(body, zlib.crc32(f"{key}:".encode()))


def _digest(body: bytes) -> str:
    return hashlib.blake2s(body, digest_size=10).hexdigest()


def _json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), default=_plain)


def _plain(value: object) -> object:
    return dict(value) if isinstance(value, Mapping) else to_jsonable_python(value, fallback=str)
