"""A game's scenario file as JSON Schema, for editors and for the API's description."""

from typing import Any

from pydantic import create_model

from fracas.core.data_traits.schema import row_model
from fracas.core.registry import find_game

_FROM = {
    "type": "string",
    "description": 'A file to take fields from: "dragon.gcs", "imperials.json#Trooper".',
}
_HOMEBREW_FROM = {
    "type": "string",
    "description": 'A file to take all the homebrew from: "house-rules.toml". It stands alone in its table.',
}


def scenario_schema(game: str) -> dict[str, Any]:
    """The schema allows unknown keys, since it lists only each key's usual spelling."""
    found = find_game(game)
    sheets = list[found.sheet]  # type: ignore[name-defined]
    fields: dict[str, Any] = {"combatants": (sheets, ...), "attack": (found.attack, None)}
    vocabulary = found.registry.vocabulary
    if vocabulary:
        rows: Any = row_model(vocabulary)
        fields["homebrew"] = tuple[rows, ...], ()
    model = create_model("Scenario", __base__=found.setting, **fields)
    schema = model.model_json_schema()
    for definition in (schema, *schema["$defs"].values()):
        definition.pop("additionalProperties", None)
        definition.pop("required", None)
        for field in definition.get("properties", {}).values():
            # One word will do for a list of one.
            if field.get("type") == "array" and field.get("items", {}).get("type") == "string":
                field["type"] = ["array", "string"]
    schema["$defs"][found.sheet.__name__]["properties"]["from"] = _FROM
    if vocabulary:
        schema["$defs"][rows.__name__]["properties"]["from"] = _HOMEBREW_FROM
    schema["properties"] = {"game": {"const": found.id}, **schema["properties"]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **schema,
        "title": f"A Fracas scenario of {found.title}",
        "description": "Combatants, and the attack that one of them makes.",
        "required": ["game", "combatants"],
    }
