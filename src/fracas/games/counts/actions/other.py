"""Declaring any other Action, waiting, and abandoning what was declared."""

from typing import Annotated

from pydantic import Field

from fracas.core.actions import CombatantAction, Cost
from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry, When
from fracas.core.outcome import Outcome
from fracas.core.spec import Amount, Name
from fracas.games.counts.held_shots import abandoned
from fracas.games.counts.setting import CountsFight
from fracas.games.counts.state import ACTION, RECOVER, WAIT, declaration
from fracas.games.counts.time.clock import declare, give_up_shot

Duration = Annotated[Amount, Field(ge=1)]


class Declare(CombatantAction):
    """Declare any other Action, with the Counts that the table gives it."""

    id = "declare"

    what: Name
    """What the Action is: "bar the gate"."""
    counts: Duration
    """The Effort committed to it."""

    def resolve(self, fight: CountsFight, chance: Chance) -> Outcome:
        entry = AgendaEntry(When(fight.time + self.counts), ACTION, f'works at "{self.what}"', (self.what,))
        return declare(fight, give_up_shot(fight, self.who, "another Action", chance), entry, chance)


class Wait(CombatantAction):
    """Do nothing for some Counts. It is no Action: a held shot is kept, and you may declare meanwhile."""

    id = "wait"

    counts: Duration = 1
    """The clock will stop when they have passed."""

    def resolve(self, fight: CountsFight, chance: Chance) -> Outcome:
        entry = AgendaEntry(When(fight.time + self.counts), WAIT, "waits")
        return declare(fight, fight.combatants[self.who], entry, chance)


class Abandon(CombatantAction):
    """Give up what you declared, and the Counts spent on it. A weapon that is ready stays ready."""

    id = "abandon"
    cost = Cost.OWN_TURN

    def refusal(self, fight: CountsFight) -> str | None:
        entry = declaration(fight.combatants[self.who])
        if entry is None:
            return f"{self.who} has declared nothing to abandon."
        return "The cost of what is already done cannot be abandoned." if entry.kind == RECOVER else None

    def resolve(self, fight: CountsFight, chance: Chance) -> Outcome:
        chance.say("{who} breaks off.", who=self.who)
        chance.ruling("Abandon", "by house rule, the Counts spent are lost, and nothing more", shows=())
        return Outcome(fight.put(abandoned(fight.combatants[self.who], fight.time)))
