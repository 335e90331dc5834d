import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import fracas

GAMES = ("starwars", "besm", "gurps", "counts")
NAMES = ["[bold]", "<script>", "=1+1", "$x^$ {0}"]


@pytest.mark.parametrize("game", GAMES)
def test_a_new_scenario_attacks_and_gives_odds(run, game):
    assert run("new", game, "first.toml").returncode == 0
    assert json.loads(run("odds", "first.toml", "--exact", "--json").stdout) == fracas.odds(
        "first.toml"
    ).to_dict(exact=True)
    attack = run("attack", "first.toml", "--seed", 7, "--plot", "attack.png")
    assert attack.stdout.splitlines()[0] == fracas.attack("first.toml", seed=7).summary
    assert Path("attack.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("game", GAMES)
def test_the_schema_takes_every_example(run, game):
    from jsonschema_rs import validator_for

    validator = validator_for(json.loads(run("new", game, "--schema").stdout))
    for name in fracas.example(game).game.examples():
        validator.validate(fracas.example(game, name).to_dict())
    assert not validator.is_valid({"game": game, "combatants": [{"name": ["not", "text"]}]})


def test_new_does_not_overwrite(run):
    Path("mine.toml").write_text("precious")
    assert (run("new", "besm", "mine.toml").returncode, Path("mine.toml").read_text()) == (2, "precious")


def test_ask_says_which_dice_and_asks_again_after_impossible_ones(run):
    result = run("attack", "besm", "--example", "--ask", "--json", typed="13\n1 1\n6 6\n")
    assert "Pilot rolls 2d6" in result.stderr
    assert '"13" cannot come up' in result.stderr
    attack = json.loads(result.stdout)
    assert attack["hit"] is False
    assert [step["values"]["result"] for step in attack["steps"] if step["kind"] == "entered"] == [
        "1 1",
        "6 6",
    ]


def test_set_overrides_the_attack(run):
    result = run("odds", "counts", "--example", "--set", "effort=3", "--set", "Shift=0", "--json")
    assert json.loads(result.stdout)["counts"] == 3


def test_the_bar_chart_has_a_row_for_each_amount(run):
    rows = [line.split() for line in run("odds", "starwars", "--example").stdout.splitlines() if "█" in line]
    assert (rows[0][0], *rows[0][-2:]) == ("0", "42.1%", "100%")  # 7765 in 18432


@pytest.mark.parametrize("game", ["starwars", "gurps"])
@pytest.mark.parametrize("name", NAMES)
def test_a_name_comes_out_as_typed(run, game, name):
    scenario = fracas.example(game).to_dict()
    scenario["combatants"][1]["name"] = name
    scenario["attack"].pop("targets", None)
    Path("odd.json").write_text(json.dumps(scenario))
    assert name in run("attack", "odd.json", "--seed", 1).stdout
    assert name in run("odds", "odd.json", "--plot", "odd.svg").stdout
    assert name in "".join(ElementTree.parse("odd.svg").getroot().itertext())


def test_a_name_cannot_drive_the_terminal(run):
    scenario = fracas.example("counts").to_dict()
    scenario["combatants"][0]["name"] = "\x1b]0;gotcha\x07"
    Path("odd.json").write_text(json.dumps(scenario))
    assert "\x1b" not in run("attack", "odd.json").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["odds", "missing.toml"], "missing.toml"),
        (["odd"], 'Did you mean "odds"?'),
        (["odds", "besm"], "--weapon"),
        (["odds", "besm", "--example", "startr"], 'Did you mean "starter"?'),
        (["odds", "besm", "--example", "--repeat", "0"], "repeat: should be a whole number from 1 up"),
        (["odds", "besm", "--example", "--plot", "odds.gif"], ".png or .svg"),
        (["simulate", "no-such-file.toml", "--plot", "odds.gif"], ".png or .svg"),
        (["odds", "besm", "--example", "--plot", "nowhere/odds.png"], "cannot be written"),
        (["odds", "besm", "--example", "--set", "edge"], 'needs a name, then "="'),
        (["odds", "besm", "--example", "--set", "egde=1"], 'Did you mean "edge"?'),
        (["attack", "besm", "--example", "--dice", "atack=7"], 'Did you mean "attack"?'),
        (["attack", "besm", "--example", "--dice", "defence:Ony=7"], 'Did you mean "Oni"?'),
        (["attack", "besm", "--example", "--ask"], "input ended"),
        (["rules", "starwars", "peirce"], 'Did you mean "Pierce"?'),
        (["odds", "--example", "besm"], "name the scenario or the game first"),
        (["odds", "bsem", "--example"], 'Did you mean "besm"?'),
        (["odds", "besm", "--example", "--edge", "1"], "--set edge=VALUE"),
        (["odds", "besm", "--example", "--body", "9"], "Change a combatant in a scenario file"),
        (["simulate", "besm", "--example", "--fight", "3"], "Did you mean --fights?"),
        (["import", "any.csv", "--toml", "--json"], "Give --toml or --json"),
        (["weapon", "dnd", "sword"], "Choose from: "),
    ],
)
def test_a_mistake_is_a_message_and_status_2(run, arguments, message):
    result = run(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_file_named_for_a_game_is_said_to_be_in_the_way(run):
    run("new", "besm", "besm")
    assert run("odds", "besm").returncode == 0
    assert "besm: is a file" in run("odds", "besm", "--example").stderr


@pytest.mark.parametrize("words", [["help", "new"], ["new", "-h"], ["new", "--help"]])
def test_help_however_it_is_asked_for(run, words):
    result = run(*words)
    assert (result.returncode, result.stdout.splitlines()[0]) == (
        0,
        "Usage: fracas new [OPTIONS] GAME [FILE]",
    )


def test_no_command_has_its_summary_cut_short(run):
    assert "..." not in run("help").stdout.partition("Commands:")[2]


def test_help_has_the_options_of_the_game_that_is_named(run):
    assert "--pool" in run("odds", "starwars", "--help").stdout
    assert "--pool" not in run("odds", "missing.toml", "--help").stdout
    run("new", "besm", "duel.toml")
    assert "--enhancements" in run("design", "duel.toml", "--help").stdout
    assert run("design", "missing.toml", "--help").returncode == 0


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_a_message():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "fracas", "new", "counts"]
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr) == (1, "stopped: No space left on device.\n")


def test_the_sentence_leaves_a_trace_of_harm_to_the_tables(run):
    quick = ["odds", "starwars", "--pool", "yygpp", "--weapon", "Damage 9; Critical 3"]
    sentence, _, tables = run(*quick).stdout.partition("\n")
    assert "strain" not in sentence
    assert "Strain to Target" in tables
    # Only a double success gets through: one face in eight, less what four Difficulty dice cancel.
    graze = run("odds", "starwars", "--pool", "gpppp", "--weapon", "Damage 3", "--soak", 4)
    assert "averages under 0.1 wounds." in graze.stdout


def test_a_quick_question_loads_one_game_and_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "fracas", "odds", "starwars", "--example"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "fracas.games.starwars." in imported
    for heavy in ("matplotlib", "fastapi", "nicegui", "dask", "fracas.games.besm"):
        assert heavy not in imported
