"""The panel for choosing who acts and what they do. It also shows a question that is waiting."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import run, ui

from fracas.core.actions import Attack
from fracas.core.combatant import Point
from fracas.core.data_traits.use import UseTrait
from fracas.core.display import Shape
from fracas.core.errors import FracasError
from fracas.core.roll_action import RollDice
from fracas.core.spec import Data
from fracas.service.fights.menu import AvailableAction
from fracas.service.fights.optional_traits import UsableTrait
from fracas.service.fights.preview import Forecast, Preview
from fracas.service.fights.results import ActionResult
from fracas.service.fights.usable import Usability, UsableActions
from fracas.service.fights.view import FightView
from fracas.web.forms.control import Control
from fracas.web.messages import worded
from fracas.web.parts import box, button, heading_case, labelled, prose, show_pressed, text
from fracas.web.refresher import Refresher
from fracas.web.table.action_editor import ActionEditor
from fracas.web.table.form_memory import FormMemory, FormState, point_field
from fracas.web.table.gm_controls import GMControls
from fracas.web.table.keyboard import Key, with_key
from fracas.web.table.map_panel import MapPanel
from fracas.web.table.question import show_question
from fracas.web.table.session import PageData, TableSession
from fracas.web.table.widgets import Redrawable, action_help, action_label, focus, lazy_menu, menu_item

_ACTION_BUTTONS = 12
"""At most so many of the actions that can be taken now get a button. More has them all."""
_ELSEWHERE = (RollDice.id, UseTrait.id)
"""The plain roll has a button in the turn bar, and each usable trait has a button of its own."""


class ActionPanel:
    """`on_finished` is called when an action that was taken on this page is complete."""

    def __init__(
        self,
        session: TableSession,
        map_panel: MapPanel | None,
        gm: GMControls | None,
        on_finished: Callable[[], Any],
    ) -> None:
        self._session = session
        self._map_panel = map_panel
        self._gm = gm
        self._on_finished = on_finished
        self._actor = session.viewer.player
        self._turn_key: object = None
        self._entries_at_question: int | None = None
        """The length of the log, while an action of this page's actor waits for an answer."""
        self._editor: ActionEditor | None = None
        self._memory = FormMemory()
        self._editors_opened = 0
        self._standing: set[str] = set()
        self._buttons: dict[str, ui.button] = {}
        self._trait_buttons: dict[str, ui.button] = {}
        self._open_action: AvailableAction | None = None
        self._trait: UsableTrait | None = None
        self._usable = UsableActions({}, {})
        self._finding_usable = Refresher(self._find_usable)
        self._offers = offers = [each for each in session.data.offers.values() if each.id not in _ELSEWHERE]
        self._own_actions = [offer for offer in offers if offer.model.actor_field and not offer.gm_only]
        with box("stack fight-actions"):
            self._question = Redrawable(box())
            with labelled(box("card action-panel", "section"), "Actions").props("tabindex=-1") as self._card:
                self._actor_choice = Control("choice", "Who acts", None, self._choose_actor).classes(
                    "action-actor"
                )
                self._actor_choice.visible = session.viewer.is_gm
                with box("cluster action-buttons"):
                    self._front = Redrawable(box("usable-actions numbered"))
                    self._more = labelled(
                        button("More", kind="quiet").props("icon-right=expand_more"), "More actions"
                    )
                    lazy_menu(with_key(self._more, Key.MORE), self._list_actions)
                self._traits = Redrawable(box("cluster action-buttons"))
                self._editor_box = box("stack tight")
        if map_panel:
            map_panel.listener = self
        session.watch(self._show)

    # The map calls these.

    def aim_at(self, name: str) -> None:
        if self._editor:
            self._editor.form.aim_at(name)

    def point_to(self, point: Point) -> None:
        if self._editor:
            self._editor.form.point_to(point)

    def walk_to(self, point: Point) -> None:
        """Fill in the open action if it is a move. Otherwise open the game's first move action."""
        current = [self._editor.offer] if self._editor else []
        for offer in (*current, *self._own_actions):
            if not issubclass(offer.model, Attack) and (field := point_field(offer)):
                self._open(offer, {field: list(point)})
                return

    async def _find_usable(self) -> None:
        session = self._session
        try:
            usable = await run.io_bound(UsableActions.read, session.path, session.viewer, self._actor or "")
        except FracasError:  # The session says why the fight cannot be read.
            return
        if not (self._finding_usable.outdated or self._card.is_deleted):
            self._usable = usable
            self._show_buttons()

    def _usability(self, offer: AvailableAction, trait: UsableTrait | None = None) -> Usability | None:
        return self._usable.traits.get(trait.name) if trait else self._usable.actions.get(offer.id)

    def _own_traits(self) -> tuple[UsableTrait, ...]:
        return self._session.data.optional_traits.usable.get(self._actor or "", ())

    def _show_buttons(self) -> None:
        """The open action keeps its button, even if it cannot be taken now."""
        usual = [key for key, each in self._usable.actions.items() if each.is_usual and not each.refusal]
        front = [each for each in self._own_actions if each.id in usual[:_ACTION_BUTTONS]]
        if self._open_action in self._own_actions and self._open_action not in front:
            front.append(self._open_action)
        self._front.show(self._draw_actions, tuple(front))
        self._more.text = "More" if front else "More actions"
        allowed = {name for name, each in self._usable.traits.items() if not each.refusal}
        traits = tuple(each for each in self._own_traits() if each.name in allowed or each == self._trait)
        self._traits.show(self._draw_traits, traits)
        show_pressed(self._buttons, self._open_action.id if self._open_action else None)
        show_pressed(self._trait_buttons, self._trait.name if self._trait else None)

    def _draw_actions(self, offers: tuple[AvailableAction, ...]) -> None:
        self._buttons = {each.id: button(action_label(each.id), partial(self._open, each)) for each in offers}
        for offer in offers:
            self._buttons[offer.id].props["title"] = action_help(offer)

    def _draw_traits(self, traits: tuple[UsableTrait, ...]) -> None:
        self._trait_buttons = {
            each.name: button(f"Use {each.name}", partial(self._open_trait, each)) for each in traits
        }

    def _open_trait(self, trait: UsableTrait) -> None:
        self._open(self._session.data.offers[UseTrait.id], trait=trait)

    def _list_actions(self) -> None:
        """List what can be done now, then the game master's actions, then the rest with their reasons."""
        rows = [
            (
                action_label(each.id),
                action_help(each),
                partial(self._open, each),
                self._usable.actions.get(each.id),
            )
            for each in self._own_actions
        ]
        rows += (
            (
                f"Use {each.name}",
                prose(each.summary),
                partial(self._open_trait, each),
                self._usable.traits.get(each.name),
            )
            for each in self._own_traits()
        )
        refused = []
        for label, about, on_click, usable in rows:
            if usable and usable.refusal:
                refused.append((label, heading_case(worded(usable.refusal)), on_click))
            else:
                menu_item(label, about, on_click)
        if self._gm:
            text("Game master", "menu-heading")
            for offer in self._offers:
                if offer not in self._own_actions:
                    menu_item(
                        action_label(offer.id),
                        action_help(offer),
                        partial(self._open_gm_action, self._gm, offer),
                    )
        if refused:
            text("Not now", "menu-heading")
        for row in refused:
            menu_item(*row)

    def _show(self, data: PageData) -> None:
        view = data.view
        self._question.show(partial(show_question, self._session, self._on_finished), view.waiting)
        self._card.visible = not view.waiting and (
            self._session.viewer.is_gm or self._actor in view.combatants
        )
        self._actor_choice.set_options(list(view.combatants))
        if view.waiting:
            self._entries_at_question = data.log.total if view.waiting.actor == self._actor else None
            return
        # A cancelled action adds nothing to the log, and keeps its form.
        answered = self._entries_at_question not in (None, data.log.total)
        self._entries_at_question = None
        self._finding_usable.request()
        standing = {name for name, each in view.combatants.items() if not each.defeated}
        newly_down, self._standing = self._standing - standing, standing
        if answered or self._turn_key != self._turn_key_of(view) or self._actor not in view.combatants:
            self._reset(view)
        elif self._editor and newly_down.intersection(self._editor.form.fields.get("targets", ())):
            self._open(self._editor.offer)
        elif self._editor:
            self._editor.refresh()

    def _next_actor(self, view: FightView) -> str | None:
        """Return the combatant that this page should act for next."""
        if self._actor in view.actors:
            return self._actor
        return view.turn if self._session.viewer.is_gm else None

    def _turn_key_of(self, view: FightView) -> object:
        """While this key stays the same, other people's actions do not reset the form."""
        due = self._next_actor(view)
        return (view.round, due, view.acted, view.over) if due else view.over

    def _reset(self, view: FightView) -> None:
        due = self._next_actor(view)
        if self._session.viewer.is_gm:
            self._actor = due or (
                self._actor if self._actor in view.combatants else next(iter(view.combatants))
            )
            self._actor_choice.set_value(self._actor)
        self._finding_usable.request()
        self._turn_key = self._turn_key_of(view)
        self._memory.keep_only_attacks()
        self._open(self._default_action(view) if due and not (view.acted or view.over) else None)

    def _default_action(
        self, view: FightView, usual: AvailableAction | None = None
    ) -> AvailableAction | None:
        """A readied action comes first, because most other actions would waste it."""
        actor = view.combatants.get(self._actor or "")
        readied = actor.readied if actor else None
        return (
            self._session.data.offers[readied.action]
            if readied
            else usual or next(iter(self._own_actions), None)
        )

    def _choose_actor(self, name: str) -> None:
        self._actor = name
        self._finding_usable.request()
        self._turn_key = self._turn_key_of(self._session.data.view)
        # A trait belongs to the last actor, so its form is not kept.
        current = self._editor.offer if self._editor and self._editor.offer in self._own_actions else None
        self._open(self._default_action(self._session.data.view, current))

    def _open(
        self, offer: AvailableAction | None, values: Data | None = None, trait: UsableTrait | None = None
    ) -> None:
        self._editor = None
        self._editors_opened += 1
        self._open_action, self._trait = offer, trait
        self._show_buttons()
        self._previewed(None, None)
        with self._editor_box.clear():
            if offer is None:
                return
            if not issubclass(offer.model, Attack):
                text(prose(trait.summary) if trait else action_help(offer), "small muted")
            view, actor = self._session.data.view, self._actor or ""
            state = _trait_form(offer, trait) if trait else self._memory.recall(view, actor, offer)
            if values:
                state.values = dict(values)
            elif not (state.values or point_field(offer)) and (usable := self._usability(offer, trait)):
                state.values = dict(usable.fields)
            self._editor = ActionEditor(
                self._session,
                state,
                actor=actor,
                foe=self._memory.target(view, actor),
                on_sending=lambda: self._memory.sent(self._session.data.view, actor, state),
                on_taken=partial(self._taken, self._editors_opened),
                on_preview=self._previewed,
                on_first_step=lambda action, fields: self._open(self._session.data.offers[action], fields),
            )
        if self._map_panel and point_field(offer) and not issubclass(offer.model, Attack) and not values:
            self._map_panel.allow_pointing(True)
            self._map_panel.select_tool("point")

    def _open_gm_action(self, gm: GMControls, offer: AvailableAction) -> None:
        gm.open(offer.id, {"who": self._actor})

    def _previewed(self, preview: Preview | None, forecast: Forecast | None) -> None:
        if self._map_panel is None:
            return
        editor, shape = self._editor, preview.shape if preview else None
        field = point_field(editor.offer) if editor else None
        if editor and field and not issubclass(editor.offer.model, Attack):
            self._map_panel.allow_pointing(True)
            shape = Shape(tuple(editor.form.fields[field]), ()) if field in editor.form.fields else None
        else:
            self._map_panel.allow_pointing(bool(field) and (shape is not None or preview is None))
        self._map_panel.show_aim(shape, *((forecast.caught, forecast.scatter) if forecast else ()))

    def _taken(self, opened: int, result: ActionResult) -> None:
        if not result.done:
            return
        if opened == self._editors_opened:  # Otherwise the next turn's form is already open.
            self._reset(self._session.data.view)
        if self._editor:
            focus(self._card)
        else:
            self._on_finished()


def _trait_form(offer: AvailableAction, trait: UsableTrait) -> FormState:
    """The form asks only for the fields that this trait takes."""
    takes = {"target": trait.takes_target, "rank": trait.takes_rank}
    return FormState(offer, fixed={"trait": trait.name} | {key: None for key in takes if not takes[key]})
