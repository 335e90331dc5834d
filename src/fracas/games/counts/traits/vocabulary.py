"""The words that this game's homebrew may use."""

from collections.abc import Callable, Hashable
from functools import partial

from fracas.core import limits
from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry, When
from fracas.core.data_traits.vocabulary import (
    ATTACK,
    CONDITION,
    CONDITION_TESTS,
    REACTION,
    FlagTest,
    Kind,
    Modifier,
    NumberTest,
    Resource,
    Test,
    Timing,
    Vocabulary,
    WordTest,
)
from fracas.core.effects import Harm, Schedule
from fracas.core.names import name_key, unknown
from fracas.core.spec import LenientEnum
from fracas.core.wording import counted
from fracas.games.counts.distance import Distance, at_band
from fracas.games.counts.held_shots import abandoned, lose_shot
from fracas.games.counts.setting import CountsFight
from fracas.games.counts.sheet import PAIN, CountsCombatant, DefensiveManeuver, wielded
from fracas.games.counts.state import RECOVER, is_busy
from fracas.games.counts.traits.hooks import (
    DAMAGE,
    DEFENSE,
    OFFENSE,
    PROTECTION,
    PROTECTION_IGNORED,
    REGISTRY,
    AttackSituation,
    CountsCondition,
    Property,
)
from fracas.games.counts.traits.timing import CarefulAim, Rush, TakeCare, timing_options
from fracas.games.counts.weapons.model import Scale, WeaponType

_of_attacker = partial(Modifier, matters_to_target=False, uses=(ATTACK,))
_of_defender = partial(Modifier, uses=(REACTION,))

_MODIFIERS = {
    OFFENSE: _of_attacker("Added to its owner's Offense."),
    DAMAGE: _of_attacker("Added to the Damage of its owner's hits."),
    PROTECTION_IGNORED: _of_attacker("Taken from Protection against its owner's hits."),
    DEFENSE: _of_defender("Added to its owner's Defense. A property adds it while its weapon is in hand."),
    PROTECTION: _of_defender(
        "Added to its owner's Protection. A property adds it while its weapon is in hand."
    ),
}


def _of_target(read: Callable[[CountsCombatant], Hashable]) -> Callable[[AttackSituation, object], Hashable]:
    return lambda situation, _: read(situation.target) if situation.target else None


def _options_used(situation: AttackSituation, _: object) -> frozenset[str]:
    timing = situation.timing
    return frozenset(each.name for each in timing_options() if timing and each.amount(timing))


def _spelled(what: str, words: type[LenientEnum]) -> Callable[[str], str]:
    """Accept every spelling that a scenario's own fields accept."""

    def spell(word: str) -> str:
        try:
            return words(word).value
        except ValueError:
            raise unknown(what, word, words) from None

    return spell


_TESTS: dict[str, Test] = {
    **CONDITION_TESTS,
    "type": WordTest(
        "The type of the attack's weapon.",
        lambda it, _: it.weapon and it.weapon.type,
        list(map(str, WeaponType)),
    ),
    "scale": WordTest(
        "The scale of the attack's weapon.",
        lambda it, _: it.weapon and it.weapon.scale,
        list(map(str, Scale)),
        _spelled("scale", Scale),
    ),
    "distance": WordTest(
        "How far the target is from the attacker.",
        lambda it, _: None if it.band is None else at_band(it.band),
        list(map(str, Distance)),
        _spelled("distance", Distance),
    ),
    "effort": NumberTest(
        "The attack's Effort, before any shift.", lambda it, _: it.timing and it.timing.effort
    ),
    "timing": WordTest(
        "How the attacker trades time for Offense.",
        _options_used,
        (Rush.name, TakeCare.name, CarefulAim.name),
    ),
    "defense": WordTest(
        "The target's Defensive Maneuver.", lambda it, _: it.maneuver, list(map(str, DefensiveManeuver))
    ),
    "target_armor": WordTest(
        "The name of the target's armor.", _of_target(lambda target: name_key(target.sheet.armor.name))
    ),
    "target_shield": FlagTest(
        "Whether the target has a shield.", _of_target(lambda target: bool(target.sheet.shield))
    ),
    "target_busy": FlagTest(
        "Whether the target has declared something other than waiting.", _of_target(is_busy)
    ),
    "target_pain": NumberTest("The target's Pain.", _of_target(lambda target: target.harm[PAIN])),
    "owner_pain": NumberTest("The Pain of whoever has the trait.", lambda _, owner: owner.harm[PAIN]),
}


def _pain_left(owner: CountsCombatant) -> int:
    return (owner.sheet.pain_limit or limits.AMOUNT.most) - owner.harm[PAIN] - 1


def _pain_to_spare(owner: CountsCombatant) -> int:
    """A plan pays only while that leaves it at half its pain limit or less."""
    return (owner.sheet.pain_limit or limits.AMOUNT.most) // 2 - owner.harm[PAIN]


def _busy_refusal(fight: CountsFight, who: str) -> str | None:
    busy = is_busy(fight.combatants[who])
    return f"{who} has something else on the clock. Wait for it, or abandon it." if busy else None


def _take_an_action(fight: CountsFight, who: str, chance: Chance) -> CountsFight:
    owner = lose_shot(abandoned(fight.combatants[who], fight.time), fight.time, "another Action", chance)
    counts = wielded(owner).efforts[0]
    chance.ruling("Use", "by house rule, it takes {counts}", shows=(), counts=counted(counts, "Count"))
    recovery = AgendaEntry(When(fight.time + counts), RECOVER, "recovers from using a property")
    return fight.put(owner.after(Schedule(recovery)))


REGISTRY.vocabulary = Vocabulary(
    kinds={
        "property": Kind("A property of a weapon.", Property, _MODIFIERS, parts=("inflicts", "use")),
        CONDITION: Kind("Something that has happened to a combatant.", CountsCondition, _MODIFIERS),
    },
    modifiers=_MODIFIERS,
    tests=_TESTS,
    tracks=(PAIN,),
    scores={
        "prowess": lambda owner: owner.sheet.prowess,
        "bulk": lambda owner: owner.sheet.total_bulk,
        "pain": lambda owner: owner.harm[PAIN],
    },
    resources={PAIN: Resource("Its owner takes this Pain.", _pain_left, _pain_to_spare, partial(Harm, PAIN))},
    timings={
        "action": Timing(
            "It works at once. Its owner is then busy for the weapon's lowest Effort.",
            _busy_refusal,
            _take_an_action,
        )
    },
    has_rounds=False,
)
