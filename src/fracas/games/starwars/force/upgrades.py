"""What a sheet says of its Force powers."""

from typing import Annotated

from pydantic import Field

from fracas.core.names import match
from fracas.core.spec import LenientEnum, Name, Rank, Spec


class Power(LenientEnum):
    MOVE = "move"
    SENSE = "sense"
    ENHANCE = "enhance"
    INFLUENCE = "influence"
    UNLEASH = "unleash"
    PROTECT = "protect"
    BIND = "bind"
    HEAL = "heal"
    HARM = "harm"


USES = {power: (power.value,) for power in Power} | {
    Power.MOVE: ("hurl", "disarm"),
    Power.SENSE: ("defense", "attack"),
    Power.ENHANCE: ("athletics", "coordination", "resilience", "brawl", "leap", "brawn", "agility"),
    Power.INFLUENCE: ("influence", "belief"),
    Power.UNLEASH: ("unleash", "ensnare", "burn", "critical"),
    Power.PROTECT: ("protect", "any"),
    Power.HEAL: ("heal", "medicine"),
    Power.HARM: ("harm", "medicine"),
}
"""What each power can do in a fight, and the extras that are bought as upgrades of their own."""


class Upgrades(Spec):
    uses: tuple[Name, ...] | None = None
    """The uses that its owner has, such as "hurl" or "ensnare". By default all of them."""
    range: Rank = 0
    """Range bands that one payment adds."""
    magnitude: Rank = 0
    """Targets or objects that one payment adds."""
    strength: Rank = 0
    """Silhouettes, damage, wounds or rounds that one payment adds. It doubles Sense and Influence."""
    duration: Rank = 0
    """With this, Sense works twice a round."""
    range_price: Rank | None = None
    """The Force points that a payment for Range costs, where a stat block differs from the rulebook."""
    rounds: Annotated[Rank, Field(ge=1)] = 1
    """How long a belief of Influence lasts, where a stat block differs from the rulebook."""


NO_UPGRADES = Upgrades()


def with_known_uses(given: dict[Power, Upgrades]) -> dict[Power, Upgrades]:
    def spelt(power: Power, upgrades: Upgrades) -> Upgrades:
        uses = upgrades.uses and tuple(match(f"use of {power}", each, USES[power]) for each in upgrades.uses)
        return upgrades.model_copy(update={"uses": uses})

    return {power: spelt(power, upgrades) for power, upgrades in given.items()}


class Commitment(LenientEnum):
    """What a Force die can be committed to."""

    DEFENSE = "defense"
    ATTACK = "attack"
    BRAWN = "brawn"
    AGILITY = "agility"

    @property
    def power(self) -> Power:
        return Power.SENSE if self in (Commitment.DEFENSE, Commitment.ATTACK) else Power.ENHANCE
