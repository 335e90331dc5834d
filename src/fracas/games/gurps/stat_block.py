"""A combatant's figures as they stand, with its injuries, conditions and traits counted."""

from collections.abc import Iterator

from fracas.core.data_traits.modifiers import NO_TRAITS
from fracas.core.display import StatGroup
from fracas.games.gurps.attack.defense_scores import Threat, defense_scores, shield_db
from fracas.games.gurps.attack.effects import damage_modifiers
from fracas.games.gurps.attack.wounding import with_skull_dr
from fracas.games.gurps.attributes import ATTRIBUTES, attribute_score
from fracas.games.gurps.state import GurpsCombatant, move
from fracas.games.gurps.success_rolls import total
from fracas.games.gurps.traits.groups import modifiers
from fracas.games.gurps.traits.hooks import Situation
from fracas.games.gurps.traits.protection import DamageResistance
from fracas.games.gurps.weapons.card import stat_line
from fracas.games.gurps.weapons.damage_line import DamageType
from fracas.games.gurps.weapons.model import Weapon
from fracas.games.gurps.weapons.profile import WeaponProfile, profile_of

_THRUST = profile_of(Weapon.read({"name": "Thrust", "damage": "thr imp", "reach": 1}), st=10)
"""The defenses shown are those against this from the front, since it gives none of them a penalty."""


def stat_block(who: GurpsCombatant) -> Iterator[StatGroup]:
    sheet = who.sheet
    scores = defense_scores(who, "", _THRUST, Threat())
    defenses = {each.capitalize(): total(score.terms) for each, score in scores.items()}
    yield StatGroup("Defenses", {**defenses, "Shield's DB, counted": shield_db(who) or None})
    yield StatGroup("DR", {**_dr_by_location(who), **_limited_dr(who)})
    attributes = {name: _attribute_line(who, name) for name in ATTRIBUTES}
    others = {
        "Basic Speed": f"{sheet.basic_speed:g}",
        "Move": move(who),
        "SM": f"{sheet.sm:+}" if sheet.sm else None,
    }
    yield StatGroup("Attributes", {**attributes, **others})
    yield StatGroup("Skills", {"Shield": sheet.shield, **sheet.skills})
    yield StatGroup("Weapons", {each.name: _weapon_line(who, each) for each in sheet.profiles})


def _attribute_line(who: GurpsCombatant, name: str) -> str:
    level, rolled = who.sheet.attribute(name), total(attribute_score(who, name))
    return str(level) if rolled == level else f"{level} (rolls at {rolled})"


def _dr_by_location(who: GurpsCombatant) -> dict[str, str]:
    """A location that the sheet leaves out has a line only if a trait or the skull changes its DR."""
    body = who.sheet.body
    usual = _dr_line(who, body.trunk)
    lines = {each: _dr_line(who, each) for each in (*body.armor, *body.penalties) if each not in body.missing}
    is_even = all(lines.get(each, usual) == usual for each in body.armor)
    shown = {
        location.capitalize(): line
        for location, line in lines.items()
        if line != usual or (location in body.armor and not is_even)
    }
    return {"Most locations" if shown else "All over": usual, **shown} if is_even else shown


def _dr_line(who: GurpsCombatant, location: str) -> str:
    sheet = who.sheet
    natural = sum(
        each.natural_dr(sheet, location, None) for each in sheet.character_traits.having["natural_dr"]
    )
    added = natural + total(modifiers("dr", who))
    dr = {
        kind: max(0, with_skull_dr(sheet, location, sheet.body.dr(location, kind)) + added)
        for kind in (None, *DamageType)
    }
    others = ", ".join(f"{each} {kind}" for kind, each in dr.items() if each != dr[None])
    return f"{dr[None]} ({others})" if others else str(dr[None])


def _limited_dr(who: GurpsCombatant) -> dict[str, str | None]:
    limited = (
        f"{each.rank} ({each.detail})"
        for each in who.sheet.character_traits.all
        if isinstance(each, DamageResistance) and each.kinds.named
    )
    return {"Against some attacks": ", ".join(limited) or None}


def _weapon_line(who: GurpsCombatant, profile: WeaponProfile) -> str:
    """Damage that comes from ST is given as dice, with what traits such as Weapon Master add."""
    weapon, damage = profile.weapon, profile.damage
    line = stat_line(weapon).removeprefix(f"{weapon.name}: ")
    if not (weapon.damage and damage):
        return line
    added = total(damage_modifiers(Situation(who, weapon=profile), NO_TRAITS))
    return line.replace(weapon.damage, str(damage._replace(adds=damage.adds + added)), 1)
