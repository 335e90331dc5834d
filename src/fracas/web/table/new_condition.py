"""The dialog in which the game master makes a condition in mid-fight, such as "+1 Boost"."""

from typing import Any

from nicegui import run

from fracas.core.data_traits.vocabulary import CONDITION
from fracas.core.gm_homebrew import AddHomebrew
from fracas.core.wording import counted, possessive
from fracas.service.text import heading
from fracas.web.forms.control import Control
from fracas.web.homebrew_editor import HomebrewEditor
from fracas.web.parts import box, button, dialog, labelled, prose, text
from fracas.web.table.session import TableSession
from fracas.web.table.widgets import Redrawable, action_label, on_press

_NOBODY, _UNTIL_ENDED = "", 0
_TURNS = (1, 2, 3, 4, 5, 10)
_TICKS = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30)


class NewConditionDialog:
    """It starts with one modifier and a duration. More options swaps those for the whole homebrew editor."""

    def __init__(self, session: TableSession, who: str | None) -> None:
        self._session = session
        self._editor: HomebrewEditor | None = None
        view, registry = session.data.view, session.data.game.registry
        assert registry.vocabulary
        names = registry.vocabulary.kinds[CONDITION].modifiers
        self._helps = {name: registry.vocabulary.modifiers[name].help for name in names}
        holders = {name: name for name in view.combatants} | {_NOBODY: "Nobody yet"}
        label = action_label(AddHomebrew.id)
        with dialog(label) as self._dialog:
            self._dialog.props("no-backdrop-dismiss")  # A stray tap must not lose what has been typed.
            with box("fields roomy"):
                self._who = Control("choice", "Who gets it", who or _NOBODY, self._refresh, options=holders)
                self._lasts = Control("choice", "How long", 1, self._refresh, options=self._durations())
            with box("stack tight") as self._definition:
                with box("fields roomy"):
                    self._amount = Control("number", "Amount", 1, self._refresh)
                    modifiers = {name: heading(name) for name in names}
                    self._modifier = Control(
                        "choice", "Added to", next(iter(names)), self._refresh, options=modifiers
                    )
                    self._name = Control("text", "Name", "", self._refresh)
                self._help = text("", "small muted")
                self._sentence = text("").props("role=status")
                with box("cluster"):
                    button("More options", self._open_editor, icon="tune", kind="quiet")
            self._error = Redrawable(box())
            with box("cluster submit-buttons"):
                confirm = on_press(button("Confirm", icon="check", kind="primary"), self._submit)
                labelled(confirm, f"Confirm: {label}")
        self._refresh()

    def _durations(self) -> dict[int, str]:
        view = self._session.data.view
        if view.clock:
            timed = {ticks: counted(ticks, heading(view.tick)) for ticks in _TICKS}
        else:
            timed = {turns: f"Their next {turns} turns" for turns in _TURNS}
            timed[1] = "Their next turn"
        return timed | {_UNTIL_ENDED: "Until it is ended"}

    def _default_name(self) -> str:
        return f"{self._amount.value or 0:+} {heading(self._modifier.value)}"

    def _row(self) -> dict[str, Any]:
        if self._editor:
            return self._editor.values
        name = self._name.value.strip() or self._default_name()
        return {"name": name, "kind": CONDITION, "modifiers": {self._modifier.value: self._amount.value}}

    def _refresh(self, _: object = None) -> None:
        self._lasts.visible = self._who.value != _NOBODY
        self._error.show_notice("")
        if self._editor:
            return
        self._name.props["placeholder"] = self._default_name()
        self._help.text = f"{heading(self._modifier.value)}: {prose(self._helps[self._modifier.value])}"
        self._sentence.text = self._describe()

    def _describe(self) -> str:
        who, lasts, view = self._who.value, self._lasts.value, self._session.data.view
        if who == _NOBODY:
            return "Add condition will offer it for the rest of this fight."
        if lasts == _UNTIL_ENDED:
            duration = "until it is ended"
        elif view.clock:
            duration = f"for {counted(lasts, heading(view.tick))}"
        else:
            duration = f"until the end of {possessive(who)} next {'turn' if lasts == 1 else f'{lasts} turns'}"
        return f"{who} gets {self._default_name()} {duration}."

    async def _open_editor(self) -> None:
        game = await run.io_bound(lambda: self._session.encounter.state.game)
        row = self._row()
        # The default name would be untrue once the modifiers are edited.
        row["name"] = self._name.value.strip()
        with self._definition.clear():
            given = {key: value for key, value in row.items() if value}
            self._editor = HomebrewEditor(game, given, self._refresh)

    async def _submit(self, revision: int) -> None:
        if self._editor and not self._editor.check():
            return
        if not (self._editor or self._amount.value):
            self._error.show_notice("Give an amount other than 0.")
            return
        fields: dict[str, Any] = {"homebrew": self._row()}
        if self._who.value != _NOBODY:
            fields |= {"who": self._who.value, "lasts": self._lasts.value or None}
        if await self._session.act(AddHomebrew.id, fields, revision, show_error=self._error.show_notice):
            self._dialog.close()
