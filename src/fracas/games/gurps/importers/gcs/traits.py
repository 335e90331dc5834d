"""A sheet's traits as records."""

import math

from fracas.formats.fields import Fields
from fracas.games.gurps.body import ALL, TORSO, location_id
from fracas.games.gurps.importers.gcs.rows import features_of, modifiers_of, name_of, notes_of
from fracas.games.gurps.importers.records import TraitRecord

_COUNTED = (
    *("attribute_bonus", "dr_bonus", "skill_bonus", "skill_point_bonus", "spell_bonus"),
    *("weapon_bonus", "weapon_parry_bonus", "weapon_block_bonus"),
)
"""The features that GCS adds into its calculated values. It never adds a `conditional_modifier`."""
_OUTSIDE_A_FIGHT = ("reaction_bonus", "cost_reduction")
_COVERS_THE_TORSO = {TORSO, ALL, "full body"}


def trait_records(rows: list[Fields]) -> list[TraitRecord]:
    return [_record(row) for row in rows if not _is_container(row) or row.has("features", "weapons")]


def _is_container(row: Fields) -> bool:
    """An empty one has no `children`. Version 5 starts its id with "T", and earlier ones give its type."""
    kind = row.text("type")
    return row.has("children") or (kind.endswith("_container") if kind else row.text("id").startswith("T"))


def _record(row: Fields) -> TraitRecord:
    features = {each.text("type") for each, _ in features_of(row)}.difference(_OUTSIDE_A_FIGHT)
    is_mastery = name_of(row).lower().startswith("weapon master")
    record = TraitRecord(
        name_of(row),
        row.text("levels"),
        notes_of(row),
        modifiers_of(row),
        counted="weapon_bonus" in features if is_mastery else not features.isdisjoint(_COUNTED),
        only_bonuses=bool(features or row.tables("weapons")) and features.issubset(_COUNTED),
        dr=0,
        self_control=row.whole("cr"),
        is_quirk=row.number("base_points") == -1,
    )
    _read_dr(record, row)
    return record


def _read_dr(record: TraitRecord, row: Fields) -> None:
    """GCS adds limited DR to the total against everything, unless its features name a damage type."""
    for feature, amount in features_of(row):
        if feature.text("type") == "dr_bonus":
            places = set(map(location_id, feature.texts("locations", "location")))
            record.dr_covers_eyes |= not places.isdisjoint(("eye", ALL))
            if feature.text("specialization").lower() in ("", ALL) and not places.isdisjoint(
                _COVERS_THE_TORSO
            ):
                record.dr = (record.dr or 0) + math.floor(amount)
