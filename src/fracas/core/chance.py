"""A rule asks a `Chance` for every roll and choice, so it can be rolled, entered or enumerated."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, nullcontext
from functools import reduce
from random import Random
from typing import NoReturn, TypeVar, TypeVarTuple

from fracas.core.combatant import Combatant, Source
from fracas.core.dice import Dice
from fracas.core.fight import Fight
from fracas.core.shortcuts import SHORTCUTS
from fracas.core.steps import Decision

R = TypeVar("R")
T = TypeVar("T")
Ts = TypeVarTuple("Ts")

Shows = str | tuple[str, ...] | None
"""This names whose numbers a step reveals. `()` is nobody's. With None, only the game master sees it."""


class Chance(ABC):
    """By default a `Chance` explains nothing, and follows the plan in every decision.

    A rule must be a pure function of its arguments and of the answers that it gets here.
    """

    explaining = False
    """This is true if steps are recorded. Test it only to avoid building text that is slow to build."""

    @abstractmethod
    def roll(
        self, name: str, dice: Dice[R], matters: Callable[[R], Hashable] | None = None, *, by: str | None
    ) -> R:
        """Return the result of a named roll, such as `attack`, or with its subject, `defence:Oni`.

        `matters` reduces a result to all that the outcome depends on, such as hit or miss. The enumerator
        tries one result for each of its values. A name that is used again gets a number: `critical:2`.
        """

    def decide(self, name: str, plan: T, ask: Callable[[], Decision[T]], *, by: str | None) -> T:
        """Return what a person chooses, or `plan` if nobody is asked."""
        return plan

    def call(self, rule: Callable[[*Ts, "Chance"], T], *given: *Ts) -> T:
        """Call `rule(*given, chance)`, or where nothing is explained, the game's shortcut for it."""
        found: T = (rule if self.explaining else SHORTCUTS.get(rule, rule))(*given, self)
        return found

    def stage(
        self, rule: Callable[[*Ts, "Chance"], T], *given: *Ts, forget: Callable[[T], T] | None = None
    ) -> T:
        """Call `rule(*given, chance)`. The enumerator merges equal results, and caches them by `given`.

        So `rule` must be a named function, and `given` and the result must be hashable. `forget` drops from a
        result whatever cannot change the odds. Only the enumerator calls it.
        """
        # This repeats `call`, which saves the simulator a call in its inner loop.
        found: T = (rule if self.explaining else SHORTCUTS.get(rule, rule))(*given, self)
        return found

    def stages(
        self, state: T, *rules: Callable[[T, "Chance"], T], forget: Callable[[T], T] | None = None
    ) -> T:
        """Pass `state` through each rule in turn. The enumerator merges equal states between them."""
        for rule in rules:
            state = rule(state, self)
        return state

    def summed(
        self,
        times: int,
        add: Callable[[T, T], T],
        rule: Callable[[*Ts, "Chance"], T],
        *given: *Ts,
        forget: Callable[[T], T] | None = None,
    ) -> T:
        """Add up one or more separate results of a stage. The enumerator convolves them."""
        return reduce(add, (rule(*given, self) for _ in range(times)))

    def purpose(self, name: str, template: str, /, **values: object) -> None:  # noqa: B027
        """Say what the coming roll of that name is for, where its name alone would not tell a person."""

    def spend(self, work: int) -> None:  # noqa: B027
        """Count a search or a long loop against the limit on work. One step is a simple rule's run.

        The amount must not depend on what a cache outside this `Chance` holds.
        """

    def note(self, rule: str, template: str, /, shows: Shows = None, **values: object) -> None:  # noqa: B027
        """Explain a rule that applied. Users' text goes in `values`, never in `template`."""

    def ignore(self, rule: str, template: str, /, shows: Shows = None, **values: object) -> None:  # noqa: B027
        """Explain why a rule did not apply."""

    def ruling(self, rule: str, template: str, /, shows: Shows = None, **values: object) -> None:  # noqa: B027
        """Say what is left to the game master, or rests on a house rule."""

    def say(self, template: str, /, **values: object) -> None:  # noqa: B027
        """Add a sentence to the summary, which everyone hears. Harm and conditions are added for you."""

    def say_last(self, template: str, /, **values: object) -> None:  # noqa: B027
        """Add a sentence that ends the summary, after the harm and conditions. Call it after any `say`."""

    def paid(self, trait: str, before: Combatant, after: Combatant) -> None:  # noqa: B027
        """Record the harm that a trait cost its owner, so that the summary does not tell it as damage."""

    def concealing(self, who: str) -> AbstractContextManager[None]:
        """Other sides are not told that `who` had a part in this action, nor what is said inside the block.

        Enter it before the first roll of `who`, since a waiting question would give the name away.
        """
        return nullcontext()

    def credit(self, source: Source, before: Combatant, after: Combatant) -> None:  # noqa: B027
        """Record which weapon changed a combatant, so that the simulator can list harm by weapon."""

    def round_ends(self, fight: Fight) -> None:  # noqa: B027
        """Record the fight at the end of a round, because a simulated fight may stop there."""


class RandomChance(Chance):
    """It draws every roll from one generator and explains nothing, which is quick for many fights."""

    def __init__(self, generator: Random) -> None:
        self.generator = generator

    def roll(
        self, name: str, dice: Dice[R], matters: Callable[[R], Hashable] | None = None, *, by: str | None
    ) -> R:
        return dice.draw(self.generator)


class _Silent(Chance):
    def roll(self, name: str, dice: object, matters: object = None, *, by: str | None) -> NoReturn:
        raise AssertionError(f'the roll "{name}" needs a real Chance')


SILENT = _Silent()
"""It runs a rule that rolls nothing, where nobody reads the working."""
