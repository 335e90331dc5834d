"""What else a combatant can do with a turn."""

from abc import abstractmethod
from typing import Self

from fracas.core.actions import CombatantAction, Cost, WeaponName, Who
from fracas.core.chance import Chance
from fracas.core.combatant import Point
from fracas.core.effects import AddValue, Cure, MoveTo, SetValue
from fracas.core.errors import InvalidInput, Message
from fracas.core.outcome import Outcome
from fracas.core.spec import Length
from fracas.core.wording import counted
from fracas.games.gurps.attack import incapacitated, not_in_hand
from fracas.games.gurps.cover import wall_cover
from fracas.games.gurps.ground import SLACK, Ground, heading, place_text
from fracas.games.gurps.profile import Profile
from fracas.games.gurps.sheet import Place
from fracas.games.gurps.state import (
    AIM,
    FALL,
    FIRED,
    PRONE,
    RELOADING,
    STEPPED,
    Battle,
    Fighter,
    armed_with,
    held,
    is_ready,
    pace,
    spot,
    step,
    without_aim,
)


class Maneuver(CombatantAction):
    def refusal(self, fight: Battle) -> str | None:
        who = fight.combatants[self.who]
        return incapacitated(fight, who) or self.obstacle(fight, who)

    def obstacle(self, fight: Battle, who: Fighter) -> str | None:
        return None

    def resolve(self, fight: Battle, chance: Chance) -> Outcome:
        return Outcome(fight.put(self.carry_out(fight, fight.combatants[self.who], chance)))

    @abstractmethod
    def carry_out(self, fight: Battle, who: Fighter, chance: Chance) -> Fighter: ...


class Aim(Maneuver):
    """Aim for a second: Acc after one, Acc + 1 after two, Acc + 2 after three."""

    id = "aim"

    target: Who | None = None
    """By default the first standing combatant of another side."""

    def completed(self, fight: Battle) -> Self:
        foes = fight.foes(self.who)
        if self.target is None and not foes:
            raise InvalidInput(f"{self.who} has no foe to aim at. Name a target.")
        return self if self.target else self.model_copy(update={"target": foes[0].name})

    def obstacle(self, fight: Battle, who: Fighter) -> str | None:
        ranged = [each for each in who.sheet.profiles if not each.melee and is_ready(who, each)]
        return None if ranged else f"{who.name} has no ranged weapon ready to aim."

    def carry_out(self, fight: Battle, who: Fighter, chance: Chance) -> Fighter:
        key = f"{AIM}{self.target}"
        chance.say("{who} aims at {target}.", who=who.name, target=self.target)
        return without_aim(who).after(SetValue(key, min(who.values[key] + 1, 3)))


class Move(Maneuver):
    """Move up to full Move, or crawl a third of it: to a point, or toward someone."""

    id = "move"

    to: Place | None = None
    """The place to end at."""
    toward: Who | None = None
    """Whom to close on, as far as the move allows."""
    within: Length = 1
    """How many yards short of them to stop."""

    def completed(self, fight: Battle) -> Self:
        if (self.to is None) == (self.toward is None):
            raise InvalidInput(
                Message(
                    "say where:",
                    typed="give either to = [x, y] or toward = NAME.",
                    on_page="choose a place on the map, or someone to close on.",
                )
            )
        return self

    def allowance(self, who: Fighter) -> int:
        return pace(who)

    def destination(self, fight: Battle, who: Fighter) -> Point:
        ground: Ground = fight.setting.ground
        if self.toward is None:
            return ground.snap(self.to or spot(who))
        start, goal = spot(who), spot(fight.combatants[self.toward])
        yards = min(self.allowance(who), ground.distance(start, goal) - self.within)
        direction = heading(start, goal)
        return ground.walk(start, direction, yards) if direction and yards > 0 else start

    def obstacle(self, fight: Battle, who: Fighter) -> str | None:
        if who.values[STEPPED]:
            return f"{who.name} has already moved this turn."
        distance = fight.setting.ground.distance(spot(who), self.destination(fight, who))
        if distance > self.allowance(who) + SLACK:
            return (
                f"That is {distance:.3g} yards, and {who.name} can {self.id} {self.allowance(who)} at most."
            )
        return None

    def carry_out(self, fight: Battle, who: Fighter, chance: Chance) -> Fighter:
        at = self.destination(fight, who)
        if chance.explaining:
            verb = "crawls" if who.has(PRONE) else f"{self.id}s"
            chance.say("{who} {verb} to {place}.", who=who.name, verb=verb, place=place_text(at))
            if wall_cover(fight.setting.walls, spot(who), at):
                chance.ruling(
                    "Wall", "whether {who} can cross it is the game master's to say", (), who=who.name
                )
        return self.distracted(who).after(MoveTo(at), SetValue(STEPPED, 1))

    def distracted(self, who: Fighter) -> Fighter:
        return without_aim(who)


