"""Everything that a user can get wrong."""

from collections.abc import Iterator
from contextlib import contextmanager


class FracasError(Exception):
    """A user's mistake: `place` says where, and `cause` says what is wrong and how to mend it."""

    def __init__(self, cause: str, place: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.place = place

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause


class InvalidInput(FracasError, ValueError):
    """Input that cannot be read."""


class AmbiguousInput(InvalidInput):
    """Input that can be read in more than one way."""


class LimitExceeded(InvalidInput):
    """Input beyond one of the limits."""


class TooMuchWork(LimitExceeded):
    """An exact answer that is over the work budget. A sampled one is still possible."""


class IllegalAction(FracasError):
    """An action that the rules forbid."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put `place` in front of the place of any mistake found inside."""
    try:
        yield
    except FracasError as error:
        error.place = ": ".join(filter(None, (place, error.place)))
        raise


@contextmanager
def writing(path: object) -> Iterator[None]:
    """A failure to write that file inside is the user's to mend."""
    try:
        yield
    except OSError as error:
        raise InvalidInput(f"cannot be written: {error.strerror}. Choose another place.", str(path)) from None
