"""The conditions that need more than a row of traits/conditions.toml."""

from collections.abc import Iterable
from typing import ClassVar

from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry, Phase, When
from fracas.core.data_traits.options import USED
from fracas.core.effects import Cancel, Inflict, Schedule
from fracas.core.errors import InvalidInput, in_field
from fracas.core.fight import Fight
from fracas.core.gm_actions import LABEL
from fracas.core.names import known_spelling, match
from fracas.core.wording import as_words, counted
from fracas.games.starwars import fire
from fracas.games.starwars.criticals import injuries, vehicle_hits
from fracas.games.starwars.criticals.model import DOOM
from fracas.games.starwars.state import Fighter, Moment
from fracas.games.starwars.terms import TRACKS, Characteristic
from fracas.games.starwars.traits.active import MISSILE
from fracas.games.starwars.traits.hooks import Modifiers, Situation, StarWarsCondition, allows_shortcuts


class _Hindrance(StarWarsCondition):
    """It changes only what its holder does."""

    matters_to_target = False


class _UntilHealed(_Hindrance):
    outlasts_fight = True


class _Report(_Hindrance):
    """It tells of something that an attack did, and does nothing itself."""

    instead: ClassVar[str]
    """How the game master gets the real effect."""

    def add(self, combatant: Fighter, fight: Fight, chance: Chance) -> Fighter:
        chance.ruling(LABEL, "by itself it is only a reminder: {instead}", instead=self.instead)
        return super().add(combatant, fight, chance)


class _WithEntry(StarWarsCondition):
    """It lasts until healed, and keeps something on the agenda."""

    outlasts_fight = True

    def entries(self, combatant: Fighter, moment: Moment) -> Iterable[Schedule]:
        raise NotImplementedError

    def given_at(self, combatant: Fighter, moment: Moment) -> Fighter:
        combatant = combatant.after(Inflict(self.condition), *map(Cancel, self.entry_kinds))
        return combatant.after(*self.entries(combatant, moment))


class Used(StarWarsCondition):
    """It counts one use of the trait that its detail names."""

    name = USED
    words = ""


# Defeat


class Dead(StarWarsCondition):
    """It is out of the fight for good."""

    name = "dead"
    defeats = True
    gravity = 1
    outlasts_fight = True


class Destroyed(StarWarsCondition):
    """The vehicle is out of the fight for good."""

    name = "destroyed"
    defeats = True
    gravity = 2
    outlasts_fight = True


# From qualities, maneuvers and spending


class Burning(StarWarsCondition):
    """It takes the fire's value in harm as each of its turns starts. Only the fiercest fire bites."""

    name = fire.BURNING
    entry_kinds = (fire.BURN,)

    def owns(self, entry: AgendaEntry) -> bool:
        return fire.is_bite_of(entry, self.condition)

    def add(self, combatant: Fighter, fight: Fight, chance: Chance) -> Fighter:
        harm = self.condition.value
        who, track = combatant.name, next(each for each in TRACKS if each.id == combatant.sheet.wound_track)
        if harm:
            template = "the fire does {harm} as each turn starts, and soak is not taken off"
            chance.ruling(LABEL, template, shows=who, harm=counted(harm, track.one, track.many))
        else:
            chance.ruling(LABEL, "the fire does no harm, since it was given no value", shows=who)
        return super().add(combatant, fight, chance)

    def given_at(self, combatant: Fighter, moment: Moment) -> Fighter:
        condition = self.condition._replace(detail=known_spelling(self.condition.detail, [fire.CHEMICAL]))
        track = combatant.sheet.wound_track if condition.value else None
        first = When(moment.next_turn, Phase.TURN_START)
        return combatant.after(fire.Ignite(fire.new_fire(condition, track, first, moment.source)))


class Tracked(_Report):
    """A Guided shot is coming round to attack it again."""

    name = "tracked"
    words = "is still being tracked"
    entry_kinds = (MISSILE,)
    instead = "only a Guided weapon's miss sends a shot round again"


class CriticalSuffered(_Report):
    """It has just taken a critical."""

    name = "critical"
    words = "suffers a critical"
    instead = "set its counter of criticals, or add the condition that the critical causes"


class Sundered(_Report):
    """One of its items has just been damaged."""

    name = "sundered"
    words = "has an item damaged"
    instead = "set the counter of that item's wear"


class Prone(StarWarsCondition):
    """It is harder to shoot and easier to strike, has a Setback in close combat, and cannot move."""

    name = "prone"
    stops_moving = "is prone. Stand first."

    @allows_shortcuts
    def modifiers(self, owner: Fighter, situation: Situation) -> Modifiers | None:
        if not (situation.weapon and situation.target):
            return None
        return (
            Modifiers(setback=1, boost_against=1)
            if situation.weapon.close_combat
            else Modifiers(setback_against=1)
        )


class Cover(StarWarsCondition):
    """It has ranged defense 1 until it moves."""

    name = "cover"
    gives_cover = True
    words = "is in cover"


class Guarded(StarWarsCondition):
    """Its defense is higher by the value, or by 1."""

    name = "guarded"
    words = "is on guard"

    @allows_shortcuts
    def modifiers(self, owner: Fighter, situation: Situation) -> Modifiers | None:
        points = max(1, self.condition.value)
        return Modifiers(melee_defense=points, ranged_defense=points)


