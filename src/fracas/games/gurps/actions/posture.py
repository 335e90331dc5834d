"""Changing posture. Some changes are free and some replace a step, so each pays its own cost."""

from abc import abstractmethod

from fracas.core.actions import CombatantAction, Cost
from fracas.core.chance import Chance
from fracas.core.effects import AddValue
from fracas.core.outcome import Outcome
from fracas.core.rounds import why_action_is_spent
from fracas.games.gurps.attack.action import incapacitated
from fracas.games.gurps.attack.effort import exert
from fracas.games.gurps.limbs import LEG, has_lost
from fracas.games.gurps.maneuvers import STEPPED, as_maneuver_starts, spend_maneuver
from fracas.games.gurps.postures import ON_FOOT, Posture, TakePosture, posture
from fracas.games.gurps.state import GurpsFight, can_act, without_aim

_VERBS = {
    Posture.STANDING: "stands up",
    Posture.CROUCHING: "crouches",
    Posture.KNEELING: "kneels",
    Posture.SITTING: "sits",
    Posture.CRAWLING: "gets on hands and knees",
    Posture.PRONE: "lies down",
}


class PostureChange(CombatantAction):
    cost = Cost.OWN_TURN

    @abstractmethod
    def wanted(self, now: Posture) -> Posture: ...

    def refusal(self, fight: GurpsFight) -> str | None:
        who = fight.combatants[self.who]
        now = posture(who)
        new = self.wanted(now)
        if reason := incapacitated(fight, who):
            return reason
        if new is now:
            return f"{who.name} is already {'lying down' if now is Posture.PRONE else now}."
        if new in (*ON_FOOT, Posture.KNEELING) and has_lost(who, LEG):
            return f"{who.name} has a useless leg, and can only sit, crawl or lie."
        if now is Posture.PRONE and new in ON_FOOT:
            return f"{who.name} is lying down, and must first kneel, sit or crawl."
        if _is_free(now, new):
            return None
        if as_maneuver_starts(fight, who.name).combatants[who.name].values[STEPPED]:
            return f"{who.name} has already moved this turn."
        return None if _replaces_step(now, new) else why_action_is_spent(fight, who.name)

    def resolve(self, fight: GurpsFight, chance: Chance) -> Outcome:
        who = before = fight.combatants[self.who]
        now = posture(who)
        new = self.wanted(now)
        if not _is_free(now, new):
            who = exert(who, chance)
            if not _replaces_step(now, new):
                fight = spend_maneuver(fight.put(without_aim(who)), who.name)
                who = fight.combatants[who.name]
            who = who.after(AddValue(STEPPED))
        passed_out = can_act(before) and not can_act(who)
        if not passed_out:
            chance.say("{who} {verb}.", who=who.name, verb=_VERBS[new])
            who = who.after(TakePosture(new))
        return Outcome(fight.put(who))


def _is_free(now: Posture, new: Posture) -> bool:
    return now in ON_FOOT and new in ON_FOOT


def _replaces_step(now: Posture, new: Posture) -> bool:
    return Posture.KNEELING in (now, new) and (now in ON_FOOT or new in ON_FOOT)


class ChangePosture(PostureChange):
    """Take another posture. Crouching is free, and to kneel or rise from kneeling replaces a step."""

    id = "change-posture"

    posture: Posture
    """Standing, crouching, kneeling, sitting, crawling or prone."""

    @classmethod
    def is_usual(cls, fight: GurpsFight, who: str) -> bool:
        return False

    def wanted(self, now: Posture) -> Posture:
        return self.posture


class StandUp(PostureChange):
    """Get up. From lying down it takes a turn to kneel, and then the next turn's step to stand."""

    id = "stand-up"

    def wanted(self, now: Posture) -> Posture:
        return Posture.KNEELING if now is Posture.PRONE else Posture.STANDING


class LieDown(PostureChange):
    """Drop to the ground, where shots and fragments are at -2 to hit, and defenses at -3."""

    id = "lie-down"

    @classmethod
    def is_usual(cls, fight: GurpsFight, who: str) -> bool:
        return False

    def wanted(self, now: Posture) -> Posture:
        return Posture.PRONE
