"""The attack as an action: its fields, when it is legal, and what it costs the attacker."""

from collections.abc import Iterable, Mapping
from operator import itemgetter
from typing import Self

from fracas.core import actions
from fracas.core.actions import Choices, PricedOption, Who
from fracas.core.chance import Chance
from fracas.core.conditions import condition_words
from fracas.core.effects import AddValue, SetValue
from fracas.core.errors import IllegalAction, InvalidInput, Message, in_field
from fracas.core.gm_actions import among
from fracas.core.names import match
from fracas.core.outcome import Outcome
from fracas.core.spec import Data, Modifier, Rank
from fracas.core.wording import counted, possessive
from fracas.games.gurps.attack.aim import NEEDS_A_POINT, RANDOM, DeclaredAttack
from fracas.games.gurps.attack.area import attack_area
from fracas.games.gurps.attack.area_choices import AreaChoices
from fracas.games.gurps.attack.attack_maneuver import advance, inherited, maneuver_refusal, take_maneuver
from fracas.games.gurps.attack.effects import choose_options, has_acted
from fracas.games.gurps.attack.effort import exert
from fracas.games.gurps.attack.entering import walk
from fracas.games.gurps.attack.manner import (
    FRONT,
    LEAST_DECEPTIVE_SKILL,
    AllOut,
    Direction,
    Manner,
    priced_manners,
)
from fracas.games.gurps.attack.readiness import after_use, spent
from fracas.games.gurps.attack.roll import attack_target
from fracas.games.gurps.attack.spells import MISSILE, area_spell_terms, energy_for, not_cast, release_spell
from fracas.games.gurps.body import Location, kind_of, without_side
from fracas.games.gurps.maneuvers import (
    ATTACKS_LEFT,
    IN_A_SERIES,
    LOSES_TURN,
    MANEUVERS_TAKEN,
    as_maneuver_starts,
)
from fracas.games.gurps.map.ground import heading, whole_yards
from fracas.games.gurps.setting import Darkness
from fracas.games.gurps.sheet import Place
from fracas.games.gurps.state import (
    BROKEN,
    FIRED,
    GurpsCombatant,
    GurpsFight,
    aiming,
    armed_with,
    can_act,
    incapacity,
    is_ready,
    position,
    shots_left,
    uses_off_hand,
)
from fracas.games.gurps.success_rolls import LEAST_SKILL, total, working
from fracas.games.gurps.weapons.model import AtLeastOne, SpellKind
from fracas.games.gurps.weapons.profile import WeaponProfile, unusable
from fracas.games.gurps.weapons.shapes import Explosion

_FIELDS_OF_MANNER = itemgetter(*Manner._fields)


