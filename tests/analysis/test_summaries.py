"""A summary is true as it is read aloud. Chances are counted on 3d6, out of 216."""

from fractions import Fraction

import pytest

import fracas
from fracas.core.registry import find_game
from fracas.formats.documents import parse_toml
from fracas.service.pages.odds_view import headline
from tests.games.counts.table import swing

AT_MOST_12 = Fraction(160, 216)


def gurps(weapon, *others, **attack):
    attacker = {"name": "A", "at": [0, 0], "weapons": [weapon]}
    return {"game": "gurps", "combatants": [attacker, *others], "attack": attack}


def parried():
    knight = {"name": "Knight", "at": [1, 0], "parry": 14, "defense": "parry"}
    return gurps("Sword: 1d cr; skill 12; reach 1", knight)


# Skill 12 is a critical on 3 or 4, which allows no defense. Parry 14 fails on 15 or more.
GETS_THROUGH = Fraction(4, 216) + (AT_MOST_12 - Fraction(4, 216)) * Fraction(20, 216)


def beside_the_knight():
    foes = [
        {"name": "Knight", "side": "x", "at": [-30, 0]},
        {"name": "Squire", "side": "x", "at": [1, 0], "dives": False},
    ]
    return gurps("Aura: 1d burn; emanation; area 2", *foes)


def test_a_parried_attack_is_no_hit():
    odds = fracas.odds(parried())
    assert (odds.hit, odds.target_hit) == (AT_MOST_12, GETS_THROUGH)
    assert odds.summary.startswith("A hits Knight 8.5% of the time")
    assert odds.to_dict(exact=True)["hit"] == str(AT_MOST_12)
    figures = dict(headline(odds))
    assert (figures["Hits"], figures["Attack roll succeeds"]) == (GETS_THROUGH, AT_MOST_12)


def test_a_sample_counts_the_same_hits():
    odds = fracas.odds(parried(), sample=2000, seed=1)
    assert abs(odds.target_hit - GETS_THROUGH) < odds.margin
    assert abs(odds.hit - AT_MOST_12) < odds.margin


def test_one_outside_the_area_is_not_hit_and_those_inside_are_named():
    odds = fracas.odds(beside_the_knight())
    assert odds.hit == 1
    assert odds.summary.startswith("A cannot hit Knight. Squire takes 3.5 HP on average.")


def test_a_sample_claims_no_certainty():
    never = fracas.odds(beside_the_knight(), sample=20).summary
    assert "hits Knight in none of the tries" in never
    always = fracas.odds(swing(), sample=20).summary
    assert always.startswith("Attacker hits Target in every try and averages 5.0 Pain.")


def test_repeated_odds_give_the_chance_to_hit_of_the_first_attack():
    assert fracas.odds(swing(), repeat=3).summary == (
        "Attacker's first attack hits Target every time. Over 3 turns, Attacker does 15 Pain."
    )


def test_one_who_is_down_already_does_not_go_down():
    odds = fracas.odds(swing(at={"pain": 9, "pain_limit": 9}))
    assert "goes down" not in odds.summary
    assert dict(headline(odds))["Goes down"] == 0


@pytest.mark.parametrize("game", ["starwars", "besm", "counts"])
def test_where_nothing_follows_the_roll_it_is_the_hit(game):
    for text in find_game(game).examples().values():
        odds = fracas.odds(parse_toml(text))
        assert odds.target_hit == odds.hit
        assert "Attack roll succeeds" not in str(odds)


def test_a_comparison_tells_the_roll_from_the_hit():
    result = fracas.compare(parried(), ["Sword"], by="hit")
    assert result.summary == "Sword has 74.1% chance to make the attack roll against Knight."
    assert (result.rows[0]["hit"], result.rows[0]["target_hit"]) == (AT_MOST_12, GETS_THROUGH)
    assert result.charts[0].title == "Chance to make the attack roll"
    assert "target_hit" not in fracas.compare(swing(), ["sword"]).rows[0]


def test_a_comparison_says_over_how_long_and_against_whom():
    assert "mean harm over 2 turns against Target" in fracas.compare(swing(), ["sword"], repeat=2).summary
    assert "against all foes" in fracas.compare(beside_the_knight()).summary
    scene = swing()
    scene["combatants"].append({"name": "Other", "side": "Target"})
    choices = {"near": {}, "far": {"targets": ["Other"]}}
    assert "against" not in fracas.compare(scene, choices=choices).summary


def test_nobody_leads_where_no_attack_can_defeat_the_target():
    summary = fracas.compare(swing(at={"armor": "plate"}), ["sword", "dagger"], by="attacks").summary
    assert summary == "The target may still stand after 1,000 attacks, whichever is used."


def test_a_design_tells_the_roll_from_the_hit():
    # A strong blow changes only the damage.
    rows = fracas.design(parried(), top=30).rows
    torso = next(row for row in rows if row["attack"].endswith("torso, All-Out Attack (strong)"))
    assert (torso["hit"], torso["target_hit"]) == (AT_MOST_12, GETS_THROUGH)


def test_a_design_keeps_to_what_it_searched():
    mailed = swing(at={"armor": "mail"})
    assert fracas.design(mailed, {"within": 2}).summary.endswith("causes Target any Pain within 2 Counts.")
    assert fracas.design(swing(rules={"lots": {"0": 1, "1": 1}})).summary.endswith(
        "for 7.5 Pain in 6 Counts on average."
    )
