"""The dialog for a plain roll, which the game master or a player can make at any time."""

from functools import partial
from typing import Any

from fracas.core.errors import FracasError
from fracas.core.roll_action import RollDice
from fracas.service.rolls import RollOdds, roll
from fracas.web.forms.control import Control, ControlKind
from fracas.web.messages import worded
from fracas.web.parts import box, button, dialog, heading_case, text
from fracas.web.refresher import Refresher
from fracas.web.table.session import TableSession
from fracas.web.table.widgets import Redrawable, on_press

_GAME_MASTER = ""


class PlainRollDialog:
    """It edits `fields` in place, so that it can open again with the last roll."""

    def __init__(self, session: TableSession, fields: dict[str, Any]) -> None:
        self._session = session
        self._fields = fields
        self._odds = Refresher(self._show_odds)
        view, example = session.data.view, session.data.game.roll_example
        if fields.get("who") not in view.combatants:
            fields.pop("who", None)
        with dialog("Roll dice") as self._dialog:
            with box("fields roomy"):
                self._control("text", "What to roll", "what", placeholder=example and f"Such as {example}")
                self._control("text", "What it is for", "reason", placeholder="Optional")
                if session.viewer.is_gm:
                    everyone = {_GAME_MASTER: "The game master"} | {name: name for name in view.combatants}
                    self._control("choice", "Who rolls", "who", options=everyone)
                    self._control("flag", "In secret", "secret")
            self._summary = text("", "muted").props("role=status")
            self._error = Redrawable(box())
            with box("cluster submit-buttons"):
                on_press(button("Roll", icon="casino", kind="primary"), partial(self._roll, real_dice=False))
                # A fight holds only one question, so real dice cannot be asked for while another waits.
                if not view.waiting:
                    on_press(button("Use real dice", icon="touch_app"), partial(self._roll, real_dice=True))
        self._odds.request()

    def _control(self, kind: ControlKind, label: str, key: str, **options: Any) -> None:
        value = self._fields.get(key, False if kind == "flag" else "")
        Control(kind, label, value, partial(self._edited, key), **options)

    def _edited(self, key: str, value: object) -> None:
        self._fields[key] = value
        self._error.show_notice("")
        if key == "what":
            self._odds.request()

    async def _show_odds(self) -> None:
        """These odds depend on no combatant, so a player may see them."""
        session, summary = self._session, ""
        if what := self._fields.get("what"):
            try:
                summary = (await session.host.workers.run(_odds, session.data.game.id, what)).summary
            except FracasError as error:
                summary = heading_case(worded(error))
        if not (self._odds.outdated or self._summary.is_deleted):
            self._summary.text = summary

    async def _roll(self, _shown: int, *, real_dice: bool) -> None:
        """A plain roll reads nothing from the fight, so it is taken even if the page is behind."""
        if not self._fields.get("what"):
            self._error.show_notice("Say what to roll.")
            return
        given = {key: value for key, value in self._fields.items() if value}
        if await self._session.act(
            RollDice.id, given, None, real_dice=real_dice, show_error=self._error.show_notice
        ):
            self._dialog.close()


def _odds(game: str, what: str) -> RollOdds:
    return roll(game, what, odds=True)
