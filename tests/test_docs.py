"""The README and the docs run as tests."""

import doctest
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import fracas
from docs import trait_tables, vocabulary_tables
from fracas.core import limits
from fracas.core.registry import find_game, game_ids

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def each_of(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


def blocks(page):
    return re.findall(
        r"(?ms)^```(toml|json|csv|python|console|pycon)\n(.*?)^```$", page.read_text(encoding="utf-8")
    )


def check_session(session, run):
    for command, shown in re.findall(r"(?m)^\$ fracas ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", session):
        arguments = shlex.split(command.replace("\\\n", " "), comments=True)
        saved_as = arguments[-1] if arguments[-2:-1] == [">"] else None
        result = run(*(arguments[:-2] if saved_as else arguments))
        assert result.returncode == 0, f"{command}: {result.stderr}"
        if saved_as:
            Path(saved_as).write_text(result.stdout, encoding="utf-8")
        output = " ".join((result.stdout + result.stderr).split())
        for line in shown.splitlines():
            assert line.strip() == "..." or " ".join(line.split()) in output, f"{command}:\n{result.stdout}"


@pytest.fixture
def new_traits():
    """Runs a file that the docs add to a game, and takes its traits out again after the test."""
    registries = [find_game(game).registry for game in game_ids()]
    before = [set(registry.all()) for registry in registries]
    yield lambda code: exec(code, {"__name__": __name__})
    for registry, own in zip(registries, before, strict=True):
        for trait in set(registry.all()) - own:
            registry.remove(trait)


@each_of([page for page in PAGES if blocks(page)])
def test_the_examples_work(page, run, new_traits):
    names = {}
    for language, code in blocks(page):
        if language == "python" and code.startswith("# src/"):
            new_traits(code)
        elif named := re.match(r"# (\S+\.\w+)\n", code):
            Path(named[1]).write_text(code if language == "toml" else code[named.end() :], encoding="utf-8")
        if language == "toml" and re.search(r"(?m)^game =", code) and not re.search(r"\bfrom =", code):
            fracas.load(tomllib.loads(code))
        elif language == "console":
            check_session(code, run)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), 0)
            report = []
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
            assert not runner.run(test, out=report.append, clear_globs=False).failed, "".join(report)
            names = test.globs


def test_the_traits_of_the_guide_load_as_files_of_their_games(tmp_path):
    """It takes a new process to show a circle of imports, since this one has imported the games."""
    program = ["from fracas.core.registry import find_game"]
    for _, code in blocks(ROOT / "docs" / "extending.md"):
        if found := re.match(r"# src/fracas/games/(\w+)/traits/(\w+)\.py", code):
            game, name = found.groups()
            (tmp_path / game).mkdir(exist_ok=True)
            (tmp_path / game / f"{name}.py").write_text(code, encoding="utf-8")
            program += [
                f"import fracas.games.{game}.traits as traits",
                f"traits.__path__.append({str(tmp_path / game)!r})",
                f"known = find_game({game!r}).registry.all()",
                f"print(*(each.name for each in known if each.__module__.endswith('.{name}')))",
            ]
    result = subprocess.run([sys.executable, "-c", "\n".join(program)], capture_output=True, text=True)
    assert result.stdout.split() == ["Fireproof", "Rust", "rusted"], result.stderr


@each_of(PAGES)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@each_of(trait_tables.PAGES)
def test_the_trait_table_is_up_to_date(page):
    assert page.read_text(encoding="utf-8") == trait_tables.with_table(page), (
        "run: python docs/trait_tables.py"
    )


def test_the_vocabulary_is_up_to_date():
    written = vocabulary_tables.PAGE.read_text(encoding="utf-8")
    assert written == vocabulary_tables.page(), "run: python docs/vocabulary_tables.py"


def test_every_limit_is_in_the_docs():
    page = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8").lower()
    for limit in vars(limits).values():
        if isinstance(limit, limits.Limit):
            assert f"| {limit.name.lower()} | {limit.most:,}" in page
