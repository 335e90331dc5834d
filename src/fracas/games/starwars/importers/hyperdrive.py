"""A character that the Hyperdrive generator has exported. It embeds OggDude's records."""

import re
from collections import Counter
from collections.abc import Iterator

from fracas.core.names import truncate
from fracas.core.wording import listed
from fracas.formats.entries import Entry, EntryKind, Reading
from fracas.formats.fields import Fields, quietly
from fracas.formats.sources import CompanionFiles, SourceFile
from fracas.games.starwars.importers import abbreviations
from fracas.games.starwars.importers import character as shared
from fracas.games.starwars.importers.mods import (
    CHARACTERISTIC_KEYS,
    listed_in,
    mod_texts,
    raises_a_figure,
    skill_of,
)
from fracas.games.starwars.importers.oggdude import added_weapons, read_armor, read_weapon
from fracas.games.starwars.importers.species import add_species, needs_record, options_of
from fracas.games.starwars.importers.spelling import with_assumptions
from fracas.games.starwars.skills import SKILLS, letters
from fracas.games.starwars.terms import Characteristic, CombatantType
from fracas.games.starwars.traits.reading import find_quality

_OWN_KEYS = ("Soak", "Wounds", "Strain", "WoundThreshold", "BoughtTalents", "Species", "Career")


def is_character(data: object) -> bool:
    record = quietly(data)
    return record.has("Characteristics") and record.has(*_OWN_KEYS) and not record.has("derived", "type")


def recognizes(source: SourceFile) -> bool:
    return bool(_records(source)) and all(map(is_character, _records(source)))


def _records(source: SourceFile) -> list[object]:
    return source.data if isinstance(source.data, list) else [source.data]


def read(source: SourceFile, companion_files: CompanionFiles) -> Reading:
    return Reading("starwars", [each for data in _records(source) for each in _entries(data, source)])


def _entries(data: object, source: SourceFile) -> list[Entry]:
    """The character, and the armor that it does not wear."""
    character = Entry(EntryKind.COMBATANT)
    record = character.fields(data)
    shared.name_character(character, record.text("Name"), source)
    _read_figures(character, record)
    _read_skills(character, record)
    _read_talents(character, record)
    weapons = sorted(_carried(record, "Weapons"), key=lambda each: not each.flag("Equipped"))
    shared.add_weapons(character, (each for item in weapons for each in _weapons(item)))
    spare = _read_armor(character, record)
    _read_gear(character, record)
    _read_species(character, record)
    stored = (each for each in (*record.tables("Weapons"), *record.tables("Gear")) if _is_stored(each))
    shared.leave_behind(character, [each.text("Name", "Key") for each in stored])
    for key in ("SignatureAbilities", "Vehicles"):
        if names := [quietly(each).text("Name", "Key") or "one" for each in record.each(key)]:
            character.notes.append(f"{key}: {', '.join(names)}")
    if record.each("SignatureAbilities"):
        character.warn("its signature abilities are kept only as a note.")
    # `Stats` only repeats the qualities and mods of what is equipped.
    if changed := [truncate(key) for key in record.table("Modifiers").unread() if key != "Stats"]:
        character.warn(f"its own modifiers of {listed(changed)} are not read. Check its figures.")
    return [with_assumptions(character), *spare]


def _is_stored(item: Fields) -> bool:
    """An item that was just bought has no mark."""
    return item.has("Carried") and not (item.flag("Carried") or item.flag("Equipped"))


def _carried(record: Fields, key: str) -> list[Fields]:
    return [each for each in record.tables(key) if not _is_stored(each)]


def _species_parts(record: Fields) -> list[Fields]:
    """The species' record, and each of its options that the character has."""
    species = quietly(record.value("Species"))
    return [species, *options_of(species, lambda choice: choice.text("Selected"))]


def _read_species(character: Entry, record: Fields) -> None:
    """Its talents are among the bought ones already."""
    given, (species, *options) = record.value("Species"), _species_parts(record)
    if isinstance(given, str):
        add_species(character, given, (), ())
        if needs_record(given):
            character.warn(f"its file only names its species, {truncate(given)}, so that does nothing.")
    else:
        add_species(character, species.text("Name", "Key"), [species], options)


