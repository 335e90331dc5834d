"""How a simulated fighter goes about an attack.

Only a Reach weapon looks at what another has declared, and only at one who always declares before it. So the
order in which combatants are written favours nobody.
"""

from collections.abc import Iterator
from functools import lru_cache

from fracas.core.actions import Action
from fracas.games.counts.actions.attacks import DeclareAttack
from fracas.games.counts.actions.movement import Move
from fracas.games.counts.actions.other import Wait
from fracas.games.counts.actions.shooting import Loose
from fracas.games.counts.actions.use import UseProperty
from fracas.games.counts.attack.action import CountsAttack
from fracas.games.counts.attack.aim import soonest_attack
from fracas.games.counts.attack.choices import planned_figures, timing_choice
from fracas.games.counts.attack.defense import maneuver_refusal
from fracas.games.counts.attack.mettle import is_out
from fracas.games.counts.distance import BOWSHOT, at_band, band_between
from fracas.games.counts.held_shots import held_shot
from fracas.games.counts.setting import SIMULATED_MOVE_COUNTS, CountsFight, rules_of
from fracas.games.counts.sheet import PAIN, CountsCombatant, DefensiveManeuver, wielded
from fracas.games.counts.state import declaration
from fracas.games.counts.traits.timing import MELEE_SHIFT, timing_refusal
from fracas.games.counts.weapons.model import UNARMED, Weapon

_GRAPPLING = "grappling"


def attack_options(fight: CountsFight, who: str, target: str) -> Iterator[CountsAttack]:
    """Offer the attacks that would cause Pain, each at full Effort.

    If the usual ones would not, and they would hurt another foe, none is offered, so that the tactic turns to
    that foe. One who can hurt nobody attacks all the same, in the way that Cast Lots may help most.
    """
    offered = False
    for option in _usual_attacks(fight, who, target):
        if _hurts(fight, option):
            offered = True
            yield option
    if offered:
        return
    others = (foe.name for foe in fight.foes(who) if foe.name != target)
    if not any(_hurts(fight, option) for foe in others for option in _usual_attacks(fight, who, foe)):
        hurting = [option for option in _last_resorts(fight, who, target) if _hurts(fight, option)]
        yield from hurting or _luckiest_first(fight, list(_usual_attacks(fight, who, target)))


def approach(fight: CountsFight, attack: CountsAttack) -> Action | None:
    who, (target,) = attack.attacker, attack.targets
    fighter = fight.combatants[who]
    if declaration(fighter) or is_out(fighter) or is_out(fight.combatants[target]):
        return None
    attack = _made_legal(fight, attack)
    if held_shot(fighter, fight.time):
        defended = attack.model_dump(include=set(Loose.gm_fields))
        return Loose(who=who, target=target, after=0, **defended)
    first = _property_to_use(fight, who, target) or _move_or_wait(fight, attack)
    return first or DeclareAttack.model_construct(attack.model_fields_set, **dict(attack))


def _fittest_first(fight: CountsFight, fighter: CountsCombatant, target: str) -> list[Weapon]:
    """From Bowshot it shoots if it can. Nearer, a hit would spoil its shot, so it prefers a melee weapon.

    Among those it prefers the most Pain per Count, and the one in hand wins a tie.
    """
    in_hand = wielded(fighter)
    weapons = [in_hand, *(other for other in fighter.sheet.weapons if other is not in_hand)]
    if len(weapons) > 1:
        is_far = band_between(fight, fighter.name, target) >= BOWSHOT
        # Pain per Count does not show what Reach is worth, so a Reach weapon stays in hand.
        if not in_hand.has_reach and sum(each.ranged == is_far for each in weapons) > 1:
            weapons.sort(key=lambda each: -_pain_per_count(fight, _plain(fighter.name, target, each)))
        weapons.sort(key=lambda each: each.ranged != is_far)
    return weapons


def _usual_attacks(fight: CountsFight, who: str, target: str) -> Iterator[CountsAttack]:
    """Each weapon plainly, and then with the most care, or the most aim that is safe."""
    fighter = fight.combatants[who]
    for weapon in _fittest_first(fight, fighter, target):
        yield _plain(who, target, weapon)
        aim = _safe_aim(fight, fighter, weapon, target) if weapon.ranged else None
        if aim != 0:
            yield _two_ways(who, target, weapon.name, aim)[1]


def _last_resorts(fight: CountsFight, who: str, target: str) -> Iterator[CountsAttack]:
    """Anyone can grapple, which has more Effort than a small weapon. Failing that, it aims at any risk."""
    sheet = fight.combatants[who].sheet
    if _GRAPPLING in sheet.weapons_by_name:
        yield from _two_ways(who, target, _GRAPPLING, None)
    yield from (_two_ways(who, target, each.name, sheet.prowess)[1] for each in sheet.weapons if each.ranged)


def _luckiest_first(fight: CountsFight, attacks: list[CountsAttack]) -> list[CountsAttack]:
    if not rules_of(fight).lots:
        return attacks
    return sorted(attacks, key=lambda each: -_pain_per_count(fight, each))


