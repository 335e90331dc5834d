"""Plays one fight from initiative to its end. Tactics choose whom to attack, and the game says how."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import compress
from operator import is_not
from random import Random
from typing import NamedTuple, cast

from fracas.analysis.simulation.crowd_targets import LARGE_FIGHT, Choice, DeclaredTargets, worth_trying
from fracas.analysis.simulation.harm_recorder import HarmRecorder
from fracas.analysis.simulation.morale import Losses
from fracas.analysis.simulation.setup import SimulationSetup
from fracas.analysis.simulation.standing import Standing
from fracas.analysis.simulation.view import Fighter, Option, Turn
from fracas.core.actions import Action, Attack, resolve_shared_part
from fracas.core.combatant import Combatant
from fracas.core.crowd import SMALLEST_CROWD, Crowd
from fracas.core.errors import FracasError, InvalidInput
from fracas.core.fight import Fight
from fracas.core.frozen import FrozenMap
from fracas.core.names import truncate
from fracas.core.outcome import resolve_victims
from fracas.core.rounds import RoundsGame
from fracas.core.wording import possessive

_MOST_ACTIONS_IN_A_TURN = 100


class Ending(NamedTuple):
    winner: str | None
    timed_out: bool
    length: int


def generator_for(seed: int, number: int) -> Random:
    """Each fight has its own generator, so any worker can play it and a user can replay it."""
    return Random(f"{seed}/{number}")


def _as_choices(wanted: Choice | Iterable[Choice] | None) -> Iterable[Choice]:
    if wanted is None:
        return ()
    return wanted if isinstance(wanted, Iterable) else (wanted,)


class SimulatedFight:
    def __init__(self, setup: SimulationSetup, number: int) -> None:
        self.setup = setup
        self.generator = generator_for(setup.seed, number)
        self.recorder = HarmRecorder(self.generator)
        self.fight = opening = setup.opening
        self._declared: DeclaredTargets | None = None
        if len(setup.sides) >= LARGE_FIGHT and not isinstance(opening.game, RoundsGame):
            self._declared = DeclaredTargets()
            # The first to declare have more choice, and the scenario's order must decide nothing.
            self.fight = opening._replace(combatants=FrozenMap(sorted(opening.combatants.items())))
        if len(setup.sides) >= SMALLEST_CROWD:
            self.fight = opening._replace(combatants=Crowd(self.fight.combatants))
        self.who = ""
        """This is the combatant whose tactic is being asked."""
        self.targeted = dict.fromkeys(setup.sides, 0)
        self.approaching: dict[str, str] = {}
        """This gives the foe for whom each combatant has moved or prepared since its last attack."""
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
        self.fighters = {name: Fighter(name, place, self) for place, name in enumerate(names)}
        self._game = setup.scenario.game
        self.standing = self._list_standing()
        self._turn = Turn(self)
        self._losses: Losses | None = None
        if setup.morale:
            left = {name: fighter.left for name, fighter in self.standing.fighters.items()}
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
            if self._is_decided() or not self._advance_unless_over():
                break
        if len(self.standing.foes) < 2:
            return Ending(next(iter(self.standing.foes), None), False, self.fight.time)
        return Ending(None, True, limit)

    def _advance_unless_over(self) -> bool:
        """Advance until someone can act. Return False if the fight is won or reaches its limit on the way."""
        recorder = self.recorder
        recorded, recorder.last_round = len(recorder.records), None
        fight = self.advance(self.fight)
        if recorder.last_round:
            ended, recorded = recorder.last_round
            self._update(ended)
        if self._is_decided() or fight.time > self.setup.limit:
            del recorder.records[recorded:]
            return False
        self._update(fight)
        return True

    def _is_decided(self) -> bool:
        """The last side standing has not won while a shot is still on its way to one of them."""
        if len(self.standing.foes) > 1:
            return False
        return self.standing.fighters.keys().isdisjoint(self._game.targets_of_shots_in_flight(self.fight))

    def begin(self, fight: Fight) -> Fight:
        return self._game.begin(fight, self.recorder)

    def advance(self, fight: Fight) -> Fight:
        return self._game.advance(fight, self.recorder)

    def perform(self, fight: Fight, action: Action) -> Fight:
        outcome = resolve_shared_part(fight, action, self.recorder)
        return resolve_victims(outcome, self.recorder).fight if outcome.parts else outcome.fight

    def flee(self, side: str) -> None:
        self.fled.add(side)
        self.standing = self._list_standing()

    def _update(self, fight: Fight) -> bool:
        """Make `fight` the current state. Return whether anybody went down, got up or fled."""
        before, now = self.fight.combatants, fight.combatants
        self.fight = fight
        if now is before:
            return False
        changed: Iterable[Combatant]
        if type(now) is Crowd:
            changed = now.changed_since(before)
        else:
            changed = compress(now.values(), map(is_not, now.values(), before.values()))
        any_fell = any_rose = False
        standing, losses = self.standing, self._losses
        for each in changed:
            name = each.name
            if each.harm is not before[name].harm:
                standing.set_left(self.fighters[name], self.setup.points_left(name, *each.harm.items()))
            down = self._game.defeated(each)
            if name not in standing.fighters:
                any_rose = any_rose or not (down or each.side in self.fled)
            elif down:
                any_fell = True
                self.went_down.add(name)
                standing.remove(name)
                if self._declared:
                    self._declared.forget(name)
            if losses:
                losses.record(name, self.fighters[name]._left, down=down)
        if any_rose:
            self.standing = self._list_standing()
        if losses:
            self._apply_morale(losses)
        return any_fell or self.standing is not standing

    def _apply_morale(self, losses: Losses) -> None:
        for side in losses.fleeing() if len(self.standing.foes) > 1 else ():
            if side in self.standing.foes:
                self.flee(side)

    def _list_standing(self) -> Standing:
        sides, defeated, combatants = self.setup.sides, self._game.defeated, self.fight.combatants
        standing = {
            name: fighter
            for name, fighter in self.fighters.items()
            if not defeated(combatants[name]) and sides[name] not in self.fled
        }
        return Standing(standing, sides)

    def _take_turn(self, who: str) -> None:
        game, chosen = self._game, self._choose(who)
        for _ in range(_MOST_ACTIONS_IN_A_TURN):
            if chosen is None:
                return
            foe, attack, action = chosen
            standing_changed = self._update(self.perform(self.fight, action))
            # `isinstance` is slow for a Pydantic model.
            if is_attack := action is attack or Attack in type(action).__mro__:
                # A game may turn the attack on another foe, such as one who stands in the way.
                targets = () if action is attack else cast("Attack", action).targets
                self.targeted[targets[0] if targets else foe] += 1
                self.attacked.add(who)
                if self.approaching:
                    self.approaching.pop(who, None)
            else:
                self.approaching[who] = foe
            if game.turn_is_spent(self.fight):
                return
            # A further action may need another weapon, as when the first is empty or has done its work.
            if standing_changed or (is_attack and game.actions_in_a_turn(self.fight.combatants[who]) > 1):
                chosen = self._choose(who)
            else:
                following = game.approach(self.fight, attack)
                chosen = None if following is None else (foe, attack, following)
        raise FracasError(
            f"{possessive(who)} turn never ends. This is a fault in {game.title}: please report it."
        )

    def _choose(self, who: str) -> tuple[str, Attack, Action] | None:
        """Return the foe, the attack and the next action for the tactic's first choice that is possible."""
        standing, declared = self.standing, self._declared
        if len(standing.foes) < 2 or who not in standing.fighters:
            return None
        self.who = who
        self.had_turn.add(who)
        if self._game.turn_is_spent(self.fight):
            return None
        wanted = self.setup.tactics[who](self._turn)
        choices: Iterable[Choice] = wanted if type(wanted) is list else _as_choices(wanted)
        if declared:
            declared.forget(who)
            choices = declared.busiest_last(choices)
        if len(standing.fighters) >= LARGE_FIGHT:
            choices = worth_trying(choices)
        attacks: Iterable[Attack]
        for choice in choices:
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
                    if declared:
                        declared.record(who, foe)
                    return foe, attack, action
        return None
