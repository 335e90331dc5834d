"""Reads rows of data, and makes a trait's class from each."""

from collections.abc import Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from math import inf
from typing import Any

from fracas.core.conditions import ConditionTrait
from fracas.core.data_traits.amounts import RANK, Formula, read_formula
from fracas.core.data_traits.definition import Among, Between, Clause, Definition, Infliction, Is
from fracas.core.data_traits.mistakes import check_parts
from fracas.core.data_traits.schema import Bounds, Recipient, row_model
from fracas.core.data_traits.summary import default_summary
from fracas.core.data_traits.vocabulary import CONDITION, ConditionTest, Test, Vocabulary, WordTest
from fracas.core.errors import AmbiguousInput, InvalidInput, in_field, located
from fracas.core.names import match, name_key, truncate
from fracas.core.spec import Spec
from fracas.core.traits import ANY_RANK, UNRANKED, Status, Trait


def read_traits(
    rows: Sequence[object], vocabulary: Vocabulary, known: Sequence[type[Trait]]
) -> list[type[Trait]]:
    """A class for each row. One that has the name of a `known` trait takes that trait's spelling of it."""
    model, written = row_model(vocabulary), []
    for number, row in enumerate(rows, start=1):
        name = row.get("name") if isinstance(row, Mapping) else None
        with located(f'"{truncate(name)}"' if name else f"entry {number}"):
            written.append(model.read(row))
    _refuse_twins(written)
    reader = _Reader(vocabulary, known, written)
    traits = [reader.trait(row) for row in written]
    _refuse_circles([*known, *traits])
    return traits


def _refuse_twins(rows: Sequence[Any]) -> None:
    seen: set[tuple[bool, str]] = set()
    for row in rows:
        for key in {(row.kind == CONDITION, name_key(name)) for name in (row.name, *row.spellings)}:
            if key in seen:
                raise AmbiguousInput("two entries have this name or spelling. Keep one.", f'"{row.name}"')
            seen.add(key)


def _refuse_circles(traits: Sequence[type[Trait]]) -> None:
    brings = {
        each.name: [each.definition.inflicts.condition]
        for each in traits
        if issubclass(each, ConditionTrait) and each.definition and each.definition.inflicts
    }
    try:
        TopologicalSorter(brings).prepare()
    except CycleError as error:
        circle = ", which brings ".join(reversed(error.args[1]))
        raise InvalidInput(f"conditions go round in a circle: {circle}. Take one `inflicts` away.") from None


