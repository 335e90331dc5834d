"""The base of every maneuver."""

from abc import abstractmethod

from fracas.core.actions import CombatantAction, Cost
from fracas.core.chance import Chance
from fracas.core.effects import AddValue
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome
from fracas.core.wording import as_words
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import FREE_MANEUVERS, MANEUVERS, Fighter, Strain, can_strain

MANEUVER_STRAIN = 2


_MOST_MANEUVERS = 2


_COUNTED = AddValue(MANEUVERS)


def has_own_free_maneuver(fighter: Fighter) -> bool:
    return not (fighter.values[MANEUVERS] or fighter.has("distracted") or fighter.has("hamstrung"))


def has_free_maneuver(fighter: Fighter) -> bool:
    return has_own_free_maneuver(fighter) or fighter.values[FREE_MANEUVERS] > 0


class Maneuver(CombatantAction):
    cost = Cost.OWN_TURN

    use_action: bool = False
    """Give up the turn's action for it, in place of the free maneuver or 2 strain."""

    def refusal(self, fight: Fight[Sheet]) -> str | None:
        fighter = fight.combatants[self.who]
        for condition in ("immobilized", "off_course"):
            if fighter.has(condition):
                return f"{self.who} is {as_words(condition)}, and cannot take a maneuver."
        if fighter.has("lame") and fighter.values[MANEUVERS]:
            return f"{self.who} is Temporarily Lame, and takes only one maneuver a turn."
        if fighter.values[MANEUVERS] >= _MOST_MANEUVERS:
            return f"{self.who} has taken two maneuvers, the most in one turn."
        if self.use_action and (fight.turn.acted or fighter.has("staggered")):
            return f"{self.who} has no action to give up."
        if not (self.use_action or has_free_maneuver(fighter) or can_strain(fighter)):
            return f"{self.who} has no free maneuver, and cannot choose to suffer strain."
        return self.obstacle(fight, fighter)

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        fighter = fight.combatants[self.who]
        if self.use_action:
            chance.note("Maneuver", "in place of the action", shows=())
            if fight.turn.who == self.who:
                fight = fight._replace(turn=fight.turn._replace(acted=True))
            if has_own_free_maneuver(fighter):
                fighter = fighter.after(AddValue(FREE_MANEUVERS))
        elif not has_free_maneuver(fighter):
            chance.note("Maneuver", "not a free one: {strain} strain", shows=self.who, strain=MANEUVER_STRAIN)
            fighter = fighter.after(Strain(MANEUVER_STRAIN))
        elif not has_own_free_maneuver(fighter):
            fighter = fighter.after(AddValue(FREE_MANEUVERS, -1))
        fighter = fighter.after(_COUNTED)
        return Outcome(self.carry_out(fight.put(fighter), fighter, chance))

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        """What forbids this maneuver in particular."""
        return None

    @abstractmethod
    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]: ...
