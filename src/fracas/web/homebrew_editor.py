"""The form for one homebrew trait. It is made from the model that reads a scenario's homebrew."""

from collections.abc import Callable, Collection, Sequence
from copy import deepcopy
from typing import Any

from fracas.core.combatant import Sheet
from fracas.core.data_traits.amounts import RANK
from fracas.core.data_traits.mistakes import misplaced_parts
from fracas.core.data_traits.schema import Period, row_model
from fracas.core.data_traits.vocabulary import ConditionTest, Vocabulary
from fracas.core.errors import FracasError
from fracas.core.game import Game
from fracas.core.homebrew import row_key, row_value
from fracas.core.spec import Data
from fracas.core.wording import as_words
from fracas.service.pages.homebrew import row_mistake
from fracas.web.forms.editors import TableEditor
from fracas.web.forms.field_types import FieldType, table_type
from fracas.web.forms.scalars import as_offered
from fracas.web.messages import worded
from fracas.web.parts import box, notice

_SHOWN_FIRST = (
    "name",
    "kind",
    "use",
    "per",
    "times",
    "price",
    "modifiers",
    "when",
    "inflicts",
    "each_turn",
    "harm",
    "cost",
)
_DECIDING = ("kind", "use", "per")
"""The fields that decide which others a trait can have."""
_LABELS = {
    "ranks": "Highest rank",
    "spellings": "Other names",
    "also": "More modifiers",
    "each_turn": "Harm each turn",
    "not_applied": "Left to the game master",
    "planned": "Used in odds and simulations",
    "any_rank": "Can be used at a lower rank",
    "outlasts_fight": "Outlasts the fight",
}


class HomebrewEditor:
    """Shows only the parts that the chosen kind allows, and any that have a value.

    With `kind`, the kind is fixed. `others` are the other rows, by default the game's homebrew conditions.
    """

    def __init__(
        self,
        game: Game,
        values: Data,
        on_change: Callable[[dict[str, Any]], Any] = lambda values: None,
        *,
        kind: str | None = None,
        hidden: Collection[str] = (),
        others: Sequence[Data] | None = None,
    ) -> None:
        assert game.registry.vocabulary
        self._game, self._vocabulary = game, game.registry.vocabulary
        self._on_change = on_change
        self._hidden = {*hidden, *(["kind"] if kind else [])}
        self._others = others
        with box("stack tight homebrew-editor"):
            self._frame, self._mistake = box(), box()
        if not kind and not row_value(values, "kind"):
            kind = next(iter(self._vocabulary.kinds))
        self._draw({**values, "kind": kind} if kind else values)

    @property
    def values(self) -> dict[str, Any]:
        return dict(self._table.values)

    def check(self) -> bool:
        """Whether the trait can be read. If it cannot, the mistake is marked."""
        mistake = row_mistake(self._game, self.values, self._other_rows())
        self.mark(mistake)
        return mistake is None

    def mark(self, error: FracasError | None) -> None:
        """Show a mistake at its field, or under the form if it has none."""
        with self._mistake.clear():
            if not self._table.mark(error, within="homebrew") and error:
                notice(worded(error), "bad")

    def _other_rows(self) -> Sequence[Data]:
        if self._others is not None:
            return self._others
        rows = ({"name": trait.name, "kind": trait.kind} for trait in self._game.registry.homebrew)
        return [row for row in rows if row_key(row) != row_key(self.values)]

    def _draw(self, values: Data) -> None:
        vocabulary = self._vocabulary
        self._drawn_for = [row_value(values, key) for key in _DECIDING]
        kind, use, per = self._drawn_for
        kind, use = as_offered(kind, vocabulary.kinds), as_offered(use, ("reaction", *vocabulary.timings))
        misplaced = misplaced_parts(vocabulary, kind, use, per) if kind in vocabulary.kinds else {}
        in_use = {as_offered(key, misplaced) for key in values}
        homebrew = (row_value(row, "name") for row in self._others or () if row_key(row)[0])
        conditions = list(dict.fromkeys([*homebrew, *map(as_words, self._game.conditions)]))
        row_type = _row_type(self._game, vocabulary, kind, conditions)
        hidden = self._hidden | (misplaced.keys() - in_use)
        with self._frame.clear():
            self._table: TableEditor = TableEditor(row_type, values, self._changed, _SHOWN_FIRST, hidden)
            self._table.labels = _LABELS
            self._table.draw()

    def _changed(self) -> None:
        if [row_value(self.values, key) for key in _DECIDING] != self._drawn_for:
            self._draw(self.values)
        # A name is often typed last, and its lack is no mistake until then.
        if "name" in self.values:
            self.check()
        else:
            self.mark(None)
        self._on_change(self.values)


def _row_type(game: Game, vocabulary: Vocabulary, kind: str, conditions: list[str]) -> FieldType:
    """The row's schema with only this kind's modifiers, and with the words that each field knows."""
    whole = table_type(row_model(vocabulary))
    schema: Any = deepcopy(whole.schema)
    tables: Any = deepcopy(whole.definitions)
    fields = schema["properties"]
    schema["properties"] = {key: fields[key] for key in (*_SHOWN_FIRST, *fields) if key in fields}
    if chosen := vocabulary.kinds.get(kind):
        fields["kind"]["description"] = chosen.help
        modifiers = tables["Modifiers"]["properties"]
        tables["Modifiers"]["properties"] = {
            key: modifiers[key] for key in modifiers if key in chosen.modifiers
        }
    if not vocabulary.has_rounds:
        tables["Period"]["enum"].remove(Period.ROUND)
    for name, test in vocabulary.tests.items():
        if isinstance(test, ConditionTest):
            tables["When"]["properties"][name]["items"]["examples"] = conditions
    inflicts = tables["Inflicts"]["properties"]
    inflicts["condition"]["examples"] = conditions
    amounts = [inflicts["lasts"], inflicts["value"], fields["times"]]
    sheet: type[Sheet] = game.sheet
    sheet_fields = table_type(sheet).fields
    for table in tables.keys() & {"Modifiers", "Cost", "Harm"}:
        for key, amount in tables[table]["properties"].items():
            amounts.append(amount)
            if key in sheet_fields and key.upper() == (title := sheet_fields[key].title(key)):
                amount["title"] = title
    for amount in amounts:
        amount["examples"] = [RANK, f"2 * {RANK}", f"-{RANK}", *map(as_words, vocabulary.scores)]
    return FieldType(schema, tables)
