"""Retreats, dives behind people, and what the question about a dive carries."""

import json
from math import sqrt

import pytest

import fracas
from fracas.core.explained_chance import EVERYONE, ExplainedChance, Waiting
from fracas.core.gm_actions import AddCondition
from fracas.core.report import resolve
from fracas.core.steps import Question
from tests.games.gurps.table import at_most, bout, chances, conditions, injury, person, rolled, scene

BOMB = "1d burn; area 2"
AT_TEN = {"point": [10, 0]}


def at_the_edge(weapon=BOMB, **sheet):
    return scene(weapon, person(at=(12, 0), **{"dives": None} | sheet), attack=AT_TEN)


def waiting_for(scenario, **answers):
    fight = bout(scenario)
    entered = {name.replace("_", ":"): str(answer) for name, answer in ({"attack": 8} | answers).items()}
    with pytest.raises(Waiting) as waiting:
        resolve(fight.fight, fight.order("attack"), ExplainedChance("0", entered, EVERYONE))
    return waiting.value.question


def test_a_retreat_clears_the_area_and_leaves_one_standing():
    fight = bout(at_the_edge())
    report = fight.do("attack", {"attack": 8, "dive": "retreat", "dodge": 11})
    assert (conditions(report), fight["Target"].at) == (set(), (13, 0))
    assert "Target retreats clear." in report.summary
    assert "8 Dodge + 3 for retreating = 11" in report.explanation


def test_a_failed_retreat_is_caught_standing():
    report = rolled(at_the_edge(), dive="retreat", dodge=12, damage=3)
    assert (conditions(report), injury(report)) == ({"caught"}, 3)


def test_a_retreat_is_the_plan_only_of_one_whose_sheet_says_so():
    assert rolled(at_the_edge()).choices[0].planned == "dive"
    assert rolled(at_the_edge(retreats=True)).choices[0].planned == "retreat"
    gas = {"damage": "1 tox", "area": 2, "emanation": True}
    found = chances(scene(gas, person(at=(2, 0), retreats=True)))
    assert found.conditions == {"caught": 1 - at_most(11)}


@pytest.mark.parametrize(
    "scenario",
    [
        scene(BOMB, person(at=(11, 0)), attack=AT_TEN),
        at_the_edge("1d burn ex [1d]"),
        scene("1d burn; cone 20x2"),
    ],
    ids=["a step falls short", "fragments reach further", "a cone"],
)
def test_a_retreat_is_offered_only_where_a_step_clears_an_area(scenario):
    assert "retreat" not in waiting_for(scenario).options


def test_there_is_one_retreat_a_turn_and_none_while_stunned():
    fight = bout(at_the_edge())
    attack = fight.order("attack")

    def offered():
        report = fight.take(attack, {"attack": 8, "dive": "stay", "damage": 1})
        return "retreat" in report.choices[0].options

    fight.do("attack", {"attack": 8, "dive": "retreat", "dodge": 16, "damage": 1})
    assert not offered()
    fight.next()
    assert offered()
    fight.take(AddCondition(who="Target", condition="stunned"))
    assert not offered()


def test_repeated_odds_give_the_retreat_back_each_turn():
    gas = {"damage": "1 tox", "area": 2, "emanation": True}
    found = chances(scene(gas, person(at=(2, 0), retreats=True)), repeat=2)
    assert found.harm["hp"][2] == (1 - at_most(11)) ** 2


@pytest.mark.parametrize(("defense", "working"), [("dodge", "8 Dodge + 3"), ("parry", "9 Parry + 1")])
def test_a_retreat_from_a_melee_attack(defense, working):
    fight = bout(scene("1d cut; reach 1", person(at=(1, 0), parry=9, retreats=True)))
    report = fight.do("attack", {"attack": 8, "defense": defense, defense: 10})
    assert f"{working} for retreating" in report.explanation
    assert (injury(report), fight["Target"].at) == (0, (2, 0))


def test_nobody_retreats_from_a_shot():
    assert "retreat" not in rolled(scene("1d pi", person(retreats=True))).explanation


@pytest.mark.parametrize("grid", ["open", "hex"])
def test_one_who_is_asked_may_dive_behind_a_person(grid):
    people = person("Front", (6, 0), hp=12), person(at=(7.5, sqrt(3) / 2), hp=40, dives=None)
    scenario = scene("4d burn; cone 20x20", *people, rules={"grid": grid})
    assert injury(rolled(scenario, damage_Target=20)) == 20
    report = rolled(scenario, dive_Target="cover", dodge_Target=11, damage_Target=20)
    assert injury(report) == 20 - 12
    assert "behind Front" in report.choices[1].options["cover"]


def test_nobody_can_dive_behind_one_who_has_dived():
    people = person("Front", (6, 0)), person(at=(8, 1))
    question = waiting_for(scene("4d burn; cone 20x20", *people), dive_Front="dive")
    assert set(question.options) == {"dive", "stay"}


def test_the_question_carries_the_blast_and_the_places_and_reads_as_words():
    question = waiting_for(at_the_edge())
    assert question.options == {
        "dive": "Dive 1 yard east, clear of it, and end prone",
        "retreat": "Retreat 1 yard east, clear of it, without dropping",
        "stay": "Stay put",
    }
    assert question.places == {"dive": (13, 0), "retreat": (13, 0)}
    assert (question.shape.landing, max(x for x, _ in question.shape.outline)) == ((10, 0), 12)
    assert Question.from_dict(json.loads(json.dumps(question.to_dict()))) == question


def test_each_prompt_for_a_grenades_dice_says_whose_it_is_and_what_it_is_for():
    grenade = scene(
        "1d cr ex [1d]", person("Ann", (10, 1), hp=50), person("Bo", (10, -1), hp=50), attack=AT_TEN
    )
    answers, prompts = {"dive_Ann": "stay", "dive_Bo": "stay"}, []
    dice = fracas.attack(
        grenade, dice={"attack": "8", "fragments:Ann": "12", "fragments:Bo": "15"}, seed=1
    ).dice
    for name in list(dice)[1:]:
        prompts.append(waiting_for(grenade, **answers).prompt)
        answers[name] = dice[name]
    assert len(set(prompts)) == len(prompts)
    assert all("Ann" in prompt or "Bo" in prompt for prompt in prompts)
    assert "Damage to Ann from a fragment (roll 2): Attacker rolls 1d6" in prompts
