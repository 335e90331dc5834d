"""Getting rid of a condition: breaking free, escaping a tractor beam and putting out a fire."""

from fracas.core.chance import Chance
from fracas.core.effects import Cure
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome
from fracas.core.spec import LenientEnum
from fracas.games.starwars.actions.check import CheckAction
from fracas.games.starwars.actions.maneuver import Maneuver
from fracas.games.starwars.checks import AVERAGE, EASY, HARD
from fracas.games.starwars.dice import DiceChange
from fracas.games.starwars.fire import BURNING, Extinguish, why_not_put_out
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.skills import PILOTING
from fracas.games.starwars.state import (
    Fighter,
    rank,
)


class BreakFree(CheckAction):
    """Break free of Ensnare, with a Hard Athletics check."""

    id = "break-free"

    def why_needless(self, fighter: Fighter) -> str | None:
        return None if fighter.has("immobilized") else f"{self.who} is not immobilized."

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        task = DiceChange("Hard", difficulty=HARD)
        return self.attempt(fight, "break free", "Athletics", [task], [Cure("immobilized")], chance)


class Ground(LenientEnum):
    HARD = "hard"
    SOFT = "soft"


class PutOut(CheckAction):
    """Roll on the ground to put out a fire, with a Coordination check."""

    id = "put-out"
    gm_fields = ("ground",)

    ground: Ground = Ground.HARD
    """Average on hard ground, such as a deck, and Easy on soft."""

    def why_needless(self, fighter: Fighter) -> str | None:
        return why_not_put_out(fighter)

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        task = DiceChange(
            f"{self.ground.title()} ground", difficulty=AVERAGE if self.ground is Ground.HARD else EASY
        )
        outcome = self.attempt(fight, "put out the fire", "Coordination", [task], [Extinguish()], chance)
        if outcome.hit and outcome.fight.combatants[self.who].has(BURNING):
            chance.say("The chemical burn goes on.")
        return outcome


class Escape(CheckAction):
    """Escape a tractor beam, with a Piloting check against its rating."""

    id = "escape"

    def why_needless(self, fighter: Fighter) -> str | None:
        return None if fighter.has("tractored") else f"{self.who} is not held by a tractor beam."

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        fighter = fight.combatants[self.who]
        beam, nimble = fighter.condition("tractored"), fighter.sheet.handling
        rating = max(1, beam.value if beam else 0)
        task = DiceChange(
            "Tractor and handling" if nimble else "Tractor", max(0, nimble), max(0, -nimble), rating
        )
        skill = max(PILOTING, key=lambda name: rank(fighter, name))
        return self.attempt(fight, "escape the beam", skill, [task], [Cure("tractored")], chance)


class JumpInWater(Maneuver):
    """Jump into water, which puts out a fire at once."""

    id = "jump-in-water"

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        return why_not_put_out(fighter)

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        chance.ruling("Burn", "there must be water within reach", shows=())
        fighter = fighter.after(Extinguish())
        result = "but the chemical burn goes on" if fighter.has(BURNING) else "and the fire is out"
        chance.say("{who} jumps into the water, {result}.", who=self.who, result=result)
        return fight.put(fighter)
