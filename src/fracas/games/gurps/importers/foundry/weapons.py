"""An actor's melee and ranged attacks."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import groupby

from fracas.core.names import truncate
from fracas.formats.entries import Entry
from fracas.formats.fields import Fields
from fracas.games.gurps.importers.attack_modifiers import read_second_attack
from fracas.games.gurps.importers.foundry.rows import level_of, text_of, walk
from fracas.games.gurps.importers.records import Modifier, Spell, WeaponRecord
from fracas.games.gurps.importers.weapons import as_innate, as_item, in_order, weapon_entries
from fracas.games.gurps.weapons.defaults import best_level

_HELD = re.compile(
    r"sword|axe\b|hatchet|mace|club|knife|dagger|spear|staff|bow\b|sling|hammer|maul|flail|pick\b|blade"
    r"|rapier|saber|scimitar|falchion|halberd|glaive|lance|javelin|whip\b|shield|morningstar|seax|baton"
    r"|pistol|rifle|gun\b",
    re.IGNORECASE,
)
"""Nothing in a bestiary's actor says whether an attack is made with a weapon, except its name."""
_SKILL_IN_FORMULA = re.compile(r'S:"([^"]{1,150})" ?([+-][0-9]{1,2})?')
_MODIFIER = re.compile(r"([^(]+?) ?\((.*)\)")
_ATTACK_MODIFIER = re.compile(
    r"(?:cone|area effect|jet|dissipation|emanation|takes recharge|limited use|costs fatigue|persistent"
    r"|drifting|mobile|selective area|bombardment|cyclic|side effect|resistible|malediction|sense-based"
    r"|(?:respiratory|blood|contact) agent|explosion|fragmentation|(?:no|double) knockback|no wounding)\b",
    re.IGNORECASE,
)


def modifiers_in(notes: str) -> list[Modifier]:
    """Game Aid joins a trait's modifiers and notes into one text: `[Cone (5 yards); Costs Fatigue 2]`."""
    found = []
    for part in re.findall(r"(?:[^;\[\]()]|\([^()]*\))+", notes):
        bracketed = _MODIFIER.fullmatch(part.strip())
        name, detail = (bracketed[1], bracketed[2]) if bracketed else (part.strip(), "")
        levelled = re.fullmatch(r"([^,]+?) ([0-9]{1,2})", name)
        if name:
            found.append(
                Modifier(levelled[1], detail, int(levelled[2])) if levelled else Modifier(name, detail)
            )
    return found


def carried_weapons(actor: Fields, skills: Mapping[str, int]) -> list[Entry]:
    gear = {text_of(row, "name"): row for row in walk(actor.table("equipment"), "other", "carried")}
    traits = {text_of(row, "name"): row for row in walk(actor, "ads")}
    spells = {text_of(row, "name"): row for row in walk(actor, "spells")}
    attacks = [(row, key == "ranged") for key in ("melee", "ranged") for row in walk(actor, key)]
    names = list(dict.fromkeys(text_of(row, "name") for row, _ in attacks))
    attacks.sort(key=lambda attack: names.index(text_of(attack[0], "name")))
    natural: list[Entry] = []
    equipped: list[Entry] = []
    learned: list[Entry] = []
    packed: list[Entry] = []
    for name, group in groupby(attacks, lambda attack: text_of(attack[0], "name")):
        rows = list(group)
        trait = next(
            (row for each, row in traits.items() if name in (each, each.rstrip("0123456789 "))), None
        )
        weapons = _uses(rows, trait, spells.get(name), skills)
        if name in spells:
            learned += as_innate(weapons)
        elif name in gear or (
            not trait and (_HELD.search(name) or any(r.text("eqtkey", "bulk") for r, _ in rows))
        ):
            stowed = name in gear and gear[name].has("equipped") and not gear[name].flag("equipped")
            (packed if stowed else equipped).extend(as_item(weapons, name.removeprefix("Thrown ")))
        else:
            natural += as_innate(weapons)
    return in_order(natural, equipped, learned, packed)


def _uses(
    rows: list[tuple[Fields, bool]], trait: Fields | None, spell: Fields | None, skills: Mapping[str, int]
) -> list[Entry]:
    records = [_record(row, trait, spell, ranged=ranged) for row, ranged in rows]
    usages = Counter(record.usage for record in records)
    for record in records:
        record.level = record.level or best_level(record.defaults, skills)
        if usages[record.usage] > 1:
            record.usage = f"{record.usage} {record.damage}".strip()

    def adjust(weapon: Entry, index: int) -> None:
        kind = re.search(r"follow[ -]?up|linked", records[index].usage_notes, re.IGNORECASE)
        for other in _damages(rows[index][0])[1:]:
            if not (kind and "follow_up" not in weapon.values and read_second_attack(weapon, kind[0], other)):
                weapon.notes.append(f"Other damage: {other}")
                weapon.warn(f'its other damage, "{truncate(other)}", is kept only as a note.', "damage")

    return weapon_entries(records, adjust)


def _damages(row: Fields) -> list[str]:
    return [text_of(Fields({"damage": each}, row.warn), "damage") for each in row.texts("damage")]


def _record(row: Fields, trait: Fields | None, spell: Fields | None, *, ranged: bool) -> WeaponRecord:
    notes = "; ".join(filter(None, (text_of(row, "usage"), text_of(row, "notes"))))
    trait_notes = text_of(trait, "notes", "note") if trait else ""
    # The notes are prose as well, so only the modifiers that Fracas knows are picked out.
    modifiers = [
        each for each in modifiers_in(f"{notes}; {trait_notes}") if _ATTACK_MODIFIER.match(each.name)
    ]
    formula = _SKILL_IN_FORMULA.findall(row.text("otf"))
    ends = [text_of(row, key) for key in ("halfd", "max")]
    return WeaponRecord(
        text_of(row, "name"),
        text_of(row, "mode"),
        "" if trait_notes == notes else trait_notes,
        notes,
        list(dict.fromkeys(modifiers)),
        level=level_of(row),
        defaults=[name.replace("*", " ").strip() + penalty for name, penalty in formula],
        damage=next(iter(_damages(row)), ""),
        ranged=ranged,
        accuracy=text_of(row, "acc"),
        range=text_of(row, "range") or "/".join(filter(None, ends)),
        rate_of_fire=text_of(row, "rof"),
        shots=text_of(row, "shots"),
        recoil=text_of(row, "rcl"),
        bulk=text_of(row, "bulk"),
        reach=text_of(row, "reach"),
        parry_score=text_of(row, "parry"),
        spell=Spell(level_of(spell), *map(spell.text, ("class", "cost", "casttime", "duration")))
        if spell
        else None,
    )
