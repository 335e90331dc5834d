"""What the pages that work on one setup have in common."""

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from fastapi import Request
from nicegui import ui

from fracas.api.host import Host
from fracas.core.errors import FracasError
from fracas.core.game import Game
from fracas.core.registry import find_game, game_ids
from fracas.formats.scenario_file import to_toml
from fracas.service.drafts import Draft
from fracas.service.library import Library
from fracas.service.text import heading
from fracas.web.address import example_address, pack, setup_in, travels
from fracas.web.forms.control import Control
from fracas.web.forms.form import Form
from fracas.web.parts import box, card, fold, icon_button, notice, toast
from fracas.web.shell import page_heading, shell


@dataclass(frozen=True)
class Bench:
    host: Host
    library: Library
    draft: Draft
    path: str
    query: Mapping[str, str]

    def heading(self, title: str, lead: str) -> None:
        """The title, and the ways to change, share and keep the setup."""
        game = self.draft.game
        with page_heading(title, lead), box("cluster bottom toolbar"):
            Control("choice", "Game", game.id, self._open_game, options=game_titles())
            examples = {None: "Choose…"} | {name: heading(name.replace("-", " ")) for name in game.examples()}
            Control("choice", "Example", None, self._open_example, options=examples)
            with box("cluster"):
                icon_button("link", "Copy a link to this setup", self._copy_link)
                icon_button("download", "Download as a scenario file", self._download)

    def setting_card(self, on_change: Callable[[], Any]) -> None:
        def changed(values: dict[str, Any]) -> None:
            self.draft.setting = values
            on_change()

        with card(), fold("House rules and other settings").classes("all-explained"):
            Form(self.draft.game.setting, self.draft.setting, changed)

    def _open_game(self, game: str) -> None:
        ui.navigate.to(example_address(self.path, game))

    def _open_example(self, name: str | None) -> None:
        if name:
            ui.navigate.to(example_address(self.path, self.draft.game.id, name))

    def _copy_link(self) -> None:
        if travels(pack(self.draft)):
            ui.run_javascript("copyText(location.href)")
            toast("The link is copied.")
        else:
            toast("This setup is too large for a link. Download it, and share the file.")

    def _download(self) -> None:
        ui.download.content(to_toml(self.draft.to_dict()), f"{self.draft.game.id}-scenario.toml")


def bench_page(host: Host, library: Library, path: str, title: str, build: Callable[[Bench], object]) -> None:
    """Serve a page whose address holds its setup."""

    @ui.page(path, response_timeout=30)
    def page(request: Request) -> None:
        with shell(title, path), box() as content:
            try:
                build(Bench(host, library, setup_in(request.query_params), path, request.query_params))
            except FracasError as error:
                content.clear()
                page_heading(title)
                notice(str(error), "bad")
                ui.link("Start from an example", path)


def game_titles() -> dict[str, str]:
    return {game: find_game(game).title for game in game_ids()}


@cache
def usual_sheet_fields(game: Game) -> frozenset[str]:
    """A game's starter example shows which fields matter most."""
    starter = tomllib.loads(next(iter(game.examples().values())))
    return frozenset(key for each in starter["combatants"] for key in game.sheet.respell(each))


@cache
def usual_attack_fields(game: Game) -> frozenset[str]:
    starter = tomllib.loads(next(iter(game.examples().values())))
    return frozenset((*game.attack.respell(starter.get("attack", {})), *game.attack.opening_fields))
