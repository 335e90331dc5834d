"""What a blow does to its victim: damage past soak, the qualities set off, and criticals."""

from fracas.core.chance import Chance
from fracas.core.combatant import Condition
from fracas.core.data_traits.options import offer
from fracas.core.data_traits.schema import Recipient
from fracas.core.effects import Cure, Effect, Harm, Inflict, Mark
from fracas.core.outcome import VictimResult
from fracas.core.steps import Decision, DecisionOption
from fracas.core.wording import counted
from fracas.games.starwars.attack import explain
from fracas.games.starwars.attack.shot import Blow
from fracas.games.starwars.criticals.roll import CriticalRolls, take_chosen_critical, take_criticals
from fracas.games.starwars.skills import BRAWL, MELEE
from fracas.games.starwars.spending.plans import SUPPRESSING_FIRE
from fracas.games.starwars.state import AIM, Fighter, Moment, Strain, harm_left, members, soak
from fracas.games.starwars.terms import CombatantType
from fracas.games.starwars.traits.attacking import SUFFERING_A_CRITICAL
from fracas.games.starwars.traits.force import Protected
from fracas.games.starwars.traits.hooks import Situation
from fracas.games.starwars.traits.modifiers import amount_of, protective_additions
from fracas.games.starwars.turn import lose_aim

HURLED = "Hurled object"
_PLANETARY_CRITICAL = 50
_LARGEST_DESTROYED = 3
_NO_CRITICAL_AT_THRESHOLD = (CombatantType.RIVAL, CombatantType.MINION)


def suffer(victim: Fighter, landing: tuple[Blow, Moment], chance: Chance) -> VictimResult:
    blow, moment = landing
    hurt, rolls = wounded(victim, blow, moment, chance)
    hurt, threshold_critical = past_threshold(victim, hurt, chance)
    if chance.explaining and victim.sheet.minion and (fallen := members(victim) - members(hurt)):
        chance.note("Minions", "{fallen} down, {left} standing", shows=(), fallen=fallen, left=members(hurt))
    if rolls and blow.chosen_critical:
        hurt, rolls = take_chosen_critical(hurt, blow.chosen_critical, moment, chance), rolls - 1
    if blow.second_weapon and not victim.sheet.minion:
        hurt = _after_second_criticals(hurt, blow.second_weapon, moment, chance)
    if not rolls and not threshold_critical:
        return VictimResult(hurt, blow.hit_count)
    hurt, due = _rolls_due(hurt, blow, rolls, threshold_critical, moment, chance)
    return chance.call(suffer_criticals, hurt, blow, due)


def _after_second_criticals(victim: Fighter, second: Blow, moment: Moment, chance: Chance) -> Fighter:
    # Soak counts again, because a body guard may have taken the hit after its criticals were bought.
    _, rolls = chance.call(hit_effects, second, 0)
    if not rolls:
        return victim
    victim, due = _rolls_due(victim, second, rolls, 0, moment, chance)
    return take_criticals(victim, due, chance)


def _rolls_due(
    victim: Fighter, blow: Blow, bought: int, for_threshold: int, moment: Moment, chance: Chance
) -> tuple[Fighter, CriticalRolls]:
    """It gives the victim too, who may have paid to lessen the first roll."""
    bonus = critical_bonus(blow)
    if chance.explaining:
        explain.explain_critical_bonus(victim, blow, bonus, chance)
    steps = blow.extra_criticals if bought else 0
    if SUFFERING_A_CRITICAL in victim.sheet.uses:
        situation, talents = Situation(target=victim), victim.sheet.trait_group.data
        victim, used = offer(SUFFERING_A_CRITICAL, victim, situation, moment.now, chance, talents)
        steps -= soak(victim) if used.traits else 0
    return victim, CriticalRolls(bought + for_threshold, bonus, steps, moment)


def suffer_criticals(victim: Fighter, blow: Blow, rolls_due: CriticalRolls, chance: Chance) -> VictimResult:
    return VictimResult(take_criticals(victim, rolls_due, chance), blow.hit_count)


