"""The weapons that hang from traits, spells and equipment."""

from collections import Counter
from collections.abc import Iterable, Iterator

from fracas.formats.entries import Entry, Kind
from fracas.formats.fields import Fields, says_nothing
from fracas.formats.gcs.rows import leading_number, modifiers_of, name_of, notes_of, walk
from fracas.formats.gcs.shapes import infer_shape, is_shaped
from fracas.formats.gurps_figures import read_accuracy, read_damage, read_range, read_rate_of_fire, read_shots

_LONGEST_LABEL = 30


def carried_weapons(sheet: Fields) -> list[Entry]:
    """A breath or the like is put in hand. Then come equipment, the body, spells and what is packed."""
    traits = [weapon for row in walk(sheet, "traits", "advantages") for weapon in _innate(row)]
    learned = [weapon for key in ("skills", "spells") for row in walk(sheet, key) for weapon in _innate(row)]
    equipped: list[Entry] = []
    packed: list[Entry] = []
    for row in walk(sheet, "equipment"):
        for weapon in _uses(row):
            weapon.set(item=name_of(row)[:150])
            (equipped if row.flag("equipped") else packed).append(weapon)
    weapons = [
        *filter(is_shaped, traits),
        *equipped,
        *(w for w in traits if not is_shaped(w)),
        *learned,
        *packed,
    ]
    for weapon in weapons:
        if _lacks_skill(weapon):
            weapon.warn("the sheet gives no level for it. Add skill = … to attack with it.", "skill")
    return sorted(weapons, key=_lacks_skill)


def _lacks_skill(weapon: Entry) -> bool:
    """An emanation needs no roll to hit."""
    return weapon.values.keys().isdisjoint(("skill", "emanation"))


def listed_weapons(file: Fields, keys: Iterable[str]) -> list[Entry]:
    return [weapon for key in keys for row in walk(file, key) for weapon in _uses(row)]


def _innate(row: Fields) -> Iterator[Entry]:
    for weapon in _uses(row):
        weapon.set(innate=True)
        if "skill" not in weapon.values and (level := row.table("calc").whole("level")):
            weapon.set(skill=max(level, 0))
        yield weapon


def _uses(row: Fields) -> Iterator[Entry]:
    """One entry for each way to attack with it."""
    uses = [use for use in row.tables("weapons") if not use.flag("hide")]
    if not uses:
        return
    name, notes, modifiers = name_of(row), notes_of(row), modifiers_of(row)
    usages = Counter(use.text("usage") for use in uses)
    for record in uses:
        weapon = Entry(Kind.WEAPON, name, aliases=(name,))
        use = weapon.fields(record.data)
        usage, remarks = use.text("usage"), use.text("usage_notes")
        labels = [usage, remarks] if usages[usage] > 1 and len(remarks) <= _LONGEST_LABEL else [usage]
        if label := ", ".join(filter(None, labels)):
            weapon.aliases += (f"{name} ({label})",)
            weapon.name = weapon.aliases[-1] if len(uses) > 1 else name
        weapon.notes += filter(None, [notes, remarks, "; ".join(modifier.text for modifier in modifiers)])
        _read_figures(weapon, use)
        infer_shape(weapon, modifiers, f"{remarks} {notes}", _title(name, use))
        yield weapon


def _title(name: str, use: Fields) -> str:
    """A breath often shows only in its skill, and a jet in its Acc."""
    skills = (
        each.text("specialization") for each in use.tables("defaults") if each.text("name") == "Innate Attack"
    )
    return " ".join([name, use.text("usage"), use.text("accuracy"), use.text("rate_of_fire"), *skills])


def _read_figures(weapon: Entry, use: Fields) -> None:
    calc = use.table("calc")
    level = calc.whole("level")
    weapon.set(skill=level if level and level > 0 else None)
    line = calc.text("damage") or _damage_line(weapon, use)
    if says_nothing(line):
        weapon.warn('has no damage. Add damage = "…" or resist = "HT".', "damage", "resist")
    read_damage(weapon, line)
    if _is_ranged(use):
        read_accuracy(weapon, use.text("accuracy"))
        # A list's calculated range is for a wielder that it does not have.
        read_range(weapon, (level is not None and calc.text("range")) or use.text("range"))
        read_rate_of_fire(weapon, use.text("rate_of_fire"))
        read_shots(weapon, use.text("shots"))
        weapon.set(recoil=leading_number(use.text("recoil")) or None)
    else:
        reaches = (leading_number(part) for part in use.text("reach").replace("-", ",").split(","))
        weapon.set(reach=max(filter(None, reaches), default=0), parry=_parry(use, level))


def _is_ranged(use: Fields) -> bool:
    if kind := use.text("type").lower():
        return kind.startswith("ranged")
    if (letter := use.text("id")[:1]) in ("w", "W"):
        return letter == "W"
    return use.has("range", "accuracy", "rate_of_fire")


def _parry(use: Fields, level: int | None) -> int | str:
    """The sheet's Parry holds bonuses from traits and shields, so the modifier is worked back from it."""
    modifier, total = leading_number(use.text("parry")), leading_number(use.table("calc").text("parry"))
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
    divisor = parts.number("armor_divisor")
    fragments = f"{parts.text('fragmentation')} {parts.text('fragmentation_type')}".strip()
    return "".join(
        [
            amount,
            f"({divisor})" if divisor not in (None, 0, 1) else "",
            f" {parts.text('type')}",
            f" [{fragments}]" if parts.text("fragmentation") else "",
        ]
    ).strip()
