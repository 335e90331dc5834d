import pytest

import fracas
from benchmarks.balance import party
from fracas.core.errors import IllegalAction
from fracas.games.starwars.traits.reading import known_talents
from fracas.testing import Bout
from tests.games.starwars.table import (
    blade,
    bout,
    conditions,
    foe,
    harm,
    hero,
    miss,
    pool,
    rifle,
    scene,
    ship,
    shoot,
)
from tests.games.starwars.traits.other_cases import OTHER_CASES
from tests.games.starwars.traits.talent_cases import CASES, HIT, OPENING, SQUAD, UNSTATED, ally

ALL_CASES = CASES | OTHER_CASES


def test_each_talent_that_is_applied_has_a_case():
    assert ALL_CASES.keys() == {
        each.name for each in known_talents() if each.status in ("applied", "partial")
    }


@pytest.mark.parametrize("name", ALL_CASES)
def test_each_talent_gives_the_figure_worked_by_hand(name):
    having, lacking, observe, expected = ALL_CASES[name]
    assert (observe(having), observe(lacking)) == expected


@pytest.mark.parametrize(
    ("sheet", "talent", "status"),
    [
        (foe(), "Enduring 2", "included"),
        (UNSTATED, "Enduring 2", "applied"),
        (foe(ranged_defense=1), "Sixth Sense", "included"),
        (foe(), "Deadly Accuracy", "reminder"),
        (foe(), "Improved Dodge", "applied"),
        (foe(), "Supreme Body Guard", "partial"),
        (foe(), "Parry (Improved and Supreme) 3", "applied"),
        (foe(), "Improved Covering Fire", "reminder"),
        (foe(), "Imperial Valour", "reminder"),
        (foe(), "Double-Talk", "reminder"),
        (foe(), "Natural Negotiator", "reminder"),
        (foe(), "Street Smarts 2", "no_effect"),
        (foe(), "Improved Street Smarts", "no_effect"),
        (foe(), "Improved Researcher", "reminder"),
        (foe(), "Well Traveled", "included"),
        (foe(), "Improved Commanding Presence", "partial"),
    ],
)
def test_a_status_is_true_of_its_sheet(sheet, talent, status):
    fight = fracas.load(scene(hero(), sheet | {"talents": [talent]})).opening
    assert [each.status for each in fight.game.trait_statuses(fight.combatants["Foe"])] == [status]


def test_talents_that_share_a_summary_keep_their_own_names():
    shared = [
        each for each in known_talents() if each.summary() == "It changes how hard an animal is to train."
    ]
    assert [each.name for each in shared] == ["Domesticable", "Domesticated", "Stubborn"]


def test_a_typical_party_and_its_foes_leave_no_reminder(real_data):
    assert {each.status for each in fracas.check(party(str(real_data))).traits} == {"applied", "included"}


def test_a_stated_soak_is_not_raised_again():
    assert harm(shoot(hero(), foe(talents=["Enduring 2"]))) == {"wounds": 9 - 4}


@pytest.mark.parametrize(
    ("fields", "attack"),
    [
        ({}, {"roll": "1 success, 2 threat"}),
        ({}, {"range": "long"}),
        ({}, {"choices": {"parry:Foe": "no"}}),
        ({}, {"choices": {"use:Foe:Reflect (Improved)": "no"}}),
        ({"wound_threshold": 1}, {}),
    ],
)
def test_a_hit_back_needs_the_symbols_the_range_the_parry_and_a_defender_who_stands(fields, attack):
    jedi = foe(talents=["Reflect (Improved)"], **fields)
    assert not harm(shoot(hero(), jedi, **{"roll": OPENING, "range": "medium"} | attack), "Hero")


def test_a_hit_back_spends_the_threat_and_may_go_to_another_foe():
    choices = {"use:Foe:Reflect (Improved)": "Ally"}
    jedi, roll = foe(talents=["Reflect (Improved)"]), "1 success, 4 threat"
    result = shoot(hero(), jedi, ally(), roll=roll, choices=choices, threat=["strain*"], range="medium")
    assert (harm(result, "Hero"), harm(result, "Ally")) == ({"strain": 1}, {"wounds": 9 - 3})


def test_a_supreme_parry_costs_its_full_strain_after_an_attack():
    fight, paid = bout(foe(blade(), talents=["Supreme Parry"]), hero(blade())), []
    miss(fight)
    for _ in range(2):
        fight.until_turn_of("Hero")
        fight.do("attack", {"attack": HIT}, attacker="Hero", targets=["Foe"])
        paid.append(fight["Foe"].harm["strain"])
    assert paid == [3, 3 + 1]