def _pain_per_count(fight: CountsFight, attack: CountsAttack) -> float:
    return timing_choice(fight, attack.attacker, attack.details(fight)).pain_per_count


def _safe_aim(fight: CountsFight, archer: CountsCombatant, weapon: Weapon, target: str) -> int:
    """The most aim that it can finish before the target could spoil the shot, with a blow or a shot."""
    foe = fight.combatants[target]
    theirs = wielded(foe)
    if theirs.ranged:
        their_aim = 0 if _hurts(fight, _plain(target, archer.name, theirs)) else foe.sheet.prowess
        between_shots = theirs.efforts[-1] + their_aim
        # Only a shot that is ready can be lost, so the hit that matters is the first after its Effort.
        return min(between_shots - weapon.efforts[-1] % between_shots, archer.sheet.prowess)
    bands = band_between(fight, archer.name, target) - theirs.farthest
    if bands <= 0:
        return 0
    spare = bands * _move_counts(fight) + theirs.efforts[-1] - weapon.efforts[-1]
    return max(0, min(spare, archer.sheet.prowess))


def _move_counts(fight: CountsFight) -> int:
    return rules_of(fight).move_counts or SIMULATED_MOVE_COUNTS


def _plain(who: str, target: str, weapon: Weapon) -> CountsAttack:
    return _two_ways(who, target, weapon.name, None)[0]


@lru_cache(maxsize=4096)
def _two_ways(who: str, target: str, weapon: str, aim: int | None) -> tuple[CountsAttack, CountsAttack]:
    """`aim` is None for a melee weapon, which takes care instead."""
    plain = _any_attack(weapon).model_copy(update={"attacker": who, "targets": (target,)})
    return plain, plain.model_copy(update={"shift": MELEE_SHIFT} if aim is None else {"aim": aim})


@lru_cache(maxsize=256)
def _any_attack(weapon: str) -> CountsAttack:
    """In a crowd most attacks are between a new pair, and copying one is far quicker than reading it."""
    return CountsAttack(attacker="anyone", weapon=weapon)


def _move_or_wait(fight: CountsFight, attack: CountsAttack) -> Move | Wait | None:
    """Close in, wait for a charge or step back, if one of those should come before the attack."""
    who, (target,) = attack.attacker, attack.targets
    weapon, band = wielded(fight.combatants[who], attack.weapon), band_between(fight, who, target)
    longer = _outreaches(weapon, fight.combatants[target])
    if band > weapon.farthest and longer:
        details = attack.details(fight)
        if (soonest := soonest_attack(fight, who, weapon, details)) is not None:
            to_spare = soonest - fight.time - details.timing.counts
            return Wait(who=who, counts=to_spare) if to_spare > 0 else None
    if band > weapon.farthest or (band < weapon.farthest and longer and _gives_ground(fight, attack)):
        counts = abs(band - weapon.farthest) * _move_counts(fight)
        return Move(who=who, targets=(target,), to=at_band(weapon.farthest), counts=counts)
    return None


def _outreaches(weapon: Weapon, foe: CountsCombatant) -> bool:
    return weapon.has_reach and all(each.farthest < weapon.farthest for each in foe.sheet.weapons)


def _gives_ground(fight: CountsFight, attack: CountsAttack) -> bool:
    """It steps back only if the table has set `move_counts`, and only until the foe has taken Pain.

    Otherwise any step that is quicker than the foe's attack would win every fight unhurt.
    """
    step, foe = rules_of(fight).move_counts, fight.combatants[attack.targets[0]]
    if step is None or foe.harm[PAIN] > foe.sheet.pain:
        return False
    return all(step < each.efforts[-1] for each in foe.sheet.weapons or UNARMED[:1]) and _hurts(fight, attack)


def _hurts(fight: CountsFight, attack: CountsAttack) -> bool:
    """Whether it causes Pain if Cast Lots changes nothing."""
    return planned_figures(fight, attack.attacker, attack.details(fight), (0,))[0].pain > 0


def _property_to_use(fight: CountsFight, who: str, target: str) -> Action | None:
    """It skips a condition that would end before its next attack, or else it would never attack."""
    owner = fight.combatants[who]
    weapon = wielded(owner)
    if not weapon.usable_alone or not (use := UseProperty.planned(fight, who, target)):
        return None
    definition, rank = UseProperty.usable(owner)[use.trait]
    lasts = definition.inflicts and definition.inflicts.lasts
    too_short = lasts and lasts.value(rank, owner) < weapon.efforts[0] + weapon.efforts[-1]
    return None if too_short else use


def _made_legal(fight: CountsFight, attack: CountsAttack) -> CountsAttack:
    """A scenario's `[attack]` was written for one weapon and one target, and may not suit the next."""
    sheet, details = fight.combatants[attack.attacker].sheet, attack.details(fight)
    if timing_refusal(details.timing, sheet.weapons_by_name[details.weapon], sheet.prowess):
        attack = attack.model_copy(update={"effort": None, "shift": 0, "aim": 0})
    if maneuver_refusal(fight.combatants[details.target], details.defense):
        attack = attack.model_copy(update={"defense": DefensiveManeuver.ACTIVE})
    return attack
