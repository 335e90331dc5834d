"""Star Wars: what each quality or extra rank is worth, and whether Auto-fire pays."""

from collections.abc import Iterator
from operator import sub
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from fracas.analysis.comparison.trials import Trial, TrialResult, TrialRunner
from fracas.analysis.design.goal import NOTHING_YET, Goal, Search, Turns
from fracas.analysis.measures import Measure
from fracas.analysis.variants import legal, weapon_entry
from fracas.analysis.workers import Workers
from fracas.core.display import Listing
from fracas.core.errors import IllegalAction
from fracas.core.scenario import Scenario
from fracas.core.spec import Data, Rank, reading_with
from fracas.core.traits import TraitUse
from fracas.core.wording import listed, percent
from fracas.games.starwars.actions.attack import Attack
from fracas.games.starwars.design_search.later_turns import LaterTurns
from fracas.games.starwars.traits.active import AutoFire
from fracas.games.starwars.traits.attachments import BookAttachment
from fracas.games.starwars.traits.hooks import Quality
from fracas.games.starwars.traits.reading import known_qualities
from fracas.games.starwars.weapons.card import refitted
from fracas.games.starwars.weapons.model import Weapon

AS_IT_IS = "As it is"
_COLUMNS = (
    "change",
    "worth",
    "gain",
    "burn",
    "prevented",
    "mean_harm",
    "hit",
    "defeat",
    "inflicts",
    "auto_fire",
)


class _Gains(NamedTuple):
    """What a change adds, beside the weapon as it is."""

    harm: float
    burn: float
    prevented: float

    def __str__(self) -> str:
        later = ((self.burn, "from Burn later"), (self.prevented, "harm prevented"))
        return listed(
            [f"{self.harm:+.2f} mean harm", *(f"{n:+.2f} {what}" for n, what in later if abs(n) >= 0.005)]
        )


class WhatPays(Goal):
    """Find what each quality or extra rank is worth on the attacker's weapon, and whether Auto-fire pays."""

    ranks: Annotated[Rank, Field(ge=1)] = 1
    """How many ranks to add at a time."""
    turns: Turns = 1
    """Judge it over this many turns. More than 1 counts ammunition, earlier criticals and Burn exactly."""

    def search(self, scenario: Scenario, workers: Workers) -> Search:
        with reading_with(scenario.game.registry):
            return self._search(scenario, workers)

    def _search(self, scenario: Scenario, workers: Workers) -> Search:
        weapon = Weapon.of(weapon_entry(legal(scenario)))
        changes = {AS_IT_IS: weapon.table(), **dict(_changes(weapon, self.ranks))}
        trials = [
            Trial(name, table, way) for name, table in changes.items() for way in _ways(scenario, table)
        ]
        trial_results = workers.map(TrialRunner(scenario, repeat=self.turns).run, trials)
        best: dict[str, tuple[Trial, Measure]] = {}
        for trial, found, *_ in trial_results:
            if found and (trial.name not in best or found.harm > best[trial.name][1].harm):
                best[trial.name] = trial, found
        if AS_IT_IS not in best:
            if workers.stopped:
                return NOTHING_YET
            raise IllegalAction(trial_results[0].note)
        base = best[AS_IT_IS][1]
        later_turns = LaterTurns(scenario, burn_is_counted=self.turns > 1)
        later = {name: later_turns.of(Weapon.of(trial.weapon), its) for name, (trial, its) in best.items()}
        gains = {
            name: _Gains(float(its.harm - base.harm), *map(sub, later[name], later[AS_IT_IS]))
            for name, (_, its) in best.items()
        }
        idle = [name for name, (_, its) in best.items() if its == base and not any(gains[name])]
        idle.remove(AS_IT_IS)
        ranked = sorted(
            (each for name, each in best.items() if name not in idle),
            key=lambda each: (-sum(gains[each[0].name]), -each[1].defeat, each[0].name != AS_IT_IS),
        )
        rows = tuple(
            (
                trial.name,
                sum(gains[trial.name]),
                *gains[trial.name],
                float(its.harm),
                its.hit,
                its.defeat,
                _inflicts(its, base),
                _auto_fires(trial),
            )
            for trial, its in ranked
        )
        (top, _), (ending, auto_fire) = ranked[0], _auto_fire(weapon, trial_results)
        gain = f"{top.name} adds most to {weapon.name}: {gains[top.name]}"
        opening = gain if sum(gains[top.name]) > 0 else f"No change adds harm to {weapon.name}"
        targets = listed(top.choice.get("targets", scenario.attack.targets))
        fired = " when fired on Auto-fire" if _auto_fires(top) else ""
        return Search(
            f"{opening} against {targets}{fired}{ending}.",
            Listing("ranking", "Each change", _COLUMNS, rows),
            "worth",
            {"weapon": top.weapon, "attack": top.choice},
            len(trial_results),
            exhaustive=True,
            method="It covers each single change, fired on Auto-fire where that does more harm. "
            "Each row says which. A new active quality is bought after what your own plan names. "
            "Worth adds up the gain in harm, which is exact, and two estimates: what Burn goes on to do, "
            "and the harm that a hindered target is prevented from doing."
            + f" These change nothing here: {listed(idle)}."
            * bool(idle),
            more=(auto_fire,) * bool(auto_fire.rows),
            worth_showing=len(rows),
        )


