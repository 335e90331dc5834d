"""The page for a television. It fills the screen, takes no presses, and shows nobody's numbers."""

from collections.abc import Mapping
from functools import partial

from nicegui import run, ui

from fracas.core.actions import Attack
from fracas.core.data_traits.options import USED
from fracas.core.display import Icon
from fracas.core.errors import FracasError
from fracas.core.wording import as_words, counted
from fracas.service.fights.public_action import OpenRoll, PublicAction
from fracas.service.fights.view import CombatantView, FightView
from fracas.service.fights.view_text import shared_points
from fracas.service.text import heading
from fracas.web.dice import roll_picture
from fracas.web.parts import badge, box, heading_case, labelled, text
from fracas.web.refresher import Refresher
from fracas.web.table.agenda import clock_track
from fracas.web.table.log_panel import events
from fracas.web.table.map_panel import MapPanel
from fracas.web.table.session import PageData, TableSession
from fracas.web.table.turn_bar import ORDER_STATES, headline, place_in_order
from fracas.web.table.widgets import Redrawable, action_label, side_colour

# These are what fits on the screen. screen.css has the sizes.
_ROSTER_STYLES = {9: "", 18: "crowded", 36: "crowded packed"}
_MOST_IN_ROSTER = max(_ROSTER_STYLES)
_MOST_CONDITIONS = 3
_MOST_LANES = 8
_MOST_ROLLS = 4
_MOST_TARGETS = 3
_MOST_EARLIER = 4
_LONG_OUTCOME = 150


class SharedScreen:
    def __init__(self, session: TableSession) -> None:
        self._session = session
        view = session.data.view
        with box("screen" + " has-scene" * bool(view.sketch or view.clock)) as self._root:
            with labelled(box("screen-now", "section"), "Now").props("aria-live=polite"):
                self._time = text("", "screen-time")
                self._headline = text("", tag="h1")
                self._shared_points = text("", "screen-points")
            with box("screen-main"):
                read_error = Redrawable(box("stack"))
                if view.sketch:
                    MapPanel(session, None)
                self._clock = Redrawable(box("stack screen-clock"))
                self._action = Redrawable(labelled(box("card screen-action", "section"), "Latest action"))
                self._earlier = Redrawable(labelled(box("card screen-earlier", "section"), "Earlier"))
            self._roster = Redrawable(labelled(box("screen-roster", "ol"), "Combatants"))
        session.on_read_error = read_error.show_notice
        self._reading = Refresher(self.show_action)
        session.watch(self._show)

    async def show_action(self) -> None:
        data = self._session.data
        latest = next((each.number for each in events(data)), None)
        try:
            action = await run.io_bound(PublicAction.read, self._session.path, latest, data.settings.players)
        except FracasError:  # The session says why the fight cannot be read.
            return
        if self._root.is_deleted:
            return
        colours = {name: side_colour(data.view, each.side) for name, each in data.view.combatants.items()}
        self._action.show(partial(_action, data.game.icons), action, colours)
        earlier = [] if data.view.sketch or data.view.clock else events(data)[0 if data.view.waiting else 1 :]
        self._earlier.show(_earlier, tuple(each.summary for each in earlier[:_MOST_EARLIER]))
        self._root.props["data-revision"] = data.view.revision

    def _show(self, data: PageData) -> None:
        view = data.view
        self._time.text = f"{heading(view.tick)} {view.round}"
        self._headline.text = view.ending or headline(view, None)
        self._shared_points.text = shared_points(view)
        if view.clock:
            self._clock.show(clock_track, view, _MOST_LANES)
        style = next((style for most, style in _ROSTER_STYLES.items() if len(view.combatants) <= most), None)
        self._roster.element.classes(
            replace=f"screen-roster {_ROSTER_STYLES[_MOST_IN_ROSTER] if style is None else style}"
        )
        self._roster.show(_roster, view)
        self._reading.request()


def _action(icons: Mapping[str, Icon], action: PublicAction | None, colours: Mapping[str, str]) -> None:
    if action is None:
        text("The fight has begun.", "screen-outcome muted")
        return
    if action.actor:
        with box("screen-who"):
            text(action.actor, "screen-name", "span").style(colours.get(action.actor, ""))
            is_attack = action.action == Attack.id
            text("attacks" if is_attack else f"· {action_label(action.action)}", "muted", "span")
            for name in action.targets[:_MOST_TARGETS]:
                text(name, "screen-name", "span").style(colours.get(name, ""))
            if more := action.targets[_MOST_TARGETS:]:
                text(f"and {len(more)} more", "muted", "span")
    if action.rolls:
        with box("screen-rolls"):
            for roll in action.rolls[:_MOST_ROLLS]:
                _roll(icons, roll)
            if more_rolls := action.rolls[_MOST_ROLLS:]:
                text(f"and {counted(len(more_rolls), 'more roll')}", "muted")
    if action.outcome:
        text(action.outcome, "screen-outcome" + " long" * (len(action.outcome) > _LONG_OUTCOME))


def _roll(icons: Mapping[str, Icon], roll: OpenRoll) -> None:
    with box("screen-roll"):
        text(f"{heading(roll.name)}: {roll.who}", "muted")
        with box("screen-dice"):
            if not roll_picture(icons, roll.dice, roll.result):
                text(roll.result, "strong")


def _earlier(summaries: tuple[str, ...]) -> None:
    for summary in summaries:
        text(summary)


def _roster(view: FightView) -> None:
    names = [name for name in dict.fromkeys((*view.order, *view.combatants)) if name in view.combatants]
    left_out = 0
    if len(names) > _MOST_IN_ROSTER:
        # The list starts from whoever acts, so that those who are next can be seen.
        start = names.index(view.turn) if view.turn else 0
        names = sorted([*names[start:], *names[:start]], key=lambda name: view.combatants[name].defeated)
        names, left_out = names[: _MOST_IN_ROSTER - 1], len(names) - _MOST_IN_ROSTER + 1
    for name in names:
        _combatant(view, view.combatants[name])
    if left_out:
        text(f"And {left_out} more", "muted", "li")


def _combatant(view: FightView, combatant: CombatantView) -> None:
    name, state, colour = place_in_order(view, combatant.name)
    if view.clock and not combatant.defeated:
        state = "waiting" if name in view.actors else "done"
    icon, words = ORDER_STATES[state]
    with labelled(box(f"screen-combatant {state}", "li"), name).style(colour):
        ui.icon(icon)
        with box("screen-name"):
            # A long name is cut before its number, which is where two guards differ.
            stem = name.rstrip("0123456789 ")
            text(stem, tag="span")
            text(name.removeprefix(stem), tag="span")
        # On the clock many act at once, so there is nobody to measure from.
        distances = {} if view.clock else view.distances.get(view.turn or "", {})
        text("Down" if combatant.defeated else distances.get(name, ""), "screen-aside muted")
        if not view.clock:
            text(f", {words}", "screen-reader-only", "span")
        with box("screen-conditions"):
            for line in combatant.public_status:
                badge(heading_case(line))
            # A long list would not fit, so it gives only the names.
            held = [each for each in combatant.conditions if each.name != USED]
            conditions = [each.text for each in held]
            if len(conditions) > 1:
                conditions = list(dict.fromkeys(as_words(each.name) for each in held))
            for condition in conditions[:_MOST_CONDITIONS]:
                badge(heading_case(condition), "warn")
            if more := conditions[_MOST_CONDITIONS:]:
                badge(f"+{len(more)}", "warn")
