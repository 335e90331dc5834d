"""The folder of saved fights. A request knows a fight by its id, and never gives a path."""

import re
import secrets
import stat
import unicodedata
from contextlib import suppress
from pathlib import Path

from fracas.core import limits
from fracas.core.errors import FracasError, located
from fracas.core.explained_chance import Ask
from fracas.core.names import truncate
from fracas.core.scenario import Scenario
from fracas.service.fights.encounter import Encounter, new_fight, open_fight
from fracas.service.fights.naming import fight_name
from fracas.store.database import File
from fracas.store.errors import StorageError
from fracas.store.fight_store import FightName

SUFFIX = ".fight"


class NoSuchFight(FracasError):
    """No fight in the folder has that id."""


class FightFolder:
    """A fight's id is its file's name without the suffix."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def ids(self) -> list[str]:
        """The one last played first. A fight made by the command line appears once it is in the folder."""
        fights = (file.name.removesuffix(SUFFIX) for file in self._folder.glob(f"*{SUFFIX}"))
        played = {fight: time for fight in fights if (time := self._last_played(fight)) is not None}
        return sorted(played, key=played.__getitem__, reverse=True)

    def name(self, fight: str) -> str:
        """What to call a fight. One that has no name, or cannot be read, is called after its file."""
        saved = None
        with suppress(NoSuchFight, StorageError), File(self._existing(fight)).reading() as store:
            saved = store.name()
        return fight_name(fight, saved)

    def create(
        self,
        scenario: Scenario,
        *,
        name: str = "",
        seed: int | None = None,
        ask: Ask | bool = False,
        survivors: str | None = None,
        sides: tuple[str, ...] = (),
    ) -> str:
        """Start a fight, and give its id. `survivors` is the id of an earlier one."""
        with located("name"):
            limits.FIGHT_NAME.check(len(name))
        name = _one_line(name) or _default_name(scenario)
        fight = f"{_ascii_words(name) or scenario.game.id}-{secrets.token_hex(3)}"
        earlier = self.open(survivors) if survivors else None
        new_fight(scenario, self._path(fight), seed=seed, ask=ask, survivors=earlier, sides=sides)
        with File(self._path(fight)).writing() as store:
            store.set_name(FightName(name, fight))
        return fight

    def open(self, fight: str) -> Encounter:
        return open_fight(self._existing(fight))

    def _path(self, fight: str) -> Path:
        return self._folder / f"{fight}{SUFFIX}"

    def _existing(self, fight: str) -> Path:
        if self._last_played(fight) is None:
            raise NoSuchFight(f'there is no fight "{truncate(fight)}". See the list of fights.')
        return self._path(fight)

    def _last_played(self, fight: str) -> float | None:
        """None unless that is the id of an ordinary file, directly in the folder and not hidden."""
        path = self._path(fight)
        if path.name != f"{fight}{SUFFIX}" or path.name.startswith("."):
            return None
        try:
            fight.encode()  # A file's name that is not Unicode cannot be put in an address.
            status = path.stat()
        except (OSError, ValueError):
            return None
        return status.st_mtime if stat.S_ISREG(status.st_mode) else None


def _default_name(scenario: Scenario) -> str:
    sides = " v ".join(dict.fromkeys(each.side for each in scenario.opening.combatants.values()))
    return (sides[:1].upper() + sides[1:])[: limits.FIGHT_NAME.most]


def _one_line(name: str) -> str:
    """Without control characters or halves of surrogate pairs."""
    return " ".join("".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in name).split())


def _ascii_words(name: str) -> str:
    """A new id needs no quoting in an address, and is a legal file name on every system."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name.lower()) if not unicodedata.combining(c))
    return "-".join(re.findall(r"[a-z0-9]+", plain))[:40].rstrip("-")
