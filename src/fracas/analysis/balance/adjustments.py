"""An `Adjustment` is one change to an encounter. A game's `Adjuster` says which a game master would make."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import Any, ClassVar, Generic, NamedTuple

from fracas.core.combatant import Combatant, S
from fracas.core.game import Game
from fracas.core.registry import entry_points_of
from fracas.core.scenario import Scenario
from fracas.core.spec import Data

_SIZE_OF_A_BAND = 1.5
_SIZE_OF_DOUBLING = 5


@dataclass(frozen=True)
class Adjustment:
    """It sets fields of some foes or of `[attack]`, or removes a foe, or adds one, or does both in a swap."""

    sentence: str
    size: float
    """This says how large a change it is. One more member in a group is 1, and one more foe about 4."""
    fields: Data = field(default_factory=dict, compare=False)
    """These are the new fields of each foe, by its name."""
    attack: Data = field(default_factory=dict, compare=False)
    removed: str = ""
    copied: str = ""
    added: Data = field(default_factory=dict, compare=False)
    """These fields make the newcomer: all of them in a swap, and those that differ in a copy."""


Adjustments = tuple[Adjustment, ...]


class Adjustable(NamedTuple):
    """A number on a foe's sheet. The higher it is, the harder the foe is to beat."""

    label: str
    value: int
    values: Sequence[int]
    """A game master would consider these."""
    size: float
    """This is the size of a change by 1."""
    fields: Callable[[int], Data]
    """It returns the fields of the sheet that give it a value."""

    @classmethod
    def in_field(cls, label: str, key: str, value: int, values: Sequence[int], size: float) -> "Adjustable":
        return cls(label, value, values, size, lambda new: {key: new})

    @classmethod
    def threshold(cls, label: str, key: str, value: int) -> "Adjustable":
        """The harm that a foe can take may be anything from half to double."""
        values = range(max(1, ceil(value / 2)), 2 * value + 1, max(1, value // 20))
        return cls.in_field(label, key, value, values, _SIZE_OF_DOUBLING / max(1, value))


class Adjuster(Generic[S]):
    """Every game can add, remove and swap foes. A subclass adds the game's own changes."""

    distance_field: ClassVar[str] = ""
    """This field of `[attack]` gives the opening distance."""

    def refusal(self, scenario: Scenario) -> str | None:
        """Return why the encounter cannot be balanced as it stands, and what to do about it."""
        return None

    def adjustables(self, foe: Combatant[S]) -> Iterable[Adjustable]:
        return ()

    def openings(self, scenario: Scenario, side: str) -> Iterable[Sequence[Adjustment]]:
        """Yield the other opening distances: one list going nearer, and one going farther."""
        return ()

    def swap_fields(self, foe: S, newcomer: S) -> Data | None:
        """Return the fields that a newcomer takes over from the foe, or None if it is unfit for the part."""
        return {}

    def other_distances(
        self, distances: Sequence[Any], now: Any, words: Callable[[Any], str] = str
    ) -> Iterator[list[Adjustment]]:
        """Yield the `openings` of a game with a `distance_field`. The distances are in order."""
        place = distances.index(now)
        for others in (distances[:place][::-1], distances[place + 1 :]):
            yield [
                Adjustment(
                    f"Open the fight at {words(other)} instead of {words(now)}.",
                    _SIZE_OF_A_BAND * steps,
                    attack={self.distance_field: other},
                )
                for steps, other in enumerate(others, start=1)
            ]


def adjuster_for(game: Game) -> Adjuster:
    """Return the one that the game registers under `fracas.balance`, or else the general one."""
    point = entry_points_of("fracas.balance").get(game.id)
    adjuster: Adjuster = point.load() if point else Adjuster()
    return adjuster


def size_of(adjustments: Adjustments) -> float:
    """Each further sentence is a little more for the game master to do."""
    return sum(each.size + 0.3 for each in adjustments)


def adjusted(scenario: Scenario, adjustments: Adjustments) -> dict[str, Any]:
    """Return the whole scenario with the adjustments made. A copy is of the foe as it has been changed."""
    data = scenario.to_dict()
    tables = dict(zip(scenario.opening.combatants, data["combatants"], strict=True))
    swaps = {each.removed: dict(each.added) for each in adjustments if each.removed}
    changeable = tables | {table["name"]: table for table in swaps.values() if table}
    for each in adjustments:
        for name, fields in each.fields.items():
            changeable[name].update(fields)
    for each in adjustments:
        if each.copied:
            original = scenario.opening.combatants[each.copied]
            tables[each.added["name"]] = (
                tables[each.copied] | each.added | _moved_along(each, original, adjustments)
            )
    data["combatants"] = list(filter(None, (swaps.get(name, table) for name, table in tables.items())))
    data["attack"] = _attack_without(scenario, set(swaps))
    for each in adjustments:
        data["attack"] |= each.attack
    return data


def _moved_along(copy: Adjustment, original: Combatant, adjustments: Adjustments) -> Data:
    """Return the copy's place if the original has been moved, so that the two stay together."""
    for each in adjustments:
        if original.at and (moved := each.fields.get(original.name, {}).get("at")):
            parts = zip(copy.added["at"], original.at, moved, strict=True)
            return {"at": [own + new - old for own, old, new in parts]}
    return {}


def _attack_without(scenario: Scenario, gone: set[str]) -> dict[str, Any]:
    attack, fields = scenario.attack, dict(scenario.attack_fields)
    if attack.attacker in gone:
        return {key: value for key, value in fields.items() if key in attack.opening_fields}
    if gone.isdisjoint(attack.targets):
        return fields
    fields = {key: value for key, value in fields.items() if key not in ("targets", *attack.target_fields)}
    targets = [name for name in attack.targets if name not in gone]
    return fields | ({"targets": targets} if targets else {})