class Attack(actions.Attack):
    """Attack one target, or spread an area, a cone or an explosion over everyone in it."""

    opening_fields = ("aim", "to")
    aiming_fields = ("targets", "point", "location")
    weapon_fields = (
        "shots",
        "deceptive",
        "telegraphic",
        "rapid_strike",
        "braced",
        "off_hand",
        "energy",
        "spare",
        "contact",
    )
    target_fields = ("point", "location", "chinks", "direction")
    gm_fields = ("aim", "modifier", "darkness", "direction", "contact")
    rare_fields = ("aim", "chinks", "off_hand", "braced", "to", "darkness", "direction", "contact")

    point: Place | None = None
    """Where to aim an area or a cone. By default, at the first target's spot."""
    aim: Rank | None = None
    """Seconds spent aiming. In a fight, by default what the aim action has built up."""
    modifier: Modifier = 0
    """Any other modifier to hit."""
    location: Location | None = None
    """A hit location, or random. For an area or a cone, the only part of the first target that is inside."""
    shots: AtLeastOne | None = None
    """How many shots to fire. By default, its first rate of fire."""
    all_out: AllOut | None = None
    """An All-Out Attack, which has half Move and leaves no defense."""
    move_and_attack: bool = False
    """Full Move and a poor attack, which leaves no parry or retreat."""
    to: Place | None = None
    """Where an All-Out Attack or a Move and Attack moves first. By default, just into reach."""
    deceptive: Rank = 0
    """The penalty to the target's defense. Each point is -2 to hit."""
    telegraphic: bool = False
    """+4 to hit, and +2 to defend."""
    rapid_strike: bool = False
    """Two attacks, each at -6."""
    chinks: bool = False
    """Aim at a chink in the armor, to halve DR."""
    off_hand: bool = False
    """Attack with the other hand, at -4."""
    braced: bool = False
    """+1 to an aimed shot, for a rest, a bipod or two hands on a pistol."""
    darkness: Darkness | None = None
    """The penalty for darkness, from 0 to 10. By default, that of the rules."""
    direction: Direction = FRONT
    """Where the attack comes from. The target defends at -2 from a side, and not at all from behind."""
    energy: AtLeastOne | None = None
    """The energy of a spell, which sets a missile's damage or an area's radius."""
    spare: tuple[Who, ...] | None = None
    """Whom a Selective Area spares. By default, the attacker's side."""
    contact: Who | None = None
    """Who lies on the explosion, if it lands within their step."""

    @classmethod
    def choices(cls, fight: GurpsFight, field: str, given: Data) -> Choices | None:
        """The hit locations of the form's target, or of anyone while it has none."""
        if field != "location":
            return None
        targets = given.get("targets")
        first = targets[0] if isinstance(targets, list | tuple) and targets else targets
        target = fight.combatants.get(str(first))
        sheets = (each.sheet for each in ([target] if target else fight.combatants.values()))
        return among([*(location for sheet in sheets for location in sheet.targets), RANDOM])

    def field_relevance(self, fight: GurpsFight) -> Mapping[str, object]:
        profile = armed_with(fight.combatants[self.attacker], self.weapon)
        if profile is None:
            return {}
        blow = profile.melee and not profile.shape
        return {
            "point": profile.shape,
            "shots": profile.fire.rate > 1 and not profile.shape,
            "chinks": profile.has_point,
            "direction": not profile.shape,
            "to": self.all_out or self.move_and_attack,
            "energy": profile.weapon.spell
            and not fight.combatants[self.attacker].values[MISSILE + profile.name],
            "spare": profile.weapon.selective,
            "contact": profile.has(Explosion),
            "off_hand": profile.weapon.needs_a_hand,
            **dict.fromkeys(("aim", "braced"), not profile.melee),
            **dict.fromkeys(("deceptive", "telegraphic", "rapid_strike"), blow),
        }

    def priced_options(self, fight: GurpsFight) -> Iterable[PricedOption]:
        attacker = fight.combatants[self.attacker]
        profile = armed_with(attacker, self.weapon)
        return priced_manners(attacker, profile) if profile else ()

    def start_series(self, fight: GurpsFight) -> GurpsFight:
        """Each mishap would change all later attacks, and there are too many for exact odds to follow."""
        return fight.apply(self.attacker, SetValue(IN_A_SERIES, 1)) if self.series_rules(fight) else fight

    def series_rules(self, fight: GurpsFight) -> tuple[str, ...]:
        rule = "Over several turns, a critical miss counts only as a miss."
        return (rule,) if self.uses_critical_tables(fight) else ()

    def uses_critical_tables(self, fight: GurpsFight) -> bool:
        profile = armed_with(fight.combatants[self.attacker], self.weapon)
        return fight.setting.rules.critical_tables and profile is not None and not profile.shape

    def takes_several_targets(self, fight: GurpsFight) -> bool:
        return False

    def completed(self, fight: GurpsFight) -> Self:
        profile = armed_with(fight.combatants[self.attacker], self.weapon)
        if self.point and profile and not profile.shape:
            raise InvalidInput(
                f"{profile.name} strikes one target, not a point. Choose a target.", field="point"
            )
        if profile:
            self._check_fields_fit(profile)
        attack = self if self.point and not fight.foes(self.attacker) else super().completed(fight)
        if self.location is None:
            return attack
        with in_field("location"):
            if self.point:
                raise InvalidInput("only a target has hit locations. Aim at a target, not at a point.")
            sheet = fight.combatants[attack.targets[0]].sheet
            known = [*dict.fromkeys((*sheet.body.penalties, *sheet.targets)), RANDOM]
            wanted = self.location if self.location in known else without_side(self.location, known)
            return attack.model_copy(update={"location": match("hit location", wanted, known)})

    def _check_fields_fit(self, profile: WeaponProfile) -> None:
        needs = {
            "energy": (profile.weapon.spell, "is not a spell"),
            "spare": (profile.weapon.selective, "is not a Selective Area"),
            "contact": (profile.has(Explosion), "does not explode"),
        }
        for field, (fits, problem) in needs.items():
            if getattr(self, field) and not fits:
                raise InvalidInput(f"{profile.name} {problem}. Leave {field} out.", field=field)

    def is_extra(self, fight: GurpsFight) -> bool:
        """An attack that cannot be an Extra Attack is a further maneuver, if the turn has one left."""
        attacker = fight.combatants[self.attacker]
        if ATTACKS_LEFT not in attacker.values:
            return False
        if (
            fight.turn.acted
            or MANEUVERS_TAKEN not in attacker.values
            or not armed_with(attacker, self.weapon)
        ):
            return True
        return not maneuver_refusal(fight, self.manner, self.declared(fight), self.to)

    def refusal(self, fight: GurpsFight) -> str | None:
        if MANEUVERS_TAKEN in fight.combatants[self.attacker].values and not self.is_extra(fight):
            fight = as_maneuver_starts(fight, self.attacker)
        attacker = fight.combatants[self.attacker]
        profile = armed_with(attacker, self.weapon)
        if profile is None:
            return _unarmed(attacker)
        return (
            incapacitated(fight, attacker)
            or unusable(profile)
            or self._cannot_fire(attacker, profile)
            or spent(attacker, profile)
            or (profile.weapon.spell and not_cast(attacker, profile, self.energy))
            or maneuver_refusal(fight, self.manner, declared := self.declared(fight), self.to)
            or out_of_range(declared)
            or too_near(declared)
            or _walled_off(fight, declared)
            or _cannot_be_aimed(declared)
            or _cannot_be_tried(declared)
        )

    def resolve(self, fight: GurpsFight, chance: Chance) -> Outcome:
        before = fight.combatants[self.attacker]
        if (roused := exert(before, chance)) is not before:
            fight = fight.put(roused)
            if not can_act(roused):
                return Outcome(fight, False)
        declared = self.declared(fight)
        if reason := unusable(declared.profile):
            raise IllegalAction(reason)
        start, end = position(before), position(declared.attacker)
        if end != start:
            fight = walk(fight, self.attacker, (start, end), chance)
            declared = declared._replace(attacker=fight.combatants[self.attacker])
            if position(declared.attacker) != end or not can_act(declared.attacker):
                return Outcome(fight, False)
        declared = choose_options(declared, fight.time, chance)
        attacker, profile = take_maneuver(declared, start, chance), declared.profile
        if shots_left(attacker, profile):
            attacker = attacker.after(AddValue(FIRED + profile.name, declared.shots))
        attacker = after_use(fight, attacker, profile, chance)
        if profile.weapon.spell:
            attacker, works = release_spell(attacker, declared, chance)
            if not works:
                return Outcome(fight.put(attacker), False, source=declared.source)
        fight = fight.put(attacker)
        if profile.shape:
            return attack_area(fight, declared, profile.shape, chance, AreaChoices(self.spare, self.contact))
        if len(self.targets) > 1:
            chance.ignore("Targets", "{weapon} strikes only the first", (), weapon=profile.name)
        return attack_target(fight, declared, fight.combatants[self.targets[0]], chance)

    def declared(self, fight: GurpsFight) -> DeclaredAttack:
        attacker, ground = fight.combatants[self.attacker], fight.setting.ground
        profile = armed_with(attacker, self.weapon)
        if profile is None:
            raise IllegalAction(_unarmed(attacker))
        if profile.weapon.spell:
            profile = profile.with_energy(energy_for(attacker, profile, self.energy))
        target = None if self.point else fight.combatants[self.targets[0]]
        point = position(target) if target else ground.snap(self.point)
        usual = 1 if profile.shape else min(profile.weapon.rate_of_fire, profile.fire.rate)
        shots = self.shots or min(usual, shots_left(attacker, profile) or usual)
        manner = self.manner
        if attacker.conditions and uses_off_hand(attacker, profile):
            manner = manner._replace(off_hand=True)
        if ATTACKS_LEFT in attacker.values:
            manner = inherited(attacker, manner, profile)
        elif self.all_out or self.move_and_attack:
            attacker = advance(attacker, ground, manner, profile, self.to, point)
        yards, seconds = ground.yards(position(attacker), point), self._seconds_aimed(attacker)
        return DeclaredAttack(
            attacker,
            profile,
            target,
            point,
            yards,
            seconds,
            shots,
            self.location,
            self.modifier,
            bool(target and has_acted(fight, target.name)),
            manner=manner,
            darkness=fight.setting.rules.darkness if self.darkness is None else self.darkness,
        )

    @property
    def manner(self) -> Manner:
        return Manner._make(_FIELDS_OF_MANNER(self.__dict__))

    def _seconds_aimed(self, attacker: GurpsCombatant) -> int:
        if self.aim is not None:
            return self.aim
        aim = aiming(attacker)
        return aim[1] if aim and (self.point or aim[0] == self.targets[0]) else 0

    def _cannot_fire(self, attacker: GurpsCombatant, profile: WeaponProfile) -> str | None:
        if BROKEN + profile.handling.item in attacker.values:
            return f"{profile.name} is broken."
        # The weapon of an Extra Attack may be in the other hand.
        in_other_hand = self.off_hand and ATTACKS_LEFT in attacker.values and attacker.weapon()
        if not (is_ready(attacker, profile) or in_other_hand):
            return not_in_hand(attacker, profile)
        left = shots_left(attacker, profile)
        if left == 0:
            return f"{profile.name} has no shots left. Reload it."
        most = min(1 if profile.shape else profile.fire.rate, left or profile.fire.rate)
        if self.shots and self.shots > most:
            return f"{profile.name} can fire {counted(most, 'shot')} at most."
        if self.shots and self.shots < (fewest := min(profile.weapon.min_shots, most)):
            return f"{profile.name} fires only on full auto, and so at least {counted(fewest, 'shot')}."
        return None


