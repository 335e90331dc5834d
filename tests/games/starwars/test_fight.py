import tomllib
from fractions import Fraction

import pytest

import fracas
from fracas.core.gm_setters import SetDistance
from fracas.games.starwars import GAME
from fracas.testing import Bout
from tests.games.starwars.table import (
    blade,
    bout,
    cannon,
    foe,
    hero,
    letters,
    miss,
    own_ship,
    rifle,
    scene,
    ship,
)

TRIGGER = {"attack": "1 success, 2 advantage"}


def refused(fight, action, message, **fields):
    with pytest.raises(fracas.FracasError, match=message):
        fight.do(action, **fields)


def band(fight, one="Hero", other="Foe"):
    return GAME.distance_text(fight.fight, one, other)


class TestInitiative:
    def test_slots_rank_by_success_then_advantage_and_players_win_ties(self):
        crowd = foe(), foe(name="Other"), hero()
        rolls = {
            "initiative:Foe": "1 success",
            "initiative:Other": "1 success, 1 advantage",
            "initiative:Hero": "1 success",
        }
        assert Bout(scene(*crowd), dice=rolls).fight.order == ("Other", "Hero", "Foe")

    def test_anyone_of_the_side_who_has_not_acted_may_take_a_slot(self):
        fight = bout(foe(), hero(), hero(name="Friend"))
        fight.next({"turn": "Friend"})
        assert fight.actors == ("Friend",)
        fight.next()
        assert fight.actors == ("Hero",)


class TestManeuvers:
    def test_one_is_free_a_second_costs_strain_and_there_is_no_third(self):
        fight = bout(hero(), foe())
        assert [fight.do("aim").combatants["Hero"].harm["strain"] for _ in range(2)] == [0, 2]
        refused(fight, "take-cover", "two maneuvers")
        assert letters(miss(fight)) == "yygbbp"

    def test_the_action_may_be_given_up_for_one(self):
        fight = bout(hero(), foe())
        fight.do("aim")
        fight.do("take-cover", use_action=True)
        refused(fight, "attack", "one action")
        fight.next()
        assert (letters(miss(fight)), fight["Hero"].harm) == ("yygpk", {})

    def test_giving_up_the_action_first_keeps_the_free_one(self):
        fight = bout(hero(), foe())
        fight.do("take-cover", use_action=True)
        fight.do("aim")
        assert not fight["Hero"].harm

    def test_bands_beyond_medium_take_two(self):
        fight, bands = bout(hero(), foe(), range="extreme"), []
        for _ in range(6):
            fight.do("move")
            bands.append(band(fight))
            fight.until_turn_of("Hero")
        assert bands == ["extreme", "long", "long", "medium", "short", "engaged"]

    def test_engaging_one_foe_joins_its_engagement_but_not_its_side(self):
        fight = bout(hero(), foe(), foe(name="Guard", engaged_with=["Foe"]), foe(name="Other"))
        fight.do("move", toward="Foe")
        assert [band(fight, "Hero", name) for name in ("Foe", "Guard", "Other")] == [
            "engaged",
            "engaged",
            "short",
        ]

    def test_vehicles_move_by_planetary_bands(self):
        fight = bout(own_ship(), ship(), range="short")
        assert band(fight) == "planetary short"
        fight.do("move")
        assert band(fight) == "close"

    def test_moving_spoils_aim(self):
        fight = bout(hero(), foe(), range="medium")
        fight.do("aim")
        fight.do("move")
        assert letters(miss(fight)) == "yygp"

    def test_the_prone_must_stand_to_move(self):
        fight = bout(hero(), foe())
        fight.do("drop-prone")
        refused(fight, "move", "Stand first")
        fight.do("stand")
        assert not fight["Hero"].has("prone")


