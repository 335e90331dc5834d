import pytest

import fracas
from fracas.analysis.odds.edits import EditedOdds
from fracas.core.errors import TooMuchWork
from tests.games.gurps.table import person, scene, wall


def asked(cache, data):
    scenario = fracas.load(data)
    return cache.odds(scenario.at_single_attack(), scenario.attack, 1)


def test_each_edit_gets_the_odds_that_it_would_get_alone():
    cache = EditedOdds(60_000)
    data = scene("2d burn; area 2", person(dr={"torso": 1}), person("Other", (11, 0)))
    edits = [
        lambda: None,
        lambda: data["combatants"][1]["dr"].update(torso=3),
        lambda: data["combatants"][2].update(at=[12, 1]),
        lambda: data["combatants"][0].update(weapons=["3d burn; area 2; skill 9"]),
        lambda: data.update(walls=[wall((10.5, -5), (10.5, 5), 4)]),
        lambda: data["attack"].update(modifier=2),
    ]
    seen = []
    for edit in edits:
        edit()
        seen.append(asked(cache, data))
        assert seen[-1] == fracas.odds(data).odds
        assert seen[-1] not in seen[:-1]


def test_a_question_over_the_budget_is_refused_each_time():
    cache = EditedOdds(50)
    for _ in range(2):
        with pytest.raises(TooMuchWork):
            asked(cache, scene("2d burn; area 2"))
