"""What a trait or a condition can do, in the order that an attack asks."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol, TypeVar

from fracas.core.actions import PricedOption
from fracas.core.chance import Chance
from fracas.core.combatant import Condition
from fracas.core.conditions import ConditionTrait
from fracas.core.data_traits.definition import Clause
from fracas.core.data_traits.modifiers import TraitSet
from fracas.core.effects import Effect, Inflict
from fracas.core.fight import Fight
from fracas.core.gm_actions import LABEL
from fracas.core.spec import LenientEnum
from fracas.core.trait_registry import TraitRegistry
from fracas.core.traits import Status, Trait, TraitUse
from fracas.core.wording import as_words
from fracas.games.besm.blow import UNSCALED, Blow, Hit, HitResult, Manoeuvre, Protection, Shot
from fracas.games.besm.setting import Rules
from fracas.games.besm.state import BesmCombatant

if TYPE_CHECKING:
    from fracas.games.besm.sheet import BesmSheet
    from fracas.games.besm.weapons.design import Design
    from fracas.games.besm.weapons.model import Weapon

REGISTRY = TraitRegistry("fracas.games.besm.traits", "fracas.games.besm.conditions")


def ranks(lowest: int, highest: int | None = None) -> range:
    return range(lowest, (highest or lowest) + 1)


class FiringMode(LenientEnum):
    """How a weapon is fired. Saved fights hold these values."""

    USUAL = "usual"
    SPRAY = "spray"
    SINGLE_SHOT = "single_shot"


class Unusable(NamedTuple):
    """Why a weapon cannot be used just now."""

    reason: str
    remedy: str | None = None
    """The id of the action that makes it usable."""


class WeaponUse(NamedTuple):
    """A weapon, and the one who carries it."""

    weapon: Weapon
    owner: BesmCombatant
    fight: Fight


class AttackChoices(Protocol):
    """The fields of an attack that traits read."""

    @property
    def attacker(self) -> str: ...
    @property
    def targets(self) -> tuple[str, ...]: ...
    @property
    def distance(self) -> float | None: ...
    @property
    def surprise(self) -> bool: ...
    @property
    def single_shot(self) -> bool: ...
    @property
    def indirect(self) -> bool: ...
    @property
    def located(self) -> bool: ...
    @property
    def manoeuvre(self) -> Manoeuvre | None: ...
    @property
    def solid_ground(self) -> bool: ...
    @property
    def swallowed(self) -> bool: ...
    @property
    def sensory_block_obstacle(self) -> int: ...


@dataclass(frozen=True)
class WeaponTrait(Trait):
    """An enhancement or a limiter, at the rank that one weapon has it."""

    registry = REGISTRY

    ranks: int
    detail: str = ""
    written: str = field(default="", compare=False, repr=False)
    """How its stat line spelt it."""

    sign: ClassVar[int]
    """-1 where its ranks lower the effective Level, and +1 where they raise it."""
    strict_ranks: ClassVar[bool] = False
    """Whether a rank outside the table is an error, not a warning."""
    repeats: ClassVar[bool] = False
    """Whether one weapon can have it several times, with different details."""
    needs: ClassVar[tuple[str, ...]] = ()
    """It is only assigned together with one of these."""
    unusual_with: ClassVar[tuple[str, ...]] = ()
    usual_on_items: ClassVar[bool] = False
    allows: ClassVar[tuple[str, ...]] = ()
    """The fields of an attack that need this trait."""
    reads: ClassVar[tuple[str, ...]] = ()
    """The other fields of an attack that change nothing without this trait."""
    affects_incorporeal: ClassVar[bool] = False
    allows_superstrength: ClassVar[bool] = False
    """Whether Superstrength counts although another trait bars it."""
    gives_range: ClassVar[bool] = False
    picks_targets: ClassVar[bool] = False
    """Whether each target is aimed at, not merely caught near the first."""
    strikes_first: ClassVar[bool] = False
    """Whether its wielder acts before a foe whose melee weapon lacks this."""
    strikes_on_touch: ClassVar[bool] = False
    """Whether it strikes anyone who touches its owner."""
    strikes_on_exposure: ClassVar[bool] = False
    """Whether it strikes anyone who touches or swallows the weapon itself."""
    follows_master: ClassVar[bool] = False
    """Whether it strikes only with another weapon, and with no bonuses."""
    lies_in_wait: ClassVar[bool] = False
    can_be_aimed: ClassVar[bool] = True
    conceals_attacker: ClassVar[bool] = False
    leaves_on_owner: ClassVar[tuple[str, ...]] = ()
    """The kinds of agenda entry that would show that the weapon was used, though they do not name it."""

    def __str__(self) -> str:
        return self.name if self.ranks == 1 or not self.legal_ranks else f"{self.name} {self.ranks}"

    def use(self) -> TraitUse:
        return TraitUse(self.name, self.ranks if self.legal_ranks else None, self.detail)

    # Building the weapon

    @classmethod
    def lowest_rank(cls) -> int:
        return cls.legal_ranks[0] if cls.legal_ranks else 0

    @classmethod
    def read_detail(cls, text: str) -> str:
        return text

    def faults(self, design: Design) -> Iterable[str]:
        return ()

    def warnings(self, design: Design) -> Iterable[str]:
        return ()

    def levels(self) -> int:
        """What it does to the effective Level."""
        price = self.definition.price if self.definition else None
        return self.sign * self.ranks * (1 if price is None else price)

    def never_usable(self, sheet: BesmSheet) -> str | None:
        """Why a character with that sheet can never use the weapon, if so."""
        return None

    def points(self, points: int) -> int:
        return points

    def owner_warnings(self, weapon: Weapon, weapons: Sequence[Weapon]) -> Iterable[str]:
        """What is odd about it among its owner's weapons. Raises what is illegal."""
        return ()

    def master(self, weapon: Weapon, weapons: Sequence[Weapon]) -> Weapon | None:
        """The one of its owner's weapons that it strikes with."""
        return None

    def figures(self) -> Iterable[tuple[str, str]]:
        """What its rank comes to, for the builder: `("range", "100 m")`."""
        return ()

    # Making the attack

    def in_mode(self, mode: FiringMode) -> Iterable[WeaponTrait]:
        """What takes its place when the weapon is fired in that way."""
        return (self,)

    def reach(self) -> float:
        """How far off a target can be, in metres."""
        return 0

    def radius(self) -> float:
        """How far around its target it catches others, in metres."""
        return 0

    def made_ready(self, weapon: Weapon) -> Iterable[Effect]:
        """What spares its owner the time to prepare it, at the start of a fight or for a single attack."""
        return ()

    def check_bonus(self) -> int:
        """What it adds to a Stat or Skill roll that is made with the weapon."""
        return 0

    def extra_targets(self) -> float:
        return 0

    def why_unusable(self, use: WeaponUse) -> Unusable | None:
        return None

    def priced_options(self, weapon: Weapon) -> Iterable[PricedOption]:
        """The ways to attack that it offers."""
        return ()

    def refusal(self, use: WeaponUse, attack: AttackChoices) -> str | None:
        return None

    def energy_cost(self) -> int:
        """The Energy that its `on_use` takes, which nothing else in that attack may spend."""
        return 0

    def on_use(self, use: WeaponUse, chance: Chance) -> Iterable[Effect]:
        """What using the weapon does to its owner."""
        return ()

    def card_text(self, use: WeaponUse) -> str | None:
        """What the card of its owner says of it, such as the shots left."""
        return None

    def counters(self, weapon: Weapon) -> Iterable[tuple[str, str]]:
        """The key of each value that it keeps on the weapon's owner, and what that counts."""
        return ()

    def bars_superstrength(self) -> bool:
        return False

    def splash(self, attacker: str, behind: Sequence[str], damage: int) -> Iterable[tuple[str, int]]:
        """Who else takes plain damage, hit or miss, and how much."""
        return ()

    def endangers(
        self, bystander: BesmCombatant, blow: Blow, target: int, chance: Chance
    ) -> Iterable[Effect]:
        """What it does to one who is only standing near. `target` is the Target Number to keep clear."""
        return ()

    def delay(self) -> int:
        """Rounds between firing and arriving."""
        return 0

    # The attack and defence rolls

    def skips_attack_roll(self, weapon: Weapon) -> bool:
        return False

    def accuracy(self) -> int:
        """Its edge on every attack roll."""
        return 0

    def attack_edge(self, attack: AttackChoices, target: BesmCombatant, chance: Chance) -> int:
        """An edge that depends on the attack. It explains itself."""
        return 0

    def jams_on(self) -> int:
        """The highest natural roll that jams it."""
        return 0

    def on_jam(self, use: WeaponUse) -> Iterable[Effect]:
        return ()

    def defence_edge(self) -> int:
        return 0

    def extra_hits(self, margin: int) -> int:
        return 0

    def near_miss(self, target: BesmCombatant) -> int:
        """The widest miss after which `on_near_miss` is called."""
        return 0

    def on_near_miss(self, shot: Shot, target: str, chance: Chance) -> Iterable[Effect]:
        return ()

    def avoided(self, victim: BesmCombatant, chance: Chance) -> bool:
        """Whether the victim gets clear of an attack that would have hit."""
        return False

    # Damage

    def immunity(self, blow: Blow, victim: BesmCombatant) -> str | None:
        """Why it does nothing to this victim, if so."""
        return None

    def in_place_of_damage(
        self, blow: Blow, victim: BesmCombatant, chance: Chance
    ) -> Sequence[Effect] | None:
        """What a hit does if it deals no damage by the attacker's choice. None is a usual hit."""
        return None

    def follows(self, blow: Blow, victim: str, through: int, chance: Chance) -> bool:
        """Whether it strikes too, when its master got that much damage through. It explains itself."""
        return False

    def doubles(self, victim: BesmCombatant) -> bool:
        """Whether its damage and effects are doubled against this victim."""
        return False

    def bypass(self, weapon: Weapon, sheet: BesmSheet) -> tuple[str, int] | None:
        """The Attribute and rating that it faces in place of Force Field and Armour."""
        return None

    def protection_change(self, rated: Protection, sheet: BesmSheet) -> Protection:
        """What it adds to each rating. A cut is negative."""
        return Protection(0, 0)

    def resistance_bonus(self, sheet: BesmSheet) -> int | None:
        """What a victim adds to resistance rolls in place of Immutable's bonus."""
        return None

    def potency(self, hit: Hit, chance: Chance) -> int:
        """How much of its damage and effects the hit has, in fifths."""
        return UNSCALED

    def wound_tag(self) -> str | None:
        """How the harm that it does heals."""
        return None

    # Other effects

    def losses(self, hit: Hit, chance: Chance) -> Iterable[tuple[str, int]]:
        """Harm on tracks other than Health."""
        return ()

    def on_hit(self, hit: Hit, chance: Chance) -> Iterable[Effect]:
        """Its special effect on the victim, which a slow poison repeats."""
        return ()

    def after_hit(self, hit: Hit, result: HitResult, chance: Chance) -> Iterable[Effect]:
        return ()

    def returns(self, hit: Hit, result: HitResult, chance: Chance) -> Iterable[Effect]:
        """What the hit does to the attacker."""
        return ()


