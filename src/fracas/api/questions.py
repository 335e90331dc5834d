"""Routes that answer one question each, and save nothing."""

from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, UploadFile
from pydantic import ConfigDict

from fracas.analysis.balance import search
from fracas.api import jobs
from fracas.api.jobs import Json
from fracas.api.parameters import ScenarioBody, ServerWorkers, StrictBody
from fracas.core.answers import read_answers
from fracas.core.errors import InvalidInput
from fracas.formats.documents import check_nesting
from fracas.formats.scenario_file import scenario_from_data
from fracas.service.arguments import seed_or_new
from fracas.service.rules import rules
from fracas.service.schema import scenario_schema
from fracas.service.studies.balance import balance
from fracas.service.studies.comparison import compare
from fracas.service.studies.simulation import simulate, written_morale

router = APIRouter(tags=["questions"])

GameId = Annotated[str, Path(examples=["starwars"])]
Exact = Annotated[bool, Query(description='Give chances as fractions, such as "2/3".')]
Pairs = Annotated[tuple[str, ...], Query(description="NAME=ANSWER, once for each.")]
Side = Annotated[str | None, Query(description="The party's side. By default party, or else the first.")]
Morale = Annotated[tuple[str, ...], Query(description="Who flees after what losses: SIDE=50%, SIDE or 50%.")]

_USUAL_FIGHTS = 1_000
# A large sample would hold one of the few processes that answer quick questions.
_MOST_SAMPLES = 100_000


class WeaponBody(StrictBody):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {"game": "besm", "line": 'Weapon Level 2 "Cracker" (Flare: Sight 2, Flare: Hearing)'}
            ]
        }
    )

    game: str
    line: str | Json
    """A stat line, or a weapon's table."""
    wielder: Json | None = None
    """The fields of a combatant who holds it."""
    homebrew: list[Json] = []
    """As in a scenario. `from` is refused."""


class RulesBody(StrictBody):
    model_config = ConfigDict(json_schema_extra={"examples": [{"homebrew": []}]})

    homebrew: list[Json]
    """As in a scenario. `from` is refused."""
    trait: str | None = None
    """The one trait or condition to look up. Left out, all of the homebrew is listed."""


class CompareBody(StrictBody):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {
                    "scenario": {"game": "besm", "combatants": [{"name": "Hero"}, {"name": "Foe"}]},
                    "catalogue": [{"name": "Knife", "level": 1}, {"name": "Axe", "level": 3}],
                    "filters": {"max_price": 4},
                }
            ]
        }
    )

    scenario: Json
    """`from` is refused."""
    weapons: list[str | Json] = []
    """Stat lines, tables, or the names of the attacker's own."""
    catalogue: list[str | Json] = []
    """Weapons as `/import` gives them. Only those that the attacker could wield are ranked."""
    filters: Json = {}
    """`skill`, `max_price`, `max_rarity`, `max_encumbrance`, `max_tech_level` and `all_weapons`."""
    by: str = "harm"
    """`harm`, `hit`, `defeat` or `attacks`."""
    repeat: int = 1


class RollBody(StrictBody):
    model_config = ConfigDict(json_schema_extra={"examples": [{"game": "gurps", "dice": "14"}]})

    game: str
    dice: str | int
    """A pool of dice, or a skill level."""
    seed: int | None = None
    rolled: str | int | None = None
    """What real dice showed."""
    odds: bool = False
    """Give its exact chances, and do not roll."""


@router.post("/odds")
async def odds(
    workers: ServerWorkers,
    scenario: ScenarioBody,
    repeat: int = 1,
    exact: Exact = False,
    sample: Annotated[
        int | None, Query(le=_MOST_SAMPLES, description="Estimate from this many tries.")
    ] = None,
    seed: int = 0,
) -> Json:
    """The exact odds of the scenario's attack, made on `repeat` turns in a row."""
    return await workers.run(jobs.find_odds, scenario, repeat, sample, seed, exact)


@router.post("/attack")
async def attack(
    workers: ServerWorkers,
    scenario: ScenarioBody,
    seed: int | None = None,
    dice: Pairs = (),
    choose: Pairs = (),
    ask: bool = False,
) -> Json:
    """Roll the scenario's attack and explain it.

    With `ask`, a roll or decision that is not given comes back as `waiting`: send it again with that seed
    and one more answer.
    """
    answers = read_answers([*dice, *choose])
    return await workers.run(jobs.make_attack, scenario, seed_or_new(seed), answers, ask)


@router.post("/roll")
async def roll(workers: ServerWorkers, body: RollBody, exact: Exact = False) -> Json:
    """Make a plain roll with no combatants, or give its odds."""
    return await workers.run(jobs.make_roll, dict(body), exact)


