"""What a quality, talent or condition can do. Each hook is a step of an attack."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

from fracas.core.chance import Chance
from fracas.core.combatant import Phase, When
from fracas.core.conditions import ConditionTrait
from fracas.core.data_traits.definition import Definition
from fracas.core.data_traits.inflicting import GiveCondition
from fracas.core.data_traits.modifiers import TraitSet
from fracas.core.data_traits.vocabulary import ATTACK, REACTION
from fracas.core.effects import Effect
from fracas.core.errors import InvalidInput
from fracas.core.fight import Fight
from fracas.core.trait_registry import TraitRegistry
from fracas.core.traits import ANY_RANK, Status, Trait
from fracas.core.wording import as_words
from fracas.games.starwars.state import Moment
from fracas.games.starwars.terms import Characteristic

if TYPE_CHECKING:
    from fracas.games.starwars.attack.shot import Shot, Strike, Target
    from fracas.games.starwars.dice import DiceChange
    from fracas.games.starwars.setting import Rules
    from fracas.games.starwars.sheet import Sheet
    from fracas.games.starwars.state import Fighter
    from fracas.games.starwars.weapons.model import Weapon

REGISTRY = TraitRegistry("fracas.games.starwars.traits", "fracas.games.starwars.conditions")

Hook = TypeVar("Hook", bound=Callable[..., Any])

USUAL_PRICE = 2
TRIUMPH_ONLY = 10**6
"""A price that no amount of Advantage meets."""
UNLIMITED = 10**6


class Offer(NamedTuple):
    """Something that a roll's symbols can buy."""

    price: int
    does: str
    most: int = 1


class Situation(NamedTuple):
    """The attack or check that a trait looks at. What does not apply to it is None."""

    attacker: Fighter | None = None
    """Whoever rolls."""
    skill: str | None = None
    characteristic: Characteristic | None = None
    weapon: Weapon | None = None
    target: Fighter | None = None
    range: str | None = None
    damage_type: str | None = None
    """The track that the weapon would harm."""
    target_acted: str | None = None
    auto_fire: bool = False
    second_skill: str | None = None
    """The skill of the second weapon, in an attack with two."""


class Modifiers(NamedTuple):
    """What a trait adds. These are the keys of a data trait's `modifiers`, which vocabulary.py explains."""

    boost: int = 0
    setback: int = 0
    difficulty: int = 0
    upgrade: int = 0
    upgrade_difficulty: int = 0
    downgrade_difficulty: int = 0
    advantage: int = 0
    damage: int = 0
    first_hit_damage: int = 0
    pierce: int = 0
    critical: int = 0
    critical_rating: int = 0
    soak: int = 0
    melee_defense: int = 0
    ranged_defense: int = 0
    boost_against: int = 0
    setback_against: int = 0
    difficulty_against: int = 0
    upgrade_difficulty_against: int = 0
    critical_against: int = 0
    aim: int = 0
    ignored_defense: int = 0
    success: int = 0
    success_against: int = 0
    upgrade_against: int = 0


PROTECTIVE = (
    "soak",
    "melee_defense",
    "ranged_defense",
    *(name for name in Modifiers._fields if name.endswith("_against")),
)
"""The modifiers that change attacks on their owner."""
OWN = tuple(name for name in Modifiers._fields if name not in PROTECTIVE)
"""The modifiers that change their owner's checks and attacks."""


def allows_shortcuts(hook: Hook) -> Hook:
    """Declares that a hook reads nobody's harm, nor who has acted, nor what is declared not to matter.

    Any other hook gets the real combatants, which is as right but makes simulation slower.
    """
    setattr(hook, "allows_shortcuts", True)  # noqa: B010 (a function's type has no such attribute)
    return hook


class StarWarsTrait(Trait):
    registry = REGISTRY

    def __init_subclass__(cls) -> None:
        if definition := vars(cls).get("definition"):
            _check_definition(definition)
        super().__init_subclass__()

    @allows_shortcuts
    def modifiers(self, owner: Fighter, situation: Situation) -> Modifiers | None:
        """What it adds to its owner's check, or to an attack on its owner."""
        return None


