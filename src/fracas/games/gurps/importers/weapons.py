"""A weapon's record as an entry, whichever tool it comes from."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from fracas.formats.entries import Entry, EntryKind
from fracas.formats.fields import key_of, says_nothing
from fracas.games.gurps.importers import figures
from fracas.games.gurps.importers.attack_modifiers import (
    effect_in,
    read_modifiers,
    read_second_attack,
    read_spell,
)
from fracas.games.gurps.importers.records import Modifier, WeaponRecord, find, leading_number
from fracas.games.gurps.importers.shapes import infer_shape, is_shaped, unread_modifiers
from fracas.games.gurps.weapons.model import LEAST_PARRY_SCORE, PARRY_LETTERS

_LONGEST_LABEL = 30
_LONGEST_ITEM = 150
_SECOND_ATTACK = re.compile(r"(follow[ -]?up|linked)\b", re.IGNORECASE)
_AGENT = re.compile(r"\b(?:respiratory|blood|contact) agent\b", re.IGNORECASE)
_SLING = re.compile(r"\bsling(?:shot)?\b", re.IGNORECASE)
_MUSCLES = {"sw": "Swung", "thr": "Thrust"}
_TRAITS_BY_SKILL = {
    **dict.fromkeys(("flail", "twohandedflail", "kusari"), "Flail"),
    **{"boxing": "Boxing", "judo": "Judo", "karate": "Karate"},
}


def weapon_entries(
    records: Sequence[WeaponRecord], adjust: Callable[[Entry, int], None] = lambda weapon, index: None
) -> list[Entry]:
    """One entry for each use of one weapon. `adjust` may change each once its figures are read."""
    usages = Counter(record.usage for record in records)
    weapons = []
    for index, record in enumerate(records):
        weapon = Entry(EntryKind.WEAPON, record.name, aliases=(record.name,))
        tells_apart = usages[record.usage] > 1 and len(record.usage_notes) <= _LONGEST_LABEL
        if label := ", ".join(filter(None, (record.usage, record.usage_notes * tells_apart))):
            weapon.aliases += (f"{record.name} ({label})",)
            weapon.name = weapon.aliases[-1] if len(records) > 1 else record.name
        _read_figures(weapon, record)
        adjust(weapon, index)
        _read_words(weapon, record)
        weapons.append(weapon)
    _join_second_attacks(records, weapons)
    return weapons


def as_innate(weapons: list[Entry]) -> list[Entry]:
    for weapon in weapons:
        weapon.set(innate=True)
    return weapons


def as_item(weapons: list[Entry], name: str) -> list[Entry]:
    for weapon in weapons:
        weapon.set(item=name[:_LONGEST_ITEM])
    return weapons


def in_order(
    natural: Sequence[Entry],
    equipped: Iterable[Entry],
    learned: Iterable[Entry],
    packed: Iterable[Entry] = (),
) -> list[Entry]:
    """A breath or the like is put in hand. Then come equipment, the body, spells and what is packed."""
    others = (each for each in natural if not is_shaped(each))
    weapons = [*filter(is_shaped, natural), *equipped, *others, *learned, *packed]
    for weapon in filter(_lacks_skill, weapons):
        weapon.ask_for("the sheet gives no level for it.", "skill = … to attack with it", "skill")
    return sorted(weapons, key=lambda each: (_lacks_skill(each), _does_nothing(each)))


def _lacks_skill(weapon: Entry) -> bool:
    """An emanation needs no roll to hit."""
    return weapon.values.keys().isdisjoint(("skill", "emanation"))


def _does_nothing(weapon: Entry) -> bool:
    return weapon.values.keys().isdisjoint(("damage", "resist", "area", "cone"))


def _read_figures(weapon: Entry, record: WeaponRecord) -> None:
    weapon.notes += filter(
        None, [record.notes, record.usage_notes, "; ".join(m.text for m in record.modifiers)]
    )
    weapon.set(skill=max(record.level or 0, 0) or None)
    if "skill" not in weapon.values and record.spell and record.spell.level:
        weapon.set(skill=max(record.spell.level, 0))
        if "area" not in record.spell.kind.lower():
            weapon.warn(f"has no level to hit, so the {record.spell.level} of its spell is used.", "skill")
    if "skill" not in weapon.values:
        weapon.set(defaults=record.defaults)
    if says_nothing(record.damage):
        weapon.ask_for("has no damage.", figures.DAMAGE_EXAMPLE, "damage", "resist")
    is_missile = record.spell and "missile" in record.spell.kind.lower()
    figures.read_damage(weapon, figures.for_one_step(record.damage) if is_missile else record.damage)
    if not record.ranged:
        figures.read_reach(weapon, record.reach or "C")
        weapon.set(parry=_parry(record, weapon.values.get("skill")))
        return
    figures.read_accuracy(weapon, record.accuracy)
    figures.read_range(weapon, record.range)
    figures.read_shots(weapon, record.shots)
    figures.read_rate_of_fire(weapon, record.rate_of_fire)
    figures.read_recoil(weapon, record.recoil)
    if record.bulk:
        weapon.notes.append(f"Bulk: {record.bulk}")
        weapon.set(bulk=-abs(leading_number(record.bulk) or 0) or None)


def _read_words(weapon: Entry, record: WeaponRecord) -> None:
    """What its modifiers, notes and names say."""
    notes = "; ".join(filter(None, (record.usage_notes, record.notes)))
    # A breath often shows only in its skill, and a jet in its Acc.
    innate = (each for each in (record.skill, *record.defaults) if each.startswith("Innate Attack"))
    title = " ".join([record.name, record.usage, record.accuracy, record.rate_of_fire, *innate])
    if record.spell and "area" in record.spell.kind.lower():
        for field in ("reach", "parry"):
            weapon.values.pop(field, None)
        read_spell(weapon, record.spell, None)
    # An agent passes DR only as a cloud, and a monster's sheet may name it only in its notes.
    if (agent := _AGENT.search(notes)) and find(record.modifiers, "areaeffect", "cone"):
        record.modifiers = [*record.modifiers, Modifier(agent[0].title())]
    infer_shape(weapon, record.modifiers, notes, title)
    if record.spell and "area" not in record.spell.kind.lower():
        read_spell(weapon, record.spell, figures.energy_of_a_step(record.damage))
    if "resist" in weapon.values and "effect" not in weapon.values:
        _read_effect(weapon, " ".join([record.usage, *(each.text for each in record.modifiers), notes]))
    unread = unread_modifiers(read_modifiers(weapon, record.modifiers, notes))
    weapon.set(traits=list(dict.fromkeys([*weapon.values.get("traits", ()), *_handling(record), *unread])))


def _read_effect(weapon: Entry, words: str) -> None:
    if (effect := effect_in(words)) not in (None, "stunned"):
        weapon.set(effect=effect)
        weapon.warn(f"its effect is read as {effect}, from its modifiers and notes.", "effect")


def _handling(record: WeaponRecord) -> Iterable[str]:
    """The traits that bear on defending against it, and on parrying with it."""
    # A file may not say where damage comes from, and a sling's stone would then count as a bullet.
    # A gun may have a sling too, but only a gun has Recoil.
    is_sling = record.ranged and _SLING.search(record.name) and not leading_number(record.recoil)
    muscle = record.muscle or ("sw" if is_sling else "")
    if not record.damage.startswith(("sw", "thr")):
        yield from (name for start, name in _MUSCLES.items() if muscle.startswith(start))
    if record.ranged:
        return
    for letter, name in PARRY_LETTERS.items():
        if re.search(rf"[0-9] ?[UF]?{letter}", f"{record.parry} {record.parry_score}".upper()):
            yield name
    own_skill = record.skill or next((each for each in record.defaults if each[-1:].isalpha()), "")
    # A fist that any of several skills can swing has only the one that its wielder uses.
    if (by_skill := _TRAITS_BY_SKILL.get(key_of(own_skill))) and (record.skill or by_skill == "Flail"):
        yield by_skill
    if "striker" in record.name.lower():
        yield "Striker"


def _parry(record: WeaponRecord, level: int | None) -> int | str:
    """The sheet's Parry holds bonuses from traits and shields, so the modifier is worked back from it."""
    modifier, score = leading_number(record.parry), leading_number(record.parry_score)
    if (record.parry_score or record.parry).lower() == "no":
        return "no"
    if score is not None and score < LEAST_PARRY_SCORE and modifier is None:
        return score
    if score is not None:
        return score - 3 - level // 2 if level else modifier or 0
    return "no" if modifier is None else modifier


def _join_second_attacks(records: Sequence[WeaponRecord], weapons: list[Entry]) -> None:
    """The book's tables give a linked attack or a follow-up a row of its own, below its carrier's."""
    carriers: list[Entry] = []
    joined = False
    for record, weapon in zip(records, weapons, strict=True):
        if found := _SECOND_ATTACK.match(record.usage):
            effect = effect_in(f"{record.usage} {record.usage_notes}") if "resist" in weapon.values else ""
            for carrier in carriers:
                read_second_attack(carrier, found[1], f"{record.damage} {effect or ''}")
            joined = True
        else:
            carriers, joined = [weapon] if joined else [*carriers, weapon], False