def test_a_body_guard_lasts_through_the_guards_next_turn():
    fight = bout(ally(engaged_with=["Hero"]), hero(talents=["Body Guard 1"]), foe())
    fight.until_turn_of("Hero")
    fight.do("use", trait="Body Guard")
    fight.until_turn_of("Ally")
    assert fight["Ally"].has("body_guard")
    fight.until_turn_of("Hero")
    assert fight["Ally"].has("body_guard")
    fight.next()
    assert not fight["Ally"].has("body_guard")


def test_an_extra_maneuver_must_be_taken_in_the_leaders_turn():
    fight = bout(hero(talents=["Tactical Direction"]), foe(), SQUAD, ally())
    with pytest.raises(IllegalAction, match="Ally is not one"):
        fight.do("use", trait="Tactical Direction", target="Ally")
    fight.do("use", {"gain": "maneuver"}, trait="Tactical Direction")
    fight.until_turn_of("Foe")
    with pytest.raises(IllegalAction, match="turn"):
        fight.do("aim", who="Squad")


def test_a_speaker_chooses_whom_each_success_and_advantage_affects():
    fight = bout(hero(talents=["Inspiring Rhetoric"]), foe(), *(ally(name, strain=5) for name in "ABC"))
    answers = {"check": "2 success, 2 advantage", "whom": "B, C", "whom:advantage": "C, C"}
    fight.do("use", answers, trait="Inspiring Rhetoric")
    assert [fight[name].harm["strain"] for name in "ABC"] == [5, 4, 2]


def test_crippling_blow_needs_harm():
    attacker = hero(rifle(damage=1), talents=["Crippling Blow"])
    assert not conditions(shoot(attacker, foe(), choices={"use:Hero:Crippling Blow": "yes"}))


def test_soft_spot_spends_its_point_only_on_a_hit_and_only_if_the_dice_had_none():
    def light_left(roll, **fields):
        scenario = scene(hero(talents=["Soft Spot"]), foe()) | {"destiny": {"light": 2, "dark": 0}}
        fight = Bout(scenario, initiative=["Hero", "Foe"])
        fight.do("attack", {"attack": roll}, **fields)
        return fight.fight.setting.destiny.light

    assert (light_left("blank"), light_left(HIT), light_left(HIT, destiny=True)) == (2, 1, 1)


def test_a_weapon_sling_lowers_cumbersome():
    assert pool(hero(rifle("Cumbersome 5, Weapon Sling")), foe()) == "yygpp"


def test_side_step_ends_as_its_owners_next_turn_starts():
    fight = bout(hero(talents=["Side Step 1"]), foe())
    fight.do("use", trait="Side Step")
    fight.next()
    assert fight["Hero"].has("side_step")
    fight.next()
    assert not fight["Hero"].has("side_step")


def test_an_unused_maneuver_ends_with_the_leaders_turn():
    fight = bout(hero(talents=["Field Commander"]), foe(), ally())
    fight.do("use", {"check": HIT}, trait="Field Commander")
    fight.next()
    assert not fight["Ally"].conditions


def test_a_field_commanders_triumph_gives_one_action():
    fight = bout(hero(talents=["Improved Field Commander"], skills={"Leadership": 1}), foe(), ally())
    fight.do("use", {"check": "1 triumph"}, trait="Field Commander")
    miss(fight, attacker="Ally")
    with pytest.raises(IllegalAction):
        miss(fight, attacker="Ally")


def test_supreme_parry_hits_back_for_base_damage_alone():
    duelist = foe(blade(damage="+4"), talents=["Parry (Supreme) 1", "Feral Strength 2"])
    assert harm(shoot(hero(blade()), duelist, roll=OPENING), "Hero") == {"wounds": 7 - 3}


def test_wookiee_rage_adds_to_each_hit():
    wookiee = hero(blade("Linked 1"), talents=["Wookiee Rage"], wounds=1)
    assert harm(shoot(wookiee, foe(), roll="1 success, 2 advantage")) == {"wounds": 2 * (5 + 1 + 1 - 4)}


def test_blind_spot_helps_an_ally_within_short_range_only():
    for apart, critical in (("short", True), ("medium", False)):
        spotter = ally(talents=["Blind Spot"], ranges={"Hero": apart})
        result = shoot(hero(conditions=["cover"]), foe(), spotter, roll="1 success, 2 advantage")
        assert ("critical" in conditions(result)) == critical


