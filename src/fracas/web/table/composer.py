"""Putting one action together: its form, what it would come to, and the ways to take it."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from nicegui import run

from fracas.core.actions import Action, Attack, naming_fields
from fracas.core.combatant import Point
from fracas.core.errors import FracasError
from fracas.core.spec import Data
from fracas.service.fights.menu import Offer
from fracas.service.fights.preview import Forecast, Preview, forecast, preview
from fracas.service.fights.results import ActionResult
from fracas.web.forms.control import Control
from fracas.web.forms.field_types import Kind, table_type
from fracas.web.forms.form import Form
from fracas.web.latest import Latest
from fracas.web.parts import Tone, box, button, notice, text
from fracas.web.table.chances import Chances
from fracas.web.table.pieces import Patch, action_words, changes
from fracas.web.table.sitting import Sitting
from fracas.web.table.tailoring import present_value, tailored


class OnPreview(Protocol):
    def __call__(self, preview: Preview | None, forecast: Forecast | None) -> None: ...


def point_field(offer: Offer) -> str | None:
    """The field, if any, that is a place on the map."""
    fields = table_type(offer.model).fields
    forms = ((name, form) for name in offer.fields for form in fields[name].forms)
    rows = ((name, form.cells) for name, form in forms if form.kind is Kind.ROW)
    return next((name for name, cells in rows if [cell.kind for cell in cells] == [Kind.NUMBER] * 2), None)


class Composer:
    """`fixed` are fields that go with it, and that its form does not show."""

    def __init__(
        self,
        sitting: Sitting,
        offer: Offer,
        values: Data,
        *,
        on_taken: Callable[[ActionResult], Any],
        fixed: Data | None = None,
        on_preview: OnPreview = lambda preview, forecast: None,
    ) -> None:
        self.offer = offer
        self._sitting = sitting
        self._values = dict(values)
        self._fixed = dict(fixed or {})
        self._on_taken = on_taken
        self._on_preview = on_preview
        self._model: type[Action] | None = None
        self._refused = False
        with box("stack composer") as self.element:
            text(offer.help.replace("`", ""), "small muted")
            self._form_box = box()
            self._chances = Chances()
            self._remark = Patch(box())
            self._buttons()
        self._previewing, self._forecasting = Latest(self._preview), Latest(self._forecast)
        self._previewed: Preview | None = None
        self.recheck()

    @property
    def fields(self) -> dict[str, Any]:
        return {**self._values, **self._fixed}

    def recheck(self) -> None:
        self._chances.wait()
        self._previewing.ask()

    def fill(self, given: Data) -> None:
        """Set some fields. None empties one."""
        self._values = {key: value for key, value in {**self._values, **given}.items() if value is not None}
        self._draw_form()
        self.recheck()

    def aim_at(self, name: str) -> None:
        fields = [
            each for each in naming_fields(self.offer.model, "combatant") if each in self._shown_fields()
        ]
        if fields:
            several = table_type(self.offer.model).fields[fields[0]].forms[0].kind is Kind.LIST
            self.fill({point_field(self.offer) or "": None, fields[0]: [name] if several else name})

    def point_to(self, point: Point) -> None:
        if field := point_field(self.offer):
            kind = self.offer.model
            others = kind.aiming_fields if issubclass(kind, Attack) else naming_fields(kind, "combatant")
            self.fill({**dict.fromkeys(others), field: list(point)})

    def _buttons(self) -> None:
        with box("cluster composer-buttons") as self._foot:
            self._take = changes(button("", kind="primary"), partial(self._go, real_dice=False))
            self._real = changes(button("Use real dice", icon="touch_app"), partial(self._go, real_dice=True))
            self._overrule = Control("flag", "Overrule", False, lambda _: self._enable())
            self._reroll = Control(
                "flag", "Reroll", False, help="After an undo the same dice fall, unless this is set."
            )
        self._foot.visible = False

    def _enable(self) -> None:
        self._take.enabled = self._real.enabled = not self._refused or bool(self._overrule.value)

    def _shown_fields(self) -> list[str]:
        kind = self.offer.model
        opening = kind.opening_fields if issubclass(kind, Attack) else ()
        return [name for name in self.offer.fields if name not in (*self._fixed, *opening)]

    def _draw_form(self) -> None:
        if self._model is None or self.element.is_deleted:
            return
        hidden = self._model.model_fields.keys() - self._shown_fields()
        with self._form_box.clear():
            if self._shown_fields():
                first = self.offer.fields if self.offer.referee_only else ()
                Form(self._model, self._values, self._edited, first=first, hidden=hidden, names=self._names)

    def _names(self, kind: str, field: str, values: Data) -> list[str]:
        combatants, model = self._sitting.look.view.combatants, self.offer.model
        actor = self._fixed.get(model.actor_field or "", self._sitting.viewer.player)
        if kind == "combatant":
            return sorted(combatants, key=lambda name: self._remoteness(name, actor))
        try:
            action = model.model_construct(**{model.actor_field or "who": actor, **values})
            return list(combatants[action.weapon_owner(field)].weapons)
        except (
            AttributeError,
            LookupError,
        ):  # The field that says whose weapon it is has not been filled in.
            return []

    def _remoteness(self, name: str, actor: str | None) -> tuple[bool, bool, bool]:
        """Foes who stand come first among the targets."""
        combatants = self._sitting.look.view.combatants
        if actor is None or actor not in combatants:
            return False, False, False
        return name == actor, combatants[name].defeated, combatants[name].side == combatants[actor].side

    def _edited(self, values: dict[str, Any]) -> None:
        before, self._values = self._values, values
        point = point_field(self.offer)
        if point in before and before.get("targets") != values.get("targets"):
            self.fill({point: None})
        if any(before.get(key) != values.get(key) for key in ("who", "key")):
            self._model = None
        self.recheck()

    async def _preview(self) -> None:
        sitting, found = self._sitting, None
        try:
            if self._model is None and self.offer.referee_only:
                await self._tailor()
            found = await run.io_bound(preview, sitting.path, sitting.viewer, self.offer.id, self.fields)
            remark = found.refusal or ""
        except FracasError as error:
            # A dialog that has only just opened is not wrong yet. It is told so when it is sent.
            remark = "" if self.offer.referee_only else sitting.words_for(error)
        if self.element.is_deleted or (self._previewing.outdated and self._model):
            return
        if self._model is None:
            self._model = self.offer.model
            defaults = found.fields if found and not self._values else {}
            self._values |= {key: value for key, value in defaults.items() if key in self._shown_fields()}
            self._draw_form()
        self._show(found, remark)

    async def _tailor(self) -> None:
        fight = await run.io_bound(lambda: self._sitting.encounter.state)
        self._model = await run.io_bound(tailored, self.offer.model, fight, self._values)
        values = self._values | present_value(self.offer.model, fight, self._values)
        self._values = {key: value for key, value in values.items() if value is not None}
        self._draw_form()

    def _show(self, found: Preview | None, remark: str) -> None:
        referee, rolls = self._sitting.viewer.referee, bool(found and found.rolls)
        self._previewed, self._refused = found, bool(found and found.refusal)
        self._say(remark, "warn" if found else "plain")
        self._take.text, self._take.icon = ("Roll", "casino") if rolls else ("Confirm", "check")
        self._take.props["aria-label"] = f"{self._take.text}: {action_words(self.offer.id)}"
        self._real.visible = rolls
        self._overrule.visible = referee and self._refused
        self._reroll.visible = referee and rolls
        self._foot.visible = True
        self._enable()
        self._on_preview(found, None)
        if found and referee and self.offer.model.actor_field and not self.offer.referee_only:
            self._forecasting.ask()
        else:
            self._chances.show(None)

    async def _forecast(self) -> None:
        sitting, found, trouble = self._sitting, None, ""
        try:
            found = await sitting.host.workers.run(forecast, sitting.path, self.offer.id, self.fields)
        except FracasError as error:
            trouble = f"No odds: {error}"
        if self._previewed and not (self.element.is_deleted or self._forecasting.outdated):
            self._chances.show(found, trouble)
            self._on_preview(self._previewed, found)

    def _say(self, words: str, tone: Tone = "bad") -> None:
        if not self.element.is_deleted:
            self._remark.show(lambda words, tone: words and notice(words, tone), words, tone)

    async def _go(self, revision: int, *, real_dice: bool) -> None:
        result = await self._sitting.act(
            self.offer.id,
            self.fields,
            revision,
            real_dice=real_dice,
            overrule=self._refused and bool(self._overrule.value),
            reroll=self._reroll.visible and bool(self._reroll.value),
            complain=self._say,
        )
        if result:
            self._on_taken(result)
