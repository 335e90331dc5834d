"""These tests must pass for every game. Subclass `Contract` under a name that starts with Test."""

import json
import re
import tomllib
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import cycle
from math import sqrt
from random import Random
from typing import Any, ClassVar, TypeVar

from fracas.analysis.odds.exact import exact_odds
from fracas.analysis.odds.results import Odds
from fracas.analysis.odds.sampled import sampled_odds
from fracas.core.actions import Action, refusal
from fracas.core.combatant import Condition
from fracas.core.dice import Dice
from fracas.core.distribution import Distribution
from fracas.core.effects import Inflict
from fracas.core.enumerator import Enumerator
from fracas.core.errors import FracasError, IllegalAction, TooMuchWork
from fracas.core.fight_actions import Next, build_action, usual_attack
from fracas.core.names import truncate
from fracas.core.registry import find_game
from fracas.core.scenario import Scenario
from fracas.core.spec import Data
from fracas.core.steps import Step, StepKind
from fracas.core.traits import Status
from fracas.service.attacks import attack
from fracas.service.fights.menu import actions_in_fight
from fracas.service.odds import odds
from fracas.service.scenarios import load
from fracas.service.studies.simulation import simulate
from fracas.service.weapons import weapon
from fracas.testing.bout import Bout
from fracas.testing.odd_input import odd_fields
from fracas.testing.shortcuts import FullEnumerator, as_a_crowd, without_shortcuts

R = TypeVar("R")

_ROUNDS_PLAYED = 12
_WORK_IN_FULL = 1_500
"""With no shortcuts the states multiply, so only a small question is worked out exactly."""


def lone_attack(scenario: Data) -> object:
    """By default a `Proof` compares the odds, and the rules that ask for a ruling."""
    results = [attack(scenario, seed=seed) for seed in range(6)]
    rulings = {step.rule for result in results for step in result.steps if step.kind is StepKind.RULING}
    return odds(scenario).odds, rulings


@dataclass(frozen=True)
class Proof:
    """Two scenarios that differ only in a trait, and so must differ in what `observe` sees.

    `observe` returns results, never wording. A refusal counts as a result of the scenario with the trait.
    """

    having: Data
    lacking: Data
    observe: Callable[[Data], object] = lone_attack


class _LastOfEach(Enumerator):
    """Tries the last result of each kind that matters, where the real enumerator tries the first."""

    def _results(self, dice: Dice[R], matters: Callable[[R], Hashable] | None) -> Distribution[R]:
        backwards = Distribution(dict(reversed(dice.distribution().weights.items())))
        return backwards.grouped(map(matters, backwards.weights)) if matters else backwards


