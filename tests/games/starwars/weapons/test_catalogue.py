import pytest

import fracas
from fracas.games.starwars.weapons.catalogue import catalogue_item
from tests.games.starwars.table import foe, hero, rifle, scene


@pytest.mark.parametrize(
    ("name", "carried", "reason"),
    [
        ("Ion Micro-Rocket", "Rifle", "needing a launcher"),
        ("Mini-Torpedo, Net", "Micro-Rocket Launcher", "needing a launcher"),
        ("Mini-Torpedo, Net", "Mini-Torpedo Launcher", ""),
        ("Mini-Torpedo Launcher", "Rifle", ""),
    ],
)
def test_ammunition_needs_its_launcher(name, carried, reason):
    sheet = fracas.load(scene(hero(rifle(name=carried)), foe())).opening.combatants["Hero"].sheet
    assert catalogue_item(rifle(name=name), sheet).why_not_wielded == reason
