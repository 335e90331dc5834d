"""One fight, from initiative to its end. Tactics say whom to attack, and the game says how."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import compress
from operator import is_not
from random import Random
from typing import NamedTuple

from fracas.analysis.simulation.arena import Arena
from fracas.analysis.simulation.view import Fighter, Option, Turn
from fracas.core.actions import Action, Attack, perform
from fracas.core.chance import RandomChance
from fracas.core.combatant import Combatant, Source
from fracas.core.errors import FracasError, InvalidInput
from fracas.core.fight import Fight
from fracas.core.names import truncate
from fracas.core.wording import possessive

_MOST_ACTIONS_IN_A_TURN = 100


class Blame(NamedTuple):
    """Whose weapon did harm of what kind, and whether to its own side."""

    who: str
    weapon: str
    track: str
    friendly: bool


Harm = dict[tuple[str, str, str, bool], int]
"""By `Blame`."""


class Ending(NamedTuple):
    winner: str | None
    timed_out: bool
    length: int


class Ledger(RandomChance):
    """Rolls the dice, and keeps count of which weapon did what."""

    def __init__(self, generator: Random, sides: dict[str, str]) -> None:
        super().__init__(generator)
        self._sides = sides
        self.harm: Harm = {}
        self.last_round: tuple[Fight, Harm] | None = None
        """The fight and the harm as the last round ended."""

    def round_ends(self, fight: Fight) -> None:
        self.last_round = fight, self.harm.copy()

    def credit(self, source: Source, before: Combatant, after: Combatant) -> None:
        if after.harm is not before.harm:
            who, weapon = source
            friendly = self._sides[who] == after.side
            for track, taken in after.harm.items():
                if (more := taken - before.harm.get(track, 0)) > 0:
                    blame = who, weapon, track, friendly
                    self.harm[blame] = self.harm.get(blame, 0) + more


def generator_for(seed: int, number: int) -> Random:
    """Each fight has a stream of its own, so it can be played anywhere, and again."""
    return Random(f"{seed}/{number}")


class Melee:
    def __init__(self, arena: Arena, number: int) -> None:
        self.arena = arena
        self.generator = generator_for(arena.seed, number)
        self.ledger = Ledger(self.generator, arena.sides)
        self.fight = arena.scenario.opening
        self.who = ""
        """Whoever is choosing."""
        self.targeted = dict.fromkeys(arena.sides, 0)
        names = list(arena.sides)
        # Were ties always broken by name, one of two twins would always fall first. The first fight is left
        # so, since it must show whether anything else is down to chance.
        if number > 1:
            self.generator.shuffle(names)
        self.fighters = {name: Fighter(name, self) for name in names}
        self._game = arena.scenario.game
        self.standing: dict[str, Fighter] = {}
        self.foes: dict[str, list[Fighter]] = {}
        """For each side that stands, all the others who do."""
        self._turn = Turn(self)
        self._call_roll()

    def play(self) -> Ending:
        limit, actors = self.arena.limit, self._game.actors
        self._take_stock(self.begin(self.fight))
        # This bound is for a clock that stands still.
        for _ in range((limit + 1) * (len(self.fighters) + 1) * _MOST_ACTIONS_IN_A_TURN):
            for who in actors(self.fight):
                self._take_turn(who)
            if len(self.foes) < 2 or not self._go_on():
                break
        if len(self.foes) < 2:
            return Ending(next(iter(self.foes), None), False, self.fight.time)
        return Ending(None, True, limit)

    def _go_on(self) -> bool:
        """To the next moment that someone can act, unless the round's end or the limit stops the fight."""
        ledger = self.ledger
        harm = ledger.harm.copy()
        ledger.last_round = None
        fight = self.advance(self.fight)
        if ledger.last_round:
            ended, harm = ledger.last_round
            self._take_stock(ended)
        if len(self.foes) < 2 or fight.time > self.arena.limit:
            ledger.harm = harm
            return False
        self._take_stock(fight)
        return True

    def begin(self, fight: Fight) -> Fight:
        return self._game.begin(fight, self.ledger)

    def advance(self, fight: Fight) -> Fight:
        return self._game.advance(fight, self.ledger)

    def perform(self, fight: Fight, action: Action) -> Fight:
        return perform(fight, action, self.ledger).fight

    def _take_stock(self, fight: Fight) -> None:
        """Move on to that moment. It is the inner loop, so it looks only at those who changed."""
        before, now = self.fight.combatants, fight.combatants
        self.fight = fight
        if now is before:
            return
        for each in compress(now.values(), map(is_not, now.values(), before.values())):
            name = each.name
            if each.harm is not before[name].harm:
                self.fighters[name]._left = self.arena.points_left(name, *each.harm.items())
            if not self._game.defeated(each):
                if name not in self.standing:
                    self._call_roll()
            elif name in self.standing:
                self._fall(name)

    def _fall(self, name: str) -> None:
        self.standing = self.standing.copy()
        fallen, side = self.standing.pop(name), self.arena.sides[name]
        for other, foes in self.foes.items():
            if other != side:
                foes.remove(fallen)
        if len(self.foes[side]) == len(self.standing):
            del self.foes[side]

    def _call_roll(self) -> None:
        sides, defeated, combatants = self.arena.sides, self._game.defeated, self.fight.combatants
        standing = self.standing = {
            name: fighter for name, fighter in self.fighters.items() if not defeated(combatants[name])
        }
        self.foes = {
            side: [fighter for name, fighter in standing.items() if sides[name] != side]
            for side in {sides[name] for name in standing}
        }

    def _take_turn(self, who: str) -> None:
        chosen = self._choose(who)
        for _ in range(_MOST_ACTIONS_IN_A_TURN):
            if chosen is None:
                return
            foe, attack, action = chosen
            standing = self.standing
            self._take_stock(self.perform(self.fight, action))
            if action is attack or isinstance(action, Attack):
                self.targeted[foe] += 1
            if self._game.turn_is_spent(self.fight):
                return
            if self.standing is not standing:
                chosen = self._choose(who)
            else:
                following = self._game.approach(self.fight, attack)
                chosen = None if following is None else (foe, attack, following)
        raise FracasError(
            f"{possessive(who)} turn never ends. This is a fault in {self._game.title}: please report it."
        )

    def _choose(self, who: str) -> tuple[str, Attack, Action] | None:
        """The first of the tactic's wishes toward which anything can be done: whom, how, and what first."""
        if len(self.foes) < 2 or who not in self.standing:
            return None
        self.who = who
        wanted = self.arena.tactics[who](self._turn)
        if wanted is None:
            return None
        attacks: Iterable[Attack]
        for wish in wanted if type(wanted) is list or isinstance(wanted, Iterable) else (wanted,):
            if isinstance(wish, Fighter):
                foe = wish._name
                attacks = self.arena.attacks(self.fight, who, foe)
            elif isinstance(wish, Option):
                foe, attacks = wish.target.name, (wish._attack,)
            else:
                raise InvalidInput(
                    f'{possessive(who)} tactic gave "{truncate(wanted)}". Return one of turn.foes or of '
                    "turn.options(foe), a list of them, or None."
                )
            if foe == who:
                raise InvalidInput(f"{possessive(who)} tactic chose {who}. Return one of turn.foes.")
            for attack in attacks:
                if (action := self._game.approach(self.fight, attack)) is not None:
                    return foe, attack, action
        return None
