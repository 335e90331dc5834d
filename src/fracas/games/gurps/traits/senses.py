"""Traits that change what their owner sees, or whether it is seen."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from fracas.core.traits import ANY_RANK, Status
from fracas.games.gurps.success_rolls import range_penalty
from fracas.games.gurps.traits.hooks import Advantage, Disadvantage, Situation

if TYPE_CHECKING:
    from fracas.games.gurps.sheet import Sheet
    from fracas.games.gurps.state import GurpsCombatant

_TOTAL_DARKNESS = -10
_COLD_BODIES = frozenset(("Unliving", "Homogeneous", "Diffuse"))
_FINDS_THE_INVISIBLE = frozenset(("See Invisible", "Vibration Sense", "Scanning Sense", "Blindness"))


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


class OneEye(Disadvantage):
    """It attacks at -1 in melee, and at -3 at range without Aim."""

    name = "One Eye"
    has_one_eye = True


class BadSight(Disadvantage):
    """If `(Nearsighted)`, it attacks at -2 in melee and doubles the yards of a shot. If `(Farsighted)`, it
    attacks at -3 with reach C. With `Glasses` or a `Mitigator` in its brackets, it has no penalty.
    """

    name = "Bad Sight"
    detail_hint = "Nearsighted or Farsighted"
    modifies = ("skill",)
    reads_combatants = False

    @property
    def _corrected(self) -> bool:
        return bool(re.search(r"mitigat|glasses|lenses|spectacles|correct", self.detail, re.IGNORECASE))

    def shortfall(self) -> tuple[Status, str] | None:
        if self._corrected:
            return Status.NO_EFFECT, "Its sight is corrected."
        if not re.search(r"near|far", self.detail, re.IGNORECASE):
            return Status.REMINDER, 'Say which, as in "Bad Sight (Nearsighted)".'
        return None

    def modifier(self, name: str, owner: GurpsCombatant, situation: Situation) -> int:
        weapon, yards = situation.weapon, situation.yards or 0
        if weapon is None or self.shortfall():
            return 0
        if "near" not in self.detail.lower():
            return -3 if weapon.weapon.reach == 0 else 0
        return -2 if weapon.melee else range_penalty(2 * yards) - range_penalty(yards)


class SeeInvisible(Advantage):
    """It has no penalty against a foe with Invisibility."""

    name = "See Invisible"
    detail_hint = "what it sees"


class Invisibility(Advantage):
    """Foes attack it at -6 and defend against it at -4, unless they have See Invisible or need no sight."""

    name = "Invisibility"
    spellings = ("Invisible",)
    detail_hint = "its modifiers"
    left_to_gm = "Whether a foe knows where it is, and when it shows itself."
    modifies = ("skill_against",)
    reads_combatants = False

    def shortfall(self) -> tuple[Status, str] | None:
        return (Status.PARTIAL, f'It is applied without regard to "{self.detail}".') if self.detail else None

    def modifier(self, name: str, owner: GurpsCombatant, situation: Situation) -> int:
        return -6 if situation.attacker and _needs_to_see(situation.attacker.sheet) else 0

    def foe_defense(self, target: Sheet) -> int:
        return -4 if _needs_to_see(target) else 0


def _needs_to_see(sheet: Sheet) -> bool:
    return _FINDS_THE_INVISIBLE.isdisjoint(each.name for each in sheet.character_traits.all)
