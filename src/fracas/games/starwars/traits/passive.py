"""The qualities that always apply."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from fracas.core.combatant import AgendaEntry, Condition, When
from fracas.core.effects import AddValue, Effect, Inflict, Schedule
from fracas.core.traits import ANY_RANK
from fracas.games.starwars.dice import DiceChange
from fracas.games.starwars.state import SHOTS, Fighter, characteristic
from fracas.games.starwars.terms import HULL, PLANETARY_POINT, STRAIN, SYSTEM, WOUNDS, Characteristic
from fracas.games.starwars.traits.hooks import Protection, Quality, allows_shortcuts
from fracas.games.starwars.traits.talents import Burly

if TYPE_CHECKING:
    from fracas.games.starwars.attack.shot import Strike, Target
    from fracas.games.starwars.setting import Rules
    from fracas.games.starwars.sheet import Sheet
    from fracas.games.starwars.weapons.model import Weapon

RECHARGED = "recharged"


class Cumbersome(Quality):
    """Adds one Difficulty die for each point by which the wielder's Brawn is below the rating."""

    name = "Cumbersome"
    legal_ranks = ANY_RANK
    needs = Characteristic.BRAWN

    @allows_shortcuts
    def on_check(self, wielder: Fighter) -> DiceChange | None:
        burly = wielder.sheet.ranks_in(Burly) if self.needs is Characteristic.BRAWN else 0
        missing = max(1, self.rating - burly) - characteristic(wielder, self.needs)
        return DiceChange(self.name, difficulty=missing) if missing > 0 else None


class Unwieldy(Cumbersome):
    """Adds one Difficulty die for each point by which the wielder's Agility is below the rating."""

    name = "Unwieldy"
    spellings = ("Unwieldly",)
    needs = Characteristic.AGILITY


class WeaponSling(Quality):
    """Lowers the weapon's Cumbersome rating by 1."""

    name = "Weapon Sling"

    def changes(self, other: Quality) -> Quality:
        return Cumbersome(other.rating - 1) if type(other) is Cumbersome else other


class Superior(Quality):
    """A weapon gains an automatic Advantage and 1 base damage. Armor gains 1 soak and is 1 lighter."""

    name = "Superior"
    fits_armor = True

    @allows_shortcuts
    def on_check(self, wielder: Fighter) -> DiceChange:
        return DiceChange(self.name, advantage=1)

    def base_damage(self) -> int:
        return 1

    def on_armor(self, armor: Protection) -> Protection:
        return armor._replace(soak=armor.soak + 1, encumbrance=max(0, armor.encumbrance - 1))


class Inferior(Quality):
    """A weapon gains an automatic Threat and loses 1 base damage.

    Armor is 1 heavier and loses 1 defense, or 1 soak if it has no defense.
    """

    name = "Inferior"
    fits_armor = True

    @allows_shortcuts
    def on_check(self, wielder: Fighter) -> DiceChange:
        return DiceChange(self.name, advantage=-1)

    def base_damage(self) -> int:
        return -1

    def on_armor(self, armor: Protection) -> Protection:
        if armor.defense:
            return Protection(armor.soak, armor.defense - 1, armor.encumbrance + 1)
        return Protection(max(0, armor.soak - 1), 0, armor.encumbrance + 1)


class Pierce(Quality):
    """Each hit ignores one point of soak per rank."""

    name = "Pierce"
    legal_ranks = ANY_RANK

    def soak_ignored(self) -> int:
        return self.rating


class Breach(Quality):
    """Each hit ignores one point of vehicle armor, or ten of soak, per rank."""

    name = "Breach"
    legal_ranks = ANY_RANK

    def soak_ignored(self) -> int:
        return PLANETARY_POINT * self.rating


class Cortosis(Quality):
    """The item cannot be sundered. Armor or worn gear keeps the whole soak against Pierce and Breach."""

    name = "Cortosis"
    fits_armor = fits_gear = stops_sunder = stops_piercing = True


