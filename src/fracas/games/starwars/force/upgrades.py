"""What a sheet says of its Force powers."""

from fracas.core.spec import LenientEnum, Rank, Spec


class Power(LenientEnum):
    MOVE = "move"
    SENSE = "sense"
    ENHANCE = "enhance"
    INFLUENCE = "influence"
    UNLEASH = "unleash"
    BIND = "bind"
    HEAL = "heal"
    HARM = "harm"


class Upgrades(Spec):
    range: Rank = 0
    """Range bands that one payment adds."""
    magnitude: Rank = 0
    """Targets or objects that one payment adds."""
    strength: Rank = 0
    """Silhouettes, damage, wounds or rounds that one payment adds. It doubles Sense and Influence."""
    duration: Rank = 0
    """With this, Sense works twice a round."""


NO_UPGRADES = Upgrades()


class Commitment(LenientEnum):
    """What a Force die can be committed to."""

    DEFENSE = "defense"
    ATTACK = "attack"
    BRAWN = "brawn"
    AGILITY = "agility"

    @property
    def power(self) -> Power:
        return Power.SENSE if self in (Commitment.DEFENSE, Commitment.ATTACK) else Power.ENHANCE
