"""OggDude's XML: lists of weapons and armor, and a file for each vehicle."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from fracas.core.names import truncate
from fracas.formats.entries import Entry, EntryKind, Reading
from fracas.formats.fields import Fields, key_of, quietly
from fracas.formats.sources import CompanionFiles, Index, SourceFile, Syntax, missing_weapon
from fracas.games.starwars.importers.mods import dice_texts, listed_in, mod_texts, prose, skill_of
from fracas.games.starwars.importers.oggdude_lists import ONLY_FOR_KEYS
from fracas.games.starwars.importers.spelling import (
    add_price,
    add_qualities,
    damage_given,
    range_named,
    skill_named,
    with_assumptions,
)
from fracas.games.starwars.skills import CLOSE_COMBAT
from fracas.games.starwars.terms import Range, Scale, Zone
from fracas.games.starwars.traits.reading import find_quality
from fracas.games.starwars.weapons.mods import DiceMod, read_mod

_RECORDS = {"weapon": "weapon", "armor": "armor", "armour": "armor", "vehicle": "vehicle"}
_COMBAT_MOD = re.compile(
    r"DAM|CRIT|RANGE|SOAK|DEF|MELEEDEF|NOSTUN|BOOST|SETBACK|ADVADD|SUCC|THR|DIFF|UPGRADE|USERANG|QUALADV"
)
"""How the keys start of mods that change an attack."""

_SMALLEST_VEHICLE = 2
SECOND_WAY = "has a second way to attack, which is kept only as a note."

Catalogue = Mapping[str, list[object]]


def recognizes(source: SourceFile) -> bool:
    return _holds(source) is not None or any(each.is_in(source) for each in ONLY_FOR_KEYS)


def read(source: SourceFile, companion_files: CompanionFiles) -> Reading:
    reading = Reading("starwars", is_companion=_holds(source) != "vehicle")
    if _holds(source) is None:
        return reading
    records = list(_records(source, reading.warnings))
    if _holds(source) == "vehicle":
        catalogue = companion_files.catalogue(source, "Weapons.xml", _weapons_by_key, reading.warnings.append)
        reading.entries = [
            _vehicle(replace(source, root="Vehicle", data=each), catalogue) for each in records
        ]
    else:
        reading.entries = list(map(_listed_weapon if _holds(source) == "weapon" else read_armor, records))
    return reading


def _holds(source: SourceFile) -> str | None:
    return _RECORDS.get(key_of(source.root).removesuffix("s")) if source.syntax is Syntax.XML else None


def _records(source: SourceFile, warnings: list[str]) -> Iterator[object]:
    if key_of(source.root) in _RECORDS:
        yield source.data
        return
    file = Fields(source.data, warnings.append)
    for tag, content in file.data.items():
        if _RECORDS.get(key_of(tag)) == _holds(source):
            yield from (record.data for record in Fields({tag: content}, file.warn).tables(tag))
        else:
            file.warn(f"<{truncate(tag)}> stands outside any {_holds(source)}, and is left out.")


def _weapons_by_key(source: SourceFile) -> Index:
    index: Index = {}
    for record in _records(source, []) if _holds(source) == "weapon" else ():
        index.setdefault(quietly(record).text("Key").upper(), []).append(record)
    return index


def _begin(kind: EntryKind, data: object) -> tuple[Entry, Fields]:
    entry = Entry(kind)
    record = entry.fields(data)
    entry.name, entry.aliases = record.text("Name", "Key"), (record.text("Key"),)
    return entry, record


def read_weapon(data: object) -> Entry:
    weapon, record = _begin(EntryKind.WEAPON, data)
    skill, band = skill_named(weapon, record.text("SkillKey")), _range(weapon, record)
    weapon.set(
        skill=skill,
        damage=_damage(weapon, record, skill),
        critical=record.whole("Crit") or None,
        range=band,
        scale=_scale(weapon, record, band),
    )
    if band is None and skill not in CLOSE_COMBAT:
        weapon.warn("has no range, so no target is too far for it.", "range")
    _read_qualities(weapon, record, [mod for mod in _mods(record) if find_quality(mod.text("Key"))])
    _read_mods(weapon, record)
    add_price(weapon, record)
    return weapon


def _listed_weapon(data: object) -> Entry:
    """Only a weapon that is not yet mounted needs to say what could mount it."""
    weapon, record = read_weapon(data), quietly(data)
    if record.text("Type").lower() == "vehicle":
        weapon.set(min_silhouette=max(_SMALLEST_VEHICLE, record.whole("SizeLow") or 0))
    return weapon


def _range(weapon: Entry, record: Fields) -> str | None:
    """Newer files have `RangeValue`, older ones `Range`, and some have both."""
    texts = (record.text(key).lower().removeprefix("wr") for key in ("RangeValue", "Range"))
    band, older = (range_named(weapon, text) for text in texts)
    if band and older and band != older:
        weapon.warn(f"has two ranges, {band} and {older}. The first is used.", "range")
    return band or older


def _damage(weapon: Entry, record: Fields, skill: str | None) -> int | str:
    flat, added = damage_given(record, "Damage"), record.whole("DamageAdd")
    if flat is None and added is None and skill not in CLOSE_COMBAT:
        weapon.warn("has no damage, so it does 0.", "damage")
    if flat and added:
        charges = "explosive" in record.text("Type").lower()
        weapon.notes.append(f"Damage {added:+} for each added charge" if charges else f"DamageAdd {added}")
        weapon.warn(f"does a flat {flat} damage. Its extra {added:+} is kept as a note.", "damage")
    if flat:
        return flat
    return f"{added or 0:+}" if added or skill in CLOSE_COMBAT else 0


def _scale(weapon: Entry, record: Fields, band: str | None) -> str | None:
    """Stated only where the game's default might be wrong."""
    stated, mounted = record.text("Scale").lower(), record.text("Type").lower() == "vehicle"
    if "personalrange" in stated:
        weapon.warn(
            "its scale may mean planetary damage at personal ranges. It is read as personal, "
            "so multiply its damage by 10 if it does.",
            *("scale", "damage"),
        )
    if Scale.PERSONAL in stated:
        return Scale.PERSONAL.value
    if mounted or Scale.PLANETARY in stated or "vehicle" in stated:
        return Scale.PLANETARY.value
    return Scale.PERSONAL.value if band == Range.CLOSE else None


