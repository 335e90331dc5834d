"""Rules that meet. Ace deals 21 with ACV 6 and has 65 Energy. Foe has DCV 5 and 60 Health."""

from fractions import Fraction
from itertools import product

import pytest

import fracas
from fracas.core.errors import IllegalAction, InvalidInput
from fracas.core.gm_actions import AddCondition, RemoveCombatant
from fracas.core.gm_setters import SetHarm
from fracas.games.besm.harm.wounds import wounds
from tests.games.besm.table import HIT, MISS, arm, bout, extra, lost, scene, strike

SURE = {"attack": 12, "defence": 2}
REFLECTS = {"attributes": ["Reflection"]}


def apart(fight, one, other):
    return fight.fight.game.distance(fight.fight, one, other)


# Reflection


def test_reflecting_in_one_s_own_turn_takes_that_turn_s_action():
    fight = bout("Range", foe=REFLECTS)
    fight.do("attack", MISS)
    fight.next()
    fight.do("reflect", SURE, who="Foe", target="Ace")
    with pytest.raises(IllegalAction, match="one action"):
        fight.do("attack")


def test_one_who_has_acted_in_its_own_turn_cannot_reflect():
    fight = bout("Range", foe=REFLECTS)
    fight.do("attack", MISS)
    fight.next()
    fight.do("attack", MISS)
    with pytest.raises(IllegalAction, match="no action to give up"):
        fight.do("reflect", who="Foe", target="Ace")


def test_a_single_shot_is_not_reflected_as_a_burst():
    fight = bout("Range, Autofire; Ammo", foe=REFLECTS)
    fight.do("attack", MISS, single_shot=True)
    assert lost(fight.do("reflect", SURE, who="Foe", target="Ace"), who="Ace") == 21


def test_a_trap_that_lands_in_the_wrong_place_is_not_deflected():
    fight = bout("Trap, Range", foe=REFLECTS)
    fight.do("attack", {"attack": 2})
    assert not fight["Foe"].has("deflected")


# Harm and healing


@pytest.mark.parametrize(("first", "second"), [(12, 2), (2, 12)])
def test_each_of_two_poisons_from_one_round_has_its_own_roll(first, second):
    fight = bout("Continuing: hourly", level=1, ace={"attributes": ["Extra Actions 1"]})
    fight.do("attack", HIT)
    fight.do("attack", HIT)
    fight.do("pass-time", {"continuing:Foe": first, "continuing:Foe:2": second}, hours=1)
    assert fight["Foe"].harm["health"] == 3 * 11
    assert fight["Foe"].has("continuing")
    fight.do("pass-time", {"continuing": 12}, hours=1)
    assert not fight["Foe"].has("continuing")


def test_a_wound_that_the_game_master_took_away_does_not_make_the_next_one_incurable():
    fight = bout(ace={"weapons": [arm("Incurable 3"), arm(name="Club")]})
    fight.do("attack", HIT)
    fight.take(SetHarm(who="Foe", to=5))
    fight.until_turn_of("Ace")
    fight.do("attack", HIT, weapon="Club")
    assert wounds(fight["Foe"], "health") == {frozenset(["incurable3"]): 5, frozenset(): 21}


def test_a_vampire_with_no_energy_left_gains_from_zero():
    fight = bout("Vampiric 2, Enervation 2", foe={"weapons": [arm("Enervation 20")]})
    fight.next()
    fight.do("attack", SURE)
    fight.next()
    fight.do("attack", HIT)
    assert fight["Ace"].harm["energy"] == 65 - 10


def test_vampiric_restores_no_incurable_damage():
    fight = bout("Vampiric 2", foe={"weapons": [arm("Incurable 1")]})
    fight.next()
    fight.do("attack", SURE)
    fight.next()
    fight.do("attack", HIT)
    assert fight["Ace"].harm["health"] == 15 + 5


def test_the_dead_gain_nothing_from_a_vampiric_aura():
    fight = bout("Aura, Vampiric 2", foe={"weapons": [arm(level=30)]})
    fight.next()
    fight.do("attack", SURE)
    fight.do("touch", who="Foe", target="Ace")
    assert fight["Ace"].harm["health"] == 150 + 5


def test_a_plague_that_was_swallowed_passes_on_by_touch():
    fight = bout("Contagious; Ingest", others=[extra("Pal")])
    fight.do("expose", {"contagious": 2}, owner="Ace", targets=["Foe"])
    assert lost(fight.do("touch", who="Pal", target="Foe"), who="Pal") == 21


