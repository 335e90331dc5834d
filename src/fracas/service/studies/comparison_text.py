"""A comparison in words, tables and charts."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from fracas.analysis.comparison.attacks_to_defeat import HORIZON
from fracas.analysis.comparison.trials import TOO_MUCH_WORK, TrialResult
from fracas.analysis.measures import HIT_IS_THE_ROLL
from fracas.core.display import Listing
from fracas.core.wording import listed, percent
from fracas.service.studies.charts import Chart, ChartSeries
from fracas.service.text import cell, heading

if TYPE_CHECKING:
    from fracas.service.studies.comparison import ComparisonResult

_COLUMNS = {"harm": "mean_harm", "hit": "hit", "defeat": "defeat", "attacks": "attacks_to_defeat"}
_WORDS = {
    "harm": "mean harm",
    "hit": "chance to hit",
    "defeat": "chance to defeat",
    "attacks": "attacks to defeat",
}
_MOST_BARS = 20
_MOST_LINES = 8


def summary(result: ComparisonResult) -> str:
    usable = [each for each in result._trials if each.measure]
    if not usable:
        return "Stopped before anything was worked out."
    opening = "Stopped early. " if result.partial else ""
    unfinished = sum(each.note == TOO_MUCH_WORK for each in result._trials)
    closing = f" {unfinished:,} more could not be worked out." if unfinished else ""
    if result._selection and (left_out := result._selection.left_out(result.scenario.attack.attacker)):
        closing += f" {left_out}"
    if result._sweep:
        return opening + _sweep_sentence(result, result._sweep.label, usable) + closing
    return opening + _ranking_sentence(result, usable) + closing


def _ranking_sentence(result: ComparisonResult, usable: list[TrialResult]) -> str:
    leaders, figure, against = result.leads[0][2], _figure(usable[0], result.by), _against(result, usable)
    if result.by == "attacks" and usable[0].attacks and usable[0].attacks.mean is None:
        return f"The target may still stand after {HORIZON:,} attacks, whichever is used."
    measured = f"{figure} {_words(result, result.by)}{_span(result)}"
    if len(usable) == 1:
        return f"{leaders[0]} has {measured}{against}."
    behind = [
        f", ahead of {each.trial.name} with {_figure(each, result.by)}" for each in usable[len(leaders) :][:1]
    ]
    return f"{_lead(leaders)}{against} with {measured}{''.join(behind)}."


def _against(result: ComparisonResult, usable: list[TrialResult]) -> str:
    """Whom the figures are about. It is left unsaid where the choices aim at different targets."""
    targets = result.scenario.attack.targets
    chosen = (each.trial.choice.get("targets") for each in usable)
    if not targets or any(named and tuple(named) != targets for named in chosen):
        return ""
    if result.by != "harm":
        return f" against {targets[0]}"
    harmed = {name for each in usable if each.measure for name in each.measure.harmed}
    return f" against {listed(targets) if harmed.issubset(targets) else 'all foes'}"


def _hit_is_only_the_roll(result: ComparisonResult) -> bool:
    return any(each.measure and each.measure.hit != each.measure.target_hit for each in result._trials)


def _words(result: ComparisonResult, by: str) -> str:
    return "chance to make the attack roll" if by == "hit" and _hit_is_only_the_roll(result) else _WORDS[by]


def _span(result: ComparisonResult) -> str:
    if result.repeat == 1 or result.by == "attacks":
        return ""
    return " on the first turn" if result.by == "hit" else f" over {result.repeat} turns"


def _sweep_sentence(result: ComparisonResult, swept: str, usable: list[TrialResult]) -> str:
    first, last = usable[0], usable[-1]
    if len({each.trial.name for each in result._trials}) == 1:
        return (
            f"As {swept} goes from {cell(first.trial.value)} to {cell(last.trial.value)}, "
            f"the {_words(result, result.by)}{_span(result)} of {first.trial.name} goes "
            f"from {_figure(first, result.by)} to {_figure(last, result.by)}."
        )
    stretches = [
        f"{_lead(leaders)} {f'at {cell(low)}' if low == high else f'from {cell(low)} to {cell(high)}'}"
        for low, high, leaders in result.leads
    ]
    more = f"; and the lead changes {len(stretches) - 4} more times" if len(stretches) > 5 else ""
    by = f"By {_words(result, result.by)}{_span(result)}"
    return f"{by}, across {swept}: {'; '.join(stretches[: 4 if more else 5])}{more}."


def _lead(names: tuple[str, ...]) -> str:
    if len(names) < 2:
        return f"{names[0]} leads" if names else "no attack can be made"
    return f"{listed(names if len(names) < 4 else (*names[:2], f'{len(names) - 2} others'))} tie"


def _figure(trial_result: TrialResult, by: str) -> str:
    value = _cells(trial_result)[_COLUMNS[by]]
    if value is None:
        return "no known"
    about = "about " if by == "attacks" and trial_result.attacks and trial_result.attacks.margin else ""
    return percent(value) if isinstance(value, Fraction) else f"{about}{cell(value)}"


def _cells(trial_result: TrialResult) -> dict[str, Any]:
    measure, attacks = trial_result.measure, trial_result.attacks
    return {
        "hit": measure and measure.hit,
        "mean_harm": measure and float(measure.harm),
        "defeat": measure and measure.defeat,
        "attacks_to_defeat": attacks and attacks.mean,
    }


def listings(result: ComparisonResult) -> tuple[Listing, ...]:
    game, trial_results = result.scenario.game, result._trials
    measures = [each.measure for each in trial_results]
    tracks = [track.id for track in game.tracks if any(each and track.id in each.tracks for each in measures)]
    extras: dict[str, list[Any]] = {
        "target_hit": [each and each.target_hit for each in measures],
        "margin": [(each.attacks and each.attacks.margin) or None for each in trial_results],
        **{
            track: [each and float(each.tracks.get(track, 0)) for each in measures]
            for track in (tracks if len(tracks) > 1 else ())
        },
        "harm_to_friends": [each and float(each.friendly_harm) for each in measures],
        f"{game.tick.lower()}s": [each and each.time and float(each.time) for each in measures],
        "note": [each.note for each in trial_results],
    }
    wanted = {key: any(cells) for key, cells in extras.items()} | {
        "target_hit": _hit_is_only_the_roll(result)
    }
    prices = [each.trial.price for each in trial_results]
    columns = {
        **({"value": [each.trial.value for each in trial_results]} if result._sweep else {}),
        "name": [each.trial.name for each in trial_results],
        **{key: [_cells(each)[key] for each in trial_results] for key in ("hit", "mean_harm")},
        **({"price": prices} if any(price is not None for price in prices) else {}),
        "defeat": [_cells(each)["defeat"] for each in trial_results],
        "attacks_to_defeat": [_cells(each)["attacks_to_defeat"] for each in trial_results],
        **{key: cells for key, cells in extras.items() if wanted[key]},
    }
    title = f"By {_words(result, result.by)}, best first"
    ranking = Listing("ranking", title, tuple(columns), tuple(zip(*columns.values(), strict=True)))
    if not result._sweep:
        return (ranking,)
    swept = result._sweep.label
    leads = Listing("leads", f"The lead, by {swept}", ("from", "to", "leaders"), result.leads)
    return replace(ranking, title=f"{title}, at each value of {swept}"), leads


def notes(result: ComparisonResult) -> Iterator[str]:
    span = "one attack" if result.repeat == 1 else f"{result.repeat} turns"
    yield f"Chances and harm are exact, for {span}. Harm is to all foes; defeat is of the first target."
    if result.repeat > 1:
        yield "The chance to hit is that of the first turn."
    if _hit_is_only_the_roll(result):
        yield HIT_IS_THE_ROLL
    if unable := sum(not each.measure for each in result._trials):
        yield f"{unable:,} of the {len(result._trials):,} have no figures, for the reason in their note."
    attacks = [each.attacks for each in result._trials if each.measure]
    if any(attacks):
        yield "Attacks to defeat is a mean, in which a turn spent reloading counts as an attack."
    if any(each and each.margin for each in attacks):
        yield "Where it has a margin (95%), the exact figure was too much work, so it was sampled."
    if any(each and each.mean is None for each in attacks):
        yield f"It is left blank where the target may still stand after {HORIZON:,} attacks."
    if not all(attacks) and not result.partial:
        yield "To have the attacks to defeat for every one of so many, rank by attacks."


def charts(result: ComparisonResult) -> tuple[Chart, ...]:
    usable = [each for each in result._trials if each.measure]
    shown = dict.fromkeys([result.by, "harm", "attacks"] if result._sweep else [result.by, *_COLUMNS])
    drawn = ((_lines if result._sweep else _bars)(result, usable, by) for by in shown)
    main, *others = drawn
    every = (main, *([] if result._sweep else [_prices(usable)]), *others)
    return tuple(chart for chart in every if any(any(series.values) for series in chart.series))


def _prices(usable: list[TrialResult]) -> Chart:
    top = [each.trial for each in usable[:_MOST_BARS]]
    series = ChartSeries("Price", tuple(trial.price for trial in top))
    return Chart("bars", "Price", "", "Price", tuple(trial.name for trial in top), (series,))


def _value(trial_result: TrialResult | None, by: str) -> float | None:
    value = trial_result and _cells(trial_result)[_COLUMNS[by]]
    return None if value is None else float(value)


def _bars(result: ComparisonResult, usable: list[TrialResult], by: str) -> Chart:
    top = [each for each in usable[:_MOST_BARS] if by != "attacks" or each.attacks]
    label = heading(_words(result, by))
    series = ChartSeries(label, tuple(_value(each, by) for each in top))
    names = tuple(each.trial.name for each in top)
    return Chart("bars", label, "", label, names, (series,), percent=by in ("hit", "defeat"))


def _lines(result: ComparisonResult, usable: list[TrialResult], by: str) -> Chart:
    found = {(each.trial.name, each.trial.value): each for each in usable}
    values = list(dict.fromkeys(each.trial.value for each in result._trials))
    leaders = [names[0] for *_, names in result.leads if names]
    names = list(dict.fromkeys([*leaders, *(name for name, _ in found)]))[:_MOST_LINES]
    series = tuple(
        ChartSeries(name, tuple(_value(found.get((name, at)), by) for at in values)) for name in names
    )
    label, swept = heading(_words(result, by)), result._sweep.label if result._sweep else ""
    return Chart("lines", label, swept, label, tuple(map(cell, values)), series, by in ("hit", "defeat"))
