"""Every game subclasses `Game`. It is provisional, and not yet part of the public surface."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from importlib import resources
from math import dist
from typing import Any, ClassVar, Generic, NamedTuple

from fracas.core.actions import Action, Attack, Readied
from fracas.core.agenda import Due
from fracas.core.catalogue import CatalogueItem
from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry, Combatant, Point, S, When
from fracas.core.conditions import ConditionTrait, with_lasting_conditions
from fracas.core.data_traits.inflicting import EACH_TURN, each_turn
from fracas.core.display import Gauge, Icon, Listing, Shape, Sketch, StatGroup, Track, WeaponCard
from fracas.core.effects import Harm, Heal
from fracas.core.errors import InvalidInput
from fracas.core.fight import Fight, Setting
from fracas.core.frozen import Tally
from fracas.core.plain_roll import PlainRoll
from fracas.core.spec import Data, Spec, reading_with
from fracas.core.trait_registry import TraitRegistry
from fracas.core.traits import Trait, TraitStatus, TraitUse

DueRule = Callable[[Fight, str, AgendaEntry, Chance], Fight]
"""It resolves one agenda entry of the named combatant."""
VictimProjection = Callable[[Combatant], Combatant]
"""It reduces a victim to what an attacker reads of it. It must be a named function, as results are cached."""


class CostlyRule(NamedTuple):
    """It is an optional rule that multiplies the work of exact odds."""

    note: str
    """This tells the user that the rule was left out."""
    leave_out: Callable[[Fight], Fight]


class QuickQuestion(Spec):
    """These options replace a scenario file: `fracas odds GAME --weapon … --soak 4`."""

    @abstractmethod
    def scenario(self) -> Data:
        """Return the scenario that the options describe, without its `game`."""


class Game(ABC, Generic[S]):
    id: ClassVar[str]
    title: ClassVar[str]
    tracks: ClassVar[tuple[Track, ...]]
    """These are the kinds of harm, with the usual one first."""
    questions: ClassVar[tuple[str, ...]]
    """This lists the short name of every roll and decision, so that a misspelt one is caught."""
    listed_choices: ClassVar[tuple[str, ...]] = ()
    """Results list the options of these decisions, even after the plan has chosen."""
    open_rolls: ClassVar[tuple[str, ...]] = ()
    """A shared screen shows the faces of these rolls. They must tell nobody's figures, as damage would."""
    icons: ClassVar[Mapping[str, Icon]] = {}
    """This holds a picture for each die and symbol, by the name that a roll's label or result counts."""
    registry: TraitRegistry = TraitRegistry()
    """This holds its traits and conditions. A scenario with homebrew gets a copy of the game with more."""
    tick: ClassVar[str] = "round"
    """This is the unit that `Fight.time` counts."""
    bands: ClassVar[Mapping[str, float]] = {}
    """This gives the distance that a fight stores for each range band.

    It is empty in a game without bands.
    """

    sheet: type[S]
    setting: ClassVar[type[Setting]] = Setting
    attack: ClassVar[type[Attack]]
    """This class reads a scenario's `[attack]`, and resolves it at once."""
    actions: ClassVar[tuple[type[Action], ...]]
    """These actions can be taken in a fight. One is an `Attack` with the same fields as `attack`."""
    rest_actions: ClassVar[tuple[str, ...]] = ()
    """A party that rests between fights takes the actions with these ids, in this order."""
    rest_summary: ClassVar[str] = ""
    """This says what a rest does, and what it leaves to the game master."""
    care_actions: ClassVar[tuple[str, ...]] = ()
    """Between fights, the game master can take the actions with these ids for one character."""
    due: ClassVar[Mapping[str, DueRule]] = {}
    quick: ClassVar[type[QuickQuestion] | None] = None
    roll_example: ClassVar[str] = ""
    """Some text that `plain_roll` reads, for a form to show as a hint."""

    def __init__(self) -> None:
        self.sheet.registry = self.registry

    # Its traits

    @property
    def traits(self) -> Sequence[type[Trait]]:
        """Return all the traits that are not conditions."""
        return [each for each in self.registry.all() if not issubclass(each, ConditionTrait)]

    @property
    def conditions(self) -> Mapping[str, type[ConditionTrait]]:
        return self.registry.of(ConditionTrait)

    def condition_trait(self, name: str) -> type[ConditionTrait]:
        return self.registry.condition(name)

    def trait_statuses(self, combatant: Combatant[S]) -> Iterable[TraitStatus]:
        """Give the status of each trait on its sheet and equipment, and of each weapon that is unusable."""
        return ()

    def read_sheet(self, data: object) -> S:
        with reading_with(self.registry):
            return self.sheet.read(data)

    # Setting the scene

    def set_up_combatant(self, combatant: Combatant[S]) -> Combatant[S]:
        """Give a new combatant the harm, conditions and place that its sheet starts it with."""
        return combatant

    def set_up_scene(self, fight: Fight[S], attack: Any) -> Fight[S]:
        """Set the opening distances that the scenario's `[attack]` gives."""
        return fight

    def snap_to_map(self, fight: Fight[S]) -> Fight[S]:
        """Move everyone to a spot that the map allows, after a place or the map has changed."""
        return fight

    def prepare_single_attack(self, fight: Fight[S], attack: Any) -> Fight[S]:
        """Set up an attack outside a fight: it is the attacker's turn, and the weapon is ready."""
        return fight

    def prepare_simulation(self, fight: Fight[S]) -> Fight[S]:
        """Return the opening of a simulated fight, where fighters make the choices that sheets leave open."""
        return fight

    def carry_over(self, combatant: Combatant[S]) -> Combatant[S]:
        """Return a survivor as it enters the next fight, whose clock starts again."""
        return with_lasting_conditions(combatant)

    def distance(self, fight: Fight[S], one: str, other: str) -> float:
        """Return how far apart they are, in the game's unit or as a range band's number."""
        at, other_at = fight.combatants[one].at, fight.combatants[other].at
        return dist(at, other_at) if at and other_at else fight.distance(one, other)

    @abstractmethod
    def defeated(self, combatant: Combatant[S]) -> bool: ...

    def track_for(self, combatant: Combatant[S], track: str) -> str:
        """Return the track on which this combatant takes that kind of harm."""
        return track

    def harm(self, fight: Fight[S], who: str, track: str, amount: int, chance: Chance) -> Fight[S]:
        """Apply harm that no attack caused, with all that follows from it. A negative amount heals."""
        track = self.track_for(fight.combatants[who], track)
        return fight.apply(who, Harm(track, amount) if amount > 0 else Heal(track, -amount))

    # The order of play

    def next_turn(self, fight: Fight[S], who: str) -> When:
        """Return when its next turn starts. In a game with no turns, each tick counts as one."""
        return When(fight.time + 1)

    @abstractmethod
    def begin(self, fight: Fight[S], chance: Chance) -> Fight[S]:
        """Go from the opening scene to the first moment that someone can act."""

    @abstractmethod
    def advance(self, fight: Fight[S], chance: Chance) -> Fight[S]:
        """Do what is due, up to the next moment that someone can act."""

    @abstractmethod
    def actors(self, fight: Fight[S]) -> Sequence[str]:
        """Return who is to act now."""

    def takes_turns(self, combatant: Combatant[S]) -> bool:
        """Return False for one that others act for, such as a vehicle with a crew."""
        return True

    @abstractmethod
    def advance_to_attacker(self, fight: Fight[S], attack: Any, chance: Chance) -> Fight[S]:
        """Let time pass, with nobody else acting, until the attacker could make a lone attack again."""

    def join(self, fight: Fight[S], who: str, chance: Chance) -> Fight[S]:
        """Give a place in the order of play to one who was added after the fight began."""
        return fight

    def out_of_turn(self, fight: Fight[S], action: Action) -> str | None:
        """Return why the action cannot be taken at this moment, or None if it can."""
        return None

    def spend_time(self, fight: Fight[S], action: Action) -> Fight[S]:
        """Pay the action's cost in time."""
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

    # The game master's overrides

    def after_override(self, before: Fight[S], fight: Fight[S], who: str, chance: Chance) -> Fight[S]:
        """Apply what follows from the game master's change to that combatant's sheet, harm or counters."""
        return fight

    def set_distance(self, fight: Fight[S], who: str, others: Sequence[str], distance: float) -> Fight[S]:
        return fight.spaced(who, others, distance)

    def without_entries_about(
        self, fight: Fight[S], combatant: Combatant[S], leaver: str, chance: Chance
    ) -> Combatant[S]:
        """Take one who leaves out of its agenda entries, and call off any that then has nothing to do."""
        return combatant

    # For odds and tactics

    def reduce_victim(self, combatant: Combatant[S]) -> Combatant[S]:
        """Drop from a victim whatever cannot change the odds of more attacks on it. Keep harm and marks."""
        return combatant

    def victim_projection(self, fight: Fight[S], attack: Any) -> VictimProjection | None:
        """Return a function that reduces a victim to what the attacker's turn reads outside its own part.

        Repeated odds then keep a separate distribution for each victim. With None they use whole fights. A
        game that returns a function promises that only a victim's own part changes it, that no `VictimResult`
        has `returns`, and that `advance_to_attacker` treats each combatant alone, apart from what the
        attacker's agenda does to it.
        """
        return None

    def harm_read_by_attacker(self, attacker: Combatant[S], attack: Any) -> Tally:
        """Return one amount of harm that stands for all those with which its turn would go the same way.

        It is asked only beside a `victim_projection`, and keeps an attacker's own injuries from multiplying.
        """
        return attacker.harm

    def standard_places(self, fight: Fight[S], attack: Any) -> Mapping[str, Point]:
        """Return new places, by name, that stand for all those from which the attacks would go the same way.

        It is asked only beside a `victim_projection`, of a fight that holds the projections.
        """
        return {}

    def costly_rule(self, fight: Fight[S], attack: Any) -> CostlyRule | None:
        """Return a rule that exact odds of this attack may leave out, if they are too much work with it."""
        return None

    def odds_notes(self, fight: Fight[S], attack: Any, repeat: int) -> Iterable[str]:
        """Return sentences on what the odds count of an attack that does not end with its turn."""
        return ()

    def actions_in_a_turn(self, combatant: Combatant[S]) -> int:
        """If this is more than 1, repeated odds count its actions, and not its turns."""
        return 1

    def attack_options(self, fight: Fight[S], who: str, target: str) -> Iterable[Attack]:
        """Return the attacks worth considering on that target, the plainest first.

        They need not be legal yet.
        """
        return [self.attack(attacker=who, targets=(target,))]

    def approach(self, fight: Fight[S], attack: Any) -> Action | None:
        """Return the next legal action toward the attack: the attack itself, or a reload or a move, say.

        It is asked again after each action. None ends the actor's turn, and it must return None in the end.
        """
        return None if self.out_of_turn(fight, attack) or attack.refusal(fight) else attack

    def turn_is_spent(self, fight: Fight[S]) -> bool:
        """Return whether `approach` would give None for every attack, which saves asking about each."""
        return False

    def targets_of_shots_in_flight(self, fight: Fight[S]) -> Iterable[str]:
        """Name those at whom a shot was fired that has yet to arrive. A simulated fight waits for it."""
        return ()

    # For people

    @abstractmethod
    def gauges(self, combatant: Combatant[S]) -> Sequence[Gauge]: ...

    def status(self, fight: Fight[S], combatant: Combatant[S]) -> Sequence[str]:
        """Return short lines on what else to remember about it, such as ammunition, aim and injuries."""
        return ()

    def stat_block(self, fight: Fight[S], combatant: Combatant[S]) -> Sequence[StatGroup]:
        """Return its defenses, skills, weapons and other figures. Its traits come from `trait_statuses`."""
        return ()

    def readied(self, fight: Fight[S], combatant: Combatant[S]) -> Readied | None:
        """Return what it has made ready to use. Everyone can see that."""
        return None

    def without_secrets(
        self, fight: Fight[S], combatant: Combatant[S], friends: Collection[str]
    ) -> Combatant[S]:
        """Keep only the conditions and agenda entries that the players of `friends` may know of."""
        return combatant

    def public_status(self, combatant: Combatant[S]) -> Sequence[str]:
        """Return the lines of its status that its foes may read too."""
        return ()

    def counters(self, combatant: Combatant[S]) -> Mapping[str, str]:
        """Return the keys of its values that a game master may want to set, each with what it counts."""
        return {}

    def shared_points(self, fight: Fight[S]) -> Mapping[str, Mapping[str, int]]:
        """Return the points that belong to the whole table, by name and then by kind. Everyone sees them."""
        return {}

    def house_rules(self, fight: Fight[S]) -> Sequence[str]:
        """Return a short sentence for each house rule that results in this fight depend on."""
        return ()

    def distance_text(self, fight: Fight[S], one: str, other: str) -> str:
        return f"{self.distance(fight, one, other):g}"

    def time_text(self, fight: Fight[S], when: When) -> str:
        return f"{self.tick} {when.time}"

    def listings(self, fight: Fight[S], attack: Any) -> Sequence[Listing]:
        """Return tables to show beside an attack's odds."""
        return ()

    def sketch(self, fight: Fight[S]) -> Sketch | None:
        """Return the map, in a game that has one."""
        return None

    def shape(self, fight: Fight[S], attack: Any, landing: Point | None) -> Shape | None:
        """Return what the attack covers if it lands there. With None, it lands where it is aimed."""
        return None

    def weapon_names(self, combatant: Combatant[S]) -> list[str]:
        return [weapon.name for weapon in combatant.sheet.weapons]

    def weapons_within_reach(self, fight: Fight[S], who: str) -> list[str]:
        """Return the names that it may attack with. They include any that it does not own, as in a turret."""
        return self.weapon_names(fight.combatants[who])

    @abstractmethod
    def weapon_card(self, weapon: str | Data, wielder: S | None = None) -> WeaponCard:
        """Read a stat line or a weapon's table."""

    def catalogue_item(self, weapon: str | Data, wielder: S) -> CatalogueItem:
        """Say whether that sheet could wield the weapon, and give its price. By default anyone could."""
        return CatalogueItem(weapon)

    def refit(self, weapon: str | Data, traits: Sequence[TraitUse]) -> str | Data:
        """Return the weapon with these traits in place of its own. `weapon_card` says whether it is legal."""
        raise InvalidInput(f"weapons in {self.title} have no traits to change.")

    def plain_roll(self, text: str) -> PlainRoll[Any]:
        """Read what a player asks to roll, such as a pool or a skill level."""
        raise InvalidInput(f"{self.title} has no plain roll.")

    def examples(self) -> dict[str, str]:
        """Return the scenarios in the game's `examples` folder, by name. The first is the starter."""
        folder = resources.files(type(self).__module__.rpartition(".")[0]) / "examples"
        files = sorted(folder.iterdir(), key=lambda file: (file.name != "starter.toml", file.name))
        return {file.name.removesuffix(".toml"): file.read_text(encoding="utf-8") for file in files}
