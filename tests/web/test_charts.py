from fractions import Fraction

from fracas.web.charts import binned

HALF = Fraction(1, 2)


def test_close_amounts_keep_their_gaps():
    assert binned([{0: HALF, 2: HALF}, {1: 1}]) == (["0", "1", "2"], [[HALF, 0, HALF], [0, 1, 0]])


def test_a_few_scattered_amounts_get_a_bar_each():
    assert binned([{0: HALF, 500: HALF}]) == (["0", "500"], [[HALF, HALF]])


def test_a_wide_spread_is_binned_and_loses_nothing():
    labels, (heights,) = binned([dict.fromkeys(range(100), Fraction(1, 100))])
    assert labels[:2] == ["0–2", "3–5"]
    assert sum(heights) == 1


def test_a_thin_tail_shares_the_last_bar():
    labels, (heights,) = binned([{0: HALF, 5: HALF - Fraction(1, 1000), 30: Fraction(1, 1000)}])
    assert (labels[-1], heights[-1]) == ("5+", HALF)
