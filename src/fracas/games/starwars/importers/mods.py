"""Turns the mods of OggDude's records, which Hyperdrive embeds too, into those that a scenario takes."""

import re
from collections.abc import Callable, Iterable, Iterator

from fracas.formats.fields import Fields, key_of
from fracas.games.starwars.importers import abbreviations
from fracas.games.starwars.skills import find_skill, letters
from fracas.games.starwars.traits.reading import find_quality, read_talent
from fracas.games.starwars.weapons.mods import TalentMod, read_mod

_ADDS = {
    "DAMADD": "Damage +",
    "DAMADDCRYS": "Damage +",
    "DAMSUB": "Damage -",
    "DAMSUBCRYS": "Damage -",
    "CRITSUB": "Critical -",
    "RANGEADD": "Range +",
    "RANGESUB": "Range -",
    "SOAKADD": "Soak +",
    "DEFADD": "Defense +",
    "MELEEDEFADD": "Defensive +",
    "RANGEDEFADD": "Deflection +",
    "ENCADD": "Encumbrance +",
    "ENCSUB": "Encumbrance -",
    "BOOSTADD": "Boost +",
    "SETBACKADD": "Setback +",
    "SETBACKSUB": "Setback -",
    "ADVADD": "Advantage +",
    "ADVADDCOM": "Advantage +",
    "THRADD": "Threat +",
    "UPGRADEDIFF": "Upgrade Difficulty +",
}
_SETS = {"DAMSET": "Damage", "CRITSET": "Critical", "SOAKSET": "Soak", "DEFSET": "Defense"}
_FIXED = {
    "DIFFSUBLONG": "Difficulty -1 at long",
    "DIFFSUBLONGEXT": "Difficulty -1 at long or extreme",
    "ENCSUB2": "Encumbrance -2",
    "NOSTUN": "No Stun Setting",
    "RANGEREDMED": "Range Medium",
    "USERANGHVY": "Skill Ranged (Heavy)",
    "USERANGLT": "Skill Ranged (Light)",
}
_LEFT_TO_GM = {
    "ADVADD": "Leave its Advantage out if the attack misses.",
    "RANGEREDMED": "A weapon whose range was shorter than medium keeps that range.",
}
"""These mods have a condition that a scenario's mods cannot express."""
_DICE = {
    "boostcount": "Boost +",
    "setbackcount": "Setback -",
    "addsetbackcount": "Setback +",
    "advantagecount": "Advantage +",
    "threatcount": "Threat +",
    "upgradeabilitycount": "Upgrade +",
    "upgradedifficultycount": "Upgrade Difficulty +",
    "difficultycount": "Difficulty +",
    "decreasedifficultycount": "Difficulty -",
}
_NOT_FOR_FIGHTS = re.compile("HP(ADD|SUB)|PRICE|ENCT|CARRY|HOLSTER|MOUNT|CYBER|ADDCRYST|JURYADD")
_IN_TOTALS = {"STRAINADD", "FORCEADD", "FORCESUB", "DEFADDFORCE"}
"""A character's own figures have these, as they have a mod's ranks in a characteristic or a skill."""
_SYMBOLS = {
    "BO": "Boost",
    "SE": "Setback",
    "DI": "Difficulty",
    "AD": "Advantage",
    "TH": "Threat",
    "SU": "Success",
    "FA": "Failure",
    "TR": "Triumph",
    "DE": "Despair",
    "FO": "Force",
    "FP": "Force point",
}
CHARACTERISTIC_KEYS = {short[0]: name for name, short in abbreviations.CHARACTERISTICS.items()}


def listed_in(record: Fields, key: str, item: str) -> list[Fields]:
    """XML wraps each item of a list in an element, such as `Mod`. Hyperdrive's JSON does not."""
    groups = record.tables(key)
    return [each for group in groups for each in (group.tables(item) if group.has(item) else [group]) if each]


def unnamed_mod(key: str) -> str:
    return f"the mod {key}"


def mod_texts(mods: Iterable[Fields], name_of: Callable[[str], str] = unnamed_mod) -> list[str]:
    """`name_of` gives the words for a key that changes no figure, such as a talent's."""
    return [text for mod in mods for text in _texts(mod, name_of)]


def _texts(mod: Fields, name_of: Callable[[str], str]) -> Iterator[str]:
    key, count = mod.text("Key").upper(), mod.whole("Count")
    if dice := list(dice_texts(mod)):
        yield from dice
    elif not key:
        yield from filter(None, [prose(mod.text("MiscDesc"))])
    elif mod.has("WeaponModifierIndex"):
        yield f"Its added weapon has {name_of(key)} {count or 1}"
    elif text := _change(key, count, sets=mod.flag("QualSet") or mod.flag("QualReplace")):
        yield text
        if key in _LEFT_TO_GM:
            yield _LEFT_TO_GM[key]
    elif not (_NOT_FOR_FIGHTS.match(key) or raises_a_figure(key)):
        yield _gift(name_of(key), count or 1)


def _gift(name: str, count: int) -> str:
    talent = read_talent(name).talent
    text = f"{name} {count:+}" if talent and talent.legal_ranks else name
    return text if isinstance(read_mod(text), TalentMod) else f"It gives {name}" + f" {count}" * (count > 1)


def _change(key: str, count: int | None, sets: bool) -> str | None:
    if key in _SETS:
        return f"{_SETS[key]} {count or 0}"
    if key in _ADDS:
        return _signed(_ADDS[key], count or 1)
    if quality := find_quality(key):
        rating = f" {count or 1}" if sets else f" {count or 1:+}"
        return quality.name + rating * bool(quality.legal_ranks)
    if key.startswith(("SUBQUAL", "REMQUAL")) and (quality := find_quality(key[len("SUBQUAL") :])):
        lowers = key.startswith("SUB") and quality.legal_ranks
        return _signed(f"{quality.name} -", count or 1) if lowers else f"No {quality.name}"
    return _FIXED.get(key)


def _signed(start: str, count: int) -> str:
    """`start` ends in a sign, which a negative count turns round."""
    return f"{start[:-1]}{count if start.endswith('+') else -count:+}"


def raises_a_figure(key: str) -> bool:
    """Whether it raises a figure of its wearer's, and none of the item's."""
    return key in _IN_TOTALS or key in CHARACTERISTIC_KEYS or bool(skill_of(key))


def skill_of(key: str) -> str | None:
    skill = find_skill(abbreviations.SKILLS.get(letters(key), key))
    return skill and skill.name


def dice_texts(mod: Fields) -> Iterator[str]:
    for dice in listed_in(mod, "DieModifiers", "DieModifier"):
        key, group = dice.text("SkillKey"), dice.text("SkillType")
        skill = skill_of(key) or key or ("" if group.lower() == "combat" else group)
        characteristic = CHARACTERISTIC_KEYS.get(dice.text("SkillChar").upper(), "").title()
        on = f"{skill} ({characteristic})" if skill and characteristic else skill or characteristic
        for tag in dice:
            if key_of(tag).endswith("count") and (count := dice.whole(tag)):
                start = _DICE.get(key_of(tag), f"{tag[:100].removesuffix('Count')} +")
                yield _signed(start, count) + f" on {on}" * bool(on)


def prose(text: str) -> str:
    """A description without its markup, and with its symbols in words."""
    text = re.sub(r"\[(?:[BIP]|BR|H[0-9])\]", "", text, flags=re.I)
    return re.sub(r"\[([A-Z]+)\]", lambda it: f"[{_SYMBOLS.get(it[1], it[1].title())}]", text).strip()
