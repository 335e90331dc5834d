"""Plays one fight from initiative to its end. Tactics choose whom to attack, and the game says how."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from heapq import nsmallest
from itertools import compress, islice
from operator import attrgetter, is_not
from random import Random
from typing import NamedTuple

from fracas.analysis.simulation.morale import Losses
from fracas.analysis.simulation.setup import SimulationSetup
from fracas.analysis.simulation.view import Fighter, Option, Turn
from fracas.core.actions import Action, Attack, perform
from fracas.core.chance import RandomChance
from fracas.core.combatant import Combatant, Source
from fracas.core.errors import FracasError, InvalidInput
from fracas.core.fight import Fight
from fracas.core.names import truncate
from fracas.core.wording import possessive

_MOST_ACTIONS_IN_A_TURN = 100
_FOES_TRIED = 12
_DISTANCE = attrgetter("distance")


class HarmSource(NamedTuple):
    """It says whose weapon did harm, on which track, and whether the victim was on the same side."""

    who: str
    weapon: str
    track: str
    friendly: bool


HarmBySource = dict[tuple[str, str, str, bool], int]
"""The keys have the fields of `HarmSource`. They are plain tuples, which are quicker to make."""


class Ending(NamedTuple):
    winner: str | None
    timed_out: bool
    length: int


class HarmRecorder(RandomChance):
    """It rolls the dice, and adds up the harm that each weapon does."""

    def __init__(self, generator: Random, sides: dict[str, str]) -> None:
        super().__init__(generator)
        self._sides = sides
        self.harm: HarmBySource = {}
        self.last_round: tuple[Fight, HarmBySource] | None = None
        """These are the fight and the harm so far, as they were when the last round ended."""

    def round_ends(self, fight: Fight) -> None:
        self.last_round = fight, self.harm.copy()

    def credit(self, source: Source, before: Combatant, after: Combatant) -> None:
        if after.harm is not before.harm:
            who, weapon = source
            friendly = self._sides[who] == after.side
            for track, taken in after.harm.items():
                if (more := taken - before.harm.get(track, 0)) > 0:
                    harm_source = who, weapon, track, friendly
                    self.harm[harm_source] = self.harm.get(harm_source, 0) + more


def generator_for(seed: int, number: int) -> Random:
    """Each fight has its own generator, so any worker can play it and a user can replay it."""
    return Random(f"{seed}/{number}")


class SimulatedFight:
    def __init__(self, setup: SimulationSetup, number: int) -> None:
        self.setup = setup
        self.generator = generator_for(setup.seed, number)
        self.recorder = HarmRecorder(self.generator, setup.sides)
        self.fight = setup.opening
        self.who = ""
        """This is the combatant whose tactic is being asked."""
        self.targeted = dict.fromkeys(setup.sides, 0)
        self.had_turn: set[str] = set()
        self.attacked: set[str] = set()
        self.went_down: set[str] = set()
        """These combatants went down during the fight, even if they got up again."""
        self.fled: set[str] = set()
        """These sides have fled. Their combatants stay in `fight`, but neither act nor are chosen."""
        names = list(setup.sides)
        # If ties always went by name, the same one of two twins would always fall first. The first fight is
        # not shuffled, because it must show whether anything else depends on chance.
        if number > 1:
            self.generator.shuffle(names)
        self.fighters = {name: Fighter(name, self) for name in names}
        self._game = setup.scenario.game
        self.standing: dict[str, Fighter] = {}
        self.foes: dict[str, list[Fighter]] = {}
        """For each side that still stands, this lists the standing combatants of the other sides."""
        self._turn = Turn(self)
        self._list_standing()
        self._losses: Losses | None = None
        if setup.morale:
            left = {name: fighter.left for name, fighter in self.standing.items()}
            self._losses = Losses(setup.morale, setup.sides, left)

    @property
    def down(self) -> list[str]:
        return [name for name, each in self.fight.combatants.items() if self._game.defeated(each)]

    def play(self) -> Ending:
        limit, actors = self.setup.limit, self._game.actors
        self._update(self.begin(self.fight))
        # The bound stops the loop even if a game's clock never advances.
        for _ in range((limit + 1) * (len(self.fighters) + 1) * _MOST_ACTIONS_IN_A_TURN):
            for who in actors(self.fight):
                self._take_turn(who)
            if len(self.foes) < 2 or not self._advance_unless_over():
                break
        if len(self.foes) < 2:
            return Ending(next(iter(self.foes), None), False, self.fight.time)
        return Ending(None, True, limit)

    def _advance_unless_over(self) -> bool:
        """Advance until someone can act. Return False if the fight is won or reaches its limit on the way."""
        recorder = self.recorder
        harm = recorder.harm.copy()
        recorder.last_round = None
        fight = self.advance(self.fight)
        if recorder.last_round:
            ended, harm = recorder.last_round
            self._update(ended)
        if len(self.foes) < 2 or fight.time > self.setup.limit:
            recorder.harm = harm
            return False
        self._update(fight)
        return True

    def begin(self, fight: Fight) -> Fight:
        return self._game.begin(fight, self.recorder)

    def advance(self, fight: Fight) -> Fight:
        return self._game.advance(fight, self.recorder)

    def perform(self, fight: Fight, action: Action) -> Fight:
        return perform(fight, action, self.recorder).fight

    def flee(self, side: str) -> None:
        self.fled.add(side)
        self._list_standing()

    def _update(self, fight: Fight) -> None:
        """Make `fight` the current state. This is the inner loop, so it looks only at those who changed."""
        before, now = self.fight.combatants, fight.combatants
        self.fight = fight
        if now is before:
            return
        for each in compress(now.values(), map(is_not, now.values(), before.values())):
            name = each.name
            if each.harm is not before[name].harm:
                self.fighters[name]._left = self.setup.points_left(name, *each.harm.items())
            down = self._game.defeated(each)
            if not down:
                if name not in self.standing and each.side not in self.fled:
                    self._list_standing()
            elif name in self.standing:
                self._remove_defeated(name)
            if self._losses:
                self._losses.record(name, self.fighters[name]._left, down=down)
        if self._losses and len(self.foes) > 1:
            for side in self._losses.fleeing():
                if side in self.foes:
                    self.flee(side)

    def _remove_defeated(self, name: str) -> None:
        self.went_down.add(name)
        self.standing = self.standing.copy()
        fallen, side = self.standing.pop(name), self.setup.sides[name]
        for other, foes in self.foes.items():
            if other != side:
                foes.remove(fallen)
        if len(self.foes[side]) == len(self.standing):
            del self.foes[side]

    def _list_standing(self) -> None:
        sides, defeated, combatants = self.setup.sides, self._game.defeated, self.fight.combatants
        standing = self.standing = {
            name: fighter
            for name, fighter in self.fighters.items()
            if not defeated(combatants[name]) and sides[name] not in self.fled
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
            self._update(self.perform(self.fight, action))
            if action is attack or isinstance(action, Attack):
                self.targeted[foe] += 1
                self.attacked.add(who)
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
        """Return the foe, the attack and the next action for the tactic's first choice that is possible."""
        if len(self.foes) < 2 or who not in self.standing:
            return None
        self.who = who
        self.had_turn.add(who)
        wanted = self.setup.tactics[who](self._turn)
        if wanted is None:
            return None
        attacks: Iterable[Attack]
        choices = wanted if type(wanted) is list or isinstance(wanted, Iterable) else (wanted,)
        for choice in self._worth_trying(choices) if len(self.standing) > 2 * _FOES_TRIED else choices:
            if isinstance(choice, Fighter):
                foe = choice._name
                attacks = self.setup.attacks(self.fight, who, foe)
            elif isinstance(choice, Option):
                foe, attacks = choice.target.name, (choice._attack,)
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

    def _worth_trying(self, choices: Iterable[Fighter | Option]) -> Iterator[Fighter | Option]:
        """One who can reach none of its first choices in a crowd tries only the nearest of the other foes."""
        rest = iter(choices)
        yield from islice(rest, _FOES_TRIED)
        others = list(rest)
        if all(type(each) is Fighter for each in others):
            nearest = set(nsmallest(_FOES_TRIED, others, key=_DISTANCE))
            others = [each for each in others if each in nearest]
        yield from others
