"""Maneuvers: one a turn is free, and a second costs strain or the turn's action."""

from abc import abstractmethod
from typing import Self

from fracas.core.actions import CombatantAction, Cost, WeaponName, Who
from fracas.core.chance import Chance
from fracas.core.combatant import Condition
from fracas.core.effects import AddValue, Cure, SetValue
from fracas.core.errors import InvalidInput
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome
from fracas.core.wording import as_words
from fracas.games.starwars import ranges, readiness
from fracas.games.starwars.fire import BURNING, Extinguish, unquenchable
from fracas.games.starwars.pool import MOST_AIM
from fracas.games.starwars.readiness import weapon_of
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.state import (
    AIM,
    EMPTY,
    FREE_MANEUVERS,
    MANEUVERS,
    PREPARED,
    SHOTS,
    STRIDE,
    Fighter,
    Note,
    Strain,
    can_strain,
    is_held,
    top_speed,
)
from fracas.games.starwars.terms import EXTREME, band_text

MANEUVER_STRAIN = 2
_MOST_MANEUVERS = 2
_COUNTED = AddValue(MANEUVERS)
_ON_THE_MOVE = (SetValue(AIM, 0), Cure("cover"))


def has_own_free_maneuver(fighter: Fighter) -> bool:
    return not (fighter.values[MANEUVERS] or fighter.has("distracted") or fighter.has("hamstrung"))


def has_free_maneuver(fighter: Fighter) -> bool:
    return has_own_free_maneuver(fighter) or fighter.values[FREE_MANEUVERS] > 0


class Maneuver(CombatantAction):
    cost = Cost.OWN_TURN

    use_action: bool = False
    """Give up the turn's action for it, in place of the free maneuver or 2 strain."""

    def refusal(self, fight: Fight[Sheet]) -> str | None:
        fighter = fight.combatants[self.who]
        for condition in ("immobilized", "off_course"):
            if fighter.has(condition):
                return f"{self.who} is {as_words(condition)}, and cannot take a maneuver."
        if fighter.has("lame") and fighter.values[MANEUVERS]:
            return f"{self.who} is Temporarily Lame, and takes only one maneuver a turn."
        if fighter.values[MANEUVERS] >= _MOST_MANEUVERS:
            return f"{self.who} has taken two maneuvers, the most in one turn."
        if self.use_action and (fight.turn.acted or fighter.has("staggered")):
            return f"{self.who} has no action to give up."
        if not (self.use_action or has_free_maneuver(fighter) or can_strain(fighter)):
            return f"{self.who} has no free maneuver, and cannot choose to suffer strain."
        return self.obstacle(fight, fighter)

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        fighter = fight.combatants[self.who]
        if self.use_action:
            chance.note("Maneuver", "in place of the action", shows=())
            if fight.turn.who == self.who:
                fight = fight._replace(turn=fight.turn._replace(acted=True))
            if has_own_free_maneuver(fighter):
                fighter = fighter.after(AddValue(FREE_MANEUVERS))
        elif not has_free_maneuver(fighter):
            chance.note("Maneuver", "not a free one: {strain} strain", shows=self.who, strain=MANEUVER_STRAIN)
            fighter = fighter.after(Strain(MANEUVER_STRAIN))
        elif not has_own_free_maneuver(fighter):
            fighter = fighter.after(AddValue(FREE_MANEUVERS, -1))
        fighter = fighter.after(_COUNTED)
        return Outcome(self.carry_out(fight.put(fighter), fighter, chance))

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        """What forbids this maneuver in particular."""
        return None

    @abstractmethod
    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]: ...


class Aim(Maneuver):
    """Aim, for a Boost on the next attack. Moving spoils it."""

    id = "aim"

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        return (
            f"{self.who} has aimed twice, and more adds nothing." if fighter.values[AIM] >= MOST_AIM else None
        )

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        chance.say("{who} takes aim.", who=self.who)
        return fight.put(fighter.after(AddValue(AIM)))


class _Handling(Maneuver):
    weapon: WeaponName | None = None
    """By default the one in hand."""


class Draw(Maneuver):
    """Draw a weapon, or pick up one that was dropped."""

    id = "draw"

    weapon: WeaponName

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        weapon = fighter.weapon(self.weapon)
        ready = weapon is None or is_held(fighter, weapon) or fighter.sheet.vehicle
        return f"{self.weapon} need not be drawn." if ready else None

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        chance.say("{who} readies {weapon}.", who=self.who, weapon=self.weapon)
        return fight.put(fighter.wielding(self.weapon).after(SetValue(AIM, 0)))


class Reload(_Handling):
    """Reload a weapon, or draw the next grenade."""

    id = "reload"

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        weapon = weapon_of(fighter, self.weapon)
        if not fighter.values[SHOTS + weapon.name] and not fighter.values[EMPTY + weapon.name]:
            return f"{weapon.name} needs no reloading."
        return readiness.useless(fighter, weapon)

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        name = weapon_of(fighter, self.weapon).name
        if fighter.values[EMPTY + name]:
            chance.ruling("Reload", "{who} needs a spare reload to hand", shows=(), who=self.who)
        chance.say("{who} reloads {weapon}.", who=self.who, weapon=name)
        return fight.put(fighter.after(SetValue(SHOTS + name, 0), SetValue(EMPTY + name, 0)))


