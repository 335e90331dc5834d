"""How a simulated fighter goes about an attack.

It never looks at what others have declared, so the order of declaring on one Count favours nobody.
"""

from fracas.core.actions import Action
from fracas.games.counts.attacking import DeclaredStrike, Strike
from fracas.games.counts.blow import blow_of, reckon
from fracas.games.counts.deeds import Move
from fracas.games.counts.defense import maneuver_refusal, planned_maneuver
from fracas.games.counts.distance import at_band, band_between
from fracas.games.counts.mettle import is_out
from fracas.games.counts.setting import STAND_IN_MOVE_COUNTS, CountsFight, rules_of
from fracas.games.counts.sheet import Maneuver, wielded
from fracas.games.counts.shooting import Loose
from fracas.games.counts.shots import held_shot
from fracas.games.counts.timing import MELEE_SHIFT, timing_refusal


def attack_options(fight: CountsFight, who: str, target: str) -> list[Strike]:
    """Each weapon at full Effort, plainly and with the utmost care. Those that cannot hurt come last."""
    fighter = fight.combatants[who]
    in_hand = wielded(fighter)
    options = []
    for weapon in (in_hand, *(other for other in fighter.sheet.weapons if other is not in_hand)):
        plain = Strike(attacker=who, targets=(target,), weapon=weapon.name)
        care = {"aim": fighter.sheet.prowess} if weapon.ranged else {"shift": MELEE_SHIFT}
        options += [plain, plain.model_copy(update=care)]
    return sorted(options, key=lambda option: not _hurts(fight, option))


def approach(fight: CountsFight, attack: Strike) -> Action | None:
    who, (target,) = attack.attacker, attack.targets
    fighter = fight.combatants[who]
    if fighter.due or is_out(fighter) or is_out(fight.combatants[target]):
        return None
    attack = _made_legal(fight, attack)
    if held_shot(fighter, fight.time):
        defended = attack.model_dump(include=set(Loose.referee_fields))
        return Loose(who=who, target=target, after=0, **defended)
    farthest = wielded(fighter, attack.weapon).farthest
    if (bands := band_between(fight, who, target) - farthest) > 0:
        counts = bands * (rules_of(fight).move_counts or STAND_IN_MOVE_COUNTS)
        return Move(who=who, targets=(target,), to=at_band(farthest), counts=counts)
    return DeclaredStrike.model_construct(attack.model_fields_set, **dict(attack))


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
