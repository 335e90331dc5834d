"""The counters that maneuvers and defenses leave, and how long each lasts. Their keys are saved with fights.

A key that ends in a colon is followed by a name.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from fracas.core.combatant import Combatant, S
from fracas.core.effects import AddValue
from fracas.core.fight import Fight
from fracas.core.frozen import Tally
from fracas.core.rounds import with_action_taken

if TYPE_CHECKING:
    from fracas.games.gurps.sheet import Sheet

# These last until their holder's next turn starts.

ALL_OUT = "all_out:"
"""Followed by the kind of All-Out Attack."""
NO_DEFENSE = "no_defense"
MOVED_AND_ATTACKED = "moved_and_attacked"
ALL_OUT_DEFENSE = "all_out_defense:"
"""Followed by the defense that is increased, or by `double`."""
RETREATED = "retreated"
"""1 if it has used its one retreat."""
RETREATED_FROM = "retreated_from:"
DROPPED_FROM = "dropped_from:"
"""Followed by the foe against whose shots it has used Dodge and Drop."""
PARRIED = "parried:"
BLOCKED = "blocked"
ATTACKED_WITH = "attacked_with:"
"""It is kept only for an unbalanced weapon."""
LIMB_ATTACKED = "limb_attacked:"
"""Followed by an innate weapon, or that of the main hand. It is kept only while an Extra Attack is left."""
OFF_HAND_ATTACKED = "off_hand_attacked"
"""It is kept only while an Extra Attack is left."""
OFF_BALANCE = "off_balance"
BACK_TURNED = "back_turned:"
WAITING = "waiting:"
"""Followed by the maneuver that it will take, a colon and the trigger."""
WAITED = "waited"
"""1 if its maneuver was a Wait, whether or not the trigger has come."""
ATTACKS_LEFT = "attacks_left"
RAPID_STRIKE = "rapid_strike"
MANEUVERS_TAKEN = "maneuvers_taken"
"""It is kept only for someone who has more than one in a turn."""

_UNTIL_NEXT_MANEUVER = (
    *(ALL_OUT, NO_DEFENSE, MOVED_AND_ATTACKED, ALL_OUT_DEFENSE, WAITING, WAITED),
    *(ATTACKS_LEFT, RAPID_STRIKE, LIMB_ATTACKED, OFF_HAND_ATTACKED),
)
_UNTIL_NEXT_TURN = (
    *_UNTIL_NEXT_MANEUVER,
    *(RETREATED, DROPPED_FROM, PARRIED, BLOCKED, ATTACKED_WITH, OFF_BALANCE, BACK_TURNED, MANEUVERS_TAKEN),
)

# These last until the end of their holder's turn.

SHOCK = "shock"
STEPPED = "stepped"
"""1 if its maneuver has used its movement, and 2 if a further maneuver has also used its step."""
LOSES_TURN = "loses_turn"
"""1 if it must Do Nothing."""
AIM_SPOILED = "aim_spoiled"
"""1 for a simulated fighter who has lost its aim, and so does not try again at once."""
_RENEWED = "renewed"

_UNTIL_END_OF_TURN = (SHOCK, STEPPED, LOSES_TURN, AIM_SPOILED, _RENEWED)

# These last through their holder's next turn.

EVALUATE = "evaluate:"
FEINT = "feint:"
CONCENTRATE = "concentrate:"

_THROUGH_NEXT_TURN = (EVALUATE, FEINT, CONCENTRATE)

# These last until something ends them.

AIM = "aim:"
MOST_SECONDS_AIMED = 3
RESTING = "resting"
"""1 from Do Nothing until it next takes another maneuver or defends."""
IN_A_SERIES = "in_a_series"
"""1 for an attacker whose odds are found over several turns. Its critical misses are only misses."""


def as_turn_starts(who: Combatant[S]) -> Combatant[S]:
    if WAITED in who.values:
        lapsed = () if _RENEWED in who.values else _THROUGH_NEXT_TURN
        who = without_counters(who, (SHOCK, STEPPED, _RENEWED, *lapsed))
    return without_counters(who, _UNTIL_NEXT_TURN)


def as_maneuver_starts(fight: Fight[S], name: str) -> Fight[S]:
    """With Altered Time Rate, a further maneuver has its own movement, attacks and defenses."""
    who = fight.combatants[name]
    if MANEUVERS_TAKEN not in who.values or fight.turn.who != name or fight.turn.acted:
        return fight
    who = without_counters(who, (*_UNTIL_NEXT_MANEUVER, _RENEWED))
    return fight.put(who.after(AddValue(STEPPED, -1)) if STEPPED in who.values else who)


def spend_maneuver(fight: Fight[Sheet], name: str) -> Fight[Sheet]:
    if extra := fight.combatants[name].sheet.character_traits.extra_maneuvers:
        fight = as_maneuver_starts(fight, name)
        if fight.combatants[name].values[MANEUVERS_TAKEN] < extra:
            return fight.apply(name, AddValue(MANEUVERS_TAKEN))
    return with_action_taken(fight, name)


def as_turn_ends(who: Combatant[S]) -> Combatant[S]:
    if WAITED in who.values:
        # The maneuver that it waits to take is this turn's, and has this turn's shock, step and bonuses.
        return without_counters(who, (LOSES_TURN, CONCENTRATE, MANEUVERS_TAKEN))
    renewed = _RENEWED in who.values
    return without_counters(who, _UNTIL_END_OF_TURN if renewed else _UNTIL_END_OF_TURN + _THROUGH_NEXT_TURN)


def prepared(who: Combatant[S], key: str, amount: int) -> Combatant[S]:
    """It keeps that for its next turn, in place of any aim, evaluation, feint or concentration."""
    values = without_counters(who, (AIM, *_THROUGH_NEXT_TURN)).values
    return who.with_tallies(who.harm, values.set(key, amount).set(_RENEWED, 1))


def concentrate(who: Combatant[S], subject: str) -> Combatant[S]:
    """Add a second of concentration on that subject."""
    return prepared(who, CONCENTRATE + subject, who.values[CONCENTRATE + subject] + 1)


def concentrating(who: Combatant) -> tuple[str, int] | None:
    """On what, and for how many seconds."""
    return named_counter(who, CONCENTRATE)


def named_counter(who: Combatant, prefix: str) -> tuple[str, int] | None:
    """The rest of the first key with that prefix, and its number."""
    for key, number in who.values.items():
        if key.startswith(prefix):
            return key.removeprefix(prefix), number
    return None


def without_counters(who: Combatant[S], prefixes: str | tuple[str, ...]) -> Combatant[S]:
    for key in who.values:
        if key.startswith(prefixes):
            kept = {name: number for name, number in who.values.items() if not name.startswith(prefixes)}
            return who.with_tallies(who.harm, Tally(kept))
    return who
