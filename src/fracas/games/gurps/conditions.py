"""What each condition does. Their names are saved with fights, so they do not change."""

from collections.abc import Iterator
from typing import ClassVar

from fracas.core.chance import Chance
from fracas.core.combatant import Combatant, Condition
from fracas.core.conditions import ConditionTrait
from fracas.core.display import CAUGHT
from fracas.core.effects import Inflict
from fracas.core.fight import Fight
from fracas.core.trait_registry import TraitRegistry
from fracas.core.wording import as_words

REGISTRY = TraitRegistry("fracas.games.gurps.conditions")


class GurpsCondition(ConditionTrait):
    """This class itself serves a weapon's effect that Fracas does not know."""

    registry = REGISTRY
    left_to_gm = "What it does, and how long it lasts."

    attack_modifier: ClassVar[int] = 0
    defense_modifier: ClassVar[int] = 0
    incapacitates: ClassVar[bool] = False
    """Whether its holder can do nothing, and defends at -4."""
    prevents_defense: ClassVar[bool] = False
    falls: ClassVar[bool] = False
    """Whether it puts its holder on the ground."""

    def inflict(self, combatant: Combatant) -> Combatant:
        fall = [Inflict(Condition(Prone.name))] if self.falls else []
        return combatant.after(Inflict(self.condition), *fall)

    def add(self, combatant: Combatant, fight: Fight, chance: Chance) -> Combatant:
        self.explain(combatant.name, chance)
        return self.inflict(combatant)

    def explain(self, who: str, chance: Chance) -> None:
        """Say what Fracas leaves undone for someone who has just got it."""
        if self.left_to_gm:
            text = "{who}, {condition}. Left to the game master: {left}"
            left = self.left_to_gm[0].lower() + self.left_to_gm[1:].removesuffix(".")
            chance.ruling("Affliction", text, (), who=who, condition=as_words(self.condition.name), left=left)


class Caught(GurpsCondition):
    """It was inside an area or a cone when that struck. Results report it, and no rule reads it."""

    name = CAUGHT
    words = ""


class Prone(GurpsCondition):
    """It defends at -3, makes melee attacks at -4 and must crawl. Fragments are at -2 to hit it."""

    name = "prone"
    left_to_gm = ""


class Stunned(GurpsCondition):
    """It does nothing, defends at -4, and rolls HT less the value at the end of each turn to recover."""

    name = "stunned"
    left_to_gm = ""
    incapacitates = True


class Crippled(GurpsCondition):
    """The limb that the detail names is useless."""

    name = "crippled"
    left_to_gm = "What the limb can no longer do."
    outlasts_fight = True
    matters_to_target = False


class Defeat(GurpsCondition):
    left_to_gm = ""
    outlasts_fight = True
    prevents_defense = True


class Unconscious(Defeat):
    """It is out of the fight, and has no defense."""

    name = "unconscious"
    gravity = 1


class MortallyWounded(Defeat):
    """It is out of the fight, and has no defense."""

    name = "mortally_wounded"
    gravity = 2


class Dead(Defeat):
    """It is out of the fight, and has no other condition."""

    name = "dead"
    gravity = 3

    def inflict(self, combatant: Combatant) -> Combatant:
        return super().inflict(combatant._replace(conditions=()))


class Affliction(GurpsCondition):
    """A weapon's effect. It lasts minutes, which is longer than a fight."""

    left_to_gm = "How long it lasts."


class Agony(Affliction):
    """It falls, does nothing, and defends at -4."""

    name = "agony"
    words = "is in agony"
    left_to_gm = "How long it lasts, and its cost of 1 FP a minute."
    incapacitates = falls = True


class Blinded(Affliction):
    """It cannot see."""

    name = "blinded"
    left_to_gm = GurpsCondition.left_to_gm


class Choking(Affliction):
    """It falls, does nothing, defends at -4, and loses 1 FP at the start of each turn."""

    name = "choking"
    incapacitates = falls = True


class Coughing(Affliction):
    """It attacks at -3."""

    name = "coughing"
    attack_modifier = -3


class Dazed(Affliction):
    """It does nothing and defends at -4, until it is injured."""

    name = "dazed"
    incapacitates = True


class Deafened(Affliction):
    """It cannot hear."""

    name = "deafened"
    left_to_gm = GurpsCondition.left_to_gm


class Nauseated(Affliction):
    """It attacks at -2, and defends at -1."""

    name = "nauseated"
    left_to_gm = "How long it lasts, and its -2 to attribute rolls."
    attack_modifier = -2
    defense_modifier = -1


class Paralyzed(Affliction):
    """It falls, does nothing, and has no defense."""

    name = "paralyzed"
    incapacitates = falls = prevents_defense = True


class Retching(Affliction):
    """It attacks at -5."""

    name = "retching"
    left_to_gm = "How long it lasts, and its cost of 1 FP afterwards."
    attack_modifier = -5


def trait_of(name: str) -> type[GurpsCondition]:
    return REGISTRY.of(GurpsCondition).get(name, GurpsCondition)


def traits_of(combatant: Combatant) -> Iterator[type[GurpsCondition]]:
    """Each of its conditions once, whatever their details."""
    return map(trait_of, dict.fromkeys(condition.name for condition in combatant.conditions))
