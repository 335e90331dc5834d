"""What a blow does to its victim: damage past soak, the qualities set off, and criticals."""

from fracas.core.chance import Chance
from fracas.core.combatant import Condition, Entry
from fracas.core.effects import Effect, Harm, Inflict, Mark, Schedule
from fracas.core.outcome import Fate
from fracas.core.steps import Decision, Option
from fracas.core.wording import counted
from fracas.games.starwars import working
from fracas.games.starwars.critical import Moment
from fracas.games.starwars.criticals import roll_criticals, suffer_criticals
from fracas.games.starwars.shot import Blow
from fracas.games.starwars.state import Fighter, Strain, members, room, turn_end
from fracas.games.starwars.talents import PARRY_STRAIN
from fracas.games.starwars.terms import Kind

FREE_ATTACK = "free_attack"
_PLANETARY_CRITICAL = 50
_LARGEST_DESTROYED = 3


def suffer(victim: Fighter, blow: Blow, chance: Chance) -> Fate:
    strike, target = blow.strike, blow.target
    hurt, rolls = wounded(victim, blow, chance)
    hurt, overcome = past_threshold(victim, hurt, chance)
    returns: tuple[Effect, ...] = ()
    if rolls or overcome:
        bonus = critical_bonus(blow)
        working.explain_critical_bonus(victim, blow, bonus, chance)
        results = roll_criticals(
            hurt, rolls + overcome, bonus, blow.heightened * bool(rolls), strike.source.who, chance
        )
        hurt = suffer_criticals(hurt, results, Moment(strike.now, target.next_turn, strike.zone))
        if any(result.row.frees_attack for result in results):
            data = (victim.name, *strike.pool)
            returns = (Schedule(Entry(turn_end(strike.now), FREE_ATTACK, "The free attack lapses", data)),)
    if chance.explaining and victim.sheet.minion and (fallen := members(victim) - members(hurt)):
        chance.note("Minions", "{fallen} down, {left} standing", shows=(), fallen=fallen, left=members(hurt))
    return Fate(hurt, len(blow.hits), returns)


def wounded(victim: Fighter, blow: Blow, chance: Chance) -> tuple[Fighter, int]:
    """The victim after all that needs no roll, and how many critical rolls the hits carry."""
    strike, target = blow.strike, blow.target
    parried = _parry(blow, chance) if target.parry and blow.hits else 0
    harms = [target.harm(damage, 0 if number else parried) for number, damage in enumerate(blow.hits)]
    total = sum(harms) + sum(map(target.harm, blow.blasts))
    if chance.explaining:
        working.explain_damage(blow, parried, chance)
    effects: list[Effect] = [Harm(target.track, total)] if target.track and total else []
    if parried:
        effects.append(Strain(PARRY_STRAIN))
    if blow.hits:
        for quality in strike.weapon.traits:
            effects += quality.on_hit(strike, target)
    for name in blow.triggered:
        effects += strike.weapon.actives[name].on_trigger(strike, target, victim)
    criticals = blow.criticals and min(blow.criticals, len(harms) - harms.count(0))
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


def _parry(blow: Blow, chance: Chance) -> int:
    target = blow.target

    def ask() -> Decision[int]:
        yes = Option("yes", f"take {target.parry} less damage, for {PARRY_STRAIN} strain", target.parry)
        return Decision("Turn the hit aside?", [yes, Option("no", "take the hit", 0)])

    planned = target.parry if target.would_parry(blow.hits[0]) else 0
    return chance.decide(f"parry:{target.name}", planned, ask, by=target.name)


def critical_bonus(blow: Blow) -> int:
    """What the attack adds to each of its critical rolls."""
    strike, victim = blow.strike, blow.target.sheet
    qualities = sum(quality.critical_bonus(victim, strike.rules) for quality in strike.weapon.traits)
    scale = _PLANETARY_CRITICAL if strike.planetary and not victim.vehicle else 0
    return strike.critical_bonus + qualities + scale


def past_threshold(before: Fighter, after: Fighter, chance: Chance) -> tuple[Fighter, bool]:
    """What passing the wound or hull threshold does at once, and whether it calls for a critical roll."""
    sheet = after.sheet
    if not room(after, sheet.wound_track) < 0 <= room(before, sheet.wound_track):
        return after, False
    if sheet.vehicle and sheet.silhouette <= _LARGEST_DESTROYED:
        chance.note("Threshold", "{who} is over its hull threshold, and destroyed", shows=(), who=after.name)
        return after.after(Inflict(Condition("destroyed"))), False
    if sheet.type in (Kind.RIVAL, Kind.MINION):
        return after, False
    chance.note("Threshold", "{who} is over the threshold, and takes a critical", shows=(), who=after.name)
    return after, True


def harmed_later(victim: Fighter, effects: list[Effect], moment: Moment, chance: Chance) -> Fighter:
    """Harm that comes with no attack behind it, as from a fire."""
    hurt, overcome = past_threshold(victim, victim.after(*effects), chance)
    return unprovoked_critical(hurt, moment, chance) if overcome else hurt


def unprovoked_critical(victim: Fighter, moment: Moment, chance: Chance) -> Fighter:
    return suffer_criticals(victim, roll_criticals(victim, 1, 0, 0, None, chance), moment)
