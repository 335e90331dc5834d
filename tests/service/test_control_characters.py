import json

import fracas
from fracas.cli.output import show_json

NAME = "Red\x1b[31m\x9b\x07"


def test_a_csv_holds_no_terminal_escapes():
    fighters = [{"name": name, "side": name, "weapons": ["spear"]} for name in (NAME, "Blue")]
    written = fracas.simulate(fracas.load({"game": "counts", "combatants": fighters}), fights=2).to_csv()
    assert "Red\ufffd[31m\ufffd\ufffd" in written
    assert written.replace("\r\n", "").isprintable()


def test_printed_json_escapes_every_control_character(capsys):
    show_json(NAME)
    printed = capsys.readouterr().out.strip()
    assert (printed.isprintable(), json.loads(printed)) == (True, NAME)


def test_a_result_at_the_python_prompt_holds_no_terminal_escapes():
    fighters = [{"name": name, "side": name, "weapons": ["spear"]} for name in (NAME, "Blue")]
    shown = repr(fracas.attack(fracas.load({"game": "counts", "combatants": fighters}), seed=1))
    assert "Red\ufffd" in shown
    assert shown.isprintable()
