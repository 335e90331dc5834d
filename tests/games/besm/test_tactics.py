"""The rules of thumb of simulated fighters. Ace deals 6 + 5 a Level."""

import re

import pytest

import fracas
from fracas.core.crowd import Crowd
from fracas.games.besm.tactics.worth import arsenal
from fracas.service.studies.replay import replay
from tests.games.besm.table import arm, extra, scene

KNIFE, AXE = arm(level=1, name="Knife"), arm(level=6, name="Axe")


def story(scenario, limit=3):
    return " ".join(moment.report.summary for moment in replay(scenario, 1, 1, limit=limit).moments)


def used(scenario, limit=3):
    """The weapons with which Ace did harm."""
    rows = fracas.simulate(scenario, fights=20, limit=limit).to_dict()["harm"]
    return {row["weapon"] for row in rows if row["who"] == "Ace"}


def test_it_changes_to_a_weapon_that_gets_through():
    assert used(scene(ace={"weapons": [KNIFE, AXE]}, foe={"armour_rating": 15})) == {"Axe"}


def test_it_keeps_the_weapon_in_hand_unless_another_is_twice_as_good():
    assert used(scene(ace={"weapons": [arm(level=3, name="Sword"), AXE]})) == {"Sword"}
    assert used(scene(ace={"weapons": [KNIFE, AXE]})) == {"Axe"}


def test_it_shoots_where_closing_in_would_take_rounds():
    bow = arm("Range 3", level=2, name="Bow")
    assert used(scene(ace={"weapons": [AXE, bow]}, foe={"speed": 0}, distance=100)) == {"Bow"}


def test_it_passes_over_a_foe_that_it_cannot_hurt():
    told = story(scene(foe={"armour_rating": 50, "health": 5}, others=[extra("Other", health=500)]))
    assert "Other" in told.partition("Ace ")[2]
    assert "Ace hits Foe" not in told
    assert "Ace misses Foe" not in told


def test_it_starts_no_preparation_of_an_hour():
    assert "prepares" not in story(scene(ace={"weapons": [arm("Activation 3", level=20)]}))


def test_it_does_not_break_off_its_own_preparation():
    ace = {"weapons": [arm("Activation 1", level=9, name="Cannon")], "attributes": ["Extra Actions 1"]}
    assert used(scene(ace=ace, foe={"health": 500})) == {"Cannon"}


def test_a_trap_is_laid_for_a_foe_who_must_close_in():
    ace = {"weapons": [KNIFE, arm("Trap", level=4, name="Mine")]}
    told = story(scene(ace=ace, distance=30), limit=5)
    assert "Ace lays Mine." in told
    assert told.count("Mine lies in the path of Foe.") == 1


def test_a_healer_tends_a_friend_who_is_nearly_down():
    ace = {"attributes": ["Healing 4"], "health": 500, "acv": 0}
    # Foe always hits for 30, which leaves Pal 10 of 40.
    foe = {"acv": 30, "health": 500, "dcv": 30}
    pal = extra("Pal", side="us", dcv=0)
    foe |= {"weapons": [arm(level=0)]}
    assert "Ace uses Healing on Pal." in story(scene(ace=ace, foe=foe, others=[pal]), limit=2)


def test_it_does_not_drain_energy_in_place_of_doing_harm():
    assert used(scene(ace={"weapons": [arm("Enervation 8", level=-1), KNIFE]})) == {"Knife"}


def test_it_disables_a_foe_and_then_changes_to_a_weapon_that_hurts():
    for traits, disabled in (("Drain 3: Body", "paralysed"), ("Incapacitating 4", "incapacitated")):
        ace = {"weapons": [KNIFE, arm(traits, level=-1)], "acv": 5, "health": 500}
        told = story(scene(ace=ace, foe={"dcv": 0, "body": 3, "soul": 3, "health": 60}), limit=30)
        assert "Foe is down" in told.partition(disabled)[2]


def test_it_breaks_off_a_long_preparation_when_the_foe_arrives():
    ace = {"weapons": [arm("Range 3; Activation 2", level=6, name="Crossbow"), KNIFE], "health": 500}
    scenario = scene(ace=ace, foe={"speed": 50}, distance=200)
    assert "Ace prepares Crossbow" in story(scenario)
    assert used(scenario, limit=8) == {"Knife"}


def test_it_spends_no_energy_on_a_tangle_that_its_hands_can_break():
    ace = {"weapons": [arm("Deplete 3")], "acv": 5, "dcv": 0, "health": 500}
    foe = {"weapons": [arm("Tangle", level=-1)], "acv": 20, "health": 500}
    (cut,) = (
        each for each in replay(scene(ace=ace, foe=foe), limit=1).moments if each.action == "break-free"
    )
    assert cut.report.summary == "Ace is cut free."


def grudge(kind, **when):
    return {"name": "Grudge", "kind": kind, "when": when, "modifiers": {"damage": 7}}