def test_rapid_fire_empties_the_weapon():
    fight = bout(hero(rifle(skill="Ranged [Light]"), talents=["Rapid Fire"]), foe())
    miss(fight, auto_fire=True)
    fight.until_turn_of("Hero")
    with pytest.raises(IllegalAction, match="Reload"):
        miss(fight)


def test_intense_focus_upgrades_any_check():
    fight = bout(hero(talents=["Intense Focus"]), foe())
    assert "Intense Focus: +1 upgrade" in fight.do("check", skill="Athletics").explanation
    assert fight["Hero"].harm["strain"] == 1


def test_the_working_does_not_name_a_bystanders_durable():
    ally = hero(name="Ally", talents=["Durable 2"], engaged_with=["Foe"])
    assert "Durable" not in shoot(hero(), foe(), ally).explanation


def test_knockdown_does_not_floor_a_vehicle():
    result = shoot(hero(blade(), talents=["Knockdown"]), ship(), roll="1 triumph")
    assert "prone" not in conditions(result)


def test_sunder_passes_over_claws_unless_they_are_named():
    beast = foe(rifle(name="Claws", skill="Brawl", reach="Engaged"))
    attack = {"roll": "1 success, 1 advantage"}
    assert "sundered" not in conditions(shoot(hero(blade("Sunder")), beast, **attack))
    assert "sundered" in conditions(shoot(hero(blade("Sunder")), beast, sunder="Claws", **attack))


def test_second_wind_heals_no_wounds_of_a_rival():
    fight = bout(hero(type="rival", talents=["Second Wind 2"], wounds=5), foe())
    with pytest.raises(IllegalAction, match="has none to heal"):
        fight.do("use", trait="Second Wind")


def test_a_body_guard_does_not_take_a_hit_that_was_parried_for_a_hit_back():
    guard = foe(name="Guard", talents=["Improved Body Guard 1"], engaged_with=["Foe"])
    fight = bout(guard, hero(blade(damage=9)), foe(talents=["Improved Parry 1"], engaged_with=["Hero"]))
    fight.do("use", trait="Body Guard")
    fight.next()
    dice = {"attack": "1 success, 1 despair, 1 success", "use:Guard:Body Guard (Improved)": "yes"}
    fight.do("attack", dice, targets=["Foe"])
    assert dict(fight["Foe"].harm) == {"wounds": 9 + 1 - 3 - 4, "strain": 3}


class TestMinionsCannotChooseStrain:
    def test_a_second_maneuver_takes_the_action(self):
        fight = bout(SQUAD, foe())
        fight.do("aim")
        with pytest.raises(IllegalAction, match="cannot choose to suffer strain"):
            fight.do("aim")
        assert not harm(fight.do("aim", use_action=True), "Squad")

    def test_they_do_not_reflect(self):
        result = shoot(foe(), SQUAD | {"talents": ["Reflect 3"]}, roll="2 success")
        assert harm(result, "Squad") == {"wounds": 8 + 2 - 5}
        assert "Reflect" not in result.explanation

    def test_a_field_commander_has_nothing_for_them(self):
        with pytest.raises(IllegalAction, match="who can choose to suffer strain"):
            bout(hero(talents=["Field Commander"]), foe(), SQUAD).do("use", trait="Field Commander")


def test_one_who_is_down_as_the_fight_begins_uses_no_talent():
    fallen = foe(name="Fallen", talents=["Cunning Ambusher 2", "Rapid Reaction 2"], wounds=61)
    fight = Bout(scene(hero(), foe(), fallen))
    assert "ambush" not in fight.explanation
    assert not fight["Fallen"].harm["strain"]


def test_trample_needs_a_move_toward_a_foe():
    fight = bout(hero(blade(), talents=["Trample"]), foe(engaged_with=["Hero"]), ally())
    fight.do("move", toward="Ally")
    assert not fight["Hero"].conditions


def test_defense_from_an_ordered_attack_ends_with_the_groups_turn():
    fight = bout(hero(talents=["Overwhelming Fire"]), SQUAD, foe())
    fight.do("use", trait="Overwhelming Fire")
    fight.do("attack", {"attack": "3 advantage"}, attacker="Squad", spend=["defense"])
    assert fight["Squad"].has("guarded")
    fight.until_turn_of("Foe")
    assert not fight["Squad"].has("guarded")
