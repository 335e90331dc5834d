import pickle

import pytest

import fracas

pytestmark = pytest.mark.usefixtures("snowballs")


def scenario(*, red=None, **top):
    return {"game": "snowballs", "combatants": [{"name": "Red", **(red or {})}, {"name": "Blue"}], **top}


def test_keys_and_names_match_however_they_are_typed():
    loaded = fracas.load(
        {
            "Game": "SNOWBALLS",
            "COMBATANTS": [
                {"Name": " Red ", "AIM": "2", "side": "Hill"},
                {"name": "Big Blue"},
                {"name": "C", "side": "hill"},
            ],
            "attack": {"Targets": "big-blue"},
        }
    )
    assert loaded.opening.combatants["Red"].sheet.aim == 2
    assert loaded.opening.combatants["C"].side == "Hill"
    assert loaded.attack.targets == ("Big Blue",)


def test_the_default_target_is_the_first_of_another_side():
    people = [{"name": "A", "side": "x"}, {"name": "B", "side": "x"}, {"name": "C"}, {"name": "D"}]
    assert fracas.load({"game": "snowballs", "combatants": people}).attack.targets == ("C",)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (scenario(red={"warmt": 3}), 'Red: unknown key "warmt". Did you mean "warmth"?'),
        (scenario(red={"aim": "keen"}), 'Red: aim: should be a whole number, not "keen".'),
        (scenario(red={"aim": True}), "Red: aim: give a number"),
        (scenario(red={"aim": 1001}), "Red: aim: over the limit on a rank or rating, which is 1,000"),
        (scenario(red={"aim": 1, "Aim": 2}), '"aim" is given twice'),
        (
            scenario(red={"weapons": ["Icey 2"]}),
            'Red: weapons #1: unknown packing "Icey". Did you mean "Icy"?',
        ),
        (scenario(red={"name": "blue"}), "two combatants have this name"),
        (scenario(atack={}), 'unknown key "atack". Did you mean "attack"?'),
        (
            scenario(attack={"targets": ["Bleu"]}),
            '[attack]: targets: unknown combatant "Bleu". Did you mean "Blue"?',
        ),
        (scenario(attack={"targets": ["Blue", "blue"]}), "Blue is named twice"),
        (scenario(game="snowbals"), 'Did you mean "snowballs"?'),
        (scenario(combatants=[]), "there are no combatants"),
        (scenario(combatants=[{"name": "Red"}]), "Red has nobody to attack"),
        (
            scenario(combatants=[{"name": str(n)} for n in range(501)]),
            "combatants in a scenario, which is 500",
        ),
    ],
)
def test_a_mistake_names_its_place_cause_and_fix(data, message):
    with pytest.raises(fracas.FracasError) as mistake:
        fracas.load(data)
    assert message in str(mistake.value)


def test_a_scenario_crosses_to_another_process_whole():
    loaded = fracas.load(scenario(red={"aim": 2}))
    assert pickle.loads(pickle.dumps(loaded)).to_dict() == loaded.to_dict()
