"""One action's form, with its odds and the buttons that take the action."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import run

from fracas.core.errors import FracasError
from fracas.core.spec import Data
from fracas.core.wording import listed
from fracas.service.fights.preview import Forecast, Preview, forecast, preview
from fracas.service.fights.results import ActionResult
from fracas.web.dice import pool_picture
from fracas.web.forms.control import Control
from fracas.web.messages import worded
from fracas.web.parts import Tone, box, button, labelled, notice
from fracas.web.refresher import Refresher
from fracas.web.table.action_form import ActionForm
from fracas.web.table.form_memory import FormState
from fracas.web.table.keyboard import Key, with_key
from fracas.web.table.odds_summary import OddsSummary
from fracas.web.table.session import TableSession
from fracas.web.table.widgets import Redrawable, action_label, on_press

_REROLL = "After an undo the same dice fall again, unless this is ticked."


class ActionEditor:
    """`on_first_step` is called with an action to take first, such as a reload, and its fields."""

    def __init__(
        self,
        session: TableSession,
        state: FormState,
        *,
        on_taken: Callable[[ActionResult], Any],
        actor: str | None = None,
        foe: str | None = None,
        on_sending: Callable[[], Any] = lambda: None,
        on_preview: Callable[[Preview | None, Forecast | None], Any] = lambda preview, forecast: None,
        on_first_step: Callable[[str, Data], Any] = lambda action, fields: None,
    ) -> None:
        self.offer = state.offer
        self._session = session
        self._on_taken = on_taken
        self._on_sending = on_sending
        self._on_preview = on_preview
        self._on_first_step = on_first_step
        self._previewed: Preview | None = None
        with box("stack action-editor") as self._element:
            self.form = ActionForm(session, state, actor, foe, self.refresh)
            self._pool = Redrawable(box("stack"))
            self._odds = OddsSummary()
            self._proposal = Redrawable(box("stack tight"))
            with box("stack tight action-footer"):
                self._message = Redrawable(box("stack tight"))
                buttons = box("cluster submit-buttons")
            with buttons:
                self._submit_button = on_press(
                    button("", kind="primary"), partial(self._submit, real_dice=False)
                )
                self._real_dice_button = on_press(
                    button("Use real dice", icon="touch_app"), partial(self._submit, real_dice=True)
                )
                if actor:
                    with_key(self._submit_button, Key.ROLL)
                    with_key(self._real_dice_button, Key.REAL_DICE)
                self._overrule = Control("flag", "Overrule", False, lambda _: self.refresh())
                self._reroll = Control("flag", "Reroll", False, help=_REROLL)
        self._element.visible = False
        self._previewing, self._forecasting = Refresher(self._preview), Refresher(self._forecast)
        self.refresh()

    def refresh(self) -> None:
        self._odds.mark_stale()
        self._previewing.request()

    @property
    def _overruling(self) -> bool:
        return self._overrule.visible and bool(self._overrule.value)

    async def _preview(self) -> None:
        session, found, error_text = self._session, None, ""
        try:
            await self.form.read_choices()
            fields, answers = self.form.fields, dict(self.form.state.answers)
            found = await run.io_bound(preview, session.path, session.viewer, self.offer.id, fields, answers)
        except FracasError as error:
            # A dialog may be half filled in, so its errors are shown only when it is submitted.
            error_text = "" if self.offer.gm_only else session.error_text(error, self.offer)
        if not self.form.is_drawn:
            await self.form.draw_for_fight(found)
        if not (self._element.is_deleted or self._previewing.outdated):
            self._show(found, error_text)

    def _show(self, found: Preview | None, error_text: str) -> None:
        self._previewed = found
        self.form.refresh(found)
        self._pool.show(
            partial(pool_picture, self._session.data.game.icons), found.first_roll if found else ""
        )
        is_gm = self._session.viewer.is_gm
        rolls, refusal = (found.rolls, found.refusal) if found else (False, None)
        if found and (caution := refusal or found.warning):
            self._show_message(worded(caution), "warn", found.first_step)
        else:
            self._show_message(error_text, "plain")
        proposed = found.proposed_targets if found else ()
        self._proposal.show(
            self._draw_proposal, tuple(found.fields.get("targets", ())) if found else (), proposed
        )
        self._submit_button.text, self._submit_button.icon = (
            ("Roll", "casino") if rolls else ("Confirm", "check")
        )
        labelled(self._submit_button, f"{self._submit_button.text}: {action_label(self.offer.id)}")
        self._real_dice_button.visible = rolls
        self._overrule.visible = is_gm and bool(refusal)
        self._reroll.visible = is_gm and rolls and self._session.has_undone
        self._submit_button.enabled = self._real_dice_button.enabled = not refusal or self._overruling
        self._element.visible = True
        self._on_preview(found, None)
        if self._has_odds():
            self._forecasting.request()
        else:
            self._odds.show(None)

    def _draw_proposal(self, chosen: tuple[str, ...], proposed: tuple[str, ...]) -> None:
        if proposed:
            notice(f"It would also catch {listed(proposed)}.", "warn")
            button(
                "Add to the targets", partial(self.form.fill, {"targets": [*chosen, *proposed]}), icon="add"
            )

    def _has_odds(self) -> bool:
        possible = self._previewed is not None and self._submit_button.enabled
        return possible and self._session.viewer.is_gm and not self.offer.gm_only

    async def _forecast(self) -> None:
        session, found, error_text = self._session, None, ""
        try:
            fields, answers = self.form.fields, self.form.answers
            found = await session.host.workers.run(forecast, session.path, self.offer.id, fields, answers)
        except FracasError as error:
            error_text = f"No odds: {worded(error)}"
        if self._has_odds() and not (self._element.is_deleted or self._forecasting.outdated):
            self._odds.show(found, error_text)
            self._on_preview(self._previewed, found)

    def _show_message(
        self, words: str, tone: Tone = "bad", first_step: tuple[str, Data] | None = None
    ) -> None:
        if not self._element.is_deleted:
            self._message.show(self._draw_message, words, tone, first_step)

    def _draw_message(self, words: str, tone: Tone, first_step: tuple[str, Data] | None) -> None:
        if words:
            notice(words, tone)
        if first_step:
            button(
                f"{action_label(first_step[0])} first",
                partial(self._on_first_step, *first_step),
                icon="turn_right",
            )

    async def _submit(self, revision: int, *, real_dice: bool) -> None:
        self._on_sending()
        result = await self._session.act(
            self.offer.id,
            self.form.fields,
            revision,
            choices=self.form.answers,
            real_dice=real_dice,
            overrule=self._overruling,
            reroll=self._reroll.visible and bool(self._reroll.value),
            show_error=self._show_message,
        )
        if result:
            self._on_taken(result)
