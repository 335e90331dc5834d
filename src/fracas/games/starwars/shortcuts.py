"""Quicker ways to run the rules, for odds and simulation, and every key that they are cached by.

A key keeps all of a combatant, except what a condition, a counter or a hook declares not to matter.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from fracas.core.agenda import with_clock_at
from fracas.core.chance import Chance
from fracas.core.combatant import IN_HAND, AgendaEntry, Combatant, Condition
from fracas.core.data_traits.vocabulary import REACTION
from fracas.core.effects import Effect
from fracas.core.enumerator import Enumerator
from fracas.core.fight import Fight
from fracas.core.frozen import FrozenMap, Tally, interned
from fracas.core.outcome import DeferredHarm, VictimResult
from fracas.core.shortcuts import shortcut_for
from fracas.core.trait_registry import TraitRegistry, conditions_tested_by, tested_conditions
from fracas.core.traits import Trait
from fracas.games.starwars.actions.attack import Attack
from fracas.games.starwars.attack.action import WeaponAttack, why_not_allowed
from fracas.games.starwars.attack.aim import AttackScene, aim
from fracas.games.starwars.attack.damage import hit_effects, suffer_criticals
from fracas.games.starwars.attack.declaration import Declaration
from fracas.games.starwars.attack.pool import TargetView
from fracas.games.starwars.attack.roll import RollResult, roll_and_spend, roll_pool, spend_roll
from fracas.games.starwars.attack.shot import Blow, Shot
from fracas.games.starwars.checks import SILENT
from fracas.games.starwars.crew import CREWED, platform_of
from fracas.games.starwars.criticals.roll import (
    CriticalResult,
    CriticalRolls,
    CriticalRun,
    critical_effects,
    roll_critical,
    roll_criticals,
    take_criticals,
)
from fracas.games.starwars.dice import Pool, PoolRoll, Symbols
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.spending.plans import BEST
from fracas.games.starwars.spending.ranking import Combatants
from fracas.games.starwars.state import (
    Fighter,
    Moment,
    counter_rule,
    defeated,
    harm_left,
    members,
    wounds_to_fell,
)
from fracas.games.starwars.tactics.weapons import usable_attacks
from fracas.games.starwars.terms import Characteristic
from fracas.games.starwars.time.initiative import initiative_roll
from fracas.games.starwars.traits.hooks import (
    PROTECTIVE,
    KnownConditions,
    StarWarsCondition,
    StarWarsTrait,
    Talent,
)
from fracas.games.starwars.traits.parrying import USUAL_PARRY_STRAIN
from fracas.games.starwars.traits.vocabulary import TARGET_ACTED

_NOBODY: Combatants = FrozenMap()
_LATER_ROUND = 2
"""It stands for any round but the first, since no rule tells those apart."""


class _Needs(NamedTuple):
    """What an attack by or on one sheet must know."""

    real_combatants: bool
    """A hook has not declared that it allows shortcuts."""
    turn_order: bool
    hands: bool
    """What it holds can change an attack on it."""
    strain: bool
    """It may choose to suffer strain when it is attacked."""
    characteristics: bool
    """An attack on it may read a lost characteristic other than Brawn, or which injury took it."""


@lru_cache(maxsize=1024)
def _needs(sheet: Sheet) -> _Needs:
    real, turn_order, characteristics = sheet.known_traits.derived(_needs_of_conditions)
    own = [type(each) for each in sheet.all_traits]
    real = real or not all(map(_allows_shortcuts, own))
    protects = any(
        weapon.trait_group.classes or any(each.definition and each.fits_armor for each in weapon.traits)
        for weapon in sheet.weapons
    )
    return _Needs(
        real_combatants=real,
        turn_order=turn_order or any(map(_tests_turn_order, own)),
        hands=sheet.has_defensive_gear or protects or sheet.can_parry,
        strain=sheet.can_parry or bool(sheet.uses),
        characteristics=real or characteristics or any(map(_reads_scores, own)),
    )


def _needs_of_conditions(registry: TraitRegistry) -> tuple[bool, bool, bool]:
    """Anyone may come to have any condition, or meet any trait that tests for one."""
    conditions = registry.of(StarWarsCondition).values()
    lowering = {each.name for each in conditions if each.lowers_characteristic}
    tested = not lowering.isdisjoint(tested_conditions(registry))
    real = not all(map(_allows_shortcuts, conditions))
    return real, any(map(_tests_turn_order, conditions)), tested or any(map(_reads_scores, conditions))


def _allows_shortcuts(trait: type[StarWarsTrait]) -> bool:
    hooks = (trait.modifiers, getattr(trait, "on_check", trait.modifiers))
    return all(hasattr(hook, "allows_shortcuts") for hook in hooks)


def _tests_turn_order(trait: type[Trait]) -> bool:
    return bool(trait.definition and any(TARGET_ACTED in when for when, _ in trait.definition.clauses))


def _reads_scores(trait: type[Trait]) -> bool:
    """Whether an amount that counts while its owner is a target names a characteristic or a skill."""
    definition = trait.definition
    if definition is None:
        return False
    if definition.use == REACTION or (issubclass(trait, StarWarsCondition) and definition.inflicts):
        return True
    protective = (
        each for _, table in definition.clauses for name, each in table.items() if name in PROTECTIVE
    )
    return any(each.score for each in (*protective, *definition.each_turn.values()))


# Keys


class _Key(Combatant[Sheet]):
    """Equal keys are one object, so they compare by identity, which is far quicker to hash."""

    __slots__ = ()
    __hash__ = object.__hash__
    __eq__ = object.__eq__
    __ne__ = object.__ne__


_one_key = interned(_Key)


def attacker_key(attacker: Fighter) -> Fighter:
    """The combatant without what changes no attack by it."""
    name, side, sheet, harm, values, conditions, due, _, _ = attacker
    # An empty tally goes as None, which costs nothing to hash.
    fallen = sheet.count - members(attacker) if harm and sheet.minion else 0
    return _attacker_key(name, side, sheet, fallen, values or None, conditions, due)


def target_key(target: Fighter) -> Fighter:
    """The combatant without what changes no attack on it, up to the roll."""
    name, side, sheet, harm, values, conditions, _, _, _ = target
    fallen = strain = 0
    if harm and sheet.minion:
        fallen = sheet.count - members(target)
    elif harm and sheet.can_parry and defeated(target):
        strain = sheet.thresholds[sheet.strain_track]
    elif harm and sheet.can_parry and harm_left(target, sheet.strain_track) < USUAL_PARRY_STRAIN:
        strain = harm[sheet.strain_track]
    return _target_key(name, side, sheet, fallen, strain, values or None, conditions)


@lru_cache(maxsize=4096)
def _attacker_key(
    name: str,
    side: str,
    sheet: Sheet,
    fallen: int,
    values: Tally | None,
    conditions: tuple[Condition, ...],
    due: tuple[AgendaEntry, ...],
) -> Fighter:
    return _one_key(name, side, sheet, _least_harm(sheet, fallen), _for_attacks(values), conditions, due)


@lru_cache(maxsize=4096)
def _target_key(
    name: str,
    side: str,
    sheet: Sheet,
    fallen: int,
    strain: int,
    values: Tally | None,
    conditions: tuple[Condition, ...],
) -> Fighter:
    """`strain` is only for one who may have too little left to parry. One who is down has none left."""
    harm = Tally().set(sheet.strain_track, strain) or _least_harm(sheet, fallen)
    victim = reduce_victim(Combatant(name, side, sheet, harm, values or Tally(), conditions))
    return _one_key(name, side, sheet, harm, _for_attacks(victim.values), victim.conditions, ())


def _least_harm(sheet: Sheet, fallen: int) -> Tally:
    """A group's wounds matter only for how many of it have fallen."""
    return Tally().set(sheet.wound_track, wounds_to_fell(sheet, fallen))


