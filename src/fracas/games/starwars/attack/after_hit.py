"""The talents that change the first blow of an attack once it has hit."""

from functools import partial
from typing import cast

from fracas.core.chance import Chance
from fracas.core.combatant import Condition
from fracas.core.data_traits.definition import Ranked
from fracas.core.data_traits.options import USE, USED, is_planned, pay, unavailable
from fracas.core.outcome import Outcome, VictimPart
from fracas.core.steps import Decision, DecisionOption
from fracas.games.starwars import destiny
from fracas.games.starwars.attack.damage import suffer
from fracas.games.starwars.attack.hit_back import redirected, yes_or_no
from fracas.games.starwars.attack.shot import Blow, Shot
from fracas.games.starwars.crew import next_turn_of
from fracas.games.starwars.criticals.injuries import INJURIES
from fracas.games.starwars.criticals.model import Critical
from fracas.games.starwars.state import Fighter, InflictUnreported, Moment, defeated, harm_left
from fracas.games.starwars.traits.attacking import ImprovedBodyGuard, PrecisionStrike
from fracas.games.starwars.traits.destiny_talents import DestinyDamage

BODY_GUARD = "body_guard"
_PLANNED_CRITICAL = "Stunned"


def with_destiny_damage(outcome: Outcome, attacker: str, chance: Chance) -> Outcome:
    """The outcome once one such talent, at most, has added to the first hit. The side must have its point."""
    fight, (part, *others) = outcome.fight, outcome.parts
    blow, moment = _landing(part)
    owner, target = fight.combatants[attacker], fight.combatants[part.who]
    if blow.strike.planetary or not blow.hits or target.side == owner.side:
        return outcome
    for talent in (each for each in owner.sheet.applied_talents if isinstance(each, DestinyDamage)):
        more = talent.damage(owner, blow.strike.weapon.used_with.name, target)
        helps = blow.target.harm(blow.hits[0] + more) > blow.target.harm(blow.hits[0])
        ask = partial(yes_or_no, attacker, talent.name, "1 Destiny point")
        if more and chance.decide(f"{USE}:{attacker}:{talent.name}", helps, ask, by=attacker):
            chance.note(talent.name, "+{more} damage on one hit", shows=(attacker, part.who), more=more)
            harder = blow._replace(hits=(blow.hits[0] + more, *blow.hits[1:]))
            parts = (part._replace(blow=(harder, moment)), *others)
            return outcome._replace(fight=destiny.flip(fight, attacker, chance), parts=parts)
    return outcome


def with_each_target_hit(outcome: Outcome, shot: Shot) -> Outcome:
    """For a power whose one check strikes all its targets. What the symbols buy goes to the first."""
    fight, struck = outcome.fight, {part.who for part in outcome.parts}
    first, moment = _landing(outcome.parts[0])
    more = []
    for target in (each for each in shot.targets[1:] if each.name not in struck):
        blow = Blow(shot.strike, target, first.successes, (shot.strike.damage(first.successes, target),))
        next_turn = next_turn_of(fight, fight.combatants[target.name])
        more.append(VictimPart(suffer, target.name, (blow, moment._replace(next_turn=next_turn))))
    return outcome._replace(parts=(*outcome.parts, *more))


def with_chosen_critical(outcome: Outcome, attacker: str, chance: Chance) -> Outcome:
    """Precision Strike. The plan chooses Stunned, which costs the victim its next action."""
    fight, (part, *others) = outcome.fight, outcome.parts
    (blow, moment), owner = _landing(part), fight.combatants[attacker]
    if not blow.criticals or blow.target.sheet.minion or blow.target.sheet.vehicle:
        return outcome
    talents = (each for each in owner.sheet.applied_talents if isinstance(each, PrecisionStrike))
    for talent in sorted(talents, key=lambda each: -each.severity):
        assert talent.definition
        trait = Ranked(talent.definition, 1)
        if blow.strike.weapon.used_with.name not in talent.skills or unavailable(trait, owner):
            continue
        rows = [row for row in INJURIES if row.severity == talent.severity]
        plan = _PLANNED_CRITICAL if is_planned(trait, owner) else ""
        ask = partial(_which_critical, talent, rows)
        if name := chance.decide(f"{USE}:{attacker}:{talent.name}", plan, ask, by=attacker):
            chosen = part._replace(blow=(blow._replace(chosen_critical=name), moment))
            paid = fight.put(pay(trait, owner, fight.time, chance))
            return outcome._replace(fight=paid, parts=(chosen, *others))
    return outcome


def _which_critical(talent: PrecisionStrike, rows: list[Critical]) -> Decision[str]:
    options = [DecisionOption(row.name, f"{row.name}: {row.does}", row.name) for row in rows]
    prompt = f"Use {talent.name} to choose the critical, for {talent.severity} strain?"
    return Decision(prompt, [*options, DecisionOption("no", "roll it", "")])


def with_body_guard(outcome: Outcome, chance: Chance) -> Outcome:
    """Body Guard (Improved). The plan takes hits that would bring the ally down, and not the guard."""
    fight, (part, *others) = outcome.fight, outcome.parts
    (blow, moment), ally = _landing(part), fight.combatants[part.who]
    used = Condition(USED, detail=ImprovedBodyGuard.name)
    guards = (fight.combatants.get(each.detail) for each in ally.conditions if each.name == BODY_GUARD)
    # A hit that the ally has already parried, for a hit back, stays with the ally.
    for guard in filter(None, guards if blow.hits and not blow.parried else ()):
        able = (
            guard.sheet.ranks_in(ImprovedBodyGuard) and used not in guard.conditions and not defeated(guard)
        )
        # One attack can have only one blow for each victim.
        if not able or any(each.who == guard.name for each in others):
            continue
        taken = redirected(fight, blow, guard)
        plan = _brings_down(blow, ally) and not _brings_down(taken, guard)
        ask = partial(yes_or_no, guard.name, ImprovedBodyGuard.name)
        if chance.decide(f"{USE}:{guard.name}:{ImprovedBodyGuard.name}", plan, ask, by=guard.name):
            chance.say("{guard} takes the hit for {ally}.", guard=guard.name, ally=ally.name)
            landing = taken, moment._replace(next_turn=next_turn_of(fight, guard))
            parts = (part._replace(who=guard.name, blow=landing), *others)
            return outcome._replace(fight=fight.apply(guard.name, InflictUnreported(used)), parts=parts)
    return outcome


def _brings_down(blow: Blow, victim: Fighter) -> bool:
    track = blow.target.track
    return bool(track and sum(map(blow.target.harm, blow.hits)) > harm_left(victim, track))


def _landing(part: VictimPart) -> tuple[Blow, Moment]:
    return cast("tuple[Blow, Moment]", part.blow)
