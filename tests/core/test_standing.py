from random import Random

import fracas
from fracas.core.frozen import FrozenMap, Tally
from fracas.core.standing import StandingCache


def test_the_cache_follows_any_change_to_the_combatants():
    fight, cache, dice = fracas.example("starwars", "skirmish").opening, StandingCache(), Random(1)
    sides = sorted(set(fight.sides()))
    for _ in range(200):
        everyone = list(fight.combatants.values())
        each = dice.choice(everyone)
        fight = dice.choice(
            [
                fight.put(each._replace(harm=Tally({"wounds": 99}))),
                fight.put(each._replace(harm=Tally())),
                fight.put(each._replace(side=dice.choice(sides))),
                fight._replace(combatants=FrozenMap({one.name: one for one in reversed(everyone)})),
            ]
        )
        for side in sides:
            unhurt = {name for name, one in fight.combatants.items() if one.side == side and not one.harm}
            assert cache.names(fight, side) == unhurt
