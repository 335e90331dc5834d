"""Spending plans as people write them: `["critical", "auto-fire*"]`."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from fracas.core.errors import InvalidInput
from fracas.core.names import clean_text, match, name_key
from fracas.core.trait_registry import TraitRegistry
from fracas.games.starwars.spending.general import ADVANTAGE_OPTIONS, THREAT_OPTIONS, own_option
from fracas.games.starwars.traits.hooks import REGISTRY, TRIUMPH_ONLY, ActiveQuality, Talent
from fracas.games.starwars.traits.reading import find_quality, split_rating
from fracas.games.starwars.weapons.model import Weapon

CRITICAL, BEST, NOTHING = "critical", "best", "nothing"
DEFAULT = "default"
SECOND_WEAPON, SUPPRESSING_FIRE = "second weapon", "suppressing fire"
SECOND = "second "
"""This comes before the name of a purchase that is made with the second weapon."""


def _purchases(registry: TraitRegistry) -> tuple[str, ...]:
    qualities = (each.purchase for each in registry.of(ActiveQuality).values())
    talents = (
        name.lower()
        for name, each in registry.of(Talent).items()
        if each.definition and each.definition.price is not None
    )
    return CRITICAL, SECOND_WEAPON, SUPPRESSING_FIRE, *dict.fromkeys((*qualities, *talents))


def _known_entries(registry: TraitRegistry) -> tuple[str, ...]:
    purchases = _purchases(registry)
    seconds = (SECOND + name for name in purchases if name not in (SECOND_WEAPON, SUPPRESSING_FIRE))
    return *purchases, *ADVANTAGE_OPTIONS, BEST, DEFAULT, *seconds


Purchase = Annotated[
    str,
    Field(examples=[BEST, "auto-fire*", "linked*", "critical*", *_purchases(REGISTRY), *ADVANTAGE_OPTIONS]),
]
ThreatPurchase = Annotated[str, Field(examples=list(THREAT_OPTIONS))]
_OTHER_WORDS = {"crit": CRITICAL, "criticals": CRITICAL, "criticalinjury": CRITICAL, "criticalhit": CRITICAL}


def read_plan(entries: Iterable[str]) -> tuple[str, ...]:
    """A plan for Advantage and Triumph, in its usual spelling."""
    plan = tuple(_entries(entries, REGISTRY.in_force().derived(_known_entries)))
    if f"{DEFAULT}*" in plan:
        raise InvalidInput(f'"{DEFAULT}" stands for a whole plan. Leave its star out.')
    if BEST in plan[1:] or f"{BEST}*" in plan:
        raise InvalidInput(f'"{BEST}" comes once, and first. What follows it spends what is left.')
    return plan


def read_threat_plan(entries: Iterable[str]) -> tuple[str, ...]:
    """A plan for Threat and Despair."""
    return tuple(_entries(entries, tuple(THREAT_OPTIONS)))


@lru_cache(maxsize=256)
def usual_plan(weapon: Weapon, for_sale: tuple[str, ...]) -> tuple[str, ...]:
    """`for_sale` names the conditions that the attacker's data traits offer."""
    actives = weapon.actives.items()
    hitters = sorted((not each.spreads, name) for name, each in actives if each.extra_hit)
    others = (name for name, each in actives if not each.extra_hit)
    return (
        *(f"{name}*" for _, name in hitters),
        CRITICAL,
        *dict.fromkeys((*others, *for_sale)),
        f"{CRITICAL}*",
    )


def with_second_weapon(plan: tuple[str, ...], primary: Weapon, second: Weapon) -> tuple[str, ...]:
    """The second hit comes first. Its purchases follow the primary's, unless its critical is the cheaper."""
    own = [SECOND + entry for entry in usual_plan(second, ())]
    cheaper = (second.modded.critical or TRIUMPH_ONLY) < (primary.modded.critical or TRIUMPH_ONLY)
    return (SECOND_WEAPON, *own, *plan) if cheaper else (SECOND_WEAPON, *plan, *own)


def _entries(entries: Iterable[str], known: tuple[str, ...]) -> Iterator[str]:
    for entry in entries:
        for text in filter(None, (part.strip() for part in clean_text(entry).split(","))):
            if own_option(text):
                yield text
            elif name_key(text) not in (NOTHING, "none"):
                yield _purchase(text.rstrip("* "), known) + "*" * text.endswith("*")


def _purchase(text: str, known: tuple[str, ...]) -> str:
    name, rating = split_rating(text)
    quality = find_quality(name)
    if quality and issubclass(quality, ActiveQuality) and not rating:
        return match("purchase", quality.purchase, known)
    return match("purchase", _OTHER_WORDS.get(name_key(text), text), known)
