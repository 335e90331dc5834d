"""Moving, and the struggle at the end of a Reach weapon. A turn has one move besides its action."""

from typing import Annotated, Self

from pydantic import Field

from fracas.core.actions import Cost, Who
from fracas.core.chance import Chance
from fracas.core.combatant import Condition
from fracas.core.data_traits.inflicting import GiveCondition
from fracas.core.effects import Cure, Inflict
from fracas.core.errors import InvalidInput
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome
from fracas.core.spec import Length
from fracas.core.wording import possessive
from fracas.games.besm.actions.base import TurnAction
from fracas.games.besm.attack.aim import bare_shot
from fracas.games.besm.attack.roll import roll_against
from fracas.games.besm.attack.wielding import chosen_weapon, why_unable
from fracas.games.besm.dice import MINOR, counted_edge
from fracas.games.besm.distances import MELEE, carrier, distance, metres_text, moved, outermost, too_far
from fracas.games.besm.remedies import with_remedy
from fracas.games.besm.setting import Obstacle
from fracas.games.besm.state import (
    BODY,
    FALLEN,
    INSIDE_REACH,
    PRONE,
    TANGLED,
    condition_about,
    held_conditions,
    is_down,
    left,
    speed,
)
from fracas.games.besm.traits.hooks import WeaponUse
from fracas.games.besm.turns import move_refusal, take_move

FendingObstacle = Annotated[Obstacle, Field(ge=1)]


class _Movement(TurnAction):
    cost = Cost.OWN_TURN

    def refusal(self, fight: Fight) -> str | None:
        return move_refusal(fight, self.who) or super().refusal(fight)

    def why_stuck(self, fight: Fight) -> str | None:
        fighter = fight.combatants[self.who]
        for each in held_conditions(fighter) if fighter.conditions else ():
            if each.holds_until:
                return with_remedy(f"{self.who} is {each.name}, and cannot move.", each.holds_until)
        if (vehicle := carrier(fight, self.who)) != self.who:
            return f"{self.who} is aboard {vehicle}, and moves only with it."
        return None if speed(fighter) else f"{self.who} has no speed."


class Move(_Movement):
    """Move toward someone or away, once a turn, besides the turn's action."""

    id = "move"

    target: Who | None = None
    """Whom to move toward. By default the nearest foe."""
    away: bool = False
    """Move away from them."""
    metres: Length | None = None
    """By default as far as its speed allows, stopping within arm's reach."""

    def completed(self, fight: Fight) -> Self:
        foes = sorted(fight.foes(self.who), key=lambda foe: distance(fight, self.who, foe.name))
        target = self.target or (foes[0].name if foes else None)
        if target in (None, self.who):
            raise InvalidInput("name someone else to move toward or away from.", field="target")
        return self.model_copy(update={"target": target})

    def own_refusal(self, fight: Fight) -> str | None:
        if self.target and outermost(fight, self.target) == self.who:
            return f"{self.target} is aboard {self.who}, and moves with it. Name someone else."
        most = speed(fight.combatants[self.who])
        if not (reason := self.why_stuck(fight)) and (self.metres or 0) > most:
            return f"{self.who} can move {metres_text(most)} in a round."
        return reason

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        target = self.target or self.who
        metres, apart = self.metres, distance(fight, self.who, target)
        if metres is None:
            most = speed(fight.combatants[self.who])
            metres = most if self.away else max(0, min(most, apart - MELEE))
        fight = moved(
            take_move(fight, self.who), self.who, target, -metres if self.away else min(metres, apart)
        )
        if chance.explaining:
            now = metres_text(distance(fight, self.who, target))
            chance.say("{who} moves to {metres} from {target}.", who=self.who, metres=now, target=target)
        return Outcome(fight)


class Stand(_Movement):
    """Get up after a trip. It is the turn's move."""

    id = "stand"

    def own_refusal(self, fight: Fight) -> str | None:
        return None if fight.combatants[self.who].has(PRONE) else f"{self.who} is not prone."

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        chance.say("{who} stands up.", who=self.who)
        return Outcome(take_move(fight, self.who).apply(self.who, Cure(PRONE)))


