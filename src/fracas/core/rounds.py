"""Runs the order of play in games with rounds and turns."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from fracas.core.actions import Action, Cost
from fracas.core.agenda import run_until
from fracas.core.chance import Chance
from fracas.core.combatant import Combatant, Phase, S, When
from fracas.core.errors import Message
from fracas.core.fight import Fight, TurnState
from fracas.core.game import Game
from fracas.core.steps import Decision, DecisionOption
from fracas.core.wording import possessive

# Looking up an enum's member is slow in the simulator's inner loop.
_ACTION, _FREE = Cost.ACTION, Cost.FREE
_ROUND_START, _TURN_START, _TURN_END = Phase.ROUND_START, Phase.TURN_START, Phase.TURN_END
_PHASES: dict[int, str] = {
    Phase.ROUND_START: "the start of",
    Phase.TURN_START: "the start of its turn in",
    Phase.TURN_END: "the end of its turn in",
    Phase.ROUND_END: "the end of",
}


class RoundsGame(Game[S]):
    """Each round has a slot for every place in the order, and each slot gives one combatant a turn."""

    @abstractmethod
    def initiative(self, fight: Fight[S], chance: Chance) -> Sequence[str]:
        """Return everyone's names, best first. The scenario's order must not break ties."""

    def round_order(self, fight: Fight[S]) -> tuple[str, ...]:
        return fight.order

    def claimants(self, fight: Fight[S], slot: str) -> Iterable[str]:
        """Return who may take the slot that `slot` won, the usual one first. All are waiting and standing."""
        owner = fight.combatants.get(slot)
        return (slot,) if owner and not self.defeated(owner) and slot in fight.turn.waiting else ()

    def before_turn(self, fight: Fight[S], chance: Chance) -> Fight[S]:
        """A turn has been given out, and nothing of it has happened yet."""
        return fight

    def start_turn(self, combatant: Combatant[S], fight: Fight[S], chance: Chance) -> Combatant[S]:
        return combatant

    def end_turn(self, combatant: Combatant[S], fight: Fight[S], chance: Chance) -> Combatant[S]:
        return combatant

    def begin(self, fight: Fight[S], chance: Chance) -> Fight[S]:
        return self.advance(fight._replace(order=tuple(self.initiative(fight, chance))), chance)

    def advance(self, fight: Fight[S], chance: Chance) -> Fight[S]:
        began = fight.time
        while True:
            fight = self._close_turn(fight, chance)
            if not fight.turn.slots:
                # With nobody left to act, time passes a round at a time.
                if fight.time == began or not self._all_are_down(fight):
                    fight = self.new_round(fight, chance)
                if self._all_are_down(fight):
                    return fight._replace(turn=TurnState())
            before, fight = fight.combatants, self._open_slot(fight, chance)
            who = fight.turn.who
            # Whoever took the slot was standing, but the start of its turn may have felled it.
            if who and (fight.combatants is before or not self.defeated(fight.combatants[who])):
                if chance.explaining:
                    chance.say_last("It is {whose} turn.", whose=possessive(who))
                return fight

    def new_round(self, fight: Fight[S], chance: Chance) -> Fight[S]:
        fight = run_until(fight, fight.end_of_round(), chance)
        chance.round_ends(fight)
        order = self.round_order(fight)
        fight = fight.at_time(fight.time + 1).with_turn(None, False, order, order)
        chance.say("Round {number} begins.", number=fight.time)
        return run_until(fight, When(fight.time, _ROUND_START), chance)

    def actors(self, fight: Fight[S]) -> Sequence[str]:
        who = fight.turn.who
        return (who,) if who else ()

    def next_turn(self, fight: Fight[S], who: str) -> When:
        return fight.start_of_turn(who)

    def join(self, fight: Fight[S], who: str, chance: Chance) -> Fight[S]:
        turn = fight.turn._replace(slots=(*fight.turn.slots, who), waiting=(*fight.turn.waiting, who))
        chance.ruling("Initiative", "{who} joins last in the order", shows=(), who=who)
        return fight._replace(order=(*fight.order, who), turn=turn)

    def prepare_single_attack(self, fight: Fight[S], attack: Any) -> Fight[S]:
        others = tuple(name for name in fight.combatants if name != attack.attacker)
        turn = TurnState(attack.attacker, slots=others, waiting=others)
        return fight._replace(time=max(fight.time, 1), order=(attack.attacker, *others), turn=turn)

    def advance_to_attacker(self, fight: Fight[S], attack: Any, chance: Chance) -> Fight[S]:
        fight = self._close_turn(fight, chance)
        for who in fight.turn.waiting:
            if not self.defeated(fight.combatants[who]):
                fight = self._close_turn(self._open_turn(fight, who, (), chance), chance)
        return self._open_turn(self.new_round(fight, chance), attack.attacker, (), chance)

    def out_of_turn(self, fight: Fight[S], action: Action) -> str | None:
        cost = action.cost
        if cost is _FREE or (who := action.actor) is None:
            return None
        if reason := why_defeated(fight, who):
            return reason
        if who != fight.turn.who:
            whose = possessive(fight.turn.who or "nobody")
            return Message(f"It is {whose} turn, not {possessive(who)}.", typed="Go on with next.")
        if cost is _ACTION and (reason := why_action_is_spent(fight, who)):
            return Message(reason, typed="Go on with next.")
        return None

    def spend_time(self, fight: Fight[S], action: Action) -> Fight[S]:
        who, _, slots, waiting = fight.turn
        if action.cost is _ACTION and action.actor == who:
            return fight.with_turn(who, True, slots, waiting)
        return fight

    def time_text(self, fight: Fight[S], when: When) -> str:
        if when.phase >= Phase.SLOT:
            return f"the start of turn {when.phase - Phase.SLOT + 1} in round {when.time}"
        return f"{_PHASES[when.phase]} round {when.time}"

    def _all_are_down(self, fight: Fight[S]) -> bool:
        return all(map(self.defeated, fight.combatants.values()))

    def _open_slot(self, fight: Fight[S], chance: Chance) -> Fight[S]:
        """Give the turn to whoever takes the next slot that anyone can."""
        slots = fight.turn.slots
        for gone, slot in enumerate(slots, 1):
            # Only a person is offered more than the first, so a crowd is not searched on every turn.
            for first in self.claimants(fight, slot):
                who = self._claimant_chosen(fight, slot, chance) if chance.explaining else first
                return self._open_turn(fight, who, slots[gone:], chance)
        return fight.with_turn(None, False, (), fight.turn.waiting)

    def _claimant_chosen(self, fight: Fight[S], slot: str, chance: Chance) -> str:
        usual, *others = claimants = list(self.claimants(fight, slot))
        return chance.decide("turn", usual, partial(_who_acts, claimants), by=usual) if others else usual

    def _open_turn(self, fight: Fight[S], who: str, slots: tuple[str, ...], chance: Chance) -> Fight[S]:
        waiting = fight.turn.waiting
        try:
            place = waiting.index(who)
        except ValueError:
            place = len(waiting)
        waiting = waiting[:place] + waiting[place + 1 :]
        fight = self.before_turn(fight.with_turn(who, False, slots, waiting), chance)
        # These checks save the simulator time, because on most turns nothing is due and nothing changes.
        combatant = fight.combatants[who]
        if combatant.due or combatant.conditions:
            fight = run_until(fight, When(fight.time, _TURN_START), chance, only=who)
            combatant = fight.combatants[who]
        started = self.start_turn(combatant, fight, chance)
        return fight if started is combatant else fight.put(started)

    def _close_turn(self, fight: Fight[S], chance: Chance) -> Fight[S]:
        who, _, slots, waiting = fight.turn
        if who is None:
            return fight
        combatant = fight.combatants[who]
        if (ended := self.end_turn(combatant, fight, chance)) is not combatant:
            fight = fight.put(ended)
        if ended.due or ended.conditions:
            fight = run_until(fight, When(fight.time, _TURN_END), chance, only=who)
        return fight.with_turn(None, False, slots, waiting)


def why_defeated(fight: Fight[S], who: str) -> str | None:
    """`out_of_turn` asks this of every action but a free one, which must ask for itself."""
    return f"{who} is defeated, and cannot act." if fight.game.defeated(fight.combatants[who]) else None


def why_action_is_spent(fight: Fight[S], who: str) -> str | None:
    return f"{who} has taken this turn's one action." if fight.turn.acted else None


def with_action_taken(fight: Fight[S], who: str) -> Fight[S]:
    """Spend the turn's one action, if the turn is theirs."""
    turn = fight.turn
    return fight.with_turn(who, True, turn.slots, turn.waiting) if turn.who == who else fight


def _who_acts(claimants: Sequence[str]) -> Decision[str]:
    options = [DecisionOption(name, f"{name} acts", name) for name in claimants]
    return Decision("Who takes this slot?", options, shared_with=tuple(claimants[1:]))
