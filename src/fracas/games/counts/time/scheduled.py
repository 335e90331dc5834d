"""Resolves one Count: the first strikes against a charge, and then all the rest together."""

from collections.abc import Sequence

from fracas.core.agenda import Due
from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry
from fracas.core.data_traits.inflicting import EACH_TURN, each_turn
from fracas.core.effects import Schedule
from fracas.core.outcome import resolve_victims
from fracas.core.wording import possessive
from fracas.games.counts.attack.aim import attack_and_weapon, in_reach, is_crowded, stops_a_charge
from fracas.games.counts.attack.damage import IncomingAttack, incoming_attack
from fracas.games.counts.attack.mettle import call_for_mettle, is_out
from fracas.games.counts.attack.resolve import apply_and_announce, resolve_attack
from fracas.games.counts.held_shots import held_shot, holding, without_shot
from fracas.games.counts.setting import CountsFight
from fracas.games.counts.sheet import CountsCombatant
from fracas.games.counts.state import (
    ACTION,
    AIM,
    READY,
    RECOVER,
    WAIT,
    AttackDetails,
    AttackTiming,
    attack_details,
    declaration,
    without_declaration,
)
from fracas.games.counts.time.arrivals import finish_moves


def resolve_count(fight: CountsFight, batch: Sequence[Due], chance: Chance) -> CountsFight:
    declared = [due for due in batch if due.entry.kind != EACH_TURN]
    # Each entry stays on the agenda until it resolves, so that a first strike can spoil or delay it.
    for who, entry in declared:
        if not is_out(fight.combatants[who]):
            fight = fight.apply(who, Schedule(entry))

    first = [due for due in _still_due(fight, declared) if stops_a_charge(fight, due)]
    for who, _ in first:
        chance.note("Reach", "{who} strikes first, at one who is closing in", shows=(), who=who)
    fight = _resolve_together(fight, first, chance)
    fight = _resolve_together(fight, _still_due(fight, declared), chance)
    for who, entry in batch:
        if entry.kind == EACH_TURN and not is_out(fight.combatants[who]):
            fight = _condition_takes_effect(fight, who, entry, chance)
    return fight


def _condition_takes_effect(fight: CountsFight, who: str, entry: AgendaEntry, chance: Chance) -> CountsFight:
    # A hit on this Count may have given the condition again. It still takes effect only once a Count.
    before = fight.combatants[who]
    others = tuple(each for each in before.due if (each.kind, each.data) != (entry.kind, entry.data))
    fight = each_turn(fight.put(before._replace(due=others)), who, entry, chance)
    if entry.source:
        chance.credit(entry.source, before, fight.combatants[who])
    return fight


def _still_due(fight: CountsFight, batch: Sequence[Due]) -> list[Due]:
    return [due for due in batch if due.entry in fight.combatants[due.who].due]


def _resolve_together(before: CountsFight, group: list[Due], chance: Chance) -> CountsFight:
    """Work each entry out from the state before, and test Mettle only when all are applied."""
    if not group:
        return before
    fight, attacks = _attacks(before, group, chance)
    fight, untested = _resolve_attacks(fight, attacks, dict(group), chance)
    for who, entry in group:
        if entry.kind in _FINISH_BY_KIND:
            fight = _FINISH_BY_KIND[entry.kind](fight, who, entry, chance)
    fight = finish_moves(fight, group, chance)
    for who in untested:
        fight = fight.put(call_for_mettle(fight.combatants[who], chance))
    return fight


def _attacks(
    before: CountsFight, group: list[Due], chance: Chance
) -> tuple[CountsFight, dict[str, IncomingAttack]]:
    """Take the group off the clock, and find those of its attacks that can still be made, by attacker."""
    fight = before.put(*(without_declaration(before.combatants[who]) for who, _ in group))
    attacks = {}
    for due in group:
        if details := attack_details(due.entry):
            attacker = without_shot(fight.combatants[due.who])
            if reason := _why_wasted(before, due, details):
                chance.say("{whose} attack finds {what}.", whose=possessive(due.who), what=reason)
                if shot := held_shot(before.combatants[due.who], fight.time):
                    chance.say("{who} holds the shot.", who=due.who)
                    attacker = holding(attacker, shot)
            else:
                attacks[due.who] = incoming_attack(before, due.who, details, together=True)
            fight = fight.put(attacker)
    return fight, attacks


