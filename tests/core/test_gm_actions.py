import pytest

import fracas
from tests.service.fights.playing import RED_FIRST, YARD


@pytest.fixture
def yard(snowballs):
    return fracas.new_fight(YARD, dice=RED_FIRST)


def turns(fight, count):
    return [fight.act("next") and fight.show().turn for _ in range(count)]


def conditions(fight, who):
    return [each.text for each in fight.show().combatants[who].conditions]


def test_harm_can_be_set_and_the_log_says_from_what(yard):
    yard.act("set-harm", {"who": "blue", "to": 9})
    report = yard.act("set-harm", {"who": "Blue", "track": "Chill", "to": 2}).report
    assert report.summary == "The game master changes Blue's harm. Blue recovers 7 chill."
    assert report.explanation == "Game master: chill from 9 to 2"
    assert "5 to spare" in yard.act("set-harm", {"who": "Blue", "to": -5}).report.explanation


def test_a_counter_of_ones_own_must_be_called_new(yard):
    yard.act("set-counter", {"who": "Red", "key": "snowballs", "to": 3, "new": True})
    yard.act("set-counter", {"who": "Blue", "key": "Snowballs", "to": 5})
    assert yard.show().combatants["Blue"].counters == (("snowballs", 5),)
    with pytest.raises(fracas.InvalidInput, match='Did you mean "snowballs"'):
        yard.act("set-counter", {"who": "Red", "key": "snowbals", "to": 1})


def test_ammunition_can_be_found_and_set_before_a_shot_is_fired():
    gunner = {"name": "Gunner", "weapons": ["Tube (Gunnery; Damage 9; Range [Long]; Limited Ammo 2)"]}
    fight = fracas.new_fight({"game": "starwars", "combatants": [gunner, {"name": "Mark"}]})
    [key] = (key for key, _ in fight.show().combatants["Gunner"].counters if key.startswith("shots"))
    fight.act("set-counter", {"who": "Gunner", "key": key, "to": 1})
    assert "1 of 2 shots" in str(fight.show())


def test_a_changed_sheet_changes_the_rules_outcome_until_it_is_undone(yard):
    yard.act("set-field", {"who": "Red", "key": "aim", "to": 3})
    assert yard.odds().hit == 1
    yard.undo()
    assert yard.odds().hit == 0.5


def test_the_weapon_in_hand_stays_in_hand_when_the_list_changes(yard):
    held = yard.state.combatants["Red"].weapon().name
    yard.act("set-field", {"who": "Red", "key": "weapons", "to": ["Slushy", "Icy 16"]})
    assert yard.state.combatants["Red"].weapon().name == held


def test_a_field_that_only_sets_the_scene_is_pointed_out():
    fight = fracas.new_fight(fracas.example("counts"))
    who = fight.show().turn
    assert "set-harm" in fight.act("set-field", {"who": who, "key": "pain", "to": 3}).report.explanation
    assert (
        "set-harm" not in fight.act("set-field", {"who": who, "key": "prowess", "to": 3}).report.explanation
    )


def test_a_combatant_can_change_sides(yard):
    yard.act("set-field", {"who": "Blue", "key": "side", "to": "HILL"})
    assert yard.show().winner == "hill"


def test_a_timed_condition_counts_its_owners_turns(yard):
    result = yard.act("add-condition", {"who": "Blue", "condition": "dazzled", "lasts": 2})
    assert "Blue is dazzled." in result.summary
    assert 'no rule reads "dazzled"' in result.report.explanation
    assert conditions(yard, "Blue") == ["dazzled (2 turns left)"]
    assert turns(yard, 4) == ["Blue", "Green", "Red", "Blue"]
    assert conditions(yard, "Blue") == ["dazzled (1 turn left)"]
    assert "Blue: dazzled ends" in yard.act("next").report.explanation
    assert conditions(yard, "Blue") == []


def test_a_timed_condition_counts_ticks_on_a_clock():
    fight = fracas.new_fight(fracas.example("counts"))
    who = fight.show().turn
    fight.act("add-condition", {"who": who, "condition": "dazzled", "lasts": 3})
    assert conditions(fight, who) == ["dazzled (3 Counts left)"]
    fight.act("next")
    assert (fight.show().round, conditions(fight, who)) == (3, [])


def test_a_near_miss_for_a_games_condition_is_pointed_out(yard):
    assert (
        'use "soaked"' in yard.act("add-condition", {"who": "Red", "condition": "soked"}).report.explanation
    )


