"""Lists the public surface. `python -m tests.surface.survey` adds what is new to `promised.txt`."""

import inspect
import re
import tempfile
from functools import cache
from pathlib import Path

from typer.main import get_command

import fracas
from fracas.analysis.design.goal import goal_for
from fracas.analysis.simulation.tactics import TACTICS
from fracas.api.app import create_api
from fracas.api.host import Host
from fracas.cli.app import app
from fracas.core.registry import find_game
from fracas.service.fights.menu import actions_in_game
from fracas.service.schema import scenario_schema
from tests.surface.json_keys import json_keys

GAMES = ("starwars", "besm", "gurps", "counts")
PROMISED = Path(__file__).with_name("promised.txt")
DOCS = Path(__file__).parents[2] / "docs"


def promised():
    return set(PROMISED.read_text(encoding="utf-8").splitlines())


@cache
def docs():
    return "\n".join(page.read_text(encoding="utf-8") for page in DOCS.glob("*.md"))


def surface():
    return {
        *library(),
        *attributes(),
        *commands(get_command(app)),
        *fields(),
        *routes(),
        *json_keys(GAMES),
        *analysis_options(),
    }


def library():
    for name in fracas.__all__:
        member = getattr(fracas, name)
        yield f"python {name}"
        if inspect.isfunction(member):
            yield from arguments(name, member)
        elif inspect.isclass(member) and issubclass(member, Exception):
            bases = [base.__name__ for base in member.__mro__[1:-3]]
            yield from (f"python {name} is a {base}" for base in bases)
        elif inspect.isclass(member) and f"fracas.{name}(" in docs():
            yield from arguments(name, member)


def arguments(name, function):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if each.name != "self":
            yield f"python {name}({each.name})"
            if each.kind is each.POSITIONAL_OR_KEYWORD:
                yield f"python {name}({each.name}) is argument {place}"
            if each.default is not each.empty:
                yield f"python {name}({each.name}) is optional"


def attributes():
    """Those in the docs' tables headed "Public attributes", if the class has them."""
    for table in re.findall(r"\| Public attributes \|\n.*\n((?:\|.*\n)+)", docs()):
        for row in table.splitlines():
            owner, *names = re.findall(r"`(\w+)", row)
            kind = getattr(fracas, owner)
            declared = {name for base in kind.__mro__ for name in inspect.get_annotations(base)}
            if issubclass(kind, Exception):
                declared |= inspect.signature(kind).parameters.keys()
            for name in names:
                assert hasattr(kind, name) or name in declared, f"{owner} has no {name}"
                yield f"python {owner}.{name}"
                if inspect.isfunction(method := getattr(kind, name, None)):
                    yield from arguments(f"{owner}.{name}", method)


def commands(command, path="fracas"):
    yield f"command {path}"
    for option in command.params:
        yield from (f"command {path} {flag}" for flag in option.opts if flag.startswith("-"))
    for name in command.list_commands(None) if hasattr(command, "list_commands") else ():
        yield from commands(command.get_command(None, name), f"{path} {name}")


def fields():
    for name in GAMES:
        game = find_game(name)
        yield from schema_fields(f"scenario {name} ", scenario_schema(name))
        yield from schema_fields(f"quick {name} ", game.quick.model_json_schema())
        for action, kind in actions_in_game(game).items():
            yield f"action {name} {action}"
            yield from schema_fields(f"action {name} {action} ", kind.model_json_schema())
        yield from (f"trait {name} {trait.identifier()}" for trait in game.traits)
        yield from (f"example {name} {example}" for example in game.examples())
        yield from (f"track {name} {track.id}" for track in game.tracks)
        yield from (f"condition {name} {condition}" for condition in game.conditions)
        yield from (f"question {name} {question}" for question in game.questions)


def analysis_options():
    for name in GAMES:
        yield from (f"goal {name} {field}" for field in goal_for(find_game(name)).model_fields)
    yield from (f"tactic {name}" for name in TACTICS)


def schema_fields(path, schema, root=None):
    root = root or schema
    if "$ref" in schema:
        target = root
        for key in schema["$ref"].split("/")[1:]:
            target = target[key]
        yield from schema_fields(path, target, root)
    for name, field in schema.get("properties", {}).items():
        yield f"{path}{name}"
        yield from schema_fields(f"{path}{name}.", field, root)
    for inner in (*schema.get("anyOf", ()), schema.get("items"), schema.get("additionalProperties")):
        if isinstance(inner, dict):
            yield from schema_fields(path, inner, root)


def routes():
    with tempfile.TemporaryDirectory() as folder:
        description = create_api(Host(Path(folder), None)).openapi()
    for path, methods in description["paths"].items():
        for method, route in methods.items():
            name = f"route {method.upper()} {path}"
            yield name
            yield from (f"{name} ?{p['name']}" for p in route.get("parameters", ()) if p["in"] == "query")
            for body in route.get("requestBody", {}).get("content", {}).values():
                yield from schema_fields(f"{name} body.", body["schema"], description)


if __name__ == "__main__":
    PROMISED.write_text("".join(f"{line}\n" for line in sorted(promised() | surface())), encoding="utf-8")
