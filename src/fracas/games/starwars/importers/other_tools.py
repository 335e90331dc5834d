"""Recognizes the Star Wars files that Fracas does not read. Some could be mistaken for one that it does."""

from fracas.formats.fields import key_of, quietly
from fracas.formats.other_tools import format_of_records, foundry_record
from fracas.formats.sources import SourceFile, Syntax

_XML_ROOTS = {
    "adversary": "an adversary of OggDude's generator",
    "gears": "OggDude's list of gear",
    "talents": "OggDude's list of talents",
    "skills": "OggDude's list of skills",
    "forceabilities": "OggDude's list of Force abilities",
    "itemattachments": "OggDude's list of attachments",
    "itemdescriptors": "OggDude's list of item descriptors",
}
_HYPERDRIVE_KEYS = ("Soak", "Wounds", "Strain", "WoundThreshold", "BoughtTalents", "Species", "Career")


def other_format(source: SourceFile) -> str | None:
    if source.syntax is not Syntax.XML:
        return format_of_records(source, other_record)
    # The old XML of GCS has the same root.
    if key_of(source.root) == "character" and quietly(source.data).has("Characteristics", "Species"):
        return "a character of OggDude's generator"
    return _XML_ROOTS.get(key_of(source.root))


def other_record(data: object) -> str | None:
    """What one record of a JSON file is, if Fracas is known not to read it."""
    record = quietly(data)
    if record.has("Characteristics") and record.has(*_HYPERDRIVE_KEYS) and not record.has("derived", "type"):
        return "a character of the Hyperdrive generator"
    return foundry_record(data)
