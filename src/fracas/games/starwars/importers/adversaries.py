"""SW Adversaries' JSON: adversaries, vehicles, and the `weapons.json` that they name weapons from."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from fracas.core.errors import FracasError
from fracas.core.names import name_key, nearest, truncate
from fracas.formats.entries import Entry, EntryKind, Reading
from fracas.formats.fields import Fields, key_of, number_in, quietly, says_nothing, tidy
from fracas.formats.other_tools import foundry_record
from fracas.formats.sources import CompanionFiles, Index, SourceFile, Syntax, missing_weapon
from fracas.games.starwars import terms
from fracas.games.starwars.force.published import published_powers
from fracas.games.starwars.importers import abbreviations
from fracas.games.starwars.importers.hyperdrive import is_character
from fracas.games.starwars.importers.spelling import (
    add_price,
    add_qualities,
    damage_given,
    range_named,
    skill_named,
    split_list,
    with_assumptions,
)
from fracas.games.starwars.skills import CLOSE_COMBAT, GUNNERY, letters
from fracas.games.starwars.terms import Characteristic, Range, Scale, Zone
from fracas.games.starwars.traits.passive import DroidStunDamage, Inferior, StunDamage, Superior
from fracas.games.starwars.traits.reading import split_rating

_COMBATANT_KEYS = ("characteristics", "derived")
_WEAPON_KEYS = ("damage", "plus-damage", "critical", "skill")
_TYPES = [
    kind.value
    for kind in (
        terms.CombatantType.MINION,
        terms.CombatantType.RIVAL,
        terms.CombatantType.NEMESIS,
        terms.CombatantType.PC,
    )
]
_WORN = re.compile(r"armou?r|plat(?:e|ing)|soak|weave|robe|suit|vest|mail", re.IGNORECASE)
_SHIELD = re.compile(r"\b(?:shield|buckler)\b", re.IGNORECASE)
_DROIDS_ONLY = re.compile(r"droids? only|only (?:affects |works on |against )?droids", re.IGNORECASE)
_NAMESAKES = {
    "Bring It Down!": "Bring It Down! (ability)",
    "Commanding Presence": "Commanding Presence (ability)",
}
"""The site's abilities that have the name of a talent and another rule. Each becomes a reminder."""
_LONGEST_ITEM = 200
_RANK_KEYS = ("ranks", "rank", "rating", "value", "count")
_NOT_FOR_FIGHTS = {"id", "page", "price", "cost", "rarity", "encumbrance", "hardpoints", "hp", "modified"}

Catalogue = Mapping[str, object]


def recognizes(source: SourceFile) -> bool:
    return any(quietly(each).has(*_COMBATANT_KEYS, *_WEAPON_KEYS) for each in _records(source))


def read(source: SourceFile, companion_files: CompanionFiles) -> Reading:
    reading = Reading("starwars")
    catalogue = companion_files.catalogue(source, "weapons.json", _weapons_by_name, reading.warnings.append)
    for number, data in enumerate(_records(source), start=1):
        record = Fields(data, reading.warnings.append)
        name = truncate(record.text("name")) or f"Record {number}"
        if is_character(data):
            record.warn(f"{name} is left out: it is a character from Hyperdrive. Give it a file of its own.")
        elif other := foundry_record(data):
            record.warn(f"{name} is left out: it is {other}.")
        elif _is_weapon(record):
            reading.entries.append(_weapon(data))
            reading.is_companion = True
        elif record.table("derived").has("hull", "system", "hull trauma", "HTT"):
            reading.entries.append(_vehicle(replace(source, data=[data]), catalogue))
        elif record.has(*_COMBATANT_KEYS, "type"):
            reading.entries.append(_adversary(replace(source, data=[data]), catalogue))
        else:
            record.warn(f"{name} is left out: it is no adversary, vehicle or weapon.")
    return reading


def _records(source: SourceFile) -> list[object]:
    """A file is a list. One adversary exported alone is a table, and so is a list under a key."""
    data = source.data
    if source.syntax is not Syntax.JSON:
        return []
    if isinstance(data, dict) and not quietly(data).has("name"):
        return [each for value in data.values() if isinstance(value, list) for each in value]
    return data if isinstance(data, list) else [data]


def _is_weapon(record: Fields) -> bool:
    return record.has(*_WEAPON_KEYS) and not record.has(*_COMBATANT_KEYS)


def _weapons_by_name(source: SourceFile) -> Index:
    records = (quietly(each) for each in reversed(_records(source)))
    return {name_key(record.text("name")): record.data for record in records if _is_weapon(record)}


