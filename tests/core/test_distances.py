import pickle
from itertools import combinations
from random import Random

import pytest

from fracas.core.distances import Distances

FOES, FRIENDS = 3, 1


def crowd(size):
    return tuple(f"Fighter {number}" for number in range(size)), tuple("ABC"[n % 3] for n in range(size))


def pair(one, other):
    return tuple(sorted((one, other)))


def test_a_crowd_keeps_the_latest_distance_of_each_pair():
    dice, (names, _) = Random(1), crowd(30)
    distances, expected = Distances(), {}
    for _ in range(100):
        who, *others = dice.sample(names, 15)
        moves = {name: dice.randrange(4) for name in others}
        earlier, was = distances, dict(expected)
        distances = distances.moved(who, moves, names)
        expected |= {pair(who, name): apart for name, apart in moves.items()}
        assert (dict(distances.pairs), dict(earlier.pairs)) == (expected, was)
        near = [name for name in sorted(names) if expected.get(pair(who, name), 9) <= 1]
        assert distances.stated_within(who, 1) == near
    assert len(distances.pairs) == len(expected) > 400
    assert dict(pickle.loads(pickle.dumps(distances)).pairs) == expected
    joined = distances.moved("Newcomer", {names[0]: 2}, (*names, "Newcomer"))
    assert dict(joined.pairs) == expected | {(names[0], "Newcomer"): 2}


@pytest.mark.parametrize("size", [6, 30])
def test_a_move_puts_each_of_the_others_where_the_rule_says(size):
    def rule(was, to_mark, is_friend):
        return min(was, to_mark) if is_friend else (was + to_mark + 0.5) % 4

    dice, (names, sides) = Random(2), crowd(size)
    side = dict(zip(names, sides, strict=True))
    usual = {pair(a, b): FRIENDS if side[a] == side[b] else FOES for a, b in combinations(names, 2)}
    distances, expected = Distances(FOES, FRIENDS), dict(usual)
    for _ in range(40):
        (who, mark), apart = dice.sample(names, 2), dice.randrange(4)
        for name in set(names) - {who, mark}:
            own = pair(who, name)
            expected[own] = rule(expected[own], expected[pair(mark, name)], side[name] == side[who])
        expected[pair(who, mark)] = apart
        distances = distances.after_move(who, mark, apart, names, sides, rule)
        assert usual | dict(distances.pairs) == expected
        near = [name for name in names if name != mark and expected[pair(mark, name)] <= 1.5]
        assert distances.within(mark, 1.5, names, sides) == near