def _changes(weapon: Weapon, ranks: int) -> Iterator[tuple[str, Data]]:
    table, has = weapon.table(), {type(each): each for each in weapon.listed_traits}

    def fitted(kind: type[Quality], *new: Quality) -> Data:
        kept = (each for each in (*weapon.listed_traits, *new) if each is not has.get(kind))
        return refitted(table, [TraitUse(each.name, each.rating) for each in kept])

    def changed(figure: str, value: int | str, amount: int) -> Data:
        # An attachment may set the figure, and then only a mod can change it.
        return table | (
            {"mods": [*weapon.mods, f"{figure} {amount:+}"]} if weapon.fitted else {figure: value}
        )

    damage = int(weapon.damage) + ranks
    yield f"Damage +{ranks}", changed("damage", f"{damage:+}" if weapon.adds_brawn else damage, ranks)
    if (critical := weapon.modded.critical or 0) > 1:
        yield f"Critical {max(1, critical - ranks)}", changed("critical", max(1, critical - ranks), -ranks)
    for kind in known_qualities():
        old = has.get(kind)
        if old:
            yield f"Without {old}", fitted(kind)
        if kind.fits_weapon and not issubclass(kind, BookAttachment) and (kind.legal_ranks or not old):
            new = kind((old.rating if old else 0) + ranks if kind.legal_ranks else 0)
            if not new.rating or new.rating in kind.legal_ranks:
                yield str(new), fitted(kind, new)


def _ways(scenario: Scenario, table: Data) -> Iterator[Data]:
    """With Auto-fire and without, where there is a choice, and with a plan that can buy what is new."""
    attack, weapon = scenario.attack, Weapon.of(table)
    assert isinstance(attack, Attack)
    way: dict[str, Any] = {}
    if attack.spend is not None:
        named = {entry.rstrip("*") for entry in attack.spend}
        old = Weapon.of(weapon_entry(scenario)).actives.keys() - {AutoFire.purchase}
        way["spend"] = [*attack.spend, *(f"{name}*" for name in weapon.actives if name not in named | old)]
    if AutoFire.mode in weapon.modes and not weapon.always_auto_fires:
        yield way | {AutoFire.mode: False, "targets": list(attack.targets[:1])}
        yield way | {AutoFire.mode: True}
    else:
        yield way if weapon.always_auto_fires else way | {"targets": list(attack.targets[:1])}


def _auto_fires(trial: Trial) -> bool:
    return bool(trial.choice.get(AutoFire.mode)) or Weapon.of(trial.weapon).always_auto_fires


def _inflicts(found: Measure, base: Measure) -> str:
    """The conditions that it makes likelier."""
    likelier = {
        name: odds for name, odds in found.conditions.items() if odds - base.conditions.get(name, 0) > 0.01
    }
    return ", ".join(f"{name} {percent(odds)}" for name, odds in likelier.items())


def _auto_fire(weapon: Weapon, trial_results: list[TrialResult]) -> tuple[str, Listing]:
    """The end of the summary, and the figures behind it."""
    has = AutoFire.mode in weapon.modes
    ways = {
        each.trial.choice[AutoFire.mode]: each.measure
        for each in trial_results
        if each.measure
        and each.trial.name == (AS_IT_IS if has else AutoFire.name)
        and AutoFire.mode in each.trial.choice
    }
    rows = tuple((on, its.hit, float(its.harm), its.defeat) for on, its in ways.items())
    listing = Listing("auto_fire", "Does Auto-fire pay?", ("auto_fire", "hit", "mean_harm", "defeat"), rows)
    if len(ways) < 2:
        return "", listing
    on, off = ways[True].harm, ways[False].harm
    pays = (("would not pay", "would pay"), ("does not pay", "pays"))[has][on > off]
    return (
        f". With no other change, Auto-fire {pays} here, with {float(on):.2f} against {float(off):.2f}",
        listing,
    )


GOAL = WhatPays
