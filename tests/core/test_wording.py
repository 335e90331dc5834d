from fracas.core.wording import counted


def test_a_count_is_written_in_full():
    assert [counted(n, "wound") for n in (1, 2.5, 1_234_567)] == ["1 wound", "2.5 wounds", "1234567 wounds"]
