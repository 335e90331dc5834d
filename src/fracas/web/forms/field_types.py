"""What a model's JSON Schema says that a field can hold."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, cached_property
from typing import Any

from pydantic import BaseModel

from fracas.core.actions import Choices
from fracas.core.combatant import Sheet
from fracas.core.game import Game

Schema = Mapping[str, Any]


class FieldKind(Enum):
    FLAG = auto()
    NUMBER = auto()
    CHOICE = auto()
    TEXT = auto()
    ROW = auto()
    """A fixed number of values, such as a place."""
    LIST = auto()
    TABLE = auto()
    MAPPING = auto()
    """A table whose keys are the user's."""


_SCALAR = (FieldKind.FLAG, FieldKind.NUMBER, FieldKind.CHOICE, FieldKind.TEXT)
_BY_TYPE = {"boolean": FieldKind.FLAG, "integer": FieldKind.NUMBER, "number": FieldKind.NUMBER}


@dataclass(frozen=True, eq=False)
class FieldType:
    """Its parts are read when asked for, because a model may contain itself."""

    schema: Schema
    definitions: Mapping[str, Schema]

    @property
    def help(self) -> str:
        return " ".join(self.schema.get("description", "").split())

    def title(self, key: str = "") -> str:
        """The label that its model gives it, if any. Pydantic makes one up from the key of every field."""
        title = str(self.schema.get("title", ""))
        return "" if title == key.title().replace("_", " ").strip() else title

    @property
    def default(self) -> Any:
        return self.schema.get("default")

    @property
    def names(self) -> str:
        """Whether it names a "combatant" or a "weapon"."""
        return str(self.schema.get("x-names", ""))

    @property
    def lists_names(self) -> bool:
        return self.kind is FieldKind.LIST and bool(self.item.variants[0].names)

    @property
    def options(self) -> list[Any]:
        """All that a choice can be, or suggestions for text."""
        schema = self.schema
        return list(
            schema.get("enum") or ([schema["const"]] if "const" in schema else schema.get("examples", ()))
        )

    @cached_property
    def kind(self) -> FieldKind:
        schema = self.schema
        if "enum" in schema or "const" in schema:
            return FieldKind.CHOICE
        if schema.get("type") == "array":
            return FieldKind.ROW if "prefixItems" in schema else FieldKind.LIST
        if schema.get("type") == "object":
            return FieldKind.TABLE if "properties" in schema else FieldKind.MAPPING
        return _BY_TYPE.get(schema.get("type", ""), FieldKind.TEXT)

    @property
    def is_scalar(self) -> bool:
        return self.kind in _SCALAR

    @cached_property
    def fields(self) -> dict[str, FieldType]:
        return {name: self._part(schema) for name, schema in self.schema.get("properties", {}).items()}

    @cached_property
    def cells(self) -> list[FieldType]:
        return [self._part(schema) for schema in self.schema["prefixItems"]]

    @cached_property
    def item(self) -> FieldType:
        """What a list or a mapping holds."""
        return self._part(self.schema.get("items") or self.schema.get("additionalProperties"))

    @cached_property
    def key(self) -> FieldType:
        return self._part(self.schema.get("propertyNames"))

    @cached_property
    def variants(self) -> list[FieldType]:
        """The ways to write it, such as a stat line or a table. All its single values make one way."""
        members = [self._part(schema) for schema in self._members(self.schema)]
        scalars = [each for each in members if each.is_scalar]
        others = {each.kind: each for each in reversed(members) if not each.is_scalar}
        return [*([self._merged(scalars)] if scalars else []), *reversed(others.values())]

    def offering(self, choices: Choices | None) -> FieldType:
        """The same field, with that default, or those answers for its text or for each item of its list."""
        if choices and choices.default is not None:
            return self._part({**self.schema, "default": choices.default})
        if not choices or not choices.options:
            return self
        known = {"enum" if choices.closed else "examples": list(choices.options)}
        variant = self.variants[0]
        if variant.kind is FieldKind.LIST:
            return self._part({**variant.schema, "items": {"type": "string", **known}})
        return self._part({**variant.schema, **known}) if variant.is_scalar else self

    def with_in_hand(self, weapon: str) -> FieldType:
        """The same field, which stands for that weapon while it is left out."""
        return self._part({**self.schema, "x-in-hand": weapon})

    def suggesting(self, names: Sequence[str]) -> FieldType:
        """The same field, with these among the suggestions for each item of its list or key of its table."""

        def with_names(text: FieldType) -> Schema:
            return {**text.schema, "examples": list(dict.fromkeys([*names, *text.variants[0].options]))}

        def extended(variant: FieldType) -> Schema:
            if variant.kind is FieldKind.LIST:
                return {**variant.schema, "items": with_names(variant.item)}
            if variant.kind is FieldKind.MAPPING:
                return {**variant.schema, "propertyNames": with_names(variant.key)}
            return variant.schema

        return self._part({"title": self.title(), "anyOf": list(map(extended, self.variants))})

    def variant_for(self, value: object) -> FieldType:
        """The way that this value is written. A model may accept more than its schema says."""
        if value is None:
            return self.variants[0]
        loose: Schema = {"type": "object" if isinstance(value, Mapping) else "array"}
        if not isinstance(value, Mapping | list | tuple):
            loose = {"x-numbers": True}
        fitting = (variant for variant in self.variants if variant._holds(value))
        return next(fitting, self._part({"description": self.help, **loose}))

    def _holds(self, value: object) -> bool:
        match self.kind:
            case FieldKind.TABLE | FieldKind.MAPPING:
                return isinstance(value, Mapping)
            case FieldKind.LIST:
                return isinstance(value, list | tuple | str)
            case FieldKind.ROW:
                return isinstance(value, list | tuple) and len(value) == len(self.cells)
            case FieldKind.NUMBER:
                return isinstance(value, int | float) and not isinstance(value, bool)
            case FieldKind.FLAG:
                return isinstance(value, bool)
        return not isinstance(value, Mapping | list | tuple)

    def _members(self, schema: Schema) -> Iterator[Schema]:
        own = {key: value for key, value in schema.items() if key not in ("$ref", "anyOf", "oneOf")}
        if "$ref" in schema:
            yield from self._members({**self.definitions[schema["$ref"].rpartition("/")[2]], **own})
        elif members := schema.get("anyOf") or schema.get("oneOf"):
            for member in members:
                if member.get("type") != "null":
                    yield from self._members({**member, **own})
        else:
            yield schema

    def _merged(self, scalars: list[FieldType]) -> FieldType:
        kinds = {each.kind for each in scalars}
        if len(kinds) == 1 and kinds != {FieldKind.CHOICE}:
            return scalars[0]
        every = (
            option
            for each in scalars
            for option in ([True, False] if each.kind is FieldKind.FLAG else each.options)
        )
        options = list(dict.fromkeys(every))
        shared: dict[str, Any] = {"description": scalars[0].help}
        if "default" in self.schema:
            shared["default"] = self.default
        if kinds <= {FieldKind.CHOICE, FieldKind.FLAG}:
            return self._part({**shared, "enum": options})
        return self._part({**shared, "examples": options, "x-numbers": FieldKind.NUMBER in kinds})

    def _part(self, schema: object) -> FieldType:
        return FieldType(schema if isinstance(schema, Mapping) else {}, self.definitions)


def weapon_table(game: Game) -> FieldType | None:
    """A weapon written as fields, if the game has that."""
    sheet: type[Sheet] = game.sheet
    variants = table_type(sheet).fields["weapons"].variants[0].item.variants
    return next((variant for variant in variants if variant.kind is FieldKind.TABLE), None)


def point_among(model: type[BaseModel], names: Iterable[str]) -> str | None:
    """The first of these fields, if any, that is a place on the map."""
    fields = table_type(model).fields
    rows = (
        (name, variant.cells)
        for name in names
        for variant in fields[name].variants
        if variant.kind is FieldKind.ROW
    )
    return next(
        (name for name, cells in rows if [cell.kind for cell in cells] == [FieldKind.NUMBER] * 2), None
    )


@cache
def table_type(model: type[BaseModel]) -> FieldType:
    schema = model.model_json_schema()
    return FieldType(schema, schema.get("$defs", {})).variants[0]
