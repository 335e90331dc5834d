"""The ways in: the campaign, the fight in progress, an example, a pasted stat line, or a dropped file."""

from functools import partial

from fastapi import Request
from nicegui import run, ui
from nicegui.events import MultiUploadEventArguments

from fracas.api.host import Host
from fracas.core import limits
from fracas.core.errors import AmbiguousInput, FracasError, InvalidInput
from fracas.core.game import Game
from fracas.core.homebrew import row_value
from fracas.core.registry import find_game, game_ids
from fracas.core.spec import Data
from fracas.core.wording import counted, listed
from fracas.formats.importers import tools_read
from fracas.service.campaigns.transfer import SUFFIX
from fracas.service.pages.drafts import Draft
from fracas.service.pages.library import (
    WEAPON,
    ImportedFiles,
    LibraryItem,
    example_description,
    example_title,
    game_of_line,
    read_files,
)
from fracas.service.pages.scenario_upload import HouseRules, is_scenario, open_files
from fracas.web.address import address, carried_setup, example_address
from fracas.web.campaign.start_cards import (
    InProgress,
    import_campaign,
    in_progress_cards,
    offer_updates,
    read_in_progress,
)
from fracas.web.forms.control import Control
from fracas.web.library import Library
from fracas.web.long_work import while_page_is_open
from fracas.web.messages import worded
from fracas.web.new_fight import start_fight
from fracas.web.parts import (
    Handler,
    box,
    button,
    card,
    confirm,
    file_button,
    fold,
    labelled,
    mistakes_shown,
    mistakes_toasted,
    notice,
    refuse_large_files,
    text,
    warning_notices,
)
from fracas.web.picker import searchable
from fracas.web.setup_page import game_titles
from fracas.web.shell import shell

_MOST_WARNINGS = 200
_MOST_NAMED = 5
_SAMPLE_LINE = "Such as: Carbine (Ranged [Heavy]; Damage 9; Critical 3; Range [Medium]; Pierce 1)"
_SAMPLE_CHARACTER = "Its name, Stats, Attributes, Weapons and Defects, as the book prints them"


def register(host: Host, library: Library) -> None:
    @ui.page("/", response_timeout=30)
    async def page(request: Request) -> None:
        if library.read_error:  # The file may have been mended since.
            await run.io_bound(library.reload)
        in_progress = await run.io_bound(read_in_progress, host)
        with shell("Start", "/"):
            StartPage(host, library, carried_setup(request.query_params), in_progress)


