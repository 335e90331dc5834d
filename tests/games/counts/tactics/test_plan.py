import re
import tomllib
from random import Random

import pytest

import fracas
from fracas.core.actions import perform, refusal
from fracas.core.chance import RandomChance
from fracas.games.counts import GAME
from tests.games.counts.table import fighter, scene


class Diceless(RandomChance):
    def __init__(self):
        self.credited = {}

    def roll(self, name, dice, matters=None, *, by):
        raise AssertionError(f"{name} was rolled")

    def credit(self, source, before, after):
        self.credited[source] = self.credited.get(source, 0) + after.harm["pain"] - before.harm["pain"]


def fight_out(scenario, chance):
    """Everyone goes for the foe whose name comes first."""
    fight = GAME.begin(fracas.load(scenario).opening, chance)
    while len({each.side for each in fight.standing()}) > 1:
        assert fight.time < 500
        for who in GAME.actors(fight):
            wish, *_ = GAME.attack_options(fight, who, min(foe.name for foe in fight.foes(who)))
            while action := GAME.approach(fight, wish):
                assert not refusal(fight, action)
                fight = perform(fight, action, chance).fight
        fight = GAME.advance(fight, chance)
    return fight


def test_with_no_lots_a_fight_rolls_nothing_and_credits_each_weapon():
    chance = Diceless()
    archer, raider = fighter("Archer", "bow", pain_limit=8), fighter("Raider", "sword", pain_limit=20)
    fight = fight_out(scene(archer, raider, distance="bowshot", rules={"move_counts": 3}), chance)
    # The raider arrives on Count 6 and strikes on 10 and 14. Arrows fly on 4, 8 and 12.
    assert (fight.time, chance.credited) == (14, {("Archer", "bow"): 12, ("Raider", "sword"): 8})


def test_a_fighter_takes_care_where_a_plain_blow_would_be_parried():
    fight = fight_out(scene(fighter("A", "sword"), fighter("B", defends="active", pain_limit=6)), Diceless())
    assert fight.time == 6


def test_the_scenarios_attack_is_mended_for_another_weapon_and_target():
    loaded = fracas.load(scene(fighter("A", "dagger"), fighter("B"), effort=4, defense="shieldwork"))
    action = GAME.approach(loaded.opening, loaded.attack)
    assert (action.effort, action.defense, refusal(loaded.opening, action)) == (None, "active", None)


def test_the_order_of_writing_changes_nothing():
    skirmish = tomllib.loads(GAME.examples()["skirmish"])
    del skirmish["rules"]["lots"]
    backwards = skirmish | {"combatants": skirmish["combatants"][::-1]}
    one, other = (fight_out(each, Diceless()) for each in (skirmish, backwards))
    assert {name: each.harm for name, each in one.combatants.items()} == {
        name: each.harm for name, each in other.combatants.items()
    }


@pytest.mark.parametrize("name", GAME.examples())
def test_each_example_can_be_fought_to_an_end(name):
    fight = fight_out(tomllib.loads(GAME.examples()[name]), RandomChance(Random(1)))
    assert len(fight.standing()) < len(fight.combatants)


def spear_and_sword(move_counts, raider="sword", **attack):
    """Every blow does 4 Pain, and each falls to the third."""
    guard, foe = fighter("Guard", "spear", pain_limit=12), fighter("Raider", raider, pain_limit=12)
    return scene(guard, foe, rules={"move_counts": move_counts}, **attack)


def ending(scenario):
    """The last Count, and the Pain of the guard and of the raider. Either may be written first."""
    backwards = scenario | {"combatants": scenario["combatants"][::-1]}
    fights = [fight_out(each, Diceless()) for each in (scenario, backwards)]
    (end,) = {
        (f.time, f.combatants["Guard"].harm["pain"], f.combatants["Raider"].harm["pain"]) for f in fights
    }
    return end


@pytest.mark.parametrize(("move_counts", "arrives"), [(2, 4), (5, 10)])
def test_a_spear_braces_to_strike_as_the_charge_arrives(move_counts, arrives):
    # The first strike puts the spear one blow ahead.
    assert ending(spear_and_sword(move_counts, distance="bowshot")) == (arrives + 8, 8, 12)


def test_a_crowded_spear_gives_ground_until_it_has_drawn_blood():
    # The guard is clear on Count 2, the sword falls short on 4, and the spear meets the raider on 6.
    assert ending(spear_and_sword(2)) == (14, 8, 12)


