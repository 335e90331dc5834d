"""Checks every request and socket before any route sees it: Host, Origin, token and size."""

import ipaddress
import json
import re
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fracas.api.host import Host
from fracas.api.replies import problem
from fracas.core import limits
from fracas.core.errors import FracasError, LimitExceeded, located
from fracas.formats.nesting import check_json

COOKIE = "fracas_token"

_FOR_PLAYERS = ("/play/", "/static/", "/favicon.ico", "/_nicegui/", "/_nicegui_ws/")
_UPLOAD = re.compile(r"/api/v1/import|/_nicegui/client/.*/upload/.*")
_MULTIPART_ALLOWANCE = 2**16
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    # A player's link is their key, so it must not travel as a referrer.
    "Referrer-Policy": "same-origin",
}


def guarded(app: ASGIApp, host: Host) -> ASGIApp:
    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await app(scope, receive, send)
        reply = _refusal(HTTPConnection(scope), host)
        if scope["type"] == "websocket":
            return await (
                send({"type": "websocket.close", "code": 1008}) if reply else app(scope, receive, send)
            )
        if reply is None:
            try:
                messages = await _read_within_limit(HTTPConnection(scope), receive)
            except LimitExceeded as error:
                reply = problem(413, error)
            else:
                reply, receive = _too_deep(scope["path"], messages), _replaying(messages, receive)
        return await (reply or app)(scope, receive, _with_headers(send))

    return guard


def _refusal(connection: HTTPConnection, host: Host) -> Response | None:
    authority = connection.headers.get("host", "").lower()
    if not _is_ours(authority, host):
        return problem(
            403, FracasError("this server does not go by that name. Use the address that it printed.", "Host")
        )
    if connection.headers.get("origin", f"//{authority}").lower().partition("//")[2] != authority:
        return problem(403, FracasError("another site's page may not use this server.", "Origin"))
    path = connection.scope["path"]
    if path.startswith(_FOR_PLAYERS) and not _UPLOAD.fullmatch(path):
        return None
    access = host.access
    if access.needs_token and path == "/" and access.is_game_master(connection.query_params.get("token")):
        # Swap the token for a cookie, so that it is not left in the address bar for the room to see.
        redirect = RedirectResponse("/", 303)
        redirect.set_cookie(COOKIE, access.token, max_age=365 * 86400, httponly=True, samesite="lax")
        return redirect
    bearer = connection.headers.get("authorization", "").partition(" ")[2]
    if access.is_game_master(bearer or connection.cookies.get(COOKIE)):
        return None
    if path.startswith("/api/"):
        return problem(401, FracasError("send the game master's token as: Bearer TOKEN", "Authorization"))
    return PlainTextResponse("This page is the game master's. Open the link that fracas serve printed.", 401)


def _is_ours(authority: str, host: Host) -> bool:
    """Another site can point its own name at this machine, so unknown names are refused."""
    try:
        name = urlsplit(f"//{authority}").hostname or ""
        return name in host.names or ipaddress.ip_address(name).is_loopback or host.access.needs_token
    except ValueError:
        return False


async def _read_within_limit(connection: HTTPConnection, receive: Receive) -> list[Message]:
    """Read the whole body first, so that one with no stated length is cut off too."""
    uploading = _UPLOAD.fullmatch(connection.scope["path"])
    limit, allowance = (limits.FILE_BYTES, _MULTIPART_ALLOWANCE) if uploading else (limits.BODY_BYTES, 0)
    if re.fullmatch(r"[0-9]{1,30}", stated := connection.headers.get("content-length", "")):
        limit.check(int(stated) - allowance)
    messages = [await receive()]
    size = 0
    while True:
        size += len(messages[-1].get("body", b""))
        limit.check(size - allowance)
        if not messages[-1].get("more_body"):
            return messages
        messages.append(await receive())


def _too_deep(path: str, messages: list[Message]) -> Response | None:
    """Parsing, checking and pickling a body all recurse, so its nesting is measured first."""
    if not _UPLOAD.fullmatch(path) and (body := b"".join(each.get("body", b"") for each in messages)):
        try:
            with located("body"):
                check_json(body.decode(json.detect_encoding(body), errors="replace"))
        except LimitExceeded as error:
            return problem(422, error)
    return None


def _replaying(messages: list[Message], receive: Receive) -> Receive:
    unread = iter(messages)

    async def replay() -> Message:
        return next(unread, None) or await receive()

    return replay


def _with_headers(send: Send) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update(_HEADERS)
        await send(message)

    return sending
