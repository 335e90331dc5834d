"""The base of every action that takes a turn, and the maneuvers that neither attack nor move."""

from abc import abstractmethod
from typing import Annotated, ClassVar, Self

from pydantic import Field

from fracas.core.actions import CombatantAction, Cost, WeaponName, Who
from fracas.core.chance import Chance
from fracas.core.effects import SetValue
from fracas.core.errors import InvalidInput
from fracas.core.outcome import Outcome
from fracas.core.rounds import why_defeated
from fracas.core.spec import LenientEnum, Name
from fracas.core.wording import counted, possessive
from fracas.games.gurps.actions.turn import Response
from fracas.games.gurps.attack.action import Attack, incapacitated
from fracas.games.gurps.attack.effort import exert
from fracas.games.gurps.attack.feint import resist_feint, roll_feint
from fracas.games.gurps.maneuvers import (
    AIM,
    ALL_OUT_DEFENSE,
    CONCENTRATE,
    EVALUATE,
    FEINT,
    MANEUVERS_TAKEN,
    MOST_SECONDS_AIMED,
    RESTING,
    STEPPED,
    WAITED,
    WAITING,
    as_maneuver_starts,
    concentrate,
    prepared,
    spend_maneuver,
)
from fracas.games.gurps.state import GurpsCombatant, GurpsFight, armed_with, can_act, is_ready, without_aim
from fracas.games.gurps.traits.groups import conditions_of


class Maneuver(CombatantAction):
    needs_calm: ClassVar[bool] = False
    """Whether it is barred to one who must make All-Out Attacks."""

    def refusal(self, fight: GurpsFight) -> str | None:
        if MANEUVERS_TAKEN in fight.combatants[self.who].values:
            fight = as_maneuver_starts(fight, self.who)
        who = fight.combatants[self.who]
        if self.needs_calm and who.conditions and conditions_of(who).all_out_only:
            return f"{who.name} must make an All-Out Attack, or get ready for one."
        return incapacitated(fight, who) or self.obstacle(fight, who)

    def obstacle(self, fight: GurpsFight, who: GurpsCombatant) -> str | None:
        return None

    def resolve(self, fight: GurpsFight, chance: Chance) -> Outcome:
        before = fight.combatants[self.who]
        who = exert(before, chance)
        if who is not before and not can_act(who):
            return Outcome(fight.put(who))
        return Outcome(fight.put(self.carry_out(fight, who, chance)))

    @abstractmethod
    def carry_out(self, fight: GurpsFight, who: GurpsCombatant, chance: Chance) -> GurpsCombatant: ...


class ManeuverAgainstFoe(Maneuver):
    target: Who | None = None
    """By default the first standing combatant of another side."""

    def completed(self, fight: GurpsFight) -> Self:
        foes = fight.foes(self.who)
        if self.target is None and not foes:
            raise InvalidInput(f"{self.who} has no foe left. Name a target.")
        return self if self.target else self.model_copy(update={"target": foes[0].name})


class Aim(ManeuverAgainstFoe):
    """Aim for a second: Acc after one, Acc + 1 after two, Acc + 2 after three."""

    id = "aim"
    needs_calm = True

    def obstacle(self, fight: GurpsFight, who: GurpsCombatant) -> str | None:
        ranged = [each for each in who.sheet.profiles if not each.melee and is_ready(who, each)]
        return None if ranged else f"{who.name} has no ranged weapon ready to aim."

    def carry_out(self, fight: GurpsFight, who: GurpsCombatant, chance: Chance) -> GurpsCombatant:
        key = f"{AIM}{self.target}"
        chance.say("{who} aims at {target}.", who=who.name, target=self.target)
        return without_aim(who).after(SetValue(key, min(who.values[key] + 1, MOST_SECONDS_AIMED)))


class Evaluate(ManeuverAgainstFoe):
    """Study a foe, for +1 a turn and +3 at most to the next turn's melee attack or feint."""

    id = "evaluate"
    needs_calm = True

    def obstacle(self, fight: GurpsFight, who: GurpsCombatant) -> str | None:
        return None if any(each.melee for each in who.sheet.profiles) else f"{who.name} has no melee attack."

    def carry_out(self, fight: GurpsFight, who: GurpsCombatant, chance: Chance) -> GurpsCombatant:
        key = f"{EVALUATE}{self.target}"
        bonus = min(who.values[key] + 1, 3)
        chance.say("{who} evaluates {target}, for +{bonus}.", who=who.name, target=self.target, bonus=bonus)
        return prepared(who, key, bonus)


