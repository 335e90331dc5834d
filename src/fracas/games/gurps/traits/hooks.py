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
from fracas.core.effects import Inflict
from fracas.core.trait_registry import TraitRegistry
from fracas.core.traits import Trait, TraitUse
from fracas.core.wording import as_words

if TYPE_CHECKING:
    from fracas.core.chance import Chance
    from fracas.core.fight import Fight
    from fracas.games.gurps.attack.hit import LandedHit
    from fracas.games.gurps.state import GurpsCombatant
    from fracas.games.gurps.weapons.damage_line import DamageType
    from fracas.games.gurps.weapons.enhancements import Intensity
    from fracas.games.gurps.weapons.profile import WeaponProfile

REGISTRY = TraitRegistry(
    *(
        f"fracas.games.gurps.{module}"
        for module in ("conditions", "traits", "weapons.enhancements", "weapons.shapes")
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


NO_ATTACK = Situation()


class GurpsTrait(Trait):
    """The hooks that a character's traits, a weapon's and conditions all have."""

    registry = REGISTRY

    modifies: ClassVar[Collection[str] | None] = None
    """The only names that `modifier` is asked about. With None, it is asked about all."""
    reads_combatants: ClassVar[bool] = True
    """Set this to False if its hooks read only sheets, the weapon and the location. Odds are then quicker."""
    label: ClassVar[str] = ""
    """What a step calls its modifiers, if that is not its name."""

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


class CharacterTrait(NamedTrait):
    """An advantage, a disadvantage or any other trait of a combatant."""

    fits_weapon = False

    squares_scatter: ClassVar[bool] = False
    """Whether an area that misses its owner scatters by the margin squared."""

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
    falls: ClassVar[bool] = False
    """Whether it puts its holder on the ground."""
    ends_on_injury: ClassVar[str] = ""
    """If injury ends it: what follows the holder's name to say so."""
    is_affliction: ClassVar[bool] = True
    """Whether a form offers it as a weapon's effect."""

    def after_giving(self, combatant: Combatant) -> Combatant:
        return combatant.after(Inflict(Condition(PRONE))) if self.falls else combatant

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
