"""The form for one action. Its fields can be typed, tapped, or picked on the map."""

from collections.abc import Callable, Collection
from typing import Any

from nicegui import run

from fracas.core.actions import Action, Attack, Choices, naming_fields
from fracas.core.combatant import Point
from fracas.core.spec import Data
from fracas.service.fights.choices import FieldChoices
from fracas.web.forms.field_types import FieldKind, table_type
from fracas.web.forms.form import Form
from fracas.web.parts import box
from fracas.web.setup_page import usual_attack_fields
from fracas.web.table.form_memory import FormState, is_foe, point_field
from fracas.web.table.gm_forms import FORM_DEPENDS_ON, current_value, form_model, labels
from fracas.web.table.session import TableSession
from fracas.web.table.target_picker import TargetPicker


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
        self._box = box()

    @property
    def fields(self) -> dict[str, Any]:
        return self.state.fields

    @property
    def is_drawn(self) -> bool:
        return self._model is not None

    async def read_choices(self) -> None:
        self._choices = await run.io_bound(FieldChoices.read, self._session.path, self._session.viewer)

    async def draw_for_fight(self, defaults: Data) -> None:
        """Draw the form with the fight's defaults filled in, so that the user sees what will be sent."""
        model, state = self._kind, self.state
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

    def refresh(self, defaults: Data) -> None:
        """Update the form's lists, and the defaults for the chosen target and weapon."""
        if issubclass(kind := self._kind, Attack):
            fields = {*kind.target_fields, *kind.weapon_fields} - set(kind.aiming_fields)
            if self.state.fill_defaults({key: defaults[key] for key in fields & defaults.keys()}):
                self._draw()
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
        others = [field for field in naming_fields(self._kind, "combatant") if field in self._shown()]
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

    def _shown(self) -> list[str]:
        elsewhere = (*self.state.fixed, *(["targets"] if self._targets else []))
        return [field for field in self.offer.fields if field not in elsewhere]

    def _first(self) -> Collection[str]:
        if issubclass(self._kind, Attack):
            # A list field holds a plan. The table asks for each of those choices as it comes up.
            usual = usual_attack_fields(self._session.data.game) - set(self._kind.opening_fields)
            return [field for field in usual if not _holds_several(self._kind, field)]
        return self.offer.fields if self.offer.gm_only else ()

    def _draw(self) -> None:
        if self._model is None or self._box.is_deleted:
            return
        self.show_targets()
        hidden = self._model.model_fields.keys() - self._shown()
        with self._box.clear():
            if self._shown():
                self._form = Form(
                    self._model,
                    self.state.values,
                    self._edited,
                    first=self._first(),
                    hidden=hidden,
                    names=self._names,
                    choices=self._choices_for,
                    labels=labels(self._kind, self._session.data.view),
                )

    def _choices_for(self, field: str, values: Data) -> Choices | None:
        given = {**values, **self.state.fixed}
        return self._choices.of(self._kind, field, given) if self._choices else None

    def _names(self, kind: str, field: str, values: Data) -> list[str]:
        combatants = self._session.data.view.combatants
        if kind == "combatant":
            return list(combatants)
        try:
            action = self._kind.model_construct(None, **values, **self.state.fixed)
            return list(combatants[action.weapon_owner(field)].weapons)
        except (AttributeError, LookupError):  # The weapon's owner has not been chosen yet.
            return []

    def _edited(self, values: dict[str, Any]) -> None:
        before, self.state.values = self.state.values, values
        if any(before.get(key) != values.get(key) for key in FORM_DEPENDS_ON.get(self._kind, ())):
            self._model = None
        elif issubclass(self._kind, Attack) and before.get("weapon") != values.get("weapon"):
            self.state.choose_weapon(values.get("weapon"))
            self._draw()
        self._on_change()
