"""A character's traits: those that its tool has already counted in its figures, and the rest."""

import re
from collections.abc import Iterator

from fracas.core.errors import InvalidInput
from fracas.core.names import truncate
from fracas.core.traits import Status
from fracas.formats.entries import Entry, Remark
from fracas.formats.fields import key_of
from fracas.games.gurps.body import ALL, TORSO, kind_of
from fracas.games.gurps.importers.records import Modifier, TraitRecord, find, leading_number
from fracas.games.gurps.sheet import Tolerance
from fracas.games.gurps.traits.attack_kinds import attack_kinds, limits_in
from fracas.games.gurps.traits.fighting import DAMAGE_INCLUDED
from fracas.games.gurps.traits.hooks import REGISTRY, CharacterTrait
from fracas.games.gurps.traits.immunities import Resistant
from fracas.games.gurps.traits.listed import ListedTrait, read_trait
from fracas.games.gurps.traits.no_effect import changes_a_score
from fracas.games.gurps.traits.protection import KINDS_OF_DR, DamageResistance

_LONGEST_TEXT = 190
_LONGEST_DETAIL = 80
"""Longer notes are the book's rules, and do not say what this trait applies to."""
_IN_THE_FIGURES = (
    *("combatreflexes", "damageresistance", "enhanceddodge", "enhancedparry", "enhancedblock"),
    *("nictitatingmembrane", "strikingst", "magery", "weaponbond"),
)
"""Fracas can apply these, but a tool that knows them has done so already."""
_UNFILLED = re.compile(r"@[^@]+@")
_LIMITS_DR = re.compile(r"\b(?:limited|bane|vs|versus|against|only)\b[^;)]*", re.IGNORECASE)
_DETAIL_IN_NOTES = (
    *("Resistant", "Immunity", "Vulnerability", "Unkillable", "Supernatural Durability", "Regeneration"),
    "Weapon Bond",
)
_POWER_SOURCES = (
    *("biological", "chi", "cosmic", "divine", "elemental", "magical", "manasensitive", "moral", "nature"),
    *("psionic", "spirit", "super"),
)
"""These modifiers say where a trait comes from, and not what it applies to."""
_ONLY_A_COST = re.compile(
    r"(?:one|two|a small|a medium|a large|small|medium|large) (?:weapon|class)", re.IGNORECASE
)


def read_traits(entry: Entry, records: list[TraitRecord]) -> None:
    """The entry already has its DR."""
    applied: list[str] = []
    included: list[str] = []
    descriptions: dict[str, str] = {}
    for record in _with_levels_added(entry, [each for each in records if each.name]):
        text = _title(record)
        if _is_dr(record):
            more, counted = _read_dr(entry, record, records)
            applied += more
            included += [text] * counted
        elif _is_included(record) and not _lacks_eye_dr(entry, record):
            included.append(text)
        else:
            applied.append(_as_listed(entry, record))
        described = (descriptions.get(text), record.notes, *(each.text for each in record.modifiers))
        if description := "; ".join(dict.fromkeys(filter(None, described))):
            descriptions[text] = description
    names = {trait.name for text in applied for trait in _read(text).traits()}
    entry.set(
        tolerance=next((each.value for each in reversed(Tolerance) if each.capitalize() in names), None),
        high_pain_threshold="High Pain Threshold" in names or None,
        traits=list(dict.fromkeys(applied)),
        included_traits=list(dict.fromkeys(included)),
        descriptions=descriptions,
    )


def _title(record: TraitRecord) -> str:
    return f"{record.name[:_LONGEST_TEXT]} {record.level[:6]}".strip()


def _read(text: str) -> ListedTrait[CharacterTrait]:
    try:
        return read_trait(text, CharacterTrait, REGISTRY)
    except InvalidInput:
        return ListedTrait(text, None, unread=text)


def _with_levels_added(entry: Entry, records: list[TraitRecord]) -> Iterator[TraitRecord]:
    """Levels from a racial template add to those that are bought. A sheet would count only the higher."""
    first: dict[str, TraitRecord] = {}
    for record in records:
        trait = _read(_title(record)).trait
        adds = trait and trait.legal_ranks and trait.usual_rank == 1 and not trait.detail_hint
        if not (adds and record.level.isdecimal()) or _is_included(record):
            yield record
        elif (earlier := first.setdefault(record.name, record)) is not record:
            entry.notes.append(f"{_title(earlier)} and {_title(record)} are added together.")
            earlier.level = str(int(earlier.level) + int(record.level))
    yield from first.values()


