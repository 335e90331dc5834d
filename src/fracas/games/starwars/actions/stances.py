"""The maneuvers that help in close combat: Guarded Stance and Assist."""

from fracas.core.actions import Who
from fracas.core.chance import Chance
from fracas.core.combatant import Condition
from fracas.core.effects import AddValue
from fracas.core.fight import Fight
from fracas.games.starwars.actions.maneuver import Maneuver
from fracas.games.starwars.crew import distance_to_touch, platform_of
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import ASSISTED, Fighter, InflictUnreported, defeated
from fracas.games.starwars.terms import ENGAGED
from fracas.games.starwars.traits.talents import PackInstincts


class GuardedStance(Maneuver):
    """Take a guarded stance: melee defense +1, and a Setback on attacks, through the next turn."""

    id = "guarded-stance"

    @classmethod
    def is_usual(cls, fight: Fight[Sheet], who: str) -> bool:
        engaged = any(fight.distance(who, foe.name) == ENGAGED for foe in fight.foes(who))
        return engaged and not platform_of(fight, who).sheet.vehicle

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        chance.say("{who} takes a guarded stance.", who=self.who)
        return fight.apply(
            self.who, InflictUnreported(Condition("guarded_stance", fight.end_of_turn(self.who)))
        )


class Assist(Maneuver):
    """Give an engaged ally a Boost on its next check. The Boost lapses after that ally's turn."""

    id = "assist"

    ally: Who
    """Who is helped."""

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        ally = fight.combatants[self.ally]
        if ally is fighter or ally.side != fighter.side or defeated(ally):
            return f"{self.ally} is not an ally who can act."
        if distance_to_touch(fight, self.who, self.ally) != ENGAGED:
            return f"{self.who} is not engaged with {self.ally}. Move there first."
        return None

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        chance.say("{who} assists {ally}.", who=self.who, ally=self.ally)
        return fight.apply(self.ally, AddValue(ASSISTED, 2 if fighter.sheet.ranks_in(PackInstincts) else 1))