class Contract:
    game: ClassVar[str]
    proofs: ClassVar[Mapping[str, Proof]] = {}
    """This holds a proof for each trait that is applied in whole or in part, by the trait's name."""
    scenarios: ClassVar[int] = 20

    def generate(self, generator: Random) -> Data:
        """Return a small random scenario whose attack is usually legal."""
        raise NotImplementedError

    def scenarios_with_traits(self) -> Mapping[str, Data]:
        """These are run with and without shortcuts. A game with many traits may put several in each."""
        return {name: proof.having for name, proof in self.proofs.items()}

    def test_odds_sum_to_exactly_one(self) -> None:
        for seed, scenario in self._generated():
            found = odds(scenario, repeat=2 if seed % 5 == 0 else 1).odds
            distributions = [
                found.down,
                *(harm for each in found.combatants.values() for harm in each.harm.values()),
            ]
            assert all(sum(distribution.values()) == 1 for distribution in distributions), _rerun(
                seed, scenario
            )

    def test_a_rule_reads_only_what_it_says_matters(self) -> None:
        for seed, scenario in self._generated():
            last = exact_odds(scenario.at_single_attack(), scenario.attack, enumerator=_LastOfEach())
            assert last == odds(scenario).odds, _rerun(seed, scenario)

    def test_no_shortcut_changes_an_answer(self) -> None:
        exact = [
            _assert_same_without_shortcuts(each, _rerun(seed, each)) for seed, each in self._generated(8)
        ]
        assert any(exact), "every scenario was too much work for exact odds"

    def test_no_shortcut_hides_a_trait(self) -> None:
        for name, scenario in self.scenarios_with_traits().items():
            _assert_same_without_shortcuts(load(scenario), name)

    def test_no_shortcut_hides_a_condition(self) -> None:
        scenarios = cycle([scenario for _, scenario in self._generated(8)])
        for name, scenario in zip(find_game(self.game).conditions, scenarios, strict=False):
            for who in (scenario.attack.attacker, *scenario.attack.targets[:1]):
                holder = scenario.opening.combatants[who].after(Inflict(Condition(name, value=1)))
                opening = scenario.opening.put(holder).unmarked()
                _assert_same_without_shortcuts(replace(scenario, opening=opening), f"{who} has {name}")

    def test_sampled_results_agree_with_exact_ones(self) -> None:
        for seed, scenario in self._generated():
            repeat = 2 if seed % 5 == 0 else 1
            exact = _chances(odds(scenario, repeat=repeat).odds)
            sampled = _chances(odds(scenario, repeat=repeat, sample=300, seed=seed).odds)
            _assert_agreement(exact, sampled, 300, _rerun(seed, scenario))

    def test_explained_results_agree_with_exact_ones(self) -> None:
        for seed, scenario in self._generated(4):
            seen: dict[object, Fraction] = {}
            for result in (attack(scenario, seed=each) for each in range(60)):
                for event in _events(result.to_dict()):
                    seen[event] = seen.get(event, 0) + Fraction(1, 60)
            _assert_agreement(_chances(odds(scenario).odds), seen, 60, _rerun(seed, scenario))

    def test_a_seed_repeats(self) -> None:
        for seed, scenario in self._generated():
            again = attack(scenario.to_dict(), seed=seed).to_dict()
            assert json.loads(json.dumps(again)) == attack(scenario, seed=seed).to_dict(), _rerun(
                seed, scenario
            )

    def test_entering_the_dice_shown_gives_the_same_attack(self) -> None:
        for seed, scenario in self._generated():
            rolled = attack(scenario, seed=seed)
            entered = attack(scenario, seed=seed + 1, dice=rolled.dice)
            assert (entered.summary, entered.combatants) == (rolled.summary, rolled.combatants), _rerun(
                seed, scenario
            )
            assert not entered.report.warnings, _rerun(seed, scenario)
            assert sum(step.kind is StepKind.ENTERED for step in entered.steps) == len(rolled.dice)

    def test_every_condition_inflicted_is_defined(self) -> None:
        for seed, scenario in self._generated():
            inflicted = {name for each in odds(scenario).combatants.values() for name in each.conditions}
            assert inflicted <= set(scenario.game.conditions), _rerun(seed, scenario)

    def test_no_step_repeats_a_figure_that_is_hidden_from_its_reader(self) -> None:
        """The attacker is left out, since a victim rightly learns the damage that reaches it."""
        for seed, scenario in self._generated(6):
            usual = _large_figures(attack(scenario, seed=seed).steps)
            for owner, data in _with_a_large_figure(scenario):
                with suppress(FracasError):
                    steps = attack(data, seed=seed).steps
                    hidden = [step for step in steps if step.shows is None or owner in step.shows]
                    shown = [step for step in steps if step not in hidden]
                    repeated = _large_figures(hidden) & _large_figures(shown) - usual
                    assert not repeated, f"{owner}'s {repeated} is shown to foes in {json.dumps(data)}"

    def test_approach_gives_legal_actions_and_ends_the_turn(self) -> None:
        for seed, scenario in self._generated(8):
            bout = Bout(scenario, seed=seed)
            for _ in range(12):
                for who in bout.actors:
                    _play_turn(bout, who, _rerun(seed, scenario))
                bout.take(Next())

    def test_a_blank_or_odd_field_is_refused_or_taken_but_never_crashes(self) -> None:
        game, crashes = find_game(self.game), []
        for example, text in game.examples().items():
            start = Bout(tomllib.loads(text))
            for kind in actions_in_fight(start.fight).values():
                for fields in odd_fields(start.fight, kind):
                    try:
                        _overrule(copy(start), kind, fields)
                    except FracasError:
                        pass
                    except Exception as crash:
                        crashes.append(f"{example}: {kind.id} {truncate(fields)}: {crash!r}")
        assert not crashes, "\n".join(crashes)

    def test_every_example_attacks_and_prints_its_weapons_back(self) -> None:
        for name, text in find_game(self.game).examples().items():
            scenario = load(tomllib.loads(text))
            assert odds(scenario).hit, name
            for combatant in scenario.to_dict()["combatants"]:
                for entry in combatant.get("weapons", ()):
                    card = weapon(self.game, entry).card
                    assert weapon(self.game, card.entry).fields == card.fields, name

    def test_every_trait_has_a_summary(self) -> None:
        for trait in find_game(self.game).traits:
            # A dataclass with no docstring is given its signature as one.
            assert trait.summary().endswith("."), trait.name

    def test_every_trait_changes_a_result_or_asks_for_a_ruling(self) -> None:
        traits = find_game(self.game).traits
        acting = {trait.name for trait in traits if trait.status in (Status.APPLIED, Status.PARTIAL)}
        assert acting <= set(self.proofs) <= {trait.name for trait in traits}
        for name, proof in self.proofs.items():
            load(proof.having)
            without = proof.observe(proof.lacking)
            with suppress(IllegalAction):
                assert proof.observe(proof.having) != without, f"{name} changes nothing"

    def _generated(self, count: int | None = None) -> Iterator[tuple[int, Scenario]]:
        wanted = count or self.scenarios
        for seed in range(4 * wanted):
            try:
                scenario = load(self.generate(Random(seed)))
            except FracasError:
                continue
            if not refusal(scenario.at_single_attack(), scenario.attack):
                yield seed, scenario
                if not (wanted := wanted - 1):
                    return
        raise AssertionError("too few of the generated scenarios are legal")