@pytest.mark.parametrize("move_counts", [None, 4])
def test_a_spear_stands_its_ground_unless_the_tables_step_is_quicker_than_the_blow(move_counts):
    # The sword strikes first from inside, so the spear's third blow never falls.
    assert ending(spear_and_sword(move_counts)) == (12, 12, 8)


def test_two_spears_close_in_and_neither_waits_for_the_other():
    assert ending(spear_and_sword(2, raider="spear", distance="bowshot")) == (14, 12, 12)


def first_choice(scenario, who="A", target="B"):
    fight = GAME.begin(fracas.load(scenario).opening, Diceless())
    return next((each.weapon for each in GAME.attack_options(fight, who, target)), None)


@pytest.mark.parametrize(("distance", "weapon"), [("bowshot", "bow"), ("arm's reach", "sword")])
@pytest.mark.parametrize("weapons", [["bow", "sword"], ["sword", "bow"]])
def test_a_fighter_shoots_from_afar_and_draws_steel_up_close(weapons, distance, weapon):
    assert first_choice(scene(fighter("A") | {"weapons": weapons}, fighter("B"), distance=distance)) == weapon


def test_a_fighter_leaves_a_foe_that_it_cannot_hurt_for_one_that_it_can():
    hero, wall = fighter("A", "dagger", side="us"), fighter("B", side="them", protection=50)
    assert first_choice(scene(hero, wall, fighter("C", side="them"))) is None
    assert first_choice(scene(hero, wall)) == "dagger"


def test_a_fighter_grapples_where_its_dagger_cannot_get_through():
    # With the most care, a dagger does 2 + 2 and a grapple 4 + 2.
    assert first_choice(scene(fighter("A", "dagger"), fighter("B", armor="partial plate"))) == "grappling"


def test_an_archer_aims_only_until_a_swordsman_could_strike_it():
    def aims(distance):
        loaded = fracas.load(scene(fighter("A", "bow"), fighter("B", "sword"), distance=distance))
        return [each.aim for each in GAME.attack_options(loaded.opening, "A", "B")]

    # The bow is ready on Count 4. The swordsman takes 2 Counts for each distance, and 4 for his blow.
    assert [aims(each) for each in ("flight", "bowshot", "arm's reach")] == [[0, 5], [0, 4], [0]]


def test_a_fighter_whom_only_lots_can_help_takes_care():
    # Against a round shield, Accuracy is -2, or 0 with care. Only care and the lot together land a blow.
    guard = fighter("B", shield="round", defends="shieldwork")
    loaded = fracas.load(scene(fighter("A", "sword"), guard, rules={"lots": {"0": 5, "2": 1}}))
    assert next(iter(GAME.attack_options(loaded.opening, "A", "B"))).shift == 2


@pytest.mark.parametrize(
    ("weapons", "armor", "chosen"),
    [
        # A dagger causes 2 - 1 Pain in 2 Counts, and a battle axe 6 - 1 in 6.
        (["dagger", "battle axe"], "padded", "battle axe"),
        # With no armor, both cause 1 Pain a Count.
        (["dagger", "battle axe"], "none", "dagger"),
        (["spear", "battle axe"], "padded", "spear"),
    ],
)
def test_it_draws_the_weapon_that_causes_most_pain_per_count(weapons, armor, chosen):
    assert first_choice(scene(fighter("A", *weapons), fighter("B", "sword", armor=armor))) == chosen


def test_an_archer_looses_by_the_count_of_the_shot_that_would_spoil_its_aim():
    one = fighter("One", "bow", prowess=5, defends="active")
    two = fighter("Two", "sling", prowess=4, shield="targe", defends="shieldwork")
    # Two must aim, and so shoots on Count 4 + 4. A fifth Count of aim would lose every shot.
    fight = GAME.begin(fracas.load(scene(one, two, distance="flight")).opening, Diceless())
    assert next(iter(GAME.attack_options(fight, "One", "Two"))).aim == 4


def test_under_spread_each_walks_to_its_own_foe_and_attacks_that_one():
    everyone = [
        fighter(f"{side}{n}", weapon, side=side, pain_limit=12)
        for side, weapon in (("V", "handaxe"), ("W", "sword"))
        for n in (1, 2, 3)
    ]
    played = fracas.replay(scene(*everyone, distance="bowshot"), 1, tactics="spread")
    told = " ".join(each.report.summary for each in played.moments)
    walked_to = [re.search(rf"V{n} moves to [^.]* from (\w+)", told)[1] for n in (1, 2, 3)]
    assert sorted(walked_to) == ["W1", "W2", "W3"]
    assert [re.search(rf"V{n} attacks (\w+)", told)[1] for n in (1, 2, 3)] == walked_to
