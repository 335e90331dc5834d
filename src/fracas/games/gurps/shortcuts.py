"""Quicker ways to the same answers. Every key that leaves something out is built here."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache, partial
from operator import add
from random import Random
from typing import NamedTuple

from fracas.core.chance import Chance, RandomChance
from fracas.core.combatant import IN_HAND, Combatant, Condition
from fracas.core.data_traits.definition import Among
from fracas.core.data_traits.schema import Recipient
from fracas.core.data_traits.vocabulary import REACTION, ConditionTest
from fracas.core.distribution import Distribution, GroupedMixture, sums_of_draws
from fracas.core.effects import SetValue
from fracas.core.enumerator import Enumerator
from fracas.core.frozen import Tally
from fracas.core.game import VictimProjection
from fracas.core.outcome import VictimPart, VictimResult
from fracas.core.shortcuts import distribution_shortcut_for, odds_shortcut_for, shortcut_for
from fracas.core.trait_registry import TraitRegistry
from fracas.games.gurps.attack.action import Attack
from fracas.games.gurps.attack.aim import DeclaredAttack
from fracas.games.gurps.attack.area import apply_area_injury, victim_parts
from fracas.games.gurps.attack.critical_hits import NO_SIDE_EFFECTS, SideEffects
from fracas.games.gurps.attack.effects import IncomingAttack, TurnTiming, incoming_attack
from fracas.games.gurps.attack.hit import FRAGMENT, CrippledPart, Injury, KnockdownResult, LandedHit
from fracas.games.gurps.attack.injury import after_losing_hp, death_thresholds, knock_back, knockdown, lose_hp
from fracas.games.gurps.attack.manner import PLAIN
from fracas.games.gurps.attack.multiple_hits import (
    fragments_that_hit,
    resolve_critical_hits,
    resolve_fragments,
    resolve_hit_anywhere,
    resolve_hits,
)
from fracas.games.gurps.attack.roll import (
    AttackOnTarget,
    AttackRoll,
    Blows,
    LandedBlow,
    defend_against_blow,
    injury_from_blow,
    resolve_blow,
    resolve_blows,
    resolve_target,
    roll_injury,
    suffer,
)
from fracas.games.gurps.attack.whole_hit import resolve_hit
from fracas.games.gurps.limbs import CRIPPLED, DISABLED, LEG, SEVERED, SHIELD_ARM, WEAPON_ARM, role
from fracas.games.gurps.maneuvers import BLOCKED, NO_DEFENSE, PARRIED, RESTING, without_counters
from fracas.games.gurps.map.exposure import LandedArea
from fracas.games.gurps.postures import STANDING, posture
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.state import (
    CERTAIN_DEATH,
    DEAD,
    DEFEATS,
    FP,
    HP,
    IRRELEVANT_TO_TARGETS,
    UNCONSCIOUS,
    USE_RETREAT,
    GurpsCombatant,
    GurpsFight,
    armed_with,
    can_act,
    can_defend,
    can_retreat,
    defeated,
    reeling,
    shots_left,
    step,
    tired,
)
from fracas.games.gurps.traits.groups import conditions_of
from fracas.games.gurps.traits.hooks import PRONE, GurpsCondition, GurpsTrait
from fracas.games.gurps.traits.protection import ABLATED
from fracas.games.gurps.traits.vocabulary import READ_BEFORE_DEFENSE, TESTS
from fracas.games.gurps.weapons.damage_line import DamageType
from fracas.games.gurps.weapons.profile import WeaponProfile

# What the traits in play read


class _Reads(NamedTuple):
    """What some traits read, or may read, besides sheets and the weapon."""

    anything: bool
    """Whether one is a class that has not declared that it reads no combatant."""
    attacker: bool
    """Whether a victim's part reads the attacker's place or conditions."""
    timing: bool
    conditions: frozenset[str]
    """Those that a trait tests for."""


def _reads(traits: Iterable[type[GurpsTrait]]) -> _Reads:
    anything = attacker = timing = False
    conditions: set[str] = set()
    for trait in traits:
        hooked = trait.overrides("modifier") or trait.overrides("inflicts")
        anything |= hooked and trait.reads_combatants
        timing |= trait.overrides("inflicts")
        if issubclass(trait, GurpsCondition):
            attacker |= trait.overrides("inflicts") or _modifies(trait, ("damage", "damage_per_die"))
        if definition := trait.definition:
            timing |= bool(definition.inflicts or definition.each_turn or definition.per)
            for test, wanted in (pair for clause in definition.clauses for pair in clause.when.items()):
                attacker |= test in (TESTS["yards"], TESTS["attacker_has"], TESTS["owner_has"])
                timing |= test is TESTS["target_has_acted"]
                if isinstance(test, ConditionTest) and isinstance(wanted, Among):
                    conditions |= wanted.wanted | wanted.barred
    return _Reads(anything, attacker or anything, timing or anything, frozenset(conditions))


def _modifies(trait: type[GurpsTrait], names: Collection[str]) -> bool:
    if trait.definition:
        return any(name in names for clause in trait.definition.clauses for name in clause.modifiers)
    return trait.overrides("modifier") and (
        trait.modifies is None or any(name in names for name in trait.modifies)
    )


def _all_reads(registry: TraitRegistry) -> _Reads:
    return _reads(each for each in registry.all() if issubclass(each, GurpsTrait))


# One victim's part


_NO_TIMING = TurnTiming()


@shortcut_for(incoming_attack)
def _bare_incoming_attack(
    fight: GurpsFight, declared: DeclaredAttack, victim: str, chance: Chance
) -> IncomingAttack:
    """It leaves out the attacker's state and the time if no trait reads them, so more parts merge."""
    attacker = declared.attacker
    reads = attacker.sheet.known_traits.derived(_all_reads)
    if not reads.attacker:
        attacker = Combatant(attacker.name, attacker.side, attacker.sheet)
    timed = reads.timing or declared.profile.reads_time
    timing = incoming_attack(fight, declared, victim, chance).timing if timed else _NO_TIMING
    return IncomingAttack(
        attacker, declared.profile, fight.setting.ground, declared.aimed_location, declared.used, timing
    )


