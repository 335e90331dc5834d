"""The action that uses a data trait by itself, and when a simulated fighter takes it."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Self

from fracas.core.actions import Choices, CombatantAction, Cost, Who
from fracas.core.chance import Chance
from fracas.core.combatant import Combatant, Source
from fracas.core.data_traits.definition import Ranked
from fracas.core.data_traits.inflicting import amounts, apply_harm, inflicted
from fracas.core.data_traits.modifiers import TraitSet
from fracas.core.data_traits.options import is_planned, pay, unavailable
from fracas.core.data_traits.schema import Recipient
from fracas.core.data_traits.vocabulary import Situation, Timing
from fracas.core.errors import InvalidInput, in_field
from fracas.core.fight import Fight
from fracas.core.names import match
from fracas.core.outcome import Outcome
from fracas.core.spec import Data, Name, Rank


class UseTrait(CombatantAction):
    """Use a talent, power or other trait that is not part of an attack."""

    id = "use"
    cost = Cost.OWN_TURN

    trait: Name
    """Its name."""
    target: Who | None = None
    """On whom, for a trait that is used on someone else."""
    rank: Rank | None = None
    """A lower rank, for a trait that allows one."""

    @classmethod
    @abstractmethod
    def trait_sets(cls, owner: Combatant) -> Iterable[TraitSet]:
        """Return the sets that hold the traits that the combatant can use."""

    @abstractmethod
    def situation(self, fight: Fight) -> Situation: ...

    @classmethod
    def usable(cls, owner: Combatant) -> dict[str, Ranked]:
        traits = (trait for each in cls.trait_sets(owner) for trait in each.traits)
        return {
            each.definition.name: each
            for each in traits
            if each.definition.use in each.definition.vocabulary.timings
        }

    @classmethod
    def choices(cls, fight: Fight, field: str, given: Data) -> Choices | None:
        who = given.get("who") or next(iter(fight.game.actors(fight)), "")
        owner = fight.combatants.get(str(who))
        return Choices(tuple(cls.usable(owner))) if field == "trait" and owner else None

    @classmethod
    def planned(cls, fight: Fight, who: str, foe: str) -> "UseTrait | None":
        """What a simulated fighter uses before it attacks that foe: the first trait that would help."""
        owner = fight.combatants[who]
        for name, trait in cls.usable(owner).items():
            on_foe = recipient_of(trait) is Recipient.TARGET
            action = cls.model_construct(who=who, trait=name, target=foe if on_foe else None)
            wanted = _timing(trait).planned and is_planned(trait, owner) and action._would_help(fight)
            if wanted and not (fight.game.out_of_turn(fight, action) or action.refusal(fight)):
                return action
        return None

    def completed(self, fight: Fight) -> Self:
        usable = self.usable(fight.combatants[self.who])
        with in_field("trait"):
            trait = usable[match("trait to use", self.trait, usable)]
        name, on_another = trait.definition.name, recipient_of(trait) is Recipient.TARGET
        if on_another != bool(self.target):
            cause = "is used on someone. Name them." if on_another else "takes no target. Leave it out."
            raise InvalidInput(f"{name} {cause}", field="target")
        lowest = 1 if trait.definition.any_rank else trait.rank
        if self.rank is not None and not lowest <= self.rank <= trait.rank:
            raise InvalidInput(f"{self.who} cannot use {name} at that rank. Leave it out.", field="rank")
        return self.model_copy(update={"trait": name})

    def refusal(self, fight: Fight) -> str | None:
        owner, trait = fight.combatants[self.who], self._trait(fight)
        when, situation = trait.definition.when, self.situation(fight)
        if not all(requirement.holds(test.read(situation, owner)) for test, requirement in when.items()):
            return f"{self.trait} cannot be used as things stand. See its summary for when it can."
        owned = self.usable(owner)[self.trait]
        return unavailable(owned, owner, trait) or _timing(trait).refusal(fight, self.who)

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        trait = self._trait(fight)
        chance.say("{who} uses {trait}.", who=self.who, trait=self.trait)
        fight = _timing(trait).charge(fight, self.who, chance)
        owner = pay(trait, fight.combatants[self.who], fight.time, chance)
        fight = fight.put(owner)
        for who in self._recipients(fight):
            if trait.definition.inflicts:
                next_turn = fight.game.next_turn(fight, who)
                fight = fight.apply(who, inflicted(trait, owner, next_turn, Source(self.who, self.trait)))
            fight = apply_harm(
                fight, who, self.trait, amounts(trait.definition.harm, trait.rank, owner), chance
            )
        return Outcome(fight)

    def _trait(self, fight: Fight) -> Ranked:
        trait = self.usable(fight.combatants[self.who])[self.trait]
        return trait._replace(rank=self.rank or trait.rank)

    def _recipients(self, fight: Fight) -> list[str]:
        return recipients(fight, recipient_of(self._trait(fight)), self.who, self.target or self.who)

    def _would_help(self, fight: Fight) -> bool:
        """Whether a recipient lacks its condition, or has at least as much harm as it heals."""
        definition, rank = self._trait(fight)
        harm = amounts(definition.harm, rank, fight.combatants[self.who])
        for each in map(fight.combatants.__getitem__, self._recipients(fight)):
            if definition.inflicts and not each.has(definition.inflicts.condition):
                return True
            if any(0 < -n <= each.harm[fight.game.track_for(each, track)] for track, n in harm.items()):
                return True
        return False


def recipients(fight: Fight, on: Recipient, owner: str, target: str) -> list[str]:
    if on is not Recipient.ALLIES:
        return [owner if on is Recipient.OWNER else target]
    side = fight.combatants[owner].side
    return [each.name for each in fight.standing() if each.side == side and each.name != owner]


def recipient_of(trait: Ranked) -> Recipient:
    return trait.definition.inflicts.on if trait.definition.inflicts else Recipient.OWNER


def _timing(trait: Ranked) -> Timing:
    return trait.definition.vocabulary.timings[trait.definition.use or ""]
