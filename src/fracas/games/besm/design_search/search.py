"""The best legal weapon for a budget of points."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from typing import Annotated, NamedTuple

from pydantic import Field

from fracas.analysis.design.climb import Climb
from fracas.analysis.design.counterattack import LATER_TURNS, Counterattack, better_with_prevented
from fracas.analysis.design.goal import NOTHING_YET, Goal, Search, Turns
from fracas.analysis.variants import attacker_of
from fracas.analysis.workers import Workers
from fracas.core import limits
from fracas.core.actions import Who
from fracas.core.display import Listing
from fracas.core.errors import IllegalAction, InvalidInput, in_field
from fracas.core.names import match
from fracas.core.scenario import Scenario
from fracas.core.spec import Name, Rank, reading_with
from fracas.core.wording import counted, listed
from fracas.games.besm.design_search.later_turns import LaterTurns
from fracas.games.besm.design_search.parts import ONLY_IF_ASKED, Build, DesignSpace, Matchup
from fracas.games.besm.design_search.trial import WeaponScore, WeaponTrial
from fracas.games.besm.distances import distance
from fracas.games.besm.traits.hooks import WeaponTrait
from fracas.games.besm.weapons.design import Design
from fracas.games.besm.weapons.statline import find_trait, read_columns


class _Worth(NamedTuple):
    """The means for one foe, over the attacks and the turns that follow."""

    health: float
    prevented: float


_MOST_BY_WORTH = 5


class _Lines:
    """Workers are sent stat lines, since a homebrew trait's class cannot be sent to another process."""

    def __init__(self, space: DesignSpace) -> None:
        self.space = space
        self.builds: dict[str, Build] = {}

    def of(self, builds: Iterable[Build]) -> list[str]:
        found = {self.space.design(build).line: build for build in builds}
        self.builds.update(found)
        return list(found)


