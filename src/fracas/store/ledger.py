"""A fight's tables, within one transaction.

`states` holds the fight after each entry of `entries`, and as 0 the opening scene. Sheets and settings
stand once in `records`. `fight` holds the origin, which never changes, and the head, which points at a state.
The fields of `Origin`, `Head` and `FightName` are keys of the file format.

Reading never repairs the file. What stands in for a damaged row is saved with the next change.
"""

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from fracas.core.explained_chance import fight_seed
from fracas.core.fight import Fight
from fracas.core.registry import find_game, game_ids
from fracas.core.spec import HOMEBREW_IN_FORCE, Data, Record
from fracas.store.errors import StaleRevision, StorageError, damaged
from fracas.store.rows import Rows
from fracas.store.salvage import Salvaged, accepts_all, from_damaged, salvaged
from fracas.store.snapshot import restore, snapshot

_ORIGIN_KEYS = ("origin", "origin copy")
"""Nothing can be read without the game, so it is saved twice. An older file has no copy."""
_REBUILT_REVISION = 1_000_000
"""A lost revision starts again far from any that a client can have seen."""

_ORIGIN_LOST = (
    "The fight's file is damaged: its seed and its usual attack are lost. "
    "Dice fall from a new seed, and attacks need their options given again."
)
_HEAD_LOST = (
    "The fight's file is damaged: its place in the log is lost, with any action that was waiting. "
    "It stands at the newest entry, even if that had been undone."
)


class Origin(NamedTuple):
    game: str
    seed: int
    usual: Data
    """What is kept of the scenario's `[attack]`."""
    warnings: Sequence[str]


class Head(NamedTuple):
    revision: int = 0
    """Grows with every change, even an undo."""
    position: int = 0
    """The number of the last entry that stands."""
    newest: int = 0
    """The number of the last entry that can be redone."""
    waiting: Data | None = None
    rerolls: Mapping[str, int] = {}
    """How often each throw has been made afresh. A throw is all the dice of one action."""


class FightName(NamedTuple):
    name: str
    id: str
    """The file's name without its suffix, when the fight was named."""


