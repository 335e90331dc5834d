"""`from`: a combatant, weapon or armor that a scenario takes from another file."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from fracas.core.errors import AmbiguousInput, InvalidInput, located
from fracas.core.names import brief, fold, unknown
from fracas.core.registry import find_game
from fracas.core.wording import listed
from fracas.formats.entries import Entry, Kind
from fracas.formats.readers import read_source
from fracas.formats.sources import Shelf, open_source


class References:
    """Resolves the references of one scenario, reading each file once."""

    def __init__(self, game: str, folder: Path) -> None:
        self.warnings: list[str] = []
        self._game = find_game(game)
        self._folder = folder
        self._shelf = Shelf()
        self._files: dict[str, list[Entry]] = {}

    def resolve(self, kind: str, reference: object, overrides: Mapping[str, Any]) -> dict[str, Any]:
        """The table that `FILE#NAME` gives, with the scenario's own keys on top."""
        if not isinstance(reference, str) or not reference.strip():
            raise InvalidInput(f'should be "FILE" or "FILE#NAME", not "{brief(reference)}".', "from")
        file_name, name = self._split(reference)
        with located(file_name):
            entry = _pick(Kind(kind), name, self._entries(file_name))
        entry.keep_usable_weapons(self._game)
        self.warnings += [f"{file_name}: {text}" for text in entry.warnings(overrides)]
        given = {fold(key) for key in overrides}
        table = {key: value for key, value in entry.table().items() if fold(key) not in given}
        for key, value in overrides.items():
            table[key] = self._own_weapons(entry, value, file_name) if fold(key) == "weapons" else value
        return table

    def _own_weapons(self, owner: Entry, weapons: object, file_name: str) -> object:
        """In `weapons`, the bare name of one that the record carries stands for that weapon."""
        if not isinstance(weapons, str | list | tuple):
            return weapons
        chosen = []
        for weapon in [weapons] if isinstance(weapons, str) else weapons:
            if isinstance(weapon, str) and (found := _called(weapon, owner.carried)):
                self.warnings += [f"{file_name}: {owner.name}: {text}" for text in found[0].warnings()]
                weapon = found[0].table()
            chosen.append(weapon)
        return chosen

    def _split(self, reference: str) -> tuple[str, str]:
        """A file's name may hold a # too, so the cut is the first that leaves a file."""
        parts = reference.replace("\\", "/").split("#")
        cuts = [
            ("#".join(parts[:n]).strip(), "#".join(parts[n:]).strip())
            for n in range(1, min(len(parts), 4) + 1)
        ]
        return next((cut for cut in cuts if self._exists(cut[0])), cuts[0])

    def _exists(self, file_name: str) -> bool:
        try:
            return (self._folder / file_name).is_file()
        except OSError:
            return False

    def _entries(self, name: str) -> list[Entry]:
        if name not in self._files:
            reading = read_source(open_source(self._folder / name), self._shelf, self._game.id)
            self._files[name] = reading.entries
        return self._files[name]


def _pick(kind: Kind, name: str, entries: list[Entry]) -> Entry:
    choices = [entry for entry in entries if entry.kind is kind]
    carried = [(owner, weapon) for owner in entries for weapon in owner.carried if kind is Kind.WEAPON]
    everything = choices + [weapon for _, weapon in carried]
    if not everything:
        held = listed(sorted({f"{entry.kind}" for entry in entries})) or "other"
        raise InvalidInput(f"holds no {kind}, only {held} records. Name another file.")
    if not name:
        if len(everything) > 1:
            raise AmbiguousInput(
                f'holds more than one {kind}. Add its name, such as "#{everything[0].name}".'
            )
        return everything[0]
    if found := _called(name, choices):
        return found[0]
    owned = [
        (owner, weapon)
        for owner, weapon in carried
        if _called(name, [weapon]) or fold(name) == fold(f"{owner.name}#{weapon.name}")
    ]
    if not owned:
        raise unknown(kind, name, dict.fromkeys(entry.name for entry in everything))
    (owner, weapon), *others = owned
    if any(other is not owner and theirs.values != weapon.values for other, theirs in others):
        raise AmbiguousInput(
            f'several combatants have a different "{weapon.name}". Say whose: "#{owner.name}#{weapon.name}".'
        )
    return weapon


def _called(name: str, entries: Iterable[Entry]) -> list[Entry]:
    """Those of that name, or else those that have it as an alias."""
    entries, wanted = list(entries), fold(name)
    named = [entry for entry in entries if fold(entry.name) == wanted]
    return named or [entry for entry in entries if wanted in map(fold, entry.aliases)]
