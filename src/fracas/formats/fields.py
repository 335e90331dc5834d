"""Reads one record of an outside file leniently.

A key may be in any case, a number may be in quotes, and a single item counts as a list.
"""

import math
import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache

from fracas.core import limits
from fracas.core.names import clean_text, truncate

# Readers join up to three texts, and hand them to parsers that take one line.
_LONGEST_TEXT = limits.LINE_LENGTH.most * 3 // 10
_COLOR_CODE = re.compile("\x1b\\[[0-9;]*m")
_JOINERS = "\u200c\u200d"
"""These characters are invisible, but are part of emoji and of Persian and Indic words."""
_NOTHING = {"", "-", "--", "n/a", "na", "none", "null"}
_YES, _NO = {"true", "yes", "y", "1", "x", "✓", "✔"}, {"false", "no", "n", "0"}
_NUMBER = re.compile(
    r"[+-]?(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+|(?=\.[0-9]))(?:\.[0-9]*)?(?:[eE][+-]?[0-9]{1,2})?"
)
_DECIMAL_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9]{1,2}(?![0-9]))")
_POINT_OR_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}\.[0-9]{3}")


def tidy(text: str) -> str:
    """Put text on one line, remove terminal control codes, and keep it short enough for the parsers."""
    line = " ".join(text[: limits.LINE_LENGTH.most].split())[:_LONGEST_TEXT]
    while not line.isascii() and len(unicodedata.normalize("NFKC", line)) > _LONGEST_TEXT:
        line = line[: len(line) // 2]
    if line.isprintable():
        return line
    return "".join(
        each for each in _COLOR_CODE.sub("", line) if each.isprintable() or each in _JOINERS
    ).strip()


def says_nothing(text: str) -> bool:
    """Return whether it is one of the ways in which a table leaves a cell empty."""
    return clean_text(text).lower() in _NOTHING


def number_in(text: str) -> float | None:
    """Return the number that the whole text spells, such as `+2`, `2,000` or `7.25`."""
    text = clean_text(text)
    return float(text.replace(",", "")) if len(text) < 30 and _NUMBER.fullmatch(text) else None


def with_decimal_points(text: str) -> str:
    """`2,5` is 2.5, since a comma for thousands has three digits after it."""
    return _DECIMAL_COMMA.sub(".", text)


def plainest(number: float) -> float:
    """Turn a whole number into an int, so that it is written without a decimal point."""
    return int(number) if number == int(number) else number


@lru_cache(maxsize=1024)
def key_of(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).lower()


class Fields:
    """Each method takes a key and its other spellings. What cannot be used is reported to `warn`."""

    def __init__(self, data: object, warn: Callable[[str], None]) -> None:
        self.data = data if isinstance(data, dict) else {}
        self.warn = warn
        self._values: dict[str, object] = {}
        for key, value in self.data.items():
            # Of two spellings of one key, an empty one never hides the other.
            if self._values.get(key_of(key)) in (None, ""):
                self._values[key_of(key)] = value
        self._asked: set[str] = set()

    def __bool__(self) -> bool:
        return bool(self.data)

    def __iter__(self) -> Iterator[str]:
        return iter(self.data)

    def has(self, *keys: str) -> bool:
        return any(key_of(key) in self._values for key in keys)

    def value(self, *keys: str) -> object:
        self._asked.update(map(key_of, keys))
        for key in keys:
            if (value := self._values.get(key_of(key))) not in (None, ""):
                return value
        return None

    def unread(self) -> list[str]:
        """Return the keys that hold something and that nothing has read."""
        left = (key for key in self.data if key_of(key) not in self._asked)
        return [key for key in left if self.data[key] not in (None, "", [], {})]

    def each(self, *keys: str) -> list[object]:
        value = self.value(*keys)
        return [item for item in (value if isinstance(value, list) else [value]) if item not in (None, "")]

    def table(self, *keys: str) -> "Fields":
        return next(iter(self.tables(*keys)), None) or Fields({}, self.warn)

    def tables(self, *keys: str) -> list["Fields"]:
        items = self.each(*keys)
        for item in items:
            if not isinstance(item, dict):
                self.warn(
                    f'"{tidy(truncate(item))}" in {truncate(keys[0])} is not a table, so it is left out.'
                )
        return [Fields(item, self.warn) for item in items if isinstance(item, dict)]

    def texts(self, *keys: str) -> list[str]:
        items = self.each(*keys)
        for item in items:
            if item and isinstance(item, dict | list):
                self.warn(f'"{tidy(truncate(item))}" in {truncate(keys[0])} is not text, so it is left out.')
        found = (tidy(str(item)) for item in items if not isinstance(item, dict | list))
        return [text for text in found if text]

    def text(self, *keys: str) -> str:
        first, *others = self.texts(*keys) or [""]
        if any(other != first for other in others):
            self.warn(
                f'{truncate(keys[0])} is given more than once. The first, "{truncate(first)}", is used.'
            )
        return first

    def flag(self, *keys: str) -> bool:
        text = self.text(*keys).lower()
        if text not in _YES and text not in _NO and not says_nothing(text):
            self.warn(f'{truncate(keys[0])} "{truncate(text)}" is neither yes nor no, and is read as no.')
        return text in _YES

    def number(self, *keys: str) -> float | None:
        value = self.value(*keys)
        if type(value) in (int, float) and isinstance(value, int | float) and abs(value) < 1e30:
            return plainest(value)
        text = tidy(str(value)) if isinstance(value, dict) else self.text(*keys)
        if says_nothing(text):
            return None
        # Ranks and ratings are small, so 3.000 can only be a 3 that is shown with decimals.
        if _POINT_OR_THOUSANDS.fullmatch(text) and not text.endswith(".000"):
            self.warn(
                f'{truncate(keys[0])} "{text}" may be in thousands or have decimals, so it is left out.'
            )
            return None
        if (number := number_in(with_decimal_points(text))) is None:
            self.warn(f'{truncate(keys[0])} "{truncate(text)}" is not a number, so it is left out.')
            return None
        return plainest(number)

    def whole(self, *keys: str) -> int | None:
        number = self.number(*keys)
        if number is None:
            return None
        if number != int(number):
            self.warn(f"{truncate(keys[0])} {number:g} is rounded down.")
        return math.floor(number)


def quietly(data: object) -> Fields:
    """Read without warnings, for a first look at a record that is read properly later."""
    return Fields(data, lambda _: None)
