"""An action's outcome has a shared part, and then a part for each victim."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple, TypeVar

from fracas.core.chance import Chance
from fracas.core.combatant import Combatant, Plain, S, Source
from fracas.core.effects import Effect
from fracas.core.fight import Fight

H = TypeVar("H", bound=Hashable)


class DeferredHarm(NamedTuple):
    """This harm is still to be rolled and applied: `bear(victim, add(so_far, rule(*given, chance)), chance)`.

    It is for harm with very many totals, such as a grenade's fragments. Odds then work out each total once,
    however it came about, so `bear` must not read where the victim stands.
    """

    so_far: Hashable
    rule: Any
    """It takes `given` and a `Chance`. A field's type cannot express that."""
    given: tuple[Hashable, ...]
    add: Callable[[Any, Any], Hashable]
    bear: Callable[[Combatant, Any, Chance], Combatant]


class VictimResult(NamedTuple):
    """It says what became of one victim."""

    victim: Combatant
    hits: int = 0
    returns: tuple[Effect, ...] = ()
    """These effects go back to the attacker, such as the health that a vampire drains."""
    deferred: DeferredHarm | None = None


def apply_deferred(result: VictimResult, chance: Chance) -> VictimResult:
    """Roll and apply the result's deferred harm, if it has any."""
    if result.deferred is None:
        return result
    so_far, rule, given, add, bear = result.deferred
    victim = chance.stage(bear, result.victim, add(so_far, chance.stage(rule, *given)))
    return VictimResult(victim, result.hits, result.returns)


class VictimPart(NamedTuple):
    """It is one victim's share of an attack, and is rolled later as `rule(victim, blow, chance)`."""

    rule: Callable[[Combatant, Any, Chance], VictimResult]
    who: str
    blow: Hashable


def each(
    rule: Callable[[Combatant[S], H, Chance], VictimResult], blows: Iterable[tuple[str, H]]
) -> tuple[VictimPart, ...]:
    """Make one part for each victim. No part can see another, so each is enumerated alone.

    `blow` is what the rule needs to know of the attack. Parts are cached by victim and blow, so the less a
    blow holds, the more often the cache helps.
    """
    return tuple(VictimPart(rule, who, blow) for who, blow in blows)


class Outcome(NamedTuple):
    """An action's rule returns an `Outcome`."""

    fight: Fight
    """This is the fight after the shared part."""
    hit: bool | None = None
    """This says whether the action's roll succeeded. With None, the first part's hits decide."""
    parts: tuple[VictimPart, ...] = ()
    source: Source | None = None
    """This names the attacker and the weapon. It is needed if there are parts."""
    facts: tuple[tuple[str, Plain], ...] = ()
    """These are more keys for the result, such as the time that it took or where it landed."""


class ResolvedAction(NamedTuple):
    fight: Fight
    hit: bool | None
    hits: dict[str, int]
    facts: tuple[tuple[str, Plain], ...]


def resolve_victims(outcome: Outcome, chance: Chance) -> ResolvedAction:
    """Roll each victim's part, and then what comes back to the attacker."""
    fight, hit, parts, source, facts = outcome
    hits: dict[str, int] = {}
    returns: tuple[Effect, ...] = ()
    for rule, who, blow in parts:
        victim = fight.combatants[who]
        result = chance.stage(rule, victim, blow)
        after, hits[who], more, _ = apply_deferred(result, chance) if result.deferred else result
        returns += more
        if after is not victim:
            fight = fight.put(after)
            if source:
                chance.credit(source, victim, after)
    if returns and source:
        fight = fight.apply(source.who, *returns)
    if hit is None and parts:
        hit = hits[parts[0].who] > 0
    # The usual way to make one would cost the simulator twice as much.
    return tuple.__new__(ResolvedAction, (fight, hit, hits, facts))
