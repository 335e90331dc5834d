"""Splits a pasted character into its name, figures and rows. It knows the layout, and none of the rules.

The book prints tables, which a PDF reader copies with a row or a single cell on each line. People write
"Body 7, Mind 5, Soul 6" and lists under "Attributes:" and "Defects:".
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from fracas.core.errors import InvalidInput
from fracas.core.names import clean_text
from fracas.formats.entries import Reading
from fracas.formats.sources import CompanionFiles, SourceFile

ATTRIBUTES, DEFECTS, WEAPONS, NOTES, FIGURES = "attributes", "defects", "weapons", "notes", "figures"

_LABELS = {
    "body": "body(?: stat)?",
    "mind": "mind(?: stat)?",
    "soul": "soul(?: stat)?",
    "acv": "attack combat value|acv",
    "dcv": "defen[cs]e combat value|dcv",
    "health": "health(?: points)?|hp",
    "energy": "energy(?: points)?|ep",
    "multiplier": "damage multiplier|dm",
    "size": "size(?: rank)?",
}
_LABEL = "|".join(f"(?P<{key}>{words})" for key, words in _LABELS.items())
_NUMBER = r"[+-]?[0-9]{1,6}(?![0-9])"
_LABEL_FIRST = re.compile(rf"\b(?:{_LABEL})\b ?[:=]? ?(?P<value>{_NUMBER})", re.IGNORECASE)
_VALUE_FIRST = re.compile(rf"(?P<value>{_NUMBER}) (?:{_NUMBER} )?(?:{_LABEL})(?: ?\(.*)?", re.IGNORECASE)
_STATS = [
    re.compile(rf"\b{stat}\b(?:\s+stat\b|[ \t*|:=]{{1,8}}[0-9])|[0-9][ \t]{{1,8}}{stat}\b", re.IGNORECASE)
    for stat in ("body", "mind", "soul")
]
_CELLS = re.compile(rf"(?:{_NUMBER}|\({_NUMBER}\)| )+")
_ROW = re.compile(
    rf"(?P<level>{_NUMBER})(?: ?\((?P<effective>{_NUMBER})\))? (?P<points>{_NUMBER} )?(?P<text>.+)"
)
_HEADING = re.compile(
    r"(?:(?:value|level|rank|points) )*"
    r"(?P<title>stat|derived value|attribute|defect|weapon|note)(?:s ?: ?(?P<rest>.*)|s?:?)",
    re.IGNORECASE,
)
_COLUMN = re.compile(r"value|level|rank|points|[-=: ]*", re.IGNORECASE)
_TOTAL = re.compile(rf"(?:{_NUMBER} )?total(?: points)?:?(?: {_NUMBER})?", re.IGNORECASE)
_MARKUP = re.compile(r"^(?:[#>•·▪]+ ?|[-*] (?![0-9]))|\*\*|__")
_SECTIONS = {"attribute": ATTRIBUTES, "defect": DEFECTS, "weapon": WEAPONS, "note": NOTES}
_MOST_LINES_IN_A_ROW = 8


class Row(NamedTuple):
    section: str
    text: str
    level: int | None = None
    """This is the Level bought or the rank, if a column gives it."""
    effective_level: int | None = None


@dataclass
class PrintedCharacter:
    name: str = ""
    figures: dict[str, int] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def recognizes(source: SourceFile) -> bool:
    """It gives all three Stats. A table of weapons names them only after Drain."""
    text = re.sub(r"(?i)(?:drain|contagious)[ 0-9:(+-]{0,8}\w+", "", source.data)
    return all(stat.search(text) for stat in _STATS)


def read(source: SourceFile, companion_files: CompanionFiles) -> Reading:
    # The rules are loaded only for a file that needs them.
    from fracas.games.besm.importers.character import character_entry

    return Reading("besm", [character_entry(each) for each in _characters(source.data)])


def _characters(text: str) -> Iterator[PrintedCharacter]:
    """The book ends each character with its total of points."""
    characters, section = [PrintedCharacter()], FIGURES
    for line in _lines(text):
        if _TOTAL.fullmatch(line):
            if len(characters[-1].figures) >= len(_STATS) and characters[-1].rows and line[-1].isalpha():
                characters, section = [*characters, PrintedCharacter()], FIGURES
        elif heading := _HEADING.fullmatch(line):
            section = _SECTIONS.get(heading["title"].lower(), FIGURES)
            for item in _items(heading["rest"] or "", section):
                _place(characters[-1], item, section)
        else:
            for item in [line] if _ROW.fullmatch(line) else _items(line, section):
                _place(characters[-1], item, section)
    last = characters[-1]
    if len(characters) > 1 and not last.figures:
        characters.pop()
        characters[-1].rows += last.rows
        characters[-1].notes += filter(None, (last.name, *last.notes))
    return iter(characters)


def _lines(text: str) -> Iterator[str]:
    """A row that was broken over several lines is put together again."""
    row: list[str] = []
    for raw in text.splitlines():
        line = _MARKUP.sub("", clean_text(raw.replace("|", " "))).strip()
        if _COLUMN.fullmatch(line):
            continue
        so_far = " ".join(row)
        is_open = so_far.count("(") > so_far.count(")") and not _HEADING.fullmatch(line)
        continues = is_open or _CELLS.fullmatch(so_far) or line.startswith("(") or so_far.endswith(",")
        if row and not (continues and len(row) < _MOST_LINES_IN_A_ROW):
            yield so_far
            row = []
        row.append(line)
    if row:
        yield " ".join(row)


def _items(text: str, section: str) -> list[str]:
    """Split a list at its commas, or at its semicolons if it has any. Brackets keep an item whole."""
    if section in (FIGURES, NOTES):
        return [text] if text else []
    masked = re.sub(r'"[^"]*"|\((?:[^()]|\([^()]*\))*\)', lambda found: "_" * len(found[0]), text)
    # After a colon, a comma is part of the detail unless the next item has a Level of its own.
    comma = r",(?= ?[^,:]*(?:[0-9]|:))" if ":" in masked else ","
    cuts = [found.start() for found in re.finditer(";" if ";" in masked else comma, masked)]
    parts = (text[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(text)], strict=True))
    return [item for part in parts if (item := part.strip(" .")) and item.lower() != "none"]


def _place(character: PrintedCharacter, line: str, section: str) -> None:
    is_listed = section in (ATTRIBUTES, DEFECTS, WEAPONS)
    if section != NOTES and _read_figures(character, line, whole_line=is_listed):
        return
    if is_listed:
        character.rows.append(_row(line, section))
    elif re.match(r"(?i)weapon\b", line) and section != NOTES:
        character.rows.append(Row(WEAPONS, line))
    elif named := re.fullmatch(r"(?i)(?:character )?name ?: ?(.+)", line):
        character.notes += filter(None, [character.name])
        character.name = named[1]
    elif not (character.name or character.figures):
        character.name = line
    elif line != character.name:
        character.notes.append(line)


def _row(line: str, section: str) -> Row:
    row = _ROW.fullmatch(line)
    if not row:
        return Row(section, line)
    # An Item has a cost in points and no Level.
    if not row["points"] and re.match(r"(?i)item\b", row["text"]):
        return Row(section, row["text"])
    return Row(section, row["text"], int(row["level"]), int(row["effective"]) if row["effective"] else None)


def _read_figures(character: PrintedCharacter, line: str, *, whole_line: bool) -> bool:
    """Return whether the line gives Stats or derived values. Any other words on it are kept as a note."""
    plain = re.sub(r"\([^()]*\)", "", line).strip()
    first = _VALUE_FIRST.fullmatch(line)
    found = [first] if first else list(_LABEL_FIRST.finditer(plain))
    rest = "" if first else _LABEL_FIRST.sub("", plain).strip(" ,;./")
    if not found or (rest and (whole_line or (character.name and not _LABEL_FIRST.match(plain)))):
        return False
    for each in found:
        key, value = next(key for key in _LABELS if each[key]), int(each["value"])
        if character.figures.setdefault(key, value) != value:
            raise InvalidInput(
                f"gives {each[key]} twice, with different values. Give one character at a time."
            )
    if rest and not character.name and not _LABEL_FIRST.match(plain):
        character.name = rest.strip(" :-")
    elif rest:
        character.notes.append(line)
    return True
