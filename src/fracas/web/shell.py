"""What every page shares: the theme, the header and the navigation."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from nicegui import app, ui

from fracas.web.parts import box, icon_button, text

STATIC = Path(__file__).parent / "static"


class NavLink(NamedTuple):
    path: str
    label: str
    icon: str
    takes_setup: bool = False
    """Whether the setup in the present page's address goes along to it."""
    takes_homebrew: bool = False
    """Whether the setup goes along only if it has homebrew. The page does not change it."""


NAV_LINKS = (
    NavLink("/", "Start", "home", takes_homebrew=True),
    NavLink("/odds", "Odds", "bar_chart", takes_setup=True),
    NavLink("/weapon", "Weapon", "construction", takes_setup=True),
    NavLink("/encounter", "Encounter", "groups", takes_setup=True),
    NavLink("/analysis", "Analysis", "insights", takes_setup=True),
    NavLink("/fights", "Table", "casino"),
    NavLink("/rules", "Rules", "menu_book", takes_homebrew=True),
)


def install_theme() -> None:
    """Serve the static folder, and put each of its style sheets and scripts on every page."""
    app.add_static_files("/static", STATIC)
    tags = {".css": '<link rel="stylesheet" href="{}">', ".js": '<script src="{}"></script>'}
    for file in sorted(STATIC.iterdir()):
        if file.suffix in tags:
            address = f"/static/{file.name}?v={crc32(file.read_bytes())}"
            ui.add_head_html(tags[file.suffix].format(address), shared=True)


@contextmanager
def shell(title: str, path: str) -> Iterator[None]:
    """A game master's page. `path` is that of its link in the navigation."""
    with _header(title):
        ui.link("Fracas", "/").classes("brand")
        with box("page-links", "nav").props('aria-label="Pages"'):
            for each in NAV_LINKS:
                with ui.link(target=each.path) as link:
                    ui.icon(each.icon)
                    text(each.label, tag="span")
                if each.takes_setup:
                    link.classes("takes-setup")
                if each.takes_homebrew:
                    link.classes("takes-homebrew")
                if each.path == path:
                    link.props["aria-current"] = "page"
    with _content():
        yield


@contextmanager
def bare_shell(title: str) -> Iterator[None]:
    """A player's page, which leads nowhere else."""
    with _header(title):
        text("Fracas", "brand", "span")
    with _content():
        yield


def page_heading(title: str, lead: str = "") -> ui.element:
    """The page's title. It gives the place beside the title, for buttons."""
    with box("cluster spread bottom"):
        with box("stack tight"):
            text(title, tag="h1")
            if lead:
                text(lead, "muted")
        return box("cluster")


@contextmanager
def _header(title: str) -> Iterator[None]:
    ui.page_title(f"{title} · Fracas")
    text("Skip to the content", "skip", "a").props('href="#content"')
    with box("masthead", "header"), box("masthead-inside"):
        yield
        icon_button("contrast", "Switch between light and dark").on("click", js_handler="() => switchTheme()")


def _content() -> ui.element:
    return box("page-content").props("id=content tabindex=-1")