def _read_figures(character: Entry, record: Fields) -> None:
    characteristics, defense = record.table("Characteristics"), record.table("Defense", "Defence")
    character.set(type=CombatantType.PC.value)
    for name, short_forms in abbreviations.CHARACTERISTICS.items():
        character.set(**{name: characteristics.whole(name, *short_forms)})
    for kind, key in (("wound", "Wounds"), ("strain", "Strain")):
        # `Wounds` and `Strain` are thresholds, and no field is known to hold the harm that it has taken.
        usual, other = record.whole(key), record.whole(f"{kind}Threshold")
        character.set(**{f"{kind}_threshold": max(usual or 0, other or 0) or None})
        if usual and other and usual != other:
            problem = f"gives {key} {usual} and a threshold of {other}. The higher is read as the threshold."
            character.warn(problem, f"{kind}_threshold")
    character.set(
        soak=record.whole("Soak") or None,
        melee_defense=defense.whole("Melee") or None,
        ranged_defense=defense.whole("Ranged") or None,
        defense_includes_gear=True,
        force_rating=record.whole("ForceRating") or None,
    )
    character.require(*Characteristic, "soak", "wound_threshold", "strain_threshold")


def _read_skills(character: Entry, record: Fields) -> None:
    """A skill's `value` has only the ranks that were bought. The free ones are listed by their source."""
    free = [*record.texts("CareerRanks"), *record.texts("SpecRanks")]
    free += quietly(record.value("Species")).texts("SelectedSkills")
    ranks, rolled_with = Counter(skill_of(name) or name for name in free), {}
    for part in _species_parts(record):
        for each in listed_in(part, "SkillModifiers", "SkillModifier"):
            ranks[skill_of(each.text("Key")) or each.text("Key")] += each.whole("RankStart", "RankAdd") or 0
    for each in record.tables("Skills"):
        name = each.text("skill", "Name", "Key")
        skill = skill_of(each.text("Key")) or skill_of(name) or name
        ranks[skill] += each.whole("value") or 0
        if (other := each.text("characteristic").lower()) in tuple(Characteristic):
            rolled_with[skill] = other
    skills = {}
    for skill, rank in ranks.items():
        if skill in SKILLS and (other := rolled_with.get(skill, SKILLS[skill])) != SKILLS[skill]:
            skills[f"{skill} ({other.title()})"] = rank
        elif rank and skill in SKILLS:
            skills[skill] = rank
        elif rank:
            character.notes.append(f"Skill: {skill} {rank}")
            character.warn(
                f'"{truncate(skill)}" is no skill that Fracas knows, and is kept as a note.', "skills"
            )
    character.set(skills=skills)


def _bought(record: Fields, key: str) -> Iterator[tuple[str, Fields, int]]:
    """The list has every talent of its trees, with a count of 0 for those that were not bought."""
    for each in record.tables(key):
        data, count = each.table("data") or each, each.whole("count") if each.has("count") else 1
        if count and count > 0 and (name := each.text("key") or data.text("Key", "Name")):
            yield name, data, count


def _read_talents(character: Entry, record: Fields) -> None:
    ranks = Counter[str]()
    for key, talent, count in _bought(record, "BoughtTalents"):
        name = talent.text("Name") or key
        if not (letters(name) == "forcerating" and "force_rating" in character.values):
            ranks[name] += count if talent.flag("Ranked") or not talent.has("Name") else 1
    shared.add_talents(character, ranks)
    abilities = list(_bought(record, "BoughtPowers"))
    shared.add_force_powers(
        character,
        {key.upper(): count for key, _, count in abilities},
        {key.upper(): ability.text("Power") for key, ability, _ in abilities},
    )


def _weapons(item: Fields) -> Iterator[tuple[Entry, Fields, int]]:
    # Everyone has Unarmed, and Hyperdrive's own has its owner's talents in its figures.
    if item.text("Key").upper() != "UNARMED":
        yield _fitted(read_weapon(_with_plain_qualities(item)), item), item, item.whole("Quantity") or 1
        for source in (item, *item.tables("Attachments")):
            yield from ((each, quietly({}), 1) for each in added_weapons(source))


