"""The posture table. Each posture but standing is a condition, whose name is saved with fights."""

from typing import NamedTuple

from fracas.core.combatant import Combatant, Condition, S
from fracas.core.effects import Cure, Inflict
from fracas.core.names import name_key
from fracas.core.spec import LenientEnum


class Posture(LenientEnum):
    STANDING = "standing"
    CROUCHING = "crouching"
    KNEELING = "kneeling"
    SITTING = "sitting"
    CRAWLING = "crawling"
    PRONE = "prone"

    @classmethod
    def _missing_(cls, value: object) -> "Posture | None":
        word = name_key(str(value))
        return cls.PRONE if word in ("lying", "lyingdown") else _BY_NAME.get(word)


class PostureRow(NamedTuple):
    melee: int
    defense: int
    thirds_of_move: int


POSTURE_TABLE = {
    Posture.STANDING: PostureRow(0, 0, 3),
    Posture.CROUCHING: PostureRow(-2, 0, 2),
    Posture.KNEELING: PostureRow(-2, -2, 1),
    Posture.SITTING: PostureRow(-2, -2, 0),
    Posture.CRAWLING: PostureRow(-4, -3, 1),
    Posture.PRONE: PostureRow(-4, -3, 0),
}
STANDING = Posture.STANDING
ON_FOOT = (Posture.STANDING, Posture.CROUCHING)
LYING = (Posture.CRAWLING, Posture.PRONE)
LOW_TARGET = -2
"""For a shot at the torso, groin or legs of anyone who is not standing."""

_BY_NAME = {each.value: each for each in Posture}


def posture(who: Combatant) -> Posture:
    for condition in who.conditions:
        if condition.name in _BY_NAME:
            return _BY_NAME[condition.name]
    return STANDING


class TakePosture(NamedTuple):
    """The effect that puts a combatant in one posture, and out of any other."""

    posture: str

    def apply(self, combatant: Combatant[S]) -> Combatant[S]:
        for condition in combatant.conditions:
            if condition.name in _BY_NAME and condition.name != self.posture:
                combatant = Cure(condition.name).apply(combatant)
        if self.posture == STANDING:
            return combatant
        return Inflict(Condition(str(self.posture))).apply(combatant)
