"""Putting one action together: its form, what it would come to, and the ways to take it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import run

from fracas.core.errors import FracasError
from fracas.core.spec import Data
from fracas.service.fights.preview import Forecast, Preview, forecast, preview
from fracas.service.fights.results import ActionResult
from fracas.web.forms.control import Control
from fracas.web.latest import Latest
from fracas.web.messages import worded
from fracas.web.parts import Tone, box, button, labelled, notice
from fracas.web.table.action_form import ActionForm
from fracas.web.table.chances import Chances
from fracas.web.table.form_memory import FormState
from fracas.web.table.pieces import Patch, action_words, changes
from fracas.web.table.sitting import Sitting

_REROLL = "After an undo the same dice fall again, unless this is ticked."


class Composer:
    """`on_detour` is called with the action, and its fields, that would lead toward a refused one."""

    def __init__(
        self,
        sitting: Sitting,
        state: FormState,
        *,
        on_taken: Callable[[ActionResult], Any],
        actor: str | None = None,
        foe: str | None = None,
        on_sending: Callable[[], Any] = lambda: None,
        on_preview: Callable[[Preview | None, Forecast | None], Any] = lambda preview, forecast: None,
        on_detour: Callable[[str, Data], Any] = lambda action, fields: None,
    ) -> None:
        self.offer = state.offer
        self._sitting = sitting
        self._on_taken = on_taken
        self._on_sending = on_sending
        self._on_preview = on_preview
        self._on_detour = on_detour
        self._previewed: Preview | None = None
        with box("stack composer") as self._element:
            self.form = ActionForm(sitting, state, actor, foe, self.recheck)
            self._chances = Chances()
            self._remark = Patch(box("stack tight"))
            with box("cluster composer-buttons"):
                self._take = changes(button("", kind="primary"), partial(self._go, real_dice=False))
                self._real = changes(
                    button("Use real dice", icon="touch_app"), partial(self._go, real_dice=True)
                )
                self._overrule = Control("flag", "Overrule", False, lambda _: self.recheck())
                self._reroll = Control("flag", "Reroll", False, help=_REROLL)
        self._element.visible = False
        self._previewing, self._forecasting = Latest(self._preview), Latest(self._forecast)
        self.recheck()

    def recheck(self) -> None:
        self._chances.wait()
        self._previewing.ask()

    @property
    def _overruling(self) -> bool:
        return self._overrule.visible and bool(self._overrule.value)

    async def _preview(self) -> None:
        sitting, found, trouble = self._sitting, None, ""
        try:
            await self.form.read_choices()
            found = await run.io_bound(preview, sitting.path, sitting.viewer, self.offer.id, self.form.fields)
        except FracasError as error:
            # A dialog that is half filled in is not wrong yet. It is told so when it is sent.
            trouble = "" if self.offer.referee_only else sitting.words_for(error, self.offer)
        if not self.form.fitted:
            await self.form.fit(found.fields if found else {})
        if not (self._element.is_deleted or self._previewing.outdated):
            self._show(found, trouble)

    def _show(self, found: Preview | None, trouble: str) -> None:
        self._previewed = found
        self.form.refresh(found.fields if found else {})
        referee = self._sitting.viewer.referee
        rolls, refusal = (found.rolls, found.refusal) if found else (False, None)
        if found and (caution := refusal or found.warning):
            self._say(worded(caution), "warn", found.detour)
        else:
            self._say(trouble, "plain")
        self._take.text, self._take.icon = ("Roll", "casino") if rolls else ("Confirm", "check")
        labelled(self._take, f"{self._take.text}: {action_words(self.offer.id)}")
        self._real.visible = rolls
        self._overrule.visible = referee and bool(refusal)
        self._reroll.visible = referee and rolls and self._sitting.rewound
        self._take.enabled = self._real.enabled = not refusal or self._overruling
        self._element.visible = True
        self._on_preview(found, None)
        if self._has_odds():
            self._forecasting.ask()
        else:
            self._chances.show(None)

    def _has_odds(self) -> bool:
        possible = self._previewed is not None and self._take.enabled
        return possible and self._sitting.viewer.referee and not self.offer.referee_only

    async def _forecast(self) -> None:
        sitting, found, trouble = self._sitting, None, ""
        try:
            found = await sitting.host.workers.run(forecast, sitting.path, self.offer.id, self.form.fields)
        except FracasError as error:
            trouble = f"No odds: {worded(error)}"
        if self._has_odds() and not (self._element.is_deleted or self._forecasting.outdated):
            self._chances.show(found, trouble)
            self._on_preview(self._previewed, found)

    def _say(self, words: str, tone: Tone = "bad", detour: tuple[str, Data] | None = None) -> None:
        if not self._element.is_deleted:
            self._remark.show(self._draw_remark, words, tone, detour)

    def _draw_remark(self, words: str, tone: Tone, detour: tuple[str, Data] | None) -> None:
        if words:
            notice(words, tone)
        if detour:
            button(f"{action_words(detour[0])} first", partial(self._on_detour, *detour), icon="turn_right")

    async def _go(self, revision: int, *, real_dice: bool) -> None:
        self._on_sending()
        result = await self._sitting.act(
            self.offer.id,
            self.form.fields,
            revision,
            real_dice=real_dice,
            overrule=self._overruling,
            reroll=self._reroll.visible and bool(self._reroll.value),
            complain=self._say,
        )
        if result:
            self._on_taken(result)
