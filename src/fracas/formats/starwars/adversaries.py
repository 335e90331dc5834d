"""SW Adversaries' JSON: adversaries, vehicles, and the `weapons.json` that they name weapons from."""

import re
from collections.abc import Iterator, Mapping

from fracas.core.errors import FracasError
from fracas.core.names import brief, fold, nearest
from fracas.formats.entries import Entry, Kind, Reading
from fracas.formats.fields import Fields, quietly, says_nothing, tidy
from fracas.formats.sources import Index, Shelf, Source, Syntax
from fracas.formats.starwars.spelling import add_qualities, range_named, skill_named
from fracas.games.starwars import terms
from fracas.games.starwars.qualities import split_rating
from fracas.games.starwars.skills import CLOSE_COMBAT, GUNNERY, letters
from fracas.games.starwars.terms import Characteristic, Range, Scale, Zone

_COMBATANT_KEYS = ("characteristics", "derived")
_WEAPON_KEYS = ("damage", "plus-damage", "critical", "skill")
_TYPES = [kind.value for kind in (terms.Kind.MINION, terms.Kind.RIVAL, terms.Kind.NEMESIS, terms.Kind.PC)]
_WORN = re.compile(r"armou?r|plat(?:e|ing)|soak|weave|robe|suit|vest|mail", re.IGNORECASE)
_LONGEST_ITEM = 200

Catalogue = Mapping[str, object]


def recognizes(source: Source) -> bool:
    return any(quietly(each).has(*_COMBATANT_KEYS, *_WEAPON_KEYS) for each in _records(source))


def read(source: Source, shelf: Shelf) -> Reading:
    reading = Reading("starwars")
    catalogue = shelf.catalogue(source, "weapons.json", _weapons_by_name, reading.warnings.append)
    for number, data in enumerate(_records(source), start=1):
        record = Fields(data, reading.warnings.append)
        if _is_weapon(record):
            reading.entries.append(_weapon(data))
        elif record.table("derived").has("hull", "system"):
            reading.entries.append(_vehicle(data, catalogue))
        elif record.has(*_COMBATANT_KEYS, "type"):
            reading.entries.append(_adversary(data, catalogue))
        else:
            name = brief(record.text("name")) or f"Record {number}"
            record.warn(f"{name} is left out: it is no adversary, vehicle or weapon.")
    return reading


def _records(source: Source) -> list[object]:
    """A file is a list. One adversary exported alone is a table, and so is a list under a key."""
    data = source.data
    if source.syntax is not Syntax.JSON:
        return []
    if isinstance(data, dict) and not quietly(data).has("name"):
        return [each for value in data.values() if isinstance(value, list) for each in value]
    return data if isinstance(data, list) else [data]


def _is_weapon(record: Fields) -> bool:
    return record.has(*_WEAPON_KEYS) and not record.has(*_COMBATANT_KEYS)


def _weapons_by_name(source: Source) -> Index:
    records = (quietly(each) for each in reversed(_records(source)))
    return {fold(record.text("name")): record.data for record in records if _is_weapon(record)}


def _weapon(data: object, usual_skill: str = "") -> Entry:
    weapon = Entry(Kind.WEAPON)
    record = weapon.fields(data)
    weapon.name = record.text("name")
    skill = skill_named(weapon, record.text("skill") or usual_skill)
    weapon.set(
        skill=skill,
        damage=_damage(weapon, record, skill),
        critical=record.whole("critical", "crit") or None,
        range=range_named(weapon, record.text("range")),
    )
    add_qualities(weapon, _named(record, "qualities"))
    if arc := record.text("arc"):
        weapon.notes.append(f"Fire arc: {arc}")
    weapon.notes += record.texts("notes")
    return weapon


def _damage(weapon: Entry, record: Fields, skill: str | None) -> int | str:
    """`damage` already includes Brawn, and `plus-damage` does not."""
    text = record.text("damage")
    if added := re.fullmatch(r"(?:brawn ?)?\+ ?([0-9]{1,6})", text.lower()):
        return f"+{added[1]}"
    flat, plus = record.whole("damage"), record.whole("plus-damage")
    if plus is not None and not flat:
        return f"{plus:+}"
    if flat is None and (skill in CLOSE_COMBAT or not record.has("damage")):
        weapon.warn("has no damage, so it does 0.", "damage")
    return flat or 0


def _weapons(owner: Entry, record: Fields, catalogue: Catalogue, usual_skill: str = "") -> Iterator[Entry]:
    for given in record.each("weapons"):
        name = "" if isinstance(given, dict) else tidy(str(given))
        if isinstance(given, dict):
            yield _weapon(given, usual_skill)
        elif fold(name) in catalogue:
            yield _weapon(catalogue[fold(name)], usual_skill)
        elif not says_nothing(name):
            owner.notes.append(f"Weapon: {name}")
            owner.warn(
                f'its weapon "{brief(name)}" is left out, as it is in no weapons.json. '
                "Give that file too, or put it in this folder or the one above.",
                "weapons",
            )


def _named(record: Fields, key: str) -> list[str]:
    """A list whose items are names, or tables with a name and a description."""
    names = (
        Fields(item if isinstance(item, dict) else {"name": item}, record.warn).text("name")
        for item in record.each(key)
    )
    return [name for name in names if name]


