from collections import Counter
from fractions import Fraction

import pytest

import fracas
from fracas.analysis.simulation.tactics import TACTICS
from fracas.analysis.simulation.totals import margin_of, mean_of

GAMES = ("starwars", "besm", "gurps", "counts")


def fighter(name, side=None, **fields):
    """In the Count game with no lots, each dagger does 2 Pain every 2 Counts."""
    return {"name": name, "side": side or name, "pain_limit": 6, "weapons": ["dagger"]} | fields


def counts(*combatants):
    return {"game": "counts", "combatants": list(combatants)}


def besm(*combatants, **attack):
    return {"game": "besm", "combatants": list(combatants), "attack": attack}


def told(result):
    return " ".join(moment["summary"] for moment in result.to_dict()["moments"])


def test_with_no_dice_it_is_played_once():
    result = fracas.simulate(counts(fighter("Red", pain_limit=7), fighter("Blue")))
    assert result.summary == (
        "Easy for Red. No dice are involved, so the fight was played once: it goes to Red in 6 Counts."
    )
    assert (result.fights, result.wins, result.down) == (1, {"Red": 1, "Blue": 0}, {"Red": 0, "Blue": 1})
    assert result.margin(result.wins["Red"]) == 0
    assert result.harm == {(who, "dagger", "pain", False): (6, 0) for who in ("Red", "Blue")}


@pytest.mark.parametrize("limit", [2, 100])
def test_harm_at_the_end_of_a_round_ends_the_fight_in_that_round(limit):
    # The hit does 5 x 2 + ACV 30 = 40, and a fifth of that again as round 2 ends: 48.
    hero = {"name": "Hero", "acv": 30, "weapons": ['Weapon Level 3 "Brand" (Continuing)']}
    scenario = besm(hero, {"name": "Post", "dcv": 0, "health": 45})
    tactics = {"Hero": lambda turn: turn.foes if turn.time == 1 else None, "Post": lambda _: None}
    result = fracas.simulate(scenario, 3, tactics=tactics, limit=limit)
    assert (result.wins["Hero"], result.lengths) == (1, {2: 1})
    fight = fracas.replay(scenario, tactics=tactics, limit=limit).to_dict()
    assert (fight["length"], fight["moments"][-1]["time"], fight["down"]) == (2, 2, ["Post"])


def test_both_going_down_is_a_draw():
    result = fracas.simulate(counts(fighter("Red"), fighter("Blue")))
    assert (result.draws, result.timed_out) == (1, 0)
    assert "nobody is standing after 6 Counts" in result.summary


def test_a_fight_that_cannot_end_is_a_draw_at_the_limit():
    walls = besm({"name": "Red", "armour_rating": 99}, {"name": "Blue", "armour_rating": 99})
    result = fracas.simulate(walls, 5, limit=7)
    assert (result.draws, result.timed_out, result.lengths) == (1, 1, {7: 1})
    assert "It is a draw after 7 rounds" in str(result)


@pytest.mark.parametrize("game", GAMES)
def test_the_order_of_the_sides_changes_nothing_in_a_skirmish(game):
    scenario = fracas.example(game, "skirmish").to_dict()
    attack = fracas.example(game, "skirmish").attack
    scenario["attack"] |= {"attacker": attack.attacker, "targets": list(attack.targets)}
    one, other = (
        fracas.simulate(scenario | {"combatants": scenario["combatants"][::way]}, 100) for way in (1, -1)
    )
    for side, share in one.wins.items():
        assert float(other.wins[side]) == pytest.approx(float(share), abs=2 * one.margin(share))
    assert other.length.value == pytest.approx(one.length.value, abs=2 * one.length.margin)


def test_names_do_not_decide_whom_three_equals_attack():
    result = fracas.simulate(besm(*({"name": name, "weapons": ["Weapon Level 4"]} for name in "ABC")), 900)
    for share in result.wins.values():
        assert float(share) == pytest.approx(1 / 3, abs=1.5 * result.margin(share))


