"""What each condition means, and what the game master's adding or ending it does."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from fracas.core.chance import Chance
from fracas.core.combatant import EMPTY_HANDED, IN_HAND, AgendaEntry, Condition
from fracas.core.effects import Inflict, Schedule, SetValue
from fracas.core.errors import FracasError
from fracas.core.fight import Fight
from fracas.core.gm_actions import LABEL
from fracas.core.names import known_spelling
from fracas.core.spec import reading_with
from fracas.core.wording import possessive
from fracas.games.besm.blow import UNSCALED, blow_now
from fracas.games.besm.codecs import (
    CONTINUING_DAMAGE,
    HOMING_RETURN,
    RECURRENCE,
    ContinuingDamage,
    Recurrence,
    encode_blow,
)
from fracas.games.besm.dice import MAJOR, MINOR
from fracas.games.besm.durations import HOUR, later
from fracas.games.besm.harm.recovery import FIELD_RECOVERY, lower_field, recovering
from fracas.games.besm.harm.wounds import UNCURED, untag
from fracas.games.besm.remedies import with_remedy
from fracas.games.besm.setting import Rules
from fracas.games.besm.state import (
    BLINDED,
    BROKEN,
    CONTAGIOUS,
    CONTINUING,
    DEAD,
    DEAFENED,
    DEFLECTED,
    DISARMED,
    FALLEN,
    FIELD_OFF,
    HEALED,
    HEALTH,
    INCAPACITATED,
    INSIDE_REACH,
    IRRITATED,
    JAMMED,
    LINGERING,
    LOOSENED,
    MINDLESS,
    OVERLOADED,
    PARALYSED,
    PRONE,
    SURPRISED,
    TANGLED,
    TRACKED,
    BesmCombatant,
    condition_about,
)
from fracas.games.besm.traits.hooks import BesmCondition, Unusable, WeaponUse
from fracas.games.besm.traits.lasting_harm import Continuing
from fracas.games.besm.weapons.model import Weapon, read_weapon
from fracas.games.besm.weapons.saved import saved_weapon


class Lasting(BesmCondition):
    outlasts_fight = True


class WeaponCondition(BesmCondition):
    """Its detail names one of its holder's weapons. With none, it covers them all."""

    unusable: ClassVar[Unusable | None] = None
    shows_use: ClassVar[bool] = False
    """Whether it would tell a foe that its holder has used the weapon."""

    def why_unusable(self, weapon: Weapon) -> Unusable | None:
        return self.unusable if self.condition.detail in (weapon.name, "") else None

    def seen_by_foes(self, fight: Fight, secret: Sequence[Weapon]) -> Condition | None:
        hidden = self.shows_use and any(each.name == self.condition.detail for each in secret)
        return None if hidden else self.condition

    def add(self, combatant: BesmCombatant, fight: Fight, chance: Chance) -> BesmCombatant:
        weapons = combatant.sheet.by_name
        detail = known_spelling(self.condition.detail, weapons)
        if not (detail in weapons if detail else weapons):
            return self.reminder(combatant, f"needs one of {possessive(combatant.name)} weapons", chance)
        return combatant.after(Inflict(self.condition._replace(detail=detail)))


class Blinded(Lasting):
    """Attack and defence rolls have an obstacle."""

    name = BLINDED

    def combat_obstacle(self, rules: Rules) -> int:
        return rules.blinded_obstacle


class Broken(Lasting):
    """With no Soul left, it takes no action."""

    name = BROKEN
    prevents_action = True
    words = "is broken, with no will to act"


class Contagion(Lasting):
    """A touch passes on the attack that it caught."""

    name = CONTAGIOUS

    def add(self, combatant: BesmCombatant, fight: Fight, chance: Chance) -> BesmCombatant:
        found = next(self._causes(fight), None)
        if not found:
            need = "needs a weapon as its detail, or the damage that it passes on as its value"
            return self.reminder(combatant, need, chance)
        weapon, damage = found
        caught = self.condition._replace(value=self.condition.value or damage, detail=weapon.design.line)
        return combatant.after(Inflict(caught))

    def passed_by_touch(
        self, fight: Fight, toucher: BesmCombatant, chance: Chance
    ) -> tuple[Weapon, int] | None:
        weapon = self._weapon(fight)
        if not weapon or condition_about(toucher, self.name, self.condition.detail):
            return None
        name = "a contagion" if weapon.inconspicuous else weapon.name
        chance.note("Contagious", "{name} passes to {who}", shows=(), name=name, who=toucher.name)
        return weapon, self.condition.value

    def seen_by_foes(self, fight: Fight, secret: Sequence[Weapon]) -> Condition | None:
        weapon = self._weapon(fight)
        return self.condition._replace(detail="") if weapon and weapon.inconspicuous else self.condition

    def _weapon(self, fight: Fight) -> Weapon | None:
        """Its detail is the stat line of the weapon that began it, unless it is only a reminder."""
        try:
            return (
                saved_weapon(fight, self.condition.detail)
                if self.condition.detail.startswith("Weapon Level ")
                else None
            )
        except FracasError:
            return None

    def _causes(self, fight: Fight) -> Iterator[tuple[Weapon, int]]:
        """The weapons that its detail may mean, best first, each with its damage."""
        detail = self.condition.detail
        for sheet in (each.sheet for each in fight.combatants.values()):
            if weapon := sheet.by_name.get(known_spelling(detail, sheet.by_name)):
                yield weapon, weapon.damage(sheet, sheet.attack_value)
        if self.condition.value:
            try:
                with reading_with(fight.game.registry):
                    weapon = read_weapon(detail)
                yield weapon, 0
            except FracasError:
                table = {"name": detail.strip() or "Contagion", "level": 1, "enhancements": "Contagious"}
                yield read_weapon(table), 0


