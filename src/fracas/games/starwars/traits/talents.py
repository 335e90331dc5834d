"""The talents that change an attack. Any other is kept by name, and a result says that it was not applied."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from fracas.core.traits import ANY_RANK, Trait
from fracas.games.starwars.skills import BRAWL, GUNNERY, MELEE, RANGED_HEAVY, RANGED_LIGHT, letters
from fracas.games.starwars.terms import LONG, SHORT
from fracas.games.starwars.traits.reading import split_rating

PARRY_STRAIN = 3


@dataclass(frozen=True)
class Talent(Trait):
    kind = "talent"
    legal_ranks = ANY_RANK
    fits_weapon = False

    ranks: int = 1

    def __str__(self) -> str:
        return f"{self.name} {self.ranks}"

    def upgrades_against(self) -> int:
        return 0

    def first_hit_damage(self, skill: str, band: int) -> int:
        return 0

    def critical_inflicted(self) -> int:
        return 0

    def critical_suffered(self) -> int:
        return 0

    def turns_aside(self, close_combat: bool) -> int:
        """The damage that it takes off one hit, for strain."""
        return 0


class Adversary(Talent):
    """Upgrades the difficulty of attacks on it once per rank."""

    name = "Adversary"

    def upgrades_against(self) -> int:
        return self.ranks


class Barrage(Talent):
    """Adds 1 damage per rank to one hit of Ranged (Heavy) or Gunnery at long or extreme range."""

    name = "Barrage"

    def first_hit_damage(self, skill: str, band: int) -> int:
        return self.ranks if skill in (RANGED_HEAVY, GUNNERY) and band >= LONG else 0


class Durable(Talent):
    """Takes 10 per rank off the critical rolls that it suffers, down to 1."""

    name = "Durable"

    def critical_suffered(self) -> int:
        return -10 * self.ranks


class FeralStrength(Talent):
    """Adds 1 damage per rank to one hit of Brawl or Melee."""

    name = "Feral Strength"

    def first_hit_damage(self, skill: str, band: int) -> int:
        return self.ranks if skill in (BRAWL, MELEE) else 0


class LethalBlows(Talent):
    """Adds 10 per rank to the critical rolls that it inflicts."""

    name = "Lethal Blows"

    def critical_inflicted(self) -> int:
        return 10 * self.ranks


class Parry(Talent):
    """For 3 strain, one close-combat hit does 2 + ranks less damage, before soak."""

    name = "Parry"
    left_to_gm = "The hit back of Parry (Improved), and the lower strain of Parry (Supreme)."

    def turns_aside(self, close_combat: bool) -> int:
        return 2 + self.ranks if close_combat else 0


class PointBlank(Talent):
    """Adds 1 damage per rank to one hit of Ranged (Light) or Ranged (Heavy) at short range or engaged."""

    name = "Point Blank"

    def first_hit_damage(self, skill: str, band: int) -> int:
        return self.ranks if skill in (RANGED_LIGHT, RANGED_HEAVY) and band <= SHORT else 0


class Reflect(Talent):
    """For 3 strain, one ranged hit does 2 + ranks less damage, before soak."""

    name = "Reflect"
    left_to_gm = "The hit back of Reflect (Improved), and the lower strain of Reflect (Supreme)."

    def turns_aside(self, close_combat: bool) -> int:
        return 0 if close_combat else 2 + self.ranks


TALENTS = (Adversary, Barrage, Durable, FeralStrength, LethalBlows, Parry, PointBlank, Reflect)
_SPELLINGS: dict[str, type[Talent]] = {letters(each.name): each for each in TALENTS}
_GRADED = re.compile(r"(?:improved|supreme|imp|sup)*(parry|reflect)(?:improved|supreme|imp|sup|and)*")


def read_talents(entries: Iterable[str]) -> tuple[tuple[Talent, ...], tuple[str, ...]]:
    """Those that Fracas applies, with the ranks of repeats added up, and the names of the rest.

    A stat block prints all its ranks of Parry once, on the highest form: "Parry (Improved) 5". So that form
    gives Parry 5, and is never added to a Parry that is listed as well.
    """
    ranks: dict[type[Talent], int] = {}
    included: dict[type[Talent], int] = {}
    others = []
    for entry in entries:
        name, rating = split_rating(entry)
        spelling = letters(re.sub(r"(?i)\b(?:x|ranks?)\b", "", name))
        count = 1 if rating is None else rating
        if talent := _SPELLINGS.get(spelling):
            ranks[talent] = ranks.get(talent, 0) + count
        elif graded := _GRADED.fullmatch(spelling):
            base = _SPELLINGS[graded[1]]
            included[base] = max(included.get(base, 0), count)
            others.append(f"what {name} adds to {base.name}")
        elif entry:
            others.append(entry)
    for talent, count in included.items():
        ranks[talent] = max(ranks.get(talent, 0), count)
    return tuple(talent(count) for talent, count in ranks.items() if count), tuple(others)
