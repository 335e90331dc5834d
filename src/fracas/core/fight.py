"""A `Fight` is a fight at one moment. It is frozen, so every change makes a new one."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import lru_cache
from itertools import compress, filterfalse
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from pydantic import Field

from fracas.core.combatant import Combatant, Phase, S, When
from fracas.core.crowd import Crowd
from fracas.core.distances import Distances as Distances
from fracas.core.effects import Effect
from fracas.core.frozen import FrozenMap
from fracas.core.spec import Record, Spec

if TYPE_CHECKING:
    from fracas.core.game import Game

_SHEET, _SIDE = attrgetter("sheet"), attrgetter("side")
# Looking up an enum's member is slow in the simulator's inner loop.
_SLOT, _ROUND_END = Phase.SLOT, Phase.ROUND_END


class Setting(Record):
    """A scenario's top-level keys besides `game`, `combatants` and `attack`. A game narrows `rules`."""

    rules: Spec = Field(default_factory=Spec)
    """Switches for contested readings and house rules."""
    homebrew: tuple[dict[str, Any], ...] = ()
    """Traits and conditions of your own."""


class TurnState(NamedTuple):
    """It says whose turn it is and who is still to act, in a game that has turns."""

    who: str | None = None
    acted: bool = False
    slots: tuple[str, ...] = ()
    """These slots are still to come. Each is named for the combatant whose initiative won it."""
    waiting: tuple[str, ...] = ()
    """These combatants have not yet had a turn in this round."""


