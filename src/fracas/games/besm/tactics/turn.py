"""Which attacks are worth making, and what must be done first."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain
from math import ceil, inf

from fracas.core.actions import Action
from fracas.core.combatant import IN_HAND
from fracas.core.fight import Fight
from fracas.games.besm.actions.attributes import UseHealing
from fracas.games.besm.actions.gear import ClearJam, PickUp, Prepare, Reload
from fracas.games.besm.actions.movement import Climb, FendOff, Move, Stand
from fracas.games.besm.actions.objects import BreakFree
from fracas.games.besm.actions.use import UseCharacterTrait
from fracas.games.besm.attack.action import FightAttack, SingleAttack
from fracas.games.besm.attack.area import DENSE_FORMATION, area_centre, within
from fracas.games.besm.attack.damage import immunity
from fracas.games.besm.attack.wielding import chosen_weapon, why_unusable
from fracas.games.besm.blow import blow_now
from fracas.games.besm.codecs import READY
from fracas.games.besm.distances import MELEE, carrier, distance
from fracas.games.besm.durations import MINUTE
from fracas.games.besm.sheet import BesmSheet
from fracas.games.besm.state import (
    DEAD,
    FALLEN,
    HEALTH,
    PRONE,
    TANGLED,
    BesmCombatant,
    attack_value,
    is_down,
    speed,
)
from fracas.games.besm.tactics import traps
from fracas.games.besm.tactics.traps import MovePastTraps
from fracas.games.besm.tactics.worth import Worth, arsenal, can_be_turned_on_a_foe, planted
from fracas.games.besm.traits.costs import Activation
from fracas.games.besm.traits.hooks import FiringMode, WeaponTrait, WeaponUse
from fracas.games.besm.turns import MELEE_TARGET
from fracas.games.besm.weapons.model import Weapon

_FOR_WEAPON_IN_HAND = 2
"""Another weapon must do at least this many times the harm to replace the one in hand."""
_REMEDIES = {action.id: action for action in (Reload, Prepare, ClearJam, PickUp)}


def attack_options(fight: Fight, who: str, target: str) -> Iterator[SingleAttack]:
    """The attacks that would do something to the target. One who can affect no foe attacks all the same."""
    fighter, victim = fight.combatants[who], fight.combatants[target]
    offered = False
    # Most turns use the weapon in hand, so the others are ranked only if they are asked for.
    if kept := _kept_in_hand(fight, fighter, victim):
        for attack in _attacks_with(kept, fighter, victim):
            offered = True
            yield attack
    for use in _best_first(fight, fighter, victim):
        if not (kept and use.weapon is kept.weapon):
            for attack in _attacks_with(use, fighter, victim):
                offered = True
                yield attack
    if not offered and not any(_can_affect(fight, fighter, foe) for foe in fight.foes(who)):
        if arsenal(fight, fighter, victim).punches_aura:
            yield from _attacks_with(WeaponUse(fighter.sheet.unarmed, fighter, fight), fighter, victim)
        # Healing is a step on the way to an attack, so a healer needs one even against an immune foe.
        would_heal = fighter.sheet.heals and _first_legal(fight, _healings(fight, who))
        for weapon, owner in _available_weapons(fight, fighter):
            is_wanted = would_heal or not immunity(victim, blow_now(fight, weapon, 0, who))
            if is_wanted and _wait_for(use := WeaponUse(weapon, owner, fight), fighter) in (0, 1):
                yield from _attacks_with(use, fighter, victim)


def _attacks_with(use: WeaponUse, fighter: BesmCombatant, victim: BesmCombatant) -> Iterable[SingleAttack]:
    weapon, who, target = use.weapon, fighter.name, victim.name
    mount = None if use.owner is fighter else use.owner.name
    targets = (target,) if weapon.most_targets == 1 else _caught(use, weapon, target)
    usual = (_attack(who, weapon.name, targets, mount, False),) if targets else ()
    return chain(usual, _spray(use, who, target, mount)) if "spray" in weapon.allows else usual


def _spray(use: WeaponUse, who: str, target: str, mount: str | None) -> Iterator[SingleAttack]:
    """It is worked out only if it is asked for, because that looks at everyone."""
    if targets := _caught(use, use.weapon.fired(FiringMode.SPRAY), target):
        yield _attack(who, use.weapon.name, targets, mount, True)


def _can_affect(fight: Fight, fighter: BesmCombatant, foe: BesmCombatant) -> bool:
    return any(True for use in _best_first(fight, fighter, foe) for _ in _attacks_with(use, fighter, foe))


def _kept_in_hand(fight: Fight, fighter: BesmCombatant, victim: BesmCombatant) -> WeaponUse | None:
    """The weapon in hand, if it is ready and no other could rank above it."""
    if fighter.sheet.aboard or (fighter.due and fighter.coming(READY)):
        return None
    weapon = _in_hand_first(fighter.sheet, fighter.values.get(IN_HAND, 0))[0]
    worths, most_harm, longest_reach, _ = arsenal(fight, fighter, victim)
    use, worth = WeaponUse(weapon, fighter, fight), worths[weapon.name]
    # A net in hand is thrown as the fight opens, and not over and over.
    is_good = (
        _FOR_WEAPON_IN_HAND * worth.harm > most_harm
        if worth.harm
        else fight.time <= 1 and _hinders(worth, victim)
    )
    if not is_good or why_unusable(use):
        return None
    return None if weapon.reach < longest_reach and _rounds_to_close(use, fighter, victim) else use


def _best_first(fight: Fight, fighter: BesmCombatant, victim: BesmCombatant) -> list[WeaponUse]:
    """Each weapon that would do something, by its harm a round. The one in hand counts double."""
    rated = []
    for number, (weapon, owner) in enumerate(_available_weapons(fight, fighter)):
        use, worth = WeaponUse(weapon, owner, fight), arsenal(fight, owner, victim).worths[weapon.name]
        if (worth.harm or _hinders(worth, victim)) and (wait := _wait_for(use, fighter)) is not None:
            rounds = 1 + max(wait, _rounds_to_close(use, fighter, victim))
            harm, in_hand = worth.harm / rounds, number == 0
            rated.append((harm * (_FOR_WEAPON_IN_HAND if in_hand else 1), in_hand and harm > 0, use))
    # The one in hand loses a tie, since an Achilles Heel makes a weapon exactly twice as good.
    ranked = [use for _, _, use in sorted(rated, key=lambda each: (-each[0], each[1]))]
    if not (entry := fighter.coming(READY)):
        return ranked
    # Any other weapon would break the preparation off, so only a better one is worth using.
    prepared = WeaponUse(chosen_weapon(fighter, str(entry.data[0])), fighter, fight)
    return ranked[: ranked.index(prepared) + 1] if prepared in ranked else [prepared]


def _hinders(worth: Worth, victim: BesmCombatant) -> bool:
    return not all(map(victim.has, worth.conditions))


def _wait_for(use: WeaponUse, fighter: BesmCombatant) -> int | None:
    """The rounds until the weapon can attack. None if it never can, or not within a fight's length."""
    if not (unusable := why_unusable(use)):
        return 0
    if use.owner is not fighter or not unusable.remedy:
        return None
    if (entry := fighter.coming(READY)) and entry.data == (use.weapon.name,):
        return entry.when.time - use.fight.time
    activation = use.weapon.find(Activation)
    rounds = activation.rounds if activation and unusable.remedy == Prepare.id else 1
    return rounds if rounds <= MINUTE else None


