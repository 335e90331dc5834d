"""Turns shortcuts off or on, so that the contract suite can show that none changes an answer."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar, TypeVarTuple
from unittest.mock import patch

from fracas.core.chance import Chance
from fracas.core.distribution import Distribution
from fracas.core.enumerator import Enumerator
from fracas.core.game import Game
from fracas.core.shortcuts import DISTRIBUTION_SHORTCUTS, ODDS_SHORTCUTS, SHORTCUTS

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class FullEnumerator(Enumerator):
    """Drops nothing from a result, whatever a rule says that no odds depend on."""

    def outcomes(
        self, rule: Callable[[*Ts, Chance], T], *given: *Ts, forget: Callable[[T], T] | None = None
    ) -> Distribution[T]:
        return super().outcomes(rule, *given)


@contextmanager
def without_shortcuts(game: Game) -> Iterator[None]:
    """Inside, the game's rules see whole combatants, and nothing of the game's is cached."""
    kind = type(game)
    with ExitStack() as stack:
        for shortcuts in (SHORTCUTS, ODDS_SHORTCUTS, DISTRIBUTION_SHORTCUTS):
            stack.enter_context(patch.dict(shortcuts, clear=True))
        for method in ("reduce_victim", "victim_projection", "turn_is_spent"):
            stack.enter_context(patch.object(kind, method, getattr(Game, method)))
        for module in modules_of(game):
            for name, value in list(vars(module).items()):
                if hasattr(value, "cache_clear"):
                    stack.enter_context(patch.object(module, name, value.__wrapped__))
        yield


@contextmanager
def as_a_crowd() -> Iterator[None]:
    """Inside, a simulated fight of any size uses the caches of a crowd."""
    with ExitStack() as stack:
        for name, module in list(sys.modules.items()):
            if name.startswith("fracas.") and "SMALLEST_CROWD" in vars(module):
                stack.enter_context(patch.object(module, "SMALLEST_CROWD", 1))
        yield


def modules_of(game: Game) -> list[Any]:
    package = type(game).__module__.rpartition(".")[0]
    return [module for name, module in list(sys.modules.items()) if name.startswith(f"{package}.")]
