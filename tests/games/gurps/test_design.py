"""The search for the best place to aim."""

from itertools import product

import pytest

import fracas
from fracas.analysis.design import counterattack
from fracas.analysis.odds import simplified


def gurps(**attack):
    places = {"Friend": ("us", 7, 0), "Orc": ("them", 8, 0), "Goblin": ("them", 9, 2)}
    others = [{"name": name, "side": side, "at": at, "dives": False} for name, (side, *at) in places.items()]
    mage = {"name": "Mage", "side": "us", "at": [0, 0], "weapons": ["Flash: 1d-3 burn; area 2; skill 14"]}
    return {"game": "gurps", "combatants": [mage, *others], "attack": attack}


@pytest.mark.parametrize(("most", "exhaustive"), [(5, False), (500, True)])
def test_the_best_place_to_aim_is_the_one_that_brute_force_finds(most, exhaustive):
    def score(point):
        odds = fracas.odds(gurps(point=point)).combatants
        worth = {"Orc": 1, "Goblin": 1, "Friend": -2, "Mage": -2}
        return float(sum(worth[name] * each.conditions.get("caught", 0) for name, each in odds.items()))

    best = max(map(score, product(range(5, 14), range(-3, 6))))
    result = fracas.design(gurps(), {"most": most})
    assert result.exhaustive == exhaustive
    assert result.rows[0]["score"] == pytest.approx(best) == score(result.best["attack"]["point"])
    assert result.rows[0]["covers"] == "Orc and Goblin"


def test_no_point_is_recommended_where_no_foe_can_be_hurt():
    scenario = gurps()
    for foe in scenario["combatants"][2:]:
        foe["dr"] = 3  # The most that 1d-3 can do.
    summary = fracas.design(scenario, {"by": "harm", "most": 2}).summary
    assert summary.startswith("No point that was tried for Flash scores above 0.")


def test_a_single_shot_is_aimed_at_the_gap_in_the_armor():
    archer = {"name": "Archer", "at": [0, 0], "weapons": ["Bow: 1d imp; range 100/200; skill 16"]}
    knight = {"name": "Knight", "at": [2, 0], "dr": {"torso": 9, "eye": 9, "arm": 0}}
    best = fracas.design({"game": "gurps", "combatants": [archer, knight]}).best
    assert best["attack"]["location"] == "arm"


def test_a_blow_is_chosen_with_its_location_options_and_maneuver_together():
    fencer = {"name": "Fencer", "at": [0, 0], "weapons": ["Rapier: 3 imp; reach 1; skill 18"]}
    orc = {"name": "Orc", "at": [1, 0], "hp": 30, "dr": 1, "dodge": 13, "traits": ["No Head"]}
    scenario = {"game": "gurps", "combatants": [fencer, orc], "rules": {"critical_tables": False}}

    def harm(**attack):
        try:
            found = fracas.odds(scenario | {"attack": attack}).combatants["Orc"].harm["hp"]
        except fracas.IllegalAction:
            return 0
        return sum(hp * chance for hp, chance in found.items())

    tried = product(("torso", "vitals", "neck"), range(7), (None, "determined", "strong", "double"))
    best = max(harm(location=at, deceptive=level, all_out=kind) for at, level, kind in tried)
    chosen = fracas.design(scenario).best["attack"]
    assert harm(**chosen) >= best
    guarded = fracas.design(scenario, {"all_out": False}).best["attack"]
    assert guarded["deceptive"] > 0
    assert "all_out" not in guarded


def duel(weapon, **attack):
    mage = {"name": "Mage", "at": [0, 0], "weapons": [weapon]}
    orc = {
        "name": "Orc",
        "at": [1, 0],
        "ht": 10,
        "dives": False,
        "weapons": ["Club: 1d cr; reach 1; skill 12"],
    }
    return {"game": "gurps", "combatants": [mage, orc], "attack": attack, "rules": {"critical_tables": False}}


@pytest.mark.parametrize(
    ("effect", "turns"), [("stunned", 1 + 1 / 2 + 1 / 4), ("paralyzed", 3), ("unconscious", 3)]
)
def test_an_affliction_is_worth_the_attacks_that_the_foe_loses(effect, turns):
    """With HT 10, half of those who are stunned recover after each turn."""
    ray = {"name": "Ray", "skill": 14, "max_range": 10, "resist": "HT-2", "effect": effect}
    result = fracas.design(duel(ray), {"most": 1})
    chance = fracas.odds(duel(ray, **result.best["attack"])).combatants["Orc"].conditions[effect]
    reply = fracas.odds(duel(ray, attacker="Orc")).combatants["Mage"].mean("hp")
    assert result.rows[0]["net_harm"] == 0
    assert result.rows[0]["prevented"] == pytest.approx(float(chance * reply) * turns)
    assert "which prevents about" in result.summary


def test_a_counterattack_that_is_too_much_work_is_sampled(monkeypatch):
    def refuse(*_):
        raise fracas.TooMuchWork("That is too much work.")

    ray = {"name": "Ray", "skill": 14, "max_range": 10, "resist": "HT-2", "effect": "paralyzed"}
    exact = fracas.design(duel(ray), {"most": 1}).rows[0]["prevented"]
    monkeypatch.setattr(counterattack, "exact_odds", refuse)
    assert fracas.design(duel(ray), {"most": 1}).rows[0]["prevented"] == pytest.approx(exact, rel=0.15)


def test_a_gas_that_does_no_harm_is_aimed_by_the_harm_that_it_prevents():
    result = fracas.design(fracas.example("gurps", "stun-gas"), {"by": "harm", "most": 2})
    assert result.rows[0]["score"] > 0
    assert result.rows[0]["covers"] == "Orc and Orc archer"


def test_a_ranking_names_the_attacks_whose_critical_tables_were_left_out(monkeypatch):
    knight = {"name": "Knight", "at": [0, 0], "weapons": ["Mace: 1d cr; reach 1; skill 12"]}
    scenario = {"game": "gurps", "combatants": [knight, {"name": "Orc", "at": [1, 0]}]}
    assert "left out" not in str(fracas.design(scenario, {"most": 1}))
    monkeypatch.setattr(simplified, "_STEPS_WITH_COSTLY_RULE", 10)
    assert "The critical tables are left out" in " ".join(str(fracas.design(scenario, {"most": 1})).split())