@shortcut_for(victim_parts)
def _remembered_parts(
    fight: GurpsFight,
    declared: DeclaredAttack,
    area: LandedArea,
    spared: tuple[str, ...],
    contact: str | None,
    chance: Chance,
) -> tuple[VictimPart, ...]:
    """Most samples of one attack land on the same spot. Exact odds must count the work each time."""
    given = fight, declared, area, spared, contact
    return _recent_parts(*given, _NO_DICE) if type(chance) is RandomChance else victim_parts(*given, chance)


_recent_parts = lru_cache(maxsize=32)(victim_parts)
_NO_DICE = RandomChance(Random(0))


@shortcut_for(resolve_hits)
def _convolved_hits(hit: LandedHit, count: int, chance: Chance) -> Injury:
    """Exact odds roll each knockdown with its hit. Counting the rolls due takes far more states."""
    if not isinstance(chance, Enumerator):
        return resolve_hit_anywhere(hit, chance) if count == 1 else resolve_hits(hit, count, chance)
    if count == 1 and hit.locations:
        return chance.stage(resolve_hit, hit, forget=_forget_for(hit))
    if _packs(hit):
        return chance.branch(_odds_of_hits, hit, Distribution.certain(count))
    return chance.summed(count, Injury.plus, _hit_and_knockdown, hit, forget=_forget_for(hit))


@shortcut_for(resolve_critical_hits)
def _convolved_critical_hits(first: LandedHit, other: LandedHit, others: int, chance: Chance) -> Injury:
    if not (others and isinstance(chance, Enumerator)):
        return resolve_critical_hits(first, other, others, chance)
    return chance.branch(_critical_burst_odds, first, other, others)


def _critical_burst_odds(
    first: LandedHit, other: LandedHit, others: int, enumerator: Enumerator
) -> Distribution[Injury]:
    one = enumerator.outcomes(_hit_and_knockdown, first, forget=_forget_for(first))
    rest = enumerator.outcomes(resolve_hits, other, others)
    enumerator.spend_on_sums(2 * len(one) * len(rest), one.total * rest.total)
    return one.combined(rest, Injury.plus).map(_forget_for(first))


