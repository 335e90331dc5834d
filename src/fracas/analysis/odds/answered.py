"""Finds exact odds where a person has already made some of the action's decisions."""

from collections.abc import Callable, Mapping
from typing import TypeVar, TypeVarTuple

from fracas.analysis.odds.exact import exact_odds
from fracas.analysis.odds.results import Odds
from fracas.core import limits
from fracas.core.actions import Action
from fracas.core.chance import Chance
from fracas.core.enumerator import Enumerator
from fracas.core.fight import Fight
from fracas.core.steps import Decision

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class _Answering(Enumerator):
    def __init__(self, answers: Mapping[str, str]) -> None:
        super().__init__(limits.PAGE_WORK.most)
        self._answers = answers
        self.unasked = set(answers)

    def decide(self, name: str, plan: T, ask: Callable[[], Decision[T]], *, by: str | None) -> T:
        if name not in self._answers:
            return plan
        self.unasked.discard(name)
        return next((each.value for each in ask().options if each.answer == self._answers[name]), plan)


class _AnsweringWithoutShortcuts(_Answering):
    def call(self, rule: Callable[[*Ts, Chance], T], *given: *Ts) -> T:
        return rule(*given, self)


def odds_with_answers(fight: Fight, action: Action, answers: Mapping[str, str]) -> Odds:
    """`answers` holds an option's answer under each decision's full name. The rest follow the plan."""
    enumerator = _Answering(answers)
    odds = exact_odds(fight, action, enumerator=enumerator)
    # A shortcut may follow the plan without asking.
    return (
        exact_odds(fight, action, enumerator=_AnsweringWithoutShortcuts(answers))
        if enumerator.unasked
        else odds
    )
