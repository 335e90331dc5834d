import pytest

import fracas
from fracas.core.errors import InvalidInput
from tests.games.starwars.table import foe, hero, own_ship, rifle, scene, ship

# It falls at once, so that the attacks to defeat it are quickly counted.
MARK = foe(type="minion", wound_threshold=1, skills=[])


def gun(name, **figures):
    return {"name": name, "skill": "Ranged (Light)", "damage": 6, "price": 400, "rarity": 4} | figures


ARMS = [
    gun("Pistol"),
    gun("Rifle", skill="Ranged (Heavy)", damage=9, price=900, rarity=5, encumbrance=4),
    gun("Heirloom", price=None),
    gun("Repeater", qualities=["Cumbersome 4"]),
    gun("Anvil", encumbrance=9),
    gun("Saber", skill="Lightsaber"),
    gun("Cannon", skill="Gunnery", scale="planetary", min_silhouette=3),
    gun("Turbolaser", skill="Gunnery", scale="planetary", min_silhouette=6),
]


def ranked(scenario=None, catalogue=ARMS, **filters):
    return fracas.compare(scenario or scene(hero(), MARK), catalogue=catalogue, filters=filters)


def names(result):
    return {row["name"] for row in result.rows}


def test_only_what_the_attacker_could_wield_is_ranked_with_its_price():
    result = ranked()
    assert [(row["name"], row["price"]) for row in result.rows][:2] == [("Rifle", 900), ("Pistol", 400)]
    assert (result.charts[1].title, result.charts[1].series[0].values[:2]) == ("Price", (900, 400))
    assert names(result) == {"Pistol", "Rifle", "Heirloom"}
    assert "5 weapons that Hero could not wield (2 for vehicles;" in result.summary
    assert result.to_dict()["left_out"] == {"not_wielded": 5, "filtered": 0}


def test_a_missile_needs_a_launcher():
    arms = [gun("Pistol"), gun("Missile", skill="Gunnery", qualities=["Blast 10"])]
    assert names(ranked(catalogue=arms)) == {"Pistol"}


def test_a_stronger_attacker_can_wield_more():
    assert names(ranked(scene(hero(brawn=4), MARK))) >= {"Repeater", "Anvil"}


def test_a_vehicle_takes_the_mounted_weapons_that_fit_it():
    assert names(ranked(scene(own_ship(), ship(hull_threshold=1)))) == {"Cannon"}


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"max_price": 500}, {"Pistol"}),
        ({"max_rarity": 4}, {"Pistol", "Heirloom"}),
        ({"max_encumbrance": 4}, {"Rifle"}),
        ({"skill": "ranged heavy"}, {"Rifle"}),
        ({"skill": "Gunnery", "all_weapons": True}, {"Cannon", "Turbolaser"}),
    ],
)
def test_filters(filters, expected):
    assert names(ranked(**filters)) == expected


@pytest.mark.parametrize(
    ("filters", "message"),
    [
        ({"max_tech_level": 3}, "gives no tech level"),
        ({"skill": "Gunery"}, 'Did you mean "Gunnery"'),
        ({"max_price": 1}, "no weapon of the catalogue is left"),
        ({"catalogue": [], "max_price": 1}, "picks from a catalogue"),
    ],
)
def test_a_filter_that_cannot_work_is_refused(filters, message):
    with pytest.raises(InvalidInput, match=message):
        ranked(**filters)


def test_weapons_that_are_named_are_always_ranked():
    assert len(fracas.compare(scene(hero(), MARK), [*ARMS, rifle(name="Own")]).rows) == len(ARMS) + 1


def test_in_besm_a_price_is_points_and_hands_are_needed():
    duel = {"game": "besm", "combatants": [{"name": "A", "free_hands": 1}, {"name": "B"}]}
    result = ranked(duel, ['Weapon Level 2 "Sword"', 'Weapon Level 3 "Pike" (Hands)'])
    assert [(row["name"], row["price"]) for row in result.rows] == [("Sword", 4)]


def test_in_gurps_a_weapon_needs_its_skill_and_its_st():
    def melee(name, *defaults, **figures):
        return {"name": name, "damage": "1d cut", "reach": 1, "defaults": defaults} | figures

    knight = {
        "name": "A",
        "st": 11,
        "skills": {"Broadsword": 10},
        "at": [0, 0],
        "weapons": ["Fist: 1d cr; reach 1; skill 16"],
    }
    duel = {"game": "gurps", "combatants": [knight, {"name": "B", "at": [1, 0], "hp": 1}]}
    duel["rules"] = {"critical_tables": False}
    arms = [
        melee("Sword", "Broadsword", tech_level=2),
        melee("Force sword", "Broadsword", tech_level=11),
        melee("Slab", "Broadsword", min_st=14),
        melee("Rapier", "Rapier", "Broadsword-4"),
    ]
    assert names(ranked(duel, arms)) == {"Sword", "Force sword"}
    (sword,) = ranked(duel, arms, max_tech_level=3).rows
    assert (sword["name"], sword["hit"]) == ("Sword", 0.5)