class ContinuingHarm(Lasting):
    """It loses Health again each round, hour or day."""

    name = CONTINUING
    words = "will take more damage"
    entry_kinds = (CONTINUING_DAMAGE, RECURRENCE)

    @property
    def period(self) -> int | None:
        return Continuing(1, self.condition.detail).period

    def owns(self, entry: AgendaEntry) -> bool:
        if self.period:
            return entry.kind == RECURRENCE and Recurrence.decode(entry.data).period == self.period
        return (
            entry.kind == CONTINUING_DAMAGE
            and ContinuingDamage.decode(entry.data).detail == self.condition.detail
        )

    def add(self, combatant: BesmCombatant, fight: Fight, chance: Chance) -> BesmCombatant:
        if not self.condition.value:
            return self.reminder(combatant, "needs the damage that it does as its value", chance)
        detail = Continuing.read_detail(self.condition.detail)
        added = ContinuingHarm(self.condition._replace(detail=detail))
        entry = added._recurrence(combatant, fight, chance) or added._each_round(combatant, fight, chance)
        return combatant.after(Inflict(added.condition), Schedule(entry))

    def end(self, combatant: BesmCombatant, fight: Fight, chance: Chance) -> BesmCombatant:
        if combatant.coming(RECURRENCE):
            return combatant
        return recovering(untag(combatant, UNCURED), fight.time, fight.setting.rules)

    def _each_round(self, combatant: BesmCombatant, fight: Fight, chance: Chance) -> AgendaEntry:
        _, ends, damage, detail = self.condition
        first = fight.end_of_turn(combatant.name)
        # One with no end would make letting days pass take as many steps as there are rounds.
        rounds = min(HOUR, ends.time - first.time + 1) if ends else HOUR
        template = "{damage} Health is lost at the end of each of its turns, for an hour at most"
        chance.ruling(LABEL, template, shows=combatant.name, damage=damage)
        return AgendaEntry(
            first,
            CONTINUING_DAMAGE,
            "Continuing damage bites",
            ContinuingDamage(damage, rounds, (), detail).encode(),
        )

    def _recurrence(self, combatant: BesmCombatant, fight: Fight, chance: Chance) -> AgendaEntry | None:
        if not self.period:
            return None
        _, _, damage, detail = self.condition
        template = "{damage} Health is lost {how}, until a Body roll throws it off"
        chance.ruling(LABEL, template, shows=combatant.name, damage=damage, how=detail)
        weapon = saved_weapon(fight, f'Weapon Level 1 "Continuing damage" (Continuing: {detail})')
        blow = blow_now(fight, weapon, damage, combatant.name)
        data = Recurrence(self.period, encode_blow(blow), 1, UNSCALED, ((HEALTH, damage),)).encode()
        return AgendaEntry(later(fight.time, self.period), RECURRENCE, f"{weapon.name} recurs", data)


class Dead(Lasting):
    """It is down, and nothing heals it."""

    name = DEAD
    defeats = True
    gravity = 1


class Deafened(Lasting):
    """It cannot hear."""

    name = DEAFENED
    left_to_gm = "what losing hearing costs"
    matters_to_target = False


class Deflected(BesmCondition):
    """It has turned a shot aside, and may reflect it. The detail is the weapon, and the value the damage."""

    name = DEFLECTED
    words = "deflects the shot, and may reflect it"
    matters_to_target = False

    def add(self, combatant: BesmCombatant, fight: Fight, chance: Chance) -> BesmCombatant:
        blank = Deflected(self.condition._replace(detail=""))
        return blank.reminder(combatant, "needs a shot that has missed", chance)

    def seen_by_foes(self, fight: Fight, secret: Sequence[Weapon]) -> Condition | None:
        return self.condition._replace(detail="")


class Disarmed(WeaponCondition):
    """Its weapon lies on the ground until it is picked up."""

    name = DISARMED
    unusable = Unusable("lies on the ground", "pick-up")

    def add(self, combatant: BesmCombatant, fight: Fight, chance: Chance) -> BesmCombatant:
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

    def end(self, combatant: BesmCombatant, fight: Fight, chance: Chance) -> BesmCombatant:
        dropped = self.condition.detail or next(iter(combatant.sheet.by_name), "")
        return combatant if combatant.weapon() else combatant.wielding(dropped)


