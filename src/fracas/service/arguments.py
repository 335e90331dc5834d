"""Checks on the arguments that the library's functions share."""

import secrets
from collections.abc import Mapping

from fracas.core.errors import InvalidInput, in_field
from fracas.core.limits import Limit
from fracas.core.names import truncate
from fracas.core.spec import as_table

Answers = Mapping[str, str | int]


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
