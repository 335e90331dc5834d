"""What the other hand and worn gear do, and the talents that turn a hit aside."""

import pytest

import fracas
from fracas.testing import Bout
from tests.games.starwars.table import blade, bout, foe, harm, hero, pool, rifle, scene, shoot

SWORD, SHIELD = blade("Defensive 1", name="Sword"), blade("Defensive 2, Deflection 2", name="Shield")


def defense(target, weapon=None):
    return pool(hero(weapon or rifle()), target).count("k")


@pytest.mark.parametrize(
    ("target", "melee", "ranged"),
    [
        (foe(SWORD, SHIELD), 1, 0),
        (foe(SWORD, SHIELD, off_hand="shield"), 3, 2),
        (foe(SHIELD, SWORD, off_hand="Shield"), 3, 2),
        (foe(SHIELD, off_hand="Shield"), 2, 2),
        (foe(SWORD, SHIELD, gear=["Buckler (Deflection 2)"]), 1, 2),
        (foe(gear=["Buckler (Deflection 1)"], off_hand="Buckler"), 0, 1),
        (foe(gear=["Bracer [heirloom, defensive 1 and Deflection 1]"], armor={"defense": 1}), 2, 2),
        (foe(SWORD, SHIELD, off_hand="Shield", gear=["Buckler (Deflection 2)"], ranged_defense=1), 3, 4),
        (foe(SWORD, SHIELD, off_hand="Shield", melee_defense=3, defense_includes_gear=True), 3, 0),
    ],
)
def test_both_hands_and_worn_gear_add_to_defense_once_each(target, melee, ranged):
    assert (defense(target, blade()), defense(target)) == (melee, ranged)


def test_the_working_says_what_counts_and_why_the_rest_does_not():
    said = shoot(hero(), foe(SWORD, SHIELD, gear=["Buckler (Deflection 1)"])).explanation
    assert "Shield: Deflection 2 does not count, since it is in neither hand" in said
    assert "Buckler: Deflection 1 adds to defense" in said


def test_gear_stops_protecting_at_major_damage():
    fight = bout(hero(rifle("Sunder")), foe(gear=["Buckler (Deflection 2)"]))
    fight.do("attack", {"attack": "1 success, 3 advantage"}, spend="sunder*", sunder="buckler")
    fight.until_turn_of("Hero")
    said = fight.do("attack", {"attack": "blank"}).explanation
    assert "(yygp)" in said
    assert "too damaged" in said


def test_cortosis_keeps_soak_when_worn_but_not_on_a_weapon():
    attacker = hero(rifle("Pierce 2"))
    assert harm(shoot(attacker, foe(gear=["Vest (Cortosis)"]))) == {"wounds": 9 - 4}
    held = shoot(attacker, foe(SWORD, blade("Cortosis", name="Shield"), off_hand="Shield"))
    assert harm(held) == {"wounds": 9 - 2}
    assert "on a weapon it only stops Sunder" in held.explanation


def test_cortosis_gear_cannot_be_sundered():
    result = shoot(hero(rifle("Sunder")), foe(gear=["Vest (Cortosis)"]), sunder="Vest")
    assert "cannot be sundered: Cortosis" in result.explanation


def test_the_weapon_in_the_other_hand_needs_no_drawing():
    fight = bout(hero(rifle(), rifle(name="Pistol"), off_hand="Pistol"), foe())
    assert fight.do("attack", {"attack": "1 success"}, weapon="Pistol").hit


def test_an_unknown_off_hand_is_refused():
    with pytest.raises(fracas.InvalidInput, match='Did you mean "Shield"'):
        fracas.load(scene(hero(), foe(SWORD, SHIELD, off_hand="Sheild")))


@pytest.mark.parametrize(
    ("entry", "warning"),
    [
        ("Buckler (Deflecton 2)", 'Did you mean "Deflection"'),
        ("Grenade (Blast 6)", "does nothing on gear"),
        ("Vest (+2 Soak)", "is not counted"),
        ("Buckler (Deflection 5000)", "does not count"),
    ],
)
def test_gear_warns_of_what_it_cannot_count(entry, warning):
    assert warning in " ".join(fracas.load(scene(hero(gear=[entry]), foe())).warnings)


def test_prose_in_brackets_is_left_alone():
    gear = ["Credits (5000)", "Comlink (long range)", "Stun collars (2).", "(odd)"]
    assert not fracas.load(scene(hero(gear=gear), foe())).warnings


@pytest.mark.parametrize(("talent", "weapon"), [("Parry", blade(damage=20)), ("Reflect", rifle(damage=20))])
@pytest.mark.parametrize(
    ("entries", "ranks"),
    [
        (["{} (Improved) 5"], 5),
        (["Improved {} 5"], 5),
        (["{} (Supreme) 5"], 5),
        (["supreme {} 4"], 4),
        (["{} 3 (Improved)"], 3),
        (["{} (Improved)"], 1),
        (["{}IMP 2"], 2),
        (["{} (Improved)", "{} 3"], 3),
        (["{} 5", "{} (Improved) 5", "{} (Supreme) 5"], 5),
        (["{} 1", "{} x2", "Improved {} 1"], 3),
    ],
)
def test_a_higher_form_includes_the_talent_and_is_never_counted_twice(talent, weapon, entries, ranks):
    result = shoot(hero(weapon), foe(talents=[each.format(talent) for each in entries]))
    strain = 1 if "supreme" in str(entries).lower() else 3
    assert harm(result) == {"wounds": 21 - 4 - (2 + ranks), "strain": strain}


@pytest.mark.parametrize("talent", ["Unarmed Parry 2", "Reflect (Improved) 5"])
def test_a_talent_with_a_like_name_does_not_parry(talent):
    assert harm(shoot(hero(blade(damage=20)), foe(talents=[talent]))) == {"wounds": 17}


def test_an_opening_aim_counts_once_in_a_lone_attack_and_in_a_fight():
    aimed = scene(hero(blade(), rifle()), foe(), weapon="Rifle", aim=1)
    assert "(yygbp)" in fracas.attack(aimed).explanation
    fight = Bout(aimed, initiative=["Foe", "Hero"])
    for letters in ("(yygbp)", "(yygp)"):
        fight.until_turn_of("Hero")
        assert letters in fight.do("attack", {"attack": "blank"}).explanation


@pytest.mark.parametrize(("weapons", "doubted"), [((SWORD,), False), ((rifle(), SWORD), True)])
def test_a_stated_defense_is_doubted_when_its_weapon_is_not_in_hand(weapons, doubted):
    result = shoot(hero(blade()), foe(*weapons, melee_defense=1, defense_includes_gear=True))
    assert ("remove that Setback" in result.explanation) == doubted


def test_one_who_is_down_turns_no_hit_aside():
    fight = bout(hero(), foe(talents=["Reflect 1"], wounds=61))
    # The plain hit does 8 + 1 - 4 wounds.
    assert harm(fight.do("attack", {"attack": "1 success"}, targets=["Foe"])) == {"wounds": 5}
    odds = bout(hero(), foe(talents=["Reflect 1"], wounds=61)).odds(
        "attack", targets=["Foe"], spend=["nothing"]
    )
    assert odds.combatants["Foe"].mean("strain") == 0
