"""What traits and conditions add to an attack once it reaches a victim."""

from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import Condition, Source, When
from fracas.core.data_traits.definition import Ranked
from fracas.core.data_traits.inflicting import GiveCondition, inflicted
from fracas.core.data_traits.modifiers import NO_TRAITS, TraitSet
from fracas.core.data_traits.options import offer
from fracas.core.data_traits.schema import Recipient
from fracas.core.data_traits.use import recipients
from fracas.core.data_traits.vocabulary import ATTACK, REACTION
from fracas.core.wording import Term, as_words
from fracas.games.gurps.attack.aim import DeclaredAttack
from fracas.games.gurps.attack.hit import HitModifiers
from fracas.games.gurps.map.ground import Ground
from fracas.games.gurps.state import GurpsCombatant, GurpsFight, can_defend, hp_left, incapacity, position
from fracas.games.gurps.traits.groups import (
    TraitGroup,
    attack_modifiers,
    cannot_be_stunned,
    conditions_of,
    ht_modifiers,
    may_modify,
    modifiers,
)
from fracas.games.gurps.traits.hooks import GurpsTrait, Situation, condition_class
from fracas.games.gurps.weapons.profile import WeaponProfile

# Most hits have no modifiers at all, and to ask once about these is quicker than to ask about each.
_OF_DAMAGE = frozenset(("damage", "damage_per_die"))
_OF_A_VICTIM = frozenset(("dr", "resist", "knockdown", "ht_rolls"))


class TurnTiming(NamedTuple):
    """The round, when one victim's next turn starts, and whether it has acted in this round."""

    round: int = 0
    next_turn: When = When(0)
    has_acted: bool = False


class IncomingAttack(NamedTuple):
    """What one victim's rolls read of an attack, whether it is a single hit or an area."""

    attacker: GurpsCombatant
    profile: WeaponProfile
    ground: Ground
    location: str | None
    used: TraitSet
    timing: TurnTiming

    @property
    def source(self) -> Source:
        return Source(self.attacker.name, self.profile.name)

    def against(self, victim: GurpsCombatant) -> Situation:
        attacker = self.attacker
        yards = self.ground.yards(attacker.at, position(victim)) if attacker.at else None
        return Situation(attacker, victim, self.profile, yards, self.location, self.timing.has_acted)


def has_acted(fight: GurpsFight, who: str) -> bool:
    return who not in fight.turn.waiting


def incoming_attack(
    fight: GurpsFight, declared: DeclaredAttack, victim: str, chance: Chance
) -> IncomingAttack:
    timing = TurnTiming(fight.time, fight.game.next_turn(fight, victim), has_acted(fight, victim))
    ground = fight.setting.ground
    return IncomingAttack(
        declared.attacker, declared.profile, ground, declared.aimed_location, declared.used, timing
    )


def choose_options(declared: DeclaredAttack, now: int, chance: Chance) -> DeclaredAttack:
    """The attack once its attacker has chosen, and paid for, the traits to use in it."""
    own, weapon = declared.attacker.sheet.character_traits, declared.profile.enhancements
    if ATTACK not in own.uses and ATTACK not in weapon.uses:
        return declared
    attacker, used = offer(ATTACK, declared.attacker, declared.situation, now, chance, own.rows, weapon.rows)
    return declared._replace(attacker=attacker, used=used)


def react(victim: GurpsCombatant, attack: IncomingAttack, chance: Chance) -> tuple[GurpsCombatant, TraitSet]:
    """The victim after paying for its reactions, and those that it chose. One who can do nothing has none."""
    own = victim.sheet.character_traits
    if REACTION not in own.uses or incapacity(victim) or not can_defend(victim):
        return victim, NO_TRAITS
    return offer(REACTION, victim, attack.against(victim), attack.timing.round, chance, own.rows)


