"""These errors cover everything that a user can get wrong."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self


class Message(str):
    """A problem whose fix is worded twice: for those who type commands and files, and for a page.

    As a string it is the problem and the typed fix. Formatting it into another string drops the page's
    wording, so pass it as `problem` to add to it.
    """

    on_page: str

    def __new__(cls, problem: str = "", *, typed: str = "", on_page: str = "") -> Self:
        message = super().__new__(cls, f"{problem} {typed}".strip())
        message.on_page = f"{page_text(problem)} {on_page}".strip()
        return message


def page_text(message: str) -> str:
    return message.on_page if isinstance(message, Message) else message


class FracasError(Exception):
    """A user's mistake: `place` says where, and `cause` says what is wrong and how to mend it.

    `field` is the key of the field that it concerns, if there is one. It is also the end of the place.
    """

    def __init__(self, cause: str, place: str = "", *, field: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.place = place or field
        self.field = field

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
def in_field(field: str) -> Iterator[None]:
    """Any mistake found inside concerns this field, unless it names one of its own."""
    try:
        with located(field):
            yield
    except FracasError as error:
        error.field = error.field or field
        raise


@contextmanager
def writing(path: object) -> Iterator[None]:
    """Report a failure to write that file, inside the block, as a mistake that the user can mend."""
    try:
        yield
    except OSError as error:
        raise InvalidInput(f"cannot be written: {error.strerror}. Choose another place.", str(path)) from None