class Defensive(Quality):
    """Adds its rating to melee defense while it is in either hand or worn."""

    name = "Defensive"
    legal_ranks = ANY_RANK
    fits_armor = fits_gear = True

    def melee_defense(self) -> int:
        return self.rating


class Deflection(Quality):
    """Adds its rating to ranged defense while it is in either hand or worn."""

    name = "Deflection"
    legal_ranks = ANY_RANK
    fits_armor = fits_gear = True

    def ranged_defense(self) -> int:
        return self.rating


class Ion(Quality):
    """Its damage is system strain to a vehicle, strain to a droid, and nothing to anyone else."""

    name = "Ion"

    def track(self, usual: str | None, victim: Sheet, stun: bool) -> str | None:
        if victim.vehicle:
            return SYSTEM
        return STRAIN if victim.droid else None


class StunDamage(Quality):
    """Its damage is strain, less soak as usual. It does nothing to a vehicle."""

    name = "Stun Damage"
    stuns = True

    def track(self, usual: str | None, victim: Sheet, stun: bool) -> str | None:
        return STRAIN if usual == WOUNDS else None if usual == HULL else usual


class StunSetting(StunDamage):
    """With `stun`, its damage is strain and it reaches no farther than short range."""

    name = "Stun Setting"
    mode = "stun"

    def track(self, usual: str | None, victim: Sheet, stun: bool) -> str | None:
        return super().track(usual, victim, stun) if stun else usual


class DroidStunDamage(Quality):
    """Its damage is strain to a droid, and nothing to anyone else."""

    name = "Stun Damage (Droid only)"
    spellings = ("Stun Damage Droid", "Stun Damage (Droids only)")
    stuns = True

    def track(self, usual: str | None, victim: Sheet, stun: bool) -> str | None:
        return STRAIN if victim.droid and not victim.vehicle else None


class LimitedAmmo(Quality):
    """Makes as many attacks as its rating, then takes a maneuver to reload. Each uses a round of `ammo`."""

    name = "Limited Ammo"
    spellings = ("Limited Ammunition",)
    legal_ranks = ANY_RANK

    def magazine(self) -> int:
        return self.rating

    def on_fire(self, weapon: Weapon, now: int) -> Iterable[Effect]:
        yield AddValue(SHOTS + weapon.name)


class Prepare(Quality):
    """Takes as many maneuvers as its rating to set up before it can attack."""

    name = "Prepare"
    legal_ranks = ANY_RANK

    def preparations(self) -> int:
        return self.rating


class SlowFiring(Quality):
    """After an attack it must wait as many rounds as its rating."""

    name = "Slow-Firing"
    spellings = ("Slow Fire",)
    legal_ranks = ANY_RANK

    def on_fire(self, weapon: Weapon, now: int) -> Iterable[Effect]:
        text = f"{weapon.name} can fire again"
        yield Schedule(AgendaEntry(When(now + self.rating), RECHARGED, text, (weapon.name,)))


class Tractor(Quality):
    """Does no damage. One who is hit cannot move until a Piloting check against its rating succeeds."""

    name = "Tractor"
    left_to_gm = "When the beam is let go or knocked out: end the tractored condition."
    spellings = ("Tractor Beam",)
    legal_ranks = ANY_RANK

    def track(self, usual: str | None, victim: Sheet, stun: bool) -> None:
        return None

    def on_hit(self, strike: Strike, target: Target) -> Iterable[Effect]:
        yield Inflict(Condition("tractored", value=self.rating))


class Vicious(Quality):
    """Adds 10 per rank to its critical rolls."""

    name = "Vicious"
    legal_ranks = ANY_RANK

    def critical_bonus(self, victim: Sheet, rules: Rules) -> int:
        return 10 * self.rating if rules.vicious_against_vehicles or not victim.vehicle else 0


class DroidVicious(Quality):
    """Adds 10 per rank to its critical rolls against droids."""

    name = "Vicious (Droid only)"
    spellings = ("Vicious Droid", "Vicious (Droids only)")
    legal_ranks = ANY_RANK

    def critical_bonus(self, victim: Sheet, rules: Rules) -> int:
        return 10 * self.rating if victim.droid else 0
