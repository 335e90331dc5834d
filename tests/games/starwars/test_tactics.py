"""The rules of thumb of a simulated fighter. Each test plays one turn, in which every attack misses."""

import pytest

from fracas.core.actions import require_legal
from fracas.testing import Bout
from tests.games.starwars.table import blade, cannon, foe, hero, minions, rifle, scene, ship
from tests.games.starwars.test_crew import crewed


def turn(scenario, who="Hero"):
    """The actions that it takes against Foe."""
    others = [each["name"] for each in scenario["combatants"] if each["name"] != who]
    bout = Bout(scenario, initiative=[who, *others])
    game, taken = bout.fight.game, []
    bout.fight = game.prepare_simulation(bout.fight)
    attack = game.attack_options(bout.fight, who, "Foe")[0]
    while action := game.approach(bout.fight, attack):
        require_legal(bout.fight, action)
        bout.take(action, {"attack": "blank", "check": "1 success"})
        taken.append(action)
        assert len(taken) < 9
    return taken


def ids(*combatants, **attack):
    return [each.id for each in turn(scene(*combatants, **attack))]


def test_a_shooter_takes_cover_and_then_aims():
    assert ids(hero(), foe()) == ["take-cover", "attack"]
    assert [each.aim for each in turn(scene(hero(conditions=["cover"]), foe()))] == [1]
    assert ids(hero(), foe(blade())) == ["attack"]


def test_a_talent_that_takes_the_maneuver_comes_before_cover_and_aim():
    assert [each.aim for each in turn(scene(hero(talents=["True Aim 1"]), foe()))] == [0]


@pytest.mark.parametrize(("wounds", "first"), [(15, "take-cover"), (16, "stimpack")])
def test_a_stimpack_is_used_past_half_of_the_threshold(wounds, first):
    assert ids(hero(stimpacks=2, wounds=wounds), foe()) == [first, "attack"]


def test_a_medic_goes_to_an_ally_who_is_barely_down():
    medic = hero(skills={"Medicine": 2})
    assert ids(medic, foe(), hero(name="Ally", wounds=31)) == ["move", "medicine"]


@pytest.mark.parametrize(("soak", "weapon"), [(2, "Rifle"), (12, "Lance")])
def test_it_draws_a_weapon_that_can_hurt_the_target(soak, weapon):
    armed = hero(rifle(), rifle("Pierce 9", name="Lance"))
    assert turn(scene(armed, foe(soak=soak)))[-1].weapon == weapon


def test_it_uses_a_power_that_does_more_than_its_weapon():
    sith = hero(rifle(damage=1), talents=["Unleash"], force_rating=4, willpower=5)
    assert [each.power for each in turn(scene(sith, foe()))] == ["unleash"]


def test_it_hurls_with_an_action_that_its_blade_cannot_use():
    jedi = hero(blade(damage="+9"), talents=["Move"], force_rating=2, type="rival")
    move, hurl = turn(scene(jedi, foe(), range="medium"))
    assert (move.id, hurl.power) == ("move", "hurl")


@pytest.mark.parametrize(("fields", "dice"), [({}, ["attack", "defense"]), ({"committed": []}, [])])
def test_it_commits_dice_unless_its_sheet_says(fields, dice):
    fight = Bout(scene(hero(talents=["Sense"], force_rating=2, **fields), foe())).fight
    assert [
        each.detail for each in fight.game.prepare_simulation(fight).combatants["Hero"].conditions
    ] == dice


@pytest.mark.parametrize(("light", "spends"), [(1, False), (2, True)])
def test_it_spends_destiny_while_its_side_holds_half_of_the_pool(light, spends):
    assert turn(scene(hero(), foe()) | {"destiny": {"light": light, "dark": 2}})[-1].destiny == spends


def test_a_leader_has_its_minions_fire():
    taken = turn(scene(hero(talents=["Overwhelming Fire"]), foe(), minions(name="Squad", side="rebels")))
    assert [(each.id, each.actor) for each in taken] == [
        ("use", "Hero"),
        ("attack", "Squad"),
        ("attack", "Hero"),
    ]


def test_a_leader_orders_no_attack_that_cannot_be_made():
    leader = hero(talents=["Overwhelming Fire", "Tactical Direction"])
    brawlers = minions(name="Brawlers", side="rebels", weapons=[blade()])
    assert turn(scene(leader, foe(), brawlers))[0].trait == "Tactical Direction"
    assert turn(scene(leader, foe(), brawlers, minions(name="Squad", side="rebels")))[1].actor == "Squad"


def test_field_commander_brings_two_allies_closer():
    leader = hero(talents=["Field Commander"], presence=3)
    allies = [hero(blade(), name=name) for name in ("Ax", "Club")]
    taken = turn(scene(leader, foe(), *allies, range="medium"))
    assert [(each.id, each.actor) for each in taken[-3:]] == [
        ("use", "Hero"),
        ("move", "Ax"),
        ("move", "Club"),
    ]
    assert ids(leader, foe(), allies[0], range="medium")[-1] == "attack"