def _weapon(data: object, usual_skill: str = "") -> Entry:
    weapon = Entry(EntryKind.WEAPON)
    record = weapon.fields(data)
    weapon.name = record.text("name")
    skill = skill_named(weapon, record.text("skill", "SkillKey") or usual_skill)
    weapon.set(
        skill=skill,
        damage=_damage(weapon, record, skill),
        critical=record.whole("critical", "crit") or None,
        range=range_named(weapon, record.text("range")),
    )
    add_qualities(weapon, _named(record, "qualities"))
    _warn_of_workmanship(weapon)
    if arc := record.text("arc"):
        weapon.notes.append(f"Fire arc: {arc}")
    weapon.notes += record.texts("notes")
    _read_droids_only(weapon)
    add_price(weapon, record)
    _note_unread(weapon, record)
    return weapon


def _warn_of_workmanship(weapon: Entry) -> None:
    """Some stat blocks have counted Superior or Inferior in a weapon's damage, and nothing tells which."""
    for quality in (Superior(), Inferior()):
        if quality.name in weapon.values.get("qualities", ()):
            change = f"{quality.name} changes its damage by {quality.base_damage():+}"
            weapon.warn(f"{change}, which the printed figure may have already. Check it.", "damage")


def _read_droids_only(weapon: Entry) -> None:
    """The format has no quality for Stun Damage that works only on droids, so a note says that."""
    qualities = weapon.values.get("qualities", [])
    if StunDamage.name in qualities and _DROIDS_ONLY.search(" ".join(weapon.notes)):
        qualities[qualities.index(StunDamage.name)] = DroidStunDamage.name
        weapon.warn(f"is read as having {DroidStunDamage.name}, from its notes.", "qualities")


def _note_unread(entry: Entry, *tables: Fields) -> None:
    """A figure under a key that the format does not have is probably one that the fight needs."""
    for table in dict.fromkeys(tables):
        for key in table.unread():
            text = tidy(f"{key[:100]} {table.data[key]}")
            if key_of(key) not in _NOT_FOR_FIGHTS and number_in(tidy(str(table.data[key]))) is not None:
                entry.notes.append(text)
                entry.warn(f'"{truncate(text)}" is not a figure that Fracas knows, and is kept as a note.')


def _damage(weapon: Entry, record: Fields, skill: str | None) -> int | str:
    """`damage` already includes Brawn. `plus-damage` does not, and wins where there are both."""
    flat = damage_given(record, "damage", "dam", "dmg")
    if (plus := record.whole("plus-damage")) is not None:
        if flat:
            weapon.warn(f"gives both damage {flat} and plus-damage. It is read as Brawn{plus:+}.", "damage")
        return f"{plus:+}"
    if flat is None and (skill in CLOSE_COMBAT or not record.has("damage")):
        weapon.warn("has no damage, so it does 0.", "damage")
    return flat or 0


def _weapons(
    owner: Entry, source: SourceFile, catalogue: Catalogue, usual_skill: str = ""
) -> Iterator[Entry]:
    for given in owner.fields(source.data[0]).each("weapons"):
        name = "" if isinstance(given, dict) else tidy(str(given))
        if isinstance(given, dict):
            yield _weapon(given, usual_skill)
        elif name_key(name) in catalogue:
            yield _weapon(catalogue[name_key(name)], usual_skill)
        elif not says_nothing(name):
            owner.incomplete = source
            owner.notes.append(f"Weapon: {name}")
            owner.warn(missing_weapon(name, "weapons.json"), "weapons")


def _named(record: Fields, key: str) -> list[str]:
    """Names with their ranks, from a list of texts or of tables, from a table of ranks, or from one text."""
    given = record.value(key)
    if isinstance(given, str):
        return split_list(tidy(given))
    if isinstance(given, dict) and not quietly(given).has("name", "key"):
        given = [{"name": name, "ranks": rank} for name, rank in given.items() if rank is not False]
    names = []
    for item in given if isinstance(given, list) else [given]:
        table = Fields(item if isinstance(item, dict) else {"name": item}, record.warn)
        rank = None if table.value(*_RANK_KEYS) is True else table.whole(*_RANK_KEYS)
        if name := table.text("name", "skill", "key"):
            names.append(name if rank is None else f"{name} {rank}")
        elif isinstance(item, dict) and any(item.values()):
            record.warn(f'"{tidy(truncate(item))}" in {key} has no name, so it is left out.')
    return names


