"""`design` against brute force, which knows only `fracas.weapon` and `fracas.odds`."""

from contextlib import suppress
from itertools import combinations
from threading import Event

import pytest

import fracas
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


def star_wars(qualities="Auto-fire", damage=8, agility=3, **attack):
    rifle = f"Rifle (Ranged [Heavy]; Damage {damage}; Range [Long]; {qualities})"
    hero = {"name": "Hero", "agility": agility, "skills": {"Ranged (Heavy)": agility}, "weapons": [rifle]}
    foe = {"name": "Foe", "type": "rival", "soak": 4}
    return {"game": "starwars", "combatants": [hero, foe], "attack": {"range": "long", **attack}}


def wounds(scenario):
    return float(fracas.odds(scenario).combatants["Foe"].mean("wounds"))


def test_a_quality_is_worth_the_difference_that_it_makes_to_the_odds():
    gains = {row["change"]: row["gain"] for row in fracas.design(star_wars("Pierce 1")).rows}
    changed = {
        "Pierce 2": star_wars("Pierce 2"),
        "Without Pierce 1": star_wars(""),
        "Accurate 1": star_wars("Pierce 1, Accurate 1"),
        "Linked 1": star_wars("Pierce 1, Linked 1"),
        "Damage +1": star_wars("Pierce 1", damage=9),
    }
    for change, scenario in changed.items():
        assert gains[change] == pytest.approx(wounds(scenario) - wounds(star_wars("Pierce 1")))


@pytest.mark.parametrize(("agility", "pays"), [(1, False), (5, True)])
def test_auto_fire_pays_only_for_a_good_shot(agility, pays):
    assert (wounds(star_wars(agility=agility, auto_fire=True)) > wounds(star_wars(agility=agility))) == pays
    verdict = "Auto-fire pays" if pays else "Auto-fire does not pay"
    assert verdict in fracas.design(star_wars(agility=agility)).summary


@pytest.mark.parametrize(("goal", "effort"), [({}, 4), ({"by": "first"}, 2), ({"within": 5}, 3)])
def test_the_count_game_s_best_timing(goal, effort):
    """Offense 6 meets Defense 6, so only Taking Care lands, for Effort + shift - 3 Protection."""
    result = fracas.design(fracas.example("counts"), goal)
    best = result.best["attack"]
    assert best["effort"] + best["shift"] == effort + 2
    assert (result.rows[0]["pain"], result.rows[0]["counts"]) == (effort - 1, effort + 2)
    assert result.exhaustive


@pytest.mark.parametrize("game", ["starwars", "besm", "gurps", "counts"])
@pytest.mark.parametrize("at_once", [True, False])
def test_a_stopped_search_is_never_called_exhaustive(game, at_once, tmp_path):
    cancel = Event()
    if at_once:
        cancel.set()
    result = fracas.design(fracas.example(game), progress=lambda *_: cancel.set(), cancel=cancel)
    assert (result.partial, result.exhaustive) == (True, False)
    assert result.tried <= (0 if at_once else 1)
    assert str(result).startswith("Stopped")
    assert result.to_dict()["partial"]
    result.plot(tmp_path / "so-far.svg")