class Feint(ManeuverAgainstFoe):
    """Fake a melee attack, to lower the foe's defenses against the next turn's attacks."""

    id = "feint"

    weapon: WeaponName | None = None
    """By default the one in hand."""

    def obstacle(self, fight: GurpsFight, who: GurpsCombatant) -> str | None:
        profile = armed_with(who, self.weapon)
        if profile and not profile.melee:
            return f"{profile.name} is not a melee weapon, and cannot feint."
        return self._attack().refusal(fight)

    def carry_out(self, fight: GurpsFight, who: GurpsCombatant, chance: Chance) -> GurpsCombatant:
        foe = fight.combatants[self.target or ""]
        made_by = roll_feint(who.name, self._attack().declared(fight).feint_terms(), chance)
        if penalty := resist_feint(foe, made_by, chance):
            text = "{who} feints, and {target} will defend at -{penalty}."
            chance.say(text, who=who.name, target=foe.name, penalty=penalty)
        else:
            chance.say("{whose} feint does not fool {target}.", whose=possessive(who.name), target=foe.name)
        return prepared(who, FEINT + foe.name, penalty)

    def _attack(self) -> Attack:
        return Attack(attacker=self.who, weapon=self.weapon, targets=(self.target or "",))


class DefenseOption(LenientEnum):
    DODGE = "dodge"
    PARRY = "parry"
    BLOCK = "block"
    DOUBLE = "double"


class AllOutDefense(Maneuver):
    """Only defend: at +2 with one defense, or with a second kind of defense after one fails."""

    id = "all-out-defense"
    needs_calm = True

    option: DefenseOption = DefenseOption.DODGE
    """The defense that gets +2, or double. With dodge, the step may be half of Move."""

    def carry_out(self, fight: GurpsFight, who: GurpsCombatant, chance: Chance) -> GurpsCombatant:
        chance.say("{who} takes All-Out Defense ({option}).", who=who.name, option=self.option)
        return without_aim(who).after(SetValue(ALL_OUT_DEFENSE + self.option, 1))


class Concentrate(Maneuver):
    """Spend a second on a mental task. Defending or injury breaks it, on a failed Will - 3."""

    id = "concentrate"

    on: Name = "a task"
    """What it concentrates on."""

    @classmethod
    def is_usual(cls, fight: GurpsFight, who: str) -> bool:
        return False

    def carry_out(self, fight: GurpsFight, who: GurpsCombatant, chance: Chance) -> GurpsCombatant:
        who = concentrate(who, self.on)
        seconds = counted(who.values[CONCENTRATE + self.on], "second")
        chance.say("{who} has concentrated on {on} for {seconds}.", who=who.name, on=self.on, seconds=seconds)
        return who


class Wait(Maneuver):
    """Name a trigger, and a maneuver to take out of turn when it happens."""

    id = "wait"

    trigger: Annotated[Name, Field(examples=["a foe comes within reach"])] = "a foe comes within reach"
    """What it waits for. The game master says when that happens."""
    then: Response = Response.ATTACK
    """The maneuver that it will take."""

    @classmethod
    def is_usual(cls, fight: GurpsFight, who: str) -> bool:
        return False

    def carry_out(self, fight: GurpsFight, who: GurpsCombatant, chance: Chance) -> GurpsCombatant:
        chance.say("{who} waits until {trigger}.", who=who.name, trigger=self.trigger)
        chance.ruling("Wait", "when the trigger happens is the game master's to say", ())
        return who.after(SetValue(f"{WAITING}{self.then}:{self.trigger}", 1), SetValue(WAITED, 1))


class DoNothing(CombatantAction):
    """Do nothing. Until its next other maneuver or defense, it makes no roll to stay conscious."""

    id = "do-nothing"
    # The roll to stay conscious comes as a turn starts, so this may be declared before the turn.
    cost = Cost.FREE

    @classmethod
    def is_usual(cls, fight: GurpsFight, who: str) -> bool:
        return False

    def refusal(self, fight: GurpsFight) -> str | None:
        if reason := why_defeated(fight, self.who):
            return reason
        stepped = as_maneuver_starts(fight, self.who).combatants[self.who].values[STEPPED]
        if fight.turn.who == self.who and (fight.turn.acted or stepped):
            return f"{self.who} has already acted this turn."
        return None

    def resolve(self, fight: GurpsFight, chance: Chance) -> Outcome:
        chance.say("{who} does nothing.", who=self.who)
        fight = fight.put(without_aim(fight.combatants[self.who]).after(SetValue(RESTING, 1)))
        if fight.turn.who == self.who:
            fight = spend_maneuver(fight, self.who).apply(self.who, SetValue(STEPPED, 1))
        return Outcome(fight)
