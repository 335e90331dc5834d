"""What follows from injury: shock, knockdown and death."""

from fracas.core.chance import Chance
from fracas.core.combatant import Condition, Point
from fracas.core.data_traits.inflicting import GiveCondition
from fracas.core.effects import AddValue, Cure, Effect, Harm, Heal, Inflict, MoveTo, SetValue
from fracas.core.wording import Term, counted, listed, possessive
from fracas.games.gurps.attack.distraction import after_injury
from fracas.games.gurps.attack.hit import CrippledPart, Injury, KnockdownResult, KnockdownRoll
from fracas.games.gurps.limbs import (
    CRIPPLED,
    DISABLED,
    EYE,
    LEG,
    SEVERED,
    SHIELD_ARM,
    WEAPON_ARM,
    after_losing,
    drop_weapon,
    has_lost,
    role,
)
from fracas.games.gurps.map.ground import Ground, place_text
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.state import (
    CERTAIN_DEATH,
    DEAD,
    EXTRA_SHOCK,
    FALL,
    FP,
    FRESH_INJURY,
    HP,
    MORTALLY_WOUNDED,
    MOST_SHOCK,
    STUNNED,
    UNCONSCIOUS,
    GurpsCombatant,
    defeated,
    fp_left,
    held,
    outlasting_death,
    position,
    shock,
    tired,
)
from fracas.games.gurps.success_rolls import THREE_DICE, critical_failure, margin, total, working
from fracas.games.gurps.traits.cyclic import StartCycles
from fracas.games.gurps.traits.groups import cannot_be_stunned, conditions_of, ht_modifiers, modifiers
from fracas.games.gurps.traits.hooks import DeathRisk

_KNOCKDOWN_EFFECTS: dict[KnockdownResult, tuple[Effect, ...]] = {
    KnockdownResult.NONE: (),
    KnockdownResult.STUNNED: (FALL, Inflict(Condition(STUNNED))),
    KnockdownResult.UNCONSCIOUS: (FALL, Inflict(Condition(UNCONSCIOUS))),
}
_DEATH_ROLL_RESULTS = {
    None: "lives",
    UNCONSCIOUS: "collapses, and seems dead",
    MORTALLY_WOUNDED: "is mortally wounded",
    DEAD: "dies",
}
"""From the best to the worst."""


def apply_injury(victim: GurpsCombatant, injury: Injury, chance: Chance) -> GurpsCombatant:
    """The victim after all that follows from an injury, except knockback."""
    hp = injury.hp
    if injury.fp:
        victim, more = _lose_fp(victim, injury.fp, chance)
        hp += more
    hurt, checks = chance.stage(lose_hp, victim, hp, injury.counters)
    if checks is None:
        return hurt
    hurt = after_losing_hp(victim, hurt, injury._replace(hp=hp) if injury.fp else injury, checks, chance)
    for trait in victim.sheet.character_traits.having["after_injury"]:
        hurt = hurt if defeated(hurt) else trait.after_injury(hurt, injury, chance)
    return hurt


def after_losing_hp(
    victim: GurpsCombatant, hurt: GurpsCombatant, injury: Injury, checks: int, chance: Chance
) -> GurpsCombatant:
    """Knockdown, death, afflictions and crippling. `hurt` is `victim` once it has lost the HP."""
    hp, _, knockdowns, _, afflictions, crippled, worst, _ = injury
    if knockdowns or worst or checks or afflictions:
        # It is given the victim from before the injury, so that odds reuse these rolls for every amount.
        rolled, falls = chance.stage(_roll_consequences, victim, knockdowns, worst, checks, afflictions)
        hurt = hurt._replace(conditions=rolled.conditions, due=rolled.due, marks=rolled.marks)
        hurt = drop(hurt, chance) if falls else hurt
    if hp and victim.values and not defeated(hurt):
        hurt = after_injury(hurt, chance)
    for each in conditions_of(victim).classes if hp and victim.conditions else ():
        if each.ends_on_injury and all(effect.condition.name != each.name for effect in afflictions):
            chance.say("{who} {words}.", who=victim.name, words=each.ends_on_injury)
            hurt = hurt.after(Cure(each.name))
    return _crippled(hurt, crippled, chance) if crippled and not hurt.has(DEAD) else hurt


