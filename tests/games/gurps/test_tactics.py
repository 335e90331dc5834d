"""What a simulated fighter chooses."""

from math import dist
from unittest.mock import patch

import fracas
from fracas.analysis.simulation.simulated_fight import SimulatedFight
from fracas.core.crowd import SMALLEST_CROWD
from fracas.core.effects import MoveTo
from fracas.core.gm_actions import AddCondition
from fracas.core.shortcuts import SHORTCUTS
from fracas.games.gurps import GAME
from fracas.service.studies.simulation import simulation_setup
from tests.games.gurps.table import bout, person, scene

SWORD = "Sword: 2d cut; reach 1; skill 14"


def simulated(weapons, *people, **attacker):
    fight = bout(scene(weapons[0], *people, attacker={"weapons": weapons} | attacker))
    fight.fight = GAME.prepare_simulation(fight.fight)
    return fight


def choice(fight, target="Target"):
    options = GAME.attack_options(fight.fight, "Attacker", target)
    return next(filter(None, (GAME.approach(fight.fight, each) for each in options)), None)


def test_a_master_spends_spare_skill():
    attack = choice(
        simulated(["Rapier: 1d imp; reach 1; skill 20"], person(at=(1, 0), dodge=10, dr=2, dx=18))
    )
    assert attack.deceptive or attack.location


def test_it_changes_to_a_weapon_that_can_hurt():
    fight = simulated(["Stick: 1 cr; reach 1; skill 16", SWORD], person(at=(1, 0), dr=4))
    assert (choice(fight).id, choice(fight).weapon) == ("ready", "Sword")


def test_it_picks_up_its_sword_rather_than_punch():
    fight = simulated([SWORD, "Punch: 1d-3 cr; reach C; innate; skill 14"], person(at=(1, 0)))
    fight.do("attack", {"attack": 18, "critical": 10}, weapon="Sword")
    fight.until_turn_of("Attacker")
    assert choice(fight).id == "ready"


def test_an_archer_aims_at_a_far_target():
    assert choice(simulated(["Bow: 1d imp; Acc 3; skill 14"], person(at=(30, 0)))).id == "aim"


def test_it_attacks_all_out_only_when_no_foe_can_answer():
    fight = simulated([SWORD], person(at=(1, 0)))
    assert choice(fight).all_out is None
    fight.take(AddCondition(who="Target", condition="stunned"))
    assert choice(fight).all_out


def test_it_does_not_run_past_a_foe():
    fight = simulated([SWORD], person(at=(9, 0)), person("Guard", (1, 0)))
    assert choice(fight).targets == ("Guard",)


def test_it_claws_while_its_breath_recharges():
    weapons = [
        "Breath: 6d burn; cone 9x3; innate; recharge 5; skill 14",
        "Claw: 1d cut; reach 1; innate; skill 14",
    ]
    fight = simulated(weapons, person(at=(1, 0), hp=200))
    assert choice(fight).weapon == "Breath"
    fight.take(choice(fight), {"attack": 8})
    fight.until_turn_of("Attacker")
    assert choice(fight).weapon == "Claw"


def test_it_leaves_a_lingering_area_and_does_not_walk_back_in():
    gas = "Gas: 1 tox; area 2; persistent; skill 14"
    fight = simulated([SWORD], person(at=(12, 0), weapons=[gas]), hp=30)
    fight.next()
    fight.do("attack", {"attack": 8})
    for _ in range(2):
        fight.until_turn_of("Attacker")
        fight.take(choice(fight))
        x, y = fight["Attacker"].at
        assert x * x + y * y > 4


def weapons_offered(fight):
    return [each.weapon for each in GAME.attack_options(fight.fight, "Attacker", "Target")]


def test_it_steps_if_that_leaves_less_than_half_a_yard_to_spare():
    fight = simulated([SWORD], person(at=(2.4, 0)))
    assert choice(fight).id == "step"
    fight.take(choice(fight))
    assert choice(fight).id == "attack"


