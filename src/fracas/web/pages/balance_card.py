"""The card of the Encounter page that finds what to change in the foes, and applies it."""

from collections.abc import Callable
from functools import partial

from fracas.analysis.simulation.verdict import party_of
from fracas.core.errors import InvalidInput
from fracas.core.scenario import Scenario
from fracas.core.wording import counted
from fracas.service.pages.library import COMBATANT
from fracas.service.studies.balance import BalanceResult, Suggestion, balance
from fracas.web.forms.control import Control
from fracas.web.long_work import LongWork
from fracas.web.not_applied import not_applied_line
from fracas.web.parts import box, button, card, labelled, mistakes_shown, prose, reveal, text, warning_notices
from fracas.web.present_harm import PresentHarm
from fracas.web.setup_page import PageContext


class BalanceCard:
    def __init__(self, context: PageContext, apply: Callable[[Suggestion, Scenario], None]) -> None:
        self._draft, self._apply = context.draft, apply
        self._bestiary = [
            each.entry
            for each in context.library.imported
            if (each.game, each.kind) == (self._draft.game.id, COMBATANT)
        ]
        self._scenario: Scenario | None = None
        with card("Balance it") as self._card:
            text("Find what to change in the foes, to give one side the chance that you want.", "muted")
            with box("fields roomy"):
                self._side = Control("choice", "Balance for")
                self._win = Control("number", "Chance to win (%)", 80, least=1, most=99)
            self._swaps = Control(
                "flag", f"Try swaps with my {counted(len(self._bestiary), 'imported combatant')}", False
            )
            self._swaps.visible = bool(self._bestiary)
            self._present_harm = PresentHarm(context)
            with box("cluster"):
                self._go = button("Find changes", self._run, icon="tune")
            self._work = LongWork(context.host)
            self._result = box()

    def show_for(self, scenario: Scenario | None) -> None:
        """None means that the encounter is not ready. An old suggestion would undo the edits made since."""
        self._scenario = scenario
        self._result.clear()
        self._card.visible = scenario is not None
        if scenario:
            sides = list(dict.fromkeys(each.side for each in scenario.opening.combatants.values()))
            self._side.set_options(sides)
            if self._side.value not in sides:
                self._side.set_value(party_of(scenario.opening, None))

    async def _run(self) -> None:
        scenario, win = self._scenario, self._win.value
        if not (scenario and self._go.enabled):
            return
        self._go.disable()
        try:
            with mistakes_shown(self._result):
                if win is None or not 0 < win < 100:
                    raise InvalidInput("give a chance to win from 1 to 99.")
                bestiary = self._bestiary if self._swaps.value else ()
                work = partial(
                    balance,
                    self._present_harm.applied_to(scenario),
                    self._side.value,
                    win / 100,
                    bestiary=bestiary,
                )
                result = await self._work.run(work)
                if scenario is not self._scenario:
                    raise InvalidInput("the encounter was changed during the search. Search again.")
                with self._result:
                    self._draw(result, scenario)
            reveal(self._result)
        finally:
            self._go.enable()

    def _draw(self, result: BalanceResult, scenario: Scenario) -> None:
        text(result.summary, "sentence").props("role=status")
        not_applied_line(result.not_applied)
        # The page already shows the encounter's own warnings.
        warning_notices([each for each in result.warnings if each not in scenario.warnings])
        with box("results", "ul"):
            for number, suggestion in enumerate(result.suggestions, start=1):
                with box("result unbroken", "li"):
                    with box("grow"):
                        for change in suggestion.changes:
                            text(change, "strong")
                        text(result.outcome_of(suggestion), "small muted")
                    apply = button("Apply", partial(self._apply, suggestion, scenario)).classes("once")
                    labelled(apply, f"Apply suggestion {number}")
        text(prose(" ".join((*result.notes, *result.house_rules))), "small muted")
