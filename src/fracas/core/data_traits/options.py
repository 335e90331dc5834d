"""Traits that their owner chooses to use: what each costs, and how often it can be used."""

from functools import lru_cache, partial

from fracas.core.chance import Chance
from fracas.core.combatant import Combatant, Condition, S, When
from fracas.core.data_traits.definition import Ranked
from fracas.core.data_traits.inflicting import amounts
from fracas.core.data_traits.modifiers import NO_TRAITS, TraitSet
from fracas.core.data_traits.schema import Period
from fracas.core.data_traits.vocabulary import Situation
from fracas.core.effects import joined
from fracas.core.steps import Decision, DecisionOption
from fracas.core.wording import listed, times

USED = "used"
"""The condition that counts a trait's uses. Its detail is the trait's name."""

USE = "use"
"""The short name of the decision to use a trait. A game that offers any lists it in `questions`."""

DECLINE = "no"
"""The answer that leaves a trait unused."""


def offer(
    use: str, owner: Combatant[S], situation: Situation, now: int, chance: Chance, *sets: TraitSet
) -> tuple[Combatant[S], TraitSet]:
    """Ask the owner about each trait with that `use`. It gives the owner after paying, and those chosen."""
    chosen = []
    for trait in [trait for each in sets for trait in each.options(use, owner, situation)]:
        ranks = [each for each in at_each_rank(trait) if not unavailable(trait, owner, each)]
        if not ranks:
            continue
        plan = next((each for each in ranks if is_planned(each, owner)), None)
        question = f"{USE}:{owner.name}:{trait.definition.name}"
        if used := chance.decide(question, plan, partial(_decision, ranks, owner), by=owner.name):
            owner = pay(used, owner, now, chance)
            chosen.append(used)
    return owner, _in_use(*chosen) if chosen else NO_TRAITS


@lru_cache(maxsize=512)
def _in_use(*traits: Ranked) -> TraitSet:
    return TraitSet(traits, in_use=True)


def at_each_rank(trait: Ranked) -> list[Ranked]:
    """The trait at each rank at which it can be used, highest first."""
    lowest = 1 if trait.definition.any_rank else trait.rank
    return [trait._replace(rank=rank) for rank in range(trait.rank, lowest - 1, -1)]


def unavailable(trait: Ranked, owner: Combatant, lowered: Ranked | None = None) -> str | None:
    """Why the owner cannot use it now, if it cannot. A `lowered` rank changes its cost, but not its uses."""
    definition, used = trait.definition, lowered or trait
    if definition.per and _uses(trait, owner) >= (most := definition.times.value(trait.rank, owner)):
        return f"{owner.name} can use {definition.name} only {times(most)} in each {definition.per}."
    resources = definition.vocabulary.resources
    if any(amount > resources[name].left(owner) for name, amount in _cost(used, owner).items()):
        return f"{owner.name} cannot pay {_cost_text(used, owner)} for {definition.name}."
    return None


def is_planned(trait: Ranked, owner: Combatant) -> bool:
    resources, cost = trait.definition.vocabulary.resources, _cost(trait, owner)
    return trait.definition.planned and all(n <= resources[name].spare(owner) for name, n in cost.items())


def pay(trait: Ranked, owner: Combatant[S], now: int, chance: Chance) -> Combatant[S]:
    definition, cost = trait.definition, _cost(trait, owner)
    before = owner
    owner = owner.after(*(definition.vocabulary.resources[name].pay(n) for name, n in cost.items()))
    if chance.explaining:
        chance.paid(definition.name, before, owner)
        template = "{who} uses it, for {cost}" if cost else "{who} uses it"
        chance.note(
            definition.name, template, shows=owner.name, who=owner.name, cost=_cost_text(trait, before)
        )
    if not definition.per:
        return owner
    # The marks stay as they were, so that a result does not report this condition as inflicted.
    used = Condition(USED, When(now) if definition.per is Period.ROUND else None, detail=definition.name)
    return owner.with_conditions(joined(owner.conditions, used, stacks=True), owner.marks)


def _uses(trait: Ranked, owner: Combatant) -> int:
    return sum((each.name, each.detail) == (USED, trait.definition.name) for each in owner.conditions)


def _cost(trait: Ranked, owner: Combatant) -> dict[str, int]:
    return {name: n for name, n in amounts(trait.definition.cost, trait.rank, owner).items() if n > 0}


def _cost_text(trait: Ranked, owner: Combatant) -> str:
    unit = trait.definition.vocabulary.unit
    return listed(f"{amount} {unit(name)}" for name, amount in _cost(trait, owner).items())


def _decision(ranks: list[Ranked], owner: Combatant) -> Decision[Ranked | None]:
    name, options = ranks[0].definition.name, list[DecisionOption[Ranked | None]]()
    for each in ranks:
        price = f", for {cost}" if (cost := _cost_text(each, owner)) else ""
        if each.definition.any_rank:
            options.append(DecisionOption(f"rank {each.rank}", f"use {name} {each.rank}{price}", each))
        else:
            options.append(DecisionOption("yes", f"use {name}{price}", each))
    return Decision(
        f"Does {owner.name} use {name}?", [*options, DecisionOption(DECLINE, "do not use it", None)]
    )
