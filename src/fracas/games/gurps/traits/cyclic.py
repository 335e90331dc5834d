"""What a victim of a Cyclic attack holds until its last cycle."""

from typing import NamedTuple

from fracas.core.combatant import AgendaEntry, Combatant, Condition, S
from fracas.core.effects import Inflict, Schedule
from fracas.games.gurps.traits.hooks import GurpsCondition

CYCLE = "cycle"
"""The kind of agenda entry for the next cycle."""


class CyclicDamage(GurpsCondition):
    """A Cyclic attack will do its damage again. Ending this condition ends the cycles."""

    name = "cyclic_damage"
    words = "has more cycles of damage to come"
    entry_kinds = (CYCLE,)
    is_affliction = False


class StartCycles(NamedTuple):
    entry: AgendaEntry
    condition: Condition = Condition(CyclicDamage.name)

    def apply(self, combatant: Combatant[S]) -> Combatant[S]:
        return combatant.after(Inflict(self.condition), Schedule(self.entry))
