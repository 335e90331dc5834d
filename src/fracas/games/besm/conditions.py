"""What each condition means, and what the game master's adding or ending it does."""

from collections.abc import Iterator
from typing import ClassVar

from fracas.core.chance import Chance
from fracas.core.combatant import EMPTY_HANDED, IN_HAND, AgendaEntry, Condition
from fracas.core.conditions import ConditionTrait
from fracas.core.effects import Inflict, Schedule, SetValue
from fracas.core.errors import FracasError
from fracas.core.fight import Fight
from fracas.core.gm_actions import LABEL, known_spelling
from fracas.core.trait_registry import TraitRegistry
from fracas.core.wording import as_words, possessive
from fracas.games.besm import condition_names as names
from fracas.games.besm.blow import UNSCALED
from fracas.games.besm.clock import HOUR, later
from fracas.games.besm.recovery import FIELD_RECOVERY, lower_field, recovering
from fracas.games.besm.stats import HEALTH, Fighter
from fracas.games.besm.traits import aftermath
from fracas.games.besm.traits.accuracy import HOMING_RETURN
from fracas.games.besm.traits.aftermath import BITE, RELAPSE, Bite
from fracas.games.besm.weapon import Weapon, read_weapon, remembered
from fracas.games.besm.wielding import blow_now
from fracas.games.besm.wounds import UNCURED, untag

REGISTRY = TraitRegistry(__name__)


class BesmCondition(ConditionTrait):
    registry = REGISTRY

    without_value: ClassVar[str] = ""
    """What comes of adding it with no value, for one that needs a value."""

    def add(self, combatant: Fighter, fight: Fight, chance: Chance) -> Fighter:
        if self.left_to_gm:
            chance.ruling(LABEL, "the game master rules on {what}", shows=(), what=self.left_to_gm)
        if self.without_value and not self.condition.value:
            chance.ruling(LABEL, "it was given no value, so {result}", result=self.without_value)
        return super().add(combatant, fight, chance)

    def reminder(self, combatant: Fighter, lack: str, chance: Chance) -> Fighter:
        """With this as a mere reminder. It is not marked, since its words would promise an effect."""
        chance.say("It is only a reminder: {name} {lack}.", name=as_words(self.name), lack=lack)
        return combatant.after(Inflict(self.condition))._replace(marks=combatant.marks)


class Lasting(BesmCondition):
    outlasts_fight = True


class WeaponCondition(BesmCondition):
    """Its detail names one of its holder's weapons. With none, it covers them all."""

    def add(self, combatant: Fighter, fight: Fight, chance: Chance) -> Fighter:
        weapons = combatant.sheet.by_name
        detail = known_spelling(self.condition.detail, weapons)
        if not (detail in weapons if detail else weapons):
            return self.reminder(combatant, f"needs one of {possessive(combatant.name)} weapons", chance)
        return combatant.after(Inflict(self.condition._replace(detail=detail)))


class Blinded(Lasting):
    """Attack and defence rolls have an obstacle."""

    name = names.BLINDED


class Broken(Lasting):
    """With no Soul left, it takes no action."""

    name = names.BROKEN
    words = "is broken, with no will to act"


class Contagious(Lasting):
    """A touch passes on the attack that it caught."""

    name = names.CONTAGIOUS

    def add(self, combatant: Fighter, fight: Fight, chance: Chance) -> Fighter:
        found = next(self._causes(fight), None)
        if not found:
            lack = "needs a weapon as its detail, or the damage that it passes on as its value"
            return self.reminder(combatant, lack, chance)
        weapon, damage = found
        caught = self.condition._replace(value=self.condition.value or damage, detail=weapon.design.line)
        return combatant.after(Inflict(caught))

    def _causes(self, fight: Fight) -> Iterator[tuple[Weapon, int]]:
        """The weapons that its detail may mean, best first, each with its damage."""
        detail = self.condition.detail
        for sheet in (each.sheet for each in fight.combatants.values()):
            if weapon := sheet.by_name.get(known_spelling(detail, sheet.by_name)):
                yield weapon, weapon.damage(sheet, sheet.attack_value)
        if self.condition.value:
            try:
                yield read_weapon(detail), 0
            except FracasError:
                table = {"name": detail.strip() or "Contagion", "level": 1, "enhancements": "Contagious"}
                yield read_weapon(table), 0


class Continuing(Lasting):
    """It loses Health again each round, hour or day."""

    name = names.CONTINUING
    words = "will take more damage"
    entry_kinds = (BITE, RELAPSE)

    @property
    def period(self) -> int | None:
        return aftermath.Continuing(1, self.condition.detail).period

    def owns(self, entry: AgendaEntry) -> bool:
        if self.period:
            return entry.kind == RELAPSE and entry.data[0] == self.period
        return entry.kind == BITE and Bite(*entry.data).detail == self.condition.detail

    def add(self, combatant: Fighter, fight: Fight, chance: Chance) -> Fighter:
        if not self.condition.value:
            return self.reminder(combatant, "needs the damage that it does as its value", chance)
        detail = aftermath.Continuing.read_detail(self.condition.detail)
        added = Continuing(self.condition._replace(detail=detail))
        entry = added._relapse(combatant, fight, chance) or added._bite(combatant, fight, chance)
        return combatant.after(Inflict(added.condition), Schedule(entry))

    def end(self, combatant: Fighter, fight: Fight, chance: Chance) -> Fighter:
        if combatant.coming(RELAPSE):
            return combatant
        return recovering(untag(combatant, UNCURED), fight.time, fight.setting.rules)

    def _bite(self, combatant: Fighter, fight: Fight, chance: Chance) -> AgendaEntry:
        _, ends, damage, detail = self.condition
        first = fight.end_of_turn(combatant.name)
        # One with no end would make letting days pass take as many steps as there are rounds.
        rounds = min(HOUR, ends.time - first.time + 1) if ends else HOUR
        template = "{damage} Health is lost at the end of each of its turns, for an hour at most"
        chance.ruling(LABEL, template, shows=combatant.name, damage=damage)
        return AgendaEntry(first, BITE, "Continuing damage bites", tuple(Bite(damage, rounds, (), detail)))

    def _relapse(self, combatant: Fighter, fight: Fight, chance: Chance) -> AgendaEntry | None:
        if not self.period:
            return None
        _, _, damage, detail = self.condition
        template = "{damage} Health is lost {how}, until a Body roll throws it off"
        chance.ruling(LABEL, template, shows=combatant.name, damage=damage, how=detail)
        weapon = remembered(f'Weapon Level 1 "Continuing damage" (Continuing: {detail})')
        blow = blow_now(fight, weapon, damage, combatant.name)
        data = (self.period, blow.saved(), 1, UNSCALED, ((HEALTH, damage),))
        return AgendaEntry(later(fight.time, self.period), RELAPSE, f"{weapon.name} recurs", data)


