"""A lock that threads and processes share."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from fracas.store.errors import StorageError

_TIMEOUT_SECONDS = 30


class FileLock:
    """The file stays empty. SQLite locks it on every system, and the lock ends if its holder is killed."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._threads = threading.RLock()
        self._is_held = False

    @contextmanager
    def held(self) -> Iterator[None]:
        """The thread that holds it can take it again."""
        with self._threads, ExitStack() as release:
            if not self._is_held:
                self._lock_file(release)
                self._is_held = True
                release.callback(setattr, self, "_is_held", False)
            yield

    def _lock_file(self, release: ExitStack) -> None:
        try:
            connection = sqlite3.connect(self._path, timeout=_TIMEOUT_SECONDS, isolation_level=None)
            release.enter_context(closing(connection))
            connection.execute("PRAGMA journal_mode = OFF")
            connection.execute("BEGIN IMMEDIATE")
        except sqlite3.Error:
            raise StorageError(
                "cannot be locked, so nothing was done. Check that you may write to its folder, "
                "or stop the other Fracas servers and delete it.",
                str(self._path),
            ) from None
