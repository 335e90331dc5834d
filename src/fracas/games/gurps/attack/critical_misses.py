"""The Critical Miss Table and the Unarmed Critical Miss Table."""

from collections.abc import Callable
from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import Condition, When
from fracas.core.data_traits.modifiers import NO_TRAITS
from fracas.core.dice import D6
from fracas.core.effects import AddValue, Inflict, MoveTo, SetValue
from fracas.core.wording import possessive
from fracas.games.gurps.attack.aim import DeclaredAttack
from fracas.games.gurps.attack.effects import hit_modifiers
from fracas.games.gurps.attack.hit import LandedHit
from fracas.games.gurps.attack.injury import apply_injury, harm_without_attack, lose_limb
from fracas.games.gurps.attack.whole_hit import resolve_hit
from fracas.games.gurps.attributes import attribute_roll, attribute_score
from fracas.games.gurps.body import kind_of
from fracas.games.gurps.limbs import DISABLED, SHIELD_ARM, WEAPON_ARM, drop_weapon, role
from fracas.games.gurps.maneuvers import (
    ATTACKS_LEFT,
    BACK_TURNED,
    LOSES_TURN,
    MANEUVERS_TAKEN,
    OFF_BALANCE,
    STEPPED,
)
from fracas.games.gurps.map.ground import EAST, heading
from fracas.games.gurps.state import (
    BROKEN,
    FALL,
    FLUNG,
    HP,
    STRAINED,
    UNCONSCIOUS,
    GurpsCombatant,
    GurpsFight,
    is_ready,
    position,
)
from fracas.games.gurps.success_rolls import THREE_DICE, by_roll
from fracas.games.gurps.traits.hooks import Situation
from fracas.games.gurps.weapons.damage_line import DamageType
from fracas.games.gurps.weapons.enhancements import Intensity
from fracas.games.gurps.weapons.model import Weapon
from fracas.games.gurps.weapons.profile import WeaponProfile, profile_of

_OWN_THRUST = Weapon(name="The blow", damage="thr cr nkb", reach=0, innate=True)


class Miss(NamedTuple):
    """What the tables read of the attack that missed."""

    attacker: GurpsCombatant
    profile: WeaponProfile
    target: str
    past_target: tuple[float, float]
    off_hand: bool
    next_turn: When
    """The start of the attacker's next turn."""


Mishap = Callable[[Miss, Chance], GurpsCombatant]


def critical_miss(fight: GurpsFight, declared: DeclaredAttack, chance: Chance) -> GurpsCombatant:
    """The attacker after its roll on the table."""
    assert declared.target
    attacker, ground = fight.combatants[declared.attacker.name], fight.setting.ground
    past = ground.walk(declared.point, heading(position(attacker), declared.point) or EAST, 1)
    next_turn = fight.game.next_turn(fight, attacker.name)
    miss = Miss(attacker, declared.profile, declared.target.name, past, declared.manner.off_hand, next_turn)
    return chance.stage(_roll_mishap, miss)


def _roll_mishap(miss: Miss, chance: Chance) -> GurpsCombatant:
    profile = miss.profile
    _say(miss, "{who} critically misses {target}.", chance)
    mishap = _roll(miss, chance)
    hard_to_turn = not profile.melee or bool(profile.damage_type and profile.damage_type.pierces)
    if mishap in (_hits_itself, _grazes_itself) and hard_to_turn:
        mishap = _roll(miss, chance)
    elif mishap is _breaks and _is_solid(profile) and _roll(miss, chance) is not _breaks:
        mishap = _drops
    if not profile.weapon.needs_a_hand and mishap in (_breaks, _drops, _flings, _turns_in_hand):
        chance.note("Critical miss", "{weapon} cannot be dropped or broken", (), weapon=profile.name)
        return miss.attacker
    return mishap(miss, chance)


def _roll(miss: Miss, chance: Chance) -> Mishap:
    who, table = miss.attacker.name, _UNARMED_TABLE if miss.profile.handling.unarmed else _MISS_TABLE
    chance.purpose(f"critical:{who}", "Critical miss by {who}", who=who)
    roll = chance.roll(f"critical:{who}", THREE_DICE, table.__getitem__, by=who)
    chance.note("Critical miss", "{roll} on the table", (), roll=roll)
    return table[roll]


def _is_solid(profile: WeaponProfile) -> bool:
    """Crushing melee weapons and guns break only if a second roll agrees."""
    return profile.damage_type is DamageType.CRUSHING if profile.melee else not profile.blockable


def _say(miss: Miss, words: str, chance: Chance) -> None:
    who = miss.attacker.name
    chance.say(words, who=who, whose=possessive(who), item=miss.profile.handling.item, target=miss.target)


def _let_go(miss: Miss, chance: Chance) -> GurpsCombatant:
    if is_ready(miss.attacker, miss.profile):
        return drop_weapon(miss.attacker)
    text = "Fracas keeps only the main hand's weapon, so the game master tracks {item}"
    chance.ruling("Off hand", text, (), item=miss.profile.handling.item)
    return miss.attacker


def _breaks(miss: Miss, chance: Chance) -> GurpsCombatant:
    _say(miss, "{whose} {item} breaks.", chance)
    chance.ruling("Critical miss", "a fine or magic weapon breaks only if a second roll agrees", ())
    return _let_go(miss, chance).after(SetValue(BROKEN + miss.profile.handling.item, 1))


def _drops(miss: Miss, chance: Chance) -> GurpsCombatant:
    _say(miss, "{who} drops {item}.", chance)
    return _let_go(miss, chance)


def _turns_in_hand(miss: Miss, chance: Chance) -> GurpsCombatant:
    _say(miss, "{whose} {item} turns in its hand, and must be readied.", chance)
    return _let_go(miss, chance)


