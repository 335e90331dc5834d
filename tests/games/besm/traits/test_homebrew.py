"""Homebrew. Ace has ACV 6 and deals 21 at effective Level 3. Foe has DCV 5 and 60 Health."""

import json
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from multiprocessing import get_context
from random import Random

import pytest

import fracas
from fracas.core.errors import IllegalAction, InvalidInput
from fracas.games.besm import GAME
from fracas.testing import Bout
from tests.games.besm.table import HIT, MINOR_EDGE, PLAIN, dice_of, extra, lost, scene

KEEN = {"name": "Keen", "kind": "enhancement", "modifiers": {"damage": "8 * rank"}}
CORROSIVE = {
    "name": "Corrosive",
    "kind": "enhancement",
    "inflicts": {"condition": "corroded", "lasts": "rank"},
}
CORRODED = {"name": "corroded", "kind": "condition", "modifiers": {"armour": -5}}


def house(*rows, line="Weapon Level 3", ace=None, **setting):
    return scene(ace={"weapons": [line]} | (ace or {}), **setting) | {"homebrew": list(rows)}


def gift(kind="attribute", **parts):
    return {"name": "Gift", "kind": kind, **parts}


GIFTED = {"attributes": ["Gift"]}


def hit(scenario, **dice):
    return fracas.attack(scenario, seed=1, dice=HIT | dice)


def fight_of(scenario):
    return Bout(scenario, initiative=[each["name"] for each in scenario["combatants"]])


@pytest.mark.parametrize("seed", range(25))
def test_homebrew_gives_the_odds_of_the_same_figures_typed_by_hand(seed):
    pick = Random(seed).randint
    acv, dcv, armour, multiplier, ignored = pick(-3, 3), pick(-2, 3), pick(-4, 9), pick(0, 2), pick(0, 6)
    edge, hindrance, dodge, immutable, levels = pick(-1, 1), pick(-1, 1), pick(-1, 1), pick(0, 2), pick(1, 2)
    traits = Random(seed).choice(["Autofire 3", "Blight 3", "Stun, Flare 2", "Continuing 3"])
    attacking = {"acv": acv, "damage_multiplier": multiplier, "edge": edge, "armour_ignored": ignored}
    defending = {"dcv": dcv, "armour": armour, "attacker_edge": hindrance, "defence_edge": dodge}
    rows = [
        gift(modifiers=attacking),
        {"name": "Hide", "kind": "defect", "modifiers": defending | {"resistance": 2 * immutable}},
        {"name": "Heavy", "kind": "enhancement", "modifiers": {"damage": f"{5 + multiplier} * rank"}},
    ]
    # Each rank of Heavy gives back the damage of the Level that it costs.
    line = f"Weapon Level 6 ({traits}, Heavy {levels})"
    brewed = house(*rows, line=line, ace=GIFTED, foe={"defects": ["hide"], "armour_rating": 4})
    by_hand = house(
        line=f"Weapon Level 6 ({traits})",
        ace={"acv": 6 + acv, "massive_damage": multiplier},
        foe={"dcv": 5 + dcv, "armour_rating": max(0, 4 + armour - ignored), "immutable": immutable},
        edge=edge + hindrance,
        defence_edge=dodge,
    )
    repeat = 2 if seed % 5 == 0 else 1
    assert fracas.odds(brewed, repeat=repeat).odds == fracas.odds(by_hand, repeat=repeat).odds


def test_an_enhancement_costs_levels_and_shows_in_the_working_and_the_builder():
    scenario = house(KEEN, line="Weapon Level 5 (keen 2)")
    result = hit(scenario)
    assert lost(result) == 21 + 16
    assert any(
        (step.label, step.text, step.shows) == ("Keen", "+16 damage", ("Ace",)) for step in result.steps
    )
    loaded = fracas.load(scenario)
    card = loaded.game.weapon_card("Weapon Level 5 (Keen 2)", loaded.opening.combatants["Ace"].sheet)
    assert [card.fields[key] for key in ("effective_level", "points", "damage")] == [3, 10, 37]
    with pytest.raises(InvalidInput, match='unknown enhancement or limiter "Keen"'):
        GAME.weapon_card("Weapon Level 5 (Keen 2)")


