"""The exact odds of what blows and shots do to their target."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from operator import add

from fracas.core.chance import Chance
from fracas.core.combatant import Combatant
from fracas.core.data_traits.vocabulary import REACTION
from fracas.core.distribution import Distribution, GroupedMixture
from fracas.core.enumerator import Enumerator
from fracas.core.outcome import VictimResult
from fracas.core.shortcuts import distribution_shortcut_for, shortcut_for
from fracas.games.gurps.attack.critical_hits import NO_SIDE_EFFECTS, SideEffects
from fracas.games.gurps.attack.hit import CrippledPart, Injury, LandedHit
from fracas.games.gurps.attack.injury import death_thresholds, knock_back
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
from fracas.games.gurps.limbs import role
from fracas.games.gurps.maneuvers import RESTING
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.shortcuts.reads import (
    all_reads,
    reads_lost_limbs,
)
from fracas.games.gurps.shortcuts.reduced_victim import LIMB_LOCATIONS, without_unread
from fracas.games.gurps.state import (
    CERTAIN_DEATH,
    DEAD,
    HP,
    GurpsCombatant,
    reeling,
)
from fracas.games.gurps.weapons.damage_line import DamageType
from fracas.games.gurps.weapons.profile import WeaponProfile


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
    return without_unread(result[0]), result[1]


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
        or sheet.known_traits.derived(all_reads).anything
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
    keeps_names = landed.hit.victim.known_traits.derived(reads_lost_limbs)
    kinds = GroupedMixture[tuple[Injury, SideEffects]]()
    for (injury, effects), weight in injuries.weights.items():
        kind = injury._replace(hp=min(injury.hp, 1))
        kinds.add((kind, effects) if keeps_names else _with_limbs_by_role(kind, effects), {injury.hp: weight})
    return kinds.groups(), injuries.total


def _with_limbs_by_role(injury: Injury, effects: SideEffects) -> tuple[Injury, SideEffects]:
    """Later attacks read only what a useless part was needed for."""
    limbs = (LIMB_LOCATIONS.get(role(part.location)) for part in injury.crippled)
    return (
        injury._replace(crippled=tuple(CrippledPart(each) for each in limbs if each)),
        effects._replace(disables=effects.disables and LIMB_LOCATIONS.get(role(effects.disables))),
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
    return _with_hp_lost(without_unread(victim), 0)


def _with_hp_lost(victim: GurpsCombatant, hp: int) -> GurpsCombatant:
    return victim.with_tallies(victim.harm.set(HP, hp), victim.values)


def _grouped(amounts: _Amounts, key: Callable[[int], int]) -> Iterable[tuple[int, _Amounts]]:
    groups: dict[int, _Amounts] = defaultdict(dict)
    for hp, weight in amounts.items():
        groups[key(hp)][hp] = weight
    return groups.items()