SIDE_EFFECTS = (
    WeaponTrait.potency,
    WeaponTrait.losses,
    WeaponTrait.on_hit,
    WeaponTrait.after_hit,
    WeaponTrait.returns,
)
"""The hooks that run once the damage past protection is known."""


class Enhancement(WeaponTrait):
    kind = "enhancement"
    sign = -1
    strict_ranks = True
    legal_ranks = ranks(1)


class Limiter(WeaponTrait):
    kind = "limiter"
    sign = +1
    legal_ranks = ranks(1)


@dataclass(frozen=True)
class CharacterTrait(Trait):
    """An Attribute or a Defect, at the Level or rank that one character has it."""

    registry = REGISTRY
    fits_weapon = False

    ranks: int = 1
    detail: str = ""

    repeats: ClassVar[bool] = False
    """Whether a sheet may list it twice with one detail. The ranks then add up."""
    part_of: ClassVar[str] = ""
    """The field, such as `health`, whose formula counts it. A sheet that gives that field includes it."""

    def bonus(self) -> int:
        """What it adds to the formula that it is part of."""
        return 0

    def clauses(self) -> Iterable[Clause]:
        """The modifiers of a class, for one whose rank or detail decides which they are."""
        return ()

    def why_never_applies(self, sheet: BesmSheet) -> str | None:
        return None

    def left_out(self) -> str:
        """What is left to the game master, in a sentence."""
        if self.not_applied or not self.detail or self.detail_hint:
            return self.not_applied
        return f'Any limit that "{self.detail}" puts on it.'

    def unarmed(self, usual: Design) -> Design:
        """Its owner's unarmed attack."""
        return usual

    def ignores_blindness(self, weapon: Weapon, is_attacker: bool) -> bool:
        """Whether being blinded is no obstacle to its owner, in an attack with that weapon."""
        return False

    def doubles_loss(self, weapon: Weapon) -> bool:
        """Whether that weapon takes twice the Health from its owner."""
        return False

    def immunity(self, weapon: Weapon) -> str | None:
        """Why that weapon does nothing to its owner, if so."""
        return None


