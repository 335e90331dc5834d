"""The changes that a game master would make to a BESM encounter."""

from collections.abc import Iterator

from fracas.analysis.balance.adjustments import Adjustable, Adjuster, Adjustment
from fracas.core.combatant import Combatant
from fracas.core.scenario import Scenario
from fracas.games.besm.distances import metres_text
from fracas.games.besm.sheet import BesmSheet
from fracas.games.besm.state import HEALTH
from fracas.games.besm.traits.attributes import Armour

_METRES = (0, 10, 30, 100)
_ARMOUR_LEVEL = Armour.rating_per_level


class BesmAdjuster(Adjuster[BesmSheet]):
    distance_field = "distance"

    def adjustables(self, foe: Combatant[BesmSheet]) -> Iterator[Adjustable]:
        sheet = foe.sheet
        yield Adjustable.threshold("Health", "health", sheet.full[HEALTH])
        acv, armour = sheet.attack_value, sheet.armour_rating
        yield Adjustable.in_field("Attack Combat Value", "acv", acv, range(max(1, acv - 4), acv + 5), 1)
        # An Armour Attribute fills the field when that is 0, so such a foe keeps a level.
        least = max(sheet.hide_rating, sheet.level_of(Armour) > 0)
        ratings = [n for levels in range(-3, 4) if (n := armour + levels * _ARMOUR_LEVEL) >= least]
        yield Adjustable.in_field("Armour rating", "armour_rating", armour, ratings, 1.5 / _ARMOUR_LEVEL)

    def openings(self, scenario: Scenario, side: str) -> Iterator[list[Adjustment]]:
        now = scenario.opening.distances.foes
        return self.other_distances(sorted({*_METRES, now}), now, metres_text)


ADJUSTER = BesmAdjuster()
