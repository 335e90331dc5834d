"""The trees of traits, spells and equipment, under the names that each version of GCS gives their parts."""

from collections.abc import Iterator

from fracas.core.names import clean_text
from fracas.formats.fields import Fields, tidy
from fracas.games.gurps.importers.records import Modifier


def walk(parent: Fields, *keys: str) -> Iterator[Fields]:
    """Every row at any depth, less those that are switched off and all that they hold."""
    for row in parent.tables(*keys):
        if not row.flag("disabled"):
            yield row
            yield from walk(row, "children")


def is_equipped(item: Fields) -> bool:
    """GCS does not count an item of which none is left."""
    return item.flag("equipped") and item.number("quantity") != 0


def name_of(row: Fields) -> str:
    return _filled(row, row.text("name", "description"))


def notes_of(row: Fields) -> str:
    return row.table("calc").text("resolved_notes") or _filled(row, row.text("local_notes", "notes"))


def modifiers_of(row: Fields) -> list[Modifier]:
    return [
        Modifier(
            clean_text(_filled(row, name_of(each))),
            clean_text(_filled(row, notes_of(each))),
            each.whole("levels"),
        )
        for each in walk(row, "modifiers")
        if not each.has("children")
    ]


def features_of(row: Fields) -> Iterator[tuple[Fields, float]]:
    """Its own features and those of its modifiers, each with its amount at the row's level."""
    for holder in (row, *walk(row, "modifiers")):
        for feature in holder.tables("features"):
            levelled = row if holder.flag("use_level_from_trait") else holder
            times = _levels(levelled) if feature.flag("per_level", "leveled") else 1
            yield feature, (feature.number("amount") or 0) * times


def _levels(row: Fields) -> float:
    calculated = row.table("calc").number("current_level")
    return (row.number("levels", "level") or 0) if calculated is None else calculated


def _filled(row: Fields, text: str) -> str:
    """Version 5 leaves `@Placeholder@` in the text, and lists the replacements beside it."""
    if "@" not in text:
        return text
    replacements = row.table("replacements")
    parts = text.split("@")
    parts[1::2] = [replacements.text(key) or f"@{key}@" for key in parts[1::2]]
    return tidy("".join(parts)) if len(parts) % 2 else text
