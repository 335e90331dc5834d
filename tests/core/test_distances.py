from random import Random

from fracas.core.distances import Distances


def test_a_crowd_keeps_the_latest_distance_of_each_pair():
    dice, names = Random(1), [f"Fighter {number}" for number in range(40)]
    distances, expected = Distances(), {}
    for _ in range(60):
        who, *others = dice.sample(names, 15)
        moves = {name: dice.randrange(4) for name in others}
        earlier, was = distances, dict(expected)
        distances = distances.moved(who, moves)
        expected |= {tuple(sorted((who, name))): apart for name, apart in moves.items()}
        assert (dict(distances.pairs), dict(earlier.pairs)) == (expected, was)
        stated = {name: expected.get(tuple(sorted((who, name)))) for name in names}
        assert distances.stated_from(who) == {name: far for name, far in stated.items() if far is not None}
    assert len(expected) > 400
