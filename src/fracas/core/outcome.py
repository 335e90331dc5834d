"""What an action comes to: a shared part, then a part for each victim."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple, TypeVar

from fracas.core.chance import Chance
from fracas.core.combatant import Combatant, Plain, S, Source
from fracas.core.effects import Effect
from fracas.core.fight import Fight

H = TypeVar("H", bound=Hashable)


class DeferredHarm(NamedTuple):
    """Harm still to be rolled and borne: `bear(victim, add(so_far, rule(*given, chance)), chance)`.

    It is for harm with very many totals, such as a grenade's fragments. Odds then work out each total once,
    however it came about, so `bear` must not read where the victim stands.
    """

    so_far: Hashable
    rule: Any
    """Takes `given` and a `Chance`, which no type can say of a field."""
    given: tuple[Hashable, ...]
    add: Callable[[Any, Any], Hashable]
    bear: Callable[[Combatant, Any, Chance], Combatant]


class VictimResult(NamedTuple):
    """What became of one victim."""

    victim: Combatant
    hits: int = 0
    returns: tuple[Effect, ...] = ()
    """What it does in turn to the attacker, such as feeding a vampire."""
    deferred: DeferredHarm | None = None


def apply_deferred(fate: VictimResult, chance: Chance) -> VictimResult:
    """With its toll, if it has one, rolled and borne."""
    if fate.deferred is None:
        return fate
    so_far, rule, given, add, bear = fate.deferred
    victim = chance.stage(bear, fate.victim, add(so_far, chance.stage(rule, *given)))
    return VictimResult(victim, fate.hits, fate.returns)


class VictimPart(NamedTuple):
    """One victim's share of an attack, not yet rolled: `rule(victim, blow, chance)`."""

    rule: Callable[[Combatant, Any, Chance], VictimResult]
    who: str
    blow: Hashable


def each(
    rule: Callable[[Combatant[S], H, Chance], VictimResult], blows: Iterable[tuple[str, H]]
) -> tuple[VictimPart, ...]:
    """A part for each victim, at most one apiece. None can see another, so each is enumerated alone.

    Parts are cached by victim and blow: the less a blow holds, the more often they are equal.
    """
    return tuple(VictimPart(rule, who, blow) for who, blow in blows)


class Outcome(NamedTuple):
    """What an action's rule returns."""

    fight: Fight
    """After the shared part."""
    hit: bool | None = None
    """Whether the action's roll succeeded. Left as None, whether the first part scores a hit."""
    parts: tuple[VictimPart, ...] = ()
    source: Source | None = None
    """The attacker and weapon. Needed where there are parts."""
    facts: tuple[tuple[str, Plain], ...] = ()
    """More keys for the result, such as the time that it took or where it landed."""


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
        fate = apply_deferred(chance.stage(rule, victim, blow), chance)
        fight = fight.put(fate.victim)
        hits[who] = fate.hits
        returns += fate.returns
        if source:
            chance.credit(source, victim, fate.victim)
    if returns and source:
        fight = fight.apply(source.who, *returns)
    if hit is None and parts:
        hit = hits[parts[0].who] > 0
    return ResolvedAction(fight, hit, hits, facts)
