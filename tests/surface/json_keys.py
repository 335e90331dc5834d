"""The keys of each kind of JSON, found by asking about every game's examples."""

import json
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import fracas
from fracas.analysis.comparison import attacks_to_defeat
from fracas.api.replies import problem
from fracas.core.registry import find_game

# Their keys are users' names or amounts, or are not promised.
BY_NAME = {"combatants", "harm", "conditions", "down", "dice", "wins", "distances", "counters", "tracks"}
BY_NAME |= {"lengths", "tactics", "amounts", "cost", "morale", "fled"}
OPAQUE = {"values", "fields", "entry", "schema", "weapon", "attack", "scenario"}

SWEEPS = {"starwars": "soak=3,4", "besm": "armour_rating=0,1", "gurps": "hp=10,11", "counts": "prowess=3,4"}
SMALL_GOALS = {"besm": {"turns": 1, "most": 20}, "gurps": {"most": 1}}


def json_keys(games):
    yield from (f"json import {key}" for key in fracas.ImportResult(None).to_dict())
    yield from (f"json mistake {key}" for key in json.loads(problem(422, fracas.InvalidInput("")).body))
    for kind, result in rare_results():
        yield from (f"json {kind} {key}" for key in keys(result.to_dict()))
    for game in games:
        for kind, result in results(game):
            yield from (f"json {kind} {key}" for key in keys(result.to_dict()))


def results(game):
    yield "rules", fracas.rules(game)
    if dice := find_game(game).roll_example:
        yield f"roll {game}", fracas.roll(game, dice, seed=1)
        yield f"roll odds {game}", fracas.roll(game, dice, odds=True)
    for name in find_game(game).examples():
        scenario = fracas.example(game, name)
        yield "check", fracas.check(scenario)
        yield f"odds {game}", fracas.odds(scenario)
        for seed in range(8):
            yield f"attack {game}", fracas.attack(scenario, seed=seed)
        for combatant in scenario.to_dict()["combatants"]:
            for weapon in combatant.get("weapons", ()):
                yield f"weapon {game}", fracas.weapon(game, weapon)
    yield from fight_results(game)
    yield from analysis_results(game)


def rare_results():
    """These have documented keys that no example gives: `concealed`, `shape`, `idle` and so on."""
    sniper = {"name": "A", "weapons": ['Weapon Level 5 "Dart" (Inconspicuous 3)']}
    fight = fracas.new_fight({"game": "besm", "combatants": [sniper, {"name": "B"}]}, seed=1)
    yield "fight action", fight.act("attack", {"attacker": "A"}, overrule=True)
    yield "fight log", fight.log()

    decisions = fracas.Ask(decisions=True)
    fight = fracas.new_fight(fracas.example("starwars", "skirmish"), seed=1, ask=decisions)
    yield "fight show", fight.show()

    thrower = {"name": "A", "at": [0, 0], "weapons": ["2d cr ex; skill 18; range 100/200"]}
    fight = fracas.new_fight({"game": "gurps", "combatants": [thrower, {"name": "B", "at": [5, 0]}]}, seed=1)
    yield (
        "fight action",
        fight.act("attack", {"attacker": "A"}, dice={"attack": 9}, ask=decisions, overrule=True),
    )

    unarmed = {"game": "gurps", "combatants": [thrower, {"name": "B", "at": [50, 0], "move": 0}]}
    yield "simulate", fracas.simulate(unarmed, fights=1, limit=1)

    # Attacks to defeat have a margin only where they are too much work to find exactly.
    with patch.object(attacks_to_defeat, "_BUDGET", 0), ThreadPoolExecutor(1) as thread:
        sampled = fracas.compare(fracas.example("starwars"), sweep="soak=0,1", executor=thread)
    yield "compare", sampled


def with_a_reminder(game):
    """So that the keys inside `not_applied` are seen."""
    scenario = fracas.example(game).to_dict()
    scenario["combatants"][0]["assumptions"] = ["It is on foot."]
    return scenario


def analysis_results(game):
    scenario = with_a_reminder(game)
    yield "check", fracas.check(scenario)
    yield f"odds {game}", fracas.odds(scenario)
    yield f"attack {game}", fracas.attack(scenario, seed=0)
    yield "fight show", fracas.new_fight(scenario, seed=1).show()
    with ThreadPoolExecutor(1) as thread:
        yield (
            "simulate",
            fracas.simulate(scenario, fights=4, sweep=SWEEPS[game], tactic_fights=1, executor=thread),
        )
        yield "balance", fracas.balance(scenario, win=0.5, fights=40, executor=thread)
        yield "compare", fracas.compare(scenario, sweep=SWEEPS[game], executor=thread)
        yield f"design {game}", fracas.design(scenario, SMALL_GOALS.get(game), executor=thread)
    yield "replay", fracas.replay(scenario)


def fight_results(game):
    yield "fight show", fracas.new_fight(fracas.example(game), seed=1, ask=True).show()
    fight = fracas.new_fight(fracas.example(game), seed=1)
    who = next(iter(fight.show().combatants))
    yield "fight action", fight.act("add-condition", {"who": who, "condition": "watched", "lasts": 2})
    yield "fight action", (attack := fight.act("attack", {"attacker": who}, ask=True, overrule=True))
    if not attack.done:
        yield "fight action", fight.answer(ask=False)
    yield "fight show", fight.show()
    yield "fight log", fight.log()
    yield "fight undo", fight.undo()
    yield "fight actions", fight.actions()[0]


def keys(value, path="", by_name=False):
    if isinstance(value, list):
        for each in value:
            yield from keys(each, path)
    elif isinstance(value, dict):
        for key, each in value.items():
            if by_name:
                yield from keys(each, f"{path}*.", by_name=not path.endswith("combatants."))
            else:
                yield f"{path}{key}"
                if key not in OPAQUE:
                    yield from keys(each, f"{path}{key}.", by_name=key in BY_NAME)
