"""The enhancements and limitations that are each one field of a weapon. The rules read that field."""

from dataclasses import dataclass
from typing import ClassVar

from fracas.core.traits import ANY_RANK, TraitUse
from fracas.games.gurps.traits.hooks import WeaponTrait
from fracas.games.gurps.weapons.figures import duration_text

USUAL_DURATION = 10
FEWEST_CYCLES = 2
BOMBARDMENT_SKILLS = range(8, 15, 2)


@dataclass(frozen=True)
class FieldTrait(WeaponTrait):
    field: ClassVar[str]
    usual: ClassVar[object] = True
    """What the field holds if the trait is given with no rank and no detail."""

    value: object

    def use(self) -> TraitUse:
        if self.legal_ranks and isinstance(self.value, int):
            return TraitUse(self.name, self.value)
        return TraitUse(self.name, None, str(self.value) if self.detail_hint else "")


class Persistent(FieldTrait):
    """The area stays for 10 seconds, or as many as its rank. In each, it strikes whoever is inside or
    enters.
    """

    name = "Persistent"
    field = "persistent"
    legal_ranks = ANY_RANK
    usual = USUAL_DURATION


class Drifting(FieldTrait):
    """A persistent area moves with the scenario's wind."""

    name = "Drifting"
    field = "drifting"


class Mobile(FieldTrait):
    """Its maker can concentrate to move a persistent area, a yard a second for each rank."""

    name = "Mobile"
    field = "mobile"
    legal_ranks = ANY_RANK
    usual = 1


class Cyclic(FieldTrait):
    """The damage repeats at each interval. Its rank is the number of cycles, and the hit is the first.

    If it can be resisted, one success ends it.
    """

    name = "Cyclic"
    field = "cyclic"
    legal_ranks = range(FEWEST_CYCLES, ANY_RANK.stop)
    usual = FEWEST_CYCLES


class SelectiveArea(FieldTrait):
    """The attacker chooses whom its area or cone spares. By default, that is its own side."""

    name = "Selective Area"
    field = "selective"


class Bombardment(FieldTrait):
    """It must roll its rank + SM to hit each one inside, and then strikes a random location."""

    name = "Bombardment"
    kind = "limitation"
    field = "bombardment"
    legal_ranks = BOMBARDMENT_SKILLS
    usual = 14


class Jet(FieldTrait):
    """It attacks as a melee weapon does, with no range penalty and no Acc. Its 1/2D is 5 and its Max 10."""

    name = "Jet"
    field = "jet"
    conflicts = ("Area Effect", "Cone", "Emanation")


class Wall(FieldTrait):
    """The area is a wall, 3 yards long for each yard of radius. A permeable one harms whoever crosses it.

    A rigid one is solid, and each yard of it has DR 3 and 1/2 HP for each die.
    """

    name = "Wall"
    field = "wall"
    detail_hint = "permeable or rigid"
    usual = "permeable"
    conflicts = ("Cone", "Emanation")
    left_to_gm = "Breaking through a rigid wall, and any shape but a straight one."


class FollowUp(FieldTrait):
    """A second attack that lands with the first. If that passes DR, it ignores DR and has no knockback."""

    name = "Follow-Up"
    field = "follow_up"
    detail_hint = "its damage, or its roll to resist"
    usual = "1d tox"


class Linked(FieldTrait):
    """A second attack that shares the roll to hit. Its damage is rolled, and meets DR, separately."""

    name = "Linked"
    field = "linked"
    detail_hint = "its damage, or its roll to resist"
    usual = "1d burn"


class SideEffect(FieldTrait):
    """If damage passes DR, the victim rolls HT, at -1 for each full 2 that passed, or is stunned.

    Any other effect lasts 20 - HT minutes, and at least 1.
    """

    name = "Side Effect"
    field = "side_effect"
    detail_hint = "a condition"
    usual = "stunned"


class TakesRecharge(FieldTrait):
    """After each use, that much time must pass before the next."""

    name = "Takes Recharge"
    kind = "limitation"
    field = "recharge"
    detail_hint = "5 seconds, 15 seconds or 1 hour"
    usual = 5

    def use(self) -> TraitUse:
        assert isinstance(self.value, int)
        return TraitUse(self.name, None, duration_text(self.value))


class LimitedUse(FieldTrait):
    """It can attack as many times a day as its rank, each time with its full rate of fire."""

    name = "Limited Use"
    kind = "limitation"
    field = "uses"
    legal_ranks = ANY_RANK
    usual = 1
    left_to_gm = "When a new day begins."


class Spell(FieldTrait):
    """It is cast with a roll, takes time and costs FP. A missile is thrown on a later turn."""

    name = "Spell"
    kind = "limitation"
    field = "spell"
    detail_hint = "missile or area"
    usual = "missile"
    left_to_gm = "What else a critical failure does, and casting from HP or a power item."


FIELD_TRAITS: tuple[type[FieldTrait], ...] = tuple(FieldTrait.__subclasses__())
