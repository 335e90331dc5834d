"""What a fight remembers about a combatant, and the scores that follow from it.

The names of tracks, conditions and values are saved with fights, so they do not change.
"""

from functools import lru_cache

from fracas.core import combatant, fight
from fracas.core.combatant import IN_HAND, AgendaEntry, Point
from fracas.core.data_traits.modifiers import NO_TRAITS, TraitSet
from fracas.core.effects import SetValue
from fracas.games.gurps.limbs import WEAPON_ARM, has_lost, has_no_hand
from fracas.games.gurps.maneuvers import (
    AIM,
    ALL_OUT_DEFENSE,
    LOSES_TURN,
    MOVED_AND_ATTACKED,
    NO_DEFENSE,
    OFF_BALANCE,
    RETREATED,
    named_counter,
    without_counters,
)
from fracas.games.gurps.postures import POSTURE_TABLE, STANDING, Posture, TakePosture, posture
from fracas.games.gurps.sheet import Defense, Sheet
from fracas.games.gurps.success_rolls import Terms, total
from fracas.games.gurps.traits.groups import conditions_of, modifiers
from fracas.games.gurps.traits.hooks import NO_ATTACK, PRONE, Situation
from fracas.games.gurps.weapons.profile import WeaponProfile

GurpsCombatant = combatant.Combatant[Sheet]
GurpsFight = fight.Fight[Sheet]

HP, FP = "hp", "fp"

STUNNED = "stunned"
COLLAPSED = "collapsed"
STRAINED = "strained"
UNCONSCIOUS = "unconscious"
MORTALLY_WOUNDED = "mortally_wounded"
DEAD = "dead"
DEFEATS = frozenset((UNCONSCIOUS, MORTALLY_WOUNDED, DEAD))

FRESH_INJURY = "fresh_injury"
"""HP lost since its last turn began, which become shock on its next."""
EXTRA_SHOCK = "extra_shock"
"""What blows that double shock have added to that of its next turn."""
BROKEN = "broken:"
FLUNG = "flung:"
"""Each followed by the name of the weapon's item."""
FIRED = "fired:"
RELOADING = "reloading:"
"""Each followed by the weapon's name."""

AREA = "area"
"""The kind of agenda entry for a persistent area, which its maker holds."""

SIMULATED = "simulated"
"""1 for a fighter who makes the choices that its sheet leaves open."""

IRRELEVANT_TO_TARGETS = (FRESH_INJURY, EXTRA_SHOCK)
"""The counters that change nothing until their holder attacks. Odds drop only these from a victim."""

MOST_SHOCK = 4
CERTAIN_DEATH = 6
"""Injury, in multiples of HP, that leaves -5 x HP."""

NO_PLACE = (0.0, 0.0)
"""Where one who has been given no place is taken to be."""

FALL = TakePosture(PRONE)
USE_RETREAT = SetValue(RETREATED, 1)


def defeated(who: GurpsCombatant) -> bool:
    for condition in who.conditions:  # noqa: SIM110 (`any` would be three times as slow)
        if condition.name in DEFEATS:
            return True
    return False


def outlasting_death(who: GurpsCombatant) -> tuple[AgendaEntry, ...]:
    return tuple([entry for entry in who.due if entry.kind == AREA])


def upright(who: GurpsCombatant) -> bool:
    return posture(who) is STANDING and not defeated(who)


def incapacity(who: GurpsCombatant) -> str | None:
    """The condition that leaves it able to do nothing, if it has one."""
    return conditions_of(who).incapacity if who.conditions else None


def can_defend(who: GurpsCombatant) -> bool:
    return NO_DEFENSE not in who.values and not (who.conditions and conditions_of(who).prevents_defense)


def can_act(who: GurpsCombatant) -> bool:
    return not (defeated(who) or incapacity(who) or LOSES_TURN in who.values)


def can_retreat(who: GurpsCombatant) -> bool:
    if RETREATED in who.values or MOVED_AND_ATTACKED in who.values:
        return False
    return not who.conditions or not (incapacity(who) or posture(who) in (Posture.KNEELING, Posture.SITTING))


def position(who: GurpsCombatant) -> Point:
    return who.at or NO_PLACE


def hp_left(who: GurpsCombatant) -> int:
    return who.sheet.hp - who.harm[HP]


def fp_left(who: GurpsCombatant) -> int:
    return who.sheet.full_fp - who.harm[FP]


def tired(who: GurpsCombatant, cost: int = 0) -> bool:
    """Whether it has less than a third of its FP, or would have after that cost."""
    return bool(cost or FP in who.harm) and 3 * (fp_left(who) - cost) < who.sheet.full_fp


def coming_shock(who: GurpsCombatant) -> int:
    """The size of the penalty that its next turn will have."""
    usual = shock(who, who.values[FRESH_INJURY])
    return usual and max(usual, min(usual + who.values[EXTRA_SHOCK], 2 * MOST_SHOCK))