def _read_qualities(item: Entry, record: Fields, mods: Iterable[Fields] = ()) -> None:
    """The generator adds up the ratings of a quality that is listed twice, or also given by a mod."""
    groups = record.tables("Qualities")
    counts: dict[str, list[int]] = {}
    for quality in (*(each for group in groups for each in group.tables("Quality")), *mods):
        known = find_quality(key := quality.text("Key"))
        # An unrated quality is often saved with a Count of 1.
        rated = not known or known.legal_ranks
        counts.setdefault(key.upper(), []).extend([quality.whole("Count") or 0] if rated else [])
    texts = []
    for key, ratings in counts.items():
        total = sum(rating or 1 for rating in ratings) if len(ratings) > 1 else sum(ratings)
        texts.append(f"{key} {total}" if key and total else key)
        if key and len(ratings) > 1:
            item.warn(f"{truncate(key)} is given more than once, and adds up to {total}.", "qualities")
    for group in groups:
        for tag in group:
            if key_of(tag) != "quality" and (rating := group.text(tag).lower()) != "false":
                texts.append(f"{tag[:100]} {rating.removesuffix('true')}")
    add_qualities(item, texts)


def _mods(record: Fields) -> list[Fields]:
    return listed_in(record, "BaseMods", "Mod")


def _read_mods(item: Entry, record: Fields) -> None:
    """Its qualities are read apart, and a mod that adds dice is never in its figures."""
    applied = []
    for mod in _mods(record):
        key, texts = mod.text("Key"), mod_texts([mod])
        title = f"{key} {mod.text('Count')}".strip()
        adds_dice = [text for text in texts if isinstance(read_mod(text), DiceMod)]
        # NOSTUN may be applied whether or not the record has counted it.
        is_safe = key == "NOSTUN" or (adds_dice and (key or mod.has("DieModifiers")))
        if item.kind is not EntryKind.COMBATANT and is_safe:
            applied += texts
            continue
        item.notes += filter(None, [prose(mod.text("MiscDesc")), key and f"Mod {title}", *dice_texts(mod)])
        if _COMBAT_MOD.match(key.upper()) and not find_quality(key):
            # Some records have already counted such a mod in their figures, and nothing tells which.
            item.warn(
                f"its built-in mod {truncate(title)} is kept only as a note. Check its figures.", "mods"
            )
    item.set(mods=applied)
    for mode in listed_in(record, "WeaponModifiers", "WeaponModifier"):
        item.notes.append(f"Also attacks as {mode.text('UnarmedName') or 'another weapon'}")
        item.warn(SECOND_WAY)


