"""Gives a condition. One that is a data trait may bring another, and may do harm on each turn."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from fracas.core.combatant import AgendaEntry, Combatant, Condition, Phase, S, Source, When
from fracas.core.effects import Inflict, Schedule
from fracas.core.wording import as_words

if TYPE_CHECKING:
    from fracas.core.chance import Chance
    from fracas.core.data_traits.definition import Formulas, Infliction, Ranked
    from fracas.core.fight import Fight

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
        combatant = trait(self.condition).after_giving(Inflict(self.condition).apply(combatant))
        definition = trait.definition
        if definition is None:
            return combatant
        if definition.each_turn and not any(is_turn_of(name, entry) for entry in combatant.due):
            text = f"{as_words(name).capitalize()} takes effect"
            combatant = Schedule(AgendaEntry(self.next_turn, EACH_TURN, text, (name,), self.source)).apply(
                combatant
            )
        if definition.inflicts:
            brought = _condition(definition.inflicts, value or 1, combatant, self.next_turn)
            combatant = self._replace(condition=brought._replace(ends=brought.ends or ends)).apply(combatant)
        return combatant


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
