"""What the rest of the fight adds to an attack, through the talents in traits/scene_talents.py."""

from operator import attrgetter
from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.core.data_traits.options import offer
from fracas.core.fight import Fight
from fracas.games.starwars.attack.hit_back import answerers
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.skills import LIGHTSABER
from fracas.games.starwars.state import Fighter, defeated
from fracas.games.starwars.traits.hooks import OWN, PROTECTIVE, Modifiers, Situation
from fracas.games.starwars.traits.modifiers import Addition, as_additions
from fracas.games.starwars.traits.scene_talents import AttackInFight, SuppressingFire, VaapadControl
from fracas.games.starwars.turn import uses_this_round

_SCENE_TALENTS = attrgetter("scene_talents")


class Circumstances(NamedTuple):
    own: tuple[Addition, ...] = ()
    protection: tuple[Addition, ...] = ()
    """These protect the first target only."""
    suppressing_fire: int = 0
    """The strain that 1 Advantage inflicts on a miss."""
    may_be_answered: bool = False
    """Whether a foe has a use for 3 Threat or a Despair, hit or miss."""


NO_CIRCUMSTANCES = Circumstances()


def has_scene_talents(fight: Fight[Sheet]) -> bool:
    return fight.any_sheet(_SCENE_TALENTS)


def _stands_with_scene_talents(fighter: Fighter) -> bool:
    return bool(fighter.sheet.scene_talents) and not defeated(fighter)


def circumstances_of(attack: AttackInFight, chance: Chance) -> tuple[Fighter, Circumstances]:
    """It gives the attacker too, who may have paid for a talent."""
    fight, attacker = attack.fight, attack.attacker
    best: dict[str, Modifiers] = {}
    suppressing = 0
    for owner in map(fight.combatants.__getitem__, fight.names_where(_stands_with_scene_talents)):
        for talent in owner.sheet.scene_talents:
            if modifiers := talent.in_scene(owner, attack):
                best[talent.name] = max(modifiers, best.get(talent.name, modifiers))
            if isinstance(talent, SuppressingFire) and attack.is_near(owner, attacker):
                suppressing = max(suppressing, talent.ranks)
    light = fight.setting.destiny.light if fight.setting.destiny else 0
    if light and attack.weapon.used_with.name == LIGHTSABER:
        talents = attacker.sheet.trait_group.data
        attacker, used = offer(VaapadControl.name, attacker, Situation(attacker), fight.time, chance, talents)
        best |= {VaapadControl.name: Modifiers(downgrade_difficulty=light)} if used.traits else {}
    own, protection = (
        tuple(each for name in sorted(best) for each in as_additions(best[name], names, name, False))
        for names in (OWN, PROTECTIVE)
    )
    if attack.target.sheet.vehicle or uses_this_round(attacker, SuppressingFire.name):
        suppressing = 0
    answered = bool(answerers(fight, attacker.name, attack.target.name))
    return attacker, Circumstances(own, protection, suppressing, answered)
