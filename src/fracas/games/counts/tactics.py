"""How a simulated fighter goes about an attack.

Only a Reach weapon looks at what another has declared, and only at one who always declares before it. So the
order in which combatants are written favours nobody.
"""

from collections.abc import Iterator

from fracas.core.actions import Action
from fracas.games.counts.attacking import DeclaredStrike, Strike
from fracas.games.counts.blow import blow_of, reckon
from fracas.games.counts.deeds import Move, Wait
from fracas.games.counts.defense import maneuver_refusal, planned_maneuver
from fracas.games.counts.distance import at_band, band_between
from fracas.games.counts.mettle import is_out
from fracas.games.counts.reach import soonest_blow
from fracas.games.counts.setting import STAND_IN_MOVE_COUNTS, CountsFight, rules_of
from fracas.games.counts.sheet import PAIN, Fighter, Maneuver, wielded
from fracas.games.counts.shooting import Loose
from fracas.games.counts.shots import held_shot
from fracas.games.counts.timing import MELEE_SHIFT, timing_refusal
from fracas.games.counts.weapons import UNARMED, Weapon


def attack_options(fight: CountsFight, who: str, target: str) -> Iterator[Strike]:
    """Each weapon at full Effort, plainly and with the utmost care. Those that cannot hurt come last."""
    harmless = []
    for option in _plain_and_careful(fight.combatants[who], target):
        if _hurts(fight, option):
            yield option
        else:
            harmless.append(option)
    yield from harmless


def approach(fight: CountsFight, attack: Strike) -> Action | None:
    who, (target,) = attack.attacker, attack.targets
    fighter = fight.combatants[who]
    if fighter.due or is_out(fighter) or is_out(fight.combatants[target]):
        return None
    attack = _made_legal(fight, attack)
    if held_shot(fighter, fight.time):
        defended = attack.model_dump(include=set(Loose.gm_fields))
        return Loose(who=who, target=target, after=0, **defended)
    return _footwork(fight, attack) or DeclaredStrike.model_construct(attack.model_fields_set, **dict(attack))


def _plain_and_careful(fighter: Fighter, target: str) -> Iterator[Strike]:
    in_hand = wielded(fighter)
    for weapon in (in_hand, *(other for other in fighter.sheet.weapons if other is not in_hand)):
        plain = Strike(attacker=fighter.name, targets=(target,), weapon=weapon.name)
        yield plain
        yield plain.model_copy(
            update={"aim": fighter.sheet.prowess} if weapon.ranged else {"shift": MELEE_SHIFT}
        )


def _footwork(fight: CountsFight, attack: Strike) -> Move | Wait | None:
    """What must come before the attack: closing in, bracing for a charge, or giving ground."""
    who, (target,) = attack.attacker, attack.targets
    weapon, band = wielded(fight.combatants[who], attack.weapon), band_between(fight, who, target)
    longer = _outreaches(weapon, fight.combatants[target])
    if band > weapon.farthest and longer:
        stroke = attack.stroke(fight)
        if (soonest := soonest_blow(fight, who, weapon, stroke)) is not None:
            to_spare = soonest - fight.time - stroke.timing.counts
            return Wait(who=who, counts=to_spare) if to_spare > 0 else None
    if band > weapon.farthest or (band < weapon.farthest and longer and _gives_ground(fight, attack)):
        counts = abs(band - weapon.farthest) * (rules_of(fight).move_counts or STAND_IN_MOVE_COUNTS)
        return Move(who=who, targets=(target,), to=at_band(weapon.farthest), counts=counts)
    return None


def _outreaches(weapon: Weapon, foe: Fighter) -> bool:
    return weapon.has_reach and all(each.farthest < weapon.farthest for each in foe.sheet.weapons)


def _gives_ground(fight: CountsFight, attack: Strike) -> bool:
    """Only at a pace that the table has set, and only until it has drawn blood.

    Without an end to it, any step that is quicker than the foe's blow would win every fight untouched.
    """
    step, foe = rules_of(fight).move_counts, fight.combatants[attack.targets[0]]
    if step is None or foe.harm[PAIN] > foe.sheet.pain:
        return False
    return all(step < each.efforts[-1] for each in foe.sheet.weapons or UNARMED[:1]) and _hurts(fight, attack)


def _hurts(fight: CountsFight, attack: Strike) -> bool:
    """Whether it causes Pain when fate keeps out of it."""
    victim, blow = fight.combatants[attack.targets[0]], blow_of(fight, attack.attacker, attack.stroke(fight))
    return reckon(blow, victim.sheet, planned_maneuver(victim, attack.defense), 0).pain > 0


def _made_legal(fight: CountsFight, attack: Strike) -> Strike:
    """A scenario's `[attack]` was written for one weapon and one target, and may not suit the next."""
    sheet, stroke = fight.combatants[attack.attacker].sheet, attack.stroke(fight)
    if timing_refusal(stroke.timing, sheet.arms[stroke.weapon], sheet.prowess):
        attack = attack.model_copy(update={"effort": None, "shift": 0, "aim": 0})
    if maneuver_refusal(fight.combatants[stroke.target], stroke.defense):
        attack = attack.model_copy(update={"defense": Maneuver.ACTIVE})
    return attack
