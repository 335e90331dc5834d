"""Whether a weapon can be used: in hand, whole, loaded, prepared and recharged."""

from collections.abc import Iterator

from fracas.core.effects import AddValue, Effect, SetValue
from fracas.core.wording import counted
from fracas.games.starwars.setting import Rules
from fracas.games.starwars.skills import BRAWL
from fracas.games.starwars.state import AMMO_USED, EMPTY, PREPARED, SHOTS, UNUSABLE, Fighter, is_held, wear
from fracas.games.starwars.terms import WEAR_STEPS
from fracas.games.starwars.traits.passive import RECHARGED
from fracas.games.starwars.weapons.model import UNARMED, Weapon


def weapon_of(fighter: Fighter, name: str | None) -> Weapon:
    """The weapon of that name, or the one in hand. Anyone has bare hands."""
    weapon = fighter.weapon() if name is None else fighter.sheet.weapons_by_name.get(name)
    return fighter.sheet.unarmed if weapon is None else weapon


def weapon_names(fighter: Fighter) -> list[str]:
    names = [weapon.name for weapon in fighter.sheet.weapons]
    return names if fighter.sheet.vehicle or UNARMED in names else [*names, UNARMED]


def must_draw(fighter: Fighter, weapon: Weapon) -> bool:
    return not is_held(fighter, weapon) and not fighter.sheet.vehicle and weapon.used_with.name != BRAWL


def rounds_left(fighter: Fighter, weapon: Weapon) -> int | None:
    return None if weapon.ammo is None else max(0, weapon.ammo - fighter.values[AMMO_USED + weapon.name])


def must_reload(fighter: Fighter, weapon: Weapon) -> bool:
    if weapon.magazine and fighter.values[SHOTS + weapon.name] >= weapon.magazine:
        return True
    return bool(fighter.values) and fighter.values[EMPTY + weapon.name] > 0


def preparations_left(fighter: Fighter, weapon: Weapon) -> int:
    return weapon.preparations and max(0, weapon.preparations - fighter.values[PREPARED + weapon.name])


def ready_in_round(fighter: Fighter, weapon: Weapon) -> int | None:
    """When a weapon that is recharging can fire again."""
    for entry in fighter.due:
        if entry.kind == RECHARGED and entry.data[0] == weapon.name:
            return entry.when.time + 1
    return None


def why_unusable(fighter: Fighter, weapon: Weapon) -> str | None:
    """Why no maneuver can make it fire again."""
    if fighter.values and (steps := wear(fighter, weapon.name)) >= UNUSABLE:
        state = "has major damage" if steps == UNUSABLE else f"is {WEAR_STEPS[steps]}"
        return f"{weapon.name} {state}, and cannot be used."
    if rounds_left(fighter, weapon) == 0:
        return f"{weapon.name} is out of ammunition, with none to reload."
    return None


def why_not_ready(fighter: Fighter, weapon: Weapon) -> str | None:
    if reason := why_unusable(fighter, weapon):
        return reason
    if must_draw(fighter, weapon):
        return f"{weapon.name} is not in hand. Draw it first, with a maneuver."
    if must_reload(fighter, weapon):
        return f"{weapon.name} is out of ammunition. Reload it first, with a maneuver."
    if left := preparations_left(fighter, weapon):
        return f"{weapon.name} is not prepared. Prepare it first, with {counted(left, 'more maneuver')}."
    if ready := ready_in_round(fighter, weapon):
        return f"{weapon.name} is Slow-Firing, and cannot fire again until round {ready}."
    return None


def after_firing(weapon: Weapon, now: int, rules: Rules) -> Iterator[Effect]:
    """What an attack uses up."""
    for quality in weapon.traits:
        yield from quality.on_fire(weapon, now)
    if weapon.ammo is not None:
        yield AddValue(AMMO_USED + weapon.name)
    if weapon.preparations and rules.prepare_every_shot:
        yield SetValue(PREPARED + weapon.name, 0)
