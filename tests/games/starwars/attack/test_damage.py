import pytest

import fracas
from tests.games.starwars.table import (
    blade,
    cannon,
    conditions,
    foe,
    harm,
    hero,
    minions,
    own_ship,
    rifle,
    ship,
    shoot,
)


def test_cortosis_armor_shrugs_off_pierce():
    result = shoot(hero(rifle("Pierce 2", damage=6)), foe(armor={"qualities": "Cortosis"}))
    assert harm(result) == {"wounds": 3}
    assert "Pierce 2 ignored: Cortosis armor" in result.explanation


def test_the_working_shows_each_hit():
    result = shoot(hero(rifle("Linked 1")), foe(), roll="2 success, 2 advantage")
    assert result.summary == "Hero hits Foe twice for 12 wounds."
    assert "8 base + 2 success - 4 soak = 6 wounds" in result.explanation


@pytest.mark.parametrize(
    ("armor", "soak"),
    [
        ({"soak": 2}, 5),
        ({"soak": 2, "qualities": "Superior"}, 6),
        ({"soak": 2, "qualities": "Inferior"}, 4),
        ({"soak": 0, "qualities": "Inferior"}, 3),
        ({"soak": 2, "defense": 1, "qualities": "Inferior"}, 5),
    ],
)
def test_soak_is_brawn_plus_armor(armor, soak):
    assert harm(shoot(hero(), foe(soak=None, armor=armor))) == {"wounds": 9 - soak}


@pytest.mark.parametrize(
    ("qualities", "target", "expected"),
    [
        ("Stun Damage", foe(), {"strain": 5}),
        ("Stun Damage", foe(type="rival"), {"wounds": 5}),
        ("Stun Setting", foe(), {"wounds": 5}),
        ("Ion", foe(type="rival", droid=True), {"wounds": 5}),
        ("Stun Damage (Droid only)", foe(droid=True), {"strain": 5}),
        ("Stun Damage (Droid only)", foe(), {}),
        ("Stun Damage, Breach 9", ship(), {}),
    ],
)
def test_where_damage_goes(qualities, target, expected):
    assert harm(shoot(hero(rifle(qualities)), target)) == expected


@pytest.mark.parametrize(("damage", "wounds", "fallen"), [(10, 5, 0), (11, 6, 1), (15, 10, 1), (16, 11, 2)])
def test_a_minion_falls_only_when_a_multiple_of_the_threshold_is_exceeded(damage, wounds, fallen):
    result = shoot(hero(rifle(damage=damage - 1)), minions())
    assert harm(result) == {"wounds": wounds}
    assert (f"{fallen} down, {3 - fallen} standing" in result.explanation) == bool(fallen)


def test_a_threshold_must_be_exceeded_and_then_brings_a_critical():
    assert not shoot(hero(), foe(wound_threshold=5)).combatants["Foe"].defeated
    over = shoot(hero(), foe(wound_threshold=4))
    assert (over.combatants["Foe"].defeated, conditions(over)) == (True, {"critical"})
    assert conditions(shoot(hero(), foe(type="rival", wound_threshold=4))) == set()


def test_a_small_vehicle_is_destroyed_and_a_large_one_takes_a_critical():
    assert conditions(shoot(own_ship(), ship(silhouette=3, hull_threshold=4))) == {"destroyed"}
    assert conditions(shoot(own_ship(), ship(hull_threshold=4))) == {"critical"}


@pytest.mark.parametrize(
    ("weapon", "hull"), [(rifle(damage=28), 0), (rifle("Pierce 1", 28), 1), (cannon("Breach 1"), 6)]
)
def test_ten_personal_points_make_one_planetary(weapon, hull):
    assert shoot(hero(weapon), ship(silhouette=2)).combatants["Foe"].harm["hull"] == hull


def test_a_planetary_weapon_adds_fifty_to_a_persons_critical():
    result = shoot(own_ship(), foe(wound_threshold=500), roll="1 success, 3 advantage", dice={"critical": 22})
    assert harm(result) == {"wounds": 66}
    assert "22 + 50 = 72" in result.explanation


def test_blast_catches_friend_foe_and_an_engaged_thrower():
    grenade = rifle("Blast 6", skill="Ranged [Light]")
    crowd = hero(grenade), foe(), foe(name="Guard", engaged_with=["Foe"]), foe(name="Clerk"), foe(name="Far")
    result = shoot(*crowd, roll="1 success, 2 advantage", range="engaged", enclosed=["Clerk"])
    wounds = {name: change.harm["wounds"] for name, change in result.combatants.items()}
    assert wounds == {"Hero": 4, "Foe": 5, "Guard": 3, "Clerk": 3, "Far": 0}


def test_blast_can_be_held_back_for_friends():
    crowd = hero(rifle("Blast 6")), foe(), hero(name="Friend", engaged_with=["Foe"])
    assert harm(shoot(*crowd, roll="3 advantage"), "Friend") == {"wounds": 3}
    assert harm(shoot(*crowd, roll="3 advantage", spare_friends=True), "Friend") == {}


@pytest.mark.parametrize(("each_minion", "wounds"), [(True, 6), (False, 2)])
def test_a_missed_blast_among_minions(each_minion, wounds):
    result = shoot(
        hero(rifle("Blast 7")), minions(), roll="3 advantage", rules={"blast_hits_each_minion": each_minion}
    )
    assert harm(result) == {"wounds": wounds}


