"""Tries one weapon after another on the foes."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, cast

from fracas.analysis.measures import ZERO
from fracas.analysis.odds.exact import exact_odds
from fracas.analysis.variants import adapted, attacker_of, wielding
from fracas.core.errors import IllegalAction, InvalidInput, TooMuchWork
from fracas.core.scenario import Scenario
from fracas.games.besm.design_search.later_turns import LaterTurns, later_turns
from fracas.games.besm.sheet import BesmSheet
from fracas.games.besm.state import HEALTH, left


class WeaponScore(NamedTuple):
    health: Fraction
    """The mean Health that a foe loses, counted no further than it has."""
    hit: Fraction
    defeat: Fraction


@dataclass(frozen=True)
class WeaponTrial:
    """Tries weapons on the foes."""

    scenario: Scenario
    foes: list[str]
    turns: int
    together: bool

    def scores(self, lines: Sequence[str]) -> list[WeaponScore | None]:
        return [self._score(line) for line in lines]

    def later(self, lines: Sequence[str]) -> list[list[LaterTurns] | None]:
        """For each weapon, what becomes of the foes that it attacks, in their order."""
        return [self._later(line) for line in lines]

    def _armed(self, line: str) -> list[Scenario]:
        """One attack on the foes together, or one on each. It is empty if the weapon cannot be used."""
        try:
            sheet = cast(BesmSheet, wielding(self.scenario, line))
            at_once = int(min(len(self.foes), sheet.weapons[0].most_targets))
            groups = [self.foes[:at_once]] if self.together else [[foe] for foe in self.foes]
            return [adapted(self.scenario, sheet, {"targets": targets})[0] for targets in groups]
        except (IllegalAction, InvalidInput):
            return []

    def _later(self, line: str) -> list[LaterTurns] | None:
        attacks = [(each, foe) for each in self._armed(line) for foe in each.attack.targets]
        with suppress(TooMuchWork):  # Its worth is only a second opinion, so the search goes on without it.
            return [later_turns(each, foe, self.turns) for each, foe in attacks] or None
        return None

    def _score(self, line: str) -> WeaponScore | None:
        health = hit = defeat = ZERO
        if not (armed := self._armed(line)):
            return None
        for each in armed:
            attacks = self.turns * each.game.actions_in_a_turn(attacker_of(each))
            try:
                odds = exact_odds(each.at_single_attack(), each.attack, attacks)
            except TooMuchWork:
                raise TooMuchWork(
                    f"{line} is too much work to judge exactly. Use fewer.", field="turns"
                ) from None
            hit += odds.hit or 0
            for name in each.attack.targets:
                most, outcome = left(each.opening.combatants[name], HEALTH), odds.combatants[name]
                health += sum(
                    min(lost, most) * chance for lost, chance in outcome.harm.get(HEALTH, {}).items()
                )
                defeat += outcome.defeated
        return WeaponScore(health / len(self.foes), hit / len(armed), defeat / len(self.foes))
