"""A sweep tries one field of a scenario at several values: `Hunter.soak=0..10`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, Literal

from fracas.analysis.variants import rebuilt
from fracas.core import limits
from fracas.core.combatant import Sheet
from fracas.core.errors import InvalidInput
from fracas.core.game import Game
from fracas.core.names import clean_text, match, name_key, truncate, unknown
from fracas.core.scenario import Scenario
from fracas.core.spec import Data
from fracas.core.traits import TraitUse
from fracas.core.wording import as_words, possessive

Value = int | float | str | bool

_NUMBER = r"[+-]?[0-9]{1,9}(?:\.[0-9]{1,6})?"
_RANGE = re.compile(rf"({_NUMBER}) ?(?:\.\.\.?|to) ?({_NUMBER})(?: ?(?::|step|by) ?({_NUMBER}))?")


@dataclass(frozen=True)
class Sweep:
    part: Literal["attack", "weapon", "combatant", "setting"]
    who: str
    """This names the combatant, if the field is a combatant's."""
    path: tuple[str, ...]
    values: tuple[Value, ...]

    @property
    def label(self) -> str:
        owner = {"combatant": f"{possessive(self.who)} ", "weapon": "the weapon's "}.get(self.part, "")
        return owner + as_words(" ".join(self.path))

    def scenario_at(self, scenario: Scenario, value: Value) -> Scenario:
        """Return the scenario with the value set, if the field belongs to a combatant or to the setting."""
        fields, opening = scenario.attack_fields, scenario.opening
        if self.part == "combatant":
            sheet = self._sheet_at(scenario, value)
            if self.who in scenario.survivors:
                # Only a change of sheet replaces a survivor's wounds, so the sheet's own value must be one.
                other = next(each for each in self.values if each != value)
                before = opening.combatants[self.who]._replace(sheet=self._sheet_at(scenario, other))
                scenario = replace(scenario, opening=opening.put(before))
            return rebuilt(scenario, fields, sheet)
        if self.part == "setting":
            setting = opening.setting.read(_with_value_at(opening.setting.source, self.path, value))
            return rebuilt(scenario, fields, setting=setting)
        return scenario

    def _sheet_at(self, scenario: Scenario, value: Value) -> Sheet:
        source = scenario.opening.combatants[self.who].sheet.source
        sheet: Sheet = scenario.game.read_sheet(_with_value_at(source, self.path, value))
        return sheet

    def choice_at(self, choice: Data, written: Data, value: Value) -> Data:
        """Return the choice with the value set, if the field belongs to the attack."""
        if self.part != "attack":
            return choice
        return {**choice, self.path[0]: _with_value_at({**written, **choice}, self.path, value)[self.path[0]]}

    def weapon_at(self, game: Game, weapon: str | Data, value: Value) -> str | Data:
        """Set a trait's rank, a key of the weapon's table or a number in its stat line.

        Rank 0 removes a trait.
        """
        card, name = game.weapon_card(weapon), self.path[0]
        trait = next(
            (each for each in game.traits if each.fits_weapon and name_key(each.name) == name_key(name)), None
        )
        if trait and trait.legal_ranks and type(value) is int:
            others = [use for use in card.traits if use.name != trait.name]
            old = next((use for use in card.traits if use.name == trait.name), TraitUse(trait.name))
            return game.refit(weapon, [*others, old._replace(rank=value)] if value else others)
        if isinstance(weapon, Mapping):
            changed: Data = _with_value_at(weapon, self.path, value)
            return changed
        found = re.search(rf"\b{re.escape(name)}:? \+?([0-9]+)", card.line, re.IGNORECASE)
        if not found:
            raise InvalidInput(f'"{card.line}" has no number called "{truncate(name)}". Write it as a table.')
        return f"{card.line[: found.start(1)]}{value}{card.line[found.end(1) :]}"


