"""Numbers and ranges, as books print them."""

import re

from fracas.core import limits
from fracas.core.errors import InvalidInput
from fracas.core.names import clean_text, truncate
from fracas.core.wording import counted

NUMBER = r"(?:\d{1,3}(?:,\d{3}){1,2}|\d{1,9})(?:\.\d{1,6})?"
YARDS = r"(?:yards?|yds?|y)\b\.?"
MILES = r"(?:miles?|mi)\b\.?"
YARDS_IN_A_MILE = 1760
DURATION = r"(?:\d{1,6} ?|an? |one )(?:s|secs?|seconds?|turns?|rounds?|mins?|minutes?|h|hrs?|hours?|days?)\b"

_SECONDS_IN = {"day": 86_400, "hour": 3_600, "minute": 60, "second": 1}

_POINTED_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_RANGE = re.compile(rf"(?P<muscle>x ?)?(?P<number>{NUMBER}\.?|\.\d+)(?: ?(?:{YARDS}|(?P<miles>{MILES})))?")


def could_be_thousands(text: str) -> bool:
    """Many countries write 2,500 as 2.500."""
    return bool(_POINTED_THOUSANDS.fullmatch(text))


def has_odd_comma(text: str) -> bool:
    """Whether it is one figure with a comma that does not mark thousands, as in `1,5`."""
    figure = clean_text(text).lower()
    return "," in figure and bool(re.fullmatch(r"x? ?[\d,.]+", figure)) and not _RANGE.fullmatch(figure)


def read_number(text: str) -> int | float | str:
    """A figure that could mean two things stays as it was written, for the weapon to warn of."""
    return text if could_be_thousands(text) else _whole_if_it_is(float(text.replace(",", "")))


def read_range(value: object) -> int | float | str:
    """Yards, from `1,900` or `3 mi`; or a multiple of ST, as the text `x3.5`."""
    if isinstance(value, int | float) and not isinstance(value, bool) and value >= 0:
        limits.AMOUNT.check(value)
        return value
    found = _RANGE.fullmatch(clean_text(str(value)).lower())
    if not found or (found["muscle"] and found["miles"]):
        raise InvalidInput(
            f'"{truncate(value)}" is not a range. Give yards, miles such as "3 mi", '
            'or a multiple of ST such as "x3.5".'
        )
    digits = found["number"].replace(",", "")
    if _POINTED_THOUSANDS.fullmatch(digits) and not (found["muscle"] or found["miles"]):
        # Many countries write 1,900 as 1.900, and no range is given in thousandths of a yard.
        digits = digits.replace(".", "")
    number = round(float(digits) * (YARDS_IN_A_MILE if found["miles"] else 1), 6)
    limits.AMOUNT.check(number)
    return f"x{digits}" if found["muscle"] else _whole_if_it_is(number)


def read_duration(value: object) -> object:
    """Seconds, from `15 seconds` or `an hour`. A number is left for validation to judge."""
    if not isinstance(value, str) or (text := clean_text(value).lower()).isdigit():
        return value
    if not re.fullmatch(DURATION, text.removesuffix(".")):
        raise InvalidInput(
            f'"{truncate(value)}" is not a length of time. Write it as "5 seconds" or "1 hour".'
        )
    text = re.sub("turn|round", "second", re.sub(r"^(?:an?|one) ", "1", text))
    count, unit = re.findall(r"(\d+) ?(\w)", text)[0]
    return int(count) * next(seconds for name, seconds in _SECONDS_IN.items() if name.startswith(unit))


def duration_text(seconds: int) -> str:
    unit = next(name for name, length in _SECONDS_IN.items() if seconds % length == 0)
    return counted(seconds // _SECONDS_IN[unit], unit)


def _whole_if_it_is(number: float) -> int | float:
    return int(number) if number.is_integer() else number
