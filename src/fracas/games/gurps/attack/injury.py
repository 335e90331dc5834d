"""Bearing wounds: shock, knockdown, consciousness and death."""

from fracas.core.chance import Chance
from fracas.core.combatant import Condition, Point
from fracas.core.effects import Cure, Harm, Inflict, MoveTo, SetValue
from fracas.core.wording import counted, possessive
from fracas.games.gurps.attack.hit import Injury, KnockdownResult, KnockdownRoll
from fracas.games.gurps.conditions import Dazed, Dead, trait_of
from fracas.games.gurps.map.ground import Ground, place_text
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.state import (
    CRIPPLED,
    DEAD,
    FP,
    FRESH_INJURY,
    HP,
    MORTALLY_WOUNDED,
    PRONE,
    STUNNED,
    UNCONSCIOUS,
    GurpsCombatant,
    defeated,
    position,
    without_aim,
)
from fracas.games.gurps.success_rolls import THREE_DICE, critical_failure, margin, total, working

MOST_SHOCK = 4
CERTAIN_DEATH = 6
"""Injury, in multiples of HP, that leaves -5 x HP."""
_AFTER_A_FALL = {
    KnockdownResult.NONE: (),
    KnockdownResult.STUNNED: (PRONE, STUNNED),
    KnockdownResult.UNCONSCIOUS: (PRONE, UNCONSCIOUS),
}


def apply_injury(victim: GurpsCombatant, wounds: Injury, chance: Chance) -> GurpsCombatant:
    """All that follows from wounds, but for knockback."""
    hp, fp, knockdowns, _, affliction, crippled, fall = wounds
    hurt, checks = chance.stage(_lose_points, victim, hp, fp)
    if checks is None:
        return hurt
    if knockdowns or fall or checks or affliction:
        # Given the victim as it was, so that odds share these rolls between amounts of injury.
        borne = chance.stage(_roll_consequences, victim, knockdowns, fall, checks, affliction)
        hurt = hurt._replace(conditions=borne.conditions, marks=borne.marks)
    if hp and victim.has(Dazed.name) and not (affliction and affliction.name == Dazed.name):
        chance.say("{who} is shaken out of the daze.", who=victim.name)
        hurt = hurt.after(Cure(Dazed.name))
    return _crippled(hurt, crippled, chance) if crippled and not hurt.has(DEAD) else hurt


def knock_back(
    victim: GurpsCombatant, ground: Ground, direction: Point, yards: int, chance: Chance
) -> GurpsCombatant:
    at = ground.walk(position(victim), direction, yards)
    if chance.explaining:
        chance.say("{who} is knocked back {yards}.", who=victim.name, yards=counted(yards, "yard"))
        text = "{who} ends at {place}. Any collision or fall is the game master's to say"
        chance.ruling("Knockback", text, (), who=victim.name, place=place_text(at))
    return victim.after(MoveTo(at))


def knockdown(
    sheet: Sheet, rolls: tuple[KnockdownRoll, ...], worst: KnockdownResult, chance: Chance
) -> KnockdownResult:
    """The worst so far, after each of those rolls."""
    for due in rolls:
        if worst is not KnockdownResult.UNCONSCIOUS:
            worst = max(worst, _roll_knockdown(sheet, due, chance))
    return worst


