"""Cases in which two rules meet: in a turn, in a hit, and from one fight to the next."""

import pytest

import fracas
from fracas.core.gm_actions import AddCondition
from fracas.games.gurps.postures import posture
from fracas.games.gurps.state import aiming, held, parries
from tests.games.gurps.table import at_most, bout, conditions, injury, person, rolled, scene, wall

SWORD = "Sword: 2 cut; reach 1; skill 14"
FIREBALL = "Fireball: 1d burn; missile spell 15; range 25/50; skill 14"
FLAMES = "Flames: 1 burn; area 2; area spell 15"
MISSED = {"attack": 15}
OPEN = {"defense": "none"}


def duel(*traits, weapons=(SWORD,), attacker=None, **sheet):
    attacker = {"traits": traits, "weapons": weapons} | (attacker or {})
    return bout(scene(SWORD, person(at=(1, 0), **sheet), attacker=attacker))


def refuses(fight, action, message, **fields):
    with pytest.raises(fracas.IllegalAction, match=message):
        fight.do(action, **fields)


def survivor(fight, who="Target"):
    return fight.fight.game.carry_over(fight[who])


def test_an_unbalanced_weapon_in_the_off_hand_leaves_the_main_hand_its_attack():
    fight = duel("Extra Attack 1", weapons=["Axe: 2 cut; reach 1; parry 0U; skill 14"])
    fight.do("attack", MISSED, off_hand=True)
    assert fight.do("attack", {"attack": 14}).hit


def test_each_maneuver_of_altered_time_rate_has_its_own_move():
    fight = duel("Altered Time Rate 1")
    fight.do("move", to=[0, 5])
    fight.do("move", to=[0, 10])
    refuses(fight, "step", "already moved", to=[0, 11])


def test_each_maneuver_of_altered_time_rate_has_one_step():
    fight = duel("Altered Time Rate 1")
    fight.do("move", to=[-1, 0])
    fight.do("step", to=[0, 0])
    refuses(fight, "step", "already moved", to=[0, 1])
    refuses(fight, "move", "already moved", to=[0, 1])
    fight.do("attack", MISSED)
    refuses(fight, "step", "already moved", to=[0, 1])


def test_altered_time_rate_gets_up_and_attacks_in_one_turn():
    fight = duel("Altered Time Rate 1")
    fight.take(AddCondition(who="Attacker", condition="prone"))
    fight.do("stand-up")
    fight.do("stand-up")
    assert fight.odds("attack").hit == at_most(14)


def test_the_last_maneuver_sets_the_defenses():
    fight = duel("Altered Time Rate 1", weapons=["1 tox; skill 14"], **OPEN)
    fight.do("all-out-defense")
    fight.do("attack", MISSED)
    assert not any(key.startswith("all_out_defense") for key in fight["Attacker"].values)


def test_each_attack_maneuver_has_its_own_extra_attack():
    fight = duel("Altered Time Rate 1", "Extra Attack 1")
    for off_hand in (True, False, False, True):
        fight.do("attack", MISSED, off_hand=off_hand)
    refuses(fight, "attack", "one action")


def test_an_attack_that_cannot_be_an_extra_attack_is_the_next_maneuver():
    fight = duel("Altered Time Rate 1", "Extra Attack 1")
    fight.do("attack", MISSED)
    fight.do("attack", MISSED)
    refuses(fight, "attack", "another limb")


def test_a_feint_that_is_used_in_the_same_turn_does_not_last_into_the_next():
    fight = duel("Altered Time Rate 1")
    fight.do("feint", {"feint": 9, "resist": 12})
    assert "- 5 for the feint" in fight.do("attack", {"attack": 8, "dodge": 3}).explanation
    fight.until_turn_of("Attacker")
    assert "feint" not in fight.do("attack", {"attack": 8}).explanation


def test_lost_balance_ends_the_turn():
    fight = duel("Altered Time Rate 1")
    fight.do("step", to=[0.5, 0])
    report = fight.do("attack", {"attack": 18, "critical": 7}, rapid_strike=True)
    assert "attack:2" not in report.dice
    refuses(fight, "attack", "off balance")


def test_a_wait_keeps_the_shock_and_the_evaluation_of_its_turn():
    fight = bout(scene(SWORD, person(at=(1, 0), weapons=[SWORD]), attacker=OPEN))
    fight.do("evaluate")
    fight.next()
    fight.do("attack", {"attack": 8})
    fight.next()
    fight.do("wait")
    fight.next()
    assert fight.odds("attack", attacker="Attacker").hit == at_most(14 + 1 - 3)
    fight.next()
    assert fight.odds("attack").hit == at_most(14)


