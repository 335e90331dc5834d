"""No tool has a field for an attack's shape, so it is inferred from modifiers and notes, with a warning."""

import re

from fracas.core.errors import FracasError
from fracas.core.names import clean_text, truncate
from fracas.formats.entries import Entry
from fracas.formats.fields import key_of, number_in, plainest
from fracas.games.gurps.importers.records import Modifier, find
from fracas.games.gurps.weapons.damage_line import DOUBLE_KNOCKBACK, EXPLOSIVE, NO_KNOCKBACK, parse_damage

_WORDS = {
    word: n
    for n, word in enumerate(
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], 1
    )
}
_NUMBER = rf"\b([0-9]{{1,5}}(?:\.[0-9]{{1,2}})?|{'|'.join(_WORDS)})"
_UNIT = r"[ -]?(?:yards?|yds?|y|hex(?:es)?)\b\.?"
_YARDS = _NUMBER + _UNIT


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_DISTANCE = _any_of(_YARDS, _NUMBER + r"$")
_WIDTH = _any_of(_YARDS + r"[ -](?:wide|width|across)", r"width(?: of|:)? " + _NUMBER)
_LENGTH = _any_of(_YARDS + r"[ -](?:long|length)", r"(?:length|range)(?: of|:)? " + _YARDS)
_RADIUS = _any_of(
    _YARDS + r"[ -]radius", r"radius(?: of|:)? " + _YARDS, r"area(?: effect)?[ ,:(]{1,3}" + _YARDS
)
_TWO_SIZES = _any_of(rf"{_NUMBER}(?:{_UNIT})? ?(?:by|x) ?{_YARDS}")
_CONE = _any_of(r"\bcones?\b")
_AREA = _any_of(r"\barea\b")
_EMANATES = _any_of(r"\bemanat")
_SPREADS = _any_of(r"\b(?:breath|grenade|bomb)\b")
_JET = _any_of(r"\bjet\b")
_CONE_EXAMPLE = "cone = { range = …, width = … }"
_LEFT_TO_GM = {
    "nowounding": "its damage does injure here",
    "uncontrollable": "a simulated fighter never uses it",
}
_PASSES_DR = ("respiratoryagent", "bloodagent", "contactagent", "malediction", "sensebased")
_DAMAGE_WORDS = {"explosion": EXPLOSIVE, "noknockback": NO_KNOCKBACK, "doubleknockback": DOUBLE_KNOCKBACK}
_READ_INTO_FIELDS = (
    *("cone", "areaeffect", "dissipation", "emanation", "armordivisor", "fragmentation"),
    *_DAMAGE_WORDS,
)
_IN_THE_FIGURES = (
    "meleeattack",
    "increasedrange",
    "reducedrange",
    "increased12d",
    "accurate",
    "inaccurate",
    "rapidfire",
    "increaseddamage",
    "reduceddamage",
    "damagereduction",
)
_LONGEST_NAME = 190


def unread_modifiers(modifiers: list[Modifier]) -> list[str]:
    """They stay on the weapon as reminders, or for homebrew to give a meaning."""
    unread = (
        each
        for each in modifiers
        if each.name and not key_of(each.name).startswith((*_READ_INTO_FIELDS, *_IN_THE_FIGURES))
    )
    return list(dict.fromkeys(f"{each.name[:_LONGEST_NAME]} {each.levels or ''}".strip() for each in unread))


def is_shaped(weapon: Entry) -> bool:
    return "cone" in weapon.values or "area" in weapon.values or _explodes(weapon)


def infer_shape(weapon: Entry, modifiers: list[Modifier], notes: str, title: str) -> None:
    """A modifier is trusted first, then the damage line, the notes, and last what it is called."""
    notes = clean_text(notes)
    _extend_damage(weapon, modifiers)
    if cone := find(modifiers, "cone"):
        _cone(weapon, cone.text, f'its modifier "{truncate(cone.text)}"', cone.levels)
    elif area := find(modifiers, "areaeffect"):
        _area(weapon, area)
    elif not is_shaped(weapon) and not find(modifiers, "jet"):
        _shape_in_notes(weapon, notes, title)
    if "cone" in weapon.values or "area" in weapon.values:
        weapon.set(dissipation=bool(find(modifiers, "dissipation")) or None)
        # GCS files auras and clouds under melee weapons, but they are not swung or parried with.
        weapon.values.pop("parry", None)
        if (reach := weapon.values.pop("reach", None)) and "area" in weapon.values:
            weapon.set(max_range=reach)
    _read_delivery(weapon, modifiers, notes)


def _sizes(pattern: re.Pattern[str], text: str) -> list[float]:
    found = pattern.search(text)
    words = filter(None, found.groups() if found else ())
    return [plainest(size) for word in words if (size := _WORDS.get(word.lower()) or number_in(word))]


def _size(pattern: re.Pattern[str], text: str) -> float | None:
    return next(iter(_sizes(pattern, text)), None)


