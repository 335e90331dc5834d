"""The base classes of traits and conditions. Each hook is a step of the rules.

The sheet and the rules import this, so it imports them only for their types.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from fracas.core.combatant import Combatant, Condition, When
from fracas.core.conditions import ConditionTrait
from fracas.core.trait_registry import TraitRegistry
from fracas.core.traits import Status, Trait, TraitUse
from fracas.core.wording import as_words
from fracas.games.gurps.postures import TakePosture

if TYPE_CHECKING:
    from fracas.core.chance import Chance
    from fracas.core.fight import Fight
    from fracas.games.gurps.attack.hit import Injury, LandedHit, Wound
    from fracas.games.gurps.sheet import Sheet
    from fracas.games.gurps.state import GurpsCombatant
    from fracas.games.gurps.weapons.damage_line import DamageType
    from fracas.games.gurps.weapons.enhancements import Intensity
    from fracas.games.gurps.weapons.profile import WeaponProfile

REGISTRY = TraitRegistry(
    *(
        f"fracas.games.gurps.{module}"
        for module in (
            "conditions",
            "traits",
            "weapons.enhancements",
            "weapons.field_traits",
            "weapons.shapes",
            "weapons.handling",
        )
    )
)

PRONE = "prone"


class Situation(NamedTuple):
    """The attack that a trait is asked about. Outside an attack, it is empty."""

    attacker: GurpsCombatant | None = None
    target: GurpsCombatant | None = None
    weapon: WeaponProfile | None = None
    yards: int | None = None
    location: str | None = None
    """The hit location that a single blow or shot is aimed at."""
    target_has_acted: bool = False
    carrier: WeaponProfile | None = None
    """The weapon that was used, if `weapon` is its Side Effect, its Follow-Up or its Linked attack."""


NO_ATTACK = Situation()


class DeathRisk(NamedTuple):
    """How near an injury brings its victim to death."""

    rolls: int = 0
    """How many rolls against death are due."""
    result: str | None = None
    """The defeat that follows with no roll."""
    reason: str = ""
    """What follows the victim's name to say why, if the usual rule does not hold."""


class GurpsTrait(Trait):
    """The hooks that a character's traits, a weapon's and conditions all have."""

    registry = REGISTRY

    modifies: ClassVar[Collection[str] | None] = None
    """The only names that `modifier` is asked about. With None, it is asked about all."""
    reads_combatants: ClassVar[bool] = True
    """Set this to False if its hooks read only sheets, the weapon and the location. Odds are then quicker."""
    label: ClassVar[str] = ""
    """What a step calls its modifiers, if that is not its name."""
    prevents_stun: ClassVar[bool] = False
    """Whether its owner is never stunned, and so makes no roll against knockdown."""

    def modifier(self, name: str, owner: GurpsCombatant, situation: Situation) -> int:
        """What it adds to the modifier of that name. `vocabulary.MODIFIERS` lists the names."""
        return 0

    def inflicts(self, owner: GurpsCombatant, situation: Situation, next_turn: When) -> Iterable[Condition]:
        """What its owner's hit gives the victim, whose next turn starts at `next_turn`."""
        return ()

    def start_turn(self, owner: GurpsCombatant, chance: Chance) -> GurpsCombatant:
        """This and `end_turn` are not asked of a weapon's traits, nor for a defeated owner."""
        return owner

    def end_turn(self, owner: GurpsCombatant, chance: Chance) -> GurpsCombatant:
        return owner

    @classmethod
    def overrides(cls, hook: str) -> bool:
        return getattr(cls, hook) is not getattr(GurpsTrait, hook)


@dataclass(frozen=True)
class NamedTrait(GurpsTrait):
    """A trait that a sheet or a weapon lists under `traits`."""

    rank: int = 1
    detail: str = ""

    usual_rank: ClassVar[int] = 1
    """Its rank where the sheet gives none."""
    only_groups: ClassVar[bool] = False
    """Whether it does nothing but bring the traits that it includes."""

    def includes(self) -> Iterable[str]:
        """The traits that come with it, as a sheet would list them."""
        return ()

    def shortfall(self) -> tuple[Status, str] | None:
        """Its status and the reason, if its detail keeps it from being applied in full."""
        return None


