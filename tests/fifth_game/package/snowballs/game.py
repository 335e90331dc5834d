"""Roll d6 + aim, and hit on 4 or more for 1 chill. Whoever is chilled through goes indoors."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator

from fracas.core.actions import Attack, CombatantAction
from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry, Combatant, Condition, Sheet, Source, When
from fracas.core.conditions import ConditionTrait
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


PACKINGS = {packing.name: packing for packing in (Icy, Slushy)}


@dataclass(frozen=True)
class Snowball:
    packings: tuple[Packing, ...]
    name: str = "Snowball"


def read_snowball(line: str) -> Snowball:
    words = re.findall(r"([^\d,\s]+) *(\d{0,3})", line)
    return Snowball(tuple(look_up("packing", word, PACKINGS)(int(rank or 1)) for word, rank in words))


class Child(Sheet):
    aim: Rank = 0
    """Added to the roll to hit."""
    warmth: Rank = 5
    """The chill that sends them indoors."""
    weapons: tuple[Annotated[str, AfterValidator(read_snowball)], ...] = (Snowball(()),)
    """Each is a list of packings."""


class Throw(Attack):
    """Throw a snowball at each target."""

    def resolve(self, fight: Fight[Child], chance: Chance) -> Outcome:
        thrower = fight.combatants[self.attacker]
        ball = thrower.weapon(self.weapon) or Snowball(())
        needed = 4 - thrower.sheet.aim
        chance.note("Aim", "Needs {needed} or more", shows=thrower.name, needed=needed)
        if chance.roll("attack", Die(6), lambda face: face >= needed, by=thrower.name) < needed:
            return Outcome(fight, hit=False)
        parts = each(splat, [(target, (ball, fight.end_of_round())) for target in self.targets])
        return Outcome(fight, parts=parts, source=Source(thrower.name, ball.name))


def splat(victim: Combatant[Child], blow: tuple[Snowball, When], chance: Chance) -> VictimResult:
    ball, round_end = blow
    extras = (effect for packing in ball.packings for effect in packing.on_hit(round_end))
    return VictimResult(victim.after(Harm("chill", 1), *extras), hits=1)


class Stamp(CombatantAction):
    """Stamp your feet, to shake off one chill."""

    id = "stamp"

    def resolve(self, fight: Fight[Child], chance: Chance) -> Outcome:
        return Outcome(fight.apply(self.who, Heal("chill", 1)))


def drip(fight: Fight[Child], who: str, entry: AgendaEntry, chance: Chance) -> Fight[Child]:
    chance.say("Slush drips down {who}'s neck.", who=who)
    return fight.apply(who, Harm("chill", 1))


class Snowballs(RoundsGame[Child]):
    id = "snowballs"
    title = "Snowballs"
    tracks = (Track("chill", "chill", "chill"),)
    traits = (Icy, Slushy)
    questions = ("attack", "initiative")
    registry = REGISTRY
    sheet = Child
    attack = Throw
    actions = (Throw, Stamp)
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