def test_one_seed_gives_one_answer_and_another_gives_another():
    one, again, other = (fracas.simulate(fracas.example("besm"), 30, seed) for seed in (5, 5, 6))
    assert one.to_dict() == again.to_dict()
    assert one.harm != other.harm


@pytest.mark.parametrize("tactic", TACTICS)
@pytest.mark.parametrize("game", GAMES)
def test_replays_are_the_fights_that_were_counted(game, tactic):
    scenario = fracas.example(game, "skirmish")
    result = fracas.simulate(scenario, 2, seed=3, tactics=tactic, limit=None if game != "gurps" else 12)
    fights = [fracas.replay(scenario, number, 3, tactics=tactic, limit=result.limit) for number in (1, 2)]
    down = Counter(name for fight in fights for name in fight.down)
    assert {name: share * 2 for name, share in result.down.items() if share} == down
    assert result.length.value == sum(fight.length for fight in fights) / 2
    assert {side for side, share in result.wins.items() if share} == {each.winner for each in fights} - {None}
    assert f"Tactic {tactic}:" in str(result)
    assert "Rolled" in str(fights[0])


def outnumbered(weapons=("dagger", "sword")):
    """Only Hero can hurt anyone, and it has time for two blows."""
    foes = fighter("Ogre", "them", pain_limit=20), fighter("Rat", "them", pain_limit=4, armor="padded")
    return counts(fighter("Hero", protection=50, weapons=list(weapons)), *foes)


def harm_by_weapon(result):
    return {weapon: mean for (_, weapon, _, _), (mean, _) in result.harm.items()}


def test_focus_finishes_the_weakest_and_spread_takes_each_in_turn():
    focused, spread = (
        told(fracas.replay(outnumbered(["dagger"]), tactics=way, limit=4)) for way in ("focus", "spread")
    )
    assert (focused.count("Hero hits Rat"), focused.count("Hero hits Ogre")) == (2, 0)
    assert (spread.count("Hero hits Rat"), spread.count("Hero hits Ogre")) == (1, 1)


def test_best_takes_the_weapon_and_the_foe_that_promise_most():
    hero = {"name": "Hero", "armour_rating": 99, "weapons": ['Weapon Level 1 "Pin"', 'Weapon Level 9 "Axe"']}
    tank = {"name": "Tank", "side": "them", "armour_rating": 30, "health": 500}
    scenario = besm(hero, tank, {"name": "Blimp", "side": "them", "health": 900})
    assert list(harm_by_weapon(fracas.simulate(scenario, 20, tactics="best", limit=3))) == ["Axe"]
    assert "Hero hits Tank" not in told(fracas.replay(scenario, tactics="best", limit=9))


def test_a_tactic_of_your_own_sees_the_fight_and_is_obeyed():
    seen = []

    def giant_killer(turn):
        ogre = max(turn.foes, key=lambda foe: foe.left)
        seen.append((turn.time, turn.me.name, turn.friends, ogre.side, ogre.harm, ogre.times_targeted))
        return next(option for option in turn.options(ogre) if option.weapon == "sword")

    result = fracas.simulate(outnumbered(), tactics={"hero": giant_killer, "them": lambda _: None}, limit=8)
    assert harm_by_weapon(result) == {"sword": 8}
    assert result.tactics == {"Hero": "giant_killer", "Ogre": "your own", "Rat": "your own"}
    assert seen[:2] == [(0, "Hero", [], "them", {"pain": 0}, 0), (4, "Hero", [], "them", {"pain": 4}, 1)]


def test_a_tactic_that_draws_lots_is_not_played_just_once():
    result = fracas.simulate(
        outnumbered(), 40, tactics=lambda turn: turn.foes[turn.random() < 0.5 < len(turn.foes) - 1], limit=8
    )
    assert result.fights == 40
    assert 0 < result.down["Rat"] < 1


