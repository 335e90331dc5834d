"""The columns of a GURPS weapon table as the book prints them, which tools and spreadsheets all follow."""

import re
from math import ceil
from typing import Any

from fracas.core.errors import FracasError
from fracas.core.names import clean_text, truncate
from fracas.formats.entries import Entry
from fracas.formats.fields import number_in, says_nothing, with_decimal_points
from fracas.games.gurps.weapons.damage_line import split_damage
from fracas.games.gurps.weapons.statline import rates_of_fire, read_line, shots_and_reload

_PER_POINT = re.compile(r" ?(?:/|\bper ) ?((?:\d+ )?(?:points?|energy|fp|seconds?|levels?))\b", re.IGNORECASE)
_NOT_APPLIED = re.compile(r"(?<=\bex)/[12]\b| (?:nbt|nw)\b")
"""GCA's marks for a blast that falls off slowly, No Blunt Trauma and No Wounding."""
_SHAPE_AND_EFFECT = {"area", "cone", "dissipation", "resist", "effect", "ignores_dr"}
_RANGES = {"half_damage", "min_range", "max_range"}
_TIMES_ST = re.compile(r"\bst ?[x*] ?|\bx (?=[0-9.])")
_RATE = r"[0-9]{1,4}(?: ?x ?[0-9]{1,4})?!?"
_RATES = re.compile(rf"({_RATE})(?: ?/ ?({_RATE}))?")
_SHOTS = re.compile(r"(?:t|[0-9,]+(?: ?\+ ?[0-9]+)?) ?(?:\([0-9]+i?\))?")
_REACH = re.compile(r"(?:c|[0-9]{1,4})\*?(?:[ ,/-]+(?:c|[0-9]{1,4})\*?)*")

DAMAGE_EXAMPLE = 'damage = "…" or resist = "HT"'


def read_damage(weapon: Entry, text: str) -> None:
    """Takes what the game can read of it, which may be a shape or a resistance roll, and notes the rest."""
    if says_nothing(text):
        return
    line = re.sub(r"\bex/3\b", "ex", clean_text(text))
    if scaling := _PER_POINT.search(line):
        line = _PER_POINT.sub("", line)
    if left_out := _NOT_APPLIED.findall(line):
        # They would hide the words and the fragments that follow them.
        line = _NOT_APPLIED.sub("", line)
        weapon.notes.append(f"Damage: {text}")
        words = ", ".join(each.strip() for each in left_out)
        weapon.warn(f'"{truncate(text)}" is read without its "{words}".', "damage")
        weapon.assumptions.append(weapon.remarks[-1])
    try:
        damage, rest = split_damage(line)
    except FracasError:
        damage, rest = None, line
    weapon.set(damage=damage and str(damage))
    rest = rest.strip()
    clauses = _clauses(rest, _SHAPE_AND_EFFECT)
    weapon.set(**clauses)
    if "area" in clauses:
        weapon.warn(f'read as an area of radius {clauses["area"]}, from "{truncate(text)}".', "area")
    if scaling or (rest and not clauses):
        weapon.notes.append(f"Damage: {text}")
    if not damage and "resist" not in clauses:
        weapon.ask_for(f'"{truncate(text)}" gives no damage to roll.', DAMAGE_EXAMPLE, "damage", "resist")
    elif damage and scaling:
        unit = scaling[1] if scaling[1][0].isdigit() else f"1 {scaling[1]}"
        weapon.warn(
            f'"{truncate(text)}" is read as {damage}, for {unit} only. Set damage for more.', "damage"
        )
        weapon.assumptions.append(weapon.remarks[-1])
    elif rest and not clauses:
        weapon.warn(f'"{truncate(rest)}" in its damage is kept only as a note.', "damage")


def for_one_step(damage: str) -> str:
    """The `1d burn` of `1d burn/point`."""
    return _PER_POINT.sub("", clean_text(damage))


def energy_of_a_step(damage: str) -> int | None:
    """The 2 of `1d burn ex/2 points`."""
    found = _PER_POINT.search(clean_text(damage))
    return found and int(re.sub(r"[^0-9]", "", found[1])[:4] or 1)