def _flings(miss: Miss, chance: Chance) -> GurpsCombatant:
    if not miss.profile.handling.swung:
        return _drops(miss, chance)
    _say(miss, "{whose} {item} flies 1d yards away. To fetch it takes a turn.", chance)
    return _let_go(miss, chance).after(SetValue(FLUNG + miss.profile.handling.item, 1))


def _hits_itself(miss: Miss, chance: Chance, halved: bool = False) -> GurpsCombatant:
    attacker, profile = miss.attacker, miss.profile
    who, location = attacker.name, _limb(miss)
    if profile.handling.unarmed:
        profile = profile_of(_OWN_THRUST, attacker.sheet.st)
    else:
        limbs = _part(attacker, "arm"), _part(attacker, "leg")
        chance.purpose(f"location:{who}", "1-3 for its own arm, and 4-6 for its leg")
        location = limbs[chance.roll(f"location:{who}", D6(1), lambda roll: roll > 3, by=who) > 3]
    chance.say("{who} hurts its own {location}.", who=who, location=location)
    changes = hit_modifiers(
        attacker, Situation(attacker, attacker, profile, 0, location), NO_TRAITS, NO_TRAITS
    )
    hit = LandedHit(who, attacker.sheet, profile, Intensity(halved), 0, (location,), changes, miss.next_turn)
    return apply_injury(attacker, chance.stage(resolve_hit, hit), chance)


def _grazes_itself(miss: Miss, chance: Chance) -> GurpsCombatant:
    return _hits_itself(miss, chance, halved=True)


def _loses_balance(miss: Miss, chance: Chance) -> GurpsCombatant:
    _say(miss, "{who} loses its balance, and can do no more before its next turn.", chance)
    who = miss.attacker.after(SetValue(OFF_BALANCE, 1), SetValue(ATTACKS_LEFT, 0), AddValue(STEPPED))
    return who.after(SetValue(LOSES_TURN, 1)) if MANEUVERS_TAKEN in who.values else who


def _lowers_guard(miss: Miss, chance: Chance) -> GurpsCombatant:
    _say(miss, "{who} drops its guard.", chance)
    return miss.attacker.after(SetValue(OFF_BALANCE, 1))


def _wrenches_limb(miss: Miss, chance: Chance) -> GurpsCombatant:
    attacker, location = miss.attacker, _limb(miss)
    if miss.profile.handling.unarmed:
        attacker = harm_without_attack(attacker, HP, 1, chance)
    if location == attacker.sheet.body.trunk:
        return attacker
    if miss.off_hand and role(location) == WEAPON_ARM:
        location = SHIELD_ARM
    return lose_limb(attacker, Condition(DISABLED, detail=location), chance)


def _falls(miss: Miss, chance: Chance) -> GurpsCombatant:
    return miss.attacker.after(FALL) if miss.profile.melee else _loses_balance(miss, chance)


def _knocks_itself_out(miss: Miss, chance: Chance) -> GurpsCombatant:
    fallen = miss.attacker.after(FALL)
    if fallen.sheet.character_traits.stays_conscious:
        chance.ignore("Critical miss", "{who} cannot be knocked out", fallen.name, who=fallen.name)
        return fallen
    return fallen.after(Inflict(Condition(UNCONSCIOUS)))


def _stumbles_past(miss: Miss, chance: Chance) -> GurpsCombatant:
    _say(miss, "{who} stumbles past {target}, and has its back turned.", chance)
    return miss.attacker.after(MoveTo(miss.past_target), SetValue(BACK_TURNED + miss.target, 1))


def _trips(miss: Miss, chance: Chance) -> GurpsCombatant:
    who, terms = miss.attacker, attribute_score(miss.attacker, "DX")
    stands = attribute_roll("balance", who.name, terms, "DX to stay up", ("stays up", "falls"), chance)
    return who if stands else who.after(FALL)


def _tears_muscle(miss: Miss, chance: Chance) -> GurpsCombatant:
    who = miss.attacker.name
    _say(miss, "{who} tears a muscle.", chance)
    chance.purpose(f"damage:{who}", "1d-3 injury from a torn muscle")
    injury = chance.roll(f"damage:{who}", D6(1), lambda roll: max(roll, 3), by=who) - 3
    # The count falls as each turn ends: this one, and the next.
    strained = miss.attacker.after(Inflict(Condition(STRAINED, value=2)))
    return harm_without_attack(strained, HP, injury, chance) if injury > 0 else strained


def _limb(miss: Miss) -> str:
    """The limb that made the attack."""
    return _part(miss.attacker, "leg" if "kick" in miss.profile.name.lower() else "arm")


def _part(who: GurpsCombatant, kind: str) -> str:
    """Its first location of that kind. A body with none takes the blow on its torso."""
    return next((each for each in who.sheet.targets if kind_of(each) == kind), who.sheet.body.trunk)


_MISS_TABLE: dict[int, Mishap] = by_roll(
    {
        (3, 4, 17, 18): _breaks,
        (5,): _hits_itself,
        (6,): _grazes_itself,
        (7, 13): _loses_balance,
        (8, 12): _turns_in_hand,
        (9, 10, 11): _drops,
        (14,): _flings,
        (15,): _wrenches_limb,
        (16,): _falls,
    }
)
_UNARMED_TABLE: dict[int, Mishap] = by_roll(
    {
        (3, 18): _knocks_itself_out,
        (4, 17): _wrenches_limb,
        (5, 16): _hits_itself,
        (6,): _grazes_itself,
        (7, 14): _stumbles_past,
        (8,): _falls,
        (9, 10, 11): _loses_balance,
        (12,): _trips,
        (13,): _lowers_guard,
        (15,): _tears_muscle,
    }
)