def test_fighters_close_the_distance_and_reload():
    gunner = {"name": "Gunner", "health": 900, "weapons": ['Weapon Level 1 "Gun" (Range 1; Ammo 3)']}
    fight = fracas.replay(besm(gunner, {"name": "Post", "health": 900}, distance=60), limit=12).to_dict()
    actions = [moment["action"] for moment in fight["moments"] if moment["summary"].startswith("Gunner")]
    assert actions[0] == "move"
    assert "reload" in actions[actions.index("attack") :]


def test_fighters_break_free():
    netter = {"name": "Netter", "acv": 20, "health": 900, "weapons": ["Weapon Level 1 (Tangle)"]}
    fight = fracas.replay(besm(netter, {"name": "Bear", "health": 900}), limit=3).to_dict()
    assert "break-free" in [moment["action"] for moment in fight["moments"]]


def test_fighters_keep_their_blasts_off_their_friends():
    bomber = {"name": "Bomber", "side": "us", "weapons": ['Weapon Level 9 "Bomb" (Area 3, Range 2)']}
    brawl = besm(bomber, {"name": "Friend", "side": "us"}, {"name": "Foe"})
    assert "Bomb" not in harm_by_weapon(fracas.simulate(brawl, 20))


def test_lingering_harm_is_credited_to_its_weapon():
    """It deals 24 and then a fifth of that in the next round. A hit is certain."""
    torch = {"name": "Torch", "acv": 19, "weapons": ['Weapon Level 2 "Brand" (Continuing)']}
    scenario = besm(torch, {"name": "Straw", "health": 900})

    def once(turn):
        return turn.foes if turn.time == 1 and turn.me.name == "Torch" else None

    (mean,) = harm_by_weapon(fracas.simulate(scenario, 5, tactics=once, limit=4)).values()
    assert mean in (24 + 4, 24 + 5)


def test_margins_are_those_of_the_textbook():
    # Wilson's interval for 50 in 100 is 0.4038 to 0.5962, and for 0 in 100 it reaches 0.0370.
    assert margin_of(Fraction(1, 2), 100) == pytest.approx(0.0962, abs=1e-4)
    assert margin_of(Fraction(0), 100) == pytest.approx(0.0370, abs=1e-4)
    assert mean_of(1 + 3, 1 + 9, 2) == (2, pytest.approx(1.96))


def test_one_fight_claims_no_margin_for_a_mean():
    assert fracas.simulate(fracas.example("besm"), 1).to_dict()["margins"]["length"] is None


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"fights": 0}, "fights: should be a whole number"),
        ({"fights": 10**9}, "over the limit"),
        ({"seed": "seven"}, "seed: should be a whole number"),
        ({"limit": 10**6}, "limit: over the limit"),
        ({"tactics": "focsu"}, 'Did you mean "focus"'),
        ({"tactics": {"Orge": "best"}}, 'Did you mean "Ogre"'),
        ({"tactics": 3}, "is no tactic"),
        ({"tactics": lambda turn: turn.foes[0].name}, "Return one of turn.foes"),
        ({"tactics": lambda turn: turn.me}, "tactic chose"),
    ],
)
def test_bad_input_is_refused(arguments, complaint):
    with pytest.raises(fracas.InvalidInput, match=complaint):
        fracas.simulate(outnumbered(), **arguments)


def test_a_passenger_is_as_far_from_a_foe_as_its_vehicle_is():
    seen = []
    cart = {"name": "Cart", "side": "us", "speed": 30}
    scenario = besm(cart, {"name": "Rider", "side": "us", "aboard": "Cart"}, {"name": "Post"}, distance=100)
    tactics = {"Cart": "focus", "Post": lambda _: None, "Rider": lambda t: seen.append(t.foes[0].distance)}
    fracas.simulate(scenario, 1, tactics=tactics, limit=2)
    # The cart has moved once or twice by the rider's second turn.
    assert seen[1] in (70, 40)