def test_one_who_is_put_to_sleep_does_not_finish_preparing():
    fight = bout("; Activation 1")
    fight.do("prepare")
    fight.take(AddCondition(who="Ace", condition="incapacitated"))
    fight.until_turn_of("Ace")
    assert not fight["Ace"].values["prepared:Arm"]
    assert "is not made ready" in fight.explanation


def test_backblast_comes_when_the_weapon_cuts_a_tangle():
    fight = bout("; Backblast 2")
    fight.take(AddCondition(who="Ace", condition="tangled", value=5))
    assert lost(fight.do("break-free"), who="Ace") == 5


def test_backblast_comes_when_the_weapon_intercepts_a_shot():
    fight = bout("Range; Stoppable", foe={"weapons": [arm("; Backblast 2")]})
    fight.do("attack", {"attack": 7})
    fight.next()
    assert lost(fight.do("intercept", {"attack": 2})) == 4


# Ranged Defence


def test_ranged_defence_does_not_thin_a_burst_at_one_who_cannot_move():
    """3 + 6 ACV is 4 over DCV 5, which is a second hit."""
    fight = bout("Range, Autofire", foe={"attributes": ["Ranged Defence 1"]})
    fight.take(AddCondition(who="Foe", condition="incapacitated"))
    assert lost(fight.do("attack", {"attack": 3})) == 2 * 21


def test_repeated_odds_know_that_a_fall_ends_ranged_defence():
    def hits(dcv):
        defences = [sum(sorted(faces)[2:]) + dcv for faces in product(range(1, 7), repeat=4)]
        attacks = [one + other + 6 for one, other in product(range(1, 7), repeat=2)]
        return Fraction(sum(attack >= defence for attack in attacks for defence in defences), 6**6)

    shots = scene("Range, Quake", foe={"attributes": ["Ranged Defence 2"], "health": 42})
    assert fracas.odds(shots, repeat=2).combatants["Foe"].defeated == hits(9) * hits(5)


# Costs


def linked(master, link, **fields):
    return {"weapons": [arm(master), arm(f"Linked: Arm{link}", level=4, name="Venom")], **fields}


@pytest.mark.parametrize(("energy", "damage", "spent"), [(10, 21, 10), (20, 21 + 20, 20)])
def test_a_linked_weapon_needs_its_own_energy(energy, damage, spent):
    result = strike(ace=linked("; Deplete", "; Deplete", energy=energy))
    assert (lost(result), lost(result, "energy", "Ace")) == (damage, spent)
    assert ("Venom has Deplete, and needs 10 Energy" in result.explanation) == (energy == 10)


def test_a_linked_weapon_with_one_shot_strikes_when_its_trap_is_sprung():
    fight = bout(ace=linked("Trap; Deplete", "; Ammo 3, Deplete", energy=20))
    fight.do("set-trap")
    assert lost(fight.do("spring-trap", {"trap": 2}, owner="Ace", targets=["Foe"])) == 21 + 20
    assert (fight["Ace"].values["shots:Venom"], fight["Ace"].harm["energy"]) == (1, 20)


def test_the_energy_that_deplete_needs_cannot_buy_a_bonus():
    setting = {"ace": {"energy": 20}, "rules": {"energy_on_rolls": True}}
    assert lost(strike("; Deplete", dice={"energy:Ace": "plus 1"}, **setting), "energy", "Ace") == 20
    with pytest.raises(InvalidInput):
        strike("; Deplete", dice={"energy:Ace": "plus 2"}, **setting)


@pytest.mark.parametrize(("energy", "damage"), [(10, 21), (20, 21 + 7)])
def test_the_energy_that_deplete_needs_cannot_pay_for_homebrew(energy, damage):
    surge = {"name": "Surge", "kind": "attribute", "use": "attack", "cost": {"energy": 10}}
    attack = scene("; Deplete", ace={"energy": energy, "attributes": ["Surge"]})
    result = fracas.attack(attack | {"homebrew": [surge | {"modifiers": {"damage": 7}}]}, dice=HIT)
    assert (lost(result), lost(result, "energy", "Ace")) == (damage, energy)


# Vehicles


def crewed(turret="Helper", vehicle=None, passenger=None, **setting):
    """It is the turn of Pal, who has ACV 4 and rides in Ace."""
    guns = {"weapons": [arm("Reach", name="Lance"), arm(turret, name="Turret")]}
    crew = [extra("Pal", "us", aboard="Ace", **(passenger or {}))]
    fight = bout(ace=guns | (vehicle or {}), others=crew, **setting)
    fight.until_turn_of("Pal")
    return fight


