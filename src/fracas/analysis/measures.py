"""Reduces an attack's exact odds to the few figures by which attacks are compared."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from fracas.analysis.odds.results import CombatantOdds, Odds
from fracas.core.actions import Attack
from fracas.core.fight import Fight

ZERO = Fraction(0)
HIT_IS_THE_ROLL = "Hit is the attack roll alone. Target hit also counts defenses, dives and scatter."
"""This note goes with any table in which the two differ."""


class Measure(NamedTuple):
    hit: Fraction | None
    tracks: Mapping[str, Fraction]
    """This is the mean harm to all foes, on each track that changes."""
    friendly_harm: Fraction
    """This is the mean harm to the attacker's side, the attacker included."""
    defeat: Fraction
    """This is the chance that the first target goes down."""
    conditions: Mapping[str, Fraction]
    """This gives the chance of inflicting each condition on the first target."""
    time: Fraction | None
    """This is the mean time that the attack takes, in a game where that varies."""
    target_hit: Fraction | None
    """This is the chance that the first target is hit after any defense. `hit` is the roll alone."""
    harmed: frozenset[str]
    """These foes can be harmed."""

    @property
    def harm(self) -> Fraction:
        return sum(self.tracks.values(), ZERO)


def measure(fight: Fight, attack: Attack, odds: Odds) -> Measure:
    foes = {foe.name for foe in fight.foes(attack.attacker)} | set(attack.targets)
    side = fight.combatants[attack.attacker].side
    tracks: dict[str, Fraction] = {}
    friendly_harm = ZERO
    for name, each in odds.combatants.items():
        for track in each.harm:
            if name in foes:
                tracks[track] = tracks.get(track, ZERO) + each.mean(track)
            elif fight.combatants[name].side == side:
                friendly_harm += max(ZERO, each.mean(track))
    first = odds.combatants[attack.targets[0]] if attack.targets else CombatantOdds({}, {}, ZERO)
    time = time_taken(fight, odds)
    harmed = frozenset(name for name in foes if odds.combatants[name].harm)
    return Measure(
        odds.hit, tracks, friendly_harm, first.defeated, first.conditions, time, odds.target_hit, harmed
    )


def time_taken(fight: Fight, odds: Odds) -> Fraction | None:
    """A game reports the time as a fact whose key is the plural of `Game.tick`."""
    times = odds.facts.get(f"{fight.game.tick.lower()}s")
    if not times:
        return None
    return sum((time * chance for time, chance in times.items() if isinstance(time, int)), ZERO)
