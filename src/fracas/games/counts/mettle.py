"""Test Your Mettle. The chapter names it and gives no method, so it is the table's answer or a house rule."""

from fracas.core.chance import Chance
from fracas.core.effects import SetValue
from fracas.core.spec import LenientEnum
from fracas.core.steps import Decision, Option
from fracas.core.traits import Trait
from fracas.games.counts.clock import undeclared
from fracas.games.counts.sheet import PAIN, Fighter
from fracas.games.counts.shots import without_shot

_OUT = "out"
"""Set when the table puts a combatant out short of its pain limit."""
_ENDURED = "endured"
"""The Pain at which the table last ruled that it holds, though at or past its pain limit."""


class Mettle(Trait):
    """Any new Pain calls for it. Pain is no pool of hit points: this test alone puts a combatant out."""

    name = "Test Your Mettle"
    kind = "house rule"
    left_to_gm = "The test itself. Answer `mettle` with holds or out, or give a `pain_limit`."
    fits_weapon = False


class Verdict(LenientEnum):
    HOLDS = "holds"
    OUT = "out"


def is_out(fighter: Fighter) -> bool:
    return bool(fighter.values[_OUT]) or (
        _at_limit(fighter) and fighter.harm[PAIN] > fighter.values[_ENDURED]
    )


def call_for_mettle(fighter: Fighter, chance: Chance) -> Fighter:
    """The table's answer, or else what the pain limit gives."""
    who, pain, limit = fighter.name, fighter.harm[PAIN], fighter.sheet.pain_limit
    plan = Verdict.OUT if _at_limit(fighter) or is_out(fighter) else Verdict.HOLDS
    verdict = chance.decide(f"mettle:{who}", plan, lambda: _ask(who), by=who)
    if verdict is not plan:
        template = "by house rule, the table tested at {pain} Pain, and {who} {fares}"
    elif limit:
        template = "by house rule, at {pain} Pain against a limit of {limit}, {who} {fares}"
    else:
        template = "by house rule, at {pain} Pain with no limit set, {who} {fares}"
    chance.ruling(Mettle.name, template, shows=who, who=who, pain=pain, limit=limit, fares=FARES[verdict])
    return judged(fighter, verdict)


FARES = {Verdict.HOLDS: "holds", Verdict.OUT: "is out of the fight"}


def judged(fighter: Fighter, verdict: Verdict) -> Fighter:
    if verdict is Verdict.HOLDS:
        endured = fighter.harm[PAIN] if _at_limit(fighter) else 0
        return fighter.after(SetValue(_OUT, 0), SetValue(_ENDURED, endured))
    fallen = without_shot(undeclared(fighter))
    return fallen.after(SetValue(_OUT, int(not _at_limit(fighter))), SetValue(_ENDURED, 0))


def _at_limit(fighter: Fighter) -> bool:
    limit = fighter.sheet.pain_limit
    return limit is not None and fighter.harm[PAIN] >= limit


def _ask(who: str) -> Decision[Verdict]:
    options = [Option(verdict.value, f"{who} {FARES[verdict]}", verdict) for verdict in Verdict]
    return Decision(f"{who} takes Pain. Test Your Mettle by your house rule", options)
