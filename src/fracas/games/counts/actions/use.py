"""Using a property of the weapon in hand as an Action of its own."""

from fracas.core.chance import Chance
from fracas.core.data_traits.modifiers import TraitSet
from fracas.core.data_traits.use import UseTrait
from fracas.core.outcome import Outcome
from fracas.games.counts.attack.mettle import call_for_mettle
from fracas.games.counts.distance import band_between
from fracas.games.counts.setting import CountsFight
from fracas.games.counts.sheet import CountsCombatant, wielded
from fracas.games.counts.traits.hooks import AttackSituation


class UseProperty(UseTrait):
    """Use a property of the weapon in hand that takes an Action of its own."""

    @classmethod
    def trait_sets(cls, owner: CountsCombatant) -> list[TraitSet]:
        return [wielded(owner).data_traits]

    def situation(self, fight: CountsFight) -> AttackSituation:
        owner = fight.combatants[self.who]
        if self.target is None:
            return AttackSituation(owner, None, wielded(owner), None)
        band = band_between(fight, self.who, self.target)
        return AttackSituation(owner, fight.combatants[self.target], wielded(owner), band)

    def resolve(self, fight: CountsFight, chance: Chance) -> Outcome:
        owner = fight.combatants[self.who]
        outcome = super().resolve(fight, chance)
        if not self.usable(owner)[self.trait].definition.cost:
            return outcome
        tested = call_for_mettle(outcome.fight.combatants[self.who], chance)
        return outcome._replace(fight=outcome.fight.put(tested))
