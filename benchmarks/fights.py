"""What an action costs as a saved fight grows.

The Count game's skirmish is grown by `next`, and opened afresh from its file for each of 50 attacks and
their undos, as a command does. The figure is processor time, the least of five runs.
"""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import fracas
from benchmarks.measure import Figure, seconds

_ACTIONS = 50


def _grown(entries: int, path: Path) -> Path:
    fight = fracas.new_fight(fracas.example("counts", "skirmish"), seed=1)
    for _ in range(entries - 1):
        fight.act("next")
    fight.save_as(path)
    return path


def _action_seconds(path: Path) -> float:
    def work() -> None:
        for _ in range(_ACTIONS):
            fracas.open_fight(path).act("attack", overrule=True)
            fracas.open_fight(path).undo()

    return seconds(work, before=lambda: None) / _ACTIONS


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        short, long = (_grown(entries, Path(folder, f"{entries}.fight")) for entries in (100, 10_000))
        small, large = _action_seconds(short), _action_seconds(long)
        megabytes = long.stat().st_size / 1e6
    yield Figure(
        f"An attack and its undo in a fight of 10,000 entries ({megabytes:.0f} MB), against one of 100",
        f"{large / small:.2f} times ({large * 1e3:.1f} ms, {small * 1e3:.1f} ms)",
        "at most 2 times",
        large <= 2 * small,
    )
