"""Dodge, Parry and Block against a single blow or shot, with or without a retreat."""

from fracas.core.chance import Chance
from fracas.core.data_traits.modifiers import TraitSet
from fracas.core.steps import Decision, Option
from fracas.core.wording import counted, possessive
from fracas.games.gurps.attack.effects import IncomingAttack
from fracas.games.gurps.sheet import Defense
from fracas.games.gurps.state import (
    DECIDES_RETREAT,
    GurpsCombatant,
    can_defend,
    can_retreat,
    defense_score,
    held,
    upright,
    without_aim,
)
from fracas.games.gurps.success_rolls import THREE_DICE, Terms, margin, total, working
from fracas.games.gurps.traits.hooks import Situation
from fracas.games.gurps.weapons.profile import WeaponProfile

_VERBS = {Defense.DODGE: "dodges", Defense.PARRY: "parries", Defense.BLOCK: "blocks"}


def defend(
    victim: GurpsCombatant,
    attack: IncomingAttack,
    situation: Situation,
    reactions: TraitSet,
    hits: int,
    melee_yards: int,
    chance: Chance,
) -> tuple[GurpsCombatant, int, bool]:
    """The victim afterwards, the hits that it has not avoided, and whether it retreats."""
    if not can_defend(victim):
        return victim, hits, False
    retreats = attack.profile.melee and _chooses_retreat(victim, melee_yards)
    scores = {
        defense: terms
        for defense in _defenses_against(attack.profile)
        if (terms := defense_score(victim, defense, situation, reactions))
    }
    if retreats:
        for defense, terms in scores.items():
            terms.append((3 if defense is Defense.DODGE else 1, "for retreating"))
    defense = _choose(victim, attack.attacker.name, scores, chance)
    if defense not in scores:
        return victim, hits, False
    avoided = _roll(victim, attack, hits, defense, scores[defense], chance)
    return without_aim(victim), hits - avoided, retreats


def _choose(victim: GurpsCombatant, attacker: str, scores: dict[Defense, Terms], chance: Chance) -> Defense:
    best_first = [*sorted(scores, key=lambda defense: -total(scores[defense])), Defense.NONE]
    preferred = victim.sheet.defense
    plan = preferred if preferred and preferred in best_first else best_first[0]

    def ask() -> Decision[Defense]:
        labels = {defense: f"{defense.capitalize()} at {total(terms)}" for defense, terms in scores.items()}
        options = [Option(each.value, labels.get(each, "Do not defend"), each) for each in best_first]
        return Decision(f"{attacker} is about to hit {victim.name}. Which defense?", options)

    return chance.decide(f"defense:{victim.name}", plan, ask, by=victim.name)


def _chooses_retreat(victim: GurpsCombatant, yards: int) -> bool:
    """A simulated fighter retreats unless it is lying down, or could then not step back into reach."""
    if not victim.values[DECIDES_RETREAT]:
        return bool(victim.sheet.retreats) and can_retreat(victim)
    weapon = held(victim)
    in_reach = weapon is None or not weapon.melee or yards <= (weapon.max_range or 1)
    return in_reach and upright(victim) and can_retreat(victim)


def _defenses_against(profile: WeaponProfile) -> tuple[Defense, ...]:
    if profile.melee:
        return Defense.DODGE, Defense.PARRY, Defense.BLOCK
    return (Defense.DODGE, Defense.BLOCK) if profile.blockable else (Defense.DODGE,)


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
