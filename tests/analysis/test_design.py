"""`design` against brute force, which knows only `fracas.weapon` and `fracas.odds`."""

from threading import Event

import pytest

import fracas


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
