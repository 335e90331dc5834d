"""The files of one kind in a folder. A request knows a file by its id, and never gives a path."""

import re
import secrets
import stat
import unicodedata
from itertools import count
from pathlib import Path

from fracas.store.errors import StorageError

_DELETED = "deleted"


class Folder:
    """A file's id is its name without the suffix."""

    def __init__(self, folder: Path, suffix: str) -> None:
        self._folder = folder
        self._suffix = suffix

    @property
    def deleted(self) -> "Folder":
        """A deleted file is kept in this sub-folder, so that it can be put back."""
        return Folder(self._folder / _DELETED, self._suffix)

    def ids(self) -> list[str]:
        """The one last changed comes first."""
        stems = (file.name.removesuffix(self._suffix) for file in self._folder.glob(f"*{self._suffix}"))
        changed = {stem: time for stem in stems if (time := self.last_changed(stem)) is not None}
        return sorted(changed, key=changed.__getitem__, reverse=True)

    def path(self, stem: str) -> Path:
        return self._folder / f"{stem}{self._suffix}"

    def has(self, stem: str) -> bool:
        return self.last_changed(stem) is not None

    def last_changed(self, stem: str) -> float | None:
        """None unless that is the id of an ordinary file, directly in the folder and not hidden."""
        path = self.path(stem)
        if path.name != f"{stem}{self._suffix}" or path.name.startswith("."):
            return None
        try:
            stem.encode()  # A file's name that is not Unicode cannot be put in an address.
            status = path.stat()
        except (OSError, ValueError):
            return None
        return status.st_mtime if stat.S_ISREG(status.st_mode) else None

    def move(self, stem: str, to: "Folder") -> str:
        """Return its id there, which is numbered if it is taken, so that nothing is overwritten."""
        if not self.has(stem):
            raise StorageError("is not there any more. Load the page again.", stem)
        stems = (stem if number == 1 else f"{stem} ({number})" for number in count(1))
        try:
            to._folder.mkdir(exist_ok=True)
            free = next(each for each in stems if not to.path(each).exists())
            self.path(stem).rename(to.path(free))
        except OSError as error:
            raise StorageError(f"cannot be moved: {error.strerror}.", str(self.path(stem))) from None
        return free


def new_id(name: str, fallback: str) -> str:
    """It needs no quoting in an address, and is a legal file name on every system."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name.lower()) if not unicodedata.combining(c))
    words = "-".join(re.findall(r"[a-z0-9]+", plain))[:40].rstrip("-")
    return f"{words or fallback}-{secrets.token_hex(3)}"
