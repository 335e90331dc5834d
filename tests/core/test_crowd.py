from random import Random

import pytest

import fracas
from fracas.core import distances
from fracas.core.crowd import Crowd
from fracas.core.frozen import Tally
from fracas.games.besm.distances import _distances_after
from fracas.testing.shortcuts import as_a_crowd


def is_hurt(combatant, side):
    return combatant.side == side and combatant.harm


def test_a_crowd_answers_as_a_look_at_everyone_would_after_any_changes():
    opening, dice = fracas.example("starwars", "skirmish").opening, Random(1)
    fights = [opening._replace(combatants=Crowd(opening.combatants))]
    sides = sorted(set(opening.sides()))
    for _ in range(400):
        fight = dice.choice(fights[-5:])
        each = dice.choice(list(fight.combatants.values()))
        usual = [each._replace(harm=Tally({"wounds": 99})), each._replace(harm=Tally())]
        rare = [each._replace(side=dice.choice(sides)), each._replace(name=f"No. {len(fights)}")]
        fight = fight.put(dice.choice(10 * usual + rare))
        fights.append(fight)
        everyone, side = list(fight.combatants.values()), dice.choice(sides)
        assert fight.names_where(is_hurt, side) == tuple(one.name for one in everyone if is_hurt(one, side))
        assert fight.standing() == [one for one in everyone if not one.harm]
        own = fight.combatants[each.name].side
        assert fight.foes(each.name) == [one for one in everyone if one.side != own and not one.harm]
        assert (fight.names(), fight.sides()) == tuple(zip(*(one[:2] for one in everyone), strict=True))
        other = dice.choice(fights[-9:]).combatants
        changed = [one for one in everyone if one is not other.get(one.name)]
        assert [one for one in fight.combatants.changed_since(other) if one in changed] == changed


@pytest.mark.parametrize("game", ["starwars", "besm", "gurps", "counts"])
def test_a_skirmish_that_is_played_as_a_crowd_comes_out_the_same(game, monkeypatch):
    def results():
        return fracas.simulate(fracas.example(game, "skirmish"), 4, seed=1, morale=0.9).to_dict()

    plain = results()
    monkeypatch.setattr(distances, "_MOST_PAIRS_COPIED", 0)
    _distances_after.cache_clear()
    with as_a_crowd():
        crowded = results()
    _distances_after.cache_clear()
    assert crowded == plain
