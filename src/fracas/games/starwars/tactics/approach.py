"""How a combatant that nobody plays gets to make an attack."""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter

from fracas.core.actions import Action
from fracas.core.fight import Fight
from fracas.games.starwars.actions.attack import Attack
from fracas.games.starwars.actions.care import BreakFree, Escape, PutOut
from fracas.games.starwars.actions.gear import Draw, PrepareWeapon, Reload
from fracas.games.starwars.actions.maneuver import Maneuver
from fracas.games.starwars.actions.movement import Move, Stand
from fracas.games.starwars.attack.action import sniper_reach
from fracas.games.starwars.crew import vehicle_of
from fracas.games.starwars.criticals.injuries import free_attack_on
from fracas.games.starwars.fire import BURN, CHEMICAL
from fracas.games.starwars.ranges import engaged_with, maneuvers_between, next_band, reach
from fracas.games.starwars.saved import BurnDamage
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.skills import GUNNERY
from fracas.games.starwars.state import HALFWAY, Fighter, can_strain, defeated, harm_left
from fracas.games.starwars.tactics.crew import crew_action
from fracas.games.starwars.tactics.force import helpful_powers, power_reach
from fracas.games.starwars.tactics.orders import ordered_actions
from fracas.games.starwars.tactics.support import (
    before_attacking,
    first_legal,
    healing,
    is_harmless,
    with_spare_action,
)
from fracas.games.starwars.tactics.weapons import can_hurt
from fracas.games.starwars.terms import ENGAGED, SHORT
from fracas.games.starwars.traits.group_talents import FieldCommander, GroupTalent
from fracas.games.starwars.turn import MANEUVER_STRAIN, has_free_maneuver, why_no_action
from fracas.games.starwars.weapons import readiness
from fracas.games.starwars.weapons.model import Weapon

_DUE = attrgetter("due")


def turn_is_spent(fight: Fight[Sheet]) -> bool:
    """Field Commander's orders follow its action, and a free attack would be on someone's agenda."""
    if not fight.turn.acted:
        return False
    who = fight.turn.who or ""
    sheet = fight.combatants[who].sheet
    if sheet.uses and sheet.ranks_in(FieldCommander):
        return False
    for victim in map(fight.combatants.__getitem__, fight.names_where(_DUE)):
        if free_attack_on(victim, who) and not defeated(victim):
            return False
    return True


def approach(fight: Fight[Sheet], attack: Attack) -> Action | None:
    who = attack.attacker
    fighter = fight.combatants[who]
    if fight.turn.who != who:
        return None
    if fight.turn.acted:
        return _after_the_action(fight, attack, fighter)
    if defeated(fighter):
        return None
    sheet = fighter.sheet
    if fighter.conditions and (vehicle := vehicle_of(fight, fighter)):
        return crew_action(fight, attack, fighter, vehicle)
    if sheet.can_heal and (action := first_legal(fight, healing(fight, attack, fighter))):
        return action
    if not attack.spare_friends and not attack.power and attack.weapon_in(fight).has_blast:
        attack = attack.model_copy(update={"spare_friends": True})
    refused = attack.refusal(fight)
    # On most turns nothing is more pressing, and nothing is in the way.
    if not refused and not fighter.due and not fighter.has("prone"):
        return before_attacking(fight, attack, fighter)
    return _first_step(fight, attack, fighter, bool(refused))


def _first_step(fight: Fight[Sheet], attack: Attack, fighter: Fighter, refused: bool) -> Action | None:
    if refused and (nearer := _on_engaged_foe(fight, attack, fighter)):
        return approach(fight, nearer)
    for action in _candidates(fight, attack, fighter, attack.weapon_in(fight)):
        if action is attack:
            if not refused:
                return before_attacking(fight, attack, fighter)
        elif not action.refusal(fight):
            return action
    return None


def _on_engaged_foe(fight: Fight[Sheet], attack: Attack, fighter: Fighter) -> Attack | None:
    """A close-combat attack on a foe beyond short range goes to the weakest engaged foe that it can hurt.

    That foe is of the target's side. Only the simulator knows whether another side has fled.
    """
    who = fighter.name
    engaged = engaged_with(fight, who)
    if not engaged or attack.power or attack.range or fight.distance(who, attack.targets[0]) <= SHORT:
        return None
    weapon, side = attack.weapon_in(fight), fight.combatants[attack.targets[0]].side
    foes = [
        (harm_left(each, each.sheet.wound_track), each.name)
        for each in map(fight.combatants.__getitem__, engaged if weapon.close_combat else ())
        if each.side == side != fighter.side
        and not (defeated(each) or vehicle_of(fight, each))
        and can_hurt(fighter, weapon, each.sheet)
    ]
    return attack.model_copy(update={"targets": (min(foes)[1],)}) if foes else None


