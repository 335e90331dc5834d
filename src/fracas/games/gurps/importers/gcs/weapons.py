"""The weapons that hang from traits, spells and equipment."""

from collections.abc import Iterable, Mapping

from fracas.core.names import clean_text
from fracas.formats.entries import Entry
from fracas.formats.fields import Fields
from fracas.formats.prices import read_figures
from fracas.games.gurps.importers.gcs.rows import is_equipped, modifiers_of, name_of, notes_of, walk
from fracas.games.gurps.importers.records import Spell, WeaponRecord
from fracas.games.gurps.importers.weapons import as_innate, as_item, in_order, weapon_entries
from fracas.games.gurps.weapons.damage_line import parse_damage


def carried_weapons(sheet: Fields, skills: Mapping[str, int]) -> list[Entry]:
    def innate(*keys: str) -> list[Entry]:
        return as_innate([weapon for row in walk(sheet, *keys) for weapon in _uses(row, skills)])

    equipped: list[Entry] = []
    packed: list[Entry] = []
    for row in walk(sheet, "equipment"):
        (equipped if is_equipped(row) else packed).extend(as_item(_uses(row, skills), name_of(row)))
    return in_order(innate("traits", "advantages"), equipped, [*innate("skills"), *innate("spells")], packed)


def listed_weapons(file: Fields, keys: Iterable[str]) -> list[Entry]:
    return [weapon for key in keys for row in walk(file, key) for weapon in _uses(row, None)]


def _uses(row: Fields, skills: Mapping[str, int] | None) -> list[Entry]:
    """One entry for each way to attack with it. `skills` are its wielder's, and a list has none."""
    problems: list[list[str]] = []
    uses = []
    for use in row.tables("weapons"):
        if not use.flag("hide"):
            problems.append([])
            uses.append(Fields(use.data, problems[-1].append))
    rated_st = row.whole("rated_strength")

    def adjust(weapon: Entry, index: int) -> None:
        # A sheet's level already counts too little ST.
        least = _figure(uses[index], "strength")
        if skills is None and least:
            weapon.notes.append(f"ST: {least}")
        if skills is None:
            price = row.text("value", "base_value")
            weight, tech_level = row.text("weight", "base_weight"), row.text("tech_level")
            read_figures(
                weapon, ("price", "weight"), price=price, weight=weight, tech_level=tech_level, min_st=least
            )
        for problem in problems[index]:
            weapon.warn(problem)
        if (
            rated_st
            and "damage" in weapon.values
            and (damage := parse_damage(weapon.values["damage"])).muscle
        ):
            weapon.set(damage=str(damage.wielded(rated_st)))
            weapon.warn(
                f"is rated for ST {rated_st}, so its {damage} is {weapon.values['damage']}.", "damage"
            )
        if "skill" not in weapon.values and (level := row.table("calc").whole("level")):
            weapon.set(skill=max(level, 0))
            weapon.warn(f"has no level to hit, so the {level} of its skill or spell is used.", "skill")

    st_known = skills is not None or bool(rated_st)
    return weapon_entries([_record(row, use, skills or {}, st_known=st_known) for use in uses], adjust)


def _record(row: Fields, use: Fields, skills: Mapping[str, int], *, st_known: bool) -> WeaponRecord:
    calc = use.table("calc")
    # With no wielder, a multiple of ST has to stay one.
    follows_st = not st_known and "x" in clean_text(use.text("range")).lower()
    defaults = _defaults(use)
    known = [(skills[name] + penalty, name) for name, penalty in defaults if name in skills]
    return WeaponRecord(
        name_of(row),
        use.text("usage"),
        notes_of(row),
        use.text("usage_notes"),
        modifiers_of(row),
        level=calc.whole("level"),
        skill=max(known)[1] if known else "",
        defaults=[f"{name}{penalty:+}".removesuffix("+0") for name, penalty in defaults],
        damage=calc.text("damage") or _damage_line(use),
        muscle=use.table("damage").text("st") if isinstance(use.value("damage"), dict) else "",
        ranged=_is_ranged(use),
        range=use.text("range") if follows_st else _figure(use, "range"),
        parry=use.text("parry"),
        parry_score=calc.text("parry"),
        spell=_spell(row),
        accuracy=_figure(use, "accuracy"),
        rate_of_fire=_figure(use, "rate_of_fire"),
        shots=_figure(use, "shots"),
        recoil=_figure(use, "recoil"),
        bulk=_figure(use, "bulk"),
        reach=_figure(use, "reach"),
    )


def skill_name(row: Fields) -> str:
    """Newer versions of GCS give a default's name as a comparison."""
    name, specialization = (
        row.table(key).text("qualifier") if isinstance(row.value(key), dict) else row.text(key)
        for key in ("name", "specialization")
    )
    return f"{name[:90]} ({specialization[:90]})" if specialization else name[:90]


def _defaults(use: Fields) -> list[tuple[str, int]]:
    rows = (each for each in use.tables("defaults") if each.text("type").lower() in ("skill", ""))
    return [(name, row.whole("modifier") or 0) for row in rows if (name := skill_name(row))]


def _spell(row: Fields) -> Spell | None:
    if not row.has("spell_class"):
        return None
    texts = map(row.text, ("spell_class", "casting_cost", "casting_time", "duration"))
    return Spell(row.table("calc").whole("level"), *texts)


def _figure(use: Fields, key: str) -> str:
    """GCS writes a calculated figure where it differs from the base one."""
    return use.table("calc").text(key) or use.text(key)


def _is_ranged(use: Fields) -> bool:
    if kind := use.text("type").lower():
        return kind.startswith("ranged")
    if (letter := use.text("id")[:1]) in ("w", "W"):
        return letter == "W"
    return use.has("range", "accuracy", "rate_of_fire")


def _damage_line(use: Fields) -> str:
    """The line that GCS would calculate, less the wielder's bonuses."""
    if not isinstance(use.value("damage"), dict):
        return use.text("damage")
    parts = use.table("damage")
    muscle, base = parts.text("st").partition("_")[0].replace("none", ""), parts.text("base", "base_leveled")
    if muscle or base:
        use.warn("has no calculated damage, so bonuses and levels are left out. Check damage.")
    amount = f"{muscle}+{base}" if muscle and base[:1].isdigit() else muscle + base
    line = f"{amount}{_divisor(parts, 'armor_divisor')} {parts.text('type')}"
    if fragments := parts.text("fragmentation"):
        divisor = _divisor(parts, "fragmentation_armor_divisor")
        line += f" [{fragments}{divisor} {parts.text('fragmentation_type')}]"
    return line.strip()


def _divisor(parts: Fields, key: str) -> str:
    divisor = parts.number(key)
    return "" if divisor in (None, 0, 1) else f"({divisor})"
