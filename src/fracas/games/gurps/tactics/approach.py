"""How a combatant gets to make an attack, one action at a time."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

from fracas.core.actions import Action
from fracas.core.chance import SILENT, Chance
from fracas.core.effects import SetValue
from fracas.games.gurps.actions.gear import Ready, Reload
from fracas.games.gurps.actions.maneuver import Aim, AllOutDefense
from fracas.games.gurps.actions.movement import Move, Step
from fracas.games.gurps.actions.posture import StandUp
from fracas.games.gurps.actions.use import UseTrait
from fracas.games.gurps.attack.action import Attack
from fracas.games.gurps.attack.manner import PLAIN
from fracas.games.gurps.maneuvers import ATTACKS_LEFT, STEPPED
from fracas.games.gurps.map.cover import wall_cover
from fracas.games.gurps.postures import STANDING, Posture, posture
from fracas.games.gurps.state import (
    BROKEN,
    SIMULATED,
    GurpsCombatant,
    GurpsFight,
    armed_with,
    can_act,
    held,
    is_ready,
    move_allowance,
    position,
    shots_left,
)
from fracas.games.gurps.tactics.closing import closing, yards_short
from fracas.games.gurps.tactics.friends import reposition, safely
from fracas.games.gurps.tactics.hazards import AVOIDS_AREAS, avoiding_areas
from fracas.games.gurps.tactics.options import best_form
from fracas.games.gurps.tactics.own_areas import moves_of_areas
from fracas.games.gurps.tactics.spells import casting_turns, next_casting
from fracas.games.gurps.tactics.surroundings import in_melee
from fracas.games.gurps.tactics.targets import foe_at_hand, redirected
from fracas.games.gurps.tactics.weapons import attacks_with, harmful_weapons, weapons_best_first
from fracas.games.gurps.weapons.enhancements import Intensity
from fracas.games.gurps.weapons.profile import WeaponProfile, unusable

_YARDS_WITHOUT_PENALTY = 2


def prepare_simulation(fight: GurpsFight) -> GurpsFight:
    """Each fighter will make the choices that its sheet leaves open."""
    everyone = fight.combatants.values()
    lingers = any(weapon.duration for each in everyone for weapon in each.sheet.weapons)
    return fight.put(
        *(_armed(each).after(SetValue(SIMULATED, 1), SetValue(AVOIDS_AREAS, lingers)) for each in everyone)
    )


def _armed(who: GurpsCombatant) -> GurpsCombatant:
    """A breath or a spell needs no hand, so one who lists it first holds the first weapon that does."""
    first = held(who)
    if first is None or first.weapon.needs_a_hand or first.enhancements.uses:
        return who
    carried = next((each for each in harmful_weapons(who.sheet) if not is_ready(who, each)), None)
    return who.wielding(carried.name) if carried else who


def turn_is_spent(fight: GurpsFight) -> bool:
    if fight.turn.who is None:
        return True
    who = fight.combatants[fight.turn.who]
    return (fight.turn.acted and ATTACKS_LEFT not in who.values) or not can_act(who)


def approach(fight: GurpsFight, attack: Attack) -> Action | None:
    """The first thing worth doing that is legal."""
    who = fight.combatants[attack.attacker]
    profile = armed_with(who, attack.weapon)
    if profile is None or not can_act(who) or fight.game.out_of_turn(fight, attack):
        return None
    if ATTACKS_LEFT in who.values:
        plans = _extra_attacks(fight, who, attack)
    else:
        if SIMULATED in who.values and attack.targets:
            if (other := redirected(fight, who, profile, attack)) is not attack:
                attack, profile = other, armed_with(who, other.weapon) or profile
            if AVOIDS_AREAS not in who.values:
                return SILENT.call(next_action, fight, who, profile, attack)
        plans = _plans(fight, who, profile, attack)
    if AVOIDS_AREAS in who.values:
        # A fighter with a foe at hand has more pressing work than to concentrate.
        if who.due and not in_melee(fight, who):
            plans = chain(moves_of_areas(fight, who), plans)
        plans = avoiding_areas(fight, who, plans)
    return _first_legal(fight, plans)


def next_action(
    fight: GurpsFight, who: GurpsCombatant, profile: WeaponProfile, attack: Attack, chance: Chance
) -> Action | None:
    """A simulated fighter's next action toward that attack, where no area can be in its way."""
    return _first_legal(fight, _plans(fight, who, profile, attack))


def _first_legal(fight: GurpsFight, plans: Iterable[Action]) -> Action | None:
    for each in plans:
        if not each.refusal(fight):
            return each
    return None