class Ledger:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._rows = Rows(connection)
        self.losses: list[str] = []
        """What damage to the origin, the head or the current state has cost."""
        self._left_out: list[str] = []

    @property
    def warnings(self) -> list[str]:
        """What had to be left out of the fight that was last read."""
        return [*self.losses, *self._left_out]

    def found(self, origin: Origin, opening: Fight) -> None:
        """Fill an empty database."""
        self._rows.create_tables()
        self._put_origin(origin)
        self._rows.put("fight", "head", Head()._asdict())
        self._put_state(0, opening, throws=0)

    @cached_property
    def origin(self) -> Origin:
        for key in _ORIGIN_KEYS:
            if saved := self._rows.get("fight", key):
                return Origin(**saved)
        self.losses.append(_ORIGIN_LOST)
        return Origin(self._game_of_sheets(), 0, {}, ())

    @cached_property
    def head(self) -> Head:
        if saved := self._rows.get("fight", "head"):
            return Head(**saved)
        self.losses.append(_HEAD_LOST)
        newest = max(map(self._rows.last_intact_key, ("entries", "states")))
        return Head(_REBUILT_REVISION + newest, newest, newest)

    def name(self) -> FightName | None:
        """Only a fight that was started on a server has one."""
        saved = self._rows.get("fight", "name")
        return FightName(**saved) if saved else None

    def set_name(self, name: FightName) -> None:
        self._rows.put("fight", "name", name._asdict())

    def fight(self) -> Fight:
        return self._restored(self._state())

    def last_intact_fight(self) -> Fight:
        """The fight as it stands, or where that is damaged, as it last can be read."""
        return self._restored(self._state(self._last_intact(self.head.position)))

    def entry(self, number: int) -> Data | None:
        """None if it is damaged."""
        return self._rows.get("entries", number)

    def time_at(self, position: int) -> int:
        return int(self._state(self._last_intact(position))["time"])

    def is_intact(self) -> bool:
        """Whether the current state can be read."""
        return self.first_intact([self.head.position]) is not None

    def first_intact(self, positions: Iterable[int]) -> int | None:
        """The first of these whose state can be read."""
        return next((each for each in positions if self._rows.body("states", each)), None)

    def look_past_damage(self) -> None:
        """Stand at the last intact state, with a warning. It is for reading only."""
        self.losses.append(f"The fight's file {self._state_lost()} It is shown as it stood then.")
        position = self._last_intact(self.head.position)
        self.head = self.head._replace(position=position, newest=position, waiting=None)

    def expect(self, revision: int | None) -> None:
        if revision is not None and revision != self.head.revision:
            raise StaleRevision(
                f"the fight is at revision {self.head.revision}, not {revision}, so nothing was done. "
                "Look at it again, and repeat the action if it is still wanted."
            )

    def next_seed(self) -> str:
        """What the next action's dice fall from. Only a throw moves it on, and an undo takes it back."""
        throws = self._throws()
        return fight_seed(self.origin.seed, throws, self.head.rerolls.get(str(throws), 0))

    def reseed(self) -> None:
        """Make the next action's dice fall afresh."""
        throw, rerolls = str(self._throws()), self.head.rerolls
        self.move(rerolls={**rerolls, throw: rerolls.get(throw, 0) + 1})

    def append(self, entry: Data, after: Fight, *, thrown: bool) -> None:
        """Add an entry at the head, in place of any that were undone. `thrown` is whether it used dice."""
        number = self.head.position + 1
        for table in ("entries", "states"):
            self._rows.delete_from(table, number)
        self._rows.put("entries", number, entry)
        self._put_state(number, after, self._throws() + thrown)
        self.move(position=number, newest=number, waiting=None)

    def move(self, **changes: Any) -> None:
        """Change the head, which makes a new revision."""
        self.head = self.head._replace(revision=self.head.revision + 1, **changes)
        self._rows.put("fight", "head", self.head._asdict())
        if _ORIGIN_LOST in self.losses:
            self._put_origin(self.origin._replace(warnings=[_ORIGIN_LOST]))

    def _restored(self, state: Data) -> Fight:
        self._left_out = []
        owners = {each["sheet"]: each for each in state["combatants"]}

        def fetch(kind: type[Record], key: str) -> Record:
            if (body := self._rows.body("records", key)) is None:
                record, warning = from_damaged(
                    kind, self._rows.readable_part("records", key), owners.get(key)
                )
            else:
                record, warning = _record(kind, body, HOMEBREW_IN_FORCE.get())
            self._left_out += filter(None, [warning])
            return record

        return restore(find_game(self.origin.game), state, fetch)

    def _state(self, position: int | None = None) -> Data:
        if state := self._rows.get("states", self.head.position if position is None else position):
            return state
        raise StorageError(self._state_lost())

    def _last_intact(self, latest: int) -> int:
        if (position := self.first_intact(range(latest, -1, -1))) is None:
            raise damaged()
        return position

    def _state_lost(self) -> str:
        intact = self._last_intact(self.head.position)
        back = f"entry {intact}" if intact else "the start"
        return (
            f"is damaged: how things stood after entry {self.head.position} is lost. "
            f"Undo goes back to {back}, and play can go on from there."
        )

    def _game_of_sheets(self) -> str:
        """The one game that the saved sheets fit. If several do, the damaged origin must still name one."""
        opening = self._rows.get("states", 0) or self._state()
        setting, *sheets = (
            self._rows.get("records", key) or {}
            for key in (opening["setting"], *(each["sheet"] for each in opening["combatants"]))
        )
        fitting = [
            game.id
            for game in map(find_game, game_ids())
            if accepts_all(game.setting, [setting]) and accepts_all(game.sheet, sheets)
        ]
        if len(fitting) == 1:
            return fitting[0]
        if (named := self._rows.readable_part("fight", "origin").get("game")) in fitting:
            return str(named)
        raise damaged()

    def _throws(self) -> int:
        return int(self._state()["throws"])

    def _put_origin(self, origin: Origin) -> None:
        for key in _ORIGIN_KEYS:
            self._rows.put("fight", key, origin._asdict())

    def _put_state(self, number: int, fight: Fight, throws: int) -> None:
        state = snapshot(fight, lambda record: self._rows.put_record(record.source))
        self._rows.put("states", number, {"throws": throws, **state})


@lru_cache(maxsize=2048)
def _record(kind: type[Record], body: bytes, homebrew: object) -> Salvaged:
    """Cached, so that a sheet keeps its identity, and with it all that was derived from it.

    `homebrew` is in the key, since one sheet means something else under other homebrew.
    """
    return salvaged(kind, json.loads(body))
