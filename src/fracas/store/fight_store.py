"""Reads and changes one saved fight, within one transaction.

The table `entries` is the log. `states` holds the opening scene as row 0, and then the fight after each
entry. `records` holds each sheet and setting once. `fight` holds the `Origin`, which never changes, and the
`Head`, which points at the current state.

Reading never repairs the file. A replacement for a damaged row is saved with the next change.
"""

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self

from fracas.core.combatant import Combatant
from fracas.core.explained_chance import fight_seed
from fracas.core.fight import Fight
from fracas.core.registry import find_game, game_ids
from fracas.core.spec import HOMEBREW_IN_FORCE, Data, Record
from fracas.store.errors import StaleRevision, StorageError, damaged
from fracas.store.recovery import Recovered, accepts_all, read_accepted, read_damaged
from fracas.store.rows import Rows
from fracas.store.snapshot import restore, snapshot

_ORIGIN_KEYS = ("origin", "origin copy")
"""Nothing can be read without the game's id, so the origin is saved twice. An older file has no copy."""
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
    """These fields of the scenario's `[attack]` are the defaults for its attacker's attacks."""
    warnings: Sequence[str]

    def to_dict(self) -> Data:
        return {"game": self.game, "seed": self.seed, "usual": self.usual, "warnings": self.warnings}

    @classmethod
    def from_dict(cls, data: Data) -> Self:
        return cls(game=data["game"], seed=data["seed"], usual=data["usual"], warnings=data["warnings"])


class Head(NamedTuple):
    revision: int = 0
    """The revision grows with every change, even an undo."""
    position: int = 0
    """This is the number of the last entry that has not been undone."""
    newest: int = 0
    """This is the number of the last entry that can be redone."""
    waiting: Data | None = None
    rerolls: Mapping[str, int] = {}
    """This counts the rerolls of each throw, by its number. A throw is all the dice of one action."""

    def to_dict(self) -> Data:
        return {
            "revision": self.revision,
            "position": self.position,
            "newest": self.newest,
            "waiting": self.waiting,
            "rerolls": self.rerolls,
        }

    @classmethod
    def from_dict(cls, data: Data) -> Self:
        return cls(
            revision=data["revision"],
            position=data["position"],
            newest=data["newest"],
            waiting=data["waiting"],
            rerolls=data["rerolls"],
        )


class FightName(NamedTuple):
    name: str
    id: str
    """This was the file's name, without its suffix, when the fight was named."""

    def to_dict(self) -> Data:
        return {"name": self.name, "id": self.id}

    @classmethod
    def from_dict(cls, data: Data) -> Self:
        return cls(name=data["name"], id=data["id"])


class NextFight(NamedTuple):
    """Where the players' links to a fight lead, once the game has gone on."""

    id: str | None
    """It is None if they lead nowhere."""
    names: Mapping[str, str]
    """Each combatant who went on, with its name there."""
    after: str
    """This is the id of the fight that they left. A copy of its file has another, and links of its own."""

    def to_dict(self) -> Data:
        return {"id": self.id, "names": self.names, "after": self.after}

    @classmethod
    def from_dict(cls, data: Data) -> Self:
        return cls(id=data["id"], names=data["names"], after=data["after"])


