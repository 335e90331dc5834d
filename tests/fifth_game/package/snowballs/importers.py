"""Reads a class register, which is a JSON file such as `{"pupils": [{"name": "Red", "aim": 1}]}`."""

from fracas.formats.entries import Entry, EntryKind, Reading
from fracas.formats.fields import Fields, quietly
from fracas.formats.importers import Importers
from fracas.formats.sources import CompanionFiles, SourceFile, Syntax

IMPORTERS = Importers(readers={Syntax.JSON: (__name__,)}, reads="class registers", suffixes=(".register",))


def recognizes(source: SourceFile) -> bool:
    return quietly(source.data).has("pupils")


def read(source: SourceFile, companion_files: CompanionFiles) -> Reading:
    reading = Reading("snowballs")
    for pupil in Fields(source.data, reading.warnings.append).tables("pupils"):
        child = Entry(EntryKind.COMBATANT)
        fields = child.fields(pupil.data)
        child.name = fields.text("name")
        child.set(aim=fields.whole("aim"), warmth=fields.whole("warmth"))
        child.require("aim")
        reading.entries.append(child)
    return reading
