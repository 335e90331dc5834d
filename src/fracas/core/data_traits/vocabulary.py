"""The words that one game's data traits may use."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from fracas.core.combatant import Combatant
from fracas.core.data_traits.amounts import Scores
from fracas.core.effects import Effect
from fracas.core.traits import Trait
from fracas.core.wording import as_words

if TYPE_CHECKING:
    from fracas.core.chance import Chance
    from fracas.core.fight import Fight

CONDITION = "condition"
"""The kind of trait that every game has."""

ATTACK, REACTION = "attack", "reaction"
"""The uses that are offered during an attack: to the attacker, and to its target."""


class Situation(Protocol):
    """The attack or check that a trait's tests look at. A game adds its skill, range and so on."""

    @property
    def attacker(self) -> Combatant | None: ...

    @property
    def target(self) -> Combatant | None: ...


Read = Callable[[Any, Combatant], Hashable]
"""Reads a fact from the game's `Situation` and the trait's owner. None means that there is no such fact."""


@dataclass(frozen=True, eq=False)
class Test:
    """A key of `when`."""

    help: str
    read: Read


@dataclass(frozen=True, eq=False)
class FlagTest(Test):
    """It holds if `read` gives the same as the trait's true or false."""


@dataclass(frozen=True, eq=False)
class NumberTest(Test):
    """It holds if `read` gives a number within the trait's `least` and `most`."""


@dataclass(frozen=True, eq=False)
class WordTest(Test):
    """It holds if `read` gives one of the trait's words, or a frozenset that has one."""

    words: Collection[str] = ()
    """The words that `read` can give. With none, a trait may name any, and `read` gives each `name_key`."""
    spell: Callable[[str], str] | None = None
    """Finds the word for what a user typed, where `words` have other spellings."""


@dataclass(frozen=True, eq=False)
class ConditionTest(Test):
    """A `WordTest` whose words are the game's conditions, homebrew ones too."""


def _conditions(combatant: Combatant | None) -> frozenset[str]:
    if combatant is None or not combatant.conditions:
        return _NO_CONDITIONS
    return frozenset([each.name for each in combatant.conditions])


_NO_CONDITIONS = frozenset[str]()

CONDITION_TESTS: Mapping[str, Test] = {
    "target_has": ConditionTest("A condition of the attack's target.", lambda it, _: _conditions(it.target)),
    "attacker_has": ConditionTest("A condition of the attacker.", lambda it, _: _conditions(it.attacker)),
    "owner_has": ConditionTest("A condition of whoever has the trait.", lambda _, owner: _conditions(owner)),
}


class Modifier(NamedTuple):
    """A key of `modifiers`."""

    help: str
    matters_to_target: bool = True
    """Set this to False only if the game reads it just while its owner acts."""
    uses: Collection[str] = (ATTACK, REACTION)
    """The game reads it from an option only if that has one of these uses. Any other is refused."""


class Kind(NamedTuple):
    """A value of `kind`."""

    help: str
    base: type[Trait]
    """The class from which each trait of this kind is made."""
    modifiers: Collection[str]
    """Those that the game reads from a trait of this kind. Any other is refused, so that none is ignored."""
    parts: Collection[str] = ()
    """Which of `price`, `inflicts` and `use` the game reads from it."""
    priced_base: type[Trait] | None = None
    """The class to use in place of `base` for one that has a `price`."""
    always_ranked: bool = False


class Resource(NamedTuple):
    """A key of `cost`."""

    help: str
    left: Callable[[Combatant], int]
    """The most that a combatant can pay and still stand."""
    spare: Callable[[Combatant], int]
    """The most that a combatant pays in odds and simulation, where nobody is asked."""
    pay: Callable[[int], Effect]


class Timing(NamedTuple):
    """A value of `use` for a trait that is used by itself, and what that takes of a turn."""

    help: str
    refusal: Callable[[Fight, str], str | None]
    charge: Callable[[Fight, str, Chance], Fight]
    planned: bool = True
    """Whether a simulated fighter spends this much of its turn on a trait, ahead of its attack."""


@dataclass(frozen=True, eq=False)
class Vocabulary:
    kinds: Mapping[str, Kind]
    modifiers: Mapping[str, Modifier]
    tests: Mapping[str, Test]
    """Include `CONDITION_TESTS`."""
    tracks: Collection[str]
    """The kinds of harm that `harm` and `each_turn` may name."""
    scores: Scores = field(default_factory=dict)
    resources: Mapping[str, Resource] = field(default_factory=dict)
    timings: Mapping[str, Timing] = field(default_factory=dict)
    price: str = ""
    """What `price` means, in a game that has it."""
    has_rounds: bool = True
    units: Mapping[str, str] = field(default_factory=dict)
    """The printed name of each track and resource whose id does not say it, such as "FP" for `fp`."""

    def unit(self, name: str) -> str:
        return self.units.get(name) or as_words(name)
