"""Harm, sorted by how it heals.

`Combatant.harm` holds each track's total. The part of it that heals in a special way is also counted in
`values`, under the track and its tags: `health:stun`, `body:continuing+incurable3`.
"""

from collections.abc import Callable, Iterator

from fracas.core.combatant import Condition, When
from fracas.core.data_traits.inflicting import GiveCondition
from fracas.core.effects import AddValue, Cure, Harm, Inflict, SetValue
from fracas.core.frozen import interned
from fracas.core.wording import listed
from fracas.games.besm.setting import Rules
from fracas.games.besm.state import (
    BODY,
    BROKEN,
    DEAD,
    HEALTH,
    MIND,
    MINDLESS,
    PARALYSED,
    SOUL,
    BesmCombatant,
    left,
)

Tags = frozenset[str]

STUN = "stun"
UNCURED = "continuing"
SLOW, PERMANENT = "incurable2", "incurable3"
INCURABLE = "incurable1", SLOW, PERMANENT
"""By rank. None can be treated, the second heals only by the week, and the third never."""

_TAG_WORDS = {
    STUN: "Stun",
    UNCURED: "Continuing",
    **{tag: f"Incurable {rank}" for rank, tag in enumerate(INCURABLE, start=1)},
}
_AT_ZERO = {BODY: PARALYSED, MIND: MINDLESS, SOUL: BROKEN}
# Finding one again takes the simulator a quarter of the time of making one.
_harm = interned(Harm)


def wound(victim: BesmCombatant, track: str, amount: int, tags: Tags, rules: Rules) -> BesmCombatant:
    if amount <= 0:
        return victim
    if victim.values:
        victim = _without_stale_tags(victim, track)
    victim = _harm(track, amount).apply(victim)
    taken = victim.harm[track]
    if tags and taken > 0:
        victim = victim.after(AddValue(_key(track, tags), min(amount, taken)))
    if track == HEALTH:
        fatal = 2 * victim.sheet.full[HEALTH]
        if taken >= fatal and rules.death and _lethal(victim) >= fatal and not victim.has(DEAD):
            return victim.after(Inflict(Condition(DEAD)))
    elif track in _AT_ZERO and not left(victim, track):
        return victim.after(Inflict(Condition(_AT_ZERO[track])))
    return victim


def _without_stale_tags(victim: BesmCombatant, track: str) -> BesmCombatant:
    """The game master may have set the total below what was tagged. New harm must not take those tags."""
    prefix = f"{track}:"
    for key in victim.values:
        if key.startswith(prefix):
            tags = frozenset(key.removeprefix(prefix).split("+"))
            victim = victim.after(SetValue(key, wounds(victim, track).get(tags, 0)))
    return victim


def with_stat_conditions(before: BesmCombatant, fighter: BesmCombatant) -> BesmCombatant:
    """Give the condition of each Stat that has just reached 0, and end that of each that has just left it."""
    for stat, condition in _AT_ZERO.items():
        if bool(left(fighter, stat)) != bool(left(before, stat)):
            fighter = fighter.after(Cure(condition) if left(fighter, stat) else Inflict(Condition(condition)))
    return fighter


def with_homebrew_effects(fighter: BesmCombatant, turn: When) -> BesmCombatant:
    """`wound` does not know the order of turns, so homebrew's meaning for its conditions starts here."""
    for condition in fighter.conditions:
        if (
            condition.name in _AT_ZERO.values()
            and fighter.sheet.known_traits.condition(condition.name).definition
        ):
            fighter = fighter.after(GiveCondition(condition, turn))._replace(marks=fighter.marks)
    return fighter


def wounds(fighter: BesmCombatant, track: str) -> dict[Tags, int]:
    """A track's harm by its tags, the special kinds first."""
    found: dict[Tags, int] = {}
    rest = max(0, fighter.harm[track])
    for key, amount in sorted(fighter.values.items()):
        prefix, _, tags = key.partition(":")
        # The game master may have set the total below what was tagged.
        if prefix == track and (amount := min(amount, rest)) > 0:
            found[frozenset(tags.split("+"))] = amount
            rest -= amount
    if rest:
        found[frozenset()] = rest
    return found


def heal_wounds(
    fighter: BesmCombatant, track: str, points: int, heals: Callable[[Tags], bool]
) -> BesmCombatant:
    """Take away up to `points` of the harm that `heals` accepts, the lethal before the stun."""
    points += beyond_empty(fighter, track)
    for tags, amount in sorted(wounds(fighter, track).items(), key=lambda kind: STUN in kind[0]):
        if heals(tags) and (healed := min(points, amount)):
            points -= healed
            fighter = fighter.after(Harm(track, -healed))
            if tags:
                fighter = fighter.after(SetValue(_key(track, tags), amount - healed))
    if track in _AT_ZERO and left(fighter, track):
        return fighter.after(Cure(_AT_ZERO[track]))
    return fighter


def beyond_empty(fighter: BesmCombatant, track: str) -> int:
    """Only Health falls below zero. This much of another track's harm need not be healed."""
    return 0 if track == HEALTH else max(0, fighter.harm[track] - fighter.sheet.full[track])


def untag(fighter: BesmCombatant, *lifted: str) -> BesmCombatant:
    """With those bars to healing lifted from all its harm."""
    for track in fighter.harm:
        for tags, amount in wounds(fighter, track).items():
            if (kept := tags.difference(lifted)) != tags:
                fighter = fighter.after(SetValue(_key(track, tags), 0))
                if kept:
                    fighter = fighter.after(AddValue(_key(track, kept), amount))
    return fighter


def tags_text(tags: Tags) -> str:
    return listed(words for tag, words in _TAG_WORDS.items() if tag in tags)


def wound_counters(fighter: BesmCombatant) -> Iterator[tuple[str, str]]:
    """The key of each special kind of harm that it has, and what that counts."""
    for track in fighter.harm:
        for tags in filter(None, wounds(fighter, track)):
            yield _key(track, tags), f"{track.capitalize()} lost to {tags_text(tags)}"


def can_heal(tags: Tags) -> bool:
    return tags.isdisjoint((UNCURED, PERMANENT))


def can_be_treated(tags: Tags) -> bool:
    """Whether powers, drugs and devices can restore it."""
    return tags.isdisjoint((UNCURED, *INCURABLE))


def _lethal(fighter: BesmCombatant) -> int:
    return sum(amount for tags, amount in wounds(fighter, HEALTH).items() if STUN not in tags)


def _key(track: str, tags: Tags) -> str:
    return f"{track}:{'+'.join(sorted(tags))}"
