"""What the pages that work on one setup have in common."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial

from fastapi import Request
from nicegui import ui

from fracas.api.host import Host
from fracas.core.errors import FracasError
from fracas.core.game import Game
from fracas.core.registry import find_game, game_ids
from fracas.formats.scenario_file import to_toml
from fracas.service.pages.drafts import Draft
from fracas.service.pages.library import example_title
from fracas.service.scenarios import example
from fracas.web.address import address, example_address, is_self_contained, pack, setup_in
from fracas.web.forms.field_types import point_among
from fracas.web.library import Library
from fracas.web.messages import worded
from fracas.web.parts import (
    box,
    button,
    copy_link,
    dialog,
    icon_button,
    labelled,
    notice,
    text,
    toast,
)
from fracas.web.shell import page_heading, shell

_OPTIONS = ("turns", "pinned", "pinned_turns", "name", "real_dice", "survivors", "campaign", "encounter")


@dataclass(frozen=True)
class PageContext:
    """The setup of one open page, and what the page needs to work on it."""

    host: Host
    library: Library
    draft: Draft
    path: str
    query: Mapping[str, str]
    options: dict[str, str]
    """The choices that are not part of a scenario, but go from page to page with the setup."""

    def address(self, path: str, draft: Draft | None = None, /, **others: object) -> str:
        return address(path, draft or self.draft, **self.options, **others)

    def update_address(self, **others: object) -> None:
        """Put the setup, as it is at this moment, into the page's address."""
        ui.navigate.history.replace(self.address(self.path, **others))

    def set_options(self, **changes: object) -> None:
        """Change some of `options`. An empty one is dropped."""
        for key, value in changes.items():
            self.options.pop(key, None)
            if value:
                self.options[key] = str(value)
        self.update_address()

    def heading(self, title: str, lead: str) -> None:
        """The title, and the ways to change, share and keep the setup."""
        with page_heading(title, lead).classes("toolbar"):
            change = button(self.draft.game.title, self._offer_examples, icon="swap_horiz")
            labelled(change, f"{self.draft.game.title}: change the game or the example")
            icon_button("link", "Copy a link to this setup", self._copy_link)
            icon_button("download", "Download as a scenario file", self._download)

    def _offer_examples(self) -> None:
        with dialog("Change the game or the example"):
            text(
                "An example takes the place of this setup. The browser's Back button returns to it.", "muted"
            )
            if self.draft.homebrew:
                text(f"Your homebrew goes along to an example of {self.draft.game.title}.", "muted")
            for game in map(find_game, game_ids()):
                with box("stack tight"):
                    text(game.title, tag="h3")
                    with box("cluster"):
                        for name in game.examples():
                            opened = partial(self._open_example, game.id, name)
                            made = button(example_title(name), opened)
                            labelled(made, f"{game.title}: {example_title(name)}")

    def _open_example(self, game: str, name: str) -> None:
        homebrew = self.draft.homebrew if game == self.draft.game.id else ()
        ui.navigate.to(example_address(self.path, game, name, homebrew))

    async def _copy_link(self) -> None:
        if is_self_contained(pack(self.draft)):
            await copy_link()
        else:
            toast("This setup is too large for a link. Download it, and share the file.")

    def _download(self) -> None:
        ui.download.content(to_toml(self.draft.to_dict()), f"{self.draft.game.id}-scenario.toml")


def register_setup_page(
    host: Host, library: Library, path: str, title: str, build: Callable[[PageContext], object]
) -> None:
    """Serve a page whose address holds its setup."""

    @ui.page(path, response_timeout=30)
    def page(request: Request) -> None:
        query, context = request.query_params, None
        # The browser waits for this before it leaves, so that its address holds every change made so far.
        ui.on("leaving", lambda: ui.run_javascript("leave()"))
        with shell(title, path), box() as content:
            try:
                options = {key: query[key] for key in _OPTIONS if query.get(key)}
                context = PageContext(host, library, setup_in(query), path, query, options)
                build(context)
            except FracasError as error:
                content.clear()
                page_heading(title)
                notice(worded(error), "bad")
                if context and path != "/encounter":
                    ui.link("Fix it on the Encounter page", context.address("/encounter"))
                ui.link("Start from an example", path)


def game_titles() -> dict[str, str]:
    return {game: find_game(game).title for game in game_ids()}


def usual_sheet_fields(game: Game) -> frozenset[str]:
    """A game's starter example shows which fields matter most."""
    return frozenset(key for each in _starter(game.id).to_dict()["combatants"] for key in each)


def usual_attack_fields(game: Game) -> frozenset[str]:
    """A place is left out, because few attacks need one, and it takes a whole row of the form."""
    opening = game.attack.opening_fields
    return frozenset((*_starter(game.id).attack_fields, *opening)) - {point_among(game.attack, opening)}


_starter = cache(example)