def test_one_whose_attack_is_harmless_shouts_from_where_it_stands():
    assert ids(hero(blade(damage=1), talents=["Scathing Tirade"]), foe(soak=9), range="short") == ["use"]


def test_one_who_is_staggered_does_not_change_weapons():
    assert ids(hero(rifle(), rifle("Pierce 9", name="Lance"), conditions=["staggered"]), foe(soak=12)) == []


@pytest.mark.parametrize(("engaged", "weapon"), [([], "Grenade"), (["Foe"], "Rifle")])
def test_no_grenade_is_thrown_at_a_foe_beside_a_friend(engaged, weapon):
    armed = hero(rifle("Blast 9", damage=20, name="Grenade"), rifle())
    assert turn(scene(armed, foe(), hero(name="Ally", engaged_with=engaged)))[-1].weapon == weapon


@pytest.mark.parametrize(
    ("talents", "second"), [([], None), (["Guns Blazing"], "Right"), (["Akimbo"], "Right")]
)
def test_a_talent_for_two_weapons_makes_it_use_both(talents, second):
    akimbo = {"name": "Akimbo", "kind": "talent", "when": {"second_skill": "Ranged (Light)"}}
    pistols = (rifle(name=name, skill="Ranged [Light]") for name in ("Left", "Right"))
    scenario = scene(hero(*pistols, talents=talents), foe())
    assert turn(scenario | {"homebrew": [akimbo | {"modifiers": {"boost": 1}}]})[-1].second_weapon == second


@pytest.mark.parametrize(("engaged", "stance"), [([], "Side Step"), (["Foe"], "Defensive Stance")])
def test_the_wounded_take_the_stance_that_suits(engaged, stance):
    wary = hero(talents=["Side Step 1", "Defensive Stance 1"], wounds=1, engaged_with=engaged)
    assert turn(scene(wary, foe()))[0].trait == stance


@pytest.mark.parametrize(
    ("who", "fields", "actions"),
    [
        ("Gunner", {}, ["attack"]),
        ("Pilot", {}, ["assist", "gain-the-advantage"]),
        ("Pilot", {"speed": 3, "ranged_defense": 1, "hull": 5}, ["assist", "boost-shields"]),
        ("Pilot", {"hull": 30}, ["evasive-maneuvers", "gain-the-advantage"]),
        ("Pilot", {"range": "extreme", "foe": ship(speed=1)}, ["fly", "gain-the-advantage"]),
        ("Pilot", {"range": "extreme", "foe": ship(speed=1), "weapon": cannon()}, ["fly", "fly"]),
        ("Mechanic", {}, ["assist", "boost-shields"]),
        ("Mechanic", {"hull": 5}, ["damage-control"]),
    ],
)
def test_a_crew_acts_by_its_seats(who, fields, actions):
    assert [each.id for each in turn(crewed(**fields), who)] == actions


@pytest.mark.parametrize(
    ("weapon", "apart", "guard", "first"),
    [
        (blade(), "medium", {}, ("attack", "Guard")),
        (blade(), "short", {}, ("move", "Foe")),
        (blade(), "medium", {"soak": 20}, ("move", "Foe")),
        (blade(), "medium", {"wounds": 61}, ("move", "Foe")),
        (blade(), "medium", {"side": "rebels"}, ("move", "Foe")),
        (rifle(), "medium", {}, ("attack", "Foe")),
    ],
)
def test_it_does_not_leave_an_engaged_foe_for_one_beyond_short_range(weapon, apart, guard, first):
    fighter = hero(weapon, engaged_with=["Guard"], ranges={"Foe": apart}, conditions=["cover"])
    action = turn(scene(fighter, foe(wounds=50), foe(name="Guard", **guard)))[0]
    assert (action.id, action.toward if action.id == "move" else action.targets[0]) == first


@pytest.mark.parametrize(("uses", "extras"), [(["harm"], ()), (["harm", "medicine"], ("medicine",))])
def test_harm_adds_medicine_if_its_user_has_that_upgrade(uses, extras):
    upgrades = {"harm": {"uses": uses}}
    adept = hero(talents=["Harm"], force_rating=3, force_upgrades=upgrades, engaged_with=["Foe"])
    attack = turn(scene(adept, foe(soak=20)))[-1]
    assert (attack.power, attack.extras) == ("harm", extras)


def test_it_turns_on_no_engaged_foe_of_a_third_side_which_may_have_fled():
    fighter = hero(blade(), engaged_with=["Guard"], ranges={"Foe": "medium"})
    action = turn(scene(fighter, foe(), foe(name="Guard", side="pirates")))[0]
    assert (action.id, action.toward) == ("move", "Foe")
