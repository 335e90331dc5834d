"""This search suits any game. It finds the best of the attacks that the game offers to tactics."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from fracas.analysis.comparison.trials import TOO_MUCH_WORK, Trial, TrialRunner
from fracas.analysis.design.counterattack import better_with_prevented
from fracas.analysis.design.goal import NOTHING_YET, Goal, Search
from fracas.analysis.measures import HIT_IS_THE_ROLL, Measure
from fracas.analysis.options import choices_against
from fracas.analysis.workers import Workers
from fracas.core.display import Listing
from fracas.core.errors import IllegalAction
from fracas.core.scenario import Scenario
from fracas.core.wording import listed


class BestAttack(Goal):
    """Find the target, weapon and manner of attack that do most harm."""

    def search(self, scenario: Scenario, workers: Workers) -> Search:
        trials = [
            Trial(f"{label} at {foe.name}", None, choice)
            for foe in scenario.opening.foes(scenario.attack.attacker)
            for label, choice in choices_against(scenario, foe.name).items()
        ]
        return best_of(scenario, trials, workers, "It covers each attack that the game offers on each foe.")


class _Scored(NamedTuple):
    trial: Trial
    measure: Measure
    prevented: float

    @property
    def net_harm(self) -> float:
        return float(self.measure.harm - self.measure.friendly_harm)

    @property
    def worth(self) -> float:
        return self.net_harm + self.prevented


def best_of(
    scenario: Scenario,
    trials: Sequence[Trial],
    workers: Workers,
    method: str,
    harm_prevented: Callable[[Trial, Measure], float] | None = None,
) -> Search:
    """Rank the trials by their exact harm. Any estimate of the harm that they prevent breaks ties."""
    attacker, trial_results = scenario.attack.attacker, workers.map(TrialRunner(scenario).run, trials)
    able = [(each.trial, each.measure) for each in trial_results if each.measure]
    if not able:
        if workers.stopped:
            return NOTHING_YET
        raise IllegalAction(trial_results[0].note if trial_results else f"{attacker} has no attack to make.")
    ranked = sorted(
        (_Scored(*each, harm_prevented(*each) if harm_prevented else 0.0) for each in able),
        key=lambda each: (each.measure.friendly_harm - each.measure.harm, -each.prevented),
    )
    columns: dict[str, list[object]] = {
        "attack": [each.trial.name for each in ranked],
        "hit": [each.measure.hit for each in ranked],
        "net_harm": [each.net_harm for each in ranked],
        "defeat": [each.measure.defeat for each in ranked],
    }
    method += " Harm to friends counts against."
    if any(its.hit != its.target_hit for _, its in able):
        columns["target_hit"] = [each.measure.target_hit for each in ranked]
        method += f" {HIT_IS_THE_ROLL}"
    if simplified := [each for each in trial_results if each.left_out]:
        rules = dict.fromkeys(sentence for each in simplified for sentence in each.left_out)
        method += f" For {listed(each.trial.name for each in simplified)}: {' '.join(rules)}"
    if harm_prevented:
        columns |= {
            "prevented": [each.prevented for each in ranked],
            "worth": [each.worth for each in ranked],
        }
    return Search(
        _summary(attacker, ranked),
        Listing("ranking", "Best first", tuple(columns), tuple(zip(*columns.values(), strict=True))),
        "worth" if ranked[0].prevented and not ranked[0].net_harm else "net_harm",
        {"attack": {key: value for key, value in ranked[0].trial.choice.items() if value is not None}},
        len(trial_results),
        exhaustive=all(each.note != TOO_MUCH_WORK for each in trial_results),
        method=method,
    )


def _summary(attacker: str, ranked: Sequence[_Scored]) -> str:
    best, most_worth = ranked[0], max(ranked, key=lambda each: each.worth)
    if not any(each.measure.harm or each.measure.friendly_harm for each in ranked):
        prevents = f" The best is {best.trial.name}, which prevents about {best.prevented:.1f}."
        return f"No attack by {attacker} does any harm.{prevents if best.prevented else ''}"
    summary = _most_harm(attacker, best.trial, best.measure)
    if round(most_worth.worth, 1) <= round(best.worth, 1):
        return summary
    better = better_with_prevented(
        most_worth.trial.name, most_worth.net_harm, most_worth.prevented, best.worth
    )
    return f"{summary} {better}"


def _most_harm(attacker: str, trial: Trial, best: Measure) -> str:
    if best.harm <= best.friendly_harm:
        return f"No attack by {attacker} does more harm to foes than to friends."
    harm = f"{float(best.harm):.1f} harm" if best.harm >= 0.05 else "under 0.1 harm"
    to_friends = round(float(best.friendly_harm), 1)
    friends = f" to foes and {to_friends:.1f} to friends" if to_friends else ""
    return f"The best for {attacker} is {trial.name}, with {harm}{friends} on average."
