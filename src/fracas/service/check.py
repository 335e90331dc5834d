"""What Fracas will and will not count in a scenario."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from fracas.core.actions import Attack, refusal
from fracas.core.errors import FracasError, page_text
from fracas.core.fight import Fight
from fracas.core.homebrew import house_rules
from fracas.core.scenario import Scenario
from fracas.core.traits import Status
from fracas.core.wording import counted, listed
from fracas.service import text
from fracas.service.scenarios import ScenarioSource, load
from fracas.service.statuses import CheckedTrait, explained, traits_of

_STATUS_WORDS = {
    Status.APPLIED: "applied",
    Status.INCLUDED: "already in the sheet's figures",
    Status.PARTIAL: "applied in part",
    Status.REMINDER: "left to the game master",
    Status.NO_EFFECT: "with no effect on a fight",
}


@dataclass(frozen=True, repr=False)
class CheckResult:
    scenario: Scenario
    traits: tuple[CheckedTrait, ...]
    warnings: tuple[str, ...]

    @property
    def house_rules(self) -> tuple[str, ...]:
        return house_rules(self.scenario.opening)

    @property
    def summary(self) -> str:
        if not self.traits:
            return "Nobody in this scenario has a trait."
        counts = Counter(each.status for each in self.traits)
        parts = (f"{counts[status]} {words}" for status, words in _STATUS_WORDS.items() if counts[status])
        return f"{counted(len(self.traits), 'trait')}: {listed(parts)}."

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.scenario.game.id,
            "summary": self.summary,
            "traits": [each.to_dict() for each in self.traits],
            "house_rules": list(self.house_rules),
            "warnings": list(self.warnings),
        }

    def __str__(self) -> str:
        sheets = (
            f"{who}\n{text.labelled(explained(sorted(traits, key=lambda each: not each.not_applied)))}"
            for who, traits in groupby(self.traits, lambda each: each.who)
        )
        return text.paragraphs(self.summary, *sheets, "\n".join(self.house_rules))

    def __repr__(self) -> str:
        return f"<CheckResult: {self.summary}>"


def check(scenario: ScenarioSource) -> CheckResult:
    """List every trait with its status, and warn of anyone who cannot attack."""
    scenario = load(scenario)
    fight = scenario.opening
    traits = tuple(each for combatant in fight.combatants.values() for each in traits_of(fight, combatant))
    return CheckResult(scenario, traits, (*scenario.warnings, *_attack_warnings(scenario)))


def _attack_warnings(scenario: Scenario) -> Iterator[str]:
    if reason := refusal(scenario.at_single_attack(), scenario.attack):
        yield f"The scenario's attack cannot be made: {reason}"
    for who in turn_takers(scenario.opening):
        if cause := why_cannot_attack(scenario.opening, who):
            yield f"{who} cannot attack: {cause}"


def turn_takers(fight: Fight) -> list[str]:
    return [name for name, each in fight.combatants.items() if fight.game.takes_turns(each)]


def why_cannot_attack(fight: Fight, who: str) -> str | None:
    """None if it can attack some foe, or can take a step toward that, such as moving or reloading."""
    game = fight.game
    if game.defeated(fight.combatants[who]):
        return "it starts the fight defeated."
    if not (foes := fight.foes(who)):
        return "no foe of another side is standing."
    first_obstacle = None
    for attack in (each for foe in foes for each in game.attack_options(fight, who, foe.name)):
        if (obstacle := _obstacle(fight, attack)) is None:
            return None
        first_obstacle = first_obstacle or obstacle
    if first_obstacle:
        return first_obstacle
    if weapons := game.weapon_names(fight.combatants[who]):
        return f"it has no weapon that it can use against these foes. It has {listed(weapons)}."
    return "it has no weapon."


def _obstacle(fight: Fight, attack: Attack) -> str | None:
    try:
        moment = fight.game.prepare_single_attack(fight, attack)
        if fight.game.approach(moment, attack) is not None:
            return None
        return page_text(refusal(moment, attack) or "it has no safe way to make its attack.")
    except FracasError as error:
        return page_text(error.cause)
