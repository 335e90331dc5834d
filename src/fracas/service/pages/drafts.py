"""A scenario while a person is still editing it. It is plain data, and may not be valid yet."""

import re
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from itertools import count
from typing import Any, Self

from fracas.core import limits
from fracas.core.actions import Choices, naming_fields, refusal
from fracas.core.display import WeaponCard
from fracas.core.errors import FracasError, InvalidInput
from fracas.core.fight import Fight
from fracas.core.frozen import FrozenMap
from fracas.core.homebrew import merged_rows
from fracas.core.names import name_key, unchecked_name_key
from fracas.core.registry import find_game
from fracas.core.scenario import Scenario, read_combatant, read_scenario
from fracas.core.spec import Data, Table, reading_with
from fracas.formats.scenario_file import scenario_from_data
from fracas.service.json_values import to_json_value
from fracas.service.pages.homebrew import read_weapon, with_valid_homebrew
from fracas.service.pages.map_views import MapView, map_view
from fracas.service.renaming import naming_only, renamed
from fracas.service.scenarios import example
from fracas.service.statuses import CheckedTrait, traits_of
from fracas.service.text import cell, heading


class Draft:
    """Combatants go by their place in the list, since their names are being typed."""

    def __init__(self, data: Data) -> None:
        rest = deepcopy(dict(data))
        self.game = find_game(str(rest.pop("game", "")))
        combatants, attack = rest.pop("combatants", []), rest.pop("attack", {})
        if not isinstance(combatants, list) or not all(isinstance(t, Mapping) for t in (*combatants, attack)):
            raise InvalidInput("this is not a scenario.")
        limits.COMBATANTS.check(len(combatants))
        self.combatants: list[Table] = [self.game.sheet.respell(each) for each in combatants]
        self.attack: Table = self.game.attack.respell(attack)
        spelling = next((key for key in rest if name_key(key) == "homebrew"), "homebrew")
        homebrew = {"homebrew": rest.pop(spelling, None) or []}
        _require_list(homebrew, "homebrew", Mapping)
        self.set_homebrew(homebrew["homebrew"])
        self.setting: Table = rest
        for table in self.combatants:
            _require_list(table, "weapons", str | Mapping)
        _require_list(self.attack, "targets", str)
        limits.COMBATANTS.check(len(self.attack.get("targets", ())))
        self._names = [str(each.get("name", "")) for each in self.combatants]
        """The last unique name of each combatant. `attack` refers to combatants by these."""
        self._last_weapon_place = 0
        """Where the attack's weapon was in the attacker's list, when that could last be read."""
        self.survivors: dict[str, str] = {}
        """Those who come from an earlier fight, each with the name that it had there."""
        self._last_read: tuple[str, Fight | None] = "", None
        """The text of what `_fight` last read, and its answer."""

    @classmethod
    def of(cls, scenario: Scenario) -> Self:
        """Its attack names the attacker and the targets, and spells all names as their owners do."""
        draft = cls(scenario.to_dict())
        draft.attack |= {"attacker": scenario.attack.attacker}
        if not draft.attack.keys() & set(draft.game.attack.aiming_fields):
            draft.attack["targets"] = []
        for kind in ("combatant", "weapon"):
            for field in draft.attack.keys() & naming_fields(draft.game.attack, kind):
                name = getattr(scenario.attack, field)
                draft.attack[field] = list(name) if isinstance(name, tuple) else name
        return draft

    @classmethod
    def for_example(cls, game: str, name: str = "starter", homebrew: Sequence[Data] = ()) -> Self:
        draft = cls.of(example(game, name))
        draft.add_homebrew(homebrew)
        return draft

    @classmethod
    def for_weapon(cls, game: str, weapon: str | Data, homebrew: Sequence[Data] = ()) -> Self:
        """An ordinary attacker with that weapon, and an ordinary target."""
        starter = cls.for_example(game, homebrew=homebrew)
        found = starter.game
        if not found.quick or "weapon" not in found.quick.model_fields:
            starter.choose_weapon(weapon)
            return starter
        line = weapon if isinstance(weapon, str) else found.weapon_card(weapon).line
        with reading_with(found.registry):
            scene = found.quick.read({"weapon": line}).scenario()
        draft = cls.of(read_scenario({"game": game, **scene, "homebrew": list(homebrew)}))
        # A quick question makes an unstated threshold the largest amount, so nobody would go down.
        usual = starter.combatants[starter.attacker]
        for table in draft.combatants:
            table |= {key: usual[key] for key in usual if table.get(key) == limits.AMOUNT.most}
        return draft

    @classmethod
    def for_combatant(cls, game: str, combatant: Data, homebrew: Sequence[Data] = ()) -> Self:
        """The starter example with this one as its attacker, or as its target if it has no weapon."""
        draft = cls.for_example(game, homebrew=homebrew)
        attacker, target = draft.attacker, draft.target or 0
        if not combatant.get("weapons"):
            draft.replace(target, combatant)
            return draft
        draft.replace(attacker, combatant)
        draft.attack = {}
        scenario = draft.scenario()
        draft = cls.of(scenario)
        if (at := draft.combatants[attacker].get("at")) and refusal(
            scenario.at_single_attack(), scenario.attack
        ):
            draft.combatants[target]["at"] = [at[0] + 1, at[1]]
        return draft

    def to_dict(self) -> Table:
        data = {
            "game": self.game.id,
            **self.setting,
            **({"homebrew": self.homebrew} if self.homebrew else {}),
        }
        data |= {"combatants": self.combatants, "attack": self.attack}
        return deepcopy(data)

    def copy(self) -> Self:
        copy = type(self)(self.to_dict())
        copy._names, copy._last_weapon_place, copy.survivors = (
            list(self._names),
            self._last_weapon_place,
            dict(self.survivors),
        )
        copy._last_read = self._last_read
        return copy

    def restore(self, earlier: "Draft") -> None:
        """Become what a copy is."""
        vars(self).update(vars(earlier.copy()))

    def survivors_standing_in(self, last: Fight) -> dict[str, str]:
        """Leave out any who no longer stands in the last fight, which may have gone on."""
        standing = {each.name for each in last.standing()}
        return {name: former for name, former in self.survivors.items() if former in standing}

    def scenario(self) -> Scenario:
        return scenario_from_data(self.to_dict())

    def map_view(self) -> MapView | None:
        """The map, even while there is nobody to attack. None if the game has none, or a sheet is wrong."""
        fight = self._fight()
        return map_view(self.game.snap_to_map(fight)) if fight else None

    def attack_choices(self, field: str, attack: Data) -> Choices | None:
        """The known answers for a field of the attack, such as the target's hit locations."""
        if not (fight := self._fight()):
            return None
        targets = [] if self.target is None else [self._names[self.target]]
        given = {key: value for key, value in attack.items() if value}
        return self.game.attack.choices(
            fight, field, {"attacker": self._names[self.attacker], "targets": targets, **given}
        )

    def trait_statuses(self, index: int) -> tuple[CheckedTrait, ...]:
        """It raises if that sheet or the setting is wrong."""
        combatant = read_combatant(self.game, self.combatants[index])
        alone = FrozenMap([(combatant.name, combatant)])
        return traits_of(Fight(self.game, self.game.setting.read(self.setting), alone), combatant)

    @property
    def sheets_are_valid(self) -> bool:
        return self._fight() is not None

    def _fight(self) -> Fight | None:
        """The combatants in their setting, before the attack has arranged them."""
        # A form asks once for each of its fields, and to read every sheet each time is slow.
        text = repr((self.combatants, self._names, self.setting, self.homebrew))
        if text != self._last_read[0]:
            self._last_read = text, self._read_fight()
        return self._last_read[1]

    def _read_fight(self) -> Fight | None:
        sides = {index: side for side, members in self.sides().items() for index in members}
        try:
            read = [read_combatant(self.game, table) for table in self.combatants]
            setting = self.game.setting.read(self.setting)
        except FracasError:
            return None
        combatants = FrozenMap((each.name, each._replace(side=sides[n])) for n, each in enumerate(read))
        return Fight(self.game, setting, combatants) if read else None

    # Homebrew

    def set_homebrew(self, rows: Sequence[Data]) -> None:
        """`game` gets those of the rows that can be read."""
        limits.HOMEBREW.check(len(rows))
        self.homebrew: list[Table] = [deepcopy(dict(row)) for row in rows]
        self.game = with_valid_homebrew(self.game, self.homebrew)

    def add_homebrew(self, rows: Sequence[Data]) -> None:
        """They replace any of the same names."""
        self.set_homebrew(merged_rows(self.homebrew, rows))

    # Who is who

    @property
    def names(self) -> list[str]:
        return list(self._names)

    def index(self, name: object) -> int | None:
        return self._names.index(name) if name in self._names else None

    def side(self, index: int) -> str:
        return str(self.combatants[index].get("side") or self._names[index])

    def sides(self) -> dict[str, list[int]]:
        spellings: dict[str, str] = {}
        sides: dict[str, list[int]] = {}
        for index in range(len(self.combatants)):
            side = self.side(index)
            sides.setdefault(spellings.setdefault(name_key(side), side), []).append(index)
        return sides

    def line_up(self) -> str:
        return " against ".join(f"{side} ({len(members)})" for side, members in self.sides().items())

    @property
    def attacker(self) -> int:
        return self.index(self.attack.get("attacker")) or 0

    @property
    def target(self) -> int | None:
        """The first target, or else the first of another side."""
        named = (self.index(name) for name in self.attack.get("targets", ()))
        own = name_key(self.side(self.attacker))
        foes = (index for index in range(len(self.combatants)) if name_key(self.side(index)) != own)
        return next((index for index in (*named, *foes) if index is not None), None)

    def choices(self, kind: str, field: str, attack: Data) -> list[str]:
        """What a field of the attack that names a "combatant" or a "weapon" can be."""
        if kind == "combatant":
            return [name for name in self._names if field != "targets" or name != attack.get("attacker")]
        owner = self._weapon_owner(field, attack)
        return [] if owner is None else self.weapon_names(owner)

    def in_hand(self, field: str, attack: Data) -> str | None:
        """The weapon that a field of the attack stands for while it is left out."""
        owner = self._weapon_owner(field, attack)
        return None if owner is None else self._weapons_of(owner)[1]

    def _weapon_owner(self, field: str, attack: Data) -> int | None:
        target = self.target
        given = {
            "attacker": self._names[self.attacker],
            "targets": () if target is None else (self._names[target],),
            **{key: value for key, value in attack.items() if value},
        }
        return self.index(self.game.attack.model_construct(**given).weapon_owner(field))

    # Weapons

    def weapon_names(self, index: int) -> list[str]:
        """Empty while the combatant cannot be read."""
        return self._weapons_of(index)[0]

    def _weapons_of(self, index: int) -> tuple[list[str], str | None]:
        """The names of its weapons, and that of the one in its hand."""
        try:
            combatant = read_combatant(self.game, self.combatants[index])
            names, held = self.game.weapon_names(combatant), combatant.weapon()
        except FracasError:
            return [], None
        return names, held.name if held else None

    @property
    def weapon(self) -> str | Data | None:
        """The attacker's entry for the weapon that it uses. None for one that all have, such as a fist."""
        weapons, place = self.combatants[self.attacker].get("weapons", ()), self._weapon_place()
        return weapons[place] if place < len(weapons) else None

    def weapon_card(self) -> WeaponCard:
        """With the figures that it has in the attacker's hands."""
        wielder = self.game.read_sheet(self.combatants[self.attacker] | {"weapons": []})
        return read_weapon(self.game, self.weapon or "", wielder)

    def set_weapon(self, weapon: str | Data) -> None:
        """Put this in place of the weapon that the attacker uses."""
        attacker, place = self.combatants[self.attacker], self._weapon_place()
        weapons = list(attacker.get("weapons", ()))
        weapons[place : place + 1] = [weapon]
        self.combatants[self.attacker] = attacker | {"weapons": weapons}
        if "weapon" in self.attack and (names := self.weapon_names(self.attacker)):
            self.attack["weapon"] = names[place]

    def choose_weapon(self, weapon: str | Data) -> None:
        """The same, for another weapon altogether, to which the attack's options may not apply."""
        self.set_weapon(weapon)
        self.simplify_attack()

    def set_attacker(self, attacker: str | None) -> None:
        """Another attacker starts from a plain attack on its first foe."""
        self._keep_only_opening()
        self.attack["attacker"] = attacker or self._names[0]
        if self.target is not None:
            self.attack["targets"] = [self._names[self.target]]

    def apply_design(self, best: Data) -> None:
        """Take what a design found: a `weapon`, fields for the `attack`, or both."""
        if "weapon" in best:
            self.choose_weapon(best["weapon"])
        fields = best.get("attack", {})
        aiming = self.game.attack.aiming_fields
        dropped = aiming if fields.keys() & set(aiming) else ()
        self.attack = {
            key: value for key, value in self.attack.items() if key not in dropped
        } | to_json_value(fields)

    def simplify_attack(self) -> None:
        """Keep only who attacks whom with what, and from how far."""
        attack = self.game.attack
        kept = ("attacker", "weapon", *attack.aiming_fields, *attack.opening_fields)
        self.attack = {key: value for key, value in self.attack.items() if key in kept}

    def _keep_only_opening(self) -> None:
        self.attack = {
            key: value for key, value in self.attack.items() if key in self.game.attack.opening_fields
        }

    def _weapon_place(self) -> int:
        names, held = self._weapons_of(self.attacker)
        if names:
            used = self.attack.get("weapon") or held or names[0]
            carried = len(self.combatants[self.attacker].get("weapons", ()))
            self._last_weapon_place = min([*names, used].index(used), carried)
        return self._last_weapon_place

    # Changes

    def revise(self, index: int, values: Data) -> None:
        """The attack and the other sheets follow a combatant that is renamed."""
        self.combatants[index] = dict(values)
        name = str(values.get("name", "")).strip()
        others = self._names[:index] + self._names[index + 1 :]
        is_free = unchecked_name_key(name) not in map(unchecked_name_key, others)
        if name and name != self._names[index] and is_free:
            self._rename(self._names[index], name)
            self._names[index] = name

    def set_weapons(self, index: int, weapons: list[str | Data]) -> None:
        self.combatants[index] = self.combatants[index] | {"weapons": weapons}
        if index == self.attacker:
            self.attack.pop("weapon", None)
            self.simplify_attack()

    def replace(self, index: int, table: Data) -> None:
        """Put another in its place, on its side and on its spot."""
        kept = {"side": self.side(index), "at": self.combatants[index].get("at")}
        name = self.free_name(str(table["name"]), but=index)
        others = self._names[:index] + self._names[index + 1 :]
        sheet = naming_only(self.game.sheet, self.game.sheet.respell(table), others)
        self.survivors.pop(self._names[index], None)
        self.revise(index, sheet | {"name": name} | _given(kept))
        self.set_weapons(index, self.combatants[index].get("weapons", []))

    def add(self, table: Data, side: str) -> int:
        """It is numbered if its name is taken, and leaves its old spot on the map behind."""
        limits.COMBATANTS.check(len(self.combatants) + 1)
        name = self.free_name(str(table["name"]))
        given = deepcopy({key: value for key, value in table.items() if key != "at"})
        sheet = naming_only(self.game.sheet, self.game.sheet.respell(given), self._names)
        self.combatants.append(sheet | {"name": name, "side": side})
        self._names.append(name)
        return len(self.combatants) - 1

    def remove(self, index: int) -> None:
        if index == self.attacker:
            self._keep_only_opening()
        self._rename(self._names[index], None)
        del self.combatants[index], self._names[index]

    def _rename(self, old: str, new: str | None) -> None:
        self.attack = renamed(self.game.attack, self.attack, old, new)
        self.combatants[:] = [renamed(self.game.sheet, table, old, new) for table in self.combatants]
        if (former := self.survivors.pop(old, None)) and new:
            self.survivors[new] = former

    def free_name(self, name: str, but: int | None = None) -> str:
        """The name, numbered if a combatant other than `but` has it."""
        taken = {name_key(each) for index, each in enumerate(self._names) if index != but}
        stem = re.sub(r" \d+$", "", name)
        numbered = (f"{stem} {number}" for number in count(2))
        return name if name_key(name) not in taken else next(n for n in numbered if name_key(n) not in taken)

    def changes_since(self, earlier: "Draft") -> Iterator[tuple[str, str, str]]:
        """What differs, what it was, and what it is."""
        before, now = dict(earlier._entries()), dict(self._entries())
        for key in {**before, **now}:
            if before.get(key) != now.get(key):
                yield key, cell(before.get(key)), cell(now.get(key))

    def _entries(self) -> Iterator[tuple[str, object]]:
        for key, value in {**self.setting, **self.attack}.items():
            yield from _leaves(heading(key), value)
        for row in self.homebrew:
            yield from _leaves(f"Homebrew {row.get('name', '')}:", row)
        for name, table in zip(self._names, self.combatants, strict=True):
            yield from _leaves(f"{name}:", {key: value for key, value in table.items() if key != "name"})


def _require_list(table: Data, key: str, kind: Any) -> None:
    """A draft indexes these lists, so they must be valid even while the rest is not."""
    given = table.get(key, [])
    if not isinstance(given, list | tuple) or not all(isinstance(each, kind) for each in given):
        raise InvalidInput(f'this is not a scenario: "{key}" is not a list of {key}.')


def _leaves(label: str, value: object) -> Iterator[tuple[str, object]]:
    if isinstance(value, Mapping):
        for key, each in value.items():
            yield from _leaves(f"{label} {str(key).replace('_', ' ')}", each)
    elif isinstance(value, list) and any(isinstance(each, Mapping) for each in value):
        for number, each in enumerate(value, start=1):
            yield from _leaves(f"{label} {number}", each)
    else:
        yield label, value


def _given(table: Data) -> Table:
    return {key: value for key, value in table.items() if value is not None}
