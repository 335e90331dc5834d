"""The base of every maneuver."""

from abc import abstractmethod
from typing import ClassVar

from fracas.core.actions import CombatantAction, Cost
from fracas.core.chance import Chance
from fracas.core.combatant import Condition
from fracas.core.effects import Cure
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import Fighter, Strain, can_strain
from fracas.games.starwars.traits.group_talents import ExtraManeuver
from fracas.games.starwars.turn import (
    count_use,
    granted_now,
    pay_for_maneuver,
    uses_this_round,
    why_no_maneuver,
    without_aim,
)


class Maneuver(CombatantAction):
    cost = Cost.OWN_TURN
    rare_fields = ("use_action",)
    keeps_aim: ClassVar[bool] = False
    granted_by: ClassVar[tuple[str, ...]] = (ExtraManeuver.name,)
    """The conditions that allow it in someone else's turn."""

    use_action: bool = False
    """Give up the turn's action for it, in place of the free maneuver or 2 strain."""

    def refusal(self, fight: Fight[Sheet]) -> str | None:
        fighter = fight.combatants[self.who]
        if self.incidental_by(fight, fighter):
            return self.obstacle(fight, fighter)
        extra = self.granted(fight, fighter)
        if extra and extra.value and not can_strain(fighter):
            return f"{self.who} cannot choose to suffer strain."
        return why_no_maneuver(fight, self.who, self.use_action) or self.obstacle(fight, fighter)

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        fight = self._pay(fight, fight.combatants[self.who], chance)
        return Outcome(self.carry_out(fight, fight.combatants[self.who], chance))

    def _pay(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        if talent := self.incidental_by(fight, fighter):
            chance.note(talent, "it takes no maneuver", shows=self.who)
            return fight.apply(self.who, count_use(talent, fight.time))
        if fighter.values and not self.keeps_aim:
            fight = fight.put(without_aim(fighter, chance))
        if extra := self.granted(fight, fighter):
            chance.note(
                "Maneuver", "an extra one, in the turn of {other}", shows=self.who, other=extra.detail
            )
            return fight.apply(self.who, Cure(extra.name), Strain(extra.value))
        return pay_for_maneuver(fight, self.who, chance, self.use_action)

    def granted(self, fight: Fight[Sheet], fighter: Fighter) -> Condition | None:
        if not fighter.conditions or fight.turn.who == self.who:
            return None
        return next(filter(None, (granted_now(fight, fighter, each) for each in self.granted_by)), None)

    def incidental_by(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        """The talent that makes this an incidental now, if one does."""
        for talent in fighter.sheet.applied_talents if fight.turn.who == self.who else ():
            if talent.makes_incidental == self.id and not uses_this_round(fighter, talent.name):
                return talent.name
        return None

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        """What forbids this maneuver in particular."""
        return None

    @abstractmethod
    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]: ...
