"""What `fracas design` finds in this game."""

from collections.abc import Sequence
from functools import partial

from fracas.analysis.design.goal import NOTHING_YET, Goal, Search
from fracas.analysis.odds.exact import exact_odds
from fracas.analysis.variants import rebuilt, wielding
from fracas.analysis.workers import Workers
from fracas.core.display import Listing
from fracas.core.scenario import Scenario
from fracas.core.spec import Rank


class ColdestSnowball(Goal):
    """Find the snowball that does most chill."""

    ice: Rank = 2
    """The most ranks of Icy to try."""

    def search(self, scenario: Scenario, workers: Workers) -> Search:
        lines = ["Slushy", *(f"Icy {rank}" for rank in range(1, self.ice + 1))]
        rows = sorted(workers.map(partial(with_chill, scenario), lines), key=lambda row: -row[1])
        if not rows:
            return NOTHING_YET
        best, chill = rows[0]
        return Search(
            summary=f"The coldest is {best}, with {chill:.1f} chill on average.",
            ranking=Listing("ranking", "Coldest first", ("snowball", "chill"), tuple(rows)),
            score="chill",
            best={"weapon": best},
            tried=len(rows),
            exhaustive=len(rows) == len(lines),
            method="It tries each packing alone, and counts only the chill of the hit itself.",
        )


def with_chill(scenario: Scenario, lines: Sequence[str]) -> list[tuple[str, float]]:
    """Each snowball, with the average chill that it gives the target."""
    rows = []
    for line in lines:
        trial = rebuilt(scenario, scenario.attack_fields, wielding(scenario, line))
        target = exact_odds(trial.at_single_attack(), trial.attack).combatants[trial.attack.targets[0]]
        rows.append((line, float(sum(chill * chance for chill, chance in target.harm["chill"].items()))))
    return rows