def _with_plain_qualities(item: Fields) -> dict[str, object]:
    """An attachment's mods are copied among the qualities, also those that are no quality."""
    qualities = listed_in(item, "Qualities", "Quality")
    removed = {
        each.text("Key").removeprefix("REMQUAL") for each in qualities if "REMQUAL" in each.text("Key")
    }
    kept = [
        each.data
        for each in qualities
        if (key := each.text("Key"))
        and key not in removed
        and (find_quality(key) or not each.has("FromAttachment"))
    ]
    return item.data | {"Qualities": {"Quality": kept}}


def _fitted(entry: Entry, item: Fields) -> Entry:
    """Hyperdrive writes an item's figures and qualities with its attachments counted."""
    entry.name = item.text("Rename", "CustomName") or entry.name
    if item.table("TalentMods").value("ICBuffs"):
        entry.warn("its figures have a talent such as Burly, which Fracas may add again. Check them.")
    tables = []
    for attachment in item.tables("Attachments"):
        base = mod_texts(listed_in(attachment, "BaseMods", "Mod"))
        mods = mod_texts(_installed(item, attachment))
        table = shared.attachment_table(attachment.text("Name", "Key") or "Unnamed attachment", base, mods)
        tables.append(table | {"included": True})
        if item.has("Defense") and item.value("Defense") is None:
            # It writes null where a mod has added to a defense that the record lacked.
            lost = [text for text in (*base, *mods) if re.fullmatch("Defense [+-]?[0-9]+", text)]
            entry.set(defense=entry.values.get("defense", 0) + sum(int(text.split()[1]) for text in lost))
    entry.set(attachments=tables)
    return entry


def _installed(item: Fields, attachment: Fields) -> Iterator[Fields]:
    """`ModStates` has a flag for each rank of a mod, under the keys of item, attachment and mod."""
    states = item.table("ModStates").data
    for mod in listed_in(attachment, "AddedMods", "Mod"):
        ending = f"-{attachment.text('Key')}-{mod.text('Key') or 'undefined'}"
        state = quietly(next((each for key, each in states.items() if key.endswith(ending)), None))
        failed = {number for number, flag in enumerate(state.each("failed")) if flag is True}
        ranks = sum(flag is True and n not in failed for n, flag in enumerate(state.each("installed")))
        if ranks:
            yield Fields(mod.data | {"Count": ranks}, mod.warn)


def _read_armor(character: Entry, record: Fields) -> list[Entry]:
    """Return the suits that it does not wear. With no mark on any, its soak tells whether it wears one."""
    items = record.tables("Armor", "Armour")
    suits = [(_fitted(read_armor(_with_plain_qualities(item)), item), item) for item in items]
    if any(item.has("Equipped", "Worn") for item in items):
        worn = [each for each in suits if each[1].flag("Equipped", "Worn")]
    else:
        bare, soak = character.values.get("brawn", 0), character.values.get("soak")
        worn = [each for each in suits if soak is None or soak >= bare + each[0].values["soak"]]
        worn.sort(key=lambda each: -each[0].values["soak"])
        if suits and not worn:
            problem = f"its soak of {soak} is too low to include {suits[0][0].name}, so it wears no armor."
            character.ask_for(problem, 'armor = { from = "FILE" } and a new soak to wear it', "armor")
    for armor, item in worn[:1]:
        shared.wear(character, armor)
        shared.add_weapons_of(character, item, *item.tables("Attachments"))
    spare = [each[0] for each in suits if each not in worn[:1]]
    shared.add_gear(character, Counter(each.name for each in spare if each.name))
    return spare


def _read_gear(character: Entry, record: Fields) -> None:
    counts = Counter[str]()
    for item in _carried(record, "Gear"):
        name = item.text("Name", "Key") or "Unnamed item"
        counts[name] += item.whole("Quantity") or 1
        shared.note_gear_dice(character, name, item)
        shared.add_weapons_of(character, item)
        mods = (mod.text("Key") for mod in listed_in(item, "BaseMods", "Mod"))
        keys = [
            CHARACTERISTIC_KEYS.get(key, skill_of(key) or key).title() for key in mods if raises_a_figure(key)
        ]
        if keys:
            character.warn(
                f"{name} raises {listed(keys)}, which is not added. Check that its figures have it."
            )
    shared.add_gear(character, counts)