class StartPage:
    def __init__(
        self, host: Host, library: Library, last_setup: Draft | None, in_progress: InProgress
    ) -> None:
        self._host = host
        self._last_setup = last_setup
        self._library = library
        self._campaigns = in_progress.campaigns
        with box("hero stack tight"):
            text("Will it hit? Is it fair? Roll and see.", tag="h1")
            text("Exact odds for any attack, and fights that explain every number.", "muted")
        in_progress_cards(host, in_progress)
        if last_setup and last_setup.homebrew:
            names = listed(row_value(row, "name") for row in last_setup.homebrew[:_MOST_NAMED])
            more = " and the rest" if last_setup.homebrew[_MOST_NAMED:] else ""
            with notice(
                f"Your homebrew ({names}{more}) goes into whatever you open for {last_setup.game.title}."
            ):
                ui.link("Leave it out", "/")
        with box("split even"):
            self._paste_card()
            self._drop_card()
        self._import_status = box()
        self._imports = box()
        self._show_imports()
        text("Or start from an example", "section-title", "h2")
        with box("tiles").style("--tile: 440px"):
            for game in game_ids():
                self._game_card(find_game(game))

    def _paste_card(self) -> None:
        with card("Paste a weapon's stat line"):
            self._line = Control("line", "Stat line", "", placeholder=_SAMPLE_LINE)
            self._line.on_enter(self._read_line)
            with box("cluster bottom"):
                self._game = Control("choice", "Game", "", options={"": "Work it out", **game_titles()})
                self._game.classes("grow")
                button("See its odds", self._read_line, icon="bar_chart", kind="primary")
            self._line_mistake = box()

    def _drop_card(self) -> None:
        with card("Bring in your files").props("id=import"):
            with box("drop"):
                upload = ui.upload(
                    multiple=True,
                    auto_upload=True,
                    max_total_size=limits.FILE_BYTES.most,
                    on_multi_upload=self._read_files,
                    on_rejected=lambda: refuse_large_files(self._import_status),
                )
                with box("drop-words stack tight"):
                    kinds = listed([*tools_read(), "scenario", "house-rules", "campaign"], "or")
                    text(f"Drop {kinds} files here", "muted")
                    file_button("Choose files", upload)
            self._upload = upload
            with box("cluster bottom"):
                self._pasted = Control("line", "Or paste a character", "", placeholder=_SAMPLE_CHARACTER)
                self._pasted.on_enter(self._read_pasted).classes("grow")
                button("Read it", self._read_pasted)

    def _game_card(self, game: Game) -> None:
        with card(game.title), box("results", "ul"):
            for name, source in game.examples().items():
                title = example_title(name)
                with box("result", "li"):
                    with box("grow"):
                        text(title, "strong")
                        text(example_description(source), "small muted")
                    with box("cluster"):
                        odds = partial(self._open_example, game.id, name)
                        _open_button("Odds", title, odds)
                        _open_button("Fight", title, partial(self._fight, game, name))

    def _homebrew(self, game: str) -> list[Data]:
        last = self._last_setup
        return list(last.homebrew) if last and last.game.id == game else []

    def _open_example(self, game: str, name: str) -> None:
        ui.navigate.to(example_address("/odds", game, name, self._homebrew(game)))

    async def _fight(self, game: Game, name: str) -> None:
        with mistakes_toasted():
            await start_fight(
                self._host, Draft.for_example(game.id, name, self._homebrew(game.id)).scenario()
            )

    def _read_line(self) -> None:
        with mistakes_shown(self._line_mistake):
            if not (line := self._line.value.strip()):
                raise InvalidInput("paste a weapon's stat line first.")
            game = self._game.value or game_of_line(line, self._last_setup.game if self._last_setup else None)
            ui.navigate.to(address("/odds", Draft.for_weapon(game, line, self._homebrew(game))))

    async def _read_pasted(self) -> None:
        with mistakes_shown(self._import_status):
            if not self._pasted.value.strip():
                raise InvalidInput("paste a character first.")
            await self._import({"Pasted text": self._pasted.value.encode(errors="replace")})

    async def _read_files(self, event: MultiUploadEventArguments) -> None:
        files = {file.name: await file.read() for file in event.files}
        self._upload.reset()
        if any(name.lower().endswith(SUFFIX) for name in files):
            await self._import_campaign(files)
        elif all(is_scenario(name, content) for name, content in files.items()):
            await self._open_scenario(files)
        else:
            await self._import(files)

    async def _import_campaign(self, files: dict[str, bytes]) -> None:
        with while_page_is_open(), mistakes_shown(self._import_status):
            if len(files) > 1:
                raise InvalidInput("drop a campaign's file alone.")
            await import_campaign(self._host, *files.popitem())

    async def _open_scenario(self, files: dict[str, bytes]) -> None:
        with while_page_is_open(), mistakes_shown(self._import_status):
            found = await self._host.workers.run(open_files, files)
            if isinstance(found, HouseRules):
                self._offer_games(found)
                return
            # The Encounter page marks what is wrong with an unfinished one.
            ui.navigate.to(address("/odds" if found.finished else "/encounter", Draft(found.data)))

    def _offer_games(self, rules: HouseRules) -> None:
        def open_in(game: str) -> None:
            last = self._last_setup
            draft = last.copy() if last and last.game.id == game else Draft.for_example(game)
            with mistakes_toasted():
                draft.add_homebrew(rules.rows)
                ui.navigate.to(address("/odds", draft))

        if len(rules.games) == 1:
            open_in(rules.games[0])
            return
        with self._import_status:
            notice("The file does not say which game its homebrew is for.")
            with box("cluster"):
                for game in rules.games:
                    button(f"Read it for {find_game(game).title}", partial(open_in, game))

    async def _import(self, files: dict[str, bytes], game: str | None = None) -> None:
        with self._import_status.clear():
            notice("Reading…")
        try:
            setup = self._last_setup.to_dict() if self._last_setup else None
            lists = self._library.weapon_lists
            imported = await self._host.workers.run(read_files, files, game, lists, setup)
            if imported.items:
                await run.io_bound(self._library.add, imported.items)
        except FracasError as error:
            with self._import_status.clear():
                notice(worded(error), "bad")
                if isinstance(error, AmbiguousInput) and game is None:
                    with box("cluster"):
                        for each, title in game_titles().items():
                            button(f"Read it for {title}", partial(self._import, files, each))
        else:
            with self._import_status.clear():
                self._show_imported(imported)

    def _show_imported(self, imported: ImportedFiles) -> None:
        notice(imported.summary, "good")
        warning_notices(imported.unread)
        offer_updates(self._host, self._campaigns, imported.items)
        if imported.warnings:
            with fold(counted(len(imported.warnings), "warning")), box("warnings small", "ul"):
                for warning in imported.warnings[:_MOST_WARNINGS]:
                    text(worded(warning), tag="li")
                if more := len(imported.warnings[_MOST_WARNINGS:]):
                    with box("", "li"):
                        text(f"And {more:,} more.")
                        every = "\n".join(map(worded, imported.warnings))
                        button("Download them all", partial(ui.download.content, every, "warnings.txt"))
        self._show_imports()

    def _show_imports(self) -> None:
        with self._imports.clear():
            if self._library.read_error:
                notice(self._library.read_error, "bad")
            if self._library.imported or self._library.weapon_lists:
                with card("What you have imported"):
                    searchable(self._library.imported, "Search your imports", self._offer)
                    button("Forget them all", self._ask_to_forget, icon="delete_outline", kind="quiet")

    def _ask_to_forget(self) -> None:
        imports = counted(len(self._library.imported), "import")
        words = f"Fracas will forget {imports} for good. Your files and fights stay as they are."
        confirm("Forget all imports?", words, "Forget them", self._forget)

    async def _forget(self) -> None:
        with mistakes_shown(self._import_status):
            await run.io_bound(self._library.clear)
        self._show_imports()

    def _offer(self, item: LibraryItem) -> None:
        pages = {"Odds": "/odds"} | (
            {"Build": "/weapon"} if item.kind == WEAPON else {"Encounter": "/encounter"}
        )
        for label, path in pages.items():
            _open_button(label, item.name, partial(_open, item, path, self._homebrew(item.game)))


def _open_button(label: str, name: str, on_click: Handler) -> None:
    labelled(button(label, on_click), f"{label}: {name}")


def _open(item: LibraryItem, path: str, homebrew: list[Data]) -> None:
    with mistakes_toasted():
        draft_for = Draft.for_weapon if item.kind == WEAPON else Draft.for_combatant
        ui.navigate.to(address(path, draft_for(item.game, item.entry, homebrew)))
