"""Estimates the harm that an attack prevents, because its victim is down or hindered on later turns."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from fracas.analysis.measures import measure
from fracas.analysis.odds.exact import exact_odds
from fracas.analysis.odds.results import Odds
from fracas.analysis.odds.sampled import sampled_odds
from fracas.analysis.variants import attacker_of, rebuilt
from fracas.core.actions import Attack, refusal
from fracas.core.combatant import Combatant, Condition
from fracas.core.errors import FracasError, TooMuchWork
from fracas.core.fight import Fight
from fracas.core.scenario import Scenario
from fracas.core.spec import Data

LATER_TURNS = 3
"""This many of a victim's turns are counted, where an effect may last longer."""
_SAMPLES = 1_000


class VictimTurn(NamedTuple):
    """It says how a victim may begin one of its later turns."""

    down: float
    conditions: Mapping[Condition, float]
    """This is the chance that it has each, if it is not down."""


class Counterattack:
    """The harm that a victim would do in a turn. A game's subclass says how it attacks.

    One with no weapon is taken to match the attacker, because a bare target stands for any foe.
    """

    def __init__(self, scenario: Scenario, victim: str) -> None:
        self.scenario = scenario
        fight, attacker = scenario.opening, attacker_of(scenario)
        own = fight.combatants[victim]
        foe = attacker if own.side != attacker.side else next(iter(fight.foes(victim)), attacker)
        self._one, self._other = (own, foe) if own.sheet.weapons else (foe, own)
        self._harms: dict[Condition | None, float] = {}

    def prevented(self, turns: Iterable[VictimTurn]) -> float:
        return sum(
            down * self._harm(None) + (1 - down) * self._lost_to(conditions) for down, conditions in turns
        )

    def attack_fields(self, one: Combatant, other: Combatant, weapon: str, condition: str) -> Data | None:
        """Return its `[attack]` fields besides the names, or None if the condition rules the attack out."""
        return {}

    def as_it_attacks(self, one: Combatant, other: Combatant, weapon: str) -> Combatant:
        """Return the one who attacks, after any move that comes first."""
        return one

    def _lost_to(self, conditions: Mapping[Condition, float]) -> float:
        """Conditions mostly come together, from one hit, so only the worst of them counts."""
        losses = ((self._harm(None) - self._harm(each), chance) for each, chance in conditions.items())
        lost = covered = 0.0
        for loss, chance in sorted(losses, reverse=True):
            lost += max(0.0, loss) * max(0.0, chance - covered)
            covered = max(covered, chance)
        return lost

    def _harm(self, condition: Condition | None) -> float:
        if condition not in self._harms:
            harms = (self._harm_with(weapon.name, condition) for weapon in self._one.sheet.weapons)
            actions = self.scenario.game.actions_in_a_turn(self._one)
            self._harms[condition] = actions * max(harms, default=0.0)
        return self._harms[condition]

    def _harm_with(self, weapon: str, condition: Condition | None) -> float:
        one, other = self._one, self._other
        fields = self.attack_fields(one, other, weapon, condition.name if condition else "")
        if fields is None:
            return 0.0
        with suppress(FracasError):  # A weapon that cannot be used does no harm.
            names = {"attacker": one.name, "targets": [other.name], "weapon": weapon}
            reply = rebuilt(self.scenario, {**names, **fields})
            fight = reply.at_single_attack()
            one, other = fight.combatants[one.name], fight.combatants[other.name]
            one = one._replace(conditions=(*one.conditions, condition)) if condition else one
            fight = fight.put(self.as_it_attacks(one, other, weapon))
            if not refusal(fight, reply.attack):
                return float(measure(fight, reply.attack, _exact_or_sampled_odds(fight, reply.attack)).harm)
        return 0.0


def _exact_or_sampled_odds(fight: Fight, attack: Attack) -> Odds:
    try:
        return exact_odds(fight, attack)
    except TooMuchWork:
        return sampled_odds(fight, attack, 1, _SAMPLES, seed=0)


def better_with_prevented(name: str, harm: float, prevented: float, worth_of_best: float) -> str:
    """Return the sentence that names what is worth more than the attack that does most harm."""
    return (
        f"Counting later turns, {name} is worth more: about {harm + prevented:.1f} against "
        f"{worth_of_best:.1f}, with {harm:.1f} harm done and {prevented:.1f} prevented."
    )
