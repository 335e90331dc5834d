"""Refuses a part of a data trait that no rule would read, so that none is ignored in silence."""

from collections.abc import Iterator
from typing import Any

from fracas.core.data_traits.schema import Period, Recipient
from fracas.core.data_traits.vocabulary import ATTACK, CONDITION, REACTION, Vocabulary
from fracas.core.errors import InvalidInput
from fracas.core.wording import listed

_OF_A_CONDITION = ("each_turn", "outlasts_fight", "words")
_OF_A_USE = ("any_rank", "cost", "per", "planned")
_EFFECTS = ("modifiers", "also", "inflicts", "harm", "each_turn")


def check_parts(row: Any, vocabulary: Vocabulary) -> None:
    given = set(row.model_dump(exclude_defaults=True, exclude={"name", "kind"}))
    given -= {key for key in given if _is_empty(getattr(row, key))}
    checks = (_for_its_kind, _for_its_effects)
    for field, cause in (mistake for check in checks for mistake in check(row, given, vocabulary)):
        raise InvalidInput(cause, field, field=field)


def _is_empty(value: Any) -> bool:
    return hasattr(value, "model_dump") and not value.model_dump(exclude_defaults=True)


def misplaced_parts(vocabulary: Vocabulary, kind: str, use: str | None, per: str | None) -> dict[str, str]:
    """The parts that such a trait cannot have, each with the reason. An editor hides them."""
    found = {}
    allowed = (
        {"inflicts", *vocabulary.kinds[kind].parts} if kind == CONDITION else vocabulary.kinds[kind].parts
    )
    for part in ("inflicts", "price", "use"):
        if part not in allowed:
            others = [name for name, other in vocabulary.kinds.items() if part in other.parts]
            fix = f"Make it a {listed(others, 'or')}, or leave it out." if others else "Leave it out."
            found[part] = f"does nothing on a {kind}. {fix}"
    if kind != CONDITION:
        cause = "is only for a condition. Define one, and name it under `inflicts`."
        found |= dict.fromkeys(_OF_A_CONDITION, cause)
    if not use:
        cause = "is only for a trait that its owner chooses to use. Say when, with `use`."
        found |= dict.fromkeys(_OF_A_USE, cause)
    if not per:
        found["times"] = "needs `per`, to say in what time."
    if use in vocabulary.timings:
        cause = f"a trait that is used as a {use} has none. Put them in a condition that it inflicts."
        found |= dict.fromkeys(("also", "modifiers"), cause)
    else:
        uses = listed(vocabulary.timings, "or")
        found["harm"] = f"is only for a trait that is used by itself. Set `use` to {uses}."
    if use == REACTION:
        found.setdefault(
            "inflicts", f'a reaction inflicts nothing. Set `use` to "{ATTACK}", or leave it out.'
        )
    return found


def _for_its_kind(row: Any, given: set[str], vocabulary: Vocabulary) -> Iterator[tuple[str, str]]:
    for part, cause in misplaced_parts(vocabulary, row.kind, row.use, row.per).items():
        if part in given:
            yield part, cause
    kind = vocabulary.kinds[row.kind]
    for clause in (row, *row.also):
        for name, amount in clause.modifiers or ():
            in_an_attack = row.use in (ATTACK, REACTION)
            if amount is not None and in_an_attack and row.use not in vocabulary.modifiers[name].uses:
                fix = "Leave `use` out, or put it in a condition."
                yield "modifiers", f'`{name}` does nothing with use = "{row.use}". {fix}'
            if amount is not None and name not in kind.modifiers:
                yield (
                    "modifiers",
                    f"a {row.kind} cannot change `{name}`. It can change: {listed(kind.modifiers)}.",
                )
    if row.per is Period.ROUND and not vocabulary.has_rounds:
        yield "per", 'this game has no rounds. Use "encounter".'


def _for_its_effects(row: Any, given: set[str], vocabulary: Vocabulary) -> Iterator[tuple[str, str]]:
    if not given.intersection(_EFFECTS):
        for part in sorted(given.intersection(("when", "use"))):
            yield part, "has nothing to apply. Add `modifiers` or `inflicts`."
    elif row.status:
        yield "status", "is only for a trait that does nothing here. Leave it out."
    if row.kind == CONDITION and "when" in given and "modifiers" not in given:
        yield "when", "tests only a condition's `modifiers`, and it has none."
    if row.kind == CONDITION and row.inflicts and row.inflicts.on not in (None, Recipient.OWNER):
        yield "inflicts", "a condition brings another only to its own holder. Leave `on` out."
    if any(_is_empty(clause.modifiers) or not clause.modifiers for clause in row.also):
        yield "also", "each part needs `modifiers`."
