"""The skills, and the characteristic that each is rolled with."""

import re
from typing import NamedTuple

from fracas.core.names import clean_text, name_key, unknown
from fracas.games.starwars.terms import Characteristic

BRAWL, MELEE, LIGHTSABER = "Brawl", "Melee", "Lightsaber"
RANGED_LIGHT, RANGED_HEAVY, GUNNERY = "Ranged (Light)", "Ranged (Heavy)", "Gunnery"
PILOTING = ("Piloting (Space)", "Piloting (Planetary)")
CLOSE_COMBAT = (BRAWL, MELEE, LIGHTSABER)
COMBAT = (*CLOSE_COMBAT, RANGED_LIGHT, RANGED_HEAVY, GUNNERY)

_FIELDS = ("Core Worlds", "Education", "Lore", "Outer Rim", "Underworld", "Warfare", "Xenology")
_BY_CHARACTERISTIC = {
    Characteristic.BRAWN: (*CLOSE_COMBAT, "Athletics", "Resilience"),
    Characteristic.AGILITY: (RANGED_LIGHT, RANGED_HEAVY, GUNNERY, *PILOTING, "Coordination", "Stealth"),
    Characteristic.INTELLECT: (
        *("Astrogation", "Computers", "Mechanics", "Medicine", "Knowledge"),
        *(f"Knowledge ({field})" for field in _FIELDS),
    ),
    Characteristic.CUNNING: ("Deception", "Perception", "Skulduggery", "Streetwise", "Survival"),
    Characteristic.WILLPOWER: ("Coercion", "Discipline", "Vigilance"),
    Characteristic.PRESENCE: ("Charm", "Cool", "Leadership", "Negotiation"),
}
SKILLS = {skill: usual for usual, skills in _BY_CHARACTERISTIC.items() for skill in skills}
"""Every skill, and its usual characteristic."""


class Skill(NamedTuple):
    name: str
    characteristic: Characteristic | None = None
    """One in brackets, which replaces the usual one."""

    def __str__(self) -> str:
        return f"{self.name} ({self.characteristic.title()})" if self.characteristic else self.name


def letters(name: str) -> str:
    """A name without the brackets, colons and dashes in which books and files differ."""
    return re.sub(r"[\W_]+", "", name_key(name))


_SPELLINGS = {letters(skill): skill for skill in SKILLS} | {
    letters(field): f"Knowledge ({field})" for field in _FIELDS
}


def find_skill(text: str) -> Skill | None:
    """The skill that `text` spells: "Ranged: Heavy", "ranged [light]", "Lightsaber (Willpower)"."""
    key = letters(text)
    if key in _SPELLINGS:
        return Skill(_SPELLINGS[key])
    for characteristic in Characteristic:
        if name := _SPELLINGS.get(key.removesuffix(characteristic)):
            return Skill(name, characteristic)
    return None


def read_skill(text: str) -> Skill:
    if skill := find_skill(text):
        return skill
    raise unknown("skill", clean_text(text), SKILLS)
