"""What the routes hand to a worker process: plain data in, plain data out."""

from collections.abc import Mapping
from typing import Any

from fracas.core.explained_chance import Waiting
from fracas.formats.imports import read_uploads
from fracas.formats.scenario_file import homebrew_from_data, parse_homebrew, scenario_from_data
from fracas.service.attacks import attack
from fracas.service.check import check
from fracas.service.fights.encounter import open_fight
from fracas.service.odds import odds
from fracas.service.rolls import RollOdds, roll
from fracas.service.rules import rules
from fracas.service.weapons import weapon

Json = dict[str, Any]


def find_odds(scenario: Json, repeat: int, sample: int | None, seed: int, exact: bool) -> Json:
    return odds(scenario_from_data(scenario), repeat=repeat, sample=sample, seed=seed).to_dict(exact=exact)


def make_attack(scenario: Json, seed: int, answers: Mapping[str, str], ask: bool) -> Json:
    try:
        return attack(scenario_from_data(scenario), seed=seed, dice=answers, ask=ask).to_dict()
    except Waiting as waiting:
        steps = [step.to_dict() for step in waiting.steps]
        return {"seed": seed, "waiting": {"question": waiting.question.to_dict(), "steps": steps}}


def check_scenario(scenario: Json) -> Json:
    return check(scenario_from_data(scenario)).to_dict()


def make_roll(body: Json, exact: bool) -> Json:
    result = roll(**body)
    return result.to_dict(exact) if isinstance(result, RollOdds) else result.to_dict()


def read_weapon(game: str, line: str | Json, wielder: Json | None, homebrew: list[Json]) -> Json:
    return weapon(game, line, wielder=wielder, homebrew=homebrew_from_data(game, homebrew)).to_dict()


def find_rules(game: str, trait: str | None, homebrew: list[Json]) -> Json:
    return rules(game, trait, homebrew=homebrew_from_data(game, homebrew)).to_dict()


def import_files(files: Mapping[str, bytes], game: str | None, homebrew: tuple[str, bytes] | None) -> Json:
    return read_uploads(files, parse_homebrew(game, *homebrew) if homebrew else game).to_dict()


def find_action_odds(path: str, action: str, fields: Json, exact: bool) -> Json:
    return open_fight(path).odds(action, fields).to_dict(exact=exact)
