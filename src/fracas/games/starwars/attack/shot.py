"""An attack once it is aimed: all that its roll and its damage need to know, and nothing more.

These values hold neither the pool, the round nor anyone's wounds. Equal ones are one object, and
compare by identity.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

from fracas.core.combatant import Source
from fracas.core.data_traits.schema import Recipient
from fracas.core.frozen import interned
from fracas.games.starwars.setting import Rules
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import (
    Fighter,
    can_strain,
    defeated,
    harm_left,
    members,
    soak,
    stops_piercing,
)
from fracas.games.starwars.terms import PLANETARY_POINT, STRAIN, WOUNDS, Zone
from fracas.games.starwars.traits.modifiers import Addition, OnHit, amount_of
from fracas.games.starwars.traits.parrying import (
    ImprovedParry,
    ImprovedReflect,
    SupremeParry,
    SupremeReflect,
    parry_strain,
)
from fracas.games.starwars.traits.talents import Resolve
from fracas.games.starwars.weapons.model import Weapon


@dataclass(frozen=True, eq=False, slots=True)
class Strike:
    """The weapon, as it is used this time."""

    source: Source
    weapon: Weapon
    rules: Rules
    plan: tuple[str, ...]
    base: int
    planetary: bool
    critical_price: int
    on_hit: tuple[OnHit, ...] = ()
    """The conditions that are for sale, and those that a hit gives to the attacker or its allies."""
    stun: bool = False
    zone: Zone = Zone.FORE
    first_hit_bonus: int = 0
    damage_bonus: int = 0
    critical_bonus: int = 0
    blast_bonus: int = 0
    blast_discount: int = 0
    item: str = ""
    """The target's item that would be sundered."""
    only_target: str = ""
    """The target, if there is just one: with its defeat, repeated attacks end."""
    spares_friends: bool = False
    is_later_pass: bool = False
    """Whether it is a miss that has come round, as the round ends."""
    ignores_soak: bool = False
    suppressing_fire: int = 0
    """The strain that 1 Advantage inflicts on a miss."""

    def revised(self, **changes: Any) -> "Strike":
        return one_strike(**_fields_of(self) | changes)

    def damage(self, successes: int, target: "Target") -> int:
        """The damage of each hit, before scale and soak."""
        return self.base + self.damage_bonus + target.damage_bonus + successes

    def burn(self, target: "Target") -> int:
        """The harm of each round of Burn."""
        soaked = target.soak if self.rules.burn_pierces else target.full_soak
        return replace(target, soak=soaked if self.rules.burn_is_soaked else 0).harm(self.base)


@dataclass(frozen=True, eq=False, slots=True)
class Target:
    """Someone who may be struck. Soak and damage are reckoned in personal points."""

    name: str
    sheet: Sheet
    track: str | None
    """Where this weapon's damage goes, if anywhere."""
    factor: int
    full_soak: int
    soak: int
    members: int
    """How many stand, in a minion group."""
    parry: int
    """The damage that it could turn aside from one hit."""
    parry_strain: int
    """What that would cost it."""
    hits_back: bool
    """Whether it has the talent to follow that parry with a hit."""
    resolve: int
    """What its Resolve takes off each hit of this weapon."""
    resists_piercing: bool
    """Whether something that it wears stops this weapon's Pierce and Breach."""
    damage_bonus: int
    """What the attacker's traits add to each hit on it."""
    critical_bonus: int
    """What they add to its critical rolls."""
    own_critical_bonus: int
    """What its own traits add to those rolls."""
    on_hit: tuple[OnHit, ...]
    """The conditions that any hit gives it."""

    @staticmethod
    def of(
        victim: Fighter,
        strike: Strike,
        own: Sequence[Addition],
        protection: Sequence[Addition],
        on_hit: Sequence[OnHit],
    ) -> "Target":
        """`own` and `on_hit` come from the attacker's traits, and `protection` from the victim's."""
        sheet, weapon = victim.sheet, strike.weapon
        ignored = max(0, weapon.soak_ignored + amount_of("pierce", own))
        full = max(0, soak(victim) + amount_of("soak", protection)) * (
            PLANETARY_POINT if sheet.vehicle else 1
        )
        full = 0 if strike.ignores_soak else full
        cortosis = bool(ignored) and stops_piercing(victim)
        pierced = 0 if cortosis else ignored
        return _one_target(
            victim.name,
            sheet,
            weapon.track(sheet, strike.stun),
            PLANETARY_POINT if strike.planetary else 1,
            full,
            max(0, full - pierced),
            members(victim) if sheet.minion and weapon.has_blast else 1,
            *(_parry(victim, weapon) if sheet.can_parry else _NO_PARRY),
            sheet.ranks_in(Resolve) and _resolve(sheet, strike),
            cortosis,
            amount_of("damage", own),
            amount_of("critical", own),
            amount_of("critical_against", protection),
            tuple([each for each in on_hit if each.price is None and each.on is Recipient.TARGET]),
        )

    def harm(self, damage: int, parried: int = 0) -> int:
        if self.track is None:
            return 0
        passed = max(0, damage * self.factor - parried - self.soak)
        if self.resolve and passed:
            return max(1, passed - self.resolve)
        return passed // PLANETARY_POINT if self.sheet.vehicle else passed

    def would_parry(self, damage: int) -> bool:
        """Whether a parry saves more than it costs. Strain counts as free unless the hit goes there too."""
        cost = self.parry_strain if self.track == self.sheet.strain_track else 0
        return self.sheet.parries and self.harm(damage) - self.harm(damage, self.parry) > cost

    def passes(self, damage: int) -> bool:
        """Whether a first hit gets past soak, and past the parry that would meet it."""
        return self.harm(damage, self.parry if self.parry and self.would_parry(damage) else 0) > 0


