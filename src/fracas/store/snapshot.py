"""Converts a fight at one moment to plain data and back.

The keys and the order of the lists here are the file format. Each is written out, so that renaming or moving
a field of the core cannot change a file.
"""

from collections.abc import Callable, Sequence
from typing import Any

from fracas.core.combatant import AgendaEntry, Combatant, Condition, Source, When
from fracas.core.fight import Distances, Fight, TurnState
from fracas.core.frozen import FrozenMap, Tally
from fracas.core.game import Game
from fracas.core.homebrew import with_homebrew
from fracas.core.spec import Data, Record, reading_with

WriteRecord = Callable[[Record], object]
"""It returns what to write in place of a sheet or a setting."""
ReadRecord = Callable[[type[Record], Any], Any]
"""It returns the sheet or setting for what `WriteRecord` wrote."""


def _source(record: Record) -> Data:
    return record.source


def snapshot(fight: Fight, write_record: WriteRecord = _source) -> dict[str, Any]:
    """Sheets compare by identity, so this is also the form in which two fights can be equal."""
    distances, turn = fight.distances, fight.turn
    return {
        "setting": write_record(fight.setting),
        "combatants": [combatant_data(each, write_record) for each in fight.combatants.values()],
        "distances": {
            "foes": distances.foes,
            "friends": distances.friends,
            "pairs": [[*pair, distance] for pair, distance in distances.pairs.items()],
        },
        "time": fight.time,
        "order": fight.order,
        "turn": {"who": turn.who, "acted": turn.acted, "slots": turn.slots, "waiting": turn.waiting},
    }


def restore(game: Game, data: Data, read_record: ReadRecord) -> Fight:
    distances, turn = data["distances"], data["turn"]
    pairs = FrozenMap(((one, other), distance) for one, other, distance in distances["pairs"])
    setting = read_record(game.setting, data["setting"])
    game = with_homebrew(game, setting.homebrew)
    with reading_with(game.registry):
        combatants = [
            restore_combatant(each, read_record(game.sheet, each["sheet"])) for each in data["combatants"]
        ]
    return Fight(
        game=game,
        setting=setting,
        combatants=FrozenMap((each.name, each) for each in combatants),
        distances=Distances(foes=distances["foes"], friends=distances["friends"], pairs=pairs),
        time=data["time"],
        order=tuple(data["order"]),
        turn=TurnState(
            who=turn["who"], acted=turn["acted"], slots=tuple(turn["slots"]), waiting=tuple(turn["waiting"])
        ),
    )


def combatant_data(combatant: Combatant, write_record: WriteRecord = _source) -> dict[str, Any]:
    return {
        "name": combatant.name,
        "side": combatant.side,
        "sheet": write_record(combatant.sheet),
        "harm": combatant.harm,
        "values": combatant.values,
        "conditions": [
            {"name": each.name, "ends": _when_data(each.ends), "value": each.value, "detail": each.detail}
            for each in combatant.conditions
        ],
        "due": [
            {
                "when": _when_data(each.when),
                "kind": each.kind,
                "text": each.text,
                "data": each.data,
                "source": each.source and (each.source.who, each.source.weapon),
            }
            for each in combatant.due
        ],
        "at": combatant.at,
    }


def _when_data(when: When | None) -> tuple[int, int] | None:
    return when and (when.time, when.phase)


def restore_combatant(data: Data, sheet: Any) -> Combatant:
    return Combatant(
        name=data["name"],
        side=data["side"],
        sheet=sheet,
        harm=Tally(data["harm"]),
        values=Tally(data["values"]),
        conditions=tuple(map(_condition, data["conditions"])),
        due=tuple(map(_entry, data["due"])),
        at=_as_tuples(data["at"]),
    )


def _condition(data: Data) -> Condition:
    ends = _when(data["ends"]) if data["ends"] else None
    return Condition(name=data["name"], ends=ends, value=data["value"], detail=data["detail"])


def _entry(data: Data) -> AgendaEntry:
    source = data["source"]
    return AgendaEntry(
        when=_when(data["when"]),
        kind=data["kind"],
        text=data["text"],
        data=_as_tuples(data["data"]),
        source=Source(who=source[0], weapon=source[1]) if source else None,
    )


def _when(data: Sequence[int]) -> When:
    return When(time=data[0], phase=data[1])


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list | tuple) else value
