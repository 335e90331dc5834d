"""One attack, from the defender's choice to Test Your Mettle."""

from collections.abc import Callable
from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import Source
from fracas.core.outcome import Outcome, VictimResult, each
from fracas.core.wording import counted
from fracas.games.counts.attack.damage import AttackFigures, IncomingAttack, Modifiers, attack_figures
from fracas.games.counts.attack.defense import choose_maneuver
from fracas.games.counts.attack.explain import explain_accuracy, explain_check, explain_damage, explain_pain
from fracas.games.counts.attack.mettle import call_for_mettle, with_pain
from fracas.games.counts.attack.modifiers import ask_traits, inflict_on_hit, modifiers_of, only_modifies
from fracas.games.counts.attack.roll import cast_lots
from fracas.games.counts.held_shots import held_shot, lose_shot
from fracas.games.counts.setting import CountsFight, ShotLostOn
from fracas.games.counts.sheet import CountsCombatant, DefensiveManeuver
from fracas.games.counts.state import set_back


class CheckResult(NamedTuple):
    """How an attack's Check went. It has not yet been applied to the target."""

    attack: IncomingAttack
    maneuver: DefensiveManeuver
    figures: AttackFigures


TargetRule = Callable[[CountsCombatant, CheckResult, Chance], VictimResult]
"""A function that applies a Check to its target."""


def resolve_attack(fight: CountsFight, attack: IncomingAttack, apply: TargetRule, chance: Chance) -> Outcome:
    """Make the Check and inflict any conditions. `apply` then gives the target its Pain."""
    target, source = attack.target.name, Source(attack.attacker.name, attack.weapon.name)
    if only_modifies(attack):
        # Only the target can change, so the whole Check is the target's part, which odds work out faster.
        return Outcome(fight, parts=each(_check_and_apply, [(target, (attack, apply))]), source=source)
    maneuver = _maneuver(fight.combatants[target], attack, chance)
    fight, (modifiers, chosen) = ask_traits(fight, attack, maneuver, chance)
    check = _check(attack, maneuver, modifiers, chance)
    if check.figures.lands:
        fight = inflict_on_hit(fight, attack, maneuver, chosen, chance)
    return Outcome(fight, parts=each(apply, [(target, check)]), source=source)


def _check_and_apply(
    victim: CountsCombatant, given: tuple[IncomingAttack, TargetRule], chance: Chance
) -> VictimResult:
    attack, apply = given
    maneuver = _maneuver(victim, attack, chance)
    return apply(victim, _check(attack, maneuver, modifiers_of(attack, maneuver), chance), chance)


def _maneuver(victim: CountsCombatant, attack: IncomingAttack, chance: Chance) -> DefensiveManeuver:
    return choose_maneuver(victim, attack.attacker.name, attack.details.defense, attack.state_count, chance)


def _check(
    attack: IncomingAttack, maneuver: DefensiveManeuver, modifiers: Modifiers, chance: Chance
) -> CheckResult:
    lot = cast_lots(attack.rules.house_lots, attack.attacker.name, chance)
    figures = attack_figures(attack, maneuver, modifiers, lot)
    if chance.explaining:
        explain_check(attack, maneuver, modifiers, figures, chance)
        explain_accuracy(attack, maneuver, lot, figures, chance)
        if figures.lands:
            explain_damage(attack, modifiers, figures, chance)
            explain_pain(attack, modifiers, figures, chance)
    return CheckResult(attack, maneuver, figures)


def resolve_alone(fight: CountsFight, attack: IncomingAttack, apply: TargetRule, chance: Chance) -> Outcome:
    """Resolve an attack that nothing else resolves with. An attacker who paid in Pain tests its Mettle."""
    outcome = resolve_attack(fight, attack, apply, chance)
    attacker = outcome.fight.combatants[attack.attacker.name]
    if attacker.harm == attack.attacker.harm:
        return outcome
    return outcome._replace(fight=outcome.fight.put(call_for_mettle(attacker, chance)))


def apply_and_test(victim: CountsCombatant, check: CheckResult, chance: Chance) -> VictimResult:
    """Apply the Check to its target, who must then Test Your Mettle if it took Pain."""
    return _test_mettle(_apply(victim, check, chance), check, chance)


def apply_and_announce(victim: CountsCombatant, check: CheckResult, chance: Chance) -> VictimResult:
    """Say who hit whom, since a summary says that by itself only for an attack action."""
    result, count = _apply(victim, check, chance), check.attack.state_count
    if chance.explaining:
        template = "{who} hits {target}." if result.hits else "{who} misses {target}."
        chance.say(template, who=check.attack.attacker.name, target=victim.name)
        if held_shot(victim, count) and not held_shot(result.victim, count):
            chance.say("{who} loses the shot.", who=victim.name)
    return result


def apply_announce_and_test(victim: CountsCombatant, check: CheckResult, chance: Chance) -> VictimResult:
    return _test_mettle(apply_and_announce(victim, check, chance), check, chance)


def _apply(victim: CountsCombatant, check: CheckResult, chance: Chance) -> VictimResult:
    attack, maneuver, figures = check
    if maneuver is not DefensiveManeuver.NONE:
        victim = _pay_for_maneuver(victim, attack, chance)
    if figures.damage:
        victim = _spoil_held_shot(victim, attack, figures, chance)
    if figures.pain:
        victim = with_pain(victim, figures.pain)
    return VictimResult(victim, hits=int(figures.lands))


def _test_mettle(result: VictimResult, check: CheckResult, chance: Chance) -> VictimResult:
    if result.victim.harm == check.attack.target.harm:
        return result
    return result._replace(victim=call_for_mettle(result.victim, chance))


def _pay_for_maneuver(victim: CountsCombatant, attack: IncomingAttack, chance: Chance) -> CountsCombatant:
    victim = lose_shot(victim, attack.state_count, "a Defensive Maneuver", chance)
    if not (counts := attack.rules.maneuver_counts):
        return victim
    template = "by house rule, defending sets {who} back {counts}"
    chance.ruling("Maneuver", template, shows=(), who=victim.name, counts=counted(counts, "Count"))
    return set_back(victim, attack.resolves_on, counts)


def _spoil_held_shot(
    victim: CountsCombatant, attack: IncomingAttack, figures: AttackFigures, chance: Chance
) -> CountsCombatant:
    if figures.pain or attack.rules.held_shot_lost_on is ShotLostOn.DAMAGE:
        return lose_shot(victim, attack.state_count, "Damage", chance)
    if held_shot(victim, attack.state_count):
        chance.ignore("Held Shot", "{who} keeps the shot: only Pain spoils it", shows=(), who=victim.name)
    return victim