def _adversary(source: SourceFile, catalogue: Catalogue) -> Entry:
    """`source` holds its record alone."""
    entry = Entry(EntryKind.COMBATANT)
    record = entry.fields(source.data[0])
    entry.name = record.text("name")
    derived, characteristics = record.table("derived") or record, record.table("characteristics")
    kind = _type(entry, record)
    entry.set(type=kind)
    for name, short_forms in abbreviations.CHARACTERISTICS.items():
        entry.set(**{name: characteristics.whole(name, *short_forms)})
    ranks = _skills(entry, record)
    entry.set(
        skills=group_skills(entry, ranks) if kind == terms.CombatantType.MINION else _ranked(entry, ranks),
        soak=derived.whole("soak", "soak value"),
        wound_threshold=derived.whole("wounds", "wound threshold", "WT"),
        strain_threshold=derived.whole("strain", "strain threshold", "ST"),
        silhouette=record.whole("silhouette"),
    )
    entry.require(*Characteristic, "soak", "wound_threshold")
    if kind in (terms.CombatantType.NEMESIS, terms.CombatantType.PC):
        entry.require("strain_threshold")
    _read_defense(entry, derived)
    _read_talents(entry, record)
    _read_gear(entry, record)
    entry.notes += record.texts("notes")
    _note_unread(entry, record, derived, characteristics)
    entry.carried = list(_weapons(entry, source, catalogue))
    for weapon in entry.carried:
        if weapon.values.get("range") == Range.CLOSE:
            weapon.set(scale=Scale.PERSONAL.value)
            weapon.warn(
                "Close is a vehicle's range. It is read as personal scale, reaching to short.", "range"
            )
        if _scale_noted(weapon) is Scale.PLANETARY:
            weapon.warn("its notes speak of planetary scale, but it is read as personal.", "scale")
    _read_shield(entry)
    return with_assumptions(entry)


def _read_shield(entry: Entry) -> None:
    """A profile lists a shield among the weapons, but it is held beside one of them."""
    shields = [weapon for weapon in entry.carried if _is_shield(weapon)]
    if len(shields) == 1 and len(entry.carried) > 1:
        entry.off_hand = shields[0]


def _is_shield(weapon: Entry) -> bool:
    guards = any(each.startswith(("Defensive", "Deflection")) for each in weapon.values.get("qualities", ()))
    return guards and bool(_SHIELD.search(weapon.name))


def _scale_noted(weapon: Entry) -> Scale | None:
    """Personal comes first, since notes say "personal scale, not planetary scale"."""
    text = " ".join([weapon.name, *weapon.notes]).lower().replace("-", " ")
    if "personal scale" in text:
        return Scale.PERSONAL
    return Scale.PLANETARY if re.search("(planetary|vehicle) scale", text) else None


def _type(entry: Entry, record: Fields) -> str:
    text = record.text("type")
    if letters(text) in _TYPES:
        return letters(text)
    listed, strains = isinstance(record.value("skills"), list), record.table("derived").value("strain")
    kind = nearest(text, _TYPES, likeness=75) or ("minion" if listed else "nemesis" if strains else "rival")
    entry.warn(f'its type "{truncate(text)}" is read as {kind}.', "type")
    return kind


def _skills(entry: Entry, record: Fields) -> dict[str, int | None]:
    given: list[tuple[str, int | None]]
    if isinstance(record.value("skills"), dict):
        table = record.table("skills")
        given = [(tidy(name), table.whole(name)) for name in table]
    else:
        given = [_rated(entry, text) for text in _named(record, "skills")]
    return {skill: rank for name, rank in given if (skill := skill_named(entry, name))}


def group_skills(entry: Entry, ranks: dict[str, int | None]) -> list[str]:
    if any(ranks.values()):
        entry.warn("a minion group's ranks come from its size, so the ranks given are left out.", "skills")
    return [skill for skill, rank in ranks.items() if rank != 0]


def _ranked(entry: Entry, ranks: dict[str, int | None]) -> dict[str, int]:
    if unranked := [skill for skill, rank in ranks.items() if rank is None]:
        entry.warn(f"gives no rank for {truncate(', '.join(unranked))}, so each is 1.", "skills")
    return {skill: 1 if rank is None else rank for skill, rank in ranks.items()}


def _rated(entry: Entry, text: str) -> tuple[str, int | None]:
    try:
        return split_rating(text)
    except FracasError as error:
        entry.warn(f'"{truncate(text)}" is left out: {error}')
        return "", None


