"""A fight at one moment, as plain data. The keys here are the file format."""

from collections.abc import Callable
from typing import Any

from fracas.core.combatant import AgendaEntry, Combatant, Condition, Source, When
from fracas.core.fight import Distances, Fight, Turn
from fracas.core.frozen import FrozenMap, Tally
from fracas.core.game import Game
from fracas.core.homebrew import with_homebrew
from fracas.core.spec import Data, Record, reading_with

Keep = Callable[[Record], object]
"""What to write in place of a sheet or a setting."""
Fetch = Callable[[type[Record], Any], Any]
"""The sheet or setting for what `Keep` wrote."""


def snapshot(fight: Fight, keep: Keep = lambda record: record.source) -> dict[str, Any]:
    """Sheets compare by identity, so this is also the form in which two fights can be equal."""
    distances, turn = fight.distances, fight.turn
    return {
        "setting": keep(fight.setting),
        "combatants": [_combatant_data(each, keep) for each in fight.combatants.values()],
        "distances": {
            "foes": distances.foes,
            "friends": distances.friends,
            "pairs": [[*pair, distance] for pair, distance in distances.pairs.items()],
        },
        "time": fight.time,
        "order": fight.order,
        "turn": {"who": turn.who, "acted": turn.acted, "slots": turn.slots, "waiting": turn.waiting},
    }


def restore(game: Game, data: Data, fetch: Fetch) -> Fight:
    distances, turn = data["distances"], data["turn"]
    pairs = FrozenMap(((one, other), distance) for one, other, distance in distances["pairs"])
    setting = fetch(game.setting, data["setting"])
    game = with_homebrew(game, setting.homebrew)
    with reading_with(game.registry):
        combatants = [_combatant(each, fetch(game.sheet, each["sheet"])) for each in data["combatants"]]
    return Fight(
        game,
        setting,
        FrozenMap((each.name, each) for each in combatants),
        Distances(distances["foes"], distances["friends"], pairs),
        data["time"],
        tuple(data["order"]),
        Turn(turn["who"], turn["acted"], tuple(turn["slots"]), tuple(turn["waiting"])),
    )


def _combatant_data(combatant: Combatant, keep: Keep) -> dict[str, Any]:
    return {
        "name": combatant.name,
        "side": combatant.side,
        "sheet": keep(combatant.sheet),
        "harm": combatant.harm,
        "values": combatant.values,
        "conditions": [
            {"name": each.name, "ends": each.ends, "value": each.value, "detail": each.detail}
            for each in combatant.conditions
        ],
        "due": [
            {
                "when": each.when,
                "kind": each.kind,
                "text": each.text,
                "data": each.data,
                "source": each.source,
            }
            for each in combatant.due
        ],
        "at": combatant.at,
    }


def _combatant(data: Data, sheet: Any) -> Combatant:
    return Combatant(
        data["name"],
        data["side"],
        sheet,
        Tally(data["harm"]),
        Tally(data["values"]),
        tuple(map(_condition, data["conditions"])),
        tuple(map(_entry, data["due"])),
        _frozen(data["at"]),
    )


def _condition(data: Data) -> Condition:
    ends = When(*data["ends"]) if data["ends"] else None
    return Condition(data["name"], ends, data["value"], data["detail"])


def _entry(data: Data) -> AgendaEntry:
    source = Source(*data["source"]) if data["source"] else None
    return AgendaEntry(When(*data["when"]), data["kind"], data["text"], _frozen(data["data"]), source)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value