class CharacterTrait(NamedTrait):
    """An advantage, a disadvantage or any other trait of a combatant."""

    fits_weapon = False

    squares_scatter: ClassVar[bool] = False
    """Whether an area that misses its owner scatters by the margin squared."""
    lacks: ClassVar[tuple[str, ...]] = ()
    """The parts of the body that its owner does not have."""
    tires: ClassVar[bool] = True
    ambidextrous: ClassVar[bool] = False
    has_one_eye: ClassVar[bool] = False
    stays_conscious: ClassVar[bool] = False
    """Whether its owner makes no roll to stay conscious."""
    outlives_certain_death: ClassVar[bool] = False
    """Whether its owner may live at -5 x HP. Such a trait has the last word in `death_risk`."""
    reads_stopped_damage: ClassVar[bool] = False
    """Whether damage that DR stops matters to its hooks."""
    shock_multiplier: ClassVar[int] = 1
    knockback_st: ClassVar[int] = 0
    """What it adds to its owner's ST against knockback."""
    counter: ClassVar[tuple[str, str] | None] = None
    """The key and the meaning of a counter that it keeps for its owner."""

    def warning(self, sheet: Sheet) -> str:
        """What follows its name in a warning, if it may not do on that sheet what its writer expects."""
        return ""

    def extra_attacks(self) -> int:
        return 0

    def allows_multi_strike(self) -> bool:
        """Whether its extra attacks may all use one weapon."""
        return False

    def striking_st(self) -> int:
        return 0

    def extra_maneuvers(self) -> int:
        return 0

    def has_mastered(self, weapon: WeaponProfile) -> bool:
        """A master halves the penalties for Rapid Strike and for repeated parries."""
        return False

    def darkness_penalty(self, usual: int, situation: Situation) -> int:
        return usual

    def foe_defense(self, target: Sheet) -> int:
        """What it adds to that target's defenses against its owner."""
        return 0

    def facing_penalty(self, usual: int | None, behind: bool) -> int | None:
        """The penalty to defend against an attack from the side or behind. With None there is no defense."""
        return usual

    def pain_penalty(self, usual: int) -> int:
        return usual

    def full_move(self, usual: int, sheet: Sheet) -> int:
        return usual

    def reeling(self, usual: bool, hp_left: int) -> bool:
        return usual

    def can_be_crippled(self, hp_left: int) -> bool:
        return True

    def natural_dr(self, sheet: Sheet, location: str, weapon: WeaponProfile | None) -> int:
        """What it adds to the DR that the sheet gives there. With no weapon, only unlimited DR counts."""
        return 0

    def effective_dr(self, usual: int, full: int, hit: LandedHit) -> int:
        """The DR that counts. `full` is the DR before the weapon's armor divisor."""
        return usual

    def ignores_damage(self, weapon: WeaponProfile) -> bool:
        return False

    def ignores_effect(self, weapon: WeaponProfile) -> bool:
        """Whether its owner needs no roll to resist that weapon."""
        return False

    def injury_multiplier(self, weapon: WeaponProfile) -> Fraction | int:
        """It multiplies the damage that passes DR, before the wounding modifier."""
        return 1

    def blunt_trauma(self, wound: Wound) -> int:
        """The injury from a hit that DR has stopped."""
        return 0

    def after_wound(self, injury: Injury, wound: Wound, chance: Chance) -> Injury:
        """It may add counters or afflictions to the injury from one hit."""
        return injury

    def after_injury(self, owner: GurpsCombatant, injury: Injury, chance: Chance) -> GurpsCombatant:
        """It is asked once all of an injury is applied, unless its owner is defeated."""
        return owner

    def death_risk(self, usual: DeathRisk, owner: GurpsCombatant, injury: Injury) -> DeathRisk:
        """The owner has already lost the HP."""
        return usual

    def death_roll(self, usual: str | None, margin: int) -> str | None:
        """The defeat, if any, that follows a roll against death with that margin."""
        return usual

    def counts_as(self, part: str) -> str:
        """The part of the body whose wounding and knockdown a hit on that part has."""
        return part

    def wounding_modifier(self, usual: Fraction | int, damage_type: DamageType) -> Fraction | int:
        """A hit location's own modifier takes the place of this one."""
        return usual

    def injury(self, usual: int, hit: LandedHit) -> int:
        """The injury from one hit, after the wounding modifier."""
        return usual

    def as_cover(self, usual: int, hp: int, dr: int) -> int:
        """The DR that its owner's body gives to someone behind it."""
        return usual


