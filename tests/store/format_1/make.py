"""Makes the saved fights of format 1: `python -m tests.store.format_1.make`.

They stand for users' files, so they are never made again: it refuses to overwrite. Copy it for a new format.
"""

import json
from pathlib import Path

import fracas
from tests.service.fights.playing import plain, sensible_move
from tests.store.format_1.scripts import SCRIPTS

FOLDER = Path(__file__).parent
_MOVES = 4


def make(game):
    """A fight under way, with the game master's acts, an undone action and a waiting one."""
    combatants, script = SCRIPTS[game]
    fight = fracas.new_fight({"game": game, "combatants": combatants}, seed=1)
    kinds = set()
    for action, fields, dice in script:
        fight.act(action, fields, dice=dice, overrule=True)
        kinds |= {entry.kind for each in fight.state.combatants.values() for entry in each.due}
    assert not (missing := set(fight.game.due) - kinds), f"{game}: the script brings no {missing}"
    first = combatants[0]["name"]
    fight.act("add-condition", {"who": first, "condition": "inspired", "lasts": 20})
    fight.act("add-combatant", {"like": first, "name": "Latecomer"})
    fight.act("set-field", {"who": first, "key": "notes", "to": ["Owes Latecomer a favor"]})
    for _ in range(_MOVES):
        fight.act(*sensible_move(fight.state))
    while fight.act(*sensible_move(fight.state), ask=True).done:
        pass
    fight.answer(ask=False)
    fight.undo()
    fight.act(*sensible_move(fight.state), ask=True, reroll=True)
    fight.save_as(FOLDER / f"{game}.fight")
    (FOLDER / f"{game}.json").write_text(json.dumps(outline(fight), indent=1) + "\n", encoding="utf-8")


def outline(fight):
    """What must read the same for ever."""
    view = fight.show()
    combatants = {
        each["name"]: {key: each[key] for key in ("harm", "values") if each[key]}
        | {"conditions": [held["name"] for held in each["conditions"]]}
        | {"due": [entry["kind"] for entry in each["due"]]}
        | {"weapons": list(view.combatants[each["name"]].weapons)}
        for each in plain(fight.state)["combatants"]
    }
    return {
        "log": [entry.summary for entry in fight.log().entries],
        "combatants": combatants,
        "waiting": view.waiting.question.name,
    }


if __name__ == "__main__":
    for game in SCRIPTS:
        make(game)
