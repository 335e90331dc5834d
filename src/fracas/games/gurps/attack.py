"""The attack as an action: its fields, when it is legal, and what it costs the attacker."""

from typing import Self

from fracas.core import actions
from fracas.core.actions import Choices
from fracas.core.chance import Chance
from fracas.core.conditions import condition_words
from fracas.core.effects import AddValue
from fracas.core.errors import IllegalAction, InvalidInput, Message, in_field
from fracas.core.gm_actions import among
from fracas.core.names import match
from fracas.core.outcome import Outcome
from fracas.core.spec import Data, Modifier, Rank
from fracas.core.wording import counted, possessive
from fracas.games.gurps.aim import Attempt
from fracas.games.gurps.body import Location
from fracas.games.gurps.ground import heading, whole_yards
from fracas.games.gurps.profile import Profile
from fracas.games.gurps.rolls import LEAST_SKILL, total
from fracas.games.gurps.sheet import Place
from fracas.games.gurps.spread import spread_attack
from fracas.games.gurps.state import (
    FIRED,
    Battle,
    Fighter,
    aiming,
    armed_with,
    incapacity,
    is_ready,
    shots_left,
    spot,
    without_aim,
)
from fracas.games.gurps.strike import strike
from fracas.games.gurps.weapon import Count


class Attack(actions.Attack):
    """Attack one target, or spread an area, a cone or an explosion over everyone in it."""

    opening_fields = ("aim",)
    aiming_fields = ("targets", "point", "location")
    weapon_fields = ("shots",)
    target_fields = ("point", "location")
    gm_fields = ("aim", "modifier")

    point: Place | None = None
    """Where to aim an area or a cone. By default, at the first target's spot."""
    aim: Rank | None = None
    """Seconds spent aiming. In a fight, by default what the aim action has built up."""
    modifier: Modifier = 0
    """Any other modifier to hit."""
    location: Location | None = None
    """The hit location to aim at. For an area or a cone, the only part of the first target that is inside."""
    shots: Count | None = None
    """How many shots to fire. By default, its first rate of fire."""

    @classmethod
    def choices(cls, fight: Battle, field: str, given: Data) -> Choices | None:
        """The hit locations of the form's target, or of anyone while it has none."""
        if field != "location":
            return None
        targets = given.get("targets")
        first = targets[0] if isinstance(targets, list | tuple) and targets else targets
        target = fight.combatants.get(str(first))
        bodies = (each.sheet.body for each in ([target] if target else fight.combatants.values()))
        return among(location for body in bodies for location in body.penalties)

    def completed(self, fight: Battle) -> Self:
        profile = armed_with(fight.combatants[self.attacker], self.weapon)
        if self.point and profile and not profile.footprint:
            raise InvalidInput(
                f"{profile.name} strikes one target, not a point. Choose a target.", field="point"
            )
        attack = self if self.point and not fight.foes(self.attacker) else super().completed(fight)
        if self.location is None:
            return attack
        with in_field("location"):
            if self.point:
                raise InvalidInput("only a target has hit locations. Aim at a target, not at a point.")
            known = fight.combatants[attack.targets[0]].sheet.body.penalties
            return attack.model_copy(update={"location": match("hit location", self.location, known)})

    def refusal(self, fight: Battle) -> str | None:
        attacker = fight.combatants[self.attacker]
        profile = armed_with(attacker, self.weapon)
        if profile is None:
            return _unarmed(attacker)
        return (
            incapacitated(fight, attacker)
            or unusable(profile)
            or self._unready(attacker, profile)
            or out_of_range(attempt := self.attempt(fight))
            or too_near(attempt)
            or self._hopeless(fight)
        )

    def resolve(self, fight: Battle, chance: Chance) -> Outcome:
        attempt = self.attempt(fight)
        attacker, profile = without_aim(attempt.attacker), attempt.profile
        if reason := unusable(profile):
            raise IllegalAction(reason)
        if shots_left(attacker, profile):
            attacker = attacker.after(AddValue(FIRED + profile.name, attempt.shots))
        fight = fight.put(attacker)
        if profile.footprint:
            return spread_attack(fight, attempt, profile.footprint, chance)
        if len(self.targets) > 1:
            chance.ignore("Targets", "{weapon} strikes only the first", (), weapon=profile.name)
        return strike(fight, attempt, fight.combatants[self.targets[0]], chance)

    def attempt(self, fight: Battle) -> Attempt:
        attacker, ground = fight.combatants[self.attacker], fight.setting.ground
        profile = armed_with(attacker, self.weapon)
        if profile is None:
            raise IllegalAction(_unarmed(attacker))
        target = None if self.point else fight.combatants[self.targets[0]]
        point = spot(target) if target else ground.snap(self.point)
        usual = 1 if profile.footprint else profile.weapon.rate_of_fire
        shots = self.shots or min(usual, shots_left(attacker, profile) or usual)
        yards, seconds = ground.yards(spot(attacker), point), self._seconds_aimed(attacker)
        return Attempt(attacker, profile, target, point, yards, seconds, shots, self.location, self.modifier)

    def _seconds_aimed(self, attacker: Fighter) -> int:
        if self.aim is not None:
            return self.aim
        aim = aiming(attacker)
        return aim[1] if aim and (self.point or aim[0] == self.targets[0]) else 0

    def _unready(self, attacker: Fighter, profile: Profile) -> str | None:
        if not is_ready(attacker, profile):
            return not_in_hand(attacker, profile)
        left = shots_left(attacker, profile)
        if left == 0:
            return f"{profile.name} has no shots left. Reload it."
        most = min(1 if profile.footprint else profile.fire.rate, left or profile.fire.rate)
        if self.shots and self.shots > most:
            return f"{profile.name} can fire {counted(most, 'shot')} at most."
        if self.shots and self.shots < (fewest := min(profile.weapon.min_shots, most)):
            return f"{profile.name} fires only on full auto, and so at least {counted(fewest, 'shot')}."
        return None

    def _hopeless(self, fight: Battle) -> str | None:
        attempt = self.attempt(fight)
        footprint = attempt.profile.footprint
        if footprint and not footprint.aimed:
            return None
        if footprint and not footprint.spot_bonus and not heading(spot(attempt.attacker), attempt.point):
            return f"{attempt.profile.name} needs a direction. Aim it away from where {self.attacker} stands."
        if total(attempt.terms()) < LEAST_SKILL:
            skill = attempt.own_working()
            return f"An attack below skill {LEAST_SKILL} cannot be tried: {skill}. Aim, or get closer."
        return None