def shock(who: GurpsCombatant, hp_lost: int) -> int:
    """The size of the penalty that follows that much injury."""
    usual = min(hp_lost // who.sheet.hp_per_shock, MOST_SHOCK)
    return (
        usual and max(0, usual + total(modifiers("shock", who))) * who.sheet.character_traits.shock_multiplier
    )


def reeling(who: GurpsCombatant) -> bool:
    badly_hurt = HP in who.harm and 3 * hp_left(who) < who.sheet.hp
    for trait in who.sheet.character_traits.having["reeling"] if badly_hurt else ():
        badly_hurt = trait.reeling(badly_hurt, hp_left(who))
    return badly_hurt


def move(who: GurpsCombatant) -> int:
    full = _full_move(who.sheet)
    if changes := modifiers("move", who):
        full = max(0, full + total(changes))
    if not who.harm:
        return full
    full = (full + 1) // 2 if reeling(who) else full
    return (full + 1) // 2 if tired(who) else full


@lru_cache(maxsize=1024)
def _full_move(sheet: Sheet) -> int:
    full = int(sheet.basic_speed) if sheet.move is None else sheet.move
    for trait in sheet.character_traits.having["full_move"]:
        full = trait.full_move(full, sheet)
    return full


def step(who: GurpsCombatant) -> int:
    return max(1, -(-move(who) // 10))


def move_allowance(who: GurpsCombatant) -> int:
    """The yards of a Move maneuver in its posture."""
    full, now = move(who), posture(who)
    if now is STANDING:
        return full
    if now is Posture.SITTING:
        return 0
    return min(full, max(1, full * POSTURE_TABLE[now].thirds_of_move // 3))


def held(who: GurpsCombatant) -> WeaponProfile | None:
    profiles, index = who.sheet.profiles, who.values[IN_HAND]
    return profiles[index] if 0 <= index < len(profiles) else None


def armed_with(who: GurpsCombatant, name: str | None) -> WeaponProfile | None:
    """The weapon of that name, or by default the one in hand."""
    return held(who) if name is None else who.sheet.profiles_by_name.get(name)


def is_ready(who: GurpsCombatant, profile: WeaponProfile) -> bool:
    weapon = profile.weapon
    if weapon.innate or profile is (in_hand := held(who)) or weapon.spell:
        return True
    return bool(in_hand and weapon.item and weapon.item == in_hand.weapon.item)


def shots_left(who: GurpsCombatant, profile: WeaponProfile) -> int | None:
    shots = profile.weapon.shots
    return None if shots is None else max(0, shots - who.values[FIRED + profile.name])


def aiming(who: GurpsCombatant) -> tuple[str, int] | None:
    """At whom, and for how many seconds."""
    return named_counter(who, AIM)


def without_aim(who: GurpsCombatant) -> GurpsCombatant:
    return without_counters(who, AIM)


def uses_off_hand(who: GurpsCombatant, profile: WeaponProfile) -> bool:
    return has_lost(who, WEAPON_ARM) and profile.weapon.needs_a_hand


def lacks_an_arm_for(who: GurpsCombatant, profile: WeaponProfile) -> bool:
    """Either arm can punch or claw, so only the loss of both forbids it."""
    return profile.handling.uses_an_arm and has_no_hand(who) and not who.sheet.has_extra_arms


def parries(who: GurpsCombatant) -> list[tuple[int, WeaponProfile | None]]:
    """Each ready way to parry, with its score. A weapon and a shield leave no hand free."""
    sheet = who.sheet
    if not sheet.parries:
        return [] if sheet.parry is None else [(sheet.parry, None)]
    ready: list[tuple[int, WeaponProfile | None]] = [each for each in sheet.parries if is_ready(who, each[1])]
    if who.conditions and has_no_hand(who):
        ready = [each for each in ready if not (each[1] and lacks_an_arm_for(who, each[1]))]
    if sheet.has_shield and len(ready) > 1:
        return [each for each in ready if each[1] and not each[1].handling.unarmed] or ready
    return ready


def defense_score(
    who: GurpsCombatant,
    defense: Defense,
    situation: Situation = NO_ATTACK,
    used: TraitSet = NO_TRAITS,
    base: int | None = None,
) -> Terms | None:
    """It gives None if the combatant lacks that defense. `base` is the score of one weapon's Parry."""
    score = _base_defense(who, defense) if base is None else base
    if score is None:
        return None
    terms = [(score, defense.capitalize()), *modifiers(defense, who, situation, used)]
    if who.harm and defense is Defense.DODGE:
        shield = who.sheet.db * who.sheet.db_included
        if reeling(who):
            terms.append((-(max(0, total(terms) - shield) // 2), "for injury"))
        if tired(who):
            terms.append((-(max(0, total(terms) - shield) // 2), "for fatigue"))
    if helpless := incapacity(who):
        terms.append((-4, helpless))
    if ALL_OUT_DEFENSE + defense in who.values:
        terms.append((2, "for All-Out Defense"))
    if OFF_BALANCE in who.values:
        terms.append((-2, "off balance"))
    return terms + modifiers("defense", who, situation, used)


def _base_defense(who: GurpsCombatant, defense: Defense) -> int | None:
    sheet = who.sheet
    match defense:
        case Defense.DODGE:
            return sheet.dodge
        case Defense.PARRY:
            return max((score for score, _ in parries(who)), default=None)
        case Defense.BLOCK if sheet.block is None:
            return 3 + sheet.shield // 2 if sheet.shield else None
        case Defense.BLOCK:
            return sheet.block
    return None