def test_a_price_is_the_levels_for_each_rank_and_a_name_may_have_an_apostrophe():
    rows = KEEN | {"name": "Dragon's Fang", "price": 2}, gift("limiter", modifiers={"damage": -1})
    assert lost(hit(house(*rows, line="Weapon Level 4 (Dragon's Fang; Gift)"))) == 21 + 8 - 1


def test_a_test_is_made_for_each_victim_of_an_area():
    row = gift(when={"target_is": "dragons"}, modifiers={"acv": 2})
    crowd = {"others": [extra("Imp", tags=["Dragon"])], "targets": ["Foe", "Imp"]}
    result = fracas.attack(
        house(row, line="Weapon Level 4 (Area)", ace=GIFTED, surprise=True, **crowd), seed=1
    )
    assert (lost(result), lost(result, who="Imp")) == (21, 23)


@pytest.mark.parametrize(
    ("when", "holds"),
    [
        ({"attack_type": "ranged"}, True),
        ({"attack_type": "melee"}, False),
        ({"weapon": "bow"}, True),
        ({"weapon_has": "Range"}, True),
        ({"weapon_has": "not range"}, False),
        ({"distance": {"least": 3}}, True),
        ({"distance": {"most": 2}}, False),
        ({"attacker_is": "Ace"}, True),
        ({"surprise": True}, False),
        ({"target_has_acted": False}, True),
        ({"health_percent": {"most": 50}}, False),
    ],
)
def test_each_test(when, holds):
    scenario = house(
        gift(when=when, modifiers={"edge": 1}), line='Weapon Level 4 "Bow" (Range)', ace=GIFTED, distance=3
    )
    assert dice_of(fracas.attack(scenario, seed=1), "attack") == (MINOR_EDGE if holds else PLAIN)


def test_the_modifiers_of_the_other_side_and_of_the_weapon_in_hand():
    shield = gift("enhancement", modifiers={"damage_taken": -4})
    assert lost(hit(house(shield, foe={"weapons": ["Weapon Level 1 (Gift)"]}))) == 17
    feint = house(gift(modifiers={"target_edge": 1}), ace=GIFTED)
    assert dice_of(fracas.attack(feint, seed=1), "defence") == MINOR_EDGE


def test_initiative_speed_and_checks():
    row = gift(modifiers={"initiative": 3, "initiative_edge": 1, "speed": "-body", "check": 2})
    dice = {"initiative:Ace": "1 1 4", "initiative:Foe": 8}
    fight = Bout(house(row, ace=GIFTED, distance=50), dice=dice)
    assert fight.actors == ("Ace",)
    fight.do("move")
    assert fight.fight.distance("Ace", "Foe") == 50 - 14
    assert fight.do("check", {"check": 3}).hit


def test_a_condition_is_inflicted_for_its_turns_and_changes_the_next_hit():
    scenario = house(CORROSIVE, CORRODED, line="Weapon Level 5 (Corrosive 2)", foe={"armour_rating": 10})
    fight, taken = fight_of(scenario), []
    for _ in range(2):
        fight.do("attack", HIT)
        taken.append(fight["Foe"].harm["health"])
        fight.until_turn_of("Ace")
    assert taken == [11, 27]
    fight.until_turn_of("Ace")
    assert not fight["Foe"].has("corroded")
    # 6 + 2d6 meets 5 + 2d6 in 861 of 1,296 throws.
    assert fracas.odds(scenario, repeat=2).combatants["Foe"].harm["health"][27] == Fraction(861, 1296) ** 2


