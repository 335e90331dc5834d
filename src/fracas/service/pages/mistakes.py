"""An error as a value, for a form that shows it beside a field."""

from collections.abc import Callable
from typing import ParamSpec

from fracas.core.errors import FracasError

P = ParamSpec("P")


def mistake_of(read: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> FracasError | None:
    try:
        read(*args, **kwargs)
    except FracasError as error:
        return error
    return None
