from fractions import Fraction

import pytest

from fracas.core.names import clean_text, name_key, stat_line
from fracas.core.wording import percent


@pytest.mark.parametrize(
    ("one", "other"),
    [("Armour Rating", "armor_rating"), ("DEFENCE-edge", "defense edge"), ("Auto–ﬁre", "autofire")],
)
def test_spellings_that_match(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize(("one", "other"), [("pi-", "pi"), ("pi+", "pi"), ("-2", "2")])
def test_a_sign_is_kept(one, other):
    assert name_key(one) != name_key(other)


def test_a_line_pasted_from_a_pdf():
    assert clean_text("“Heavy\u00a0riﬂe”\n6d×2, −1, Auto-\nfire") == '"Heavy rifle" 6dx2, -1, Autofire'
    assert (
        clean_text("Dam-\nage 9; Slow-\nFiring 1; 2d pi-\nrcl 2") == "Damage 9; Slow-Firing 1; 2d pi- rcl 2"
    )


def test_a_damage_type_at_the_end_of_a_line_keeps_its_sign():
    assert clean_text("2d pi-\nex") == "2d pi- ex"


def test_only_certainty_is_shown_as_certain():
    tiny = Fraction(1, 10**30)
    assert [percent(p) for p in (0, tiny, Fraction(2, 3), 1 - tiny, 1)] == [
        "0%",
        "<0.1%",
        "66.7%",
        ">99.9%",
        "100%",
    ]


@pytest.mark.parametrize(
    "pasted",
    [
        "{},",
        "{};",
        "{}*",
        "{} [1]",
        "{}[1, 2].",
        "• {}",
        "- {}",
        "1. {}",
        "\u200e{}\u200f",
        "\u202a{}\u202c;",
    ],
)
def test_a_stat_line_loses_the_marks_that_came_with_it(pasted):
    assert stat_line(pasted.format("Ax (Damage 5; Range [Short])")) == "Ax (Damage 5; Range [Short])"


@pytest.mark.parametrize("line", ["4d cr ex [2d]", "-1 damage", "1.5d cr", "2d pi-"])
def test_a_stat_line_keeps_its_own_figures(line):
    assert stat_line(line) == line
