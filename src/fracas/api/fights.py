"""Routes for saved fights. Every change names the revision that its sender saw."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Path, Query
from fastapi.responses import PlainTextResponse
from pydantic import ConfigDict

from fracas.api import jobs
from fracas.api.access import Seat
from fracas.api.jobs import Json
from fracas.api.parameters import ScenarioBody, ServerHost, ServerWorkers, StrictBody
from fracas.api.replies import Problem
from fracas.core.explained_chance import AUTO
from fracas.formats.scenario_file import scenario_from_data
from fracas.service.fights.encounter import Encounter

router = APIRouter(prefix="/fights", tags=["fights"], responses={404: {"model": Problem}})

FightId = Annotated[str, Path(description="The `id` that starting the fight gave.")]
ActionId = Annotated[str, Path(examples=["next"], description="One of those at `/fights/{fight}/actions`.")]
_CHANGE: dict[int | str, dict[str, Any]] = {
    403: {"model": Problem, "description": "It is not that player's to do."},
    409: {
        "model": Problem,
        "description": "The revision is stale, or this was sent before. Nothing was done.",
    },
}


def _opened(
    host: ServerHost,
    fight: FightId,
    player: Annotated[str | None, Query(description="See and act only as this combatant's player.")] = None,
) -> Encounter:
    encounter = host.fights.open(fight)
    return encounter if player is None else encounter.as_player(player)


OpenFight = Annotated[Encounter, Depends(_opened)]


class RevisionBody(StrictBody):
    model_config = ConfigDict(json_schema_extra={"examples": [{"revision": 1}]})

    revision: int
    """The fight's revision, as last seen."""


class ActionBody(RevisionBody):
    fields: Json = {}
    dice: dict[str, str | int] = {}
    choices: dict[str, str | int] = {}
    ask: bool = False
    """Wait for an answer to each roll and decision that is not given."""
    overrule: bool = False
    reroll: bool = False


class AnswerBody(RevisionBody):
    answer: str | int = AUTO
    """Left out, Fracas rolls or the plan decides."""


@router.get("")
def list_fights(host: ServerHost) -> Json:
    """The saved fights' ids, the one last played first, and the name of each."""
    fights = host.fights.ids()
    return {"fights": fights, "names": {fight: host.fights.name(fight) for fight in fights}}


@router.post("", status_code=201)
def start(
    host: ServerHost,
    scenario: ScenarioBody,
    name: str = "",
    seed: int | None = None,
    ask: bool = False,
    survivors: Annotated[
        str | None, Query(description="An earlier fight whose survivors join this one.")
    ] = None,
) -> Json:
    """Start a fight from a scenario."""
    fight = host.fights.create(
        scenario_from_data(scenario), name=name, seed=seed, ask=ask, survivors=survivors
    )
    return show(host, fight, host.fights.open(fight))


@router.get("/{fight}")
def show(host: ServerHost, fight: FightId, encounter: OpenFight) -> Json:
    """Whose turn it is, how everyone stands, and what is coming."""
    return {"id": fight, "name": host.fights.name(fight), **encounter.show().to_dict()}


@router.get("/{fight}/log")
def log(encounter: OpenFight, last: int | None = None, before: int | None = None) -> Json:
    """What has happened: all of it, or the `last` few entries `before` the one of some number."""
    return encounter.log(last, before=before).to_dict()


@router.get("/{fight}/log.md", response_class=PlainTextResponse)
def log_as_markdown(encounter: OpenFight) -> str:
    """The whole log, as Markdown."""
    return encounter.log().to_markdown()


@router.get("/{fight}/links")
def links(host: ServerHost, fight: FightId) -> Json:
    """The paths of the shared screen and of each player's page."""
    players = {name: host.access.link(Seat(fight, name)) for name in host.fights.open(fight).state.combatants}
    return {"screen": host.access.link(Seat(fight, None)), "players": players}


@router.get("/{fight}/actions")
def actions(encounter: OpenFight) -> Json:
    """What can be done in this fight, each with the JSON Schema of its fields."""
    return {"actions": [offer.to_dict() for offer in encounter.actions()]}


@router.post("/{fight}/actions/{action}", responses=_CHANGE)
def act(encounter: OpenFight, action: ActionId, body: ActionBody) -> Json:
    """Take an action. It comes back `done`, or `waiting` for an answer."""
    return encounter.act(action, **dict(body)).to_dict()


@router.post("/{fight}/odds/{action}")
async def action_odds(
    workers: ServerWorkers,
    encounter: OpenFight,
    action: Annotated[str, Path(examples=["attack"])],
    fields: Annotated[Json, Body(examples=[{}])],
    exact: bool = False,
) -> Json:
    """The exact odds of an action, without taking it."""
    encounter.viewer.require_gm("see the odds")
    return await workers.run(jobs.find_action_odds, str(encounter.path), action, fields, exact)


@router.post("/{fight}/answer", responses=_CHANGE)
def answer(encounter: OpenFight, body: AnswerBody) -> Json:
    """Answer the waiting question."""
    return encounter.answer(body.answer, revision=body.revision).to_dict()


@router.post("/{fight}/roll-the-rest", responses=_CHANGE)
def roll_the_rest(encounter: OpenFight, body: RevisionBody) -> Json:
    """Let Fracas make the waiting roll, and that combatant's other rolls in this action."""
    return encounter.roll_the_rest(revision=body.revision).to_dict()


@router.post("/{fight}/cancel", responses=_CHANGE)
def cancel(encounter: OpenFight, body: RevisionBody) -> Json:
    """Drop the waiting action."""
    return encounter.cancel(revision=body.revision).to_dict()


@router.post("/{fight}/undo", responses=_CHANGE)
def undo(encounter: OpenFight, body: RevisionBody) -> Json:
    """Take back the last action, with all that followed from it."""
    return encounter.undo(revision=body.revision).to_dict()


@router.post("/{fight}/redo", responses=_CHANGE)
def redo(encounter: OpenFight, body: RevisionBody) -> Json:
    """Put back the action that was last undone."""
    return encounter.redo(revision=body.revision).to_dict()
