import pytest

from fracas.core.registry import find_game
from fracas.web.forms.conversions import converted
from fracas.web.forms.field_types import table_type


def switched(game, field, value):
    type = table_type(find_game(game).sheet).fields[field]
    form = type.variant_for(value)
    return converted(value, form, next(each for each in type.variants if each is not form))


@pytest.mark.parametrize(
    ("game", "field", "value", "expected", "remarked"),
    [
        ("starwars", "skills", {"Melee": 2, "Cool": 1}, ["Melee", "Cool"], True),
        ("starwars", "skills", ["Melee"], {"Melee": 1}, True),
        ("starwars", "talents", {"Lethal Blows": 2}, ["Lethal Blows 2"], False),
        ("starwars", "talents", ["Durable 2", "Durable 1"], {"Durable": 3}, False),
        ("gurps", "dr", 4, {"torso": 4}, False),
        ("gurps", "dr", {"torso": 4, "arm": 4}, 4, False),
    ],
)
def test_a_value_is_rewritten_and_says_what_that_changed(game, field, value, expected, remarked):
    new = switched(game, field, value)
    assert (new.value, bool(new.remark)) == (expected, remarked)


def test_what_the_other_form_cannot_say_is_not_converted():
    assert switched("gurps", "dr", {"torso": 4, "arm": 2}) is None
    assert switched("counts", "armor", "mail") is None
