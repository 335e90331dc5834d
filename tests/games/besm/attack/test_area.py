"""Whom an Area or a spread catches. Those of one side stand 2 m apart."""

import pytest

import fracas
from tests.games.besm.table import bout, extra, scene

CROWD = [extra("Imp"), extra("Orc"), extra("Rat"), extra("Pal", "us")]
FOES = ("Foe", "Imp", "Orc", "Rat")


@pytest.mark.parametrize(
    ("traits", "fields", "caught"),
    [
        ("Area 2, Range 3", {"distance": 50}, FOES),
        ("Area 2, Range 3", {"distance": 10}, (*FOES, "Pal")),
        ("Area 2, Range 3, Selective", {"distance": 10, "spare": ["Orc"]}, ("Foe", "Imp", "Rat")),
        ("Area 2", {"distance": 10}, (*FOES, "Pal")),
        ("Spreading 2", {}, ("Foe", "Imp", "Orc")),
        ("Autofire 3", {"spray": True}, ("Foe", "Imp")),
        ("Targets 2", {}, ("Foe",)),
        ("Area 2, Range 3", {"distance": 50, "targets": ["Orc", "Imp"]}, ("Orc", "Imp")),
    ],
)
def test_who_is_caught(traits, fields, caught):
    assert fracas.load(scene(traits, others=CROWD, **fields)).attack.targets == caught


def test_those_who_stand_apart_are_not_caught():
    scenario = scene("Area 2, Range 3", others=CROWD, distance=50) | {"spacing": 11}
    assert fracas.load(scenario).attack.targets == ("Foe",)


def test_a_fight_proposes_everyone_and_says_whom_the_table_left_out():
    fight = bout("Area 2, Range 3", others=CROWD, distance=50)
    assert fight.order("attack").targets == FOES
    assert "put Imp and Rat inside it too" in fight.do("attack", targets=["Orc", "Foe"]).explanation


def test_a_called_shot_has_one_target_and_says_who_else_is_inside():
    fields = {"distance": 50, "called_shot": "vital_spot", "rules": {"called_shots": True}}
    scenario = scene("Area 2, Range 3", others=CROWD, **fields)
    assert fracas.load(scenario).attack.targets == ("Foe",)
    assert "put Imp, Orc and Rat inside it too" in str(fracas.attack(scenario, seed=1))
