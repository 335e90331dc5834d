import pickle

import pytest

from fracas.core.errors import FracasError, IllegalAction, InvalidInput, Message, in_field, located
from fracas.core.scenario import read_scenario
from fracas.web.messages import worded


def error_of(**scenario):
    with pytest.raises(FracasError) as raised:
        read_scenario({"game": "counts", **scenario})
    return raised.value


def test_a_file_and_a_page_each_get_their_own_fix():
    error = error_of()
    assert str(error) == "there are no combatants. Add a [[combatants]] table for each."
    assert worded(error) == "there are no combatants. Add one to each side."


def test_a_warning_that_several_share_is_given_once():
    combatants = [{"name": "Ann"}, {"name": "Bo", "at": [5, 5]}, {"name": "Cy"}]
    assert list(map(worded, read_scenario({"game": "gurps", "combatants": combatants}).warnings)) == [
        "Ann: has no place on the map, and is lined up with its side. The same goes for Cy."
    ]


def test_a_missing_field_is_named_as_its_form_labels_it():
    error = error_of(combatants=[{}])
    assert (str(error), error.field) == ("combatant 1: name: is missing. Add it.", "name")
    assert worded(error) == "combatant 1: Name: this is needed. Fill it in."
    assert worded(error, place=False) == "this is needed. Fill it in."


def test_the_innermost_field_is_the_one_that_an_error_concerns():
    with pytest.raises(InvalidInput) as raised, located("[attack]"), in_field("weapon"):
        raise InvalidInput("is too far.", field="max_range")
    assert (raised.value.place, raised.value.field) == ("[attack]: weapon: max_range", "max_range")
    assert worded(raised.value) == "Attack: Weapon: Max range: is too far."


def test_a_field_in_a_message_is_labelled_and_a_users_text_is_not():
    assert worded('"my `big_gun`" needs `auto_fire`.') == '"my `big_gun`" needs “Auto fire”.'
    assert worded("Use `set-harm`.") == "Use “Set harm”."


def test_both_fixes_come_back_from_another_process():
    reason = Message("It is not your turn.", typed="Go on with next.", on_page="Wait.")
    error = pickle.loads(pickle.dumps(IllegalAction(reason, field="who")))
    assert (str(error), error.field) == ("who: It is not your turn. Go on with next.", "who")
    assert worded(error.cause) == "It is not your turn. Wait."
