"""What a character from OggDude's generator and one from Hyperdrive have in common."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePath
from typing import Any

from fracas.core.wording import listed
from fracas.formats.entries import Entry
from fracas.formats.fields import Fields, quietly, tidy
from fracas.formats.sources import SourceFile
from fracas.games.starwars.force.upgrades import USES, Power, Upgrades
from fracas.games.starwars.importers.mods import dice_texts, listed_in, prose
from fracas.games.starwars.importers.oggdude import SECOND_WAY, added_weapons
from fracas.games.starwars.skills import letters
from fracas.games.starwars.traits.reading import read_talent

_LONGEST_ITEM = 150
_POWERS = {
    "MOVE": (Power.MOVE,),
    "SENSE": (Power.SENSE,),
    "ENHANCE": (Power.ENHANCE,),
    "INFLUENCE": (Power.INFLUENCE,),
    "BIND": (Power.BIND,),
    "HEALHARM": (Power.HEAL, Power.HARM),
    "PROTUNL": (Power.PROTECT, Power.UNLEASH),
}
_ABILITY = re.compile("(.+?)(BASIC|CONT|RANGE|MAGNITUDE|STRENGTH|DURATION|MASTERY|NUMBER|$)")
_USES = {
    "MOVECONTROL1": ("hurl",),
    "MOVECONTROL2": ("disarm",),
    "SENSECONTROL1": ("defense",),
    "SENSECONTROL3": ("attack",),
    "ENHANCEBASIC": ("athletics",),
    "ENHANCECONT1": ("coordination",),
    "ENHANCECONT2": ("resilience",),
    "ENHANCECONT3": ("leap",),
    "ENHANCECONT5": ("brawl",),
    "ENHANCECONT8": ("brawn",),
    "ENHANCECONT9": ("agility",),
    "INFLUENCECONTROL1": ("belief",),
    "HEALHARMCONTROL1": ("medicine",),
    "PROTUNLCONTROL2": ("any", "ensnare"),
    "PROTUNLDURATION": ("burn",),
    "PROTUNLMASTERY": ("critical",),
}
"""The uses that an ability gives. Where a tree holds two powers, each takes the ones that are its own."""


def name_character(character: Entry, name: str, source: SourceFile) -> None:
    """A name must be the same on every import, since a campaign knows a character by it."""
    character.name = name or tidy(PurePath(source.name).stem)
    if not name:
        character.warn("has no name, so it takes its file's.", "name")


def add_talents(character: Entry, ranks: Mapping[str, int]) -> None:
    """A talent with no ranks counts once, though it is marked in every tree that has it."""
    talents = character.values.get("talents", [])
    for name, count in ranks.items():
        talent = read_talent(name).talent
        if letters(name) == "adversary":
            character.set(adversary=count)
        elif count > 0 and name not in talents:
            is_ranked = talent.legal_ranks if talent else count > 1
            talents.append(f"{name} {count}" if is_ranked and not name[-1].isdigit() else name)
    character.set(talents=talents)


def add_force_powers(character: Entry, bought: Mapping[str, int], powers: Mapping[str, str]) -> None:
    """`bought` has the ranks of each ability, and `powers` the name of its power where that is known."""
    upgrades: dict[str, dict[str, Any]] = {}
    unread = []
    for key, count in bought.items():
        found = _ABILITY.match(key)
        start, kind = (found[1], found[2].lower()) if found else (key, "")
        if start not in _POWERS:
            add_talents(character, {f"Force Power: {powers.get(key) or start.title()}": 1})
        for power in _POWERS.get(start, ()):
            add_talents(character, {f"Force Power: {power.title()}": 1})
            # The basic use of most powers has the power's name.
            table = upgrades.setdefault(power.value, {"uses": [use for use in USES[power] if use == power]})
            if uses := [use for use in _USES.get(key, ()) if use in USES[power]]:
                table["uses"] += uses
            elif key in _USES or kind in ("cont", "mastery"):
                unread.append(f"{key} for {power.title()}")
            elif kind in Upgrades.model_fields:
                table[kind] = count
    character.set(force_upgrades=upgrades)
    if unread:
        character.warn(f"these upgrades of its Force powers are not read: {listed(unread)}.", "talents")


def add_gear(character: Entry, counts: Mapping[str, int]) -> None:
    """The number goes first, as in "3 Stimpack", which is how a sheet counts its supplies."""
    items = (f"{count} {name}" if count > 1 else name for name, count in counts.items() if count > 0)
    character.set(gear=[*character.values.get("gear", ()), *(item[:_LONGEST_ITEM].strip() for item in items)])


def note_gear_dice(character: Entry, name: str, record: Fields) -> None:
    """Most gear adds its dice only while it is used, so the table adds them."""
    if dice := [text for mod in listed_in(record, "BaseMods", "Mod") for text in dice_texts(mod)]:
        character.notes.append(f"{name}: {', '.join(dice)}")


def add_weapons(character: Entry, weapons: Iterable[tuple[Entry, Fields, int]]) -> None:
    """Each comes with its record and how many are carried. Grenades of one kind become one weapon."""
    for weapon, record, count in weapons:
        if _is_used_up(weapon, record):
            same = (each for each in character.carried if _kind(each) == _kind(weapon))
            if earlier := next(same, None):
                earlier.values["ammo"] += count
                continue
            weapon.set(ammo=count)
        elif count > 1:
            weapon.notes.append(f"{count} of these are carried")
        _drop_second_way(weapon)
        taken = {each.name for each in character.carried}
        names = (weapon.name, *(f"{weapon.name} {number}" for number in range(2, len(taken) + 2)))
        weapon.name = next(name for name in names if name not in taken)
        character.carried.append(weapon)


def add_weapons_of(character: Entry, *records: Fields) -> None:
    """Those that are built into armor, gear or an attachment."""
    add_weapons(character, ((each, quietly({}), 1) for record in records for each in added_weapons(record)))


def leave_behind(character: Entry, names: Sequence[str]) -> None:
    if names:
        character.notes.append(tidy(f"Not carried: {', '.join(names)}"))
        character.warn(f"its file says that it does not carry {tidy(listed(names))}.", "weapons", "gear")


def _drop_second_way(item: Entry) -> None:
    """A character carries each further way to attack as a weapon, so that warning does not hold."""
    item.remarks = [each for each in item.remarks if each.text != SECOND_WAY]


def _is_used_up(weapon: Entry, record: Fields) -> bool:
    kinds = f"{record.text('Name')} {record.value('Categories')}".lower()
    thrown = re.search("grenade|detonator", kinds) and "launcher" not in kinds
    return bool(thrown) and "Limited Ammo 1" in weapon.values.get("qualities", ())


def _kind(weapon: Entry) -> object:
    return weapon.name, weapon.values | {"ammo": 0}


def attachment_table(name: str, base_mods: Sequence[str], mods: Sequence[str]) -> dict[str, object]:
    return {"name": name[:_LONGEST_ITEM], "base_mods": list(base_mods)} | (
        {"mods": list(mods)} if mods else {}
    )


def wear(character: Entry, armor: Entry) -> None:
    _drop_second_way(armor)
    character.set(armor=armor.table())
    for text, _ in armor.remarks:
        character.warn(f"{armor.name}: {text}", "armor")


def describe(character: Entry, name: str, description: str) -> None:
    if text := prose(description):
        character.values.setdefault("descriptions", {})[name] = text