class FightStore:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._rows = Rows(connection)
        self.losses: list[str] = []
        """These sentences say what was lost to damage in the origin, the head or the current state."""
        self._left_out: list[str] = []

    @property
    def warnings(self) -> list[str]:
        """These say what had to be left out of the fight that was last read."""
        return [*self.losses, *self._left_out]

    def create(self, origin: Origin, opening: Fight) -> None:
        """Fill an empty database."""
        self._rows.create_tables()
        self._put_origin(origin)
        self._rows.put("fight", "head", Head().to_dict())
        self._put_state(0, opening, throws=0)

    @cached_property
    def origin(self) -> Origin:
        for key in _ORIGIN_KEYS:
            if saved := self._rows.get("fight", key):
                return Origin.from_dict(saved)
        self.losses.append(_ORIGIN_LOST)
        return Origin(self._game_of_sheets(), 0, {}, ())

    @cached_property
    def head(self) -> Head:
        if saved := self._rows.get("fight", "head"):
            return Head.from_dict(saved)
        self.losses.append(_HEAD_LOST)
        newest = max(map(self._rows.last_intact_key, ("entries", "states")))
        return Head(_REBUILT_REVISION + newest, newest, newest)

    def name(self) -> FightName | None:
        """Only a fight that was started on a server has one."""
        saved = self._rows.get("fight", "name")
        return FightName.from_dict(saved) if saved else None

    def set_name(self, name: FightName) -> None:
        self._rows.put("fight", "name", name.to_dict())

    def next_fight(self) -> NextFight | None:
        saved = self._rows.get("fight", "next")
        return NextFight.from_dict(saved) if saved else None

    def set_next_fight(self, next_fight: NextFight | None) -> None:
        self._rows.put("fight", "next", next_fight.to_dict() if next_fight else {})

    def revoked_links(self) -> list[str | None]:
        """The combatants whose links to this fight were revoked. None stands for the shared screen."""
        return list((self._rows.get("fight", "revoked") or {}).get("links", ()))

    def revoke_link(self, who: str | None) -> None:
        self._rows.put("fight", "revoked", {"links": list(dict.fromkeys([*self.revoked_links(), who]))})

    def fight(self, position: int | None = None) -> Fight:
        """Return the current state, or the one after that entry."""
        return self._restored(self._state(position))

    def opening(self) -> Fight:
        """Return the fight as it began, or if that is damaged, the first state that can be read."""
        return self._restored(self._state(self.first_intact(range(self.head.position + 1))))

    def names(self) -> list[str]:
        """Return who is in the fight now. It reads no sheet, so it is cheap to poll."""
        return [each["name"] for each in self._state()["combatants"]]

    def first_seen(self, name: str) -> Combatant | None:
        """Return a combatant as it entered the fight."""
        return self._find(name, range(self.head.position + 1))

    def last_seen(self, name: str) -> Combatant | None:
        """Return a combatant as it is now, or as it was just before it was removed."""
        return self._find(name, range(self.head.position, -1, -1))

    def _find(self, name: str, positions: range) -> Combatant | None:
        for position in positions:
            state = self._rows.get("states", position)
            if state and any(each["name"] == name for each in state["combatants"]):
                return self._restored(state).combatants[name]
        return None

    def last_intact_fight(self) -> Fight:
        """Return the current state, or if that is damaged, the last one that can be read."""
        return self._restored(self._state(self._last_intact(self.head.position)))

    def entry(self, number: int) -> Data | None:
        """Return None if the entry is damaged."""
        return self._rows.get("entries", number)

    def time_at(self, position: int) -> int:
        return int(self._state(self._last_intact(position))["time"])

    def is_intact(self) -> bool:
        """Return whether the current state can be read."""
        return self.first_intact([self.head.position]) is not None

    def first_intact(self, positions: Iterable[int]) -> int | None:
        """Return the first of these positions whose state can be read."""
        return next((each for each in positions if self._rows.body("states", each)), None)

    def use_last_intact_state(self) -> None:
        """Point the head at the last intact state, with a warning. This is for reading only."""
        self.losses.append(f"The fight's file {self._state_lost()} It is shown as it stood then.")
        position = self._last_intact(self.head.position)
        self.head = self.head._replace(position=position, newest=position, waiting=None)

    def require_revision(self, revision: int | None) -> None:
        if revision is not None and revision != self.head.revision:
            raise StaleRevision(
                f"the fight is at revision {self.head.revision}, not {revision}, so nothing was done. "
                "Look at it again, and repeat the action if it is still wanted."
            )

    def next_seed(self) -> str:
        """Return the seed of the next action.

        Only an action with dice changes it, and an undo restores it.
        """
        throws = self._throws()
        return fight_seed(self.origin.seed, throws, self.head.rerolls.get(str(throws), 0))

    def reseed(self) -> None:
        """Give the next action a new seed."""
        throw, rerolls = str(self._throws()), self.head.rerolls
        self.update_head(rerolls={**rerolls, throw: rerolls.get(throw, 0) + 1})

    def append(self, entry: Data, after: Fight, *, thrown: bool) -> None:
        """Add an entry at the head, in place of any that were undone. `thrown` is whether it used dice."""
        number = self.head.position + 1
        for table in ("entries", "states"):
            self._rows.delete_from(table, number)
        self._rows.put("entries", number, entry)
        self._put_state(number, after, self._throws() + thrown)
        self.update_head(position=number, newest=number, waiting=None)

    def update_head(self, **changes: Any) -> None:
        """Change the head, which makes a new revision."""
        self.head = self.head._replace(revision=self.head.revision + 1, **changes)
        self._rows.put("fight", "head", self.head.to_dict())
        if _ORIGIN_LOST in self.losses:
            self._put_origin(self.origin._replace(warnings=[_ORIGIN_LOST]))

    def _restored(self, state: Data) -> Fight:
        self._left_out = []
        owners = {each["sheet"]: each for each in state["combatants"]}

        def read_record(kind: type[Record], key: str) -> Record:
            if (body := self._rows.body("records", key)) is None:
                record, warning = read_damaged(
                    kind, self._rows.readable_part("records", key), owners.get(key)
                )
            else:
                record, warning = _record(kind, body, HOMEBREW_IN_FORCE.get())
            self._left_out += filter(None, [warning])
            return record

        return restore(find_game(self.origin.game), state, read_record)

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
        """Find the one game that accepts the saved sheets.

        If several do, the damaged origin must name one.
        """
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
            self._rows.put("fight", key, origin.to_dict())

    def _put_state(self, number: int, fight: Fight, throws: int) -> None:
        state = snapshot(fight, lambda record: self._rows.put_record(record.source))
        self._rows.put("states", number, {"throws": throws, **state})


@lru_cache(maxsize=2048)
def _record(kind: type[Record], body: bytes, homebrew: object) -> Recovered:
    """The cache keeps a sheet's identity, and with it everything that was cached for that sheet.

    `homebrew` is part of the key, because the same sheet means something else under other homebrew.
    """
    return read_accepted(kind, json.loads(body))
