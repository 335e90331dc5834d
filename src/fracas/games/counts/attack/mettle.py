"""Test Your Mettle. The chapter names it and gives no method, so the players or a house rule decide."""

from fracas.core.chance import Chance
from fracas.core.effects import Harm, Mark, SetValue
from fracas.core.spec import LenientEnum
from fracas.core.steps import Decision, DecisionOption
from fracas.games.counts.conditions import FacesMettle
from fracas.games.counts.held_shots import lose_shot, without_shot
from fracas.games.counts.setting import CountsFight
from fracas.games.counts.sheet import PAIN, CountsCombatant
from fracas.games.counts.state import without_declaration
from fracas.games.counts.traits.rules import Mettle

_OUT = "out"
"""This counter is set when the players rule that a combatant is out below its pain limit."""
_ENDURED = "endured"
"""This counter is the Pain at which the players last ruled that a combatant holds, past its pain limit."""


class MettleResult(LenientEnum):
    HOLDS = "holds"
    OUT = "out"


def is_out(fighter: CountsCombatant) -> bool:
    return bool(fighter.values[_OUT]) or (
        _at_limit(fighter) and fighter.harm[PAIN] > fighter.values[_ENDURED]
    )


def with_pain(fighter: CountsCombatant, pain: int) -> CountsCombatant:
    return fighter.after(Harm(PAIN, pain), Mark(FacesMettle.name))


def take_pain(fight: CountsFight, who: str, pain: int, chance: Chance) -> CountsFight:
    """Pain that no attack causes. It counts as Damage for a held shot, and calls for Test Your Mettle."""
    fighter = lose_shot(fight.combatants[who], fight.time, "Pain", chance)
    return fight.put(call_for_mettle(with_pain(fighter, pain), chance))


def call_for_mettle(fighter: CountsCombatant, chance: Chance) -> CountsCombatant:
    """Ask the players how the test went. If nobody answers, the pain limit decides."""
    who, pain, limit = fighter.name, fighter.harm[PAIN], fighter.sheet.pain_limit
    plan = MettleResult.OUT if _at_limit(fighter) or is_out(fighter) else MettleResult.HOLDS
    result = chance.decide(f"mettle:{who}", plan, lambda: _ask(who), by=who)
    if result is not plan:
        template = "by house rule, the table tested at {pain} Pain, and {who} {fares}"
    elif limit:
        template = "by house rule, at {pain} Pain against a limit of {limit}, {who} {fares}"
    else:
        template = "by house rule, at {pain} Pain with no limit set, {who} {fares}"
    chance.ruling(
        Mettle.name, template, shows=who, who=who, pain=pain, limit=limit, fares=RESULT_WORDS[result]
    )
    return with_mettle_result(fighter, result)


RESULT_WORDS = {MettleResult.HOLDS: "holds", MettleResult.OUT: "is out of the fight"}


def with_mettle_result(fighter: CountsCombatant, result: MettleResult) -> CountsCombatant:
    if result is MettleResult.HOLDS:
        endured = fighter.harm[PAIN] if _at_limit(fighter) else 0
        return fighter.after(SetValue(_OUT, 0), SetValue(_ENDURED, endured))
    fallen = without_shot(without_declaration(fighter))
    return fallen.after(SetValue(_OUT, int(not _at_limit(fighter))), SetValue(_ENDURED, 0))


def _at_limit(fighter: CountsCombatant) -> bool:
    limit = fighter.sheet.pain_limit
    return limit is not None and fighter.harm[PAIN] >= limit


def _ask(who: str) -> Decision[MettleResult]:
    options = [
        DecisionOption(result.value, f"{who} {RESULT_WORDS[result]}", result) for result in MettleResult
    ]
    return Decision(f"{who} takes Pain. Test Your Mettle by your house rule", options)
