"""The actions that an Attribute or a Defect brings."""

from typing import Annotated, Self

from pydantic import Field

from fracas.core.actions import Action, Cost, Who
from fracas.core.chance import Chance
from fracas.core.combatant import Condition
from fracas.core.effects import Cure, Inflict
from fracas.core.errors import InvalidInput, in_field
from fracas.core.fight import Fight
from fracas.core.names import look_up
from fracas.core.outcome import Outcome
from fracas.core.spec import Name, Rank
from fracas.core.wording import counted
from fracas.games.besm.actions.base import TurnAction
from fracas.games.besm.attack.aim import bare_shot
from fracas.games.besm.attack.data_traits import blow_outcome
from fracas.games.besm.attack.roll import victim_parts
from fracas.games.besm.attack.touch import touch
from fracas.games.besm.distances import MELEE, too_far
from fracas.games.besm.durations import HOUR, later
from fracas.games.besm.harm.wounds import can_be_treated, heal_wounds, wounds
from fracas.games.besm.modifiers import DAMAGE
from fracas.games.besm.state import DEAD, DEFLECTED, HEALED, HEALTH, condition_about, is_down
from fracas.games.besm.traits.attributes import Healing
from fracas.games.besm.traits.defects import Bane
from fracas.games.besm.traits.hooks import WeaponUse
from fracas.games.besm.turns import actions_left, take_next_action
from fracas.games.besm.weapons.saved import saved_weapon


class UseHealing(TurnAction):
    """Restore Health by touch, with the Healing Attribute."""

    id = "healing"

    target: Who | None = None
    """Who is healed. By default the healer."""

    def points(self, fight: Fight) -> int:
        """The Health that it would restore."""
        patient = fight.combatants[self.target or self.who]
        given = condition_about(patient, HEALED, self.who)
        allowed = 5 * fight.combatants[self.who].sheet.level_of(Healing) - (given.value if given else 0)
        treatable = sum(amount for tags, amount in wounds(patient, HEALTH).items() if can_be_treated(tags))
        return 0 if patient.has(DEAD) else max(0, min(allowed, treatable))

    def own_refusal(self, fight: Fight) -> str | None:
        target = self.target or self.who
        if not fight.combatants[self.who].sheet.level_of(Healing):
            return f"{self.who} does not have Healing."
        if not self.points(fight):
            return f"{self.who} can restore no more Health to {target} for now."
        return too_far(fight, self.who, target, MELEE)

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        target, points = self.target or self.who, self.points(fight)
        chance.say("{who} uses Healing on {target}.", who=self.who, target=target)
        patient = heal_wounds(fight.combatants[target], HEALTH, points, can_be_treated)
        given = condition_about(patient, HEALED, self.who) or Condition(HEALED, later(fight.time, HOUR))
        counted_up = given._replace(value=given.value + points, detail=self.who)
        fight = fight.put(patient.after(Cure(HEALED, self.who), Inflict(counted_up)))
        return Outcome(touch(fight, self.who, target, chance))


class Reflect(TurnAction):
    """Send a shot that was just deflected at any target in range. It takes the reflector's next action."""

    id = "reflect"
    cost = Cost.FREE

    target: Who
    """At whom it is sent."""

    def completed(self, fight: Fight) -> Self:
        shot = fight.combatants[self.who].condition(DEFLECTED)
        if not (shot and shot.detail.startswith("Weapon Level ")):
            raise InvalidInput(f"{self.who} has deflected no shot to reflect. That needs Reflection.")
        return self

    def use(self, fight: Fight) -> tuple[WeaponUse, int]:
        """The weapon that fired the shot, in the reflector's hands, and the damage of the shot."""
        fighter = fight.combatants[self.who]
        shot = fighter.condition(DEFLECTED)
        assert shot, "`completed` refuses the action without one"
        return WeaponUse(saved_weapon(fight, shot.detail), fighter, fight), shot.value

    def own_refusal(self, fight: Fight) -> str | None:
        (weapon, fighter, _), _ = self.use(fight)
        has_acted = fight.turn.who == self.who and fight.turn.acted
        if is_down(fighter) or has_acted or actions_left(fighter) < 1:
            return f"{self.who} has no action to give up."
        return too_far(fight, self.who, self.target, weapon.reach)

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        (weapon, fighter, _), damage = self.use(fight)
        fight = take_next_action(fight.put(fighter.after(Cure(DEFLECTED))), self.who)
        chance.say(
            "{who} reflects {weapon} at {target}.", who=self.who, weapon=weapon.name, target=self.target
        )
        fight, shot = bare_shot(WeaponUse(weapon, fight.combatants[self.who], fight), self.target, 0, chance)
        # The shot keeps the damage that it was fired with, and cannot jam.
        additions = tuple(each for each in shot.blow.additions if each.modifier != DAMAGE)
        shot = shot._replace(blow=shot.blow._replace(damage=damage, additions=additions), final=True)
        return blow_outcome(fight, shot.blow, victim_parts(shot, (self.target,), chance) or (), chance)


class MeetBane(Action):
    """Someone meets their Bane, and takes 10 damage a rank for each round. Nothing protects against it."""

    id = "bane"
    cost = Cost.FREE
    gm_only = True

    target: Who
    """Who has the Bane."""
    bane: Name | None = None
    """Which one, if they have several."""
    rounds: Annotated[Rank, Field(ge=1)] = 1
    """For how many rounds. The clock does not move."""
    needs_touch: bool = True
    """A Bane that needs no touch, such as sunlight, does half."""
    swallowed: bool = False
    """A Bane that must be swallowed does double."""
    rarity: Annotated[Rank, Field(ge=1, le=4)] = 1
    """The damage is multiplied by this: 1 common, 2 uncommon, 3 or 4 very rare."""

    def completed(self, fight: Fight) -> Self:
        self._bane(fight)
        return self

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        bane = self._bane(fight)
        each = 10 * bane.ranks * self.rarity * (2 if self.swallowed else 1) // (1 if self.needs_touch else 2)
        chance.say("{who} meets their Bane.", who=self.target)
        span = counted(self.rounds, "round")
        chance.note(Bane.name, "{each} damage a round, for {span}", self.target, each=each, span=span)
        return Outcome(fight.game.harm(fight, self.target, HEALTH, each * self.rounds, chance))

    def _bane(self, fight: Fight) -> Bane:
        banes: dict[str, Bane] = {
            each.detail: each for each in fight.combatants[self.target].sheet.traits_of(Bane)
        }
        if not banes:
            raise InvalidInput(f"{self.target} has no Bane. Name someone who has.", field="target")
        if self.bane is None and len(banes) > 1:
            raise InvalidInput(f"{self.target} has several. Name one.", field="bane")
        with in_field("bane"):
            return look_up("Bane", self.bane or next(iter(banes)), banes)
