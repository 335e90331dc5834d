"""A game's scenario file as JSON Schema, for editors and for the API's description."""

from typing import Any

from pydantic import create_model

from fracas.core.registry import find_game

_FROM = {
    "type": "string",
    "description": 'A file to take fields from: "dragon.gcs", "imperials.json#Trooper".',
}


def scenario_schema(game: str) -> dict[str, Any]:
    """It knows each key by its usual spelling, so it allows others: Fracas itself is the judge."""
    found = find_game(game)
    sheets = list[found.sheet]  # type: ignore[name-defined]
    model = create_model(
        "Scenario", __base__=found.setting, combatants=(sheets, ...), attack=(found.attack, None)
    )
    schema = model.model_json_schema()
    for definition in (schema, *schema["$defs"].values()):
        definition.pop("additionalProperties", None)
        definition.pop("required", None)
        for field in definition.get("properties", {}).values():
            # One word will do for a list of one.
            if field.get("type") == "array" and field.get("items", {}).get("type") == "string":
                field["type"] = ["array", "string"]
    schema["$defs"][found.sheet.__name__]["properties"]["from"] = _FROM
    schema["properties"] = {"game": {"const": found.id}, **schema["properties"]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **schema,
        "title": f"A Fracas scenario of {found.title}",
        "description": "Combatants, and the attack that one of them makes.",
        "required": ["game", "combatants"],
    }
