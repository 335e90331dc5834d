"""The fields of the Analysis page that choose a number to vary, and its range."""

from collections.abc import Iterable, Iterator

from fracas.core.combatant import Sheet
from fracas.core.errors import InvalidInput
from fracas.core.scenario import Scenario
from fracas.web.forms.control import Control
from fracas.web.forms.field_types import FieldKind, table_type, weapon_table
from fracas.web.forms.scalars import field_label
from fracas.web.parts import heading_case

_STEPS_EACH_WAY = 2


class SweepFields:
    """It offers the numbers of those combatants, of the attack's weapon and of the attack."""

    def __init__(self, scenario: Scenario, names: Iterable[str]) -> None:
        self._scenario = scenario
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
                if field.variants[0].kind is FieldKind.NUMBER or field.variants[0].schema.get("x-numbers"):
                    yield f"{owner}.{key}", f"{heading_case(owner)}: {field_label(key, field)}"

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
