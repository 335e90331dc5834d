"""A combatant's figures as they stand, with its injuries, conditions and gear counted."""

from collections.abc import Iterator

from fracas.core.display import StatGroup
from fracas.games.starwars import state
from fracas.games.starwars.attack.pool import TargetView, defense
from fracas.games.starwars.checks import rolled_with
from fracas.games.starwars.state import Fighter
from fracas.games.starwars.terms import ENGAGED, Characteristic, Zone
from fracas.games.starwars.traits.hooks import Situation
from fracas.games.starwars.traits.modifiers import (
    amount_of,
    critical_price,
    own_additions,
    protective_additions,
)
from fracas.games.starwars.weapons.model import Weapon


def stat_block(fighter: Fighter) -> Iterator[StatGroup]:
    sheet = fighter.sheet
    yield StatGroup("Defenses", _defenses(fighter))
    yield StatGroup(
        "Characteristics", {each.title(): state.characteristic(fighter, each) for each in Characteristic}
    )
    yield StatGroup(
        "Skills", {str(skill): state.rank(fighter, name) for name, (skill, _) in sheet.training.items()}
    )
    yield StatGroup("Weapons", {each.name: _weapon_line(fighter, each) for each in sheet.weapons})
    yield StatGroup(
        "Gear", {"Wears": sheet.armor and sheet.armor.name, "Carries": ", ".join(sheet.gear) or None}
    )


def _defenses(fighter: Fighter) -> dict[str, object]:
    """What depends on the attacker or its weapon is left out."""
    sheet, protection = fighter.sheet, protective_additions(fighter, Situation(target=fighter))
    soak, shot = max(0, state.soak(fighter) + amount_of("soak", protection)), Weapon.of("Damage 0")
    if sheet.vehicle:
        views = {zone: TargetView(fighter, ENGAGED, zone=zone) for zone in Zone}
        zones = {f"{zone.title()} defense": defense(shot, view, protection) for zone, view in views.items()}
        return {"Armor": soak, **zones, "Silhouette": sheet.silhouette, "Handling": f"{sheet.handling:+}"}
    view = TargetView(fighter, ENGAGED)
    return {
        "Soak": soak,
        "Melee defense": defense(sheet.unarmed, view, protection),
        "Ranged defense": defense(shot, view, protection),
        "Silhouette": sheet.silhouette,
    }


def _weapon_line(fighter: Fighter, weapon: Weapon) -> str:
    """What depends on the target or the range is left out."""
    skill, critical = weapon.used_with, weapon.modded.critical
    own = own_additions(fighter, Situation(fighter, skill.name, rolled_with(fighter, skill), weapon))
    damage = max(0, state.base_damage(fighter, weapon) + amount_of("damage", own))
    on_one_hit = amount_of("first_hit_damage", own)
    parts = (
        str(skill),
        f"damage {damage}" + (f" ({on_one_hit:+} on one hit)" if on_one_hit else ""),
        f"critical {critical_price(critical, own) if critical else '-'}",
        weapon.modded.range and f"range {weapon.modded.range}",
        ", ".join((*map(str, weapon.traits), *weapon.unknown_qualities)),
    )
    return "; ".join(filter(None, parts))
