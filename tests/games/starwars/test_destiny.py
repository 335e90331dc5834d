import pytest

import fracas
from fracas.testing import Bout
from tests.games.starwars.table import foe, hero, letters, miss, scene

FOR_A_POINT = {"name": "Fated", "kind": "talent", "use": "attack", "cost": {"destiny": 1}}
FATED = FOR_A_POINT | {"modifiers": {"damage": 3}}


def table(*combatants, light=2, dark=1, **more):
    scenario = scene(*combatants) | {"destiny": {"light": light, "dark": dark}} | more
    return Bout(scenario, initiative=[each["name"] for each in combatants])


def pool_of(fight):
    return tuple(fight.fight.game.shared_points(fight.fight)["destiny"].values())


def test_a_light_point_upgrades_a_players_attack_and_turns_dark():
    fight = table(hero(), foe())
    assert letters(miss(fight, destiny=True)) == "yyyp"
    assert pool_of(fight) == (1, 2)
    assert not fight["Hero"].values["next:destiny_upgrade"]


def test_the_players_upgrade_the_difficulty_of_a_foes_attack():
    fight = table(foe(), hero())
    assert letters(fight.do("attack", {"attack": "blank", "destiny": "yes"})) == "yygr"
    assert pool_of(fight) == (1, 2)


def test_a_point_that_was_just_flipped_cannot_answer_the_same_check():
    fight = table(hero(), foe(), light=1, dark=0)
    assert letters(fight.do("attack", {"attack": "blank", "destiny": "yes"}, destiny=True)) == "yyyp"
    assert pool_of(fight) == (0, 1)


def test_with_no_point_nothing_is_upgraded_and_the_working_says_so():
    report = miss(table(hero(), foe(), light=0), destiny=True)
    assert letters(report) == "yygp"
    assert "no Destiny point" in report.explanation


def test_any_check_takes_a_point_from_each_side():
    fight = table(hero(), foe())
    report = fight.do("check", {"check": "blank", "destiny": "yes"}, skill="Melee", destiny=True)
    assert "3 proficiency, 1 challenge, 1 difficulty" in report.explanation
    assert pool_of(fight) == (2, 1)


@pytest.mark.parametrize(("light", "upgrade", "wounds"), [(1, False, 8), (0, False, 5), (2, True, 5)])
def test_a_talent_costs_the_sides_one_point_for_the_check(light, upgrade, wounds):
    fight = table(hero(talents=["Fated"]), foe(), light=light, homebrew=[FATED])
    fight.do("attack", {"attack": "1 success"}, destiny=upgrade)
    assert fight["Foe"].harm["wounds"] == wounds
    assert pool_of(fight)[0] == max(0, light - 1)


def test_a_talent_that_is_used_by_itself_pays_from_the_pool():
    rally = FOR_A_POINT | {"use": "incidental", "harm": {"strain": -2}}
    fight = table(hero(talents=["Fated"], strain=5), foe(), light=1, homebrew=[rally])
    fight.do("use", trait="Fated")
    assert (fight["Hero"].harm["strain"], pool_of(fight)) == (3, (0, 2))
    with pytest.raises(fracas.FracasError, match="cannot pay 1 destiny"):
        fight.do("use", trait="Fated")


def test_the_pool_is_rolled_saved_shown_and_undone():
    fight = fracas.new_fight(scene(hero(), hero(name="Friend"), foe()), seed=1)
    fight.act("roll-destiny", dice={"force:Hero": "2 light", "force:Friend": "1 dark"})
    fight.act("spend-destiny", {"who": "Hero"})
    assert fight.show().to_dict()["shared_points"] == {"destiny": {"light": 1, "dark": 2}}
    fight.undo()
    assert "Destiny: 2 light, 1 dark" in str(fight.show())


def adept(*talents, **fields):
    return hero(talents=list(talents), force_rating=1, **fields)


@pytest.mark.parametrize(
    ("talent", "pips", "wounds"),
    [
        ("Soft Spot", "1 dark", 2),
        ("Soft Spot", "1 light", 4),
        ("Fated", "1 dark", 2),
        ("Fated", "1 light", 5),
    ],
)
def test_the_point_for_a_powers_pips_leaves_none_for_a_talent(talent, pips, wounds):
    fight = table(adept("Move", talent), foe(), homebrew=[FATED])
    fight.do("force", {"force": pips, "pips": "1", "attack": "1 success"}, power="hurl")
    # The hit does 5 + 1 - 4 wounds. Soft Spot adds Cunning 2, and Fated adds 3.
    assert (fight["Foe"].harm["wounds"], pool_of(fight)) == (wounds, (1, 2))


def test_two_talents_do_not_spend_a_point_each():
    fight = table(hero(talents=["Fated", "Soft Spot"]), foe(), homebrew=[FATED])
    fight.do("attack", {"attack": "1 success"})
    assert (fight["Foe"].harm["wounds"], pool_of(fight)) == (8 + 3 + 1 - 4, (1, 2))


@pytest.mark.parametrize(
    ("action", "fields"), [("check", {"skill": "Athletics"}), ("attack", {"weapon": "Unarmed"})]
)
@pytest.mark.parametrize(("upgrade", "conflict"), [(True, 0), (False, 1)])
def test_enhance_gets_dark_pips_only_if_the_point_is_unspent(action, fields, upgrade, conflict):
    fight = table(adept("Enhance", engaged_with=["Foe"]), foe())
    fight.do(action, {"force": "1 dark", "pips": "1", action: "blank"}, destiny=upgrade, **fields)
    assert dict(fight["Hero"].values) == ({"conflict": conflict} if conflict else {})
    assert pool_of(fight) == (1, 2)


def test_the_point_for_pips_cannot_answer_the_same_power():
    fight = table(adept("Move"), foe(), light=1, dark=0)
    dice = {"force": "1 dark", "pips": "1", "attack": "blank", "destiny": "yes"}
    assert letters(fight.do("force", dice, power="hurl")) == "gg"
    assert pool_of(fight) == (0, 1)


def test_a_point_that_the_foe_just_flipped_fuels_no_talent():
    fight = table(hero(talents=["Soft Spot"]), foe(), light=0, dark=1)
    fight.do("attack", {"attack": "1 success", "destiny": "yes"})
    assert (fight["Foe"].harm["wounds"], pool_of(fight)) == (8 + 1 - 4, (1, 0))
