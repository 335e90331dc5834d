"""Where things are done: who acts, what they do, and the questions that come of it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui

from fracas.core.actions import Attack
from fracas.core.combatant import Point
from fracas.core.display import Shape
from fracas.core.spec import Data
from fracas.service.fights.menu import Offer
from fracas.service.fights.preview import Forecast, Preview
from fracas.service.fights.results import ActionResult
from fracas.service.fights.view import FightView
from fracas.web.forms.control import Control
from fracas.web.parts import box, button, labelled, show_pressed, text
from fracas.web.table.composer import Composer
from fracas.web.table.form_memory import FormMemory, point_field
from fracas.web.table.ground import Ground
from fracas.web.table.pieces import Patch, action_words, focus, help_words
from fracas.web.table.question import show_question
from fracas.web.table.rulings import Rulings
from fracas.web.table.sitting import Look, Sitting

_UP_FRONT = 5
"""A game lists its usual actions first."""


class Desk:
    """`on_settled` is called when an action of this page's has come to its end."""

    def __init__(
        self, sitting: Sitting, ground: Ground | None, rulings: Rulings | None, on_settled: Callable[[], Any]
    ) -> None:
        self._sitting = sitting
        self._ground = ground
        self._rulings = rulings
        self._on_settled = on_settled
        self._actor = sitting.viewer.player
        self._moment: object = None
        self._composer: Composer | None = None
        self._memory = FormMemory()
        self._opened = 0
        self._standing: set[str] = set()
        offers = sitting.look.offers.values()
        self._deeds = [offer for offer in offers if offer.model.actor_field and not offer.referee_only]
        with box("stack board-desk"):
            self._question = Patch(box())
            with labelled(box("card desk", "section"), "Actions") as self._card:
                self._chooser = Control("choice", "Who acts", None, self._choose_actor).classes("desk-actor")
                self._chooser.visible = sitting.viewer.referee
                with box("cluster desk-actions"):
                    self._buttons = {each.id: self._deed_button(each) for each in self._deeds[:_UP_FRONT]}
                    self._more()
                self._in_hand = box("stack tight")
        if ground:
            ground.aimer = self
        sitting.watch(self._show)

    # What the map asks for

    def aim_at(self, name: str) -> None:
        if self._composer:
            self._composer.form.aim_at(name)

    def point_to(self, point: Point) -> None:
        if self._composer:
            self._composer.form.point_to(point)

    def walk_to(self, point: Point) -> None:
        """With the move in hand, or else the game's first."""
        held = [self._composer.offer] if self._composer else []
        for offer in (*held, *self._deeds):
            if not issubclass(offer.model, Attack) and (field := point_field(offer)):
                self._open(offer, {field: list(point)})
                return

    # Drawing

    def _deed_button(self, offer: Offer) -> ui.button:
        made = button(action_words(offer.id), partial(self._open, offer))
        made.props["title"] = help_words(offer)
        return made

    def _more(self) -> None:
        deeds = self._deeds[_UP_FRONT:]
        rulings = [each for each in self._sitting.look.offers.values() if each not in self._deeds]
        if not (deeds or self._rulings):
            return
        more = labelled(button("More", kind="quiet").props("icon-right=expand_more"), "More actions")
        with more, ui.menu().props("role=menu").classes("table-menu"):
            for offer in deeds:
                _menu_item(offer, partial(self._open, offer))
            if self._rulings:
                text("Game master", "menu-heading")
                for offer in rulings:
                    _menu_item(offer, partial(self._rule, self._rulings, offer))

    def _show(self, look: Look) -> None:
        view = look.view
        self._question.show(partial(show_question, self._sitting, self._on_settled), view.waiting)
        self._card.visible = not view.waiting and (
            self._sitting.viewer.referee or self._actor in view.combatants
        )
        self._chooser.set_options(list(view.combatants))
        if view.waiting:
            return
        standing = {name for name, each in view.combatants.items() if not each.defeated}
        fallen, self._standing = self._standing - standing, standing
        if self._moment != self._now(view) or self._actor not in view.combatants:
            self._start_over(view)
        elif self._composer and fallen.intersection(self._composer.form.fields.get("targets", ())):
            self._open(self._composer.offer)
        elif self._composer:
            self._composer.recheck()

    def _due(self, view: FightView) -> str | None:
        """Who this page should act for next."""
        if self._actor in view.actors:
            return self._actor
        return view.turn if self._sitting.viewer.referee else None

    def _now(self, view: FightView) -> object:
        """While this stays the same, what has been typed is kept through other people's actions."""
        due = self._due(view)
        return (view.round, due, view.acted, view.over) if due else view.over

    def _start_over(self, view: FightView) -> None:
        due = self._due(view)
        if self._sitting.viewer.referee:
            self._actor = due or (
                self._actor if self._actor in view.combatants else next(iter(view.combatants))
            )
            self._chooser.set_value(self._actor)
        self._moment = self._now(view)
        self._memory.keep_only_attacks()
        self._open(self._likeliest(view) if due and not (view.acted or view.over) else None)

    def _likeliest(self, view: FightView, usual: Offer | None = None) -> Offer | None:
        """What the actor has ready comes first, since most other actions would throw it away."""
        actor = view.combatants.get(self._actor or "")
        readied = actor.readied if actor else None
        return (
            self._sitting.look.offers[readied.action] if readied else usual or next(iter(self._deeds), None)
        )

    def _choose_actor(self, name: str) -> None:
        self._actor = name
        self._moment = self._now(self._sitting.look.view)
        self._open(self._likeliest(self._sitting.look.view, self._composer.offer if self._composer else None))

    def _open(self, offer: Offer | None, values: Data | None = None) -> None:
        self._composer = None
        self._opened += 1
        show_pressed(self._buttons, offer.id if offer else None)
        self._previewed(None, None)
        with self._in_hand.clear():
            if offer is None:
                return
            if offer.id not in self._buttons:
                text(action_words(offer.id), tag="h3")
            if not issubclass(offer.model, Attack):
                text(help_words(offer), "small muted")
            view, actor = self._sitting.look.view, self._actor or ""
            state = self._memory.recall(view, actor, offer)
            if values:
                state.values = dict(values)
            self._composer = Composer(
                self._sitting,
                state,
                actor=actor,
                foe=self._memory.target(view, actor),
                on_sending=lambda: self._memory.sent(self._sitting.look.view, actor, state),
                on_taken=partial(self._taken, self._opened),
                on_preview=self._previewed,
                on_detour=lambda action, fields: self._open(self._sitting.look.offers[action], fields),
            )
        if self._ground and point_field(offer) and not issubclass(offer.model, Attack) and not values:
            self._ground.offer_pointing(True)
            self._ground.use("point")

    def _rule(self, rulings: Rulings, offer: Offer) -> None:
        rulings.open(offer.id, {"who": self._actor})

    def _previewed(self, preview: Preview | None, forecast: Forecast | None) -> None:
        if self._ground is None:
            return
        composer, shape = self._composer, preview.shape if preview else None
        field = point_field(composer.offer) if composer else None
        if composer and field and not issubclass(composer.offer.model, Attack):
            self._ground.offer_pointing(True)
            shape = Shape(tuple(composer.form.fields[field]), ()) if field in composer.form.fields else None
        else:
            self._ground.offer_pointing(bool(field) and (shape is not None or preview is None))
        self._ground.show_aim(shape, *((forecast.caught, forecast.scatter) if forecast else ()))

    def _taken(self, opened: int, result: ActionResult) -> None:
        if not result.done:
            return
        if opened == self._opened:  # Otherwise the new turn has already brought its own form.
            self._start_over(self._sitting.look.view)
        if self._composer:
            focus(self._buttons[self._composer.offer.id])
        else:
            self._on_settled()


def _menu_item(offer: Offer, on_click: Callable[[], Any]) -> None:
    with labelled(ui.menu_item(on_click=on_click), action_words(offer.id)), box("menu-words"):
        text(action_words(offer.id))
        text(help_words(offer), "small muted")
