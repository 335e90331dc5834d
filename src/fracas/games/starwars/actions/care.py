"""Getting rid of a condition: breaking free, escaping a tractor beam and putting out a fire."""

from fracas.core.chance import Chance
from fracas.core.combatant import Condition
from fracas.core.effects import Cure, Effect
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome
from fracas.core.spec import LenientEnum
from fracas.games.starwars.actions.check import CheckAction, piloting_skill
from fracas.games.starwars.actions.maneuver import Maneuver
from fracas.games.starwars.checks import AVERAGE, EASY, HARD
from fracas.games.starwars.crew import platform_of
from fracas.games.starwars.dice import DiceChange
from fracas.games.starwars.fire import BURNING, Extinguish, why_not_put_out
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import Fighter
from fracas.games.starwars.terms import Seat


class BreakFree(CheckAction):
    """Break free of Ensnare, with a Hard Athletics check."""

    id = "break-free"

    def refusal(self, fight: Fight[Sheet]) -> str | None:
        if fight.combatants[self.who].has("immobilized") and not self._snares(fight):
            return f"{self.who} is held by Bind, which no Athletics check breaks."
        return super().refusal(fight)

    def _snares(self, fight: Fight[Sheet]) -> list[Condition]:
        """Bind immobilizes too, and its detail names its user."""
        held = (each for each in fight.combatants[self.who].conditions if each.name == "immobilized")
        return [each for each in held if each.detail not in fight.combatants]

    def why_needless(self, fighter: Fighter) -> str | None:
        return None if fighter.has("immobilized") else f"{self.who} is not immobilized."

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        task = DiceChange("Hard", difficulty=HARD)
        cures: list[Effect] = [Cure(each.name, each.detail) for each in self._snares(fight)]
        return self.attempt(fight, "break free", "Athletics", [task], cures, chance)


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

    def refusal(self, fight: Fight[Sheet]) -> str | None:
        fighter, held = fight.combatants[self.who], platform_of(fight, self.who)
        if not held.has("tractored"):
            return f"{held.name} is not held by a tractor beam."
        if held is not fighter and not fighter.has(Seat.PILOT):
            return f"{self.who} is not the pilot of {held.name}."
        return super().refusal(fight)

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        held, skill = platform_of(fight, self.who), piloting_skill(fight.combatants[self.who])
        beam = held.condition("tractored")
        task = DiceChange("Tractor", difficulty=max(1, beam.value if beam else 0))
        outcome = self.attempt(fight, "escape the beam", skill.name, [task], [], chance)
        freed = outcome.fight.apply(held.name, Cure("tractored"))
        return outcome._replace(fight=freed) if outcome.hit else outcome


class JumpInWater(Maneuver):
    """Jump into water, which puts out a fire at once."""

    id = "jump-in-water"

    @classmethod
    def is_usual(cls, fight: Fight[Sheet], who: str) -> bool:
        return not platform_of(fight, who).sheet.vehicle

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        return why_not_put_out(fighter)

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        chance.ruling("Burn", "there must be water within reach", shows=())
        fighter = fighter.after(Extinguish())
        result = "but the chemical burn goes on" if fighter.has(BURNING) else "and the fire is out"
        chance.say("{who} jumps into the water, {result}.", who=self.who, result=result)
        return fight.put(fighter)
