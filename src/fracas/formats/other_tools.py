"""Files of tools that Fracas does not read. Some look enough like one that it does to be misread."""

from pathlib import PurePath

from fracas.formats.fields import key_of, quietly
from fracas.formats.sources import Source, Syntax

_XML_ROOTS = {
    "gca5": "a character of GURPS Character Assistant (GCA5)",
    "adversary": "an adversary of OggDude's generator",
    "gears": "OggDude's list of gear",
    "talents": "OggDude's list of talents",
    "skills": "OggDude's list of skills",
    "forceabilities": "OggDude's list of Force abilities",
    "itemattachments": "OggDude's list of attachments",
    "itemdescriptors": "OggDude's list of item descriptors",
}
_HYPERDRIVE_KEYS = ("Soak", "Wounds", "Strain", "WoundThreshold", "BoughtTalents", "Species", "Career")
_FOUNDRY_KEYS = ("prototypeToken", "token", "items", "effects", "img", "_id")


def other_format(source: Source) -> str | None:
    """What the file is, if it is known to be in a format that Fracas does not read."""
    if PurePath(source.name).suffix.lower() == ".gca4":
        return "a character of GURPS Character Assistant (GCA4)"
    if source.syntax is Syntax.XML:
        # The old XML of GCS has the same root.
        if key_of(source.root) == "character" and quietly(source.data).has("Characteristics", "Species"):
            return "a character of OggDude's generator"
        return _XML_ROOTS.get(key_of(source.root))
    records = source.data if isinstance(source.data, list) else [source.data]
    return other_record(records[0]) if records and all(map(other_record, records)) else None


def other_record(data: object) -> str | None:
    """The same for one record of a JSON file."""
    record = quietly(data)
    if record.has("Characteristics") and record.has(*_HYPERDRIVE_KEYS) and not record.has("derived", "type"):
        return "a character of the Hyperdrive generator"
    if isinstance(record.value("system", "data"), dict) and record.has(*_FOUNDRY_KEYS):
        return "an export of Foundry VTT"
    return None
