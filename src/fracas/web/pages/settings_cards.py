"""The cards for what belongs to a whole setup: its homebrew, and its game's settings."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui
from nicegui.events import UploadEventArguments

from fracas.core import limits
from fracas.core.homebrew import row_value, with_homebrew
from fracas.core.wording import counted
from fracas.formats.scenario_file import to_toml
from fracas.service.pages.homebrew import row_mistakes, trait_of
from fracas.service.pages.mistakes import mistake_of
from fracas.service.pages.scenario_upload import read_house_rules
from fracas.service.text import heading
from fracas.web.forms.form import Form
from fracas.web.long_work import while_page_is_open
from fracas.web.messages import worded
from fracas.web.pages.homebrew_dialog import HomebrewDialog
from fracas.web.parts import (
    badge,
    box,
    button,
    card,
    confirm,
    file_button,
    fold,
    heading_case,
    icon_button,
    mistakes_shown,
    mistakes_toasted,
    notice,
    prose,
    refuse_large_files,
    remove_button,
    text,
    toast,
)
from fracas.web.setup_page import PageContext


def settings_card(context: PageContext, on_change: Callable[[], Any]) -> None:
    draft = context.draft

    def mark() -> None:
        form.mark(mistake_of(draft.game.setting.read, draft.setting))

    def changed(values: dict[str, Any]) -> None:
        draft.setting = values
        mark()
        on_change()

    with card(), fold("House rules and other settings").classes("all-explained"):
        form = Form(draft.game.setting, draft.setting, changed, hidden=["homebrew"])
    mark()


class HomebrewCard:
    """`on_change` redraws the page, since the traits that its forms know have changed."""

    def __init__(self, context: PageContext, on_change: Callable[[], Any]) -> None:
        self._context, self._draft = context, context.draft
        self._on_change = on_change
        with card("Homebrew") as frame:
            self._rows = box("stack tight")
            self._load_status = box()
            with box("cluster"):
                self._make = button("Make a trait", lambda: self._edit(len(self._draft.homebrew)), icon="add")
                self._make.classes("once").visible = bool(self._draft.game.registry.vocabulary)
                self._upload = ui.upload(
                    auto_upload=True,
                    max_file_size=limits.FILE_BYTES.most,
                    on_upload=self._load,
                    on_rejected=lambda: refuse_large_files(self._load_status),
                ).classes("hidden")
                file_button("Load a file", self._upload, kind="quiet")
                self._download = button("Download them", self._save, icon="download", kind="quiet")
        frame.visible = self._make.visible or bool(self._draft.homebrew)
        self._draw()

    def _draw(self) -> None:
        game, rows = self._draft.game, self._draft.homebrew
        mistakes = row_mistakes(game, rows)
        self._download.visible = bool(rows)
        with self._rows.clear():
            if not rows:
                text("Traits and conditions of your own work wherever the game's do.", "small muted")
            with box("results", "ul"):
                for index in range(len(rows)):
                    self._row(index, worded(mistakes[index]) if index in mistakes else "")
            if not mistakes and (together := mistake_of(with_homebrew, game, rows)):
                notice(worded(together), "warn")

    def _row(self, index: int, mistake: str) -> None:
        game, row = self._draft.game, self._draft.homebrew[index]
        name, trait = row_value(row, "name") or "(no name)", trait_of(game, row)
        with box("result unbroken", "li"):
            with box("grow"):
                with box("cluster"):
                    text(name, "strong", "span")
                    text(heading(row_value(row, "kind")), "small muted", "span")
                    if trait and any(each.name == trait.name for each in game.registry.replaced):
                        badge("Replaces the game's own", "warn")
                if mistake:
                    text(heading_case(mistake), "small mistake")
                elif trait:
                    text(prose(trait.summary()), "small muted")
            if self._make.visible:
                icon_button("edit", f"Edit {name}", partial(self._edit, index)).classes("once")
            words = "Whoever has it keeps its name, which then means nothing or the game's own trait."
            remove = partial(confirm, f"Remove {name}?", words, "Remove it", partial(self._remove, row))
            remove_button(f"Remove {name}", remove)

    def _changed(self) -> None:
        self._draw()
        self._on_change()

    def _edit(self, index: int) -> None:
        with mistakes_toasted():
            limits.HOMEBREW.check(index + 1)
            HomebrewDialog(self._context, index, self._changed)

    def _remove(self, row: object) -> None:
        self._draft.set_homebrew([each for each in self._draft.homebrew if each is not row])
        self._changed()

    async def _load(self, event: UploadEventArguments) -> None:
        name, content = event.file.name, await event.file.read()
        self._upload.reset()
        with while_page_is_open(), mistakes_shown(self._load_status):
            found = await self._context.host.workers.run(read_house_rules, name, content, self._draft.game.id)
            self._draft.add_homebrew(found.rows)
            toast(f"Loaded {counted(len(found.rows), 'trait')}.")
            self._changed()

    def _save(self) -> None:
        rules = to_toml({"game": self._draft.game.id, "homebrew": self._draft.homebrew})
        ui.download.content(rules, "house-rules.toml")