def _cone(weapon: Entry, text: str, origin: str, levels: int | None = None) -> None:
    width, length = _size(_WIDTH, text), _size(_LENGTH, text)
    if len(both := sorted(_sizes(_TWO_SIZES, text))) == 2:
        width, length = both
    elif not length:
        width = width or _size(_DISTANCE, text) or (levels if levels and levels > 0 else None)
    reach = length or weapon.values.get("max_range") or weapon.values.get("reach")
    if not isinstance(reach, int | float) or not reach or _explodes(weapon):
        weapon.ask_for(f"{origin} makes it a cone of unknown size.", _CONE_EXAMPLE, "cone")
        return
    weapon.values.pop("area", None)
    weapon.set(cone={"range": reach, "width": width} if width else {"range": reach}, max_range=reach)
    if width:
        weapon.warn(f"read as a cone {reach} yards long and {width} wide, from {origin}.", "cone")
    else:
        weapon.ask_for(
            f"read as a cone {reach} yards long, from {origin}. No width is given, so it spreads a yard "
            "per yard.",
            f"cone = {{ range = {reach}, width = … }} if it does not",
            "cone",
        )


def _area(weapon: Entry, modifier: Modifier) -> None:
    radius = _size(_RADIUS, modifier.text) or _size(_DISTANCE, modifier.text)
    origin = f'its modifier "{truncate(modifier.text)}"'
    if not radius and modifier.levels and 0 < modifier.levels < 20:
        radius, origin = 2**modifier.levels, f"level {modifier.levels} of Area Effect"
    _set_area(weapon, radius, origin)


def _set_area(weapon: Entry, radius: float | None, origin: str) -> None:
    weapon.set(area=radius)
    if radius:
        weapon.warn(f"read as an area of radius {radius}, from {origin}.", "area")
    else:
        weapon.ask_for(f"{origin} makes it an area of unknown radius.", "area = … in yards", "area")


def _shape_in_notes(weapon: Entry, notes: str, title: str) -> None:
    if mention := _CONE.search(notes):
        sentence = notes[max(mention.start() - 40, 0) : mention.end() + 60]
        if _size(_TWO_SIZES, sentence) or _size(_WIDTH, sentence) or _size(_LENGTH, sentence):
            _cone(weapon, sentence, "its notes")
        else:
            weapon.ask_for("its notes speak of a cone.", f"{_CONE_EXAMPLE} if it is one", "cone")
    elif radius := _size(_RADIUS, notes):
        _set_area(weapon, radius, "its notes")
    elif _CONE.search(title):
        _cone(weapon, "", "its name")
    elif _AREA.search(title):
        _set_area(weapon, None, "its usage")
    elif (kind := _SPREADS.search(title)) and "reach" not in weapon.values and not _JET.search(title):
        weapon.ask_for(
            f"no shape is given for this {kind[0].lower()}, so it strikes one target.",
            f"{_CONE_EXAMPLE} or area = …, or ex to its damage, if it spreads",
            *("cone", "area", "damage"),
        )


def _explodes(weapon: Entry) -> bool:
    line = weapon.values.get("damage", "")
    return EXPLOSIVE in line.split() or "[" in line


def _extend_damage(weapon: Entry, modifiers: list[Modifier]) -> None:
    """GCS leaves out of the damage line what a modifier adds to it."""
    if not (before := weapon.values.get("damage")):
        return
    line, bracket, fragments = before.partition(" [")
    if "(" not in line and (piercing := find(modifiers, "armordivisor")):
        divisor = re.search(r"[0-9]{0,3}\.?[0-9]{1,3}", piercing.text)
        line = line.replace(" ", f"({divisor[0]}) ", 1) if divisor else line
    words = [word for name, word in _DAMAGE_WORDS.items() if find(modifiers, name)]
    if not bracket and (shards := find(modifiers, "fragmentation")):
        dice = re.search(r"\b[0-9]{1,2}d\b", shards.text)
        bracket, fragments = " [", f"{dice[0] if dice else f'{shards.levels or 1}d'}]"
    try:
        after = str(parse_damage(" ".join([line, *words]) + bracket + fragments))
    except FracasError as error:
        weapon.warn(f"its modifiers are left out of its damage: {error}", "damage")
        return
    if after != before:
        weapon.set(damage=after)
        weapon.warn(f"its damage is read as {after}, from its modifiers.", "damage")
    if (explosion := find(modifiers, "explosion")) and (explosion.levels or 1) > 1:
        weapon.warn(f"Explosion {explosion.levels} falls off with distance here as Explosion 1 does.")


def _read_delivery(weapon: Entry, modifiers: list[Modifier], notes: str) -> None:
    if agent := find(modifiers, *_PASSES_DR):
        weapon.set(ignores_dr=True)
        weapon.warn(f'read as ignoring DR, from its modifier "{truncate(agent.name)}".', "ignores_dr")
    for name, meanwhile in _LEFT_TO_GM.items():
        if found := find(modifiers, name):
            weapon.warn(f'"{truncate(found.text)}" is left to the game master: {meanwhile}.')
    if "area" in weapon.values and (find(modifiers, "emanation") or _EMANATES.search(notes)):
        weapon.set(emanation=True)
        weapon.values.pop("max_range", None)
        weapon.warn("read as an emanation, which is centred on its owner.", "emanation")
