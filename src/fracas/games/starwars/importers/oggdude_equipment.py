"""The weapons, armor and gear of a character or an adversary that OggDude's generator has saved."""

from collections import Counter
from collections.abc import Iterator

from fracas.formats.entries import Entry
from fracas.formats.fields import Fields, key_of, quietly
from fracas.games.starwars.importers import character as shared
from fracas.games.starwars.importers import oggdude_lists as lists_of
from fracas.games.starwars.importers.mods import listed_in, mod_texts
from fracas.games.starwars.importers.oggdude import added_weapons, read_armor, read_weapon
from fracas.games.starwars.importers.oggdude_lists import KeyList, Lists
from fracas.games.starwars.skills import LIGHTSABER
from fracas.games.starwars.terms import CombatantType
from fracas.games.starwars.weapons.mods import FigureMod, read_mod

_OF_THE_CRYSTAL = ("Breach", "Sunder", "Stun Damage")
_UNKNOWN = "Its base mods are unknown"
_FOR_ADDED_WEAPON = "WeaponModifierIndex"


def read_equipment(character: Entry, record: Fields, lists: Lists) -> None:
    (weapons, stored_weapons), (suits, stored_suits), (gear, stored_gear) = (
        _carried(record, group, item)
        for group, item in (("Weapons", "CharWeapon"), ("Armor", "CharArmor"), ("Gear", "CharGear"))
    )
    shared.add_weapons(character, (each for item in weapons for each in _weapons(character, item, lists)))
    counts = Counter[str]()
    is_foe = character.values["type"] != CombatantType.PC
    for number, item in enumerate(suits):
        is_worn = number == 0 and (is_foe or item.flag("Equipped"))
        found = _record_of(item, lists_of.ARMOR, lists, required=is_worn)
        if found and is_worn:
            armor = read_armor(found.data)
            added = _fit(armor, item, found, lists)
            shared.wear(character, armor)
            shared.add_weapons(character, ((each, quietly({}), 1) for each in added))
        else:
            counts[_item_name(item, found)] += 1
    for item in gear:
        found = _record_of(item, lists_of.GEAR, lists)
        counts[_item_name(item, found)] += item.whole("Count") or 1
        if found:
            shared.note_gear_dice(character, _item_name(item, found), found)
            shared.add_weapons_of(character, found)
    _read_other_items(character, record, counts)
    shared.add_gear(character, counts)
    stored = (
        (lists_of.WEAPONS, stored_weapons),
        (lists_of.ARMOR, stored_suits),
        (lists_of.GEAR, stored_gear),
    )
    names = [
        _item_name(it, _record_of(it, kind, lists, required=False)) for kind, items in stored for it in items
    ]
    shared.leave_behind(character, names)


def _carried(record: Fields, group: str, item: str) -> tuple[list[Fields], list[Fields]]:
    """What it has with it, equipped items first, and what it does not. An adversary marks neither."""
    items = [each for each in listed_in(record, group, item) if not _is_repeat(each)]
    marks = any(each.flag("Held") for each in items if not each.flag("Innate"))
    stored = [each for each in items if marks and not any(map(each.flag, ("Held", "Equipped", "Innate")))]
    kept = (each for each in items if each not in stored)
    return sorted(kept, key=lambda each: not each.flag("Equipped")), stored


def _is_repeat(item: Fields) -> bool:
    """Everyone has Unarmed, and an innate weapon with no record is read from the item that gives it."""
    key = item.text("ItemKey")
    is_unarmed = (key or item.text("Key")).upper() == "UNARMED"
    return is_unarmed or (item.flag("Innate") and not (key or _custom_record(item)))


def _custom_record(item: Fields) -> Fields | None:
    """An item that its owner made up holds its whole record, in `CustomWeap` or the like."""
    records = (quietly(item.data[tag]) for tag in item if key_of(tag).startswith("custom"))
    return next(filter(None, records), None)


def _record_of(item: Fields, kind: KeyList, lists: Lists, required: bool = True) -> Fields | None:
    return _custom_record(item) or (lists.require if required else lists.find)(kind, item.text("ItemKey"))


def _item_name(item: Fields, found: Fields | None) -> str:
    return item.text("Rename") or (found and found.text("Name")) or item.text("ItemKey") or "Unnamed item"