def incapacitated(fight: Battle, who: Fighter) -> str | None:
    if (condition := incapacity(who)) is None:
        return None
    problem = f"{who.name} {condition_words(fight, condition)}, and can do nothing."
    return Message(problem, typed="Go on with next.")


def not_in_hand(who: Fighter, profile: Profile) -> str:
    return f"{profile.name} is not in {possessive(who.name)} hand. It takes a turn to ready."


def unusable(profile: Profile) -> str | None:
    if profile.lacks_skill:
        return Message(
            f"{profile.name} has no skill.",
            typed="Add the wielder's level to the weapon, such as skill = 12.",
            on_page="Give the wielder's level with it.",
        )
    if not (profile.damage or profile.resistible or profile.footprint):
        return Message(
            f"{profile.name} does nothing that can be resolved.",
            typed='Add damage = "2d cr", or resist = "HT-2".',
            on_page="Give it damage, or a roll to resist.",
        )
    return None


def out_of_range(attempt: Attempt) -> str | None:
    profile = attempt.profile
    if profile.max_range is None or attempt.yards <= whole_yards(profile.max_range):
        return None
    if profile.footprint and not profile.footprint.aimed:
        return None
    limit = "reach" if profile.melee else "maximum range"
    where = attempt.target.name if attempt.target else "The point"
    return (
        f"{where} is out of range: {counted(attempt.yards, 'yard')} away, "
        f"and {profile.name} has a {limit} of {profile.max_range:g}. Get closer."
    )


def too_near(attempt: Attempt) -> str | None:
    profile = attempt.profile
    if profile.min_range is None or attempt.yards >= whole_yards(profile.min_range):
        return None
    if profile.footprint and not profile.footprint.aimed:
        return None
    where = attempt.target.name if attempt.target else "The point"
    return (
        f"{where} is too near: {counted(attempt.yards, 'yard')} away, "
        f"and {profile.name} has a minimum range of {profile.min_range:g}. Back away."
    )


def _unarmed(attacker: Fighter) -> str:
    fix = "Ready one." if attacker.sheet.weapons else "Add one to its weapons."
    return f"{attacker.name} has no weapon in hand. {fix}"