class Climb(TurnAction):
    """Climb Body metres up out of a Quake's fissure."""

    id = "climb"

    def own_refusal(self, fight: Fight) -> str | None:
        fighter = fight.combatants[self.who]
        if fighter.has(TANGLED):
            return with_remedy(f"{self.who} is tangled, and cannot climb.", "break-free")
        return None if fighter.has(FALLEN) else f"{self.who} is not down a fissure."

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        fighter = fight.combatants[self.who]
        fall = fighter.condition(FALLEN)
        depth = fall.value - left(fighter, BODY) if fall else 0
        fighter = fighter.after(Cure(FALLEN))
        if fall and depth > 0:
            chance.say("{who} climbs, with {depth} to go.", who=self.who, depth=metres_text(depth))
            return Outcome(
                fight.put(fighter.after(Inflict(fall._replace(value=depth)))._replace(marks=fighter.marks))
            )
        chance.say("{who} climbs out of the fissure.", who=self.who)
        return Outcome(fight.put(fighter))


class CloseIn(_Movement):
    """Try to get inside a Reach weapon, as the turn's move. Its wielder rolls to keep them off."""

    id = "close-in"
    gm_fields = ("obstacle",)

    target: Who
    """The wielder."""
    obstacle: FendingObstacle = MINOR
    """The obstacle on the wielder's attack roll: 1 minor, 2 major."""

    def own_refusal(self, fight: Fight) -> str | None:
        fighter = fight.combatants[self.who]
        if self.target == self.who or not chosen_weapon(fight.combatants[self.target], None).strikes_first:
            return f"{self.target} holds no Reach weapon against {self.who}."
        if condition_about(fighter, INSIDE_REACH, self.target):
            return f"{self.who} is already inside {possessive(self.target)} Reach."
        return self.why_stuck(fight) or too_far(fight, self.who, self.target, MELEE + speed(fighter))

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        fight, kept_off = _keeps_off(take_move(fight, self.who), self.target, self.who, self.obstacle, chance)
        if kept_off:
            chance.say("{target} keeps {who} at a distance.", who=self.who, target=self.target)
            return Outcome(fight, hit=False)
        chance.say("{who} gets inside {whose} Reach.", who=self.who, whose=possessive(self.target))
        fight = moved(fight, self.who, self.target, max(0, distance(fight, self.who, self.target) - MELEE))
        inside = GiveCondition(Condition(INSIDE_REACH, detail=self.target), fight.start_of_turn(self.who))
        return Outcome(fight.apply(self.who, inside), hit=True)


class FendOff(TurnAction):
    """Drive back one who has got inside a Reach weapon, with an attack roll that does no damage."""

    id = "fend-off"
    gm_fields = ("obstacle",)

    target: Who
    """The one who is inside."""
    obstacle: FendingObstacle = MINOR
    """The obstacle on the attack roll: 1 minor, 2 major."""

    def own_refusal(self, fight: Fight) -> str | None:
        inside = condition_about(fight.combatants[self.target], INSIDE_REACH, self.who)
        return None if inside else f"{self.target} is not inside {possessive(self.who)} Reach."

    def resolve(self, fight: Fight, chance: Chance) -> Outcome:
        fight, kept_off = _keeps_off(fight, self.who, self.target, self.obstacle, chance)
        if not kept_off:
            chance.say("{who} fails to drive {target} back.", who=self.who, target=self.target)
            return Outcome(fight, hit=False)
        chance.say("{who} drives {target} back.", who=self.who, target=self.target)
        return Outcome(
            fight.apply(self.target, Cure(INSIDE_REACH, self.who), Cure(INSIDE_REACH, "")), hit=True
        )


def _keeps_off(fight: Fight, who: str, foe: str, obstacle: int, chance: Chance) -> tuple[Fight, bool]:
    """The fight once the foe has paid for any reaction, and whether the wielder wins the roll."""
    wielder = fight.combatants[who]
    if is_down(wielder) or why_unable(wielder):
        return fight, False
    edge = counted_edge("Reach", -obstacle, "the attack", chance)
    fight, shot = bare_shot(WeaponUse(chosen_weapon(wielder, None), wielder, fight), foe, edge, chance)
    # Only the rolls count, so the weapon's own rules for a defence and a hit are left out.
    shot = shot._replace(blow=shot.blow._replace(weapon=wielder.sheet.unarmed))
    return fight, roll_against(fight.combatants[foe], shot, chance) > 0