@shortcut_for(roll_injury)
def _injury_that_odds_read(
    hit: LandedHit, count: int, on_table: bool, chance: Chance
) -> tuple[Injury, SideEffects]:
    """Shock changes no odds until its victim attacks, and a dropped weapon changes only a parry."""
    injury, effects = roll_injury(hit, count, on_table, chance)
    if effects == NO_SIDE_EFFECTS or not isinstance(chance, Enumerator) or hit.victim.name == hit.attacker:
        return injury, effects
    drops = effects.drops and (hit.profile.melee or hit.victim.has_shield)
    return injury, effects._replace(doubles_shock=False, drops=drops)


@shortcut_for(resolve_blows)
def _mixed_blows(
    victim: GurpsCombatant, incoming: AttackOnTarget, rolls: tuple[AttackRoll, ...], chance: Chance
) -> tuple[GurpsCombatant, int]:
    """Exact odds merge the victim's states between blows."""
    if not isinstance(chance, Enumerator) or victim.name == incoming.attack.attacker.name:
        return resolve_blows(victim, incoming, rolls, chance)
    return chance.branch(_odds_of_blows, victim, incoming, rolls)


def _odds_of_blows(
    victim: GurpsCombatant, incoming: AttackOnTarget, rolls: tuple[AttackRoll, ...], enumerator: Enumerator
) -> Distribution[tuple[GurpsCombatant, int]]:
    def after(
        state: tuple[GurpsCombatant, int], roll: AttackRoll
    ) -> Distribution[tuple[GurpsCombatant, int]]:
        struck, hits = state
        if struck.has(DEAD):
            return Distribution.certain(state)
        blow = enumerator.outcomes(resolve_blow, struck, incoming, roll, forget=_reduce_struck)
        return blow.map(lambda result: (result[0], hits + result[1])) if hits else blow

    states = Distribution.certain((victim, 0))
    for roll in rolls:
        states = enumerator.mixed(states, partial(after, roll=roll))
    return states


def _reduce_struck(result: tuple[GurpsCombatant, int]) -> tuple[GurpsCombatant, int]:
    return _reduce(result[0]), result[1]


@odds_shortcut_for(resolve_fragments)
def _fragment_odds(
    hit: LandedHit, range_penalty: int, standing: bool, enumerator: Enumerator
) -> Distribution[Injury] | None:
    """Each total is found once, and not once for each number of fragments that can give it."""
    if not _packs(hit):
        return None
    counts = enumerator.outcomes(fragments_that_hit, hit, range_penalty, standing)
    return _odds_of_hits(hit, counts, enumerator)


_STEPS_PER_INJURY = 0.75


@odds_shortcut_for(apply_area_injury)
def _odds_after_injury(
    victim: GurpsCombatant, injury: Injury, enumerator: Enumerator
) -> Distribution[GurpsCombatant] | None:
    """What follows a loss of HP reads only whether any were lost, so it is worked out once for all totals."""
    traits = victim.sheet.character_traits
    if injury.fp or traits.having["after_injury"] or victim.sheet.known_traits.derived(_all_reads).anything:
        return None
    enumerator.spend(_STEPS_PER_INJURY)
    hurt, checks = lose_hp(victim, injury.hp, injury.counters, enumerator)
    if checks is None:
        return Distribution.certain(hurt)
    others = victim.harm.without(HP)
    before, after = victim.with_tallies(others, victim.values), hurt.with_tallies(others, hurt.values)
    results = enumerator.outcomes(
        after_losing_hp, before, after, Injury(min(injury.hp, 1), *injury[1:]), checks
    )
    return results.map(lambda each: each.with_tallies(hurt.harm, each.values))


def _forget_for(hit: LandedHit) -> Callable[[Injury], Injury]:
    if hit.victim.character_traits.outlives_certain_death:
        return _forget_nothing
    return _forget_details(
        hit.victim.hp, _limbs_matter(hit) or hit.victim.known_traits.derived(_reads_crippling)
    )


def _forget_nothing(injury: Injury) -> Injury:
    return injury


def _hit_and_knockdown(hit: LandedHit, chance: Chance) -> Injury:
    injury = resolve_hit_anywhere(hit, chance)
    if not injury.knockdowns:
        return injury
    worst = chance.stage(knockdown, hit.victim, injury.knockdowns, KnockdownResult.NONE)
    return injury._replace(knockdowns=(), worst_knockdown=worst)