def read_sweep(scenario: Scenario, written: str) -> Sweep:
    name, equals, values = clean_text(str(written)).rpartition("=")
    if not (equals and name.strip() and values.strip()):
        raise InvalidInput(
            f'"{truncate(written)}" needs a field and its values, as in soak=0..10 or aim=0,1,2.'
        )
    sweep = _locate(scenario, name.strip(), _values(values.strip()))
    if sweep.who in scenario.survivors and len(sweep.values) == 1:
        raise InvalidInput(f"{sweep.who} comes from an earlier fight, so its sweep needs two values or more.")
    return sweep


def _locate(scenario: Scenario, name: str, values: tuple[Value, ...]) -> Sweep:
    """A field with no owner named is the attack's, or else the target's."""
    game, words = scenario.game, [word.strip() for word in name.split(".")]
    attack, sheet = game.attack.model_fields, game.sheet.model_fields
    target = next(iter(scenario.attack.targets), scenario.attack.attacker)
    people = {"attacker": scenario.attack.attacker, "target": target}
    people |= {name_key(clean_text(each)): each for each in scenario.opening.combatants}
    for split in range(len(words) - 1, 0, -1):
        if who := people.get(name_key(".".join(words[:split]))):
            field = match("field", words[split], [key for key in sheet if key not in ("name", "side")])
            return Sweep("combatant", who, (field, *words[split + 1 :]), values)
    head, *rest = words
    if rest and name_key(head) == "weapon":
        return Sweep("weapon", "", tuple(rest), values)
    if rest and name_key(head) == "attack":
        return Sweep("attack", "", (match("field", rest[0], attack), *rest[1:]), values)
    if name_key(head) in map(name_key, attack):
        return Sweep("attack", "", (match("field", head, attack), *rest), values)
    if name_key(head) in map(name_key, sheet):
        return _locate(scenario, f"{target}.{name}", values)
    if name_key(head) in map(name_key, game.setting.model_fields):
        return Sweep("setting", "", tuple(words), values)
    owners = [*scenario.opening.combatants, "attacker", "target", "attack", "weapon", "rules"]
    raise unknown("combatant or part", head, owners) if rest else unknown("field", head, [*attack, *sheet])


def _values(written: str) -> tuple[Value, ...]:
    if found := _RANGE.fullmatch(written):
        first, last, step = (Decimal(number or 1) for number in found.groups())
        if not step:
            raise InvalidInput("a step of 0 gets nowhere. Leave it out, or give another.")
        step = abs(step) if last >= first else -abs(step)
        count = int((last - first) / step) + 1
        limits.SWEEP.check(count)
        return tuple(_value(f"{(first + index * step).normalize():f}") for index in range(count))
    if dashed := re.fullmatch(r"(\d+) *(?:-|to) *(\d+)", written):
        raise InvalidInput(f"write a range with two dots: {dashed[1]}..{dashed[2]}")
    values = tuple(dict.fromkeys(_value(word.strip()) for word in written.split(",") if word.strip()))
    if not values:
        raise InvalidInput("there are no values. Give a range such as 0..10, or a list such as 0,1,2.")
    limits.SWEEP.check(len(values))
    return values


def _value(word: str) -> Value:
    if re.fullmatch(_NUMBER, word):
        return float(word) if "." in word else int(word)
    return {"true": True, "false": False}.get(word.lower(), word)


def _with_value_at(data: Any, path: Sequence[str], value: Value) -> Any:
    """Return a copy with the value at that path. A list's items are numbered from 1."""
    if not path:
        return value
    limits.NESTING.check(len(path))
    step, rest = path[0], path[1:]
    if isinstance(data, list | tuple):
        if step.isdecimal() and 0 <= (index := int(step) - 1) < len(data):
            return [*data[:index], _with_value_at(data[index], rest, value), *data[index + 1 :]]
        raise InvalidInput(
            f'"{truncate(step)}" is no item of that list. Give a number from 1 to {len(data)}.'
        )
    if not isinstance(data, Mapping):
        raise InvalidInput(f'"{truncate(data)}" has no part called "{truncate(step)}". Write it as a table.')
    key = next((key for key in data if name_key(str(key)) == name_key(step)), step)
    return {**data, key: _with_value_at(data.get(key, {}), rest, value)}
