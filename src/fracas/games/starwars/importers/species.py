"""A character's species, from the record that OggDude's data set has and that Hyperdrive embeds."""

import re
from collections.abc import Callable, Iterator, Sequence

from fracas.core.names import truncate
from fracas.core.wording import listed
from fracas.formats.entries import Entry
from fracas.formats.fields import Fields
from fracas.games.starwars.importers.character import add_talents, add_weapons, add_weapons_of
from fracas.games.starwars.importers.mods import listed_in
from fracas.games.starwars.importers.oggdude import read_weapon
from fracas.games.starwars.skills import letters
from fracas.games.starwars.traits.reading import read_talent
from fracas.games.starwars.traits.talents import WookieeRage

_SILHOUETTE = re.compile(r"\b(?:have|are|as) (?:a )?silh?ouette (?:of )?([0-9])\b", re.IGNORECASE)
_IN_ITS_FIGURES = (
    "SkillModifiers",
    "StartingSkillTraining",
    "TalentModifiers",
    "StartingAttributes",
    "StartingChars",
)
"""What an option gives that a saved character's own figures and talents have already."""


def options_of(record: Fields, chosen: Callable[[Fields], str]) -> Iterator[Fields]:
    """The options that a character has. `chosen` gives the key of the one that it took from a choice."""
    for choice in listed_in(record, "OptionChoices", "OptionChoice"):
        options = listed_in(choice, "Options", "Option")
        yield from (each for each in options if len(options) == 1 or each.text("Key") == chosen(choice))


def needs_record(name: str) -> bool:
    """Whether a species may have abilities that change a fight, and that its name does not tell."""
    return bool(name) and "human" not in letters(name) and not letters(name).startswith(("droid", "wook"))


def add_species(character: Entry, name: str, records: Sequence[Fields], options: Sequence[Fields]) -> None:
    """`records` are those of the species and its subspecies."""
    if not name:
        return
    character.notes.append(f"Species: {name}")
    if letters(name).startswith("droid"):
        character.set(droid=True)
    elif letters(name).startswith("wook"):
        add_talents(character, {WookieeRage.name: 1})
    for part in (*records, *options):
        _read_body(character, part)
    unread = [truncate(each.text("Name", "Key")) for each in options if not _read_option(character, each)]
    if unread and needs_record(name):
        problem = f"these abilities of its species are not read: {listed(unread)}."
        character.ask_for(problem, "any that change a fight to its talents", "talents")


def _read_body(character: Entry, part: Fields) -> None:
    # No field holds the silhouette.
    if found := _SILHOUETTE.search(part.text("Description")):
        character.set(silhouette=int(found[1]))
    for mode in listed_in(part, "WeaponModifiers", "WeaponModifier"):
        # Claws and the like are saved as a change to all Brawl attacks.
        if mode.text("AllSkillKey") == "BRAWL" and not mode.text("SkillKey"):
            named = {"Name": mode.text("UnarmedName") or "Natural weapons", "SkillKey": "BRAWL"}
            add_weapons(character, [(read_weapon(mode.data | named), mode, 1)])
    add_weapons_of(character, part)


def _read_option(character: Entry, option: Fields) -> bool:
    """Add the talent that it names, if any, and return whether nothing of it is left unread."""
    if any(map(option.value, _IN_ITS_FIGURES)):
        return True
    if talent := read_talent(option.text("Name")).talent:
        add_talents(character, {talent.name: 1})
    return bool(talent or option.value("WeaponModifiers") or _SILHOUETTE.search(option.text("Description")))
