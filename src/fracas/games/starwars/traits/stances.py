"""The talents with which a character spends a maneuver and strain to be harder to hit."""

from typing import ClassVar

from fracas.core.data_traits.amounts import Formula
from fracas.core.data_traits.definition import Infliction
from fracas.core.data_traits.schema import Recipient
from fracas.games.starwars.traits.definitions import PER_RANK, define
from fracas.games.starwars.traits.hooks import Talent


class Stance(Talent):
    gives: ClassVar[str]
    """The condition that its owner has until its next turn starts."""
    against_close_combat: ClassVar[bool]

    def __init_subclass__(cls) -> None:
        inflicts = Infliction(cls.gives, Formula(1), PER_RANK, Recipient.OWNER)
        cls.definition = define(cls.name, "maneuver", strain=PER_RANK, once_a_round=True, inflicts=inflicts)
        super().__init_subclass__()


class DefensiveStance(Stance):
    """As a maneuver, each strain upgrades the difficulty of blows at it until its next turn."""

    name = "Defensive Stance"
    gives = "defensive_stance"
    against_close_combat = True


class SideStep(Stance):
    """As a maneuver, each strain upgrades the difficulty of shots at it until its next turn."""

    name = "Side Step"
    gives = "side_step"
    against_close_combat = False
