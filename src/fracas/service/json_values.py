"""Converts a result's values to those that JSON can hold."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from fracas.core.display import Listing


def to_json_value(value: object, exact: bool = False) -> Any:
    """Chances become numbers, or with `exact` strings such as "2/3"."""
    match value:
        case Fraction():
            return str(value) if exact else _number(value)
        case Mapping():
            return {str(key): to_json_value(each, exact) for key, each in value.items()}
        case Listing():
            return [to_json_value(dict(zip(value.columns, row, strict=True)), exact) for row in value.rows]
        case list() | tuple():
            return [to_json_value(each, exact) for each in value]
    return value


def _number(chance: Fraction) -> float:
    """Rounding must not turn a near-certainty into 1, or a tiny chance into 0."""
    return min(max(float(chance), 5e-324), 1 - 2**-53) if 0 < chance < 1 else float(chance)
