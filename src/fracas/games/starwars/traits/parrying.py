"""Parry and Reflect, and the talents that change them."""

from fracas.core.combatant import Condition
from fracas.core.traits import UNRANKED
from fracas.games.starwars.skills import LIGHTSABER, MELEE
from fracas.games.starwars.state import Fighter, InflictUnreported, is_held, turn_end
from fracas.games.starwars.traits.hooks import StarWarsCondition, Talent

USUAL_PARRY_STRAIN, _SUPREME_STRAIN = 3, 1


class Parry(Talent):
    """For 3 strain, one close-combat hit does 2 + ranks less damage, before soak."""

    name = "Parry"

    def parry(self, close_combat: bool) -> int:
        return 2 + self.ranks if close_combat else 0


class Reflect(Talent):
    """For 3 strain, one ranged hit does 2 + ranks less damage, before soak."""

    name = "Reflect"

    def parry(self, close_combat: bool) -> int:
        return 0 if close_combat else 2 + self.ranks


class ImprovedParry(Talent):
    """After a Parry, 3 Threat or a Despair on the attack buys a hit back with a held close-combat weapon."""

    name = "Parry (Improved)"
    legal_ranks = UNRANKED


class ImprovedReflect(Talent):
    """After a Reflect, 3 Threat or a Despair on the attack sends the hit at a foe within medium range."""

    name = "Reflect (Improved)"
    legal_ranks = UNRANKED


class SupremeParry(Talent):
    """It includes Parry (Improved). Parry costs 1 strain if its owner made no attack on its last turn."""

    name = "Parry (Supreme)"
    legal_ranks = UNRANKED


class SupremeReflect(Talent):
    """It includes Reflect (Improved). Reflect costs 1 strain if its owner made no attack on its last turn."""

    name = "Reflect (Supreme)"
    legal_ranks = UNRANKED


class UnarmedParry(Talent):
    """Parry costs 1 strain less, down to 1, while its owner holds no Melee weapon or lightsaber."""

    name = "Unarmed Parry"
    legal_ranks = UNRANKED


class AttackedLastTurn(StarWarsCondition):
    """It attacked on its last turn, so Parry (Supreme) and Reflect (Supreme) save it no strain."""

    name = "attacked"
    words = ""


def after_attacking(fighter: Fighter, now: int) -> Fighter:
    if not (fighter.sheet.ranks_in(SupremeParry) or fighter.sheet.ranks_in(SupremeReflect)):
        return fighter
    return fighter.after(InflictUnreported(Condition(AttackedLastTurn.name, turn_end(now + 1))))


def parry_strain(fighter: Fighter, close_combat: bool) -> int:
    """What it pays to turn one hit aside."""
    sheet = fighter.sheet
    if sheet.ranks_in(SupremeParry if close_combat else SupremeReflect) and not fighter.has(
        AttackedLastTurn.name
    ):
        return _SUPREME_STRAIN
    if close_combat and sheet.ranks_in(UnarmedParry):
        held = {weapon.used_with.name for weapon in sheet.weapons if is_held(fighter, weapon)}
        return USUAL_PARRY_STRAIN - held.isdisjoint((MELEE, LIGHTSABER))
    return USUAL_PARRY_STRAIN
