"""The afflictions that are not rows of `afflictions.toml`. Their names are saved with fights."""

from typing import ClassVar

from fracas.core.chance import Chance
from fracas.core.combatant import Combatant
from fracas.core.dice import D6
from fracas.core.effects import AddValue, Cure, Inflict, SetValue
from fracas.core.fight import Fight
from fracas.games.gurps.attributes import attribute_roll, attribute_score
from fracas.games.gurps.state import FP, GurpsCombatant
from fracas.games.gurps.traits.hooks import GurpsCondition, Situation

_HALLUCINATION_LEFT = "hallucination_seconds"


class Affliction(GurpsCondition):
    """A weapon's effect. It lasts minutes, which is longer than a fight."""

    left_to_gm = "How long it lasts."
    reads_combatants = False

    def end(self, combatant: Combatant, fight: Fight, chance: Chance) -> Combatant:
        if fp := self.fatigue_afterwards(combatant, chance):
            return fight.game.harm(fight.put(combatant), combatant.name, FP, fp, chance).combatants[
                combatant.name
            ]
        return combatant


class Agony(Affliction):
    """It falls, does nothing, defends at -4, and loses 1 FP a minute."""

    name = "agony"
    words = "is in agony"
    incapacitates = falls = True
    seconds_per_fp = 60


class Ecstasy(Affliction):
    """It falls, does nothing, defends at -4, and loses 1 FP a minute."""

    name = "ecstasy"
    words = "is in ecstasy"
    incapacitates = falls = True
    seconds_per_fp = 60


class Choking(Affliction):
    """It falls, does nothing, defends at -4, and loses 1 FP at the start of each turn."""

    name = "choking"
    incapacitates = falls = True
    seconds_per_fp = 1


class Dazed(Affliction):
    """It does nothing and defends at -4, until it is injured."""

    name = "dazed"
    incapacitates = True
    ends_on_injury = "is shaken out of the daze"


class Paralyzed(Affliction):
    """It falls, does nothing, and has no defense."""

    name = "paralyzed"
    incapacitates = falls = prevents_defense = True


class Seizure(Affliction):
    """It falls, does nothing, and defends at -4. It loses 1d FP afterwards."""

    name = "seizure"
    words = "has a seizure"
    incapacitates = falls = True

    def fatigue_afterwards(self, owner: GurpsCombatant, chance: Chance) -> int:
        chance.purpose(f"damage:{owner.name}", "FP lost to the seizure")
        return chance.roll(f"damage:{owner.name}", D6(1), by=owner.name)


class Retching(Affliction):
    """It is at -5 to DX, IQ, Per and their skills. It loses 1 FP afterwards."""

    name = "retching"
    modifies = ("skill", "dx_rolls", "iq_rolls", "per_rolls")

    def modifier(self, name: str, owner: GurpsCombatant, situation: Situation) -> int:
        return -5

    def fatigue_afterwards(self, owner: GurpsCombatant, chance: Chance) -> int:
        return 1


class Hallucinating(Affliction):
    """It rolls Will, for -2 to DX, IQ and their skills for 2d seconds, or on a failure -5 for 1d minutes."""

    name = "hallucinating"
    modifies = ("skill", "dx_rolls", "iq_rolls")

    def modifier(self, name: str, owner: GurpsCombatant, situation: Situation) -> int:
        return -self.condition.value

    def start_turn(self, owner: GurpsCombatant, chance: Chance) -> GurpsCombatant:
        if self.condition.value and owner.values[_HALLUCINATION_LEFT] > 1:
            return owner.after(AddValue(_HALLUCINATION_LEFT, -1))
        who, results = owner.name, ("is at -2", "is at -5")
        mild = attribute_roll(
            "will", who, attribute_score(owner, "Will"), "Will to see clearly", results, chance
        )
        chance.purpose(f"duration:{who}", "Seconds of confusion" if mild else "Minutes of hallucination")
        length = chance.roll(f"duration:{who}", D6(2 if mild else 1), by=who) * (1 if mild else 60)
        now = self.condition._replace(value=2 if mild else 5)
        changed = owner.after(Cure(self.name), Inflict(now), SetValue(_HALLUCINATION_LEFT, length))
        return changed._replace(marks=owner.marks)


class Pain(Affliction):
    penalty: ClassVar[int]
    modifies = ("skill", "dx_rolls", "iq_rolls")

    def modifier(self, name: str, owner: GurpsCombatant, situation: Situation) -> int:
        return owner.sheet.character_traits.pain_penalty(self.penalty)


class ModeratePain(Pain):
    """It is at -2 to DX, IQ and their skills."""

    name = "moderate_pain"
    words = "is in moderate pain"
    penalty = -2


class SeverePain(Pain):
    """It is at -4 to DX, IQ and their skills."""

    name = "severe_pain"
    words = "is in severe pain"
    penalty = -4


class TerriblePain(Pain):
    """It is at -6 to DX, IQ and their skills."""

    name = "terrible_pain"
    words = "is in terrible pain"
    penalty = -6
