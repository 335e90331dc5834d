"""Parameters that several routes share."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import Body, Depends, Request
from pydantic import BaseModel, ConfigDict

from fracas.api.host import Host
from fracas.api.jobs import Json
from fracas.api.workers import WorkerPools, abandoned_after
from fracas.core.registry import find_game, game_ids
from fracas.service.scenarios import example


class StrictBody(BaseModel):
    """A body in which an unknown key is a mistake."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


async def _host(request: Request) -> Host:
    host: Host = request.app.state.host
    return host


ServerHost = Annotated[Host, Depends(_host)]


async def _workers(host: ServerHost, request: Request) -> AsyncIterator[WorkerPools]:
    async def hung_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    with abandoned_after(hung_up):
        yield host.workers


ServerWorkers = Annotated[WorkerPools, Depends(_workers)]
"""The worker processes. A request's work ends if its client disconnects."""
ScenarioBody = Annotated[
    Json, Body(title="Scenario", description="`/games/{game}/schema` describes it. `from` is refused.")
]


def add_scenario_examples(description: Json) -> None:
    """Give each route that takes a scenario the starter of each game."""
    examples = {
        game: {"summary": find_game(game).title, "value": example(game).to_dict()} for game in game_ids()
    }
    for methods in description["paths"].values():
        body = methods.get("post", {}).get("requestBody", {}).get("content", {}).get("application/json")
        if body and body["schema"].get("title") == "Scenario":
            body["examples"] = examples
