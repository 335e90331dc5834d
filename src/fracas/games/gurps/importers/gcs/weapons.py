"""The weapons that hang from traits, spells and equipment."""

from collections import Counter
from collections.abc import Iterable, Iterator

from fracas.core.names import clean_text
from fracas.formats.entries import Entry, EntryKind
from fracas.formats.fields import Fields, says_nothing
from fracas.games.gurps.importers import figures
from fracas.games.gurps.importers.gcs.rows import (
    is_equipped,
    leading_number,
    modifiers_of,
    name_of,
    notes_of,
    walk,
)
from fracas.games.gurps.importers.gcs.shapes import infer_shape, is_shaped, unread_modifiers
from fracas.games.gurps.weapons.damage_line import parse_damage

_LONGEST_LABEL = 30


def carried_weapons(sheet: Fields) -> list[Entry]:
    """A breath or the like is put in hand. Then come equipment, the body, spells and what is packed."""
    traits = [weapon for row in walk(sheet, "traits", "advantages") for weapon in _innate(row)]
    learned = [weapon for key in ("skills", "spells") for row in walk(sheet, key) for weapon in _innate(row)]
    equipped: list[Entry] = []
    packed: list[Entry] = []
    for row in walk(sheet, "equipment"):
        for weapon in _uses(row, wielded=True):
            weapon.set(item=name_of(row)[:150])
            (equipped if is_equipped(row) else packed).append(weapon)
    weapons = [
        *filter(is_shaped, traits),
        *equipped,
        *(w for w in traits if not is_shaped(w)),
        *learned,
        *packed,
    ]
    for weapon in weapons:
        if _lacks_skill(weapon):
            weapon.ask_for("the sheet gives no level for it.", "skill = … to attack with it", "skill")
    return sorted(weapons, key=_lacks_skill)


def _lacks_skill(weapon: Entry) -> bool:
    """An emanation needs no roll to hit."""
    return weapon.values.keys().isdisjoint(("skill", "emanation"))


def listed_weapons(file: Fields, keys: Iterable[str]) -> list[Entry]:
    return [weapon for key in keys for row in walk(file, key) for weapon in _uses(row, wielded=False)]


def _innate(row: Fields) -> Iterator[Entry]:
    for weapon in _uses(row, wielded=True):
        weapon.set(innate=True)
        if "skill" not in weapon.values and (level := row.table("calc").whole("level")):
            weapon.set(skill=max(level, 0))
            weapon.warn(f"has no level to hit, so the {level} of its skill or spell is used.", "skill")
        yield weapon


def _uses(row: Fields, *, wielded: bool) -> Iterator[Entry]:
    """One entry for each way to attack with it."""
    uses = [use for use in row.tables("weapons") if not use.flag("hide")]
    if not uses:
        return
    name, notes, modifiers = name_of(row), notes_of(row), modifiers_of(row)
    usages = Counter(use.text("usage") for use in uses)
    for record in uses:
        weapon = Entry(EntryKind.WEAPON, name, aliases=(name,))
        use = weapon.fields(record.data)
        usage, remarks = use.text("usage"), use.text("usage_notes")
        labels = [usage, remarks] if usages[usage] > 1 and len(remarks) <= _LONGEST_LABEL else [usage]
        if label := ", ".join(filter(None, labels)):
            weapon.aliases += (f"{name} ({label})",)
            weapon.name = weapon.aliases[-1] if len(uses) > 1 else name
        weapon.notes += filter(None, [notes, remarks, "; ".join(modifier.text for modifier in modifiers)])
        weapon.set(skill=max(use.table("calc").whole("level") or 0, 0) or None)
        rated = row.whole("rated_strength")
        _read_damage(weapon, use, rated)
        if _is_ranged(use):
            _read_ranged(weapon, use, st_known=wielded or bool(rated))
        else:
            _read_melee(weapon, use)
        # A sheet's level already counts too little ST.
        if not wielded and (least := _figure(use, "strength")):
            weapon.notes.append(f"ST: {least}")
        infer_shape(weapon, modifiers, f"{remarks} {notes}", _title(name, use))
        weapon.set(traits=[*weapon.values.get("traits", ()), *unread_modifiers(modifiers)])
        yield weapon


