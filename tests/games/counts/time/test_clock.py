import pytest

import fracas
from fracas.core.agenda import agenda
from fracas.core.errors import IllegalAction
from tests.games.counts.table import apart, bout, fighter, pains, standing


def test_the_clock_jumps_from_one_resolution_to_the_next():
    fight = bout(fighter("Ogre", "battle axe"), fighter("Thief", "dagger"))
    assert fight.do("attack").summary == "Ogre attacks Thief with the battle axe, due on Count 6."
    assert fight.actors == ["Thief"]
    fight.do("attack")
    assert [(who, entry.when.time) for who, entry in agenda(fight.fight)] == [("Thief", 2), ("Ogre", 6)]
    assert pains(fight) == {"Ogre": 0, "Thief": 0}
    assert fight.next().summary.startswith("Count 2. Thief hits Ogre.")
    assert fight.actors == ["Thief"]
    assert "Thief declared nothing" in fight.next().explanation
    assert (fight.fight.time, pains(fight)) == (6, {"Ogre": 2, "Thief": 6})


def test_two_fighters_fell_each_other_on_one_count():
    fight = bout(fighter("A", "sword", pain_limit=4), fighter("B", "handaxe", pain_limit=4))
    fight.do("attack")
    fight.do("attack")
    assert "A hits B. B hits A." in fight.next().summary
    assert standing(fight) == []


def test_one_who_is_out_never_lands_the_slower_blow():
    fight = bout(fighter("A", "sword", pain_limit=3), fighter("B", "sword"))
    fight.do("attack")
    fight.do("attack", effort=3)
    fight.next()
    assert not agenda(fight.fight)
    with pytest.raises(IllegalAction, match="A is out of the fight"):
        fight.do("attack", attacker="A")
    with pytest.raises(IllegalAction, match="already out"):
        fight.do("attack", attacker="B")


def test_two_blows_on_one_count_call_for_one_test():
    fight = bout(fighter("A", "sword", side="x"), fighter("B", "sword", side="x"), fighter("C"))
    fight.do("attack")
    fight.do("attack")
    report = fight.next(dice={"mettle": "out"})
    assert report.explanation.count("Test Your Mettle") == 1
    assert (pains(fight)["C"], standing(fight)) == (8, ["A", "B"])


def test_a_blow_at_one_who_has_since_fallen_is_wasted():
    fight = bout(
        fighter("A", "dagger", side="x"), fighter("B", "sword", side="x"), fighter("C", pain_limit=1)
    )
    fight.do("attack")
    fight.do("attack")
    fight.next()
    assert "finds C already down" in fight.next().summary
    assert pains(fight)["C"] == 2


def test_one_action_at_a_time_unless_it_is_abandoned():
    fight = bout(fighter("A", "sword"), fighter("B"))
    fight.do("declare", what="bar the gate", counts=7)
    with pytest.raises(IllegalAction, match="until Count 7"):
        fight.do("attack", attacker="A")
    fight.do("abandon", who="A")
    fight.do("attack", attacker="A")
    assert [entry.when.time for _, entry in agenda(fight.fight)] == [4]


def test_an_overruled_declaration_replaces_the_last():
    fight = bout(fighter("A", "sword"), fighter("B"))
    fight.do("attack")
    fight.take(fight.order("attack", attacker="A", effort=9))
    fight.next()
    assert (fight.fight.time, pains(fight)["B"]) == (9, 9)


def test_any_other_action_takes_its_stated_counts():
    fight = bout(fighter("A"), fighter("B"))
    fight.do("declare", what="bar the {gate}", counts=7)
    assert fight.next().summary == "Count 7. A finishes: bar the {gate}."


def test_with_nothing_declared_one_count_passes():
    fight = bout(fighter("A"), fighter("B"))
    fight.next()
    assert (fight.fight.time, fight.actors) == (1, ["A", "B"])


def test_advance_stops_between_resolutions_and_never_passes_one():
    fight = bout(fighter("A", "sword"), fighter("B"))
    fight.do("attack")
    fight.do("advance", counts=3)
    assert (fight.fight.time, pains(fight)["B"]) == (3, 0)
    fight.do("advance", counts=10)
    assert (fight.fight.time, pains(fight)["B"]) == (4, 4)


def test_one_who_waits_may_still_declare():
    fight = bout(fighter("A", "sword"), fighter("B"))
    fight.do("wait", counts=9)
    assert fight.actors == ["B"]
    fight.do("attack", attacker="A")
    fight.next()
    assert not agenda(fight.fight)


