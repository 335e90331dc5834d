"""The tabs of the Analysis page. Each has its options, and buttons for its result."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from nicegui import ui

from fracas.analysis.comparison.catalogue import Filters
from fracas.analysis.simulation.tactics import TACTICS
from fracas.analysis.simulation.totals import fights_for_margin
from fracas.analysis.simulation.verdict import party_of
from fracas.core import limits
from fracas.core.errors import InvalidInput
from fracas.core.scenario import Scenario
from fracas.core.spec import Data
from fracas.core.wording import counted
from fracas.service.arguments import require_count
from fracas.service.pages.draft_odds import REPEATS
from fracas.service.pages.homebrew import read_weapon
from fracas.service.pages.library import WEAPON, LibraryItem
from fracas.service.pages.missing_fields import completed, missing_fields
from fracas.service.studies.comparison import MEASURES, ComparisonResult, compare
from fracas.service.studies.design import DesignResult, design, design_goal
from fracas.service.studies.replay import replay
from fracas.service.studies.results import AnalysisResult
from fracas.service.studies.simulation import SimulationResult, simulate
from fracas.service.text import heading
from fracas.web.forms.control import Control
from fracas.web.forms.editors import TableEditor
from fracas.web.forms.form import Form
from fracas.web.long_work import while_page_is_open
from fracas.web.not_applied import not_applied_line
from fracas.web.pages.sweep_fields import NarrowSweepFields, SweepFields
from fracas.web.parts import box, button, dialog, fold, mistakes_shown, remove_button, text
from fracas.web.picker import pick
from fracas.web.present_harm import PresentHarm, sheets_only_line
from fracas.web.setup_page import PageContext
from fracas.web.steps import steps_list
from fracas.web.weapon_editor import weapon_fields

_MEASURE_WORDS = {
    "harm": "Average damage",
    "hit": "Chance to make the attack roll",
    "defeat": "Chance to defeat",
    "attacks": "Attacks to defeat",
}
_MORALE_WORDS = {0: "Never flees"} | {losses: f"Flees at {losses}% losses" for losses in (25, 50, 75)}
_WITHIN_WORDS = {0: "A set number of fights"} | {
    points: f"Until the margin is {points}%" for points in (5, 3, 2, 1)
}
_MOST_TACTIC_FIGHTS = 1_000
_REPORTS_AT_ONCE = 40


class AnalysisTab(ABC):
    id: ClassVar[str]
    title: ClassVar[str]
    verb: ClassVar[str]

    def __init__(self, context: PageContext, scenario: Scenario) -> None:
        self.context = context
        self.scenario = scenario
        self.draw()

    @abstractmethod
    def draw(self) -> None: ...

    @abstractmethod
    def work(self) -> Callable[..., AnalysisResult]:
        """The service's function, with the options as they stand."""

    def unranked(self, result: Any) -> list[tuple[str, str]]:
        """What was asked about and has no figures, each with the reason."""
        return []

    def follow_up(self, result: Any) -> None:  # noqa: B027 (not every answer leads anywhere)
        """Buttons for what to do next."""


