"""OggDude's XML: lists of weapons and armor, and a file for each vehicle."""

from collections import Counter
from collections.abc import Iterator, Mapping

from fracas.core.names import brief
from fracas.formats.entries import Entry, Kind, Reading
from fracas.formats.fields import Fields, key_of, quietly
from fracas.formats.sources import Index, Shelf, Source, Syntax
from fracas.formats.starwars.spelling import add_qualities, range_named, skill_named
from fracas.games.starwars.qualities import find_quality
from fracas.games.starwars.skills import CLOSE_COMBAT
from fracas.games.starwars.terms import Range, Scale, Zone

_RECORDS = {"weapon": "weapon", "armor": "armor", "armour": "armor", "vehicle": "vehicle"}
_SKILL_KEYS = {
    "ASTRO": "Astrogation",
    "ATHL": "Athletics",
    "COERC": "Coercion",
    "COMP": "Computers",
    "COORD": "Coordination",
    "DECEP": "Deception",
    "DISC": "Discipline",
    "GUNN": "Gunnery",
    "LEAD": "Leadership",
    "LTSABER": "Lightsaber",
    "MECH": "Mechanics",
    "MED": "Medicine",
    "NEG": "Negotiation",
    "PERC": "Perception",
    "PILOTPL": "Piloting (Planetary)",
    "PILOTSP": "Piloting (Space)",
    "RANGHVY": "Ranged (Heavy)",
    "RANGLT": "Ranged (Light)",
    "RESIL": "Resilience",
    "SKUL": "Skulduggery",
    "STEAL": "Stealth",
    "SURV": "Survival",
    "SW": "Streetwise",
    "VIGIL": "Vigilance",
}


def recognizes(source: Source) -> bool:
    return _holds(source) is not None


def read(source: Source, shelf: Shelf) -> Reading:
    reading = Reading("starwars")
    records = list(_records(source, reading.warnings))
    if _holds(source) == "vehicle":
        catalogue = shelf.catalogue(source, "Weapons.xml", _weapons_by_key, reading.warnings.append)
        reading.entries = [_vehicle(record, catalogue) for record in records]
    else:
        reading.entries = list(map(_weapon if _holds(source) == "weapon" else _armor, records))
    return reading


def _holds(source: Source) -> str | None:
    return _RECORDS.get(key_of(source.root).removesuffix("s")) if source.syntax is Syntax.XML else None


def _records(source: Source, warnings: list[str]) -> Iterator[object]:
    if key_of(source.root) in _RECORDS:
        yield source.data
        return
    file = Fields(source.data, warnings.append)
    for tag, content in file.data.items():
        if _RECORDS.get(key_of(tag)) == _holds(source):
            yield from (record.data for record in Fields({tag: content}, file.warn).tables(tag))
        else:
            file.warn(f"<{brief(tag)}> stands outside any {_holds(source)}, and is left out.")


def _weapons_by_key(source: Source) -> Index:
    index: Index = {}
    for record in _records(source, []) if _holds(source) == "weapon" else ():
        index.setdefault(quietly(record).text("Key").upper(), record)
    return index


def _begin(kind: Kind, data: object) -> tuple[Entry, Fields]:
    entry = Entry(kind)
    record = entry.fields(data)
    entry.name, entry.aliases = record.text("Name", "Key"), (record.text("Key"),)
    return entry, record


def _weapon(data: object) -> Entry:
    weapon, record = _begin(Kind.WEAPON, data)
    key = record.text("SkillKey")
    skill = skill_named(weapon, _SKILL_KEYS.get(key.upper(), key))
    band = range_named(weapon, record.text("RangeValue", "Range").lower().removeprefix("wr"))
    weapon.set(
        skill=skill,
        damage=_damage(weapon, record, skill),
        critical=record.whole("Crit") or None,
        range=band,
        scale=_scale(record, band),
    )
    if band is None and skill not in CLOSE_COMBAT:
        weapon.warn("has no range, so no target is too far for it.", "range")
    add_qualities(weapon, _qualities(record))
    _note_extras(weapon, record)
    return weapon


def _damage(weapon: Entry, record: Fields, skill: str | None) -> int | str:
    flat, added = record.whole("Damage"), record.whole("DamageAdd")
    if flat and added:
        charges = "explosive" in record.text("Type").lower()
        weapon.notes.append(f"Damage {added:+} for each added charge" if charges else f"DamageAdd {added}")
        weapon.warn(f"does a flat {flat} damage. Its extra {added:+} is kept as a note.", "damage")
    if flat:
        return flat
    return f"{added or 0:+}" if added or skill in CLOSE_COMBAT else 0


