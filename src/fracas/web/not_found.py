"""The answer to an address that no route has."""

from fastapi import FastAPI, Request, Response
from nicegui import Client, app, ui

from fracas.api.app import no_such_route
from fracas.web.parts import notice
from fracas.web.shell import bare_shell, page_heading, shell


def register(api: FastAPI) -> None:
    """NiceGUI is given every request that the API does not know, so it must answer for both."""

    @app.exception_handler(404)
    async def not_found(request: Request, error: Exception) -> Response:
        path = request.url.path
        if path.startswith("/api/"):
            return no_such_route(api, request)
        with Client(ui.page(""), request=request) as client:
            if path.startswith("/play/"):
                with bare_shell("No such page"):
                    page_heading("This link does not work")
                    notice("It is incomplete or mistyped. Ask the game master for a new one.")
            else:
                with shell("No such page", ""):
                    page_heading("There is no such page")
                    notice("The address is incomplete or mistyped.")
                    ui.link("Go to the Start page", "/")
        return client.build_response(request, 404)
