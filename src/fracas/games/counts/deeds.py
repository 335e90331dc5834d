"""The actions that do not attack."""

from typing import Annotated, Self

from pydantic import Field

from fracas.core.actions import Action, CombatantAction, Cost, Who
from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry, When
from fracas.core.effects import Heal
from fracas.core.errors import InvalidInput
from fracas.core.outcome import Outcome
from fracas.core.spec import Amount, Name
from fracas.core.wording import counted, listed, possessive
from fracas.games.counts import clock
from fracas.games.counts.declaring import declare, run_clock, turn_to
from fracas.games.counts.distance import Distance, band_between, band_name
from fracas.games.counts.mettle import FARES, Mettle, Verdict, judged
from fracas.games.counts.setting import CountsFight, rules_of
from fracas.games.counts.sheet import PAIN
from fracas.games.counts.shots import broken_off

Duration = Annotated[Amount, Field(ge=1)]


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
            mover = turn_to(fight, self.who, "moving faster than a Stride", chance)
        starts = tuple((other, band_between(fight, self.who, other)) for other in self.targets)
        text = f"moves to {band_name(self.to.band)} from {listed(self.targets)}"
        entry = AgendaEntry(
            When(fight.time + counts), clock.MOVE, text, tuple(clock.Course(self.to.band, starts))
        )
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


class Declare(CombatantAction):
    """Declare any other Action, with the Counts that the table gives it."""

    id = "declare"

    what: Name
    """What the Action is: "bar the gate"."""
    counts: Duration
    """The Effort committed to it."""

    def resolve(self, fight: CountsFight, chance: Chance) -> Outcome:
        entry = AgendaEntry(
            When(fight.time + self.counts), clock.ACTION, f'works at "{self.what}"', (self.what,)
        )
        return declare(fight, turn_to(fight, self.who, "another Action", chance), entry, chance)


class Wait(CombatantAction):
    """Do nothing for some Counts. It is no Action: a held shot is kept, and you may declare meanwhile."""

    id = "wait"

    counts: Duration = 1
    """The clock will stop when they have passed."""

    def resolve(self, fight: CountsFight, chance: Chance) -> Outcome:
        entry = AgendaEntry(When(fight.time + self.counts), clock.WAIT, "waits")
        return declare(fight, fight.combatants[self.who], entry, chance)


class Abandon(CombatantAction):
    """Give up what you declared, and the Counts spent on it. A weapon that is ready stays ready."""

    id = "abandon"
    cost = Cost.OWN_TURN

    def refusal(self, fight: CountsFight) -> str | None:
        entry = clock.declared(fight.combatants[self.who])
        if entry is None:
            return f"{self.who} has declared nothing to abandon."
        return (
            "The cost of a Defensive Maneuver cannot be abandoned." if entry.kind == clock.RECOVER else None
        )

    def resolve(self, fight: CountsFight, chance: Chance) -> Outcome:
        chance.say("{who} breaks off.", who=self.who)
        chance.ruling("Abandon", "by house rule, the Counts spent are lost, and nothing more", shows=())
        return Outcome(fight.put(broken_off(fight.combatants[self.who], fight.time)))


class Advance(Action):
    """Run the clock some Counts, as for a held shot. It stops sooner if something resolves."""

    id = "advance"
    cost = Cost.FREE
    referee_only = True

    counts: Duration = 1
    """The most Counts to let pass."""

    def resolve(self, fight: CountsFight, chance: Chance) -> Outcome:
        return Outcome(run_clock(fight, When(fight.time + self.counts), chance))


class RecordMettle(CombatantAction):
    """Record how Test Your Mettle went at the table, in place of what Fracas assumed."""

    id = "mettle"
    cost = Cost.FREE
    referee_only = True

    result: Verdict
    """Whether the combatant holds, or is out of the fight."""

    def resolve(self, fight: CountsFight, chance: Chance) -> Outcome:
        chance.say("Test Your Mettle: {who} {fares}.", who=self.who, fares=FARES[self.result])
        chance.ruling(Mettle.name, "by house rule, the table made the test", shows=())
        return Outcome(fight.put(judged(fight.combatants[self.who], self.result)))


class EasePain(CombatantAction):
    """Take Pain away, as the table rules. To bring back one who is out, record that its Mettle holds."""

    id = "heal"
    cost = Cost.FREE
    referee_only = True

    pain: Annotated[Amount, Field(ge=1)]
    """How much."""

    def resolve(self, fight: CountsFight, chance: Chance) -> Outcome:
        chance.say("{whose} Pain eases.", whose=possessive(self.who))
        chance.ruling("Heal", "by house rule, up to {pain} Pain goes", shows=self.who, pain=self.pain)
        return Outcome(fight.apply(self.who, Heal(PAIN, self.pain)))
