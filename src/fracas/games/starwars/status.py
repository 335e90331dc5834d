"""The lines under a combatant's name, and the counters that the game master can set."""

from collections.abc import Iterator

from fracas.core.wording import as_words, counted
from fracas.games.starwars import state
from fracas.games.starwars.criticals.roll import suffered
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import Fighter
from fracas.games.starwars.terms import WEAR_STEPS, Zone
from fracas.games.starwars.weapons import readiness
from fracas.games.starwars.weapons.model import Weapon


def public_status(fighter: Fighter) -> Iterator[str]:
    if fighter.sheet.minion:
        yield f"{state.members(fighter)} of {fighter.sheet.count} standing"


def status(fighter: Fighter) -> Iterator[str]:
    sheet, values = fighter.sheet, fighter.values
    yield from public_status(fighter)
    if sheet.vehicle:
        zones = ", ".join(f"{zone} {state.shields(fighter, zone)}" for zone in Zone)
        yield f"armor {state.soak(fighter)}; defense {zones}; top speed {state.top_speed(fighter)}"
    elif sheet.armor and sheet.armor.encumbrance:
        yield f"{sheet.armor.name}: encumbrance {sheet.armor.protection.encumbrance}"
    if sheet.weapons and not sheet.vehicle and not fighter.weapon() and not sheet.off_hand:
        yield "empty-handed"
    for weapon in sheet.weapons:
        if facts := ", ".join(_weapon_facts(fighter, weapon)):
            yield f"{weapon.name}: {facts}"
    yield from (f"{item}: {_worn(fighter, item)}" for item in sheet.gear if state.wear(fighter, item))
    if values[state.CRITICALS]:
        names = ", ".join(name + f" x{n}" * (n > 1) for name, n in suffered(fighter).items())
        yield counted(values[state.CRITICALS], "critical") + (f": {names}" if names else "")
    if values[state.AIM]:
        yield f"aim {values[state.AIM]}"
    if values[state.MANEUVERS]:
        yield f"{counted(values[state.MANEUVERS], 'maneuver')} taken"
    for key, count in values.items():
        if key.startswith(state.NEXT_CHECK):
            yield f"next check: {count:+} {as_words(key.removeprefix(state.NEXT_CHECK))}"


def counters(sheet: Sheet) -> Iterator[tuple[str, str]]:
    yield state.CRITICALS, "criticals suffered, each adding 10 to the next"
    yield state.AIM, "maneuvers spent aiming"
    yield state.MANEUVERS, "maneuvers taken this turn"
    yield state.FREE_MANEUVERS, "more free maneuvers this turn"
    for change in ("boost", "setback", "difficulty", "upgrade", "upgrade_difficulty"):
        yield state.NEXT_CHECK + change, f"{as_words(change)} on its next check"
    for weapon in sheet.weapons:
        if weapon.magazine:
            yield state.SHOTS + weapon.name, "attacks since it was loaded"
        if weapon.ammo is not None:
            yield state.AMMO_USED + weapon.name, "rounds of ammunition used"
        if weapon.preparations:
            yield state.PREPARED + weapon.name, "maneuvers spent preparing it"
        yield state.EMPTY + weapon.name, "1 if it has run out, as by a Despair"
    for item in sheet.items:
        yield state.WEAR + item, "steps of damage: 1 minor, 2 moderate, 3 major, 4 destroyed"
    if sheet.vehicle:
        yield state.ARMOR_LOST, "armor lost"
        yield state.SPEED_LOST, "top speed lost"
        yield from ((state.SHIELDS_LOST + zone, "defense lost in that zone") for zone in Zone)


def _weapon_facts(fighter: Fighter, weapon: Weapon) -> Iterator[str]:
    if weapon is fighter.weapon() and not fighter.sheet.vehicle:
        yield "in hand"
    elif weapon.name == fighter.sheet.off_hand_item:
        yield "in the other hand"
    if state.wear(fighter, weapon.name):
        yield _worn(fighter, weapon.name)
    if readiness.must_reload(fighter, weapon):
        yield "needs reloading"
    elif weapon.magazine:
        yield f"{weapon.magazine - fighter.values[state.SHOTS + weapon.name]} of {weapon.magazine} shots"
    if (rounds := readiness.rounds_left(fighter, weapon)) is not None:
        yield f"{counted(rounds, 'round')} in all"
    if left := readiness.preparations_left(fighter, weapon):
        yield f"{counted(left, 'maneuver')} to prepare"
    if ready := readiness.ready_in_round(fighter, weapon):
        yield f"ready in round {ready}"


def _worn(fighter: Fighter, item: str) -> str:
    steps = state.wear(fighter, item)
    return WEAR_STEPS[steps] + " damage" * (steps < state.DESTROYED)
