"""In each game, a duel that is solved here without Fracas agrees with its simulation."""

from fractions import Fraction

import icepool
import pytest
from icepool import d6

import fracas

FIGHTS = 1_500
HALF = Fraction(1, 2)


def attacks_needed(harm, enough):
    """The chance of each number of attacks being the first to do that much in all."""
    needed, total, before = {}, icepool.Die([0]), 0
    for count in range(1, 60):
        total = (total + harm).map(lambda taken: min(taken, enough))
        now = total.probability(enough)
        needed[count], before = now - before, now
    assert before > 0.9999
    return needed


def race(red, blue, red_takes_a_tie, blue_takes_a_tie):
    """Each side's chance to win, and the mean length, from when each would land its last blow."""
    both = [(one, other, float(p) * float(q)) for one, p in red.items() for other, q in blue.items()]
    tie = sum(chance for one, other, chance in both if one == other)
    wins = {
        "Red": sum(chance for one, other, chance in both if one < other) + tie * red_takes_a_tie,
        "Blue": sum(chance for one, other, chance in both if one > other) + tie * blue_takes_a_tie,
    }
    return wins, sum(min(one, other) * chance for one, other, chance in both)


def goes_first(one, other):
    return (one > other).probability(True) + (one == other).probability(True) * HALF


def star_wars():
    ability = [(0, 0), (1, 0), (1, 0), (2, 0), (0, 1), (0, 1), (1, 1), (0, 2)]
    green = icepool.Die([successes for successes, _ in ability])
    purple = icepool.Die([0, 1, 2, 0, 0, 0, 0, 1])
    # Advantage only breaks a tie in successes.
    initiative = icepool.Die([100 * successes + advantage for successes, advantage in ability])

    def wounds(agility, damage):
        return (agility @ green - purple).map(lambda net: damage + net - 2 if net > 0 else 0)

    def rival(name, agility, willpower, damage):
        weapon = {"name": "Gun", "skill": "Ranged (Light)", "damage": damage, "range": "short"}
        figures = {"agility": agility, "willpower": willpower, "soak": 2, "wound_threshold": 10}
        return {"name": name, "type": "rival", "weapons": [weapon], **figures}

    first = goes_first(4 @ initiative, 1 @ initiative)
    solved = race(attacks_needed(wounds(2, 7), 11), attacks_needed(wounds(3, 5), 11), first, 1 - first)
    return {"game": "starwars", "combatants": [rival("Red", 2, 4, 7), rival("Blue", 3, 1, 5)]}, solved


def besm():
    def damage(acv, dcv, amount):
        return (2 @ d6 + acv >= 2 @ d6 + dcv).if_else(amount, 0)

    red = {"name": "Red", "acv": 7, "dcv": 4, "health": 40, "weapons": ["Weapon Level 2"]}
    blue = {"name": "Blue", "acv": 4, "dcv": 6, "health": 30, "weapons": ["Weapon Level 4"]}
    first = goes_first(2 @ d6 + 7, 2 @ d6 + 4)
    needs = attacks_needed(damage(7, 6, 2 * 5 + 7 - 5), 30), attacks_needed(damage(4, 4, 4 * 5 + 4), 40)
    return {"game": "besm", "combatants": [red, blue | {"armour_rating": 5}]}, race(*needs, first, 1 - first)


def gurps():
    """Any wound is six times HP, which kills outright. A roll of 3 or 4 cannot be dodged.

    At these skills and Dodges, no option is better than a plain attack.
    """

    def kills(skill, dodge):
        return (3 @ d6).map(lambda roll: 1 if roll <= 4 else 0 if roll > skill else (3 @ d6 > dodge) * 1)

    def duellist(name, x, skill, **fields):
        weapons = [f"Maul: 6dx10 cr; reach 1; parry no; skill {skill}"]
        return {"name": name, "at": [x, 0], "weapons": weapons, "retreats": False, **fields}

    both = [duellist("Red", 0, 9, dodge=9, basic_speed=6), duellist("Blue", 1, 12, dodge=10)]
    solved = race(attacks_needed(kills(9, 10), 1), attacks_needed(kills(12, 9), 1), 1, 0)
    return {"game": "gurps", "combatants": both, "rules": {"critical_tables": False}}, solved


def counts():
    """Half of all blows miss. Those that fall on one Count land together, so both may go out."""

    def last_blow(effort):
        return {effort * count: p for count, p in attacks_needed(icepool.Die([0, effort]), 4).items()}

    arms = {"Red": "sword", "Blue": "dagger"}
    both = [{"name": name, "prowess": 5, "pain_limit": 4, "weapons": [arm]} for name, arm in arms.items()]
    scenario = {"game": "counts", "rules": {"lots": {"miss": 1, "0": 1}}, "combatants": both}
    return scenario, race(last_blow(4), last_blow(2), 0, 0)


@pytest.mark.parametrize("duel", [star_wars, besm, gurps, counts])
def test_a_solved_duel_agrees_with_its_simulation(duel):
    scenario, (wins, length) = duel()
    result = fracas.simulate(scenario, FIGHTS)
    # Half as wide again as a 95% margin is three standard errors.
    for side, share in result.wins.items():
        assert float(share) == pytest.approx(wins[side], abs=1.5 * result.margin(share))
    assert float(result.draws) == pytest.approx(1 - sum(wins.values()), abs=1.5 * result.margin(result.draws))
    assert result.length.value == pytest.approx(length, abs=1.5 * result.length.margin)
    assert result.down["Red"] == 1 - result.wins["Red"]


@pytest.mark.parametrize("duel", [star_wars, besm, gurps, counts])
def test_writing_the_sides_the_other_way_round_changes_nothing(duel):
    scenario, (wins, _) = duel()
    result = fracas.simulate(scenario | {"combatants": scenario["combatants"][::-1]}, FIGHTS, seed=2)
    for side, share in result.wins.items():
        assert float(share) == pytest.approx(wins[side], abs=1.5 * result.margin(share))
