"""The conditions of a vehicle with a crew, and of those aboard. crew.py and actions/crew.py give them."""

from fracas.games.starwars import crew
from fracas.games.starwars.state import Fighter
from fracas.games.starwars.terms import Seat
from fracas.games.starwars.traits.hooks import Modifiers, Situation, StarWarsCondition, allows_shortcuts


class _Seated(StarWarsCondition):
    stops_moving = "is aboard a vehicle. Its pilot moves it with `fly`."


class Pilot(_Seated):
    """It flies the vehicle that its detail names."""

    name = Seat.PILOT.value
    words = "is the pilot"


class Gunner(_Seated):
    """It is a gunner of the vehicle that its detail names."""

    name = Seat.GUNNER.value
    words = "is a gunner"


class Engineer(_Seated):
    """It is an engineer of the vehicle that its detail names."""

    name = Seat.ENGINEER.value
    words = "is an engineer"


class Crewed(StarWarsCondition):
    """The vehicle takes no turn of its own, because its crew acts for it."""

    name = crew.CREWED
    words = ""


class Stranded(StarWarsCondition):
    """It is out of the fight while it is aboard a wrecked vehicle."""

    name = crew.STRANDED
    words = "is stranded in the wreck"
    defeats = True


class Adrift(StarWarsCondition):
    """The vehicle is out of the fight while all of its crew are."""

    name = crew.ADRIFT
    defeats = True


class Evading(StarWarsCondition):
    """The difficulty of attacks on the vehicle, and of attacks from it, is upgraded."""

    name = "evasive_maneuvers"
    words = "is evading"

    @allows_shortcuts
    def modifiers(self, owner: Fighter, situation: Situation) -> Modifiers | None:
        return Modifiers(upgrade_difficulty=1, upgrade_difficulty_against=1) if situation.target else None


class OnTarget(StarWarsCondition):
    """The dice of attacks on the vehicle, and of attacks from it, are upgraded."""

    name = "stay_on_target"
    words = "stays on target"

    @allows_shortcuts
    def modifiers(self, owner: Fighter, situation: Situation) -> Modifiers | None:
        return Modifiers(upgrade=1, upgrade_against=1) if situation.target else None


class HasAdvantage(StarWarsCondition):
    """Against the vehicle that its detail names, it ignores Evasive Maneuvers and picks the zone hit.

    Its value is the difficulty that the other vehicle adds to turn the tables.
    """

    name = "has_advantage"
    words = "has the advantage"


class BoostedShields(StarWarsCondition):
    """The zone that its detail names has 1 more defense."""

    name = "boosted_shields"
    words = "has boosted shields"


def advantage_over(vehicle: Fighter, target: str) -> int:
    """How many times the advantage has been won between the two, or 0 if this vehicle lacks it."""
    held = (each for each in vehicle.conditions if (each.name, each.detail) == (HasAdvantage.name, target))
    return max((max(1, each.value) for each in held), default=0)