def modifier_names(definition: Definition) -> set[str]:
    return {name for clause in definition.clauses for name in clause.modifiers}


def _check_definition(definition: Definition) -> None:
    """Refuses the parts of a data trait that no step of an attack would read."""
    place = f'"{definition.name}"'
    if definition.price is not None and (not definition.inflicts or definition.use not in (None, ATTACK)):
        raise InvalidInput(
            "a `price` buys a condition on a hit. Name one under `inflicts`, and leave `use` out.", place
        )
    unread = {ATTACK: PROTECTIVE, REACTION: OWN}.get(definition.use or "", ())
    if stray := sorted(modifier_names(definition).intersection(unread)):
        other = REACTION if definition.use == ATTACK else ATTACK
        raise InvalidInput(f'`{stray[0]}` does nothing with this `use`. Set `use` to "{other}".', place)


@dataclass(frozen=True)
class Quality(StarWarsTrait):
    kind = "passive quality"

    fits_armor: ClassVar[bool] = False
    fits_gear: ClassVar[bool] = False
    mode: ClassVar[str] = ""
    """The attack field that it allows: `auto_fire` or `stun`."""
    forces_mode: ClassVar[bool] = False
    stops_sunder: ClassVar[bool] = False
    stops_piercing: ClassVar[bool] = False
    stuns: ClassVar[bool] = False
    spoofable: ClassVar[bool] = False

    ambiguous_without_rating: ClassVar[str] = ""
    """What to write instead, if its bare name could mean another quality."""

    rating: int = 0

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if cls.definition and not modifier_names(cls.definition).isdisjoint(PROTECTIVE):
            cls.fits_armor = cls.fits_gear = True

    def __str__(self) -> str:
        return f"{self.name} {self.rating}" if self.legal_ranks else self.name

    # Held or worn

    def melee_defense(self) -> int:
        return 0

    def ranged_defense(self) -> int:
        return 0

    def on_armor(self, armor: Protection) -> Protection:
        return armor

    # Before the roll

    def changes(self, other: Quality) -> Quality:
        """Another quality of the same weapon, as this one leaves it for a check."""
        return other

    def magazine(self) -> int | None:
        """The attacks between reloads."""
        return None

    def preparations(self) -> int:
        return 0

    @allows_shortcuts
    def on_check(self, wielder: Fighter) -> DiceChange | None:
        """What it does to any check that uses the weapon, an attack or not."""
        return None

    def on_attack(self, auto_fire: bool) -> DiceChange | None:
        return None

    def on_fire(self, weapon: Weapon, now: int) -> Iterable[Effect]:
        """What firing does to the wielder, hit or miss."""
        return ()

    # Damage

    def base_damage(self) -> int:
        return 0

    def soak_ignored(self) -> int:
        return 0

    def track(self, usual: str | None, victim: Sheet, stun: bool) -> str | None:
        """Where the damage goes. With None it does nothing to this victim."""
        return usual

    def critical_bonus(self, victim: Sheet, rules: Rules) -> int:
        return 0

    def on_hit(self, strike: Strike, target: Target) -> Iterable[Effect]:
        return ()


@dataclass(frozen=True)
class ActiveQuality(Quality):
    """A quality that does nothing until Advantage or a Triumph is spent on it."""

    kind = "active quality"

    purchase: ClassVar[str]
    """Its name in a spending plan. By default it is its name in lower case."""
    breaks_items: ClassVar[bool] = False
    extra_hit: ClassVar[bool] = False
    spreads: ClassVar[bool] = False
    """Whether its extra hits may go to other targets."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "name" in vars(cls) and not hasattr(cls, "purchase"):
            cls.purchase = cls.name.lower()

    def offer(self, shot: Shot) -> Offer | None:
        """What it offers on a hit."""
        return None

    def offer_on_miss(self, shot: Shot) -> Offer | None:
        return None

    def blast_damage(self) -> int:
        """The damage that it does to those around the target."""
        return 0

    def burn_rounds(self) -> int:
        """On how many later turns it does the weapon's base damage again."""
        return 0

    def on_trigger(self, strike: Strike, target: Target, moment: Moment) -> Iterable[Effect]:
        return ()