class Spoofing(StarWarsCondition):
    """Its defense against Guided weapons is higher by the value, or by 1."""

    name = "spoofing"

    @allows_shortcuts
    def modifiers(self, owner: Fighter, situation: Situation) -> Modifiers | None:
        points = max(1, self.condition.value) if situation.weapon and situation.weapon.spoofable else 0
        return Modifiers(melee_defense=points, ranged_defense=points)


class Staggered(_Hindrance):
    """It cannot take an action."""

    name = "staggered"
    stops_actions = True


class Immobilized(_Hindrance):
    """It cannot take a maneuver."""

    name = "immobilized"
    stops_maneuvers = True


class Tractored(_Hindrance):
    """It cannot move until it passes a Piloting check against the value."""

    name = "tractored"
    stops_moving = "is held by a tractor beam. Escape it first."
    words = "is held by the tractor beam"


# From critical injuries


class Slowed(_Hindrance):
    """It acts in its side's last slot."""

    name = "slowed"
    acts_last = True
    words = "is slowed down"


class Distracted(_Hindrance):
    """It has no free maneuver."""

    name = "distracted"
    stops_free_maneuver = True


class ScatteredSenses(_Hindrance):
    """It rolls no Boost dice."""

    name = "scattered_senses"
    stops_boost = True
    words = "has scattered senses"


class Hamstrung(_Hindrance):
    """It has no free maneuver."""

    name = "hamstrung"
    stops_free_maneuver = True


class Winded(_Hindrance):
    """It cannot choose to suffer strain, so it cannot use Parry or Reflect."""

    name = "winded"
    stops_strain = True


class AtTheBrink(_UntilHealed):
    """It suffers 1 strain for each action."""

    name = "at_the_brink"
    strain_per_action = 1

    @classmethod
    def title(cls) -> str:
        return "At the Brink"


class Lame(_UntilHealed):
    """It takes only one maneuver a turn."""

    name = "lame"
    stops_second_maneuver = True

    @classmethod
    def title(cls) -> str:
        return "Temporarily Lame"


class _LoweredCharacteristic(StarWarsCondition):
    lowers_characteristic = True
    outlasts_fight = True

    def add(self, combatant: Fighter, fight: Fight, chance: Chance) -> Fighter:
        with in_field("detail"):
            if not self.condition.detail:
                raise InvalidInput(f"name the characteristic that the {as_words(self.name)} lowers.")
            which = match("characteristic", self.condition.detail, [each.value for each in Characteristic])
        return combatant.after(Inflict(self.condition._replace(detail=which), stacks=True))


class HorrificInjury(_LoweredCharacteristic):
    """The characteristic in its detail is 1 lower until it is healed."""

    name = "horrific_injury"
    words = "has a horrific injury"


class GruesomeInjury(_LoweredCharacteristic):
    """The characteristic in its detail is 1 lower for good."""

    name = "gruesome_injury"
    words = "has a gruesome injury"


class BleedingOut(_WithEntry):
    """It takes 1 wound and 1 strain as each of its turns starts."""

    name = "bleeding_out"
    entry_kinds = (injuries.BLEED,)

    def entries(self, combatant: Fighter, moment: Moment) -> Iterable[Schedule]:
        return injuries.bleeds(combatant, moment)


class Dying(_WithEntry):
    """It dies or breaks up when the condition runs out, or else when the next round ends."""

    name = "dying"
    words = "is near the end"
    entry_kinds = (DOOM,)
    matters_to_target = False

    def entries(self, combatant: Fighter, moment: Moment) -> Iterable[Schedule]:
        text = vehicle_hits.BREAKS_UP if combatant.sheet.vehicle else injuries.END_COMES
        return [Schedule(AgendaEntry(self.condition.ends or When(moment.now + 1), DOOM, text))]


# From a vehicle's critical hits


class OffCourse(_Hindrance):
    """It cannot take a maneuver."""

    name = "off_course"
    stops_maneuvers = True


class ComponentHit(_Hindrance):
    """A component is off for now."""

    name = "component_hit"
    words = "has a component off"
    left_to_gm = "Which component it is, and what that forbids."


class NoHyperspace(_UntilHealed):
    """Its navicomputer has failed."""

    name = "no_hyperspace"
    words = "cannot jump to hyperspace"
    left_to_gm = "Forbid any jump to hyperspace."


class PowerFluctuations(_UntilHealed):
    """It cannot choose to suffer system strain."""

    name = "power_fluctuations"
    stops_strain = True
    words = "has power fluctuations"


class EnginesDown(_UntilHealed):
    """Its top speed is 0."""

    name = "engines_down"
    stops_engines = True
    words = "has its engines down"


class SystemFailure(_UntilHealed):
    """A component is off until it is repaired."""

    name = "system_failure"
    words = "has a major system failure"
    left_to_gm = "Which component it is, and what that forbids."


class HullBreach(_WithEntry):
    """It loses its air in as many rounds as its silhouette."""

    name = "hull_breach"
    words = "has a hull breach"
    entry_kinds = (vehicle_hits.AIRLESS,)
    matters_to_target = False

    def entries(self, combatant: Fighter, moment: Moment) -> Iterable[Schedule]:
        return vehicle_hits.loses_air(combatant, moment)


class Destabilized(StarWarsCondition):
    """Both its thresholds are halved."""

    name = "destabilized"
    halves_thresholds = True
    outlasts_fight = True
