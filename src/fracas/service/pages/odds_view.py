"""Odds as a page shows them. Unlike an `OddsResult`, this is small and crosses between processes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, Self

from fracas.core.display import Listing
from fracas.core.steps import Step
from fracas.core.wording import as_words
from fracas.service import odds_text
from fracas.service.odds import OddsResult
from fracas.service.statuses import CheckedTrait
from fracas.service.text import heading

_NEARLY_ALWAYS = Fraction(97, 100)
"""A lesser chart is left out if it is zero this often, since it would be one bar."""


class Histogram(NamedTuple):
    """The chance of each amount of something."""

    id: str
    title: str
    chances: Mapping[int, Fraction]


@dataclass(frozen=True)
class OddsView:
    summary: str
    headline: Mapping[str, Fraction | float]
    """The main figures, by label. A `Fraction` is a chance."""
    histograms: tuple[Histogram, ...]
    listings: tuple[Listing, ...]
    steps: tuple[Step, ...]
    touched: tuple[str, ...]
    """Those who can come to harm, the targets first."""
    house_rules: tuple[str, ...]
    warnings: tuple[str, ...]
    not_applied: tuple[CheckedTrait, ...]

    @classmethod
    def of(cls, result: OddsResult) -> Self:
        return cls(
            result.summary,
            dict(headline(result)),
            tuple(_histograms(result)),
            (*_victims(result), *result.listings),
            result.steps,
            tuple(result.combatants),
            result.house_rules,
            result.warnings,
            result.not_applied,
        )


def headline(result: OddsResult) -> Iterator[tuple[str, Fraction | float]]:
    """The chance to hit, and what becomes of the first target."""
    for label, chance in odds_text.hit_chances(result).items():
        yield label, Fraction(chance)
    for name, target in list(result.combatants.items())[:1]:
        for track in result.fight.game.tracks:
            if track.id in target.harm:
                yield f"Average damage ({track.many})", float(target.mean(track.id))
        yield "Goes down", Fraction(odds_text.goes_down(result, name))


def _histograms(result: OddsResult) -> Iterator[Histogram]:
    for name, target in list(result.combatants.items())[:1]:
        harmed = [track for track in result.fight.game.tracks if track.id in target.harm]
        for track in harmed:
            chances = dict(target.harm[track.id])
            if track is harmed[0] or chances.get(0, 0) < _NEARLY_ALWAYS:
                yield Histogram(track.id, f"Harm to {name}, in {track.many}", chances)
    if len(result.combatants) > 1 and result.down.get(0, 0) < _NEARLY_ALWAYS:
        yield Histogram("down", "How many go down", dict(result.down))


def _victims(result: OddsResult) -> Iterator[Listing]:
    if len(result.combatants) > 1:
        yield odds_text.victims(result)
        return
    for name, only in result.combatants.items():
        if only.conditions:
            rows = tuple((heading(as_words(key)), chance) for key, chance in only.conditions.items())
            yield Listing("conditions", f"Other effects on {name}", ("condition", "chance"), rows)
