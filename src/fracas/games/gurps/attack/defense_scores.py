"""Which defenses a target has against one blow or shot, and at what score."""

from collections.abc import Iterator
from typing import NamedTuple

from fracas.core.combatant import Point
from fracas.core.data_traits.modifiers import NO_TRAITS, TraitSet
from fracas.core.wording import Term
from fracas.games.gurps.attack.dive import DODGE_BONUS
from fracas.games.gurps.attack.manner import FRONT, Direction
from fracas.games.gurps.limbs import SHIELD_ARM, WEAPON_ARM, has_lost
from fracas.games.gurps.maneuvers import (
    ATTACKED_WITH,
    BACK_TURNED,
    BLOCKED,
    DROPPED_FROM,
    MOVED_AND_ATTACKED,
    PARRIED,
    RETREATED_FROM,
)
from fracas.games.gurps.map.ground import EAST
from fracas.games.gurps.sheet import Defense
from fracas.games.gurps.state import GurpsCombatant, defense_score, parries, uses_off_hand
from fracas.games.gurps.success_rolls import Terms, total
from fracas.games.gurps.traits.hooks import NO_ATTACK, Situation
from fracas.games.gurps.weapons.handling import Handling
from fracas.games.gurps.weapons.profile import WeaponProfile

_ANY_WEAPON = Handling("")
"""For a Parry that a sheet gives with no weapon."""


class Threat(NamedTuple):
    """What a defense reads of an attack, besides its weapon."""

    modifiers: tuple[Term, ...] = ()
    direction: Direction = FRONT
    melee_yards: int = 0
    away: Point = EAST
    """The way that leads away from the attacker, for a retreat and for knockback."""
    repeated_blocks: bool = False


class Score(NamedTuple):
    terms: Terms
    retreat: int
    """What a retreat would add."""
    item: str = ""
    """What parries."""


def defense_scores(
    victim: GurpsCombatant,
    attacker: str,
    weapon: WeaponProfile,
    threat: Threat,
    situation: Situation = NO_ATTACK,
    reactions: TraitSet = NO_TRAITS,
) -> dict[Defense, Score]:
    values, common = victim.values, list(threat.modifiers)
    direction = Direction.BEHIND if BACK_TURNED + attacker in values else threat.direction
    if direction is not FRONT:
        behind = direction is Direction.BEHIND
        penalty = victim.sheet.character_traits.facing_penalty(None if behind else -2, behind)
        if penalty is None:
            return {}
        common.append((penalty, "from behind" if behind else "from the side"))
    if victim.sheet.db:
        common += _shield_bonus(victim, weapon, direction)
    scores = {Defense.DODGE: Score(defense_score(victim, Defense.DODGE, situation, reactions) or [], 3)}
    if weapon.melee and MOVED_AND_ATTACKED not in values:
        ways = list(_parries(victim, weapon, situation, reactions))
        if ways:
            scores[Defense.PARRY] = ways[0] if len(ways) == 1 else max(ways, key=lambda way: total(way.terms))
    if weapon.blockable and (block := _block(victim, weapon, threat, situation, reactions)):
        scores[Defense.BLOCK] = block
    retreated = weapon.melee and RETREATED_FROM + attacker in values
    for terms, retreat, _ in scores.values():
        terms += common
        if retreated:
            terms.append((retreat, "for retreating"))
    if not weapon.melee and DROPPED_FROM + attacker in values:
        scores[Defense.DODGE].terms.append((DODGE_BONUS, "for dropping"))
    return scores


def shield_db(victim: GurpsCombatant) -> int:
    return max(0, victim.sheet.db - has_lost(victim, SHIELD_ARM))


def _shield_bonus(victim: GurpsCombatant, weapon: WeaponProfile, direction: Direction) -> Terms:
    sheet = victim.sheet
    faces = weapon.blockable and direction in (FRONT, Direction.SHIELD_SIDE)
    bonus = shield_db(victim) if faces else 0
    if sheet.db_included:
        return [(bonus - sheet.db, "without the shield's DB")]
    return [(bonus, "DB")]


def _parries(
    victim: GurpsCombatant, against: WeaponProfile, situation: Situation, reactions: TraitSet
) -> Iterator[Score]:
    values, threat = victim.values, against.handling
    for base, profile in parries(victim):
        own = profile.handling if profile else _ANY_WEAPON
        if (own.unbalanced and ATTACKED_WITH + own.item in values) or (own.fencing and threat.flail):
            continue
        terms = defense_score(victim, Defense.PARRY, situation, reactions, base) or []
        traits = victim.sheet.character_traits
        if made := values[PARRIED + own.item]:
            each = 4 >> (own.fencing + bool(profile and traits.has_mastered(profile)))
            terms.append((-each * made, "for parrying again"))
        if threat.flail:
            terms.append((-4, "against a flail"))
        if own.bare_handed and threat.swung:
            terms.append((-3, "for bare hands"))
        if victim.conditions and profile and uses_off_hand(victim, profile) and not traits.ambidextrous:
            terms.append((-2, "for the off hand"))
        yield Score(terms, own.retreat_bonus, own.item)


def _block(
    victim: GurpsCombatant, against: WeaponProfile, threat: Threat, situation: Situation, reactions: TraitSet
) -> Score | None:
    made = victim.values[BLOCKED]
    if made and not threat.repeated_blocks:
        return None
    terms = defense_score(victim, Defense.BLOCK, situation, reactions)
    if terms is None or (victim.conditions and not _shield_arm_is_free(victim)):
        return None
    return Score(
        [*terms, (-5 * made, "for blocking again"), (-2 * against.handling.flail, "against a flail")], 1
    )


def _shield_arm_is_free(victim: GurpsCombatant) -> bool:
    weapon = victim.weapon()
    holds_weapon = weapon and weapon.needs_a_hand and has_lost(victim, WEAPON_ARM)
    return not (holds_weapon or has_lost(victim, SHIELD_ARM))
