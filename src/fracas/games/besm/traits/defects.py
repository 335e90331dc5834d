"""The Defects that have logic of their own. The others are in `defects.toml`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar

from fracas.core.data_traits.definition import Clause
from fracas.core.traits import Status
from fracas.games.besm.modifiers import ACV, ATTACK_TYPES, DCV
from fracas.games.besm.state import HEALTH
from fracas.games.besm.traits.details import EVERY_KIND, clause, kinds_in, one_of
from fracas.games.besm.traits.hooks import Defect, ranks
from fracas.games.besm.traits.vocabulary import WEAPON_IS

if TYPE_CHECKING:
    from fracas.games.besm.sheet import BesmSheet
    from fracas.games.besm.weapons.model import Weapon


class RankedDefect(Defect):
    legal_ranks = ranks(1, 3)


class AchillesHeel(RankedDefect):
    """One form of attack takes twice the Health, after protection: "Achilles Heel 2: silver". The rank
    says only how common that form is."""

    name = "Achilles Heel"
    spellings = ("Achilles' Heel",)
    detail_hint = "a form of attack"

    def doubles_loss(self, weapon: Weapon) -> bool:
        return not kinds_in(self.detail).isdisjoint(weapon.kinds | EVERY_KIND)

    def why_never_applies(self, sheet: BesmSheet) -> str | None:
        return (
            None if self.detail else 'It names no form of attack. Write it as in "Achilles Heel 2: silver".'
        )


class Bane(RankedDefect):
    """The action `bane` deals 10 damage a rank for each round that its Bane touches it."""

    name = "Bane"
    detail_hint = "a substance"
    status = Status.PARTIAL
    not_applied = "When it meets its Bane, and how rare that is."


class Fragile(RankedDefect):
    """10 less Health a rank."""

    name = "Fragile"
    part_of = HEALTH

    def bonus(self) -> int:
        return -10 * self.ranks


class _Inept(RankedDefect):
    combat_value: ClassVar[str]
    detail_hint = "a kind of fight"

    @property
    def is_limited(self) -> bool:
        return bool(self.detail) and kinds_in(self.detail).isdisjoint(EVERY_KIND)

    @property
    def part_of(self) -> str:  # type: ignore[override]
        return "" if self.is_limited else self.combat_value

    def bonus(self) -> int:
        return -self.ranks

    def clauses(self) -> Iterator[Clause]:
        if self.is_limited:
            yield clause({WEAPON_IS: one_of(kinds_in(self.detail))}, **{self.combat_value: -2 * self.ranks})


class IneptAttack(_Inept):
    """-1 ACV a rank. Limited to one kind of fight, as in "Inept Attack 1: ranged", it is -2 a rank."""

    name = "Inept Attack"
    combat_value = ACV


class IneptDefence(_Inept):
    """-1 DCV a rank. Limited to one kind of fight, as in "Inept Defence 1: melee", it is -2 a rank."""

    name = "Inept Defence"
    combat_value = DCV

    def left_out(self) -> str:
        if not self.is_limited or kinds_in(self.detail) <= set(ATTACK_TYPES):
            return ""
        return f'Whatever "{self.detail}" means besides a weapon with that name or Tag.'