def shock(sheet: Sheet, hp_lost: int) -> int:
    return min(hp_lost // sheet.hp_per_shock, MOST_SHOCK)


def _lose_points(
    victim: GurpsCombatant, hp: int, fp: int, chance: Chance
) -> tuple[GurpsCombatant, int | None]:
    """The victim, and how many rolls against death are due. None where it dies without any."""
    if fp:
        victim = lose_fp(victim, fp, chance)
    if not hp:
        return victim, 0
    sheet, before = victim.sheet, victim.harm[HP]
    victim = without_aim(victim).after(Harm(HP, hp))
    if before + hp < CERTAIN_DEATH * sheet.hp:
        return _shocked(victim, hp, chance), _thresholds(sheet, before + hp) - _thresholds(sheet, before)
    chance.note("Death", "{who} is at -5 x HP, and has no roll", victim.name, who=victim.name)
    return _dead(victim), None


def _roll_consequences(
    victim: GurpsCombatant,
    knockdowns: tuple[KnockdownRoll, ...],
    fall: KnockdownResult,
    death_checks: int,
    affliction: Condition | None,
    chance: Chance,
) -> GurpsCombatant:
    """With the affliction, and what comes of the rolls against knockdown and death."""
    fall = (
        KnockdownResult.NONE if defeated(victim) else chance.stage(knockdown, victim.sheet, knockdowns, fall)
    )
    death = chance.stage(_death_checks, victim.sheet, death_checks)
    names = filter(None, (*_AFTER_A_FALL[fall], death))
    if affliction:
        victim = trait_of(affliction.name)(affliction).inflict(victim)
    victim = victim.after(*(Inflict(Condition(name)) for name in names))
    return _dead(victim) if victim.has(DEAD) else victim


def _crippled(victim: GurpsCombatant, locations: tuple[str, ...], chance: Chance) -> GurpsCombatant:
    for location in dict.fromkeys(locations):
        chance.say("{whose} {location} is crippled.", whose=possessive(victim.name), location=location)
        # It lasts, but is not a mark: odds that told of it would have twice the states to weigh.
        victim = victim.after(Inflict(Condition(CRIPPLED, detail=location)))._replace(marks=victim.marks)
    return victim


def _shocked(victim: GurpsCombatant, hp: int, chance: Chance) -> GurpsCombatant:
    sheet, who = victim.sheet, victim.name
    if not sheet.nerve.feels_shock:
        chance.ignore("Shock", "{who} has {trait}", who, who=who, trait=sheet.nerve.name)
        return victim
    fresh = min(victim.values[FRESH_INJURY] + hp, MOST_SHOCK * sheet.hp_per_shock)
    if (penalty := shock(sheet, fresh)) and not defeated(victim):
        chance.note("Shock", "{who}: -{penalty} on the next turn", who, who=who, penalty=penalty)
    return victim.after(SetValue(FRESH_INJURY, fresh))


def lose_fp(victim: GurpsCombatant, fp: int, chance: Chance) -> GurpsCombatant:
    if 3 * (victim.sheet.full_fp - victim.harm[FP] - fp) < victim.sheet.full_fp:
        text = "{who} is below a third of FP. What exhaustion does is the game master's to say"
        chance.ruling("Fatigue", text, victim.name, who=victim.name)
    return victim.after(Harm(FP, fp))


def _roll_knockdown(sheet: Sheet, due: KnockdownRoll, chance: Chance) -> KnockdownResult:
    terms = [
        (sheet.ht, "HT"),
        (due.modifier, "for the location"),
        (sheet.nerve.knockdown_bonus, "for pain threshold"),
    ]
    target, who = total(terms), sheet.name

    def result(roll: int) -> KnockdownResult:
        if margin(roll, target) >= 0:
            return KnockdownResult.NONE
        return (
            KnockdownResult.UNCONSCIOUS
            if margin(roll, target) <= -5 or critical_failure(roll, target)
            else KnockdownResult.STUNNED
        )

    chance.purpose(f"knockdown:{who}", "HT against knockdown")
    rolled = result(chance.roll(f"knockdown:{who}", THREE_DICE, result, by=who))
    if chance.explaining:
        told = f"falls {rolled.name.lower()}" if rolled else "bears it"
        text = "{who}: {working}, and {result}"
        rule = "Major wound" if due.major_wound else "Knockdown"
        chance.note(rule, text, who, who=who, working=working(terms), result=told)
        if rolled and sheet.weapons:
            chance.ruling(
                "Dropped weapon", "what {who} drops in the fall is the game master's to say", (), who=who
            )
    return rolled


def _thresholds(sheet: Sheet, injury: int) -> int:
    """How many of -1 x HP, -2 x HP and so on that much injury has reached."""
    return max(0, injury // sheet.hp - 1)


def _death_checks(sheet: Sheet, checks: int, chance: Chance) -> str | None:
    def result(roll: int) -> str | None:
        missed_by = -margin(roll, sheet.ht)
        return None if missed_by <= 0 else MORTALLY_WOUNDED if missed_by <= 2 else DEAD

    worst = None
    for _ in range(checks):
        chance.purpose(f"death:{sheet.name}", "HT to stay alive")
        rolled = result(chance.roll(f"death:{sheet.name}", THREE_DICE, result, by=sheet.name))
        told = {None: "lives", MORTALLY_WOUNDED: "is mortally wounded", DEAD: "dies"}[rolled]
        chance.note(
            "Death", "{who}: {ht} HT, and {result}", sheet.name, who=sheet.name, ht=sheet.ht, result=told
        )
        if (worst := rolled or worst) == DEAD:
            break
    return worst


def _dead(victim: GurpsCombatant) -> GurpsCombatant:
    return Dead(Condition(DEAD)).inflict(victim)
