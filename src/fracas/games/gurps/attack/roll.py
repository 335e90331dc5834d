"""An attack on one target: the rolls to hit, and then the target's part."""

from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.data_traits.inflicting import GiveCondition
from fracas.core.outcome import Outcome, VictimResult, each
from fracas.core.wording import Term
from fracas.games.gurps.attack.aim import RANDOM, DeclaredAttack
from fracas.games.gurps.attack.critical_hits import (
    NO_SIDE_EFFECTS,
    SideEffects,
    after_side_effects,
    roll_critical_hit,
    side_effects,
)
from fracas.games.gurps.attack.critical_misses import critical_miss
from fracas.games.gurps.attack.defense import defend
from fracas.games.gurps.attack.defense_scores import Threat
from fracas.games.gurps.attack.effects import (
    IncomingAttack,
    hit_modifiers,
    incoming_attack,
    inflict_on_own_side,
    inflicted_on_victim,
    react,
)
from fracas.games.gurps.attack.explain import explain_roll
from fracas.games.gurps.attack.feint import resist_feint, roll_feint
from fracas.games.gurps.attack.hit import Injury, LandedHit
from fracas.games.gurps.attack.injury import apply_injury, knock_back
from fracas.games.gurps.attack.manner import AllOut
from fracas.games.gurps.attack.multiple_hits import located, resolve_critical_hits, resolve_hits
from fracas.games.gurps.attack.wounding import part_struck
from fracas.games.gurps.body import kind_of
from fracas.games.gurps.maneuvers import FEINT, IN_A_SERIES, STEPPED
from fracas.games.gurps.map.cover import wall_cover
from fracas.games.gurps.map.ground import EAST, heading
from fracas.games.gurps.state import (
    DEAD,
    GurpsCombatant,
    GurpsFight,
    can_defend,
    defeated,
    incapacity,
    is_ready,
    position,
)
from fracas.games.gurps.success_rolls import THREE_DICE, critical_failure, critical_success, margin, total
from fracas.games.gurps.weapons.damage_line import DamageType
from fracas.games.gurps.weapons.enhancements import Intensity

NEAR_TORSO = frozenset(("vitals", "skull", "eye", "face", "neck", "groin"))
"""A miss by 1 at one of these hits the torso."""


class AttackRoll(NamedTuple):
    """What comes of one roll to hit."""

    hits: int
    critical: bool = False
    """Whether it is a critical hit, or with no hits, a critical miss."""
    strays: bool = False
    """Whether it has missed its location by 1, and hit the torso."""


class AttackOnTarget(NamedTuple):
    """All that the target's own rolls need to know of an attack, besides its rolls to hit."""

    attack: IncomingAttack
    threat: Threat
    intensity: Intensity
    cover: int
    damage: tuple[Term, ...]
    chinks: bool
    critical_tables: bool


class Blows(NamedTuple):
    incoming: AttackOnTarget
    rolls: tuple[AttackRoll, ...]
    """Those that hit."""
    feint: int
    """The margin of an All-Out Attack's feint."""


class LandedBlow(NamedTuple):
    """A roll to hit that the target has not stopped."""

    hit: LandedHit
    hits: int
    on_table: bool
    """Whether it rolls on a critical table."""
    afflictions: tuple[GiveCondition, ...]
    """What the attacker's traits inflict, whether or not it injures."""


def attack_target(
    fight: GurpsFight, declared: DeclaredAttack, target: GurpsCombatant, chance: Chance
) -> Outcome:
    name, manner, rules = declared.attacker.name, declared.manner, fight.setting.rules
    feint = roll_feint(name, declared.feint_terms(), chance) if manner.all_out is AllOut.FEINT else 0
    rolls_misses = rules.critical_tables and IN_A_SERIES not in declared.attacker.values
    rolls, had_mishap = [], False
    for number in range(manner.attacks):
        # Of the three attacks of All-Out Attack (Double) with Rapid Strike, the last is whole.
        whole = declared._replace(manner=manner._replace(rapid_strike=False)) if number == 2 else declared
        roll = _roll_to_hit(whole, rolls_misses, chance)
        if roll.hits:
            rolls.append(roll)
        elif roll.critical:
            before, had_mishap = fight.combatants[name], True
            fight = fight.put(critical_miss(fight, declared, chance))
            if _must_stop(before, fight.combatants[name], declared):
                break
    if not rolls:
        return Outcome(fight, False, source=declared.source)
    if had_mishap:
        chance.say("Another blow is on target.")
    incoming = _attack_on_target(fight, declared, target, chance)
    blows = Blows(incoming, tuple(rolls), 0 if all(roll.critical for roll in rolls) else feint)
    fight = inflict_on_own_side(fight, declared, chance)
    return Outcome(fight, True, each(resolve_target, [(target.name, blows)]), declared.source)


