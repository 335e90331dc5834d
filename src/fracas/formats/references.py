"""Resolves `from`, by which a scenario takes a combatant, weapon or armor from another file."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from fracas.core.errors import AmbiguousInput, InvalidInput, Message, located
from fracas.core.game import Game
from fracas.core.names import name_key, truncate, unknown
from fracas.core.spec import reading_with
from fracas.formats.entries import Entry, EntryKind, Reading
from fracas.formats.readers import read_source
from fracas.formats.sources import CompanionFiles, open_source

_MOST_HASHES = 4


class References:
    """Resolves the references of one scenario, reading each file once."""

    def __init__(self, game: Game, folder: Path, warnings: list[str]) -> None:
        """`game` has the scenario's homebrew. The warnings of each record used are added to `warnings`."""
        self.warnings = warnings
        self._game = game
        self._folder = folder
        self._companion_files = CompanionFiles()
        self._files: dict[str, _Contents] = {}

    def resolve(self, kind: str, reference: object, overrides: Mapping[str, Any]) -> dict[str, Any]:
        """Return the table that `FILE#NAME` gives, overridden by the scenario's own keys."""
        if not isinstance(reference, str) or not reference.strip():
            raise InvalidInput(f'should be "FILE" or "FILE#NAME", not "{truncate(reference)}".', "from")
        file_name, name = self._split(reference)
        with located(file_name):
            entry = self._contents(file_name).pick(EntryKind(kind), name)
        entry.keep_usable_weapons(self._game)
        self.warnings += [f"{file_name}: {text}" for text in entry.warnings(overrides)]
        given = {name_key(key) for key in overrides}
        if "weapons" in given and entry.off_hand:
            # The scenario's own weapons may not include it.
            given.add(name_key("off_hand"))
        table = {key: value for key, value in entry.table().items() if name_key(key) not in given}
        kept = entry.carried
        for key, value in overrides.items():
            table[key] = value
            if name_key(key) == "weapons":
                table[key], kept = self._own_weapons(entry, value, file_name)
        if "assumptions" in table and "assumptions" not in given:
            table["assumptions"] = entry.assumed(overrides, kept)
        return table

    def _own_weapons(self, owner: Entry, weapons: object, file_name: str) -> tuple[object, list[Entry]]:
        """In `weapons`, the bare name of one that the record carries stands for that weapon.

        Return the weapons, and the entries of those that the record gave.
        """
        if not isinstance(weapons, str | list | tuple):
            return weapons, []
        carried = {name_key(alias): each for each in reversed(owner.carried) for alias in each.aliases}
        carried |= {name_key(each.name): each for each in owner.carried}
        chosen, kept = [], []
        for weapon in [weapons] if isinstance(weapons, str) else weapons:
            if own := isinstance(weapon, str) and carried.get(name_key(weapon)):
                self.warnings += [f"{file_name}: {owner.name}: {text}" for text in own.warnings()]
                kept.append(own)
            chosen.append(own.table() if own else weapon)
        return chosen, kept

    def _split(self, reference: str) -> tuple[str, str]:
        """A file's name may hold a # too, so split at the first one that leaves an existing file."""
        parts = reference.split("#", _MOST_HASHES)
        cuts = [
            ("#".join(parts[:n]).strip().replace("\\", "/"), "#".join(parts[n:]).strip())
            for n in range(1, len(parts) + 1)
        ]
        return next((cut for cut in cuts if self._exists(cut[0])), cuts[0])

    def _exists(self, file_name: str) -> bool:
        try:
            return (self._folder / file_name).is_file()
        except OSError:
            return False

    def _contents(self, name: str) -> "_Contents":
        if name not in self._files:
            with reading_with(self._game.registry):
                reading = read_source(open_source(self._folder / name), self._companion_files, self._game.id)
            self._files[name] = _Contents(reading)
        return self._files[name]


class _Contents:
    """It holds one file's entries, under all of their names."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        entries = reading.entries
        self._listed = {(e.kind, name_key(alias)): e for e in reversed(entries) for alias in e.aliases}
        self._listed |= {(entry.kind, name_key(entry.name)): entry for entry in entries}
        self._carried: dict[str, dict[Entry, Entry]] = defaultdict(dict)
        for owner in entries:
            names = [(w.name, w) for w in owner.carried] + [(a, w) for w in owner.carried for a in w.aliases]
            for name, weapon in names:
                for key in (name_key(name), f"{name_key(owner.name)}#{name_key(name)}"):
                    self._carried[key].setdefault(owner, weapon)

    def pick(self, kind: EntryKind, name: str) -> Entry:
        if name and (entry := self._listed.get((kind, name_key(name)))):
            return entry
        if name and kind is EntryKind.WEAPON and (owners := self._carried.get(name_key(name))):
            (owner, weapon), *others = owners.items()
            if any(theirs.values != weapon.values for _, theirs in others):
                raise AmbiguousInput(
                    f'several combatants have a different "{weapon.name}". '
                    f'Say whose: "#{owner.name}#{weapon.name}".'
                )
            return weapon
        choices = [each for top in self._reading.entries for each in (top, *top.carried) if each.kind is kind]
        if len(choices) == 1 and not name:
            return choices[0]
        raise self._mistake(kind, name, choices)

    def _mistake(self, kind: EntryKind, name: str, choices: list[Entry]) -> InvalidInput:
        left_out = f"{name} is left out".lower()
        if why := next((text for text in self._reading.warnings if text.lower().startswith(left_out)), None):
            return InvalidInput(why)
        if not choices:
            return InvalidInput(
                Message(f"holds no {kind}.", typed='"fracas import" lists what it does hold.')
            )
        if not name:
            return AmbiguousInput(f'holds more than one {kind}. Add its name, such as "#{choices[0].name}".')
        return unknown(kind, name, dict.fromkeys(each.name for each in choices))
