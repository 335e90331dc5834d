"""The best legal weapon for a budget of points."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Annotated, NamedTuple, cast

from pydantic import Field

from fracas.analysis.design.climb import Climb
from fracas.analysis.design.goal import NOTHING_YET, Goal, Search, Turns
from fracas.analysis.measures import ZERO
from fracas.analysis.odds.exact import exact_odds
from fracas.analysis.variants import adapted, attacker_of, wielding
from fracas.analysis.workers import Workers
from fracas.core import limits
from fracas.core.actions import Who
from fracas.core.display import Listing
from fracas.core.errors import IllegalAction, InvalidInput, TooMuchWork, in_field
from fracas.core.names import match
from fracas.core.scenario import Scenario
from fracas.core.spec import Name, Rank, reading_with
from fracas.core.wording import counted, listed
from fracas.games.besm.design_search.parts import ONLY_IF_ASKED, Build, DesignSpace, Matchup
from fracas.games.besm.distances import distance
from fracas.games.besm.sheet import BesmSheet
from fracas.games.besm.state import HEALTH
from fracas.games.besm.weapons.statline import find_trait, read_columns


class _Score(NamedTuple):
    health: Fraction
    """The mean Health that a foe loses, counted no further than it has."""
    hit: Fraction
    defeat: Fraction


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
        with reading_with(scenario.game.registry):
            space = self._space(scenario, foes, points)
        # Workers are sent stat lines, since a homebrew trait's class cannot be sent to another process.
        by_line: dict[str, Build] = {}

        def lines(builds: Iterable[Build]) -> list[str]:
            found = {space.design(build).line: build for build in builds}
            by_line.update(found)
            return list(found)

        trial = _Trial(scenario, foes, self.turns, self.together)
        climb = Climb(workers, trial, lambda line, score: _sort_key(by_line[line], score))
        builds = list(islice(space.every_build(), self.most + 1))
        if every := len(builds) <= self.most:
            climb.consider(lines(builds))
        else:
            climb.consider(lines(space.starts()))
            climb.ascend(lambda line: lines(space.neighbours(by_line[line])), leaders=3)
        ranked = [(space.design(by_line[line]), score) for line, score in climb.ranked()]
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
        whom = foes[0] if len(foes) == 1 else "a foe"
        span = "an attack" if self.turns == 1 else f"{self.turns} turns"
        if self.turns == 1 and attacker_of(scenario).sheet.extra_actions:
            span = "a turn"
        columns = ("weapon", "points", "effective_level", "hit", "health_taken", "defeat")
        return Search(
            f"The best for {counted(points, 'point')} is {best.line}, "
            f"which takes {float(score.health):.1f} Health from {whom} in {span}, on average."
            if score.health
            else f"Nothing tried for {counted(points, 'point')} takes any Health from {listed(foes, 'or')}.",
            Listing("ranking", "Best first", columns, rows),
            "health_taken",
            {"weapon": best.line},
            len(climb.tried),
            every,
            self._method(every),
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

    def _space(self, scenario: Scenario, foes: list[str], points: int) -> DesignSpace:
        asked = read_columns(
            self.name, limits.RANK.most, ", ".join(self.enhancements), ", ".join(self.limiters)
        )
        for stray in read_columns(self.name, 0, limiters=", ".join(self.limiters)).enhancements:
            raise InvalidInput(
                f"{stray.name} is an enhancement. Give it under `enhancements`.", field="limiters"
            )
        with in_field("without"):
            barred = [find_trait(name) for each in self.without for name in each.split(",")]
        fight, attacker = scenario.opening, attacker_of(scenario)
        farthest = max(distance(fight, attacker.name, foe) for foe in foes)
        sheets = [fight.combatants[foe].sheet for foe in foes]
        return DesignSpace(
            asked, points, barred, Matchup(attacker.sheet, sheets, farthest, self.turns, self.together)
        )

    def _method(self, every: bool) -> str:
        how = (
            "It covers every mix of your limiters and the enhancements that can add harm here."
            if every
            else f"There are over {self.most:,} weapons, so it changed the best three by a trait or two "
            "until none improved. Raise most to try them all."
        )
        unasked = listed(kind.name for kind in ONLY_IF_ASKED)
        return f"{how} {unasked} are taken only if you ask. The foes do not strike back."


def _sort_key(build: Build, score: _Score) -> tuple[object, ...]:
    """Of two that do alike, the one with fewer limiters, and then the plainer."""
    traits = [trait for trait in build if trait]
    return (
        -score.health,
        sum(t.ranks for t in traits if t.sign > 0),
        len(traits),
        [(t.name, t.ranks, t.detail) for t in traits],
    )


@dataclass(frozen=True)
class _Trial:
    """Tries weapons on the foes."""

    scenario: Scenario
    foes: list[str]
    turns: int
    together: bool

    def __call__(self, lines: Sequence[str]) -> list[_Score | None]:
        return [self._try(line) for line in lines]

    def _try(self, line: str) -> _Score | None:
        health = hit = defeat = ZERO
        try:
            sheet = cast(BesmSheet, wielding(self.scenario, line))
            at_once = int(min(len(self.foes), sheet.weapons[0].most_targets))
            groups = [self.foes[:at_once]] if self.together else [[foe] for foe in self.foes]
            armed = [adapted(self.scenario, sheet, {"targets": targets})[0] for targets in groups]
        except (IllegalAction, InvalidInput):
            return None
        for each in armed:
            try:
                odds = exact_odds(
                    each.at_single_attack(), each.attack, self.turns * (1 + sheet.extra_actions)
                )
            except TooMuchWork:
                raise TooMuchWork(
                    f"{line} is too much work to judge exactly. Use fewer.", field="turns"
                ) from None
            hit += odds.hit or 0
            for name in each.attack.targets:
                full, outcome = each.opening.combatants[name].sheet.full[HEALTH], odds.combatants[name]
                health += sum(
                    min(lost, full) * chance for lost, chance in outcome.harm.get(HEALTH, {}).items()
                )
                defeat += outcome.defeated
        return _Score(health / len(self.foes), hit / len(armed), defeat / len(self.foes))


GOAL = BestWeapon
