"""Validates users' tables, and turns them into frozen, typed objects."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from enum import StrEnum
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Self, get_args, get_origin

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetJsonSchemaHandler,
    PrivateAttr,
    ValidationError,
    model_validator,
)
from pydantic_core import CoreSchema, ErrorDetails

from fracas.core import limits
from fracas.core.errors import AmbiguousInput, FracasError, InvalidInput, Message
from fracas.core.field_help import field_help
from fracas.core.limits import Limit
from fracas.core.names import LONGEST_NAME, name_key, truncate, unknown

if TYPE_CHECKING:
    from fracas.core.trait_registry import TraitRegistry

Data = Mapping[str, Any]
"""A table as TOML or JSON holds it."""
Table = dict[str, Any]
"""The same, where its holder may change it."""


HOMEBREW_IN_FORCE: ContextVar[TraitRegistry | None] = ContextVar("homebrew", default=None)
"""The traits of the scenario that is being read, if it has homebrew. Validators can reach nothing else."""


@contextmanager
def reading_with(registry: TraitRegistry | None) -> Iterator[None]:
    """Whatever is read inside may name that registry's homebrew."""
    token = HOMEBREW_IN_FORCE.set(registry if registry and registry.homebrew else None)
    try:
        yield
    finally:
        HOMEBREW_IN_FORCE.reset(token)


def as_table(data: object) -> Data:
    if not isinstance(data, Mapping):
        raise InvalidInput(f'should be a table, not "{truncate(data)}".')
    return data


def _within(limit: Limit) -> BeforeValidator:
    def check(value: object) -> object:
        if isinstance(value, bool):
            raise InvalidInput("give a number, not true or false.")
        if isinstance(value, int | float):
            limit.check(abs(value))
        return value

    return BeforeValidator(check)


def _on_one_line(name: str) -> str:
    return re.sub(r"\s*[\t\r\n]\s*", " ", name)


_RANK, _AMOUNT = limits.RANK.most, limits.AMOUNT.most
Rank = Annotated[int, Field(ge=0, le=_RANK), _within(limits.RANK)]
Modifier = Annotated[int, Field(ge=-_RANK, le=_RANK), _within(limits.RANK)]
Amount = Annotated[int, Field(ge=0, le=_AMOUNT), _within(limits.AMOUNT)]
Length = Annotated[float, Field(ge=0, le=_AMOUNT), _within(limits.AMOUNT)]
Coordinate = Annotated[float, Field(ge=-_AMOUNT, le=_AMOUNT), _within(limits.AMOUNT)]
Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME), AfterValidator(_on_one_line)]


class LenientEnum(StrEnum):
    """One of a fixed set of words, however it is spelt."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return next((word for word in cls if name_key(word) == name_key(str(value))), None)


class Spec(BaseModel):
    """A table that a user writes. A field's docstring is its help in forms, commands and the schema."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        defer_build=True,
        allow_inf_nan=False,
        str_strip_whitespace=True,
        coerce_numbers_to_str=True,
    )

    @classmethod
    def __get_pydantic_json_schema__(cls, core: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        schema = handler(core)
        fields, helps = handler.resolve_ref_schema(schema).get("properties", {}), field_help(cls)
        for name in fields.keys() & helps.keys():
            fields[name].setdefault("description", helps[name])
        return schema

    @classmethod
    def read(cls, data: object) -> Self:
        """Validate a user's table. Pydantic's errors come out as ours."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise _mistake(error) from None
        except UnicodeEncodeError:
            raise InvalidInput("holds a byte that is not text. Type it again.") from None

    @classmethod
    def respell(cls, data: Data) -> dict[str, Any]:
        """Return the table under the fields' own names. A null counts as a key that was left out."""
        fields = _spellings(cls)
        table: dict[str, Any] = {}
        for key, value in as_table(data).items():
            field = fields.get(name_key(str(key)))
            if field is None:
                raise unknown("key", str(key), cls.model_fields)
            if field in table:
                raise AmbiguousInput(f'"{field}" is given twice, in two spellings. Keep one.')
            if value is not None:
                table[field] = [value] if isinstance(value, str) and field in _lists(cls) else value
        return table

    @model_validator(mode="before")
    @classmethod
    def _any_spelling(cls, data: object) -> object:
        return cls.respell(data) if isinstance(data, Mapping) else data


class Record(Spec):
    """A table that a fight holds on to. It compares by identity, which keeps states cheap to hash."""

    __hash__ = object.__hash__
    __eq__ = object.__eq__

    _source: dict[str, Any]
    _homebrew: TraitRegistry | None = PrivateAttr(default_factory=lambda: HOMEBREW_IN_FORCE.get())

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        # Pydantic gives each frozen subclass a hash of its fields.
        cls.__hash__ = object.__hash__  # type: ignore[assignment, method-assign]

    @classmethod
    def read(cls, data: object) -> Self:
        record = super().read(data)
        record._source = cls.respell(data) if isinstance(data, Mapping) else {}
        return record

    @property
    def source(self) -> Data:
        """Return the plain data that it was read from, which is what gets saved."""
        return self._source

    def revised(self, changes: Data) -> Self:
        with reading_with(self._homebrew):
            return self.read({**self.source, **self.respell(changes)})


@cache
def _spellings(spec: type[Spec]) -> dict[str, str]:
    return {name_key(name): name for name in spec.model_fields}


@cache
def _lists(spec: type[Spec]) -> frozenset[str]:
    """Return the fields that take a list and never a bare string."""

    def is_list(annotation: object) -> bool:
        options = (annotation, *get_args(annotation))
        return get_origin(annotation) is tuple or (
            str not in options and any(get_origin(option) is tuple for option in options)
        )

    return frozenset(name for name, field in spec.model_fields.items() if is_list(field.annotation))


def _mistake(error: ValidationError) -> FracasError:
    # A union fails once for each of its members; our own message is the one that helps.
    details = min(error.errors(), key=lambda each: not isinstance(_raised(each), FracasError))
    path = [part for part in details["loc"] if isinstance(part, int) or not set(part) & set("[(")]
    place = " ".join(f"#{part + 1}" if isinstance(part, int) else truncate(part) for part in path)
    field = next((part for part in reversed(path) if isinstance(part, str)), "")
    if isinstance(raised := _raised(details), FracasError):
        return type(raised)(raised.cause, raised.place or place, field=raised.field or field)
    return InvalidInput(_cause(details), place, field=field)


def _raised(details: ErrorDetails) -> object:
    return details.get("ctx", {}).get("error")


def _cause(details: ErrorDetails) -> str:
    given = truncate(details["input"])
    match details["type"]:
        case "missing":
            return Message(typed="is missing. Add it.", on_page="this is needed. Fill it in.")
        case "enum":
            words = details["ctx"]["expected"].replace(" or ", ", ").split(", ")
            return unknown("value", given, [word.strip("'\"") for word in words]).cause
        case "model_type" | "dict_type":
            return f'should be a table, not "{given}".'
        case "tuple_type" | "list_type":
            return f'should be a list, not "{given}".'
    expected = (
        details["msg"].removeprefix("Input ").split(", unable")[0].replace("valid integer", "whole number")
    )
    return f'{expected[0].lower()}{expected[1:]}, not "{given}".'
