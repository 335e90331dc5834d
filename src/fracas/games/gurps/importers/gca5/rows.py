"""In GCA5, everything that a character has is a `trait`: an attribute, an advantage, a skill or an item."""

import re

from fracas.core.names import clean_text
from fracas.formats.fields import Fields, number_in
from fracas.games.gurps.importers.records import Modifier

_LEVEL_NAME = re.compile(r'\s*(?:"([^"]*)"|\{([^}]*)\}|([^,]*))\s*(?:,|$)')
_ONLY_A_COST = ("alternative attack", "gadget/")
_PLACEHOLDER = re.compile(r"\[[^\]]*\]|%\w+%")


def rows_of(character: Fields, *groups: str) -> list[Fields]:
    """Those of these groups, less any that is switched off."""
    rows = (row for group in groups for row in character.table("traits").table(group).tables("trait"))
    return [row for row in rows if not is_set(row.text("inactive") or extended(row, "inactive"))]


def is_set(text: str) -> bool:
    """GCA writes true as -1."""
    return text.lower() in ("-1", "1", "yes", "true")


def extended(row: Fields, tag: str) -> str:
    """A tag that GCA has no element for."""
    tags = row.table("extended").tables("extendedtag")
    return next((each.text("tagvalue") for each in tags if each.text("tagname").lower() == tag), "")


def filled(text: str) -> str:
    """A library leaves `[Description]` for the player to fill in."""
    return _PLACEHOLDER.sub("", text).strip(" ,;")


def name_of(row: Fields) -> str:
    name, extension = row.text("name"), filled(row.text("nameext"))
    return f"{name} ({extension})" if extension else name


def level_of(row: Fields) -> int | None:
    level = number_in(row.text("level"))
    return None if level is None else int(level)


def level_name(holder: Fields, level: int | None) -> str:
    """A list that starts with a name in square brackets names level 0 too."""
    names = [
        next(filter(None, found.groups()), "") for found in _LEVEL_NAME.finditer(holder.text("levelnames"))
    ]
    if names[0].startswith(("#", "%")):
        # GCA makes this list by a formula.
        return ""
    names = names[1:] if names[0].startswith("[") else names
    return names[level - 1].strip() if level and 0 < level <= len(names) else ""


def modifiers_of(row: Fields) -> list[Modifier]:
    return [_modifier(each) for each in row.table("modifiers").tables("modifier")]


def uncounted_modifiers(row: Fields) -> list[Modifier]:
    """Those that an attack's calculated figures do not already hold."""
    modifiers = row.table("modifiers").tables("modifier")
    return [_modifier(each) for each in modifiers if not _is_counted(each, on_item=row.has("count"))]


def _is_counted(modifier: Fields, *, on_item: bool) -> bool:
    """An item's modifier with bonuses, such as Fine, is in its figures. Silver does more than that."""
    name = modifier.text("name").lower()
    tags = {each.text("targettag").lower() for each in modifier.table("bonuses").tables("bonus")}
    if name.startswith(_ONLY_A_COST):
        return True
    return bool(tags) and ("silver" not in name if on_item else tags <= {"skillscore", "parryscore"})


def _modifier(row: Fields) -> Modifier:
    level = level_of(row)
    notes = ", ".join(filter(None, (filled(row.text("nameext")), level_name(row, level))))
    # Only a modifier with a list of costs has levels.
    has_levels = "/" in row.text("cost") and not row.text("levelnames")
    name = clean_text(row.text("name")).lstrip("_~").removeprefix("Damage Modifier: ")
    return Modifier(name, clean_text(notes), level if has_levels else None)