def _is_included(record: TraitRecord) -> bool:
    """Whether the figures hold all that it does in a fight. One that is an attack is among the weapons."""
    name = key_of(record.name)
    if name.startswith(_IN_THE_FIGURES):
        return record.counted is not False or name.startswith("magery")
    trait = _read(_title(record)).trait
    if trait and trait.status is Status.APPLIED:
        return False
    return record.only_bonuses or (record.counted is None and changes_a_score(name))


def _lacks_eye_dr(entry: Entry, record: TraitRecord) -> bool:
    """Where the file does not say whether a Nictitating Membrane is counted, the eye's DR does."""
    if record.counted is not None or not key_of(record.name).startswith("nictitating"):
        return False
    eyes = [dr for name, dr in entry.values.get("dr", {}).items() if kind_of(name) == "eye"]
    return any((dr if isinstance(dr, int) else dr[ALL]) < _level(record) for dr in eyes)


def _as_listed(entry: Entry, record: TraitRecord) -> str:
    """Its name as the file spells it, and in square brackets what its modifiers and notes add."""
    title = _title(record)
    found = _read(title)
    if found.trait is None:
        if found.unread:
            entry.warn(f'"{truncate(title)}" has a level that cannot be, which is left out.', "traits")
            return record.name[:_LONGEST_TEXT]
        return f"Quirk: {title}"[:_LONGEST_TEXT] if record.is_quirk and not found.no_effect else title
    listed = _with_detail(title, _details(record, found.trait))
    _warn_of_gaps(entry, record, listed)
    return listed


def _warn_of_gaps(entry: Entry, record: TraitRecord, listed: str) -> None:
    """A player may leave a library's trait without making all of its choices."""
    if blank := _UNFILLED.search(listed):
        cause = f'has "{truncate(blank[0])}" not filled in, so those words are read as they stand'
        entry.warn(f"{truncate(record.name)} {cause}.", "traits")
    trait = _read(listed).trait
    if isinstance(trait, Resistant) and not (trait.immune or re.search("[0-9]", listed)):
        entry.warn(
            f'"{truncate(listed)}" gives no bonus and no immunity, so +{trait.rank} is used.', "traits"
        )


def _with_detail(title: str, details: list[str]) -> str:
    detail = re.sub(r"[\[\]]", "", "; ".join(filter(None, details)))[: max(0, _LONGEST_TEXT - len(title))]
    return f"{title} [{detail}]" if detail else title


def _details(record: TraitRecord, trait: CharacterTrait) -> list[str]:
    notes = record.notes if len(record.notes) <= _LONGEST_DETAIL else _leading_kinds(record.notes)
    chosen = [each for each in record.modifiers if trait.name == "Vulnerability" or not _is_source(each)]
    if not trait.detail_hint:
        # Its status then says that they are left out.
        matter = trait.status in (Status.APPLIED, Status.PARTIAL) and not record.modifiers_include_notes
        return [each.name for each in chosen] if matter else []
    if trait.only_groups:
        return [_kind_with_level(each.name, each.levels, each.notes) for each in chosen] or [
            "" if trait.detail else notes
        ]
    if trait.name == "Weapon Master":
        named = [each.notes if _ONLY_A_COST.match(each.name) else each.text for each in chosen]
        return [DAMAGE_INCLUDED * (record.counted is not False), *([] if trait.detail else [*named, notes])]
    modifiers = (each.text if len(each.notes) <= _LONGEST_DETAIL else each.name for each in chosen)
    self_control = str(record.self_control or "")
    return [self_control, *modifiers, notes * (trait.name in _DETAIL_IN_NOTES)]


def _leading_kinds(notes: str) -> str:
    """Long notes may start with the kinds of attack, as in `Poison. It has drunk a little each day…`."""
    first = re.split(r"[.;] |\n", notes)[0][:_LONGEST_DETAIL]
    kinds = attack_kinds(first)
    return first if kinds.tests and not (kinds.words or kinds.unread) else ""