class Fight(NamedTuple, Generic[S]):
    game: Game[S]
    setting: Any
    """This is the game's own `Setting`."""
    combatants: FrozenMap[str, Combatant[S]]
    distances: Distances = Distances()
    time: int = 0
    order: tuple[str, ...] = ()
    """This is the initiative order, best first."""
    turn: TurnState = TurnState()

    def put(self, *changed: Combatant[S]) -> Fight[S]:
        combatants = before = self.combatants
        for combatant in changed:
            if combatant is not combatants.get(combatant.name):
                combatants = combatants.put(combatant.name, combatant)
        if combatants is before:
            return self
        # Here and below, `_replace` would cost the simulator twice as much.
        game, setting, _, distances, time, order, turn = self
        return tuple.__new__(Fight, (game, setting, combatants, distances, time, order, turn))

    def with_turn(
        self, who: str | None, acted: bool, slots: tuple[str, ...], waiting: tuple[str, ...]
    ) -> Fight[S]:
        game, setting, combatants, distances, time, order, _ = self
        turn = tuple.__new__(TurnState, (who, acted, slots, waiting))
        return tuple.__new__(Fight, (game, setting, combatants, distances, time, order, turn))

    def with_distances(self, distances: Distances) -> Fight[S]:
        game, setting, combatants, _, time, order, turn = self
        return tuple.__new__(Fight, (game, setting, combatants, distances, time, order, turn))

    def at_time(self, time: int) -> Fight[S]:
        game, setting, combatants, distances, _, order, turn = self
        return tuple.__new__(Fight, (game, setting, combatants, distances, time, order, turn))

    def apply(self, who: str, *effects: Effect) -> Fight[S]:
        return self.put(self.combatants[who].after(*effects))

    def unmarked(self) -> Fight[S]:
        """Clear the last action's marks, ready for a new action."""
        return self.put(
            *(each._replace(marks=frozenset()) for each in self.combatants.values() if each.marks)
        )

    def names_where(self, test: Callable[..., object], *given: Hashable) -> tuple[str, ...]:
        """Return the names of those for whom `test(combatant, *given)` holds, in their order.

        A crowd caches the answer, so `test` must be a named function that reads only its arguments.
        """
        combatants = self.combatants
        if type(combatants) is Crowd:
            return combatants.names_where(test, given)
        if given:
            return tuple([name for name, each in combatants.items() if test(each, *given)])
        return tuple(compress(combatants, map(test, combatants.values())))

    def standing(self) -> list[Combatant[S]]:
        combatants, defeated = self.combatants, self.game.defeated
        if type(combatants) is Crowd:
            return list(map(combatants.__getitem__, self.names_where(_is_standing_foe, None, defeated)))
        return list(filterfalse(defeated, combatants.values()))

    def foes(self, who: str) -> list[Combatant[S]]:
        """Return the combatants of other sides who still stand."""
        combatants, defeated = self.combatants, self.game.defeated
        side = combatants[who].side
        if type(combatants) is Crowd:
            return list(map(combatants.__getitem__, self.foe_names(who)))
        return [each for each in combatants.values() if each.side != side and not defeated(each)]

    def foe_names(self, who: str) -> tuple[str, ...]:
        """Return the names of its `foes`. In a crowd this is quicker, if only a few will be looked at."""
        return self.names_where(_is_standing_foe, self.combatants[who].side, self.game.defeated)

    def names(self) -> tuple[str, ...]:
        combatants = self.combatants
        return combatants.cached(tuple) if type(combatants) is Crowd else tuple(combatants)

    def sides(self) -> tuple[str, ...]:
        """Return each combatant's side, in their order."""
        combatants = self.combatants
        return combatants.cached(_sides) if type(combatants) is Crowd else _sides(combatants)

    def any_sheet(self, test: Callable[[S], object]) -> bool:
        """Return whether any combatant's sheet passes. The answer is cached, so `test` must be a constant."""
        combatants = self.combatants
        return (
            combatants.cached(_any_sheet, test) if type(combatants) is Crowd else _any_sheet(combatants, test)
        )

    def distance(self, one: str, other: str) -> float:
        foes, friends, pairs = self.distances
        stated = pairs.get((one, other) if one < other else (other, one))
        if stated is not None:
            return stated
        combatants = self.combatants
        return friends if combatants[one].side == combatants[other].side else foes

    def spaced(self, one: str, others: Iterable[str], distance: float) -> Fight[S]:
        """Put `one` at that distance from each of `others`."""
        return self.with_distances(self.distances.moved(one, dict.fromkeys(others, distance), self.names()))

    def spaced_each(self, one: str, distances: Mapping[str, float]) -> Fight[S]:
        """Put `one` at those distances from those combatants. Only the pairs that change are stated."""
        changed = {other: far for other, far in distances.items() if far != self.distance(one, other)}
        return self.with_distances(self.distances.moved(one, changed, self.names())) if changed else self

    def start_of_turn(self, who: str, turns: int = 1) -> When:
        """Return when `who` starts the last of its next `turns` turns. A turn under way does not count."""
        return When(self.time + turns - (who in self.turn.waiting), Phase.TURN_START)

    def end_of_turn(self, who: str, turns: int = 1) -> When:
        return When(self.start_of_turn(who, turns).time, Phase.TURN_END)

    def phase_now(self) -> int:
        """Return the current phase. An effect that lasts whole rounds from now ends at the same phase."""
        try:
            return _SLOT + self.order.index(self.turn.who)
        except ValueError:
            return Phase.ROUND_START if self.turn.slots else Phase.ROUND_END

    def slot_has_come(self, phase: int) -> bool:
        """Return whether the place in the order that a `Phase.SLOT` names has come up in this round."""
        place = phase - _SLOT
        return 0 <= place < len(self.order) and self.order[place] not in self.turn.slots

    def end_of_round(self, later: int = 0) -> When:
        return When(self.time + later, _ROUND_END)


def _is_standing_foe(combatant: Combatant[S], of_side: str | None, defeated: Callable[..., bool]) -> bool:
    return combatant.side != of_side and not defeated(combatant)


def _sides(combatants: Mapping[str, Combatant[S]]) -> tuple[str, ...]:
    return tuple(map(_SIDE, combatants.values()))


def _any_sheet(combatants: Mapping[str, Combatant[S]], test: Callable[[S], object]) -> bool:
    return _any_passes(test, tuple(map(_SHEET, combatants.values())))


@lru_cache(maxsize=64)
def _any_passes(test: Callable[[S], object], sheets: tuple[S, ...]) -> bool:
    return any(map(test, sheets))