@pytest.mark.parametrize(
    ("ace", "rows", "harms"),
    [
        ({"tags": {"hero"}}, [], (21, 21)),
        ({"weapons": [arm("Targetted: Oni")]}, [], (21, 42)),
        ({"attributes": ["Grudge"]}, [grudge("attribute", target_is="oni")], (21, 28)),
        ({"attributes": ["Grudge"]}, [grudge("attribute", target_is="not oni")], (28, 21)),
        ({"attributes": ["Grudge"]}, [grudge("attribute", attacker_is="Ace")], (28, 28)),
        ({"weapons": [arm() + " (Grudge)"]}, [grudge("enhancement", target_is="oni")], (16, 23)),
    ],
)
def test_in_a_crowd_a_weapon_is_worth_more_against_the_one_whom_a_trait_names(ace, rows, harms):
    twins = [extra(name, health=99) for name in ("Imp", "Oni")]
    fight = fracas.load(scene(ace=ace, others=twins) | {"homebrew": rows}).opening
    fight = fight._replace(combatants=Crowd(fight.combatants))
    owner, _, *victims = fight.combatants.values()
    assert tuple(arsenal(fight, owner, each).worths["Arm"].harm for each in victims) == harms


def test_it_draws_the_weapon_that_an_achilles_heel_doubles():
    ace = {"weapons": [arm(name="Steel"), arm(name="Silver")]}
    assert used(scene(ace=ace, foe={"defects": ["Achilles Heel 1: silver"], "health": 500})) == {"Silver"}


def test_extra_actions_go_on_with_another_weapon_once_the_first_is_gone():
    ace = {"weapons": [arm("Ammo 4", level=6, name="Bomb"), KNIFE], "attributes": ["Extra Actions 1"]}
    assert used(scene(ace=ace, foe={"health": 500}), limit=1) == {"Bomb", "Knife"}


def test_extra_actions_throw_no_second_net_on_a_tangled_foe():
    ace = {"weapons": [arm("Tangle 9", level=-1), KNIFE], "attributes": ["Extra Actions 2"], "acv": 30}
    assert story(scene(ace=ace, foe={"health": 500}), limit=1).count("Foe is tangled") == 1


def test_extra_actions_are_not_lost_by_walking_to_another_foe():
    ace = {"weapons": [KNIFE], "attributes": ["Extra Actions 2"], "acv": 30, "speed": 50, "health": 500}
    foes = {"foe": {"health": 500, "speed": 0}, "others": [extra("Other", health=500, speed=0)]}
    moments = replay(scene(ace=ace, **foes, distance=20) | {"spacing": 30}, tactics="spread", limit=1).moments
    assert sum("Ace hits" in each.report.summary for each in moments) == 3


def test_a_healer_who_can_affect_no_foe_still_heals():
    # Foe always hits for 30, which leaves Pal 10 of 40.
    foe = {"acv": 30, "weapons": [arm(level=0)], "incorporeal": True}
    ace, pal = {"attributes": ["Healing 4"], "health": 500}, extra("Pal", side="us", dcv=0)
    assert "Ace uses Healing on Pal." in story(scene(ace=ace, foe=foe, others=[pal]), limit=2)


def test_an_area_with_no_range_is_held_back_for_a_friend_beside_its_user():
    # Pal is 2 m from Ace. The foe is 3 m from Ace, and 5 m from Pal.
    fight = fracas.load(scene("Area 1", others=[extra("Pal", side="us")], distance=3)).opening
    fight = fight.spaced("Pal", ["Foe"], 5)
    assert [each.weapon for each in fight.game.attack_options(fight, "Ace", "Foe")] == ["Unarmed"]


def test_no_trap_is_laid_for_a_foe_whose_armour_would_stop_it():
    ace = {"weapons": [AXE, arm("Trap", level=2, name="Mine")]}
    assert "lays" not in story(scene(ace=ace, foe={"armour_rating": 20}, distance=30))


def test_it_punches_into_an_aura_only_if_it_has_no_other_way():
    def targets(*others):
        foe = {"weapons": [arm("Aura", name="Flames")], "health": 20}
        told = story(scene(ace={"weapons": [], "health": 500}, foe=foe, others=others))
        return set(re.findall(r"Ace (?:hits|misses) (\w+)", told))

    assert targets(extra("Other", health=500)) == {"Other"}
    assert targets() == {"Foe"}


@pytest.mark.parametrize("distance", [10, 20])
@pytest.mark.parametrize(("area", "thrown"), [("Area 2", True), ("Area 3", False)])
def test_it_throws_an_area_only_from_its_edge_or_beyond(distance, area, thrown):
    ace = {"weapons": [arm(f"Range 2, {area}", level=9, name="Bomb")]}
    assert ("Bomb" in used(scene(ace=ace, foe={"speed": 0}, distance=distance), limit=1)) == thrown


def test_energy_that_is_spent_is_said_to_be_lost():
    ace = {"weapons": ['Weapon Level 3 "Bolt" (Range 2; Deplete 2)']}
    assert "Ace loses 20 Energy." in story(scene(ace=ace), limit=1)


@pytest.mark.parametrize("level", [2, 20], ids=["down", "dead"])
def test_a_fight_waits_for_a_missile_whose_firer_has_fallen(level):
    missile = 'Weapon Level 20 "Missile" (Range 3; Stoppable 2, Ammo 4)'
    # Ace always acts first and hits. Foe fells it at once, and the missile takes 5 rounds.
    ace = {"weapons": [missile], "attack_mastery": 30, "dcv": 0, "health": 20}
    foe = {"weapons": [arm(level=level)], "attack_mastery": 12}
    scenario = scene(ace=ace, foe=foe, rules={"death": True})
    assert replay(scenario, 1, 1).summary.endswith("nobody is standing after 6 rounds.")
