"""Moving from one distance to another."""

from typing import Self

from fracas.core.actions import CombatantAction, Who
from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry, When
from fracas.core.errors import InvalidInput
from fracas.core.outcome import Outcome
from fracas.core.wording import counted, listed
from fracas.games.counts.actions.other import Duration
from fracas.games.counts.distance import Distance, band_between, band_name
from fracas.games.counts.setting import CountsFight, rules_of
from fracas.games.counts.state import MOVE, MoveDetails
from fracas.games.counts.time.clock import declare, give_up_shot


class Move(CombatantAction):
    """Move to another distance from someone, arriving when the Counts have passed."""

    id = "move"

    to: Distance = Distance.ARMS_REACH
    """The distance to end at."""
    targets: tuple[Who, ...] = ()
    """Whom it is measured from. By default every foe who stands."""
    counts: Duration | None = None
    """How long the table says it takes. By default, the house rule `move_counts` for each distance."""
    faster_than_stride: bool = False
    """Whether the table says it is faster than a Stride, which loses a held shot."""

    def completed(self, fight: CountsFight) -> Self:
        named = self.targets or [foe.name for foe in fight.foes(self.who)]
        targets = tuple(name for name in dict.fromkeys(named) if name != self.who)
        if not targets:
            raise InvalidInput(
                f"name someone else for {self.who} to move toward or away from.", field="targets"
            )
        move = self.model_copy(update={"targets": targets})
        return move.model_copy(update={"counts": move._counts(fight)})

    def refusal(self, fight: CountsFight) -> str | None:
        if self._bands(fight):
            return None
        return f"{self.who} is already at {band_name(self.to.band)} from {listed(self.targets)}."

    def resolve(self, fight: CountsFight, chance: Chance) -> Outcome:
        counts, mover = self._counts(fight), fight.combatants[self.who]
        pace = "faster than a Stride" if self.faster_than_stride else "no faster than a Stride"
        template = "by house rule, it takes {counts}, and is {pace}"
        chance.ruling("Move", template, shows=(), counts=counted(counts, "Count"), pace=pace)
        if self.faster_than_stride:
            mover = give_up_shot(fight, self.who, "moving faster than a Stride", chance)
        starts = tuple((other, band_between(fight, self.who, other)) for other in self.targets)
        entry = move_entry(When(fight.time + counts), MoveDetails(self.to.band, starts))
        return declare(fight, mover, entry, chance)

    def _bands(self, fight: CountsFight) -> int:
        return max(abs(band_between(fight, self.who, other) - self.to.band) for other in self.targets)

    def _counts(self, fight: CountsFight) -> int:
        if self.counts:
            return self.counts
        if each := rules_of(fight).move_counts:
            return each * max(self._bands(fight), 1)
        cause = "the rules do not say how long a move takes. State it, or set the house rule `move_counts`."
        raise InvalidInput(cause, field="counts")


def move_entry(when: When, move: MoveDetails) -> AgendaEntry:
    text = f"moves to {band_name(move.to)} from {listed(dict(move.starts))}"
    return AgendaEntry(when, MOVE, text, move.saved())