_A_LEG = (CrippledPart("leg"),)


def _limbs_matter(hit: LandedHit) -> bool:
    """Whether more attacks depend on crippling, beyond the fall that a leg causes."""
    shielded = hit.victim.has_shield and not hit.large_area and hit.roll != FRAGMENT
    return shielded or hit.profile.melee or hit.victim.name == hit.attacker


def _reads_crippling(registry: TraitRegistry) -> bool:
    return registry.derived(_all_reads).anything or registry.matters_to_target(CRIPPLED)


@lru_cache(maxsize=512)
def _forget_details(full_hp: int, keep_crippling: bool) -> Callable[[Injury], Injury]:
    """No odds depend on a knockdown before certain death, nor on crippling that nothing reads."""

    def forget(injury: Injury) -> Injury:
        hp, fp, knockdowns, knockback, afflictions, crippled, worst, counters = injury
        if hp >= CERTAIN_DEATH * full_hp:
            return Injury(hp, fp, (), knockback, afflictions, counters=counters)
        if keep_crippling or not crippled:
            return injury
        falls = _A_LEG if any(role(part.location) == LEG for part in crippled) else ()
        return Injury(hp, fp, knockdowns, knockback, afflictions, falls, worst, counters)

    return forget


# Fragments and bullets have the most totals, and whole numbers add up several times faster than tuples.
# The low bits hold the worst knockdown and the crippled limbs, which add up as a union. The rest hold HP.

_KNOCKDOWN_BITS = {
    KnockdownResult.NONE: 0b00,
    KnockdownResult.STUNNED: 0b01,
    KnockdownResult.UNCONSCIOUS: 0b11,
}
_BY_BITS = {bits: result for result, bits in _KNOCKDOWN_BITS.items()}
_LIMB_BITS = {LEG: 0b100, WEAPON_ARM: 0b1000, SHIELD_ARM: 0b10000}
_LIMB_LOCATIONS = {LEG: "leg", WEAPON_ARM: "arm", SHIELD_ARM: "shield arm"}
_HP_SHIFT, _LOW_BITS = 5, 0b11111
_MOST_HITS_MULTIPLIED, _MOST_HP_MULTIPLIED = 8, 200
"""Beyond these, `sums_of_draws` has very long numbers, and to add one hit at a time is safer."""


def _packs(hit: LandedHit) -> bool:
    """A trait that adds to a wound needs more than HP and the knockdown."""
    return _costs_only_hp(hit.profile) and not hit.victim.character_traits.having["after_wound"]


@lru_cache(maxsize=256)
def _costs_only_hp(profile: WeaponProfile) -> bool:
    damage = profile.damage
    if damage is None or damage.knockback or damage.type is DamageType.FATIGUE or profile.resistible:
        return False
    return not (profile.does_more_on_a_hit or profile.weapon.known_traits.derived(_reads_crippling))


def _packed_hit(hit: LandedHit, chance: Chance) -> int:
    injury = _hit_and_knockdown(hit, chance)
    packed = injury.hp << _HP_SHIFT | _KNOCKDOWN_BITS[injury.worst_knockdown]
    for part in injury.crippled:
        packed |= _LIMB_BITS.get(role(part.location), 0)
    return packed


def _odds_of_hits(hit: LandedHit, counts: Distribution[int], enumerator: Enumerator) -> Distribution[Injury]:
    """The total injury from a number of equal hits, where `counts` has the chance of each number."""
    forget, most = _forget_packed_for(hit), max(counts.weights)
    if not most:
        return Distribution.certain(Injury())
    one = enumerator.outcomes(_packed_hit, hit, forget=forget)
    if most > _MOST_HITS_MULTIPLIED or max(one.weights) >> _HP_SHIFT > _MOST_HP_MULTIPLIED:

        def totals(count: int) -> Distribution[int]:
            return enumerator.sum_of(count, _add_packed, one, forget) if count else Distribution.certain(0)

        return enumerator.mixed(counts, totals).map(_unpacked)
    draws = {count: weight * one.total ** (most - count) for count, weight in counts.weights.items()}
    sums = _packed_sums(one, draws)
    enumerator.spend_on_sums(len(sums) * (2 + most), one.total**most)
    return Distribution.of((forget(packed), weight) for packed, weight in sums.items()).map(_unpacked)


