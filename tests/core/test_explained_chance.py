import pytest

from fracas import AmbiguousInput, InvalidInput, Waiting
from fracas.core.dice import D6, Die
from fracas.core.explained_chance import EVERYONE, Ask, ExplainedChance
from fracas.core.steps import Decision, DecisionOption, Step


def roll_all(table, *names):
    return [table.roll(name, Die(1000), by="Oni") for name in names]


def dive_or_stand(table):
    options = [
        DecisionOption("dive", "Dive for cover", True),
        DecisionOption("stand", "Take it standing", False),
    ]
    return table.decide("dive:Oni", False, lambda: Decision("Dive?", options), by="Oni")


@pytest.mark.parametrize("other", ["Attack", "attack:1"])
def test_two_results_for_one_roll_are_refused(other):
    with pytest.raises(AmbiguousInput, match=f'"attack" and "{other}" name the same thing'):
        ExplainedChance("7", {"attack": "1", other: "2"})


def test_entering_one_roll_changes_no_other():
    rolled = roll_all(ExplainedChance("7"), "attack", "defence:Oni", "flare")
    assert roll_all(ExplainedChance("7", {"attack": "1"}), "attack", "defence:Oni", "flare") == [
        1,
        *rolled[1:],
    ]
    assert roll_all(ExplainedChance("8"), "attack", "defence:Oni", "flare") != rolled


def test_a_name_used_again_is_numbered():
    assert roll_all(ExplainedChance("", {"critical:2": "20", "Critical": "10"}), "critical", "critical") == [
        10,
        20,
    ]


def test_a_short_name_will_do_in_any_spelling():
    assert roll_all(ExplainedChance("", {"DEFENSE": "5"}), "defence:Oni") == [5]


def test_a_short_name_for_two_rolls_is_ambiguous():
    with pytest.raises(AmbiguousInput, match='"defence:Oni" or "defence:Imp"'):
        roll_all(ExplainedChance("", {"defence": "5"}), "defence:Oni", "defence:Imp")


def test_entered_dice_are_marked_and_unused_ones_noticed():
    table = ExplainedChance("", {"attack": "5", "critical": "5"})
    roll_all(table, "attack", "flare")
    assert [step.kind for step in table.steps] == ["entered", "rolled"]
    assert table.unused == ["critical"]


def test_a_waiting_action_says_which_dice_to_pick_up():
    with pytest.raises(Waiting) as waiting:
        ExplainedChance("", ask=EVERYONE).roll("defence:Oni", D6(2, extra=-1), by="Oni")
    question = waiting.value.question
    assert (question.name, question.by) == ("defence:Oni", "Oni")
    assert "3d6, keeping the worst 2" in question.prompt


def test_only_those_named_are_asked():
    assert dive_or_stand(ExplainedChance("", ask=Ask(decisions=True, only=("Pilot",)))) is False
    with pytest.raises(Waiting) as waiting:
        dive_or_stand(ExplainedChance("", ask=Ask(decisions=True, only=("Oni",))))
    assert (list(waiting.value.question.options), waiting.value.question.planned) == (
        ["dive", "stand"],
        "stand",
    )


def test_a_person_overrides_the_plan_or_leaves_it_be():
    assert dive_or_stand(ExplainedChance("", {"dive": "Dive"}, EVERYONE)) is True
    assert dive_or_stand(ExplainedChance("", {"dive": "auto"}, EVERYONE)) is False
    with pytest.raises(InvalidInput, match='Did you mean "stand"'):
        dive_or_stand(ExplainedChance("", {"dive": "stnd"}))


def test_a_step_keeps_its_numbers_and_is_secret_unless_it_says_otherwise():
    table = ExplainedChance("")
    table.note("Each hit", "{who} soaks {soak}", who="{soak}", soak=4)
    (step,) = table.steps
    assert (step.rule, step.text, step.values["soak"], step.shows) == ("each-hit", "{soak} soaks 4", 4, None)
    assert Step.from_dict(step.to_dict()) == step