class Attribute(CharacterTrait):
    kind = "attribute"


class Defect(CharacterTrait):
    kind = "defect"


class BesmCondition(ConditionTrait):
    registry = REGISTRY

    defeats: ClassVar[bool] = False
    immobilises: ClassVar[bool] = False
    """Whether its holder can neither act nor defend."""
    prevents_action: ClassVar[bool] = False
    prevents_defence: ClassVar[bool] = False
    lowers_field: ClassVar[bool] = False
    holds_until: ClassVar[str] = ""
    """For one that keeps its holder from moving: the id of the action that ends it."""
    without_value: ClassVar[str] = ""
    """What comes of adding it with no value, for one that needs a value."""

    def combat_obstacle(self, rules: Rules) -> int:
        """Its obstacle on attack and defence rolls."""
        return 0

    def stat_obstacle(self, movement: bool) -> int:
        """Its obstacle on a Stat roll, which may be one that takes movement."""
        return 0

    def why_unusable(self, weapon: Weapon) -> Unusable | None:
        return None

    def refusal(self, use: WeaponUse) -> str | None:
        """Why its holder can attack nobody with that weapon, if so."""
        return None

    def passed_by_touch(
        self, fight: Fight, toucher: BesmCombatant, chance: Chance
    ) -> tuple[Weapon, int] | None:
        """The weapon that strikes one who touches its holder, and its damage. It explains itself."""
        return None

    def seen_by_foes(self, fight: Fight, secret: Sequence[Weapon]) -> Condition | None:
        """What other sides see of it. `secret` holds its holder's weapons whose use they are not told of."""
        return self.condition

    def add(self, combatant: BesmCombatant, fight: Fight, chance: Chance) -> BesmCombatant:
        if self.left_to_gm:
            chance.ruling(LABEL, "the game master rules on {what}", shows=(), what=self.left_to_gm)
        if self.without_value and not self.condition.value:
            chance.ruling(LABEL, "it was given no value, so {result}", result=self.without_value)
        return super().add(combatant, fight, chance)

    def reminder(self, combatant: BesmCombatant, need: str, chance: Chance) -> BesmCombatant:
        """Add this as a mere reminder. It is not marked, since its words would promise an effect."""
        chance.say("It is only a reminder: {name} {need}.", name=as_words(self.name), need=need)
        return combatant.after(Inflict(self.condition))._replace(marks=combatant.marks)


T = TypeVar("T", bound=Trait)


class TraitsByHook(dict[Callable[..., Any], tuple[T, ...]]):
    """For each hook, the traits that override it. Most hooks have none, and cost nothing."""

    def __init__(self, traits: tuple[T, ...] = ()) -> None:
        self._traits = traits

    def __missing__(self, hook: Callable[..., Any]) -> tuple[T, ...]:
        self[hook] = tuple(each for each in self._traits if overrides(type(each), hook))
        return self[hook]


def overrides(kind: type[Trait], hook: Callable[..., Any]) -> bool:
    return getattr(kind, hook.__name__) is not hook


def data_traits_of(traits: Iterable[WeaponTrait]) -> TraitSet:
    """Those that are data and do something. One at rank 0 does nothing."""
    acting = (each for each in traits if each.ranks and each.status in (Status.APPLIED, Status.PARTIAL))
    return TraitSet.of((each, each.ranks) for each in acting)
