"""What a game provides. Provisional: not yet part of the public surface."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from importlib import resources
from typing import Any, ClassVar, Generic

from fracas.core.actions import Action, Attack, Readied
from fracas.core.agenda import Due
from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry, Combatant, Point, S, When
from fracas.core.conditions import ConditionTrait
from fracas.core.data_traits.inflicting import EACH_TURN, each_turn
from fracas.core.display import Gauge, Listing, Shape, Sketch, Track, WeaponCard
from fracas.core.effects import Harm, Heal
from fracas.core.errors import InvalidInput
from fracas.core.fight import Fight, Setting
from fracas.core.plain_roll import PlainRoll
from fracas.core.spec import Data, Spec, reading_with
from fracas.core.trait_registry import TraitRegistry
from fracas.core.traits import Trait, TraitStatus, TraitUse

DueRule = Callable[[Fight, str, AgendaEntry, Chance], Fight]
"""Resolves an entry of the named combatant's."""
VictimProjection = Callable[[Combatant], Combatant]
"""Gives a stand-in for a victim. It is a named function, since what it gives is cached."""


class QuickQuestion(Spec):
    """The options that stand in for a scenario file: `fracas odds GAME --weapon … --soak 4`."""

    @abstractmethod
    def scenario(self) -> Data:
        """The scenario that they describe, less its `game`."""


