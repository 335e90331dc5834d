"""Using a trait by itself."""

from fracas.core.chance import Chance
from fracas.core.data_traits import use
from fracas.core.data_traits.modifiers import TraitSet
from fracas.core.outcome import Outcome
from fracas.games.gurps.attack.action import incapacitated
from fracas.games.gurps.attack.effects import has_acted
from fracas.games.gurps.attack.effort import exert
from fracas.games.gurps.state import GurpsCombatant, GurpsFight, can_act, held, position
from fracas.games.gurps.traits.hooks import Situation


class UseTrait(use.UseTrait):
    """Use a power or another trait that is not part of an attack."""

    @classmethod
    def trait_sets(cls, owner: GurpsCombatant) -> list[TraitSet]:
        weapon = held(owner)
        groups = (owner.sheet.character_traits, *([weapon.enhancements] if weapon else ()))
        return [group.rows for group in groups if group.uses]

    def situation(self, fight: GurpsFight) -> Situation:
        owner = fight.combatants[self.who]
        if self.target is None:
            return Situation(owner)
        target = fight.combatants[self.target]
        yards = fight.setting.ground.yards(position(owner), position(target))
        return Situation(owner, target, yards=yards, target_has_acted=has_acted(fight, target.name))

    def resolve(self, fight: GurpsFight, chance: Chance) -> Outcome:
        before = fight.combatants[self.who]
        who = exert(before, chance)
        if who is not before and not can_act(who):
            return Outcome(fight.put(who))
        return super().resolve(fight.put(who), chance)

    def refusal(self, fight: GurpsFight) -> str | None:
        return incapacitated(fight, fight.combatants[self.who]) or super().refusal(fight)
