"""What a child can do besides throwing."""

from fracas.core.actions import CombatantAction
from fracas.core.chance import Chance
from fracas.core.combatant import Combatant
from fracas.core.data_traits.modifiers import TraitSet
from fracas.core.data_traits.use import UseTrait
from fracas.core.effects import Heal
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome
from snowballs.sheet import Child
from snowballs.traits import Situation


class Stamp(CombatantAction):
    """Stamp your feet, to shake off one chill."""

    id = "stamp"

    def resolve(self, fight: Fight[Child], chance: Chance) -> Outcome:
        return Outcome(fight.apply(self.who, Heal("chill", 1)))


class UseKnack(UseTrait):
    """Use a knack that takes a turn."""

    @classmethod
    def trait_sets(cls, owner: Combatant[Child]) -> list[TraitSet]:
        return [owner.sheet.traits]

    def situation(self, fight: Fight[Child]) -> Situation:
        return Situation(fight.combatants[self.who], fight.combatants.get(self.target))