class Advantage(CharacterTrait):
    kind = "advantage"


class Disadvantage(CharacterTrait):
    kind = "disadvantage"


class WeaponTrait(GurpsTrait):
    """An enhancement or a limitation of a weapon."""

    kind = "enhancement"

    def weaken(self, intensity: Intensity, yards: int, spread: float) -> Intensity:
        """What is left `yards` from the apex or the centre, where it has spread to that width or radius."""
        return intensity

    def against_dr(self, dr: int, intensity: Intensity) -> int:
        """The DR that counts, out of armor and cover together."""
        return dr

    def use(self) -> TraitUse:
        return TraitUse(self.name)


class Enhancement(NamedTrait, WeaponTrait):
    """A weapon's trait that has no field of its own, and so is named in its line or under its `traits`."""

    def use(self) -> TraitUse:
        return TraitUse(self.name, self.rank if self.legal_ranks else None, self.detail)


class GurpsCondition(GurpsTrait, ConditionTrait):
    """The base of every condition."""

    incapacitates: ClassVar[bool] = False
    """Whether its holder can do nothing, and defends at -4."""
    prevents_defense: ClassVar[bool] = False
    all_out_only: ClassVar[bool] = False
    """Whether every attack that its holder makes is an All-Out Attack."""
    falls: ClassVar[bool] = False
    """Whether it puts its holder on the ground."""
    seconds_per_fp: ClassVar[int] = 0
    """If it is not 0, its holder loses 1 FP in that many seconds."""
    strikes_each_turn: ClassVar[WeaponProfile | None] = None
    """What hits its holder's torso as each of its turns starts."""
    ends_on_injury: ClassVar[str] = ""
    """If injury ends it: what follows the holder's name to say so."""
    is_affliction: ClassVar[bool] = True
    """Whether a form offers it as a weapon's effect."""

    def fatigue_afterwards(self, owner: GurpsCombatant, chance: Chance) -> int:
        """The FP that its holder loses as it ends."""
        return 0

    def after_giving(self, combatant: Combatant) -> Combatant:
        return combatant.after(TakePosture(PRONE)) if self.falls else combatant

    def add(self, combatant: Combatant, fight: Fight, chance: Chance) -> Combatant:
        self.explain(combatant.name, chance)
        return super().add(combatant, fight, chance)

    def explain(self, who: str, chance: Chance) -> None:
        """Say what Fracas leaves undone for someone who has just got it."""
        if left := self.left_to_gm or self.not_applied:
            text = "{who}, {condition}. Left to the game master: {left}"
            left = left[0].lower() + left[1:].removesuffix(".")
            chance.ruling("Affliction", text, (), who=who, condition=as_words(self.condition.name), left=left)


class UnknownCondition(GurpsCondition):
    """A weapon's effect that Fracas does not know."""

    left_to_gm = "What it does, and how long it lasts."


def condition_class(registry: TraitRegistry, name: str) -> type[GurpsCondition]:
    return registry.of(GurpsCondition).get(name, UnknownCondition)
