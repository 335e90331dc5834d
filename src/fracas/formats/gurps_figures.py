"""The columns of a GURPS weapon table as the book prints them, which GCS and spreadsheets both follow."""

import re

from fracas.core.errors import FracasError
from fracas.core.names import brief, typed
from fracas.formats.entries import Entry
from fracas.formats.fields import number_in, plainest, says_nothing
from fracas.games.gurps.damage import split_damage
from fracas.games.gurps.statline import read_line, shots_and_reload

_PER_POINT = re.compile(r" ?(?:/|\bper ) ?((?:\d+ )?(?:points?|energy|fp|seconds?|levels?))\b", re.IGNORECASE)
_SHAPE_AND_EFFECT = ("area", "cone", "dissipation", "resist", "effect", "ignores_dr")
_DECIMAL_COMMA = re.compile(r",(?=[0-9]{1,2}$)")
_RATE = re.compile(r"([0-9]{1,4})(?: ?x ?([0-9]{1,4}))?")


def read_damage(weapon: Entry, text: str) -> None:
    """Takes what the game can read of it, which may be a shape or a resistance roll, and notes the rest."""
    if says_nothing(text):
        return
    line = typed(text)
    if scaling := _PER_POINT.search(line):
        line = _PER_POINT.sub("", line)
    try:
        damage, rest = split_damage(line)
    except FracasError:
        damage, rest = None, line
    weapon.set(damage=damage and str(damage))
    rest = rest.strip()
    try:
        clauses = read_line(rest) if rest else {}
    except FracasError:
        clauses = {}
    weapon.set(**{key: clauses[key] for key in _SHAPE_AND_EFFECT if key in clauses})
    if "area" in clauses:
        weapon.warn(f'read as an area of radius {clauses["area"]}, from "{brief(text)}".', "area")
    if scaling or (rest and not clauses):
        weapon.notes.append(f"Damage: {text}")
    if not damage and "resist" not in clauses:
        weapon.warn(
            f'"{brief(text)}" gives no damage to roll. Add damage = "…" or resist = "HT".', "damage", "resist"
        )
    elif damage and scaling:
        unit = scaling[1] if scaling[1][0].isdigit() else f"1 {scaling[1]}"
        weapon.warn(f'"{brief(text)}" is read as {damage}, for {unit} only. Set damage for more.', "damage")
    elif rest and not clauses:
        weapon.warn(f'"{brief(rest)}" in its damage is kept only as a note.', "damage")


def read_range(weapon: Entry, text: str) -> None:
    """`100`, `10/100`, `200/2,000` or `x15/x20`."""
    if says_nothing(text):
        return
    ends = [yards(part) for part in typed(text).partition("(")[0].split("/")]
    if len(ends) > 2 or ends[-1] is None:
        _keep_as_note(weapon, "Range", text, "max_range")
        return
    weapon.set(half_damage=(len(ends) == 2 and ends[0]) or None, max_range=ends[-1] or None)


def yards(text: str) -> float | str | None:
    """A distance, or a multiple of ST."""
    text = (
        re.sub(r" ?\b(?:yards?|yds?)\.?$", "", typed(text).lower()).replace("stx", "x").replace("st x", "x")
    )
    number = number_in(_DECIMAL_COMMA.sub(".", text.removeprefix("x")))
    # 1.500 is a yard and a half in one country, and most of a mile in another.
    if number is None or number < 0 or re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", text):
        return None
    return f"x{number:g}" if text.startswith("x") else plainest(number)


def read_accuracy(weapon: Entry, text: str) -> None:
    """`5+1` is a weapon with a scope."""
    parts = [number_in(part) for part in typed(text).split("+") if part]
    if parts and None not in parts:
        weapon.set(acc=max(int(sum(filter(None, parts))), 0))
    elif not says_nothing(text) and text.lower() != "jet":
        _keep_as_note(weapon, "Acc", text, "acc")


def read_rate_of_fire(weapon: Entry, text: str) -> None:
    if found := _RATE.match(typed(text).lower()):
        weapon.set(rate_of_fire=int(found[1]) or None, projectiles=int(found[2] or 0) or None)
    elif not says_nothing(text) and text.lower() != "jet":
        _keep_as_note(weapon, "RoF", text, "rate_of_fire")


def read_shots(weapon: Entry, text: str) -> None:
    if found := shots_and_reload(typed(text)):
        weapon.set(**{key: number or None for key, number in found.items()})
    elif not says_nothing(text):
        _keep_as_note(weapon, "Shots", text, "shots")


def _keep_as_note(weapon: Entry, column: str, text: str, field: str) -> None:
    weapon.notes.append(f"{column}: {text}")
    weapon.warn(f'{column} "{brief(text)}" cannot be read, and is kept as a note. Add {field} = ….', field)
