"""A weapon in someone's hands: its figures and its traits, ready for the rules."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from math import ceil, floor

from fracas.core import limits
from fracas.core.errors import Message
from fracas.core.spec import reading_with
from fracas.games.gurps.map.ground import EPSILON
from fracas.games.gurps.traits.groups import TraitGroup
from fracas.games.gurps.traits.hooks import Enhancement, WeaponTrait
from fracas.games.gurps.traits.listed import in_effect, read_trait
from fracas.games.gurps.weapons.damage_line import (
    EXPLOSIVE,
    INTERNAL,
    NO_KNOCKBACK,
    DamageLine,
    DamageType,
    parse_damage,
)
from fracas.games.gurps.weapons.enhancements import (
    ArmorDivisor,
    Dissipation,
    Fragmentation,
    IgnoresDR,
    Intensity,
    InternalExplosion,
    RapidFire,
    Resistible,
)
from fracas.games.gurps.weapons.field_traits import FIELD_TRAITS, FieldTrait
from fracas.games.gurps.weapons.handling import Handling, Swung, Thrust, handling_of
from fracas.games.gurps.weapons.model import SpellKind, Weapon, parse_resistance, yards_for
from fracas.games.gurps.weapons.shapes import AreaEffect, AreaShape, Cone, Emanation, Explosion, WallArea
from fracas.games.gurps.weapons.statline import read_line

_JET_HALF_DAMAGE, _JET_RANGE = 5, 10
_ONE_PLAIN_HIT = {"cyclic": None, "side_effect": None}


@dataclass(frozen=True, eq=False)
class WeaponProfile:
    name: str
    weapon: Weapon
    damage: DamageLine | None
    half_damage: float | None = None
    max_range: float | None = None
    """For a melee weapon, its reach."""
    shape: AreaShape | None = None
    resistible: Resistible | None = None
    fragmentation: Fragmentation | None = None
    fire: RapidFire = field(default_factory=RapidFire)
    modifiers: tuple[WeaponTrait, ...] = ()
    min_range: float | None = None
    enhancements: TraitGroup[Enhancement] = field(default_factory=TraitGroup)
    """Those that the weapon lists by name."""
    follow_up: "WeaponProfile | None" = None
    linked: "WeaponProfile | None" = None
    energy: int = 0
    """What a spell is cast with, once that is chosen."""
    is_past_armor: bool = False
    """Whether it is a follow-up whose carrier has passed DR."""

    @cached_property
    def melee(self) -> bool:
        return self.weapon.reach is not None or self.weapon.jet

    @cached_property
    def handling(self) -> Handling:
        return handling_of(self)

    @cached_property
    def has_point(self) -> bool:
        """Whether it can strike the vitals, an eye or a chink: it impales, pierces or is a tight beam."""
        damage_type = self.damage_type
        beam = damage_type is DamageType.BURNING and not (self.melee or self.weapon.spell)
        return bool(damage_type and not self.shape and (damage_type.pierces or beam))

    @property
    def damage_type(self) -> DamageType | None:
        return self.damage.type if self.damage else None

    @property
    def lacks_skill(self) -> bool:
        """Whether it needs a roll to hit, and has no skill to make it with."""
        if self.weapon.spell is SpellKind.AREA:
            return self.weapon.skill is None and self.weapon.spell_skill is None
        return self.weapon.skill is None and (self.shape is None or self.shape.aimed)

    @cached_property
    def blockable(self) -> bool:
        """Bullets and beams are too fast for a shield."""
        fast = self.damage and (self.damage.type.startswith("pi") or self.damage.type is DamageType.BURNING)
        return self.melee or not fast or self.muscle_powered or self.weapon.spell is SpellKind.MISSILE

    @cached_property
    def muscle_powered(self) -> bool:
        """Whether its range or its damage depends on ST, as with a sling, a bow or anything thrown."""
        weapon = self.weapon
        is_marked = any(isinstance(each, Swung | Thrust) for each in self.enhancements.classes)
        return (
            isinstance(weapon.max_range, str)
            or is_marked
            or bool(weapon.damage and parse_damage(weapon.damage).muscle)
        )

    @property
    def only_poisons(self) -> bool:
        """Whether any damage that it does is toxic or fatigue."""
        return self.damage_type in (None, DamageType.TOXIC, DamageType.FATIGUE)

    @cached_property
    def stops_at_solid_walls(self) -> bool:
        """Whether its area or cone is a gas, or spreads as one does."""
        return self.only_poisons or self.weapon.ignores_dr or self.weapon.duration is not None

    @cached_property
    def reads_time(self) -> bool:
        """Whether a hit leaves something that ends, or comes again, at a set time."""
        return any(
            each and (each.weapon.cyclic or each.weapon.side_effect)
            for each in (self, self.follow_up, self.linked)
        )

    @cached_property
    def side_effect(self) -> "WeaponProfile | None":
        """Its Side Effect, as an attack that is resisted."""
        effect = self.weapon.side_effect
        if not effect:
            return None
        weapon = self.weapon.model_copy(update=_ONE_PLAIN_HIT)
        return replace(self, weapon=weapon, resistible=Resistible(0, effect), follow_up=None, linked=None)

    @cached_property
    def roll_against_damage(self) -> Resistible | None:
        """Its roll to resist, if that avoids the damage too."""
        return self.resistible if self.weapon.resistible else None

    @cached_property
    def roll_and_damage(self) -> tuple["WeaponProfile", "WeaponProfile"]:
        """Its roll to resist alone, and its damage alone."""
        return replace(self, damage=None), replace(self, resistible=None)

    def has(self, kind: type[WeaponTrait]) -> bool:
        return any(isinstance(each, kind) for each in self.modifiers)

    def with_energy(self, energy: int) -> "WeaponProfile":
        """A spell with the damage, or the radius, that the energy buys."""
        return _with_energy(self, energy)

    @cached_property
    def does_more_on_a_hit(self) -> bool:
        """Whether a hit does more than its own damage and its own roll to resist."""
        return bool(self.follow_up or self.linked or self.weapon.side_effect or self.weapon.cyclic)

    @cached_property
    def fragment(self) -> "WeaponProfile":
        """One of its fragments, as a weapon in its own right."""
        damage = self.fragmentation.damage if self.fragmentation else None
        modifiers = _armor_divisor(damage.armor_divisor) if damage else ()
        return WeaponProfile(
            self.name, self.weapon.model_copy(update=_ONE_PLAIN_HIT), damage, modifiers=modifiers
        )

    @cached_property
    def knocks_back(self) -> bool:
        return any(
            each and each.damage and each.damage.knockback for each in (self, self.follow_up, self.linked)
        )

    @cached_property
    def past_armor(self) -> "WeaponProfile":
        """A follow-up as it is once its carrier has passed DR. An explosion is then an internal one."""
        damage = self.damage and self.damage.with_modifiers([NO_KNOCKBACK])
        if damage and (damage.explosive or damage.internal):
            damage = damage.with_modifiers([INTERNAL], [EXPLOSIVE, NO_KNOCKBACK])
            return replace(self, damage=damage, modifiers=(InternalExplosion(),), is_past_armor=True)
        return replace(self, damage=damage, modifiers=(IgnoresDR(),), is_past_armor=True)

    @cached_property
    def outside_armor(self) -> "WeaponProfile":
        """A follow-up as it is if DR stops its carrier. Nothing then explodes inside the victim."""
        if not (self.damage and self.damage.internal):
            return self
        damage = self.damage.with_modifiers(removed=[INTERNAL])
        return replace(self, damage=damage, modifiers=_armor_divisor(damage.armor_divisor))

    def intensity(self, travelled: int, from_origin: int = 0) -> Intensity:
        return _intensity(self, self.half_damage is not None and travelled >= self.half_damage, from_origin)

    def against_dr(self, dr: int, intensity: Intensity) -> int:
        for trait in self.modifiers:
            dr = trait.against_dr(dr, intensity)
        return dr

    def traits(self) -> Iterator[WeaponTrait]:
        """Those that the weapon states. An explosion's own area is part of Explosion."""
        stated = self.weapon.area is not None or self.weapon.cone is not None
        rapid = self.fire if self.fire.rate > 1 else None
        parts = (
            self.shape if stated else None,
            *self.modifiers,
            self.resistible,
            self.fragmentation,
            rapid,
            *(kind(value) for kind in FIELD_TRAITS if (value := getattr(self.weapon, kind.field))),
            *(each for each in self.enhancements.all if each.definition),
        )
        return filter(None, parts)


