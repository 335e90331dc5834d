"""GURPS: where to aim, to catch most foes and fewest friends."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from itertools import islice
from math import ceil, dist, floor
from typing import Annotated, NamedTuple

from pydantic import Field

from fracas.analysis.comparison.trials import TOO_MUCH_WORK, Trial
from fracas.analysis.design.climb import Climb
from fracas.analysis.design.generic import best_of
from fracas.analysis.design.goal import NOTHING_YET, Goal, Search
from fracas.analysis.measures import ZERO, Measure
from fracas.analysis.odds.exact import OddsCache
from fracas.analysis.variants import attacker_of, legal
from fracas.analysis.workers import Workers
from fracas.core.actions import Attack
from fracas.core.combatant import Point
from fracas.core.display import CAUGHT, Listing
from fracas.core.errors import IllegalAction, TooMuchWork
from fracas.core.scenario import Scenario
from fracas.core.spec import Amount, Length, LenientEnum
from fracas.core.wording import counted, listed
from fracas.games.gurps.attack.area import aimed_area, inside
from fracas.games.gurps.design_search.blows import likeliest_blows
from fracas.games.gurps.design_search.counterattack import METHOD, GurpsCounterattack
from fracas.games.gurps.map.ground import HexGround, hexes_between, place_text, rounded
from fracas.games.gurps.state import GurpsCombatant, armed_with, position
from fracas.games.gurps.weapons.profile import WeaponProfile
from fracas.games.gurps.weapons.shapes import AreaShape

_MOST_POINTS = 2_500


class Aim(LenientEnum):
    CAUGHT = "caught"
    HARM = "harm"
    WORTH = "worth"


_SCORED = {Aim.CAUGHT: "number of", Aim.HARM: "harm to", Aim.WORTH: "worth of the attack on"}


class _Catch(NamedTuple):
    """Means, over the attack roll, scatter and dives."""

    hit: Fraction | None
    foes_caught: Fraction
    friends_caught: Fraction
    harm_to_foes: Fraction
    harm_to_friends: Fraction


class _Victim(NamedTuple):
    name: str
    friend: bool
    down: Fraction
    inflicted: tuple[tuple[str, Fraction], ...]


class _Result(NamedTuple):
    catch: _Catch
    victims: tuple[_Victim, ...]


class WhereToAim(Goal):
    """Find where to aim, to catch most foes and fewest friends. For one target, find the best blow."""

    by: Aim = Aim.CAUGHT
    """What counts: caught (how many), harm, or worth (harm done and harm prevented)."""
    friend_cost: Length = 2
    """How many foes one friend outweighs. The attacker counts as a friend."""
    most: Annotated[Amount, Field(ge=1)] = 40
    """How many of the likeliest points or blows get exact odds, before it climbs from the best."""
    all_out: bool = True
    """Whether an attack on one target may be an All-Out Attack."""

    def search(self, scenario: Scenario, workers: Workers) -> Search:
        profile = armed_with(attacker_of(scenario), scenario.attack.weapon)
        if not (profile and profile.shape and profile.shape.aimed):
            return _best_on_one_foe(self, scenario, profile, workers)
        aims = _AimPoints(scenario, profile, profile.shape)
        points = sorted(aims.points(), key=lambda point: aims.likely_rank(point, self.friend_cost))
        if not points:
            legal(scenario)
            raise IllegalAction(f"{profile.name} cannot be aimed near any foe. Get closer.")
        # By harm alone, every point would tie for a weapon that only afflicts.
        by = Aim.WORTH if self.by is Aim.HARM and not profile.damage else self.by
        scorer = _Scorer(scenario, by, self.friend_cost)
        climb = Climb(workers, partial(_results, scenario), scorer.sort_key)
        # A blast does most harm to whoever it lands on, which the count of those covered does not show.
        on_foes = [point for point in points if point in aims.on_foes][: self.most]
        climb.consider([*on_foes, *points[: self.most]])
        climb.ascend(lambda at: (near for near in points if dist(at, near) < 1.5 * aims.step), leaders=2)
        if not (ranked := climb.ranked()):
            return NOTHING_YET
        rows = tuple(
            (
                place_text(point),
                scorer.score(its),
                its.catch.hit,
                *map(float, its.catch[1:]),
                aims.covered(point),
            )
            for point, its in ranked
        )
        best, result = ranked[0]
        advice = (
            f"Aim {profile.name} at"
            if scorer.score(result) > 0
            else f"No point that was tried for {profile.name} scores above 0. The least bad is"
        )
        every = len(climb.tried) == len(points)
        return Search(
            f"{advice} {place_text(best)}: on average it {scorer.words(result)}.",
            Listing("ranking", "Best first", ("point", "score", *_Catch._fields, "covers"), rows),
            "score",
            {"attack": {"point": list(rounded(best, 4))}},
            len(climb.tried),
            every and aims.step == 1,
            f"It laid {len(points):,} points round the foes, {counted(aims.step, 'yard')} apart, "
            f"and worked out {'each' if every else 'the likeliest'} exactly, with scatter and dives. "
            f"The score is the {_SCORED[by]} foes, "
            f"less {self.friend_cost:g} times that of friends. "
            "Hit is the chance that it lands on the point." + f" {METHOD}" * (by is Aim.WORTH),
            by_point={point: scorer.score(its) for point, its in ranked},
        )


class _Scorer:
    def __init__(self, scenario: Scenario, by: Aim, friend_cost: float) -> None:
        self._by, self._friend_cost = by, friend_cost
        self._counterattack: Callable[[str], GurpsCounterattack] = cache(
            partial(GurpsCounterattack, scenario)
        )

    def score(self, result: _Result) -> float:
        catch = result.catch
        if self._by is Aim.CAUGHT:
            return float(catch.foes_caught) - self._friend_cost * float(catch.friends_caught)
        foes, friends = float(catch.harm_to_foes), float(catch.harm_to_friends)
        if self._by is Aim.WORTH:
            foes += self._prevented(result, friends=False)
            friends += self._prevented(result, friends=True)
        return foes - self._friend_cost * friends

    def sort_key(self, point: Point, result: _Result) -> tuple[object, ...]:
        return -self.score(result), result.catch.harm_to_friends - result.catch.harm_to_foes, point

    def words(self, result: _Result) -> str:
        foes, friends, to_foes, to_friends = (round(float(mean), 2) for mean in result.catch[1:])
        parts = [f"catches {counted(foes, 'foe')} and {counted(friends, 'friend')}"]
        if self._by is Aim.HARM or (self._by is Aim.WORTH and (to_foes or to_friends)):
            parts.append(f"does {to_foes:g} harm to foes and {to_friends:g} to friends")
        if self._by is Aim.WORTH and (prevented := round(self._prevented(result, friends=False), 1)):
            return f"{', and '.join(parts)}. That keeps the foes from doing about {prevented:g} harm"
        return ", and ".join(parts)

    def _prevented(self, result: _Result, *, friends: bool) -> float:
        return sum(
            self._counterattack(each.name).prevented_by(each.down, each.inflicted)
            for each in result.victims
            if each.friend == friends and each.inflicted
        )


class _AimPoints:
    """The points that can be aimed at, and who would be covered by an attack that lands on one."""

    def __init__(self, scenario: Scenario, profile: WeaponProfile, shape: AreaShape) -> None:
        self._scenario, self._fight, self._attacker = (
            scenario,
            scenario.at_single_attack(),
            attacker_of(scenario),
        )
        self._zone = partial(aimed_area, self._fight, profile, shape, position(self._attacker))
        self._foes = [position(foe) for foe in self._fight.foes(self._attacker.name)]
        self.on_foes = set(map(self._fight.setting.ground.snap, self._foes))
        self._margin = shape.reach + 1
        self.step = 1
        while next(islice(self._lattice(), _MOST_POINTS, None), None):
            self.step *= 2

    def points(self) -> list[Point]:
        """Those where it is legal to aim, and that cover a foe or miss one narrowly."""
        snapped = dict.fromkeys(map(self._fight.setting.ground.snap, (*self._foes, *self._lattice())))
        near = (at for at in snapped if any(dist(at, foe) <= self._margin for foe in self._foes))
        return [at for at in near if not _aimed(self._scenario, at).refusal(self._fight)]

    def likely_rank(self, point: Point, friend_cost: float) -> tuple[float, float]:
        """Lower is likelier to be best: a good catch, with the foes near its middle."""
        caught = [each for each in self._inside(point) if not self._fight.game.defeated(each)]
        foes = [position(each) for each in caught if each.side != self._attacker.side]
        spread = sum(dist(point, foe) ** 2 for foe in foes or self._foes)
        return friend_cost * (len(caught) - len(foes)) - len(foes), spread

    def covered(self, point: Point) -> str:
        return listed(each.name for each in self._inside(point)) or "nobody"

    def _inside(self, point: Point) -> Iterator[GurpsCombatant]:
        reached = inside(self._fight, self._zone(point), self._attacker.name)
        return (self._fight.combatants[name] for name, _ in reached)

    def _lattice(self) -> Iterator[Point]:
        xs, ys = zip(*self._foes, strict=True)
        west, south = floor(min(xs) - self._margin), floor(min(ys) - self._margin)
        east, north = ceil(max(xs) + self._margin), ceil(max(ys) + self._margin)
        if self.step == 1 and isinstance(self._fight.setting.ground, HexGround):
            return hexes_between((west, south), (east, north))
        return ((x, y) for y in range(south, north + 1, self.step) for x in range(west, east + 1, self.step))


def _aimed(scenario: Scenario, point: Point) -> Attack:
    return scenario.attack.model_copy(update={"point": point, "location": None})


def _results(scenario: Scenario, points: Sequence[Point]) -> list[_Result | None]:
    fight, side, odds_cache = scenario.at_single_attack(), attacker_of(scenario).side, OddsCache()
    results: list[_Result | None] = []
    for point in points:
        try:
            odds = odds_cache.odds(fight, _aimed(scenario, point))
        except TooMuchWork:
            raise TooMuchWork(TOO_MUCH_WORK, f"aimed at {place_text(point)}") from None
        caught, harm, victims = [ZERO, ZERO], [ZERO, ZERO], []
        for combatant in fight.standing():
            each, friend = odds.combatants[combatant.name], combatant.side == side
            caught[friend] += each.conditions.get(CAUGHT, ZERO)
            harm[friend] += sum(map(each.mean, each.harm))
            victims.append(_Victim(combatant.name, friend, each.defeated, tuple(each.conditions.items())))
        results.append(_Result(_Catch(odds.hit, caught[0], caught[1], harm[0], harm[1]), tuple(victims)))
    return results


def _best_on_one_foe(
    goal: WhereToAim, scenario: Scenario, profile: WeaponProfile | None, workers: Workers
) -> Search:
    counterattack = cache(partial(GurpsCounterattack, scenario))

    def prevented(trial: Trial, found: Measure) -> float:
        return counterattack(trial.choice["targets"][0]).prevented_by(found.defeat, found.conditions.items())

    if profile and profile.shape:
        foes = scenario.opening.foes(scenario.attack.attacker)
        trials = [Trial(f"{profile.name} at {foe.name}", None, {"targets": [foe.name]}) for foe in foes]
        return best_of(scenario, trials, workers, f"It covers each foe. {METHOD}", prevented)
    blows, estimated = likeliest_blows(scenario, goal.most, goal.all_out)
    trials = [Trial(name, None, fields) for name, fields in blows]
    method = (
        f"It estimated {estimated:,} combinations of foe, hit location, maneuver and options, and worked out "
        "the likeliest exactly, with a plain attack on each location."
    )
    if goal.all_out:
        method += " An All-Out Attack leaves no defense, which is not counted against it."
    search = best_of(scenario, trials, workers, f"{method} {METHOD}", prevented)
    return replace(search, exhaustive=search.exhaustive and len(trials) == estimated)


GOAL = WhereToAim
