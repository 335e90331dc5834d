"""Using a talent or an item by itself."""

from typing import Self

from fracas.core.chance import Chance
from fracas.core.data_traits.modifiers import TraitSet
from fracas.core.data_traits.use import UseTrait
from fracas.core.errors import in_field
from fracas.core.fight import Fight
from fracas.core.names import match
from fracas.core.outcome import Outcome
from fracas.games.starwars import destiny
from fracas.games.starwars.actions.use_on_group import use_on_group, why_not_usable
from fracas.games.starwars.crew import yet_to_act
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import Fighter, on_next_check
from fracas.games.starwars.terms import STRAIN
from fracas.games.starwars.traits.group_talents import GroupTalent
from fracas.games.starwars.traits.hooks import Situation
from fracas.games.starwars.traits.modifiers import groups_in_use
from fracas.games.starwars.traits.talents import Substitution
from fracas.games.starwars.traits.vocabulary import range_word, when_last_acted
from fracas.games.starwars.turn import without_aim


class Use(UseTrait):
    """Use a talent, quality or attachment that is not part of an attack."""

    @classmethod
    def trait_sets(cls, owner: Fighter) -> list[TraitSet]:
        return [group.data for group in groups_in_use(owner)]

    def completed(self, fight: Fight[Sheet]) -> Self:
        usable = self.usable(fight.combatants[self.who])
        with in_field("trait"):
            name = match("trait to use", self.trait, usable)
        if self.target and _group_talent(fight.combatants[self.who], name):
            # Such a talent needs no target, since its owner can be asked.
            untargeted = self.model_copy(update={"target": None}).completed(fight)
            return untargeted.model_copy(update={"target": self.target})
        return super().completed(fight)

    def refusal(self, fight: Fight[Sheet]) -> str | None:
        owner = fight.combatants[self.who]
        if owner.sheet.strain_track == owner.sheet.wound_track and self._only_heals_own_strain(owner):
            return f"{self.who} takes strain as wounds, and so has none to heal."
        talent = _group_talent(owner, self.trait)
        reason = super().refusal(destiny.with_allowance(fight, self.who))
        return reason or (why_not_usable(fight, owner, talent, self.target) if talent else None)

    def _only_heals_own_strain(self, owner: Fighter) -> bool:
        definition = self.usable(owner)[self.trait].definition
        only_strain = not definition.inflicts and definition.harm.keys() == {STRAIN}
        return only_strain and definition.harm[STRAIN].times < 0

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        outcome = super().resolve(destiny.with_allowance(fight, self.who), chance)
        fight = destiny.flip_spent(outcome.fight, chance)
        owner = fight.combatants[self.who]
        if self.usable(owner)[self.trait].definition.use == "maneuver":
            fight = fight.put(without_aim(owner, chance))
        for each in owner.sheet.applied_talents:
            if each.name == self.trait and isinstance(each, Substitution):
                fight = fight.apply(self.who, on_next_check(each.characteristic))
        if talent := _group_talent(owner, self.trait):
            talent = type(talent)(self.rank or talent.ranks)
            return use_on_group(fight, self.who, talent, self.target, chance)
        return outcome._replace(fight=fight)

    def situation(self, fight: Fight[Sheet]) -> Situation:
        owner = fight.combatants[self.who]
        if not self.target:
            return Situation(owner, weapon=owner.weapon())
        band = range_word(int(fight.distance(self.who, self.target)), owner.sheet.scale)
        acted = when_last_acted(self.target, fight.time, yet_to_act(fight))
        return Situation(
            owner, weapon=owner.weapon(), target=fight.combatants[self.target], range=band, target_acted=acted
        )


def _group_talent(owner: Fighter, name: str) -> GroupTalent | None:
    talents = owner.sheet.applied_talents
    return next((each for each in talents if each.name == name and isinstance(each, GroupTalent)), None)
