"""These errors come from saved fights."""

from fracas.core.errors import FracasError


class StorageError(FracasError):
    """A fight's file cannot be read or written. It is left as it was."""


class StaleRevision(FracasError):
    """The fight has moved on since the revision that a writer saw. Nothing was done."""


def damaged() -> StorageError:
    return StorageError("is damaged, and has been left as it is. Go back to a copy, if you have one.")
