"""What one hit is worth to a simulated fighter. Each is worked out once, from the two sheets alone."""

from dataclasses import dataclass, field
from functools import lru_cache

from fracas.core.combatant import Combatant, When
from fracas.core.data_traits.modifiers import NO_TRAITS
from fracas.core.enumerator import Enumerator
from fracas.core.errors import TooMuchWork
from fracas.core.trait_registry import TraitRegistry
from fracas.games.gurps.attack.effects import hit_modifiers
from fracas.games.gurps.attack.hit import Injury, LandedHit
from fracas.games.gurps.attack.spells import is_missile, most_energy
from fracas.games.gurps.attack.whole_hit import resolve_hit
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.success_rolls import THREE_DICE, critical_success, margin
from fracas.games.gurps.traits.hooks import Situation
from fracas.games.gurps.weapons.enhancements import Intensity

_MOST_STEPS = 20_000
_KNOCKDOWN, _CRIPPLING, _AFFLICTION = 0.75, 0.25, 0.5
"""What each is worth, as a share of the victim's HP."""


@dataclass(frozen=True)
class _SheetKey:
    """It equals the key of any sheet that differs only in name, side and place."""

    text: str
    registry: TraitRegistry
    sheet: Sheet = field(compare=False)


@lru_cache(maxsize=4096)
def first_alike(sheet: Sheet) -> Sheet:
    """The first such sheet that was seen, under any name, so that a squad shares its estimates."""
    ignored = {"name", "side", "at", "notes", "descriptions", "assumptions"}
    return _first_sheet(_SheetKey(sheet.model_dump_json(exclude=ignored), sheet.known_traits, sheet))


@lru_cache(maxsize=4096)
def _first_sheet(key: _SheetKey) -> Sheet:
    return key.sheet


@lru_cache(maxsize=256)
def success_chance(level: int) -> float:
    rolls = THREE_DICE.distribution()
    return float(rolls.chance(lambda roll: margin(roll, level) >= 0))


@lru_cache(maxsize=4096)
def hit_chance(skill: int, defense: int | None, without_criticals: int = 0) -> float:
    """The chance to hit and not be stopped. With a `defense` of None the target has none."""
    rolls, for_criticals = THREE_DICE.distribution(), skill - without_criticals
    critical = float(rolls.chance(lambda roll: critical_success(roll, for_criticals)))
    stopped = 0 if defense is None else success_chance(defense)
    return critical + (success_chance(skill) - critical) * (1 - stopped)


@lru_cache(maxsize=16384)
def hit_worth(
    attacker: Sheet, weapon: str, target: Sheet, location: str, chinks: bool = False, adds: int = 0
) -> float:
    """The mean HP and FP lost, with something for a knockdown, a crippled limb or an affliction."""
    injuries = _injuries(attacker, weapon, target, location, chinks, adds)
    return sum(_worth(each, target) * chance for each, chance in injuries)


def area_worth(attacker: Sheet, weapon: str, target: Sheet) -> float:
    """What the weapon's area is worth against someone inside it."""
    alike = first_alike(target)
    return hit_worth(first_alike(attacker), weapon, alike, alike.body.trunk)


@lru_cache(maxsize=1024)
def mean_injury(attacker: Sheet, weapon: str, target: Sheet, location: str, chinks: bool, adds: int) -> float:
    injuries = _injuries(attacker, weapon, target, location, chinks, adds)
    return sum((each.hp + each.fp) * chance for each, chance in injuries)


def _injuries(
    attacker: Sheet, weapon: str, target: Sheet, location: str, chinks: bool, adds: int
) -> list[tuple[Injury, float]]:
    profile = attacker.profiles_by_name[weapon]
    if is_missile(profile) and (energy := most_energy(attacker, profile)):
        profile = profile.with_energy(energy)
    one, other = (Combatant(each.name, "", each) for each in (attacker, target))
    changes = hit_modifiers(other, Situation(one, other, profile, 1, location), NO_TRAITS, NO_TRAITS)
    changes = changes._replace(damage=(*changes.damage, (adds, "")))
    hit = LandedHit(
        attacker.name,
        target,
        profile,
        Intensity(),
        0,
        (location,),
        changes,
        When(0),
        large_area=profile.shape is not None,
        chinks=chinks,
    )
    try:
        injuries = Enumerator(_MOST_STEPS).outcomes(resolve_hit, hit)
    except TooMuchWork:
        return [(Injury(target.hp), 1)]
    return [(each, ways / injuries.total) for each, ways in injuries.weights.items()]


def _worth(injury: Injury, target: Sheet) -> float:
    modifiers = (roll.modifier + sum(n for n, _ in roll.other_modifiers) for roll in injury.knockdowns)
    falls = max((1 - success_chance(target.ht + each) for each in modifiers), default=0)
    besides = falls * _KNOCKDOWN + bool(injury.crippled) * _CRIPPLING + bool(injury.afflictions) * _AFFLICTION
    return min(injury.hp + injury.fp, 2 * target.hp) + besides * target.hp
