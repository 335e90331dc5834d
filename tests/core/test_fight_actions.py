import pytest

import fracas


@pytest.fixture
def fight():
    """The scenario has the raider use Shieldwork. The thrall has no shield."""
    scenario = fracas.example("counts").to_dict()
    scenario["combatants"].append({"name": "Thrall", "side": "raiders", "prowess": 2})
    return fracas.new_fight(scenario, seed=1)


def test_what_the_scenario_says_of_its_target_holds_for_that_target(fight):
    for fields in ({}, {"targets": ["raider"]}, {"targets": "Raider"}):
        assert "Shieldwork" in str(fight.odds("attack", fields))


def test_it_does_not_pass_to_another_target(fight):
    assert "Shieldwork" not in str(fight.odds("attack", {"targets": ["Thrall"]}))
    assert fight.act("attack", {"targets": ["Thrall"]}).done


def test_a_mode_of_fire_does_not_pass_to_another_weapon():
    fight = fracas.new_fight(fracas.example("starwars"), seed=1)
    mercenary = {"attacker": "Mercenary"}
    assert "Auto-fire" in str(fight.odds("attack", mercenary | {"weapon": "heavy rifle"}))
    assert "Auto-fire" not in str(fight.odds("attack", mercenary | {"weapon": "Unarmed"}))
