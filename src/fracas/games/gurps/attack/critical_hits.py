"""The Critical Hit Table and the Critical Head Blow Table."""

from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import Condition
from fracas.core.effects import Inflict, SetValue
from fracas.games.gurps.attack.hit import CriticalDamage, Injury, LandedHit
from fracas.games.gurps.attack.injury import double_shock, drop, lose_limb
from fracas.games.gurps.attack.wounding import EXTREMITIES, LIMBS, part_struck
from fracas.games.gurps.body import kind_of
from fracas.games.gurps.limbs import DISABLED
from fracas.games.gurps.maneuvers import LOSES_TURN
from fracas.games.gurps.state import GurpsCombatant
from fracas.games.gurps.success_rolls import THREE_DICE, by_roll
from fracas.games.gurps.weapons.damage_line import DamageType


class CriticalHit(NamedTuple):
    text: str
    damage: CriticalDamage | None = None
    strikes_eye: bool = False
    drops: bool = False
    doubles_shock: bool = False
    loses_turn: bool = False
    scars: bool = False


_NORMAL = CriticalHit("normal damage")
_TRIPLE = CriticalHit("triple damage", CriticalDamage(times=3))
_DOUBLE = CriticalHit("double damage", CriticalDamage(times=2))
_MAXIMUM = CriticalHit("maximum damage", CriticalDamage(maximum=True))
_GRAVE = CriticalHit("half DR, and any injury is major", CriticalDamage(dr="half up", major=True))

_HIT_TABLE = by_roll(
    {
        (3, 18): _TRIPLE,
        (4, 17): CriticalHit("half DR", CriticalDamage(dr="half down")),
        (5, 16): _DOUBLE,
        (6, 15): _MAXIMUM,
        (7, 13, 14): CriticalHit("any injury is a major wound", CriticalDamage(major=True)),
        (8,): CriticalHit("double shock, and an injured limb is briefly useless", doubles_shock=True),
        (9, 10, 11): _NORMAL,
        (12,): CriticalHit("the target drops what it holds", drops=True),
    }
)
_HEAD_TABLE = by_roll(
    {
        (3,): CriticalHit("maximum damage, and no DR", CriticalDamage(maximum=True, dr="none")),
        (4, 5): _GRAVE,
        (6, 7): CriticalHit("it strikes an eye", strikes_eye=True),
        (8,): CriticalHit("the target must Do Nothing on its next turn", loses_turn=True),
        (9, 10, 11): _NORMAL,
        (12, 13): CriticalHit("a crushing injury deafens, and any other scars", scars=True),
        (14,): CriticalHit("the target drops its weapon", drops=True),
        (15,): _MAXIMUM,
        (16,): _DOUBLE,
        (17,): CriticalHit("half DR", CriticalDamage(dr="half up")),
        (18,): _TRIPLE,
    }
)


def roll_critical_hit(hit: LandedHit, chance: Chance) -> tuple[LandedHit, CriticalHit]:
    """The hit as the table changes it, and the table's result."""
    sheet, location = hit.victim, hit.locations[0]
    to_head = part_struck(sheet, location) in ("skull", "face", "eye")
    table, title = (_HEAD_TABLE, "Critical head blow") if to_head else (_HIT_TABLE, "Critical hit")
    name = f"critical:{sheet.name}"
    chance.purpose(name, f"{title} on {{who}}", who=sheet.name)
    roll = chance.roll(name, THREE_DICE, table.__getitem__, by=hit.attacker)
    result = table[roll]
    if result.strikes_eye:
        eye = next((each for each in sheet.targets if kind_of(each) == "eye"), None)
        if eye and hit.profile.has_point and kind_of(location) != "eye":
            hit = hit._replace(locations=(eye,))
        else:
            result = _GRAVE
    chance.note(title, "{roll} on the table: {result}", (), roll=roll, result=result.text)
    return hit._replace(critical=result.damage), result


class SideEffects(NamedTuple):
    """What a hit does besides its injury."""

    drops: bool = False
    loses_turn: bool = False
    doubles_shock: bool = False
    disables: str | None = None
    """The limb that is useless for a few seconds."""
    deafens: bool = False


NO_SIDE_EFFECTS = SideEffects()


def side_effects(hit: LandedHit, result: CriticalHit, injury: Injury, chance: Chance) -> SideEffects:
    sheet, location = hit.victim, hit.locations[0]
    if not injury.hp:
        return SideEffects(result.drops, result.loses_turn)
    crushes = hit.profile.damage_type is DamageType.CRUSHING
    if result.scars and not crushes:
        text = "what it does to the looks of {who} is the game master's to say"
        chance.ruling("Scar", text, (), who=sheet.name)
    on_limb = hit.modifiers.can_cripple and part_struck(sheet, location) in (*LIMBS, *EXTREMITIES)
    disables = location if result.doubles_shock and on_limb and not injury.crippled else None
    return SideEffects(
        result.drops, result.loses_turn, result.doubles_shock, disables, result.scars and crushes
    )


def after_side_effects(
    victim: GurpsCombatant, effects: SideEffects, hp: int, chance: Chance
) -> GurpsCombatant:
    if effects.drops:
        victim = drop(victim, chance)
    if effects.loses_turn:
        victim = victim.after(SetValue(LOSES_TURN, 1))
    if effects.doubles_shock:
        victim = double_shock(victim, hp, chance)
    if effects.disables:
        turns = max(2, 16 - victim.sheet.ht)
        victim = lose_limb(victim, Condition(DISABLED, value=turns, detail=effects.disables), chance)
    return victim.after(Inflict(Condition("deafened"))) if effects.deafens else victim