_NO_PARRY = 0, 0, False


def _parry(victim: Fighter, weapon: Weapon) -> tuple[int, int, bool]:
    """The damage that it could turn aside, the strain that this costs, and whether it could hit back."""
    sheet, close_combat = victim.sheet, weapon.close_combat
    strain = parry_strain(victim, close_combat)
    less = sum(talent.parry(close_combat) for talent in sheet.applied_talents)
    can_pay = can_strain(victim) and harm_left(victim, sheet.strain_track) >= strain
    if not less or sheet.vehicle or not can_pay or defeated(victim):
        return _NO_PARRY
    forms = (ImprovedParry, SupremeParry) if close_combat else (ImprovedReflect, SupremeReflect)
    return less, strain, any(map(sheet.ranks_in, forms))


def _resolve(sheet: Sheet, strike: Strike) -> int:
    # The qualities are asked, since a rival's strain has the same track as its wounds.
    does_strain = any(each.track(WOUNDS, sheet, strike.stun) == STRAIN for each in strike.weapon.traits)
    return sheet.ranks_in(Resolve) if does_strain else 0


@dataclass(frozen=True, eq=False, slots=True)
class Shot:
    """One attack, close or ranged: its weapon, and everyone whom it may strike."""

    strike: Strike
    targets: tuple[Target, ...]
    around: tuple[Target, ...] = ()
    """Those whom a blast would catch, besides the first target."""
    ally: Target | None = None
    """The one whom a hit with Despair strikes."""
    auto_fire: bool = False
    holds_blast: bool = False
    """Whether Blast is not for sale, because the attacker spares a friend whom it would catch."""
    item_steps: int = 0
    """How many more times `strike.item` can be sundered."""
    placing: tuple[int, ...] = ()
    """The targets of the first extra hits, where the player has placed them."""
    threat_plan: tuple[str, ...] = ()
    may_be_hit_back: bool = False
    """Whether a target can answer Threat or Despair with a hit, or `may_be_answered` holds."""
    second_weapon: "Shot | None" = None
    """In an attack with two weapons, the second one's shot at the first target."""
    may_be_answered: bool = False
    """Whether a foe has a use for 3 Threat or a Despair, hit or miss."""

    def revised(self, **changes: Any) -> "Shot":
        return one_shot(**_fields_of(self) | changes)


def _fields_of(value: Strike | Shot) -> dict[str, Any]:
    return {each.name: getattr(value, each.name) for each in fields(value)}


one_strike, _one_target, one_shot = interned(Strike), interned(Target), interned(Shot)


class Blow(NamedTuple):
    """One victim's share of an attack."""

    strike: Strike
    target: Target
    successes: int = 0
    hits: tuple[int, ...] = ()
    """The damage of each, before scale and soak."""
    blasts: tuple[int, ...] = ()
    """The damage of the blast, once for each member that it catches."""
    criticals: int = 0
    """How many of the hits carry one."""
    extra_criticals: int = 0
    """How many more were bought, which add to the first roll."""
    triggered: tuple[str, ...] = ()
    parried: int | None = None
    """The damage that the victim turns aside, if it has been asked already."""
    second_weapon: "Blow | None" = None
    """The hit of the second weapon, if that was bought."""
    chosen_critical: str = ""
    """The name of a critical that takes the place of one roll."""

    @property
    def hit_count(self) -> int:
        return len(self.hits) + (self.second_weapon.hit_count if self.second_weapon else 0)
