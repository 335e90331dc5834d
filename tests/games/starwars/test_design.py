import pytest

import fracas
from tests.games.starwars.table import foe, hero, rifle, scene


@pytest.mark.parametrize(("skill", "used"), [(5, True), (1, False)])
def test_a_design_says_which_rows_use_auto_fire(skill, used):
    attacker = hero(rifle("Auto-fire", critical="-"), agility=skill, skills={"Ranged (Heavy)": skill})
    found = fracas.design(scene(attacker, foe(type="rival"), range="long"))
    rows = {row["change"]: row for row in found.rows}
    assert rows["Damage +1"]["auto_fire"] == rows["As it is"]["auto_fire"] == used
    assert ("when fired on Auto-fire" in found.summary) == found.rows[0]["auto_fire"]
    stronger = attacker | {"weapons": [rifle("Auto-fire", damage=9, critical="-")]}
    odds = fracas.odds(scene(stronger, foe(type="rival"), range="long", auto_fire=used))
    assert rows["Damage +1"]["mean_harm"] == pytest.approx(float(odds.combatants["Foe"].mean("wounds")))


def test_a_design_values_what_conditions_do_on_later_turns():
    attacker, target = hero(rifle(critical="-")), foe()
    rows = {row["change"]: row for row in fracas.design(scene(attacker, target)).rows}
    triggered = fracas.odds(scene(hero(rifle("Burn 1", critical="-")), target)).combatants["Foe"].conditions
    chance = float(triggered["burning"])
    aimed, unaimed = (
        float(fracas.odds(scene(target, attacker, aim=aim)).combatants["Hero"].mean("wounds"))
        for aim in (1, 0)
    )
    # Burn does the base damage of 8 again, less soak 4. A Triumph's critical shifts each a little.
    assert rows["Burn 1"]["worth"] == pytest.approx(chance * (8 - 4), abs=0.02)
    assert rows["Concussive 1"]["worth"] == pytest.approx(chance * aimed, abs=0.05)
    assert rows["Ensnare 1"]["worth"] == pytest.approx(chance * (aimed - unaimed), abs=0.02)
