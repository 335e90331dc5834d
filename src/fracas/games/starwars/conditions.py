"""The conditions: their words, how long they last, and what comes and goes with them."""

from collections.abc import Iterable
from typing import ClassVar

from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry, When
from fracas.core.conditions import ConditionTrait
from fracas.core.effects import Cancel, Inflict, Schedule
from fracas.core.errors import InvalidInput, in_field
from fracas.core.fight import Fight
from fracas.core.gm_actions import LABEL, known_spelling
from fracas.core.names import match
from fracas.core.trait_registry import TraitRegistry
from fracas.core.wording import as_words, counted
from fracas.games.starwars import fire
from fracas.games.starwars.criticals import injuries, vehicle_hits
from fracas.games.starwars.criticals.model import DOOM, Moment
from fracas.games.starwars.state import Fighter
from fracas.games.starwars.terms import TRACKS, Characteristic
from fracas.games.starwars.traits.active import MISSILE

REGISTRY = TraitRegistry(__name__)


def condition_trait(name: str) -> type[ConditionTrait]:
    return REGISTRY.of(ConditionTrait).get(name, ConditionTrait)


class StarWarsCondition(ConditionTrait):
    registry = REGISTRY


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

    def add(self, combatant: Fighter, fight: Fight, chance: Chance) -> Fighter:
        moment = Moment(fight.time, fight.start_of_turn(combatant.name).time)
        combatant = combatant.after(Inflict(self.condition), *map(Cancel, self.entry_kinds))
        return combatant.after(*self.entries(combatant, moment))


# Defeat


class Dead(StarWarsCondition):
    """It is out of the fight for good."""

    name = "dead"
    gravity = 1
    outlasts_fight = True


class Destroyed(StarWarsCondition):
    """The vehicle is out of the fight for good."""

    name = "destroyed"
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
        harm, detail = self.condition.value, self.condition.detail
        who, track = combatant.name, next(each for each in TRACKS if each.id == combatant.sheet.wound_track)
        if harm:
            template = "the fire does {harm} as each turn starts, and soak is not taken off"
            chance.ruling(LABEL, template, shows=who, harm=counted(harm, track.one, track.many))
        else:
            chance.ruling(LABEL, "the fire does no harm, since it was given no value", shows=who)
        condition = self.condition._replace(detail=known_spelling(detail, [fire.CHEMICAL]))
        lit = fire.new_fire(condition, track.id if harm else None, fight.start_of_turn(who))
        return combatant.after(fire.Ignite(lit))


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


class Cover(StarWarsCondition):
    """It has ranged defense 1 until it moves."""

    name = "cover"
    words = "is in cover"


class Guarded(StarWarsCondition):
    """Its defense is higher by the value, or by 1."""

    name = "guarded"
    words = "is on guard"


class Spoofing(StarWarsCondition):
    """Its defense against Guided weapons is higher by the value, or by 1."""

    name = "spoofing"


class Staggered(_Hindrance):
    """It cannot take an action."""

    name = "staggered"


class Disoriented(_Hindrance):
    """It adds a Setback to every check."""

    name = "disoriented"


class Immobilized(_Hindrance):
    """It cannot take a maneuver."""

    name = "immobilized"


class Tractored(_Hindrance):
    """It cannot move until it passes a Piloting check against the value."""

    name = "tractored"
    words = "is held by the tractor beam"


# From critical injuries


class Slowed(_Hindrance):
    """It acts in its side's last slot."""

    name = "slowed"
    words = "is slowed down"


class Distracted(_Hindrance):
    """It has no free maneuver."""

    name = "distracted"


class HeadRinger(_Hindrance):
    """Its Intellect and Cunning checks are one die harder."""

    name = "head_ringer"
    words = "has a ringing head"


class FearsomeWound(_Hindrance):
    """Its Presence and Willpower checks are one die harder."""

    name = "fearsome_wound"
    words = "has a fearsome wound"


class AgonizingWound(_Hindrance):
    """Its Brawn and Agility checks are one die harder."""

    name = "agonizing_wound"
    words = "has an agonizing wound"


class ScatteredSenses(_Hindrance):
    """It rolls no Boost dice."""

    name = "scattered_senses"
    words = "has scattered senses"


class Hamstrung(_Hindrance):
    """It has no free maneuver."""

    name = "hamstrung"


class Winded(StarWarsCondition):
    """It cannot choose to suffer strain, so it cannot use Parry or Reflect."""

    name = "winded"


class Compromised(_Hindrance):
    """All its checks are one die harder."""

    name = "compromised"


class AtTheBrink(_UntilHealed):
    """It suffers 1 strain for each action."""

    name = "at_the_brink"


class Crippled(_UntilHealed):
    """Its Brawn and Agility checks are one die harder."""

    name = "crippled"


class Maimed(_UntilHealed):
    """It adds a Setback to every check."""

    name = "maimed"


class Lame(_UntilHealed):
    """It takes only one maneuver a turn."""

    name = "lame"


class Blinded(_UntilHealed):
    """The difficulty of its checks is upgraded twice, or three times for Perception and Vigilance."""

    name = "blinded"


class _LoweredCharacteristic(StarWarsCondition):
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


class Tailspin(_Hindrance):
    """It adds two Setback to its attacks."""

    name = "tailspin"
    words = "is in a tailspin"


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
    words = "has power fluctuations"


class EnginesDown(_UntilHealed):
    """Its top speed is 0."""

    name = "engines_down"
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
    outlasts_fight = True
