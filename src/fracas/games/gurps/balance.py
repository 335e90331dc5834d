"""The changes that a game master would make to a GURPS encounter."""

import re
from collections.abc import Iterator
from functools import partial
from math import dist
from statistics import fmean

from fracas.analysis.balance.adjustments import Adjustable, Adjuster, Adjustment
from fracas.core.combatant import Point
from fracas.core.scenario import Scenario
from fracas.core.spec import Data
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.state import GurpsCombatant, position
from fracas.games.gurps.weapons.statline import read_line

_SKILL = re.compile(r"(\bskill[ :=-]*)\d+", re.IGNORECASE)
_LEAST_SKILL = 6
_YARDS = (5, 10, 20)
_LEAST_GAP = 2


class GurpsAdjuster(Adjuster[Sheet]):
    def adjustables(self, foe: GurpsCombatant) -> Iterator[Adjustable]:
        sheet = foe.sheet
        yield Adjustable.threshold("HP", "hp", sheet.hp)
        if skill := max((weapon.skill or 0 for weapon in sheet.weapons), default=0):
            skills = range(max(_LEAST_SKILL, skill - 4), skill + 5)
            yield Adjustable("weapon skill", skill, skills, 1, partial(_with_skills, sheet, skill))
        if isinstance(dr := sheet.source.get("dr", 0), int):
            yield Adjustable.in_field("DR", "dr", dr, range(max(0, dr - 4), dr + 5), 1)

    def openings(self, scenario: Scenario, side: str) -> Iterator[list[Adjustment]]:
        """The foes move together along the line between the two groups, and the party stays."""
        everyone = scenario.opening.combatants.values()
        party = [position(each) for each in everyone if each.side == side]
        foes = {each.name: position(each) for each in everyone if each.side != side}
        (x, y), (foes_x, foes_y) = _centre(party), _centre(list(foes.values()))
        apart = dist((x, y), (foes_x, foes_y))
        # One who has no place of its own is lined up afresh, and so might move with the foes.
        if not apart or any(each.sheet.at is None for each in everyone if each.side == side):
            return
        gap = min(dist(one, other) for one in party for other in foes.values())

        def moved(yards: int) -> Adjustment:
            east, north = (round(yards * part / apart) for part in (foes_x - x, foes_y - y))
            places = {name: {"at": [at[0] + east, at[1] + north]} for name, at in foes.items()}
            way = "farther off" if yards > 0 else "nearer"
            return Adjustment(f"Start the foes {abs(yards)} yards {way}.", 1 + abs(yards) / 7, places)

        yield [moved(-yards) for yards in _YARDS if gap - yards >= _LEAST_GAP]
        yield [moved(yards) for yards in _YARDS]


def _centre(places: list[Point]) -> Point:
    return fmean(x for x, _ in places), fmean(y for _, y in places)


def _with_skills(sheet: Sheet, best: int, new_best: int) -> Data:
    """The other weapons' skills change by as much as the best."""

    def changed(entry: str | Data, skill: int | None) -> str | Data:
        if skill is None:
            return entry
        level = max(1, skill + new_best - best)
        if isinstance(entry, str) and len(_SKILL.findall(entry)) == 1:
            return _SKILL.sub(rf"\g<1>{level}", entry)
        table = read_line(entry) if isinstance(entry, str) else entry
        return {key: value for key, value in table.items() if key.lower() != "skill"} | {"skill": level}

    entries = zip(sheet.source["weapons"], sheet.weapons, strict=True)
    return {"weapons": [changed(entry, weapon.skill) for entry, weapon in entries]}


ADJUSTER = GurpsAdjuster()