def test_a_condition_and_what_is_due_can_be_ended_early(yard):
    yard.act("next")
    yard.act("attack", dice={"attack": 6})
    yard.act("end-condition", {"who": "Red", "condition": "Soaked"})
    assert (conditions(yard, "Red"), yard.show().coming) == ([], ())
    turns(yard, 2)
    assert yard.show().combatants["Red"].harm == {"chill": 1}


@pytest.mark.parametrize("what", ["slush drips", "soaked ends", None])
def test_calling_off_what_is_coming_ends_its_condition(yard, what):
    yard.act("add-condition", {"who": "Red", "condition": "soaked", "lasts": 1})
    assert [each.what for each in yard.show().coming] == ["Slush drips", "soaked ends"]
    assert "ends Red's condition: soaked" in yard.act("cancel-due", {"who": "Red", "what": what}).summary
    assert (conditions(yard, "Red"), yard.show().coming) == ([], ())


def test_a_newcomer_is_a_fresh_copy_and_gets_a_turn(yard):
    yard.act("attack", dice={"attack": 6})
    yard.act("add-combatant", {"like": "Blue", "name": "Teal", "sheet": {"warmth": 9}})
    teal = yard.show().combatants["Teal"]
    assert (teal.side, teal.gauges) == ("fort", (("chill", 0, 9),))
    assert turns(yard, 4) == ["Blue", "Green", "Teal", "Red"]


def test_one_who_leaves_in_their_own_turn_gets_no_more(yard):
    yard.act("remove-combatant", {"who": "Red"})
    assert turns(yard, 3) == ["Blue", "Green", "Blue"]


def test_a_blow_on_its_way_to_one_who_leaves_is_called_off():
    fight = fracas.new_fight(fracas.example("counts"))
    attacker, target = fight.show().actors
    fight.act("attack")
    assert "is called off" in fight.act("remove-combatant", {"who": target}).report.explanation
    assert fight.show().actors == (attacker,)


@pytest.mark.parametrize(
    ("game", "weapon", "dice", "fields"),
    [
        (
            "starwars",
            "Flamer (Ranged [Heavy]; Damage 6; Critical 5; Range [Short]; Burn 2)",
            {"attack": "1 success, 2 advantage"},
            {"spend": ["burn"]},
        ),
        ("besm", 'Weapon Level 8 "Flamer" (Continuing 2, Range 1)', {"attack": 12, "defence": 2}, {}),
    ],
)
def test_a_fire_burns_on_after_whoever_lit_it_has_left(game, weapon, dice, fields):
    scenario = fracas.example(game).to_dict() | {"attack": {}}
    arsonist, victim = scenario["combatants"][:2]
    arsonist["weapons"] = [weapon]
    fight = fracas.new_fight(scenario, seed=1)
    fight.act("attack", {"attacker": arsonist["name"], **fields}, dice=dice, overrule=True)
    fight.act("remove-combatant", {"who": arsonist["name"]})
    before = sum(fight.show().combatants[victim["name"]].harm.values())
    turns(fight, 4)
    assert sum(fight.show().combatants[victim["name"]].harm.values()) > before


def test_one_who_acted_in_a_friends_slot_and_left_costs_the_friend_no_turn():
    fight = fracas.new_fight(fracas.example("starwars", "skirmish"), seed=1)
    opening = fight.state
    first = opening.turn.who
    friend = next(
        name
        for name in opening.turn.waiting
        if opening.combatants[name].side == opening.combatants[first].side
    )
    fight = fracas.new_fight(fracas.example("starwars", "skirmish"), seed=1, choices={"turn": friend})
    fight.act("remove-combatant", {"who": friend})
    assert sorted(turns(fight, 7)) == sorted(fight.show().combatants)


def test_a_new_order_gives_nobody_a_second_turn(yard):
    yard.act("set-order", {"to": ["Green"]})
    assert turns(yard, 5) == ["Green", "Blue", "Green", "Red", "Blue"]


def test_a_distance_is_a_number_or_a_band_as_the_game_has_it(yard):
    yard.act("set-distance", {"who": "Blue", "to": "7"})
    assert yard.show().distances["Blue"] == {"Red": "7", "Green": "7"}
    fight = fracas.new_fight(fracas.example("counts"))
    one, other = fight.show().actors
    fight.act("set-distance", {"who": one, "to": "bowshot"})
    assert fight.show().distances[other][one] == "Bowshot"
    with pytest.raises(fracas.InvalidInput, match="unknown range band"):
        fight.act("set-distance", {"who": one, "to": 30})


