"""A success roll or a damage roll, with no combatants."""

import re
from collections.abc import Callable

from fracas.core import limits
from fracas.core.dice import D6
from fracas.core.errors import InvalidInput
from fracas.core.names import clean_text, truncate
from fracas.core.plain_roll import PlainRoll
from fracas.games.gurps.success_rolls import THREE_DICE, critical_failure, critical_success, margin
from fracas.games.gurps.weapons.damage_line import parse_damage

_SUCCESS_ROLL = re.compile(
    r"(?:3d6? (?:vs\.?|against) |[a-z][a-z ]*[ -])?([0-9]{1,6})((?: ?[+-] ?[0-9]{1,6}){0,20})"
)
_DICE = re.compile(r"([0-9]{1,6})d6?(?: ?([+-] ?[0-9]{1,6}))?(?: ?x ?([0-9]{1,6}))?")


def plain_roll(text: str) -> PlainRoll[int]:
    """It reads a level (`14`, `Broadsword-14`, `12+2`), dice (`2d+1`) or a damage line (`2d+1 cut`)."""
    written = clean_text(text).lower()
    if dice := _DICE.fullmatch(written):
        adds, times = int((dice[2] or "0").replace(" ", "")), int(dice[3] or 1)
        return _total(int(dice[1]), written, lambda rolled: (rolled + adds) * times)
    if re.match(r"[0-9]+ ?d(?!6? (?:vs|against))", written):
        damage = parse_damage(written)
        return _total(damage.dice, str(damage), damage.basic)
    if re.match(r"(?:sw|swing|thr|thrust)\b", written):
        raise InvalidInput(f'"{truncate(text)}" depends on ST. Give its dice, as in "1d+2".')
    if found := _SUCCESS_ROLL.fullmatch(written):
        level = int(found[1]) + sum(map(int, re.findall(r"[+-][0-9]+", found[2].replace(" ", ""))))
        limits.RANK.check(abs(level))
        return _success_roll(level)
    raise InvalidInput(
        f'cannot read "{truncate(text)}". Give a level such as "14" or "12+2", or dice such as "2d+1".'
    )


def _success_roll(level: int) -> PlainRoll[int]:
    def figures(roll: int) -> dict[str, int | bool]:
        return {
            "roll": roll,
            "success": margin(roll, level) >= 0,
            "margin": margin(roll, level),
            "critical_success": critical_success(roll, level),
            "critical_failure": critical_failure(roll, level),
        }

    def sentence(roll: int) -> str:
        by = margin(roll, level)
        critical = "critical " * (critical_success(roll, level) or critical_failure(roll, level))
        return f"{roll} against {level}: a {critical}{'success' if by >= 0 else 'failure'} by {abs(by)}."

    return PlainRoll(THREE_DICE, f"3d6 against {level}", figures, sentence)


def _total(dice: int, label: str, result: Callable[[int], int]) -> PlainRoll[int]:
    if not dice:
        raise InvalidInput("there are no dice to roll. Give at least 1d.")
    return PlainRoll(
        D6(dice), label, lambda roll: {"total": result(roll)}, lambda roll: f"{label}: {result(roll)}."
    )
