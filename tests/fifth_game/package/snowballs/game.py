"""Roll d6 + aim, and hit on 4 or more for 1 chill. Whoever is chilled through goes indoors."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Annotated, NamedTuple

from pydantic import AfterValidator

from fracas.core.actions import Attack, CombatantAction
from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry, Combatant, Condition, Sheet, Source, When
from fracas.core.conditions import ConditionTrait
from fracas.core.data_traits.inflicting import inflicted
from fracas.core.data_traits.modifiers import TraitSet, total
from fracas.core.data_traits.options import offer
from fracas.core.data_traits.use import UseTrait, recipients
from fracas.core.data_traits.vocabulary import (
    ATTACK,
    CONDITION_TESTS,
    REACTION,
    Kind,
    Modifier,
    Resource,
    Timing,
    Vocabulary,
)
from fracas.core.dice import Die
from fracas.core.display import Gauge, Track, WeaponCard
from fracas.core.effects import Effect, Harm, Heal, Inflict, Schedule
from fracas.core.fight import Fight
from fracas.core.names import look_up
from fracas.core.outcome import Outcome, VictimResult, each
from fracas.core.rounds import RoundsGame
from fracas.core.spec import Rank
from fracas.core.trait_registry import TraitRegistry
from fracas.core.traits import ANY_RANK, Trait, TraitUse

REGISTRY = TraitRegistry()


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
class Snowball:
    packings: tuple[Packing, ...]
    name: str = "Snowball"


def read_snowball(line: str) -> Snowball:
    words = re.findall(r"([^\d,\s]+) *(\d{0,3})", line)
    return Snowball(
        tuple(look_up("packing", word, REGISTRY.of(Packing))(int(rank or 1)) for word, rank in words)
    )


@dataclass(frozen=True)
class Knack(Trait):
    """The base of a child's traits, which are all homebrew."""

    kind = "knack"
    fits_weapon = False


class Situation(NamedTuple):
    attacker: Combatant
    target: Combatant | None


def warmth_left(child: Combatant) -> int:
    return child.sheet.warmth - child.harm["chill"] - 1


def has_acted(fight: Fight, who: str) -> str | None:
    return f"{who} has taken this turn's one action." if fight.turn.acted else None


def act(fight: Fight, who: str, chance: Chance) -> Fight:
    return fight._replace(turn=fight.turn._replace(acted=True))


MODIFIERS = {
    "aim": Modifier("Added to its owner's roll to hit."),
    "coat": Modifier("Chill kept off its owner."),
}
REGISTRY.vocabulary = Vocabulary(
    kinds={
        "knack": Kind("Something that a child is good at.", Knack, MODIFIERS, parts=("inflicts", "use")),
        "condition": Kind("Something that happens to a child.", ConditionTrait, MODIFIERS),
    },
    modifiers=MODIFIERS,
    tests=CONDITION_TESTS,
    tracks=("chill",),
    scores={"aim": lambda child: child.sheet.aim},
    resources={"chill": Resource("Its owner gets colder.", warmth_left, warmth_left, partial(Harm, "chill"))},
    timings={"action": Timing("It takes the turn's action.", has_acted, act)},
)


def read_knack(text: str) -> tuple[Trait, int]:
    name, rank = re.fullmatch(r"(.*?) *(\d{0,3})", text, re.DOTALL).groups()
    return look_up("knack", name, REGISTRY.in_force().of(Knack))(), int(rank or 1)


class Child(Sheet):
    aim: Rank = 0
    """Added to the roll to hit."""
    warmth: Rank = 5
    """The chill that sends them indoors."""
    weapons: tuple[Annotated[str, AfterValidator(read_snowball)], ...] = (Snowball(()),)
    """Each is a list of packings."""
    knacks: tuple[Annotated[str, AfterValidator(read_knack)], ...] = ()
    """Each is a homebrew trait, with its rank."""

    @cached_property
    def traits(self) -> TraitSet:
        return TraitSet.of(self.knacks)