class TestAutoFireAtSeveral:
    crowd = (hero(rifle("Auto-fire")), foe(), foe(name="Second"), foe(name="Third"))
    attack = {"auto_fire": True, "targets": ["Foe", "Second", "Third"]}

    def wounds(self, **more):
        result = shoot(*self.crowd, roll="1 success, 4 advantage, 1 triumph", **self.attack, **more)
        return [result.combatants[name].harm["wounds"] for name in self.attack["targets"]]

    def test_extra_hits_go_round_the_others_and_back(self):
        assert self.wounds() == [12, 6, 6]

    def test_the_player_may_place_them_before_or_after_the_roll(self):
        assert self.wounds(place=["Third", "Third", "Third"]) == [6, 0, 18]
        assert self.wounds(choices={"place": "Second, Second, Foe"}) == [12, 12, 0]

    def test_the_first_must_be_the_hardest_to_hit(self):
        with pytest.raises(fracas.FracasError, match="Name Second first"):
            shoot(*self.crowd[:2], foe(name="Second", ranged_defense=1), self.crowd[3], **self.attack)

    def test_either_will_do_where_one_is_farther_and_another_better_defended(self):
        far = foe(name="Second", ranges={"Hero": "long"})
        result = shoot(self.crowd[0], foe(ranged_defense=1), far, self.crowd[3], **self.attack)
        assert result.hit
        assert "the game master may name it first" in result.explanation

    def test_several_targets_need_auto_fire(self):
        with pytest.raises(fracas.FracasError, match="Only Auto-fire"):
            shoot(*self.crowd, targets=["Foe", "Second"])


@pytest.mark.parametrize(
    ("weapon", "talent", "reach", "wounds"),
    [
        (blade("Linked 1", 8), "Feral Strength 2", "engaged", 12),
        (rifle("Linked 1"), "Point Blank 2", "short", 12),
        (rifle("Linked 1"), "Point Blank 2", "medium", 10),
        (rifle("Linked 1"), "Barrage 2", "long", 12),
        (rifle("Linked 1"), "Barrage 2", "medium", 10),
    ],
)
def test_a_talent_adds_damage_to_one_hit(weapon, talent, reach, wounds):
    result = shoot(hero(weapon, talents=[talent]), foe(), roll="1 success, 2 advantage", range=reach)
    assert harm(result) == {"wounds": wounds}


def test_parry_lessens_one_hit_for_three_strain_if_the_victim_chooses():
    duel = hero(blade("Linked 1", 8)), foe(talents=["Parry 2"])
    assert harm(shoot(*duel, roll="1 success, 2 advantage")) == {"wounds": 6, "strain": 3}
    assert harm(shoot(*duel, choices={"parry": "no"})) == {"wounds": 5}
    assert harm(shoot(duel[0], foe(talents=["Parry 2"], strain=28))) == {"wounds": 5}
    assert harm(shoot(hero(), foe(talents=["Parry 2"]))) == {"wounds": 5}


def test_a_reflected_hit_that_does_nothing_carries_no_critical():
    result = shoot(hero(), foe(talents=["Reflect 3"]), roll="1 success, 3 advantage")
    assert (harm(result), conditions(result)) == ({"strain": 3}, set())


def test_any_other_talent_is_named():
    assert "Saber Throw: not applied" in shoot(hero(talents=["Saber Throw"]), foe()).explanation


@pytest.mark.parametrize(("reach", "hull"), [("close", 5), ("short", 5), ("medium", 5), ("long", 7)])
def test_barrage_goes_by_a_vehicles_own_range_bands(reach, hull):
    gunner = own_ship(cannon(reach="Extreme"), talents=["Barrage 2"])
    assert harm(shoot(gunner, ship(), range=reach)) == {"hull": hull}


def test_a_planetary_stun_setting_reaches_planetary_short_range():
    crowd = own_ship(cannon("Stun Setting", reach="Long")), foe(strain_threshold=90)
    assert harm(shoot(*crowd, stun=True, range="short")) == {"strain": 70 - 4}
    with pytest.raises(fracas.FracasError, match="reaches only planetary short"):
        shoot(*crowd, stun=True, range="medium")


def test_the_summary_says_only_the_gravest_condition():
    result = shoot(hero(rifle("Vicious 9")), foe(), roll="1 triumph", dice={"critical": 99})
    assert result.summary.endswith("Foe is dead.")


@pytest.mark.parametrize(
    ("target", "summary"),
    [
        ({"soak": 9}, "Hero hits Foe for no damage."),
        ({"talents": ["Reflect 1"]}, "Hero hits Foe for 2 wounds. Foe pays 3 strain for Reflect."),
        ({"talents": ["Reflect 3"]}, "Hero hits Foe for no damage. Foe pays 3 strain for Reflect."),
        ({"talents": ["Dodge 2"]}, "Hero hits Foe for 5 wounds. Foe pays 2 strain for Dodge."),
        (
            {"talents": ["Reflect 2"], "type": "rival"},
            "Hero hits Foe for 1 wound. Foe pays 3 wounds for Reflect.",
        ),
    ],
)
def test_the_summary_tells_damage_from_what_the_target_paid(target, summary):
    assert shoot(hero(), foe(**target)).summary == summary


def test_players_hear_of_no_damage_but_not_of_a_foes_talent():
    assert shoot(hero(), foe(soak=9)).report.public_summary == "Hero hits Foe for no damage."
    assert "Reflect" not in shoot(hero(), foe(talents=["Reflect 3"])).report.public_summary


def test_the_working_shows_a_weapons_notes():
    disruptor = {"name": "Disruptor", "skill": "Ranged (Light)", "damage": 10, "notes": ["It cripples."]}
    steps = shoot(hero(disruptor), foe()).steps
    assert "Disruptor, for the game master to apply: It cripples." in [step.text for step in steps]