def _rounds_to_close(use: WeaponUse, fighter: BesmCombatant, victim: BesmCombatant) -> float:
    """The rounds that it must spend only moving."""
    gap = distance(use.fight, fighter.name, victim.name) - fighter.sheet.reach_with(use.weapon)
    if gap <= 0:
        return 0
    pace = speed(fighter)
    return ceil(gap / pace) - 1 if pace else inf


def approach(fight: Fight, attack: SingleAttack) -> Action | None:
    """The next step toward the attack, for an attacker whose turn it is and who has not acted."""
    who = attack.attacker
    fighter = fight.combatants[who]
    if fighter.conditions and (step := _first_legal(fight, _recoveries(fight, attack))):
        return step
    if fighter.sheet.has_usable_traits and (step := UseCharacterTrait.planned(fight, who, attack.targets[0])):
        return step
    if fighter.sheet.heals and (step := _first_legal(fight, _healings(fight, who))):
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
    return _any_move().model_copy(update={"who": who, "target": target, "metres": float(metres)})


@cache
def _any_move() -> Move:
    return Move(who="anyone")


@lru_cache(maxsize=4096)
def _attack(who: str, weapon: str, targets: tuple[str, ...], mount: str | None, spray: bool) -> SingleAttack:
    return _any_attack(weapon, mount, spray).model_copy(update={"attacker": who, "targets": targets})


@lru_cache(maxsize=1024)
def _any_attack(weapon: str, mount: str | None, spray: bool) -> SingleAttack:
    """In a crowd most attacks are between a new pair, and copying one is far quicker than reading it."""
    given = {"attacker": "anyone", "weapon": weapon, "mount": mount, "spray": spray or None}
    return SingleAttack.read(given | {"swallowed": False})


def _available_weapons(fight: Fight, fighter: BesmCombatant) -> list[tuple[Weapon, BesmCombatant]]:
    """Each weapon with its owner: its vehicle's, the one in hand, the rest, and bare hands."""
    own = [(weapon, fighter) for weapon in _in_hand_first(fighter.sheet, fighter.values.get(IN_HAND, 0))]
    if not fighter.sheet.aboard or is_down(vehicle := fight.combatants[carrier(fight, fighter.name)]):
        return own
    return [
        (each, vehicle) for each in vehicle.sheet.weapons if "mount" in each.allows and each.is_aimed
    ] + own


