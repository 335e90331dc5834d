"""Whose turn it is and what is coming: the order of play, or the clock as a track."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui

from fracas.core.orders import Next
from fracas.core.referee import CancelDue
from fracas.core.wording import listed, possessive
from fracas.service.fights.view import CombatantView, Coming, FightView
from fracas.service.text import heading
from fracas.web.parts import box, button, card, heading_case, icon_button, text
from fracas.web.table.log import latest_event, told
from fracas.web.table.pieces import Patch, changes, focus, labelled, side_colour
from fracas.web.table.rulings import Rulings
from fracas.web.table.sitting import Look, Sitting

_FEWEST_TICKS, _MOST_TICKS = 8, 14
_MOST_COMING = 30


class TurnBar:
    def __init__(self, sitting: Sitting, on_sequel: Callable[[], Any]) -> None:
        self._sitting = sitting
        self._players_turn = sitting.viewer.player in sitting.look.view.actors
        with labelled(box("card turn-bar", "section"), "Now").props("tabindex=-1") as self._bar:
            with box("turn-time"):
                self._tick = text("", "small muted")
                self._time = text("", "turn-number")
            with box("turn-words").props("role=status"):
                self._headline = text("", tag="h2")
                self._latest = Patch(box("turn-latest"))
            with box("cluster turn-buttons"):
                self._next = changes(button("", icon="skip_next"), partial(sitting.act, Next.id, {}))
                self._sequel = button("Carry the survivors on", on_sequel, icon="forward", kind="primary")
            self._order = Patch(labelled(box("turn-order", "ol"), "Order of play"))
        sitting.watch(self._show)

    def take_focus(self) -> None:
        focus(self._next if self._next.visible else self._bar)

    def _show(self, look: Look) -> None:
        view, viewer = look.view, self._sitting.viewer
        self._tick.text, self._time.text = heading(view.tick), str(view.round)
        self._headline.text = view.ending or _headline(view, viewer.player)
        self._latest.show(lambda entry: entry and told(entry), latest_event(look.log))
        self._next.text = "Run the clock" if view.clock else "Next turn" if viewer.referee else "End my turn"
        self._next.visible = not view.over and (viewer.referee or view.can_next)
        self._next.enabled = view.can_next
        self._next.classes(**{"add" if view.acted or not view.actors else "remove": "primary"})
        self._sequel.visible = viewer.referee and view.winner is not None
        places = () if view.clock or view.over else tuple(_place(view, name) for name in view.order)
        self._order.show(_order, places)
        was_players_turn, self._players_turn = self._players_turn, viewer.player in view.actors
        if self._players_turn and not was_players_turn:
            focus(self._bar)  # A phone may have been left scrolled down to the log.


def _headline(view: FightView, player: str | None) -> str:
    if view.waiting:
        by = view.waiting.question.by
        return "Waiting for you" if player and by == player else f"Waiting for {by or 'the game master'}"
    if not view.actors:
        return "Everyone has declared" if view.clock else "Between turns"
    if view.clock:
        others = [name for name in view.actors if name != player]
        names = ["You", *others] if player in view.actors else others
        return f"{listed(names if len(names) <= 4 else [*names[:3], f'{len(names) - 3} more'])} to declare"
    return "Your turn" if view.turn == player else f"{possessive(view.actors[0])} turn"


def _place(view: FightView, name: str) -> tuple[str, str, str]:
    combatant = view.combatants[name]
    state = "waiting" if name in view.yet_to_act else "done"
    state = "down" if combatant.defeated else "now" if name in view.actors else state
    return name, state, side_colour(view, combatant.side)


_STATES = {
    "now": ("play_arrow", "acts now"),
    "waiting": ("radio_button_unchecked", "yet to act"),
    "done": ("check", "has acted"),
    "down": ("close", "down"),
}


def _order(places: tuple[tuple[str, str, str], ...]) -> None:
    for name, state, colour in places:
        icon, words = _STATES[state]
        with box(f"turn-place {state}", "li").style(colour):
            ui.icon(icon)
            text(name, tag="span")
            text(f", {words}", "unseen", "span")


def clock_track(view: FightView) -> None:
    """A lane for each combatant, running from now to where something falls due."""
    furthest = max((each.time for each in view.coming), default=0) - view.round + 1
    ticks = min(max(furthest, _FEWEST_TICKS), _MOST_TICKS)
    with card("The clock"), box("clock").style(f"--ticks: {ticks}"):
        with box("clock-lane").props("aria-hidden=true"):
            text(heading(view.tick), "small muted")
            with box("clock-ticks"):
                for tick in range(view.round, view.round + ticks):
                    text(str(tick), tag="span")
        for combatant in view.combatants.values():
            if not combatant.defeated:
                _lane(view, combatant, ticks)


def _lane(view: FightView, combatant: CombatantView, ticks: int) -> None:
    due = [each for each in view.coming if each.who == combatant.name]
    with box("clock-lane").style(side_colour(view, combatant.side)):
        text(combatant.name, "strong")
        with box("clock-runs"):
            for each in due:
                length = each.time - view.round
                run = box("clock-run" if length < ticks else "clock-run beyond")
                run.style(f"--length: {min(length, ticks - 1)}")
                text(f"{heading_case(each.what)}, on {each.when}", "small")
            if not due:
                box("clock-run idle").style("--length: 0")
                text("To declare", "small muted")


def coming_list(coming: tuple[Coming, ...], rulings: Rulings | None) -> None:
    if not coming:
        return
    with card("Coming"), box("coming", "ul"):
        for each in coming[:_MOST_COMING]:
            with box("", "li"):
                with box("grow"):
                    text(f"{each.who}: {each.what}")
                    text(heading(each.when), "small muted")
                if rulings:
                    call_off = icon_button("close", f"Call off for {each.who}: {each.what}")
                    changes(
                        call_off, partial(rulings.make, CancelDue.id, {"who": each.who, "what": each.what})
                    )
        if len(coming) > _MOST_COMING:
            text(f"And {len(coming) - _MOST_COMING} more.", "muted", "li")
