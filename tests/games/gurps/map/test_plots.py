from itertools import combinations

from matplotlib.text import Text

import fracas
from fracas.service.plots.attacks import attack_figure, odds_figure
from tests.games.gurps.table import person, scene, wall


def labels(figure):
    figure.draw_without_rendering()
    return {each.get_text(): each for each in figure.axes[0].texts if each.get_text()}


def test_the_odds_map_gives_each_ones_chance_and_no_label_hides_another():
    crowd = [person(f"Guard {n}", (10 + n % 2, n // 2)) for n in range(4)]
    found = labels(
        odds_figure(fracas.odds(scene("1 burn; area 9", *crowd, walls=[wall((11, 2), (9, 1), 3)])))
    )
    assert {"Guard 0\ncaught 100%", "Guard 3\ncaught 100%", "DR 3"} <= found.keys()
    boxes = [Text.get_window_extent(label) for label in found.values()]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


def test_the_attack_map_tells_harm_and_conditions():
    result = fracas.attack(scene("2 burn; HT; area 1"), dice={"attack": "8", "resist": "16"})
    assert labels(attack_figure(result)).keys() == {"Attacker", "Target\n2 HP, stunned"}