class BestWeapon(Goal):
    """Find the legal weapon that takes most Health from the given foes, for a budget of points."""

    points: Rank | None = None
    """The budget. By default, what the attacker's weapon costs."""
    limiters: tuple[str, ...] = ()
    """The only limiters that it may take, each up to the rank given: "Hands, Ammo 2"."""
    enhancements: tuple[str, ...] = ()
    """Enhancements that it must have: "Range 3, Targetted 2: dragon"."""
    without: tuple[str, ...] = ()
    """Enhancements that it may not have."""
    foes: tuple[Who, ...] = ()
    """Whom it is for. By default, every foe."""
    together: bool = False
    """The foes stand close, so that a spread or an Area catches several. Otherwise each is alone."""
    turns: Turns = 3
    """Judge it over this many turns, which counts lingering harm, conditions and reloading."""
    name: Name = "Design"
    """What to call it."""
    most: Annotated[int, Field(ge=1, le=limits.COMPARISONS.most)] = 2_000
    """Try every weapon if there are at most this many, and otherwise climb toward the best."""

    def search(self, scenario: Scenario, workers: Workers) -> Search:
        foes, points = self._foes(scenario), self._points(scenario)
        space = self._space(scenario, foes, points, self.turns)
        lines, trial = _Lines(space), WeaponTrial(scenario, foes, self.turns, self.together)
        climb = Climb(workers, trial.scores, lambda line, score: _sort_key(lines.builds[line], score.health))
        builds = list(islice(space.every_build(), self.most + 1))
        if every := len(builds) <= self.most:
            climb.consider(lines.of(builds))
        else:
            climb.consider(lines.of(space.starts()))
            climb.ascend(lambda line: lines.of(space.neighbours(lines.builds[line])), leaders=3)
        ranked = [(space.design(lines.builds[line]), score) for line, score in climb.ranked()]
        if not ranked:
            if workers.stopped:
                return NOTHING_YET
            raise IllegalAction(
                f"no legal weapon of {counted(points, 'point')} can hurt {listed(foes)} from here. "
                "Allow more points or limiters, or ask for fewer enhancements."
            )
        rows = tuple(
            (each.line, each.points, each.effective_level, its.hit, float(its.health), its.defeat)
            for each, its in ranked
        )
        best, score = ranked[0]
        by_worth = self._by_worth(trial, points, lines.builds[best.line], workers)
        columns = ("weapon", "points", "effective_level", "hit", "health_taken", "defeat")
        return Search(
            self._summary(trial, points, best.line, score) + _better(by_worth, best.line),
            Listing("ranking", "Best first", columns, rows),
            "health_taken",
            {"weapon": best.line},
            len(climb.tried),
            every,
            self._method(every),
            more=(_worth_listing(by_worth, best.line),) if by_worth else (),
        )

    def _by_worth(self, trial: WeaponTrial, points: int, best: Build, workers: Workers) -> dict[str, _Worth]:
        """Climb from the weapon that takes most Health, through traits that act later. The best is first."""
        scenario, foes = trial.scenario, trial.foes
        space = self._space(scenario, foes, points, max(self.turns, LATER_TURNS))
        lines, counterattacks = _Lines(space), [Counterattack(scenario, foe) for foe in foes]

        def worth(by_foe: Sequence[LaterTurns]) -> _Worth:
            prevented = (
                counterattack.prevented(its.turns)
                for counterattack, its in zip(counterattacks, by_foe, strict=False)
            )
            return _Worth(sum(its.health for its in by_foe) / len(foes), sum(prevented) / len(foes))

        climb = Climb(
            workers, trial.later, lambda line, its: _sort_key(lines.builds[line], round(sum(worth(its)), 6))
        )
        climb.consider(lines.of([space.build_with(best)]))
        climb.ascend(lambda line: lines.of(space.with_a_later_effect(lines.builds[line])), leaders=1)
        return {line: worth(its) for line, its in climb.ranked()}

    def _summary(self, trial: WeaponTrial, points: int, best: str, score: WeaponScore) -> str:
        budget, foes = counted(points, "point"), trial.foes
        if not score.health:
            return f"Nothing tried for {budget} takes any Health from {listed(foes, 'or')}."
        one_turn = "a turn" if attacker_of(trial.scenario).sheet.extra_actions else "an attack"
        return (
            f"The best for {budget} is {best}, which takes {float(score.health):.1f} Health from "
            f"{foes[0] if len(foes) == 1 else 'a foe'} in "
            f"{one_turn if self.turns == 1 else f'{self.turns} turns'}, on average."
        )

    def _foes(self, scenario: Scenario) -> list[str]:
        known = [foe.name for foe in scenario.opening.foes(scenario.attack.attacker)]
        if not known:
            raise InvalidInput(f"{scenario.attack.attacker} has no foe. Add a combatant of another side.")
        with in_field("foes"):
            names = (part for each in self.foes for part in ([each] if each in known else each.split(",")))
            return list(dict.fromkeys(match("foe", name.strip(), known) for name in names)) or known

    def _points(self, scenario: Scenario) -> int:
        if self.points is not None:
            return self.points
        if weapon := attacker_of(scenario).weapon(scenario.attack.weapon):
            return int(weapon.design.points)
        raise InvalidInput(
            "is needed, since the attacker has no weapon to go by. Give a budget.", field="points"
        )

    def _space(self, scenario: Scenario, foes: list[str], points: int, turns: int) -> DesignSpace:
        fight, attacker = scenario.opening, attacker_of(scenario)
        farthest = max(distance(fight, attacker.name, foe) for foe in foes)
        sheets = [fight.combatants[foe].sheet for foe in foes]
        with reading_with(scenario.game.registry):
            matchup = Matchup(attacker.sheet, sheets, farthest, turns, self.together)
            return DesignSpace(self._asked(), points, self._barred(), matchup)

    def _asked(self) -> Design:
        asked = read_columns(
            self.name, limits.RANK.most, ", ".join(self.enhancements), ", ".join(self.limiters)
        )
        for stray in read_columns(self.name, 0, limiters=", ".join(self.limiters)).enhancements:
            raise InvalidInput(
                f"{stray.name} is an enhancement. Give it under `enhancements`.", field="limiters"
            )
        return asked

    def _barred(self) -> list[type[WeaponTrait]]:
        with in_field("without"):
            return [find_trait(name) for each in self.without for name in each.split(",")]

    def _method(self, every: bool) -> str:
        how = (
            "It covers every mix of your limiters and the enhancements that can add harm here."
            if every
            else f"There are over {self.most:,} weapons, so it changed the best three by a trait or two "
            "until none improved. Raise most to try them all."
        )
        if self.together:
            how += (
                " A weapon that cannot catch every foe attacks the first, and Health is a mean over them all."
            )
        unasked = listed(kind.name for kind in ONLY_IF_ASKED)
        return (
            f"{how} {unasked} are taken only if you ask. The foes do not strike back. "
            f"Worth covers {max(self.turns, LATER_TURNS)} of a foe's turns. It adds the Health that the foe "
            "loses to an estimate of the harm that it does not do, because it is down, held or hindered. "
            "The search by worth added traits that act later to the best weapon, for as long as they helped."
        )


def _better(by_worth: Mapping[str, _Worth], best: str) -> str:
    if best not in by_worth:
        return ""
    line, most = next(iter(by_worth.items()))
    if round(sum(most), 1) <= round(sum(by_worth[best]), 1):
        return ""
    return f" {better_with_prevented(line, *most, sum(by_worth[best]))}"


def _worth_listing(by_worth: Mapping[str, _Worth], best: str) -> Listing:
    shown = {*islice(by_worth, _MOST_BY_WORTH), best}
    rows = tuple((line, sum(its), *its) for line, its in by_worth.items() if line in shown)
    return Listing("by_worth", "Counting later turns", ("weapon", "worth", "health_taken", "prevented"), rows)


def _sort_key(build: Build, score: Fraction | float) -> tuple[object, ...]:
    """Of two that do alike, the one with fewer limiters, and then the plainer."""
    traits = [trait for trait in build if trait]
    return (
        -score,
        sum(t.ranks for t in traits if t.sign > 0),
        len(traits),
        [(t.name, t.ranks, t.detail) for t in traits],
    )


GOAL = BestWeapon