def hit_modifiers(
    victim: GurpsCombatant, situation: Situation, reactions: TraitSet, used: TraitSet | None
) -> HitModifiers:
    """`used` are the attacker's options, or None for a fragment, to which the attacker adds nothing."""
    damage = () if used is None else damage_modifiers(situation, used)
    sturdy = victim.sheet.character_traits.having["can_be_crippled"]
    can_cripple = not sturdy or all(each.can_be_crippled(hp_left(victim)) for each in sturdy)
    can_stun = not cannot_be_stunned(victim)
    if not may_modify(_OF_A_VICTIM, victim, reactions):
        return HitModifiers(damage, (), (), (), can_cripple, can_stun)
    weapon = situation.weapon
    changes = HitModifiers(
        damage,
        tuple(modifiers("dr", victim, situation, reactions)),
        tuple(ht_modifiers("resist", victim, situation, reactions)) if weapon and weapon.resistible else (),
        tuple(ht_modifiers("knockdown", victim, situation, reactions)),
        can_cripple,
        can_stun,
        tuple(modifiers("ht_rolls", victim, situation, reactions)),
    )
    if not (weapon and weapon.does_more_on_a_hit):
        return changes

    def of_part(part: WeaponProfile | None) -> HitModifiers | None:
        """Resistant to Poison helps against the venom on a blade, and not against the blade."""
        seen = situation._replace(weapon=part, carrier=situation.carrier or weapon)
        return hit_modifiers(victim, seen, reactions, None) if part else None

    return changes._replace(
        side_effect=of_part(weapon.side_effect),
        follow_up=of_part(weapon.follow_up),
        linked=of_part(weapon.linked),
    )


def damage_modifiers(situation: Situation, used: TraitSet) -> tuple[Term, ...]:
    attacker, weapon = situation.attacker, situation.weapon
    if not (attacker and weapon and weapon.damage):
        return ()
    if not (weapon.enhancements.all or may_modify(_OF_DAMAGE, attacker, used)):
        return ()
    per_die = attack_modifiers("damage_per_die", attacker, situation, used)
    return (
        *attack_modifiers("damage", attacker, situation, used),
        *((amount * weapon.damage.dice, why) for amount, why in per_die),
    )


def inflicted_on_victim(
    victim: GurpsCombatant, attack: IncomingAttack, situation: Situation, chance: Chance
) -> tuple[GiveCondition, ...]:
    """The conditions that the attacker's traits add to a hit, whether or not it injures."""
    attacker, next_turn = attack.attacker, attack.timing.next_turn
    given = []
    for trait in _inflicting(attacker, attack.profile, attack.used, situation):
        if _recipient(trait) is Recipient.TARGET:
            given.append((trait.definition.name, inflicted(trait, attacker, next_turn, attack.source)))
    for group in _groups(attacker, attack.profile):
        for each in group.classes if group.can_inflict else ():
            conditions = each.inflicts(attacker, situation, next_turn)
            given += [
                (each.name, GiveCondition(condition, next_turn, attack.source)) for condition in conditions
            ]
    for name, effect in given:
        _explain(name, attacker.name, victim, effect.condition, chance)
    return tuple([effect for _, effect in given])


def inflict_on_own_side(fight: GurpsFight, declared: DeclaredAttack, chance: Chance) -> GurpsFight:
    """The conditions that a successful attack roll gives to the attacker and its allies."""
    attacker = declared.attacker
    if not (attacker.sheet.character_traits.can_inflict or declared.profile.enhancements.can_inflict):
        return fight
    for trait in _inflicting(attacker, declared.profile, declared.used, declared.situation):
        if (recipient := _recipient(trait)) is not Recipient.TARGET:
            for who in recipients(fight, recipient, attacker.name, attacker.name):
                effect = inflicted(trait, attacker, fight.game.next_turn(fight, who), declared.source)
                _explain(
                    trait.definition.name, attacker.name, fight.combatants[who], effect.condition, chance
                )
                fight = fight.apply(who, effect)
    return fight


def _groups(attacker: GurpsCombatant, profile: WeaponProfile) -> tuple[TraitGroup[GurpsTrait], ...]:
    own = attacker.sheet.character_traits, profile.enhancements
    return (*own, conditions_of(attacker)) if attacker.conditions else own


def _inflicting(
    attacker: GurpsCombatant, profile: WeaponProfile, used: TraitSet, situation: Situation
) -> tuple[Ranked, ...]:
    """The data traits that inflict a condition. A condition's own `inflicts` is not for a hit."""
    own, weapon = attacker.sheet.character_traits, profile.enhancements
    if not (own.can_inflict or weapon.can_inflict):
        return ()
    return tuple(
        trait for rows in (own.rows, weapon.rows, used) for trait in rows.inflicting(attacker, situation)
    )


def _recipient(trait: Ranked) -> Recipient:
    assert trait.definition.inflicts
    return trait.definition.inflicts.on


def _explain(trait: str, owner: str, holder: GurpsCombatant, condition: Condition, chance: Chance) -> None:
    if chance.explaining:
        chance.note(
            trait,
            "it inflicts {condition} on {who}",
            owner,
            condition=as_words(condition.name),
            who=holder.name,
        )
        if not condition.ends:
            condition_class(holder.sheet.known_traits, condition.name)(condition).explain(holder.name, chance)
