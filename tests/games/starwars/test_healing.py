import pytest

import fracas
from fracas.games.starwars import GAME
from tests.games.starwars.table import bout, foe, harm, hero, minions, rifle


def friend(**fields):
    return hero(name="Friend", engaged_with=["Hero"], **fields)


@pytest.mark.parametrize(
    ("gear", "count"),
    [
        ("3 stimpacks", 3),
        ("Stimpack", 1),
        ("two stimpacks", 2),
        ("Stimpacks (4)", 4),
        ("stimpack x2", 2),
        ("Stimulant", 0),
    ],
)
def test_stimpacks_are_read_from_gear(gear, count):
    assert GAME.read_sheet(hero(gear=[gear])).stimpack_count == count


def test_each_stimpack_of_a_day_heals_one_less():
    fight, healed = bout(hero(stimpacks=7, wounds=25), foe()), []
    for _ in range(5):
        healed.append(harm(fight.do("stimpack"), "Hero")["wounds"])
        fight.until_turn_of("Hero")
    assert healed == [-5, -4, -3, -2, -1]
    with pytest.raises(fracas.FracasError, match="five today"):
        fight.do("stimpack")
    assert harm(fight.do("rest"), "Hero") == {"wounds": -1}
    assert harm(fight.do("stimpack"), "Hero") == {"wounds": -5}


def test_a_stimpack_gets_a_friend_up_and_is_gone():
    medic = hero(gear=["Stimpack"], talents=["Stimpack Specialisation 2"])
    fight = bout(medic, friend(wounds=33), foe())
    assert not fight.do("stimpack", patient="Friend").combatants["Friend"].defeated
    assert fight["Friend"].harm["wounds"] == 33 - 5 - 2
    with pytest.raises(fracas.FracasError, match="has no stimpack"):
        fight.do("stimpack", patient="Friend")


def test_a_fallen_minion_stays_down():
    fight = bout(minions(wounds=8, stimpacks=1), hero())
    fight.do("stimpack")
    assert fight["Foe"].harm["wounds"] == 6


def test_a_droid_takes_a_patch_and_no_stimpack():
    fight = bout(hero(droid=True, wounds=9, gear=["Stimpack", "2 emergency repair patches"]), foe())
    with pytest.raises(fracas.FracasError, match="is a droid"):
        fight.do("stimpack")
    assert harm(fight.do("repair-patch"), "Hero") == {"wounds": -3}


@pytest.mark.parametrize(
    ("wounds", "gear", "difficulty"),
    [(15, ["Medpac"], 1), (16, ["Medpac"], 2), (31, ["Medpac"], 3), (15, [], 2)],
)
def test_medicine_is_harder_with_worse_wounds_or_no_kit(wounds, gear, difficulty):
    fight = bout(hero(gear=gear), friend(wounds=wounds, strain=4), foe())
    report = fight.do("medicine", {"check": "2 success, 1 advantage"}, patient="Friend")
    assert f"2 ability, {difficulty} difficulty" in report.explanation
    assert harm(report, "Friend") == {"wounds": -2, "strain": -1}


def test_medicine_on_oneself_is_two_harder_and_works_once():
    fight = bout(hero(gear=["Medpac"], wounds=6, strain=6, talents=["Surgeon 1", "Physician 2"]), foe())
    report = fight.do("medicine", {"check": "1 success"})
    assert "2 ability, 3 difficulty" in report.explanation
    assert harm(report, "Hero") == {"wounds": -2, "strain": -2}
    fight.until_turn_of("Hero")
    with pytest.raises(fracas.FracasError, match="already been treated"):
        fight.do("medicine")


def test_medicine_treats_a_critical_at_its_severity():
    fight = bout(foe(), hero(gear=["Medpac"]), friend())
    fight.do("attack", {"attack": "1 success, 3 advantage", "critical": 48}, targets=["Friend"])
    fight.until_turn_of("Hero")
    report = fight.do("medicine", {"check": "1 success"}, patient="Friend", critical="Head Ringer")
    assert "2 ability, 2 difficulty" in report.explanation
    assert not fight["Friend"].values["criticals"]


def test_strain_is_recovered_once_after_the_fight():
    fight = bout(hero(strain=6, wounds=3, talents=["Hard-Boiled 1"]), foe(type="rival", wound_threshold=1))
    with pytest.raises(fracas.FracasError, match="not over"):
        fight.do("recover")
    fight.do("attack", {"attack": "1 success"})
    assert harm(fight.do("recover", {"check": "2 success, 2 advantage"}), "Hero") == {
        "strain": -2,
        "wounds": -1,
    }
    with pytest.raises(fracas.FracasError, match="already recovered"):
        fight.do("recover")


def test_a_stimpack_is_not_wasted_on_fallen_minions():
    # Six wounds have felled one of them, and a sixth is the least that does.
    with pytest.raises(fracas.FracasError, match="Only the fallen"):
        bout(minions(stimpacks=1, wounds=6), hero()).do("stimpack")


def test_a_patient_can_be_treated_again_after_a_night():
    fight = bout(hero(), friend(wounds=9), foe())
    fight.do("medicine", {"check": "1 success"}, patient="Friend")
    fight.do("rest", who="Friend")
    fight.until_turn_of("Hero")
    fight.do("medicine", {"check": "1 success"}, patient="Friend")
    assert fight["Friend"].harm["wounds"] == 9 - 1 - 1 - 1


def sundered(item):
    fight = bout(foe(rifle("Sunder")), hero(gear=[item], wounds=1))
    fight.do("attack", {"attack": "1 success, 3 advantage"}, sunder=item, spend=["sunder*"])
    fight.until_turn_of("Hero")
    return fight


def test_sundered_stimpacks_are_lost():
    with pytest.raises(fracas.FracasError, match="has no stimpack"):
        sundered("2 stimpacks").do("stimpack")


def test_a_sundered_medpac_is_no_kit():
    assert "No kit: +1 difficulty" in sundered("Medpac").do("medicine").explanation
