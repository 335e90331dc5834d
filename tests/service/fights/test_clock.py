"""Several people at one fight with a clock."""

import pytest

import fracas
from fracas.service.fights.preview import preview
from tests.games.counts.table import fighter, scene


@pytest.fixture
def fight(tmp_path):
    heroes = [fighter("Archer", "bow", "dagger", side="a"), fighter("Guard", "sword", side="a")]
    return fracas.new_fight(scene(*heroes, fighter("Raider", "sword")), tmp_path / "gate.fight", seed=1)


@pytest.fixture
def archer(fight):
    """The archer's player, with a shot ready."""
    fight.act("ready", {"who": "Archer"})
    fight.act("next")
    return fight.as_player("Archer")


def test_even_the_last_to_declare_may_not_run_the_clock(fight):
    fight.act("attack", {"attacker": "Raider"})
    fight.act("attack", {"attacker": "Archer"})
    guard = fight.as_player("Guard")
    assert guard.show().actors == ("Guard",)
    assert not guard.show().can_next
    assert not {"next", "advance"} & {offer.id for offer in guard.actions()}
    with pytest.raises(fracas.NotAllowed, match="only the game master may run the clock"):
        guard.act("next")
    assert fight.show().round == 0


def test_the_game_master_is_asked_for_a_foe_at_whom_a_player_looses(fight, archer):
    archer.act("loose", ask=True)
    with pytest.raises(fracas.NotAllowed):
        archer.answer("none")
    assert fight.show().waiting.question.name == "defense:Raider"
    fight.answer("none")
    archer.answer("none")
    assert fight.show().waiting.question.name == "mettle:Raider"
    assert fight.answer("out").combatants["Raider"].defeated


def test_everyone_sees_a_held_shot_and_the_action_that_uses_it(fight, archer):
    for viewer in (fight, archer, fight.as_player("Raider"), fight.as_screen()):
        combatants = viewer.show().combatants
        assert (combatants["Archer"].readied, combatants["Guard"].readied) == (
            ("loose", "holds a shot"),
            None,
        )
    archer.act("loose")
    assert fight.show().combatants["Archer"].readied is None


@pytest.mark.parametrize(
    ("action", "fields", "loses"),
    [
        ("attack", {}, True),
        ("attack", {"weapon": "dagger"}, True),
        ("ready", {}, True),
        ("declare", {"what": "bar the gate", "counts": 2}, True),
        ("move", {"to": "bowshot", "counts": 2, "faster_than_stride": True}, True),
        ("move", {"to": "bowshot", "counts": 2}, False),
        ("wait", {}, False),
        ("aim", {}, False),
    ],
)
def test_an_action_that_loses_the_shot_says_so_before_and_after(fight, archer, action, fields, loses):
    seen = preview(fight.path, archer.viewer, action, fields)
    assert seen.warning == ("Archer holds a shot, and this gives it up." if loses else None)
    assert seen.first_step == (("loose", {}) if loses else None)
    assert ("Archer gives up the shot." in archer.act(action, fields).summary) == loses
    assert (fight.show().combatants["Archer"].readied is None) == loses


def test_a_defender_is_told_that_a_maneuver_loses_the_shot(fight, archer):
    fight.act("attack", {"attacker": "Raider"})
    options = fight.act("next", ask=True).question.options
    assert options["active"] == "Defend actively, and lose the held shot"
    assert "shot" not in options["none"]


def test_all_who_declare_at_once_are_taken(fight):
    seen = {"revision": fight.revision, "simultaneous": True}
    fight.as_player("Archer").act("ready", **seen)
    fight.as_player("Guard").act("attack", **seen)
    fight.act("attack", {"attacker": "Raider"}, **seen)
    assert [each.time for each in fight.show().coming] == [4, 4, 4]


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda fight: fight.act("wait", {"who": "Guard"}),
        lambda fight: fight.act("next"),
        lambda fight: fight.act("heal", {"who": "Raider", "pain": 1}),
        lambda fight: fight.undo(),
        lambda fight: (fight.undo(), fight.act("wait", {"who": "Raider"})),
    ],
    ids=["its own action", "the clock", "a ruling", "an undo", "an undo and a declaration"],
)
def test_any_other_change_makes_a_declaration_stale(fight, meanwhile):
    fight.act("wait", {"who": "Archer"})
    fight.act("wait", {"who": "Raider"})
    seen = fight.revision
    meanwhile(fight)
    with pytest.raises(fracas.StaleRevision):
        fight.as_player("Guard").act("attack", revision=seen, simultaneous=True)


def test_a_stale_revision_is_refused_unless_asked_and_where_the_actor_is_not_named(fight):
    seen = fight.revision
    fight.act("attack", revision=seen, simultaneous=True)
    for action, simultaneous in (("attack", True), ("next", True)):
        with pytest.raises(fracas.StaleRevision):
            fight.act(action, revision=seen, simultaneous=simultaneous)
    with pytest.raises(fracas.StaleRevision):
        fight.as_player("Guard").act("attack", revision=seen)