def _packed_sums(one: Distribution[int], draws: dict[int, int]) -> dict[int, int]:
    """A total has only some low bits if every hit has only those, so each such set is one sum of HP."""
    unions = {0}
    for bits in {packed & _LOW_BITS for packed in one.weights}:
        unions |= {bits | each for each in unions}
    exactly: dict[int, dict[int, int]] = {}
    for bits in sorted(unions):
        within = Distribution.of(
            (packed >> _HP_SHIFT, weight)
            for packed, weight in one.weights.items()
            if not packed & _LOW_BITS & ~bits
        )
        found = sums_of_draws(within.weights, draws)
        for fewer, counted in exactly.items():
            for hp, weight in () if fewer & ~bits else counted.items():
                found[hp] -= weight
        exactly[bits] = {hp: weight for hp, weight in found.items() if weight}
    return {hp << _HP_SHIFT | bits: n for bits, found in exactly.items() for hp, n in found.items()}


def _add_packed(one: int, other: int) -> int:
    return one + other - (one & other & _LOW_BITS)


@lru_cache(maxsize=4096)
def _unpacked(packed: int) -> Injury:
    limbs = tuple(CrippledPart(_LIMB_LOCATIONS[limb]) for limb, bit in _LIMB_BITS.items() if packed & bit)
    return Injury(packed >> _HP_SHIFT, crippled=limbs, worst_knockdown=_BY_BITS[packed & 0b11])


def _forget_packed_for(hit: LandedHit) -> Callable[[int], int]:
    return _forget_packed_details(hit.victim.hp, _limbs_matter(hit))


@lru_cache(maxsize=512)
def _forget_packed_details(full_hp: int, limbs_matter: bool) -> Callable[[int], int]:
    certain_death = CERTAIN_DEATH * full_hp << _HP_SHIFT
    arms = _LIMB_BITS[WEAPON_ARM] | _LIMB_BITS[SHIELD_ARM]
    # Someone who is knocked down has fallen already, so a leg then adds nothing.
    kept = (-1, -1) if limbs_matter else (~arms, ~(arms | _LIMB_BITS[LEG]))
    return lambda packed: packed & (~_LOW_BITS if packed >= certain_death else kept[packed & 1])


# A target has many amounts of lost HP, and a blow has many more, but the rules tell few of them apart.
# So the target's HP are kept beside it as plain numbers, and a rule runs once for all those that are alike.

_Amounts = dict[int, int]
"""The weight of each amount of HP lost."""
_Struck = tuple[GurpsCombatant, int]
"""A target that has lost no HP, and the hits that it has taken."""
_HOOKS_THAT_READ_HP = ("death_risk", "after_injury", "after_wound", "can_be_crippled", "reeling")
_SUMS_PER_GROUP = 12


@distribution_shortcut_for(resolve_target)
def _odds_of_target(
    victims: Distribution[GurpsCombatant], blows: Blows, enumerator: Enumerator
) -> Distribution[VictimResult] | None:
    victim, attack = next(iter(victims.weights)), blows.incoming.attack
    if blows.feint or victim.name == attack.attacker.name or _reads_exact_hp(victim.sheet, attack.profile):
        return None
    struck = enumerator.cached(_after_blows, tuple(victims.weights.items()), blows.incoming, blows.rolls)
    enumerator.spend(sum(map(len, struck.values())) / 6)
    return Distribution(
        {
            VictimResult(_with_hp_lost(victim, hp), hits): weight
            for (victim, hits), amounts in struck.items()
            for hp, weight in amounts.items()
        }
    )


def _reads_exact_hp(sheet: Sheet, profile: WeaponProfile) -> bool:
    traits = sheet.character_traits
    hooked = any(traits.having[hook] for hook in _HOOKS_THAT_READ_HP)
    # A reaction can cost HP, and so can the loss of FP.
    return (
        hooked
        or REACTION in traits.uses
        or _costs_fp(profile)
        or sheet.known_traits.derived(_all_reads).anything
    )


def _costs_fp(profile: WeaponProfile | None) -> bool:
    return profile is not None and (
        profile.damage_type is DamageType.FATIGUE or _costs_fp(profile.follow_up) or _costs_fp(profile.linked)
    )


