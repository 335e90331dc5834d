"""What falls due: lingering harm, shots on their way, and weapons coming ready."""

from collections.abc import Sequence

from fracas.core.agenda import Due
from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry
from fracas.core.effects import Cure, Schedule, SetValue
from fracas.core.fight import Fight
from fracas.core.game import DueRule
from fracas.core.outcome import ResolvedAction, VictimPart, resolve_victims
from fracas.core.wording import listed, possessive
from fracas.games.besm.attack.damage import apply_effects
from fracas.games.besm.attack.data_traits import blow_outcome, with_defender_traits
from fracas.games.besm.attack.roll import bystander_parts, defence_parts, victim_parts
from fracas.games.besm.attack.wielding import chosen_weapon
from fracas.games.besm.blow import Hit, Shot
from fracas.games.besm.codecs import (
    ARRIVAL,
    CONTINUING_DAMAGE,
    HELPER_FIRED,
    HOMING_RETURN,
    READY,
    RECHARGE,
    RECURRENCE,
    ContinuingDamage,
    Recurrence,
    ReturningShot,
    ShotInFlight,
)
from fracas.games.besm.concealment import attacking, following_up, handling
from fracas.games.besm.dice import DIFFICULT, MAJOR, MINOR
from fracas.games.besm.durations import HOUR, later
from fracas.games.besm.harm.recovery import (
    FADE,
    FIELD_RECOVERY,
    HOURLY,
    PERIODS,
    fade,
    recover,
    recovering,
    regain_field,
)
from fracas.games.besm.harm.wounds import UNCURED, untag, wound
from fracas.games.besm.state import BODY, CONTINUING, DEAD, HEALTH, helpless
from fracas.games.besm.traits.costs import Activation, Charges
from fracas.games.besm.weapons.saved import restored_blow, restored_shot


def continue_damage(fight: Fight, who: str, entry: AgendaEntry, chance: Chance) -> Fight:
    victim, rules = fight.combatants[who], fight.setting.rules
    if victim.has(DEAD) or not victim.has(CONTINUING):
        return fight
    damage, rounds, tags, detail = ContinuingDamage.decode(entry.data)
    with following_up(fight, entry, chance):
        chance.say("{what} {who} again.", what=entry.text, who=who)
    chance.note("Continuing", "{who} loses {damage}, whatever its Armour", shows=who, who=who, damage=damage)
    victim = wound(victim, HEALTH, damage, frozenset(tags), rules)
    if tags:
        victim = recovering(victim, fight.time, rules, HOURLY)
    if rounds > 1:
        when, data = (
            entry.when._replace(time=fight.time + 1),
            ContinuingDamage(damage, rounds - 1, tags, detail).encode(),
        )
        return fight.put(victim.after(Schedule(entry._replace(when=when, data=data))))
    # Nothing else would end one that the game master added with no end.
    conditions = (
        each for each in victim.conditions if each[:2] != (CONTINUING, None) or each.detail != detail
    )
    return fight.put(victim._replace(conditions=tuple(conditions)))


def recur(fight: Fight, who: str, entry: AgendaEntry, chance: Chance) -> Fight:
    victim = fight.combatants[who]
    if victim.has(DEAD) or not victim.has(CONTINUING):
        return fight
    recurrence = Recurrence.decode(entry.data)
    period = recurrence.period
    blow = restored_blow(fight, recurrence.blow, entry.source.who if entry.source else who)
    fight, blow = with_defender_traits(fight, blow, (who,), chance, may_react=False)
    hit = Hit(blow, victim, recurrence.factor, potency=recurrence.potency)
    name = hit.blow.weapon.name
    roll = hit.resistance("Continuing", BODY, DIFFICULT, obstacles=MAJOR if period == HOUR else MINOR)
    if roll.fails(victim, chance):
        with following_up(fight, entry, chance):
            chance.say("{name} strikes {who} again.", name=name, who=who)
        victim, _ = apply_effects(victim, hit, recurrence.losses, chance)
        return fight.put(victim.after(Schedule(entry._replace(when=later(fight.time, period)))))
    with following_up(fight, entry, chance):
        chance.say("{who} throws off {name}.", who=who, name=name)
    return fight


