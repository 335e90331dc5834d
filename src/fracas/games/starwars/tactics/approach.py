"""How a combatant that nobody plays gets to make an attack."""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter

from fracas.core.actions import Action
from fracas.core.chance import Chance
from fracas.core.fight import Fight
from fracas.games.starwars.actions.attack import Attack
from fracas.games.starwars.actions.care import BreakFree, Escape, PutOut
from fracas.games.starwars.actions.gear import Draw, PrepareWeapon, Reload
from fracas.games.starwars.actions.maneuver import Maneuver
from fracas.games.starwars.actions.movement import Move, Stand
from fracas.games.starwars.actions.use import Use
from fracas.games.starwars.checks import SILENT
from fracas.games.starwars.fire import BURN, CHEMICAL
from fracas.games.starwars.ranges import maneuvers_between, next_band, reach
from fracas.games.starwars.saved import BurnDamage
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.skills import GUNNERY
from fracas.games.starwars.state import HALFWAY, Fighter, can_strain, defeated, harm_left
from fracas.games.starwars.terms import ENGAGED
from fracas.games.starwars.turn import MANEUVER_STRAIN, has_free_maneuver, why_no_action
from fracas.games.starwars.weapons import readiness
from fracas.games.starwars.weapons.model import Weapon

_DUE = attrgetter("due")


def attack_options(fight: Fight[Sheet], who: str, target: str) -> tuple[Attack, ...]:
    """Each weapon that can still harm the target: the one in hand first, and those recharging last."""
    return SILENT.call(usable_attacks, fight.combatants[who], target, fight.combatants[target].sheet)


def usable_attacks(fighter: Fighter, target: str, victim: Sheet, chance: Chance) -> tuple[Attack, ...]:
    usable = [
        weapon
        for weapon in fighter.sheet.weapons
        if weapon.track(victim, stun=False) and not readiness.why_unusable(fighter, weapon)
    ]
    held = fighter.weapon()
    usable.sort(key=lambda weapon: (readiness.ready_in_round(fighter, weapon) or 0, weapon is not held))
    weapons = usable or ([] if fighter.sheet.vehicle else [fighter.sheet.unarmed])
    return tuple(way for weapon in weapons for way in _ways_to_use(fighter.name, weapon, target))


@lru_cache(maxsize=1024)
def _ways_to_use(who: str, weapon: Weapon, target: str) -> tuple[Attack, ...]:
    plain = Attack(attacker=who, weapon=weapon.name, targets=(target,), spare_friends=True)
    modes = sorted(weapon.modes - {"auto_fire"} if weapon.always_auto_fires else weapon.modes)
    return plain, *(plain.model_copy(update={mode: True}) for mode in modes)


def turn_is_spent(fight: Fight[Sheet]) -> bool:
    """A free attack would be on someone's agenda."""
    return fight.turn.acted and not any(map(_DUE, fight.combatants.values()))


def approach(fight: Fight[Sheet], attack: Attack) -> Action | None:
    who = attack.attacker
    fighter = fight.combatants[who]
    if fight.turn.who != who:
        return None
    if fight.turn.acted:
        free = attack.free_attack(fight) and not defeated(fight.combatants[attack.targets[0]])
        return attack if free and not defeated(fighter) and not attack.refusal(fight) else None
    if defeated(fighter):
        return None
    weapon = readiness.weapon_of(fighter, attack.weapon)
    if weapon.has_blast and not attack.spare_friends:
        attack = attack.model_copy(update={"spare_friends": True})
    refused = attack.refusal(fight)
    if not refused and fighter.sheet.uses and (use := _trait_to_use(fight, attack, fighter)):
        return use
    # On most turns nothing is more pressing, and nothing is in the way.
    if not refused and not fighter.due and not fighter.conditions:
        return attack
    for action in _candidates(fight, attack, fighter, weapon):
        if not (refused if action is attack else action.refusal(fight)):
            return action
    return None


def _trait_to_use(fight: Fight[Sheet], attack: Attack, fighter: Fighter) -> Action | None:
    """A trait that would help, unless it takes a maneuver that is not free."""
    use = Use.planned(fight, fighter.name, attack.targets[0])
    takes_maneuver = use and Use.usable(fighter)[use.trait].definition.use == "maneuver"
    return None if takes_maneuver and not has_free_maneuver(fighter) else use


def _candidates(fight: Fight[Sheet], attack: Attack, fighter: Fighter, weapon: Weapon) -> Iterator[Action]:
    """What it would like to do, the most wanted first. Some may be illegal."""
    who = fighter.name
    for entry in fighter.due:
        burn = BurnDamage.decode(entry.data) if entry.kind == BURN else None
        if burn and burn.detail != CHEMICAL and burn.amount > harm_left(fighter, burn.track):
            yield PutOut(who=who)
    hampered = weapon.close_combat and fighter.has("prone")
    if hampered and has_free_maneuver(fighter) and not attack.refusal(fight):
        yield Stand(who=who)
    yield attack
    needed = (
        []
        if readiness.why_unusable(fighter, weapon)
        else list(_maneuvers_needed(fight, attack, fighter, weapon))
    )
    if needed:
        if has_free_maneuver(fighter) or (len(needed) == 1 and _can_spare_strain(fighter)):
            yield needed[0]
        yield needed[0].model_copy(update={"use_action": True})
        if fighter.has("immobilized"):
            yield BreakFree(who=who)
        if fighter.has("tractored"):
            yield Escape(who=who)
    if fighter.has("burning"):
        yield PutOut(who=who)


def _can_spare_strain(fighter: Fighter) -> bool:
    """Strain buys a maneuver only where it is not wounds, and leaves the action to attack with."""
    sheet = fighter.sheet
    ample = (
        sheet.strain_track != sheet.wound_track
        and harm_left(fighter, sheet.strain_track) >= 2 * MANEUVER_STRAIN
    )
    return ample and can_strain(fighter) and not why_no_action(fighter)


def _maneuvers_needed(
    fight: Fight[Sheet], attack: Attack, fighter: Fighter, weapon: Weapon
) -> Iterator[Maneuver]:
    who = fighter.name
    if readiness.must_draw(fighter, weapon):
        yield Draw(who=who, weapon=weapon.name)
    if readiness.must_reload(fighter, weapon):
        yield Reload(who=who, weapon=weapon.name)
    if left := readiness.preparations_left(fighter, weapon):
        yield from [PrepareWeapon(who=who, weapon=weapon.name)] * min(2, left)
    moves = [] if attack.range else _moves(fight, attack, fighter, weapon)
    if moves and fighter.has("prone"):
        yield Stand(who=who)
    yield from moves


def _moves(fight: Fight[Sheet], attack: Attack, fighter: Fighter, weapon: Weapon) -> list[Move]:
    """The moves that bring the first target into range: none, one, or two standing for more."""
    who, target, sheet = fighter.name, attack.targets[0], fighter.sheet
    distance, farthest = attack.distance(fight, target), reach(weapon, sheet, attack.stun)
    if distance > farthest:
        band = next_band(distance, -1, sheet)
        one_step = maneuvers_between(distance, band) == 1 or fighter.values[HALFWAY + target] < 0
        return [_toward(who, target)] * (1 if one_step and band <= farthest else 2)
    if distance == ENGAGED < farthest and weapon.used_with.name == GUNNERY and not sheet.vehicle:
        return [Move(who=who, away_from=target)]
    return []


@lru_cache(maxsize=1024)
def _toward(who: str, target: str) -> Move:
    return Move(who=who, toward=target)