def test_a_wait_has_its_extra_attack():
    fight = duel("Extra Attack 1")
    fight.do("wait")
    fight.next()
    fight.do("attack", MISSED, attacker="Attacker")
    fight.do("attack", MISSED, attacker="Attacker", off_hand=True)
    refuses(fight, "attack", "turn", attacker="Attacker", off_hand=True)


def test_the_move_that_ends_a_wait_leaves_the_next_turn_its_own():
    fight = duel()
    fight.do("wait", then="all-out attack")
    fight.next()
    fight.do("attack", MISSED, attacker="Attacker", all_out="strong", to=[1, 1])
    fight.next()
    fight.do("move", to=[1, 6])


def test_a_feint_that_ends_a_wait_lasts_for_one_turn():
    fight = duel()
    fight.do("wait", then="feint")
    fight.next()
    fight.do("feint", {"feint": 9, "resist": 12}, who="Attacker")
    for lasts in (True, False):
        fight.until_turn_of("Attacker")
        assert ("for the feint" in fight.do("attack", {"attack": 8, "dodge": 3}).explanation) == lasts


def test_one_who_has_made_an_all_out_attack_resists_a_feint():
    fight = bout(scene(SWORD, person(at=(1, 0), weapons=["1 cr; reach 1; skill 12"])))
    fight.next()
    fight.do("attack", MISSED, all_out="strong")
    fight.next()
    assert "defend at -3" in fight.do("feint", {"feint": 9, "resist": 10}).summary


def test_a_turn_spent_stunned_ends_an_aim():
    fight = duel(weapons=["1 pi; Acc 3; skill 12"])
    fight.do("aim")
    fight.next()
    fight.take(AddCondition(who="Attacker", condition="stunned"))
    fight.next()
    fight.next({"recovery": 3})
    assert aiming(fight["Attacker"]) is None


@pytest.mark.parametrize("action", ["all-out-defense", "evaluate", "aim"])
def test_a_berserker_takes_no_cautious_maneuver(action):
    fight = duel(weapons=[SWORD, "Spit: 1 pi; innate; skill 12"])
    fight.take(AddCondition(who="Attacker", condition="berserk"))
    refuses(fight, action, "All-Out Attack")


def test_an_area_spell_is_no_attack_maneuver():
    fight = duel("Extra Attack 1", weapons=[SWORD, FLAMES])
    refuses(fight, "attack", "Concentrate", weapon="Flames", move_and_attack=True)
    fight.do("attack", MISSED)
    refuses(fight, "attack", "Concentrate", weapon="Flames")
    fight.until_turn_of("Attacker")
    fight.do("attack", {"spell": 16}, weapon="Flames")
    refuses(fight, "attack", "one action", weapon="Sword")


@pytest.mark.parametrize("table", [3, 10])
def test_a_critical_miss_with_a_spell_breaks_and_drops_nothing(table):
    fight = duel(weapons=[SWORD, FIREBALL])
    fight.do("cast", {"spell": 10})
    fight.until_turn_of("Attacker")
    fight.do("attack", {"attack": 18, "critical": table}, weapon="Fireball")
    assert (held(fight["Attacker"]).name, dict(fight["Attacker"].values)) == ("Sword", {})


def test_supernatural_durability_does_not_knock_itself_out():
    scenario = scene(
        "1 cr; reach 1; innate", person(at=(1, 0)), attacker={"traits": ["Supernatural Durability"]}
    )
    assert conditions(rolled(scenario, attack=18, critical=3), "Attacker") == {"prone"}


def test_one_who_hits_itself_suffers_the_cycles_a_second_apart():
    fight = duel(weapons=["1 tox; reach 1; cyclic 4; skill 14"])
    for _ in range(4):
        fight.until_turn_of("Attacker")
    fight.do("attack", {"attack": 18, "critical": 5})
    fight.until_turn_of("Attacker")
    assert fight["Attacker"].harm["hp"] == 2


@pytest.mark.parametrize(
    ("weapon", "trait", "score"),
    [
        ("1 imp; follow-up 2 tox, resistible HT-4", "Resistant to Poison +8", 10 - 4 + 8),
        ("1 imp; linked 2 tox, resistible HT-4", "Resistant to Poison +8", 10 - 4 + 8),
        ("1 tox; linked 2 burn, resistible HT", "Resistant to Poison +8", 10),
        ("1 imp; side effect unconscious", "Hard to Subdue 2", 10 + 2),
    ],
)
def test_each_part_of_a_hit_is_resisted_as_what_it_is(weapon, trait, score):
    scenario = scene(weapon, person(at=(1, 0), hp=40, traits=[trait], **OPEN))
    results = [rolled(scenario, resist=each) for each in (score, score + 1)]
    assert [("resists" in each.explanation) for each in results] == [True, False]