@lru_cache(maxsize=1024)
def _intensity(profile: WeaponProfile, halved: bool, yards: int) -> Intensity:
    intensity = Intensity(halved)
    if profile.shape:
        for trait in profile.modifiers:
            intensity = trait.weaken(intensity, yards, profile.shape.spread(yards))
    return intensity


@lru_cache(maxsize=256)
def _with_energy(profile: WeaponProfile, energy: int) -> WeaponProfile:
    weapon, damage = profile.weapon, profile.damage
    bought = max(1, floor(energy / weapon.cost + EPSILON))
    if weapon.spell is SpellKind.AREA:
        usual = weapon.area and energy == ceil(weapon.cost * weapon.area)
        weapon = weapon if usual else weapon.model_copy(update={"area": bought})
    elif damage:
        limits.SIX_SIDED_DICE.check(damage.dice * bought)
        damage = damage._replace(dice=damage.dice * bought, adds=damage.adds * bought)
    shape = profile.shape and _footprint(weapon, damage, profile.max_range)
    return replace(profile, damage=damage, shape=shape, energy=energy)


def profile_of(weapon: Weapon, st: int, striking_st: int = 0) -> WeaponProfile:
    damage = parse_damage(weapon.damage).wielded(st + striking_st) if weapon.damage else None
    max_range = yards_for(weapon.max_range, st) or (_JET_RANGE if weapon.jet else None)
    shape = _footprint(weapon, damage, max_range)
    if isinstance(shape, Cone):
        max_range = min(shape.range, max_range or shape.range)
    resistance = parse_resistance(weapon.resist) if weapon.resist else None
    divisors = [each.armor_divisor for each in (damage, resistance) if each and each.armor_divisor != 1]
    modifiers: list[WeaponTrait] = [Explosion()] if damage and damage.explosive else []
    if weapon.dissipation and (weapon.area or weapon.cone):
        modifiers.append(Dissipation(resisted=resistance is not None))
    if damage and damage.internal:
        modifiers.append(InternalExplosion())
    modifiers += [IgnoresDR()] if weapon.ignores_dr else _armor_divisor(next(iter(divisors), Fraction(1)))
    effect = weapon.effect if weapon.stuns_by_default or "effect" in weapon.model_fields_set else ""
    enhancements = in_effect(weapon.listed_traits)
    profile = WeaponProfile(
        weapon.name,
        weapon,
        damage,
        yards_for(weapon.half_damage, st) or (_JET_HALF_DAMAGE if weapon.jet else None),
        # Close combat counts as the next yard, since nobody here enters another's space.
        max_range if weapon.reach is None else max(weapon.reach, 1),
        shape,
        Resistible(resistance.modifier, effect) if resistance else None,
        Fragmentation(damage.fragments) if damage and damage.fragments else None,
        RapidFire(
            max(weapon.rate_of_fire, weapon.second_rate_of_fire or 1), weapon.projectiles, weapon.recoil
        ),
        (*modifiers, *enhancements.classes),
        yards_for(weapon.min_range, st),
        enhancements,
        _second_attack(weapon, weapon.follow_up, "follow-up", st),
        _second_attack(weapon, weapon.linked, "linked", st),
    )
    return _with_house_rules(profile) if weapon.known_traits.replaced else profile


