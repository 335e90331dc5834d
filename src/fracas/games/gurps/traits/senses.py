"""Traits that change what their owner sees."""

from fracas.core.traits import ANY_RANK
from fracas.games.gurps.traits.hooks import Advantage, Situation

_TOTAL_DARKNESS = -10
_COLD_BODIES = frozenset(("Unliving", "Homogeneous", "Diffuse"))


class NightVision(Advantage):
    """Cancels a point of the penalty for darkness for each rank, unless the darkness is total."""

    name = "Night Vision"
    legal_ranks = ANY_RANK

    def darkness_penalty(self, usual: int, situation: Situation) -> int:
        return usual if usual <= _TOTAL_DARKNESS else min(0, usual + self.rank)


class DarkVision(Advantage):
    """It has no penalty for darkness."""

    name = "Dark Vision"

    def darkness_penalty(self, usual: int, situation: Situation) -> int:
        return 0


class Infravision(Advantage):
    """It has no penalty for darkness against a warm target, which is any but an Unliving, Homogeneous or
    Diffuse one.
    """

    name = "Infravision"

    def darkness_penalty(self, usual: int, situation: Situation) -> int:
        if situation.target is None:
            return usual
        warm = _COLD_BODIES.isdisjoint(each.name for each in situation.target.sheet.character_traits.all)
        return 0 if warm else usual


class PeripheralVision(Advantage):
    """It defends with no penalty against an attack from the side, and at -2 against one from behind."""

    name = "Peripheral Vision"

    def facing_penalty(self, usual: int | None, behind: bool) -> int | None:
        return (-2 if usual is None else usual) if behind else 0


class AllRoundVision(Advantage):
    """It defends with no penalty against an attack from the side or from behind."""

    name = "360° Vision"
    spellings = ("360 Vision", "360º Vision", "360-Degree Vision", "360 Degrees Vision")

    def facing_penalty(self, usual: int | None, behind: bool) -> int | None:
        return 0