class TestReadiness:
    def test_limited_ammo_is_reloaded_until_none_is_left(self):
        tube = {
            "name": "Tube",
            "skill": "Ranged (Heavy)",
            "damage": 9,
            "qualities": "Limited Ammo 2",
            "ammo": 3,
        }
        fight = bout(hero(tube), foe())
        for _ in range(2):
            miss(fight)
            fight.until_turn_of("Hero")
        refused(fight, "attack", "Reload")
        fight.do("reload")
        miss(fight)
        fight.until_turn_of("Hero")
        refused(fight, "reload", "none to reload")
        fight.do("restock", ammo=1)
        assert not miss(fight).hit

    @pytest.mark.parametrize("every_shot", [False, True])
    def test_prepare_takes_its_rating_in_maneuvers(self, every_shot):
        fight = bout(hero(rifle("Prepare 2")), foe(), rules={"prepare_every_shot": every_shot})
        fight.do("prepare")
        refused(fight, "attack", "1 more maneuver")
        fight.do("prepare")
        miss(fight)
        assert ("2 maneuvers to prepare" in GAME.status(fight.fight, fight["Hero"])[0]) == every_shot

    def test_slow_firing_two_waits_two_rounds(self):
        fight = bout(hero(rifle("Slow-Firing 2")), foe())
        miss(fight)
        for _ in range(2):
            fight.until_turn_of("Hero")
            refused(fight, "attack", "until round 4")
        fight.until_turn_of("Hero")
        assert "Hero can fire Rifle again." in fight.reports[-1].summary
        assert not miss(fight).hit

    def test_restocking_mends_nothing_and_repair_adds_no_ammunition(self):
        fight = bout(hero({"name": "Tube", "damage": 9, "ammo": 3, "wear": "moderate"}), foe())
        miss(fight)
        fight.do("repair", item="tube", steps=1)
        assert GAME.status(fight.fight, fight["Hero"]) == ["Tube: in hand, minor damage, 2 rounds in all"]
        fight.do("restock")
        assert GAME.status(fight.fight, fight["Hero"]) == ["Tube: in hand, minor damage, 3 rounds in all"]
        refused(fight, "restock", "no ammo to count", who="Foe")
        refused(fight, "repair", "not damaged", who="Foe", item="Rifle")

    def test_the_game_master_can_find_every_counter_that_an_attack_sets(self):
        tube = {"name": "Tube", "damage": 9, "qualities": "Limited Ammo 2, Prepare 1", "ammo": 3}
        fight = bout(hero(tube), foe())
        fight.do("prepare")
        miss(fight)
        used = {"maneuvers", "prepared:Tube", "shots:Tube", "ammo_used:Tube"}
        assert set(fight["Hero"].values) == used <= set(GAME.counters(fight["Hero"]))

    def test_an_unarmed_vehicle_may_be_written_first_but_cannot_attack(self):
        fight = bout(own_ship(weapons=[]), ship())
        assert band(fight) == "close"
        refused(fight, "attack", "has no weapon")

    def test_one_who_waits_between_repeated_attacks_stays_as_it_is(self):
        def wounds(qualities, repeat):
            duel = scene(hero(blade(qualities), conditions=["prone"]), foe(), spend=[])
            return fracas.odds(duel, repeat=repeat).combatants["Foe"].harm

        assert wounds("Slow-Firing 1", repeat=3) == wounds("", repeat=2)

    def test_a_second_weapon_is_drawn_first_and_fists_are_always_ready(self):
        fight = bout(hero(rifle(), blade()), foe(), range="engaged")
        refused(fight, "attack", "Draw it", weapon="Blade")
        assert letters(miss(fight, weapon="Unarmed")) == "gggpp"
        fight.do("draw", weapon="Blade")
        assert fight["Hero"].weapon().name == "Blade"

    @pytest.mark.parametrize(("qualities", "repeat"), [("Limited Ammo 1", 2), ("Slow-Firing 2", 3)])
    def test_repeated_odds_lose_the_turns_on_which_it_cannot_fire(self, qualities, repeat):
        question = scene(hero(rifle(qualities)), foe(), spend=[])
        once, waited, again = (
            fracas.odds(question, repeat=n).combatants["Foe"] for n in (1, repeat, repeat + 1)
        )
        assert once.mean("wounds") == waited.mean("wounds") == again.mean("wounds") / 2