def test_homebrew_dr_tells_a_linked_attack_from_its_carrier():
    hide = {"name": "Hide", "kind": "trait", "when": {"damage_type": "cr"}, "modifiers": {"dr": 3}}
    target = person(at=(1, 0), hp=40, traits=["Hide"], **OPEN)
    assert injury(rolled(scene("4 cr; linked 4 burn", target, homebrew=[hide]))) == 1 + 4


def test_the_flame_on_a_spear_is_no_tight_beam():
    target = person(at=(1, 0), hp=40, **OPEN)
    scenario = scene("2 imp; reach 1; linked 2 burn", target, attack={"location": "vitals"})
    assert injury(rolled(scenario, knockdown=3)) == 2 * 3 + 2


@pytest.mark.parametrize(
    ("weapon", "attack", "sheet", "hp"),
    [
        ("6 pi; cyclic 2; skill 18", {"chinks": True}, {"dr": 8}, 2 + 2),
        ("13 pi; follow-up 5 tox, cyclic 2; skill 18", {}, {"dr": 12, "traits": ["Hardened 3"]}, 1 + 5 + 5),
    ],
)
def test_a_later_cycle_meets_the_same_dr(weapon, attack, sheet, hp):
    fight = duel(weapons=[weapon], hp=40, **sheet, **OPEN)
    fight.do("attack", {"attack": 8}, **attack)
    fight.next()
    assert fight["Target"].harm["hp"] == hp


@pytest.mark.parametrize(
    ("trait", "hp"), [("Vulnerability x2: fire", 8), ("Damage Reduction 2", 2), ("Immunity to Fire", 0)]
)
def test_being_on_fire_is_burning_damage(trait, hp):
    fight = duel(hp=40, traits=[trait])
    fight.take(AddCondition(who="Target", condition="burning"))
    fight.next({"damage": 5})
    assert fight["Target"].harm["hp"] == hp


@pytest.mark.parametrize(("damage", "lost"), [(6, 0), (10, 2), (20, 5)])
def test_ablative_dr_loses_nothing_for_what_a_wall_stops(damage, lost):
    target = person(at=(2, 0), hp=60, dr=5, traits=["Ablative"], **OPEN)
    fight = bout(scene(f"{damage} pi", target, walls=[wall((1, -1), (1, 1), 8)]))
    fight.do("attack", {"attack": 8})
    assert fight["Target"].values["ablated"] == lost


@pytest.mark.parametrize("shield", [{"dodge": 8, "db": 2}, {"dodge": 10, "db": 2, "db_included": True}])
@pytest.mark.parametrize(
    ("weapon", "sheet", "score"),
    [
        (SWORD, {"injury": 7}, 4 + 2),
        ("2 pi", {"injury": 7}, 4),
        ("2 tox; area 0.5", {"dives": True}, 8 + 3),
    ],
)
def test_it_does_not_matter_whether_dodge_includes_the_shield(shield, weapon, sheet, score):
    scenario = scene(weapon, person(at=(1, 0), **shield, **sheet))
    assert [bool(injury(rolled(scenario, dodge=each))) for each in (score, score + 1)] == [False, True]


def test_one_who_has_passed_out_lies_on_the_ground():
    fight = duel(weapons=["1 pi; skill 12"])
    fight.take(AddCondition(who="Target", condition="unconscious"))
    assert fight.odds("attack", targets=["Target"]).hit == at_most(12 - 2)
    fight.do("heal", who="Target", hp=1)
    assert posture(fight["Target"]) == "prone"


@pytest.mark.parametrize(
    ("trait", "lost", "defeat"),
    [
        ("Unkillable", 70, []),
        ("Unkillable", 110, ["dead"]),
        ("Supernatural Durability", 110, []),
        ("Unnatural", 20, ["dead"]),
    ],
)
def test_a_sheets_injury_kills_as_any_other_would(trait, lost, defeat):
    target = fracas.load(
        scene(SWORD, person(injury=lost, traits=[trait]), person("Other"))
    ).opening.combatants["Target"]
    assert [each.name for each in target.conditions] == defeat


def test_a_crippled_leg_cannot_stand_in_the_next_fight():
    fight = duel()
    fight.take(AddCondition(who="Target", condition="crippled", detail="leg"))
    assert posture(survivor(fight)) == "prone"


