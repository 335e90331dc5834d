"""The changes that a game master would make to an encounter in the Count game."""

from collections.abc import Iterator

from fracas.analysis.balance.adjustments import Adjustable, Adjuster, Adjustment
from fracas.core.names import truncate
from fracas.core.scenario import Scenario
from fracas.core.spec import Data
from fracas.core.wording import listed
from fracas.games.counts.distance import Distance, band_name
from fracas.games.counts.sheet import CountsCombatant, CountsSheet

_PROWESS = range(11)


class CountsAdjuster(Adjuster[CountsSheet]):
    distance_field = "distance"

    def refusal(self, scenario: Scenario) -> str | None:
        names = [each.name for each in scenario.opening.standing() if not each.sheet.pain_limit]
        if not names:
            return None
        return (
            f"no simulated fight can put {truncate(listed(names))} out, so there is nothing to balance. "
            "Give everyone a `pain_limit`."
        )

    def adjustables(self, foe: CountsCombatant) -> Iterator[Adjustable]:
        yield Adjustable.in_field("Prowess", "prowess", foe.sheet.prowess, _PROWESS, 1)
        if foe.sheet.pain_limit:
            yield Adjustable.threshold("Pain limit", "pain_limit", foe.sheet.pain_limit)

    def openings(self, scenario: Scenario, side: str) -> Iterator[list[Adjustment]]:
        distances = [each.value for each in Distance]
        now = distances[int(scenario.opening.distances.foes)]
        return self.other_distances(distances, now, lambda each: band_name(Distance(each).band))

    def swap_fields(self, foe: CountsSheet, newcomer: CountsSheet) -> Data:
        """One with no Pain limit could never be beaten."""
        return {"pain_limit": foe.pain_limit} if foe.pain_limit and not newcomer.pain_limit else {}


ADJUSTER = CountsAdjuster()