def read_range(weapon: Entry, text: str) -> None:
    """`100`, `200/2,000`, `x15/x20`, `150/10-400`, `1/3 mi` or `1/2D 10, Max 100`."""
    if says_nothing(text):
        return
    figures, bracket, _ = plain_distance(text).partition("(")
    # A dash stands for no 1/2D.
    figures = re.sub(r"^-+ ?/", "", figures)
    ranges = _clauses(f"range {figures}", _RANGES) or _clauses(figures, _RANGES)
    weapon.set(**{key: yards or None for key, yards in ranges.items()})
    if not ranges:
        _unreadable(weapon, "Range", text, "max_range")
    elif bracket:
        _partly_read(weapon, "Range", text, figures.strip(), "max_range")


def plain_distance(text: str) -> str:
    """As a stat line has it, where a table may have `ST×3,5`."""
    return _TIMES_ST.sub("x", with_decimal_points(clean_text(text).lower()))


def read_accuracy(weapon: Entry, text: str) -> None:
    """`5+1` is a weapon with a scope."""
    parts = [number_in(part) for part in clean_text(text).split("+") if part]
    if parts and None not in parts:
        total = sum(filter(None, parts))
        weapon.set(acc=max(int(total), 0))
        if total != weapon.values["acc"]:
            _partly_read(weapon, "Acc", text, weapon.values["acc"], "acc")
    elif not says_nothing(text) and text.lower() != "jet":
        _unreadable(weapon, "Acc", text, "acc")


def read_rate_of_fire(weapon: Entry, text: str) -> None:
    """`10`, `3x9`, `8!` or `3/12`."""
    line = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", clean_text(text).lower())
    if not (found := _RATES.match(line)):
        if not says_nothing(text) and line != "jet":
            _unreadable(weapon, "RoF", text, "rate_of_fire")
        return
    try:
        used, rates = found[0], rates_of_fire(found[0])
    except FracasError:
        # Its modes fire different loads, and the table gives the damage of the first.
        used, rates = found[1], rates_of_fire(found[1])
    weapon.set(**{key: number or None for key, number in rates.items()})
    if used != line:
        _partly_read(weapon, "RoF", text, used, "rate_of_fire")


def read_recoil(weapon: Entry, text: str) -> None:
    """A shotgun's `1/5` is for shot and then for slugs."""
    first, slash, _ = clean_text(text).partition("/")
    if (recoil := number_in(with_decimal_points(first.strip()))) is not None:
        weapon.set(recoil=max(ceil(recoil), 0) or None)
        if slash or recoil != max(ceil(recoil), 0):
            _partly_read(weapon, "Rcl", text, weapon.values.get("recoil", 1), "recoil")
    elif not says_nothing(text):
        _unreadable(weapon, "Rcl", text, "recoil")


def read_shots(weapon: Entry, text: str) -> None:
    line = clean_text(text).lower()
    if found := shots_and_reload(line):
        weapon.set(**{key: number or None for key, number in found.items()})
        if not _SHOTS.fullmatch(line):
            _partly_read(weapon, "Shots", text, found["shots"], "shots")
    elif not says_nothing(text):
        _unreadable(weapon, "Shots", text, "shots")


def read_reach(weapon: Entry, text: str) -> None:
    """The game keeps only the longest, so a reach with a minimum is also noted."""
    line = clean_text(text).lower()
    yards = [int(number) for number in re.findall(r"\b[0-9]{1,4}\b", line)]
    weapon.set(reach=max(yards, default=0))
    if not _REACH.fullmatch(line) and not says_nothing(text):
        _partly_read(weapon, "Reach", text, weapon.values["reach"] or "C", "reach")
    elif "*" in line or ("c" not in line and min(yards, default=0) > 1):
        weapon.notes.append(f"Reach: {text}")


def _clauses(line: str, keys: set[str]) -> dict[str, Any]:
    """What the game reads in a piece of a stat line, if it reads all of it and finds only those keys."""
    try:
        # After a separator, nothing is taken for a name or for damage.
        clauses = read_line(f"; {line}")
    except FracasError:
        return {}
    return clauses if clauses.keys() <= keys else {}


def _partly_read(weapon: Entry, column: str, text: str, read_as: object, field: str) -> None:
    weapon.notes.append(f"{column}: {text}")
    weapon.warn(
        f'{column} "{truncate(text)}" is read as {read_as}. The whole of it is kept as a note.', field
    )


def _unreadable(weapon: Entry, column: str, text: str, field: str) -> None:
    weapon.notes.append(f"{column}: {text}")
    weapon.ask_for(
        f'{column} "{truncate(text)}" cannot be read, and is kept as a note.', f"{field} = …", field
    )