def _resolve_attacks(
    fight: CountsFight, attacks: dict[str, IncomingAttack], entries: dict[str, AgendaEntry], chance: Chance
) -> tuple[CountsFight, list[str]]:
    """Resolve the attacks, and list those who have yet to test their Mettle.

    A long weapon that is too close strikes last. Only its target's attack goes ahead of it and can stop it.
    """
    crowded = {
        who: attack
        for who, attack in attacks.items()
        if is_crowded(attack, attacks.get(attack.details.target))
    }
    untested: dict[str, None] = {}
    struck_first: dict[str, tuple[CountsCombatant, CountsCombatant]] = {}
    for who, attack in sorted(attacks.items(), key=lambda each: each[0] in crowded):
        target = attack.details.target
        if who in struck_first:
            fight, can_strike = _after_first_strike(fight, *struck_first[who], entries[who], untested, chance)
            if not can_strike:
                continue
            # The attack that went first has been applied, so the conditions that it gave count.
            holder = attack.target._replace(conditions=fight.combatants[target].conditions)
            attack = attack._replace(attacker=fight.combatants[who], target=holder)
        inside = target in crowded and crowded[target].details.target == who
        if inside:
            chance.note("Reach", "{who} strikes first, from inside a Reach weapon", shows=(), who=who)
        before = fight.combatants
        fight = _make_attack(fight, attack, chance)
        for name in (who, target):
            if fight.combatants[name].harm != before[name].harm:
                untested[name] = None
        if inside:
            struck_first[target] = before[target], fight.combatants[target]
    return fight, list(untested)


def _after_first_strike(
    fight: CountsFight,
    before: CountsCombatant,
    after: CountsCombatant,
    entry: AgendaEntry,
    untested: dict[str, None],
    chance: Chance,
) -> tuple[CountsFight, bool]:
    """Say whether one who was struck first can still attack. Pain or the cost of defending may stop it."""
    who = before.name
    if after.harm != before.harm:
        del untested[who]
        fight = fight.put(call_for_mettle(fight.combatants[who], chance))
        if is_out(fight.combatants[who]):
            chance.note("Reach", "{who} is out before the blow can fall", shows=(), who=who)
            return fight, False
    if declaration(after) != declaration(before):
        return fight.put(_postponed(fight.combatants[who], entry)), False
    return fight, True


def _postponed(fighter: CountsCombatant, entry: AgendaEntry) -> CountsCombatant:
    """Put its attack back on the clock, for the Count on which it has recovered from defending."""
    recovery = declaration(fighter)
    assert recovery
    return without_declaration(fighter).after(Schedule(entry._replace(when=recovery.when)))


def _why_wasted(fight: CountsFight, due: Due, details: AttackDetails) -> str | None:
    armed = attack_and_weapon(fight, due)
    if armed is None:
        return "its target or its weapon gone"
    if is_out(fight.combatants[details.target]):
        return f"{details.target} already down"
    if not in_reach(fight, due.who, armed[1], details.target) and not stops_a_charge(fight, due):
        return f"{details.target} out of reach"
    return None


def _make_attack(fight: CountsFight, attack: IncomingAttack, chance: Chance) -> CountsFight:
    who, target, weapon = attack.attacker.name, attack.details.target, attack.weapon.name
    chance.note(
        "Attack", "{who} at {target}, with the {weapon}", shows=(), who=who, target=target, weapon=weapon
    )
    return resolve_victims(resolve_attack(fight, attack, apply_and_announce, chance), chance).fight


def _finish_readying(fight: CountsFight, who: str, entry: AgendaEntry, chance: Chance) -> CountsFight:
    chance.say("{who} has a shot ready.", who=who)
    effort, shift = entry.data
    return fight.put(holding(fight.combatants[who], AttackTiming(effort=effort, shift=shift)))


def _finish_aiming(fight: CountsFight, who: str, entry: AgendaEntry, chance: Chance) -> CountsFight:
    shot = held_shot(fight.combatants[who], fight.time)
    if shot is None:
        return fight
    chance.say("{who} has taken aim.", who=who)
    return fight.put(holding(fight.combatants[who], shot._replace(aim=shot.aim + entry.data[0])))


def _finish_action(fight: CountsFight, who: str, entry: AgendaEntry, chance: Chance) -> CountsFight:
    chance.say("{who} finishes: {what}.", who=who, what=entry.data[0].rstrip("."))
    chance.ruling("Action", "what comes of it is for the game master: {what}", shows=(), what=entry.data[0])
    return fight


def _finish_pause(fight: CountsFight, who: str, entry: AgendaEntry, chance: Chance) -> CountsFight:
    # Defending on this same Count may have set it back again.
    if not declaration(fight.combatants[who]):
        chance.say("{who} may act again.", who=who)
    return fight


_FINISH_BY_KIND = {
    READY: _finish_readying,
    AIM: _finish_aiming,
    ACTION: _finish_action,
    WAIT: _finish_pause,
    RECOVER: _finish_pause,
}
"""These entries change nobody but their owner."""
