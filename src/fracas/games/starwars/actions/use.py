"""Using a talent or an item by itself."""

from fracas.core.chance import Chance
from fracas.core.data_traits.modifiers import TraitSet
from fracas.core.data_traits.use import UseTrait
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome
from fracas.games.starwars import destiny
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import Fighter
from fracas.games.starwars.traits.hooks import Situation
from fracas.games.starwars.traits.modifiers import groups_in_use
from fracas.games.starwars.traits.vocabulary import has_acted, range_word


class Use(UseTrait):
    """Use a talent, quality or attachment that is not part of an attack."""

    @classmethod
    def trait_sets(cls, owner: Fighter) -> list[TraitSet]:
        return [group.data for group in groups_in_use(owner)]

    def refusal(self, fight: Fight[Sheet]) -> str | None:
        return super().refusal(destiny.with_allowance(fight, self.who))

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        outcome = super().resolve(destiny.with_allowance(fight, self.who), chance)
        return outcome._replace(fight=destiny.settled(outcome.fight, chance))

    def situation(self, fight: Fight[Sheet]) -> Situation:
        owner = fight.combatants[self.who]
        if not self.target:
            return Situation(owner, weapon=owner.weapon())
        band = range_word(int(fight.distance(self.who, self.target)), owner.sheet.scale)
        acted = has_acted(self.target, fight.time, fight.turn.waiting)
        return Situation(
            owner, weapon=owner.weapon(), target=fight.combatants[self.target], range=band, target_acted=acted
        )
