"""Code outside `games/` names no game. Only help and the API's examples may, to show what to type."""

import ast
import re
from pathlib import Path

import pytest

import fracas
from fracas.core.registry import find_game

SOURCE = Path(fracas.__file__).parent
GAMES = [find_game(each.parent.name) for each in SOURCE.glob("games/*/game.py")]
# "counts" is an everyday word, so it names a game only where it is the whole of a string.
IDS = {game.id for game in GAMES}
NAMES = re.compile("|".join([*(IDS - {"counts"}), *(game.title for game in GAMES)]), re.IGNORECASE)


def mentions(code):
    return [word for word in words_in(ast.parse(code)) if word in IDS or NAMES.search(word)]


def words_in(node):
    match node:
        case ast.Expr(ast.Constant()) | ast.keyword("examples"):
            return
        case ast.Dict([ast.Constant("examples")]):
            return
        case ast.Constant(str(text)):
            yield text
        case ast.Name(name) | ast.Attribute(attr=name) | ast.FunctionDef(name) | ast.ClassDef(name):
            yield f"{name}:"
    for child in ast.iter_child_nodes(node):
        yield from words_in(child)


def test_shared_code_names_no_game():
    files = [each for each in SOURCE.rglob("*.py") if SOURCE / "games" not in each.parents]
    found = {str(each.relative_to(SOURCE)): mentions(each.read_text("utf-8")) for each in files}
    assert not {file: words for file, words in found.items() if words}


@pytest.mark.parametrize(
    "code", ['game.id == "counts"', 'print(f"{x} in Star Wars")', "def read_gurps(): pass", "rules.BESM_COST"]
)
def test_a_mention_is_found(code):
    assert mentions(code)
