"""An actor as a combatant."""

import re
from collections.abc import Iterator

from fracas.formats.entries import Entry, EntryKind
from fracas.formats.fields import Fields, number_in
from fracas.games.gurps.importers.character import (
    keep_assumptions,
    read_losses,
    read_scores,
    read_skills,
    usual_db,
)
from fracas.games.gurps.importers.foundry.rows import is_container, level_of, text_of, walk
from fracas.games.gurps.importers.foundry.weapons import carried_weapons, modifiers_in
from fracas.games.gurps.importers.locations import LocationRecord, read_locations
from fracas.games.gurps.importers.records import TraitRecord, leading_number
from fracas.games.gurps.importers.traits import read_traits
from fracas.games.gurps.traits.listed import included_rank

_ATTRIBUTES = ("st", "dx", "iq", "ht", "will", "per")
_SELF_CONTROL = re.compile(r"\bCR: ?([0-9]{1,2})")
_DB_IN_NOTES = re.compile(r"\[\+([0-9]) ?DB\]")
_CANNOT_PARRY = re.compile(r"\b(?:bite|fang|teeth|beak|kick|grappl|slam|trample|pounce|sting)", re.IGNORECASE)
_LEVEL = re.compile(r"(.+?) ([0-9]{1,3})")


def read_actor(data: object) -> Entry:
    entry = Entry(EntryKind.COMBATANT)
    record = entry.fields(data)
    entry.name, actor = record.text("name"), record.table("system", "data")
    attributes = actor.table("attributes")
    read_scores(
        entry,
        {
            **{key: attributes.table(key).number("import", "value") for key in _ATTRIBUTES},
            **{key: actor.table(key).number("max") for key in ("hp", "fp")},
            **_mobility(entry, actor),
            "basic_speed": actor.table("basicspeed").number("value"),
            "sm": leading_number(actor.table("traits").text("sizemod")),
        },
    )
    _read_state(entry, actor)
    read_locations(entry, _locations(actor), leading_number(actor.table("traits").text("techlevel")))
    attacks = {text_of(row, "name") for row in walk(actor, "melee", "ranged")}
    read_traits(entry, [_trait(row, attacks) for row in walk(actor, "ads") if not is_container(row)])
    skills = read_skills(entry, ((text_of(row, "name"), level_of(row)) for row in walk(actor, "skills")))
    entry.carried = carried_weapons(actor, skills)
    _read_shield(entry, actor)
    _read_parry(entry, actor)
    entry.notes += filter(None, map(_note, walk(actor, "notes")))
    if record.tables("items") and not any(walk(actor, "ads", "skills", "melee", "ranged")):
        entry.warn(
            "keeps its traits and attacks as items, which are not read. Add them.", "weapons", "traits"
        )
    keep_assumptions(entry)
    return entry


def _mobility(entry: Entry, actor: Fields) -> dict[str, float | None]:
    """The current figures are lowered for wounds, fatigue, posture and maneuver, which Fracas does itself."""
    state = actor.table("conditions")
    load = next((row for row in walk(actor, "encumbrance") if row.flag("current")), entry.fields({}))
    dodge, move = load.number("dodge"), load.number("move") or actor.table("basicmove").number("value")
    hindered = state.flag("reeling") or state.flag("exhausted")
    slowed = state.text("posture") not in ("", "standing") or state.text("maneuver") not in ("", "undefined")
    if not (hindered and dodge):
        dodge = actor.number("currentdodge") or dodge or actor.table("dodge").number("value")
    if not ((hindered or slowed) and move) and actor.number("currentmove") is not None:
        move = actor.number("currentmove")
    return {"dodge": dodge, "move": move}


def _read_state(entry: Entry, actor: Fields) -> None:
    read_losses(entry, _lost(entry, actor, "hp"), _lost(entry, actor, "fp"))
    if any(row.flag("default") and row.text("mode").endswith("Air") for row in walk(actor, "move")):
        entry.set(flying=True)
        entry.warn("moves through the air by default, and so is flying.", "flying")


