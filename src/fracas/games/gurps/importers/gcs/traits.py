"""A character's traits: those that GCS has already counted in its figures, and the rest."""

from fracas.formats.entries import Entry, Remark
from fracas.formats.fields import Fields, key_of
from fracas.games.gurps.importers.gcs.rows import modifiers_of, name_of, notes_of

_LONGEST_TEXT = 190
_COUNTED = (
    *("attribute_bonus", "dr_bonus", "skill_bonus", "skill_point_bonus", "spell_bonus"),
    *("weapon_bonus", "weapon_parry_bonus", "weapon_block_bonus"),
)
"""The features that GCS adds into its calculated values. It never adds a `conditional_modifier`."""
_OUTSIDE_A_FIGHT = ("reaction_bonus", "cost_reduction")
_WHOLLY_COUNTED = ("combatreflexes", "damageresistance", "enhanceddodge", "enhancedparry", "enhancedblock")
_NEVER_WHOLLY_COUNTED = ("highpainthreshold", "weaponmaster", "injurytolerance")
_KINDS_OF_DR = ("toughskin", "ablative", "semiablative", "hardened", "directional", "flexible")


def read_traits(entry: Entry, rows: list[Fields]) -> None:
    applied: list[str] = []
    included: list[str] = []
    descriptions: dict[str, str] = {}
    for row in rows:
        if not name_of(row) or (_is_container(row) and not row.has("features", "weapons")):
            continue
        text = title(row)
        (included if _is_counted(row) else applied).append(text)
        if description := "; ".join(
            filter(None, (notes_of(row), *(each.text for each in modifiers_of(row))))
        ):
            descriptions[text] = "; ".join(dict.fromkeys(filter(None, (descriptions.get(text), description))))
        _flag_kind_of_dr(entry, row)
    entry.set(
        traits=list(dict.fromkeys(applied)),
        included_traits=list(dict.fromkeys(included)),
        descriptions=descriptions,
    )


def title(row: Fields) -> str:
    return f"{name_of(row)[:_LONGEST_TEXT]} {row.text('levels')[:6]}".strip()


def _is_container(row: Fields) -> bool:
    """An empty one has no `children`. Version 5 starts its id with "T", and earlier ones give its type."""
    kind = row.text("type")
    return row.has("children") or (kind.endswith("_container") if kind else row.text("id").startswith("T"))


def _is_counted(row: Fields) -> bool:
    """Whether the figures hold all that it does in a fight. One that is an attack is among the weapons."""
    name = key_of(name_of(row))
    features = {each.text("type") for each in row.tables("features")}.difference(_OUTSIDE_A_FIGHT)
    if name.startswith(_NEVER_WHOLLY_COUNTED):
        return False
    if name.startswith(_WHOLLY_COUNTED):
        return not features.isdisjoint(_COUNTED)
    return bool(features or row.tables("weapons")) and features.issubset(_COUNTED)


def _flag_kind_of_dr(entry: Entry, row: Fields) -> None:
    """GCS adds limited DR to the total against everything, unless its features name a damage type."""
    bonuses = [each for each in row.tables("features") if each.text("type") == "dr_bonus"]
    against_all = any(each.text("specialization").lower() in ("", "all") for each in bonuses)
    for modifier in modifiers_of(row) if bonuses else ():
        if against_all and modifier.name.lower().startswith("limited"):
            entry.warn(
                f"its DR includes {title(row)} ({modifier.text}), which the sheet counts against "
                "every attack. Override dr for attacks of other kinds.",
                "dr",
            )
        elif key_of(modifier.name).startswith(_KINDS_OF_DR):
            entry.assumptions.append(
                Remark(f"{title(row)} ({modifier.text}) counts as ordinary DR.", ("dr",))
            )
