"""A card for each combatant."""

from collections.abc import Mapping
from functools import partial

from nicegui import ui

from fracas.core.display import Gauge
from fracas.core.gm_setters import SetCounter, SetHarm
from fracas.service.fights.view import CombatantView, FightView
from fracas.service.text import heading
from fracas.web.parts import badge, box, heading_case, icon_button, labelled, meter, text
from fracas.web.table.pieces import Patch, action_words, changes, side_colour
from fracas.web.table.rulings import Rulings
from fracas.web.table.sitting import Look, Sitting


class Roster:
    def __init__(self, sitting: Sitting, rulings: Rulings | None) -> None:
        self._player = sitting.viewer.player
        self._rulings = rulings
        self._tracks = {track.id: track.many for track in sitting.look.game.tracks}
        self._tiles = box("tiles roster")
        self._cards: dict[str, Patch] = {}
        sitting.watch(self._show)

    def _show(self, look: Look) -> None:
        view = look.view
        # A player's own card comes first, then those of friends.
        names = sorted(view.combatants, key=lambda name: (name != self._player, view.combatants[name].hidden))
        if names != list(self._cards):
            with self._tiles.clear():
                self._cards = {name: Patch(labelled(box("card fighter", "section"), name)) for name in names}
        for name, card in self._cards.items():
            # On a clock many act at once, and the track says who.
            combatant, to_act = view.combatants[name], name in view.actors and not (view.over or view.clock)
            states = {"current": to_act, "down": combatant.defeated}
            card.element.classes(replace=" ".join(["card fighter", *filter(states.get, states)]))
            card.element.style(side_colour(view, combatant.side))
            card.show(self._card, combatant, to_act, self._distance(view, name))

    def _distance(self, view: FightView, name: str) -> str:
        origin = self._player or view.turn or ""
        distances: Mapping[str, str] = view.distances.get(origin, {})
        return f"From {'you' if self._player else origin}: {distances[name]}" if name in distances else ""

    def _card(self, combatant: CombatantView, to_act: bool, distance: str) -> None:
        with box("fighter-head"):
            with box("grow"):
                text(combatant.name, tag="h3")
                if combatant.side != combatant.name:
                    text(combatant.side, "small muted")
            if combatant.defeated or to_act:
                badge(*(("Down", "bad") if combatant.defeated else ("To act", "good")))
            if self._rulings:
                self._menu(combatant, self._rulings)
        for gauge in combatant.gauges:
            self._gauge(combatant.name, gauge)
        with box("cluster conditions"):
            for place, condition in enumerate(combatant.conditions):
                with box("badge warn condition", "span"):
                    text(heading_case(condition.text), tag="span")
                    if self._rulings:
                        end = icon_button("close", f"End {condition.text} for {combatant.name}")
                        changes(end, partial(self._rulings.end_condition, combatant.name, place))
        with box("small muted fighter-notes", "ul"):
            for line in filter(None, (*(combatant.status or combatant.public_status), distance)):
                text(heading_case(line), tag="li")

    def _gauge(self, name: str, gauge: Gauge) -> None:
        label = f"{heading(self._tracks.get(gauge.track, gauge.track))} taken"
        amount = str(gauge.taken) if gauge.limit is None else f"{gauge.taken} of {gauge.limit}"
        rulings = self._rulings if gauge.track in self._tracks else None
        with box("gauge", "button" if rulings else "div") as made:
            text(label, "small muted", "span")
            text(amount, "strong", "span")
            if gauge.limit:
                meter(gauge.taken / gauge.limit)
        if rulings:
            made.props.update({"type": "button", "title": "Change it"})
            made.on(
                "click",
                partial(rulings.open, SetHarm.id, {"who": name, "track": gauge.track}),
            )

    def _menu(self, combatant: CombatantView, rulings: Rulings) -> None:
        def fill() -> None:
            # Thirty cards' menus would be most of the page, so each is made when it is wanted.
            with menu.clear():
                for offer in rulings.about_a_combatant():
                    ui.menu_item(
                        action_words(offer.id), partial(rulings.open, offer.id, {"who": combatant.name})
                    )
                if combatant.counters:
                    text("Counters", "menu-heading")
                for key, number in combatant.counters:
                    fields = {"who": combatant.name, "key": key, "to": number}
                    ui.menu_item(f"{heading(key)}: {number}", partial(rulings.open, SetCounter.id, fields))

        with icon_button("more_vert", f"Change {combatant.name}"):
            menu = ui.menu().props("role=menu").classes("table-menu").on("before-show", fill)
