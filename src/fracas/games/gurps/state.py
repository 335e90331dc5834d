"""What a fight remembers about a combatant, and the scores that follow from it.

The names of tracks, conditions and values are saved with fights, so they do not change.
"""

from fracas.core import combatant, fight
from fracas.core.chance import Chance
from fracas.core.combatant import IN_HAND, AgendaEntry, Condition, Point
from fracas.core.data_traits.modifiers import NO_TRAITS, TraitSet
from fracas.core.effects import Harm, Inflict, SetValue
from fracas.games.gurps.sheet import Defense, Sheet
from fracas.games.gurps.success_rolls import Terms, total
from fracas.games.gurps.traits.groups import conditions_of, modifiers
from fracas.games.gurps.traits.hooks import NO_ATTACK, PRONE, Situation
from fracas.games.gurps.weapons.profile import WeaponProfile

GurpsCombatant = combatant.Combatant[Sheet]
GurpsFight = fight.Fight[Sheet]

HP, FP = "hp", "fp"

STUNNED = "stunned"
CRIPPLED = "crippled"
UNCONSCIOUS = "unconscious"
MORTALLY_WOUNDED = "mortally_wounded"
DEAD = "dead"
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

AREA = "area"
"""The kind of agenda entry for a persistent area, which its maker holds."""

DECIDES_RETREAT = "decides_retreat"
"""1 for a simulated fighter whose sheet does not say whether it retreats."""

IRRELEVANT_TO_TARGETS = (FRESH_INJURY,)
"""The counters that change nothing until their holder attacks. Odds drop only these from a victim."""

MOST_SHOCK = 4
CERTAIN_DEATH = 6
"""Injury, in multiples of HP, that leaves -5 x HP."""

FALL = Inflict(Condition(PRONE))
USE_RETREAT = SetValue(RETREATED, 1)


def defeated(who: GurpsCombatant) -> bool:
    return (
        not DEFEATS.isdisjoint([condition.name for condition in who.conditions]) if who.conditions else False
    )


def outlasting_death(who: GurpsCombatant) -> tuple[AgendaEntry, ...]:
    return tuple([entry for entry in who.due if entry.kind == AREA])


def upright(who: GurpsCombatant) -> bool:
    return not who.has(PRONE) and not defeated(who)


def incapacity(who: GurpsCombatant) -> str | None:
    """The condition that leaves it able to do nothing, if it has one."""
    return conditions_of(who).incapacity if who.conditions else None


def can_defend(who: GurpsCombatant) -> bool:
    return not who.conditions or not conditions_of(who).prevents_defense


def can_retreat(who: GurpsCombatant) -> bool:
    return not who.values[RETREATED] and not incapacity(who)


def position(who: GurpsCombatant) -> Point:
    return who.at or (0.0, 0.0)


def hp_left(who: GurpsCombatant) -> int:
    return who.sheet.hp - who.harm[HP]


def fp_left(who: GurpsCombatant) -> int:
    return who.sheet.full_fp - who.harm[FP]


def lose_fp(victim: GurpsCombatant, fp: int, chance: Chance) -> GurpsCombatant:
    if 3 * (fp_left(victim) - fp) < victim.sheet.full_fp:
        text = "{who} is below a third of FP. What exhaustion does is the game master's to say"
        chance.ruling("Fatigue", text, victim.name, who=victim.name)
    return victim.after(Harm(FP, fp))


def shock(who: GurpsCombatant, hp_lost: int) -> int:
    """The size of the penalty that follows that much injury."""
    usual = min(hp_lost // who.sheet.hp_per_shock, MOST_SHOCK)
    return (
        usual and max(0, usual + total(modifiers("shock", who))) * who.sheet.character_traits.shock_multiplier
    )


def reeling(who: GurpsCombatant) -> bool:
    badly_hurt = 3 * hp_left(who) < who.sheet.hp
    for trait in who.sheet.character_traits.having["reeling"] if badly_hurt else ():
        badly_hurt = trait.reeling(badly_hurt, hp_left(who))
    return badly_hurt


def move(who: GurpsCombatant) -> int:
    full = int(who.sheet.basic_speed) if who.sheet.move is None else who.sheet.move
    for trait in who.sheet.character_traits.having["full_move"]:
        full = trait.full_move(full, who.sheet)
    if changes := modifiers("move", who):
        full = max(0, full + total(changes))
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
    return held(who) if name is None else who.sheet.profiles_by_name.get(name)


def is_ready(who: GurpsCombatant, profile: WeaponProfile) -> bool:
    in_hand, weapon = held(who), profile.weapon
    if profile is in_hand or weapon.innate or weapon.spell:
        return True
    return bool(in_hand and weapon.item and weapon.item == in_hand.weapon.item)


def shots_left(who: GurpsCombatant, profile: WeaponProfile) -> int | None:
    shots = profile.weapon.shots
    return None if shots is None else max(0, shots - who.values[FIRED + profile.name])


def aiming(who: GurpsCombatant) -> tuple[str, int] | None:
    """At whom, and for how many seconds."""
    for key, seconds in who.values.items():
        if key.startswith(AIM):
            return key.removeprefix(AIM), seconds
    return None


def without_aim(who: GurpsCombatant) -> GurpsCombatant:
    aim = aiming(who)
    return who._replace(values=who.values.without(AIM + aim[0])) if aim else who


def defense_score(
    who: GurpsCombatant, defense: Defense, situation: Situation = NO_ATTACK, used: TraitSet = NO_TRAITS
) -> Terms | None:
    """It gives None if the combatant lacks that defense."""
    score = _base_defense(who, defense)
    if score is None:
        return None
    terms = [(score, defense.capitalize()), *modifiers(defense, who, situation, used)]
    if defense is Defense.DODGE and reeling(who):
        terms.append((-(max(0, total(terms)) // 2), "for injury"))
    if helpless := incapacity(who):
        terms.append((-4, helpless))
    return terms + modifiers("defense", who, situation, used)


def _base_defense(who: GurpsCombatant, defense: Defense) -> int | None:
    sheet = who.sheet
    match defense:
        case Defense.DODGE:
            return sheet.dodge
        case Defense.PARRY if sheet.parry is None:
            ready = (
                each.weapon
                for each in sheet.profiles
                if each.weapon.reach is not None and is_ready(who, each)
            )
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
