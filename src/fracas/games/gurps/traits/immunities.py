"""Traits that spare their owner from poison, gas, magic or fatigue."""

from __future__ import annotations

import re
from functools import cached_property
from typing import TYPE_CHECKING

from fracas.core.traits import ANY_RANK, Status
from fracas.games.gurps.traits.attack_kinds import (
    AttackKinds,
    attack_kinds,
    is_gas,
    is_inhaled,
    is_magical,
    is_mental,
    kinds_less_exceptions,
)
from fracas.games.gurps.traits.hooks import Advantage
from fracas.games.gurps.weapons.damage_line import DamageType

if TYPE_CHECKING:
    from fracas.games.gurps.sheet import Sheet
    from fracas.games.gurps.state import GurpsCombatant
    from fracas.games.gurps.traits.hooks import Situation
    from fracas.games.gurps.weapons.profile import WeaponProfile

_IMMUNE = re.compile(r"\bimmun\w*", re.IGNORECASE)
_BONUS = re.compile(r"\+? ?\b([0-9]{1,2})\b(?: to (?:all )?(?:HT )?(?:rolls? )?(?:to )?resist)?")
_USUAL_HAZARD = "Metabolic Hazards"
_STEM = 5


class Resistant(Advantage):
    """Adds 3, or the 8 that it gives, to rolls to resist one kind of attack: `Resistant to Poison +8`. With
    no kind, it is Metabolic Hazards, which are poison and disease.
    """

    name = "Resistant"
    spellings = ("Resistance",)
    legal_ranks = ANY_RANK
    usual_rank = 3
    detail_hint = "a kind of attack"
    modifies = ("resist",)
    reads_combatants = False

    @cached_property
    def immune(self) -> bool:
        return bool(_IMMUNE.search(self.detail))

    @cached_property
    def _written(self) -> AttackKinds:
        return kinds_less_exceptions(_BONUS.sub("", _IMMUNE.sub("", self.detail)))

    @cached_property
    def kinds(self) -> AttackKinds:
        return self._written if any(self._written) else attack_kinds(_USUAL_HAZARD)

    def shortfall(self) -> tuple[Status, str] | None:
        return self.kinds.shortfall()

    def warning(self, sheet: Sheet) -> str:
        if any(self._written):
            return ""
        return f"does not say to what, and is read as {_USUAL_HAZARD}. Name the kind of attack."

    def _covers_effect(self, weapon: WeaponProfile) -> bool:
        """A kind may name the effect: `Paralysis` covers `paralyzed`."""
        effect = (weapon.resistible and weapon.resistible.effect) or ""
        return self.kinds.cover(weapon) or any(word[:_STEM] in effect for word in self.kinds.words)

    def modifier(self, name: str, owner: GurpsCombatant, situation: Situation) -> int:
        if self.immune or not (situation.weapon and self._covers_effect(situation.weapon)):
            return 0
        written = _BONUS.search(self.detail)
        return int(written[1]) if written else self.rank

    def ignores_effect(self, weapon: WeaponProfile) -> bool:
        return self.immune and self._covers_effect(weapon)

    def ignores_damage(self, weapon: WeaponProfile) -> bool:
        return self.immune and self.kinds.cover_damage(weapon)


class Immunity(Resistant):
    """It takes no damage and no effect from one kind of attack: `Immunity to Poison`. With no kind, it is
    Metabolic Hazards, which are poison and disease.
    """

    name = "Immunity"
    spellings = ("Immune",)

    @cached_property
    def immune(self) -> bool:
        return True


class DoesntBreathe(Advantage):
    """It is immune to gas that must be inhaled, unless it has only `(Gills)`."""

    name = "Doesn't Breathe"
    spellings = ("Doesnt Breathe", "Does Not Breathe", "Filter Lungs")
    detail_hint = "its modifiers"

    @property
    def _has_gills(self) -> bool:
        return "gills" in self.detail.lower()

    def shortfall(self) -> tuple[Status, str] | None:
        if self._has_gills:
            return Status.NO_EFFECT, "Gills do not keep out gas."
        return (Status.PARTIAL, f'It is applied without regard to "{self.detail}".') if self.detail else None

    def ignores_damage(self, weapon: WeaponProfile) -> bool:
        return is_inhaled(weapon) and not self._has_gills

    def ignores_effect(self, weapon: WeaponProfile) -> bool:
        return self.ignores_damage(weapon)


class Sealed(Advantage):
    """It is immune to gas that works through the skin."""

    name = "Sealed"

    def ignores_damage(self, weapon: WeaponProfile) -> bool:
        return is_gas(weapon) and not is_inhaled(weapon)

    def ignores_effect(self, weapon: WeaponProfile) -> bool:
        return self.ignores_damage(weapon)


class MagicResistance(Advantage):
    """Adds its rank to rolls to resist a magical attack."""

    name = "Magic Resistance"
    spellings = ("Improved Magic Resistance",)
    left_to_gm = "Its penalty to a spell that is cast on its owner, which no missile or area spell is."
    legal_ranks = ANY_RANK
    modifies = ("resist",)
    reads_combatants = False

    def modifier(self, name: str, owner: GurpsCombatant, situation: Situation) -> int:
        return self.rank if situation.weapon and is_magical(situation.weapon) else 0


class MindShield(Advantage):
    """Adds its rank to rolls to resist an attack on its mind."""

    name = "Mind Shield"
    legal_ranks = ANY_RANK
    modifies = ("resist",)
    reads_combatants = False

    def modifier(self, name: str, owner: GurpsCombatant, situation: Situation) -> int:
        return self.rank if situation.weapon and is_mental(situation.weapon) else 0


class NotSubjectToFatigue(Advantage):
    """It loses no FP."""

    name = "Not Subject to Fatigue"
    spellings = ("No Fatigue",)
    tires = False

    def ignores_damage(self, weapon: WeaponProfile) -> bool:
        return weapon.damage_type is DamageType.FATIGUE
