"""A weapon's card: its line, its reach, and its width and damage by distance."""

from collections.abc import Iterator
from math import floor
from typing import Any

from fracas.core.dice import D6
from fracas.core.display import Listing, WeaponCard
from fracas.core.errors import located
from fracas.core.spec import Data
from fracas.games.gurps.attack.multiple_hits import FRAGMENT_SKILL
from fracas.games.gurps.map.ground import whole_yards
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.success_rolls import range_penalty
from fracas.games.gurps.weapons.damage_line import parse_damage
from fracas.games.gurps.weapons.figures import duration_text
from fracas.games.gurps.weapons.model import Weapon, table_from_line
from fracas.games.gurps.weapons.profile import WeaponProfile, profile_of, unusable
from fracas.games.gurps.weapons.shapes import Cone

_AVERAGE_ST = 10
_MOST_ROWS = 20


def read_weapon(weapon: str | Data) -> Weapon:
    with located("weapon"):
        return Weapon.read(table_from_line(weapon))


def weapon_card(entry: str | Data, wielder: Sheet | None) -> WeaponCard:
    weapon = read_weapon(entry)
    profile = wielder.profile_with(weapon) if wielder else profile_of(weapon, _AVERAGE_ST)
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
    if "effect" in weapon.model_fields_set and not weapon.stuns_by_default:
        table["effect"] = weapon.effect
    return {"name": weapon.name} | table


def stat_line(weapon: Weapon) -> str:
    """A line cannot hold notes, nor a trait that Fracas does not know."""
    known = (each.text for each in weapon.listed_traits if each.trait)
    return f"{weapon.name}: {'; '.join((*_clauses(table_of(weapon)), *known))}"


def _tidy(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _tidy(each) for key, each in value.items()}
    return int(value) if isinstance(value, float) and value.is_integer() else value


_CLAUSES = {
    "damage": "{}",
    "resist": "{}",
    "resistible": "resistible",
    "effect": "effect {}",
    "area": "area {}",
    "emanation": "emanation",
    "cone": "cone{}",
    "dissipation": "dissipation",
    "ignores_dr": "ignores DR",
    "persistent": "persistent {}",
    "drifting": "drifting",
    "mobile": "mobile {}",
    "wall": "{} wall",
    "selective": "selective",
    "bombardment": "bombardment {}",
    "jet": "jet",
    "cyclic": "cyclic {}",
    "interval": "every {}",
    "side_effect": "side effect {}",
    "follow_up": "follow-up {}",
    "linked": "linked {}",
    "half_damage": "1/2D {}",
    "max_range": "range {}",
    "min_range": "min range {}",
    "reach": "reach {}",
    "parry": "parry {}",
    "bulk": "Bulk {}",
    "acc": "Acc {}",
    "rate_of_fire": "RoF {}",
    "min_shots": "min shots {}",
    "recoil": "Rcl {}",
    "shots": "shots {}",
    "recharge": "recharge {}",
    "uses": "limited use {}",
    "spell": "{} spell",
    "spell_skill": "spell skill {}",
    "magery": "Magery {}",
    "cost": "cost {}",
    "casting_time": "casting time {}",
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
    if isinstance(table.get("parry"), int):
        table["parry"] = f"{table['parry']:+}"  # Without a sign it would be taken for the whole score.
    if "shots" in table and "reload" in table:
        table["shots"] = f"{table['shots']}({table['reload']})"
    for key in table.keys() & {"interval", "recharge", "casting_time"}:
        table[key] = duration_text(table[key])
    return (template.format(table[key]) for key, template in _CLAUSES.items() if key in table)


def _needs_st(weapon: Weapon) -> bool:
    by_muscle = bool(weapon.damage and parse_damage(weapon.damage).muscle)
    ranges = weapon.min_range, weapon.half_damage, weapon.max_range
    return by_muscle or any(isinstance(each, str) for each in ranges)


def _is_burst(profile: WeaponProfile) -> bool:
    return profile.shape is not None and not isinstance(profile.shape, Cone)


def _fields(profile: WeaponProfile) -> dict[str, Any]:
    damage, shape, weapon = profile.damage, profile.shape, profile.weapon
    fields = {key: value for key, value in table_of(weapon).items() if key not in ("name", "traits")}
    kind = "explosion" if damage and damage.explosive else "area" if _is_burst(profile) else "cone"
    derived = {
        "shape": kind if shape else "melee" if profile.melee else "single target",
        "reach": shape.reach if shape else profile.max_range,
        "fragment_reach": profile.fragmentation and profile.fragmentation.reach,
        "half_damage": profile.half_damage,
        "min_range": profile.min_range,
        "max_range": None if profile.melee else profile.max_range,
    }
    if damage:
        derived |= {"damage": str(damage), "damage_type": str(damage.type)}
    return fields | {key: _tidy(value) for key, value in derived.items() if value is not None}


def _distances(profile: WeaponProfile) -> list[int]:
    """Every yard if that is few, and otherwise round steps, with the distances at which things change."""
    shape, fragmentation = profile.shape, profile.fragmentation
    furthest = shape.reach if shape else profile.max_range or profile.half_damage or 100
    last = max(1, floor(max(furthest, fragmentation.reach if fragmentation else 0)))
    first = 0 if _is_burst(profile) else 1 if shape else min(whole_yards(profile.min_range or 1) or 1, last)
    stride = next(
        n * 10**power for power in range(9) for n in (1, 2, 5) if last <= _MOST_ROWS * n * 10**power
    )
    if shape is None:
        stride = max(stride, last // 5)
    notable = [first, 1, 2, 3, last, floor(furthest), -floor(-(profile.half_damage or 0))]
    return sorted({yards for yards in (*notable, *range(0, last, stride)) if first <= yards <= last})


def _row(profile: WeaponProfile, yards: int) -> dict[str, Any]:
    shape, damage, fragmentation = profile.shape, profile.damage, profile.fragmentation
    intensity = profile.intensity(0 if _is_burst(profile) else yards, yards)
    inside = shape is None or yards <= shape.reach
    row: dict[str, Any] = {"yards": yards}
    if not _is_burst(profile) and not profile.melee:
        row["range_penalty"] = range_penalty(yards)
    if isinstance(shape, Cone):
        row["width"] = _tidy(round(shape.spread(yards), 2))
    if damage:
        rolls = D6(damage.dice).distribution()
        dealt = rolls.map(lambda rolled: intensity.applied_to(damage.basic(rolled)) if inside else 0)
        if shape:
            row["divisor"] = _tidy(round(intensity.divisor, 2)) if inside else None
        mean = round(float(dealt.mean(int)), 1)
        row |= {"least_damage": min(dealt.weights), "mean_damage": mean, "most_damage": max(dealt.weights)}
    if profile.resistible:
        row["resist"] = (
            f"HT{profile.resistible.ht_modifier + intensity.resistance_bonus:+}" if inside else None
        )
    if fragmentation:
        row["fragment_skill"] = (
            FRAGMENT_SKILL + range_penalty(yards) if yards <= fragmentation.reach else None
        )
    return row