def test_an_extra_attack_follows_a_foe_who_has_retreated():
    claws = "Claws: 1d cut; reach 1; innate; skill 12"
    fight = simulated([claws], person(at=(1, 0), retreats=True), traits=["Extra Attack 1"])
    fight.do("attack", {"attack": 10, "dodge": 5})
    assert choice(fight).id == "step"
    fight.take(choice(fight))
    assert choice(fight).id == "attack"


def test_a_breather_does_not_walk_past_a_foe():
    weapons = ["Breath: 6d burn; cone 9x3; innate; skill 14", "Claw: 1d cut; reach 1; innate; skill 14"]
    fight = simulated(weapons, person(at=(12, 0)), person("Guard", (0, 1)))
    assert choice(fight).targets == ("Guard",)


def test_it_keeps_to_the_foe_that_it_has_aimed_at():
    fight = simulated(["Bow: 1d imp; Acc 3; skill 18"], person(at=(5, 0)), person("Other", (0, 5)))
    fight.do("aim", target="Other")
    fight.until_turn_of("Attacker")
    assert choice(fight).targets == ("Other",)


def test_no_tactic_is_offered_an_empty_bow_in_melee():
    fight = simulated(["Bow: 3d imp; shots 1(2); skill 16", SWORD], person(at=(1, 0)))
    fight.do("attack", {"attack": 17})
    fight.until_turn_of("Attacker")
    assert weapons_offered(fight) == ["Sword"]


def test_no_tactic_is_offered_a_worse_weapon_to_ready():
    assert weapons_offered(simulated([SWORD, "Knife: 1d-2 cut; reach 1; skill 12"], person())) == ["Sword"]


def test_it_finishes_the_spell_that_it_has_begun():
    spells = [
        f"{name}: 1d burn; missile spell 15; Magery 1; range 25/50; skill 14" for name in ("Fire", "Ice")
    ]
    fight = simulated(spells, person(at=(20, 0)))
    fight.do("cast", weapon="Ice", energy=3)
    fight.until_turn_of("Attacker")
    assert weapons_offered(fight) == ["Ice"]


def test_one_who_lists_its_breath_first_starts_with_its_sword_in_hand():
    fight = simulated(["Breath: 1d burn; cone 9x3; innate; skill 14", SWORD], person())
    assert fight["Attacker"].weapon().name == "Sword"


def test_it_does_not_walk_on_the_spot_when_an_attack_is_too_hard():
    assert choice(simulated(["Club: 1d cr; reach 1; skill 1"], person(at=(1, 0), dodge=12))).telegraphic


def test_it_does_not_dive_while_it_is_getting_up():
    blast = "Blast: 6d burn; area 1; skill 14"
    for condition, rolls in (("crouching", {"dodge": 5}), ("kneeling", {"damage": 6})):
        fight = simulated([blast], person(at=(9, 0), hp=30, weapons=[SWORD]))
        fight.take(AddCondition(who="Target", condition=condition))
        fight.do("attack", {"attack": 8} | rolls)
        assert fight["Target"].has("prone") == (condition == "crouching")


def test_it_runs_through_a_slight_area_if_there_is_no_way_round():
    for damage, action in (("1 burn", "move"), ("3d burn", "all-out-defense")):
        fire = f"Fire: {damage}; area 20; wall permeable; persistent; skill 14"
        fight = simulated([SWORD], person(at=(12, 0), weapons=[fire]), hp=20)
        fight.next()
        fight.do("attack", {"attack": 8}, point=[6, 0])
        fight.fight = fight.fight.apply("Attacker", MoveTo((5.4, 0)))
        fight.until_turn_of("Attacker")
        assert choice(fight).id == action


def test_it_leaves_a_far_target_for_a_foe_who_is_much_nearer():
    for far, near, chosen in ((30, 15, "Target"), (31, 15, "Guard"), (80, 40, "Guard"), (80, 41, "Target")):
        fight = simulated([SWORD], person(at=(far, 0)), person("Guard", (0, near)))
        assert choice(fight).toward == chosen