@lru_cache(maxsize=1024)
def _in_hand_first(sheet: BesmSheet, in_hand: int) -> tuple[Weapon, ...]:
    held = sheet.weapons[in_hand : in_hand + 1]
    return tuple(filter(can_be_turned_on_a_foe, dict.fromkeys((*held, *sheet.weapons, sheet.unarmed))))


def _caught(use: WeaponUse, weapon: Weapon, target: str) -> tuple[str, ...]:
    """Whom an attack on the target would catch. Nobody, if it would catch a friend."""
    _, owner, fight = use
    if weapon.radius:
        # One who has yet to move will end near the target, so the target stands in for its place.
        apart = distance(fight, owner.name, target)
        centre = area_centre(weapon, owner.name, target) if apart <= weapon.reach else target
        near = within(fight, centre, weapon.radius)
        # Most grenades have a Range equal to their Area, so a thrower at the very edge counts as outside.
        catches_user = weapon.ranged and min(apart, weapon.reach) < weapon.radius
        catches_friend = any(each.side == owner.side and each is not owner for each in near)
        if (catches_user or catches_friend) and "spare" not in weapon.allows:
            return ()
    elif weapon.picks_targets:
        near = within(fight, owner.name, owner.sheet.reach_with(weapon))
    else:
        near = within(fight, target, DENSE_FORMATION)
    foes = [each.name for each in near if each.side != owner.side and each.name != target]
    return (target, *foes[: int(min(len(foes), weapon.most_targets - 1))])


def _healings(fight: Fight, who: str) -> Iterator[Action]:
    """Healing is worth an action if it puts a friend back in the fight, or keeps one in it."""
    healer = fight.combatants[who]
    reach = MELEE + speed(healer)
    hurt = (
        name for name in fight.names_where(_is_badly_hurt, healer.side) if distance(fight, who, name) <= reach
    )
    for friend in sorted(map(fight.combatants.__getitem__, hurt), key=lambda each: not is_down(each)):
        full, left = friend.sheet.full[HEALTH], friend.sheet.full[HEALTH] - friend.harm[HEALTH]
        healing = UseHealing(who=who, target=friend.name)
        points = healing.points(fight)
        if -left < points if left <= 0 else not is_down(friend) and 4 * points >= full:
            yield healing
            if (gap := distance(fight, who, friend.name) - MELEE) > 0:
                yield _move(who, friend.name, min(gap, speed(healer)))


def _is_badly_hurt(fighter: BesmCombatant, side: str) -> bool:
    """Whether it is of that side, is not dead, and has at most a third of its Health."""
    return (
        fighter.side == side
        and 3 * fighter.harm[HEALTH] >= 2 * fighter.sheet.full[HEALTH]
        and not fighter.has(DEAD)
    )


def _recoveries(fight: Fight, attack: SingleAttack) -> Iterator[Action]:
    """What is worth doing even though the attack may be legal."""
    who = attack.attacker
    fighter = fight.combatants[who]
    if fighter.has(PRONE):
        yield Stand(who=who)
    if tangle := fighter.condition(TANGLED):
        yield from (BreakFree(who=who, weapon=each.name) for each in _cutters(fighter, tangle.value))


def _cutters(fighter: BesmCombatant, tangle_health: int) -> list[Weapon]:
    """The weapons that cut most first. Of those that cut enough, one that costs nothing to use leads."""
    weapons = _in_hand_first(fighter.sheet, fighter.values.get(IN_HAND, 0))
    damage = {each: each.damage(fighter.sheet, attack_value(fighter)) for each in weapons if not each.radius}
    return sorted(
        (each for each in damage if damage[each]),
        key=lambda each: (-min(damage[each], tangle_health), bool(each.traits_with[WeaponTrait.on_use])),
    )


def _is_in_a_melee(fight: Fight, fighter: BesmCombatant) -> bool:
    """Whether a foe whom it has struck at in this turn still stands. Walking off would waste its actions."""
    return bool(fighter.sheet.extra_actions) and any(
        fighter.values[f"{MELEE_TARGET}:{foe.name}"] for foe in fight.foes(fighter.name)
    )


def _preparations(use: WeaponUse, attack: SingleAttack) -> Iterator[Action]:
    weapon, _, fight = use
    who, target = attack.attacker, attack.targets[0]
    fighter = fight.combatants[who]
    gap = distance(fight, who, target) - fighter.sheet.reach_with(weapon)
    if gap > 0 and attack.distance is None and not _is_in_a_melee(fight, fighter):
        metres = min(gap, speed(fighter))
        if not fight.any_sheet(planted):
            yield _move(who, target, metres)
        else:
            yield from traps.laying(fight, who)
            if not traps.waits_behind_one(fight, who):
                yield MovePastTraps(who=who, target=target, metres=metres)
    if fighter.has(FALLEN):
        yield Climb(who=who)
    if not attack.mount and (unusable := why_unusable(use)) and unusable.remedy in _REMEDIES:
        yield _REMEDIES[unusable.remedy](who=who, weapon=weapon.name)
    if weapon.strikes_first:
        yield FendOff(who=who, target=target)
