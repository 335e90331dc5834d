"""Dodge, Parry and Block against a single blow or shot, with or without a retreat."""

from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import Point
from fracas.core.data_traits.modifiers import TraitSet
from fracas.core.effects import AddValue, MoveTo, SetValue
from fracas.core.steps import Decision, DecisionOption
from fracas.core.wording import counted, possessive
from fracas.games.gurps.attack.defense_scores import Score, Threat, defense_scores
from fracas.games.gurps.attack.distraction import after_defending
from fracas.games.gurps.attack.dive import DODGE_BONUS
from fracas.games.gurps.attack.effects import IncomingAttack
from fracas.games.gurps.maneuvers import ALL_OUT_DEFENSE, BLOCKED, DROPPED_FROM, PARRIED, RETREATED_FROM
from fracas.games.gurps.postures import LYING, posture
from fracas.games.gurps.sheet import Defense
from fracas.games.gurps.state import (
    FALL,
    SIMULATED,
    USE_RETREAT,
    GurpsCombatant,
    can_defend,
    can_retreat,
    held,
    position,
    step,
    upright,
)
from fracas.games.gurps.success_rolls import THREE_DICE, Terms, margin, total, working
from fracas.games.gurps.traits.hooks import Situation

_VERBS = {Defense.DODGE: "dodges", Defense.PARRY: "parries", Defense.BLOCK: "blocks"}
_DOUBLE = ALL_OUT_DEFENSE + "double"
_RETREAT, _DROP = "retreat", "drop"


class Choice(NamedTuple):
    defense: Defense
    movement: str = ""
    """`retreat`, `drop` or nothing."""


_NO_DEFENSE = Choice(Defense.NONE)


def defend(
    victim: GurpsCombatant,
    attack: IncomingAttack,
    threat: Threat,
    situation: Situation,
    reactions: TraitSet,
    hits: int,
    chance: Chance,
) -> tuple[GurpsCombatant, int]:
    """The victim afterwards, and the hits that it has not avoided."""
    tried = None
    for _ in range(1 + (_DOUBLE in victim.values)):
        if not (hits and can_defend(victim)):
            break
        scores = defense_scores(victim, attack.attacker.name, attack.profile, threat, situation, reactions)
        if tried:
            scores.pop(tried, None)
        if not scores or (choice := _choose(victim, attack, threat, scores, chance)) == _NO_DEFENSE:
            break
        tried = choice.defense
        hits -= _roll(victim, attack, hits, tried, _terms(choice, scores), chance)
        victim = _after_defense(victim, attack, threat.away, choice, scores[tried], chance)
    return victim, hits


def chooses_retreat(victim: GurpsCombatant, yards: int) -> bool:
    """A simulated fighter retreats unless it is lying down, or could then not step back into reach."""
    retreats = victim.sheet.retreats
    if retreats is not None or SIMULATED not in victim.values:
        return bool(retreats) and can_retreat(victim)
    weapon = held(victim)
    in_reach = weapon is None or not weapon.melee or yards <= (weapon.max_range or 1)
    return in_reach and upright(victim) and can_retreat(victim)


def _terms(choice: Choice, scores: dict[Defense, Score]) -> Terms:
    terms, retreat_bonus, _ = scores[choice.defense]
    if not choice.movement:
        return terms
    bonus = (
        (retreat_bonus, "for retreating") if choice.movement == _RETREAT else (DODGE_BONUS, "for dropping")
    )
    return [*terms, bonus]


def _choose(
    victim: GurpsCombatant,
    attack: IncomingAttack,
    threat: Threat,
    scores: dict[Defense, Score],
    chance: Chance,
) -> Choice:
    melee, sheet = attack.profile.melee, victim.sheet
    usual = _RETREAT if melee and chooses_retreat(victim, threat.melee_yards) else ""
    best_first = sorted(
        scores, key=lambda each: -total(scores[each].terms) - bool(usual) * scores[each].retreat
    )
    if sheet.defense is Defense.NONE:
        plan = _NO_DEFENSE
    else:
        plan = Choice(sheet.defense if sheet.defense and sheet.defense in scores else best_first[0], usual)

    def option(choice: Choice) -> DecisionOption[Choice]:
        defense, movement = choice
        # The usual way to defend goes by the defense's bare name.
        answer = f"{defense}" + (f" and {movement or 'stay'}" if movement != usual else "")
        label = defense.capitalize() + f" and {movement}" * bool(movement)
        return DecisionOption(answer, f"{label} at {total(_terms(choice, scores))}", choice)

    def ask() -> Decision[Choice]:
        choices = [Choice(each, usual) for each in best_first]
        if melee and can_retreat(victim) and sheet.retreats is not False:
            choices += [Choice(each, "" if usual else _RETREAT) for each in best_first]
        if (
            not melee
            and Defense.DODGE in scores
            and sheet.dives is not False
            and posture(victim) not in LYING
        ):
            choices.append(Choice(Defense.DODGE, _DROP))
        options = [*map(option, choices), DecisionOption(Defense.NONE.value, "Do not defend", _NO_DEFENSE)]
        return Decision(f"{attack.attacker.name} is about to hit {victim.name}. Which defense?", options)

    return chance.decide(f"defense:{victim.name}", plan, ask, by=victim.name)


def _after_defense(
    victim: GurpsCombatant, attack: IncomingAttack, away: Point, choice: Choice, score: Score, chance: Chance
) -> GurpsCombatant:
    attacker = attack.attacker.name
    if choice.defense is Defense.PARRY:
        victim = victim.after(AddValue(PARRIED + score.item))
    elif choice.defense is Defense.BLOCK:
        victim = victim.after(AddValue(BLOCKED))
    if choice.movement == _RETREAT:
        back = attack.ground.walk(position(victim), away, step(victim))
        victim = victim.after(USE_RETREAT, SetValue(RETREATED_FROM + attacker, 1), MoveTo(back))
        chance.note("Retreat", "{who} steps back from {attacker}", (), who=victim.name, attacker=attacker)
    elif choice.movement == _DROP:
        victim = victim.after(FALL, SetValue(DROPPED_FROM + attacker, 1))
    return after_defending(victim, chance)


def _roll(
    victim: GurpsCombatant, attack: IncomingAttack, hits: int, defense: Defense, terms: Terms, chance: Chance
) -> int:
    who, score = victim.name, total(terms)
    most = hits if defense is Defense.DODGE else 1

    def avoids(roll: int) -> int:
        return min(max(0, 1 + margin(roll, score)), most)

    avoided = avoids(chance.roll(f"{defense}:{who}", THREE_DICE, avoids, by=who))
    if chance.explaining:
        result = f"avoids {counted(avoided, 'hit')}" if avoided else "fails"
        text = "{who}: {working}, and {result}"
        chance.note(defense.capitalize(), text, who, who=who, working=working(terms), result=result)
        if avoided == hits:
            whose, weapon = possessive(attack.attacker.name), attack.profile.name
            chance.say(
                "{who} {verb} {whose} {weapon}.", who=who, verb=_VERBS[defense], whose=whose, weapon=weapon
            )
    return avoided
