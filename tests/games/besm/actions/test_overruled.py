"""The game master may overrule any refusal, so every action must cope with any state."""

import json
from contextlib import suppress
from random import Random

import pytest

import fracas
from fracas.core.actions import naming_fields
from fracas.games.besm import GAME
from fracas.testing import Bout
from tests.games.besm import test_contract

REQUIRED = {
    "points": [3, 100],
    "effect": ["incurable", "continuing", "tangled", "tracked", "dead"],
    "rounds": [1, 25],
    "hours": [0, 1, 30],
}


def random_fields(kind, fight, generator):
    fields = {key: generator.choice(values) for key, values in REQUIRED.items() if key in kind.model_fields}
    for key in naming_fields(kind, "combatant"):
        if kind.model_fields[key].is_required() or generator.random() < 0.2:
            fields[key] = generator.choice(["Ace", "Ace", "Foe", "Foe", "Imp"])
    return fields


@pytest.mark.parametrize("seed", range(12))
def test_any_action_at_any_moment_leaves_a_fight_that_can_be_shown_and_saved(seed):
    generator, bout = Random(seed), None
    while bout is None:
        with suppress(fracas.FracasError):
            bout = Bout(test_contract.TestBesm().generate(generator), seed=seed)
    for _ in range(60):
        kind = generator.choice([*GAME.actions, *GAME.actions[:1] * 8])
        try:
            action = bout.order(kind.id, **random_fields(kind, bout.fight, generator))
        except fracas.FracasError:
            bout.next()
            continue
        assert isinstance(action.refusal(bout.fight), str | None)
        assert bout.take(action).summary
        for each in bout.fight.combatants.values():
            assert GAME.status(bout.fight, each)
            assert json.dumps([each.harm, each.values, each.conditions, GAME.carry_over(each).due, each.due])
