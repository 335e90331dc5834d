"""Letting time pass, which only the game master can do."""

from typing import Self

from fracas.core.actions import Action, Cost
from fracas.core.agenda import expire_at_slot, run_until, soonest
from fracas.core.chance import Chance
from fracas.core.combatant import Phase, When
from fracas.core.data_traits.inflicting import is_turn_of
from fracas.core.errors import InvalidInput
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome
from fracas.core.spec import Rank
from fracas.core.wording import as_words, possessive
from fracas.games.besm.durations import DAY, HOUR, MINUTE, later, span_text
from fracas.games.besm.harm.recovery import recovering, regenerated
from fracas.games.besm.turns import with_fresh_turn


class PassTime(Action):
    """Let time pass with nobody acting. Wounds heal, poisons work, and the same turn is then taken afresh."""

    id = "pass-time"
    cost = Cost.FREE
    gm_only = True

    rounds: Rank = 0
    """Rounds, 20 to the minute."""
    minutes: Rank = 0
    """Minutes, besides those."""
    hours: Rank = 0
    """Hours, besides those."""
    days: Rank = 0
    """Days, besides those."""

    @property
    def span(self) -> int:
        return self.rounds + self.minutes * MINUTE + self.hours * HOUR + self.days * DAY

    def completed(self, fight: Fight) -> Self:
        if not self.span:
            raise InvalidInput("say how long: give rounds, minutes, hours or days.")
        return self

    def refusal(self, fight: Fight) -> str | None:
        """A condition with `each_turn` takes a step for every round, so weeks of it would take minutes."""
        for holder in fight.combatants.values() if self.span > DAY else ():
            for name, ends, _, _ in holder.conditions:
                if ends is None and any(is_turn_of(name, entry) for entry in holder.due):
                    return (
                        f'{possessive(holder.name)} condition "{as_words(name)}" works in every round. '
                        "End it, or let at most a day pass at a time."
                    )
        return None

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        chance.say("Time passes: {span}.", span=span_text(self.span))
        until = later(fight.time, self.span)
        # The clock jumps from one entry to the next, so an idle year costs no more than an idle round.
        fight = _all_recovering(fight)
        while (when := soonest(fight)) is not None and when <= until:
            fight = chance.stage(_run_to, fight, when)
        fight = regenerated(fight, until.time - fight.time, chance)
        fight = expire_at_slot(run_until(fight, until, chance), chance)
        for who in fight.combatants:
            if who not in fight.turn.waiting:
                phase = Phase.TURN_START if who == fight.turn.who else Phase.TURN_END
                fight = run_until(fight, When(fight.time, phase), chance, only=who)
        if fight.turn.who:
            fight = fight.put(with_fresh_turn(fight.combatants[fight.turn.who]))
        return Outcome(fight._replace(turn=fight.turn._replace(acted=False)))


def _run_to(fight: Fight, when: When, chance: Chance) -> Fight:
    fight = regenerated(fight, when.time - fight.time, chance)
    return _all_recovering(run_until(fight, when, chance))


def _all_recovering(fight: Fight) -> Fight:
    hurt = (each for each in fight.combatants.values() if each.harm)
    return fight.put(*(recovering(each, fight.time, fight.setting.rules) for each in hurt))
