"""Committing a Force die, and releasing it."""

from fracas.core.actions import CombatantAction, Cost
from fracas.core.chance import Chance
from fracas.core.combatant import Condition
from fracas.core.effects import Cure
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome
from fracas.games.starwars.force.on_attack import is_committed
from fracas.games.starwars.force.points import free_dice
from fracas.games.starwars.force.upgrades import Commitment, Power
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import Fighter, InflictUnreported
from fracas.games.starwars.traits.force import Committed
from fracas.games.starwars.turn import after_action, why_no_action


def commitment(to: Commitment) -> InflictUnreported:
    return InflictUnreported(Condition(Committed.name, detail=to.value))


def with_starting_commitments(fighter: Fighter) -> Fighter:
    """With the dice that its sheet commits, unless it has committed some already."""
    return (
        fighter if fighter.has(Committed.name) else fighter.after(*map(commitment, fighter.sheet.committed))
    )


def why_no_power(fighter: Fighter, power: Power, use: str) -> str | None:
    if power not in fighter.sheet.powers:
        return f"{fighter.name} does not have the Force power {power.title()}."
    if not fighter.sheet.has_use(power, use):
        return (
            f'{fighter.name} does not have "{use}" among the `uses` of {power.title()} in `force_upgrades`.'
        )
    if not fighter.sheet.force_dice:
        return f"{fighter.name} has no Force rating. Give it a `force_rating`."
    if not free_dice(fighter):
        return f"{fighter.name} has committed every Force die. Release one first."
    return why_no_action(fighter)


class Commit(CombatantAction):
    """Commit a Force die to Sense or Enhance. It is not rolled until it is released."""

    id = "commit"

    to: Commitment
    """Sense's defense or attack, or Enhance's Brawn or Agility."""

    def refusal(self, fight: Fight[Sheet]) -> str | None:
        fighter = fight.combatants[self.who]
        if is_committed(fighter, self.to):
            return f"{self.who} has already committed a die to {self.to}."
        return why_no_power(fighter, self.to.power, self.to)

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        chance.say("{who} commits a Force die to {power}.", who=self.who, power=self.to.power.title())
        return Outcome(fight.put(after_action(fight.combatants[self.who], chance).after(commitment(self.to))))


class Release(CombatantAction):
    """Release a committed Force die."""

    id = "release"
    cost = Cost.FREE

    to: Commitment | None = None
    """What the die is committed to. By default all are released."""

    def refusal(self, fight: Fight[Sheet]) -> str | None:
        fighter = fight.combatants[self.who]
        held = is_committed(fighter, self.to) if self.to else fighter.has(Committed.name)
        return None if held else f"{self.who} has no such die to release."

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        chance.say(
            "{who} releases {dice}.", who=self.who, dice="a Force die" if self.to else "all Force dice"
        )
        return Outcome(fight.apply(self.who, Cure(Committed.name, self.to)))
