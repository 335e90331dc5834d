"""Which attacks are worth making, and what must be done first."""

from collections.abc import Iterator
from functools import lru_cache

from fracas.core.actions import Action
from fracas.core.combatant import IN_HAND
from fracas.core.fight import Fight
from fracas.games.besm.actions.attributes import UseHealing
from fracas.games.besm.actions.gear import ClearJam, PickUp, Prepare, Reload
from fracas.games.besm.actions.movement import Climb, FendOff, Move, Stand
from fracas.games.besm.actions.objects import BreakFree
from fracas.games.besm.actions.use import UseCharacterTrait
from fracas.games.besm.attack.action import FightAttack, SingleAttack
from fracas.games.besm.attack.area import DENSE_FORMATION, within
from fracas.games.besm.attack.damage import immunity
from fracas.games.besm.attack.wielding import chosen_weapon, why_unusable
from fracas.games.besm.blow import blow_now
from fracas.games.besm.distances import carrier, distance
from fracas.games.besm.sheet import Character
from fracas.games.besm.state import FALLEN, HEALTH, PRONE, TANGLED, Fighter, attack_value, is_down, speed
from fracas.games.besm.traits.hooks import CharacterTrait, FiringMode, WeaponTrait, WeaponUse
from fracas.games.besm.weapons.model import Weapon

_REMEDIES = {action.id: action for action in (Reload, Prepare, ClearJam, PickUp)}


def attack_options(fight: Fight, who: str, target: str) -> Iterator[SingleAttack]:
    victim = fight.combatants[target]
    fighter = fight.combatants[who]
    for weapon, owner in _available_weapons(fight, fighter):
        use = WeaponUse(weapon, owner, fight)
        mount = None if owner is fighter else owner.name
        if (unusable := why_unusable(use)) and (mount or not unusable.remedy):
            continue
        may_be_immune = (
            victim.sheet.traits_with[CharacterTrait.immunity] or weapon.traits_with[WeaponTrait.immunity]
        )
        if may_be_immune and immunity(victim, blow_now(fight, weapon, 0, who)):
            continue
        if targets := (target,) if weapon.most_targets == 1 else _caught(use, weapon, target):
            yield _attack(who, weapon.name, targets, mount, False)
        if "spray" in weapon.allows and (targets := _caught(use, weapon.fired(FiringMode.SPRAY), target)):
            yield _attack(who, weapon.name, targets, mount, True)


def approach(fight: Fight, attack: SingleAttack) -> Action | None:
    """The next step toward the attack, for an attacker whose turn it is and who has not acted."""
    if fight.combatants[attack.attacker].conditions and (
        step := _first_legal(fight, _recoveries(fight, attack))
    ):
        return step
    who = attack.attacker
    if fight.combatants[who].sheet.has_usable_traits and (
        step := UseCharacterTrait.planned(fight, who, attack.targets[0])
    ):
        return step
    if fight.combatants[who].sheet.heals and (step := _first_legal(fight, _revivals(fight, who))):
        return step
    use = attack.use(fight)
    if attack.own_refusal(use):
        return _first_legal(fight, _preparations(use, attack))
    return FightAttack(**attack.model_dump()) if use.weapon.delay else attack


def _first_legal(fight: Fight, steps: Iterator[Action]) -> Action | None:
    for step in steps:
        if not step.refusal(fight):
            return step
    return None


@lru_cache(maxsize=4096)
def _move(who: str, target: str, metres: float) -> Move:
    return Move(who=who, target=target, metres=metres)


@lru_cache(maxsize=4096)
def _attack(who: str, weapon: str, targets: tuple[str, ...], mount: str | None, spray: bool) -> SingleAttack:
    given = {"attacker": who, "weapon": weapon, "targets": targets, "mount": mount, "spray": spray or None}
    return SingleAttack.read(given | {"swallowed": False})


def _available_weapons(fight: Fight, fighter: Fighter) -> list[tuple[Weapon, Fighter]]:
    """Each weapon with its owner: its vehicle's, the one in hand, the rest, and bare hands."""
    own = [(weapon, fighter) for weapon in _in_hand_first(fighter.sheet, fighter.values.get(IN_HAND, 0))]
    if not fighter.sheet.aboard or is_down(vehicle := fight.combatants[carrier(fight, fighter.name)]):
        return own
    return [
        (each, vehicle) for each in vehicle.sheet.weapons if "mount" in each.allows and each.is_aimed
    ] + own


@lru_cache(maxsize=1024)
def _in_hand_first(sheet: Character, in_hand: int) -> tuple[Weapon, ...]:
    held = sheet.weapons[in_hand : in_hand + 1]
    return tuple(
        weapon for weapon in dict.fromkeys((*held, *sheet.weapons, sheet.unarmed)) if weapon.is_aimed
    )


def _caught(use: WeaponUse, weapon: Weapon, target: str) -> tuple[str, ...]:
    """Whom an attack on the target would catch. Nobody, if it would catch a friend."""
    _, owner, fight = use
    if weapon.radius:
        near = within(fight, target, weapon.radius)
        friends = [each for each in near if each.side == owner.side and (weapon.ranged or each is not owner)]
        if friends and "spare" not in weapon.allows:
            return ()
    elif weapon.picks_targets:
        near = within(fight, owner.name, owner.sheet.reach_with(weapon))
    else:
        near = within(fight, target, DENSE_FORMATION)
    foes = [each.name for each in near if each.side != owner.side and each.name != target]
    return (target, *foes[: int(min(len(foes), weapon.most_targets - 1))])


def _revivals(fight: Fight, who: str) -> Iterator[Action]:
    """Healing is worth an action only if it puts a friend back in the fight."""
    for friend in fight.combatants.values():
        if friend.side == fight.combatants[who].side and is_down(friend):
            healing = UseHealing(who=who, target=friend.name)
            if 0 <= friend.harm[HEALTH] - friend.sheet.full[HEALTH] < healing.points(fight):
                yield healing


def _recoveries(fight: Fight, attack: SingleAttack) -> Iterator[Action]:
    """What is worth doing even though the attack may be legal."""
    who = attack.attacker
    fighter = fight.combatants[who]
    if fighter.has(PRONE):
        yield Stand(who=who)
    if fighter.has(TANGLED):
        value = attack_value(fighter)
        for weapon in (chosen_weapon(fighter, None), fighter.sheet.unarmed):
            if weapon.damage(fighter.sheet, value):
                yield BreakFree(who=who, weapon=weapon.name)


def _preparations(use: WeaponUse, attack: SingleAttack) -> Iterator[Action]:
    weapon, _, fight = use
    who, target = attack.attacker, attack.targets[0]
    fighter = fight.combatants[who]
    gap = distance(fight, who, target) - fighter.sheet.reach_with(weapon)
    if gap > 0 and attack.distance is None:
        yield _move(who, target, min(gap, speed(fighter)))
    if fighter.has(FALLEN):
        yield Climb(who=who)
    if not attack.mount and (unusable := why_unusable(use)) and unusable.remedy in _REMEDIES:
        yield _REMEDIES[unusable.remedy](who=who, weapon=weapon.name)
    if weapon.strikes_first:
        yield FendOff(who=who, target=target)
