"""Makes a combatant of a printed character, and checks its printed figures against the rules."""

import re
from dataclasses import replace

from fracas.core.combatant import Combatant
from fracas.core.data_traits.modifiers import total
from fracas.core.errors import FracasError
from fracas.core.names import name_key, truncate
from fracas.core.registry import find_game
from fracas.core.traits import Status
from fracas.formats.entries import Entry, EntryKind
from fracas.games.besm.attribute_lines import TraitEntry, read_entry
from fracas.games.besm.importers.character_text import (
    ATTRIBUTES,
    DEFECTS,
    WEAPONS,
    PrintedCharacter,
    Row,
)
from fracas.games.besm.modifiers import DAMAGE_MULTIPLIER, NO_ATTACK, RANGED
from fracas.games.besm.sheet import BesmSheet
from fracas.games.besm.state import ENERGY, HEALTH, STATS
from fracas.games.besm.traits.attributes import Armour, MassiveDamage
from fracas.games.besm.traits.details import kinds_in
from fracas.games.besm.traits.hooks import Attribute, CharacterTrait, Defect
from fracas.games.besm.weapons.design import printed
from fracas.games.besm.weapons.model import BASE_MULTIPLIER
from fracas.games.besm.weapons.statline import read_line

_WEAPON = re.compile(r"weapon\b(?!s? encyclop)", re.IGNORECASE)
_POINTS = r"[+-]?[0-9]{1,6} ?(?:points?|pts?|cp|bp)\b\.?"
_COST = re.compile(rf" ?(?:\[[^\[\]]*\]|\({_POINTS}\)|{_POINTS})$|[;,] ?{_POINTS}(?=\)$)", re.IGNORECASE)
_LEVEL_BEFORE_NAME = re.compile(
    r"weapon (?:level )?(?P<level>[0-9]{1,6})(?: ?\((?P<effective>-?[0-9]{1,6})\))?: ?(?P<text>[^\"]+)",
    re.IGNORECASE,
)
_BRACKETED_LEVEL = re.compile(r" ?\((?:level|rank) ([0-9]{1,6})\)", re.IGNORECASE)
_NAME_AND_DETAIL = re.compile(r"(?P<name>[^:(]*?) ?(?::(?P<after_colon>.*)|\((?P<bracketed>.*)\))?")
_UNIQUE_PART_OF_SIZE = re.compile(r"strength damage|extra damage|ranged (?:attack|defen[cs]e)", re.IGNORECASE)


def character_entry(character: PrintedCharacter) -> Entry:
    name = character.name.title() if character.name.isupper() else character.name
    entry = Entry(EntryKind.COMBATANT, name, notes=list(character.notes))
    entry.set(**{stat: character.figures.get(stat) for stat in STATS})
    entry.require(*STATS)
    if size := character.figures.get("size", 0):
        _add_trait(entry, Row(ATTRIBUTES, f"Size {size}"), 0)
    for row in character.rows:
        row = row._replace(text=_BRACKETED_LEVEL.sub(r" Level \1", _COST.sub("", row.text)).strip(" -,"))
        if row.section == WEAPONS or _WEAPON.match(row.text):
            _add_weapon(entry, row)
        else:
            _add_trait(entry, row, size)
    _keep_printed_figures(entry, character.figures)
    return entry


def _add_weapon(entry: Entry, row: Row) -> None:
    if row.level is None and (found := _LEVEL_BEFORE_NAME.fullmatch(row.text)):
        effective = int(found["effective"]) if found["effective"] else None
        row = Row(row.section, found["text"], int(found["level"]), effective)
    # The book sometimes prints no separator after a rank.
    line = re.sub(r"(?<=[+-][0-9]) (?=[A-Z])", ", ", row.text)
    if row.level is not None:
        name, bracket, traits = line.partition("(")
        stated = "" if row.effective_level is None else f"({row.effective_level}) "
        line = f"{name} Level {row.level} {stated}{bracket}{traits}"
    try:
        design = read_line(line)
    except FracasError as error:
        _leave_out(entry, row, error.cause)
        return
    weapon = Entry(EntryKind.WEAPON, design.name)
    lists = {"enhancements": design.enhancements, "limiters": design.limiters}
    weapon.set(level=design.level, **{key: ", ".join(map(printed, each)) for key, each in lists.items()})
    for remark in design.remarks:
        weapon.warn(remark)
    entry.carried.append(weapon)


