"""What data traits cost when they do not apply.

In each game, every combatant of the starter and of the skirmish gets 30 homebrew traits. Each adds to the
game's first modifier against a target with a condition that nobody has. The odds are those of the starter's
attack, once the scenario is loaded. The simulation is 30 skirmishes on one core, once the caches are
warm, as they are for nearly all of a real one. The two take turns.
"""

from collections.abc import Iterator
from functools import partial

import fracas
from benchmarks.analysis import on_one_core
from benchmarks.measure import Figure, by_turns, chill
from fracas.core.scenario import Scenario

TRAITS, MOST = 30, 1.2
NAMES = [f"Knack {chr(97 + number // 10)}{chr(97 + number % 10)}" for number in range(TRAITS)]
# By game: the kind of trait, a modifier for it, and the field that lists it.
GAMES = {
    "starwars": ("talent", "boost", "talents"),
    "besm": ("attribute", "acv", "attributes"),
    "gurps": ("trait", "skill", "traits"),
    "counts": ("property", "offense", "properties"),
}


def with_traits(scenario: Scenario) -> Scenario:
    data = scenario.to_dict()
    kind, modifier, field = GAMES[data["game"]]
    row = {"kind": kind, "when": {"target_has": "cursed"}, "modifiers": {modifier: 1}}
    homebrew = [{"name": "cursed", "kind": "condition"}, *({"name": name, **row} for name in NAMES)]
    for sheet in data["combatants"]:
        if field in scenario.game.sheet.model_fields:
            sheet[field] = [*sheet.get(field, ()), *NAMES]
        else:
            sheet["weapons"] = [_with_properties(data["game"], each) for each in sheet.get("weapons", ())]
    return fracas.load(data | {"homebrew": homebrew})


def _with_properties(game: str, weapon: str | dict) -> str | dict:
    if isinstance(weapon, str):
        return f"{weapon.removesuffix(')')}, {', '.join(NAMES)}{')' * weapon.endswith(')')}"
    return weapon | {"properties": [*weapon.get("properties", ()), *NAMES]}


def _simulate(scenario: Scenario) -> None:
    on_one_core(fracas.simulate, scenario, 30)


def figures() -> Iterator[Figure]:
    for game in GAMES:
        for what, example, work, runs, before in (
            ("odds", "starter", fracas.odds, 30, chill),
            ("simulation", "skirmish", _simulate, 9, tuple),
        ):
            plain = fracas.example(game, example)
            laden, bare = by_turns(partial(work, with_traits(plain)), partial(work, plain), runs, before)
            label = f"{plain.game.title}: {what} with {TRAITS} traits that do not apply, against none"
            yield Figure(label, f"{laden / bare:.2f}×", f"{MOST}×", laden <= MOST * bare)
