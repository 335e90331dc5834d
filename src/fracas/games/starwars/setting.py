"""What holds for a whole fight: the switches for contested readings, and the Destiny pool."""

from functools import lru_cache

from pydantic import Field, PrivateAttr

from fracas.core import fight
from fracas.core.spec import Rank, Record, Spec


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


class Destiny(Spec):
    light: Rank = 0
    """The points that the players can spend."""
    dark: Rank = 0
    """The points that the game master can spend."""


class Setting(fight.Setting):
    rules: Rules = Field(default_factory=Rules)
    """Switches for contested readings and house rules."""
    destiny: Destiny | None = None
    """The Destiny pool. Left out, there is none until the game master rolls it."""

    _original: "Setting | None" = PrivateAttr(None)

    def with_destiny(self, light: int, dark: int) -> "Setting":
        """Equal pools give the same object with the same `rules`, because caches compare both by identity."""
        return _with_destiny(self._original or self, light, dark)


@lru_cache(maxsize=256)
def _with_destiny(original: Setting, light: int, dark: int) -> Setting:
    revised = original.revised({"destiny": {"light": light, "dark": dark}})
    setting = revised.model_copy(update={"rules": original.rules})
    setting._original = original
    return setting
