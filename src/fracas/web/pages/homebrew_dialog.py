"""The dialog in which one of a setup's homebrew traits is written, with what it does to the odds."""

from collections.abc import Callable
from functools import partial
from typing import Any

from fracas.core.errors import FracasError
from fracas.core.homebrew import row_value
from fracas.core.spec import Data
from fracas.service.pages.homebrew import row_mistake, trait_of
from fracas.service.pages.homebrew_preview import TraitPreview, previews
from fracas.web.homebrew_editor import HomebrewEditor
from fracas.web.messages import worded
from fracas.web.odds_panel import show_impact
from fracas.web.parts import box, button, dialog, heading_case, labelled, prose, text
from fracas.web.refresher import Refresher
from fracas.web.setup_page import PageContext


class HomebrewDialog:
    """Each change goes into the setup at once, so closing the dialog in any way keeps it."""

    def __init__(self, context: PageContext, index: int, on_close: Callable[[], Any]) -> None:
        """An `index` past the last row makes a new one."""
        self._context, self._index = context, index
        self._before = context.draft.copy()
        rows = self._before.homebrew
        self._others = rows[:index] + rows[index + 1 :]
        row = rows[index] if index < len(rows) else {}
        self._refresher = Refresher(self._refresh_odds)
        with dialog(
            f"Edit {row_value(row, 'name') or 'the trait'}" if row else "Make a trait"
        ) as self._window:
            self._editor = HomebrewEditor(context.draft.game, row, self._changed, others=self._others)
            with box("stack tight homebrew-preview"):
                with labelled(box("stack tight", "section"), "What it does"):
                    self._preview = box("stack tight").props("role=status")
                with box("cluster"):
                    button("Done", self._window.close, kind="primary")
                    button("Discard the changes" if row else "Discard it", self._discard, kind="quiet")
        self._window.on_value_change(lambda _: on_close())
        if row:
            self._editor.check()
        self._refresher.request()

    def _changed(self, row: Data) -> None:
        rows = list(self._others)
        if row.keys() - {"kind"}:
            rows.insert(self._index, dict(row))
        self._context.draft.set_homebrew(rows)
        self._context.update_address()
        self._preview.classes("stale")
        self._refresher.request()

    def _discard(self) -> None:
        self._context.draft.set_homebrew(self._before.homebrew)
        self._window.close()

    def _give(self, setup: Data) -> None:
        """The button is from the last preview, so it waits if the trait has changed since."""
        if "stale" not in self._preview.classes:
            self._context.draft.combatants[:] = setup["combatants"]
            self._window.close()

    async def _refresh_odds(self) -> None:
        draft, row = self._context.draft, self._editor.values
        found: list[TraitPreview] = []
        if "name" not in row:
            words = "Give it a name, and its effect on this attack shows here."
        elif row_mistake(draft.game, row, self._others):
            words = "Fix the marked field, and its effect on this attack shows here."
        else:
            trait = trait_of(draft.game, row)
            words = prose(trait.summary()) if trait else ""
            try:
                found = await self._context.host.workers.run(
                    previews, self._before.to_dict(), draft.homebrew, self._index
                )
            except FracasError as error:
                words = f"{words} There are no odds yet. {heading_case(worded(error))}"
        if not self._refresher.outdated and not self._preview.is_deleted:
            self._show(words, found)

    def _show(self, words: str, found: list[TraitPreview]) -> None:
        with self._preview.clear().classes(remove="stale"):
            text(words, "small muted")
            with box("results", "ul"):
                for holder, impact, setup in found:
                    with box("result unbroken", "li"):
                        with box("grow"):
                            text(f"If {holder} has it" if holder else "As the setup stands", "small strong")
                            show_impact(text(""), impact)
                        if setup and not impact.mistake:
                            labelled(button("Give it", partial(self._give, setup)), f"Give it to {holder}")
