import pytest

from fracas import InvalidInput
from fracas.service.pages.drafts import Draft
from fracas.service.pages.sides import Sides


@pytest.fixture
def draft():
    combatants = [
        {"name": "Ash", "side": "crew", "engaged_with": ["birch"]},
        {"name": "Birch", "side": "Rebels", "ranges": {"Cedar": "long"}},
        {"name": "Cedar", "side": "CREW"},
    ]
    return Draft({"game": "starwars", "combatants": combatants})


def test_a_side_can_change_its_own_capitals(draft):
    Sides(draft).rename(0, "Crew")
    assert draft.sides() == {"Crew": [0, 2], "Rebels": [1]}


@pytest.mark.parametrize(
    ("name", "cause"),
    [("rebels", 'called "Rebels"'), ("Re-bels", "called"), (" ", "a name"), ("x" * 201, "200")],
)
def test_a_name_that_will_not_do_is_refused(draft, name, cause):
    with pytest.raises(InvalidInput, match=cause):
        Sides(draft).rename(0, name)
    assert list(draft.sides()) == ["crew", "Rebels"]


def test_sheets_follow_those_whom_they_name(draft):
    draft.revise(1, draft.combatants[1] | {"name": "Beech"})
    assert draft.combatants[0]["engaged_with"] == ["Beech"]
    sides = Sides(draft)
    sides.remove(0)
    assert draft.combatants == [{"name": "Beech", "side": "Rebels"}]
    assert sides.names == ["Rebels", "foes"]


def test_a_newcomer_names_nobody_who_is_absent(draft):
    draft.add({"name": "Elm", "engaged_with": ["Oak", "Ash"]}, "Rebels")
    assert draft.combatants[-1]["engaged_with"] == ["Ash"]
