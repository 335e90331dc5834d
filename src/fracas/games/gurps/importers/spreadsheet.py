"""A row of a GURPS weapon table."""

from fracas.core.errors import InvalidInput, in_field
from fracas.formats.entries import Entry
from fracas.formats.fields import Fields, number_in, says_nothing
from fracas.formats.prices import read_figures
from fracas.games.gurps.importers import figures
from fracas.games.gurps.weapons.damage_line import DamageType
from fracas.games.gurps.weapons.figures import read_range
from fracas.games.gurps.weapons.statline import read_line

_DISTANCES = ("half_damage", "min_range", "max_range", "area")


def read_row(weapon: Entry, cells: Fields) -> None:
    given = {key: cells.text(key) for key in cells if not says_nothing(cells.text(key))}
    if given.keys().isdisjoint(("damage", "resist", "area")):
        raise InvalidInput("it has no Damage. Give it one, or a roll to resist.")
    figures.read_damage(weapon, _damage(weapon, cells))
    figures.read_accuracy(weapon, cells.text("acc"))
    figures.read_range(weapon, cells.text("range"))
    figures.read_rate_of_fire(weapon, cells.text("rate_of_fire"))
    figures.read_shots(weapon, cells.text("shots"))
    figures.read_recoil(weapon, cells.text("recoil"))
    if "reach" in given:
        figures.read_reach(weapon, given["reach"])
    weapon.set(**{key: _distance(key, given[key]) for key in _DISTANCES if key in given})
    weapon.set(**{key: given.get(key) for key in ("parry", "resist", "effect")})
    weapon.set(**{key: cells.flag(key) or None for key in ("dissipation", "ignores_dr")})
    if number_in(given.get("skill", "0")) is None:
        weapon.notes.append(f"Skill: {given['skill']}")
        weapon.set(defaults=[given["skill"][:100]])
    else:
        weapon.set(skill=cells.whole("skill"))
    read_figures(
        weapon,
        ("price", "weight"),
        **{key: cells.text(key) for key in ("price", "weight", "tech_level", "min_st")},
    )
    cone = read_line(f"cone {given['cone']}").get("cone", {}) if "cone" in given else {}
    cone |= {end: _distance(key, given[key]) for end in ("range", "width") if (key := f"cone_{end}") in given}
    weapon.set(cone=cone)


def _damage(weapon: Entry, cells: Fields) -> str:
    """A Type column may hold the damage type, or only the sort of weapon."""
    damage, kind = cells.text("damage"), cells.text("damage_type")
    if says_nothing(kind):
        return damage
    if DamageType.named(kind.split()[0]):
        amount, bracket, fragments = damage.partition("[")
        return f"{amount} {kind} {bracket}{fragments}"
    weapon.notes.append(f"Type: {kind}")
    return damage


def _distance(column: str, text: str) -> float | str:
    with in_field(column):
        return read_range(figures.plain_distance(text))
