import csv
import json
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from fracas.cli import long_work

GAMES = ("starwars", "besm", "gurps", "counts")
QUICKLY = {
    ("compare", "gurps"): ("--with", "Club: 6dx10 cr; reach 9; skill 14"),
    ("design", "besm"): ("--turns", 1, "--points", 8),
    ("design", "gurps"): ("--most", 2),
    **{("simulate", game): ("--fights", 10) for game in GAMES},
}
AWKWARD = """
game = "besm"
[[combatants]]
name = "[bold]A[/bold]"
side = "=1+1"
weapons = ['Weapon Level 4 "@SUM(1)"', 'Weapon Level 3 "_$x^$"']
[[combatants]]
name = "<script>"
weapons = ['Weapon Level 4 "-2+3"']
"""


def table(path):
    return list(csv.reader(Path(path).read_text(encoding="utf-8").splitlines()))


def words_in(picture):
    return " ".join(ElementTree.parse(picture).getroot().itertext())


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("command", ["simulate", "compare", "design"])
def test_each_gives_a_table_a_plot_csv_and_json(command, game, run):
    question = (command, game, "--example", *QUICKLY.get((command, game), ()))
    printed = run(*question, "--csv", "out.csv", "--plot", "out.svg")
    result = json.loads(run(*question, "--json").stdout)
    assert printed.returncode == 0
    assert printed.stdout.startswith(result["summary"])
    assert result["summary"][:40] in words_in("out.svg")
    header, first, *_ = table("out.csv")
    if command == "simulate":
        assert first == ["fights", "", "", str(result["fights"]), ""]
    else:
        assert header == list(result["ranking"][0])
        assert first[0] in printed.stdout


@pytest.mark.parametrize(
    ("question", "names"),
    [
        (
            ("simulate", "--fights", 20, "--tactic", "=1+1=spread"),
            ["[bold]A[/bold]", "<script>", "=1+1", "-2+3"],
        ),
        (("compare", "--sweep", "<script>.dcv=3..4"), ["@SUM(1)", "_$x^$"]),
    ],
)
def test_names_stay_text(question, names, run):
    Path("odd.toml").write_text(AWKWARD)
    printed = run(question[0], "odd.toml", *question[1:], "--csv", "out.csv", "--plot", "out.svg")
    cells = {cell for row in table("out.csv") for cell in row}
    for name in names:
        assert name in printed.stdout
        assert name in words_in("out.svg")
        assert (f"'{name}" if name[0] in "=-@" else name) in cells
    assert not [cell for cell in cells if cell.startswith(("=", "-", "@"))]


def test_a_replay_tells_a_fight_that_the_result_points_to(run):
    question = ("simulate", "besm", "--example", "--seed", 4, "--tactic", "nearest", "--json")
    result = json.loads(run(*question, "--fights", 30).stdout)
    longest = next(each["fight"] for each in result["examples"] if each["what"] == "the longest")
    assert json.loads(run(*question, "--replay", longest).stdout)["length"] == max(
        map(int, result["lengths"])
    )


def test_a_catalogue_is_ranked_beside_a_weapon_of_one_s_own(run):
    Path("arms.csv").write_text(
        "Name,Skill,Damage,Crit,Range\nPea,Ranged (Light),1,5,Long\nGun,Gunnery,40,2,Long\n"
    )
    printed = run(
        "compare", "starwars", "--example", "--catalogue", "arms.csv", "--with", "heavy rifle", "--csv", "-"
    )
    assert [row[0] for row in csv.reader(printed.stdout.splitlines())] == [
        "name",
        "Gun",
        "Heavy rifle",
        "Pea",
    ]


def test_naming_only_a_game_lists_what_design_can_be_asked(run):
    assert "--limiters" in run("design", "besm").stdout


