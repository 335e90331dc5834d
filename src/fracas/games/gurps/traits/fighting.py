"""Traits that change how their owner attacks and moves."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from fracas.core.names import name_key
from fracas.core.traits import ANY_RANK, Status
from fracas.games.gurps.traits.hooks import Advantage, CharacterTrait, Disadvantage, Situation
from fracas.games.gurps.weapons.damage_line import PHYSICAL

if TYPE_CHECKING:
    from fracas.games.gurps.sheet import Sheet
    from fracas.games.gurps.state import GurpsCombatant
    from fracas.games.gurps.weapons.profile import WeaponProfile

DAMAGE_INCLUDED = "damage included"
"""In the detail of Weapon Master, this says that the weapons' damage already has its bonus."""
_NAMES_NO_WEAPON = "names none of its weapons, and so does nothing. Name them in its brackets."


class ExtraAttack(Advantage):
    """Each rank is one more attack in a turn, with another limb or weapon unless it is `(Multi-Strike)`."""

    name = "Extra Attack"
    spellings = ("Extra Attacks",)
    legal_ranks = ANY_RANK
    detail_hint = "its modifiers"

    def shortfall(self) -> tuple[Status, str] | None:
        if name_key(self.detail) in ("", "multistrike"):
            return None
        return Status.PARTIAL, f'It is applied to every weapon. The game master judges "{self.detail}".'

    def extra_attacks(self) -> int:
        return self.rank

    def allows_multi_strike(self) -> bool:
        return any(words in name_key(self.detail) for words in ("multistrike", "singleskill"))


class AlteredTimeRate(Advantage):
    """Each rank is one more maneuver in a turn."""

    name = "Altered Time Rate"
    legal_ranks = ANY_RANK

    def extra_maneuvers(self) -> int:
        return self.rank


class Ambidexterity(Advantage):
    """It has no penalty for using its off hand."""

    name = "Ambidexterity"
    spellings = ("Ambidextrous",)
    ambidextrous = True


class TrainedByAMaster(Advantage):
    """Halves the penalties for Rapid Strike and for repeated parries."""

    name = "Trained by a Master"

    def has_mastered(self, weapon: WeaponProfile) -> bool:
        return weapon.melee


class WeaponMaster(Advantage):
    """With the weapons that it names, or with any that muscles power, it adds 1 to each die of damage at
    skill DX + 1, and 2 at DX + 2. It also halves their penalties for Rapid Strike and repeated parries.
    """

    name = "Weapon Master"
    detail_hint = "its weapons"
    modifies = ("damage_per_die",)
    reads_combatants = False

    def has_mastered(self, weapon: WeaponProfile) -> bool:
        if not _is_wielded_by_muscle(weapon):
            return False
        listed = re.split(r"[,;&]|\band\b", self.detail.lower().replace(DAMAGE_INCLUDED, ""))
        names = [name_key(each).removesuffix("s") for each in listed if each.strip()]
        if not names or any(each == "all" or each.startswith(("allmuscle", "allweapon")) for each in names):
            return True
        return any(_names(each, name_key(weapon.name)) for each in names)

    def modifier(self, name: str, owner: GurpsCombatant, situation: Situation) -> int:
        weapon = situation.weapon
        if not (weapon and self.has_mastered(weapon)):
            return 0
        # No tool has calculated damage that is still given as sw or thr.
        if DAMAGE_INCLUDED in self.detail and not (weapon.weapon.damage or "").startswith(("sw", "thr")):
            return 0
        return max(0, min((weapon.weapon.skill or 0) - owner.sheet.dx, 2))

    def warning(self, sheet: Sheet) -> str:
        return "" if any(map(self.has_mastered, sheet.profiles)) else _NAMES_NO_WEAPON


def _names(key: str, longer: str) -> bool:
    """A broadsword is a sword, but a crossbow is no bow."""
    return key in (longer.replace("crossbow", "") if key == "bow" else longer)


def _is_wielded_by_muscle(weapon: WeaponProfile) -> bool:
    """A sheet may give a bow's range in yards, so any missile that is slow and solid counts."""
    if weapon.weapon.innate or weapon.weapon.spell or weapon.weapon.jet or weapon.shape:
        return False
    return weapon.melee or weapon.muscle_powered or (weapon.blockable and weapon.damage_type in PHYSICAL)


class WeaponBond(Advantage):
    """It attacks at +1 with the weapon that it names: `Weapon Bond (Rapier)`."""

    name = "Weapon Bond"
    detail_hint = "its weapon"
    left_to_gm = "Any gain in Parry from that point of skill."
    modifies = ("skill",)
    reads_combatants = False

    def _is_bonded(self, weapon: WeaponProfile) -> bool:
        item = name_key((weapon.weapon.item or weapon.name).partition("(")[0])
        named = name_key(self.detail)
        return bool(item and named) and (_names(item, named) or _names(named, item))

    def modifier(self, name: str, owner: GurpsCombatant, situation: Situation) -> int:
        return int(bool(situation.weapon and self._is_bonded(situation.weapon)))

    def warning(self, sheet: Sheet) -> str:
        return "" if any(map(self._is_bonded, sheet.profiles)) else _NAMES_NO_WEAPON


class StrikingST(Advantage):
    """Adds its rank to ST for the damage of `thr` and `sw` weapons."""

    name = "Striking ST"
    legal_ranks = ANY_RANK

    def striking_st(self) -> int:
        return self.rank


class Magery(Advantage):
    """A missile spell gains up to its rank in energy for each second of casting."""

    name = "Magery"
    legal_ranks = ANY_RANK


class BadGrip(Disadvantage):
    """It attacks at -2 for each rank with a melee weapon that is not innate."""

    name = "Bad Grip"
    legal_ranks = range(1, 4)
    modifies = ("skill",)
    reads_combatants = False

    def modifier(self, name: str, owner: GurpsCombatant, situation: Situation) -> int:
        weapon = situation.weapon
        return -2 * self.rank if weapon and weapon.melee and not weapon.weapon.innate else 0


class Skinny(Disadvantage):
    """Its ST counts as 2 less against knockback."""

    name = "Skinny"
    knockback_st = -2


class Flight(Advantage):
    """While it is `flying`, its Move is at least twice its Basic Speed."""

    name = "Flight"
    detail_hint = "its modifiers"
    left_to_gm = "Its height, and when it takes off or lands."

    def full_move(self, usual: int, sheet: Sheet) -> int:
        in_the_air = any(each.name == "Flying" for each in sheet.character_traits.all)
        return max(usual, int(2 * sheet.basic_speed)) if in_the_air else usual


class Aerial(CharacterTrait):
    """It has no legs to hit, and is always Flying."""

    name = "Aerial"
    spellings = ("No Legs (Aerial)",)
    lacks = ("leg", "foot")

    def includes(self) -> Iterable[str]:
        return ("Flying",)


class NoLegs(CharacterTrait):
    """It has no legs or feet to hit."""

    name = "No Legs"
    spellings = ("Slithers",)
    detail_hint = "how it moves"
    lacks = ("leg", "foot")
