"""The folder of saved fights."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from fracas.core.errors import FracasError
from fracas.core.explained_chance import Ask
from fracas.core.names import truncate
from fracas.core.scenario import Scenario
from fracas.service.fights.encounter import Encounter, new_fight, open_fight
from fracas.service.fights.naming import default_name, fight_name, one_line, required_name
from fracas.store.database import File
from fracas.store.errors import StorageError
from fracas.store.fight_store import FightName, FightStore, NextFight
from fracas.store.folder import Folder, new_id
from fracas.store.table_settings import TableSettings


class NoSuchFight(FracasError):
    """No fight in the folder has that id."""


class Seat(NamedTuple):
    """What one player's link gives access to."""

    fight: str
    who: str | None
    """The player's combatant, or None for a shared screen."""


class LastFight(NamedTuple):
    """The fight whose players go on to a new one."""

    id: str
    former_names: Mapping[str, str]
    """Each survivor's name in the new fight, with the name that it had."""


class FightFolder:
    def __init__(self, folder: Path) -> None:
        self._files = Folder(folder, ".fight")

    def ids(self) -> list[str]:
        """The one last played first. A fight made by the command line appears once it is in the folder."""
        return self._files.ids()

    def name(self, fight: str) -> str:
        """What to call a fight. One that has no name, or cannot be read, is called after its file."""
        return _name(self._files, fight)

    def names(self, fights: Iterable[str]) -> dict[str, str]:
        """The name of each that is still in the folder, by its id."""
        return {fight: self.name(fight) for fight in fights if self._files.has(fight)}

    def path(self, fight: str) -> Path:
        if not self._files.has(fight):
            raise NoSuchFight(f'there is no fight "{truncate(fight)}". See the list of fights.')
        return self._files.path(fight)

    def open(self, fight: str) -> Encounter:
        return open_fight(self.path(fight))

    def create(
        self,
        scenario: Scenario,
        *,
        name: str = "",
        seed: int | None = None,
        ask: Ask | bool = False,
        survivors: str | None = None,
        sides: tuple[str, ...] = (),
        follows: LastFight | None = None,
    ) -> str:
        """Start a fight, and give its id. `survivors` is the id of an earlier one."""
        name = one_line(name) or default_name(scenario)
        fight = new_id(name, scenario.game.id)
        earlier = self.open(survivors) if survivors else None
        new_fight(scenario, self._files.path(fight), seed=seed, ask=ask, survivors=earlier, sides=sides)
        self.rename(fight, name)
        if follows:
            self._bring_players(follows, fight)
        return fight

    def rename(self, fight: str, name: str) -> None:
        """Its id stays, so its links and its address do too."""
        with self._labelling(fight) as store:
            store.set_name(FightName(required_name(name), fight))

    # Deleting

    def delete(self, fight: str) -> str:
        """Return the id to restore it by. Its `.table` file stays, ready for its return."""
        # Opening it clears up a journal that a killed writer left, which must not be parted from it.
        with suppress(StorageError), File(self.path(fight)).reading():
            pass
        return self._files.move(fight, self._files.deleted)

    def deleted(self) -> dict[str, str]:
        """The name of each deleted fight, by its id."""
        return {fight: _name(self._files.deleted, fight) for fight in self._files.deleted.ids()}

    def restore(self, fight: str) -> None:
        self._files.deleted.move(fight, self._files)

    # Where its players' links lead

    def next_fight(self, fight: str) -> NextFight | None:
        """Where its players have gone. It is None if they are still here, or if that fight was deleted."""
        found = self._next_fight(fight)
        return found if found and self._is_in_force(found) else None

    def set_next_fight(self, fight: str, next_fight: NextFight | None) -> None:
        with self._labelling(fight) as store:
            store.set_next_fight(next_fight)

    def newest_seat(self, seat: Seat) -> Seat | None:
        """Follow a seat from fight to fight. It is None if the game has gone on without it."""
        newest, passed = seat, set()
        while seat.fight not in passed and (found := self._next_fight(seat.fight)):
            passed.add(seat.fight)
            if found.id is None or (seat.who and seat.who not in found.names):
                return None if self._is_in_force(found) else newest
            seat = Seat(found.id, seat.who and found.names[seat.who])
            newest = seat if self._is_in_force(found) else newest
        return newest

    def revoke(self, seat: Seat) -> None:
        """End the link to that seat, and the links from earlier fights that lead to it."""
        with self._labelling(seat.fight) as store:
            store.revoke_link(seat.who)

    def is_revoked(self, seat: Seat) -> bool:
        with File(self.path(seat.fight)).reading() as store:
            return seat.who in store.revoked_links()

    def _next_fight(self, fight: str) -> NextFight | None:
        """A deleted fight is read too, so that the links to it still lead on."""
        for files in (self._files, self._files.deleted):
            if files.has(fight):
                with File(files.path(fight)).reading() as store:
                    found = store.next_fight()
                return found if found and found.after == fight else None
        return None

    def _is_in_force(self, found: NextFight) -> bool:
        return found.id is None or self._files.has(found.id)

    def _bring_players(self, last: LastFight, fight: str) -> None:
        names = {former: name for name, former in last.former_names.items()}
        settings = TableSettings.load(self.path(last.id))
        players = tuple(names[each] for each in settings.players if each in names)
        settings.model_copy(update={"players": players}).save(self.path(fight))
        self.set_next_fight(last.id, NextFight(fight, names, after=last.id))

    @contextmanager
    def _labelling(self, fight: str) -> Iterator[FightStore]:
        """For a change that is not play. The file keeps its time, which says when it was last played."""
        path = self.path(fight)
        before = path.stat()
        with File(path).writing() as store:
            yield store
        with suppress(OSError):
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def _name(files: Folder, fight: str) -> str:
    saved = None
    if files.has(fight):
        with suppress(StorageError), File(files.path(fight)).reading() as store:
            saved = store.name()
    return fight_name(fight, saved)