class Throw(Attack):
    """Throw a snowball at each target."""

    def resolve(self, fight: Fight[Child], chance: Chance) -> Outcome:
        thrower = fight.combatants[self.attacker]
        ball = thrower.weapon(self.weapon) or Snowball(())
        situation = Situation(thrower, fight.combatants[self.targets[0]])
        thrower, used = offer(ATTACK, thrower, situation, fight.time, chance, thrower.sheet.traits)
        fight, traits = fight.put(thrower), (thrower.sheet.traits, used)
        needed = 4 - thrower.sheet.aim - total("aim", thrower, situation, *traits)
        chance.note("Aim", "Needs {needed} or more", shows=thrower.name, needed=needed)
        if chance.roll("attack", Die(6), lambda face: face >= needed, by=thrower.name) < needed:
            return Outcome(fight, hit=False)
        inflicting = [trait for each in traits for trait in each.inflicting(thrower, situation)]
        for trait in inflicting:
            for who in recipients(fight, trait.definition.inflicts.on, thrower.name, self.targets[0]):
                fight = fight.apply(who, inflicted(trait, thrower, fight.game.next_turn(fight, who)))
        parts = each(splat, [(target, (thrower, ball, fight.end_of_round())) for target in self.targets])
        return Outcome(fight, parts=parts, source=Source(thrower.name, ball.name))


def splat(victim: Combatant[Child], blow: tuple[Combatant, Snowball, When], chance: Chance) -> VictimResult:
    thrower, ball, round_end = blow
    situation = Situation(thrower, victim)
    victim, used = offer(REACTION, victim, situation, round_end.time, chance, victim.sheet.traits)
    chill = max(0, 1 - total("coat", victim, situation, victim.sheet.traits, used))
    extras = (effect for packing in ball.packings for effect in packing.on_hit(round_end))
    return VictimResult(victim.after(Harm("chill", chill), *extras), hits=1)


class Stamp(CombatantAction):
    """Stamp your feet, to shake off one chill."""

    id = "stamp"

    def resolve(self, fight: Fight[Child], chance: Chance) -> Outcome:
        return Outcome(fight.apply(self.who, Heal("chill", 1)))


class UseKnack(UseTrait):
    """Use a knack that takes a turn."""

    @classmethod
    def trait_sets(cls, owner: Combatant[Child]) -> list[TraitSet]:
        return [owner.sheet.traits]

    def situation(self, fight: Fight[Child]) -> Situation:
        return Situation(fight.combatants[self.who], fight.combatants.get(self.target))


def drip(fight: Fight[Child], who: str, entry: AgendaEntry, chance: Chance) -> Fight[Child]:
    chance.say("Slush drips down {who}'s neck.", who=who)
    return fight.apply(who, Harm("chill", 1))


class Snowballs(RoundsGame[Child]):
    id = "snowballs"
    title = "Snowballs"
    tracks = (Track("chill", "chill", "chill"),)
    questions = ("attack", "initiative", "use")
    registry = REGISTRY
    sheet = Child
    attack = Throw
    actions = (Throw, Stamp, UseKnack)
    due = {"drip": drip}

    def initiative(self, fight: Fight[Child], chance: Chance) -> list[str]:
        return sorted(fight.combatants, key=lambda who: -chance.roll(f"initiative:{who}", Die(1000), by=who))

    def defeated(self, combatant: Combatant[Child]) -> bool:
        return combatant.harm["chill"] >= combatant.sheet.warmth

    def gauges(self, combatant: Combatant[Child]) -> list[Gauge]:
        return [Gauge("chill", combatant.harm["chill"], combatant.sheet.warmth)]

    def weapon_card(self, weapon: object, wielder: Child | None = None) -> WeaponCard:
        line = str(weapon)
        uses = tuple(TraitUse(packing.name, packing.rank) for packing in read_snowball(line).packings)
        return WeaponCard("Snowball", line, line, {}, uses)


GAME = Snowballs()
