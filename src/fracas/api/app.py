"""The HTTP API, put together."""

from importlib import metadata

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.routing import compile_path

from fracas.analysis.workers import WorkerLost
from fracas.api import fights, questions
from fracas.api.host import Host
from fracas.api.jobs import Json
from fracas.api.parameters import add_scenario_examples
from fracas.api.replies import AsciiJsonResponse, Problem, problem
from fracas.api.workers import Abandoned
from fracas.core.errors import FracasError, InvalidInput
from fracas.core.names import truncate
from fracas.service.fights.folder import NoSuchFight
from fracas.service.fights.viewer import NotAllowed
from fracas.store.errors import StaleRevision

PREFIX = "/api/v1"

_STATUS: dict[type[Exception], int] = {NotAllowed: 403, NoSuchFight: 404, StaleRevision: 409, WorkerLost: 503}
_CLIENT_CLOSED_REQUEST = 499


class _Api(FastAPI):
    def openapi(self) -> Json:
        description = super().openapi()
        add_scenario_examples(description)
        return description


def create_api(host: Host) -> FastAPI:
    api = _Api(
        title="Fracas",
        version=metadata.version("fracas"),
        description="Attacks, exact odds and fights. Opened to the room, it wants a bearer token.",
        openapi_url=f"{PREFIX}/openapi.json",
        # FastAPI's own pages load their scripts from another host.
        docs_url=None,
        redoc_url=None,
        default_response_class=AsciiJsonResponse,
        responses={422: {"model": Problem, "description": "A mistake, with its place and its cause."}},
    )
    api.state.host = host
    api.include_router(questions.router, prefix=PREFIX)
    api.include_router(fights.router, prefix=PREFIX)
    api.exception_handler(FracasError)(_mistake)
    api.exception_handler(RequestValidationError)(_malformed)
    api.exception_handler(Abandoned)(_abandoned)
    return api


def no_such_route(api: FastAPI, request: Request) -> AsciiJsonResponse:
    """Answer a request that no route takes. Its path may be right, and only its method wrong."""
    place = f"{request.method} {truncate(request.url.path)}"
    allowed = sorted(
        method.upper()
        for path, methods in api.openapi()["paths"].items()
        if compile_path(path)[0].fullmatch(request.url.path)
        for method in methods
    )
    if not allowed:
        return problem(404, InvalidInput(f"there is no such route. See {api.openapi_url}.", place))
    reply = problem(405, InvalidInput(f"this route does not take that. Use {' or '.join(allowed)}.", place))
    reply.headers["Allow"] = ", ".join(allowed)
    return reply


async def _mistake(request: Request, error: FracasError) -> AsciiJsonResponse:
    return problem(_STATUS.get(type(error), 422), error)


async def _abandoned(request: Request, error: Abandoned) -> Response:
    return Response(status_code=_CLIENT_CLOSED_REQUEST)


async def _malformed(request: Request, error: RequestValidationError) -> AsciiJsonResponse:
    first = error.errors()[0]
    if isinstance(error.body, bytes):
        fix = "Send JSON, with the header Content-Type: application/json."
        return problem(422, InvalidInput(f"is not marked as JSON. {fix}", "body"))
    return problem(422, InvalidInput(f"{first['msg']}.", " ".join(map(str, first["loc"]))))
