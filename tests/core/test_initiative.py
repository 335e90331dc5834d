from itertools import permutations

from fracas.core.explained_chance import ExplainedChance
from fracas.core.initiative import highest_first


def test_ties_go_by_lot_however_the_names_were_written():
    for written in permutations({"Ann": 3, "Bo": 3, "Cy": 3, "Di": 5, "Ed": 1}.items()):
        # The third of Ann, Bo and Cy, and then the first of Ann and Bo.
        table = ExplainedChance("", {"tie": "3", "tie:2": "1"})
        assert highest_first(dict(written), "tie", table) == ["Di", "Cy", "Ann", "Bo", "Ed"]
