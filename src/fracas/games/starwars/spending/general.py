"""The general ways to spend symbols, which need no weapon quality."""

import re
from collections.abc import Callable, Iterable
from enum import Enum
from itertools import chain
from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import Condition
from fracas.core.effects import AddValue, Effect, Heal, Inflict, SetValue
from fracas.core.fight import Fight
from fracas.core.frozen import FrozenMap
from fracas.games.starwars.crew import holder_of
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import (
    DROP,
    EMPTY,
    FREE_MANEUVERS,
    WEAR,
    Fighter,
    InflictUnreported,
    Strain,
    defeated,
    on_next_check,
)
from fracas.games.starwars.terms import CombatantType
from fracas.games.starwars.traits.hooks import TRIUMPH_ONLY, UNLIMITED, Offer


class Affects(Enum):
    ATTACKER = "attacker"
    TARGET = "target"
    ALLY = "ally"
    HOLDER = "holder"
    """The weapon's owner: the attacker, or the vehicle whose weapon it fires."""


class Buyer(NamedTuple):
    attacker: Fighter
    weapon: str
    fight: Fight[Sheet]


class GeneralOption(NamedTuple):
    offer: Offer
    on: Affects
    effect: Callable[[Buyer], Effect]
    useless_on: tuple[CombatantType, ...] = ()


def _passes(price: int, does: str, on: Affects, change: str) -> GeneralOption:
    return GeneralOption(Offer(price, does, UNLIMITED), on, lambda _: on_next_check(change))


def _recover(buyer: Buyer) -> Effect:
    return Heal(buyer.attacker.sheet.strain_track, 1)


def _guard(buyer: Buyer) -> Effect:
    return InflictUnreported(Condition("guarded", buyer.fight.end_of_turn(buyer.attacker.name), 1))


ADVANTAGE_OPTIONS = {
    "recover strain": GeneralOption(
        Offer(1, "recover 1 strain", UNLIMITED),
        Affects.ATTACKER,
        _recover,
        (CombatantType.RIVAL, CombatantType.MINION),
    ),
    "boost next ally": _passes(1, "a Boost for the next ally to act", Affects.ALLY, "boost"),
    "free maneuver": GeneralOption(
        Offer(2, "a free maneuver"), Affects.ATTACKER, lambda _: AddValue(FREE_MANEUVERS)
    ),
    "setback target": _passes(2, "a Setback on the target's next check", Affects.TARGET, "setback"),
    "boost ally": _passes(2, "a Boost on any ally's next check", Affects.ALLY, "boost"),
    "defense": GeneralOption(
        Offer(3, "defense +1 until the attacker's next turn ends"), Affects.HOLDER, _guard
    ),
    "disarm": GeneralOption(
        Offer(3, "the target drops its weapon"), Affects.TARGET, lambda _: DROP, (CombatantType.VEHICLE,)
    ),
    "upgrade ally": _passes(TRIUMPH_ONLY, "an ally's next check is upgraded", Affects.ALLY, "upgrade"),
    "hinder target": _passes(
        TRIUMPH_ONLY,
        "the difficulty of the target's next check is upgraded",
        Affects.TARGET,
        "upgrade_difficulty",
    ),
}
"""For Advantage and Triumph."""

THREAT_OPTIONS = {
    "strain": GeneralOption(
        Offer(1, "the attacker suffers 1 strain", UNLIMITED), Affects.ATTACKER, lambda _: Strain(1)
    ),
    "boost target": _passes(2, "a Boost on the target's next check", Affects.TARGET, "boost"),
    "setback ally": _passes(2, "a Setback on an ally's next check", Affects.ALLY, "setback"),
    "fall prone": GeneralOption(
        Offer(3, "the attacker falls prone"),
        Affects.ATTACKER,
        lambda _: Inflict(Condition("prone")),
        (CombatantType.VEHICLE,),
    ),
    "out of ammo": GeneralOption(
        Offer(TRIUMPH_ONLY, "the weapon runs out of ammunition"),
        Affects.HOLDER,
        lambda buyer: SetValue(EMPTY + buyer.weapon, 1),
    ),
    "damage weapon": GeneralOption(
        Offer(TRIUMPH_ONLY, "the weapon is damaged a step", UNLIMITED),
        Affects.HOLDER,
        lambda buyer: AddValue(WEAR + buyer.weapon),
    ),
    "hinder ally": _passes(
        TRIUMPH_ONLY, "the difficulty of an ally's next check is upgraded", Affects.ALLY, "upgrade_difficulty"
    ),
}
"""For Threat and Despair."""

ADVANTAGE_OFFERS = FrozenMap((name, general.offer) for name, general in ADVANTAGE_OPTIONS.items())
THREAT_OFFERS = FrozenMap((name, general.offer) for name, general in THREAT_OPTIONS.items())
_ANY_ALLY = ("boost ally", "upgrade ally", "setback ally", "hinder ally")
_OWN = re.compile(r"([0-9]{1,2}|triumph|despair) ?: ?(.+)", re.I)


def own_option(entry: str) -> Offer | None:
    """An option that the table names for itself, with its price first: "2: the lights go out"."""
    found = _OWN.fullmatch(entry)
    return found and Offer(max(1, int(found[1])) if found[1].isdigit() else TRIUMPH_ONLY, found[2])


def grant(
    fight: Fight[Sheet],
    bought: Iterable[str],
    buyer: Buyer,
    target: str,
    ally: str | None,
    chance: Chance,
) -> Fight[Sheet]:
    """Do what the general options among `bought` do."""
    attacker = buyer.attacker.name
    for name in bought:
        if general := ADVANTAGE_OPTIONS.get(name) or THREAT_OPTIONS.get(name):
            if general.on is Affects.ALLY:
                who = ally if ally and name in _ANY_ALLY else _next_ally(fight, buyer.attacker)
                chance.note("Ally", "{name} goes to {who}", shows=attacker, name=name, who=who)
            elif general.on is Affects.HOLDER:
                who = holder_of(fight, attacker, buyer.weapon).name
            else:
                who = attacker if general.on is Affects.ATTACKER else target
            if general.useless_on and fight.combatants[who].sheet.type in general.useless_on:
                chance.ignore("Spent", '"{name}" does nothing to {who}', shows=attacker, name=name, who=who)
            else:
                fight = fight.apply(who, general.effect(buyer))
        elif own := own_option(name):
            chance.ruling("Table's choice", "{does}", shows=(), does=own.does)
    return fight


def _next_ally(fight: Fight[Sheet], attacker: Fighter) -> str:
    """The next of its side to act, who is the attacker again if it fights alone."""
    for name in chain(fight.turn.waiting, fight.order):
        ally = fight.combatants.get(name)
        if ally and ally.side == attacker.side and name != attacker.name and not defeated(ally):
            return name
    return attacker.name