def wounded(victim: Fighter, blow: Blow, moment: Moment, chance: Chance) -> tuple[Fighter, int]:
    """The victim after all that needs no roll, and how many critical rolls the hits carry."""
    strike, target = blow.strike, blow.target
    if victim.conditions and blow.hits and victim.has(Protected.name):
        victim, blow = _protected(victim, blow, chance)
    parried = blow.parried
    if parried is None:
        parried = choose_parry(blow, chance) if target.parry and blow.hits else 0
    if chance.explaining:
        explain.explain_damage(victim, blow, parried, chance)
    effects, criticals = chance.call(hit_effects, blow, parried)
    if AIM in victim.values and (any(_harms(blow, parried)) or any(map(target.harm, blow.blasts))):
        victim = lose_aim(victim, chance)
    if blow.triggered:
        effects += _triggered_effects(victim, blow, moment)
    for each in target.on_hit if blow.hits else ():
        needs_harm = victim.sheet.known_conditions[each.condition.name].needs_harm
        if needs_harm and not any(_harms(blow, parried)):
            continue
        explain.explain_infliction(each, victim.name, strike, chance)
        effects += (each.effect(moment),)
    if blow.second_weapon:
        weapon = blow.second_weapon.strike.weapon.name
        chance.note("Two weapons", "{weapon} hits too", shows=strike.source.who, weapon=weapon)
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


def _triggered_effects(victim: Fighter, blow: Blow, moment: Moment) -> tuple[Effect, ...]:
    strike, target = blow.strike, blow.target
    effects: tuple[Effect, ...] = ()
    for name in blow.triggered:
        if name == SUPPRESSING_FIRE:
            effects += (Strain(victim.sheet.involuntary_strain(strike.suppressing_fire)),)
        if quality := strike.weapon.actives.get(name):
            effects += tuple(quality.on_trigger(strike, target, moment))
        for each in strike.on_hit:
            if each.purchase == name and each.on is Recipient.TARGET:
                effects += (each.effect(moment),)
    return effects


def _protected(victim: Fighter, blow: Blow, chance: Chance) -> tuple[Fighter, Blow]:
    """Protect lessens the first hit, and is then spent. Brawl, Melee and hurled objects are not energy."""
    weapon = blow.strike.weapon
    energy = weapon.used_with.name not in (BRAWL, MELEE) and weapon.name != HURLED
    fitting = [each for each in victim.conditions if each.name == Protected.name and (energy or each.detail)]
    if not fitting:
        return victim, blow
    _, _, less, detail = max(fitting, key=lambda each: each.value)
    chance.note("Protect", "one hit does {less} less", shows=victim.name, less=less)
    first = max(0, blow.hits[0] - less // blow.target.factor)
    return victim.after(Cure(Protected.name, detail)), blow._replace(hits=(first, *blow.hits[1:]))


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
        yes = DecisionOption(
            "yes", f"take {target.parry} less damage, for {target.parry_strain} strain", target.parry
        )
        return Decision("Turn the hit aside?", [yes, DecisionOption("no", "take the hit", 0)])

    planned = target.parry if target.would_parry(blow.hits[0]) else 0
    return chance.decide(f"parry:{target.name}", planned, ask, by=target.name)


def critical_bonus(blow: Blow) -> int:
    """What the attack, and both sides' traits, add to each of its critical rolls."""
    strike, victim = blow.strike, blow.target.sheet
    qualities = sum([quality.critical_bonus(victim, strike.rules) for quality in strike.weapon.traits])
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
    if sheet.type in _NO_CRITICAL_AT_THRESHOLD:
        return after, False
    track = sheet.wound_track
    if not harm_left(after, track) < 0 <= harm_left(before, track):
        return after, False
    if sheet.vehicle and sheet.silhouette <= _LARGEST_DESTROYED:
        chance.note("Threshold", "{who} is over its hull threshold, and destroyed", shows=(), who=after.name)
        return after.after(Inflict(Condition("destroyed"))), False
    chance.note("Threshold", "{who} is over the threshold, and takes a critical", shows=(), who=after.name)
    return after, True


def harmed_without_attack(victim: Fighter, effects: list[Effect], moment: Moment, chance: Chance) -> Fighter:
    """Harm that comes with no attack behind it, as from a fire."""
    hurt, threshold_critical = past_threshold(victim, victim.after(*effects), chance)
    return critical_without_attack(hurt, moment, chance) if threshold_critical else hurt


def critical_without_attack(victim: Fighter, moment: Moment, chance: Chance) -> Fighter:
    bonus = amount_of("critical_against", protective_additions(victim, Situation(target=victim)))
    return take_criticals(victim, CriticalRolls(1, bonus, 0, moment), chance)
