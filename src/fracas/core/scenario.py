"""Reads a scenario, which is an opening scene and an attack, from plain data."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from fracas.core import limits
from fracas.core.actions import Attack
from fracas.core.combatant import Combatant, Sheet
from fracas.core.errors import AmbiguousInput, InvalidInput, Message, located, page_text
from fracas.core.fight import Fight
from fracas.core.frozen import FrozenMap, Tally
from fracas.core.game import Game
from fracas.core.homebrew import with_homebrew
from fracas.core.names import name_key, truncate, unknown, value_at
from fracas.core.registry import find_game, game_ids
from fracas.core.spec import Data, as_table
from fracas.core.wording import listed

_OWN_KEYS = ("game", "combatants", "attack")


@dataclass(frozen=True, eq=False)
class Scenario:
    """Some combatants and the attack that one of them makes."""

    opening: Fight
    attack: Attack
    attack_fields: Data
    """This is `[attack]` as it was written, without defaults."""
    place: str = ""
    """Messages name this as the file that it came from."""
    import_warnings: tuple[str, ...] = ()
    survivors: frozenset[str] = frozenset()
    """These combatants open with what an earlier fight has left them, which no sheet and no file holds."""

    @property
    def game(self) -> Game:
        return self.opening.game

    @cached_property
    def warnings(self) -> tuple[str, ...]:
        """A warning that holds for several combatants is given once."""
        names: dict[str, list[str]] = {}
        for each in self.opening.combatants.values():
            for warning in dict.fromkeys(each.sheet.warnings()):
                names.setdefault(warning, []).append(each.name)
        return *self.import_warnings, *(_about(who, warning) for warning, who in names.items())

    def at_single_attack(self) -> Fight:
        """Return the fight as it is just before the attack, when that is made outside a fight."""
        return self.game.prepare_single_attack(self.opening, self.attack)

    def entering(self, sheet: Sheet, side: str) -> Combatant:
        """Return the combatant as it enters a variant of this scenario.

        A survivor keeps its state, except where the new sheet sets another, as a sweep of its wounds does.
        """
        fresh = self.game.set_up_combatant(Combatant(sheet.name, side, sheet))
        if sheet.name not in self.survivors:
            return fresh
        survivor = self.opening.combatants[sheet.name]
        old = lasting_state(self.game.set_up_combatant(Combatant(sheet.name, side, survivor.sheet)))
        kept, new = lasting_state(survivor), lasting_state(fresh)
        return fresh._replace(**{field: _merged(kept[field], old[field], new[field]) for field in kept})

    def with_attack(self, changes: Data) -> "Scenario":
        """The same scenario with some fields of `[attack]` overridden."""
        data = self.to_dict()
        data["attack"] |= self.game.attack.respell(changes)
        return read_scenario(data, self.place, self.import_warnings)

    def to_dict(self) -> dict[str, Any]:
        """Plain data that reads back as this scenario, and needs no other file."""
        combatants = [dict(each.sheet.source) for each in self.opening.combatants.values()]
        setting = self.opening.setting.source
        return {"game": self.game.id, **setting, "combatants": combatants, "attack": dict(self.attack_fields)}

    def __repr__(self) -> str:
        return f"<Scenario of {self.game.title}: {', '.join(self.opening.combatants)}>"

    def __reduce__(self) -> tuple[Any, ...]:
        states = {name: lasting_state(self.opening.combatants[name]) for name in self.survivors}
        return _unpickled, (self.to_dict(), self.place, self.import_warnings, states)


def lasting_state(combatant: Combatant) -> dict[str, Any]:
    """Return the fields of a combatant in which an earlier fight can leave something."""
    return {field: getattr(combatant, field) for field in ("harm", "values", "conditions", "due")}


def _merged(kept: Any, old: Any, new: Any) -> Any:
    """Return what is `kept`, except where a new sheet starts otherwise than the old one."""
    if not isinstance(kept, Tally):
        return kept if new == old else new
    for key in old | new:
        if new[key] != old[key]:
            kept = kept.set(key, new[key])
    return kept


def _unpickled(data: Data, place: str, warnings: tuple[str, ...], states: dict[str, Data]) -> Scenario:
    scenario = read_scenario(data, place, warnings)
    survivors = (scenario.opening.combatants[name]._replace(**state) for name, state in states.items())
    return replace(scenario, opening=scenario.opening.put(*survivors), survivors=frozenset(states))


def read_scenario(data: object, place: str = "", import_warnings: tuple[str, ...] = ()) -> Scenario:
    """Read a scenario that names no other file."""
    with located(place):
        own, rest = _split(data)
        if not isinstance(own.get("game"), str):
            fix = f'Add game = "…", one of: {", ".join(game_ids())}.'
            raise InvalidInput(Message("no game is named.", typed=fix, on_page="It may not be a scenario."))
        game = find_game(own["game"])
        known = [*_OWN_KEYS, *game.setting.model_fields]
        for key in rest:
            if name_key(key) not in map(name_key, known):
                raise unknown("key", key, known)
        setting = game.setting.read(rest)
        game = with_homebrew(game, setting.homebrew)
        combatants = FrozenMap((each.name, each) for each in _combatants(game, own.get("combatants")))
        fight = Fight(game, setting, combatants)
        with located("[attack]"):
            fields = game.attack.respell(own.get("attack") or {})
            attack = game.attack.bind(fight, fields, actor=next(iter(combatants)))
        return Scenario(game.set_up_scene(fight, attack), attack, fields, place, import_warnings)


def read_combatant(game: Game, data: object) -> Combatant:
    sheet = game.read_sheet(data)
    return game.set_up_combatant(Combatant(sheet.name, sheet.side or sheet.name, sheet))


def _split(data: object) -> tuple[dict[str, Any], dict[str, Any]]:
    own: dict[str, Any] = {}
    rest: dict[str, Any] = {}
    for key, value in as_table(data).items():
        if (name := name_key(str(key))) in own:
            raise AmbiguousInput(f'"{name}" is given twice, in two spellings. Keep one.')
        if name in _OWN_KEYS:
            own[name] = value
        elif key != "$schema":
            rest[str(key)] = value
    return own, rest


def _combatants(game: Game, entries: object) -> Iterator[Combatant]:
    if not isinstance(entries, list | tuple) or not entries:
        fix = "Add a [[combatants]] table for each."
        raise InvalidInput(Message("there are no combatants.", typed=fix, on_page="Add one to each side."))
    limits.COMBATANTS.check(len(entries))
    names: set[str] = set()
    sides: dict[str, str] = {}
    for number, entry in enumerate(entries, start=1):
        with located(truncate(value_at(entry, "name") or f"combatant {number}")):
            combatant = read_combatant(game, entry)
            if name_key(combatant.name) in names:
                raise AmbiguousInput("two combatants have this name. Number them.")
        names.add(name_key(combatant.name))
        yield combatant._replace(side=sides.setdefault(name_key(combatant.side), combatant.side))


def _about(names: list[str], warning: str) -> str:
    """Say whom a warning is about, and keep its wording for pages."""
    first, *others = names
    rest = f" The same goes for {listed(others)}." if others else ""
    message = Message(f"{first}: {warning}{rest}")
    message.on_page = f"{first}: {page_text(warning)}{rest}"
    return message
