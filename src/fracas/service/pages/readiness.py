"""What a game master should know of an encounter before it starts."""

from typing import NamedTuple

from fracas.core.spec import Data
from fracas.formats.scenario_file import scenario_from_data
from fracas.service.check import why_cannot_attack
from fracas.service.statuses import CheckedTrait, not_applied


class Readiness(NamedTuple):
    not_applied: tuple[CheckedTrait, ...]
    warnings: tuple[str, ...]
    """One for each combatant who cannot attack."""


def readiness(data: Data) -> Readiness:
    fight = scenario_from_data(data).opening
    causes = ((who, why_cannot_attack(fight, who)) for who in fight.combatants)
    return Readiness(
        not_applied(fight), tuple(f"{who} cannot attack: {cause}" for who, cause in causes if cause)
    )
