"""What an attack brings to its roll: the blow, the Combat Value and the edge."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fracas.core.chance import Chance
from fracas.core.data_traits.modifiers import NO_TRAITS
from fracas.core.fight import Fight
from fracas.core.wording import listed
from fracas.games.besm.attack import called_shots
from fracas.games.besm.attack.data_traits import choose_traits, with_attacker_traits, with_defender_traits
from fracas.games.besm.attack.wielding import blow_of, energy_owed
from fracas.games.besm.blow import NO_TARGET, Delivery, Shot, blow_now
from fracas.games.besm.concealment import attacking
from fracas.games.besm.dice import counted_bonus, counted_edge, situational_edge
from fracas.games.besm.modifiers import ACV, ATTACK_ROLL, ATTACKER_EDGE, EDGE
from fracas.games.besm.state import BesmCombatant, attack_value
from fracas.games.besm.traits.hooks import WeaponTrait, WeaponUse

if TYPE_CHECKING:
    from fracas.games.besm.attack.action import SingleAttack


def aim(
    attack: SingleAttack, use: WeaponUse, delivery: Delivery, chance: Chance, *, lands_now: bool = True
) -> tuple[WeaponUse, Shot]:
    """The shot, and the use of the weapon once both sides have paid for the traits that they chose."""
    who, targets = attack.attacker, attack.targets
    with attacking(use.weapon, who, chance):
        attacker, used = use.fight.combatants[who], NO_TRAITS
        if attacker.sheet.has_usable_traits or use.owner.sheet.has_usable_traits:
            use, used = choose_traits(use, attack, energy_owed(use, who), chance)
            attacker = use.fight.combatants[who]
        blow = blow_of(use, attacker, targets, chance, delivery, attack, used)
        edge = _edge(attack, use, attacker, chance)
    fight, blow = with_defender_traits(use.fight, blow, targets, chance, attack, may_react=lands_now)
    if fight is not use.fight:
        use = WeaponUse(use.weapon, fight.combatants[use.owner.name], fight)
    shot = Shot(blow, attack_value(attacker), edge, attack.defence_edge, attack.surprise)
    return use, with_roll_modifiers(shot, targets[0], chance) if blow.additions else shot


def with_roll_modifiers(shot: Shot, target: str, chance: Chance) -> Shot:
    """With what data traits add to the attack roll. There is one roll, so it goes by the first target."""
    blow, edge = shot.blow, shot.edge
    who = blow.source.who
    with attacking(blow.weapon, who, chance):
        value = shot.attack_value + counted_bonus(blow.terms(target, ACV), "ACV", chance, who)
        value += counted_bonus(blow.terms(target, ATTACK_ROLL), "on the attack roll", chance, who)
        for amount, trait in blow.terms(target, EDGE):
            edge += counted_edge(trait, amount, "the attack", chance, blow.audience(trait))
    for amount, trait in blow.terms(target, ATTACKER_EDGE):
        edge += counted_edge(trait, amount, "the attack", chance, target)
    return shot._replace(attack_value=value, edge=edge)


def bare_shot(use: WeaponUse, target: str, edge: int, chance: Chance) -> tuple[Fight, Shot]:
    """An attack roll that stands alone, such as one to keep a foe off. Its blow has no damage."""
    weapon, wielder, fight = use
    blow = with_attacker_traits(blow_now(fight, weapon, 0, wielder.name), fight, wielder, (target,))
    if target != NO_TARGET:
        fight, blow = with_defender_traits(fight, blow, (target,), chance)
    edge += weapon.accuracy + situational_edge(wielder, 0, weapon, blow.rules, chance, is_attacker=True)
    return fight, with_roll_modifiers(Shot(blow, attack_value(wielder), edge, 0), target, chance)


def _edge(attack: SingleAttack, use: WeaponUse, attacker: BesmCombatant, chance: Chance) -> int:
    weapon, _, fight = use
    if attack.spare and (sparing := weapon.allows.get("spare")):
        chance.note(sparing.name, "spares {names}", shows=(), names=listed(attack.spare))
    edge = 0
    if attack.edge or attacker.conditions:
        edge = situational_edge(attacker, attack.edge, weapon, fight.setting.rules, chance, is_attacker=True)
    if attack.called_shot:
        called = called_shots.attack_edge(attack.called_shot, weapon)
        edge += counted_edge(called_shots.RULE, called, "the attack", chance)
    for trait in weapon.traits_with[WeaponTrait.accuracy]:
        edge += counted_edge(trait.name, trait.accuracy(), "the attack", chance)
    for trait in weapon.traits_with[WeaponTrait.attack_edge]:
        edge += trait.attack_edge(attack, fight.combatants[attack.targets[0]], chance)
    return edge
