"""The words that a game's homebrew may use, for looking up."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from fracas.core.data_traits.amounts import RANK
from fracas.core.data_traits.vocabulary import ATTACK, REACTION, FlagTest, NumberTest, Test, WordTest
from fracas.core.game import Game
from fracas.core.wording import listed
from fracas.service import text

_HEADINGS = {
    "kind": "Values of kind",
    "when": "Keys of when",
    "modifiers": "Keys of modifiers",
    "use": "Values of use",
    "cost": "Keys of cost",
    "harm": "Keys of harm and each_turn",
    "amount": "Names in an amount",
    "price": "The meaning of price",
}


@dataclass(frozen=True)
class VocabularyWord:
    part: str
    """The key of a `[[homebrew]]` table that takes it, or "amount"."""
    name: str
    help: str


def vocabulary_of(game: Game) -> Iterator[VocabularyWord]:
    if (words := game.registry.vocabulary) is None:
        return
    uses = {ATTACK: "Its owner chooses to use it on an attack.", REACTION: "Its owner uses it when attacked."}
    parts = {
        "kind": {
            name: f"{each.help} {_changes(each.modifiers, words.modifiers)}"
            for name, each in words.kinds.items()
        },
        "when": {name: f"{each.help} {_takes(each)}" for name, each in words.tests.items()},
        "modifiers": {name: each.help for name, each in words.modifiers.items()},
        "use": uses | {name: each.help for name, each in words.timings.items()},
        "cost": {name: each.help for name, each in words.resources.items()},
        "harm": dict.fromkeys(words.tracks, "A negative amount heals."),
        "amount": {RANK: "The trait's rank."} | dict.fromkeys(words.scores, ""),
        "price": {"price": words.price} if words.price else {},
    }
    for part, helps in parts.items():
        yield from (VocabularyWord(part, name, meaning.strip()) for name, meaning in helps.items())


def vocabulary_text(title: str, words: Sequence[VocabularyWord]) -> str:
    if not words:
        return f"{title} takes no homebrew."
    blocks = (_block(part, list(group)) for part, group in groupby(words, lambda word: word.part))
    return text.paragraphs(f"Homebrew in {title} may use these words.", *blocks)


def _block(part: str, words: Sequence[VocabularyWord]) -> str:
    rows = [(word.name, word.help) for word in words if word.help]
    if scores := [word.name for word in words if not word.help]:
        rows.append(("Its owner's scores", ", ".join(scores)))
    return text.lines(_HEADINGS[part], text.labelled(rows))


def _changes(allowed: Collection[str], every: Collection[str]) -> str:
    return f"Its modifiers: {listed(allowed) or 'none'}." if len(allowed) < len(every) else ""


def _takes(test: Test) -> str:
    if isinstance(test, FlagTest):
        return "It is true or false."
    if isinstance(test, NumberTest):
        return "It is a table with least, most or both."
    return f"One or more of: {', '.join(test.words)}." if isinstance(test, WordTest) and test.words else ""