def test_the_result_is_printed_even_if_it_cannot_be_saved(run):
    printed = run("simulate", "counts", "--example", "--csv", "no/such/folder.csv")
    assert (printed.returncode, "Combatants" in printed.stdout) == (2, True)
    assert "cannot be written" in printed.stderr


@pytest.mark.parametrize(
    ("question", "complaint"),
    [
        ("design besm --example --pionts 3", 'Did you mean "points"'),
        ("simulate besm --example --replay 1 --csv -", "a replay has no table"),
        ("simulate counts --example --json --csv -", "cannot both be printed"),
        ("simulate besm --example --workers 2 --scheduler x", "not both"),
        ("simulate besm --example --scheduler nonsense://", "--scheduler"),
        ("compare besm --example --choice edge", "--choice"),
    ],
)
def test_a_mistake_gets_a_short_message(question, complaint, run):
    printed = run(*question.split())
    assert printed.returncode == 2
    assert complaint in printed.stderr


def test_a_dask_cluster_gives_the_same_answers(run):
    distributed = pytest.importorskip("distributed")
    questions = (
        "simulate starwars --example skirmish --fights 30",
        "balance besm --example --fights 100",
        "compare besm --example",
        "design counts --example",
    )
    settings = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**settings) as cluster:
        for question in questions:
            before = cluster.scheduler.n_tasks
            there = run(*question.split(), "--json", "--scheduler", cluster.scheduler_address)
            assert json.loads(there.stdout) == json.loads(run(*question.split(), "--json").stdout)
            assert cluster.scheduler.n_tasks > before


def test_a_scheduler_that_does_not_answer_is_reported(run, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(long_work, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        printed = run("simulate", "besm", "--example", "--scheduler", f"127.0.0.1:{silent.getsockname()[1]}")
    assert printed.returncode == 2
    assert "Check that a Dask scheduler is running there" in printed.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal and process groups")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_terminal_shows_progress_and_a_stop_leaves_no_worker_behind(stop):
    screen, terminal = os.openpty()
    question = ["simulate", "besm", "--example", "--fights", "9000000", "--workers", "2", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": terminal}
    with subprocess.Popen(
        [sys.executable, "-m", "fracas", *question], start_new_session=True, **pipes
    ) as child:
        os.close(terminal)
        shown = b""
        while b"of 9,000,000. Ctrl-C" not in shown:
            shown += os.read(screen, 4096)
        # A terminal sends Ctrl-C to the workers too, and `kill` does not.
        (os.killpg if stop == signal.SIGINT else os.kill)(child.pid, stop)
        # The workers hold the pipe, so it closes only once they have all gone.
        printed, _ = child.communicate(timeout=120)
    os.close(screen)
    if stop == signal.SIGINT:
        result = json.loads(printed)
        assert (child.returncode, result["partial"]) == (130, True)
        assert 0 < result["fights"] < 9_000_000
    else:
        assert child.returncode == -stop


def test_balance_prints_suggestions_and_saves_one(run):
    duel = [{"name": name, "pain_limit": 6, "weapons": ["dagger"]} for name in ("Hero", "Ogre")]
    Path("duel.json").write_text(json.dumps({"game": "counts", "combatants": duel}))
    question = ("balance", "duel.json", "--side", "Hero", "--win", "99%")
    printed = run(*question, "--write", "easy.toml", "--csv", "out.csv", "--plot", "out.svg")
    assert "Lower Ogre's Pain limit from 6 to 4." in printed.stdout
    assert "Saved suggestion 1 as easy.toml." in printed.stderr
    assert table("out.csv")[0][:3] == ["number", "changes", "wins"]
    assert run("simulate", "easy.toml").stdout.startswith("Easy for Hero.")
    assert json.loads(run(*question, "--json").stdout)["suggestions"][0]["wins"] == 1
    assert run(*question, "--write", "no/such/folder.toml").returncode == 2
    assert "Ogre flees" in run("simulate", "duel.json", "--morale", "Ogre").stdout
