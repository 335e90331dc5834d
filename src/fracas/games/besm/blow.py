"""An attack on its way to a victim, and once it has landed. These are what a trait's hooks read."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from fracas.core.combatant import Source, When
from fracas.core.fight import Fight
from fracas.core.spec import LenientEnum
from fracas.games.besm.dice import AVERAGE, StatRoll
from fracas.games.besm.harm.wounds import PERMANENT
from fracas.games.besm.setting import Rules
from fracas.games.besm.state import Fighter

if TYPE_CHECKING:
    from fracas.games.besm.weapons.model import Weapon

BLIGHT_RESISTED, UNSCALED, BLIGHT_FAILED = 1, 5, 10
"""How much of its damage and effects a hit has, in fifths."""


class Manoeuvre(LenientEnum):
    TRIP = "trip"
    DISARM = "disarm"


class Delivery(NamedTuple):
    """How a blow is delivered, where that is not by simply hitting."""

    manoeuvre: str = ""
    brief_contact: bool = False
    swallowed: bool = False
    looking_away: tuple[str, ...] = ()
    bystander: bool = False
    """Whether the victim is caught beside the one that it was aimed at."""


PLAIN_DELIVERY = Delivery()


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


def blow_now(
    fight: Fight,
    weapon: Weapon,
    damage: int,
    by: str,
    linked: tuple[Blow, ...] = (),
    delivery: Delivery = PLAIN_DELIVERY,
) -> Blow:
    source = Source(by, weapon.name)
    return Blow(weapon, damage, source, fight.setting.rules, fight.time, fight.phase_now(), linked, delivery)


class Shot(NamedTuple):
    """A blow that must win its attack roll."""

    blow: Blow
    attack_value: int
    edge: int
    defence_edge: int
    surprise: bool = False
    final: bool = False
    """Whether it has already missed once and come back."""


class Protection(NamedTuple):
    """The ratings that one hit faces."""

    field: int
    armour: int


class Hit(NamedTuple):
    """A blow that has reached one victim."""

    blow: Blow
    victim: Fighter
    """As it was before the attack, which is what resistance rolls use."""
    factor: int = 1
    """2 where the weapon is made for this victim."""
    protection: int = 0
    """The rating that the first hit faced, field and armour together."""
    potency: int = UNSCALED

    def scaled(self, amount: int) -> int:
        return amount * self.potency // UNSCALED

    def resistance(self, rule: str, stat: str, target: int = AVERAGE, obstacles: int = 0) -> StatRoll:
        return StatRoll(rule, stat, target, -obstacles, self.blow.weapon.resistance_bonus(self.victim.sheet))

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