def test_a_crowd_fights_the_same_without_shortcuts():
    data = fracas.example("gurps", "skirmish").to_dict()
    models = [{key: value for key, value in each.items() if key != "at"} for each in data["combatants"]]
    crowd = [models[n // 2 % 8] | {"name": f"No. {n}", "side": "AB"[n % 2]} for n in range(SMALLEST_CROWD)]
    setup = simulation_setup(fracas.load(data | {"combatants": crowd, "attack": {}}), 1, "focus", 4)

    def played():
        fight = SimulatedFight(setup, 1)
        fight.play()
        return fight.fight.combatants

    quick = played()
    with patch.dict(SHORTCUTS, clear=True):
        assert played() == quick


def test_a_shield_lets_it_attack_on_the_run():
    # Skill 14 gives Parry 10 or Block 10, and Dodge is 8.
    assert choice(simulated([SWORD], person(at=(4, 0)))).id == "move"
    assert choice(simulated([SWORD], person(at=(4, 0)), shield=14)).move_and_attack


def test_an_emanation_is_used_on_a_near_foe_before_a_far_one_is_chased():
    cloud = "Cloud: 1d tox; area 2; emanation; innate"
    assert choice(simulated([cloud], person(at=(12, 0)), person("Guard", (0, 1)))).targets == ("Guard",)


def test_it_goes_near_enough_to_cast_an_area_spell_at_skill_10():
    # The edge is a yard nearer than the target, so 6 yards is -5.
    for yards, action in ((6, "attack"), (7, "step"), (12, "move")):
        assert (
            choice(simulated(["Rain: 1d burn; area 1; area spell 15; skill 15"], person(at=(yards, 0)))).id
            == action
        )


def test_a_point_that_was_chosen_before_a_step_is_chosen_again():
    fight = simulated(
        ["Blast: 1d burn; area 1; skill 14"], person(at=(3, 0)), person("Pal", (5, 0), side="us")
    )
    stale = GAME.attack(attacker="Attacker", targets=("Target",), point=(4, 0))
    assert GAME.approach(fight.fight, stale).point is None


def test_it_does_not_leave_an_area_for_the_place_of_a_foe():
    gas = "Gas: 1 tox; area 1; persistent; skill 14"
    fight = simulated([SWORD], person(at=(12, 0), weapons=[gas]), person("Guard", (-1, 0)), hp=30)
    fight.next()
    fight.do("attack", {"attack": 8}, point=[0.5, 0])
    fight.until_turn_of("Attacker")
    assert dist(choice(fight).to, (-1, 0)) > 0.5


def test_a_users_tactic_has_an_option_against_a_foe_that_it_cannot_hurt():
    def strongest(turn):
        foe = max(turn.foes, key=lambda foe: foe.left)
        return max(turn.options(foe), key=lambda option: option.expected_harm)

    scenario = scene(SWORD, person(at=(1, 0), hp=50, dr=100), person("Squire", (0, 1)))
    result = fracas.simulate(scenario, 2, tactics={"Attacker": strongest}, limit=2)
    assert result.tactics["Attacker"] == "strongest"


def test_it_walks_nearer_if_a_fully_aimed_shot_is_a_poor_one():
    # Three seconds of Aim give +2. The penalty is -7 at 30 yards, and -8 beyond.
    for yards, walks in ((30, False), (31, True)):
        fight = simulated(["Sling: 1d pi; range 60/100; skill 14"], person(at=(yards, 0)))
        assert (choice(fight).id == "move") == walks


def test_an_areas_expected_harm_counts_each_face_of_the_die_equally():
    seen = []

    def look(turn):
        seen.append(turn.options(turn.foes[0])[0].expected_harm)

    scenario = scene("Cloud: 1d tox; area 2; emanation; innate", person(at=(1, 0), hp=100))
    fracas.replay(scenario, tactics={"Attacker": look}, limit=1)
    assert seen == [3.5]
