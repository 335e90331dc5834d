"""The small files that are kept beside the fights."""

import json
import os
import secrets
import stat
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict

from fracas.core.errors import located
from fracas.store.errors import StorageError

_DAMAGED = "is damaged, and has been left as it is. Put back a copy, or delete it to start afresh."


class JsonFile(BaseModel):
    """The fields of one JSON file, which also states its format."""

    model_config = ConfigDict(frozen=True)
    format_version: ClassVar[int] = 1

    @classmethod
    def read(cls, file: Path) -> Self:
        """A missing file gives the defaults, so every field must have one."""
        return cls.read_if_present(file) or cls()

    @classmethod
    def read_if_present(cls, file: Path) -> Self | None:
        with located(str(file)):
            try:
                # Reading a pipe or a device would never end.
                if not stat.S_ISREG(file.stat().st_mode):
                    raise StorageError("is not an ordinary file. Move it out of the folder.")
                return cls.from_dict(json.loads(file.read_bytes()))
            except FileNotFoundError:
                return None
            except OSError as error:
                raise StorageError(f"cannot be read: {error.strerror}.") from None
            except (ValueError, TypeError, KeyError, RecursionError):
                raise StorageError(_DAMAGED) from None

    @classmethod
    def from_dict(cls, data: Any) -> Self:
        if (version := data["format"]) > cls.format_version:
            raise StorageError(f"was saved by a newer Fracas, in format {version}. Upgrade Fracas.")
        return cls.model_validate({key: value for key, value in data.items() if key != "format"})

    def to_dict(self) -> dict[str, Any]:
        return {"format": self.format_version, **self.model_dump(mode="json")}

    def write(self, file: Path) -> None:
        """Whole or not at all, and never over a file that cannot be read."""
        self.read_if_present(file)
        text = json.dumps(self.to_dict())
        draft = file.with_name(f".{secrets.token_hex(8)}.new")
        try:
            with draft.open("x", encoding="utf-8") as stream:
                stream.write(text)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(file)
        except OSError as error:
            draft.unlink(missing_ok=True)
            raise StorageError(f"cannot be saved: {error.strerror}.", str(file)) from None
        _sync_folder(file.parent)


def _sync_folder(folder: Path) -> None:
    """The new name must reach the disk too, or a power cut brings the old file back."""
    with suppress(OSError):  # Windows cannot open a folder.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
