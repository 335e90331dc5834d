"""Traits that change DR, or multiply what passes it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, ClassVar

from fracas.core.effects import SetValue
from fracas.core.traits import ANY_RANK, Status
from fracas.games.gurps.body import PENALTIES, kind_of, location_id
from fracas.games.gurps.traits.attack_kinds import (
    AttackKinds,
    is_gas,
    is_no_substance,
    kinds_less_exceptions,
    limits_in,
)
from fracas.games.gurps.traits.hooks import Advantage, Disadvantage
from fracas.games.gurps.traits.sources import PassesDR
from fracas.games.gurps.weapons.damage_line import PHYSICAL, DamageType
from fracas.games.gurps.weapons.enhancements import ArmorDivisor, IgnoresDR, InternalExplosion

if TYPE_CHECKING:
    from fracas.core.chance import Chance
    from fracas.games.gurps.attack.hit import Injury, LandedHit, Wound
    from fracas.games.gurps.sheet import Sheet
    from fracas.games.gurps.state import GurpsCombatant
    from fracas.games.gurps.traits.hooks import Situation
    from fracas.games.gurps.weapons.profile import WeaponProfile

ABLATED = "ablated"
_ALL_OF_IT = ANY_RANK[-1]
KINDS_OF_DR = re.compile(
    r"\b(?:tough skin|flexible|(?:semi[ -]?)?ablative|hardened(?: [0-9]\b)?)", re.IGNORECASE
)
_FORCE_FIELD = re.compile(r"force field|(?:includes|with) eyes", re.IGNORECASE)
_CHANGES_NOTHING = re.compile(r"can(?:'t|not) wear armou?r", re.IGNORECASE)
_NOT_A_KIND = re.compile(r"\b(?:partial|directional|front|absorption|reflection)\b[^;]*", re.IGNORECASE)
_PART = rf"(?:{'|'.join(PENALTIES)}|feet)s?\b"
_ONLY_ON = re.compile(
    rf"(?:^|(?<=;)) ?(?:partial[,:]? )?({_PART}(?:(?:, | and |/){_PART})*)(?: only)?(?=;|$)", re.IGNORECASE
)


class DamageResistance(Advantage):
    """Adds its rank to `dr`, except on the eyes. With `(Limited: Fire)` it counts only against that kind of
    attack, and with `(Bane: Silver)` against all others. With `(Skull only)` it counts only there. It is
    not added again to a damage type for which `dr` already has it.
    """

    name = "Damage Resistance"
    spellings = ("DR", "Limited DR")
    legal_ranks = ANY_RANK
    detail_hint = "its modifiers"

    @cached_property
    def kinds(self) -> AttackKinds:
        limits = self.detail
        for pattern in (_ONLY_ON, KINDS_OF_DR, _FORCE_FIELD, _CHANGES_NOTHING, _NOT_A_KIND):
            limits = pattern.sub("", limits)
        return limits_in(limits)

    @cached_property
    def parts(self) -> frozenset[str]:
        """The only parts of the body that it covers, if it names any."""
        written = re.findall(_PART, " ".join(_ONLY_ON.findall(self.detail)), re.IGNORECASE)
        parts = frozenset(map(location_id, written))
        return parts | {"vitals"} if "torso" in parts else parts

    def includes(self) -> Iterable[str]:
        names = KINDS_OF_DR.findall(self.detail)
        return [name if name.lower().startswith("hardened") else f"{name} {self.rank}" for name in names]

    def shortfall(self) -> tuple[Status, str] | None:
        if found := _NOT_A_KIND.search(_ONLY_ON.sub("", self.detail)):
            return Status.PARTIAL, f'It is applied without regard to "{found[0]}".'
        if "ablative" in self.detail.lower() and (self.kinds.named or self.parts):
            return Status.PARTIAL, "Any hit wears it away, and the loss counts against every attack."
        return self.kinds.shortfall()

    def warning(self, sheet: Sheet) -> str:
        stated = sheet.body.dr(sheet.body.trunk, None)
        if self.kinds.named or self.parts or stated < self.rank:
            return ""
        return f"is added to its DR of {stated}. If that counts it already, move it to included_traits."

    def natural_dr(self, sheet: Sheet, location: str, weapon: WeaponProfile | None) -> int:
        part, kinds, body = kind_of(location), self.kinds, sheet.body
        if not (part in self.parts if self.parts else part != "eye" or _FORCE_FIELD.search(self.detail)):
            return 0
        if not kinds.named:
            return self.rank
        if weapon is None:
            return 0
        beyond_the_rest = body.dr(location, weapon.damage_type) - body.dr(location, None)
        on_the_sheet = weapon.damage_type in kinds.types and beyond_the_rest >= self.rank
        return self.rank * (kinds.cover(weapon) - on_the_sheet)


class NictitatingMembrane(Advantage):
    """Adds its rank to the DR of the eyes."""

    name = "Nictitating Membrane"
    legal_ranks = ANY_RANK

    def natural_dr(self, sheet: Sheet, location: str, weapon: WeaponProfile | None) -> int:
        return self.rank if kind_of(location) == "eye" else 0


class ToughSkin(Advantage):
    """That much of its `dr` is flexible, or all of it if no rank is given. A hit that it stops still does 1
    HP for each full 5 of cr, or 10 of cut, imp or pi, that passed any other armor.
    """

    name = "Tough Skin"
    spellings = ("Flexible", "Flexible DR")
    legal_ranks = ANY_RANK
    usual_rank = _ALL_OF_IT
    reads_stopped_damage = True

    def blunt_trauma(self, wound: Wound) -> int:
        hit = wound.hit
        if hit.profile.damage_type not in PHYSICAL:
            return 0
        rigid = max(wound.dr - self.rank, hit.all_cover)
        return max(0, wound.basic - rigid) // (5 if hit.profile.damage_type is DamageType.CRUSHING else 10)


class Ablative(Advantage):
    """That much of its `dr` wears away, or all of it if no rank is given. It loses 1 for each point that it
    stops, once the attack is over.
    """

    name = "Ablative"
    spellings = ("Ablative DR",)
    legal_ranks = ANY_RANK
    usual_rank = _ALL_OF_IT
    label = "worn away"
    modifies = ("dr",)
    reads_combatants = False
    reads_stopped_damage = True
    counter: ClassVar = ABLATED, "the DR that has worn away"

    def modifier(self, name: str, owner: GurpsCombatant, situation: Situation) -> int:
        return -min(owner.values[ABLATED], self.rank)

    def worn_away(self, wound: Wound) -> int:
        return min(wound.basic, wound.dr)

    def after_wound(self, injury: Injury, wound: Wound, chance: Chance) -> Injury:
        hit, basic, dr = wound
        # A wall or a body in the way takes the blow first.
        cover = min(dr, hit.profile.against_dr(hit.all_cover, hit.intensity)) if hit.all_cover else 0
        return injury.counting(
            ABLATED, self.worn_away(wound._replace(basic=max(0, basic - cover), dr=dr - cover))
        )

    def after_injury(self, owner: GurpsCombatant, injury: Injury, chance: Chance) -> GurpsCombatant:
        if not injury.counted(ABLATED):
            return owner
        lost = min(owner.values[ABLATED], self.rank)
        chance.note(self.name, "{who} has lost {dr} DR in all", owner.name, who=owner.name, dr=lost)
        return owner.after(SetValue(ABLATED, lost))


class SemiAblative(Ablative):
    """As Ablative, but it loses 1 DR for each full 10 of damage rolled."""

    name = "Semi-Ablative"
    spellings = ("Semi-Ablative DR",)

    def worn_away(self, wound: Wound) -> int:
        return wound.basic // 10 if wound.dr else 0


class Hardened(Advantage):
    """Each rank lowers an armor divisor against it by a step: ignores DR, 100, 10, 5, 3, 2, 1. It does not
    help against gas, a blood or contact agent, a malediction, or what is already inside the armor.
    """

    name = "Hardened"
    spellings = ("Hardened DR",)
    legal_ranks = ANY_RANK

    def effective_dr(self, usual: int, full: int, hit: LandedHit) -> int:
        weapon = hit.profile
        if usual >= full or _goes_round_armor(weapon):
            return usual
        divisors = (each.divisor for each in weapon.modifiers if isinstance(each, ArmorDivisor))
        divisor = inf if weapon.has(IgnoresDR) else next(divisors, 1)
        lower = [step for step in (100, 10, 5, 3, 2) if step < divisor]
        return full // lower[self.rank - 1] if self.rank <= len(lower) else full


def _goes_round_armor(weapon: WeaponProfile) -> bool:
    inside = weapon.is_past_armor or weapon.has(InternalExplosion)
    return inside or weapon.has(PassesDR) or is_gas(weapon) or is_no_substance(weapon)


class Vulnerability(Disadvantage):
    """Multiplies what passes DR from one kind of attack by its rank, before the wounding modifier. Write it
    as `Vulnerability x2: burn` or `Vulnerability (Silver x4)`.
    """

    name = "Vulnerability"
    spellings = ("Vulnerable",)
    legal_ranks = ANY_RANK
    usual_rank = 2
    detail_hint = "a kind of attack"

    def shortfall(self) -> tuple[Status, str] | None:
        kinds = kinds_less_exceptions(self.detail)
        if not kinds.named:
            return Status.REMINDER, 'Say to what, as in "Vulnerability x2: fire".'
        return kinds.shortfall()

    def injury_multiplier(self, weapon: WeaponProfile) -> Fraction | int:
        if not kinds_less_exceptions(self.detail).cover(weapon):
            return 1
        written = re.search(r"\bx ?([2-9])\b", self.detail)
        return int(written[1]) if written else self.rank