def _after_blows(
    victims: tuple[tuple[GurpsCombatant, int], ...],
    incoming: AttackOnTarget,
    rolls: tuple[AttackRoll, ...],
    enumerator: Enumerator,
) -> dict[_Struck, _Amounts]:
    """Attacks that begin with the same rolls share the work on those."""
    if rolls:
        before = enumerator.cached(_after_blows, victims, incoming, rolls[:-1])
        defended = _after_defenses(before, incoming, rolls[-1], enumerator)
        return _after_consequences(_after_injuries(defended, enumerator), incoming, enumerator)
    struck = GroupedMixture[_Struck]()
    enumerator.spend(len(victims) / 6)
    for victim, weight in victims:
        struck.add((_with_hp_lost(victim, 0), 0), {victim.harm[HP]: weight})
    return struck.groups()


def _after_defenses(
    struck: dict[_Struck, _Amounts], incoming: AttackOnTarget, roll: AttackRoll, enumerator: Enumerator
) -> dict[tuple[_Struck, LandedBlow | None], _Amounts]:
    defended = GroupedMixture[tuple[_Struck, LandedBlow | None]]()
    for (victim, hits), amounts in struck.items():
        if victim.has(DEAD):
            defended.add(((victim, hits), None), amounts)
            continue
        for hp, alike in _grouped(amounts, partial(_hp_for_defense, victim.sheet, RESTING in victim.values)):
            results = enumerator.outcomes(defend_against_blow, _with_hp_lost(victim, hp), incoming, roll)
            enumerator.spend_on_sums(len(results) * (_SUMS_PER_GROUP + len(alike)), max(alike.values()))
            for (after, landed), weight in results.weights.items():
                key = (_with_hp_lost(after, 0), hits + (landed.hits if landed else 0)), landed
                defended.add(key, alike, weight, results.total)
    return defended.groups()


@lru_cache(maxsize=4096)
def _hp_for_defense(sheet: Sheet, resting: bool, lost: int) -> int:
    """A defense reads only whether the target is reeling, unless it must also roll to stay conscious."""
    return lost if resting else sheet.hp * reeling(_with_hp_lost(Combatant("", "", sheet), lost))


