"""The form for one action. Its fields can be typed, tapped, or picked on the map."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import run

from fracas.core.actions import Action, Attack, Choices, naming_fields
from fracas.core.combatant import Point
from fracas.core.spec import Data
from fracas.service.fights.choices import FieldChoices
from fracas.service.fights.preview import Preview
from fracas.service.fights.view import CombatantView
from fracas.web.forms.field_types import FieldKind, table_type
from fracas.web.forms.form import Form
from fracas.web.forms.scalars import field_label
from fracas.web.parts import box, button, prose
from fracas.web.table.chips import Chips
from fracas.web.table.form_memory import FormState, is_foe, point_field
from fracas.web.table.gm_forms import FORM_DEPENDS_ON, current_value, form_model, labels
from fracas.web.table.session import TableSession
from fracas.web.table.target_picker import TargetPicker
from fracas.web.table.widgets import lazy_menu, menu_item


def _holds_several(kind: type[Action], field: str) -> bool:
    return any(form.kind is FieldKind.LIST for form in table_type(kind).fields[field].variants)


class ActionForm:
    """It edits `state` in place, and is empty until `draw_for_fight` is called.

    With an `actor`, it does not ask who acts. `foe` replaces the default target.
    """

    def __init__(
        self,
        session: TableSession,
        state: FormState,
        actor: str | None,
        foe: str | None,
        on_change: Callable[[], Any],
    ) -> None:
        self.offer = offer = state.offer
        self.state = state
        self._session = session
        self._kind = offer.model
        self._actor = actor
        self._foe = foe
        if actor and offer.model.actor_field:
            state.fixed[offer.model.actor_field] = actor
        state.merge(dict.fromkeys(state.fixed))
        self._choices: FieldChoices | None = None
        self._form: Form | None = None
        self._on_change = on_change
        self._model: type[Action] | None = None
        self._targets = TargetPicker(self._aim) if actor and issubclass(offer.model, Attack) else None
        self._preview: Preview | None = None
        self._drawn: object = None
        self._box = box("stack")
        self._chips = Chips(state, self.fill)
        self._others = button("Other options", icon="add", kind="quiet").classes("other-options")
        lazy_menu(self._others, self._list_other_fields)

    @property
    def fields(self) -> dict[str, Any]:
        return self.state.fields

    @property
    def answers(self) -> dict[str, str]:
        """The answers that the chips show, whether they were pressed or are the plan's."""
        return self._chips.answers

    @property
    def is_drawn(self) -> bool:
        return self._model is not None

    async def read_choices(self) -> None:
        self._choices = await run.io_bound(FieldChoices.read, self._session.path, self._session.viewer)

    async def draw_for_fight(self, preview: Preview | None) -> None:
        """Draw the form with the fight's defaults filled in, so that the user sees what will be sent."""
        model, state, defaults = self._kind, self.state, preview.fields if preview else {}
        self._preview = preview
        if self.offer.gm_only:
            fight = await run.io_bound(lambda: self._session.encounter.state)
            model = await run.io_bound(form_model, self._kind, fight.game, state.values)
            state.merge(current_value(self._kind, fight, state.values))
        elif issubclass(model, Attack):
            state.fill_defaults(defaults)
        elif not state.values:
            state.fill_defaults(defaults)
            self._use_current_foe()
        self._model = model
        self._draw()

    def refresh(self, preview: Preview | None) -> None:
        """Update the form's fields and lists, and the defaults for the chosen target and weapon."""
        self._preview, defaults, filled = preview or self._preview, preview.fields if preview else {}, False
        if issubclass(kind := self._kind, Attack):
            fields = {*kind.target_fields, *kind.weapon_fields} - set(kind.aiming_fields)
            filled = self.state.fill_defaults({key: defaults[key] for key in fields & defaults.keys()})
        # Drawing it again would take the focus from someone who is typing.
        if filled or self._drawn != self._layout():
            self._draw()
        self._show_options()
        if self._form:
            self._form.refresh_names()
            self.state.values = self._form.values
        self.show_targets()

    def fill(self, given: Data) -> None:
        """Set some fields. None empties one."""
        self.state.merge(given)
        self._draw()
        self._on_change()

    def aim_at(self, name: str) -> None:
        others = [field for field in naming_fields(self._kind, "combatant") if field in self._settable()]
        if self._targets:
            self._aim([name])
        elif others:
            several = _holds_several(self._kind, others[0])
            self.fill({point_field(self.offer) or "": None, others[0]: [name] if several else name})

    def point_to(self, point: Point) -> None:
        if field := point_field(self.offer):
            kind = self._kind
            others = kind.aiming_fields if issubclass(kind, Attack) else naming_fields(kind, "combatant")
            self.fill({**dict.fromkeys(others), field: list(point)})

    def show_targets(self) -> None:
        if self._targets and self._actor:
            chosen = () if point_field(self.offer) in self.state.values else self.state.targets
            self._targets.allows_several = self._preview is None or self._preview.several_targets
            self._targets.show(self._session.data.view, self._actor, chosen)

    def _aim(self, targets: list[str]) -> None:
        self.state.aim(targets)
        self.fill({})

    def _use_current_foe(self) -> None:
        view = self._session.data.view
        for field in naming_fields(self._kind, "combatant") if self._foe and self._actor else ():
            default = self.state.values.get(field)
            if isinstance(default, str) and is_foe(view, self._actor or "", default):
                self.state.merge({field: self._foe})
                self._on_change()

    def _settable(self) -> list[str]:
        elsewhere = (*self.state.fixed, *(["targets"] if self._targets else []))
        return [field for field in self.offer.fields if field not in elsewhere]

    def _relevant(self) -> list[str]:
        irrelevant = self._preview.irrelevant_fields if self._preview else ()
        return [field for field in self._settable() if field not in irrelevant]

    def _shown(self) -> list[str]:
        """Return the fields that have a control. One that holds a value has one, unless a chip shows it."""
        kind, state, options = self._kind, self.state, self._preview.options if self._preview else ()
        rare = (*kind.rare_fields, *(kind.opening_fields if issubclass(kind, Attack) else ()))
        behind = {*rare, *(option.field for option in options)} - state.opened
        wanted = set(self._relevant()) - behind
        in_use = {
            field for field in state.values if state.is_set(field) and not state.has_chip(field, options)
        }
        return [field for field in self._settable() if field in wanted or field in in_use]

    def _other_fields(self) -> list[str]:
        options = self._preview.options if self._preview else ()
        drawn = {*self._shown(), *(option.field for option in options if isinstance(option.value, bool))}
        return [field for field in self._relevant() if field not in drawn]

    def _list_other_fields(self) -> None:
        types = table_type(self._kind).fields
        for field in self._other_fields():
            help = prose(types[field].variants[0].help)
            menu_item(field_label(field, types[field]), help, partial(self._open_field, field))

    def _open_field(self, field: str) -> None:
        self.state.opened.add(field)
        self._draw()
        if self._form and (control := self._form.control_of(field)):
            control.client.run_javascript(f"focusField({control.id})")

    def _layout(self) -> object:
        return self._shown(), self._in_hand("weapon", self.state.values)

    def _show_options(self) -> None:
        self._chips.show(self._preview)
        self._others.visible = bool(self._other_fields())

    def _draw(self) -> None:
        if self._model is None or self._box.is_deleted:
            return
        self.show_targets()
        self._show_options()
        self._drawn, self._form, shown = self._layout(), None, self._shown()
        with self._box.clear():
            if shown:
                self._form = Form(
                    self._model,
                    self.state.values,
                    self._edited,
                    first=shown,
                    hidden=self._model.model_fields.keys() - shown,
                    names=self._names,
                    choices=self._choices_for,
                    in_hand=self._in_hand,
                    labels=labels(self._kind, self._session.data.view),
                )

    def _choices_for(self, field: str, values: Data) -> Choices | None:
        given = {**values, **self.state.fixed}
        return self._choices.of(self._kind, field, given) if self._choices else None

    def _names(self, kind: str, field: str, values: Data) -> list[str]:
        if kind == "combatant":
            return list(self._session.data.view.combatants)
        owner = self._weapon_owner(field, values)
        return list(owner.weapons) if owner else []

    def _in_hand(self, field: str, values: Data) -> str | None:
        owner = self._weapon_owner(field, values) if field == "weapon" else None
        return owner.in_hand if owner else None

    def _weapon_owner(self, field: str, values: Data) -> CombatantView | None:
        try:
            action = self._kind.model_construct(None, **values, **self.state.fixed)
            return self._session.data.view.combatants[action.weapon_owner(field)]
        except (AttributeError, LookupError):  # The weapon's owner has not been chosen yet.
            return None

    def _edited(self, values: dict[str, Any]) -> None:
        before, self.state.values = self.state.values, values
        # A rare field must not vanish while someone empties it to type again.
        self.state.opened |= {key for key in self._settable() if before.get(key) != values.get(key)}
        if any(before.get(key) != values.get(key) for key in FORM_DEPENDS_ON.get(self._kind, ())):
            self._model = None
        elif issubclass(self._kind, Attack) and before.get("weapon") != values.get("weapon"):
            self.state.choose_weapon(values.get("weapon"))
            self._draw()
        self._on_change()
