"""How simulated fighters lay Traps and walk into them. With no map, a Trap lies at its owner's feet."""

from collections.abc import Iterator

from fracas.core.actions import Action
from fracas.core.chance import Chance
from fracas.core.effects import SetValue
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome
from fracas.games.besm.actions.hazards import SetTrap, SpringTrap
from fracas.games.besm.actions.movement import Move
from fracas.games.besm.distances import MELEE, distance
from fracas.games.besm.state import BesmCombatant, is_down, speed
from fracas.games.besm.tactics.worth import arsenal, planted
from fracas.games.besm.traits.delivery import Trap
from fracas.games.besm.weapons.model import Weapon

_AT_ITS_FEET, _LEFT_BEHIND = 1, 2
"""These are the values of a laid Trap's counter."""
_ROUNDS_OF_WAITING = 3
"""Without a limit, two who wait behind their Traps would never meet."""


class MovePastTraps(Move):
    """Move toward someone, leaving one's own Traps behind, and meet any that lies in the way."""

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        left = (SetValue(Trap.key(each), _LEFT_BEHIND) for each in _laid(fight.combatants[self.who]))
        moved = super().resolve(fight.apply(self.who, *left), chance).fight
        side = fight.combatants[self.who].side
        for foe in map(moved.combatants.__getitem__, moved.names_where(_laid)):
            for trap in _laid(foe) if foe.side != side and not is_down(foe) else ():
                if distance(fight, self.who, foe.name) > MELEE >= distance(moved, self.who, foe.name):
                    spring = SpringTrap(owner=foe.name, weapon=trap.name, targets=(self.who,))
                    return spring.resolve(moved, chance)
        return Outcome(moved)


def _laid(fighter: BesmCombatant) -> list[Weapon]:
    return [each for each in planted(fighter.sheet) if fighter.values[Trap.key(each)] == _AT_ITS_FEET]


def laying(fight: Fight, who: str) -> Iterator[Action]:
    """A Trap is worth an action while a foe whom it would affect is still closing in."""
    owner = fight.combatants[who]
    for trap in planted(owner.sheet) if fight.time <= _ROUNDS_OF_WAITING else ():
        worths = (arsenal(fight, owner, foe).worths[trap.name] for foe in _coming(fight, who))
        if any(each.harm or each.conditions for each in worths):
            yield SetTrap(who=who, weapon=trap.name)


def waits_behind_one(fight: Fight, who: str) -> bool:
    return (
        fight.time <= _ROUNDS_OF_WAITING and bool(_laid(fight.combatants[who])) and any(_coming(fight, who))
    )


def _coming(fight: Fight, who: str) -> Iterator[BesmCombatant]:
    """The foes who have no ranged weapon and are still some way off. There are none once a foe is here."""
    foes = list(fight.foes(who))
    if all(distance(fight, who, foe.name) > MELEE for foe in foes):
        yield from (foe for foe in foes if speed(foe) and not any(each.ranged for each in foe.sheet.weapons))
