"""Where a simulated fighter aims an attack, with which options, and whether it first prepares."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from fracas.core.actions import Action
from fracas.core.combatant import Combatant
from fracas.games.gurps.actions.maneuver import Aim, Feint
from fracas.games.gurps.actions.movement import Move
from fracas.games.gurps.attack.action import Attack
from fracas.games.gurps.attack.aim import CHINK_ELSEWHERE, CHINK_IN_TORSO, NEEDS_A_POINT, DeclaredAttack
from fracas.games.gurps.attack.defense import chooses_retreat
from fracas.games.gurps.attack.defense_scores import Threat, defense_scores
from fracas.games.gurps.attack.feint import skill_against_feints
from fracas.games.gurps.attack.manner import LEAST_DECEPTIVE_SKILL, PLAIN, TELEGRAPHIC_BONUS, AllOut, Manner
from fracas.games.gurps.attack.roll import NEAR_TORSO
from fracas.games.gurps.body import kind_of
from fracas.games.gurps.limbs import has_lost, role
from fracas.games.gurps.maneuvers import AIM_SPOILED, ATTACKS_LEFT, FEINT, MOST_SECONDS_AIMED, SHOCK
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.state import GurpsCombatant, GurpsFight, can_defend, move, upright
from fracas.games.gurps.success_rolls import LEAST_SKILL, total
from fracas.games.gurps.tactics.estimates import first_alike, hit_chance, hit_worth, success_chance
from fracas.games.gurps.tactics.surroundings import is_unopposed
from fracas.games.gurps.traits.groups import conditions_of

_AIMED_AT = ("vitals", "neck", "skull", "face", "eye", "arm", "leg")
_LEAST_AIMED_SKILL = 8
_GAIN_PER_OPTION = 1.1
"""Each option must make the attack this much better, so that a plain attack wins a near tie."""
_GAIN_FROM_AIM = 0.8
"""A shot costs ammunition, so a second of Aim need make up only this share of the time that it takes."""
_GAIN_FROM_FEINT = 3
"""A feint must repay its turn with room to spare, since the foe may move or be dropped in the meantime."""
_MOST_DEFENSE_TO_TELEGRAPH = 8
_LEAST_YARDS_TO_AIM = 4
_LEAST_SKILL_TO_SHOOT, _YARDS_TO_CLOSE_TO = 9, 10


class Blow(NamedTuple):
    worth: float
    location: str | None = None
    manner: Manner = PLAIN


def best_form(fight: GurpsFight, attack: Attack, declared: DeclaredAttack) -> Action:
    """The best form of a plain attack, or an Aim, a Feint or a Move that comes first."""
    who, target, profile = declared.attacker, declared.target, declared.profile
    all_out_only = bool(who.conditions) and conditions_of(who).all_out_only
    is_extra = ATTACKS_LEFT in who.values
    if target is None or profile.shape:
        return attack.model_copy(update={"all_out": AllOut.DETERMINED}) if all_out_only else attack
    skill, defense = total(declared.terms()), best_defense(declared, target)
    all_out = not is_extra and (all_out_only or is_unopposed(fight, who, target))
    lost = tuple(each for each in ("arm", "leg") if has_lost(target, role(each))) if target.conditions else ()
    sheets = first_alike(who.sheet), profile.name, first_alike(target.sheet)
    feinted = FEINT + target.name in who.values
    blow = best_blow(*sheets, skill, defense, all_out, not is_extra, lost, feinted)
    if not (all_out or is_extra):
        if not profile.melee:
            if _should_close_in(declared):
                return Move(who=who.name, toward=target.name, within=_YARDS_TO_CLOSE_TO)
            if _should_aim(declared, skill):
                return Aim.model_construct(who=who.name, target=target.name)
        elif defense is not None and not feinted:
            # A feint takes a turn, and on average wins by the difference in skill.
            lead = skill - target.sheet.sm - skill_against_feints(target)[0]
            if (
                lead > 0
                and best_blow(*sheets, skill, defense - lead, False, True, lost, True).worth
                > _GAIN_FROM_FEINT * blow.worth
            ):
                return Feint.model_construct(who=who.name, target=target.name, weapon=profile.name)
    if blow.location is None and blow.manner is PLAIN:
        return attack
    chosen = {key: value for key, value in blow.manner._asdict().items() if value != getattr(PLAIN, key)}
    return attack.model_copy(update={"location": blow.location, **chosen})


def best_defense(declared: DeclaredAttack, target: GurpsCombatant) -> int | None:
    if not can_defend(target):
        return None
    who, profile = declared.attacker, declared.profile
    scores = defense_scores(target, who.name, profile, Threat()).values()
    retreats = profile.melee and chooses_retreat(target, declared.yards)
    best = max((total(terms) + retreats * bonus for terms, bonus, _ in scores), default=None)
    return None if best is None else best - who.values[FEINT + target.name] * profile.melee


def _should_close_in(declared: DeclaredAttack) -> bool:
    """Whether even a fully aimed shot would be a poor one. Shock will pass, so it does not count."""
    who = declared.attacker
    if declared.yards <= _YARDS_TO_CLOSE_TO or not (upright(who) and move(who)):
        return False
    aimed = declared._replace(seconds_aimed=MOST_SECONDS_AIMED)
    return total(aimed.terms()) + who.values[SHOCK] < _LEAST_SKILL_TO_SHOOT


def _should_aim(declared: DeclaredAttack, skill: int) -> bool:
    weapon, seconds = declared.profile.weapon, declared.seconds_aimed
    is_spoiled = AIM_SPOILED in declared.attacker.values
    if is_spoiled or seconds >= MOST_SECONDS_AIMED or declared.yards < _LEAST_YARDS_TO_AIM:
        return False
    turns = 1 + seconds + (weapon.reload if weapon.shots == 1 else 0)
    gain = success_chance(skill + (1 if seconds else weapon.acc)) / success_chance(skill)
    return gain > 1 + _GAIN_FROM_AIM / turns


@lru_cache(maxsize=16384)
def best_blow(
    attacker: Sheet,
    weapon: str,
    target: Sheet,
    skill: int,
    defense: int | None,
    all_out: bool = False,
    may_strike_twice: bool = True,
    lost: tuple[str, ...] = (),
    feinted: bool = False,
) -> Blow:
    """`skill` is that of a plain attack. `lost` has the kinds of limb that are useless already."""
    profile, trunk = attacker.profiles_by_name[weapon], target.body.trunk
    may_telegraph = not feinted and (defense is None or defense <= _MOST_DEFENSE_TO_TELEGRAPH)
    manners = [
        (manner, total(manner.to_hit(Combatant("", "", attacker), profile)), total(manner.to_damage(profile)))
        for manner in _manners(skill, all_out, may_strike_twice)
        if not manner.refusal(profile) and (may_telegraph or not manner.telegraphic)
    ]
    best, best_score = Blow(0, None, manners[0][0]), 0.0
    for location, chinks, penalty in _aims(target, profile.has_point, lost):
        for manner, to_hit, adds in manners:
            level, aimed = skill + penalty + to_hit, location != trunk or chinks
            least = (
                LEAST_DECEPTIVE_SKILL if manner.deceptive else _LEAST_AIMED_SKILL if aimed else LEAST_SKILL
            )
            if level < least:
                continue
            against = None if defense is None else defense + total(manner.to_defend())
            hits = hit_chance(level, against, TELEGRAPHIC_BONUS * manner.telegraphic)
            worth = hits * hit_worth(attacker, weapon, target, location, chinks, adds)
            if kind_of(location) in NEAR_TORSO:
                strays = hit_chance(level + 1, against) - hit_chance(level, against)
                worth += strays * hit_worth(attacker, weapon, target, trunk, False, adds)
            worth *= manner.attacks
            options = aimed + bool(manner.deceptive) + manner.telegraphic + manner.rapid_strike
            if (score := worth / _GAIN_PER_OPTION**options) > best_score:
                chosen = manner._replace(chinks=True) if chinks else manner
                best, best_score = Blow(worth, location if location != trunk else None, chosen), score
    return best


def _manners(skill: int, all_out: bool, may_strike_twice: bool) -> Iterator[Manner]:
    for kind in (AllOut.DETERMINED, AllOut.STRONG, AllOut.DOUBLE) if all_out else (None,):
        for rapid_strike in (False, True)[: 1 + (may_strike_twice and kind is not AllOut.DOUBLE)]:
            basic = Manner(kind, rapid_strike=rapid_strike) if kind or rapid_strike else PLAIN
            yield basic
            yield basic._replace(telegraphic=True)
            # `best_blow` drops any level that leaves too little skill.
            spare = skill + 4 * (kind is AllOut.DETERMINED) - LEAST_DECEPTIVE_SKILL
            yield from (basic._replace(deceptive=level) for level in range(1, min(spare // 2, 10) + 1))


def _aims(target: Sheet, has_point: bool, lost: tuple[str, ...]) -> Iterator[tuple[str, bool, int]]:
    """Each has a location that is worth a thought, whether it is at a chink, and its penalty."""
    trunk = target.body.trunk
    yield trunk, False, 0
    if has_point:
        yield trunk, True, CHINK_IN_TORSO
    for kind in _AIMED_AT:
        location = next((each for each in target.targets if kind_of(each) == kind), None)
        if location and kind not in lost and (has_point or kind not in NEEDS_A_POINT):
            yield location, False, target.targets[location]
            if kind == "vitals":
                yield location, True, CHINK_ELSEWHERE