def _after_injuries(
    defended: dict[tuple[_Struck, LandedBlow | None], _Amounts], enumerator: Enumerator
) -> dict[tuple[_Struck, Injury, SideEffects], _Amounts]:
    """The amounts include the injury. Its own HP are replaced by a figure with the same consequences."""
    injured = GroupedMixture[tuple[_Struck, Injury, SideEffects]]()
    for (struck, landed), amounts in enumerator.tracked(defended.items()):
        if landed is None:
            injured.add((struck, Injury(), NO_SIDE_EFFECTS), amounts)
            continue
        sheet = landed.hit.victim
        injuries, total = enumerator.cached(_grouped_injuries, landed)
        for passed, before in _grouped(amounts, partial(death_thresholds, sheet)):
            alike = partial(_hp_for_consequences, sheet, passed)
            for (injury, effects), more in injuries.items():
                after = Distribution(before).combined(Distribution(more), add).weights
                enumerator.spend_on_sums(_SUMS_PER_GROUP + len(before) * len(more) // 2, max(after.values()))
                for hp, part in _grouped(after, alike) if injury.hp else [(0, after)]:
                    injured.add((struck, injury._replace(hp=hp), effects), part, 1, total)
    return injured.groups()


def _hp_for_consequences(sheet: Sheet, thresholds_passed: int, lost: int) -> int:
    """An injury that brings an unhurt target as many rolls against death, or as certain a death."""
    if lost >= CERTAIN_DEATH * sheet.hp:
        return CERTAIN_DEATH * sheet.hp
    return (1 + death_thresholds(sheet, lost) - thresholds_passed) * sheet.hp


def _grouped_injuries(
    landed: LandedBlow, enumerator: Enumerator
) -> tuple[dict[tuple[Injury, SideEffects], _Amounts], int]:
    """The amounts of HP that go with each kind of injury, and their total weight. A kind has 1 HP or none."""
    injuries = enumerator.outcomes(injury_from_blow, landed)
    keeps_names = landed.hit.victim.known_traits.derived(_reads_lost_limbs)
    kinds = GroupedMixture[tuple[Injury, SideEffects]]()
    for (injury, effects), weight in injuries.weights.items():
        kind = injury._replace(hp=min(injury.hp, 1))
        kinds.add((kind, effects) if keeps_names else _with_limbs_by_role(kind, effects), {injury.hp: weight})
    return kinds.groups(), injuries.total


def _reads_lost_limbs(registry: TraitRegistry) -> bool:
    return any(map(registry.matters_to_target, (CRIPPLED, DISABLED, SEVERED)))


def _with_limbs_by_role(injury: Injury, effects: SideEffects) -> tuple[Injury, SideEffects]:
    """Later attacks read only what a useless part was needed for."""
    limbs = (_LIMB_LOCATIONS.get(role(part.location)) for part in injury.crippled)
    return (
        injury._replace(crippled=tuple(CrippledPart(each) for each in limbs if each)),
        effects._replace(disables=effects.disables and _LIMB_LOCATIONS.get(role(effects.disables))),
    )


def _after_consequences(
    injured: dict[tuple[_Struck, Injury, SideEffects], _Amounts],
    incoming: AttackOnTarget,
    enumerator: Enumerator,
) -> dict[_Struck, _Amounts]:
    struck, attack = GroupedMixture[_Struck](), incoming.attack
    for ((victim, hits), injury, effects), amounts in enumerator.tracked(injured.items()):
        if yards := injury.knockback:
            victim = knock_back(victim, attack.ground, incoming.threat.away, yards, enumerator)
        # The place is left out, so that the same rolls serve wherever the target has been pushed.
        given = victim._replace(at=None), attack.attacker.name, injury._replace(knockback=0), effects
        results = enumerator.outcomes(suffer, *given, forget=_reduce_without_hp)
        enumerator.spend_on_sums(len(results) * (_SUMS_PER_GROUP + len(amounts)), max(amounts.values()))
        for after, weight in results.weights.items():
            struck.add((after._replace(at=victim.at), hits), amounts, weight, results.total)
    return struck.groups()


def _reduce_without_hp(victim: GurpsCombatant) -> GurpsCombatant:
    return _with_hp_lost(_reduce(victim), 0)


def _with_hp_lost(victim: GurpsCombatant, hp: int) -> GurpsCombatant:
    return victim.with_tallies(victim.harm.set(HP, hp), victim.values)


def _grouped(amounts: _Amounts, key: Callable[[int], int]) -> Iterable[tuple[int, _Amounts]]:
    groups: dict[int, _Amounts] = defaultdict(dict)
    for hp, weight in amounts.items():
        groups[key(hp)][hp] = weight
    return groups.items()


# Repeated attacks


def reduce_victim(victim: GurpsCombatant) -> GurpsCombatant:
    """Its own turn comes before the next attack, and gives it back its parries and its block."""
    return _reduce(without_counters(victim, (PARRIED, BLOCKED)))


def _reduce(victim: GurpsCombatant) -> GurpsCombatant:
    registry = victim.sheet.known_traits
    if registry.derived(_all_reads).anything:
        return victim
    values = victim.values
    for counter in IRRELEVANT_TO_TARGETS:
        values = values.without(counter)
    if IN_HAND in values and defeated(victim):
        values = values.without(IN_HAND)
    irrelevant = registry.derived(_irrelevant_conditions)
    # A useless arm hinders a parry or a block.
    kept = [
        each
        for each in victim.conditions
        if each.name not in irrelevant or role(each.detail) in (WEAPON_ARM, SHIELD_ARM)
    ]
    return victim._replace(conditions=tuple(kept), values=values)


def _irrelevant_conditions(registry: TraitRegistry) -> frozenset[str]:
    return frozenset(name for name in registry.of(GurpsCondition) if not registry.matters_to_target(name))


def harm_read_by_attacker(attacker: GurpsCombatant, attack: Attack) -> Tally:
    """A plain attack with an area reads its maker's injury only for how far it can move."""
    sheet, profile = attacker.sheet, armed_with(attacker, attack.weapon)
    if profile is None or profile.shape is None or attack.manner != PLAIN or RESTING in attacker.values:
        return attacker.harm
    # Paying FP can cost HP, and a trait that is used may ask what is left.
    if profile.weapon.spell or profile.enhancements.all or sheet.character_traits.uses:
        return attacker.harm
    return attacker.harm.set(HP, reeling(attacker) * (sheet.hp + 1))


def victim_projection(fight: GurpsFight, attack: Attack) -> VictimProjection | None:
    attacker = fight.combatants[attack.attacker]
    sheets = tuple(each.sheet for each in fight.combatants.values())
    dropped = _dropped_conditions(attacker.sheet, sheets)
    if dropped is None:
        return None
    profile = armed_with(attacker, attack.weapon)
    if profile is None or shots_left(attacker, profile) == 0 or not can_act(attacker):
        return _while_not_attacking
    if profile.weapon.duration and attacker.sheet.known_traits.derived(_all_reads).attacker:
        # Its area strikes the others as they wait, and a trait may then read the attacker.
        return None
    shape = profile.shape
    return _Projection(dropped, bool(shape and shape.bodies_screen), not (shape or profile.melee))


@lru_cache(maxsize=16)
def _dropped_conditions(attacker: Sheet, sheets: tuple[Sheet, ...]) -> frozenset[str] | None:
    """Those that no trait reads before the victim's rolls, or None if victims must stay whole."""
    own = [
        *attacker.character_traits.all,
        *(each for weapon in attacker.profiles for each in weapon.enhancements.all),
    ]
    others = [each for sheet in sheets for each in sheet.character_traits.all]
    conditions = attacker.known_traits.of(GurpsCondition)
    reads = _reads([*map(type, (*own, *others)), *conditions.values()])
    if reads.anything or any(map(_changes_others, own)):
        return None
    unread = (name for name, each in conditions.items() if not _modifies(each, READ_BEFORE_DEFENSE))
    return frozenset(unread) - reads.conditions


def _changes_others(trait: GurpsTrait) -> bool:
    """Whether it can change someone else outside that combatant's own part."""
    definition = trait.definition
    if definition is None or definition.inflicts is None:
        return False
    on = definition.inflicts.on
    return on is Recipient.ALLIES or (
        on is Recipient.TARGET and definition.use in definition.vocabulary.timings
    )


def _while_not_attacking(who: GurpsCombatant) -> GurpsCombatant:
    return Combatant(
        who.name, who.side, who.sheet, conditions=(Condition(UNCONSCIOUS),) if defeated(who) else ()
    )


@dataclass(frozen=True)
class _Projection:
    """It keeps a victim's place, whether it lives, how it can dive or screen, and what traits read."""

    dropped: frozenset[str]
    bodies_screen: bool
    is_a_shot: bool

    def __call__(self, who: GurpsCombatant) -> GurpsCombatant:
        kept = [each._replace(ends=None) for each in who.conditions if each.name not in self.dropped]
        if defeated(who):
            defeats = [each.name for each in who.conditions if each.name in DEFEATS]
            # Any defeat stands for the others, unless a trait tells them apart.
            if all(name in self.dropped for name in defeats):
                kept.append(
                    Condition(
                        DEAD
                        if DEAD in defeats
                        else UNCONSCIOUS
                        if UNCONSCIOUS in self.dropped
                        else defeats[0]
                    )
                )
        elif (self.bodies_screen or self.is_a_shot) and posture(who) is not STANDING:
            kept.append(Condition(PRONE))
        seen = Combatant(who.name, who.side, who.sheet, conditions=tuple(kept), at=who.at)
        if self.bodies_screen and who.values[ABLATED]:
            seen = seen.after(SetValue(ABLATED, who.values[ABLATED]))
        if not can_defend(who):
            if not can_defend(seen):
                return seen
            if NO_DEFENSE in who.values:
                return seen.after(SetValue(NO_DEFENSE, 1))
            helpless = next(each.name for each in conditions_of(who).all if each.prevents_defense)
            return seen._replace(conditions=(*kept, Condition(helpless)))
        if who.sheet.retreats and not can_retreat(who):
            seen = seen.after(USE_RETREAT)
        return seen if step(seen) == step(who) else seen._replace(harm=_slowing_harm(who))


def _slowing_harm(who: GurpsCombatant) -> Tally:
    """One amount of harm that stands for all those that slow it as much."""
    return Tally().set(HP, reeling(who) * (who.sheet.hp + 1)).set(FP, tired(who) * who.sheet.full_fp)
