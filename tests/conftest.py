import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

pytest.register_assert_rewrite("fracas.testing")

ROOT = Path(__file__).parent.parent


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
