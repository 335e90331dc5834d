"""What a simulated fighter chooses."""

from fracas.core.gm_actions import AddCondition
from fracas.games.gurps import GAME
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
