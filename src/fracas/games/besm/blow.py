"""An attack on its way to a victim, and once it has landed. These are what a trait's hooks read."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from fracas.core.combatant import Plain, Source, When
from fracas.core.spec import LenientEnum
from fracas.games.besm.rolls import AVERAGE, StatRoll
from fracas.games.besm.setting import Rules
from fracas.games.besm.stats import Fighter
from fracas.games.besm.wounds import PERMANENT

if TYPE_CHECKING:
    from fracas.games.besm.weapon import Weapon

BLIGHT_RESISTED, UNSCALED, BLIGHT_FAILED = 1, 5, 10
"""A hit's potency, in fifths."""


ARRIVAL = "arrival"
"""The kind of agenda entry that holds a `Flight`."""


class Manoeuvre(LenientEnum):
    TRIP = "trip"
    DISARM = "disarm"


class Manner(NamedTuple):
    """How a blow is delivered, where that is not by simply hitting."""

    manoeuvre: str = ""
    brief_contact: bool = False
    swallowed: bool = False
    looking_away: tuple[str, ...] = ()
    bystander: bool = False
    """Whether the victim is caught beside the one that it was aimed at."""


class Blow(NamedTuple):
    weapon: Weapon
    damage: int
    source: Source
    rules: Rules
    time: int
    phase: int
    """The point in the round at which it lands."""
    linked: tuple[Blow, ...] = ()
    manner: Manner = Manner()

    def saved(self) -> tuple[Plain, ...]:
        """All that it needs to land later, even if its attacker has left the fight."""
        linked = tuple(blow.saved() for blow in self.linked)
        return self.weapon.design.line, str(self.weapon.mode), self.damage, tuple(self.manner), linked


class Shot(NamedTuple):
    """A blow that must win its attack roll."""

    blow: Blow
    attack_value: int
    edge: int
    defence_edge: int
    surprise: bool = False
    final: bool = False
    """Whether it has already missed once and come back."""

    def saved(self) -> tuple[Plain, ...]:
        return self.blow.saved(), self.attack_value, self.edge, self.defence_edge, self.surprise


class Flight(NamedTuple):
    """A Stoppable shot on its way, as its entry on the agenda holds it."""

    shot: tuple[Plain, ...]
    total: int
    """Of its attack roll."""
    targets: tuple[str, ...]
    bystanders: tuple[str, ...]
    bystander_target_number: int
    damage_taken: int = 0


class Protection(NamedTuple):
    """The ratings that one hit faces."""

    field: int
    armour: int


class Hit(NamedTuple):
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


class Upshot(NamedTuple):
    """What a hit came to."""

    losses: tuple[tuple[str, int], ...]
    """Each track that it harmed, and by how much."""
    affected: bool
    """Whether it did anything at all to the victim."""
