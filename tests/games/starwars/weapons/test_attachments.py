import pytest

import fracas
from fracas.core.errors import InvalidInput
from tests.games.starwars.table import blade, foe, harm, hero, pool, rifle, scene, shoot
from tests.games.starwars.weapons.attachment_cases import FIGURES, GUN, POOLS, figures, shot_with

HILT = {"name": "Hilt", "skill": "Lightsaber", "damage": "+0", "range": "engaged"}


def statuses(*combatants, **more):
    return {
        each["trait"]: each["status"] for each in fracas.check(scene(*combatants) | more).to_dict()["traits"]
    }


@pytest.mark.parametrize("name", FIGURES)
def test_an_attachment_changes_the_figures(name):
    assert figures(shot_with(name)) == FIGURES[name]


@pytest.mark.parametrize("name", POOLS)
def test_an_attachment_changes_the_pool(name):
    way, letters = POOLS[name]
    assert pool(*shot_with(name)["combatants"], **way) == letters


def test_a_sight_does_nothing_at_other_ranges():
    assert pool(*shot_with("Telescopic Optical Sight")["combatants"], range="medium") == "ygpp"


def test_installed_mods_add_to_the_base_mods_and_the_working_names_them():
    gun = GUN | {"attachments": ["augmented spin barrel (+1 damage, Pierce +1)"]}
    result = shoot(hero(gun), foe())
    assert harm(result) == {"wounds": 5 + 1 + 1 + 1 - (4 - 1)}
    assert "Gun: Damage +1, +1 damage, Pierce +1" in str(result)


def test_a_stat_line_may_list_an_attachment_among_its_qualities():
    assert harm(shoot(hero(rifle("Weighted Head")), foe())) == {"wounds": 8 + 1 + 1 - 4}


def test_a_crystal_sets_the_damage_before_anything_adds_to_it():
    saber = HILT | {"attachments": ["Extended Hilt", "Ilum Crystal (Damage +1, Critical -1)"]}
    result = shoot(hero(saber), foe(), roll="1 success, 1 advantage")
    assert harm(result) == {"wounds": 6 + 1 + 1 + 1}
    assert "critical" in result.combatants["Foe"].conditions


def test_a_barrel_changes_how_far_a_weapon_reaches():
    assert fracas.odds(shot_with("Marksman Barrel", range="extreme")).to_dict()["hit"] > 0
    with pytest.raises(fracas.FracasError, match="medium"):
        fracas.odds(shot_with("Shortened Barrel", range="long"))


def test_armor_takes_attachments_and_a_stated_soak_has_them_already():
    armor = {"soak": 1, "attachments": ["Plates (Soak +2)"]}
    assert harm(shoot(hero(), foe(soak=None, armor=armor))) == {"wounds": 8 + 1 - (3 + 1 + 2)}
    assert harm(shoot(hero(), foe(armor=armor))) == {"wounds": 8 + 1 - 4}
    assert statuses(hero(), foe(armor=armor))["Plates"] == "included"


def test_an_included_attachment_adds_only_its_dice():
    gun = GUN | {"qualities": [], "attachments": [{"name": "Blaster Actuating Module", "included": True}]}
    assert harm(shoot(hero(gun), foe())) == {"wounds": 5 + 1 - 4}
    assert pool(hero(gun), foe()) == "yygpk"


def test_homebrew_is_an_attachment_too_and_replaces_the_books():
    homebrew = [{"name": "Weighted Head", "kind": "attachment", "modifiers": {"damage": 3}}]
    scenario = scene(hero(GUN | {"attachments": ["Weighted Head (Damage +1)"]}), foe()) | {
        "homebrew": homebrew
    }
    assert harm(fracas.attack(scenario, dice={"attack": "1 success"})) == {"wounds": 5 + 3 + 1 + 1 - 4}


def test_what_is_not_understood_is_reported():
    gun = GUN | {"attachments": ["Bipod Mont", "Scope (Boost +1, sees in the dark)"]}
    found = statuses(hero(gun), foe())
    assert (found["Bipod Mont"], found["Scope"]) == ("reminder", "partial")
    assert 'Did you mean "Bipod Mount"' in str(fracas.check(scene(hero(gun), foe())).warnings)
    with pytest.raises(InvalidInput, match=r'Did you mean "Damage \+1"'):
        fracas.load(scene(hero(GUN | {"mods": ["Damgae +1"]}), foe()))


def test_a_card_reads_back_without_counting_an_attachment_twice():
    card = fracas.weapon("starwars", GUN | {"attachments": ["Serrated Edge (Damage +1)"]}).card
    for entry in (card.entry, card.line):
        fields = fracas.weapon("starwars", entry).card.fields
        assert (fields["damage"], fields["qualities"]) == (6, ["Cumbersome 4", "Vicious 1"])


def test_a_mods_talent_counts_only_with_its_weapon_and_adds_to_its_owners():
    gripped = GUN | {"attachments": ["Grip (Point Blank +1)"]}
    owner = hero(gripped, GUN | {"name": "Spare"}, talents=["Point Blank 1"])
    assert harm(shoot(owner, foe())) == {"wounds": 5 + 1 + 1 + 1 - 4}
    assert harm(shoot(owner, foe(), weapon="Spare")) == {"wounds": 5 + 1 + 1 - 4}
    assert statuses(owner, foe())["Grip"] == "applied"


def test_a_crystals_parry_adds_to_a_printed_rank():
    saber = HILT | {"attachments": ["Ilum Crystal (Parry +1)"]}
    duelist = foe(saber, talents=["Parry (Improved) 2"])
    result = shoot(hero(blade(damage="+8")), duelist)
    assert harm(result) == {"wounds": 3 + 8 + 1 - (2 + 2 + 1) - 4, "strain": 3}
    assert statuses(hero(), duelist)["Ilum Crystal"] == "applied"
    assert statuses(hero(), foe(saber, GUN))["Ilum Crystal"] == "partial"


def test_armor_gives_its_talent_to_its_wearer():
    armor = {"attachments": ["Threat Monitor (Quick Strike +1)"]}
    assert pool(hero(armor=armor), foe()) == "yygbp"


@pytest.mark.parametrize(
    ("quality", "mod", "difficulty"),
    [
        ("Auto-fire", "Auto-fire (Only)", 2),
        ("Auto-fire (Only)", "Auto-fire", 2),
        ("Auto-fire (Only)", "No Auto-fire", 1),
    ],
)
def test_both_forms_of_auto_fire_are_one_quality(quality, mod, difficulty):
    assert pool(hero(GUN | {"qualities": [quality], "mods": [mod]}), foe()).count("p") == difficulty
