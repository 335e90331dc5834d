"""A card for each combatant."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from nicegui import ui

from fracas.core.display import Gauge
from fracas.core.gm_setters import SetCounter, SetHarm
from fracas.service.fights.view import CombatantView, FightView
from fracas.service.text import heading
from fracas.web.parts import badge, box, gauge_content, heading_case, icon_button, labelled, text
from fracas.web.table.gm_controls import GMControls
from fracas.web.table.keyboard import Key, with_key
from fracas.web.table.session import PageData, TableSession
from fracas.web.table.stat_block import StatBlockPanel
from fracas.web.table.widgets import Redrawable, action_label, lazy_menu, on_press, side_colour


class _Card(NamedTuple):
    element: ui.element
    state: Redrawable
    stat_block: StatBlockPanel


class CombatantCards:
    def __init__(self, session: TableSession, gm: GMControls | None) -> None:
        self._session = session
        self._player = session.viewer.player
        self._gm = gm
        self._tracks = {track.id: track.many for track in session.data.game.tracks}
        self._tiles = box("tiles combatant-cards")
        self._cards: dict[str, _Card] = {}
        session.watch(self._show)

    def _show(self, data: PageData) -> None:
        view = data.view
        # A player's own card comes first, then those of friends.
        names = sorted(view.combatants, key=lambda name: (name != self._player, view.combatants[name].hidden))
        if names != list(self._cards):
            with self._tiles.clear():
                self._cards = {name: self._new_card(name) for name in names}
        for name, card in self._cards.items():
            # In a game with a clock many act at once, and the track shows who.
            combatant, to_act = view.combatants[name], name in view.actors and not (view.over or view.clock)
            states = {"current": to_act, "down": combatant.defeated}
            card.element.classes(replace=" ".join(["card combatant-card", *filter(states.get, states)]))
            card.element.style(side_colour(view, combatant.side))
            card.state.show(self._card, combatant, to_act, self._distance(view, name))
            card.stat_block.show(combatant)
            with_key(card.stat_block.opener, Key.STAT_BLOCK if name == view.turn else None)

    def _new_card(self, name: str) -> _Card:
        with labelled(box("card combatant-card", "section"), name) as element:
            return _Card(
                element, Redrawable(box("stack combatant-state")), StatBlockPanel(self._session, name)
            )

    def _distance(self, view: FightView, name: str) -> str:
        origin = self._player or view.turn or ""
        distances: Mapping[str, str] = view.distances.get(origin, {})
        return f"From {'you' if self._player else origin}: {distances[name]}" if name in distances else ""

    def _card(self, combatant: CombatantView, to_act: bool, distance: str) -> None:
        with box("combatant-head"):
            with box("grow"):
                text(combatant.name, tag="h3")
                if combatant.side != combatant.name:
                    text(combatant.side, "small muted")
            if combatant.defeated or to_act:
                badge(*(("Down", "bad") if combatant.defeated else ("To act", "good")))
            if self._gm:
                self._menu(combatant, self._gm)
        for gauge in combatant.gauges:
            self._gauge(combatant.name, gauge)
        with box("cluster conditions"):
            for place, condition in enumerate(combatant.conditions):
                with box("badge warn condition", "span"):
                    text(heading_case(condition.text), tag="span")
                    if self._gm:
                        end = icon_button("close", f"End {condition.text} for {combatant.name}")
                        on_press(end, partial(self._gm.end_condition, combatant.name, place))
        with box("small muted combatant-notes", "ul"):
            for line in filter(None, (*(combatant.status or combatant.public_status), distance)):
                text(heading_case(line), tag="li")

    def _gauge(self, name: str, gauge: Gauge) -> None:
        gm = self._gm if gauge.track in self._tracks else None
        with box("gauge", "button" if gm else "div") as made:
            gauge_content(gauge, self._tracks.get(gauge.track, gauge.track))
        if gm:
            made.props.update({"type": "button", "title": "Change it"})
            made.on("click", partial(gm.open, SetHarm.id, {"who": name, "track": gauge.track}))

    def _menu(self, combatant: CombatantView, gm: GMControls) -> None:
        def fill() -> None:
            for offer in gm.combatant_actions():
                ui.menu_item(action_label(offer.id), partial(gm.open, offer.id, {"who": combatant.name}))
            if combatant.counters:
                text("Counters", "menu-heading")
            for key, number in combatant.counters:
                fields = {"who": combatant.name, "key": key, "to": number}
                ui.menu_item(f"{heading(key)}: {number}", partial(gm.open, SetCounter.id, fields))

        lazy_menu(icon_button("more_vert", f"Change {combatant.name}"), fill)