def _second_attack(carrier: Weapon, line: str | None, kind: str, st: int) -> WeaponProfile | None:
    if line is None:
        return None
    with reading_with(carrier.known_traits):
        weapon = Weapon.read(read_line(line))
    # It is a melee attack or a spell if its carrier is, and so a flame on a blade is no tight beam.
    weapon = weapon.model_copy(update={"reach": carrier.reach, "jet": carrier.jet, "spell": carrier.spell})
    return replace(profile_of(weapon, st), name=f"{carrier.name} ({kind})")


def _with_house_rules(profile: WeaponProfile) -> WeaponProfile:
    """Homebrew takes the place of each trait that it replaces, at the same rank."""
    weapon, registry = profile.weapon, profile.weapon.known_traits
    gone = [each for each in profile.traits() if type(each) in registry.replaced]
    if not gone:
        return profile
    texts = (f"{each.name} {each.use().rank or 1}" for each in gone)
    entries = (*weapon.listed_traits, *(read_trait(text, Enhancement, registry) for text in texts))
    only_a_blast = not (weapon.area or weapon.cone) and any(isinstance(each, Explosion) for each in gone)
    fields = [each.field for each in gone if isinstance(each, FieldTrait)]
    return replace(
        profile,
        weapon=weapon.model_copy(update={name: Weapon.model_fields[name].default for name in fields}),
        follow_up=None if "follow_up" in fields else profile.follow_up,
        linked=None if "linked" in fields else profile.linked,
        shape=None if profile.shape in gone or only_a_blast else profile.shape,
        resistible=None if profile.resistible in gone else profile.resistible,
        fragmentation=None if profile.fragmentation in gone else profile.fragmentation,
        fire=RapidFire() if profile.fire in gone else profile.fire,
        modifiers=tuple(each for each in profile.modifiers if each not in gone),
        enhancements=in_effect(entries),
    )


def _armor_divisor(divisor: Fraction) -> tuple[WeaponTrait, ...]:
    return () if divisor == 1 else (ArmorDivisor(divisor),)


def _footprint(weapon: Weapon, damage: DamageLine | None, max_range: float | None) -> AreaShape | None:
    if weapon.cone:
        length = weapon.cone.range or max_range or 1
        return Cone(length, weapon.cone.width or length)
    if weapon.area and weapon.wall:
        return WallArea(weapon.area)
    if weapon.area:
        return Emanation(weapon.area) if weapon.emanation else AreaEffect(weapon.area)
    if damage and damage.explosive:
        return AreaEffect(Explosion.radius(damage.dice * damage.times))
    # Fragments with no blast: the damage itself falls only on the spot.
    return AreaEffect(0.5) if damage and damage.fragments else None


def unusable(profile: WeaponProfile) -> str | None:
    if profile.lacks_skill:
        return Message(
            f"{profile.name} has no skill.",
            typed="Add the wielder's level to the weapon, such as skill = 12.",
            on_page="Give the wielder's level with it.",
        )
    if not (profile.damage or profile.resistible or profile.shape):
        return Message(
            f"{profile.name} does nothing that can be resolved.",
            typed='Add damage = "2d cr", or resist = "HT-2".',
            on_page="Give it damage, or a roll to resist.",
        )
    return None