class Protection(NamedTuple):
    """A suit of armor's figures."""

    soak: int
    defense: int
    encumbrance: int


class Attachment(Quality):
    """It is listed among an item's qualities, and works on a weapon, armor or gear."""

    kind = "attachment"
    fits_armor = fits_gear = True


class ActiveAttachment(Attachment, ActiveQuality):
    """An attachment that has a price."""


@dataclass(frozen=True)
class Talent(StarWarsTrait):
    kind = "talent"
    legal_ranks = ANY_RANK
    fits_weapon = False

    makes_incidental: ClassVar[str] = ""
    """The id of a maneuver that it makes an incidental, once a round."""

    ranks: int = 1

    def __str__(self) -> str:
        return f"{self.name} {self.ranks}" if self.legal_ranks else self.name

    @classmethod
    def status_for(cls, sheet: Sheet) -> Status:
        return cls.status

    @classmethod
    def note_for(cls, sheet: Sheet) -> str:
        """What is left to the game master, where `status_for` differs from the usual status."""
        return cls.summary() if cls.status_for(sheet) is Status.REMINDER else ""

    def parry(self, close_combat: bool) -> int:
        """The damage that its owner may take off one hit, for strain."""
        return 0


class StarWarsCondition(ConditionTrait, StarWarsTrait):
    """This class itself serves a condition that the game does not know."""

    defeats: ClassVar[bool] = False
    halves_thresholds: ClassVar[bool] = False
    lowers_characteristic: ClassVar[bool] = False
    """Whether it takes 1 off the characteristic that its detail names."""
    raises_characteristic: ClassVar[bool] = False
    """Whether it adds 1 to the characteristic that its detail names, up to 6."""
    gives_cover: ClassVar[bool] = False
    acts_last: ClassVar[bool] = False
    stops_actions: ClassVar[bool] = False
    stops_maneuvers: ClassVar[bool] = False
    stops_free_maneuver: ClassVar[bool] = False
    stops_second_maneuver: ClassVar[bool] = False
    stops_strain: ClassVar[bool] = False
    """Whether its holder cannot choose to suffer strain. That always matters to a target who could react."""
    stops_boost: ClassVar[bool] = False
    stops_engines: ClassVar[bool] = False
    stops_moving: ClassVar[str] = ""
    """What follows its holder's name to say why it cannot move."""
    strain_per_action: ClassVar[int] = 0
    needs_harm: ClassVar[bool] = False
    """Whether a hit gives it only if that hit does harm."""

    @classmethod
    def title(cls) -> str:
        """What the working calls it."""
        return as_words(cls.name).title()

    def given_at(self, combatant: Fighter, moment: Moment) -> Fighter:
        """Its holder once it has it. One that owns agenda entries schedules them here."""
        next_turn = When(moment.next_turn, Phase.TURN_START)
        return combatant.after(GiveCondition(self.condition, next_turn, moment.source))

    def add(self, combatant: Fighter, fight: Fight, chance: Chance) -> Fighter:
        return self.given_at(combatant, Moment(fight.time, fight.start_of_turn(combatant.name).time))


class KnownConditions(dict[str, type[StarWarsCondition]]):
    """A registry's conditions by name."""

    def __init__(self, registry: TraitRegistry) -> None:
        super().__init__(registry.of(StarWarsCondition))

    def __missing__(self, name: str) -> type[StarWarsCondition]:
        return StarWarsCondition


class TraitGroup(NamedTuple):
    """The traits of one sheet or item that may have modifiers."""

    data: TraitSet
    classes: tuple[Quality | Talent, ...]

    @staticmethod
    def of(traits: Iterable[tuple[Quality | Talent, int]]) -> TraitGroup:
        """From traits and their ranks."""
        ranked = list(traits)
        classes = (each for each, _ in ranked if type(each).modifiers is not StarWarsTrait.modifiers)
        return TraitGroup(TraitSet.of(ranked), tuple(classes))
