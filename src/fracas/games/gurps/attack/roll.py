"""An attack on one target: the roll to hit, and then the target's part."""

from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import Point
from fracas.core.effects import MoveTo
from fracas.core.outcome import Outcome, VictimResult, each
from fracas.games.gurps.attack.aim import DeclaredAttack
from fracas.games.gurps.attack.defense import defend
from fracas.games.gurps.attack.effects import (
    IncomingAttack,
    hit_modifiers,
    incoming_attack,
    inflict_on_own_side,
    inflicted_on_victim,
    react,
)
from fracas.games.gurps.attack.explain import explain_roll
from fracas.games.gurps.attack.hit import Injury, LandedHit
from fracas.games.gurps.attack.injury import apply_injury, knock_back
from fracas.games.gurps.attack.multiple_hits import resolve_hits
from fracas.games.gurps.map.cover import wall_cover
from fracas.games.gurps.map.ground import EAST, heading
from fracas.games.gurps.state import USE_RETREAT, GurpsCombatant, GurpsFight, position, step
from fracas.games.gurps.success_rolls import THREE_DICE, critical_success, margin, total
from fracas.games.gurps.weapons.enhancements import Intensity


class AttackOnTarget(NamedTuple):
    """All that the target's own rolls need to know of a successful attack."""

    attack: IncomingAttack
    hits: int
    critical: bool
    intensity: Intensity
    cover: int
    away: Point
    """The direction away from the attacker, for a retreat and for knockback."""
    melee_yards: int
    """The distance of a melee attack, and 0 for any other."""


def attack_target(
    fight: GurpsFight, declared: DeclaredAttack, target: GurpsCombatant, chance: Chance
) -> Outcome:
    attacker, profile, skill = declared.attacker, declared.profile, total(declared.terms())

    def result(roll: int) -> tuple[int, bool]:
        return profile.fire.hits(declared.shots, margin(roll, skill)), critical_success(roll, skill)

    roll = chance.roll("attack", THREE_DICE, result, by=attacker.name)
    explain_roll(declared, roll, chance)
    count, critical = result(roll)
    if not count:
        return Outcome(fight, False, source=declared.source)
    if (fired := declared.shots * profile.fire.projectiles) > 1:
        text = "{count} of {fired} hit, at Recoil {recoil}"
        chance.note("Rapid Fire", text, attacker.name, count=count, fired=fired, recoil=profile.fire.recoil)
    start, end = position(attacker), position(target)
    cover = wall_cover(fight.setting.walls, start, end)
    incoming = AttackOnTarget(
        chance.call(incoming_attack, fight, declared, target.name),
        count,
        critical,
        profile.intensity(declared.yards),
        cover,
        heading(start, end) or EAST,
        declared.yards if profile.melee else 0,
    )
    fight = inflict_on_own_side(fight, declared, chance)
    return Outcome(fight, True, each(_resolve_target, [(target.name, incoming)]), declared.source)


def _resolve_target(victim: GurpsCombatant, incoming: AttackOnTarget, chance: Chance) -> VictimResult:
    attack, count = incoming.attack, incoming.hits
    attacker = attack.attacker.name
    victim, reactions = react(victim, attack, chance)
    situation = attack.against(victim)
    if incoming.critical:
        chance.ruling(
            "Critical hit", "no defense is allowed. Any further effect is the game master's to say", ()
        )
    else:
        victim, count, retreats = defend(
            victim, attack, situation, reactions, count, incoming.melee_yards, chance
        )
        if retreats:
            victim = victim.after(
                USE_RETREAT, MoveTo(attack.ground.walk(position(victim), incoming.away, step(victim)))
            )
            chance.note("Retreat", "{who} steps back from {attacker}", (), who=victim.name, attacker=attacker)
    if not count:
        return VictimResult(victim)
    hit = LandedHit(
        attacker,
        victim.sheet,
        attack.profile,
        incoming.intensity,
        incoming.cover,
        (attack.location or victim.sheet.body.trunk,),
        hit_modifiers(victim, situation, reactions, attack.used),
        attack.timing.next_turn,
    )
    injury = chance.call(resolve_hits, hit, count)
    if afflictions := inflicted_on_victim(victim, attack, situation, chance):
        injury = injury.plus(Injury(afflictions=afflictions))
    if injury.knockback or injury.crippled:
        # A summary says who hit whom only if no rule has said anything, and knockback and crippling do.
        chance.say("{attacker} hits {who}.", attacker=attacker, who=victim.name)
    elif injury.harmless:
        chance.say("{attacker} hits {who}, but does no harm.", attacker=attacker, who=victim.name)
    victim = apply_injury(victim, injury, chance)
    if injury.knockback:
        victim = knock_back(victim, attack.ground, incoming.away, injury.knockback, chance)
    return VictimResult(victim, count)
