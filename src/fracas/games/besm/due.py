"""What falls due: lingering harm, shots on their way, and weapons coming ready."""

from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry
from fracas.core.effects import Cure, Schedule, SetValue
from fracas.core.fight import Fight
from fracas.core.game import DueRule
from fracas.core.outcome import Outcome, ResolvedAction, VictimPart, resolve_victims
from fracas.core.wording import listed, possessive
from fracas.games.besm.blow import ARRIVAL, Flight, Hit, Shot
from fracas.games.besm.clock import HOUR, later
from fracas.games.besm.concealment import attacking, following_up, handling
from fracas.games.besm.condition_names import CONTINUING, DEAD
from fracas.games.besm.contest import contest, defences, endangered
from fracas.games.besm.damage import afflict
from fracas.games.besm.recovery import (
    FADE,
    FIELD_RECOVERY,
    HOURLY,
    PERIODS,
    fade,
    recover,
    recovering,
    regain_field,
)
from fracas.games.besm.rolls import DIFFICULT, MAJOR, MINOR
from fracas.games.besm.stats import BODY, HEALTH
from fracas.games.besm.traits.accuracy import HOMING_RETURN
from fracas.games.besm.traits.aftermath import BITE, RELAPSE, Bite
from fracas.games.besm.traits.delivery import STATION
from fracas.games.besm.traits.upkeep import READY, RECHARGE, Activation, Charges
from fracas.games.besm.wielding import chosen_weapon, restored_blow, restored_shot
from fracas.games.besm.wounds import UNCURED, untag, wound


def bite(fight: Fight, who: str, entry: AgendaEntry, chance: Chance) -> Fight:
    victim, rules = fight.combatants[who], fight.setting.rules
    if victim.has(DEAD) or not victim.has(CONTINUING):
        return fight
    damage, rounds, tags, detail = Bite(*entry.data)
    with following_up(fight, entry, chance):
        chance.say("{what} {who} again.", what=entry.text, who=who)
    chance.note("Continuing", "{who} loses {damage}, whatever its Armour", shows=who, who=who, damage=damage)
    victim = wound(victim, HEALTH, damage, frozenset(tags), rules)
    if tags:
        victim = recovering(victim, fight.time, rules, HOURLY)
    if rounds > 1:
        when, data = entry.when._replace(time=fight.time + 1), tuple(Bite(damage, rounds - 1, tags, detail))
        return fight.put(victim.after(Schedule(entry._replace(when=when, data=data))))
    # Nothing else would end one that the game master added with no end.
    conditions = (
        each for each in victim.conditions if each[:2] != (CONTINUING, None) or each.detail != detail
    )
    return fight.put(victim._replace(conditions=tuple(conditions)))


def relapse(fight: Fight, who: str, entry: AgendaEntry, chance: Chance) -> Fight:
    victim = fight.combatants[who]
    if victim.has(DEAD):
        return fight
    if not victim.has(CONTINUING):
        return fight.put(recovering(untag(victim, UNCURED), fight.time, fight.setting.rules))
    period, saved, factor, potency, losses = entry.data
    hit = Hit(
        restored_blow(fight, saved, entry.source.who if entry.source else who),
        victim,
        factor,
        potency=potency,
    )
    name = hit.blow.weapon.name
    roll = hit.resistance("Continuing", BODY, DIFFICULT, obstacles=MAJOR if period == HOUR else MINOR)
    if roll.fails(victim, chance):
        with following_up(fight, entry, chance):
            chance.say("{name} strikes {who} again.", name=name, who=who)
        victim, _ = afflict(victim, hit, losses, chance)
        return fight.put(victim.after(Schedule(entry._replace(when=later(fight.time, period)))))
    with following_up(fight, entry, chance):
        chance.say("{who} throws off {name}.", who=who, name=name)
    others = [other.data[0] for other in victim.due if other.kind == RELAPSE]
    if period not in others:
        victim = victim.after(Cure(CONTINUING, "hourly" if period == HOUR else "daily"))
    return fight.put(
        victim if others else recovering(untag(victim, UNCURED), fight.time, fight.setting.rules)
    )


def homing_return(fight: Fight, who: str, entry: AgendaEntry, chance: Chance) -> Fight:
    attacker, saved = entry.data
    shot = restored_shot(fight, saved, attacker)._replace(final=True)
    weapon = shot.blow.weapon
    with handling(weapon, attacker, chance):
        parts = contest(shot, (who,), chance)
    assert parts, "a shot that is already in the air cannot jam"
    played = _played(fight, shot, parts, chance)
    verb = "hits" if played.hit else "misses"
    with handling(weapon, attacker, chance):
        chance.say("{weapon} comes round and {verb} {who}.", weapon=weapon.name, verb=verb, who=who)
    return played.fight


def arrival(fight: Fight, who: str, entry: AgendaEntry, chance: Chance) -> Fight:
    flight = Flight(*entry.data)
    shot = restored_shot(fight, flight.shot, who)
    weapon = shot.blow.weapon
    with attacking(weapon, who, chance):
        chance.say("{whose} {weapon} arrives.", whose=possessive(who), weapon=weapon.name)
    targets = [name for name in flight.targets if name in fight.combatants]
    near = [name for name in flight.bystanders if name in fight.combatants]
    parts = defences(shot, flight.total, targets) + endangered(
        shot.blow, near, flight.bystander_target_number
    )
    played = _played(fight, shot, parts, chance)
    if missed := [name for name in targets if not played.hits[name]]:
        with attacking(weapon, who, chance):
            chance.say("It misses {names}.", names=listed(missed))
    return played.fight


def ready(fight: Fight, who: str, entry: AgendaEntry, chance: Chance) -> Fight:
    (name,) = entry.data
    with handling(chosen_weapon(fight.combatants[who], name), who, chance):
        chance.say("{whose} {weapon} is ready.", whose=possessive(who), weapon=name)
    return fight.apply(who, SetValue(Activation.key(name), 1))


def recharge(fight: Fight, who: str, entry: AgendaEntry, chance: Chance) -> Fight:
    (name,) = entry.data
    with handling(chosen_weapon(fight.combatants[who], name), who, chance):
        chance.say("{whose} {weapon} has all its Charges again.", whose=possessive(who), weapon=name)
    return fight.apply(who, SetValue(Charges.key(name), 0))


DUE: dict[str, DueRule] = {
    ARRIVAL: arrival,
    BITE: bite,
    FADE: fade,
    FIELD_RECOVERY: regain_field,
    HOMING_RETURN: homing_return,
    READY: ready,
    RECHARGE: recharge,
    RELAPSE: relapse,
    STATION: lambda fight, who, entry, chance: fight,
    **dict.fromkeys(PERIODS, recover),
}


def _played(fight: Fight, shot: Shot, parts: tuple[VictimPart, ...], chance: Chance) -> ResolvedAction:
    source = shot.blow.source
    return resolve_victims(
        Outcome(fight, None, parts, source if source.who in fight.combatants else None), chance
    )
