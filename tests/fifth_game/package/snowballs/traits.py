"""The traits and the condition. Each joins the registry by being defined."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry, Combatant, Condition, When
from fracas.core.conditions import ConditionTrait
from fracas.core.effects import Effect, Harm, Inflict, Schedule
from fracas.core.fight import Fight
from fracas.core.trait_registry import TraitRegistry
from fracas.core.traits import ANY_RANK, Trait

REGISTRY = TraitRegistry("snowballs.vocabulary")


class Soaked(ConditionTrait):
    """Slush will drip down their neck."""

    registry = REGISTRY
    name = "soaked"
    entry_kinds = ("drip",)

    def add(self, combatant: Combatant, fight: Fight, chance: Chance) -> Combatant:
        drips = AgendaEntry(self.condition.ends or fight.end_of_round(), "drip", "Slush drips")
        return combatant.after(Inflict(self.condition), Schedule(drips))


@dataclass(frozen=True)
class Packing(Trait):
    registry = REGISTRY

    rank: int

    def on_hit(self, round_end: When) -> Iterator[Effect]:
        yield from ()


class Icy(Packing):
    """One more chill for each rank."""

    name = "Icy"
    legal_ranks = ANY_RANK

    def on_hit(self, round_end: When) -> Iterator[Effect]:
        yield Harm("chill", self.rank)


class Slushy(Packing):
    """Soaks the victim, who takes another chill when the round ends."""

    name = "Slushy"

    def on_hit(self, round_end: When) -> Iterator[Effect]:
        yield Inflict(Condition("soaked", ends=round_end))
        yield Schedule(AgendaEntry(round_end, "drip", "Slush drips"))


@dataclass(frozen=True)
class Knack(Trait):
    """The base of a child's traits, which are all homebrew."""

    kind = "knack"
    fits_weapon = False


class Situation(NamedTuple):
    attacker: Combatant
    target: Combatant | None
