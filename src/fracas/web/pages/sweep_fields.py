"""The fields of the Analysis page that choose a number to vary, and its range."""

from collections.abc import Iterable, Iterator

from fracas.analysis.comparison.sweep import Sweep
from fracas.core.combatant import Sheet
from fracas.core.errors import InvalidInput
from fracas.core.scenario import Scenario
from fracas.core.spec import Data
from fracas.service.pages.mistakes import mistake_of
from fracas.web.forms.control import Control
from fracas.web.forms.field_types import FieldKind, table_type, weapon_table
from fracas.web.forms.scalars import field_label
from fracas.web.parts import heading_case

_STEPS_EACH_WAY = 2
_MOST_CHECKED = 12
"""With more combatants, trying each one's fields would hold up the page."""


class SweepFields:
    """It offers the numbers of those combatants, of the attack's weapon and of the attack."""

    def __init__(self, scenario: Scenario, names: Iterable[str], weapon: str | Data | None) -> None:
        self._scenario = scenario
        self._weapon = weapon
        options = {"": "Nothing", **dict(self._numbers(names))}
        self._swept = Control("choice", "Vary", "", self._chosen, options=options)
        self._ends = Control("number", "From", 0), Control("number", "To", 10)
        self._chosen("")

    def sweep(self) -> str | None:
        low, high = (end.value for end in self._ends)
        if self._swept.value and None in (low, high):
            raise InvalidInput("say from what and to what it should vary.")
        return f"{self._swept.value}={low}..{high}" if self._swept.value else None

    def _numbers(self, names: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Yield each number as a sweep names it, and as a person would."""
        game = self._scenario.game
        sheet: type[Sheet] = game.sheet
        people = dict.fromkeys(names, table_type(sheet))
        owners = {**people, "weapon": weapon_table(game), "attack": table_type(game.attack)}
        for owner, table in owners.items():
            for key, field in table.fields.items() if table else ():
                first = field.variants[0]
                is_number = first.kind is FieldKind.NUMBER or first.schema.get("x-numbers")
                if is_number and self._can_vary(owner, key):
                    yield f"{owner}.{key}", f"{heading_case(owner)}: {field_label(key, field)}"

    def _can_vary(self, owner: str, key: str) -> bool:
        """A person has no hull, and a stat line has no price, so those are not offered."""
        game, combatants = self._scenario.game, self._scenario.opening.combatants
        if owner == "weapon" and self._weapon:
            return not mistake_of(Sweep("weapon", "", (key,), ()).weapon_at, game, self._weapon, 1)
        if owner not in combatants or len(combatants) > _MOST_CHECKED:
            return True
        sheet = combatants[owner].sheet
        own = getattr(sheet, key, None)
        # Weapons and traits are slow to read, so the value is first tried without them.
        short = {name: value for name, value in sheet.source.items() if not isinstance(value, list | dict)}
        return any(
            not mistake_of(game.read_sheet, {**source, key: value})
            for source in (short, sheet.source)
            for value in ((own + 1, own - 1) if isinstance(own, int) and own > 1 else (2,))
        )

    def _chosen(self, swept: str) -> None:
        for end in self._ends:
            end.visible = bool(swept)


class NarrowSweepFields(SweepFields):
    """Each value costs a whole simulation, so the range starts near the combatant's own number."""

    def _chosen(self, swept: str) -> None:
        super()._chosen(swept)
        owner, _, key = swept.rpartition(".")
        combatant = self._scenario.opening.combatants.get(owner)
        own = getattr(combatant.sheet, key, None) if combatant else None
        own = own if isinstance(own, int) else 0
        low, high = self._ends
        low.set_value(max(min(own, 1), own - _STEPS_EACH_WAY))
        high.set_value(own + _STEPS_EACH_WAY)
