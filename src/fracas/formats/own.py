"""Reads Fracas's own files as a source, such as a scenario that holds the party, or a saved import."""

from fracas.core.registry import find_game
from fracas.formats.entries import Entry, EntryKind, Reading
from fracas.formats.fields import Fields, key_of, quietly
from fracas.formats.sources import CompanionFiles, SourceFile

_LISTS = {
    EntryKind.COMBATANT: ("combatants",),
    EntryKind.WEAPON: ("weapons",),
    EntryKind.ARMOR: ("armor", "armour"),
}


def recognizes(source: SourceFile) -> bool:
    file = quietly(source.data)
    return bool(file.text("game")) and any(file.has(*keys) for keys in _LISTS.values())


def read(source: SourceFile, companion_files: CompanionFiles) -> Reading:
    warnings: list[str] = []
    file = Fields(source.data, warnings.append)
    entries = [
        Entry(kind, record.text("name"), {k: v for k, v in record.data.items() if key_of(k) != "name"})
        for kind, keys in _LISTS.items()
        for record in file.tables(*keys)
    ]
    return Reading(find_game(file.text("game")).id, entries, warnings)
