"""One attack on one victim, from the defender's choice to Test Your Mettle."""

from collections.abc import Callable

from fracas.core.chance import Chance
from fracas.core.combatant import Source
from fracas.core.effects import Harm, Mark
from fracas.core.outcome import Outcome, VictimResult, each
from fracas.core.wording import counted
from fracas.games.counts.attack.damage import AttackFigures, IncomingAttack, attack_figures
from fracas.games.counts.attack.defense import choose_maneuver
from fracas.games.counts.attack.explain import explain_accuracy, explain_check, explain_harm
from fracas.games.counts.attack.mettle import call_for_mettle
from fracas.games.counts.attack.roll import cast_lots
from fracas.games.counts.conditions import FacesMettle
from fracas.games.counts.held_shots import held_shot, lose_shot
from fracas.games.counts.setting import CountsFight, ShotLostOn
from fracas.games.counts.sheet import PAIN, CountsCombatant, DefensiveManeuver
from fracas.games.counts.state import set_back


def strike(victim: CountsCombatant, attack: IncomingAttack, chance: Chance) -> VictimResult:
    """All but Test Your Mettle, which waits for every blow that falls at the same moment."""
    maneuver = choose_maneuver(victim, attack.attacker, attack.details.defense, attack.state_count, chance)
    lot = cast_lots(attack.rules.house_lots, attack.attacker, chance)
    figures = attack_figures(attack, victim.sheet, maneuver, lot)
    if chance.explaining:
        explain_check(attack, victim, maneuver, figures, chance)
        explain_accuracy(attack, victim, maneuver, lot, figures, chance)
        if figures.lands:
            explain_harm(attack, victim, figures, chance)
    if maneuver is not DefensiveManeuver.NONE:
        victim = _pay_for_maneuver(victim, attack, chance)
    if figures.damage:
        victim = _disturb_shot(victim, attack, figures, chance)
    if figures.pain:
        victim = victim.after(Harm(PAIN, figures.pain), Mark(FacesMettle.name))
    return VictimResult(victim, hits=int(figures.lands))


def strike_aloud(victim: CountsCombatant, attack: IncomingAttack, chance: Chance) -> VictimResult:
    """The same with its own sentences, for a blow that is not the whole of an attack action."""
    result = strike(victim, attack, chance)
    if chance.explaining:
        template = "{who} hits {target}." if result.hits else "{who} misses {target}."
        chance.say(template, who=attack.attacker, target=victim.name)
        if held_shot(victim, attack.state_count) and not held_shot(result.victim, attack.state_count):
            chance.say("{who} loses the shot.", who=victim.name)
    return result


def lone_attack(victim: CountsCombatant, attack: IncomingAttack, chance: Chance) -> VictimResult:
    return _tested(victim, strike(victim, attack, chance), chance)


def lone_shot(victim: CountsCombatant, attack: IncomingAttack, chance: Chance) -> VictimResult:
    return _tested(victim, strike_aloud(victim, attack, chance), chance)


def unleash(
    fight: CountsFight,
    attack: IncomingAttack,
    rule: Callable[[CountsCombatant, IncomingAttack, Chance], VictimResult],
) -> Outcome:
    parts = each(rule, [(attack.details.target, attack)])
    return Outcome(fight, parts=parts, source=Source(attack.attacker, attack.weapon.name))


def _tested(before: CountsCombatant, result: VictimResult, chance: Chance) -> VictimResult:
    if result.victim.harm == before.harm:
        return result
    return result._replace(victim=call_for_mettle(result.victim, chance))


def _pay_for_maneuver(victim: CountsCombatant, attack: IncomingAttack, chance: Chance) -> CountsCombatant:
    victim = lose_shot(victim, attack.state_count, "a Defensive Maneuver", chance)
    if not (counts := attack.rules.maneuver_counts):
        return victim
    template = "by house rule, defending sets {who} back {counts}"
    chance.ruling("Maneuver", template, shows=(), who=victim.name, counts=counted(counts, "Count"))
    return set_back(victim, attack.resolves_on, counts)


def _disturb_shot(
    victim: CountsCombatant, attack: IncomingAttack, figures: AttackFigures, chance: Chance
) -> CountsCombatant:
    if figures.pain or attack.rules.held_shot_lost_on is ShotLostOn.DAMAGE:
        return lose_shot(victim, attack.state_count, "Damage", chance)
    if held_shot(victim, attack.state_count):
        chance.ignore("Held Shot", "{who} keeps the shot: only Pain spoils it", shows=(), who=victim.name)
    return victim
