"""Traits that say how far an attack goes, whom it covers and for how long."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import TypeVar

from fracas.core.chance import Chance
from fracas.core.combatant import Condition, When
from fracas.core.data_traits.inflicting import GiveCondition
from fracas.core.effects import Effect
from fracas.core.names import name_key
from fracas.core.traits import ANY_RANK
from fracas.games.besm.blow import Blow, Hit, HitResult
from fracas.games.besm.dice import MAJOR, StatRoll
from fracas.games.besm.distances import LONG_MELEE, MELEE, metres_text
from fracas.games.besm.durations import DAY, HOUR, MINUTE, span_text
from fracas.games.besm.remedies import with_remedy
from fracas.games.besm.state import BODY, FALLEN, INSIDE_REACH, LINGERING, BesmCombatant, condition_about
from fracas.games.besm.traits.hooks import AttackChoices, Enhancement, Limiter, WeaponUse, ranks

T = TypeVar("T")


# Ranks run to 1,000, and nothing is gained by distances beyond any that can be entered.
_MOST_DIGITS = 12


def at_rank(table: Sequence[T], rank: int) -> T:
    """A rank off either end of its table counts as the nearest."""
    return table[min(max(rank, 1), len(table)) - 1]


def metres(rank: int) -> int:
    return (0, 3, 10)[rank] if rank < 3 else int(10 ** min(rank - 1, _MOST_DIGITS))


class GeneralEnhancement(Enhancement):
    """One that any Attribute can take. The book's own weapons stray outside these ranks."""

    legal_ranks = ranks(1, 6)
    strict_ranks = False


class Range(GeneralEnhancement):
    """Strikes at up to 3 m, 10 m, 100 m, 1 km, 10 km or 100 km. "Range: thrown" keeps Superstrength."""

    name = "Range"
    gives_range = True

    def figures(self) -> Iterator[tuple[str, str]]:
        yield "range", metres_text(max(MELEE, self.reach()))

    def reach(self) -> float:
        return metres(self.ranks)

    def bars_superstrength(self) -> bool:
        return self.ranks > 0 and name_key(self.detail) != "thrown"


class Area(GeneralEnhancement):
    """One attack roll against everyone within 3 m, 10 m, 100 m, 1 km, 10 km or 100 km.
    Each defends alone."""

    name = "Area"

    def figures(self) -> Iterator[tuple[str, str]]:
        yield "radius", metres_text(metres(self.ranks))

    def radius(self) -> float:
        return metres(self.ranks)

    def extra_targets(self) -> float:
        return math.inf


class Targets(GeneralEnhancement):
    """One attack roll against up to 2, 5, 10, 25, 50 or 100 targets. Each defends alone."""

    name = "Targets"
    picks_targets = True

    def figures(self) -> Iterator[tuple[str, str]]:
        yield "targets", f"{1 + self.extra_targets():g}"

    def extra_targets(self) -> float:
        return at_rank((2, 5, 10, 25, 50, 100), self.ranks) - 1 if self.ranks else 0


class Duration(GeneralEnhancement):
    """The attack stays where it landed for 2, 5 or 10 rounds, a minute, an hour or a day."""

    name = "Duration"
    left_to_gm = "who is exposed to it while it lasts"

    @property
    def rounds(self) -> int:
        return at_rank((2, 5, 10, MINUTE, HOUR, DAY), self.ranks)

    def figures(self) -> Iterator[tuple[str, str]]:
        yield "duration", span_text(self.rounds)

    def on_use(self, use: WeaponUse, chance: Chance) -> Iterator[Effect]:
        chance.note(self.name, "it lingers for {span}", shows=(), span=span_text(self.rounds))
        ends = When(use.fight.time + self.rounds, use.fight.phase_now())
        lingering = Condition(LINGERING, ends, detail=use.weapon.name)
        yield GiveCondition(lingering, use.fight.start_of_turn(use.owner.name))


class Selective(Enhancement):
    """The user chooses who in its Area, Aura or spread is spared."""

    name = "Selective"
    needs = ("Area", "Aura", "Spreading")
    allows = ("spare",)


class Reach(Enhancement):
    """Strikes at 5 m, and before a foe with a shorter melee weapon. Useless against one who gets inside."""

    name = "Reach"
    strikes_first = True

    def reach(self) -> float:
        return LONG_MELEE

    def refusal(self, use: WeaponUse, attack: AttackChoices) -> str | None:
        for target in attack.targets:
            if condition_about(use.fight.combatants[target], INSIDE_REACH, use.owner.name):
                return with_remedy(f"{target} is inside the Reach of {use.weapon.name}.", "fend-off")
        return None


class Quake(Enhancement):
    """Splits solid ground. The defence has a major edge; one who is hit falls into a fissure 2, 5, 10 or
    30 m deep, and on upward. With Area, bystanders roll Body to keep out of it."""

    name = "Quake"
    legal_ranks = ANY_RANK
    unusual_with = ("Aura",)
    allows = ("bystanders",)
    reads = ("bystander_target_number", "solid_ground")
    left_to_gm = "any damage from the fall"

    @property
    def depth(self) -> int:
        if self.ranks < 3:
            return at_rank((2, 5), self.ranks)
        tens, tripled = divmod(self.ranks - 1, 2)
        return int(10 ** min(tens, _MOST_DIGITS)) * (3 if tripled else 1)

    def figures(self) -> Iterator[tuple[str, str]]:
        yield "depth", metres_text(self.depth)

    def refusal(self, use: WeaponUse, attack: AttackChoices) -> str | None:
        return None if attack.solid_ground else "There is no solid surface here for Quake to break."

    def defence_edge(self) -> int:
        return MAJOR

    def after_hit(self, hit: Hit, result: HitResult, chance: Chance) -> Iterator[Effect]:
        if hit.blow.delivery.contagion:
            chance.ignore(self.name, "a contagion splits no ground", shows=())
        elif not hit.blow.delivery.bystander or self._wide(hit.blow, chance):
            yield self._fall(hit.victim, hit.blow, chance)

    def endangers(
        self, bystander: BesmCombatant, blow: Blow, target: int, chance: Chance
    ) -> Iterator[Effect]:
        roll = StatRoll(self.name, BODY, target, movement=True)
        if self._wide(blow, chance) and not roll.escapes(bystander, chance):
            yield self._fall(bystander, blow, chance)

    def _wide(self, blow: Blow, chance: Chance) -> bool:
        if not (wide := blow.weapon.design.has(Area)):
            chance.ignore(self.name, "without Area, the fissure has room for only one", shows=())
        return wide

    def _fall(self, victim: BesmCombatant, blow: Blow, chance: Chance) -> Effect:
        template = "{who} falls up to {depth}"
        chance.note(self.name, template, shows=(), who=victim.name, depth=metres_text(self.depth))
        return blow.give(victim.name, Condition(FALLEN, value=self.depth))


class Backblast(Limiter):
    """A fifth of the damage, rounded up, strikes those just behind; at 2 the attacker too."""

    name = "Backblast"
    legal_ranks = ranks(1, 2)
    allows = ("behind",)

    def splash(self, attacker: str, behind: Sequence[str], damage: int) -> Iterator[tuple[str, int]]:
        caught = (*behind, attacker) if self.ranks > 1 else behind
        for who in dict.fromkeys(caught):
            yield who, math.ceil(damage / 5)
