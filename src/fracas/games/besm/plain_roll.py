"""A roll with no combatants: two dice plus a value, with any edge or obstacle and any Target Number."""

import re

from fracas.core import limits
from fracas.core.errors import InvalidInput
from fracas.core.names import clean_text, truncate
from fracas.core.plain_roll import PlainRoll
from fracas.games.besm.dice import MAJOR, MINOR, dice

_FORM = re.compile(
    r"(?:2d6(?![0-9]))? ?(?:(?P<sign>[+-]?) ?(?P<value>[0-9]{1,9}))?"
    r"(?P<before>(?:,? ?(?:minor|major) (?:edge|obstacle))*)"
    r"(?:,? ?(?:vs\.?|against|tn|vs\.? tn) ?(?P<target>[0-9]{1,9}))?"
    r"(?P<after>(?:,? ?(?:minor|major) (?:edge|obstacle))*)"
)
_EDGE = re.compile(r"(minor|major) (edge|obstacle)")


def plain_roll(text: str) -> PlainRoll[int]:
    line = clean_text(text).lower()
    if not line or not (found := _FORM.fullmatch(line)):
        raise InvalidInput(
            f'cannot read "{truncate(text)}" as a roll. '
            'Write a value, and any edge and Target Number: "6", "2d6+6 vs 12" or "6 minor edge vs 15".'
        )
    value = int(found["sign"] + found["value"]) if found["value"] else 0
    target = int(found["target"]) if found["target"] else None
    limits.RANK.check(max(abs(value), target or 0))
    edge = sum(
        (MINOR if size == "minor" else MAJOR) * (1 if kind == "edge" else -1)
        for size, kind in _EDGE.findall(line)
    )
    added = f" {'-' if value < 0 else '+'} {abs(value)}" if value else ""
    against = "" if target is None else f" against {target}"

    def figures(natural: int) -> dict[str, int | bool]:
        total = natural + value
        if target is None:
            return {"total": total}
        return {"total": total, "success": total >= target, "margin": total - target}

    def sentence(natural: int) -> str:
        total = natural + value
        rolled = f"{natural}{added} = {total}" if value else str(total)
        if target is None:
            return f"{rolled}."
        return f"{rolled}{against}: a {'success' if total >= target else 'failure'} by {abs(total - target)}."

    comma = "," if dice(edge).extra and (added or against) else ""
    return PlainRoll(dice(edge), f"{dice(edge).label}{comma}{added}{against}", figures, sentence)