def _after_the_action(fight: Fight[Sheet], attack: Attack, fighter: Fighter) -> Action | None:
    if order := first_legal(fight, ordered_actions(fight, attack.targets[0])):
        return order
    attack = _on_engaged_foe(fight, attack, fighter) or attack
    free = attack.free_attack(fight) and not defeated(fight.combatants[attack.targets[0]])
    return attack if free and not defeated(fighter) and not attack.refusal(fight) else None


def _candidates(fight: Fight[Sheet], attack: Attack, fighter: Fighter, weapon: Weapon) -> Iterator[Action]:
    """What it would like to do, the most wanted first. Some may be illegal."""
    who = fighter.name
    for entry in fighter.due:
        burn = BurnDamage.decode(entry.data) if entry.kind == BURN else None
        if burn and burn.detail != CHEMICAL and burn.amount > harm_left(fighter, burn.track):
            yield PutOut(who=who)
    hampered = fighter.has("prone") and (weapon.close_combat or engaged_with(fight, who))
    if hampered and has_free_maneuver(fighter) and not attack.refusal(fight):
        yield Stand(who=who)
    yield attack
    needed = _maneuvers_needed(fight, attack, fighter, weapon)
    if needed and not (fighter.conditions and _is_pointless(fight, fighter, weapon, needed[0])):
        yield from _toward_the_attack(fight, attack, fighter, needed)
    if fighter.has("burning"):
        yield PutOut(who=who)


def _is_pointless(fight: Fight[Sheet], fighter: Fighter, weapon: Weapon, maneuver: Maneuver) -> bool:
    """One who cannot act keeps a weapon that works, and stays where it can reach a foe."""
    if not why_no_action(fighter):
        return False
    if isinstance(maneuver, Draw):
        held = fighter.weapon()
        return held is not None and not readiness.why_unusable(fighter, held)
    who, farthest = fighter.name, reach(weapon, fighter.sheet, False)
    return isinstance(maneuver, Move) and any(
        fight.distance(who, foe.name) <= farthest for foe in fight.foes(who)
    )


def _toward_the_attack(
    fight: Fight[Sheet], attack: Attack, fighter: Fighter, needed: list[Maneuver]
) -> Iterator[Action]:
    who, first, held = fighter.name, needed[0], fighter.weapon()
    # It waits a round for its own weapon, and does not draw one that could not attack sooner.
    if (
        isinstance(first, Draw)
        and needed[1:]
        and held
        and readiness.ready_in_round(fighter, held) == fight.time + 1
    ):
        return
    if fighter.sheet.uses and fighter.sheet.ranks_in(GroupTalent) and is_harmless(fight, attack):
        yield from with_spare_action(fight, attack, fighter)
    costs_nothing = has_free_maneuver(fighter) or first.incidental_by(fight, fighter)
    if costs_nothing or (len(needed) == 1 and _can_spare_strain(fighter)):
        yield first
    yield from with_spare_action(fight, attack, fighter)
    yield first.model_copy(update={"use_action": True})
    if fighter.has("immobilized"):
        yield BreakFree(who=who)
    if fighter.has("tractored"):
        yield Escape(who=who)
    if fighter.sheet.powers:
        yield from helpful_powers(fighter, badly_hurt=False)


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
) -> list[Maneuver]:
    who, needed = fighter.name, list[Maneuver]()
    if not attack.power:
        if readiness.why_unusable(fighter, weapon):
            return []
        if readiness.must_draw(fighter, weapon):
            needed.append(Draw(who=who, weapon=weapon.name))
        if readiness.must_reload(fighter, weapon):
            needed.append(Reload(who=who, weapon=weapon.name))
        if left := readiness.preparations_left(fighter, weapon):
            needed += [PrepareWeapon(who=who, weapon=weapon.name)] * min(2, left)
    moves = [] if attack.range else _moves(fight, attack, fighter, weapon)
    if moves and fighter.has("prone"):
        needed.append(Stand(who=who))
    return [*needed, *moves]


def _moves(fight: Fight[Sheet], attack: Attack, fighter: Fighter, weapon: Weapon) -> list[Move]:
    """The moves that bring the first target into range: none, one, or two standing for more."""
    who, target, sheet = fighter.name, attack.targets[0], fighter.sheet
    distance = attack.distance(fight, target)
    if attack.power:
        farthest = power_reach(sheet, attack.power)
    else:
        farthest = (sniper_reach if attack.sniper_shot else reach)(weapon, sheet, attack.stun)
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