class Fallen(BesmCondition):
    """It is down a fissure, as many metres deep as its value."""

    name = FALLEN
    holds_until = "climb"
    words = "falls into the fissure"
    without_value = "the fissure has no depth, and one climb gets out of it"

    def refusal(self, use: WeaponUse) -> str | None:
        if use.weapon.ranged:
            return None
        return with_remedy(
            f"{use.owner.name} is down a fissure, and can reach nobody without Range.", "climb"
        )


class FieldOff(BesmCondition):
    """Its Force Field stops nothing, and regains a level each round."""

    name = FIELD_OFF
    lowers_field = True
    words = "has no Force Field up"
    entry_kinds = (FIELD_RECOVERY,)

    def add(self, combatant: BesmCombatant, fight: Fight, chance: Chance) -> BesmCombatant:
        if not combatant.sheet.force_field:
            return self.reminder(combatant, f"needs a Force Field, and {combatant.name} has none", chance)
        next_turn = fight.start_of_turn(combatant.name)
        return combatant.after(*lower_field(combatant, next_turn, self.condition.ends))

    def seen_by_foes(self, fight: Fight, secret: Sequence[Weapon]) -> Condition | None:
        # Only a weapon switches it off for a set time.
        hidden = self.condition.ends and any(FIELD_RECOVERY in each.leaves_on_owner for each in secret)
        return None if hidden else self.condition


class Healed(BesmCondition):
    """The healer that its detail names has given it as much Health as its value in this hour."""

    name = HEALED
    words = ""
    matters_to_target = False


class Incapacitated(Lasting):
    """It can neither act nor defend."""

    name = INCAPACITATED
    immobilises = True


class InsideReach(BesmCondition):
    """It is too close for the Reach weapon of the combatant that its detail names."""

    name = INSIDE_REACH
    words = ""

    def add(self, combatant: BesmCombatant, fight: Fight, chance: Chance) -> BesmCombatant:
        wielder = known_spelling(self.condition.detail, fight.combatants)
        if wielder and wielder not in fight.combatants:
            return self.reminder(combatant, "needs the wielder of the Reach weapon as its detail", chance)
        return combatant.after(Inflict(self.condition._replace(detail=wielder)))


class Irritated(Lasting):
    """Stat and Skill rolls have a minor obstacle."""

    name = IRRITATED

    def combat_obstacle(self, rules: Rules) -> int:
        return MINOR if rules.irritant_hinders_combat else 0

    def stat_obstacle(self, movement: bool) -> int:
        return MINOR


class Jammed(WeaponCondition):
    """Its weapon cannot be used until the jam is cleared."""

    name = JAMMED
    unusable = Unusable("is jammed", "clear-jam")
    shows_use = True
    words = "has a jammed weapon"
    outlasts_fight = True


class Lingering(WeaponCondition):
    """Its weapon's attack stays where it landed, and others can be exposed to it."""

    name = LINGERING
    shows_use = True
    words = ""


class Mindless(Lasting):
    """It has no Mind left."""

    name = MINDLESS
    left_to_gm = "how the mindless behave"


class Overloaded(Lasting):
    """It has lost the sense that its detail names."""

    name = OVERLOADED
    words = "loses a sense"
    left_to_gm = "what losing that sense costs"
    matters_to_target = False


class Paralysed(Lasting):
    """With no Body left, it can neither act nor defend."""

    name = PARALYSED
    immobilises = True


class Prone(BesmCondition):
    """Attack and defence rolls have an obstacle, and it cannot move until it stands."""

    name = PRONE
    holds_until = "stand"

    def combat_obstacle(self, rules: Rules) -> int:
        return rules.prone_obstacle


class Surprised(BesmCondition):
    """It gets no defence roll."""

    name = SURPRISED
    prevents_defence = True


class Tangled(BesmCondition):
    """It is held, and rolls that take movement have an obstacle. Its value is the Tangle's Health."""

    name = TANGLED
    holds_until = "break-free"
    without_value = "the entanglement has no Health, and any cut frees it"

    @property
    def obstacle(self) -> int:
        return MINOR if self.condition.detail == LOOSENED else MAJOR

    def combat_obstacle(self, rules: Rules) -> int:
        return self.obstacle

    def stat_obstacle(self, movement: bool) -> int:
        return self.obstacle if movement else 0


class Tracked(BesmCondition):
    """A Homing shot that nearly hit it will return."""

    name = TRACKED
    words = "is tracked by a shot that will return"
    entry_kinds = (HOMING_RETURN,)

    def add(self, combatant: BesmCombatant, fight: Fight, chance: Chance) -> BesmCombatant:
        return self.reminder(combatant, "needs a Homing shot that has nearly hit", chance)
