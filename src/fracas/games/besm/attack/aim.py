"""What an attack brings to its roll: the blow, the Combat Value and the edge."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fracas.core.chance import Chance
from fracas.core.wording import listed
from fracas.games.besm.attack.wielding import blow_of
from fracas.games.besm.blow import Delivery, Shot
from fracas.games.besm.dice import circumstances, counted_edge
from fracas.games.besm.state import attack_value
from fracas.games.besm.traits.hooks import WeaponTrait, WeaponUse

if TYPE_CHECKING:
    from fracas.games.besm.attack.action import SingleAttack


def aim(attack: SingleAttack, use: WeaponUse, delivery: Delivery, chance: Chance) -> Shot:
    weapon, _, fight = use
    attacker, target = fight.combatants[attack.attacker], fight.combatants[attack.targets[0]]
    blow = blow_of(use, attacker, chance, delivery)
    if attack.spare and (sparing := weapon.allows.get("spare")):
        chance.note(sparing.name, "spares {names}", shows=(), names=listed(attack.spare))
    edge = circumstances(attacker, attack.edge, blow.rules, "the attack", chance)
    for trait in weapon.traits_with[WeaponTrait.accuracy]:
        edge += counted_edge(trait.name, trait.accuracy(), "the attack", chance)
    for trait in weapon.traits_with[WeaponTrait.attack_edge]:
        edge += trait.attack_edge(attack, target, chance)
    return Shot(blow, attack_value(attacker), edge, attack.defence_edge, attack.surprise)
