"""GURPS: the best hit location, options and maneuver for an attack on one target."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from fracas.core.scenario import Scenario
from fracas.core.spec import Data
from fracas.core.wording import possessive
from fracas.games.gurps.attack.action import Attack
from fracas.games.gurps.attack.feint import skill_against_feints
from fracas.games.gurps.attack.manner import AllOut
from fracas.games.gurps.attack.roll import NEAR_TORSO
from fracas.games.gurps.body import kind_of
from fracas.games.gurps.state import GurpsCombatant, GurpsFight
from fracas.games.gurps.success_rolls import total
from fracas.games.gurps.tactics.estimates import hit_chance, mean_injury
from fracas.games.gurps.tactics.options import best_defense

_MOST_DECEPTIVE = 10
_MOST_WITH_TWO_ATTACKS = 4
"""Their exact odds take some fifty times as long as those of one attack."""


class Choice(NamedTuple):
    """Its fields are those of `Attack` with the same names."""

    location: str
    chinks: bool = False
    all_out: AllOut | None = None
    deceptive: int = 0
    telegraphic: bool = False
    rapid_strike: bool = False


def likeliest_blows(scenario: Scenario, most: int, all_out: bool) -> tuple[list[tuple[str, Data]], int]:
    """A plain attack on each location and the likeliest combinations, and how many were estimated."""
    fight, plain, estimates = scenario.at_single_attack(), [], []
    for foe in fight.foes(scenario.attack.attacker):
        plain += [_named(scenario, foe, Choice(location)) for location in foe.sheet.targets]
        for choice in _choices(foe, all_out):
            attack = scenario.attack.model_copy(update={"targets": (foe.name,), **choice._asdict()})
            assert isinstance(attack, Attack)
            if choice != Choice(choice.location) and not attack.refusal(fight):
                estimates.append((_estimate(fight, attack, foe), attack.manner.attacks, choice, foe))
    estimates.sort(key=lambda each: -each[0])
    single = [each for each in estimates if each[1] == 1]
    # Each margin of a feint repeats all the work of two attacks, which passes the limit.
    twice = [each for each in estimates if each[1] == 2 and each[2].all_out is not AllOut.FEINT]
    # The best that keeps a defense is always tried, since a player may want no other.
    guarded = [each for each in single if not each[2].all_out]
    chosen = (*single[:most], *guarded[:3], *twice[:_MOST_WITH_TWO_ATTACKS])
    unique = {(foe.name, choice): _named(scenario, foe, choice) for _, _, choice, foe in chosen}
    return [*plain, *unique.values()], len(plain) + len(estimates)


def _choices(foe: GurpsCombatant, all_out: bool) -> Iterator[Choice]:
    options = [(0, True), *((level, False) for level in range(_MOST_DECEPTIVE + 1))]
    maneuvers = (None, *AllOut) if all_out else (None,)
    for location, chinks, kind, (deceptive, telegraphic), rapid in product(
        foe.sheet.targets, (False, True), maneuvers, options, (False, True)
    ):
        if not (rapid and kind is AllOut.DOUBLE):
            yield Choice(location, chinks, kind, deceptive, telegraphic, rapid)


def _estimate(fight: GurpsFight, attack: Attack, foe: GurpsCombatant) -> float:
    """The mean injury, without critical tables or what one attack does to the next."""
    declared, manner, sheet = attack.declared(fight), attack.manner, foe.sheet
    skill, defense = total(declared.terms()), best_defense(declared, foe)
    if defense is not None:
        lead = total(declared.feint_terms()) - skill_against_feints(foe)[0]
        defense += total(manner.to_defend()) - (max(1, lead) if manner.all_out is AllOut.FEINT else 0)
    weapon, adds = declared.profile.name, total(manner.to_damage(declared.profile))
    own, location = declared.attacker.sheet, attack.location or sheet.body.trunk
    hits = hit_chance(skill, defense, declared.bonus_without_criticals)
    strays = (
        hit_chance(skill + 1, defense) - hit_chance(skill, defense) if kind_of(location) in NEAR_TORSO else 0
    )
    injury = hits * mean_injury(own, weapon, sheet, location, manner.chinks, adds)
    return manner.attacks * (injury + strays * mean_injury(own, weapon, sheet, sheet.body.trunk, False, adds))


def _named(scenario: Scenario, foe: GurpsCombatant, choice: Choice) -> tuple[str, Data]:
    words = {
        "a chink": choice.chinks,
        f"All-Out Attack ({choice.all_out})": choice.all_out,
        f"Deceptive {choice.deceptive}": choice.deceptive,
        "Telegraphic": choice.telegraphic,
        "Rapid Strike": choice.rapid_strike,
    }
    name = ", ".join(
        [f"{possessive(foe.name)} {choice.location}", *(word for word, on in words.items() if on)]
    )
    fields = {
        key: str(value) if isinstance(value, AllOut) else value
        for key, value in choice._asdict().items()
        if value or key in scenario.attack_fields
    }
    return name, {"targets": [foe.name], **fields}
