"""Reads a weapon's stat line, as the book prints it, into the keys of a weapon table."""

import re
from typing import Any

from fracas.core.errors import AmbiguousInput, InvalidInput
from fracas.core.names import clean_text, nearest, stat_line, truncate
from fracas.games.starwars.skills import GUNNERY, SKILLS, find_skill, letters, read_skill
from fracas.games.starwars.terms import Range, Scale
from fracas.games.starwars.traits.reading import find_quality

EXAMPLE = "Rifle (Ranged [Heavy]; Damage 9; Critical 3; Range [Long]; Pierce 2)"
_FIGURE = re.compile(
    r"(damage|dam|dmg|critical rating|critical|crit|range|skill|scale)(?![a-z])[ :.]*(.*)", re.I
)
_ARCS = "forward|fore|front|aft|rear|port|starboard|dorsal|ventral|left|right|turret|all|any|and|or|only"
_FIRE_ARC = re.compile(rf"\bfir(?:e|ing)[ -]?arcs?(?:[ :,/&(\[]*+\b(?:{_ARCS})\b[)\]]?)+", re.I)
_KEYS = {"dam": "damage", "dmg": "damage", "crit": "critical", "critical rating": "critical"}
_SCALES = {letters(f"{scale}{suffix}"): scale for scale in Scale for suffix in ("", "scale")}


def read_stat_line(line: str) -> dict[str, Any]:
    name, figures = _name_and_figures(_cleaned(line))
    table: dict[str, Any] = {"name": name} if name else {}
    arcs = [arc.strip() for arc in _FIRE_ARC.findall(figures)]
    figures = _FIRE_ARC.sub(";", figures)
    qualities = []
    for number, part in enumerate(filter(None, (part.strip() for part in re.split(r"[;,]", figures)))):
        key, value = _figure(part, leads=number == 0)
        if key == "qualities":
            qualities.append(value)
        elif key in table:
            raise AmbiguousInput(f'"{truncate(line)}" gives its {key} twice. Keep one.')
        else:
            table[key] = value
    if "damage" not in table:
        raise InvalidInput(f'"{truncate(line)}" gives no damage. Write it like "{EXAMPLE}".')
    if arcs:
        # Only a vehicle's weapon has an arc, and the book leaves its skill unsaid.
        table = {"skill": GUNNERY} | table | {"notes": arcs}
    return table | {"qualities": qualities}


def _cleaned(line: str) -> str:
    """Without a list's bullet and a footnote's mark. The "[2]" of a closing "Pierce [2]" is its rating."""
    cleaned = stat_line(line)
    number = re.match(r" ?\[[0-9]+\]", clean_text(line).partition(cleaned or " ")[2])
    last = re.split(r"[;,]", cleaned)[-1].strip()
    quality, figure = find_quality(last), _FIGURE.fullmatch(last)
    lacks_number = (quality and quality.legal_ranks) or (figure and not figure[2])
    return cleaned + number[0] if number and lacks_number and last.count("(") == last.count(")") else cleaned


def _name_and_figures(line: str) -> tuple[str, str]:
    """The figures are in the last pair of brackets, or are the whole line."""
    if line.count("(") != line.count(")"):
        raise InvalidInput(f'the brackets in "{truncate(line)}" do not pair up. Write it like "{EXAMPLE}".')
    depth = 0
    for index in reversed(range(len(line) if line.endswith(")") else 0)):
        depth += (line[index] == ")") - (line[index] == "(")
        if not depth:
            name, inside = line[:index].strip(), line[index + 1 : -1]
            return (name, inside) if re.search(r"\b(?:dam|dmg)|;", inside, re.I) else ("", line)
    return "", line


def _figure(part: str, *, leads: bool) -> tuple[str, str]:
    if found := _FIGURE.fullmatch(part):
        key = _KEYS.get(found[1].lower(), found[1].lower())
        return key, found[2] if key == "skill" else found[2].strip("[]() ")
    if find_skill(part):
        return "skill", part
    if letters(part) in _SCALES:
        return "scale", _SCALES[letters(part)]
    if letters(part) in tuple(Range):
        return "range", letters(part)
    if leads and nearest(part, SKILLS, likeness=70):
        return "skill", str(read_skill(part))
    return "qualities", re.sub(r"(?i)^(?:special|qualities) ?:", "", part).strip()
