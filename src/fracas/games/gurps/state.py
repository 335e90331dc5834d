"""What a fight remembers about a combatant, and the scores that follow from it.

The names of tracks, conditions and values are saved with fights, so they do not change.
"""

from fracas.core import combatant, fight
from fracas.core.combatant import IN_HAND, Condition, Point
from fracas.core.effects import Inflict, SetValue
from fracas.games.gurps import conditions
from fracas.games.gurps.sheet import Defense, Sheet
from fracas.games.gurps.success_rolls import Terms
from fracas.games.gurps.weapons.profile import WeaponProfile

GurpsCombatant = combatant.Combatant[Sheet]
GurpsFight = fight.Fight[Sheet]

HP, FP = "hp", "fp"

PRONE = conditions.Prone.name
STUNNED = conditions.Stunned.name
CRIPPLED = conditions.Crippled.name
UNCONSCIOUS = conditions.Unconscious.name
MORTALLY_WOUNDED = conditions.MortallyWounded.name
DEAD = conditions.Dead.name
DEFEATS = frozenset((UNCONSCIOUS, MORTALLY_WOUNDED, DEAD))

FRESH_INJURY = "fresh_injury"
"""HP lost since its last turn began, which become shock on its next."""
SHOCK = "shock"
STEPPED = "stepped"
RETREATED = "retreated"
"""1 if it has used its one retreat since its last turn began."""
AIM = "aim:"
"""Followed by the target's name."""
FIRED = "fired:"
RELOADING = "reloading:"
"""Each followed by the weapon's name."""

FALL = Inflict(Condition(PRONE))
USE_RETREAT = SetValue(RETREATED, 1)


def defeated(who: GurpsCombatant) -> bool:
    return (
        not DEFEATS.isdisjoint([condition.name for condition in who.conditions]) if who.conditions else False
    )


def upright(who: GurpsCombatant) -> bool:
    return not who.has(PRONE) and not defeated(who)


def incapacity(who: GurpsCombatant) -> str | None:
    """The condition that leaves it able to do nothing, if it has one."""
    if not who.conditions:
        return None
    return next((trait.name for trait in conditions.traits_of(who) if trait.incapacitates), None)


def can_defend(who: GurpsCombatant) -> bool:
    return not who.conditions or not any(trait.prevents_defense for trait in conditions.traits_of(who))


def can_retreat(who: GurpsCombatant) -> bool:
    return not who.values[RETREATED] and not incapacity(who)


def attack_modifiers(who: GurpsCombatant) -> Terms:
    """Those of its conditions."""
    traits = conditions.traits_of(who) if who.conditions else ()
    return [(trait.attack_modifier, trait.name) for trait in traits if trait.attack_modifier]


def position(who: GurpsCombatant) -> Point:
    return who.at or (0.0, 0.0)


def hp_left(who: GurpsCombatant) -> int:
    return who.sheet.hp - who.harm[HP]


def reeling(who: GurpsCombatant) -> bool:
    return 3 * hp_left(who) < who.sheet.hp


def move(who: GurpsCombatant) -> int:
    full = int(who.sheet.basic_speed) if who.sheet.move is None else who.sheet.move
    return (full + 1) // 2 if reeling(who) else full


def step(who: GurpsCombatant) -> int:
    return max(1, -(-move(who) // 10))


def move_allowance(who: GurpsCombatant) -> int:
    """The yards of a Move maneuver: all of Move, or a third of it at a crawl."""
    return min(move(who), max(1, move(who) // 3)) if who.has(PRONE) else move(who)


def held(who: GurpsCombatant) -> WeaponProfile | None:
    profiles, index = who.sheet.profiles, who.values[IN_HAND]
    return profiles[index] if 0 <= index < len(profiles) else None


def armed_with(who: GurpsCombatant, name: str | None) -> WeaponProfile | None:
    """The weapon of that name, or by default the one in hand."""
    return (
        held(who) if name is None else next((each for each in who.sheet.profiles if each.name == name), None)
    )


def is_ready(who: GurpsCombatant, profile: WeaponProfile) -> bool:
    in_hand, weapon = held(who), profile.weapon
    if profile is in_hand or weapon.innate:
        return True
    return bool(in_hand and weapon.item and weapon.item == in_hand.weapon.item)


def shots_left(who: GurpsCombatant, profile: WeaponProfile) -> int | None:
    shots = profile.weapon.shots
    return None if shots is None else max(0, shots - who.values[FIRED + profile.name])


def aiming(who: GurpsCombatant) -> tuple[str, int] | None:
    """At whom, and for how many seconds."""
    return next(((key.removeprefix(AIM), n) for key, n in who.values.items() if key.startswith(AIM)), None)


def without_aim(who: GurpsCombatant) -> GurpsCombatant:
    aim = aiming(who) if who.values else None
    return who._replace(values=who.values.without(AIM + aim[0])) if aim else who


def defense_score(who: GurpsCombatant, defense: Defense) -> Terms | None:
    """None if it lacks that defense."""
    score = _unhindered(who, defense)
    if score is None:
        return None
    halved = defense is Defense.DODGE and reeling(who)
    terms = [(score, defense.capitalize()), (-(score // 2) * halved, "for injury")]
    if who.conditions:
        if helpless := incapacity(who):
            terms.append((-4, helpless))
        terms.append((-3 * who.has(PRONE), "lying down"))
        terms += [
            (each.defense_modifier, each.name) for each in conditions.traits_of(who) if each.defense_modifier
        ]
    return terms


def _unhindered(who: GurpsCombatant, defense: Defense) -> int | None:
    sheet = who.sheet
    match defense:
        case Defense.DODGE:
            return sheet.dodge
        case Defense.PARRY if sheet.parry is None:
            ready = (each.weapon for each in sheet.profiles if each.melee and is_ready(who, each))
            return max(
                (3 + w.skill // 2 + w.parry for w in ready if w.skill and w.parry != "no"), default=None
            )
        case Defense.PARRY:
            return sheet.parry
        case Defense.BLOCK if sheet.block is None:
            return 3 + sheet.shield // 2 if sheet.shield else None
        case Defense.BLOCK:
            return sheet.block
    return None
