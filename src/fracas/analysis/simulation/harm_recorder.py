"""Rolls a simulated fight's dice, and records the harm that each weapon does."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from fracas.core.chance import RandomChance
from fracas.core.combatant import Combatant, Source
from fracas.core.fight import Fight


class HarmSource(NamedTuple):
    """It says whose weapon did harm, on which track, and whether the victim was on the same side."""

    who: str
    weapon: str
    track: str
    friendly: bool


class HarmRecorder(RandomChance):
    def __init__(self, generator: Random) -> None:
        super().__init__(generator)
        self.records: list[tuple[Source, Combatant, Combatant]] = []
        """Each has a weapon, and a combatant before and after that weapon changed its harm."""
        self.last_round: tuple[Fight, int] | None = None
        """These are the fight and the number of records, as they were when the last round ended."""

    def round_ends(self, fight: Fight) -> None:
        self.last_round = fight, len(self.records)

    def credit(self, source: Source, before: Combatant, after: Combatant) -> None:
        if after.harm is not before.harm:
            self.records.append((source, before, after))

    def harm_by_source(self, sides: Mapping[str, str]) -> dict[tuple[str, str, str, bool], int]:
        """The keys have the fields of `HarmSource`. They are plain tuples, which are quicker to make."""
        harm: dict[tuple[str, str, str, bool], int] = {}
        for (who, weapon), before, after in self.records:
            for track, taken in after.harm.items():
                if (more := taken - before.harm[track]) > 0:
                    source = who, weapon, track, sides[who] == after.side
                    harm[source] = harm.get(source, 0) + more
        return harm