def _assert_same_without_shortcuts(scenario: Scenario, rerun: str) -> bool:
    """It compares attacks in a row and whole fights. It gives whether exact odds were among them."""
    fight, attack = scenario.at_single_attack(), scenario.attack

    def whole_fight(seed: int) -> object:
        sides = {each.side for each in scenario.opening.standing()}
        return len(sides) > 1 and simulate(scenario, fights=1, seed=seed, limit=_ROUNDS_PLAYED).to_dict()

    quick = sampled_odds(fight, attack, 4, 8, seed=1), whole_fight(1)
    with as_a_crowd():
        in_a_crowd = whole_fight(2)
    with without_shortcuts(scenario.game):
        assert (sampled_odds(fight, attack, 4, 8, seed=1), whole_fight(1)) == quick, rerun
        assert whole_fight(2) == in_a_crowd, f"{rerun} (as a crowd)"
        try:
            in_full = exact_odds(fight, attack, 2, FullEnumerator(_WORK_IN_FULL))
        except TooMuchWork:
            return False
    assert exact_odds(fight, attack, 2) == in_full, rerun
    return True


def _play_turn(bout: Bout, who: str, rerun: str) -> None:
    game = bout.fight.game
    for foe in bout.fight.foes(who)[:1]:
        for option in list(game.attack_options(bout.fight, who, foe.name))[:1]:
            for _ in range(20):
                if (action := game.approach(bout.fight, option)) is None:
                    return
                assert not refusal(bout.fight, action), rerun
                bout.take(action)
            raise AssertionError(f"{who}'s turn never ends. {rerun}")


def _overrule(bout: Bout, kind: type[Action], fields: Data) -> None:
    """Take the action whether or not it is legal, look at everyone, and go on."""
    bout.reports = []
    action = build_action(bout.fight, kind, fields, usual_attack(bout.scenario))
    refusal(bout.fight, action)
    bout.take(action)
    for combatant in bout.fight.combatants.values():
        bout.fight.game.status(bout.fight, combatant)
    bout.next()


def _with_a_large_figure(scenario: Scenario) -> Iterator[tuple[str, Data]]:
    """Yield the scenario once for each number on a victim's sheet, set to one that no die could show."""
    data = scenario.to_dict()
    for index, combatant in enumerate(scenario.opening.combatants.values()):
        if combatant.name == scenario.attack.attacker:
            continue
        for key, value in combatant.sheet:
            if type(value) is int:
                sheets = list(data["combatants"])
                sheets[index] = combatant.sheet.respell(sheets[index]) | {key: 737}
                yield combatant.name, data | {"combatants": sheets}


def _large_figures(steps: Iterable[Step]) -> set[str]:
    return {
        figure for step in steps for figure in re.findall(r"(?<![\d.])\d{3,}", f"{step.text} {step.values}")
    }


def _rerun(seed: int, scenario: Scenario) -> str:
    return f"generate(Random({seed})) gave {json.dumps(scenario.to_dict())}"


def _events(result: Mapping[str, Any]) -> Iterator[object]:
    if result["hit"]:
        yield "hit"
    for name, each in result["combatants"].items():
        yield from ((name, track, amount) for track, amount in each["harm"].items() if amount)
        yield from ((name, condition) for condition in each["conditions"])
        if each["defeated"]:
            yield name, "defeated"


def _chances(found: Odds) -> dict[object, Fraction]:
    chances: dict[object, Fraction] = {"hit": found.hit or Fraction(0)}
    for name, each in found.combatants.items():
        for track, distribution in each.harm.items():
            chances.update(
                {(name, track, amount): chance for amount, chance in distribution.items() if amount}
            )
        chances.update({(name, condition): chance for condition, chance in each.conditions.items()})
        chances[name, "defeated"] = each.defeated
    return chances


def _assert_agreement(
    exact: dict[object, Fraction], seen: dict[object, Fraction], tries: int, rerun: str
) -> None:
    for event in exact.keys() | seen.keys():
        chance, share = float(exact.get(event, 0)), float(seen.get(event, 0))
        allowed = 0 if chance in (0, 1) else 4.5 * sqrt(chance * (1 - chance) / tries) + 3 / tries
        assert abs(share - chance) <= allowed, f"{event}: {share} seen, {chance} exact. {rerun}"
