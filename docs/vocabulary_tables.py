"""Rewrites vocabulary.md from the games' own vocabularies."""

from collections.abc import Iterator
from pathlib import Path

from fracas.core.data_traits.vocabulary import FlagTest, NumberTest, Test, Vocabulary, WordTest
from fracas.core.registry import find_game, game_ids

PAGE = Path(__file__).with_name("vocabulary.md")
_GAMES = sorted(game_ids())
_MOST_WORDS_LISTED = 16


def page() -> str:
    lines = [
        "# Homebrew vocabulary",
        "",
        "These are the words that [homebrew](homebrew.md) may use in each game.",
        "`docs/vocabulary_tables.py` writes this page.",
    ]
    for game in map(find_game, _GAMES):
        lines += ["", f"## {game.title}", "", "| Under | Name | Meaning |", "|---|---|---|"]
        lines += [f"| `{part}` | {name} | {text} |" for part, name, text in _rows(game.registry.vocabulary)]
        lines += ["", f"An amount may name {_names(['rank', *game.registry.vocabulary.scores])}."]
    return "\n".join([*lines, ""])


def _rows(vocabulary: Vocabulary) -> Iterator[tuple[str, str, str]]:
    for name, kind in vocabulary.kinds.items():
        some = f" Its modifiers are {_names(kind.modifiers)}." * (
            len(kind.modifiers) < len(vocabulary.modifiers)
        )
        yield "kind", f"`{name}`", kind.help + some
    for name, test in vocabulary.tests.items():
        yield "when", f"`{name}`", test.help + _values(test)
    for part, table in (
        ("modifiers", vocabulary.modifiers),
        ("use", vocabulary.timings),
        ("cost", vocabulary.resources),
    ):
        yield from ((part, f"`{name}`", each.help) for name, each in table.items())
    yield "each_turn`, `harm", _names(vocabulary.tracks), "Harm of that kind. A negative amount heals."
    if vocabulary.price:
        yield "price", "", vocabulary.price


def _values(test: Test) -> str:
    if isinstance(test, FlagTest):
        return " It is true or false."
    if isinstance(test, NumberTest):
        return " It takes `least` and `most`."
    if isinstance(test, WordTest) and 0 < len(test.words) <= _MOST_WORDS_LISTED:
        return f" The words are {_names(test.words)}."
    return ""


def _names(names) -> str:
    return ", ".join(f"`{name}`" for name in names)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
