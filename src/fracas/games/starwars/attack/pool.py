"""The dice that the target, the range and the weapon put into an attack's pool."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fracas.games.starwars import skills
from fracas.games.starwars.checks import AVERAGE, HARD, HiddenChange, dice_changes
from fracas.games.starwars.dice import DiceChange
from fracas.games.starwars.state import Fighter, condition_that, shields, wear, why_unused
from fracas.games.starwars.terms import BANDS, EXTREME, Zone
from fracas.games.starwars.traits.modifiers import Addition, amount_of
from fracas.games.starwars.weapons.model import Weapon

MOST_DEFENSE = 4
MOST_AIM = 2

_CLOSE_COMBAT = DiceChange("Close combat", difficulty=AVERAGE)
_ENGAGED_HEAVY = DiceChange("Engaged, with a heavy weapon", difficulty=HARD)
_BY_RANGE = (
    DiceChange("Engaged", difficulty=AVERAGE),
    *(DiceChange(f"{BANDS[band].title()} range", difficulty=band) for band in range(1, EXTREME + 1)),
)
_BY_WEAR = (DiceChange("Minor damage", setback=1), DiceChange("Moderate damage", difficulty=1))


class TargetView(NamedTuple):
    """One target, as the attacker sees it."""

    target: Fighter
    distance: int
    cover: bool = False
    zone: Zone = Zone.FORE
    ally: Fighter | None = None
    """One of the attacker's side who is engaged with it, and so in the line of fire."""


def base_difficulty(attacker: Fighter, weapon: Weapon, view: TargetView) -> DiceChange:
    if attacker.sheet.vehicle:
        larger = attacker.sheet.silhouette - view.target.sheet.silhouette
        return DiceChange("Silhouettes", difficulty=1 if larger <= -2 else min(5, max(2, larger + 1)))
    if weapon.close_combat:
        return _CLOSE_COMBAT
    if not view.distance and weapon.used_with.name in (skills.RANGED_HEAVY, skills.GUNNERY):
        return _ENGAGED_HEAVY
    return _BY_RANGE[min(view.distance, EXTREME)]


def target_dice(
    attacker: Fighter, weapon: Weapon, view: TargetView, protection: Sequence[Addition]
) -> Iterator[DiceChange]:
    """What this target does to the pool, besides the base difficulty."""
    target = view.target
    larger = target.sheet.silhouette - attacker.sheet.silhouette
    if abs(larger) >= 2 and not attacker.sheet.vehicle:
        yield (
            DiceChange("Much larger target", difficulty=-1)
            if larger > 0
            else DiceChange("Much smaller target", difficulty=1)
        )
    if view.ally:
        yield DiceChange("Target engaged with an ally", upgrade_difficulty=1)
    yield from dice_changes(each for each in protection if each.from_condition)
    yield from defense_dice(weapon, view, protection)


def defense_dice(weapon: Weapon, view: TargetView, protection: Sequence[Addition]) -> Iterator[DiceChange]:
    """The dice from the target's defense, talents and equipment."""
    if points := defense(weapon, view, protection):
        yield HiddenChange("Defense", setback=points)
    yield from dice_changes(each for each in protection if not each.from_condition)


def defense(weapon: Weapon, view: TargetView, protection: Sequence[Addition]) -> int:
    """The best of its own, its armor's and cover, and then whatever adds to that."""
    target, sheet = view.target, view.target.sheet
    if weapon.close_combat:
        best = sheet.melee_defense
    else:
        own = shields(target, view.zone) if sheet.vehicle else sheet.ranged_defense
        best = max(own, 1 if view.cover or condition_that(target, "gives_cover") else 0)
    if sheet.armor:
        best = max(best, sheet.armor.protection.defense)
    if sheet.has_defensive_gear:
        for item in sheet.equipment:
            if not why_unused(target, item):
                best += item.melee_defense if weapon.close_combat else item.ranged_defense
    best += amount_of("melee_defense" if weapon.close_combat else "ranged_defense", protection)
    return max(0, min(best, MOST_DEFENSE))


def weapon_dice(wielder: Fighter, holder: Fighter, weapon: Weapon) -> Iterator[DiceChange]:
    """What a weapon does to any check that uses it. `holder` is the wielder or its vehicle."""
    for quality in weapon.traits:
        for other in weapon.traits:
            quality = other.changes(quality)
        if change := quality.on_check(wielder):
            yield change
    if steps := wear(holder, weapon.name):
        yield _BY_WEAR[min(steps, len(_BY_WEAR)) - 1]


def difficulty_to_hit(
    attacker: Fighter, weapon: Weapon, view: TargetView, protection: Sequence[Addition]
) -> tuple[int, ...]:
    """The Difficulty dice, upgrades and defense that a target brings, to compare it with another."""
    changes = [base_difficulty(attacker, weapon, view), *target_dice(attacker, weapon, view, protection)]
    difficulty = sum(change.difficulty for change in changes)
    return difficulty, sum(change.upgrade_difficulty for change in changes), defense(weapon, view, protection)


def weapon_dice_in_attack(
    attacker: Fighter, holder: Fighter, weapon: Weapon, auto_fire: bool
) -> Iterator[DiceChange]:
    """What the weapon, and the way that it is fired, do to an attack."""
    for quality in weapon.traits:
        if change := quality.on_attack(auto_fire):
            yield change
    yield from weapon_dice(attacker, holder, weapon)