def _scale(record: Fields, band: str | None) -> str | None:
    """Stated only where the game's default might be wrong."""
    stated, mounted = record.text("Scale").lower(), record.text("Type").lower() == "vehicle"
    if Scale.PERSONAL in stated:
        return Scale.PERSONAL.value
    if mounted or Scale.PLANETARY in stated or "vehicle" in stated:
        return Scale.PLANETARY.value
    return Scale.PERSONAL.value if band == Range.CLOSE else None


def _qualities(record: Fields) -> Iterator[str]:
    for group in record.tables("Qualities"):
        for quality in group.tables("Quality"):
            key, count = quality.text("Key"), quality.whole("Count")
            known = find_quality(key)
            # An unrated quality is often saved with a Count of 1.
            yield f"{key} {count}" if key and count and (not known or known.legal_ranks) else key
        for tag in group:
            if key_of(tag) != "quality" and (rating := group.text(tag).lower()) != "false":
                yield f"{tag[:100]} {rating.removesuffix('true')}"


def _mods(record: Fields) -> list[Fields]:
    return [mod for group in record.tables("BaseMods") for mod in group.tables("Mod")]


def _note_extras(item: Entry, record: Fields) -> None:
    for mod in _mods(record):
        key = mod.text("Key")
        if text := mod.text("MiscDesc") or (key and f"Mod {key} {mod.text('Count')}".strip()):
            item.notes.append(text)
    for group in record.tables("WeaponModifiers"):
        for mode in group.tables("WeaponModifier"):
            item.notes.append(f"Also attacks as {mode.text('UnarmedName') or 'another weapon'}")
            item.warn("has a second way to attack, which is kept only as a note.")


def _armor(data: object) -> Entry:
    armor, record = _begin(Kind.ARMOR, data)
    armor.set(soak=record.whole("Soak") or 0, defense=record.whole("Defense", "Defence") or 0)
    armor.set(encumbrance=record.whole("Encumbrance"))
    built_in = (find_quality(mod.text("Key")) for mod in _mods(record))
    add_qualities(armor, [*_qualities(record), *(each.name for each in built_in if each and each.fits_armor)])
    _note_extras(armor, record)
    if "cortosis" in " ".join([armor.name, *armor.notes]).lower() and "qualities" not in armor.values:
        armor.warn(
            'speaks of cortosis, but lists no quality. Add qualities = ["Cortosis"] if it has it.',
            "qualities",
        )
    return armor


def _vehicle(data: object, catalogue: Mapping[str, object]) -> Entry:
    vehicle, record = _begin(Kind.COMBATANT, data)
    zones = {zone.value: record.whole(f"Def{zone}") for zone in Zone}
    vehicle.set(
        type="vehicle",
        silhouette=record.whole("Silhouette"),
        speed=record.whole("Speed"),
        handling=record.whole("Handling"),
        armor_rating=record.whole("Armor", "Armour"),
        hull_threshold=record.whole("HullTrauma"),
        system_threshold=record.whole("SystemStrain"),
        zones={zone: defense for zone, defense in zones.items() if defense is not None},
    )
    vehicle.require("silhouette", "armor_rating", "hull_threshold", "system_threshold")
    mounts = [mount for group in record.tables("VehicleWeapons") for mount in group.tables("VehicleWeapon")]
    uses = Counter(mount.text("Key").upper() for mount in mounts)
    for mount in mounts:
        key = mount.text("Key").upper()
        if key not in catalogue:
            vehicle.warn(
                f'its weapon "{brief(key)}" is left out, as it is in no Weapons.xml. '
                "Give that file too, or put it in this folder or the one above.",
                "weapons",
            )
            continue
        weapon = _mounted(catalogue[key], mount)
        if uses[key] > 1 and (location := mount.text("Location")):
            weapon.aliases += (weapon.name,)
            weapon.name = f"{weapon.name} ({location})"
        vehicle.carried.append(weapon)
    return vehicle


def _mounted(data: object, mount: Fields) -> Entry:
    """A mount lists only the qualities that it adds to the weapon, or changes."""
    weapon = _weapon(data)
    weapon.values.setdefault("scale", Scale.PERSONAL.value)
    add_qualities(weapon, _qualities(weapon.fields(mount.data)))
    arcs = mount.table("FiringArcs")
    if facing := [arc.lower() for arc in arcs if arcs.flag(arc)]:
        weapon.notes.append(f"Fire arc: {', '.join(facing)}")
    if (count := mount.whole("Count") or 1) > 1:
        weapon.notes.append(f"{count} of these are mounted")
    return weapon
