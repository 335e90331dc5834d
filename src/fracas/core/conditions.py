"""What a condition means. A combatant holds only the `Condition`, which is plain data."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from fracas.core.combatant import AgendaEntry, Combatant, Condition, S
from fracas.core.data_traits.inflicting import GiveCondition, is_turn_of
from fracas.core.data_traits.options import USED
from fracas.core.traits import Trait
from fracas.core.wording import as_words

if TYPE_CHECKING:
    from fracas.core.chance import Chance
    from fracas.core.fight import Fight


@dataclass(frozen=True)
class ConditionTrait(Trait):
    """A game has a subclass for each of its conditions. `name` is the id that results and saved fights use.

    This class itself serves a condition that the game does not know.
    """

    kind = "condition"
    fits_weapon = False

    words: ClassVar[str | None] = None
    """What follows a combatant's name to say it. The default is "is" and its name. "" leaves it unsaid."""
    gravity: ClassVar[int] = 0
    """If this is above 0, a summary leaves out every condition of lower gravity: "dead" hides "prone"."""
    entry_kinds: ClassVar[tuple[str, ...]] = ()
    """The kinds of agenda entry that come and go with it, such as a fire's next damage."""
    outlasts_fight: ClassVar[bool] = False
    """Whether a survivor takes it into the next fight, where it has no end."""
    matters_to_target: ClassVar[bool] = True
    """Set this to False only if it changes nothing until its holder acts. Odds then drop it from a victim."""

    condition: Condition

    def owns(self, entry: AgendaEntry) -> bool:
        return entry.kind in self.entry_kinds or is_turn_of(self.condition.name, entry)

    def after_giving(self, combatant: Combatant) -> Combatant:
        """Apply whatever else happens to one who has just got this from `GiveCondition`, such as a fall."""
        return combatant

    def add(self, combatant: Combatant, fight: Fight, chance: Chance) -> Combatant:
        """The combatant once the game master has added this. One that owns entries schedules them here."""
        return combatant.after(GiveCondition(self.condition, fight.game.next_turn(fight, combatant.name)))

    def end(self, combatant: Combatant, fight: Fight, chance: Chance) -> Combatant:
        """Undo whatever else it changed, once the game master has taken it and its entries away."""
        return combatant


def condition_words(fight: Fight, name: str) -> str:
    """What follows a combatant's name to say that it has the condition: "is prone"."""
    words = fight.game.condition_trait(name).words
    return f"is {as_words(name)}" if words is None else words


def gravest(fight: Fight, names: Iterable[str]) -> list[str]:
    """Return a list of the condition with the highest `gravity`. It is empty if none has any."""
    graves = {name: gravity for name in names if (gravity := fight.game.condition_trait(name).gravity)}
    return [max(graves, key=graves.__getitem__)] if graves else []


def with_lasting_conditions(survivor: Combatant[S]) -> Combatant[S]:
    """Keep only the conditions that go into the next fight, and their harm on each turn, from its start."""
    known = survivor.sheet.known_traits.of(ConditionTrait)
    # A condition that the game does not know is the game master's own reminder, and stays until they end it.
    lasting = tuple(
        each
        for each in survivor.conditions
        if not each.ends and (known[each.name].outlasts_fight if each.name in known else each.name != USED)
    )
    due = tuple(
        entry._replace(when=entry.when._replace(time=1))
        for entry in survivor.due
        if any(is_turn_of(each.name, entry) for each in lasting)
    )
    return survivor._replace(conditions=lasting, due=due)


def without_conditions(fight: Fight, who: str, ended: Collection[Condition], chance: Chance) -> Fight:
    """End those conditions, and cancel the agenda entries that no other condition owns."""
    combatant = fight.combatants[who]
    kept = tuple(each for each in combatant.conditions if each not in ended)
    due = tuple(
        entry for entry in combatant.due if _owners(fight, kept, entry) or not _owners(fight, ended, entry)
    )
    combatant = combatant._replace(conditions=kept, due=due)
    for condition in ended:
        combatant = fight.game.condition_trait(condition.name)(condition).end(combatant, fight, chance)
    return fight.put(combatant)


def left_idle(fight: Fight, who: str, cancelled: Collection[AgendaEntry]) -> list[Condition]:
    """Return the conditions whose agenda entries are all among those cancelled."""
    combatant = fight.combatants[who]
    owners: dict[bool, list[Condition]] = {True: [], False: []}
    for entry in combatant.due:
        owners[entry in cancelled] += _owners(fight, combatant.conditions, entry)
    return [each for each in dict.fromkeys(owners[True]) if each not in owners[False]]


def _owners(fight: Fight, conditions: Iterable[Condition], entry: AgendaEntry) -> list[Condition]:
    return [each for each in conditions if fight.game.condition_trait(each.name)(each).owns(entry)]
