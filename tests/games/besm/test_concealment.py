"""Other sides are not told who makes an Inconspicuous attack, or that a Trap is laid."""

import json

import pytest

import fracas
from tests.games.besm.table import arm, extra, scene

SURE = {"attack": 12, "defence": 2}
ORDER = {"initiative:Ace": 12, "initiative:Foe": 7, "initiative:Pal": 2}


def begin(*weapons, path=None, **ace):
    scenario = scene(ace={"weapons": list(weapons), **ace}, foe={"health": 500}, others=[extra("Pal", "us")])
    return fracas.new_fight(scenario, path, seed=1, dice=ORDER)


def dart(traits=""):
    return arm(f"Inconspicuous, {traits}", name="Dart")


def outsiders(fight):
    return fight.as_player("Foe"), fight.as_screen()


def last(viewer):
    return viewer.log(last=1).entries[0]


def assert_untold(fight, *words):
    """The weapon is named nowhere, and nothing is shown on the attacker or as coming for it."""
    for viewer in outsiders(fight):
        view = viewer.show()
        told = json.dumps([view.to_dict(), viewer.log().to_dict()]) + str(view) + viewer.log().to_markdown()
        assert not [word for word in words if word in told]
        assert not view.combatants["Ace"].conditions
        assert "Ace" not in [each.who for each in view.coming]
        for entry in viewer.log().entries[1:]:
            assert "Ace" not in json.dumps([entry.actor, [step.text for step in entry.report.steps]])
            assert "Ace" not in entry.summary.replace("It is Ace's turn.", "")


def test_only_the_attackers_side_is_told_who_made_an_inconspicuous_attack(tmp_path):
    begin(dart("; Deplete"), path=tmp_path / "a.fight").act("attack", dice=SURE)
    fight = fracas.open_fight(tmp_path / "a.fight")
    for viewer in outsiders(fight):
        entry = last(viewer)
        assert (entry.summary, entry.actor) == ("Someone hits Foe. Foe is hurt.", None)
        assert "Ace" not in json.dumps(entry.to_dict())
        assert "Pal" not in entry.report.combatants
    assert last(fight.as_player("Foe")).report.combatants["Foe"].harm["health"] == 21
    assert "minor obstacle on the defence" in last(fight.as_player("Foe")).report.explanation
    friend = last(fight.as_player("Pal"))
    assert (friend.summary[:13], friend.actor, friend.action) == ("Ace hits Foe.", "Ace", "attack")
    assert last(fight).summary.startswith("Ace hits Foe for 21 Health.")


def test_an_ordinary_attack_names_its_attacker():
    fight = begin(arm())
    fight.act("attack", dice=SURE)
    assert [last(viewer).actor for viewer in outsiders(fight)] == ["Ace", "Ace"]


def test_a_waiting_attack_does_not_name_the_attacker():
    fight = begin(dart())
    fight.act("attack", ask=True)
    foe = fight.as_player("Foe")
    for refused in (lambda: foe.answer(7), lambda: foe.act("check")):
        with pytest.raises(fracas.FracasError, match="the game master"):
            refused()
    assert foe.show().summary == "Round 1. Waiting for the game master."
    assert fight.as_player("Ace").show().waiting.yours
    for _ in ("attack", "defence"):
        assert not any("Ace" in json.dumps(each.show().waiting.to_dict()) for each in outsiders(fight))
        fight.answer(7)


@pytest.mark.parametrize(
    ("traits", "dice"),
    [
        ("Continuing 2", SURE),
        ("Continuing: hourly", SURE),
        ("Contagious", SURE | {"contagious": 2}),
        ("Homing 2: heat", {"attack": 5, "defence": 7}),
        ("Duration, Helper, Vampiric 4; Charges, Fieldless", SURE),
        ("; Stoppable", {"attack": 12}),
        ("; Unreliable", {"attack": 2}),
    ],
)
def test_nothing_that_follows_gives_the_attacker_away(traits, dice):
    fight = begin(dart(traits), arm("Continuing, Linked: Dart", name="Venom"), force_field=1)
    fight.act("attack", dice=dice)
    assert "Dart" in str(fight.as_player("Pal").show())
    for _ in range(6):
        assert_untold(fight, "Dart", "Venom")
        fight.act("next")
    fight.act("pass-time", {"days": 1})
    assert_untold(fight, "Dart", "Venom")


def test_the_victim_sees_that_something_is_coming():
    fight = begin(dart("Continuing"))
    fight.act("attack", dice=SURE)
    assert fight.as_player("Foe").show().coming[0].what == "An unseen attack bites"
    assert fight.as_player("Pal").show().coming[0].what == "Dart bites"


@pytest.mark.parametrize("throw", [{}, {"distance": 10}])
def test_a_trap_is_hidden_until_it_is_sprung(throw):
    fight = begin(arm("Trap, Range 2, Duration; Activation, Charges", name="Mine"))
    fight.act("prepare")
    for _ in range(3):
        assert_untold(fight, "Mine", "Trap", "trap")
        fight.act("next")
    fight.act("set-trap", throw, dice={"attack": 2} if throw else {})
    assert_untold(fight, "Mine", "Trap", "trap")
    assert last(fight.as_screen()).summary == "Nothing is seen to happen."
    assert "Mine" in last(fight.as_player("Pal")).summary
    fight.act("spring-trap", {"owner": "Ace", "targets": ["Foe"]})
    assert last(fight.as_screen()).summary.startswith("Mine lies in the path of Foe.")


@pytest.mark.parametrize(
    ("traits", "dice"),
    [("Flare", {"flare": 4}), ("Tangle 2", {}), ("; Unreliable 3", {"attack": 3})],
)
def test_a_step_for_everyone_repeats_no_figure_from_a_hidden_one(traits, dice):
    fight = begin(arm(traits))
    fight.act("attack", dice={"attack": 12} | dice)
    assert not [step for step in last(fight.as_screen()).report.steps if any(map(str.isdigit, step.text))]
