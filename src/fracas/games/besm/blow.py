"""An attack on its way to a victim, and once it has landed. These are what a trait's hooks read."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from fracas.core.chance import Shows
from fracas.core.combatant import Condition, Phase, Source, When
from fracas.core.data_traits.inflicting import GiveCondition
from fracas.core.data_traits.schema import Recipient
from fracas.core.fight import Fight
from fracas.core.frozen import interned
from fracas.core.names import name_key
from fracas.core.spec import LenientEnum
from fracas.core.wording import Term
from fracas.games.besm.dice import AVERAGE, StatRoll
from fracas.games.besm.harm.wounds import PERMANENT, STUN
from fracas.games.besm.modifiers import DAMAGE, RESISTANCE
from fracas.games.besm.setting import Rules
from fracas.games.besm.state import BesmCombatant

if TYPE_CHECKING:
    from fracas.games.besm.weapons.model import Weapon

BLIGHT_RESISTED, UNSCALED, BLIGHT_FAILED = 1, 5, 10
"""How much of its damage and effects a hit has, in fifths."""


class Manoeuvre(LenientEnum):
    TRIP = "trip"
    DISARM = "disarm"


class CalledShot(LenientEnum):
    DISARM = "disarm"
    KNOCKOUT = "knockout"
    REDUCE_ARMOUR = "reduce_armour"
    BYPASS_ARMOUR = "bypass_armour"
    VITAL_SPOT = "vital_spot"
    LARGE_SPOT = "large_spot"
    SMALL_SPOT = "small_spot"
    TINY_SPOT = "tiny_spot"
    TOUCH = "touch"


class Delivery(NamedTuple):
    """How a blow is delivered, where that is not by simply hitting."""

    manoeuvre: str = ""
    brief_contact: bool = False
    swallowed: bool = False
    looking_away: tuple[str, ...] = ()
    bystander: bool = False
    """Whether the victim is caught beside the one that it was aimed at."""
    called_shot: str = ""
    contagion: bool = False
    """Whether a carrier passes it on by touch. Nothing that lands later reads this, so it is not saved."""


PLAIN_DELIVERY = Delivery()


class Addition(NamedTuple):
    """What one data trait, of either side, adds to one figure of a blow against one victim."""

    victim: str
    modifier: str
    amount: int
    trait: str


class PendingCondition(NamedTuple):
    """A condition that a data trait gives if the blow hits that victim."""

    victim: str
    trait: str
    condition: str
    turns: int
    """How many of its holder's turns it lasts. 0 is until it is ended."""
    value: int
    on: Recipient


NO_TARGET = ""
"""This stands for the victim of a blow at a thing, such as an entanglement."""


class Blow(NamedTuple):
    """What a weapon deals to whomever it hits."""

    weapon: Weapon
    damage: int
    source: Source
    rules: Rules
    time: int
    phase: int
    """The point in the round at which it lands."""
    linked: tuple[Blow, ...] = ()
    delivery: Delivery = PLAIN_DELIVERY
    waiting: tuple[str, ...] = ()
    """Those who have not yet had their turn in this round."""
    additions: tuple[Addition, ...] = ()
    inflicts: tuple[PendingCondition, ...] = ()

    @property
    def wound_tags(self) -> frozenset[str]:
        """How the harm that it does heals."""
        tags = self.weapon.wound_tags
        return tags | {STUN} if self.delivery.called_shot == CalledShot.KNOCKOUT else tags

    def terms(self, victim: str, *modifiers: str) -> list[Term]:
        found = (each for each in self.additions if each.victim == victim and each.modifier in modifiers)
        return [(each.amount, each.trait) for each in found]

    def damage_to(self, victim: str) -> int:
        if not self.additions:
            return self.damage
        return max(0, self.damage + sum(amount for amount, _ in self.terms(victim, DAMAGE)))

    def against(self, victim: str) -> Blow:
        """Without its other victims, for an entry on that victim's own agenda."""
        looking_away = tuple(each for each in self.delivery.looking_away if each == victim)
        return self._replace(
            linked=tuple(each.against(victim) for each in self.linked),
            delivery=self.delivery._replace(looking_away=looking_away),
            additions=tuple(each for each in self.additions if each.victim == victim),
            inflicts=tuple(each for each in self.inflicts if each.victim == victim),
        )

    def audience(self, trait: str) -> Shows:
        """Who is shown an edge from that trait of the attacker's. Everyone sees what a weapon gives."""
        return () if name_key(trait) in self.weapon.trait_keys else self.source.who

    def next_turn(self, who: str) -> When:
        return When(self.time + 1 - (who in self.waiting), Phase.TURN_START)

    def give(self, who: str, condition: Condition) -> GiveCondition:
        """Use this in place of `Inflict`, since homebrew may have given the condition another meaning."""
        return GiveCondition(condition, self.next_turn(who), self.source)

    def give_pending(self, who: str, pending: PendingCondition) -> GiveCondition:
        last = self.next_turn(who).time + pending.turns - 1
        ends = When(last, Phase.TURN_END) if pending.turns else None
        return self.give(who, Condition(pending.condition, ends, pending.value))


# Finding one again takes the simulator a third of the time of making one.
_source = interned(Source)


def blow_now(
    fight: Fight,
    weapon: Weapon,
    damage: int,
    by: str,
    linked: tuple[Blow, ...] = (),
    delivery: Delivery = PLAIN_DELIVERY,
) -> Blow:
    source = _source(by, weapon.name)
    rules, phase = fight.setting.rules, fight.phase_now()
    return Blow(weapon, damage, source, rules, fight.time, phase, linked, delivery, fight.turn.waiting)


class Shot(NamedTuple):
    """A blow that must win its attack roll."""

    blow: Blow
    attack_value: int
    edge: int
    defence_edge: int
    surprise: bool = False
    final: bool = False
    """Whether it has already missed once, and so can neither jam nor come back."""


class Protection(NamedTuple):
    """The ratings that one hit faces."""

    field: int
    armour: int


class Hit(NamedTuple):
    """A blow that has reached one victim."""

    blow: Blow
    victim: BesmCombatant
    """As it was before the attack, which is what resistance rolls use."""
    factor: int = 1
    """This is 2 if the weapon is Targetted against this victim."""
    protection: int = 0
    """The rating that the first hit faced, field and armour together."""
    potency: int = UNSCALED
    """How much of its damage and effects Blight leaves it, in fifths."""

    def scaled(self, amount: int) -> int:
        return amount * self.potency // UNSCALED

    def resistance(self, rule: str, stat: str, target: int = AVERAGE, obstacles: int = 0) -> StatRoll:
        bonus = self.blow.weapon.resistance_bonus(self.victim.sheet)
        added = tuple(self.blow.terms(self.victim.name, RESISTANCE))
        return StatRoll(rule, stat, target, -obstacles, bonus, added=added)

    def rounds(self, usual: int) -> int:
        """How long an effect lasts on this victim."""
        return self.scaled(usual * self.factor)

    def ends(self, rounds: int) -> When | None:
        """The same point in the order that many rounds later, or None if only a cure will end it."""
        if PERMANENT in self.blow.weapon.wound_tags:
            return None
        return When(self.blow.time + rounds, self.blow.phase)


class HitResult(NamedTuple):
    """What a hit came to."""

    losses: tuple[tuple[str, int], ...]
    """Each track that it harmed, and by how much."""
    affected: bool
    """Whether it did anything at all to the victim."""