def test_a_broken_weapon_does_not_parry_in_the_next_fight():
    fight = duel()
    fight.do("attack", {"attack": 18, "critical": 3})
    assert not parries(survivor(fight, "Attacker"))


def test_burns_do_not_regenerate_in_the_next_fight():
    fight = duel(weapons=["4 burn; skill 14"], traits=["Regeneration (Extreme; not vs. fire)"], **OPEN)
    fight.do("attack", {"attack": 8})
    fight.fight = fight.fight.put(survivor(fight))
    fight.next()
    assert fight["Target"].harm["hp"] == 4


@pytest.mark.parametrize(("trait", "hp"), [("Damage Reduction 2", 2), ("Vulnerability x2: cr", 4)])
def test_blunt_trauma_is_reduced_but_not_multiplied(trait, hp):
    target = person(at=(1, 0), hp=40, dr=20, traits=["Tough Skin", trait], **OPEN)
    assert injury(rolled(scene("20 cr; reach 1", target))) == hp


def test_using_a_trait_after_doing_nothing_takes_the_roll_to_stay_conscious():
    mend = {
        "name": "Mend",
        "kind": "trait",
        "use": "maneuver",
        "inflicts": {"condition": "tipsy", "on": "owner"},
    }
    fight = bout(scene(SWORD, person(injury=10, traits=["Mend"]), homebrew=[mend]))
    fight.do("do-nothing", who="Target")
    fight.next()
    assert conditions(fight.do("use", {"consciousness": 11}, trait="Mend")) == {"unconscious"}


@pytest.mark.parametrize(
    ("trait", "dr", "hp"),
    [
        # The eyes have none of it, so DR is (10 + 0) / 2.
        ("Damage Resistance 10", {"torso": 0, "eye": 0}, 15),
        # The face is weaker than the eyes, so DR is (6 + 2) / 2.
        ("Nictitating Membrane 8", {"torso": 6, "eye": 0, "face": 2}, 16),
        ("Damage Resistance 10 (Torso only)", {"torso": 0, "face": 0}, 15),
    ],
)
def test_traits_count_in_finding_the_least_protected_location(trait, dr, hp):
    assert injury(rolled(scene("20 burn; area 2", person(hp=50, dr=dr, traits=[trait])))) == hp


def test_two_mortal_wounds_from_one_blow_kill():
    # It falls to -2 x HP, and rolls twice against HT 10.
    blow = scene("30 burn; area 2", person())
    assert "dead" in conditions(rolled(blow, knockdown=3, death_Target=11, death_Target_2=12))
    assert "dead" not in conditions(rolled(blow, knockdown=3, death_Target=11, death_Target_2=10))


def without_arms(*arms, **sheet):
    names = ("Punch", "Kick")
    fight = duel(
        "Extra Attack 1", weapons=[f"{each}: 1 cr; reach 1; innate; skill 14" for each in names], **sheet
    )
    for arm in arms:
        fight.take(AddCondition(who="Attacker", condition="crippled", detail=arm))
    return fight


def test_one_arm_punches_once_in_a_turn_at_full_skill():
    fight = without_arms("arm")
    assert fight.odds("attack").hit == at_most(14)
    fight.do("attack", MISSED)
    refuses(fight, "attack", "another limb")


def test_one_with_no_arm_can_kick_but_not_punch():
    fight = without_arms("arm", "left arm")
    refuses(fight, "attack", "both arms")
    assert [profile.name for _, profile in parries(fight["Attacker"])] == ["Kick"]
    assert fight.do("attack", {"attack": 14}, weapon="Kick").hit


def test_a_brief_hurt_does_not_shorten_the_half_hour_of_a_wrenched_arm():
    fight = duel(hp=30, ht=14, weapons=[SWORD])
    fight.take(AddCondition(who="Target", condition="disabled", detail="arm"))
    fight.do("attack", {"attack": 3, "critical": 8}, location="arm")
    for _ in range(6):
        fight.next()
    assert fight["Target"].has("disabled")


def test_the_linked_attack_of_a_spell_is_magic_too():
    fight = duel(weapons=[f"{FIREBALL}; linked 4 burn"], traits=["Immunity to Magic"], **OPEN)
    fight.do("cast", {"spell": 10})
    fight.next()
    fight.next()
    assert fight.do("attack", {"attack": 10}).hit
    assert fight["Target"].harm["hp"] == 0


def test_venom_that_meets_armor_is_left_to_the_game_master():
    report = rolled(scene("2 imp; reach 1; follow-up 7 tox", person(at=(1, 0), dr=4, **OPEN)))
    assert injury(report) == 3
    assert any("without a wound" in step.text for step in report.steps)
