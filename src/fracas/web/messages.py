"""Errors, refusals and warnings in a page's words."""

import re

from fracas.core.errors import FracasError, page_text
from fracas.service.text import heading

_KEYS = re.compile(r"\[?([a-z_]+(?: [a-z_]+| #\d+)*)\]?")
"""A part of a place that is written in a file's words: `[attack]`, `weapons #2 half_damage`."""
_FIELD_OR_QUOTE = re.compile(r'"[^"]*"|`([\w-]+)`')


def worded(problem: FracasError | str, *, place: bool = True) -> str:
    """What a page says of an error, a refusal or a warning. It has no syntax of commands or files.

    Pass `place=False` where the message stands beside its field.
    """
    if not isinstance(problem, FracasError):
        return _FIELD_OR_QUOTE.sub(_labelled, page_text(problem))
    parts = problem.place.split(": ") if place and problem.place else []
    return ": ".join([*map(_place, parts), worded(problem.cause)])


def field_path(error: FracasError) -> list[str | int]:
    """The keys and list positions that lead to an error's field, such as `["weapons", 1, "damage"]`."""
    places = filter(None, map(_KEYS.fullmatch, error.place.split(": ")))
    words = [word for place in places for word in place[1].split()]
    if error.field and error.field not in words:
        words.append(error.field)
    return [int(word[1:]) - 1 if word.startswith("#") else word for word in words]


def _place(part: str) -> str:
    keys = _KEYS.fullmatch(part)
    return heading(keys[1].replace("#", "")) if keys else part


def _labelled(found: re.Match[str]) -> str:
    """Quoted text is the user's own, so it is left alone."""
    return f"“{heading(found[1].replace('-', ' '))}”" if found[1] else found[0]