def test_the_defender_chooses_when_the_blow_falls_and_it_is_free():
    fight = bout(fighter("A", "dagger"), fighter("B", "sword"))
    fight.do("attack")
    fight.do("attack")
    assert "A misses B." in fight.next(dice={"defense:B": "active"}).summary
    assert fight["B"].due[0].when.time == 4


def test_a_house_rule_makes_defending_cost_counts():
    fight = bout(
        fighter("A", "dagger"), fighter("B", "sword", defends="active"), rules={"maneuver_counts": 3}
    )
    fight.do("attack")
    fight.do("attack")
    assert "by house rule, defending sets B back 3 Counts" in fight.next().explanation
    assert fight["B"].due[0].when.time == 7
    fight.do("abandon", who="B")
    fight.do("attack", attacker="A")
    fight.next()
    assert (fight.actors, fight["B"].due[0].when.time) == (["A"], 7)
    with pytest.raises(IllegalAction, match="cannot be abandoned"):
        fight.do("abandon", who="B")


def test_moving_takes_the_counts_that_the_table_states():
    fight = bout(fighter("A", "sword"), fighter("B"), distance="flight")
    with pytest.raises(fracas.FracasError, match="do not say how long a move takes"):
        fight.do("move")
    assert "by house rule, it takes 5 Counts" in fight.do("move", to="bowshot", counts=5).explanation
    assert apart(fight, "A", "B") == "Flight"
    assert fight.next().summary == "Count 5. A moves, and is at Bowshot from B."


def test_a_house_rule_prices_each_distance():
    fight = bout(fighter("A"), fighter("B"), distance="bowshot", rules={"move_counts": 3})
    assert fight.do("move").facts["counts"] == 6
    with pytest.raises(IllegalAction, match="already at Bowshot"):
        fight.do("move", who="B", to="bowshot")


@pytest.mark.parametrize(
    ("one", "other", "end"),
    [
        ("spear's reach", "spear's reach", "Spear's Reach"),
        ("arm's reach", "spear's reach", "Arm's Reach"),
        ("spear's reach", "flight", "Bowshot"),
        ("flight", "spear's reach", "Bowshot"),
    ],
)
def test_moves_on_one_count_apply_together(one, other, end):
    fight = bout(fighter("A"), fighter("B"), distance="bowshot")
    fight.do("move", to=one, counts=2)
    fight.do("move", to=other, counts=2)
    fight.next()
    assert apart(fight, "A", "B") == end


def test_one_who_was_closing_in_does_not_back_off():
    fight = bout(fighter("A"), fighter("B"), distance="bowshot")
    fight.do("move", counts=2)
    fight.do("move", to="spear's reach", counts=3)
    fight.next()
    fight.next()
    assert apart(fight, "A", "B") == "Arm's Reach"


@pytest.mark.parametrize(("counts", "hurt"), [(3, 0), (4, 4)])
def test_stepping_back_escapes_a_blow_only_if_it_is_sooner(counts, hurt):
    fight = bout(fighter("A", "sword"), fighter("B"))
    fight.do("attack")
    fight.do("move", to="spear's reach", counts=counts)
    fight.until_turn_of("A")
    assert pains(fight)["B"] == hurt


def test_the_table_records_mettle_and_eases_pain():
    fight = bout(fighter("A", "sword"), fighter("B", pain=9, pain_limit=9))
    assert standing(fight) == ["A"]
    fight.do("mettle", who="B", result="holds")
    assert standing(fight) == ["A", "B"]
    fight.do("heal", who="B", pain=20)
    fight.do("mettle", who="B", result="out")
    assert (standing(fight), pains(fight)["B"]) == (["A"], 0)


def test_a_blow_at_one_who_was_removed_from_the_fight_is_wasted():
    fight = bout(fighter("A", "spear"), fighter("B"), fighter("C"))
    fight.do("attack")
    fight.fight = fight.fight._replace(combatants=fight.fight.combatants.without("B"))
    assert "its target or its weapon gone" in fight.next().summary


def test_an_attack_cannot_set_the_distance_in_a_fight():
    fight = bout(fighter("A", "bow"), fighter("B"))
    assert "only a move changes that" in fight.do("attack", distance="flight").explanation
    assert apart(fight, "A", "B") == "Arm's Reach"