def test_on_a_map_a_combatant_is_put_in_a_place():
    fight = fracas.new_fight(fracas.example("gurps"))
    who = fight.show().turn
    fight.act("set-place", {"who": who, "to": [3, -4]})
    assert fight.show().combatants[who].at == (3, -4)


def test_a_switch_can_be_changed_in_the_middle_of_a_fight():
    fight = fracas.new_fight(fracas.example("gurps"))
    key, was = next((key, value) for key, value in fight.state.setting.rules if isinstance(value, bool))
    fight.act("set-scene", {"key": key, "to": not was})
    assert getattr(fight.state.setting.rules, key) is not was


@pytest.mark.parametrize(
    ("action", "fields", "message"),
    [
        ("set-harm", {"who": "Red", "track": "chil", "to": 1}, 'Did you mean "chill"'),
        ("set-field", {"who": "Red", "key": "name", "to": "Rose"}, "cannot change"),
        ("set-field", {"who": "Red", "key": "aim", "to": "high"}, "Red: aim: should be a whole number"),
        ("set-distance", {"who": "Red", "to": "far"}, "should be a valid number"),
        ("set-distance", {"who": "Red", "others": "Red", "to": 1}, "from whom"),
        ("set-scene", {"key": "weather", "to": 1}, "unknown key"),
        ("end-condition", {"who": "Red", "condition": "soaked"}, "none to choose from"),
        ("cancel-due", {"who": "Red"}, "nothing is coming"),
        ("add-combatant", {"like": "Red"}, "already in the fight"),
        ("add-combatant", {"sheet": {"from": "red.toml"}}, 'unknown key "from"'),
    ],
)
def test_a_mistake_names_its_cause(yard, action, fields, message):
    with pytest.raises(fracas.InvalidInput, match=message):
        yard.act(action, fields)


def test_on_a_grid_of_hexes_nobody_is_left_between_centers():
    fight = fracas.new_fight(fracas.example("gurps"))
    who = fight.show().turn
    fight.act("set-place", {"who": who, "to": [20.2, 0.1]})
    fight.act("set-scene", {"key": "grid", "to": "hex"})
    assert fight.show().combatants[who].at == (20, 0)
    assert fight.act("set-place", {"who": who, "to": [30.9, 0]}).summary.endswith("at 31, 0.")


def test_a_condition_that_changes_nothing_is_pointed_out(yard):
    dazzled = {"who": "Blue", "condition": "dazzled"}
    assert "already" not in yard.act("add-condition", dazzled | {"lasts": 5}).summary
    assert "Blue already has that condition" in yard.act("add-condition", dazzled | {"lasts": 1}).summary
    assert conditions(yard, "Blue") == ["dazzled (5 turns left)"]


@pytest.mark.parametrize(("game", "distance"), [("besm", 40), ("counts", "bowshot")])
def test_one_who_changes_sides_stays_where_it_is(game, distance):
    combatants = [
        {"name": "Ann", "side": "us"},
        {"name": "Bo", "side": "them"},
        {"name": "Cy", "side": "them"},
    ]
    fight = fracas.new_fight({"game": game, "combatants": combatants, "attack": {"distance": distance}})
    before = fight.show().distances
    fight.act("set-field", {"who": "Bo", "key": "side", "to": "us"})
    assert fight.show().distances == before


def test_empty_text_gives_a_field_its_default(yard):
    yard.act("set-field", {"who": "Red", "key": "aim", "to": 3})
    yard.act("set-field", {"who": "Red", "key": "aim", "to": ""})
    assert yard.odds().hit == 0.5
    yard.act("set-field", {"who": "Green", "key": "side", "to": ""})
    assert yard.show().combatants["Green"].side == "Green"


def test_an_entry_does_not_go_with_one_who_merely_shares_its_name():
    scenario = {"game": "counts", "combatants": [{"name": "Ann"}, {"name": "Bo"}, {"name": "swarm"}]}
    fight = fracas.new_fight(scenario)
    fight.act("add-homebrew", {"homebrew": {"name": "swarm", "each_turn": {"pain": 1}}, "who": "Ann"})
    fight.act("remove-combatant", {"who": "swarm"})
    fight.act("next")
    assert fight.show().combatants["Ann"].harm == {"pain": 1}
