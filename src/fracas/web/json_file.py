"""The small files that the pages keep beside the fights."""

import json
import os
import secrets
import stat
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict

from fracas.store.errors import StorageError

FORMAT_VERSION = 1
_DAMAGED = "is damaged, and has been left as it is. Put back a copy, or delete it to start afresh."


class JsonFile(BaseModel):
    """The fields of one JSON file, which also states its format. Every field has a default."""

    model_config = ConfigDict(frozen=True)

    @classmethod
    def read(cls, file: Path) -> Self:
        try:
            # Reading a pipe or a device would never end.
            if not stat.S_ISREG(file.stat().st_mode):
                raise StorageError("is not an ordinary file. Move it out of the folder.", str(file))
            data = json.loads(file.read_bytes())
            if (version := data["format"]) > FORMAT_VERSION:
                cause = f"was saved by a newer Fracas, in format {version}. Upgrade Fracas."
                raise StorageError(cause, str(file))
            return cls.model_validate(data)
        except FileNotFoundError:
            return cls()
        except OSError as error:
            raise StorageError(f"cannot be read: {error.strerror}.", str(file)) from None
        except (ValueError, TypeError, KeyError, RecursionError):
            raise StorageError(_DAMAGED, str(file)) from None

    def write(self, file: Path) -> None:
        """Whole or not at all, and never over a file that cannot be read."""
        self.read(file)
        text = json.dumps({"format": FORMAT_VERSION, **self.model_dump(mode="json")})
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
