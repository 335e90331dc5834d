"""Which attacks are worth making, and what must be done first."""

from collections.abc import Iterator
from functools import lru_cache

from fracas.core.actions import Action
from fracas.core.combatant import IN_HAND
from fracas.core.fight import Fight
from fracas.games.besm.attack import FightAttack, LoneAttack
from fracas.games.besm.condition_names import FALLEN, PRONE, TANGLED
from fracas.games.besm.damage import immunity
from fracas.games.besm.deeds.footwork import Climb, FendOff, Move, Stand
from fracas.games.besm.deeds.gear import ClearJam, PickUp, Prepare, Reload
from fracas.games.besm.deeds.objects import BreakFree
from fracas.games.besm.positions import carrier, distance
from fracas.games.besm.sheet import Character
from fracas.games.besm.stats import Fighter, attack_value, is_down, speed
from fracas.games.besm.traits.extent import Reach
from fracas.games.besm.traits.hooks import Mode, Use, WeaponTrait
from fracas.games.besm.weapon import UNARMED, Weapon
from fracas.games.besm.wielding import blow_now, chosen_weapon, lack

DENSE_FORMATION = 3
"""Metres from its target within which a spread catches others."""

_REMEDIES = {deed.id: deed for deed in (Reload, Prepare, ClearJam, PickUp)}


def attack_options(fight: Fight, who: str, target: str) -> Iterator[LoneAttack]:
    victim = fight.combatants[target]
    fighter = fight.combatants[who]
    for weapon, owner in _to_hand(fight, fighter):
        use = Use(weapon, owner, fight)
        mount = None if owner is fighter else owner.name
        if (lacking := lack(use)) and (mount or not lacking.remedy):
            continue
        may_be_immune = victim.sheet.incorporeal or weapon.having[WeaponTrait.spares]
        if may_be_immune and immunity(victim, blow_now(fight, weapon, 0, who)):
            continue
        if targets := (target,) if weapon.most_targets == 1 else _caught(use, weapon, target):
            yield _attack(who, weapon.name, targets, mount, False)
        if "spray" in weapon.allows and (targets := _caught(use, weapon.fired(Mode.SPRAY), target)):
            yield _attack(who, weapon.name, targets, mount, True)


def approach(fight: Fight, attack: LoneAttack) -> Action | None:
    """For an attacker whose turn it is, and who has not acted."""
    if fight.combatants[attack.attacker].conditions and (
        step := _first_legal(fight, _recoveries(fight, attack))
    ):
        return step
    use = attack.use(fight)
    if attack.objection(use):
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
def _attack(who: str, weapon: str, targets: tuple[str, ...], mount: str | None, spray: bool) -> LoneAttack:
    given = {"attacker": who, "weapon": weapon, "targets": targets, "mount": mount, "spray": spray or None}
    return LoneAttack.read(given | {"swallowed": False})


def _to_hand(fight: Fight, fighter: Fighter) -> list[tuple[Weapon, Fighter]]:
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
    return tuple(weapon for weapon in dict.fromkeys((*held, *sheet.weapons, UNARMED)) if weapon.is_aimed)


def _caught(use: Use, weapon: Weapon, target: str) -> tuple[str, ...]:
    """Whom an attack on the target would catch. Nobody, if it would catch a friend."""
    _, owner, fight = use
    others = [each for each in fight.standing() if each.name != target]
    if weapon.radius:
        near = [each for each in others if distance(fight, target, each.name) <= weapon.radius]
        friends = [each for each in near if each.side == owner.side and (weapon.ranged or each is not owner)]
        if friends and "spare" not in weapon.allows:
            return ()
    elif weapon.picks_targets:
        near = [each for each in others if distance(fight, owner.name, each.name) <= weapon.reach]
    else:
        near = [each for each in others if distance(fight, target, each.name) <= DENSE_FORMATION]
    foes = [each.name for each in near if each.side != owner.side]
    return (target, *foes[: int(min(len(foes), weapon.most_targets - 1))])


def _recoveries(fight: Fight, attack: LoneAttack) -> Iterator[Action]:
    """What is worth doing even though the attack may be legal."""
    who = attack.attacker
    fighter = fight.combatants[who]
    if fighter.has(PRONE):
        yield Stand(who=who)
    if fighter.has(TANGLED):
        value = attack_value(fighter)
        for weapon in (chosen_weapon(fighter, None), UNARMED):
            if weapon.damage(fighter.sheet, value):
                yield BreakFree(who=who, weapon=weapon.name)


def _preparations(use: Use, attack: LoneAttack) -> Iterator[Action]:
    weapon, _, fight = use
    who, target = attack.attacker, attack.targets[0]
    fighter = fight.combatants[who]
    gap = distance(fight, who, target) - weapon.reach
    if gap > 0 and attack.distance is None:
        yield _move(who, target, min(gap, speed(fighter)))
    if fighter.has(FALLEN):
        yield Climb(who=who)
    if not attack.mount and (lacking := lack(use)) and lacking.remedy in _REMEDIES:
        yield _REMEDIES[lacking.remedy](who=who, weapon=weapon.name)
    if weapon.find(Reach):
        yield FendOff(who=who, target=target)
