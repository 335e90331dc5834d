"""Limits far above real play, which keep a typo from exhausting the machine."""

from typing import NamedTuple

from fracas.core.errors import LimitExceeded


class Limit(NamedTuple):
    name: str
    most: int

    def check(self, amount: float) -> None:
        if amount > self.most:
            raise self.exceeded()

    def exceeded(self) -> LimitExceeded:
        return LimitExceeded(f"over the limit on {self.name}, which is {self.most:,}. Use less.")


FILE_BYTES = Limit("bytes in a file", 32 * 2**20)
NESTING = Limit("nesting in a file", 64)
BODY_BYTES = Limit("bytes in an HTTP body", 2 * 2**20)
LINE_LENGTH = Limit("characters in a stat line or a roll", 4_000)
FIGHT_NAME = Limit("characters in a fight's name", 200)
NARRATIVE_DICE = Limit("narrative dice in one roll", 40)
SIX_SIDED_DICE = Limit("six-sided dice in one roll", 200)
COMBATANTS = Limit("combatants in a scenario", 500)
HOMEBREW = Limit("homebrew entries in a scenario", 500)
HOUSE_RULES_FILES = Limit("house-rules files in a scenario", 50)
RANK = Limit("a rank or rating", 1_000)
AMOUNT = Limit("a threshold, distance or other amount", 1_000_000)
REPEATS = Limit("repeated attacks", 100)
SAMPLES = Limit("samples or simulated fights", 10_000_000)
WORK = Limit("work for one exact answer", 3_000_000)
PAGE_WORK = Limit("work for one exact answer on a page", 350_000)
FIGHT_LENGTH = Limit("rounds or Counts in a simulated fight", 10_000)
SWEEP = Limit("values in a sweep", 200)
COMPARISONS = Limit("attacks weighed in one comparison", 20_000)
QUESTION_SECONDS = Limit("seconds for one question to the server", 60)
LONG_WORK_SECONDS = Limit("seconds for the server's simulation, comparison or search", 1_800)
