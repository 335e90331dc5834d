"""The GURPS actors of Foundry VTT."""

import fracas
from fracas.games.gurps.sheet import Sheet
from tests.formats.samples import read, warned


def listed(*rows):
    return {f"{index:05}": row for index, row in enumerate(rows)}


def actor(under="system", **more):
    system = {
        "attributes": {key: {"import": 12, "value": 9} for key in ("ST", "DX", "IQ", "HT")},
        "HP": {"value": 15, "max": 15},
        "basicspeed": {"value": "6.25"},
        "dodge": {"value": 0},
        "currentdodge": 9,
        "currentmove": 6,
        "hitlocations": listed(
            {"where": "Torso", "import": "3", "roll": "3–16", "penalty": "0", "split": {"cr": 1}},
            {"where": "Right Wing", "import": 1, "roll": "17-18", "penalty": -2},
        ),
    }
    return {"name": "Imp", "type": "enemy", "img": "imp.png", under: system | more}


def imp(**more):
    return read("imp.json", actor(**more)).combatants[0]


def test_old_and_new_actors_give_their_imported_scores():
    result = read("imps.json", [actor(), actor("data"), {"name": "Torch", "system": {}, "img": ""}])
    for each in result.combatants:
        assert [each[key] for key in ("st", "hp", "basic_speed", "dodge", "move")] == [12, 15, 6.25, 9, 6]
        assert each["dr"] == {"torso": {"all": 3, "cr": 1}, "wing": 1}
    assert len(result.combatants) == 2
    assert warned(result, "Torch is left out")


def test_a_reeling_actor_is_not_halved_twice():
    load = listed({"dodge": 9, "move": 6, "current": True})
    hurt = imp(
        HP={"value": 2, "max": 15},
        currentdodge=5,
        currentmove=3,
        conditions={"reeling": True},
        encumbrance=load,
    )
    assert [hurt[key] for key in ("injury", "dodge", "move")] == [13, 9, 6]


def test_traits_lose_their_markup_and_keep_their_modifiers():
    found = imp(
        ads=listed(
            {"name": "Race", "collapsed": listed({"name": '["Berserk  (6)" CR:6 Berserk ]'})},
            {"name": "Injury Tolerance", "notes": "[Unliving (Altered wounding; see the book); No Neck]"},
            {"name": "Enhanced Dodge 2"},
            {"name": "Damage Resistance 5 (Limited, Fire)"},
        )
    )
    assert found["traits"] == [
        "Berserk [6]",
        "Injury Tolerance [Unliving; No Neck]",
        "Damage Resistance 5 [Limited, Fire]",
    ]
    assert found["included_traits"] == ["Enhanced Dodge 2"]


def test_attacks_are_read_from_lists_of_damage_and_from_notes():
    bite = {
        "name": "Bite",
        "import": 14,
        "damage": ["1d–1 imp", "2d tox"],
        "notes": "Follow-up poison.",
        "reach": "C",
    }
    breath = {"name": "Breath", "import": 13, "damage": ["2d burn"], "range": "10"}
    breath["notes"] = "2 FP per use, 1-yard wide cone attack."
    axe = {"name": "Axe", "damage": "sw+2 cut", "reach": "1", "parry": "0U", "otf": 'dx-5|S:"Flail"-4'}
    found = imp(
        melee=listed(bite, axe), ranged=listed(breath), skills=listed({"name": "Flail", "import": "15"})
    )
    breath, axe, bite = found["weapons"]
    assert (breath["cone"], breath["traits"]) == ({"range": 10, "width": 1}, ["Costs Fatigue 2"])
    assert (axe["skill"], axe["parry"], axe["traits"]) == (11, 0, ["Unbalanced"])
    assert (bite["damage"], bite["follow_up"], bite["innate"]) == ("1d-1 imp", "2d tox", True)


def test_a_stat_block_may_limit_dr_in_its_own_words():
    names = ["DR 10 (Fire only)", "Damage Resistance 4 (Cold)", "DR 2 (Skull only)", "DR 1 (Front only)"]
    found = imp(ads=listed(*({"name": name} for name in names)))
    assert found["traits"] == ["Damage Resistance 10 [Fire only]", "Damage Resistance 4 [Cold]"]
    assert found["included_traits"] == names[2:]


def test_a_shield_counts_once():
    shield = listed({"name": "Medium Shield", "import": 12, "damage": "1d cr", "block": "9"})
    noted = {"carried": listed({"name": "Medium Shield", "equipped": True, "notes": "[+2 DB]"})}
    actors = imp(melee=shield), imp(melee=shield, currentdodge=11), imp(melee=shield, equipment=noted)
    assert [(each["db"], "db_included" in each) for each in actors] == [(2, False), (2, True), (2, False)]


def test_a_bestiary_keeps_its_notes_and_parries_with_its_weapon():
    attacks = listed(*({"name": name, "import": 12, "damage": "1d imp"} for name in ("Rapier", "Bite")))
    found = imp(melee=attacks, parry="11F", notes=listed({"title": "Venom.", "notes": "Roll HT."}))
    rapier, bite = found["weapons"]
    assert (found["parry"], rapier["traits"], bite["parry"]) == (11, ["Fencing"], "no")
    assert found["notes"] == ["Venom. Roll HT."]


def test_an_actor_whose_attacks_are_items_gets_a_warning():
    assert warned(read("imp.json", actor() | {"items": [{"name": "Claws", "type": "feature"}]}), "as items")


def test_real_actors(real_data):
    (corporal,) = fracas.read(real_data / "foundry-gurps/corporal.json").combatants
    assert [corporal[key] for key in ("st", "hp", "injury", "dodge")] == [12, 11, 3, 9]
    assert "Hard to Kill 2" in corporal["traits"]
    bestiary = {
        each["name"]: each
        for each in fracas.read(real_data / "foundry-gurps/bestiary_sample.json").combatants
    }
    assert [bestiary["Acolyte"][key] for key in ("dodge", "parry", "block")] == [7, 8, 8]


def test_a_sling_with_a_range_in_yards_can_be_blocked_and_a_pistol_cannot():
    rows = (
        {"name": name, "import": 12, "damage": "1d pi", "range": "60/100"} for name in ("Sling", "Pistol")
    )
    sheet = Sheet.read({"name": "Imp", "weapons": imp(ranged=listed(*rows))["weapons"]})
    assert {each.name: each.blockable for each in sheet.profiles} == {"Sling": True, "Pistol": False}


def test_a_rifle_with_a_sling_still_fires_bullets():
    rifle = {"name": "Rifle with sling", "import": 12, "damage": "5d pi", "range": "500/3000", "rcl": "2"}
    sheet = Sheet.read({"name": "Imp", "weapons": imp(ranged=listed(rifle))["weapons"]})
    assert not sheet.profiles[0].blockable


def test_damage_from_st_is_no_bullet_whatever_the_range():
    sheet = Sheet.read({"name": "Imp", "weapons": ["Prodd: thr+4 pi; range 200/250; skill 12"]})
    assert sheet.profiles[0].blockable