@pytest.mark.parametrize(("on", "holder"), [("owner", "Ace"), ("allies", "Pal")])
def test_a_hit_gives_a_condition_to_the_owner_or_its_allies(on, holder):
    row = gift(inflicts={"condition": "corroded", "on": on})
    scenario = house(row, CORRODED, ace=GIFTED, others=[extra("Pal", "us")])
    odds = fracas.odds(scenario)
    found = {who: each.conditions["corroded"] for who, each in odds.combatants.items() if each.conditions}
    assert found == {holder: odds.hit}
    assert odds.combatants["Foe"].harm["health"][21] == odds.hit == Fraction(861, 1296)


def test_an_option_and_a_reaction_are_paid_for_and_limited():
    surge = gift(use="attack", cost={"energy": 10}, per="encounter", modifiers={"damage": 9})
    brace = {
        "name": "Brace",
        "kind": "attribute",
        "use": "reaction",
        "cost": {"energy": 30},
        "modifiers": {"armour": 4},
    }
    fight = fight_of(house(surge, brace, ace=GIFTED, foe={"attributes": ["Brace"]}))
    for _ in range(2):
        fight.do("attack", HIT)
        fight.until_turn_of("Ace")
    assert (fight["Ace"].harm, fight["Foe"].harm) == ({"energy": 10}, {"health": 26 + 21, "energy": 30})
    assert not fight.fight.game.carry_over(fight["Ace"]).conditions


def test_a_trait_used_by_itself_takes_the_action_and_a_simulated_fighter_uses_it():
    rage = gift(use="action", inflicts={"condition": "raging"})
    fight = fight_of(
        house(rage, {"name": "raging", "kind": "condition", "modifiers": {"damage": 5}}, ace=GIFTED)
    )
    game = fight.fight.game
    fight.take(game.approach(fight.fight, next(iter(game.attack_options(fight.fight, "Ace", "Foe")))))
    with pytest.raises(IllegalAction, match="one action"):
        fight.do("attack")
    fight.until_turn_of("Ace")
    fight.do("attack", HIT)
    assert fight["Foe"].harm["health"] == 26


def test_harm_each_turn_has_its_consequences_and_healing_respects_incurable():
    def after_a_round(traits, each_turn):
        rows = (
            gift(inflicts={"condition": "hexed"}),
            {"name": "hexed", "kind": "condition", "each_turn": each_turn},
        )
        fight = fight_of(house(*rows, line=f"Weapon Level 4 ({traits})", ace=GIFTED))
        fight.do("attack", HIT)
        fight.until_turn_of("Ace")
        return fight["Foe"]

    assert after_a_round("Stun", {"body": 5}).has("paralysed")
    assert after_a_round("Stun", {"health": -5}).harm["health"] == 16
    assert after_a_round("Incurable", {"health": -5}).harm["health"] == 21


def test_a_shot_in_flight_keeps_its_homebrew_as_plain_data():
    fight = fight_of(house(KEEN, CORROSIVE, CORRODED, line="Weapon Level 4 (Keen, Corrosive; Stoppable)"))
    fight.do("attack", {"attack": 12})
    saved_blow = json.loads(json.dumps(fight["Ace"].coming("arrival").data))[0][0]
    assert saved_blow[5:] == [
        [["Foe", "damage", 8, "Keen"]],
        [["Foe", "Corrosive", "corroded", 1, 0, "target"]],
    ]
    fight.next()
    fight.next({"defence": 2})
    assert (fight["Foe"].harm["health"], fight["Foe"].has("corroded")) == (29, True)


def test_homebrew_replaces_a_trait_or_a_condition_whole():
    accurate = {"name": "Accurate", "kind": "enhancement", "modifiers": {"damage": 1}}
    result = fracas.attack(house(accurate, line="Weapon Level 4 (Accurate)", surprise=True), seed=1)
    assert (lost(result), dice_of(result, "attack")) == (22, PLAIN)
    prone = {"name": "prone", "kind": "condition", "each_turn": {"health": 2}}
    fight = fight_of(house(prone, line="Weapon Level 6 (Flexible 3)"))
    fight.do("attack", HIT, manoeuvre="trip")
    fight.until_turn_of("Foe")
    fight.do("move", away=True)
    assert fight["Foe"].harm["health"] == 2