def harm_without_attack(victim: GurpsCombatant, track: str, amount: int, chance: Chance) -> GurpsCombatant:
    """Such harm ignores DR and has no hit location, but can be a major wound."""
    if victim.has(DEAD):
        return victim
    if amount <= 0:
        return victim.after(Heal(track, -amount))
    if track == FP:
        return apply_injury(victim, Injury(fp=amount), chance)
    roll = KnockdownRoll(True, 0, tuple(ht_modifiers("knockdown", victim)))
    major = 2 * amount > victim.sheet.hp and not cannot_be_stunned(victim)
    return apply_injury(victim, Injury(amount, 0, (roll,) if major else ()), chance)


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
    """Make those rolls, and give the worst of their results and of `worst`."""
    for due in rolls:
        if worst is not KnockdownResult.UNCONSCIOUS:
            worst = max(worst, _roll_knockdown(sheet, due, chance))
    return worst


def lose_hp(
    victim: GurpsCombatant, hp: int, counters: tuple[tuple[str, int], ...], chance: Chance
) -> tuple[GurpsCombatant, int | None]:
    """The victim, and how many rolls against death are due. That is None if it is defeated with no roll."""
    for key, amount in counters:
        victim = victim.after(AddValue(key, amount))
    if not hp:
        return victim, 0
    victim = victim.after(Harm(HP, hp))
    risk = death_risk(victim, hp, counters)
    if risk.reason:
        chance.note("Death", "{who} {reason}", victim.name, who=victim.name, reason=risk.reason)
    if risk.result is None:
        return _shocked(victim, hp, chance), risk.rolls
    return _dead(victim) if risk.result == DEAD else victim.after(Inflict(Condition(risk.result))), None


def death_risk(victim: GurpsCombatant, hp: int = 0, counters: tuple[tuple[str, int], ...] = ()) -> DeathRisk:
    """The victim has just lost those HP."""
    sheet, lost = victim.sheet, victim.harm[HP]
    if lost < CERTAIN_DEATH * sheet.hp:
        risk = DeathRisk(death_thresholds(sheet, lost) - death_thresholds(sheet, lost - hp))
    else:
        risk = DeathRisk(0, DEAD, "is at -5 x HP, and has no roll")
    for trait in sheet.character_traits.having["death_risk"]:
        risk = trait.death_risk(risk, victim, Injury(hp, counters=counters))
    return risk


def _roll_consequences(
    victim: GurpsCombatant,
    knockdowns: tuple[KnockdownRoll, ...],
    worst: KnockdownResult,
    death_checks: int,
    afflictions: tuple[GiveCondition | StartCycles, ...],
    chance: Chance,
) -> tuple[GurpsCombatant, bool]:
    """The victim after its afflictions and the rolls against knockdown and death, and whether it falls."""
    worst = (
        KnockdownResult.NONE if defeated(victim) else chance.stage(knockdown, victim.sheet, knockdowns, worst)
    )
    death = None
    if death_checks:
        changes = tuple(ht_modifiers("death", victim))
        death = chance.stage(_death_checks, victim.sheet, death_checks, changes, victim.has(MORTALLY_WOUNDED))
    victim = victim.after(*afflictions, *_KNOCKDOWN_EFFECTS[worst])
    victim = victim.after(Inflict(Condition(death))) if death else victim
    return _dead(victim) if victim.has(DEAD) else victim, bool(worst)


def _lose_fp(victim: GurpsCombatant, fp: int, chance: Chance) -> tuple[GurpsCombatant, int]:
    """The victim, and the HP that it also loses. FP go no lower than -1 x FP."""
    who, left, full = victim.name, fp_left(victim), victim.sheet.full_fp
    if not (full and victim.sheet.character_traits.tires):
        chance.ignore("Fatigue", "{who} does not tire", who, who=who)
        return victim, 0
    weary, hp = victim.after(Harm(FP, max(0, min(fp, left + full)))), max(0, fp - max(left, 0))
    if tired(weary) and not tired(victim):
        chance.note("Fatigue", "{who} is below a third of FP, which halves Move, Dodge and ST", who, who=who)
    if hp:
        chance.note("Fatigue", "{who} is out of FP, and also loses {hp} HP", who, who=who, hp=hp)
    if fp_left(weary) <= -full and not defeated(weary):
        weary = weary.after(Inflict(Condition(UNCONSCIOUS)))
    return weary, hp


def drop(who: GurpsCombatant, chance: Chance) -> GurpsCombatant:
    return _said_if_dropped(who, drop_weapon(who), chance)