def _for_attacks(values: Tally | None) -> Tally:
    return Tally({key: n for key, n in (values or {}).items() if counter_rule(key).matters_to_attacker})


def reduce_victim(fighter: Fighter, everyone: tuple[Sheet, ...] = ()) -> Fighter:
    """The combatant without what matters only once it acts. With no sheets given, anyone may attack it."""
    if not fighter.values and not fighter.conditions:
        return fighter
    registry, needs = fighter.sheet.known_traits, _needs(fighter.sheet)
    values, conditions = _victim_state(registry, needs, everyone, fighter.values, fighter.conditions)
    return fighter.with_tallies(fighter.harm, values).with_conditions(conditions, fighter.marks)


def reduce_unless_crewed(fighter: Fighter) -> Fighter:
    """A vehicle with a crew stays whole, because the attacker may be firing its weapons."""
    return fighter if fighter.sheet.vehicle and fighter.has(CREWED) else reduce_victim(fighter)


def reduce_victims(fight: Fight[Sheet]) -> Fight[Sheet]:
    """Reduce all but the attacker and its vehicle, between one attack of a series and the next.

    With everyone known, what no talent of theirs tests for goes too. All later rounds become one.
    """
    everyone = tuple([each.sheet for each in fight.combatants.values()])
    who = fight.turn.who or ""
    attacking = who, platform_of(fight, who).name
    victims = (each for each in fight.combatants.values() if each.name not in attacking)
    fight = fight.put(*(reduce_victim(each, everyone) for each in victims))
    return with_clock_at(fight, _LATER_ROUND) if fight.time > _LATER_ROUND else fight


