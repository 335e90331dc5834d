"""The enhancements and limitations that have a field of their own, from a weapon's modifiers and notes."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from fracas.core.errors import FracasError
from fracas.core.names import clean_text, truncate
from fracas.formats.entries import Entry, Remark
from fracas.games.gurps.attack.spells import fp_cost
from fracas.games.gurps.importers.records import Modifier, Spell, find, leading_number
from fracas.games.gurps.weapons.damage_line import split_damage
from fracas.games.gurps.weapons.model import Weapon
from fracas.games.gurps.weapons.statline import RESISTANCE

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
_DURATION = re.compile(r"\b([0-9]{1,3}|an?|one)[ -]?(sec|min|hour|hr|day)", re.IGNORECASE)
_TIMES = {"once": 1, "one": 1, "twice": 2, "two": 2, "thrice": 3, "three": 3}
_A_DAY = re.compile(
    rf"\b([0-9]{{1,2}}|{'|'.join(_TIMES)}) ?(?:x|uses?|times?)? ?(?:/|per |a )day", re.IGNORECASE
)
_RECHARGE = re.compile(r"[^.;]*\brecharg[^.;]*", re.IGNORECASE)
_FP_COST = re.compile(r"\bcosts? ([0-9]{1,2}) ?fp\b|\b([0-9]{1,2}) ?fp (?:per|a|each|/) ?use", re.IGNORECASE)
_SECOND_ATTACK = re.compile(r"\b(follow[ -]?up|linked)\b[ :,(]*([^;]*)", re.IGNORECASE)
_BY_PENETRATION = re.compile(r"per (?:2|two) points? of penetrat", re.IGNORECASE)
_EFFECTS = {
    **{"paraly": "paralyzed", "blind": "blinded", "deaf": "deafened", "cough": "coughing", "daze": "dazed"},
    **{"nause": "nauseated", "retch": "retching", "agony": "agony", "chok": "choking"},
    **{"unconscious": "unconscious", "sleep": "unconscious", "stun": "stunned"},
}


def seconds_in(text: str) -> int | None:
    found = _DURATION.search(text)
    return (int(found[1]) if found[1].isdecimal() else 1) * _SECONDS[found[2][0].lower()] if found else None


def _number_in(pattern: str, text: str) -> int | None:
    found = re.search(pattern, text, re.IGNORECASE)
    return int(found[1]) if found else None


def _uses(text: str) -> int | None:
    if found := _A_DAY.search(text):
        return _TIMES.get(found[1].lower()) or int(found[1])
    return None


def _roll_in(text: str) -> str | None:
    found = re.search(r"\bHT\b(?: ?[+-] ?[0-9]{1,2})?", clean_text(text))
    return found[0] if found else None


def effect_in(text: str) -> str | None:
    return next((name for stem, name in _EFFECTS.items() if stem in text.lower()), None)


_FIELDS: Mapping[str, Callable[[Modifier], dict[str, Any]]] = {
    "takesrecharge": lambda it: {"recharge": seconds_in(it.text)},
    "limiteduse": lambda it: {"uses": _uses(it.text) or _number_in(r"\b([0-9]{1,2})\b(?! ?-)", it.text)},
    "persistent": lambda it: {"persistent": seconds_in(it.text) or True},
    "drifting": lambda it: {"drifting": True},
    "mobile": lambda it: {"mobile": it.levels or 1},
    "wall": lambda it: {"wall": "rigid" if "rigid" in it.text.lower() else "permeable"},
    "selectivearea": lambda it: {"selective": True},
    "bombardment": lambda it: {"bombardment": _number_in(r"\b(8|10|12|14)\b", it.text)},
    "jet": lambda it: {"jet": True},
    "cyclic": lambda it: {
        "cyclic": _number_in(r"\b([0-9]{1,3}) (?:total )?cycles", it.text) or (it.levels and it.levels + 1),
        "interval": seconds_in(it.text),
    },
    "resistible": lambda it: {"resistible": True, "resist": _roll_in(it.text)},
    "sideeffect": lambda it: {"side_effect": effect_in(it.text) or (None if it.notes else "stunned")},
}
"""A value of None means that the modifier's text does not give that figure."""


