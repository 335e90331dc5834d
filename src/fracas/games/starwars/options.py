"""The general ways to spend symbols, which need no weapon quality."""

import re
from collections.abc import Callable, Iterable
from enum import Enum
from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import Condition
from fracas.core.effects import AddValue, Effect, Heal, Inflict, SetValue
from fracas.core.fight import Fight
from fracas.core.frozen import FrozenMap
from fracas.games.starwars.qualities.base import TRIUMPH_ONLY, UNLIMITED, Offer
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import (
    DROP,
    EMPTY,
    FREE_MANEUVERS,
    WEAR,
    Fighter,
    Note,
    Strain,
    on_next_check,
    turn_end,
)


class On(Enum):
    ATTACKER = "attacker"
    TARGET = "target"
    ALLY = "ally"


class Occasion(NamedTuple):
    attacker: Fighter
    weapon: str
    now: int


class General(NamedTuple):
    offer: Offer
    on: On
    effect: Callable[[Occasion], Effect]


def _passes(price: int, does: str, on: On, change: str) -> General:
    return General(Offer(price, does, UNLIMITED), on, lambda _: on_next_check(change))


def _recover(occasion: Occasion) -> Effect:
    sheet = occasion.attacker.sheet
    return Heal(sheet.strain_track, int(sheet.strain_track != sheet.wound_track))


def _guard(occasion: Occasion) -> Effect:
    return Note(Condition("guarded", turn_end(occasion.now + 1), 1))


BOONS = {
    "recover strain": General(Offer(1, "recover 1 strain", UNLIMITED), On.ATTACKER, _recover),
    "boost next ally": _passes(1, "a Boost for the next ally to act", On.ALLY, "boost"),
    "free maneuver": General(Offer(2, "a free maneuver"), On.ATTACKER, lambda _: AddValue(FREE_MANEUVERS)),
    "setback target": _passes(2, "a Setback on the target's next check", On.TARGET, "setback"),
    "boost ally": _passes(2, "a Boost on any ally's next check", On.ALLY, "boost"),
    "defense": General(Offer(3, "defense +1 until the attacker's next turn ends"), On.ATTACKER, _guard),
    "disarm": General(Offer(3, "the target drops its weapon"), On.TARGET, lambda _: DROP),
    "upgrade ally": _passes(TRIUMPH_ONLY, "an ally's next check is upgraded", On.ALLY, "upgrade"),
    "hinder target": _passes(
        TRIUMPH_ONLY, "the difficulty of the target's next check is upgraded", On.TARGET, "upgrade_difficulty"
    ),
}
"""For Advantage and Triumph."""

TROUBLES = {
    "strain": General(Offer(1, "the attacker suffers 1 strain", UNLIMITED), On.ATTACKER, lambda _: Strain(1)),
    "boost target": _passes(2, "a Boost on the target's next check", On.TARGET, "boost"),
    "setback ally": _passes(2, "a Setback on an ally's next check", On.ALLY, "setback"),
    "fall prone": General(
        Offer(3, "the attacker falls prone"), On.ATTACKER, lambda _: Inflict(Condition("prone"))
    ),
    "out of ammo": General(
        Offer(TRIUMPH_ONLY, "the weapon runs out of ammunition"),
        On.ATTACKER,
        lambda occasion: SetValue(EMPTY + occasion.weapon, 1),
    ),
    "damage weapon": General(
        Offer(TRIUMPH_ONLY, "the weapon is damaged a step", UNLIMITED),
        On.ATTACKER,
        lambda occasion: AddValue(WEAR + occasion.weapon),
    ),
    "hinder ally": _passes(
        TRIUMPH_ONLY, "the difficulty of an ally's next check is upgraded", On.ALLY, "upgrade_difficulty"
    ),
}
"""For Threat and Despair."""

BOON_OFFERS = FrozenMap((name, general.offer) for name, general in BOONS.items())
TROUBLE_OFFERS = FrozenMap((name, general.offer) for name, general in TROUBLES.items())
_ANY_ALLY = ("boost ally", "upgrade ally", "setback ally", "hinder ally")
_OWN = re.compile(r"([0-9]{1,2}|triumph|despair) ?: ?(.+)", re.I)


def own_option(entry: str) -> Offer | None:
    """An option that the table names for itself, with its price first: "2: the lights go out"."""
    found = _OWN.fullmatch(entry)
    return found and Offer(max(1, int(found[1])) if found[1].isdigit() else TRIUMPH_ONLY, found[2])


def grant(
    fight: Fight[Sheet],
    bought: Iterable[str],
    occasion: Occasion,
    target: str,
    ally: str | None,
    chance: Chance,
) -> Fight[Sheet]:
    """Do what the general options among `bought` do."""
    attacker = occasion.attacker.name
    for name in bought:
        if general := BOONS.get(name) or TROUBLES.get(name):
            if general.on is On.ALLY:
                who = ally if ally and name in _ANY_ALLY else _next_ally(fight, occasion.attacker)
                chance.note("Ally", "{name} goes to {who}", shows=attacker, name=name, who=who)
            else:
                who = attacker if general.on is On.ATTACKER else target
            fight = fight.apply(who, general.effect(occasion))
        elif own := own_option(name):
            chance.ruling("Table's choice", "{does}", shows=(), does=own.does)
    return fight


def _next_ally(fight: Fight[Sheet], attacker: Fighter) -> str:
    """The next of its side to act, who is the attacker again if it fights alone."""
    allies = {each.name for each in fight.standing() if each.side == attacker.side} - {attacker.name}
    return next((name for name in (*fight.turn.waiting, *fight.order) if name in allies), attacker.name)