def _add_trait(entry: Entry, row: Row, size: int) -> None:
    base = Defect if row.section == DEFECTS else Attribute
    try:
        found = _read_row(base, row)
    except FracasError as error:
        _leave_out(entry, row, error.cause)
        return
    written, listed = found.written, entry.values.get(row.section, [])
    if size and (rest := _without_size(found, size)) != written:
        entry.notes.append(f"Size {size} gives {'a part of ' if rest else ''}{written}.")
        written = rest
    if found.trait and found.trait.status is Status.NO_EFFECT:
        entry.notes.append(written)
    elif found.trait and any(_is_same(found.trait, read_entry(base, each).trait) for each in listed):
        _leave_out(entry, row, "it is listed twice. List it once, with all of its ranks.")
    elif written:
        entry.values[row.section] = [*listed, written]
        if found.trait and found.trait.legal_ranks and not re.search("[0-9]", written):
            entry.warn(f'"{truncate(written)}" gives no Level or rank, so 1 is used.')


def _read_row(base: type[CharacterTrait], row: Row) -> TraitEntry:
    parts = _NAME_AND_DETAIL.fullmatch(row.text)
    if row.level is None or not parts:
        return read_entry(base, row.text if row.level is None else f"{row.text} {row.level}")
    level = row.level if row.effective_level is None else row.effective_level
    return read_entry(base, _written(parts["name"], level, parts["after_colon"] or parts["bracketed"] or ""))


def _written(name: str, level: int, detail: str) -> str:
    return f"{name} {level}: {detail.strip()}" if detail else f"{name} {level}"


def _is_same(trait: CharacterTrait, other: CharacterTrait | None) -> bool:
    if other is None or trait.repeats:
        return False
    return (type(trait), name_key(trait.detail)) == (type(other), name_key(other.detail))


def _without_size(found: TraitEntry, size: int) -> str:
    """The book lists the parts of Size among the other traits. This is what is left of one, if anything."""
    written, name, trait = found
    if trait is None:
        return "" if name.lower().startswith("unique") and _UNIQUE_PART_OF_SIZE.search(written) else written
    if isinstance(trait, MassiveDamage) and "strength damage" in trait.detail.lower():
        return ""
    kinds = kinds_in(trait.detail)
    if isinstance(trait, Armour) and size > 0:
        trait = replace(
            trait, ranks=trait.rating // trait.rating_per_level, detail="Gap" if trait.has_gap else ""
        )
        levels = 2 * size
    elif size < 0 and name in ("Ranged Attack", "Ranged Defence") and kinds <= {"all"}:
        levels = -size
    elif size > 0 and name in ("Inept Attack", "Inept Defence") and kinds == {RANGED}:
        levels = size
    else:
        return written
    return _written(name, trait.ranks - levels, trait.detail) if trait.ranks > levels else ""


def _leave_out(entry: Entry, row: Row, cause: str) -> None:
    entry.warn(f'"{truncate(row.text)}" is left out: {cause}')
    entry.values.setdefault("assumptions", []).append(f"Left out: {row.text}")


def _keep_printed_figures(entry: Entry, figures: dict[str, int]) -> None:
    """A derived value that the rules do not give may come from an Item or a house rule, so it is kept."""
    try:
        sheet: BesmSheet = find_game("besm").sheet.read({"name": "Anyone", **entry.values})
    except FracasError:
        # Whatever reads the entry reports this.
        return
    for key, title, worked_out in (
        ("acv", "Attack Combat Value", sheet.attack_value),
        ("dcv", "Defence Combat Value", sheet.defence_value),
        (HEALTH, "Health", sheet.full[HEALTH]),
        (ENERGY, "Energy", sheet.full[ENERGY]),
    ):
        if (given := figures.get(key, worked_out)) != worked_out:
            entry.values[key] = given
            entry.warn(f"its {title} is {worked_out} by the rules. The printed {given} is used.", key)
    added = total(DAMAGE_MULTIPLIER, Combatant(sheet.name, sheet.name, sheet), NO_ATTACK, sheet.data_traits)
    multiplier = BASE_MULTIPLIER + sheet.massive_damage + added
    if (given := figures.get("multiplier", multiplier)) not in (multiplier, multiplier + sheet.superstrength):
        entry.warn(f"its Damage Multiplier is {multiplier} by the rules. The printed {given} is not used.")