class Dead(Lasting):
    """It is down, and nothing heals it."""

    name = names.DEAD
    gravity = 1


class Deafened(Lasting):
    """It cannot hear."""

    name = names.DEAFENED
    left_to_gm = "what losing hearing costs"
    matters_to_target = False


class Disarmed(WeaponCondition):
    """Its weapon lies on the ground until it is picked up."""

    name = names.DISARMED

    def add(self, combatant: Fighter, fight: Fight, chance: Chance) -> Fighter:
        combatant = super().add(combatant, fight, chance)
        held = combatant.weapon()
        # One that ends by itself leaves the weapon in hand, since nothing would put it back.
        if (
            held
            and not self.condition.ends
            and known_spelling(self.condition.detail, [held.name]) in (held.name, "")
        ):
            return combatant.after(SetValue(IN_HAND, EMPTY_HANDED))
        return combatant

    def end(self, combatant: Fighter, fight: Fight, chance: Chance) -> Fighter:
        dropped = self.condition.detail or next(iter(combatant.sheet.by_name), "")
        return combatant if combatant.weapon() else combatant.wielding(dropped)


class Fallen(BesmCondition):
    """It is down a fissure, as many metres deep as its value."""

    name = names.FALLEN
    words = "falls into the fissure"
    without_value = "the fissure has no depth, and one climb gets out of it"
    matters_to_target = False


class FieldOff(BesmCondition):
    """Its Force Field stops nothing, and regains a level each round."""

    name = names.FIELD_OFF
    words = "has no Force Field up"
    entry_kinds = (FIELD_RECOVERY,)

    def add(self, combatant: Fighter, fight: Fight, chance: Chance) -> Fighter:
        if not combatant.sheet.force_field:
            return self.reminder(combatant, f"needs a Force Field, and {combatant.name} has none", chance)
        next_turn = fight.start_of_turn(combatant.name)
        return combatant.after(*lower_field(combatant, next_turn, self.condition.ends))


class Incapacitated(Lasting):
    """It can neither act nor defend."""

    name = names.INCAPACITATED


class InsideReach(BesmCondition):
    """It is too close for the Reach weapon of the combatant that its detail names."""

    name = names.INSIDE_REACH
    words = ""

    def add(self, combatant: Fighter, fight: Fight, chance: Chance) -> Fighter:
        wielder = known_spelling(self.condition.detail, fight.combatants)
        if wielder and wielder not in fight.combatants:
            return self.reminder(combatant, "needs the wielder of the Reach weapon as its detail", chance)
        return combatant.after(Inflict(self.condition._replace(detail=wielder)))


class Irritated(Lasting):
    """Stat and Skill rolls have a minor obstacle."""

    name = names.IRRITATED


class Jammed(WeaponCondition):
    """Its weapon cannot be used until the jam is cleared."""

    name = names.JAMMED
    words = "has a jammed weapon"
    outlasts_fight = True


class Lingering(WeaponCondition):
    """Its weapon's attack stays where it landed, and others can be exposed to it."""

    name = names.LINGERING
    words = ""


class Mindless(Lasting):
    """It has no Mind left."""

    name = names.MINDLESS
    left_to_gm = "how the mindless behave"


class Overloaded(Lasting):
    """It has lost the sense that its detail names."""

    name = names.OVERLOADED
    words = "loses a sense"
    left_to_gm = "what losing that sense costs"
    matters_to_target = False


class Paralysed(Lasting):
    """With no Body left, it can neither act nor defend."""

    name = names.PARALYSED


class Prone(BesmCondition):
    """Attack and defence rolls have an obstacle, and it cannot move until it stands."""

    name = names.PRONE


class Surprised(BesmCondition):
    """It gets no defence roll."""

    name = names.SURPRISED


class Tangled(BesmCondition):
    """It is held, and rolls that take movement have an obstacle. Its value is the Tangle's Health."""

    name = names.TANGLED
    without_value = "the entanglement has no Health, and any cut frees it"


class Tracked(BesmCondition):
    """A Homing shot that nearly hit it will return."""

    name = names.TRACKED
    words = "is tracked by a shot that will return"
    entry_kinds = (HOMING_RETURN,)

    def add(self, combatant: Fighter, fight: Fight, chance: Chance) -> Fighter:
        return self.reminder(combatant, "needs a Homing shot that has nearly hit", chance)


def outlasts_fight(condition: Condition) -> bool:
    """One of the game master's own stays until they end it."""
    trait = REGISTRY.of(ConditionTrait).get(condition.name)
    return condition.ends is None and (trait is None or trait.outlasts_fight)