class TestBurn:
    def lit(self, weapon=None, **more):
        fight = bout(hero(weapon or rifle("Burn 2, Pierce 1")), foe(), **more)
        fight.do("attack", TRIGGER, spend="burn")
        fight.next()
        return fight

    @pytest.mark.parametrize(
        ("rules", "bite"), [({}, 4), ({"burn_pierces": True}, 5), ({"burn_is_soaked": False}, 8)]
    )
    def test_base_damage_as_each_turn_starts(self, rules, bite):
        fight = self.lit(rules=rules)
        assert fight.reports[-1].summary.startswith("Burn bites Foe.")
        for _ in range(3):
            fight.until_turn_of("Foe")
        assert (fight["Foe"].harm["wounds"], fight["Foe"].has("burning")) == (6 + 2 * bite, False)

    @pytest.mark.parametrize(("ground", "dice"), [("hard", "2 difficulty"), ("soft", "1 difficulty")])
    def test_rolling_puts_it_out(self, ground, dice):
        fight = self.lit()
        assert dice in fight.do("put-out", {"check": "1 success"}, ground=ground).explanation
        fight.until_turn_of("Foe")
        assert fight["Foe"].harm["wounds"] == 10

    def test_water_puts_it_out_at_once_unless_it_is_chemical(self):
        fight = self.lit()
        fight.do("jump-in-water")
        assert not fight["Foe"].due
        acid = self.lit({"damage": 8, "skill": "Ranged (Heavy)", "qualities": "Burn 2", "chemical": True})
        refused(acid, "put-out", "chemical")
        refused(acid, "jump-in-water", "chemical")

    def test_a_weak_fire_does_not_damp_a_fierce_one(self):
        friend = hero(rifle("Burn 1", damage=5), name="Friend")
        fight = bout(hero(rifle("Burn 1", damage=10)), friend, foe())
        for _ in range(2):
            fight.do("attack", TRIGGER)
            fight.next()
        assert fight["Foe"].harm["wounds"] == (11 - 4) + (6 - 4) + (10 - 4)

    def test_it_counts_in_repeated_odds(self):
        # One Triumph in twelve lights it, and Slow-Firing leaves the second turn to the fire alone.
        question = scene(hero(rifle("Burn 1, Slow-Firing 1")), foe(), pool="y", spend=["burn"])
        once, twice = (fracas.odds(question, repeat=n).combatants["Foe"].mean("wounds") for n in (1, 2))
        assert twice - once == Fraction(4, 12)


@pytest.mark.parametrize(
    ("quality", "action", "word"), [("Concussive", "attack", "staggered"), ("Ensnare", "aim", "immobilized")]
)
def test_a_hindrance_lasts_its_rating_in_turns(quality, action, word):
    fight = bout(hero(rifle(f"{quality} 2")), foe())
    fight.do("attack", TRIGGER)
    for _ in range(2):
        fight.until_turn_of("Foe")
        refused(fight, action, word)
    fight.until_turn_of("Foe")
    assert not fight["Foe"].has(word)


def test_a_hard_athletics_check_breaks_ensnare():
    fight = bout(hero(rifle("Ensnare 9")), foe())
    fight.do("attack", TRIGGER)
    for roll, held in (("1 success, 1 failure", True), ("1 success", False)):
        fight.until_turn_of("Foe")
        assert "3 ability, 3 difficulty" in fight.do("break-free", {"check": roll}).explanation
        assert fight["Foe"].has("immobilized") == held


def test_a_tractor_beam_holds_until_a_piloting_check_against_its_rating():
    fight = bout(own_ship(cannon("Tractor 4")), ship(skills={"Piloting (Space)": 1}, handling=-1))
    fight.do("attack", {"attack": "1 success"})
    fight.next()
    refused(fight, "move", "tractor", away_from="Hero")
    report = fight.do("escape", {"check": "1 success"})
    assert "1 proficiency, 2 ability, 4 difficulty, 1 setback" in report.explanation
    assert (fight.do("move", away_from="Hero").summary, fight["Foe"].harm) == (
        "Foe moves to planetary short range of Hero.",
        {},
    )


