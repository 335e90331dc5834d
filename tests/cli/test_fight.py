import json

import pytest

import fracas
from fracas.core.registry import find_game
from tests.service.fights.playing import GAMES, RED_FIRST, YARD, sensible_move


@pytest.fixture
def fight(run, snowballs, tmp_path):
    """Runs a command on a snowball fight that stands at Red's turn."""
    (tmp_path / "yard.json").write_text(json.dumps(YARD))
    initiative = [f"--dice={name}={roll}" for name, roll in RED_FIRST.items()]
    assert "It is Red's turn." in run("fight", "new", "yard.json", "y.fight", *initiative).stdout
    (tmp_path / "yard.json").unlink()
    return lambda command, *more, typed="": run("fight", command, "y.fight", *more, typed=typed)


def data(result):
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def as_toml(value):
    if isinstance(value, dict):
        return f"{{{', '.join(f'{json.dumps(key)} = {as_toml(each)}' for key, each in value.items())}}}"
    return json.dumps(value)


@pytest.mark.parametrize("game", GAMES)
def test_each_games_example_is_played_to_its_end(run, game):
    assert run("new", game, "example.toml").returncode == 0
    assert data(run("fight", "new", "example.toml", "f.fight", "--seed", 3, "--json"))["over"] is False
    for _ in range(150):
        action, fields = sensible_move(fracas.open_fight("f.fight").state)
        result = run("fight", action, "f.fight", *(f"--set={key}={as_toml(v)}" for key, v in fields.items()))
        assert result.returncode == 0, result.stderr
        if "The fight is over" in result.stdout:
            break
    shown = data(run("fight", "show", "f.fight", "--json"))
    assert shown["over"]
    assert any(each["defeated"] for each in shown["combatants"].values())
    assert run("fight", "log", "f.fight", "--markdown").stdout.startswith("# A fight in ")


@pytest.mark.parametrize("game", GAMES)
def test_every_action_is_a_command_with_help_for_its_fields(run, game):
    run("fight", "new", game, "f.fight")
    offered = [each["id"] for each in data(run("fight", "actions", "f.fight", "--json"))["actions"]]
    listing = run("fight", "--help").stdout.replace("-\n", "-")
    for kind in find_game(game).actions:
        assert kind.id in offered
        assert kind.id in "".join(listing.split())
        helped = run("fight", kind.id, "f.fight", "--help").stdout
        assert all(f"--{field.replace('_', '-')} " in helped for field in kind.model_fields)


def test_fields_are_options_or_set(fight):
    assert (
        "Blue misses Green."
        in fight(
            "attack", "--attacker", "blue", "--set", "targets=Green", "--dice", "attack=1", "--overrule"
        ).stdout
    )
    assert "Overruled" in fight("log", "--last", 1).stdout


def test_undo_and_redo_say_what_they_did(fight):
    fight("attack", "--dice", "attack=4")
    assert fight("undo").stdout == "Undone: Red hits Blue for 17 chill.\n"
    assert data(fight("show", "--json"))["combatants"]["Blue"]["harm"] == {"chill": 0}
    assert fight("redo").stdout == "Redone: Red hits Blue for 17 chill.\n"


def test_odds_leave_the_turn_to_be_taken(fight):
    assert data(fight("attack", "--odds", "--json"))["hit"] == 0.5
    assert fight("attack").returncode == 0


def test_asking_goes_on_past_a_bad_answer(fight):
    result = fight("attack", "--ask", typed="9\n5\n")
    assert "cannot come up on a d6" in result.stderr
    assert result.stdout.startswith("Red hits Blue")


def test_an_action_left_waiting_is_answered_later(fight):
    assert data(fight("attack", "--ask", "--json"))["waiting"]["question"]["name"] == "attack"
    assert "Attack: Red rolls d6" in fight("show").stdout
    assert "Attack: Red rolls d6" in fight("answer").stderr
    assert fight("cancel").stdout == "Cancelled: attack.\n"
    fight("attack", "--ask")
    assert fight("answer", "2").stdout.startswith("Red misses Blue.")


def test_initiative_is_asked_for_and_can_be_finished_later(run, snowballs, tmp_path):
    (tmp_path / "yard.json").write_text(json.dumps(YARD))
    assert "Waiting for Blue" in run("fight", "new", "yard.json", "y.fight", "--ask", typed="1\n").stdout
    assert "It is Green's turn." in run("fight", "answer", "y.fight", "--ask", typed="2\n3\n").stdout


def test_a_players_view_leaves_out_the_foes_numbers(fight):
    assert "0/61" in fight("show").stdout
    assert "0/61" not in fight("show", "--player", "Red").stdout
    assert "0/73" not in fight("show", "--screen").stdout


def test_counters_are_listed_on_request(fight):
    fight("set-counter", "--who", "Red", "--key", "mittens", "--to", -2, "--new")
    assert ["Red", "mittens", "-2"] in map(str.split, fight("show", "--counters").stdout.splitlines())


def test_names_come_out_as_typed(fight):
    fight("add-combatant", "--name", "[bold]'; DROP TABLE fight", "--side", "=1+1")
    assert "[bold]'; DROP TABLE fight  =1+1" in fight("show").stdout


def test_a_name_or_a_note_is_not_taken_for_a_list_or_a_number(fight):
    assert fight("add-combatant", "--name", "[bold]", "--side=fort").stdout.startswith("[bold] joins")
    assert fight("attack", "--targets", "[bold]", "--dice", "attack=1").stdout.startswith(
        "Red misses [bold]."
    )
    assert fight("note", "--text=1.50").stdout == "Note: 1.50\n"


def test_a_newcomer_can_come_from_a_file(run, tmp_path):
    run("new", "counts", "gate.toml")
    run("fight", "new", "gate.toml", "f.fight")
    first = next(iter(fracas.load("gate.toml").opening.combatants))
    result = run("fight", "add-combatant", "f.fight", "--from", f"gate.toml#{first}", "--name", "Twin")
    assert "Twin joins the fight." in result.stdout


def test_survivors_go_into_the_next_fight(fight, run, tmp_path):
    fight("attack", "--dice", "attack=6")
    (tmp_path / "next.json").write_text(json.dumps(YARD))
    shown = data(run("fight", "new", "next.json", "n.fight", "--survivors", "y.fight", "--json"))
    assert shown["combatants"]["Blue"]["harm"] == {"chill": 17}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["shwo"], 'Did you mean "show"?'),
        (["stmap"], 'Did you mean "stamp"?'),
        (["attack", "--target", "Blue"], 'Did you mean "targets"?'),
        (["attack", "--targets", "Blue", "--targets", "Green"], "given twice"),
        (["attack", "--attacker", "Blue"], "Blue's attack: It is Red's turn"),
        (["attack", "--attacker", "Blue"], "add --overrule"),
        (["attack", "--revision", "0"], "nothing was done"),
        (["note", "It snows"], "needs the name of a field"),
        (["attack", "--odds", "--dice", "attack=4"], "takes no --dice"),
        (["undo"], "nothing to undo"),
        (["answer", "4"], "no action is waiting"),
    ],
)
def test_a_mistake_gets_a_message_and_no_result(fight, arguments, message):
    result = fight(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr
