"""The folder of saved fights. A request knows a fight by its id, and never gives a path."""

import re
import secrets
from pathlib import Path

from fracas.core.errors import FracasError
from fracas.core.names import brief
from fracas.core.scenario import Scenario
from fracas.service.fights.encounter import Encounter, new_fight, open_fight

SUFFIX = ".fight"


class NoSuchFight(FracasError):
    """An id that is not on the shelf."""


class Shelf:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def ids(self) -> list[str]:
        """The one last played first. A fight made by the command line appears once it is in the folder."""
        files = sorted(self._folder.glob(f"*{SUFFIX}"), key=lambda file: file.stat().st_mtime, reverse=True)
        return [file.stem for file in files if _is_id(file.stem)]

    def create(
        self,
        scenario: Scenario,
        *,
        name: str = "",
        seed: int | None = None,
        ask: bool = False,
        survivors: str | None = None,
        sides: tuple[str, ...] = (),
    ) -> str:
        """Start a fight, and give its id. `survivors` is the id of an earlier one."""
        named = name or " v ".join(dict.fromkeys(each.side for each in scenario.opening.combatants.values()))
        words = "-".join(re.findall(r"[a-z0-9]+", named.lower()))[:40] or scenario.game.id
        fight = f"{words}-{secrets.token_hex(3)}"
        earlier = self.open(survivors) if survivors else None
        new_fight(
            scenario, self._folder / f"{fight}{SUFFIX}", seed=seed, ask=ask, survivors=earlier, sides=sides
        )
        return fight

    def open(self, fight: str) -> Encounter:
        path = self._folder / f"{fight}{SUFFIX}"
        if not _is_id(fight) or not path.is_file():
            raise NoSuchFight(f'there is no fight "{brief(fight)}". See the list of fights.')
        return open_fight(path)


def _is_id(text: str) -> bool:
    return re.fullmatch(r"[A-Za-z0-9_][A-Za-z0-9_ .-]{0,99}", text) is not None
