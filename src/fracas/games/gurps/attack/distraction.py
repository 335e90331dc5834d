"""What defending and injury do to Aim and to concentration."""

from fracas.core.chance import Chance
from fracas.core.effects import SetValue
from fracas.games.gurps.attack.effort import stay_conscious
from fracas.games.gurps.attributes import attribute_roll, attribute_score
from fracas.games.gurps.maneuvers import (
    AIM,
    AIM_SPOILED,
    CONCENTRATE,
    RESTING,
    concentrating,
    without_counters,
)
from fracas.games.gurps.state import SIMULATED, GurpsCombatant, aiming, without_aim


def after_defending(who: GurpsCombatant, chance: Chance) -> GurpsCombatant:
    if not who.values:
        return who
    who = _keep_concentrating(without_aim(_with_aim_spoiled(who)), chance)
    return stay_conscious(without_counters(who, RESTING), chance) if RESTING in who.values else who


def after_injury(who: GurpsCombatant, chance: Chance) -> GurpsCombatant:
    if aiming(who):
        who = _keep(_with_aim_spoiled(who), AIM, 0, "aim", chance)
    return _keep_concentrating(who, chance)


def _with_aim_spoiled(who: GurpsCombatant) -> GurpsCombatant:
    """A simulated fighter remembers that it was attacked as it aimed."""
    return who.after(SetValue(AIM_SPOILED, 1)) if SIMULATED in who.values and aiming(who) else who


def _keep_concentrating(who: GurpsCombatant, chance: Chance) -> GurpsCombatant:
    return _keep(who, CONCENTRATE, -3, "concentration", chance) if concentrating(who) else who


def _keep(who: GurpsCombatant, prefix: str, modifier: int, what: str, chance: Chance) -> GurpsCombatant:
    terms = [*attribute_score(who, "Will"), (modifier, "for the distraction")]
    results = f"keeps its {what}", f"loses its {what}"
    if attribute_roll("will", who.name, terms, f"Will to keep its {what}", results, chance):
        return who
    chance.say("{who} {result}.", who=who.name, result=results[1])
    return without_counters(who, prefix)