@lru_cache(maxsize=64)
def _tested_conditions(registry: TraitRegistry, everyone: tuple[Sheet, ...]) -> frozenset[str]:
    """A talent is always on a sheet, while a quality may also come with bare hands or a Force power."""
    if not everyone:
        return tested_conditions(registry)
    held = [type(each) for sheet in everyone for each in sheet.all_traits]
    return conditions_tested_by([*held, *(each for each in registry.all() if not issubclass(each, Talent))])


@lru_cache(maxsize=2048)
def _victim_state(
    registry: TraitRegistry,
    needs: _Needs,
    everyone: tuple[Sheet, ...],
    values: Tally,
    conditions: tuple[Condition, ...],
) -> tuple[Tally, tuple[Condition, ...]]:
    known, tested = registry.derived(KnownConditions), _tested_conditions(registry, everyone)
    counters = Tally({key: n for key, n in values.items() if counter_rule(key).matters_to_target})
    if values[IN_HAND] < 0 and not (needs.hands or needs.real_combatants):
        counters = counters.without(IN_HAND)
    kept = []
    for each in conditions:
        rule = known[each.name]
        if rule.lowers_characteristic and not needs.characteristics:
            # Only lost Brawn changes soak, and it is alike whichever injury took it.
            alike = next(name for name, other in known.items() if other.lowers_characteristic)
            kept += [each._replace(name=alike)] if each.detail == Characteristic.BRAWN else []
        elif rule.matters_to_target or each.name in tested or (rule.stops_strain and needs.strain):
            kept.append(each)
    return counters, tuple(sorted(kept, key=lambda each: each.name))


def _reduce_defeated(fighter: Fighter) -> Fighter:
    """Only its harm, its marks and what keeps it down, for one whose defeat ends the question."""
    known = fighter.sheet.known_conditions
    kept = [
        each for each in fighter.conditions if known[each.name].defeats or known[each.name].halves_thresholds
    ]
    return fighter._replace(values=Tally(), conditions=tuple(kept), due=())


def _view_key(view: TargetView) -> TargetView:
    target, distance, cover, zone, ally = view
    return tuple.__new__(TargetView, (target_key(target), distance, cover, zone, ally and target_key(ally)))


# Before the roll

_initiative_roll = lru_cache(maxsize=1024)(initiative_roll)
_why_not_allowed = lru_cache(maxsize=4096)(why_not_allowed)
_usable_attacks = lru_cache(maxsize=4096)(usable_attacks)
_aim = lru_cache(maxsize=4096)(aim)


@shortcut_for(initiative_roll)
def _cached_initiative_roll(fighter: Fighter, ambush: int, chance: Chance) -> PoolRoll:
    return _initiative_roll(fighter, ambush, SILENT)


@shortcut_for(why_not_allowed)
def _cached_refusal(
    attack: WeaponAttack, attacker: Fighter, distances: tuple[int, ...], chance: Chance
) -> str | None:
    return _why_not_allowed(attack, attacker_key(attacker), distances, SILENT)


@shortcut_for(usable_attacks)
def _cached_attacks(
    who: str, holder: Fighter, target: str, victim: Sheet, distance: int, chance: Chance
) -> tuple[Attack, ...]:
    return _usable_attacks(who, attacker_key(holder), target, victim, distance, SILENT)


@shortcut_for(aim)
def _cached_aim(attack: Declaration, scene: AttackScene, chance: Chance) -> tuple[Pool, Shot]:
    attacker, weapon, view, others, caught, rules, now, waiting, used, reactions, vehicle, circumstances = (
        scene
    )
    everyone = [attacker, view.target]
    if others or caught or view.ally:
        everyone += [*(each.target for each in others), *caught, *filter(None, [view.ally])]
        others, caught = tuple(map(_view_key, others)), tuple(map(target_key, caught))
    if vehicle:
        everyone.append(vehicle)
        vehicle = attacker_key(vehicle)
    turn_order = False
    for each in everyone:
        needs = _needs(each.sheet)
        if needs.real_combatants:
            return aim(attack, scene, chance)
        turn_order = turn_order or needs.turn_order
    if turn_order:
        # A trait reads only whether those in the scene have acted.
        now, waiting = min(now, _LATER_ROUND), tuple([each.name for each in everyone if each.name in waiting])
    else:
        now, waiting = 0, ()
    key = (
        attacker_key(attacker),
        weapon,
        _view_key(view),
        others,
        caught,
        rules,
        now,
        waiting,
        used,
        reactions,
        vehicle,
        circumstances,
    )
    return _aim(attack, tuple.__new__(AttackScene, key), SILENT)