class Step(Move):
    """Step a tenth of Move, before or after an attack, an aim or a ready."""

    id = "step"
    cost = Cost.OWN_TURN

    def allowance(self, who: Fighter) -> int:
        return step(who)

    def obstacle(self, fight: Battle, who: Fighter) -> str | None:
        if who.has(PRONE):
            return f"{who.name} is lying down, and so has no step. Crawling takes a Move maneuver."
        return super().obstacle(fight, who)

    def distracted(self, who: Fighter) -> Fighter:
        return who


class StandUp(Maneuver):
    """Get up from the ground. It takes the turn and its step."""

    id = "stand-up"

    def obstacle(self, fight: Battle, who: Fighter) -> str | None:
        return None if who.has(PRONE) else f"{who.name} is already standing."

    def carry_out(self, fight: Battle, who: Fighter, chance: Chance) -> Fighter:
        chance.say("{who} stands up.", who=who.name)
        return without_aim(who).after(Cure(PRONE), SetValue(STEPPED, 1))


class LieDown(Maneuver):
    """Drop to the ground, where fragments are at -2 to hit and defenses at -3."""

    id = "lie-down"

    def obstacle(self, fight: Battle, who: Fighter) -> str | None:
        return f"{who.name} is already lying down." if who.has(PRONE) else None

    def carry_out(self, fight: Battle, who: Fighter, chance: Chance) -> Fighter:
        chance.say("{who} lies down.", who=who.name)
        return without_aim(who).after(FALL)


class Ready(Maneuver):
    """Take another weapon in hand."""

    id = "ready"

    weapon: WeaponName
    """The weapon to take."""

    def obstacle(self, fight: Battle, who: Fighter) -> str | None:
        return f"{self.weapon} is already in hand." if held(who) is armed_with(who, self.weapon) else None

    def carry_out(self, fight: Battle, who: Fighter, chance: Chance) -> Fighter:
        chance.say("{who} readies {weapon}.", who=who.name, weapon=self.weapon)
        return without_aim(who).wielding(self.weapon)


class Reload(Maneuver):
    """Spend a second on reloading. The weapon is full once its reload time has been spent."""

    id = "reload"

    weapon: WeaponName | None = None
    """By default the one in hand."""

    def obstacle(self, fight: Battle, who: Fighter) -> str | None:
        profile = self._profile(who)
        if not is_ready(who, profile):
            return not_in_hand(who, profile)
        return None if who.values[FIRED + profile.name] else f"{profile.name} needs no reloading."

    def completed(self, fight: Battle) -> Self:
        self._profile(fight.combatants[self.who])
        return self

    def carry_out(self, fight: Battle, who: Fighter, chance: Chance) -> Fighter:
        profile, who = self._profile(who), without_aim(who)
        name = profile.name
        left = profile.weapon.reload - who.values[RELOADING + name] - 1
        if left > 0:
            text = "{who} is reloading {weapon}, with {left} to go."
            chance.say(text, who=who.name, weapon=name, left=counted(left, "second"))
            return who.after(AddValue(RELOADING + name))
        chance.say("{who} reloads {weapon}.", who=who.name, weapon=name)
        return who.after(SetValue(RELOADING + name, 0), SetValue(FIRED + name, 0))

    def _profile(self, who: Fighter) -> Profile:
        profile = armed_with(who, self.weapon)
        if profile is None:
            raise InvalidInput(f"{who.name} has no weapon in hand to reload.")
        return profile