@router.post("/check")
async def check(workers: ServerWorkers, scenario: ScenarioBody) -> Json:
    """List every trait in the scenario with its status, and warn of anyone who cannot attack."""
    return await workers.run(jobs.check_scenario, scenario)


@router.post("/weapon")
async def weapon(workers: ServerWorkers, body: WeaponBody) -> Json:
    """Read a stat line, and say what the rules make of it."""
    return await workers.run(jobs.read_weapon, body.game, body.line, body.wielder, body.homebrew)


@router.get("/rules")
def all_rules() -> Json:
    """The games, and all their traits."""
    return rules().to_dict()


@router.get("/rules/{game}")
def game_rules(game: GameId) -> Json:
    """One game's traits and conditions, and the words that its homebrew may use."""
    return rules(game).to_dict()


@router.post("/rules/{game}")
async def homebrew_rules(workers: ServerWorkers, game: GameId, body: RulesBody) -> Json:
    """Check some homebrew, and say what each entry does."""
    return await workers.run(jobs.find_rules, game, body.trait, body.homebrew)


@router.get("/rules/{game}/{trait}")
def one_rule(game: GameId, trait: Annotated[str, Path(examples=["pierce"])]) -> Json:
    """One trait or condition, by any of its spellings."""
    return rules(game, trait).to_dict()


@router.get("/games/{game}/schema")
def schema(game: GameId) -> Json:
    """The JSON Schema of a game's scenarios."""
    return scenario_schema(game)


@router.post("/import")
async def import_files(
    workers: ServerWorkers,
    files: list[UploadFile],
    game: str | None = None,
    homebrew: UploadFile | None = None,
) -> Json:
    """Read other tools' files, or a spreadsheet. Send files that refer to each other together.

    `homebrew` is a house-rules file or a scenario, whose homebrew the files may use.
    """
    contents = {file.filename or f"file {number}": await file.read() for number, file in enumerate(files, 1)}
    house_rules = (homebrew.filename or "homebrew", await homebrew.read()) if homebrew else None
    return await workers.run(jobs.import_files, contents, game, house_rules)


@router.post("/compare")
async def comparison(workers: ServerWorkers, body: CompareBody) -> Json:
    """Rank weapons for the scenario's attacker, by their exact odds."""

    def rank(**work: Any) -> Json:
        asked = body.model_dump(exclude={"scenario"})
        return compare(scenario_from_data(body.scenario), **asked, **work).to_dict()

    return await workers.run_long(rank)


@router.post("/simulate")
async def simulation(
    workers: ServerWorkers,
    scenario: ScenarioBody,
    fights: Annotated[int | None, Query(description="1,000. With `within`, the most to play.")] = None,
    seed: int = 1,
    tactic: str = "focus",
    side: Side = None,
    morale: Morale = (),
    within: Annotated[str | None, Query(description="Play until the margin is this small: 2%.")] = None,
    sweep: Annotated[str | None, Query(description="Play it at each value: Squad.count=2..6.")] = None,
    tactic_fights: Annotated[int | None, Query(description="Fights for each other tactic.")] = None,
) -> Json:
    """Play whole fights, and say who wins how often and at what cost."""

    def play(**work: Any) -> Json:
        return simulate(
            scenario_from_data(scenario),
            _USUAL_FIGHTS if fights is None and within is None else fights,
            seed,
            tactics=tactic,
            side=side,
            morale=written_morale(morale),
            within=within,
            sweep=sweep,
            tactic_fights=tactic_fights,
            **work,
        ).to_dict()

    return await workers.run_long(play)


@router.post("/balance")
async def balancing(
    workers: ServerWorkers,
    scenario: ScenarioBody,
    side: Side = None,
    win: Annotated[str, Query(description="The chance that the side should have: 80% or 0.8.")] = "80%",
    seed: int = 1,
    fights: Annotated[int, Query(description="About the most fights to play.")] = search.USUAL_FIGHTS,
    tactic: str = "focus",
    morale: Morale = (),
) -> Json:
    """Find what to change in the foes, to give one side that chance.

    Beside the scenario's own keys, the body may have `bestiary`: combatants' tables to swap foes for.
    """
    bestiary = scenario.pop("bestiary", [])
    # Anything but a table would be taken for the name of a file.
    if not isinstance(bestiary, list) or not all(isinstance(each, dict) for each in bestiary):
        raise InvalidInput("should be a list of combatants' tables.", field="bestiary")

    def find(**work: Any) -> Json:
        check_nesting(bestiary)
        rules = {"tactics": tactic, "morale": written_morale(morale), **work}
        loaded = scenario_from_data(scenario)
        return balance(loaded, side, win, seed, bestiary=bestiary, fights=fights, **rules).to_dict()

    return await workers.run_long(find)
