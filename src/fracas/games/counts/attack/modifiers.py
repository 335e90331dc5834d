"""Asks the weapons and conditions on both sides what they add to an attack, and what a hit inflicts."""

from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import Source
from fracas.core.data_traits.inflicting import inflicted
from fracas.core.data_traits.modifiers import NO_TRAITS, TraitSet, terms
from fracas.core.data_traits.options import offer
from fracas.core.data_traits.use import recipients
from fracas.core.data_traits.vocabulary import ATTACK as ON_ATTACK
from fracas.core.data_traits.vocabulary import REACTION
from fracas.core.wording import Term, as_words
from fracas.games.counts.attack.damage import IncomingAttack, Modifiers
from fracas.games.counts.held_shots import lose_shot
from fracas.games.counts.setting import CountsFight
from fracas.games.counts.sheet import CountsCombatant, DefensiveManeuver, wielded
from fracas.games.counts.traits.hooks import (
    ATTACKER_MODIFIERS,
    TARGET_MODIFIERS,
    AttackSituation,
    CountsCondition,
    Property,
)
from fracas.games.counts.weapons.model import Weapon


class TraitsInPlay(NamedTuple):
    modifiers: Modifiers
    chosen: TraitSet = NO_TRAITS
    """The properties that the attacker chose to use."""


def ask_traits(
    fight: CountsFight, attack: IncomingAttack, maneuver: DefensiveManeuver, chance: Chance
) -> tuple[CountsFight, TraitsInPlay]:
    """Offer each side its options, have it pay for them, and add up what applies."""
    if only_modifies(attack):
        return fight, TraitsInPlay(modifiers_of(attack, maneuver))
    situation, target = attack.situation(maneuver), attack.target
    fight, chosen = _offer(ON_ATTACK, fight, attack.attacker.name, attack.weapon, situation, chance)
    harm = fight.combatants[target.name].harm
    fight, reactions = _offer(REACTION, fight, target.name, wielded(target), situation, chance)
    if fight.combatants[target.name].harm != harm:
        fight = fight.put(lose_shot(fight.combatants[target.name], attack.state_count, "Pain", chance))
    return fight, TraitsInPlay(modifiers_of(attack, maneuver, chosen, reactions), chosen)


def only_modifies(attack: IncomingAttack) -> bool:
    """Whether both sides' weapons only add numbers, with nothing to choose and nothing to inflict."""
    return attack.weapon.only_modifies and wielded(attack.target).only_modifies


def modifiers_of(
    attack: IncomingAttack,
    maneuver: DefensiveManeuver,
    chosen: TraitSet = NO_TRAITS,
    reactions: TraitSet = NO_TRAITS,
) -> Modifiers:
    attacker, target, in_hand = attack.attacker, attack.target, wielded(attack.target)
    if not (attack.weapon.properties or in_hand.properties or attacker.conditions or target.conditions):
        return {}
    situation = attack.situation(maneuver)
    of_attacker = _modifiers(ATTACKER_MODIFIERS, attacker, attack.weapon, chosen, situation)
    return of_attacker | _modifiers(TARGET_MODIFIERS, target, in_hand, reactions, situation)


def inflict_on_hit(
    fight: CountsFight, attack: IncomingAttack, maneuver: DefensiveManeuver, chosen: TraitSet, chance: Chance
) -> CountsFight:
    attacker, target, weapon = attack.attacker, attack.target.name, attack.weapon
    situation, source = attack.situation(maneuver), Source(attacker.name, weapon.name)
    for each in weapon.coded_properties:
        fight = fight.apply(target, *each.on_hit(situation, fight.time))
    for trait in (
        *weapon.data_traits.inflicting(attacker, situation),
        *chosen.inflicting(attacker, situation),
    ):
        inflicts = trait.definition.inflicts
        assert inflicts
        for who in recipients(fight, inflicts.on, attacker.name, target):
            template, condition = 'the hit gives {who} the condition "{name}"', as_words(inflicts.condition)
            chance.note(trait.definition.name, template, shows=(), who=who, name=condition)
            fight = fight.apply(who, inflicted(trait, attacker, fight.game.next_turn(fight, who), source))
    return fight


def _offer(
    use: str, fight: CountsFight, who: str, weapon: Weapon, situation: AttackSituation, chance: Chance
) -> tuple[CountsFight, TraitSet]:
    if weapon.data_traits is NO_TRAITS:
        return fight, NO_TRAITS
    owner, chosen = offer(use, fight.combatants[who], situation, fight.time, chance, weapon.data_traits)
    return fight.put(owner), chosen


def _modifiers(
    names: tuple[str, ...],
    owner: CountsCombatant,
    weapon: Weapon,
    chosen: TraitSet,
    situation: AttackSituation,
) -> dict[str, list[Term]]:
    found = {}
    if owner.conditions or weapon.data_traits is not NO_TRAITS:
        for name in names:
            if added := terms(name, owner, situation, weapon.data_traits, chosen):
                found[name] = added
    coded: list[Property | CountsCondition] = [*weapon.coded_properties]
    for condition in owner.conditions:
        kind = owner.sheet.known_traits.condition(condition.name)
        if issubclass(kind, CountsCondition):
            coded.append(kind(condition))
    for trait in coded:
        for name, amount in trait.modifiers(situation).items():
            assert name in (*ATTACKER_MODIFIERS, *TARGET_MODIFIERS), f'{trait.name} has no modifier "{name}"'
            if name in names:
                found.setdefault(name, []).append((amount, as_words(trait.name)))
    return found