def _plans(
    fight: GurpsFight, who: GurpsCombatant, profile: WeaponProfile, attack: Attack
) -> Iterator[Action]:
    if unusable(profile) or BROKEN + profile.handling.item in who.values:
        return
    if casting_turns(who, profile, attack.energy) is None:
        return
    yield from _preparations(fight, who, profile, attack)
    name, simulated = who.name, SIMULATED in who.values
    declared, target = attack.declared(fight), attack.targets[0] if attack.targets else None
    short = yards_short(fight, who, declared.profile, declared.point)
    safe = None if short else safely(fight, attack)
    stand_up = () if posture(who) is STANDING else (StandUp(who=name),)
    if safe and target and move_allowance(who) and _walled_off(fight, who, profile, target):
        yield from stand_up
        yield Move(who=name, toward=target, within=0)
    if safe:
        if simulated and safe.location is None and safe.manner == PLAIN:
            yield best_form(fight, safe, declared)
        yield safe
    yield from stand_up
    if target is None:
        return
    if short:
        yield from closing(fight, who, declared.profile, attack, short)
    elif safe:
        yield from _when_too_hard(fight, who, profile, safe, declared.yards)
    elif move_allowance(who):
        yield reposition(fight, who, profile, target)
    if simulated and (STEPPED in who.values or not short):
        yield AllOutDefense(who=name)


def _preparations(
    fight: GurpsFight, who: GurpsCombatant, profile: WeaponProfile, attack: Attack
) -> Iterator[Action]:
    name, now = who.name, posture(who)
    has_options = who.sheet.character_traits.uses or profile.enhancements.uses
    if has_options and attack.targets and (use := UseTrait.planned(fight, name, attack.targets[0])):
        yield use
    # To rise from kneeling takes only the step, and a melee is not fought from the ground.
    if now is not STANDING and (now is Posture.KNEELING or profile.melee):
        yield StandUp(who=name)
    if casting := next_casting(who, profile, attack):
        yield casting
    if not is_ready(who, profile):
        yield Ready(who=name, weapon=profile.name)
    if shots_left(who, profile) == 0:
        yield _reload(name, profile.name)


@lru_cache(maxsize=1024)
def _reload(who: str, weapon: str) -> Reload:
    return Reload(who=who, weapon=weapon)


def _when_too_hard(
    fight: GurpsFight, who: GurpsCombatant, profile: WeaponProfile, attack: Attack, yards: int
) -> Iterator[Action]:
    """The target is in range, but the attack cannot be tried."""
    name, target = who.name, attack.targets[0]
    in_the_way = fight.setting.ground.separated(position(who), position(fight.combatants[target]))
    if move_allowance(who) and (in_the_way or (yards > _YARDS_WITHOUT_PENALTY and not profile.melee)):
        yield Move(who=name, toward=target)
    elif not profile.melee:
        yield Aim(who=name, target=target)
    elif SIMULATED in who.values:
        yield attack.model_copy(update={"telegraphic": True})


def _extra_attacks(fight: GurpsFight, who: GurpsCombatant, attack: Attack) -> Iterator[Action]:
    """With the best weapon that has not attacked, and failing that with the off hand.

    If the target is out of reach, a simulated fighter turns to a foe at hand, or steps up to one.
    """
    for target in attack.targets[:1]:
        yield from _extra_attacks_on(fight, who, target)
    if SIMULATED in who.values and (foe := foe_at_hand(fight, who)):
        yield from _extra_attacks_on(fight, who, foe)
        if fight.setting.ground.yards(position(who), position(fight.combatants[foe])) > 1:
            yield Step(who=who.name, toward=foe)


def _extra_attacks_on(fight: GurpsFight, who: GurpsCombatant, target: str) -> Iterator[Action]:
    weapons = weapons_best_first(fight, who, fight.combatants[target])
    options = [each for profile in weapons for each in attacks_with(who, profile, target)]
    for each in chain(options, (each.model_copy(update={"off_hand": True}) for each in options)):
        if not each.refusal(fight) and (safe := safely(fight, each)):
            yield best_form(fight, safe, safe.declared(fight))
            yield safe


def _walled_off(fight: GurpsFight, who: GurpsCombatant, profile: WeaponProfile, target: str) -> bool:
    """Whether walls would stop a middling hit. An area is thrown over them."""
    damage, shape = profile.damage, profile.shape
    if damage is None or (shape and not shape.spares_attacker):
        return False
    cover = wall_cover(fight.setting.walls, position(who), position(fight.combatants[target]))
    return cover > 0 and profile.against_dr(cover, Intensity()) >= damage.basic(3 * damage.dice)
