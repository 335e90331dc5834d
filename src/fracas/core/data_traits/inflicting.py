"""Gives a condition. One that is a data trait may bring another, and may do harm on each turn."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from fracas.core.combatant import AgendaEntry, Combatant, Condition, Phase, S, Source, When
from fracas.core.effects import Inflict, Schedule, joined
from fracas.core.wording import as_words

if TYPE_CHECKING:
    from fracas.core.chance import Chance
    from fracas.core.data_traits.definition import Formulas, Infliction, Ranked
    from fracas.core.fight import Fight
    from fracas.core.game import Game

EACH_TURN = "each_turn"
"""The kind of agenda entry for a condition's harm. Its data is the condition's name."""


class GiveCondition(NamedTuple):
    """The effect to use in place of `Inflict` for a condition that is data, or that homebrew may replace."""

    condition: Condition
    next_turn: When
    """The start of its holder's next turn, from `Game.next_turn`."""
    source: Source | None = None

    def apply(self, combatant: Combatant[S]) -> Combatant[S]:
        name, ends, value, _ = self.condition
        trait = combatant.sheet.known_traits.condition(name)
        definition = trait.definition
        if definition and combatant.conditions:
            combatant = _with_each_strength(combatant, self.condition)
        else:
            combatant = Inflict(self.condition).apply(combatant)
        combatant = trait(self.condition).after_giving(combatant)
        if definition is None:
            return combatant
        if definition.each_turn:
            combatant = _with_turn_entry(combatant, name, self.next_turn, self.source)
        if definition.inflicts:
            brought = _condition(definition.inflicts, value or 1, combatant, self.next_turn)
            combatant = self._replace(condition=brought._replace(ends=brought.ends or ends)).apply(combatant)
        return combatant


def _with_each_strength(combatant: Combatant[S], new: Condition) -> Combatant[S]:
    """Of two with one name and detail, both stay if one is the stronger and the other lasts the longer."""
    conditions = combatant.conditions
    if not any(old.covers(new) for old in conditions):
        conditions = joined(tuple(old for old in conditions if not new.covers(old)), new, stacks=True)
    return combatant.with_conditions(conditions, combatant.marks | {new.name})


def _with_turn_entry(holder: Combatant[S], name: str, when: When, source: Source | None) -> Combatant[S]:
    if any(is_turn_of(name, entry) for entry in holder.due):
        return holder
    text = f"{as_words(name).capitalize()} takes effect"
    return Schedule(AgendaEntry(when, EACH_TURN, text, (name,), source)).apply(holder)


def with_harm_scheduled(fight: Fight, before: Game) -> Fight:
    """Start the harm of each condition that someone holds, and that did none on each turn in `before`."""
    for name in sorted(_harmful_conditions(fight.game) - _harmful_conditions(before)):
        for holder in [each for each in fight.combatants.values() if each.has(name)]:
            fight = fight.put(_with_turn_entry(holder, name, fight.game.next_turn(fight, holder.name), None))
    return fight


def _harmful_conditions(game: Game) -> set[str]:
    return {name for name, each in game.conditions.items() if each.definition and each.definition.each_turn}


def inflicted(
    trait: Ranked, owner: Combatant, next_turn: When, source: Source | None = None
) -> GiveCondition:
    """The effect of a trait's `inflicts` on a combatant whose next turn starts at `next_turn`."""
    assert trait.definition.inflicts
    return GiveCondition(
        _condition(trait.definition.inflicts, trait.rank, owner, next_turn), next_turn, source
    )


def _condition(infliction: Infliction, rank: int, owner: Combatant, next_turn: When) -> Condition:
    ends = None
    if infliction.lasts:
        phase = Phase.TURN_END if next_turn.phase == Phase.TURN_START else next_turn.phase
        ends = When(next_turn.time + max(1, infliction.lasts.value(rank, owner)) - 1, phase)
    return Condition(infliction.condition, ends, max(0, infliction.value.value(rank, owner)))


def is_turn_of(condition: str, entry: AgendaEntry) -> bool:
    return entry.kind == EACH_TURN and entry.data == (condition,)


def each_turn(fight: Fight, who: str, entry: AgendaEntry, chance: Chance) -> Fight:
    """The rule for an `EACH_TURN` entry."""
    holder, (name,) = fight.combatants[who], entry.data
    held = [each for each in holder.conditions if each.name == name]
    definition = holder.sheet.known_traits.condition(name).definition
    if not held or not definition or not definition.each_turn:
        return fight
    following = entry.when._replace(time=entry.when.time + 1)
    if any(each.ends is None or each.ends >= following for each in held):
        fight = fight.apply(who, Schedule(entry._replace(when=following)))
    rank = max(each.value for each in held) or 1
    return apply_harm(
        fight, who, as_words(name).capitalize(), amounts(definition.each_turn, rank, holder), chance
    )


def amounts(formulas: Formulas, rank: int, owner: Combatant) -> dict[str, int]:
    return {name: formula.value(rank, owner) for name, formula in formulas.items()}


def apply_harm(fight: Fight, who: str, rule: str, harm: dict[str, int], chance: Chance) -> Fight:
    for track, amount in harm.items():
        words = next(each for each in fight.game.tracks if each.id == track)
        verb = words.verb if amount >= 0 else "recovers up to"
        unit = words.one if abs(amount) == 1 else words.many
        chance.note(
            rule, f"{{who}} {verb} {{amount}} {{track}}", shows=who, who=who, amount=abs(amount), track=unit
        )
        fight = fight.game.harm(fight, who, track, amount, chance)
    return fight
