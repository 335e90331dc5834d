"""Picks the weapons of a catalogue that are worth ranking for the attacker."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from pydantic import Field

from fracas.analysis.variants import attacker_of
from fracas.core import limits
from fracas.core.catalogue import CatalogueItem
from fracas.core.errors import FracasError, InvalidInput, LimitExceeded, Message
from fracas.core.names import unknown
from fracas.core.scenario import Scenario
from fracas.core.spec import Data, Name, Spec, reading_with
from fracas.core.wording import as_words, counted, listed

Most = Annotated[float, Field(ge=0)] | None
_FIGURES = ("price", "rarity", "encumbrance", "tech_level")


class Filters(Spec):
    """Which weapons of a catalogue to rank. One that lacks a figure does not pass a limit on it."""

    skill: tuple[Name, ...] = ()
    """Only those used with one of these skills. A skill's first words will do, such as "Ranged"."""
    max_price: Most = None
    """Only those that cost at most this."""
    max_rarity: Most = None
    """Only those that are at most this rare."""
    max_encumbrance: Most = None
    """Only those of at most this encumbrance or weight."""
    max_tech_level: Most = None
    """Only those of at most this tech level."""
    all_weapons: bool = False
    """Rank those that the attacker could not wield, too."""


class Selection(NamedTuple):
    items: tuple[CatalogueItem, ...]
    not_wielded: dict[str, int]
    """How many the attacker could not wield, for each reason."""
    filtered: dict[str, int]
    """How many of the rest did not pass the filters, for each reason."""

    def left_out(self, attacker: str) -> str:
        """Return a sentence on what was left out and why, or nothing if none was."""
        kinds = {
            f"that {attacker} could not wield": self.not_wielded,
            "that the filters rule out": self.filtered,
        }
        parts = [
            f"{counted(sum(counts.values()), 'weapon')} {kind} "
            f"({'; '.join(f'{count:,} {why}' for why, count in counts.items())})"
            for kind, counts in kinds.items()
            if counts
        ]
        return f"Left out: {', and '.join(parts)}." if parts else ""


def select(scenario: Scenario, catalogue: Sequence[str | Data], filters: Filters) -> Selection:
    limits.COMPARISONS.check(len(catalogue))
    items = [_item(scenario, weapon) for weapon in catalogue]
    _check(filters, items)
    kept, not_wielded, filtered = [], Counter[str](), Counter[str]()
    for item in items:
        if item.why_not_wielded and not filters.all_weapons:
            not_wielded[item.why_not_wielded] += 1
        elif why := _why_filtered(item, filters):
            filtered[why] += 1
        else:
            kept.append(item)
    selection = Selection(tuple(kept), dict(not_wielded.most_common()), dict(filtered.most_common()))
    if not kept:
        problem = (
            f"no weapon of the catalogue is left to rank. {selection.left_out(scenario.attack.attacker)}"
        )
        fixes = {
            "typed": "Loosen a filter, or use --all-weapons.",
            "on_page": "Loosen a filter, or rank all.",
        }
        raise InvalidInput(Message(problem, **fixes))
    return selection


def _item(scenario: Scenario, weapon: str | Data) -> CatalogueItem:
    try:
        with reading_with(scenario.game.registry):
            return scenario.game.catalogue_item(weapon, attacker_of(scenario).sheet)
    except LimitExceeded:
        raise
    except FracasError:  # Its row in the ranking says why it cannot be read.
        return CatalogueItem(weapon)


def _check(filters: Filters, items: Sequence[CatalogueItem]) -> None:
    """A filter on what the catalogue does not give would leave nothing, so it is a mistake."""
    asked = {each: f"max_{each}" for each in _FIGURES if getattr(filters, f"max_{each}") is not None}
    for figure, field in (asked | ({"skill": "skill"} if filters.skill else {})).items():
        if all(getattr(item, figure) is None for item in items):
            has = [as_words(name) for name in ("skill", *_FIGURES) if any(getattr(i, name) for i in items)]
            others = f" It gives {listed(has)}." if has else ""
            raise InvalidInput(
                f"the catalogue gives no {as_words(figure)}.{others} Leave this out.", field=field
            )
    skills = sorted({item.skill for item in items if item.skill})
    for wanted in filters.skill:
        if not any(_is_named(skill, wanted) for skill in skills):
            raise unknown("skill", wanted, skills)


def _is_named(skill: str, wanted: str) -> bool:
    whole, start = ("".join(filter(str.isalnum, each.casefold())) for each in (skill, wanted))
    return bool(start) and whole.startswith(start)


def _why_filtered(item: CatalogueItem, filters: Filters) -> str:
    if filters.skill and not any(_is_named(item.skill or "", wanted) for wanted in filters.skill):
        return "for another skill"
    for figure in _FIGURES:
        most, value = getattr(filters, f"max_{figure}"), getattr(item, figure)
        if most is not None and value is None:
            return f"with no {as_words(figure)}"
        if most is not None and value > most:
            return f"of higher {as_words(figure)}"
    return ""
