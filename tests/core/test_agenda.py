import pytest

import fracas
from fracas.core.agenda import agenda, run_until
from fracas.core.combatant import AgendaEntry, Condition, When
from fracas.core.effects import Inflict, Schedule
from fracas.core.explained_chance import ExplainedChance
from fracas.testing import Bout


@pytest.fixture
def bout(snowballs):
    return Bout(fracas.example("snowballs"), initiative=["Red", "Blue"])


def test_what_is_due_falls_when_the_round_ends(bout):
    assert bout.do("attack", dice={"attack": 6}).summary == "Red hits Blue for 3 chill. Blue is soaked."
    assert [due.entry.text for due in agenda(bout.fight)] == ["Slush drips", "soaked ends"]
    assert bout.next().summary == "It is Blue's turn."
    assert "Blue takes 1 chill." in bout.next().summary
    assert (bout.fight.time, bout["Blue"].harm["chill"], bout["Blue"].has("soaked")) == (2, 4, False)


def test_one_action_a_turn_and_only_on_your_turn(bout):
    with pytest.raises(fracas.IllegalAction, match="Red's turn, not Blue's"):
        bout.do("stamp", who="Blue")
    bout.do("stamp")
    with pytest.raises(fracas.IllegalAction, match="one action"):
        bout.do("attack")


@pytest.mark.parametrize(("who", "turns_ended"), [("Blue", 2), ("Red", 3)])
def test_a_condition_lasts_through_its_victims_next_turn(bout, who, turns_ended):
    bout.fight = bout.fight.apply(who, Inflict(Condition("dizzy", ends=bout.fight.end_of_turn(who))))
    for _ in range(turns_ended):
        assert bout[who].has("dizzy")
        bout.next()
    assert not bout[who].has("dizzy")


def test_the_longer_of_two_like_conditions_stays(bout):
    long, short = Condition("dizzy", When(9)), Condition("dizzy", When(2))
    assert bout["Red"].after(Inflict(long), Inflict(short)).conditions == (long,)


def test_entries_that_tie_come_as_one_batch_in_order_of_time(bout, monkeypatch):
    batches = []

    def record(fight, batch, chance):
        batches.append((fight.time, [due.who for due in batch]))
        return fight

    monkeypatch.setattr(type(bout.fight.game), "resolve_due", staticmethod(record))
    fight = bout.fight
    for who, time in [("Red", 700), ("Blue", 700), ("Blue", 30), ("Red", 9000)]:
        fight = fight.apply(who, Schedule(AgendaEntry(When(time), "drip", "")))
    fight = run_until(fight, When(1200), ExplainedChance(""))
    assert batches == [(30, ["Blue"]), (700, ["Red", "Blue"])]
    assert (fight.time, len(agenda(fight))) == (1200, 1)
