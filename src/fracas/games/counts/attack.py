"""One attack on one victim, from the defender's choice to Test Your Mettle."""

from collections.abc import Callable

from fracas.core.chance import Chance
from fracas.core.combatant import Source
from fracas.core.effects import Harm, Mark
from fracas.core.outcome import Outcome, VictimResult, each
from fracas.core.wording import counted
from fracas.games.counts import working
from fracas.games.counts.blow import Blow, Reckoning, reckon
from fracas.games.counts.clock import set_back
from fracas.games.counts.conditions import FacesMettle
from fracas.games.counts.defense import choose_maneuver
from fracas.games.counts.lots import cast_lots
from fracas.games.counts.mettle import call_for_mettle
from fracas.games.counts.setting import CountsFight, Spoiler
from fracas.games.counts.sheet import PAIN, Fighter, Maneuver
from fracas.games.counts.shots import held_shot, lose_shot


def strike(victim: Fighter, blow: Blow, chance: Chance) -> VictimResult:
    """All but Test Your Mettle, which waits for every blow that falls at the same moment."""
    maneuver = choose_maneuver(victim, blow.attacker, blow.stroke.defense, blow.meets, chance)
    lot = cast_lots(blow.rules.house_lots, blow.attacker, chance)
    sums = reckon(blow, victim.sheet, maneuver, lot)
    if chance.explaining:
        working.explain_check(blow, victim, maneuver, sums, chance)
        working.explain_accuracy(blow, victim, maneuver, lot, sums, chance)
        if sums.lands:
            working.explain_harm(blow, victim, sums, chance)
    if maneuver is not Maneuver.NONE:
        victim = _pay_for_maneuver(victim, blow, chance)
    if sums.damage:
        victim = _jolt(victim, blow, sums, chance)
    if sums.pain:
        victim = victim.after(Harm(PAIN, sums.pain), Mark(FacesMettle.name))
    return VictimResult(victim, hits=int(sums.lands))


def strike_aloud(victim: Fighter, blow: Blow, chance: Chance) -> VictimResult:
    """The same with its own sentences, for a blow that is not the whole of an attack action."""
    fate = strike(victim, blow, chance)
    if chance.explaining:
        template = "{who} hits {target}." if fate.hits else "{who} misses {target}."
        chance.say(template, who=blow.attacker, target=victim.name)
        if held_shot(victim, blow.meets) and not held_shot(fate.victim, blow.meets):
            chance.say("{who} loses the shot.", who=victim.name)
    return fate


def lone_attack(victim: Fighter, blow: Blow, chance: Chance) -> VictimResult:
    return _tested(victim, strike(victim, blow, chance), chance)


def lone_shot(victim: Fighter, blow: Blow, chance: Chance) -> VictimResult:
    return _tested(victim, strike_aloud(victim, blow, chance), chance)


def unleash(fight: CountsFight, blow: Blow, rule: Callable[[Fighter, Blow, Chance], VictimResult]) -> Outcome:
    parts = each(rule, [(blow.stroke.target, blow)])
    return Outcome(fight, parts=parts, source=Source(blow.attacker, blow.weapon.name))


def _tested(before: Fighter, fate: VictimResult, chance: Chance) -> VictimResult:
    if fate.victim.harm == before.harm:
        return fate
    return fate._replace(victim=call_for_mettle(fate.victim, chance))


def _pay_for_maneuver(victim: Fighter, blow: Blow, chance: Chance) -> Fighter:
    victim = lose_shot(victim, blow.meets, "a Defensive Maneuver", chance)
    if not (counts := blow.rules.maneuver_counts):
        return victim
    template = "by house rule, defending sets {who} back {counts}"
    chance.ruling("Maneuver", template, shows=(), who=victim.name, counts=counted(counts, "Count"))
    return set_back(victim, blow.falls, counts)


def _jolt(victim: Fighter, blow: Blow, sums: Reckoning, chance: Chance) -> Fighter:
    if sums.pain or blow.rules.held_shot_lost_on is Spoiler.DAMAGE:
        return lose_shot(victim, blow.meets, "Damage", chance)
    if held_shot(victim, blow.meets):
        chance.ignore("Held Shot", "{who} keeps the shot: only Pain spoils it", shows=(), who=victim.name)
    return victim