class Game(ABC, Generic[S]):
    id: ClassVar[str]
    title: ClassVar[str]
    tracks: ClassVar[tuple[Track, ...]]
    """The kinds of harm, the usual one first."""
    questions: ClassVar[tuple[str, ...]]
    """The short name of every roll and decision, so that a misspelt one is caught."""
    listed_choices: ClassVar[tuple[str, ...]] = ()
    """The decisions whose options are worth reading after the plan has chosen."""
    registry: TraitRegistry = TraitRegistry()
    """Its traits and conditions. A scenario with homebrew gets a copy of the game that has more."""
    tick: ClassVar[str] = "round"
    """What `Fight.time` counts."""
    bands: ClassVar[Mapping[str, float]] = {}
    """The range bands by name, with the distance that a fight stores for each. Empty where any will do."""

    sheet: type[S]
    setting: ClassVar[type[Setting]] = Setting
    attack: ClassVar[type[Attack]]
    """A scenario's `[attack]`, resolved at once."""
    actions: ClassVar[tuple[type[Action], ...]]
    """What can be done in a fight. One is an `Attack` with the same fields as `attack`."""
    due: ClassVar[Mapping[str, DueRule]] = {}
    quick: ClassVar[type[QuickQuestion] | None] = None
    roll_example: ClassVar[str] = ""
    """Some text that `plain_roll` reads, for a form to show as a hint."""

    def __init__(self) -> None:
        self.sheet.registry = self.registry

    # Its traits

    @property
    def traits(self) -> Sequence[type[Trait]]:
        """All but the conditions."""
        return [each for each in self.registry.all() if not issubclass(each, ConditionTrait)]

    @property
    def conditions(self) -> Mapping[str, type[ConditionTrait]]:
        return self.registry.of(ConditionTrait)

    def condition_trait(self, name: str) -> type[ConditionTrait]:
        return self.registry.condition(name)

    def trait_statuses(self, combatant: Combatant[S]) -> Iterable[TraitStatus]:
        """Each trait of its sheet and its equipment, and each weapon that cannot be used as it stands."""
        return ()

    def read_sheet(self, data: object) -> S:
        with reading_with(self.registry):
            return self.sheet.read(data)

    # Setting the scene

    def set_up_combatant(self, combatant: Combatant[S]) -> Combatant[S]:
        """A new combatant, with the harm, conditions and place that its sheet starts it with."""
        return combatant

    def set_up_scene(self, fight: Fight[S], attack: Any) -> Fight[S]:
        """With the opening distances that the scenario's `[attack]` gives."""
        return fight

    def snap_to_map(self, fight: Fight[S]) -> Fight[S]:
        """With everyone on a spot that the map allows, after a place or the map has changed."""
        return fight

    def prepare_single_attack(self, fight: Fight[S], attack: Any) -> Fight[S]:
        """The moment of a lone attack: it is the attacker's turn, and the weapon is ready."""
        return fight

    def carry_over(self, combatant: Combatant[S]) -> Combatant[S]:
        """What a survivor takes into the next fight, whose clock starts again."""
        lasting = tuple(condition for condition in combatant.conditions if condition.ends is None)
        return combatant._replace(conditions=lasting, due=())

    @abstractmethod
    def defeated(self, combatant: Combatant[S]) -> bool: ...

    def track_for(self, combatant: Combatant[S], track: str) -> str:
        """Where this combatant takes harm of that kind, if it has no such track of its own."""
        return track

    def harm(self, fight: Fight[S], who: str, track: str, amount: int, chance: Chance) -> Fight[S]:
        """Harm that comes with no attack behind it, and all that follows from it. A negative amount heals."""
        track = self.track_for(fight.combatants[who], track)
        return fight.apply(who, Harm(track, amount) if amount > 0 else Heal(track, -amount))

    # The order of play

    def next_turn(self, fight: Fight[S], who: str) -> When:
        """When its next turn starts. In a game with no turns, each tick counts as one."""
        return When(fight.time + 1)

    @abstractmethod
    def begin(self, fight: Fight[S], chance: Chance) -> Fight[S]:
        """From the opening scene to the first moment that someone can act."""

    @abstractmethod
    def advance(self, fight: Fight[S], chance: Chance) -> Fight[S]:
        """Do what is due, up to the next moment that someone can act."""

    @abstractmethod
    def actors(self, fight: Fight[S]) -> Sequence[str]:
        """Who is to act now."""

    @abstractmethod
    def advance_to_attacker(self, fight: Fight[S], attack: Any, chance: Chance) -> Fight[S]:
        """Let time pass, with nobody else acting, until the attacker could make a lone attack again."""

    def join(self, fight: Fight[S], who: str, chance: Chance) -> Fight[S]:
        """Give a place in the order of play to one who was added after the fight began."""
        return fight

    def out_of_turn(self, fight: Fight[S], action: Action) -> str | None:
        """Why this is not the moment for the action, if it is not."""
        return None

    def spend_time(self, fight: Fight[S], action: Action) -> Fight[S]:
        """With the action's cost in time paid."""
        return fight

    def resolve_due(self, fight: Fight[S], batch: Sequence[Due], chance: Chance) -> Fight[S]:
        """Resolve entries that tie, which are already off the agenda. By default, one after another."""
        for who, entry in batch:
            before = fight.combatants[who]
            rule = each_turn if entry.kind == EACH_TURN else self.due[entry.kind]
            fight = rule(fight, who, entry, chance)
            if entry.source:
                chance.credit(entry.source, before, fight.combatants[who])
        return fight

    # For odds and tactics

    def reduce_victim(self, combatant: Combatant[S]) -> Combatant[S]:
        """A victim without what cannot change the odds of more attacks on it. Harm and marks stay."""
        return combatant

    def victim_projection(self, fight: Fight[S], attack: Any) -> VictimProjection | None:
        """What the attacker's turn reads of a victim outside that victim's own part. None is everything.

        Repeated odds then hold the victims apart. To give one is to promise that only its part changes
        a victim, that no `VictimResult` has `returns`, and that
        `advance_to_attacker` treats each combatant alone.
        """
        return None

    def attack_options(self, fight: Fight[S], who: str, target: str) -> Iterable[Attack]:
        """The attacks worth weighing against that target, the plainest first. They need not be legal yet."""
        return [self.attack(attacker=who, targets=(target,))]

    def approach(self, fight: Fight[S], attack: Any) -> Action | None:
        """The next legal action toward making the attack: itself, or a reload, a move, a struggle.

        None ends the actor's turn. It must come to None, and is asked again after each action.
        """
        return None if self.out_of_turn(fight, attack) or attack.refusal(fight) else attack

    def turn_is_spent(self, fight: Fight[S]) -> bool:
        """Whether `approach` would give None for any attack at all, which saves asking about each."""
        return False

    # For people

    @abstractmethod
    def gauges(self, combatant: Combatant[S]) -> Sequence[Gauge]: ...

    def status(self, fight: Fight[S], combatant: Combatant[S]) -> Sequence[str]:
        """Short lines on what else to remember about it: ammunition, aim, injuries."""
        return ()

    def readied(self, fight: Fight[S], combatant: Combatant[S]) -> Readied | None:
        """What it has made ready to use. Everyone can see it."""
        return None

    def without_secrets(
        self, fight: Fight[S], combatant: Combatant[S], friends: Collection[str]
    ) -> Combatant[S]:
        """With only the conditions and entries that a player may know of, whose side is `friends`."""
        return combatant

    def public_status(self, combatant: Combatant[S]) -> Sequence[str]:
        """The lines of its status that its foes may read too."""
        return ()

    def counters(self, combatant: Combatant[S]) -> Mapping[str, str]:
        """The keys of its values that a game master may want to set, each with what it counts."""
        return {}

    def house_rules(self, fight: Fight[S]) -> Sequence[str]:
        """Short sentences on what results here rest on that is not the game's own rule."""
        return ()

    def distance_text(self, fight: Fight[S], one: str, other: str) -> str:
        return f"{fight.distance(one, other):g}"

    def time_text(self, fight: Fight[S], when: When) -> str:
        return f"{self.tick} {when.time}"

    def listings(self, fight: Fight[S], attack: Any) -> Sequence[Listing]:
        """Tables to show beside an attack's odds."""
        return ()

    def sketch(self, fight: Fight[S]) -> Sketch | None:
        """The map, in a game that has one."""
        return None

    def shape(self, fight: Fight[S], attack: Any, landing: Point | None) -> Shape | None:
        """What the attack covers if it lands there, or with None where it is aimed."""
        return None

    def weapon_names(self, combatant: Combatant[S]) -> list[str]:
        return [weapon.name for weapon in combatant.sheet.weapons]

    @abstractmethod
    def weapon_card(self, weapon: str | Data, wielder: S | None = None) -> WeaponCard:
        """Read a stat line or a weapon's table."""

    def refit(self, weapon: str | Data, traits: Sequence[TraitUse]) -> str | Data:
        """The same weapon with these traits in place of its own. `weapon_card` says whether it is legal."""
        raise InvalidInput(f"weapons in {self.title} have no traits to change.")

    def plain_roll(self, text: str) -> PlainRoll[Any]:
        """Read what a player asks to roll, such as a pool or a skill level."""
        raise InvalidInput(f"{self.title} has no plain roll.")

    def examples(self) -> dict[str, str]:
        """Scenario files by name, from the `examples` folder beside the game. The first is the starter."""
        folder = resources.files(type(self).__module__.rpartition(".")[0]) / "examples"
        files = sorted(folder.iterdir(), key=lambda file: (file.name != "starter.toml", file.name))
        return {file.name.removesuffix(".toml"): file.read_text(encoding="utf-8") for file in files}
