"""The switches for contested readings."""

from pydantic import Field

from fracas.core import fight
from fracas.core.spec import Record


class Rules(Record):
    blast_hits_each_minion: bool = True
    """Blast strikes every member of a minion group. Otherwise the group is one target."""
    burn_is_soaked: bool = True
    """Soak lessens Burn's damage each round."""
    burn_pierces: bool = False
    """The weapon's Pierce and Breach apply to its Burn too."""
    vicious_against_vehicles: bool = True
    """Vicious adds to a vehicle's critical hits as well as to critical injuries."""
    prepare_every_shot: bool = False
    """A weapon with Prepare must be prepared again after each attack."""


class Setting(fight.Setting):
    rules: Rules = Field(default_factory=Rules)
    """Switches for contested readings and house rules."""
