"""A child and a snowball, as a scenario gives them."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from pydantic import AfterValidator

from fracas.core.combatant import Sheet
from fracas.core.data_traits.modifiers import TraitSet
from fracas.core.names import look_up
from fracas.core.spec import Rank
from fracas.core.traits import Trait
from snowballs.traits import REGISTRY, Knack, Packing


@dataclass(frozen=True)
class Snowball:
    packings: tuple[Packing, ...]
    name: str = "Snowball"


def read_snowball(line: str) -> Snowball:
    words = re.findall(r"([^\d,\s]+) *(\d{0,3})", line)
    return Snowball(
        tuple(look_up("packing", word, REGISTRY.of(Packing))(int(rank or 1)) for word, rank in words)
    )


def read_knack(text: str) -> tuple[Trait, int]:
    name, rank = re.fullmatch(r"(.*?) *(\d{0,3})", text, re.DOTALL).groups()
    return look_up("knack", name, REGISTRY.in_force().of(Knack))(), int(rank or 1)


class Child(Sheet):
    aim: Rank = 0
    """Added to the roll to hit."""
    warmth: Rank = 5
    """The chill that sends them indoors."""
    weapons: tuple[Annotated[str, AfterValidator(read_snowball)], ...] = (Snowball(()),)
    """Each is a list of packings."""
    knacks: tuple[Annotated[str, AfterValidator(read_knack)], ...] = ()
    """Each is a homebrew trait, with its rank."""

    @cached_property
    def traits(self) -> TraitSet:
        return TraitSet.of(self.knacks)