def _walled_off(fight: GurpsFight, declared: DeclaredAttack) -> str | None:
    """A bullet or a beam meets a solid wall's DR, as it does any other wall's."""
    profile, ground = declared.profile, fight.setting.ground
    stopped = ground.solid_walls and not profile.shape and (profile.melee or profile.muscle_powered)
    if stopped and ground.separated(position(declared.attacker), declared.point):
        return f"A solid wall stops {profile.name}. Go round it."
    return None


def _cannot_be_aimed(declared: DeclaredAttack) -> str | None:
    target, location, profile = declared.target, declared.location, declared.profile
    if target and location not in (None, RANDOM) and location not in target.sheet.targets:
        return f"{target.name} has no {location}. Aim elsewhere."
    if declared.manner.chinks and location == RANDOM:
        return "A chink in the armor cannot be struck at random. Name its location."
    small = location and not profile.shape and kind_of(location) in NEEDS_A_POINT
    if (small or declared.manner.chinks) and not profile.has_point:
        where = f"the {location}" if small else "a chink in the armor"
        return f"{profile.name} cannot be aimed at {where}. That takes imp, pi or a tight beam."
    return None


def _cannot_be_tried(declared: DeclaredAttack) -> str | None:
    attacker, shape = declared.attacker, declared.profile.shape
    if shape and not shape.aimed:
        return None
    if shape and not shape.spot_bonus and not heading(position(attacker), declared.point):
        return f"{declared.profile.name} needs a direction. Aim it away from where {attacker.name} stands."
    if declared.profile.weapon.spell is SpellKind.AREA:
        terms = area_spell_terms(declared)
        too_low = total(terms) < LEAST_SKILL
        return f"A spell below skill {LEAST_SKILL} cannot be cast: {working(terms)}." if too_low else None
    level = total(declared.terms())
    if declared.manner.deceptive and level < LEAST_DECEPTIVE_SKILL:
        skill = declared.own_working()
        return f"A Deceptive Attack must leave skill {LEAST_DECEPTIVE_SKILL} or more: {skill}. Lower it."
    if level < LEAST_SKILL:
        skill = declared.own_working()
        return f"An attack below skill {LEAST_SKILL} cannot be tried: {skill}. Aim, or get closer."
    return None


