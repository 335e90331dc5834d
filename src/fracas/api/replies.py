"""How results and mistakes go out over HTTP."""

import json
from typing import Any

from pydantic import BaseModel
from starlette.responses import JSONResponse

from fracas.core.errors import FracasError


class AsciiJsonResponse(JSONResponse):
    def render(self, content: Any) -> bytes:
        # Escaped to ASCII, so that half a surrogate pair quoted from a request cannot fail to encode.
        return json.dumps(content, separators=(",", ":")).encode()


class Problem(BaseModel):
    """A mistake: where it is, and its cause with the likely fix. `detail` is both as one message."""

    detail: str
    place: str
    cause: str
    field: str
    """The field that is wrong, or empty where no one field is."""


def problem(status: int, error: FracasError) -> AsciiJsonResponse:
    return AsciiJsonResponse(
        {"detail": str(error), "place": error.place, "cause": error.cause, "field": error.field}, status
    )