def _weapons(character: Entry, item: Fields, lists: Lists) -> Iterator[tuple[Entry, Fields, int]]:
    if not (found := _record_of(item, lists_of.WEAPONS, lists)):
        character.notes.append(f"Weapon: {_item_name(item, None)}")
        return
    weapon = read_weapon(found.data)
    added = _fit(weapon, item, found, lists)
    _fit_crystal(weapon, found)
    yield weapon, found, item.whole("Count") or 1
    yield from ((each, quietly({}), 1) for each in added)


def _fit(entry: Entry, item: Fields, record: Fields, lists: Lists) -> list[Entry]:
    """Gives a weapon or armor its name and its attachments, and returns the weapons that they add."""
    entry.aliases += (entry.name,)
    entry.name = item.text("Rename") or entry.name
    entry.notes += item.texts("Notes")
    fitted = [
        _attachment(each, lists) for each in listed_in(item, "PurchasedAttachments", "CharItemAttachment")
    ]
    entry.set(attachments=[table for table, _ in fitted])
    return [*added_weapons(record), *(weapon for _, weapons in fitted for weapon in weapons)]


def _attachment(saved: Fields, lists: Lists) -> tuple[dict[str, object], list[Entry]]:
    """Its table, and the weapons that it adds."""
    key, has_all = saved.text("AttachKey", "Key", "ItemKey"), bool(saved.value("AllMods"))
    found = (lists.find if has_all else lists.require)(lists_of.ATTACHMENTS, key)
    if has_all and not (found and saved.value("PurchasedMods")):
        # This list has the base mods too.
        base, installed = [], listed_in(saved, "AllMods", "Mod")
    else:
        base = mod_texts(listed_in(found, "BaseMods", "Mod"), lists.name_of_mod) if found else [_UNKNOWN]
        installed = listed_in(saved, "PurchasedMods", "Mod")
    installed = [each for each in installed if not each.flag("Failed")]
    weapons = list(added_weapons(found)) if found else []
    if len(weapons) == 1:
        its = [_as_own_mod(each) for each in installed if each.has(_FOR_ADDED_WEAPON)]
        weapons[0].set(mods=[*weapons[0].values.get("mods", ()), *mod_texts(its, lists.name_of_mod)])
        installed = [each for each in installed if not each.has(_FOR_ADDED_WEAPON)]
    name = (found and found.text("Name")) or key or "Unnamed attachment"
    return shared.attachment_table(name, base, mod_texts(installed, lists.name_of_mod)), weapons


def _as_own_mod(mod: Fields) -> Fields:
    return quietly({tag: each for tag, each in mod.data.items() if tag != _FOR_ADDED_WEAPON})


def _fit_crystal(weapon: Entry, record: Fields) -> None:
    """A crystal sets the damage, and replaces the one that a lightsaber's record has in its figures."""
    tables = weapon.values.get("attachments", ())
    mods = [read_mod(text) for each in tables for text in (*each["base_mods"], *each.get("mods", ()))]
    if not any(isinstance(mod, FigureMod) and mod.figure == "damage" and not mod.adds for mod in mods):
        return
    # A hilt's own damage mod changes what its crystal sets, so no figure can have it already.
    own = [mod for mod in listed_in(record, "BaseMods", "Mod") if mod.text("Key").startswith("DAM")]
    weapon.set(mods=[*weapon.values.get("mods", ()), *mod_texts(own)])
    weapon.remarks = [each for each in weapon.remarks if "mods" not in each.about]
    if weapon.values.get("skill") == LIGHTSABER and record.whole("Damage"):
        qualities = weapon.values.pop("qualities", ())
        weapon.set(qualities=[each for each in qualities if not each.startswith(_OF_THE_CRYSTAL)])


def _read_other_items(character: Entry, record: Fields, gear: Counter[str]) -> None:
    """An adversary may hold further records, such as `AdvItem`. No schema names them all."""
    for key in record.unread():
        groups = quietly(record.data[key])
        found = [(key_of(tag), each) for tag in groups for each in groups.tables(tag) if each.has("Name")]
        for tag, each in found:
            if "weapon" in tag:
                shared.add_weapons(character, [(read_weapon(each.data), each, each.whole("Count") or 1)])
            elif "armor" in tag and "armor" not in character.values:
                shared.wear(character, read_armor(each.data))
            elif tag.endswith(("item", "gear", "armor")):
                gear[each.text("Name")] += each.whole("Count") or 1
            else:
                continue
            record.value(key)