class Prepare(_Handling):
    """Spend a maneuver setting up a weapon that has Prepare."""

    id = "prepare"

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        weapon = weapon_of(fighter, self.weapon)
        return None if readiness.preparations_left(fighter, weapon) else f"{weapon.name} needs no preparing."

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        weapon = weapon_of(fighter, self.weapon)
        fighter = fighter.after(AddValue(PREPARED + weapon.name))
        verb = "works on preparing" if readiness.preparations_left(fighter, weapon) else "prepares"
        chance.say("{who} {verb} {weapon}.", who=self.who, verb=verb, weapon=weapon.name)
        return fight.put(fighter)


class Move(Maneuver):
    """Move one range band toward someone, or away. A band beyond medium takes two maneuvers."""

    id = "move"

    toward: Who | None = None
    """By default the nearest foe."""
    away_from: Who | None = None

    @property
    def mark(self) -> str:
        return self.away_from or self.toward or self.who

    @property
    def direction(self) -> int:
        return +1 if self.away_from else -1

    def completed(self, fight: Fight[Sheet]) -> Self:
        if (self.toward and self.away_from) or self.who in (self.toward, self.away_from):
            raise InvalidInput("name one other combatant, in either `toward` or `away_from`.")
        if self.toward or self.away_from:
            return self
        nearest = min(fight.foes(self.who), key=lambda foe: fight.distance(self.who, foe.name), default=None)
        if nearest is None:
            raise InvalidInput("no foe is left to move toward. Name someone in `toward` or `away_from`.")
        return self.model_copy(update={"toward": nearest.name})

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        distance = int(fight.distance(self.who, self.mark))
        band = ranges.next_band(distance, self.direction, fighter.sheet)
        if fighter.has("tractored"):
            return f"{self.who} is held by a tractor beam. Escape it first."
        if fighter.has("prone"):
            return f"{self.who} is prone. Stand first."
        if fighter.sheet.vehicle and not top_speed(fighter):
            return f"{self.who} has a top speed of 0, and cannot move."
        if max(band, distance) > EXTREME and not fighter.sheet.vehicle:
            return f"{self.who} cannot cross a planetary range band on foot."
        return (
            f"{self.who} can get no {'farther' if self.away_from else 'closer'}."
            if band == distance
            else None
        )

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        who, mark, direction = self.who, self.mark, self.direction
        distance = int(fight.distance(who, mark))
        band = ranges.next_band(distance, direction, fighter.sheet)
        halfway = ranges.maneuvers_between(distance, band) > 1 and fighter.values[STRIDE + mark] != direction
        halted = [SetValue(key, 0) for key in fighter.values if key.startswith(STRIDE)]
        fighter = fighter.after(*_ON_THE_MOVE, *halted)
        if chance.explaining:
            arrives = "{who} moves to {band} range of {mark}." if band else "{who} engages {mark}."
            template = "{who} is halfway to {band} range of {mark}." if halfway else arrives
            chance.say(template, who=who, mark=mark, band=band_text(band, fighter.sheet.scale))
        if halfway:
            return fight.put(fighter.after(SetValue(STRIDE + mark, direction)))
        return ranges.moved(fight.put(fighter), who, mark, band)


class Stand(Maneuver):
    """Stand up from prone."""

    id = "stand"

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        return None if fighter.has("prone") else f"{self.who} is not prone."

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        chance.say("{who} stands up.", who=self.who)
        return fight.put(fighter.after(Cure("prone")))


class DropProne(Maneuver):
    """Drop prone: harder to shoot, easier to strike."""

    id = "drop-prone"

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        return f"{self.who} is already prone." if fighter.has("prone") else None

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        chance.say("{who} drops prone.", who=self.who)
        return fight.put(fighter.after(Note(Condition("prone"))))


class TakeCover(Maneuver):
    """Take cover, for ranged defense 1 until moving."""

    id = "take-cover"

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        return f"{self.who} is already in cover." if fighter.has("cover") else None

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        chance.say("{who} takes cover.", who=self.who)
        return fight.put(fighter.after(Note(Condition("cover"))))


class JumpInWater(Maneuver):
    """Jump into water, which puts out a fire at once."""

    id = "jump-in-water"

    def obstacle(self, fight: Fight[Sheet], fighter: Fighter) -> str | None:
        return unquenchable(fighter)

    def carry_out(self, fight: Fight[Sheet], fighter: Fighter, chance: Chance) -> Fight[Sheet]:
        chance.ruling("Burn", "there must be water within reach", shows=())
        fighter = fighter.after(Extinguish())
        result = "but the chemical burn goes on" if fighter.has(BURNING) else "and the fire is out"
        chance.say("{who} jumps into the water, {result}.", who=self.who, result=result)
        return fight.put(fighter)


MANEUVER_ACTIONS = (Move, Aim, Draw, Reload, Prepare, Stand, DropProne, TakeCover, JumpInWater)