# The roll


@shortcut_for(roll_and_spend)
def _staged_roll(pool: Pool, shot: Shot, combatants: Combatants, chance: Chance) -> RollResult:
    # Only the best spending reads the combatants. Without them, one enumeration serves a whole fight.
    if BEST in shot.strike.plan:
        return chance.stage(_roll_for_best, pool, shot, combatants)
    return chance.stage(_roll_as_planned, pool, shot)


def _roll_for_best(pool: Pool, shot: Shot, combatants: Combatants, chance: Chance) -> RollResult:
    """`chance.stage` would come back to the shortcut if it were given the rule itself."""
    return roll_and_spend(pool, shot, combatants, chance)


def _roll_as_planned(pool: Pool, shot: Shot, chance: Chance) -> RollResult:
    success, advantage, triumph, despair = roll_pool(pool, shot, _NOBODY, chance)
    # All failed rolls give the same result. Threat matters only if something can spend it.
    advantage = advantage if advantage > 0 or shot.threat_plan or shot.may_be_hit_back else 0
    return _spent_as_planned(shot, success if success > 0 else 0, advantage, triumph, despair)


@lru_cache(maxsize=4096)
def _spent_as_planned(shot: Shot, *symbols: int) -> RollResult:
    return spend_roll(shot, Symbols(*symbols), _NOBODY, SILENT)


# Damage and criticals

_hit_effects = lru_cache(maxsize=4096)(hit_effects)


@shortcut_for(hit_effects)
def _cached_hit_effects(blow: Blow, parried: int, chance: Chance) -> tuple[tuple[Effect, ...], int]:
    return _hit_effects(blow, parried, SILENT)


@shortcut_for(suffer_criticals)
def _deferred_criticals(
    victim: Fighter, blow: Blow, rolls_due: CriticalRolls, chance: Chance
) -> VictimResult:
    """Criticals do not depend on harm or marks, so odds work them out once, on a victim with none."""
    if not isinstance(chance, Enumerator):
        return suffer_criticals(victim, blow, rolls_due, chance)
    rolls, bonus, extra, (now, next_turn, zone, _, _) = rolls_due
    forget: Callable[[Fighter], Fighter]
    if blow.strike.only_target == victim.name and defeated(victim):
        # No attack follows, so neither the round nor anyone else's talents matter.
        alone, moment, forget = reduce_victim(victim, (victim.sheet,)), Moment(0, 0, zone), _reduce_defeated
    else:
        # The moment's source and pool serve only a free attack, which odds leave out.
        alone, moment, forget = reduce_victim(victim), Moment(now, next_turn, zone), reduce_victim
    given = (alone.unharmed(), CriticalRolls(rolls, bonus, extra, moment), forget)
    deferred = DeferredHarm(None, _criticals_alone, given, _second, _with_harm_of)
    return VictimResult(victim, blow.hit_count, deferred=deferred)


def _criticals_alone(
    victim: Fighter, rolls_due: CriticalRolls, forget: Callable[[Fighter], Fighter], chance: Chance
) -> Fighter:
    return forget(take_criticals(victim, rolls_due, chance))


def _second(_: None, after_criticals: Fighter) -> Fighter:
    return after_criticals


def _with_harm_of(victim: Fighter, after_criticals: Fighter, chance: Chance) -> Fighter:
    harm = victim.harm
    for track, amount in after_criticals.harm.items():
        harm = harm.add(track, amount)
    return after_criticals.with_tallies(harm, after_criticals.values).marked(victim.marks)


@shortcut_for(roll_criticals)
def _merged_criticals(run: CriticalRun, count: int, chance: Chance) -> tuple[CriticalResult, ...]:
    return chance.stages(run, *[roll_critical] * count, forget=_results_that_matter).results


def _results_that_matter(run: CriticalRun) -> CriticalRun:
    """The run without a result that cannot change the odds, and with the rest in one order."""
    *results, last = run.results
    if _changes_odds(last, run.victim):
        results = sorted([*results, last], key=lambda result: -1 if result.row.in_order else result.row.top)
    return run._replace(results=tuple(results))


@lru_cache(maxsize=1024)
def _changes_odds(result: CriticalResult, sheet: Sheet) -> bool:
    """It tries the result on a fresh victim, so that no table has to say which of its rows matter."""
    fresh = Combatant("", "", sheet)
    hurt = fresh.after(*critical_effects(fresh, result, Moment(0, 0)))
    return bool(hurt.harm or hurt.marks) or reduce_victim(hurt) != fresh
