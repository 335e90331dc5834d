"""Using a weapon, for an attack or anything else: whether one can, what it costs, and the blow it deals."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from fracas.core.chance import Chance
from fracas.core.data_traits.modifiers import NO_TRAITS, TraitSet
from fracas.core.effects import Cancel, Harm
from fracas.core.fight import Fight
from fracas.core.wording import possessive
from fracas.games.besm.attack.data_traits import with_attacker_traits, with_vehicle_traits
from fracas.games.besm.attack.explain import explain_added_damage, explain_damage
from fracas.games.besm.blow import NO_TARGET, PLAIN_DELIVERY, Blow, Delivery, blow_now
from fracas.games.besm.codecs import READY
from fracas.games.besm.remedies import with_remedy
from fracas.games.besm.state import ENERGY, BesmCombatant, attack_value, held_conditions
from fracas.games.besm.traits.hooks import AttackChoices, Unusable, WeaponTrait, WeaponUse
from fracas.games.besm.weapons.model import Weapon

_damage = lru_cache(maxsize=1024)(Weapon.damage)


def chosen_weapon(owner: BesmCombatant, name: str | None) -> Weapon:
    """The weapon of that name, or by default the one in hand. Bare hands where there is neither."""
    held: Weapon | None = owner.weapon() if name is None else owner.sheet.by_name.get(name)
    return held or owner.sheet.unarmed


def why_unable(fighter: BesmCombatant) -> str | None:
    """Why it can take no action at all, if so."""
    for each in held_conditions(fighter) if fighter.conditions else ():
        if each.immobilises or each.prevents_action:
            return f"{fighter.name} is {each.name}, and cannot act."
    return None


def why_unusable(use: WeaponUse) -> Unusable | None:
    """What keeps the weapon from being used now. A cause that has no remedy comes first."""
    weapon, owner, _ = use
    found = None
    if owner.conditions and not weapon.is_unarmed:
        found = next(filter(None, (each.why_unusable(weapon) for each in held_conditions(owner))), None)
    for trait in weapon.traits_with[WeaponTrait.why_unusable]:
        if unusable := trait.why_unusable(use):
            if not unusable.remedy:
                return unusable
            found = found or unusable
    return found


def weapon_refusal(use: WeaponUse) -> str | None:
    if not (unusable := why_unusable(use)):
        return None
    problem = f"{possessive(use.owner.name)} {use.weapon.name} {unusable.reason}."
    return with_remedy(problem, unusable.remedy) if unusable.remedy else problem


def drawn(use: WeaponUse) -> WeaponUse:
    """Put the weapon in hand. Drawing takes no time, but it breaks off any preparation."""
    weapon, owner, fight = use
    if owner.due and owner.coming(READY):
        owner = owner.after(Cancel(READY))
    if not weapon.is_unarmed and weapon is not owner.weapon():
        owner = owner.wielding(weapon.name)
    return use if owner is use.owner else WeaponUse(weapon, owner, fight.put(owner))


def pay(use: WeaponUse, chance: Chance) -> Fight:
    """Pay the costs of one use, and those of the weapons that are Linked to it."""
    weapon, owner, _ = use
    fight = pay_without_links(use, chance)
    return (
        pay_links(WeaponUse(weapon, fight.combatants[owner.name], fight), chance)
        if owner.sheet.linked
        else fight
    )


def pay_without_links(use: WeaponUse, chance: Chance) -> Fight:
    weapon, owner, fight = use
    for trait in weapon.traits_with[WeaponTrait.on_use]:
        fight = fight.apply(owner.name, *trait.on_use(use, chance))
    return fight


def pay_links(use: WeaponUse, chance: Chance) -> Fight:
    """Pay for the Linked weapons of a master that is already paid for."""
    _, owner, fight = use
    for link, unusable in _links(use, 0):
        if not unusable:
            fight = pay(WeaponUse(link.weapon, fight.combatants[owner.name], fight), chance)
    return fight


def energy_owed(use: WeaponUse, who: str) -> int:
    """The Energy that `pay` will take from `who`. A vehicle pays for its passenger's shots."""
    if who != use.owner.name:
        return 0
    cost = use.weapon.energy_cost
    return cost + sum(energy_owed(link, who) for link, unusable in _links(use, cost) if not unusable)


def jam(use: WeaponUse) -> Fight:
    effects = (effect for trait in use.weapon.traits for effect in trait.on_jam(use))
    return use.fight.apply(use.owner.name, *effects)


def blow_of(
    use: WeaponUse,
    wielder: BesmCombatant,
    targets: Sequence[str],
    chance: Chance,
    delivery: Delivery = PLAIN_DELIVERY,
    attack: AttackChoices | None = None,
    used: TraitSet = NO_TRAITS,
    *,
    is_paid: bool = False,
) -> Blow:
    """What the weapon deals in those hands, which are its owner's unless a passenger fires it.

    `is_paid` says that its own costs were paid earlier, as a Trap's are.
    """
    weapon, owner, fight = use
    value = attack_value(wielder)
    blow = blow_now(fight, weapon, _damage(weapon, owner.sheet, value), wielder.name, (), delivery)
    if wielder.name != owner.name:
        blow = with_attacker_traits(blow, fight, wielder, targets, attack, used, is_passenger=True)
        blow = with_vehicle_traits(blow, use, targets, attack)
    elif wielder.conditions or wielder.sheet.data_traits.traits or weapon.data_traits.traits:
        blow = with_attacker_traits(blow, fight, wielder, targets, attack, used)
    if chance.explaining:
        explain_damage(weapon, owner, value, chance)
        explain_added_damage(blow, targets, chance)
    if not owner.sheet.linked:
        return blow
    linked = []
    for link, unusable in _links(use, 0 if is_paid else weapon.energy_cost):
        if unusable:
            name, reason = link.weapon.name, unusable.reason
            chance.ignore("Linked", "{name} {reason}", shows=owner.name, name=name, reason=reason)
        else:
            linked.append(blow_of(link, wielder, targets, chance, delivery, attack))
    return blow._replace(linked=tuple(linked))


def damage_to_object(use: WeaponUse, chance: Chance) -> int:
    return blow_of(use, use.owner, (NO_TARGET,), chance).damage_to(NO_TARGET)


def _links(use: WeaponUse, owed: int) -> Iterator[tuple[WeaponUse, Unusable | None]]:
    """Each Linked weapon and why it is unusable, once the Energy `owed` and the earlier ones are paid."""
    weapon, owner, fight = use
    for linked in owner.sheet.linked.get(weapon.name, ()):
        link = WeaponUse(linked, owner.after(Harm(ENERGY, owed)), fight)
        unusable = why_unusable(link)
        yield link, unusable
        if not unusable:
            owed += energy_owed(link, owner.name)
