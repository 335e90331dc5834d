"""The words that a data trait may use in this game. Every name here is promised to users."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial
from typing import TYPE_CHECKING

from fracas.core.chance import Chance
from fracas.core.data_traits.vocabulary import (
    CONDITION,
    CONDITION_TESTS,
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
from fracas.core.fight import Fight
from fracas.core.rounds import why_action_is_spent, with_action_taken
from fracas.games.starwars import destiny
from fracas.games.starwars.skills import SKILLS, read_skill
from fracas.games.starwars.state import (
    Fighter,
    Strain,
    can_strain,
    characteristic,
    harm_left,
    rank,
    threshold,
)
from fracas.games.starwars.terms import (
    BANDS,
    EXTREME,
    TRACKS,
    Characteristic,
    CombatantType,
    Range,
    Scale,
    band_of,
)
from fracas.games.starwars.traits.hooks import (
    PROTECTIVE,
    REGISTRY,
    ActiveAttachment,
    ActiveQuality,
    Attachment,
    Modifiers,
    Quality,
    Situation,
    StarWarsCondition,
    Talent,
)
from fracas.games.starwars.turn import (
    SpendManeuver,
    after_action,
    can_maneuver_freely,
    can_pay_for_maneuver,
    pay_for_maneuver,
    why_no_action,
    why_no_maneuver,
)

if TYPE_CHECKING:
    from fracas.games.starwars.sheet import Sheet

_MODIFIERS = {
    "boost": "Boost dice on its owner's checks.",
    "setback": "Setback dice on its owner's checks.",
    "difficulty": "Difficulty dice on its owner's checks.",
    "upgrade": "Upgrades of its owner's dice.",
    "upgrade_difficulty": "Upgrades of the difficulty of its owner's checks.",
    "downgrade_difficulty": "Downgrades of the difficulty of its owner's checks.",
    "advantage": "Automatic Advantage on its owner's checks, or if negative Threat.",
    "damage": "Damage on each of its owner's hits.",
    "first_hit_damage": "Damage on the first hit of its owner's attack.",
    "pierce": "Soak that its owner's attacks ignore. Cortosis stops it.",
    "critical": "Added to the critical rolls that its owner inflicts.",
    "critical_rating": "Added to the Advantage that its owner pays for a critical, which is at least 1.",
    "soak": "Added to its owner's soak, or to a vehicle's armor.",
    "melee_defense": "Added to its owner's melee defense, which is at most 4.",
    "ranged_defense": "Added to its owner's ranged defense, which is at most 4.",
    "boost_against": "Boost dice on attacks on its owner.",
    "setback_against": "Setback dice on attacks on its owner.",
    "difficulty_against": "Difficulty dice on attacks on its owner.",
    "upgrade_difficulty_against": "Upgrades of the difficulty of attacks on its owner.",
    "critical_against": "Added to the critical rolls that its owner suffers.",
    "aim": "Maneuvers of aiming for its owner's attack, of which two count in all.",
    "ignored_defense": "Points of the target's defense that its owner's attack ignores.",
    "success": "Automatic successes on its owner's checks, or if negative failures.",
    "success_against": "Automatic successes on attacks on its owner, or if negative failures.",
    "upgrade_against": "Upgrades of the attacker's dice in attacks on its owner.",
}
_NEVER, _EARLIER, _THIS_ROUND = "never", "earlier", "this round"
_DROID = "droid"


def when_last_acted(who: str, now: int, waiting: Collection[str]) -> str:
    """When it last had a turn, as the test `target_acted` says it."""
    if who not in waiting:
        return _THIS_ROUND
    return _EARLIER if now > 1 else _NEVER


def range_word(distance: int, scale: Scale) -> str:
    """A distance as the test `range` says it."""
    band = band_of(distance, scale)
    return (Range.CLOSE if distance and not band else BANDS[min(band, EXTREME)]).value


def _combat(it: Situation, owner: Fighter) -> str | None:
    if not (it.weapon and it.skill and it.target):
        return None
    return "close" if it.weapon.close_combat else "ranged"


def _target_is(it: Situation, owner: Fighter) -> frozenset[str] | None:
    if not it.target:
        return None
    sheet = it.target.sheet
    return frozenset([sheet.type.value, _DROID] if sheet.droid else [sheet.type.value])


TARGET_ACTED = WordTest(
    "When the target last had a turn: never in this fight, in an earlier round, or in this round.",
    lambda it, _: it.target_acted,
    (_NEVER, _EARLIER, _THIS_ROUND),
)
SECOND_SKILL = WordTest(
    "The skill of the second weapon, in an attack with two.",
    lambda it, _: it.second_skill,
    tuple(SKILLS),
    lambda text: read_skill(text).name,
)
_TESTS: dict[str, Test] = {
    "attack": FlagTest("Whether the check is an attack.", lambda it, _: bool(it.skill and it.target)),
    "combat": WordTest("Whether the attack is close combat or a shot.", _combat, ("close", "ranged")),
    "skill": WordTest(
        "The skill that is rolled.", lambda it, _: it.skill, tuple(SKILLS), lambda text: read_skill(text).name
    ),
    "characteristic": WordTest(
        "The characteristic that is rolled.",
        lambda it, _: it.characteristic,
        [each.value for each in Characteristic],
    ),
    "range": WordTest(
        "The range band to the target.", lambda it, _: it.range, [each.value for each in Range]
    ),
    "damage_type": WordTest(
        "What the weapon does to the target.", lambda it, _: it.damage_type, [each.id for each in TRACKS]
    ),
    "weapon_has": WordTest(
        "A quality of the weapon that is used.", lambda it, _: it.weapon and it.weapon.quality_keys
    ),
    "target_is": WordTest(
        "The target's type, or that it is a droid.",
        _target_is,
        [*(each.value for each in CombatantType), _DROID],
    ),
    "target_silhouette": NumberTest(
        "The target's silhouette.", lambda it, _: it.target and it.target.sheet.silhouette
    ),
    "target_acted": TARGET_ACTED,
    "second_skill": SECOND_SKILL,
    "auto_fire": FlagTest("Whether the attack uses Auto-fire.", lambda it, _: it.auto_fire),
    **CONDITION_TESTS,
}


def _strain_left(owner: Fighter) -> int:
    return harm_left(owner, owner.sheet.strain_track) if can_strain(owner) else 0


def strain_to_spare(owner: Fighter) -> int:
    """A plan keeps half of the threshold, and never pays with what would be wounds."""
    track = owner.sheet.strain_track
    return 0 if track == owner.sheet.wound_track else _strain_left(owner) - threshold(owner, track) // 2


def _why_no_action(fight: Fight[Sheet], who: str) -> str | None:
    return why_action_is_spent(fight, who) or why_no_action(fight.combatants[who])


def _pay_for_action(fight: Fight[Sheet], who: str, chance: Chance) -> Fight[Sheet]:
    return with_action_taken(fight, who).put(after_action(fight.combatants[who], chance))


_PARTS = ("price", "inflicts", "use")
VOCABULARY = REGISTRY.vocabulary = Vocabulary(
    kinds={
        "quality": Kind(
            "It is listed in a weapon's stat line. One that protects fits armor and gear too.",
            Quality,
            _MODIFIERS,
            _PARTS,
            ActiveQuality,
        ),
        "talent": Kind(
            "It is listed in a combatant's talents, as an ability is.", Talent, _MODIFIERS, _PARTS
        ),
        "attachment": Kind(
            "It is listed among the qualities of a weapon, armor or gear.",
            Attachment,
            _MODIFIERS,
            _PARTS,
            ActiveAttachment,
        ),
        CONDITION: Kind("It happens to a combatant.", StarWarsCondition, _MODIFIERS),
    },
    modifiers={
        name: Modifier(_MODIFIERS[name], matters_to_target=name in PROTECTIVE) for name in Modifiers._fields
    },
    tests=_TESTS,
    tracks=[each.id for each in TRACKS],
    scores={
        **{each.value: partial(characteristic, which=each) for each in Characteristic},
        **{each: partial(rank, skill=each) for each in SKILLS},
        "force_rating": lambda owner: owner.sheet.force_dice,
        "silhouette": lambda owner: owner.sheet.silhouette,
    },
    resources={
        "strain": Resource(
            "Strain that its owner suffers. A rival takes wounds, and a minion cannot pay it.",
            _strain_left,
            strain_to_spare,
            Strain,
        ),
        "maneuver": Resource(
            "One of its owner's maneuvers. One that is not free costs 2 strain, which no plan pays.",
            lambda owner: int(can_pay_for_maneuver(owner)),
            lambda owner: int(can_maneuver_freely(owner)),
            lambda _: SpendManeuver(),
        ),
        "destiny": Resource(
            "Destiny points of its owner's side. Each side spends one at most on an attack.",
            destiny.allowance,
            destiny.allowance,
            destiny.payment,
        ),
    },
    timings={
        "incidental": Timing("It takes none of its owner's turn.", lambda *_: None, lambda fight, *_: fight),
        "maneuver": Timing("It takes a maneuver.", why_no_maneuver, pay_for_maneuver),
        "action": Timing("It takes the turn's action.", _why_no_action, _pay_for_action, planned=False),
    },
    price="The Advantage that buys its condition on a hit. Left out, the condition follows every hit.",
)