def test_design_finds_a_homebrew_enhancement_on_worker_processes():
    # Each rank trades 5 damage for 8, and at most two can be paid for.
    goal = {"points": 4, "turns": 1, "without": "Accurate, Blight, Homing, Spreading"}
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as executor:
        assert fracas.design(house(KEEN), goal, executor=executor).best["weapon"].endswith("(Keen 2)")


@pytest.mark.parametrize(
    "written", ["Gift 2", "gift level 2", "GIFT x2", "Gift 2: fire", "Gift (fire) 2", "Gift: fire 2"]
)
def test_an_attribute_is_matched_however_it_is_written(written):
    assert lost(hit(house(gift(modifiers={"damage": "rank"}), ace={"attributes": [written]}))) == 23


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ({"defects": ["Gift"]}, "List it under `attributes`"),
        ({"attributes": ["Gift 4"]}, "takes rank 1-3"),
        ({"attributes": ["Gift", "gift 2"]}, "listed twice"),
        ({"attributes": [" "]}, "a name and a rank"),
    ],
)
def test_a_mistake_on_a_sheet(sheet, words):
    with pytest.raises(InvalidInput, match=words):
        fracas.load(house(gift(ranks=3, modifiers={"acv": 1}), ace=sheet))


def test_every_trait_has_an_honest_status():
    ace = {"attributes": ["Juggling 2", "gift"], "defects": ["Shy 1"], "incorporeal": True, "free_hands": 1}
    line = 'Weapon Level 5 "Maul" (quake 1, Unique: glows; Hands, Backlash +2)'
    scenario = house(gift(when={"weapon_has": "Qake"}, modifiers={"acv": 1}), line=line, ace=ace)
    found = fracas.check(scenario).to_dict()
    assert {each["trait"]: each["status"] for each in found["traits"]} == {
        **dict.fromkeys(["Juggling 2", "Shy 1", "Unique: glows", "Backlash +2", "Maul"], "reminder"),
        **dict.fromkeys(["gift", "Incorporeal", "Hands"], "applied"),
        "quake 1": "partial",
    }
    assert any('Did you mean "Quake"' in each for each in found["warnings"])


def test_an_imported_weapon_keeps_an_enhancement_that_only_homebrew_defines(tmp_path):
    (tmp_path / "arms.csv").write_text("Name,Level,Enhancements,Limiters\nAxe,4,Keen,\n")
    (tmp_path / "duel.toml").write_text(
        'game = "besm"\n'
        'homebrew = [{ name = "Keen", kind = "enhancement", modifiers = { damage = 8 } }]\n'
        'combatants = [{ name = "Ace", weapons = [{ from = "arms.csv#Axe" }] }, { name = "Foe" }]\n'
    )
    assert lost(hit(tmp_path / "duel.toml")) == 15 + 4 + 8


def test_health_below_zero_is_at_most_a_quarter():
    """Foe has 60 Health. The trait stops 5 of the 21."""
    last_stand = {"when": {"health_percent": {"most": 25}}, "modifiers": {"armour": 5}}
    homebrew = [{"name": "Last Stand", "kind": "attribute", **last_stand}]
    fight = fracas.new_fight(scene(foe={"attributes": ["Last Stand 1"]}) | {"homebrew": homebrew}, seed=1)
    fight.act("set-harm", {"who": "Foe", "to": 61})
    fight.act("attack", {"attacker": "Ace", "targets": ["Foe"]}, dice={"attack": 12}, overrule=True)
    assert fight.show().combatants["Foe"].harm["health"] == 61 + 16
