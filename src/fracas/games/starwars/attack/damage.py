"""What a blow does to its victim: damage past soak, the qualities set off, and criticals."""

from fracas.core.chance import Chance
from fracas.core.combatant import Condition
from fracas.core.data_traits.schema import Recipient
from fracas.core.effects import Effect, Harm, Inflict, Mark
from fracas.core.outcome import VictimResult
from fracas.core.steps import Decision, Option
from fracas.core.wording import counted
from fracas.games.starwars.attack import explain
from fracas.games.starwars.attack.shot import Blow
from fracas.games.starwars.criticals.roll import CriticalRolls, take_criticals
from fracas.games.starwars.state import Fighter, Moment, Strain, harm_left, members
from fracas.games.starwars.terms import CombatantType
from fracas.games.starwars.traits.hooks import Situation
from fracas.games.starwars.traits.modifiers import amount_of, protective_additions

_PLANETARY_CRITICAL = 50
_LARGEST_DESTROYED = 3
_SIMPLY_FALL = (CombatantType.RIVAL, CombatantType.MINION)


def suffer(victim: Fighter, landing: tuple[Blow, Moment], chance: Chance) -> VictimResult:
    blow, moment = landing
    hurt, rolls = wounded(victim, blow, moment, chance)
    hurt, overcome = past_threshold(victim, hurt, chance)
    if chance.explaining and victim.sheet.minion and (fallen := members(victim) - members(hurt)):
        chance.note("Minions", "{fallen} down, {left} standing", shows=(), fallen=fallen, left=members(hurt))
    if not rolls and not overcome:
        return VictimResult(hurt, blow.hit_count)
    if chance.explaining:
        explain.explain_critical_bonus(victim, blow, critical_bonus(blow), chance)
    rolls_due = CriticalRolls(
        rolls + overcome, critical_bonus(blow), blow.extra_criticals if rolls else 0, moment
    )
    return chance.call(suffer_criticals, hurt, blow, rolls_due)


def suffer_criticals(victim: Fighter, blow: Blow, rolls_due: CriticalRolls, chance: Chance) -> VictimResult:
    return VictimResult(take_criticals(victim, rolls_due, chance), blow.hit_count)


def wounded(victim: Fighter, blow: Blow, moment: Moment, chance: Chance) -> tuple[Fighter, int]:
    """The victim after all that needs no roll, and how many critical rolls the hits carry."""
    strike, target = blow.strike, blow.target
    parried = blow.parried
    if parried is None:
        parried = choose_parry(blow, chance) if target.parry and blow.hits else 0
    if chance.explaining:
        explain.explain_damage(blow, parried, chance)
    effects, criticals = chance.call(hit_effects, blow, parried)
    for name in blow.triggered:
        if quality := strike.weapon.actives.get(name):
            effects += tuple(quality.on_trigger(strike, target, moment))
        for each in strike.on_hit:
            if each.purchase == name and each.on is Recipient.TARGET:
                effects += (each.effect(moment),)
    for each in target.on_hit if blow.hits else ():
        needs_harm = victim.sheet.known_conditions[each.condition.name].needs_harm
        if needs_harm and not any(_harms(blow, parried)):
            continue
        explain.explain_infliction(each, victim.name, strike, chance)
        effects += (each.effect(moment),)
    if blow.second_weapon:
        template = "{weapon} hits too. Its own critical and active qualities are left to the table"
        chance.ruling(
            "Two weapons", template, shows=strike.source.who, weapon=blow.second_weapon.strike.weapon.name
        )
        victim, _ = wounded(victim, blow.second_weapon, moment, chance)
    if criticals < blow.criticals:
        chance.ignore("Critical", "a hit that did not get past soak carries no critical", shows=())
    if criticals and victim.sheet.minion:
        wounds = criticals * victim.sheet.member_threshold
        template = "{bought} on minions, with no roll: {wounds} wounds"
        chance.note(
            "Critical", template, shows=victim.name, bought=counted(criticals, "critical"), wounds=wounds
        )
        return victim.after(*effects, Harm(victim.sheet.wound_track, wounds), Mark("critical")), 0
    return victim.after(*effects), criticals


def hit_effects(blow: Blow, parried: int, chance: Chance) -> tuple[tuple[Effect, ...], int]:
    """What the hits and the blast do, and how many criticals get past soak."""
    strike, target = blow.strike, blow.target
    harms = _harms(blow, parried)
    total = sum(harms) + sum(map(target.harm, blow.blasts))
    effects: list[Effect] = [Harm(target.track, total)] if target.track and total else []
    if parried:
        effects.append(Strain(target.parry_strain))
    if blow.hits:
        for quality in strike.weapon.traits:
            effects += quality.on_hit(strike, target)
    return tuple(effects), min(blow.criticals, len(harms) - harms.count(0))


def _harms(blow: Blow, parried: int) -> list[int]:
    """The harm of each hit. A parry meets the first."""
    return [blow.target.harm(damage, 0 if number else parried) for number, damage in enumerate(blow.hits)]


def choose_parry(blow: Blow, chance: Chance) -> int:
    target = blow.target

    def ask() -> Decision[int]:
        yes = Option(
            "yes", f"take {target.parry} less damage, for {target.parry_strain} strain", target.parry
        )
        return Decision("Turn the hit aside?", [yes, Option("no", "take the hit", 0)])

    planned = target.parry if target.would_parry(blow.hits[0]) else 0
    return chance.decide(f"parry:{target.name}", planned, ask, by=target.name)


def critical_bonus(blow: Blow) -> int:
    """What the attack, and both sides' traits, add to each of its critical rolls."""
    strike, victim = blow.strike, blow.target.sheet
    qualities = sum(quality.critical_bonus(victim, strike.rules) for quality in strike.weapon.traits)
    scale = _PLANETARY_CRITICAL if strike.planetary and not victim.vehicle else 0
    return (
        strike.critical_bonus
        + blow.target.critical_bonus
        + blow.target.own_critical_bonus
        + qualities
        + scale
    )


def past_threshold(before: Fighter, after: Fighter, chance: Chance) -> tuple[Fighter, bool]:
    """What passing the wound or hull threshold does at once, and whether it calls for a critical roll."""
    sheet = after.sheet
    if sheet.type in _SIMPLY_FALL:
        return after, False
    if not harm_left(after, sheet.wound_track) < 0 <= harm_left(before, sheet.wound_track):
        return after, False
    if sheet.vehicle and sheet.silhouette <= _LARGEST_DESTROYED:
        chance.note("Threshold", "{who} is over its hull threshold, and destroyed", shows=(), who=after.name)
        return after.after(Inflict(Condition("destroyed"))), False
    chance.note("Threshold", "{who} is over the threshold, and takes a critical", shows=(), who=after.name)
    return after, True


def harmed_without_attack(victim: Fighter, effects: list[Effect], moment: Moment, chance: Chance) -> Fighter:
    """Harm that comes with no attack behind it, as from a fire."""
    hurt, overcome = past_threshold(victim, victim.after(*effects), chance)
    return critical_without_attack(hurt, moment, chance) if overcome else hurt


def critical_without_attack(victim: Fighter, moment: Moment, chance: Chance) -> Fighter:
    bonus = amount_of("critical_against", protective_additions(victim, Situation(target=victim)))
    return take_criticals(victim, CriticalRolls(1, bonus, 0, moment), chance)