def end_recurrences(fight: Fight, batch: Sequence[Due]) -> Fight:
    """End what has been thrown off. Two poisons may tie, so this waits until each has had its roll."""
    for who, entry in batch:
        if entry.kind != RECURRENCE or (victim := fight.combatants[who]).has(DEAD):
            continue
        period = Recurrence.decode(entry.data).period
        coming = [Recurrence.decode(other.data).period for other in victim.due if other.kind == RECURRENCE]
        if period not in coming:
            victim = victim.after(Cure(CONTINUING, "hourly" if period == HOUR else "daily"))
        fight = fight.put(
            victim if coming else recovering(untag(victim, UNCURED), fight.time, fight.setting.rules)
        )
    return fight


def homing_return(fight: Fight, who: str, entry: AgendaEntry, chance: Chance) -> Fight:
    returning = ReturningShot.decode(entry.data)
    attacker = returning.attacker
    shot = restored_shot(fight, returning.shot, attacker)._replace(final=True)
    fight, shot = _defended(fight, shot, (who,), chance)
    weapon = shot.blow.weapon
    with handling(weapon, attacker, chance):
        parts = victim_parts(shot, (who,), chance)
    assert parts, "a shot that is already in the air cannot jam"
    resolved = _resolved(fight, shot, parts, chance)
    verb = "hits" if resolved.hit else "misses"
    with handling(weapon, attacker, chance):
        chance.say("{weapon} comes round and {verb} {who}.", weapon=weapon.name, verb=verb, who=who)
    return resolved.fight


def arrival(fight: Fight, who: str, entry: AgendaEntry, chance: Chance) -> Fight:
    flight = ShotInFlight.decode(entry.data)
    shot = restored_shot(fight, flight.shot, who)
    weapon = shot.blow.weapon
    with attacking(weapon, who, chance):
        chance.say("{whose} {weapon} arrives.", whose=possessive(who), weapon=weapon.name)
    targets = [name for name in flight.targets if name in fight.combatants]
    near = [name for name in flight.bystanders if name in fight.combatants]
    fight, shot = _defended(fight, shot, targets, chance)
    parts = defence_parts(shot, flight.total, targets) + bystander_parts(
        shot.blow, near, flight.bystander_target_number
    )
    resolved = _resolved(fight, shot, parts, chance)
    if missed := [name for name in targets if not resolved.hits[name]]:
        with attacking(weapon, who, chance):
            chance.say("It misses {names}.", names=listed(missed))
    return resolved.fight


def ready(fight: Fight, who: str, entry: AgendaEntry, chance: Chance) -> Fight:
    (name,) = entry.data
    with handling(chosen_weapon(fight.combatants[who], name), who, chance):
        if why := helpless(fight.combatants[who]):
            chance.say("{who} is {why}, so {weapon} is not made ready.", who=who, why=why, weapon=name)
            return fight
        chance.say("{whose} {weapon} is ready.", whose=possessive(who), weapon=name)
    return fight.apply(who, SetValue(Activation.key(name), 1))


def recharge(fight: Fight, who: str, entry: AgendaEntry, chance: Chance) -> Fight:
    (name,) = entry.data
    with handling(chosen_weapon(fight.combatants[who], name), who, chance):
        chance.say("{whose} {weapon} has all its Charges again.", whose=possessive(who), weapon=name)
    return fight.apply(who, SetValue(Charges.key(name), 0))


DUE: dict[str, DueRule] = {
    ARRIVAL: arrival,
    CONTINUING_DAMAGE: continue_damage,
    FADE: fade,
    FIELD_RECOVERY: regain_field,
    HOMING_RETURN: homing_return,
    READY: ready,
    RECHARGE: recharge,
    RECURRENCE: recur,
    HELPER_FIRED: lambda fight, who, entry, chance: fight,
    **dict.fromkeys(PERIODS, recover),
}


def _defended(fight: Fight, shot: Shot, targets: Sequence[str], chance: Chance) -> tuple[Fight, Shot]:
    """A shot that lands later meets its targets' traits as they are then."""
    fight, blow = with_defender_traits(fight, shot.blow, targets, chance, may_react=not shot.surprise)
    return fight, shot._replace(blow=blow)


def _resolved(fight: Fight, shot: Shot, parts: tuple[VictimPart, ...], chance: Chance) -> ResolvedAction:
    return resolve_victims(blow_outcome(fight, shot.blow, parts, chance), chance)
