"""Tells a sheet from a list, and refuses the versions that hold no calculated values."""

from fracas.core.errors import InvalidInput, Message
from fracas.formats.entries import Reading
from fracas.formats.fields import Fields, key_of, quietly
from fracas.formats.sources import CompanionFiles, SourceFile, Syntax

_OLDEST, _NEWEST = 2, 5
_XML_ROOTS = {"character", "template", "equipmentlist", "advantagelist", "spelllist"}
_LISTS = ("rows", "equipment", "traits", "advantages", "spells")
_FIX = "lacks the calculated values that Fracas reads. Open it in a current GCS and save it again."


def recognizes(source: SourceFile) -> bool:
    if source.syntax is Syntax.XML:
        # Another game's generator saves a character under the same root.
        return key_of(source.root) in _XML_ROOTS and not quietly(source.data).has(
            "Characteristics", "Species"
        )
    file = quietly(source.data)
    return file.has("profile") or (file.has("version") and file.has("attributes", *_LISTS))


def read(source: SourceFile, companion_files: CompanionFiles) -> Reading:
    # Every JSON file is tried here, and only one of GCS should load GURPS.
    from fracas.games.gurps.importers.gcs.character import read_character
    from fracas.games.gurps.importers.gcs.weapons import listed_weapons

    if source.syntax is Syntax.XML:
        raise InvalidInput(f"is in the old XML form of GCS, which {_FIX}")
    reading = Reading("gurps")
    file = Fields(source.data, reading.warnings.append)
    version = file.whole("version")
    if version is not None and version < _OLDEST:
        raise InvalidInput(f"is in version {version} of the GCS format, which {_FIX}")
    if version is None or version > _NEWEST:
        file.warn(f"its version is not one of {_OLDEST} to {_NEWEST}. Check the figures against GCS.")
    if file.has("profile", "attributes"):
        reading.entries = [read_character(source)]
    else:
        reading.entries = listed_weapons(file, _LISTS)
        file.warn(
            Message(
                "a list has no wielder.",
                typed="Add skill = … to each weapon that you use.",
                on_page="Give each weapon that you use a skill.",
            )
        )
    return reading