def _is_source(modifier: Modifier) -> bool:
    return not modifier.notes and key_of(modifier.name) in _POWER_SOURCES


def _kind_with_level(name: str, levels: int | None, notes: str) -> str:
    """Damage Reduction may have its divisor in its notes."""
    divisor = re.search(r"[0-9]{1,3}", notes) if key_of(name).endswith("reduction") else None
    return f"{name} {divisor[0] if divisor else levels or ''}".strip()


def _is_dr(record: TraitRecord) -> bool:
    return bool(record.dr) or key_of(record.name).startswith("damageresistance") or record.name[:3] == "DR "


def _read_dr(entry: Entry, record: TraitRecord, everything: list[TraitRecord]) -> tuple[list[str], bool]:
    """The traits to apply for it, and whether the figures hold it."""
    title, words = _title(record), "; ".join([record.name, *(each.text for each in record.modifiers)])
    level = record.dr or _level(record)
    # Hardened has levels of its own, and the other kinds cover all of this DR.
    hardened = find(record.modifiers, "hardened")
    kinds = [f"Hardened {hardened.levels or 1}"] if hardened else []
    others = KINDS_OF_DR.findall(words)
    kinds += [f"{each} {level}" for each in others if not (hardened and key_of(each).startswith("hardened"))]
    if directional := find(record.modifiers, "directional"):
        entry.assumptions.append(Remark(f"{title} ({directional.text}) counts as ordinary DR.", ("dr",)))
    limits = _limits(record)
    if not (limits and level):
        missing = record.counted is False and not find(record.modifiers, "partial") and _torso(entry) < level
        return [title, *kinds] if missing else kinds, not missing
    if find(record.modifiers, "partial"):
        entry.warn(f"{title} is both partial and limited, and is left as the file has it. Check dr.", "dr")
        return kinds, True
    if record.dr is None:
        # A stat block lists it beside the DR that counts against everything. A tool adds the two up.
        plain = sum(_level(each) for each in everything if _is_dr(each) and each is not record)
        counted = bool(plain) and _torso(entry) >= plain + level
        where = "holds" if counted else "does not hold"
        entry.warn(f"its DR of {_torso(entry)} is taken as one that {where} its limited {title}.", "dr")
    else:
        counted = 0 < record.dr <= _torso(entry)
    _limit_dr(entry, level, "; ".join(limits), covers_eyes=record.dr_covers_eyes, counted=counted)
    details = [*limits, "includes eyes" * record.dr_covers_eyes]
    return [_with_detail(f"Damage Resistance {level}", details), *kinds], False


def _limits(record: TraitRecord) -> list[str]:
    """The words that limit this DR to kinds of attack. The figures already show where on the body it is."""
    name, _, detail = record.name.partition("(")
    texts = [name, *(each.text for each in record.modifiers)]
    found = [*detail.removesuffix(")").split(";"), *_LIMITS_DR.findall("; ".join(texts))]
    found += [each.text for each in record.modifiers if each.text.lower().endswith(" only")]
    return [each.strip() for each in dict.fromkeys(found) if DamageResistance(1, each).kinds.named]


def _level(record: TraitRecord) -> int:
    in_name = re.search(r"\b[0-9]{1,3}\b", record.name)
    return max(0, min(leading_number(record.level) or (int(in_name[0]) if in_name else 0), 1000))


def _torso(entry: Entry) -> int:
    table = entry.values.get("dr", {})
    dr = table.get(TORSO, next((each for name, each in table.items() if name in ("body", "chest")), None))
    if dr is None:
        dr = max((each if isinstance(each, int) else each[ALL] for each in table.values()), default=0)
    return int(dr if isinstance(dr, int) else dr[ALL])


def _limit_dr(entry: Entry, level: int, limits: str, *, covers_eyes: bool, counted: bool) -> None:
    """Take it out of the DR against everything. It stays in the table for the damage types that it names."""
    types = limits_in(limits).types
    table = entry.values.get("dr", {})
    for location, dr in table.items() if counted else ():
        if covers_eyes or kind_of(location) != "eye":
            before = {ALL: dr} if isinstance(dr, int) else dr
            after = {key: max(0, each - level) for key, each in before.items()}
            after |= {str(each): before.get(each, before[ALL]) for each in sorted(types)}
            table[location] = after if len(after) > 1 else after[ALL]