def lose_limb(who: GurpsCombatant, condition: Condition, chance: Chance) -> GurpsCombatant:
    """A limb that is disabled twice has both conditions, so that it is useless until the later one ends."""
    location = condition.detail
    if chance.explaining:
        state = "blinded" if role(location) == EYE else condition.name
        if role(location) == EYE and has_lost(who, EYE):
            chance.say("{who} is hit in an eye again.", who=who.name)
            text = "whether {who} is now blind is the game master's to say"
            chance.ruling("Crippling", text, (), who=who.name)
        else:
            text = "{whose} {location} is {state}."
            chance.say(text, whose=possessive(who.name), location=location, state=state)
        if role(location) not in (WEAPON_ARM, SHIELD_ARM, LEG, EYE):
            text = "what {who} can no longer do without the {location} is the game master's to say"
            chance.ruling("Crippling", text, (), who=who.name, location=location)
    # Results do not report it as inflicted, since that would double the states in exact odds.
    lamed = who.after(Inflict(condition, stacks=condition.name == DISABLED))._replace(marks=who.marks)
    return _said_if_dropped(who, after_losing(lamed, location), chance)


def double_shock(victim: GurpsCombatant, hp: int, chance: Chance) -> GurpsCombatant:
    if not (more := shock(victim, hp)):
        return victim
    chance.note("Shock", "{who}: the shock of that blow is doubled", victim.name, who=victim.name)
    return victim.after(SetValue(EXTRA_SHOCK, min(victim.values[EXTRA_SHOCK] + more, 2 * MOST_SHOCK)))


def _said_if_dropped(before: GurpsCombatant, after: GurpsCombatant, chance: Chance) -> GurpsCombatant:
    if chance.explaining and (weapon := held(before)) and not held(after):
        text = "{who} drops {item}, and must ready it again"
        chance.note("Dropped weapon", text, (), who=before.name, item=weapon.handling.item)
    return after


def _crippled(victim: GurpsCombatant, parts: tuple[CrippledPart, ...], chance: Chance) -> GurpsCombatant:
    for location, severed in dict.fromkeys(parts):
        victim = lose_limb(victim, Condition(SEVERED if severed else CRIPPLED, detail=location), chance)
    return victim


def _shocked(victim: GurpsCombatant, hp: int, chance: Chance) -> GurpsCombatant:
    who, most = victim.name, MOST_SHOCK * victim.sheet.hp_per_shock
    changes = modifiers("shock", victim)
    reasons = listed(why for _, why in changes) if changes and chance.explaining else ""
    if changes and not shock(victim, most):
        chance.ignore("Shock", "{who} has {trait}", who, who=who, trait=reasons)
        return victim
    fresh = min(victim.values[FRESH_INJURY] + hp, most)
    if chance.explaining and (penalty := shock(victim, fresh)) and not defeated(victim):
        text = "{who}: -{penalty} on the next turn" + ", with {trait}" * bool(changes)
        chance.note("Shock", text, who, who=who, penalty=penalty, **({"trait": reasons} if changes else {}))
    return victim.after(SetValue(FRESH_INJURY, fresh))


def _roll_knockdown(sheet: Sheet, due: KnockdownRoll, chance: Chance) -> KnockdownResult:
    terms = [
        (sheet.ht, "HT"),
        (due.modifier, "for the location"),
        *due.other_modifiers,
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
    return rolled


def death_thresholds(sheet: Sheet, injury: int) -> int:
    """How many of -1 x HP, -2 x HP and so on that much injury has reached."""
    return max(0, injury // sheet.hp - 1)


def _death_checks(
    sheet: Sheet, checks: int, changes: tuple[Term, ...], is_mortally_wounded: bool, chance: Chance
) -> str | None:
    terms = [(sheet.ht, "HT"), *changes]

    def result(roll: int) -> str | None:
        missed_by = -margin(roll, total(terms))
        defeat = None if missed_by <= 0 else MORTALLY_WOUNDED if missed_by <= 2 else DEAD
        for trait in sheet.character_traits.having["death_roll"]:
            defeat = trait.death_roll(defeat, -missed_by)
        return defeat

    worst: str | None = None
    for _ in range(checks):
        chance.purpose(f"death:{sheet.name}", "HT to stay alive")
        rolled = result(chance.roll(f"death:{sheet.name}", THREE_DICE, result, by=sheet.name))
        told = _DEATH_ROLL_RESULTS[rolled]
        chance.note(
            "Death",
            "{who}: {working}, and {result}",
            sheet.name,
            who=sheet.name,
            working=working(terms),
            ht=sheet.ht,
            result=told,
        )
        if rolled == MORTALLY_WOUNDED and (is_mortally_wounded or worst == MORTALLY_WOUNDED):
            chance.note("Death", "a second mortal wound kills {who}", (), who=sheet.name)
            return DEAD
        if (worst := max(worst, rolled, key=list(_DEATH_ROLL_RESULTS).index)) == DEAD:
            break
    return worst


def _dead(victim: GurpsCombatant) -> GurpsCombatant:
    return victim._replace(conditions=(), due=outlasting_death(victim)).after(Inflict(Condition(DEAD)))
