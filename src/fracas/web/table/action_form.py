"""The fields of one action, as they are typed, tapped, or pointed out on the map."""

from collections.abc import Callable, Collection
from typing import Any

from nicegui import run

from fracas.core.actions import Action, Attack, Choices, naming_fields
from fracas.core.combatant import Point
from fracas.core.spec import Data
from fracas.service.fights.choices import FieldChoices
from fracas.web.forms.field_types import Kind, table_type
from fracas.web.forms.form import Form
from fracas.web.parts import box
from fracas.web.table.form_memory import FormState, is_foe, point_field
from fracas.web.table.sitting import Sitting
from fracas.web.table.tailoring import TAILORED_BY, labels, present_value, tailored
from fracas.web.table.targets import Targets
from fracas.web.workbench import usual_attack_fields


def _holds_several(kind: type[Action], field: str) -> bool:
    return any(form.kind is Kind.LIST for form in table_type(kind).fields[field].forms)


class ActionForm:
    """It edits `state` in place, and is empty until it has been `fitted`.

    With an `actor`, it does not ask who acts. `foe` takes the place of any foe that the fight would assume.
    """

    def __init__(
        self,
        sitting: Sitting,
        state: FormState,
        actor: str | None,
        foe: str | None,
        on_change: Callable[[], Any],
    ) -> None:
        self.offer = offer = state.offer
        self.state = state
        self._sitting = sitting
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
        self._targets = Targets(self._aim) if actor and issubclass(offer.model, Attack) else None
        self._box = box()

    @property
    def fields(self) -> dict[str, Any]:
        return self.state.fields

    @property
    def fitted(self) -> bool:
        return self._model is not None

    async def read_choices(self) -> None:
        self._choices = await run.io_bound(FieldChoices.read, self._sitting.path, self._sitting.viewer)

    async def fit(self, defaults: Data) -> None:
        """Draw it for the fight as it stands. What a fight would assume is shown, so it is no surprise."""
        model, state = self._kind, self.state
        if self.offer.referee_only:
            fight = await run.io_bound(lambda: self._sitting.encounter.state)
            model = await run.io_bound(tailored, self._kind, fight.game, state.values)
            state.merge(present_value(self._kind, fight, state.values))
        elif issubclass(model, Attack):
            state.assume(defaults)
        elif not state.values:
            state.assume(defaults)
            self._turn_to_foe()
        self._model = model
        self._draw()

    def refresh(self, defaults: Data) -> None:
        """Follow the fight: its names, its lists, and what it assumes of the chosen target and weapon."""
        if issubclass(kind := self._kind, Attack):
            fields = {*kind.target_fields, *kind.weapon_fields} - set(kind.aiming_fields)
            if self.state.assume({key: defaults[key] for key in fields & defaults.keys()}):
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
            self._targets.show(self._sitting.look.view, self._actor, chosen)

    def _aim(self, targets: list[str]) -> None:
        self.state.aim(targets)
        self.fill({})

    def _turn_to_foe(self) -> None:
        view = self._sitting.look.view
        for field in naming_fields(self._kind, "combatant") if self._foe and self._actor else ():
            assumed = self.state.values.get(field)
            if isinstance(assumed, str) and is_foe(view, self._actor or "", assumed):
                self.state.merge({field: self._foe})
                self._on_change()

    def _shown(self) -> list[str]:
        elsewhere = (*self.state.fixed, *(["targets"] if self._targets else []))
        return [field for field in self.offer.fields if field not in elsewhere]

    def _first(self) -> Collection[str]:
        if issubclass(self._kind, Attack):
            # A list is a plan, and at the table its choices are asked for as they come up.
            usual = usual_attack_fields(self._sitting.look.game) - set(self._kind.opening_fields)
            return [field for field in usual if not _holds_several(self._kind, field)]
        return self.offer.fields if self.offer.referee_only else ()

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
                    labels=labels(self._kind, self._sitting.look.view),
                )

    def _choices_for(self, field: str, values: Data) -> Choices | None:
        given = {**values, **self.state.fixed}
        return self._choices.of(self._kind, field, given) if self._choices else None

    def _names(self, kind: str, field: str, values: Data) -> list[str]:
        combatants = self._sitting.look.view.combatants
        if kind == "combatant":
            return list(combatants)
        try:
            action = self._kind.model_construct(None, **values, **self.state.fixed)
            return list(combatants[action.weapon_owner(field)].weapons)
        except (AttributeError, LookupError):  # Whose weapon it is has not been filled in.
            return []

    def _edited(self, values: dict[str, Any]) -> None:
        before, self.state.values = self.state.values, values
        if any(before.get(key) != values.get(key) for key in TAILORED_BY.get(self._kind, ())):
            self._model = None
        elif issubclass(self._kind, Attack) and before.get("weapon") != values.get("weapon"):
            self.state.choose_weapon(values.get("weapon"))
            self._draw()
        self._on_change()