@pytest.mark.parametrize(
    ("vehicle", "passenger", "damage"),
    [
        ({"defects": ["Reduced Damage 2"]}, {}, 3 * 3 + 4),
        ({}, {"defects": ["Reduced Damage 2"]}, 3 * 5 + 4),
        ({"attributes": ["Size 2"]}, {"attributes": ["Size -1"]}, 3 * 5 + 4 + 20),
        ({"attributes": ["Melee Attack 2"]}, {"attributes": ["Melee Attack 1"]}, 3 * 5 + 4 + 2),
    ],
)
def test_a_helper_weapon_has_the_vehicle_s_strength_and_the_passenger_s_skill(vehicle, passenger, damage):
    fight = crewed(vehicle=vehicle, passenger=passenger)
    assert lost(fight.do("attack", SURE, mount="Ace", weapon="Turret")) == damage


def test_a_passenger_s_shot_has_the_vehicle_s_awkward_size():
    """9 + 4 ACV - 2 falls short of 7 + 5 DCV."""
    fight = crewed("Helper, Range", {"defects": ["Awkward Size 1"]})
    assert not fight.do("attack", {"attack": 9, "defence": 7}, mount="Ace", weapon="Turret").hit


def test_a_passenger_s_shot_leaves_the_pilot_s_weapon_in_hand():
    fight = crewed()
    fight.do("attack", SURE, mount="Ace", weapon="Turret")
    assert fight["Ace"].weapon().name == "Lance"


def test_a_passenger_cannot_strike_one_who_is_inside_the_vehicle_s_reach():
    fight = crewed("Helper, Reach")
    fight.take(AddCondition(who="Foe", condition="inside_reach", detail="Ace"))
    with pytest.raises(IllegalAction, match="inside the Reach"):
        fight.do("attack", mount="Ace", weapon="Turret")


def test_a_passenger_is_left_where_the_vehicle_was():
    fight = bout(others=[extra("Pal", "us", aboard="Ace")], distance=100)
    fight.do("move", metres=20)
    fight.next()
    fight.do("move", metres=10, target="Ace")
    fight.take(RemoveCombatant(who="Ace"))
    assert apart(fight, "Pal", "Foe") == 70


def test_the_rider_of_a_passenger_moves_with_the_vehicle():
    fight = bout(others=[extra("Pal", "us", aboard="Ace"), extra("Kid", "us", aboard="Pal")], distance=100)
    fight.do("move", metres=20)
    assert (apart(fight, "Kid", "Foe"), apart(fight, "Kid", "Ace")) == (80, 0)


def test_a_vehicle_cannot_move_away_from_its_own_passenger():
    fight = bout(others=[extra("Pal", "us", aboard="Ace")], distance=100)
    with pytest.raises(IllegalAction, match="Pal is aboard Ace"):
        fight.do("move", target="Pal", away=True)


# Leaving the fight


@pytest.mark.parametrize(
    ("trait", "roll", "kind"), [("Continuing: hourly", 12, "relapse"), ("Homing: radar", 3, "homing")]
)
def test_what_is_coming_for_one_victim_stays_when_another_leaves(trait, roll, kind):
    """3 + 8 ACV misses 7 + 5 DCV by 1."""
    fight = bout(f"Range, Area, {trait}", ace={"attributes": ["Ranged Attack 1"]}, others=[extra("Pal")])
    fight.do("attack", {"attack": roll, "defence:Foe": 7}, targets=["Foe", "Pal"])
    fight.take(RemoveCombatant(who="Pal"))
    assert fight["Foe"].coming(kind)


def test_an_aura_does_not_strike_its_owner():
    fight = bout("Aura")
    assert lost(fight.do("attack", SURE, weapon="Unarmed", targets=["Ace"]), who="Ace") == 6


def test_a_contagion_passes_on_the_damage_of_a_quake_and_not_its_fissure():
    fight = bout("Contagious, Quake", others=[extra("Pal")])
    fight.do("attack", {"attack": 12, "defence": 2, "contagious": 2}, targets=["Foe"])
    fight.do("touch", who="Pal", target="Foe")
    assert fight["Foe"].has("fallen")
    assert (fight["Pal"].harm["health"], fight["Pal"].has("fallen")) == (21, False)
