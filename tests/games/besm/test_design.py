"""The search for the best weapon, against brute force."""

from contextlib import suppress
from dataclasses import replace
from itertools import combinations

import pytest

import fracas
from fracas.core.effects import Harm
from fracas.games.besm.traits.hooks import Enhancement
from tests.games.besm.table import TRAITS

ONLY_IF_ASKED = {"Flexible", "Indirect", "Linked", "Targetted", "Trap"}
DETAILS = {"Drain": [": Body", ": Mind", ": Soul"], "Flare": [": Sight", ": Hearing"]}


def besm(weapon="Weapon Level 1", distance=0, **foe):
    hero = {"name": "Hero", "acv": 6, "weapons": [weapon]}
    return {"game": "besm", "combatants": [hero, {"name": "Foe", **foe}], "attack": {"distance": distance}}


def every_weapon(level, limiters):
    """Each set of enhancements that leaves an effective Level of 0 or more, with and without the limiter."""
    parts = [
        (f"{kind.name} {rank}{detail}", rank)
        for kind in TRAITS
        if issubclass(kind, Enhancement) and kind.name not in ONLY_IF_ASKED
        for rank in kind.legal_ranks[:4]
        for detail in DETAILS.get(kind.name, [""])
    ]
    for limiter, refund in {"": 0, **limiters}.items():
        affordable = [part for part in parts if part[1] <= level + refund]
        for count in range(level + refund + 1):
            for chosen in combinations(affordable, count):
                if sum(rank for _, rank in chosen) <= level + refund:
                    yield {"level": level, "enhancements": [name for name, _ in chosen], "limiters": limiter}


def health_taken(weapon, turns, **scene):
    """Of the 40 that the foe has."""
    harm = fracas.odds(besm(weapon, **scene), repeat=turns).combatants["Foe"].harm.get("health", {})
    return float(sum(min(lost, 40) * chance for lost, chance in harm.items()))


def test_a_weapon_takes_no_more_than_a_hurt_survivor_has_left():
    whole = fracas.load(besm(dcv=6))
    hurt = replace(
        whole, opening=whole.opening.apply("Foe", Harm("health", 39)), survivors=frozenset({"Foe"})
    )
    result = fracas.design(hurt, {"turns": 1}).to_dict()
    plain = next(row for row in result["ranking"] if "(" not in row["weapon"])
    # Equal values hit on 721 of the 1,296 rolls, since a tie goes to the attacker.
    assert plain["health_taken"] == pytest.approx(721 / 1296)
    assert all(row["health_taken"] <= 1 for row in result["by_worth"])


@pytest.mark.parametrize(
    ("points", "limiters", "turns", "scene"),
    [
        (4, {}, 1, {"dcv": 10}),
        (2, {"Hands": 1}, 2, {"armour_rating": 10}),
        (4, {}, 2, {"force_field": 1, "distance": 3}),
    ],
)
def test_the_best_besm_weapon_is_the_one_that_brute_force_finds(points, limiters, turns, scene):
    scores = []
    for weapon in every_weapon(points // 2, limiters):
        with suppress(fracas.FracasError):
            scores.append(health_taken(weapon, turns, **scene))
    result = fracas.design(besm(**scene), {"points": points, "limiters": list(limiters), "turns": turns})
    assert result.exhaustive
    assert (
        result.rows[0]["health_taken"] == max(scores) == health_taken(result.best["weapon"], turns, **scene)
    )
    assert fracas.weapon("besm", result.best["weapon"]).fields["points"] <= points


def test_a_climb_says_that_it_is_one_and_reaches_the_top_of_a_small_search():
    scenario, goal = besm(dcv=9, armour_rating=15), {"points": 8, "turns": 1}
    whole, climbed = fracas.design(scenario, goal), fracas.design(scenario, goal | {"most": 1})
    assert (whole.exhaustive, climbed.exhaustive) == (True, False)
    assert "not exhaustive" in str(climbed)
    assert climbed.best == whole.best


def test_a_besm_weapon_has_what_was_asked_for_and_no_limiter_that_was_not():
    goal = {"points": 6, "turns": 1, "limiters": "Ammo 2", "enhancements": "Range 1", "without": "Spreading"}
    lines = [row["weapon"] for row in fracas.design(besm(), goal, top=500).rows]
    assert all("Range" in line and "Spreading" not in line for line in lines)
    limiters = {line.partition("; ")[2].rstrip(")") for line in lines}
    assert limiters == {"", "Ammo", "Ammo 2"}


@pytest.mark.parametrize(
    ("goal", "complaint"),
    [
        ({"pionts": 4}, 'Did you mean "points"'),
        ({"limiters": "Accurate"}, "Accurate is an enhancement"),
        ({"foes": "Fo"}, 'Did you mean "Foe"'),
        ({"points": 2, "enhancements": "Range 5"}, "no legal weapon of 2 points"),
    ],
)
def test_a_bad_goal_is_refused(goal, complaint):
    with pytest.raises(fracas.FracasError, match=complaint):
        fracas.design(besm(), goal)


def test_a_heel_that_names_an_enhancement_is_not_met_with_a_free_tag():
    best = fracas.design(besm(defects=["Achilles Heel 1: stun"]), {"points": 8, "turns": 1}).best["weapon"]
    assert "Stun" in best
    assert "Tag" not in best


@pytest.mark.parametrize(("rank", "turns_lost"), [(2, 1), (4, 3)])
def test_a_helpless_foe_s_lost_attacks_count_even_for_one_turn(rank, turns_lost):
    """Incapacitating 2 lasts a round, and 4 a minute, of which three turns are counted."""
    scenario = besm(weapons=["Weapon Level 5"])
    goal = {"points": 2 * rank, "turns": 1, "enhancements": f"Incapacitating {rank}"}
    (row,) = fracas.design(scenario, goal).to_dict()["by_worth"]
    helpless = fracas.odds(besm(row["weapon"])).combatants["Foe"].conditions["incapacitated"]
    reply = fracas.odds(scenario | {"attack": {"attacker": "Foe"}}).combatants["Hero"].mean("health")
    assert row["prevented"] == pytest.approx(float(helpless * reply) * turns_lost)


def test_the_summary_names_a_weapon_that_is_worth_more_than_the_one_that_takes_most_health():
    result = fracas.design(besm(weapons=["Weapon Level 20"], health=500), {"points": 4, "turns": 1})
    most_worth = result.to_dict()["by_worth"][0]
    assert most_worth["health_taken"] < result.rows[0]["health_taken"] < most_worth["worth"]
    assert f"Counting later turns, {most_worth['weapon']} is worth more" in result.summary
