"""Works out what an action did to each combatant."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from fracas.core.fight import Fight
from fracas.core.frozen import Tally


@dataclass(frozen=True)
class Change:
    harm: Mapping[str, int]
    """This gives the harm on every track, which is 0 if it did not change. A gain is negative."""
    conditions: tuple[str, ...]
    defeated: bool
    felled: bool
    """This is true if it was this action that defeated the combatant."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "harm": dict(self.harm),
            "conditions": list(self.conditions),
            "defeated": self.defeated,
            "felled": self.felled,
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            harm=Tally(data["harm"]),
            conditions=tuple(data["conditions"]),
            defeated=data["defeated"],
            felled=data["felled"],
        )


def changes_between(before: Fight, after: Fight) -> dict[str, Change]:
    game = after.game
    changes = {}
    for name, new in after.combatants.items():
        old = before.combatants.get(name, new)
        harm = Tally({track.id: new.harm[track.id] - old.harm[track.id] for track in game.tracks})
        defeated = game.defeated(new)
        changes[name] = Change(harm, tuple(sorted(new.marks)), defeated, defeated and not game.defeated(old))
    return changes
