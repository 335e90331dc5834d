"""What Fracas does with each combatant's traits, and the line that says what a result did not count."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from fracas.core.actions import Action, Attack
from fracas.core.combatant import Combatant
from fracas.core.data_traits.vocabulary import CONDITION
from fracas.core.fight import Fight
from fracas.core.game import Game
from fracas.core.names import name_key, truncate
from fracas.core.scenario import Scenario
from fracas.core.trait_registry import TraitRegistry, tested_conditions
from fracas.core.traits import Status, Trait, TraitStatus
from fracas.core.wording import as_words, counted, listed

_MOST_NAMED = 3
_ASSUMED = "An import assumed this."
_RANK_OR_DETAIL = re.compile(r"[(\[:]|\s[x+-]?\d")


@dataclass(frozen=True)
class CheckedTrait:
    """One trait of a combatant's, or one assumption that its import made."""

    who: str
    trait: str
    """As the sheet spells it, with any rank."""
    status: Status
    note: str = ""
    """What is left to the game master, or why it is not applied."""
    description: str = ""
    """What the user's own file says that it does."""
    is_assumption: bool = False

    @property
    def not_applied(self) -> bool:
        return self.status in (Status.PARTIAL, Status.REMINDER)

    @property
    def explanation(self) -> str:
        """The note and the description, as one text."""
        note = f"Not applied: {self.note}" if self.status is Status.PARTIAL and self.note else self.note
        return " ".join(dict.fromkeys(filter(None, (note, self.description))))

    def to_dict(self) -> dict[str, Any]:
        head = {"who": self.who, "trait": self.trait, "status": str(self.status)}
        return head | {"note": self.note, "description": self.description}


def traits_of(fight: Fight, combatant: Combatant) -> tuple[CheckedTrait, ...]:
    who, sheet = combatant.name, combatant.sheet
    descriptions = {name_key(truncate(name)): text for name, text in sheet.descriptions.items()}

    def described(trait: str) -> str:
        return next(filter(None, map(descriptions.get, _spellings(trait))), "")

    statuses = list(fight.game.trait_statuses(combatant))
    statuses += list(_homebrew_conditions(fight.game.registry, combatant, statuses))
    traits = (CheckedTrait(who, *each, described(each.trait)) for each in statuses)
    assumed = (
        CheckedTrait(who, text, Status.REMINDER, _ASSUMED, is_assumption=True) for text in sheet.assumptions
    )
    return tuple(dict.fromkeys((*traits, *assumed)))


def _spellings(trait: str) -> tuple[str, str]:
    """The keys of a trait as it is written, and of its name without any rank or detail."""
    return name_key(truncate(trait)), name_key(truncate(_RANK_OR_DETAIL.split(trait)[0]))


def summary_of(game: Game, trait: str) -> str:
    """Return what the game says of a trait, however a sheet spells it, or "" if it does not know it."""
    whole, bare = _spellings(trait)
    keys = whole, _in_any_order(trait), bare, _in_any_order(_RANK_OR_DETAIL.split(trait)[0])
    found = filter(None, map(game.registry.derived(_by_spelling).get, keys))
    return next((each.summary() for each in found), "")


def _by_spelling(registry: TraitRegistry) -> dict[str, type[Trait]]:
    # A condition may share its name with the trait that gives it, so the trait comes last and wins.
    traits = sorted(registry.all(), key=lambda each: (each.kind != CONDITION, each in registry.homebrew))
    spellings = {name_key(name): each for each in traits for name in vars(each).get("spellings", ())}
    reordered = {_in_any_order(each.name): each for each in traits}
    return reordered | spellings | {name_key(each.name): each for each in traits}


def _in_any_order(name: str) -> str:
    """Return a key that is the same for "Improved Parry" and "Parry (Improved)"."""
    return " ".join(sorted(re.findall(r"\w+", truncate(name).casefold())))


def _homebrew_conditions(
    registry: TraitRegistry, combatant: Combatant, traits: Iterable[TraitStatus]
) -> Iterator[TraitStatus]:
    """Those that it has, or that its homebrew traits inflict, if they are not applied in full."""
    if not registry.homebrew:
        return
    own = {key for each in traits for key in _spellings(each.trait)}
    sources = [
        each for each in registry.homebrew if own.intersection(map(name_key, (each.name, *each.spellings)))
    ]
    sources += (registry.condition(each.name) for each in combatant.conditions)
    tested = registry.derived(tested_conditions)
    while sources:
        trait = sources.pop(0)
        if trait.definition and trait.definition.inflicts:
            sources.append(registry.condition(trait.definition.inflicts.condition))
        # A condition that changes nothing itself is still applied if another trait tests for it.
        is_left = trait.status is Status.PARTIAL or (
            trait.status is Status.REMINDER and trait.name not in tested
        )
        if is_left and trait.kind == CONDITION and trait in registry.homebrew:
            yield TraitStatus.of(as_words(trait.name), trait)


def reminders_of(fight: Fight, combatant: Combatant) -> tuple[CheckedTrait, ...]:
    return tuple(each for each in traits_of(fight, combatant) if each.not_applied)


def not_applied(fight: Fight, action: Action | None = None) -> tuple[CheckedTrait, ...]:
    """Everyone's reminders, since a bystander's may matter too. The actor's and targets' come first."""
    involved = [action.actor] if action and action.actor else []
    involved += action.targets if isinstance(action, Attack) else ()
    names = dict.fromkeys((*involved, *fight.combatants))
    return tuple(each for name in names for each in reminders_of(fight, fight.combatants[name]))


def not_applied_summary(entries: Collection[CheckedTrait]) -> str:
    """One sentence, which is empty if everything was counted."""
    traits = [each for each in entries if not each.is_assumption]
    names = list(dict.fromkeys(truncate(each.trait) for each in traits))
    parts = []
    if traits:
        owners = first_few(list(dict.fromkeys(each.who for each in traits)))
        partly = ", in whole or in part" * any(each.status is Status.PARTIAL for each in traits)
        parts.append(f"{counted(len(traits), 'trait')} of {owners}{partly} ({first_few(names)})")
    if assumptions := len(entries) - len(traits):
        parts.append(f"{counted(assumptions, 'detail')} that an import assumed or left out")
    return f"Not counted: {', and '.join(parts)}." if parts else ""


def not_applied_line(entries: Collection[CheckedTrait], command: str) -> str:
    """The summary, and the command that lists them."""
    return f"{not_applied_summary(entries)} For the list: {command}" if entries else ""


def check_command(scenario: Scenario) -> str:
    return f"fracas check {scenario.place or 'SCENARIO'}"


def not_applied_json(entries: Collection[CheckedTrait]) -> dict[str, Any]:
    """The keys that every result has."""
    return {
        "not_applied": [each.to_dict() for each in entries],
        "not_applied_summary": not_applied_summary(entries),
    }


def explained(entries: Iterable[CheckedTrait]) -> list[tuple[str, str]]:
    """Each as its status, and its name with any explanation."""
    return [
        (
            as_words(each.status),
            f"{each.trait.rstrip('.')}. {each.explanation}" if each.explanation else each.trait,
        )
        for each in entries
    ]


def first_few(names: Sequence[str]) -> str:
    if len(names) <= _MOST_NAMED + 1:
        return listed(names)
    return listed([*names[:_MOST_NAMED], counted(len(names) - _MOST_NAMED, "other")])
