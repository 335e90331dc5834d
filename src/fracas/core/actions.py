"""An action is written once, as typed fields and a rule. Commands, routes and forms are made from it."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from functools import cache
from typing import Annotated, Any, ClassVar, NamedTuple, Self, get_args

from pydantic import Field
from pydantic.fields import FieldInfo

from fracas.core.chance import Chance
from fracas.core.errors import IllegalAction, InvalidInput, in_field
from fracas.core.fight import Fight
from fracas.core.names import match, name_key
from fracas.core.outcome import Outcome, ResolvedAction, resolve_victims
from fracas.core.spec import Data, Spec, reading_with

Who = Annotated[str, Field(json_schema_extra={"x-names": "combatant"})]
"""A combatant's name. `bind` checks it, and a form offers the choices."""
WeaponName = Annotated[str, Field(json_schema_extra={"x-names": "weapon"})]
"""The name of one of the actor's weapons."""


class Cost(Enum):
    ACTION = "action"
    """It takes the one action of the actor's turn."""
    OWN_TURN = "own turn"
    """It can be taken only on the actor's turn. The game counts how many are allowed."""
    FREE = "free"
    """It can be taken at any moment."""


class Choices(NamedTuple):
    """These are the known answers for a field, which a form offers as a list."""

    options: tuple[str, ...]
    closed: bool = True
    """This is true if no other answer is accepted."""
    default: int | None = None
    """This is what a number stands at in this fight while it is left out."""


class PricedOption(NamedTuple):
    """A value that the actor may give a field, which a form offers as a chip."""

    field: str
    value: bool | int | str
    label: str
    price: str
    """This says in a few words what it costs and gives, such as "+4 to hit, no defense"."""


class Readied(NamedTuple):
    """A combatant has made this ready, and most other actions would lose it."""

    action: str
    """This is the id of the action that uses it."""
    text: str
    """These words follow the combatant's name, as in "holds a shot"."""


class Action(Spec):
    """The first line of a subclass's docstring is its help."""

    id: ClassVar[str]
    """This is the stable name of its command, such as `reload`."""
    cost: ClassVar[Cost] = Cost.ACTION
    precedes_attack: ClassVar[bool] = False
    """This is true if repeated odds, after taking it to make an attack legal, attack in the same turn."""
    actor_field: ClassVar[str | None] = None
    gm_only: ClassVar[bool] = False
    """This is true if only the game master may take it."""
    gm_fields: ClassVar[tuple[str, ...]] = ()
    """These fields hold a ruling or a foe's choice, so a player may not set them."""
    rare_fields: ClassVar[tuple[str, ...]] = ()
    """Few turns need these fields, so the table's form keeps them in a menu until one is chosen."""
    wall_field: ClassVar[str | None] = None
    """If the action puts a wall on the map, this field takes the wall's two ends."""

    @property
    def actor(self) -> str | None:
        return getattr(self, self.actor_field) if self.actor_field else None

    def model_copy(self, *, update: Data | None = None, deep: bool = False) -> Self:
        """Tactics copy many actions, and Pydantic's general method takes four times as long."""
        if deep or not update or self.__pydantic_private__:
            return super().model_copy(update=update, deep=deep)
        copy, assign = object.__new__(type(self)), object.__setattr__
        assign(copy, "__dict__", {**self.__dict__, **update})
        assign(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__.union(update))
        assign(copy, "__pydantic_extra__", None)
        assign(copy, "__pydantic_private__", None)
        return copy

    @classmethod
    def bind(cls, fight: Fight, fields: Data, actor: str | None = None) -> Self:
        """Read a user's fields, and match the names in them to this fight. `actor` is the default one."""
        table = cls.respell(fields)
        if cls.actor_field and actor is not None:
            table.setdefault(cls.actor_field, actor)
        with reading_with(fight.game.registry):
            action = cls.read(table)
        for kind in ("combatant", "weapon"):
            action = action.model_copy(update=dict(action._matched(fight, kind)))
        return action.completed(fight)

    @classmethod
    def choices(cls, fight: Fight, field: str, given: Data) -> Choices | None:
        """Return what a field can be in this fight. `given` is the form so far, and may be wrong."""
        return None

    @classmethod
    def is_usual(cls, fight: Fight, who: str) -> bool:
        """Return whether the table gives it a button while no rule forbids it. If not, it is in a menu."""
        return True

    def field_relevance(self, fight: Fight) -> Mapping[str, object]:
        """Say for some fields whether they can change anything now. The table's form leaves out the false.

        Players see the result, so a field that they may set must not depend on a foe's secrets.
        """
        return {}

    def priced_options(self, fight: Fight) -> Iterable[PricedOption]:
        """Return the options that the actor's talents, weapon or maneuver give. Each sets one field."""
        return ()

    def completed(self, fight: Fight) -> Self:
        """Fill in the defaults that depend on the fight. Raise for what not even a game master can allow."""
        return self

    def refusal(self, fight: Fight) -> str | None:
        """Return the rule that forbids it now, if any.

        The game master may overrule, so `resolve` must cope.
        """
        return None

    @abstractmethod
    def resolve(self, fight: Fight, chance: Chance) -> Outcome: ...

    def _matched(self, fight: Fight, kind: str) -> Iterator[tuple[str, object]]:
        for field in naming_fields(type(self), kind):
            given = getattr(self, field)
            if given == "":
                yield field, self._left_blank(field, kind)
            if not given:
                continue
            if kind == "combatant":
                known = list(fight.combatants)
            else:
                known = fight.game.weapons_within_reach(fight, self.weapon_owner(field))
            with in_field(field):
                yield (
                    field,
                    match(kind, given, known) if isinstance(given, str) else _match_all(kind, given, known),
                )

    def _left_blank(self, field: str, kind: str) -> object:
        """A blank name counts as left out, where the field can do without one."""
        info = type(self).model_fields[field]
        if info.is_required():
            raise InvalidInput(f"is blank. Name a {kind}.", field)
        return info.default

    def weapon_owner(self, field: str) -> str:
        """Return whose weapon that field names."""
        return self.actor or ""