def _roll_to_hit(declared: DeclaredAttack, critical_tables: bool, chance: Chance) -> AttackRoll:
    attacker, fire, skill = declared.attacker.name, declared.profile.fire, total(declared.terms())
    for_criticals = skill - declared.bonus_without_criticals
    may_stray = declared.location is not None and kind_of(declared.location) in NEAR_TORSO

    def result(roll: int) -> AttackRoll:
        if hits := fire.hits(declared.shots, margin(roll, skill)):
            return AttackRoll(hits, critical_success(roll, for_criticals))
        if may_stray and roll == skill + 1 < 17:
            return AttackRoll(1, strays=True)
        return AttackRoll(0, critical_tables and critical_failure(roll, for_criticals))

    rolled = chance.roll("attack", THREE_DICE, result, by=attacker)
    roll = result(rolled)
    if chance.explaining:
        explain_roll(declared, rolled, chance, on_table=critical_tables)
        if roll.strays:
            chance.note("Hit location", "a miss by 1 hits the torso", ())
        if roll.hits and (fired := declared.shots * fire.projectiles) > 1:
            text = "{count} of {fired} hit, at Recoil {recoil}"
            chance.note("Rapid Fire", text, attacker, count=roll.hits, fired=fired, recoil=fire.recoil)
    return roll


def _must_stop(before: GurpsCombatant, after: GurpsCombatant, declared: DeclaredAttack) -> bool:
    """Whether a critical miss has cost the attacker its weapon, its footing or the rest of its turn."""
    lost_footing = (after.at, after.conditions) != (before.at, before.conditions)
    return bool(
        lost_footing
        or defeated(after)
        or incapacity(after)
        or not is_ready(after, declared.profile)
        or after.values[STEPPED] > before.values[STEPPED]
    )


def _attack_on_target(
    fight: GurpsFight, declared: DeclaredAttack, target: GurpsCombatant, chance: Chance
) -> AttackOnTarget:
    attacker, profile, manner, rules = (
        declared.attacker,
        declared.profile,
        declared.manner,
        fight.setting.rules,
    )
    start, end = position(attacker), position(target)
    to_defend = manner.to_defend()
    if (feint := attacker.values[FEINT + target.name]) and profile.melee and not manner.telegraphic:
        to_defend += ((-feint, "for the feint"),)
    for trait in attacker.sheet.character_traits.having["foe_defense"]:
        to_defend += ((trait.foe_defense(target.sheet), f"for {trait.name}"),)
    melee_yards = declared.yards if profile.melee else 0
    return AttackOnTarget(
        chance.call(incoming_attack, fight, declared, target.name),
        Threat(to_defend, manner.direction, melee_yards, heading(start, end) or EAST, rules.repeated_blocks),
        profile.intensity(declared.yards),
        wall_cover(fight.setting.walls, start, end),
        manner.to_damage(profile),
        manner.chinks,
        rules.critical_tables,
    )


def resolve_target(victim: GurpsCombatant, blows: Blows, chance: Chance) -> VictimResult:
    incoming, rolls, feint = blows
    if feint and can_defend(victim) and (penalty := chance.stage(resist_feint, victim, feint)):
        threat = incoming.threat
        threat = threat._replace(modifiers=(*threat.modifiers, (-penalty, "for the feint")))
        incoming = incoming._replace(threat=threat)
    if len(rolls) == 1 and not feint:
        return VictimResult(*resolve_blow(victim, incoming, rolls[0], chance))
    return VictimResult(*chance.call(resolve_blows, victim, incoming, rolls))


def resolve_blows(
    victim: GurpsCombatant, incoming: AttackOnTarget, rolls: tuple[AttackRoll, ...], chance: Chance
) -> tuple[GurpsCombatant, int]:
    hits, harmed = 0, set()
    for roll in rolls:
        if not victim.has(DEAD):
            before = victim.harm
            victim, more = chance.stage(resolve_blow, victim, incoming, roll)
            hits += more
            harmed.add(victim.harm != before)
    if len(harmed) > 1:
        # The summary would otherwise tell only of the blow that did nothing.
        chance.say("Another blow does harm.")
    return victim, hits