def _adversary(data: object, catalogue: Catalogue) -> Entry:
    entry = Entry(Kind.COMBATANT)
    record = entry.fields(data)
    entry.name = record.text("name")
    derived, characteristics = record.table("derived"), record.table("characteristics")
    kind = _type(entry, record)
    entry.set(type=kind, **{which.value: characteristics.whole(which) for which in Characteristic})
    ranks = _skills(entry, record)
    entry.set(
        skills=list(ranks) if kind == terms.Kind.MINION else _ranked(entry, ranks),
        soak=derived.whole("soak"),
        wound_threshold=derived.whole("wounds"),
        strain_threshold=derived.whole("strain"),
    )
    entry.require(*Characteristic, "soak", "wound_threshold")
    _read_defense(entry, derived)
    _read_talents(entry, record)
    _read_gear(entry, record)
    entry.notes += record.texts("notes")
    entry.carried = list(_weapons(entry, record, catalogue))
    for weapon in entry.carried:
        if weapon.values.get("range") == Range.CLOSE:
            weapon.set(scale=Scale.PERSONAL.value)
            weapon.warn(
                "Close is a vehicle's range. It is read as personal scale, reaching to short.", "range"
            )
    return entry


def _type(entry: Entry, record: Fields) -> str:
    text = record.text("type")
    if letters(text) in _TYPES:
        return letters(text)
    listed, strains = isinstance(record.value("skills"), list), record.table("derived").value("strain")
    kind = nearest(text, _TYPES, likeness=75) or ("minion" if listed else "nemesis" if strains else "rival")
    entry.warn(f'its type "{brief(text)}" is read as {kind}.', "type")
    return kind


def _skills(entry: Entry, record: Fields) -> dict[str, int | None]:
    given: list[tuple[str, int | None]]
    if isinstance(record.value("skills"), dict):
        table = record.table("skills")
        given = [(tidy(name), table.whole(name)) for name in table]
    else:
        given = [_rated(entry, text) for text in record.texts("skills")]
    return {skill: rank for name, rank in given if (skill := skill_named(entry, name))}


def _ranked(entry: Entry, ranks: dict[str, int | None]) -> dict[str, int]:
    if unranked := [skill for skill, rank in ranks.items() if rank is None]:
        entry.warn(f"gives no rank for {brief(', '.join(unranked))}, so each is 1.", "skills")
    return {skill: 1 if rank is None else rank for skill, rank in ranks.items()}


def _rated(entry: Entry, text: str) -> tuple[str, int | None]:
    try:
        return split_rating(text)
    except FracasError as error:
        entry.warn(f'"{brief(text)}" is left out: {error}')
        return "", None


def _read_defense(entry: Entry, derived: Fields) -> None:
    given = derived.value("defence", "defense")
    if not isinstance(given, dict):
        pair = given if isinstance(given, list) else re.split(r"[/|,]", tidy(str(given or "")))
        given = dict(zip(("melee", "ranged"), pair * 2 if len(pair) == 1 else pair, strict=False))
    defense = entry.fields(given)
    entry.set(melee_defense=defense.whole("melee") or None, ranged_defense=defense.whole("ranged") or None)
    entry.set(defense_includes_gear=True)


def _read_talents(entry: Entry, record: Fields) -> None:
    """Files put Adversary, Droid and Silhouette among talents and abilities alike."""
    others: dict[str, list[str]] = {"talents": [], "abilities": []}
    for key, kept in others.items():
        for text in _named(record, key):
            name, rating = _rated(entry, text)
            word = letters(name)
            if word == "adversary":
                entry.set(adversary=1 if rating is None else rating)
            elif word == "silhouette" and rating is not None:
                entry.set(silhouette=rating)
            elif letters(re.split(r"[(:]", name)[0]) == "droid":
                entry.set(droid=True)
            elif name:
                kept.append(text)
    if "species:droid" in map(fold, record.texts("tags")) and "droid" not in entry.values:
        entry.set(droid=True)
        entry.warn("is read as a droid, from its tags.", "droid")
    entry.set(talents=others["talents"])
    if others["abilities"]:
        entry.notes.append(f"Abilities: {'; '.join(others['abilities'])}")


def _read_gear(entry: Entry, record: Fields) -> None:
    gear = [item[:_LONGEST_ITEM].strip() for item in _named(record, "gear")]
    for item in gear:
        if "cortosis" in item.lower() and _WORN.search(item):
            # The soak and defence that it gives are already in the totals.
            entry.set(armor={"name": item, "qualities": ["Cortosis"]})
            entry.warn(f'is read as wearing Cortosis armor, from "{brief(item)}".', "armor")
    entry.set(gear=[item for item in gear if item != entry.values.get("armor", {}).get("name")])


def _vehicle(data: object, catalogue: Catalogue) -> Entry:
    vehicle = Entry(Kind.COMBATANT)
    record = vehicle.fields(data)
    vehicle.name, vehicle.aliases = record.text("name", "fullName"), (record.text("fullName"),)
    derived, characteristics = record.table("derived"), record.table("characteristics")
    defense = derived.table("defence", "defense")
    zones = {zone.value: defense.whole(zone) for zone in Zone}
    vehicle.set(
        type="vehicle",
        **{key: characteristics.whole(key) for key in ("silhouette", "speed", "handling")},
        armor_rating=derived.whole("armour", "armor"),
        hull_threshold=derived.whole("hull"),
        system_threshold=derived.whole("system"),
        zones={zone: rating for zone, rating in zones.items() if rating is not None},
    )
    vehicle.require("silhouette", "armor_rating", "hull_threshold", "system_threshold")
    vehicle.carried = list(_weapons(vehicle, record, catalogue, GUNNERY))
    for weapon in vehicle.carried:
        if "personal scale" in " ".join([weapon.name, *weapon.notes]).lower().replace("-", " "):
            weapon.set(scale=Scale.PERSONAL.value)
            weapon.warn("is read as personal scale, from its notes.", "scale")
        else:
            weapon.set(scale=Scale.PLANETARY.value)
    return vehicle