def incapacitated(fight: GurpsFight, who: GurpsCombatant) -> str | None:
    if LOSES_TURN in who.values:
        return Message(f"{who.name} is off balance, and must Do Nothing.", typed="Go on with next.")
    if (condition := incapacity(who)) is None:
        return None
    problem = f"{who.name} {condition_words(fight, condition)}, and can do nothing."
    return Message(problem, typed="Go on with next.")


def not_in_hand(who: GurpsCombatant, profile: WeaponProfile) -> str:
    return f"{profile.name} is not in {possessive(who.name)} hand. It takes a turn to ready."


def out_of_range(declared: DeclaredAttack) -> str | None:
    profile = declared.profile
    if profile.max_range is None or declared.yards <= whole_yards(profile.max_range):
        return None
    if profile.shape and not profile.shape.aimed:
        return None
    limit = "reach" if profile.melee else "maximum range"
    where = declared.target.name if declared.target else "The point"
    return (
        f"{where} is out of range: {counted(declared.yards, 'yard')} away, "
        f"and {profile.name} has a {limit} of {profile.max_range:g}. Get closer."
    )


def too_near(declared: DeclaredAttack) -> str | None:
    profile = declared.profile
    if profile.min_range is None or declared.yards >= whole_yards(profile.min_range):
        return None
    if profile.shape and not profile.shape.aimed:
        return None
    where = declared.target.name if declared.target else "The point"
    return (
        f"{where} is too near: {counted(declared.yards, 'yard')} away, "
        f"and {profile.name} has a minimum range of {profile.min_range:g}. Back away."
    )


def _unarmed(attacker: GurpsCombatant) -> str:
    fix = "Ready one." if attacker.sheet.weapons else "Add one to its weapons."
    return f"{attacker.name} has no weapon in hand. {fix}"
