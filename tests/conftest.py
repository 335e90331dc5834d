import gc
import io
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from fracas.core import registry

pytest.register_assert_rewrite("fracas.testing")

ROOT = Path(__file__).parent.parent


def pytest_collection_finish():
    # Thousands of tests and the games' caches last for the whole run, and each collection would walk them.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


@pytest.fixture(scope="session")
def real_data():
    """Other people's game files, which cannot ship with Fracas."""
    folder = Path(os.environ.get("FRACAS_REAL_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("needs third-party game files, which we may not ship: point FRACAS_REAL_DATA at them")
    return folder


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs the command line in this process, in an empty folder: run("odds", "x.toml", typed="4\\n")."""
    from fracas.cli import main

    monkeypatch.chdir(tmp_path)

    def run(*arguments, typed=""):
        monkeypatch.setattr(sys, "argv", ["fracas", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as stopped:
            main()
        output = capsys.readouterr()
        return subprocess.CompletedProcess(arguments, stopped.value.code, output.out, output.err)

    return run


@pytest.fixture
def snowballs(monkeypatch, tmp_path_factory):
    """Makes the tiny game in `fifth_game/package` look installed, here and in child processes."""
    package = ROOT / "tests" / "fifth_game" / "package"
    points = tomllib.loads((package / "pyproject.toml").read_text())["project"]["entry-points"]
    site = tmp_path_factory.mktemp("site")
    (record := site / "snowballs-1.0.dist-info").mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: snowballs\nVersion: 1.0\n")
    sections = (f"[{group}]\nsnowballs = {names['snowballs']}\n" for group, names in points.items())
    (record / "entry_points.txt").write_text("".join(sections))
    for folder in (package, site):
        monkeypatch.syspath_prepend(folder)
        monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    registry.entry_points_of.cache_clear()
    yield
    registry.entry_points_of.cache_clear()
