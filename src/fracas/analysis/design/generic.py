"""For any game: the best of the attacks that it offers its tactics."""

from collections.abc import Sequence

from fracas.analysis.comparison.trials import Bench, Trial
from fracas.analysis.design.goal import NOTHING_YET, Goal, Search
from fracas.analysis.options import choices_against
from fracas.analysis.workers import Workers
from fracas.core.display import Listing
from fracas.core.errors import IllegalAction
from fracas.core.scenario import Scenario


class BestAttack(Goal):
    """Find the target, weapon and manner of attack that do most harm."""

    def search(self, scenario: Scenario, workers: Workers) -> Search:
        trials = [
            Trial(f"{label} at {foe.name}", None, choice)
            for foe in scenario.opening.foes(scenario.attack.attacker)
            for label, choice in choices_against(scenario, foe.name).items()
        ]
        return best_of(scenario, trials, workers, "It covers each attack that the game offers on each foe.")


def best_of(scenario: Scenario, trials: Sequence[Trial], workers: Workers, method: str) -> Search:
    attacker, verdicts = scenario.attack.attacker, workers.map(Bench(scenario).weigh, trials)
    able = [(each.trial, each.measure) for each in verdicts if each.measure]
    if not able:
        if workers.stopped:
            return NOTHING_YET
        raise IllegalAction(verdicts[0].note if verdicts else f"{attacker} has no attack to make.")
    able.sort(key=lambda each: each[1].friendly_harm - each[1].harm)
    rows = tuple(
        (trial.name, its.hit, float(its.harm - its.friendly_harm), its.defeat) for trial, its in able
    )
    return Search(
        f"The best for {attacker} is {rows[0][0]}, with {rows[0][2]:.1f} harm on average.",
        Listing("ranking", "Best first", ("attack", "hit", "net_harm", "defeat"), rows),
        "net_harm",
        {"attack": {key: value for key, value in able[0][0].choice.items() if value is not None}},
        len(verdicts),
        exhaustive=True,
        method=f"{method} Harm to friends counts against.",
    )


GOAL = BestAttack
