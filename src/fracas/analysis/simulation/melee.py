"""One fight, from initiative to its end. Tactics say whom to attack, and the game says how."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from fracas.analysis.simulation.arena import Arena
from fracas.analysis.simulation.view import Fighter, Option, Turn
from fracas.core.actions import Action, Attack, perform
from fracas.core.chance import Stream
from fracas.core.combatant import Combatant, Source
from fracas.core.errors import FracasError, InvalidInput
from fracas.core.fight import Fight
from fracas.core.names import brief

_MOST_ACTIONS_IN_A_TURN = 100


class Blame(NamedTuple):
    """Whose weapon did harm of what kind, and whether to its own side."""

    who: str
    weapon: str
    track: str
    friendly: bool


class Ending(NamedTuple):
    winner: str | None
    timed_out: bool
    length: int


class Ledger(Stream):
    """Rolls the dice, and keeps count of which weapon did what."""

    def __init__(self, generator: Random, sides: dict[str, str]) -> None:
        super().__init__(generator)
        self._sides = sides
        self.harm: dict[tuple[str, str, str, bool], int] = {}
        """By `Blame`."""

    def credit(self, source: Source, before: Combatant, after: Combatant) -> None:
        if after.harm is not before.harm:
            friendly = self._sides[source.who] == after.side
            for track, taken in after.harm.items():
                if (more := taken - before.harm[track]) > 0:
                    blame = (*source, track, friendly)
                    self.harm[blame] = self.harm.get(blame, 0) + more


def generator_for(seed: int, number: int) -> Random:
    """Each fight has a stream of its own, so it can be played anywhere, and again."""
    return Random(f"{seed}/{number}")


class Melee:
    def __init__(self, arena: Arena, number: int) -> None:
        self.arena = arena
        self.generator = generator_for(arena.seed, number)
        self.ledger = Ledger(self.generator, arena.sides)
        self.targeted: dict[str, int] = {}
        self.standing: list[str] = []
        self.foes: dict[str, list[str]] = {}
        """For each side that stands, the names of all the others who do."""
        self._game = arena.scenario.game

    def play(self) -> Ending:
        limit, actors = self.arena.limit, self._game.actors
        fight = self.begin(self.arena.scenario.opening)
        # The second bound is for a clock that stands still.
        for _ in range((limit + 1) * (len(fight.combatants) + 1) * _MOST_ACTIONS_IN_A_TURN):
            if fight.time > limit:
                break
            self._count_heads(fight)
            for who in actors(fight):
                fight = self._take_turn(fight, who)
            if len(self.foes) < 2:
                return Ending(next(iter(self.foes), None), False, fight.time)
            fight = self.advance(fight)
        return Ending(None, True, limit)

    def begin(self, fight: Fight) -> Fight:
        return self._game.begin(fight, self.ledger)

    def advance(self, fight: Fight) -> Fight:
        return self._game.advance(fight, self.ledger)

    def perform(self, fight: Fight, action: Action) -> Fight:
        return perform(fight, action, self.ledger).fight

    def _count_heads(self, fight: Fight) -> None:
        defeated, combatants, sides = self._game.defeated, fight.combatants, self.arena.sides
        standing = [name for name in sides if not defeated(combatants[name])]
        if standing != self.standing:
            self.standing = standing
            self.foes = {
                side: [name for name in standing if sides[name] != side]
                for side in {sides[name] for name in standing}
            }

    def _take_turn(self, fight: Fight, who: str) -> Fight:
        chosen = self._choose(fight, who)
        for _ in range(_MOST_ACTIONS_IN_A_TURN):
            if chosen is None:
                return fight
            foe, attack, action = chosen
            fight = self.perform(fight, action)
            standing = self.standing
            self._count_heads(fight)
            if isinstance(action, Attack):
                self.targeted[foe] = self.targeted.get(foe, 0) + 1
            if self.standing is not standing:
                chosen = self._choose(fight, who)
            else:
                following = self._game.approach(fight, attack)
                chosen = None if following is None else (foe, attack, following)
        raise FracasError(
            f"{who}'s turn never ends. This is a fault in {self._game.title}: please report it."
        )

    def _choose(self, fight: Fight, who: str) -> tuple[str, Attack, Action] | None:
        """The first of the tactic's wishes toward which anything can be done: whom, how, and what first."""
        if len(self.foes) < 2 or who not in self.standing:
            return None
        wanted = self.arena.tactics[who](Turn(self, fight, who))
        if wanted is None:
            return None
        attacks: Iterable[Attack]
        for wish in wanted if type(wanted) is list or isinstance(wanted, Iterable) else (wanted,):
            if isinstance(wish, Fighter):
                foe = wish.name
                attacks = self.arena.attacks(fight, who, foe)
            elif isinstance(wish, Option):
                foe, attacks = wish.target.name, (wish._attack,)
            else:
                raise InvalidInput(
                    f'{who}\'s tactic gave "{brief(wanted)}". Return one of turn.foes or of '
                    "turn.options(foe), a list of them, or None."
                )
            for attack in attacks:
                if (action := self._game.approach(fight, attack)) is not None:
                    return foe, attack, action
        return None
