"""The odds of a scenario's attack, or of any action in a fight."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import sqrt
from typing import Any

from fracas.analysis.odds.exact import exact_odds
from fracas.analysis.odds.results import CombatantOdds, Odds
from fracas.analysis.odds.sampled import sampled_odds
from fracas.analysis.odds.simplified import exact_or_simplified_odds
from fracas.core import limits
from fracas.core.actions import Action, Attack, perform, require_legal
from fracas.core.display import Listing
from fracas.core.enumerator import Enumerator
from fracas.core.errors import located
from fracas.core.explained_chance import Ask, ExplainedChance, Waiting
from fracas.core.fight import Fight
from fracas.core.homebrew import house_rules
from fracas.core.steps import Question, Step
from fracas.service import odds_text, text
from fracas.service.arguments import require_count, seed_or_new
from fracas.service.json_values import to_json_value
from fracas.service.scenarios import ScenarioSource, load
from fracas.service.statuses import CheckedTrait, check_command, not_applied, not_applied_json


@dataclass(frozen=True, repr=False)
class OddsResult:
    fight: Fight
    action: Action
    odds: Odds
    repeat: int = 1
    samples: int | None = None
    """How many tries a sampled answer rests on. None for an exact one."""
    warnings: tuple[str, ...] = ()
    list_command: str = "fracas fight show FIGHT"
    """The command that lists what was not counted."""

    @property
    def hit(self) -> Fraction | None:
        return self.odds.hit

    @property
    def target_hit(self) -> Fraction | None:
        """The chance that an attack hits its first target, after any defense. `hit` is the roll alone."""
        return self.odds.target_hit

    @property
    def down(self) -> Mapping[int, Fraction]:
        """The chance of each number of combatants going down."""
        return self.odds.down

    @cached_property
    def combatants(self) -> Mapping[str, CombatantOdds]:
        """The targets come first, and then all others whom the action can affect."""
        everyone = self.odds.combatants
        targets = self.action.targets if isinstance(self.action, Attack) else ()
        touched = (name for name, each in everyone.items() if each.harm or each.conditions or each.defeated)
        return {name: everyone[name] for name in (*targets, *touched)}

    @property
    def margin(self) -> float:
        """The widest 95% margin of error of any chance here."""
        return 0.98 / sqrt(self.samples) if self.samples else 0.0

    @property
    def summary(self) -> str:
        return odds_text.summary(self)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The working up to the first roll, which is the same however the dice fall."""
        _, chance = until_first_roll(self.fight, self.action, {})
        return tuple(chance.steps)

    @cached_property
    def listings(self) -> tuple[Listing, ...]:
        return tuple(
            self.fight.game.listings(self.fight, self.action) if isinstance(self.action, Attack) else ()
        )

    @property
    def house_rules(self) -> tuple[str, ...]:
        fight, action = self.fight, self.action
        in_series = action.series_rules(fight) if self.repeat > 1 and isinstance(action, Attack) else ()
        return *house_rules(fight), *in_series

    @cached_property
    def not_applied(self) -> tuple[CheckedTrait, ...]:
        return not_applied(self.fight, self.action)

    def is_friend(self, name: str) -> bool:
        combatants, actor = self.fight.combatants, self.action.actor
        return actor is not None and combatants[name].side == combatants[actor].side

    def to_dict(self, exact: bool = False) -> dict[str, Any]:
        combatants = {
            name: {
                "harm": each.harm,
                "conditions": each.conditions,
                "defeated": each.defeated,
                "friend": self.is_friend(name),
            }
            for name, each in self.combatants.items()
        }
        result: dict[str, Any] = to_json_value(
            {
                "game": self.fight.game.id,
                "summary": self.summary,
                "hit": self.hit,
                "target_hit": self.target_hit,
                "combatants": combatants,
                "down": self.down,
                **{key: _fact(chances) for key, chances in self.odds.facts.items()},
                **{listing.key: listing for listing in self.listings},
                **not_applied_json(self.not_applied),
                "house_rules": self.house_rules,
                "repeat": self.repeat,
                "samples": self.samples,
                "margin": self.margin,
                "steps": [step.to_dict() for step in self.steps],
                "warnings": self.warnings,
            },
            exact,
        )
        return result

    def __str__(self) -> str:
        return odds_text.in_full(self)

    def __repr__(self) -> str:
        return f"<OddsResult: {text.printable(self.summary)}>"


def until_first_roll(
    fight: Fight, action: Action, answers: Mapping[str, str]
) -> tuple[Question | None, ExplainedChance]:
    """Return the first roll, if there is one, and the `Chance` that holds what came before it."""
    chance = ExplainedChance("", answers, Ask(rolls=True))
    try:
        perform(fight, action, chance)
    except Waiting as waiting:
        return waiting.question, chance
    return None, chance


def _fact(chances: Mapping[Any, Fraction]) -> object:
    """A number that is certain is given as itself."""
    fact = next(iter(chances))
    if chances[fact] == 1 and not isinstance(fact, tuple):
        return fact
    return [{"value": each, "chance": chance} for each, chance in chances.items()]


def odds(
    scenario: ScenarioSource, *, repeat: int = 1, sample: int | None = None, seed: int = 0
) -> OddsResult:
    """The exact odds of the scenario's attack, made on `repeat` turns in a row.

    Where that is too much work, `sample` gives the number of tries for an estimate.
    """
    scenario = load(scenario)
    repeat = require_count("repeat", repeat, limits.REPEATS)
    fight, attack = scenario.at_single_attack(), scenario.attack
    with located(scenario.place):
        require_legal(fight, attack)
        if sample is None:
            found = exact_or_simplified_odds(fight, attack, repeat)
        else:
            sample = require_count("sample", sample, limits.SAMPLES)
            found = sampled_odds(fight, attack, repeat, sample, seed_or_new(seed))
    return OddsResult(fight, attack, found, repeat, sample, scenario.warnings, check_command(scenario))


def action_odds(fight: Fight, action: Action) -> OddsResult:
    """The exact odds of an action in a fight, legal or not."""
    return OddsResult(fight, action, exact_or_simplified_odds(fight, action))


def page_odds(fight: Fight, action: Action) -> OddsResult:
    """The same for a page, which gives up sooner."""
    return OddsResult(fight, action, exact_odds(fight, action, enumerator=Enumerator(limits.PAGE_WORK.most)))