class SimulateTab(AnalysisTab):
    id, title, verb = "simulate", "Simulate", "Play the fights"

    def draw(self) -> None:
        text("Play the whole fight many times, to see who wins, how soon, and at what cost.")
        tactics = {name: heading(name) for name in TACTICS}
        sides = list(dict.fromkeys(each.side for each in self.scenario.opening.combatants.values()))
        with box("fields roomy"):
            self._side = Control(
                "choice", "Verdict for", party_of(self.scenario.opening, None), options=sides
            )
            self._within = Control("choice", "Play", 0, self._within_chosen, options=_WITHIN_WORDS)
            self._fights = Control("number", "Fights", 1000, least=1, most=limits.SAMPLES.most)
            self._tactics = {
                side: Control("choice", f"Tactic of {side}", next(iter(TACTICS)), options=tactics)
                for side in sides
            }
            self._morale = {
                side: Control("choice", f"Morale of {side}", 0, options=_MORALE_WORDS) for side in sides
            }
            self._seed = Control("number", "Seed", 1, least=0, help="One seed always gives the same fights.")
            self._limit = Control(
                "number", f"Draw after ({self.scenario.game.tick}s)", least=1, placeholder="Usual"
            )
            self._sweep = NarrowSweepFields(
                self.scenario, self.scenario.opening.combatants, self.context.draft.weapon
            )
        self._other_tactics = Control("flag", "Try the other tactics too", True)
        self._present_harm = PresentHarm(self.context)
        with fold("What the tactics do"), box("steps", "dl"):
            for name, tactic in TACTICS.items():
                text(heading(name), tag="dt")
                text(tactic.__doc__ or "", tag="dd")

    def _within_chosen(self, points: int) -> None:
        self._fights.visible = not points

    def work(self) -> Callable[..., AnalysisResult]:
        self._played_with = {side: control.value for side, control in self._tactics.items()}
        within, limit = self._within.value / 100, self._limit.value
        fights = fights_for_margin(0.5, within) if within else _count(self._fights, limits.SAMPLES)
        if limit is not None:
            limit = _whole_number(self._limit)
        seed = _whole_number(self._seed)
        return partial(
            simulate,
            self._present_harm.applied_to(self.scenario),
            None if within else fights,
            seed,
            within=within or None,
            sweep=self._sweep.sweep(),
            tactics=self._played_with,
            limit=limit,
            side=self._side.value,
            morale={side: control.value / 100 for side, control in self._morale.items() if control.value},
            # The page plays few fights, so the usual twentieth of them would say little.
            tactic_fights=min(fights // 4, _MOST_TACTIC_FIGHTS) if self._other_tactics.value else 0,
        )

    def follow_up(self, result: SimulationResult) -> None:
        for what, number in list(result.examples.items())[:6]:
            button(f"Replay {what}", partial(self._replay, result, number), icon="replay").props(
                remove="no-wrap"
            )

    async def _replay(self, result: SimulationResult, number: int) -> None:
        work = partial(replay, tactics=self._played_with, limit=result.limit, morale=result.morale)
        with dialog(f"Fight {number}"):
            log = box()
        with while_page_is_open(), mistakes_shown(log), log:
            replayed = await self.context.host.workers.run(work, result.scenario, number, result.seed)
            text(replayed.summary, "sentence")
            not_applied_line(replayed.not_applied)
            _report_list([moment.report for moment in replayed.moments if moment.report.summary])


def _whole_number(control: Control) -> int:
    """A mistake in it is named by its label."""
    if not isinstance(control.value, int):
        given = "" if control.value is None else f", not {control.value:g}"
        raise InvalidInput(f"give a whole number{given}.", control.props["label"])
    return control.value


def _count(control: Control, limit: limits.Limit) -> int:
    return require_count(control.props["label"], _whole_number(control), limit)


def _report_list(reports: list[Any]) -> None:
    def more() -> None:
        with frame:
            _report_list(reports[_REPORTS_AT_ONCE:])
        more_button.delete()

    with box("stack tight") as frame:
        for report in reports[:_REPORTS_AT_ONCE]:
            if report.steps:
                with fold(report.summary):
                    steps_list(report.steps)
            else:
                text(report.summary, "muted")
        if reports[_REPORTS_AT_ONCE:]:
            more_button = button("Show more", more, kind="quiet")


class CompareTab(AnalysisTab):
    id, title, verb = "compare", "Compare", "Compare them"

    def draw(self) -> None:
        attack, game = self.scenario.attack, self.scenario.game
        text(f"Set {attack.attacker}'s weapon beside others. With no others, compare its own attacks.")
        self._other_weapons: list[tuple[str, str | Data]] = []
        self._rows = box("results", "ul")
        self._imported = [
            i.entry for i in self.context.library.imported if (i.game, i.kind) == (game.id, WEAPON)
        ]
        with box("cluster bottom"):
            self._line = Control("text", "Another weapon", "", placeholder="Paste a stat line").classes(
                "grow"
            )
            self._line.on_enter(self._add_line)
            button("Add it", self._add_line, icon="add")
            button(
                "Choose one",
                partial(pick, self.context.library, game.id, WEAPON, self._add_item),
                icon="search",
            )
        self._mistake = box()
        self._catalogue = Control(
            "flag",
            f"Rank my {counted(len(self._imported), 'imported weapon')} too",
            False,
            self._catalogue_ticked,
        )
        self._catalogue.visible = bool(self._imported)
        self._filters = Form(Filters, first=Filters.model_fields)
        self._filters.element.visible = False
        self._missing_box = box("stack tight")
        self._missing: TableEditor | None = None
        with box("fields roomy"):
            measures = {each: _MEASURE_WORDS.get(each, heading(each)) for each in MEASURES}
            self._by = Control("choice", "Rank by", MEASURES[0], options=measures)
            self._turns = Control("number", REPEATS, 1, least=1, most=limits.REPEATS.most)
            self._sweep = SweepFields(
                self.scenario, (*attack.targets[:1], attack.attacker), self.context.draft.weapon
            )
        sheets_only_line(self.context)

    def _add_line(self) -> None:
        with mistakes_shown(self._mistake):
            self._take_line()

    def _take_line(self) -> None:
        if line := self._line.value.strip():
            self._add(read_weapon(self.scenario.game, line).line, line)
            self._line.set_value("")
            self._mistake.clear()

    def _add_item(self, item: LibraryItem) -> None:
        self._add(item.about, item.entry)

    def _add(self, line: str, entry: str | Data) -> None:
        def remove() -> None:
            self._other_weapons.remove((line, entry))
            row.delete()
            self._ask_for_missing()

        self._other_weapons.append((line, entry))
        with self._rows, box("result unbroken", "li") as row:
            text(line, "grow")
            remove_button(f"Remove {line}", remove)
        self._ask_for_missing()

    def _catalogue_ticked(self, ticked: bool) -> None:
        self._filters.element.visible = ticked

    def _ask_for_missing(self) -> None:
        """Weapons from a catalogue need what only a wielder can say. It starts as for the attacker's own."""
        game = self.scenario.game
        keys = missing_fields(game, (entry for _, entry in self._other_weapons))
        given = self._missing.values if self._missing else self._own_fields()
        with self._missing_box.clear():
            if keys:
                text("Some of these weapons leave this out, because it depends on the wielder.", "muted")
                self._missing = weapon_fields(game, keys, {key: given[key] for key in keys if key in given})

    def _own_fields(self) -> Data:
        own = self.context.draft.weapon
        entry = read_weapon(self.scenario.game, own).entry if own else {}
        return {} if isinstance(entry, str) else entry

    def work(self) -> Callable[..., AnalysisResult]:
        self._take_line()
        given = dict(self._missing.values) if self._missing else {}
        weapons = [entry for _, entry in self._other_weapons]
        chosen: dict[str, Any] = (
            {"catalogue": self._imported, "filters": self._filters.values} if self._catalogue.value else {}
        )
        sweep = self._sweep.sweep()
        repeat = _count(self._turns, limits.REPEATS)
        own, game, by = self.context.draft.weapon, self.scenario.game, self._by.value

        def work(**running: Any) -> AnalysisResult:
            whole = [completed(game, weapon, given) for weapon in weapons]
            if (whole or chosen) and own and own not in (*whole, *chosen.get("catalogue", ())):
                whole.insert(0, own)
            return compare(self.scenario, whole, sweep=sweep, by=by, repeat=repeat, **chosen, **running)

        return work

    def unranked(self, result: ComparisonResult) -> list[tuple[str, str]]:
        rows = result.rows
        ranked = {row["name"] for row in rows if row["mean_harm"] is not None}
        return list({row["name"]: row["note"] for row in rows if row["name"] not in ranked}.items())


class DesignTab(AnalysisTab):
    id, title, verb = "design", "Design", "Find the best"

    def draw(self) -> None:
        goal = design_goal(self.scenario.game.id)
        finds = inspect.cleandoc(goal.__doc__ or "").partition("\n")[0]
        text(f"For {self.scenario.attack.attacker}: {finds}")
        self._goal = Form(goal)
        self._goal.element.classes("all-explained")
        sheets_only_line(self.context)

    def work(self) -> Callable[..., AnalysisResult]:
        return partial(design, self.scenario, self._goal.values)

    def follow_up(self, result: DesignResult) -> None:
        if result.best:
            draft = self.context.draft.copy()
            draft.apply_design(result.best)
            button(
                "See the best one's odds",
                lambda: ui.navigate.to(self.context.address("/odds", draft)),
                icon="bar_chart",
            )
