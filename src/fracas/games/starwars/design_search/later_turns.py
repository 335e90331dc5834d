"""Estimates what the conditions of an attack are worth on later turns, which its own odds do not see."""

from contextlib import suppress
from typing import NamedTuple

from fracas.analysis.measures import Measure, measure
from fracas.analysis.odds.exact import exact_odds
from fracas.analysis.variants import attacker_of, rebuilt
from fracas.core.actions import refusal
from fracas.core.combatant import Condition
from fracas.core.errors import FracasError
from fracas.core.scenario import Scenario
from fracas.games.starwars.actions.attack import Attack
from fracas.games.starwars.attack.aim import aim, scene_of
from fracas.games.starwars.checks import SILENT
from fracas.games.starwars.fire import BURNING
from fracas.games.starwars.ranges import reach
from fracas.games.starwars.state import Fighter, harm_left
from fracas.games.starwars.terms import BANDS, ENGAGED, Range, band_of
from fracas.games.starwars.weapons.model import Weapon

_PRONE = "prone"


class Later(NamedTuple):
    harm: float
    """What a fire goes on to do."""
    prevented: float
    """What the target does not do in return, because it is hindered."""


class LaterTurns:
    """It takes the target to aim and attack on each turn, or to move into range and attack."""

    def __init__(self, scenario: Scenario, burn_is_counted: bool) -> None:
        self._scenario, self._burn_is_counted = scenario, burn_is_counted
        self._attacker = attacker_of(scenario)
        self._target = scenario.opening.combatants[scenario.attack.targets[0]]
        self._threats: dict[str | None, float] = {}

    def of(self, weapon: Weapon, found: Measure) -> Later:
        prevented = 0.0
        for name, chance in found.conditions.items():
            if name in self._hindrances(weapon):
                loss = max(0.0, self._threat(None) - self._threat(name))
                prevented += float(chance) * self._hindrances(weapon)[name] * loss
        return Later(0.0 if self._burn_is_counted else self._burn(weapon, found), prevented)

    def _hindrances(self, weapon: Weapon) -> dict[str, int]:
        """The rounds that each lasts. One from a critical, or with no end, is counted for a round."""
        rounds = dict.fromkeys(("staggered", "disoriented", "immobilized", _PRONE), 1)
        for quality in weapon.traits:
            if inflicts := quality.definition and quality.definition.inflicts:
                lasts = inflicts.lasts.value(quality.rating, self._attacker) if inflicts.lasts else 1
                rounds[inflicts.condition] = max(1, lasts)
        return rounds

    def _burn(self, weapon: Weapon, found: Measure) -> float:
        rounds = sum(quality.burn_rounds() for quality in weapon.actives.values())
        chance, track = found.conditions.get(BURNING), weapon.track(self._target.sheet, stun=False)
        if not (rounds and chance and track and found.hit):
            return 0.0
        # Nothing burns for longer than it stands.
        left = harm_left(self._target, track) + 1 - float(found.harm / found.hit)
        return float(chance) * max(0.0, min(left, rounds * self._harm_of_a_bite(weapon)))

    def _harm_of_a_bite(self, weapon: Weapon) -> int:
        sheet = self._attacker.sheet.revised({"weapons": [weapon.table()], "off_hand": None})
        scenario = rebuilt(self._scenario, {"targets": [self._target.name]}, sheet)
        assert isinstance(scenario.attack, Attack)
        scene = scene_of(scenario.attack, sheet.weapons[0], scenario.at_single_attack())
        shot = aim(scenario.attack, scene, SILENT)[1]
        return shot.strike.burn(shot.targets[0])

    def _threat(self, condition: str | None) -> float:
        """The most harm that the target does in a turn. One with no weapon is taken to match the attacker."""
        if condition not in self._threats:
            is_armed = bool(self._target.sheet.weapons)
            one, other = (self._target, self._attacker) if is_armed else (self._attacker, self._target)
            harms = [self._harm(one, other, weapon, condition) for weapon in one.sheet.weapons]
            self._threats[condition] = max(harms, default=0.0)
        return self._threats[condition]

    def _harm(self, one: Fighter, other: Fighter, weapon: Weapon, condition: str | None) -> float:
        rule = one.sheet.known_conditions[condition or ""]
        apart = int(self._scenario.opening.distance(one.name, other.name))
        farthest = reach(weapon, one.sheet, False)
        # Standing up takes the free maneuver.
        maneuvers = not (rule.stops_maneuvers or rule.stops_moving or condition == _PRONE)
        if rule.stops_actions or (apart > farthest and not maneuvers):
            return 0.0
        band = BANDS[band_of(min(apart, farthest), one.sheet.scale)]
        fields = {
            "attacker": one.name,
            "targets": [other.name],
            "weapon": weapon.name,
            "range": Range.CLOSE if one.sheet.vehicle and band is BANDS[ENGAGED] else band,
            "aim": int(maneuvers and apart <= farthest),
        }
        with suppress(FracasError):  # A weapon that cannot be used is no threat.
            reply = rebuilt(self._scenario, fields)
            fight = reply.at_single_attack()
            if condition and condition != _PRONE:
                hindered = fight.combatants[one.name]
                fight = fight.put(hindered._replace(conditions=(*hindered.conditions, Condition(condition))))
            if not refusal(fight, reply.attack):
                return float(measure(fight, reply.attack, exact_odds(fight, reply.attack)).harm)
        return 0.0
