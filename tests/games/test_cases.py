"""Scenarios whose results come from a separate implementation of the rules."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import fracas

CASES = [
    pytest.param(case, id=f"{file.parent.name}: {case['name']}")
    for file in sorted(Path(__file__).parent.glob("*/cases.jsonl"))
    for case in map(json.loads, file.read_text(encoding="utf-8").splitlines())
]


def number(value):
    if isinstance(value, dict):
        return {int(amount): Fraction(chance) for amount, chance in value.items() if Fraction(chance)}
    return Fraction(value)


def result_of(case):
    if "dice" in case:
        return fracas.attack(case["scenario"], dice=case["dice"], seed=0).to_dict()
    return fracas.odds(case["scenario"], repeat=case.get("repeat", 1)).to_dict(exact=True)


@pytest.mark.parametrize("case", [case for case in CASES if "expect" in case.values[0]])
def test_the_result_is_as_expected(case):
    result = result_of(case)
    expected = dict(case["expect"])
    for name, want in expected.pop("combatants").items():
        have = result["combatants"].get(name, {})
        for track, value in want.get("harm", {}).items():
            untouched = {"0": "1"} if isinstance(value, dict) else 0
            assert number(have.get("harm", {}).get(track, untouched)) == number(value), (name, track)
        chances = have.get("conditions", {})
        chances = dict.fromkeys(chances, 1) if isinstance(chances, list) else chances
        for condition, value in want.get("conditions", {}).items():
            assert number(chances.get(condition, 0)) == number(value), (name, condition)
        if "defeated" in want:
            assert number(have.get("defeated", 0)) == number(want["defeated"]), name
    assert {key: number(result[key]) for key in expected} == {key: number(v) for key, v in expected.items()}


@pytest.mark.parametrize("case", [case for case in CASES if "refused" in case.values[0]])
def test_the_refusal_names_its_cause(case):
    with pytest.raises(fracas.FracasError) as refused:
        result_of(case)
    for word in case["refused"]:
        assert word.lower() in str(refused.value).lower()