def read_modifiers(weapon: Entry, modifiers: list[Modifier], notes: str) -> list[Modifier]:
    """Return the modifiers that no field holds. The weapon already has its damage and its shape."""
    unread = list(modifiers)
    for key, fields_of in _FIELDS.items():
        if modifier := find(modifiers, key):
            fields = fields_of(modifier)
            if None not in fields.values() and set_if_legal(weapon, **fields):
                unread.remove(modifier)
            else:
                weapon.warn(
                    f'"{truncate(modifier.text)}" cannot be read, and is left to the game master.', *fields
                )
    if weapon.values.get("jet"):
        weapon.values.pop("acc", None)
    notes = clean_text(notes)
    _limits_in_notes(weapon, notes)
    if (cost := _FP_COST.search(notes)) and not find(modifiers, "costsfatigue"):
        unread.append(Modifier("Costs Fatigue", "", int(cost[1] or cost[2])))
    carriers = [each for each in unread if _SECOND_ATTACK.match(each.name)]
    for text in (notes, *(each.text for each in carriers)):
        if (found := _SECOND_ATTACK.search(text)) and read_second_attack(weapon, found[1], found[2]):
            return [each for each in unread if each not in carriers]
    if found := _SECOND_ATTACK.search(notes):
        weapon.assumptions.append(Remark(f'"{truncate(found[0])}" is left to the game master.'))
    return unread


def set_if_legal(weapon: Entry, **fields: Any) -> bool:
    """A modifier that does not fit must not cost the whole weapon."""
    try:
        Weapon.read(weapon.values | fields)
    except FracasError:
        return False
    weapon.set(**fields)
    return True


def _limits_in_notes(weapon: Entry, notes: str) -> None:
    if "uses" not in weapon.values and (uses := _uses(notes)) and set_if_legal(weapon, uses=uses):
        weapon.warn(
            f"read as usable {uses} times a day, from its notes.".replace(" 1 times", " once"), "uses"
        )
    seconds = (found := _RECHARGE.search(notes)) and seconds_in(found[0])
    if "recharge" not in weapon.values and seconds and set_if_legal(weapon, recharge=seconds):
        weapon.warn(f"read as taking {seconds} seconds to recharge, from its notes.", "recharge")


def read_second_attack(weapon: Entry, kind: str, text: str) -> bool:
    """`kind` is Follow-Up or Linked, and `text` starts with that attack's damage or its roll to resist."""
    text, field = clean_text(text), "linked" if kind.lower() == "linked" else "follow_up"
    if _BY_PENETRATION.search(text):
        return set_if_legal(weapon, side_effect=effect_in(text) or "stunned")
    try:
        damage, rest = split_damage(text)
    except FracasError:
        return False
    line = str(damage)
    if damage is None:
        if not (roll := RESISTANCE.match(text)):
            return False
        line, rest = f"{roll[0]}, effect {effect_in(text) or 'stunned'}", "" if effect_in(text) else text
    if not set_if_legal(weapon, **{field: line}):
        return False
    if rest.strip(" .,;)"):
        weapon.warn(f'"{truncate(text)}" is read only as a {kind} attack of {line}.', field)
        weapon.assumptions.append(weapon.remarks[-1])
    return True


def read_spell(weapon: Entry, spell: Spell, energy: int | None) -> None:
    """`energy` is what its damage costs, if its damage line says."""
    kind, cost = spell.kind.lower(), energy or leading_number(spell.cost) or 1
    casting = {"spell_skill": spell.level, "cost": cost}
    if "missile" in kind and set_if_legal(weapon, spell="missile", **casting):
        return
    if "area" in kind and "damage" in weapon.values:
        lasts = seconds_in(spell.duration)
        timing = {"casting_time": seconds_in(spell.time) or 1, "persistent": lasts and min(lasts, 1000)}
        if set_if_legal(weapon, spell="area", area=weapon.values.get("area", 1), **casting, **timing):
            weapon.notes.append("An attack's energy sets its radius.")
            return
    fp = fp_cost(spell.level or 0, cost)
    weapon.set(traits=[*weapon.values.get("traits", ()), "Magical", *([f"Costs Fatigue {fp}"] if fp else ())])
    remark = Remark(
        f"it is a spell, and each use costs {fp} FP at its level. "
        "Its time and its roll to cast are not counted, because it is no missile or area spell."
    )
    weapon.assumptions.append(remark)
    if "damage" in weapon.values:
        weapon.remarks.append(remark)