def _read_defense(entry: Entry, derived: Fields) -> None:
    given = derived.value("defence", "defense")
    if not isinstance(given, dict):
        pair = given if isinstance(given, list) else re.split(r"[/|,]", tidy(str(given or "")))
        given = dict(zip(("melee", "ranged"), pair * 2 if len(pair) == 1 else pair, strict=False))
        if len(pair) > 2:
            entry.warn("its defence has more than two figures. The first two are melee and ranged.")
    defense = entry.fields(given)
    for kind in ("melee", "ranged"):
        rating = defense.whole(kind, kind[0]) or derived.whole(f"{kind} defence", f"{kind} defense")
        entry.set(**{f"{kind}_defense": rating or None})
    _note_unread(entry, defense)
    entry.set(defense_includes_gear=True)


def add_abilities(entry: Entry, texts: Iterable[str], skips_repeats: bool = True) -> None:
    """Files put Adversary, Droid and Silhouette among talents and abilities alike."""
    talents: list[str] = entry.values.get("talents", [])
    for text in texts:
        name, rating = _rated(entry, text)
        word = letters(name)
        if word == "adversary":
            entry.set(adversary=max(1 if rating is None else rating, entry.values.get("adversary", 0)))
        elif word == "silhouette" and rating is not None:
            entry.set(silhouette=rating)
        elif letters(re.split(r"[(:]", name)[0]) == "droid":
            entry.set(droid=True)
        elif name and not (skips_repeats and text in talents):
            talents.append(text)
    entry.set(talents=talents)


def _read_talents(entry: Entry, record: Fields) -> None:
    descriptions = {}
    for key in ("talents", "abilities"):
        renamed = _NAMESAKES if key == "abilities" else {}
        names = (renamed.get(name, name) for name in _named(record, key))
        add_abilities(entry, names, skips_repeats=key == "abilities")
        for described in map(quietly, record.each(key)):
            if description := described.text("description"):
                name = described.text("name")
                descriptions[renamed.get(name, name)] = description
    talents = entry.values.get("talents", [])
    if "species:droid" in map(name_key, record.texts("tags")) and "droid" not in entry.values:
        entry.set(droid=True)
        entry.warn("is read as a droid, from its tags.", "droid")
    upgrades, more = published_powers(talents, descriptions)
    entry.set(force_upgrades=upgrades, descriptions=descriptions | more)


def _read_gear(entry: Entry, record: Fields) -> None:
    gear = [item[:_LONGEST_ITEM].strip() for item in _named(record, "gear")]
    for item in gear:
        if "cortosis" in item.lower() and _WORN.search(item):
            # The soak and defence that it gives are already in the totals.
            entry.set(armor={"name": item, "qualities": ["Cortosis"]})
            entry.warn(f'is read as wearing Cortosis armor, from "{truncate(item)}".', "armor")
    entry.set(gear=[item for item in gear if item != entry.values.get("armor", {}).get("name")])


def _vehicle(source: SourceFile, catalogue: Catalogue) -> Entry:
    vehicle = Entry(EntryKind.COMBATANT)
    record = vehicle.fields(source.data[0])
    vehicle.name, vehicle.aliases = record.text("name", "fullName"), (record.text("fullName"),)
    derived, characteristics = record.table("derived"), record.table("characteristics")
    defense = derived.table("defence", "defense")
    zones = {zone.value: defense.whole(zone) for zone in Zone}
    vehicle.set(
        type="vehicle",
        **{key: characteristics.whole(key) for key in ("silhouette", "speed", "handling")},
        armor_rating=derived.whole("armour", "armor"),
        hull_threshold=derived.whole("hull", "hull trauma", "HTT"),
        system_threshold=derived.whole("system", "system strain", "SST"),
        zones={zone: rating for zone, rating in zones.items() if rating is not None},
    )
    vehicle.require("silhouette", "speed", "armor_rating", "hull_threshold", "system_threshold")
    vehicle.notes += record.texts("notes")
    _note_unread(vehicle, record, derived, characteristics, defense)
    vehicle.carried = list(_weapons(vehicle, source, catalogue, GUNNERY))
    for weapon in vehicle.carried:
        if _scale_noted(weapon) is Scale.PERSONAL:
            weapon.set(scale=Scale.PERSONAL.value)
            weapon.warn("is read as personal scale, from its notes.", "scale")
        else:
            weapon.set(scale=Scale.PLANETARY.value)
    return with_assumptions(vehicle)
