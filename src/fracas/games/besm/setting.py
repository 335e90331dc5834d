"""The switches for contested readings, and the scene that all combatants share."""

from typing import Annotated

from pydantic import Field

from fracas.core.fight import Setting
from fracas.core.spec import Length, Modifier, Rank, Record

Obstacle = Annotated[Rank, Field(le=2)]
"""0 is none, 1 minor and 2 major."""

Edge = Annotated[Modifier, Field(ge=-2, le=2)]
"""1 is a minor edge and 2 a major one. Obstacles are negative."""


class Rules(Record):
    death: bool = True
    """A character dies on reaching minus its full Health, not counting Stun damage."""
    energy_recovery: bool = True
    """Each hour restores Energy equal to the average of Mind and Soul."""
    blinded_obstacle: Obstacle = 2
    """The obstacle on a blinded character's attack and defence rolls."""
    prone_obstacle: Obstacle = 1
    """The obstacle on a tripped character's attack and defence rolls."""
    irritant_hinders_combat: bool = False
    """Irritant's obstacle covers attack and defence rolls too, not only Stat and Skill rolls."""
    linked_faces_field: bool = False
    """A Force Field protects against a Linked weapon. Otherwise it is passed, as Armour is."""
    undetectable_is_immune: bool = True
    """A Homing weapon cannot harm what it cannot sense. Otherwise it only loses its edge and its return."""
    singles_per_burst: Annotated[Rank, Field(ge=1)] = 3
    """How many single shots use up one shot of an Autofire weapon's Ammo."""
    energy_on_rolls: bool = False
    """After an attack or defence roll, each 10 Energy buys +1, up to the Soul Stat."""
    called_shots: bool = False
    """An attack may be a called shot, as in BESM Extras."""


class BesmSetting(Setting):
    rules: Rules = Field(default_factory=Rules)
    """Switches for contested readings and house rules."""
    spacing: Length = 2
    """Metres between those of one side. It tells whom an Area or a spread catches."""
