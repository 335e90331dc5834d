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
