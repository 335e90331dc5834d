"""This search suits any game. It finds the best of the attacks that the game offers to tactics."""

from collections.abc import Sequence
from dataclasses import replace

from fracas.analysis.comparison.trials import TOO_MUCH_WORK, Trial, TrialRunner
from fracas.analysis.design.goal import NOTHING_YET, Goal, Search
from fracas.analysis.measures import HIT_IS_THE_ROLL, Measure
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
    attacker, trial_results = scenario.attack.attacker, workers.map(TrialRunner(scenario).run, trials)
    able = [(each.trial, each.measure) for each in trial_results if each.measure]
    if not able:
        if workers.stopped:
            return NOTHING_YET
        raise IllegalAction(trial_results[0].note if trial_results else f"{attacker} has no attack to make.")
    able.sort(key=lambda each: each[1].friendly_harm - each[1].harm)
    rows = tuple(
        (trial.name, its.hit, float(its.harm - its.friendly_harm), its.defeat) for trial, its in able
    )
    ranking = Listing("ranking", "Best first", ("attack", "hit", "net_harm", "defeat"), rows)
    harms = any(its.harm or its.friendly_harm for _, its in able)
    method += " Harm to friends counts against."
    if any(its.hit != its.target_hit for _, its in able):
        widened = tuple((*row, its.target_hit) for row, (_, its) in zip(rows, able, strict=True))
        ranking = replace(ranking, columns=(*ranking.columns, "target_hit"), rows=widened)
        method += f" {HIT_IS_THE_ROLL}"
    return Search(
        _summary(attacker, *able[0]) if harms else f"No attack by {attacker} does any harm.",
        ranking,
        "net_harm",
        {"attack": {key: value for key, value in able[0][0].choice.items() if value is not None}},
        len(trial_results),
        exhaustive=all(each.note != TOO_MUCH_WORK for each in trial_results),
        method=method,
    )


def _summary(attacker: str, trial: Trial, best: Measure) -> str:
    if best.harm <= best.friendly_harm:
        return f"No attack by {attacker} does more harm to foes than to friends."
    harm = f"{float(best.harm):.1f} harm" if best.harm >= 0.05 else "under 0.1 harm"
    friends = f" to foes and {float(best.friendly_harm):.1f} to friends" if best.friendly_harm else ""
    return f"The best for {attacker} is {trial.name}, with {harm}{friends} on average."