class CombatantAction(Action):
    """An action that one combatant takes."""

    actor_field = "who"

    who: Who
    """Who acts. By default, whoever has the turn."""


class Attack(Action):
    """Attack with a weapon."""

    id = "attack"
    actor_field = "attacker"
    opening_fields: ClassVar[tuple[str, ...]] = ()
    """These fields of `[attack]` set the scene, and so are not repeated in a fight."""
    aiming_fields: ClassVar[tuple[str, ...]] = ("targets",)
    """These fields say where it is aimed. Giving one in a fight replaces all of the scenario's."""
    target_fields: ClassVar[tuple[str, ...]] = ()
    """These fields are about the target, such as its cover. They do not carry over to another target."""
    weapon_fields: ClassVar[tuple[str, ...]] = ()
    """These fields are about the weapon, such as its mode of fire. They do not carry over to another."""

    attacker: Who
    """By default the first combatant, or in a fight whoever has the turn."""
    weapon: WeaponName | None = None
    """By default the one in hand."""
    targets: tuple[Who, ...] = ()
    """By default the first combatant of another side."""

    def completed(self, fight: Fight) -> Self:
        if twice := [name for name, count in Counter(self.targets).items() if count > 1]:
            raise InvalidInput(f"{twice[0]} is named twice. Name each target once.", field="targets")
        if self.targets:
            return self
        side = fight.combatants[self.attacker].side
        foes = fight.foes(self.attacker) or [each for each in fight.combatants.values() if each.side != side]
        if not foes:
            raise InvalidInput(f"{self.attacker} has nobody to attack. Add a combatant of another side.")
        return self.model_copy(update={"targets": (foes[0].name,)})

    def start_series(self, fight: Fight) -> Fight:
        """Return the fight as it is for odds of this attack on several turns in a row."""
        return fight

    def series_rules(self, fight: Fight) -> tuple[str, ...]:
        """Return a sentence for each rule that `start_series` changes."""
        return ()

    def takes_several_targets(self, fight: Fight) -> bool:
        """Return whether this weapon can be aimed at more than one target."""
        return True

    def proposed_targets(self, fight: Fight) -> list[str]:
        """Return who else it would catch, in a game that has no map and leaves the list to the table."""
        return []


def refusal(fight: Fight, action: Action) -> str | None:
    return fight.game.out_of_turn(fight, action) or action.refusal(fight)


def require_legal(fight: Fight, action: Action) -> None:
    if reason := refusal(fight, action):
        raise IllegalAction(reason)


def resolve_shared_part(fight: Fight, action: Action, chance: Chance) -> Outcome:
    """Pay for an action and resolve its shared part. Whether it is legal is the caller's question."""
    return action.resolve(fight.game.spend_time(fight, action), chance)


def perform(fight: Fight, action: Action, chance: Chance) -> ResolvedAction:
    return resolve_victims(resolve_shared_part(fight, action, chance), chance)


@cache
def naming_fields(action: type[Action], kind: str) -> tuple[str, ...]:
    """Return the fields that name a "combatant", or those that name a "weapon"."""

    def names(part: Any) -> bool:
        if isinstance(part, FieldInfo):
            return part.json_schema_extra == {"x-names": kind} or names(part.annotation)
        return any(map(names, get_args(part)))

    return tuple(name for name, field in action.model_fields.items() if names(field))


def _match_all(kind: str, given: tuple[str, ...], known: list[str]) -> tuple[str, ...]:
    if len(given) == 1 and name_key(given[0]) not in map(name_key, known):
        given = tuple(name.strip() for name in given[0].split(","))
    return tuple(match(kind, name, known) for name in given)
