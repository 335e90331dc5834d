"""The base of every action that takes a turn, and Aim."""

from abc import abstractmethod
from typing import Self

from fracas.core.actions import CombatantAction, Who
from fracas.core.chance import Chance
from fracas.core.effects import SetValue
from fracas.core.errors import InvalidInput
from fracas.core.outcome import Outcome
from fracas.games.gurps.attack.action import incapacitated
from fracas.games.gurps.state import AIM, GurpsCombatant, GurpsFight, is_ready, without_aim


class Maneuver(CombatantAction):
    def refusal(self, fight: GurpsFight) -> str | None:
        who = fight.combatants[self.who]
        return incapacitated(fight, who) or self.obstacle(fight, who)

    def obstacle(self, fight: GurpsFight, who: GurpsCombatant) -> str | None:
        return None

    def resolve(self, fight: GurpsFight, chance: Chance) -> Outcome:
        return Outcome(fight.put(self.carry_out(fight, fight.combatants[self.who], chance)))

    @abstractmethod
    def carry_out(self, fight: GurpsFight, who: GurpsCombatant, chance: Chance) -> GurpsCombatant: ...


class Aim(Maneuver):
    """Aim for a second: Acc after one, Acc + 1 after two, Acc + 2 after three."""

    id = "aim"

    target: Who | None = None
    """By default the first standing combatant of another side."""

    def completed(self, fight: GurpsFight) -> Self:
        foes = fight.foes(self.who)
        if self.target is None and not foes:
            raise InvalidInput(f"{self.who} has no foe to aim at. Name a target.")
        return self if self.target else self.model_copy(update={"target": foes[0].name})

    def obstacle(self, fight: GurpsFight, who: GurpsCombatant) -> str | None:
        ranged = [each for each in who.sheet.profiles if not each.melee and is_ready(who, each)]
        return None if ranged else f"{who.name} has no ranged weapon ready to aim."

    def carry_out(self, fight: GurpsFight, who: GurpsCombatant, chance: Chance) -> GurpsCombatant:
        key = f"{AIM}{self.target}"
        chance.say("{who} aims at {target}.", who=who.name, target=self.target)
        return without_aim(who).after(SetValue(key, min(who.values[key] + 1, 3)))
