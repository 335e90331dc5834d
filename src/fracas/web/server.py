"""The whole server: the API, with the pages on top of it and the guard in front."""

from nicegui import ui
from starlette.types import ASGIApp

from fracas.api.app import create_api
from fracas.api.guard import guarded
from fracas.api.host import Host
from fracas.web import not_found, pages
from fracas.web.campaign import routes as campaign_routes
from fracas.web.library import Library
from fracas.web.shell import STATIC, install_theme
from fracas.web.table import routes as table_routes

_RECONNECT_SECONDS = 30


def create_app(host: Host) -> ASGIApp:
    """NiceGUI keeps its pages in one registry, so a process can call this once."""
    api = create_api(host)
    install_theme()
    library = Library(host.folder)
    pages.register(host, library)
    table_routes.register(host, library)
    campaign_routes.register(host, library)
    not_found.register(api)
    ui.run_with(
        api,
        title="Fracas",
        favicon=STATIC / "icon.svg",
        dark=None,
        language="en-US",
        tailwind=False,
        reconnect_timeout=_RECONNECT_SECONDS,
        show_welcome_message=False,
    )
    return guarded(api, host)
