"""Plays the fights of adjusted scenarios."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from fracas.analysis.balance.adjustments import Adjustments, adjusted
from fracas.analysis.balance.search import Score, Stopped
from fracas.analysis.simulation.setup import SimulationSetup
from fracas.analysis.simulation.totals import FightBatch, Totals
from fracas.analysis.workers import Workers
from fracas.core.combatant import Sheet
from fracas.core.errors import InvalidInput
from fracas.core.fight import Fight
from fracas.core.frozen import FrozenMap
from fracas.core.scenario import Scenario


class AdjustedBatch:
    """A worker keeps one for a whole search. It shares equal sheets, and so the game's caches too."""

    def __init__(self, original: SimulationSetup) -> None:
        self._original = original
        self._sheets: dict[str, Sheet] = {}
        self.setup = lru_cache(maxsize=16)(self._set_up)

    def __reduce__(self) -> tuple[Any, ...]:
        return AdjustedBatch, (self._original,)

    def __call__(self, fights: Sequence[tuple[Adjustments, int, int]]) -> Totals:
        """Each fight is given as its adjustments, seed and number. Only the numbers differ in one call."""
        adjustments, seed, _ = fights[0]
        return FightBatch(self.setup(adjustments, seed))([number for *_, number in fights])

    def _set_up(self, adjustments: Adjustments, seed: int) -> SimulationSetup:
        original = self._original
        game, data = original.scenario.game, adjusted(original.scenario, adjustments)
        models = {each.added["name"]: each.copied or each.removed for each in adjustments if each.added}
        combatants, tactics = {}, {}
        for table in data["combatants"]:
            if (key := repr(table)) not in self._sheets:
                self._sheets[key] = game.read_sheet(table)
            sheet = self._sheets[key]
            if sheet.name in combatants:
                raise InvalidInput("two newcomers have the same name.")
            model = models.get(sheet.name, sheet.name)
            combatants[sheet.name] = original.scenario.entering(sheet, original.sides[model])
            tactics[sheet.name] = original.tactics[model]
        fight = Fight(game, original.scenario.opening.setting, FrozenMap(combatants))
        attack = game.attack.bind(fight, data["attack"], actor=next(iter(combatants)))
        scenario = Scenario(game.set_up_scene(fight, attack), attack, data["attack"])
        if len({each.side for each in scenario.opening.standing()}) < 2:
            raise InvalidInput("no foe is left standing.")
        return SimulationSetup(scenario, tactics, seed, original.limit, original.party, original.morale)


class Scorer:
    """It scores adjustments by playing the fights that a search asks for, and never the same one twice."""

    def __init__(self, setup: SimulationSetup, workers: Workers) -> None:
        self._setup, self._workers = setup, workers
        self._batch = AdjustedBatch(setup)
        self._totals: dict[tuple[Adjustments, int], Totals] = {}

    def totals(self, adjustments: Adjustments) -> Totals:
        """Return the totals of the fights on fresh dice."""
        return self._totals[adjustments, self._setup.seed]

    def __call__(self, adjustments: Adjustments, fights: int, fresh: bool) -> Score | None:
        # The fresh dice are those of `simulate` with the same seed, so a user can check the figure.
        seed = self._setup.seed if fresh else ~self._setup.seed
        key = adjustments, seed
        try:
            self._batch.setup(*key)
        except InvalidInput:
            return None

        def gather(more: Totals) -> None:
            self._totals[key] += more

        self._totals.setdefault(key, Totals())
        for last in (1, fights):
            if not self._totals[key].diceless:
                numbers = range(self._totals[key].fights + 1, last + 1)
                self._workers.run(self._batch, [(*key, number) for number in numbers], gather)
        if self._workers.stopped:
            raise Stopped
        totals = self._totals[key]
        return Score(totals.wins(self._setup.party), totals.fights, totals.diceless, totals.attacks)
