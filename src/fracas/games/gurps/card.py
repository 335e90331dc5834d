"""A weapon's card: its line, its reach, and its width and damage by distance."""

from collections.abc import Iterator
from math import floor
from typing import Any

from fracas.core.dice import D6
from fracas.core.display import Listing, WeaponCard
from fracas.core.errors import located
from fracas.core.spec import Data
from fracas.games.gurps.attack import unusable
from fracas.games.gurps.damage import parse_damage
from fracas.games.gurps.ground import whole_yards
from fracas.games.gurps.profile import Profile, profile_of
from fracas.games.gurps.rolls import range_penalty
from fracas.games.gurps.shapes import Cone
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.volley import FRAGMENT_SKILL
from fracas.games.gurps.weapon import Weapon, table_from_line

_AVERAGE_ST = 10
_MOST_ROWS = 20


def read_weapon(weapon: str | Data) -> Weapon:
    with located("weapon"):
        return Weapon.read(table_from_line(weapon))


def weapon_card(entry: str | Data, wielder: Sheet | None) -> WeaponCard:
    weapon = read_weapon(entry)
    profile = profile_of(weapon, wielder.st if wielder else _AVERAGE_ST)
    warnings = list(weapon.warnings())
    # Notes may say what a net or a spell does, and a reader of files has then warned of it.
    if weapon.skill is not None and not weapon.notes and (reason := unusable(profile)):
        warnings.append(reason)
    if wielder is None and _needs_st(weapon):
        warnings.append(f"its damage or range depends on ST, and is shown for ST {_AVERAGE_ST}.")
    rows = [_row(profile, yards) for yards in _distances(profile)]
    title = "By distance from the centre" if _is_burst(profile) else "By distance"
    listing = Listing("by_distance", title, tuple(rows[0]), tuple(tuple(row.values()) for row in rows))
    traits = tuple(trait.use() for trait in profile.traits())
    fields = _fields(profile)
    missing = ("skill",) if profile.lacks_skill else ()
    return WeaponCard(
        weapon.name, stat_line(weapon), table_of(weapon), fields, traits, tuple(warnings), (listing,), missing
    )


def table_of(weapon: Weapon) -> dict[str, Any]:
    table: dict[str, Any] = _tidy(weapon.model_dump(mode="json", exclude_defaults=True))
    return {"name": weapon.name} | table


def stat_line(weapon: Weapon) -> str:
    return f"{weapon.name}: {'; '.join(_clauses(table_of(weapon)))}"


def _tidy(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _tidy(each) for key, each in value.items()}
    return int(value) if isinstance(value, float) and value.is_integer() else value


_CLAUSES = {
    "damage": "{}",
    "resist": "{}",
    "effect": "effect {}",
    "area": "area {}",
    "emanation": "emanation",
    "cone": "cone{}",
    "dissipation": "dissipation",
    "ignores_dr": "ignores DR",
    "half_damage": "1/2D {}",
    "max_range": "range {}",
    "min_range": "min range {}",
    "reach": "reach {}",
    "parry": "parry {}",
    "acc": "Acc {}",
    "rate_of_fire": "RoF {}",
    "min_shots": "min shots {}",
    "recoil": "Rcl {}",
    "shots": "shots {}",
    "innate": "innate",
    "skill": "skill {}",
}


def _clauses(table: dict[str, Any]) -> Iterator[str]:
    if "cone" in table:
        length, width = table["cone"].get("range"), table["cone"].get("width")
        both = f" {length}x{width}" if length and width else None
        table["cone"] = both or (f" {length} long" if length else f" {width} wide" if width else "")
    if "projectiles" in table or "second_rate_of_fire" in table:
        pellets = f"x{table['projectiles']}" if "projectiles" in table else ""
        rates = filter(None, (table.get("rate_of_fire", 1), table.get("second_rate_of_fire")))
        table["rate_of_fire"] = "/".join(f"{rate}{pellets}" for rate in rates)
    if "shots" in table and "reload" in table:
        table["shots"] = f"{table['shots']}({table['reload']})"
    return (template.format(table[key]) for key, template in _CLAUSES.items() if key in table)


def _needs_st(weapon: Weapon) -> bool:
    by_muscle = bool(weapon.damage and parse_damage(weapon.damage).muscle)
    ranges = weapon.min_range, weapon.half_damage, weapon.max_range
    return by_muscle or any(isinstance(each, str) for each in ranges)


def _is_burst(profile: Profile) -> bool:
    return profile.footprint is not None and not isinstance(profile.footprint, Cone)


def _fields(profile: Profile) -> dict[str, Any]:
    damage, footprint, weapon = profile.damage, profile.footprint, profile.weapon
    fields = {key: value for key, value in table_of(weapon).items() if key != "name"}
    shape = "explosion" if damage and damage.explosive else "area" if _is_burst(profile) else "cone"
    derived = {
        "shape": shape if footprint else "melee" if profile.melee else "single target",
        "reach": footprint.reach if footprint else profile.max_range,
        "fragment_reach": profile.fragmentation and profile.fragmentation.reach,
        "half_damage": profile.half_damage,
        "min_range": profile.min_range,
        "max_range": None if profile.melee else profile.max_range,
    }
    if damage:
        derived |= {"damage": str(damage), "damage_type": str(damage.type)}
    return fields | {key: _tidy(value) for key, value in derived.items() if value is not None}


def _distances(profile: Profile) -> list[int]:
    """Every yard if that is few, and otherwise round steps, with the distances at which things change."""
    footprint, fragmentation = profile.footprint, profile.fragmentation
    furthest = footprint.reach if footprint else profile.max_range or profile.half_damage or 100
    last = max(1, floor(max(furthest, fragmentation.reach if fragmentation else 0)))
    first = (
        0 if _is_burst(profile) else 1 if footprint else min(whole_yards(profile.min_range or 1) or 1, last)
    )
    stride = next(
        n * 10**power for power in range(9) for n in (1, 2, 5) if last <= _MOST_ROWS * n * 10**power
    )
    if footprint is None:
        stride = max(stride, last // 5)
    notable = [first, 1, 2, 3, last, floor(furthest), -floor(-(profile.half_damage or 0))]
    return sorted({yards for yards in (*notable, *range(0, last, stride)) if first <= yards <= last})


def _row(profile: Profile, yards: int) -> dict[str, Any]:
    footprint, damage, fragmentation = profile.footprint, profile.damage, profile.fragmentation
    force = profile.force(0 if _is_burst(profile) else yards, yards)
    inside = footprint is None or yards <= footprint.reach
    row: dict[str, Any] = {"yards": yards}
    if not _is_burst(profile) and not profile.melee:
        row["range_penalty"] = range_penalty(yards)
    if isinstance(footprint, Cone):
        row["width"] = _tidy(round(footprint.spread(yards), 2))
    if damage:
        rolls = D6(damage.dice).distribution()
        dealt = rolls.map(lambda rolled: force.lessen(damage.basic(rolled)) if inside else 0)
        if footprint:
            row["divisor"] = _tidy(round(force.divisor, 2)) if inside else None
        mean = round(float(dealt.mean(int)), 1)
        row |= {"least_damage": min(dealt.weights), "mean_damage": mean, "most_damage": max(dealt.weights)}
    if profile.resistible:
        row["resist"] = f"HT{profile.resistible.modifier + force.resistance_bonus:+}" if inside else None
    if fragmentation:
        row["fragment_skill"] = (
            FRAGMENT_SKILL + range_penalty(yards) if yards <= fragmentation.reach else None
        )
    return row