def _lost(entry: Entry, actor: Fields, pool: str) -> int:
    full: int | None = entry.values.get(pool)
    left = actor.table(pool).whole("value")
    return full - left if full and left is not None else 0


def _locations(actor: Fields) -> Iterator[LocationRecord]:
    for row in walk(actor, "hitlocations", "hitlocationsV2"):
        split = row.table("split")
        by_type = {key: each for key in split if (each := split.whole(key)) is not None}
        dr = row.text("import", "dr")
        # Armor that was put on in Foundry is not in `import`.
        if (number_in(row.text("dr")) or 0) > (leading_number(dr) or 0) or row.number("drMod"):
            dr = row.text("dr")
        roll = row.text("roll", "rollText")
        yield LocationRecord(text_of(row, "where"), roll, row.text("penalty"), dr, by_type)


def _note(row: Fields) -> str:
    """A bestiary keeps a monster's special attacks here."""
    return " ".join(filter(None, (text_of(row, "title"), text_of(row, "notes"))))


def _trait(row: Fields, attacks: set[str]) -> TraitRecord:
    name, notes = text_of(row, "name").rstrip("*"), text_of(row, "notes", "note")
    control = _SELF_CONTROL.search(f"{row.text('name')} {row.text('notes')}")
    level = str(row.whole("level") or "")
    if found := _LEVEL.fullmatch(name):
        name, level = found[1], found[2]
    if control:
        name, notes = name.removesuffix(f" ({control[1]})"), re.sub(r"\[?CR: ?[0-9][^;\]]*\]?", "", notes)
    return TraitRecord(
        name,
        level,
        modifiers=modifiers_in(notes),
        only_bonuses=not attacks.isdisjoint((name, f"{name} {level}")),
        self_control=int(control[1]) if control else leading_number(row.text("cr")),
        is_quirk=number_in(row.text("points")) == -1,
        modifiers_include_notes=True,
    )


def _read_shield(entry: Entry, actor: Fields) -> None:
    melee = list(walk(actor, "melee"))
    blocks = [actor.text("equippedblock", "block"), *(row.text("block") for row in melee)]
    if (block := max(leading_number(each) or 0 for each in blocks)) <= 0:
        return
    entry.set(block=block)
    worn = (row for row in walk(actor.table("equipment"), "carried") if row.flag("equipped"))
    if noted := next(filter(None, (_DB_IN_NOTES.search(row.text("notes")) for row in worn)), None):
        # Game Aid adds this to each defense as it is rolled.
        entry.set(db=int(noted[1]))
    elif db := max((usual_db(text_of(row, "name")) or 0 for row in melee), default=0):
        included = entry.values.get("dodge", 0) >= _dodge_without_shield(entry, actor) + db
        entry.set(db=db, db_included=included or None)
        holds = "hold" if included else "do not hold"
        entry.warn(
            f"its shield is given the usual DB {db}, which its defenses {holds}, to judge by Dodge.", "db"
        )


def _dodge_without_shield(entry: Entry, actor: Fields) -> int:
    load = next((row.whole("level") for row in walk(actor, "encumbrance") if row.flag("current")), None)
    included = entry.values.get("included_traits", ())
    bonus = included_rank(included, "Combat Reflexes") + included_rank(included, "Enhanced Dodge")
    return int(entry.values.get("basic_speed", 0)) + 3 - (load or 0) + bonus


def _read_parry(entry: Entry, actor: Fields) -> None:
    """A bestiary gives one Parry for the actor, and none for its weapons."""
    written = next(
        (text for key in ("equippedparry", "parry") if leading_number(text := actor.text(key))), ""
    )
    if (parry := leading_number(written) or 0) <= 0 or any(row.text("parry") for row in walk(actor, "melee")):
        return
    entry.set(parry=parry)
    fencing = actor.flag("equippedparryisfencing") or written.upper().endswith("F")
    for weapon in entry.carried:
        if weapon.name.lower().startswith("punch") or not _CANNOT_PARRY.search(weapon.name):
            weapon.values.pop("parry", None)
        if fencing and "item" in weapon.values and "reach" in weapon.values:
            weapon.set(traits=[*weapon.values.get("traits", ()), "Fencing"])
