"""The lists of OggDude's data set, in which a saved character's keys are looked up."""

from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import NamedTuple

from fracas.core.errors import Message
from fracas.core.names import truncate
from fracas.core.wording import listed
from fracas.formats.entries import Entry
from fracas.formats.fields import Fields, key_of, quietly
from fracas.formats.sources import CompanionFiles, Index, SourceFile
from fracas.games.starwars.importers.mods import unnamed_mod

_DATA_FOLDERS = ("DataCustom", "Data")


class KeyList(NamedTuple):
    file_name: str
    record: str
    """The element that holds one of its records."""
    what: str
    field: str
    """The key of a combatant that its records go into."""

    def is_in(self, source: SourceFile) -> bool:
        roots = key_of(self.file_name.removesuffix(".xml")), f"{key_of(self.record)}s"
        return key_of(source.root) in roots


WEAPONS = KeyList("Weapons.xml", "Weapon", "weapons", "weapons")
ARMOR = KeyList("Armor.xml", "Armor", "armor", "armor")
GEAR = KeyList("Gear.xml", "Gear", "gear", "gear")
TALENTS = KeyList("Talents.xml", "Talent", "talents", "talents")
ATTACHMENTS = KeyList("ItemAttachments.xml", "ItemAttachment", "attachments", "weapons")
DESCRIPTORS = KeyList("ItemDescriptors.xml", "ItemDescriptor", "mods", "weapons")
FORCE_ABILITIES = KeyList("Force Abilities.xml", "ForceAbility", "Force abilities", "talents")
SKILLS = KeyList("Skills.xml", "Skill", "skills", "skills")
SPECIES = KeyList("Species/*.xml", "Species", "species", "talents")
ONLY_FOR_KEYS = (GEAR, TALENTS, ATTACHMENTS, DESCRIPTORS, FORCE_ABILITIES, SKILLS, SPECIES)
"""These hold nothing that a scenario takes by itself."""


def _by_key(kind: KeyList, source: SourceFile) -> Index:
    if not kind.is_in(source):
        return {}
    # Each species has a file of its own.
    whole = quietly(source.data)
    records = [whole] if key_of(source.root) == key_of(kind.record) else whole.tables(kind.record)
    return {record.text("Key").upper(): record.data for record in reversed(records)}


@cache
def _indexer(kind: KeyList) -> partial[Index]:
    """`CompanionFiles` keeps an index under the function that made it."""
    return partial(_by_key, kind)


def _without_portrait(source: SourceFile) -> SourceFile:
    """The pages store the file until its lists come, and a portrait can be nine tenths of it."""
    return replace(source, data={key: each for key, each in source.data.items() if key != "Portrait"})


@dataclass
class Lists:
    """Looks up the keys of one character, and keeps those that were not found."""

    character: Entry
    source: SourceFile
    companion_files: CompanionFiles
    missing: dict[KeyList, list[str]] = field(default_factory=dict)

    def find(self, kind: KeyList, key: str) -> Fields | None:
        records = self.companion_files.catalogue(
            self.source, kind.file_name, _indexer(kind), self.character.warn, _DATA_FOLDERS
        )
        if key and key.upper() in records:
            return quietly(records[key.upper()])
        self.character.incomplete = _without_portrait(self.source)
        return None

    def require(self, kind: KeyList, key: str) -> Fields | None:
        if not (record := self.find(kind, key)):
            self.missing.setdefault(kind, []).append(key)
        return record

    def name_of_mod(self, key: str) -> str:
        if talent := self.find(TALENTS, key):
            return talent.text("Name")
        descriptor = self.find(DESCRIPTORS, key)
        return f'"{descriptor.text("ModDesc", "Name")}"' if descriptor else unnamed_mod(key)

    def warn_of_missing(self) -> None:
        for kind, keys in self.missing.items():
            names = listed(truncate(key) for key in dict.fromkeys(keys))
            text = Message(
                f"no {kind.file_name} has these keys of its {kind.what}, so they do nothing: {names}.",
                typed="Give that file too, or put it in this folder or the one above.",
                on_page="Import that file too, and they are added.",
            )
            self.character.warn(text, kind.field)
