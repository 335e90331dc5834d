"""Fires, and what the game master's changes to conditions and harm do."""

import pytest

import fracas
from fracas.core.combatant import AgendaEntry, Condition, Phase, When
from fracas.core.gm_actions import AddCondition, CancelDue, EndCondition
from fracas.core.gm_setters import SetHarm
from fracas.games.starwars.actions.gm import HealCombatant, Repair
from tests.games.starwars.table import bout, foe, hero, minions, rifle, ship

LIT = {"attack": "1 success, 2 advantage"}


def flamer(damage, rounds, chemical=False):
    return {"damage": damage, "skill": "Ranged (Heavy)", "qualities": f"Burn {rounds}", "chemical": chemical}


def burning(one, other):
    """Both fires have caught a foe with soak 2, whose turn is next."""
    fight = bout(hero(one), hero(other, name="Friend"), foe(soak=2))
    fight.do("attack", LIT, spend="burn")
    fight.next()
    fight.do("attack", LIT, spend="burn")
    return fight


def bites(fight, turns=4, track="wounds"):
    taken = []
    for _ in range(turns):
        before = fight["Foe"].harm[track]
        fight.until_turn_of("Foe")
        taken.append(fight["Foe"].harm[track] - before)
    return taken


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        (flamer(10, 1), flamer(4, 3), [8, 2, 2, 0]),
        (flamer(4, 3), flamer(10, 1), [8, 2, 2, 0]),
        (flamer(10, 3), flamer(4, 1), [8, 8, 8, 0]),
        (flamer(6, 1), flamer(6, 2), [4, 4, 0, 0]),
        (flamer(6, 2), flamer(6, 2, chemical=True), [4, 4, 0, 0]),
        (flamer(2, 3), flamer(5, 1), [3, 0, 0, 0]),
    ],
)
def test_each_fire_keeps_its_harm_and_its_end_and_the_fiercest_bites(one, other, expected):
    fight = burning(one, other)
    assert bites(fight) == expected
    assert not fight["Foe"].conditions
    assert not fight["Foe"].due


@pytest.mark.parametrize("action", ["put-out", "jump-in-water"])
def test_an_ordinary_fire_can_be_put_out_beside_a_chemical_one(action):
    fight = burning(flamer(10, 3), flamer(4, 3, chemical=True))
    assert bites(fight, 1) == [8]
    dice = {"check": "1 success"} if action == "put-out" else None
    assert "chemical burn goes on" in fight.do(action, dice).summary
    assert bites(fight, 3) == [2, 2, 0]


def test_ending_the_fiercer_fire_leaves_the_other():
    fight = burning(flamer(4, 2), flamer(10, 2, chemical=True))
    fight.take(EndCondition(who="Foe", condition="burning", detail="chemical"))
    assert bites(fight) == [2, 2, 0, 0]


@pytest.mark.parametrize(("lit_again", "expected"), [(False, [5, 5, 0]), (True, [5, 5, 4])])
def test_a_fire_saved_by_the_first_release_goes_on(lit_again, expected):
    fight = bout(hero(flamer(8, 3)), foe())
    saved = fight["Foe"]._replace(
        conditions=(Condition("burning", When(2, Phase.TURN_START)),),
        due=(AgendaEntry(When(1, Phase.TURN_START), "burn", "Burn bites", ("wounds", 5)),),
    )
    fight.fight = fight.fight.put(saved)
    if lit_again:
        fight.do("attack", LIT, spend="burn")
    assert bites(fight, 3) == expected


@pytest.mark.parametrize(
    ("victim", "track", "lasts", "expected"),
    [(foe(), "wounds", 2, [5, 5, 0]), (foe(), "wounds", None, [5, 5, 5]), (ship(), "hull", 1, [5, 0, 0])],
)
def test_a_fire_from_the_game_master_does_its_value_each_turn(victim, track, lasts, expected):
    fight = bout(hero(), victim)
    fight.take(AddCondition(who="Foe", condition="burning", value=5, lasts=lasts))
    assert bites(fight, 3, track) == expected


def test_a_fire_with_no_value_says_that_it_does_no_harm():
    fight = bout(hero(), foe())
    assert "does no harm" in fight.take(AddCondition(who="Foe", condition="burning")).explanation
    assert bites(fight, 1) == [0]


def test_bleeding_from_the_game_master_bleeds_while_it_lasts():
    fight = bout(hero(), foe())
    fight.take(AddCondition(who="Foe", condition="bleeding out", lasts=2))
    assert bites(fight, 2) == [1, 1]
    assert not fight["Foe"].due


def test_dying_from_the_game_master_kills_when_the_next_round_ends():
    fight = bout(hero(), foe())
    fight.take(AddCondition(who="Foe", condition="dying"))
    for dead in (False, True):
        fight.until_turn_of("Hero")
        assert fight["Foe"].has("dead") == dead


def test_a_horrific_injury_needs_its_characteristic():
    fight = bout(hero(), foe())
    with pytest.raises(fracas.InvalidInput, match="name the characteristic"):
        fight.take(AddCondition(who="Hero", condition="horrific injury"))
    fight.take(AddCondition(who="Hero", condition="horrific injury", detail="Agility"))
    assert "(yyp)" in fight.do("attack", {"attack": "blank"}).explanation


@pytest.mark.parametrize(
    ("quality", "roll", "ending"),
    [
        ("Burn 2", LIT, EndCondition(who="Foe", condition="burning")),
        ("Burn 2", LIT, CancelDue(who="Foe", what="Burn bites")),
        ("Burn 2", LIT, CancelDue(who="Foe", what="burning ends")),
        ("Guided 3", {"attack": "3 advantage"}, EndCondition(who="Foe", condition="tracked")),
        ("Guided 3", {"attack": "3 advantage"}, CancelDue(who="Foe", what="Rifle comes round")),
        ("Guided 3", {"attack": "3 advantage"}, CancelDue(who="Foe", what="tracked ends")),
    ],
)
def test_a_condition_and_what_it_has_coming_end_together(quality, roll, ending):
    fight = bout(hero(rifle(quality)), foe())
    fight.do("attack", roll)
    assert fight["Foe"].conditions
    fight.take(ending)
    assert (fight["Foe"].conditions, fight["Foe"].due) == ((), ())


@pytest.mark.parametrize(
    ("victim", "track", "onto"),
    [
        (ship(), None, "hull"),
        (ship(), "strain", "system"),
        (foe(type="rival"), "strain", "wounds"),
        (minions(), "strain", "wounds"),
        (foe(), "hull", "wounds"),
    ],
)
def test_harm_is_set_and_healed_where_the_combatant_takes_it(victim, track, onto):
    fight = bout(hero(), victim)
    fight.take(SetHarm(who="Foe", track=track, to=4))
    fight.do("heal", who="Foe", **{track or "wounds": 1})
    assert dict(fight["Foe"].harm) == {onto: 3}


def test_forms_are_offered_a_combatants_criticals_and_damaged_items():
    fight = bout(hero(), foe(rifle(), {"name": "Knife", "damage": "+1", "wear": "minor"}, criticals=1))
    fight.do("attack", {"attack": "1 triumph", "critical": 12})
    assert HealCombatant.choices(fight.fight, "critical", {"who": "Foe"}).options == ("Off-Balance", "old")
    assert HealCombatant.choices(fight.fight, "critical", {"who": "Hero"}).options == ()
    assert Repair.choices(fight.fight, "item", {"who": "Foe"}).options == ("Knife",)
