"""A data trait in a sentence, for one whose author wrote none."""

from collections.abc import Callable, Iterator
from math import inf

from fracas.core.data_traits.definition import Among, Between, Definition, Formulas, Is, Requirements
from fracas.core.wording import as_words, listed


def default_summary(definition: Definition) -> str:
    sentences = [f"{each[0].upper()}{each[1:]}." for each in _parts(definition)]
    return " ".join(sentences) or "The game master decides what it does."


def amounts_text(formulas: Formulas, word: Callable[[str], str] = as_words) -> str:
    return listed(f"{formula} {word(name)}" for name, formula in formulas.items())


def _parts(definition: Definition) -> Iterator[str]:
    unit = definition.vocabulary.unit
    if definition.use:
        cost = f" for {amounts_text(definition.cost, unit)}" if definition.cost else ""
        often = f", at most {definition.times} in each {definition.per}" if definition.per else ""
        yield f"its owner may use it ({definition.use}){cost}{often}"
    for when, modifiers in definition.clauses:
        if modifiers:
            yield f"it adds {amounts_text(modifiers)}{_when_text(definition, when)}"
    if inflicts := definition.inflicts:
        lasts = f", lasting {inflicts.lasts}" if inflicts.lasts else ""
        tests = _when_text(definition, definition.when)
        yield f'it gives the {inflicts.on} the condition "{as_words(inflicts.condition)}"{lasts}{tests}'
    if definition.harm:
        yield f"it does {amounts_text(definition.harm, unit)}"
    if definition.each_turn:
        yield f"its holder takes {amounts_text(definition.each_turn, unit)} each turn"


def _when_text(definition: Definition, when: Requirements) -> str:
    names = {test: as_words(name) for name, test in definition.vocabulary.tests.items()}
    tests = [f"{names[test]}: {_requirement_text(requirement)}" for test, requirement in when.items()]
    return f" ({'; '.join(tests)})" if tests else ""


def _requirement_text(requirement: Among | Between | Is) -> str:
    match requirement:
        case Among(wanted, barred):
            words = (listed(sorted(wanted), "or"), *(f"not {word}" for word in sorted(barred)))
            return as_words(", ".join(filter(None, words)))
        case Between(least, most):
            return f"{least:g} or more" if most == inf else f"{least:g} to {most:g}"
    return "yes" if requirement.flag else "no"
