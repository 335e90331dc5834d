"""The exact odds of the injury from several hits at once, such as a burst or fragments."""

from collections.abc import Callable
from functools import lru_cache

from fracas.core.chance import Chance
from fracas.core.distribution import Distribution, sums_of_draws
from fracas.core.enumerator import Enumerator
from fracas.core.shortcuts import odds_shortcut_for, shortcut_for
from fracas.games.gurps.attack.area import apply_area_injury
from fracas.games.gurps.attack.hit import FRAGMENT, CrippledPart, Injury, KnockdownResult, LandedHit
from fracas.games.gurps.attack.injury import after_losing_hp, knockdown, lose_hp
from fracas.games.gurps.attack.multiple_hits import (
    fragments_that_hit,
    resolve_critical_hits,
    resolve_fragments,
    resolve_hit_anywhere,
    resolve_hits,
)
from fracas.games.gurps.attack.whole_hit import resolve_hit
from fracas.games.gurps.limbs import LEG, SHIELD_ARM, WEAPON_ARM, role
from fracas.games.gurps.shortcuts.reads import all_reads, reads_crippling
from fracas.games.gurps.shortcuts.reduced_victim import LIMB_LOCATIONS
from fracas.games.gurps.state import (
    CERTAIN_DEATH,
    HP,
    GurpsCombatant,
)
from fracas.games.gurps.weapons.damage_line import DamageType
from fracas.games.gurps.weapons.profile import WeaponProfile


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


@odds_shortcut_for(resolve_fragments)
def _fragment_odds(
    hit: LandedHit, range_penalty: int, standing: bool, enumerator: Enumerator
) -> Distribution[Injury] | None:
    """Each total is found once, and not once for each number of fragments that can give it."""
    if not _packs(hit):
        return None
    counts = enumerator.outcomes(fragments_that_hit, hit, range_penalty, standing)
    return _odds_of_hits(hit, counts, enumerator)


def _forget_for(hit: LandedHit) -> Callable[[Injury], Injury]:
    if hit.victim.character_traits.outlives_certain_death:
        return _forget_nothing
    return _forget_details(
        hit.victim.hp, _limbs_matter(hit) or hit.victim.known_traits.derived(reads_crippling)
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
    return not (profile.does_more_on_a_hit or profile.weapon.known_traits.derived(reads_crippling))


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
    limbs = tuple(CrippledPart(LIMB_LOCATIONS[limb]) for limb, bit in _LIMB_BITS.items() if packed & bit)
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


_STEPS_PER_INJURY = 0.75


@odds_shortcut_for(apply_area_injury)
def _odds_after_injury(
    victim: GurpsCombatant, injury: Injury, enumerator: Enumerator
) -> Distribution[GurpsCombatant] | None:
    """What follows a loss of HP reads only whether any were lost, so it is worked out once for all totals."""
    traits = victim.sheet.character_traits
    if injury.fp or traits.having["after_injury"] or victim.sheet.known_traits.derived(all_reads).anything:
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
