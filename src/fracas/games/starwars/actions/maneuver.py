"""The base of every maneuver."""

from abc import abstractmethod

from fracas.core.actions import CombatantAction, Cost
from fracas.core.chance import Chance
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import Fighter
from fracas.games.starwars.turn import pay_for_maneuver, why_no_maneuver


class Maneuver(CombatantAction):
    cost = Cost.OWN_TURN

    use_action: bool = False
    """Give up the turn's action for it, in place of the free maneuver or 2 strain."""

    def refusal(self, fight: Fight[Sheet]) -> str | None:
        reason = why_no_maneuver(fight, self.who, self.use_action)
        return reason or self.obstacle(fight, fight.combatants[self.who])

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        fight = pay_for_maneuver(fight, self.who, chance, self.use_action)
        return Outcome(self.carry_out(fight, fight.combatants[self.who], chance))

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        """What forbids this maneuver in particular."""
        return None

    @abstractmethod
    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]: ...
