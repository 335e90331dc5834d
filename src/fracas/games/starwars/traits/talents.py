"""The talents that need more than a row of talents.toml."""

from fracas.games.starwars.traits.hooks import Talent

PARRY_STRAIN = 3


class Parry(Talent):
    """For 3 strain, one close-combat hit does 2 + ranks less damage, before soak."""

    name = "Parry"
    left_to_gm = "The hit back of Parry (Improved), and the lower strain of Parry (Supreme)."

    def parry(self, close_combat: bool) -> int:
        return 2 + self.ranks if close_combat else 0


class Reflect(Talent):
    """For 3 strain, one ranged hit does 2 + ranks less damage, before soak."""

    name = "Reflect"
    left_to_gm = "The hit back of Reflect (Improved), and the lower strain of Reflect (Supreme)."

    def parry(self, close_combat: bool) -> int:
        return 0 if close_combat else 2 + self.ranks
