"""Exact odds for a scenario that is being edited, which reuse the work on whatever has not changed."""

from fracas.analysis.odds.exact import OddsCache
from fracas.analysis.odds.results import Odds
from fracas.core.actions import Action
from fracas.core.fight import Fight


class EditedOdds:
    """Sheets and settings compare by identity, so each that is read anew is swapped for its earlier equal."""

    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._cache = OddsCache(budget)
        self._last: Fight | None = None
        self._sources: dict[str | None, str] = {}
        """The text of each combatant's sheet by its name, and of the game and the setting under None."""

    def odds(self, fight: Fight, action: Action, repeat: int) -> Odds:
        sources: dict[str | None, str] = {
            name: repr(each.sheet.source) for name, each in fight.combatants.items()
        }
        sources[None] = repr((fight.game.id, fight.setting.source))
        last = self._last
        # A sheet is tied to the homebrew that it was read with, so those of two readings cannot be mixed.
        if last and sources[None] == self._sources[None] and not fight.setting.homebrew:
            same = (
                each for name, each in fight.combatants.items() if sources[name] == self._sources.get(name)
            )
            fight = fight._replace(setting=last.setting).put(
                *(each._replace(sheet=last.combatants[each.name].sheet) for each in same)
            )
        else:
            self._cache = OddsCache(self._budget)
        self._last, self._sources = fight, sources
        return self._cache.odds(fight, action, repeat)
