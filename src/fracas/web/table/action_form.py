"""The fields of one action, as they are typed, tapped, or pointed out on the map."""

from collections.abc import Callable, Collection
from typing import Any

from nicegui import run
from pydantic_core import to_jsonable_python

from fracas.core.actions import Action, Attack, naming_fields
from fracas.core.combatant import Point
from fracas.core.spec import Data
from fracas.service.fights.menu import Offer
from fracas.web.forms.field_types import Kind, point_among, table_type
from fracas.web.forms.form import Form
from fracas.web.parts import box
from fracas.web.table.sitting import Sitting
from fracas.web.table.tailoring import present_value, tailored
from fracas.web.table.targets import Targets
from fracas.web.workbench import usual_attack_fields

_TAILORED_BY = ("who", "key")


def point_field(offer: Offer) -> str | None:
    return point_among(offer.model, offer.fields)


def _holds_several(kind: type[Action], field: str) -> bool:
    return any(form.kind is Kind.LIST for form in table_type(kind).fields[field].forms)


class ActionForm:
    """With an `actor`, it does not ask who acts. It is empty until it has been `fitted`."""

    def __init__(
        self, sitting: Sitting, offer: Offer, actor: str | None, values: Data, on_change: Callable[[], Any]
    ) -> None:
        self.offer = offer
        self._sitting = sitting
        self._kind = offer.model
        self._actor = actor
        self._fixed = {offer.model.actor_field: actor} if actor and offer.model.actor_field else {}
        self._values = {key: value for key, value in values.items() if key not in self._fixed}
        self._emptied: dict[str, Any] = {}
        """What to send for an emptied field, where leaving it out would bring back the scenario's."""
        self._on_change = on_change
        self._model: type[Action] | None = None
        self._targets = Targets(self._aim) if actor and issubclass(offer.model, Attack) else None
        self._box = box()

    @property
    def fields(self) -> dict[str, Any]:
        return {**self._emptied, **self._values, **self._fixed}

    @property
    def fitted(self) -> bool:
        return self._model is not None

    async def fit(self, defaults: Data) -> None:
        """Draw it for the fight as it stands. What a fight would assume is shown, so it is no surprise."""
        model = self._kind
        if self.offer.referee_only:
            fight = await run.io_bound(lambda: self._sitting.encounter.state)
            model = await run.io_bound(tailored, self._kind, fight, self._values)
            self._merge(present_value(self._kind, fight, self._values))
        elif not self._values:
            self._merge({key: value for key, value in defaults.items() if key not in self._fixed})
            if issubclass(model, Attack):
                assumed = self._values.keys() - model.aiming_fields
                self._emptied = {key: to_jsonable_python(model.model_fields[key].default) for key in assumed}
        self._model = model
        self._draw()

    def fill(self, given: Data) -> None:
        """Set some fields. None empties one."""
        self._merge(given)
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
            chosen = () if point_field(self.offer) in self._values else self._values.get("targets", ())
            self._targets.show(self._sitting.look.view, self._actor, chosen)

    def _aim(self, targets: list[str]) -> None:
        emptied = [point_field(self.offer) or ""]
        if issubclass(self._kind, Attack) and targets[:1] != list(self._values.get("targets", ()))[:1]:
            emptied += self._kind.target_fields  # One target's cover is not the next one's.
        self.fill({**dict.fromkeys(emptied), "targets": targets})

    def _merge(self, given: Data) -> None:
        self._values = {key: value for key, value in {**self._values, **given}.items() if value is not None}

    def _shown(self) -> list[str]:
        elsewhere = (*self._fixed, *(["targets"] if self._targets else []))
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
                Form(
                    self._model,
                    self._values,
                    self._edited,
                    first=self._first(),
                    hidden=hidden,
                    names=self._names,
                )

    def _names(self, kind: str, field: str, values: Data) -> list[str]:
        combatants = self._sitting.look.view.combatants
        if kind == "combatant":
            return list(combatants)
        try:
            action = self._kind.model_construct(None, **values, **self._fixed)
            return list(combatants[action.weapon_owner(field)].weapons)
        except (AttributeError, LookupError):  # Whose weapon it is has not been filled in.
            return []

    def _edited(self, values: dict[str, Any]) -> None:
        before, self._values = self._values, values
        # A list is chosen from once, where text would be redrawn under the cursor at each letter.
        retailor = [
            key for key in _TAILORED_BY if before.get(key) != values.get(key) and self._is_a_list(key)
        ]
        if retailor and self.offer.referee_only:
            self._model = None
        elif issubclass(self._kind, Attack) and before.get("weapon") != values.get("weapon"):
            self._merge(dict.fromkeys(self._kind.weapon_fields))
            self._draw()
        self._on_change()

    def _is_a_list(self, key: str) -> bool:
        form = table_type(self._model or self._kind).fields[key].forms[0]
        return bool(form.names) or form.kind is Kind.CHOICE
