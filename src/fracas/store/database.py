"""A fight is kept in one SQLite file, or in memory."""

import os
import sqlite3
import threading
import weakref
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from fracas.core.errors import FracasError, located
from fracas.store.errors import StorageError, damaged
from fracas.store.fight_store import FightStore

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"Frcs")
_TIMEOUT_SECONDS = 30
_START_ONE = "Start one with: fracas fight new SCENARIO FIGHT"
_NO_FILE = f"there is no such fight. Check the name. {_START_ONE}"
_NOT_A_FIGHT = f"is not a saved fight. {_START_ONE}"
_NO_ACCESS = "cannot be opened or changed. Check that you may write to it and to its folder."

# Threads wait for a file on these locks. SQLite would make them poll, and one could then wait for ever.
_LOCKS: "weakref.WeakValueDictionary[str, threading.RLock]" = weakref.WeakValueDictionary()


class Database(ABC):
    path: Path | None = None

    @abstractmethod
    def _connected(self) -> AbstractContextManager[sqlite3.Connection]: ...

    def reading(self) -> AbstractContextManager[FightStore]:
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[FightStore]:
        """Only one writer works at a time. Its changes are saved together, or not at all if it raises."""
        return self._transaction("BEGIN IMMEDIATE")

    def copy_to(self, path: Path) -> "File":
        """Save the whole fight as a new file."""
        copy = File(path)
        with self._connected() as source, _new_file(path), copy._connected() as target:
            source.backup(target)
        return copy

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[FightStore]:
        with self._connected() as connection, connection:
            connection.execute(begin)
            yield FightStore(connection)


class Memory(Database):
    def __init__(self) -> None:
        self._connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        self._connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        self._connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        self._lock = threading.Lock()
        weakref.finalize(self, self._connection.close)

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            yield self._connection


class File(Database):
    """Each use has a connection of its own, so threads and processes can share the file.

    It keeps SQLite's rollback journal: with a write-ahead log, a copy of the file alone could lack actions.
    """

    path: Path

    def __init__(self, path: Path) -> None:
        self.path = path
        self._address = f"{sqlite_uri(path.absolute())}?mode=rw"

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        try:
            connection = sqlite3.connect(
                self._address, timeout=_TIMEOUT_SECONDS, isolation_level=None, uri=True
            )
            with closing(connection):
                yield connection
        except (sqlite3.Error, UnicodeDecodeError, StorageError) as error:
            with located(str(self.path)):
                raise self._explained(error) from None

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[FightStore]:
        lock = _LOCKS.setdefault(self._address, threading.RLock())
        with lock, self._connected() as connection, connection:
            _check_format(connection)
            # Deleting the journal is what commits, so that too must reach the disk before a power cut.
            connection.execute("PRAGMA synchronous = EXTRA")
            connection.execute(begin)
            yield FightStore(connection)

    def _explained(self, error: Exception) -> FracasError:
        if isinstance(error, StorageError):
            return error
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_NOTADB:
                return StorageError(_NOT_A_FIGHT)
            case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
                return StorageError(_NO_ACCESS if os.path.isfile(self.path) else _NO_FILE)  # noqa: PTH113
            case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
                return StorageError(
                    "is held by another program, so nothing was done. Close that, and try again."
                )
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                return StorageError(
                    "cannot be saved: the disk is full or failing. Every earlier action is safe. "
                    "Make room, and try again."
                )
        return damaged()


def sqlite_uri(path: PurePath) -> str:
    """SQLite refuses a URI with a host, so a Windows network path keeps its host in the path."""
    rooted = path.as_posix() if path.as_posix().startswith("/") else f"/{path.as_posix()}"
    return f"file://{quote(os.fsencode(rooted), safe='/:')}"


def _check_format(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
        raise StorageError(_NOT_A_FIGHT)
    version = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        raise StorageError(
            f"was saved by a newer Fracas, in format {version}. This one reads format {FORMAT_VERSION}. "
            "Upgrade Fracas."
        )


@contextmanager
def _new_file(path: Path) -> Iterator[None]:
    """Create an empty file, and delete it again if the block fails."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise StorageError(
            "already exists, and is never overwritten. Choose another name.", str(path)
        ) from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise StorageError(f"cannot be made: {cause}. Choose another place.", str(path)) from None
    try:
        yield
    except BaseException:
        path.unlink()
        raise