class TestGuided:
    def tracked(self, **target):
        fight = bout(hero(rifle("Guided 3")), foe(**target))
        fight.do("attack", {"attack": "3 advantage"})
        fight.next()
        return fight

    def test_it_attacks_as_each_round_ends_for_as_long_as_it_is_triggered(self):
        fight = self.tracked()
        assert "3 ability, 2 difficulty" in fight.next({"attack": "3 advantage"}).explanation
        fight.next()
        report = fight.next({"attack": "2 success"})
        assert "Rifle comes round and hits Foe." in report.summary
        assert (fight["Foe"].harm["wounds"], fight["Foe"].due, fight["Foe"].has("tracked")) == (6, (), False)

    def test_a_larger_target_is_easier_and_spoofing_adds_defense(self):
        fight = self.tracked(silhouette=2)
        fight.do("spoof", defense=2)
        assert "3 ability, 1 difficulty, 2 setback" in fight.next({"attack": "blank"}).explanation

    def test_the_next_pass_keeps_what_was_declared(self):
        friend = hero(name="Friend", engaged_with=["Foe"])
        fight = bout(hero(rifle("Guided 3, Blast 9")), foe(), friend)
        fight.do("attack", {"attack": "3 advantage"}, damage_bonus=2, spare_friends=True)
        fight.until_turn_of("Friend")
        fight.next({"attack": "1 success, 2 advantage"})
        assert (fight["Foe"].harm["wounds"], fight["Friend"].harm["wounds"]) == (8 + 2 + 1 - 4, 0)

    def test_spoofing_does_nothing_against_other_weapons(self):
        fight = bout(hero(), foe())
        fight.do("spoof", who="Foe")
        assert letters(miss(fight)) == "yygp"


def test_a_weapon_weighs_on_every_check_that_uses_it():
    fight = bout(hero(rifle("Cumbersome 4, Inferior, Accurate 1")), foe())
    report = fight.do("check", {"check": "1 success"}, skill="Athletics", weapon="Rifle")
    assert "check on 3 ability, 3 difficulty" in report.explanation
    assert "1 success, 1 threat" in report.explanation


@pytest.mark.parametrize(
    ("sides", "to", "told"),
    [
        ((hero(), foe()), "long", "long"),
        ((own_ship(), ship()), "close", "close"),
        ((own_ship(), ship()), "planetary medium", "planetary medium"),
    ],
)
def test_the_game_master_sets_a_range_band_by_name(sides, to, told):
    fight = bout(*sides)
    fight.take(SetDistance.bind(fight.fight, {"who": "Hero", "to": to}))
    assert band(fight) == told


def test_the_game_master_heals_harm_and_old_criticals():
    fight = bout(hero(wounds=7, criticals=1), foe())
    fight.do("heal", wounds=9, critical="old")
    assert (fight["Hero"].harm, fight["Hero"].values) == ({}, {})


@pytest.mark.parametrize(
    ("attacker", "attack", "actions"),
    [
        (hero(blade()), {"range": "medium"}, ["move", "move", "attack"]),
        (hero(blade(), type="rival"), {"range": "medium"}, ["move", "move"]),
        (hero(rifle("Prepare 1")), {}, ["prepare", "attack"]),
        (hero(rifle("Ion"), rifle(name="Spare")), {}, ["draw", "attack"]),
        (hero(rifle(skill="Gunnery")), {"range": "engaged"}, ["move", "attack"]),
        (hero(blade(), conditions=["prone"]), {}, ["stand", "attack"]),
        (hero(blade(), conditions=["immobilized"]), {"range": "short"}, ["break-free"]),
        (own_ship(conditions=["tractored"]), {"range": "long"}, ["escape"]),
        (hero(conditions=["staggered"]), {}, []),
    ],
)
def test_a_simulated_turn_does_what_the_attack_needs(attacker, attack, actions):
    fight, taken = bout(attacker, foe(), **attack), []
    wish = next(iter(GAME.attack_options(fight.fight, "Hero", "Foe")))
    while action := GAME.approach(fight.fight, wish):
        taken.append(action.id)
        fight.take(action, {"attack": "blank", "check": "blank"})
    assert taken == actions


@pytest.mark.parametrize("name", GAME.examples())
def test_every_example_is_fought_to_an_end(name):
    result = fracas.simulate(tomllib.loads(GAME.examples()[name]), fights=20, seed=1).to_dict()
    assert sum(result["wins"].values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("action", "fields"), [("spoof", {}), ("opposed-check", {"skill": "Charm", "opponent": "Foe"})]
)
def test_one_who_is_defeated_takes_no_free_action(action, fields):
    fight = bout(hero(), foe(), hero(name="Fallen", wounds=31))
    with pytest.raises(fracas.FracasError, match="Fallen is defeated"):
        fight.do(action, who="Fallen", **fields)
