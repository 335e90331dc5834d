"""Using a data trait by itself."""

from collections.abc import Iterable

from fracas.core.data_traits.modifiers import TraitSet
from fracas.core.data_traits.use import UseTrait
from fracas.core.fight import Fight
from fracas.games.besm.attack.wielding import chosen_weapon, why_unable
from fracas.games.besm.modifiers import Situation, carried_traits
from fracas.games.besm.state import BesmCombatant


class UseCharacterTrait(UseTrait):
    """Use an Attribute or another trait that is no part of an attack."""

    @classmethod
    def trait_sets(cls, owner: BesmCombatant) -> Iterable[TraitSet]:
        return carried_traits(owner)

    def situation(self, fight: Fight) -> Situation:
        owner = fight.combatants[self.who]
        return Situation(owner, fight.combatants.get(self.target or ""), chosen_weapon(owner, None), fight)

    def refusal(self, fight: Fight) -> str | None:
        return why_unable(fight.combatants[self.who]) or super().refusal(fight)
