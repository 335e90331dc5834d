"""The changes that a game master would make to a Star Wars encounter."""

from collections.abc import Iterator
from functools import partial

from fracas.analysis.balance.adjustments import Adjustable, Adjuster, Adjustment
from fracas.core.scenario import Scenario
from fracas.core.spec import Data
from fracas.games.starwars.crew import platform_of
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import Fighter
from fracas.games.starwars.terms import BANDS, HULL, CombatantType, Range

_ADVERSARY = "Adversary"
_MOST_ADVERSARY = 4
_LARGE_GROUP = 8


class StarWarsAdjuster(Adjuster[Sheet]):
    distance_field = "range"

    def adjustables(self, foe: Fighter) -> Iterator[Adjustable]:
        sheet = foe.sheet
        if sheet.minion:
            sizes = range(1, max(_LARGE_GROUP, 2 * sheet.count) + 1)
            yield Adjustable.in_field("group size", "count", sheet.count, sizes, 1)
        if sheet.vehicle:
            yield Adjustable.threshold("hull trauma threshold", "hull_threshold", sheet.thresholds[HULL])
        else:
            yield Adjustable.threshold("wound threshold", "wound_threshold", sheet.member_threshold)
        ranks = sum(each.ranks for each in sheet.applied_talents if each.name == _ADVERSARY)
        if ranks or sheet.type in (CombatantType.RIVAL, CombatantType.NEMESIS):
            yield Adjustable(_ADVERSARY, ranks, range(_MOST_ADVERSARY + 1), 1.5, partial(_adversary, sheet))

    def openings(self, scenario: Scenario, side: str) -> Iterator[list[Adjustment]]:
        # Whole sides cannot be engaged, so only vehicles have a band nearer than short.
        vehicle = platform_of(scenario.opening, scenario.attack.attacker).sheet.vehicle
        bands = [Range.CLOSE.value] * vehicle + [band.value for band in BANDS[1:]]
        now = str(getattr(scenario.attack, self.distance_field) or bands[0])
        return self.other_distances(bands if now in bands else [now, *bands], now, "{} range".format)

    def swap_fields(self, foe: Sheet, newcomer: Sheet) -> Data | None:
        if (foe.vehicle, foe.minion) != (newcomer.vehicle, newcomer.minion):
            return None
        return {key: foe.source[key] for key in ("count", "engaged_with", "ranges") if key in foe.source}


def _adversary(sheet: Sheet, ranks: int) -> Data:
    """The rank may stand among the talents too, where it would outweigh a lower one in the field."""
    entries = zip(filter(None, sheet.talents), sheet.talent_entries, strict=True)
    others = [text for text, entry in entries if not (entry.talent and entry.talent.name == _ADVERSARY)]
    return {"adversary": ranks} | ({"talents": others} if len(others) < len(sheet.talent_entries) else {})


ADJUSTER = StarWarsAdjuster()