class _Reader:
    def __init__(self, vocabulary: Vocabulary, known: Sequence[type[Trait]], rows: Sequence[Any]) -> None:
        self._vocabulary = vocabulary
        self._known = {
            (each.kind == CONDITION, name_key(name)): each
            for each in known
            for name in (each.name, *vars(each).get("spellings", ()))
        }
        self._conditions = [each.name for each in known if issubclass(each, ConditionTrait)]
        self._conditions += [self._name(row) for row in rows if row.kind == CONDITION]

    def trait(self, row: Any) -> type[Trait]:
        with located(f'"{row.name}"'):
            check_parts(row, self._vocabulary)
            definition = self._definition(row)
        kind, replaced = self._vocabulary.kinds[row.kind], self._replaced(row)
        base = kind.priced_base if definition.price is not None and kind.priced_base else kind.base
        ranked = kind.always_ranked or any(each.name == RANK for each in _formulas(definition))
        attributes = {
            "__doc__": row.summary or default_summary(definition),
            "registry": None,
            "name": definition.name,
            "spellings": (*row.spellings, *(replaced.spellings if replaced else ())),
            "legal_ranks": range(1, row.ranks + 1) if row.ranks else ANY_RANK if ranked else UNRANKED,
            "definition": definition,
            "status": _status(row, definition),
            "not_applied": row.not_applied,
        }
        if row.kind == CONDITION:
            attributes |= self._of_a_condition(row, definition)
        return type("DataTrait", (base,), attributes)

    def _of_a_condition(self, row: Any, definition: Definition) -> dict[str, object]:
        modifiers = (
            self._vocabulary.modifiers[name] for each in definition.clauses for name in each.modifiers
        )
        matters = bool(definition.each_turn) or any(each.matters_to_target for each in modifiers)
        return {"words": row.words, "outlasts_fight": row.outlasts_fight, "matters_to_target": matters}

    def _replaced(self, row: Any) -> type[Trait] | None:
        return self._known.get((row.kind == CONDITION, name_key(row.name)))

    def _name(self, row: Any) -> str:
        replaced = self._replaced(row)
        return replaced.name if replaced else str(row.name)

    def _definition(self, row: Any) -> Definition:
        clauses = [self._clause(row)]
        for number, clause in enumerate(row.also, start=1):
            with located(f"also #{number}"):
                clauses.append(self._clause(clause))
        return Definition(
            name=self._name(row),
            vocabulary=self._vocabulary,
            clauses=tuple(clauses),
            price=getattr(row, "price", None),
            inflicts=self._infliction(row) if row.inflicts else None,
            use=row.use and str(row.use),
            cost=self._table(row, "cost"),
            per=row.per,
            times=self._formula(row, "times"),
            any_rank=row.any_rank,
            planned=row.planned,
            harm=self._table(row, "harm"),
            each_turn=self._table(row, "each_turn"),
        )

    def _clause(self, clause: Any) -> Clause:
        when = {}
        for name, given in clause.when or ():
            if given not in (None, ()):
                with in_field("when"), located(name):
                    test = self._vocabulary.tests[name]
                    when[test] = self._requirement(test, given)
        return Clause(when, self._table(clause, "modifiers"))

    def _requirement(self, test: Test, given: bool | Bounds | tuple[str, ...]) -> Among | Between | Is:
        if isinstance(given, bool):
            return Is(given)
        if isinstance(given, Bounds):
            between = Between(given.least or 0, inf if given.most is None else given.most)
            if between.least > between.most:
                raise InvalidInput("`least` is more than `most`, so it never holds. Swap them.")
            return between
        barred = [word for word in given if word.lower().startswith("not ")]
        return Among(
            frozenset(self._word(test, word) for word in given if word not in barred),
            frozenset(self._word(test, word[len("not ") :]) for word in barred),
        )

    def _word(self, test: Test, word: str) -> str:
        if isinstance(test, ConditionTest):
            return match(CONDITION, word, self._conditions)
        assert isinstance(test, WordTest)
        if test.spell:
            return test.spell(word)
        return match("value", word, test.words) if test.words else name_key(word)

    def _infliction(self, row: Any) -> Infliction:
        given = row.inflicts
        by_itself = row.kind == CONDITION or row.use in self._vocabulary.timings
        with in_field("inflicts"):
            lasts = None if given.lasts is None else self._formula(given, "lasts")
            if lasts and lasts.times < 1:
                raise InvalidInput("must be at least 1. Leave it out for a condition with no end.", "lasts")
            return Infliction(
                match(CONDITION, given.condition, self._conditions),
                lasts,
                self._formula(given, "value"),
                given.on or (Recipient.OWNER if by_itself else Recipient.TARGET),
            )

    def _table(self, row: Spec, key: str) -> dict[str, Formula]:
        table = getattr(row, key, None)
        with in_field(key):
            return {name: self._formula(table, name) for name, given in table or () if given is not None}

    def _formula(self, table: object, key: str) -> Formula:
        with located(key):
            return read_formula(getattr(table, key), self._vocabulary.scores)


def _formulas(definition: Definition) -> Iterator[Formula]:
    tables = (definition.cost, definition.harm, definition.each_turn)
    for table in (*tables, *(clause.modifiers for clause in definition.clauses)):
        yield from table.values()
    yield definition.times
    if definition.inflicts:
        yield from filter(None, (definition.inflicts.lasts, definition.inflicts.value))


def _status(row: Any, definition: Definition) -> Status:
    modifies = any(clause.modifiers for clause in definition.clauses)
    if not (modifies or definition.inflicts or definition.harm or definition.each_turn):
        return Status(row.status or Status.REMINDER)
    return Status.PARTIAL if row.not_applied else Status.APPLIED