def _title(name: str, use: Fields) -> str:
    """A breath often shows only in its skill, and a jet in its Acc."""
    skills = (
        each.text("specialization") for each in use.tables("defaults") if each.text("name") == "Innate Attack"
    )
    return " ".join(
        [name, use.text("usage"), _figure(use, "accuracy"), _figure(use, "rate_of_fire"), *skills]
    )


def _figure(use: Fields, key: str) -> str:
    """GCS writes a calculated figure where it differs from the base one."""
    return use.table("calc").text(key) or use.text(key)


def _read_damage(weapon: Entry, use: Fields, rated_st: int | None) -> None:
    line = use.table("calc").text("damage") or _damage_line(weapon, use)
    if says_nothing(line):
        weapon.ask_for("has no damage.", figures.DAMAGE_EXAMPLE, "damage", "resist")
    figures.read_damage(weapon, line)
    if rated_st and "damage" in weapon.values and (damage := parse_damage(weapon.values["damage"])).muscle:
        weapon.set(damage=str(damage.wielded(rated_st)))
        weapon.warn(f"is rated for ST {rated_st}, so its {damage} is {weapon.values['damage']}.", "damage")


def _read_ranged(weapon: Entry, use: Fields, *, st_known: bool) -> None:
    figures.read_accuracy(weapon, _figure(use, "accuracy"))
    # With no wielder, a multiple of ST has to stay one.
    follows_st = not st_known and "x" in clean_text(use.text("range")).lower()
    figures.read_range(weapon, use.text("range") if follows_st else _figure(use, "range"))
    figures.read_shots(weapon, _figure(use, "shots"))
    figures.read_rate_of_fire(weapon, _figure(use, "rate_of_fire"))
    figures.read_recoil(weapon, _figure(use, "recoil"))
    if bulk := _figure(use, "bulk"):
        weapon.notes.append(f"Bulk: {bulk}")


def _read_melee(weapon: Entry, use: Fields) -> None:
    figures.read_reach(weapon, _figure(use, "reach") or "C")
    weapon.set(parry=_parry(use, weapon.values.get("skill")))
    if _figure(use, "parry").upper().endswith("U"):
        weapon.set(traits=["Unbalanced"])
        weapon.notes.append("Unbalanced: it cannot parry on a turn when it attacks")


def _is_ranged(use: Fields) -> bool:
    if kind := use.text("type").lower():
        return kind.startswith("ranged")
    if (letter := use.text("id")[:1]) in ("w", "W"):
        return letter == "W"
    return use.has("range", "accuracy", "rate_of_fire")


def _parry(use: Fields, level: int | None) -> int | str:
    """The sheet's Parry holds bonuses from traits and shields, so the modifier is worked back from it."""
    modifier, total = leading_number(use.text("parry")), leading_number(use.table("calc").text("parry"))
    if _figure(use, "parry").lower() == "no":
        return "no"
    if level and total is not None:
        return total - 3 - level // 2
    return "no" if modifier is None else modifier


def _damage_line(weapon: Entry, use: Fields) -> str:
    """The line that GCS would calculate, less the wielder's bonuses."""
    if not isinstance(use.value("damage"), dict):
        return use.text("damage")
    parts = use.table("damage")
    muscle, base = parts.text("st").partition("_")[0].replace("none", ""), parts.text("base", "base_leveled")
    if muscle or base:
        weapon.warn("has no calculated damage, so bonuses and levels are left out. Check damage.", "damage")
    amount = f"{muscle}+{base}" if muscle and base[:1].isdigit() else muscle + base
    line = f"{amount}{_divisor(parts, 'armor_divisor')} {parts.text('type')}"
    if fragments := parts.text("fragmentation"):
        divisor = _divisor(parts, "fragmentation_armor_divisor")
        line += f" [{fragments}{divisor} {parts.text('fragmentation_type')}]"
    return line.strip()


def _divisor(parts: Fields, key: str) -> str:
    divisor = parts.number(key)
    return "" if divisor in (None, 0, 1) else f"({divisor})"
