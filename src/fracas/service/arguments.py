"""Checks on the arguments that the library's functions share."""

import re
import secrets
from collections.abc import Mapping
from numbers import Real

from fracas.core.errors import InvalidInput, in_field
from fracas.core.limits import Limit
from fracas.core.names import truncate
from fracas.core.spec import as_table

Answers = Mapping[str, str | int]
Share = float | str
"""A part of a whole: 0.8, "80%" or 80."""

_SHARE = re.compile(r"(\d{1,9}(?:\.\d{0,20})?|\.\d{1,20}) ?(%?)")


def given_answers(dice: Answers | None, choices: Answers | None) -> dict[str, str]:
    """Entered rolls and decisions, in the one table from which an action takes both."""
    answers: dict[str, str] = {}
    for argument, given in (("dice", dice), ("choices", choices)):
        with in_field(argument):
            table = as_table({} if given is None else given)
        answers |= {str(name): str(answer) for name, answer in table.items() if answer is not None}
    return answers


def seed_or_new(seed: int | None) -> int:
    if seed is None:
        # A player cannot guess 52 bits from the dice, and JavaScript can still hold the number.
        return secrets.randbits(52)
    if not hasattr(seed, "__index__"):
        raise InvalidInput(f'should be a whole number, not "{truncate(seed)}".', field="seed")
    return int(seed)


def require_count(name: str, count: int, limit: Limit) -> int:
    with in_field(name):
        if not hasattr(count, "__index__") or count < 1:
            raise InvalidInput(f'should be a whole number from 1 up, not "{truncate(count)}".')
        limit.check(count)
    return int(count)


def require_share(name: str, given: Share) -> float:
    """A number above 1 is a percentage, even without its sign."""
    number, is_percent = -1.0, False
    if isinstance(given, str) and (found := _SHARE.fullmatch(given.strip())):
        number, is_percent = float(found[1]), bool(found[2])
    elif isinstance(given, Real) and not isinstance(given, bool) and 0 <= given <= 100:
        number = float(given)
    share = number / 100 if is_percent or number > 1 else number
    if not 0 < share < 1:
        raise InvalidInput(f'should be above 0% and below 100%, not "{truncate(given)}".', field=name)
    return share