def resolve_blow(
    victim: GurpsCombatant, incoming: AttackOnTarget, roll: AttackRoll, chance: Chance
) -> tuple[GurpsCombatant, int]:
    """The victim after one roll to hit, and the hits that it took."""
    victim, landed = defend_against_blow(victim, incoming, roll, chance)
    if landed is None:
        return victim, 0
    injury, effects = injury_from_blow(landed, chance)
    victim = suffer(victim, landed.hit.attacker, injury, effects, chance)
    if injury.knockback:
        victim = knock_back(victim, incoming.attack.ground, incoming.threat.away, injury.knockback, chance)
    return victim, landed.hits


def defend_against_blow(
    victim: GurpsCombatant, incoming: AttackOnTarget, roll: AttackRoll, chance: Chance
) -> tuple[GurpsCombatant, LandedBlow | None]:
    attack, count = incoming.attack, roll.hits
    if roll.strays:
        attack = attack._replace(location=victim.sheet.body.trunk)
    victim, reactions = react(victim, attack, chance)
    situation = attack.against(victim)
    if not roll.critical:
        victim, count = defend(victim, attack, incoming.threat, situation, reactions, count, chance)
    elif incoming.critical_tables:
        chance.note("Critical hit", "no defense is allowed", ())
    else:
        text = "no defense is allowed. Any further effect is the game master's to say"
        chance.ruling("Critical hit", text, ())
    if not count:
        return victim, None
    changes = hit_modifiers(victim, situation, reactions, attack.used)
    hit = LandedHit(
        attack.attacker.name,
        victim.sheet,
        attack.profile,
        incoming.intensity,
        incoming.cover,
        () if attack.location == RANDOM else (attack.location or victim.sheet.body.trunk,),
        changes._replace(damage=changes.damage + incoming.damage) if incoming.damage else changes,
        attack.timing.next_turn,
        chinks=incoming.chinks and not roll.strays,
    )
    afflictions = inflicted_on_victim(victim, attack, situation, chance)
    return victim, LandedBlow(hit, count, roll.critical and incoming.critical_tables, afflictions)


def injury_from_blow(landed: LandedBlow, chance: Chance) -> tuple[Injury, SideEffects]:
    injury, effects = chance.stage(roll_injury, landed.hit, landed.hits, landed.on_table)
    return injury.plus(Injury(afflictions=landed.afflictions)) if landed.afflictions else injury, effects


def suffer(
    victim: GurpsCombatant, attacker: str, injury: Injury, effects: SideEffects, chance: Chance
) -> GurpsCombatant:
    """The victim after all that follows from a blow's injury, except knockback."""
    who = victim.name
    if injury.harmless and not injury.knockback:
        chance.say("{attacker} hits {who}, but does no harm.", attacker=attacker, who=who)
    elif injury.knockback or injury.crippled or effects.disables:
        # A summary says who hit whom only if no rule has said anything, and knockback and crippling do.
        chance.say("{attacker} hits {who}.", attacker=attacker, who=who)
    victim = apply_injury(victim, injury, chance)
    if effects != NO_SIDE_EFFECTS and not victim.has(DEAD):
        victim = after_side_effects(victim, effects, injury.hp, chance)
    return victim


def roll_injury(hit: LandedHit, count: int, on_table: bool, chance: Chance) -> tuple[Injury, SideEffects]:
    """In a burst, only the first hit is critical."""
    first = located(hit, chance) if on_table or count == 1 else hit
    if on_table:
        first, critical = roll_critical_hit(first, chance)
        injury = chance.call(resolve_critical_hits, first, hit, count - 1)
        effects = side_effects(first, critical, injury, chance)
    else:
        injury, effects = chance.call(resolve_hits, first, count), NO_SIDE_EFFECTS
    return injury, effects._replace(doubles_shock=True) if injury.hp and _crushes_groin(first) else effects


def _crushes_groin(hit: LandedHit) -> bool:
    if hit.profile.damage_type is not DamageType.CRUSHING or not hit.locations:
        return False
    return hit.victim.male and part_struck(hit.victim, hit.locations[0]) == "groin"
