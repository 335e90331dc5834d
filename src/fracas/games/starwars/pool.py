"""The dice that the target, the range and the weapon put into an attack's pool."""

from collections.abc import Iterator
from typing import NamedTuple

from fracas.games.starwars import skills
from fracas.games.starwars.checks import ADVERSARY, AVERAGE, DEFENSE, HARD
from fracas.games.starwars.dice import Change
from fracas.games.starwars.state import Fighter, shields, wear, why_unused
from fracas.games.starwars.terms import BANDS, EXTREME, Zone
from fracas.games.starwars.weapon import Weapon

MOST_DEFENSE = 4
MOST_AIM = 2

_CLOSE_COMBAT = Change("Close combat", difficulty=AVERAGE)
_ENGAGED_HEAVY = Change("Engaged, with a heavy weapon", difficulty=HARD)
_BY_RANGE = (
    Change("Engaged", difficulty=AVERAGE),
    *(Change(f"{BANDS[band].title()} range", difficulty=band) for band in range(1, EXTREME + 1)),
)
_BY_WEAR = (Change("Minor damage", setback=1), Change("Moderate damage", difficulty=1))


class Sighting(NamedTuple):
    """One target, as the attacker sees it."""

    target: Fighter
    distance: int
    cover: bool = False
    zone: Zone = Zone.FORE
    ally: Fighter | None = None
    """One of the attacker's side who is engaged with it, and so in the line of fire."""


def base_difficulty(attacker: Fighter, weapon: Weapon, sighting: Sighting) -> Change:
    if attacker.sheet.vehicle:
        larger = attacker.sheet.silhouette - sighting.target.sheet.silhouette
        return Change("Silhouettes", difficulty=1 if larger <= -2 else min(5, max(2, larger + 1)))
    if weapon.close_combat:
        return _CLOSE_COMBAT
    if not sighting.distance and weapon.used_with.name in (skills.RANGED_HEAVY, skills.GUNNERY):
        return _ENGAGED_HEAVY
    return _BY_RANGE[min(sighting.distance, EXTREME)]


def against(attacker: Fighter, weapon: Weapon, sighting: Sighting) -> Iterator[Change]:
    """What this target does to the pool, besides the base difficulty."""
    target = sighting.target
    larger = target.sheet.silhouette - attacker.sheet.silhouette
    if abs(larger) >= 2 and not attacker.sheet.vehicle:
        yield (
            Change("Much larger target", difficulty=-1)
            if larger > 0
            else Change("Much smaller target", difficulty=1)
        )
    if target.conditions and target.has("prone"):
        yield Change("Prone target", boost=1) if weapon.close_combat else Change("Prone target", setback=1)
    if sighting.ally:
        yield Change("Target engaged with an ally", upgrade_difficulty=1)
    yield from defenses(weapon, sighting)


def defenses(weapon: Weapon, sighting: Sighting) -> Iterator[Change]:
    if points := defense(weapon, sighting):
        yield Change(DEFENSE, setback=points)
    if upgrades := sighting.target.sheet.upgrades_against:
        yield Change(ADVERSARY, upgrade_difficulty=upgrades)


def defense(weapon: Weapon, sighting: Sighting) -> int:
    """The best of its own, its armor's and cover, and then whatever adds to that."""
    target, sheet = sighting.target, sighting.target.sheet
    if weapon.close_combat:
        best = sheet.melee_defense
    else:
        own = shields(target, sighting.zone) if sheet.vehicle else sheet.ranged_defense
        best = max(own, int(sighting.cover or target.has("cover")))
    if sheet.armor:
        best = max(best, sheet.armor.protection.defense)
    if sheet.has_defensive_gear:
        for item in sheet.equipment:
            if not why_unused(target, item):
                best += item.melee_defense if weapon.close_combat else item.ranged_defense
    for condition in target.conditions:
        if condition.name == "guarded" or (condition.name == "spoofing" and weapon.spoofable):
            best += max(1, condition.value)
    return min(best, MOST_DEFENSE)


def handling(wielder: Fighter, weapon: Weapon) -> Iterator[Change]:
    """What a weapon does to any check that uses it."""
    for quality in weapon.traits:
        if change := quality.on_check(wielder):
            yield change
    if steps := wear(wielder, weapon.name):
        yield _BY_WEAR[min(steps, len(_BY_WEAR)) - 1]


def wielding(attacker: Fighter, weapon: Weapon, auto_fire: bool) -> Iterator[Change]:
    """What the weapon, and the way that it is held, do to an attack."""
    for quality in weapon.traits:
        if change := quality.on_attack(auto_fire):
            yield change
    yield from handling(attacker, weapon)
    if attacker.conditions:
        if weapon.close_combat and attacker.has("prone"):
            yield Change("Attacking while prone", setback=1)
        if attacker.has("tailspin"):
            yield Change("Tailspin", setback=2)


def hardness(attacker: Fighter, weapon: Weapon, sighting: Sighting) -> tuple[int, ...]:
    """The Difficulty dice, upgrades and defense that a target brings, to compare it with another."""
    changes = [base_difficulty(attacker, weapon, sighting), *against(attacker, weapon, sighting)]
    difficulty = sum(change.difficulty for change in changes)
    return difficulty, sum(change.upgrade_difficulty for change in changes), defense(weapon, sighting)
