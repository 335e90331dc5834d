"""A character or an adversary that OggDude's generator has saved."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from fracas.core.names import truncate
from fracas.core.wording import listed
from fracas.formats.entries import Entry, EntryKind, Reading
from fracas.formats.fields import Fields, key_of, quietly
from fracas.formats.sources import CompanionFiles, SourceFile
from fracas.games.starwars.importers import character as shared
from fracas.games.starwars.importers import oggdude_lists as lists_of
from fracas.games.starwars.importers.adversaries import add_abilities, group_skills
from fracas.games.starwars.importers.mods import CHARACTERISTIC_KEYS, listed_in, skill_of
from fracas.games.starwars.importers.oggdude_equipment import read_equipment
from fracas.games.starwars.importers.oggdude_lists import Lists
from fracas.games.starwars.importers.species import add_species, needs_record, options_of
from fracas.games.starwars.importers.spelling import with_assumptions
from fracas.games.starwars.skills import SKILLS, letters
from fracas.games.starwars.terms import Characteristic, CombatantType
from fracas.games.starwars.traits.reading import read_talent

_ATTRIBUTES = {
    "soak": "SoakValue",
    "wound_threshold": "WoundThreshold",
    "strain_threshold": "StrainThreshold",
    "melee_defense": "DefenseMelee",
    "ranged_defense": "DefenseRanged",
    "force_rating": "ForceRating",
}
_FOE_TYPES = (CombatantType.MINION, CombatantType.RIVAL, CombatantType.NEMESIS)
_NOT_FOR_FIGHTS = {
    *("lastchanged", "notpersisted", "filename", "key", "name", "description", "source", "sources", "custom"),
    *("motivations", "oboptions", "obligations", "dutoptions", "duties", "experience", "career", "class"),
    *("hook", "attitude", "summarypriorities", "story", "credits", "morality", "grants", "usegrants"),
    *("rigger", "portrait", "autorecalc", "categories", "tags", "notes", "powerlevel", "schematics"),
    "rewards",
}


def recognizes(source: SourceFile) -> bool:
    root = key_of(source.root)
    # The old XML of GCS has a character's root too.
    return root == "adversary" or (
        root == "character" and quietly(source.data).has("Characteristics", "Species")
    )


def read(source: SourceFile, companion_files: CompanionFiles) -> Reading:
    character = Entry(EntryKind.COMBATANT)
    record, lists = character.fields(source.data), Lists(character, source, companion_files)
    is_foe = key_of(source.root) == "adversary"
    described = quietly(record.value("Description")).text("CharName")
    shared.name_character(character, described or record.text("Name"), source)
    character.set(type=_foe_type(character, record) if is_foe else CombatantType.PC.value)
    _read_figures(character, record)
    _read_skills(character, record, lists)
    _read_talents(character, record, lists, is_foe)
    _read_force_powers(character, record, lists, is_foe)
    read_equipment(character, record, lists)
    _read_species(character, record.table("Species"), lists)
    lists.warn_of_missing()
    if unread := [truncate(key) for key in record.unread() if key_of(key) not in _NOT_FOR_FIGHTS]:
        character.warn(f"these parts of its file are not read: {listed(unread)}.")
    return Reading("starwars", [with_assumptions(character)])


def _total(record: Fields, key: str) -> int | None:
    """A number is saved as a part from each source, and has no total."""
    if not isinstance(record.value(key), dict):
        return (record.whole(key) or 0) if record.has(key) else None
    ledger = record.table(key)
    parts = {key_of(tag): ledger.whole(tag) or 0 for tag in ledger if key_of(tag).endswith("ranks")}
    # These are those of the purchased ranks that cost more, so they are no source of their own.
    dearer = parts.pop("noncareerranks", 0)
    return sum(parts.values()) + max(0, dearer - parts.get("purchasedranks", 0))


def _foe_type(character: Entry, record: Fields) -> str:
    text = record.text("Type")
    if kind := next((each for each in _FOE_TYPES if letters(text).endswith(each)), None):
        return kind.value
    character.warn(f'its type "{truncate(text)}" is read as rival.', "type")
    return CombatantType.RIVAL.value


def _read_figures(character: Entry, record: Fields) -> None:
    for each in listed_in(record, "Characteristics", "CharCharacteristic"):
        key = each.text("Key", "Name")
        if (name := CHARACTERISTIC_KEYS.get(key.upper(), key.lower())) in tuple(Characteristic):
            character.set(**{name: _total(each, "Rank")})
        else:
            character.warn(f'"{truncate(key)}" is no characteristic, and is left out.')
    attributes = record.table("Attributes")
    character.set(**{field: _total(attributes, key) or None for field, key in _ATTRIBUTES.items()})
    character.set(silhouette=_total(record, "Silhouette") or None, defense_includes_gear=True)
    character.require(*Characteristic, "soak", "wound_threshold")
    if character.values["type"] in (CombatantType.PC, CombatantType.NEMESIS):
        character.require("strain_threshold")
    else:
        character.values.pop("strain_threshold", None)


def _read_skills(character: Entry, record: Fields, lists: Lists) -> None:
    is_minion = character.values["type"] == CombatantType.MINION
    ranks: dict[str, int | None] = {}
    for each in listed_in(record, "Skills", "CharSkill"):
        key, rank = each.text("Key", "Name"), _total(each, "Rank") or 0
        listed_as = lists.find(lists_of.SKILLS, key) if not skill_of(key) else None
        skill = skill_of(listed_as.text("Name") if listed_as else key)
        other = CHARACTERISTIC_KEYS.get(each.text("CharKeyOverride").upper())
        if skill and other and other != SKILLS[skill]:
            ranks[f"{skill} ({other.title()})"] = None if is_minion and each.flag("isCareer") else rank
        elif skill and (rank or (is_minion and each.flag("isCareer"))):
            ranks[skill] = None if is_minion else rank
        elif rank:
            character.notes.append(f"Skill: {key} {rank}")
            character.warn(
                f'"{truncate(key)}" is no skill that Fracas knows, and is kept as a note.', "skills"
            )
    character.set(skills=group_skills(character, ranks) if is_minion else ranks)


def _bought_talents(record: Fields, is_foe: bool) -> Iterator[tuple[Fields, int]]:
    """A specialization lists its whole tree, and a list outside one only what its owner has."""
    for tree in listed_in(record, "Specializations", "CharSpecialization"):
        yield from ((each, 1) for each in listed_in(tree, "Talents", "CharTalent") if each.flag("Purchased"))
    species = record.table("Species")
    granted = listed_in(species, "SpeciesTalents", "CharTalent")
    for option in listed_in(species, "SelectedOptions", "CharOption"):
        modifiers = listed_in(option, "TalentModifiers", "TalentModifier")
        granted += [each for each in modifiers if each.text("Key") not in [it.text("Key") for it in granted]]
    own = listed_in(record, "Talents", "CharTalent")
    for each in (*granted, *(it for it in own if is_foe or not it.has("Purchased") or it.flag("Purchased"))):
        yield each, each.whole("Ranks", "RankAdd") or 1


def _read_talents(character: Entry, record: Fields, lists: Lists, is_foe: bool) -> None:
    ranks = Counter[str]()
    for talent, count in _bought_talents(record, is_foe):
        if not (key := talent.text("Key")):
            character.warn("a talent with no key is left out.", "talents")
            continue
        known = read_talent(key).talent
        found = (lists.find if known else lists.require)(lists_of.TALENTS, key)
        name = (found and found.text("Name")) or (known.name if known else key)
        # Deadly Accuracy is one talent for each skill that is chosen for it.
        chosen = (f"{name} ({skill_of(each)})" for each in talent.table("SelectedSkills").texts("Key"))
        forms = [form.name for each in chosen if (form := read_talent(each).talent)]
        for title in forms or [name]:
            ranks[title] = ranks[title] + count if not found or found.flag("Ranked") else 1
    shared.add_talents(character, _without_force_rating(character, ranks))
    abilities = listed_in(record, "Abilities", "AdvAbility")
    add_abilities(character, filter(None, (each.text("Name") for each in abilities)))
    for each in abilities:
        shared.describe(character, each.text("Name"), each.text("Description"))


def _read_species(character: Entry, saved: Fields, lists: Lists) -> None:
    key = saved.text("SpeciesKey")
    if not (needs_record(key) and (species := lists.require(lists_of.SPECIES, key))):
        add_species(character, key, (), ())
        return
    subspecies = listed_in(species, "SubSpeciesList", "SubSpecies")
    records = [species, *(each for each in subspecies if each.text("Key") == saved.text("SubSpeciesKey"))]
    taken = {
        each.text("ChoiceKey"): each.text("OptionKey")
        for each in listed_in(saved, "SelectedOptions", "CharOption")
    }
    options = (options_of(each, lambda choice: taken.get(choice.text("Key"), "")) for each in records)
    add_species(character, species.text("Name", "Key"), records, list(chain(*options)))


def _without_force_rating(character: Entry, ranks: Counter[str]) -> dict[str, int]:
    """The stated Force rating has the talent's ranks already."""
    stated = "force_rating" in character.values
    return {name: count for name, count in ranks.items() if not (stated and letters(name) == "forcerating")}


def _read_force_powers(character: Entry, record: Fields, lists: Lists, is_foe: bool) -> None:
    bought, powers = Counter[str](), {}
    for power in (record, *listed_in(record, "ForcePowers", "CharForcePower")):
        for ability in listed_in(power, "ForceAbilities", "CharForceAbility"):
            key = ability.text("Key").upper()
            if key and (ability.flag("Purchased") or (is_foe and power is record)):
                bought[key] += (ability.whole("Upgrades") or 1) if power is record else 1
                found = lists.find(lists_of.FORCE_ABILITIES, key)
                powers[key] = (found and found.text("Power")) or (
                    "" if power is record else power.text("Name")
                )
    shared.add_force_powers(character, bought, powers)