def added_weapons(record: Fields) -> Iterator[Entry]:
    """The further weapons of an item or an attachment, such as a bayonet."""
    for mode in listed_in(record, "WeaponModifiers", "WeaponModifier"):
        skill = skill_of(mode.text("SkillKey"))
        if skill in CLOSE_COMBAT or (skill and mode.has("Damage", "DamageAdd")):
            name = mode.text("UnarmedName") or f"{record.text('Name')} (second mode)"
            yield read_weapon(mode.data | {"Name": name})


def read_armor(data: object) -> Entry:
    armor, record = _begin(EntryKind.ARMOR, data)
    armor.set(soak=record.whole("Soak") or 0, defense=record.whole("Defense", "Defence") or 0)
    armor.set(encumbrance=record.whole("Encumbrance"))
    worn = (mod for mod in _mods(record) if (known := find_quality(mod.text("Key"))) and known.fits_armor)
    _read_qualities(armor, record, worn)
    _read_mods(armor, record)
    if "cortosis" in " ".join([armor.name, *armor.notes]).lower() and "qualities" not in armor.values:
        armor.ask_for(
            "speaks of cortosis, but lists no quality.", 'qualities = ["Cortosis"] if it has it', "qualities"
        )
    return armor


def _vehicle(source: SourceFile, catalogue: Catalogue) -> Entry:
    vehicle, record = _begin(EntryKind.COMBATANT, source.data)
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
    vehicle.require("silhouette", "speed", "armor_rating", "hull_threshold", "system_threshold")
    _read_mods(vehicle, record)
    mounts = [mount for group in record.tables("VehicleWeapons") for mount in group.tables("VehicleWeapon")]
    uses = Counter(mount.text("Key").upper() for mount in mounts)
    for mount in mounts:
        key = mount.text("Key").upper()
        if key not in catalogue:
            vehicle.incomplete = source
            vehicle.notes.append(f"Weapon: {key}")
            vehicle.warn(missing_weapon(key, "Weapons.xml"), "weapons")
            continue
        first, *others = catalogue[key]
        weapon = _mounted(first, mount)
        if any(read_weapon(other).values != read_weapon(first).values for other in others[:1]):
            weapon.warn(f"another weapon has the key {truncate(key)} too. The first is used.")
        if uses[key] > 1 and (location := mount.text("Location")):
            weapon.aliases += (weapon.name,)
            weapon.name = f"{weapon.name} ({location})"
        vehicle.carried.append(weapon)
    return with_assumptions(vehicle)


def _mounted(data: object, mount: Fields) -> Entry:
    """A mount lists only the qualities that it adds to the weapon, or changes."""
    weapon = read_weapon(data)
    weapon.values.setdefault("scale", Scale.PERSONAL.value)
    _read_qualities(weapon, weapon.fields(mount.data))
    arcs = mount.table("FiringArcs")
    if facing := [arc.lower() for arc in arcs if arcs.flag(arc)]:
        weapon.notes.append(f"Fire arc: {', '.join(facing)}")
    if (count := mount.whole("Count") or 1) > 1:
        weapon.notes.append(f"{count} of these are mounted")
    return weapon
