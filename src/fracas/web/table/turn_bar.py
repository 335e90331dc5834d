"""The bar that shows whose turn it is and the order of play, with the Next turn button."""

from functools import partial
from typing import Any

from nicegui import ui

from fracas.core.fight_actions import Next
from fracas.core.roll_action import RollDice
from fracas.core.wording import listed, possessive
from fracas.service.fights.view import FightView
from fracas.service.fights.view_text import shared_points
from fracas.service.text import heading
from fracas.web.parts import box, button, labelled, text
from fracas.web.table.keyboard import Key, with_key
from fracas.web.table.log_panel import latest_event, log_entry
from fracas.web.table.next_fight import show_next_fight
from fracas.web.table.plain_roll import PlainRollDialog
from fracas.web.table.session import PageData, TableSession
from fracas.web.table.widgets import Redrawable, focus, on_press, side_colour


class TurnBar:
    def __init__(self, session: TableSession) -> None:
        self._session = session
        self._players_turn = session.viewer.player in session.data.view.actors
        with labelled(box("card turn-bar", "section"), "Now").props("tabindex=-1") as self._bar:
            with box("turn-time"):
                self._tick = text("", "small muted")
                self._time = text("", "turn-number")
            with box("turn-words").props("role=status"):
                self._headline = text("", tag="h2")
                self._shared_points = text("", "small")
                self._latest = Redrawable(box("turn-latest"))
                self._still_coming = Redrawable(box("stack tight turn-still-coming"))
            with box("cluster turn-buttons"):
                if RollDice.id in session.data.offers:
                    last_roll: dict[str, Any] = {}
                    roll = button("Roll dice", partial(PlainRollDialog, session, last_roll), icon="casino")
                    with_key(roll, Key.PLAIN_ROLL)
                self._next = on_press(button("", icon="skip_next"), partial(session.act, Next.id, {}))
                with_key(self._next, Key.NEXT)
                if session.viewer.is_gm:
                    _next_fight_button(session)
            self._order = Redrawable(labelled(box("turn-order", "ol"), "Order of play"))
        session.watch(self._show)

    def take_focus(self) -> None:
        focus(self._next if self._next.visible else self._bar)

    def _show(self, data: PageData) -> None:
        view, viewer = data.view, self._session.viewer
        self._tick.text, self._time.text = heading(view.tick), str(view.round)
        self._headline.text = view.ending or headline(view, viewer.player)
        self._shared_points.text = shared_points(view)
        self._shared_points.visible = bool(view.shared_points)
        self._latest.show(lambda entry: entry and log_entry(entry, data.game.icons), latest_event(data))
        self._next.text = "Run the clock" if view.clock else "Next turn" if viewer.is_gm else "End my turn"
        self._still_coming.show_notice(_still_coming(view, viewer.player), "warn")
        # A fire burns on after the last foe falls, and a friend may need first aid.
        self._next.visible = viewer.is_gm or view.can_next
        self._next.enabled = view.can_next
        self._next.classes(
            **{"add" if (view.acted or not view.actors) and not view.over else "remove": "primary"}
        )
        places = () if view.clock else tuple(place_in_order(view, name) for name in view.order)
        self._order.show(_order, places)
        was_players_turn, self._players_turn = self._players_turn, viewer.player in view.actors
        if self._players_turn and not was_players_turn:
            focus(self._bar)  # A phone may have been left scrolled down to the log.


def _next_fight_button(session: TableSession) -> None:
    made = button("Carry the survivors on", partial(show_next_fight, session), icon="forward", kind="primary")
    session.watch(lambda data: made.set_visibility(data.view.winner is not None))


def _still_coming(view: FightView, player: str | None) -> str:
    """Say what is left to play out once only one side stands."""
    affected = dict.fromkeys(each.who for each in view.coming if not each.is_expiry)
    coming = [name for name in affected if not view.combatants[name].defeated]
    if not (view.over and coming):
        return ""
    return f"Something is still coming for {listed(coming)}, and can be played out. {headline(view, player)}."


def headline(view: FightView, player: str | None) -> str:
    if view.waiting:
        by = view.waiting.question.by
        return (
            "Waiting for you" if player and view.waiting.yours else f"Waiting for {by or 'the game master'}"
        )
    if not view.actors:
        return "Everyone has declared" if view.clock else "Between turns"
    if view.clock:
        others = [name for name in view.actors if name != player]
        names = ["You", *others] if player in view.actors else others
        return f"{listed(names if len(names) <= 4 else [*names[:3], f'{len(names) - 3} more'])} to declare"
    return "Your turn" if view.turn == player else f"{possessive(view.actors[0])} turn"


def place_in_order(view: FightView, name: str) -> tuple[str, str, str]:
    combatant = view.combatants[name]
    state = "waiting" if name in view.yet_to_act else "done"
    state = "down" if combatant.defeated else "now" if name in view.actors else state
    return name, state, side_colour(view, combatant.side)


ORDER_STATES = {
    "now": ("play_arrow", "acts now"),
    "waiting": ("radio_button_unchecked", "yet to act"),
    "done": ("check", "has acted"),
    "down": ("close", "down"),
}


def _order(places: tuple[tuple[str, str, str], ...]) -> None:
    for name, state, colour in places:
        icon, words = ORDER_STATES[state]
        with box(f"turn-place {state}", "li").style(colour):
            ui.icon(icon)
            text(name, tag="span")
            text(f", {words}", "screen-reader-only", "span")
