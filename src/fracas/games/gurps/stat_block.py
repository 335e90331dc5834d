"""A combatant's figures for its card. Its defenses and Move count its injuries, conditions and traits."""

from collections.abc import Iterator, Mapping

from fracas.core.display import StatGroup
from fracas.games.gurps.attributes import ATTRIBUTES
from fracas.games.gurps.body import ALL
from fracas.games.gurps.sheet import Defense
from fracas.games.gurps.state import GurpsCombatant, defense_score, move
from fracas.games.gurps.success_rolls import total
from fracas.games.gurps.weapons.card import stat_line
from fracas.games.gurps.weapons.profile import WeaponProfile


def stat_block(who: GurpsCombatant) -> Iterator[StatGroup]:
    sheet = who.sheet
    scores = {each: defense_score(who, each) for each in Defense}
    defenses = {each.capitalize(): total(terms) for each, terms in scores.items() if terms}
    shield = "Shield's DB, counted" if sheet.db_included else "Shield's DB, to add"
    yield StatGroup("Defenses", {**defenses, shield: sheet.db or None})
    yield StatGroup("DR", _armor(sheet.body.armor))
    attributes = {name: sheet.attribute(name) for name in ATTRIBUTES}
    others = {
        "Basic Speed": f"{sheet.basic_speed:g}",
        "Move": move(who),
        "SM": f"{sheet.sm:+}" if sheet.sm else None,
    }
    yield StatGroup("Attributes", {**attributes, **others})
    yield StatGroup("Skills", {"Shield": sheet.shield, **sheet.skills})
    yield StatGroup("Weapons", {each.name: _weapon_line(each) for each in sheet.profiles})


def _armor(armor: Mapping[str, Mapping[str, int]]) -> dict[str, object]:
    lines = {}
    for location, protection in armor.items():
        others = ", ".join(f"{dr} {kind}" for kind, dr in protection.items() if kind != ALL)
        lines[location.capitalize()] = f"{protection.get(ALL, 0)}" + (f" ({others})" if others else "")
    return {"All over": next(iter(lines.values()))} if len(set(lines.values())) == 1 else dict(lines)


def _weapon_line(profile: WeaponProfile) -> str:
    """Damage that comes from ST is given as dice."""
    weapon = profile.weapon
    line = stat_line(weapon).removeprefix(f"{weapon.name}: ")
    return line.replace(weapon.damage, str(profile.damage), 1) if weapon.damage and profile.damage else line
