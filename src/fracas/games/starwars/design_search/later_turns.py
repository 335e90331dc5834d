"""Estimates what the conditions of an attack are worth on later turns, which its own odds do not see."""

from typing import NamedTuple

from fracas.analysis.design.counterattack import Counterattack, VictimTurn
from fracas.analysis.measures import Measure
from fracas.analysis.variants import attacker_of, rebuilt
from fracas.core.combatant import Condition
from fracas.core.scenario import Scenario
from fracas.core.spec import Data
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
    def __init__(self, scenario: Scenario, burn_is_counted: bool) -> None:
        self._scenario, self._burn_is_counted = scenario, burn_is_counted
        self._attacker = attacker_of(scenario)
        self._target = scenario.opening.combatants[scenario.attack.targets[0]]
        self._counterattack = _StarWarsCounterattack(scenario, self._target.name)

    def of(self, weapon: Weapon, found: Measure) -> Later:
        """Defeat prevents nothing here, since the choice of Auto-fire, which goes by harm, would sway it."""
        rounds = self._hindrances(weapon)
        chances = {Condition(name): float(odds) for name, odds in found.conditions.items() if name in rounds}
        prevented = self._counterattack.prevented(
            VictimTurn(0.0, {each: odds for each, odds in chances.items() if turn < rounds[each.name]})
            for turn in range(max(rounds.values()))
        )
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
        return float(chance) * max(0.0, min(left, rounds * self._burn_each_round(weapon)))

    def _burn_each_round(self, weapon: Weapon) -> int:
        sheet = self._attacker.sheet.revised({"weapons": [weapon.table()], "off_hand": None})
        scenario = rebuilt(self._scenario, {"targets": [self._target.name]}, sheet)
        assert isinstance(scenario.attack, Attack)
        scene = scene_of(scenario.attack, sheet.weapons[0], scenario.at_single_attack())
        shot = aim(scenario.attack, scene, SILENT)[1]
        return shot.strike.burn(shot.targets[0])


class _StarWarsCounterattack(Counterattack):
    """It takes the target to aim and attack on each turn, or to move into range and attack."""

    def attack_fields(self, one: Fighter, other: Fighter, weapon: str, condition: str) -> Data | None:
        rule = one.sheet.known_conditions[condition]
        apart = int(self.scenario.opening.distance(one.name, other.name))
        farthest = reach(one.weapon(weapon), one.sheet, False)
        # Standing up takes the free maneuver.
        maneuvers = not (rule.stops_maneuvers or rule.stops_moving or condition == _PRONE)
        if rule.stops_actions or (apart > farthest and not maneuvers):
            return None
        band = BANDS[band_of(min(apart, farthest), one.sheet.scale)]
        return {
            "range": Range.CLOSE if one.sheet.vehicle and band is BANDS[ENGAGED] else band,
            "aim": int(maneuvers and apart <= farthest),
        }

    def as_it_attacks(self, one: Fighter, other: Fighter, weapon: str) -> Fighter:
        return one._replace(conditions=tuple(each for each in one.conditions if each.name != _PRONE))
