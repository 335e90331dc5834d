"""Traits that change whom a hit harms, how much, and what protects against it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from fracas.core.chance import Chance
from fracas.core.traits import ANY_RANK
from fracas.games.besm.blow import BLIGHT_FAILED, BLIGHT_RESISTED, Blow, Hit, Protection
from fracas.games.besm.dice import AVERAGE, CHALLENGING, DIFFICULT
from fracas.games.besm.state import BODY, BesmCombatant
from fracas.games.besm.traits.hooks import Enhancement, Limiter, ranks

if TYPE_CHECKING:
    from fracas.games.besm.sheet import BesmSheet
    from fracas.games.besm.weapons.design import Design
    from fracas.games.besm.weapons.model import Weapon


class Blight(Enhancement):
    """A Body roll against 12, 15 or 18 cuts damage and effects to a fifth. Failing it doubles them."""

    name = "Blight"
    legal_ranks = ranks(1, 3)

    def potency(self, hit: Hit, chance: Chance) -> int:
        target = (AVERAGE, DIFFICULT, CHALLENGING)[self.ranks - 1]
        failed = hit.resistance(self.name, BODY, target).fails(hit.victim, chance)
        chance.note(
            self.name, "damage and effects are {how}", shows=(), how="doubled" if failed else "a fifth"
        )
        return BLIGHT_FAILED if failed else BLIGHT_RESISTED


class Muscle(Enhancement):
    """Superstrength adds to the Damage Multiplier even where another enhancement would bar it."""

    name = "Muscle"
    allows_superstrength = True


class Penetrating(Enhancement):
    """Armour stops 10 less for each rank."""

    name = "Penetrating"
    legal_ranks = ANY_RANK

    def protection_change(self, rated: Protection, sheet: BesmSheet) -> Protection:
        return Protection(0, -10 * self.ranks if rated.armour else 0)


class Piercing(Enhancement):
    """A Force Field stops 10 less for each rank."""

    name = "Piercing"
    legal_ranks = ANY_RANK

    def protection_change(self, rated: Protection, sheet: BesmSheet) -> Protection:
        return Protection(-10 * self.ranks if rated.field else 0, 0)


class NonPenetrating(Limiter):
    """Armour or a Force Field that is rated 5 or more stops 10 more for each rank."""

    name = "Non-Penetrating"
    legal_ranks = ANY_RANK

    def protection_change(self, rated: Protection, sheet: BesmSheet) -> Protection:
        return Protection(*(10 * self.ranks if rating >= 5 else 0 for rating in rated))


class Multidimensional(Enhancement):
    """Affects the incorporeal as it does anyone else."""

    name = "Multidimensional"
    affects_incorporeal = True


class Psychic(Enhancement):
    """Passes Armour and Force Fields, and affects the incorporeal. Mind Shield stops 5 a level, and
    takes Immutable's place on resistance rolls."""

    name = "Psychic"
    legal_ranks = ranks(4)
    affects_incorporeal = True

    def bars_superstrength(self) -> bool:
        return True

    def bypass(self, weapon: Weapon, sheet: BesmSheet) -> tuple[str, int] | None:
        return "Mind Shield", 5 * sheet.mind_shield

    def resistance_bonus(self, sheet: BesmSheet) -> int | None:
        return 2 * sheet.mind_shield


class Insidious(Enhancement):
    """Passes Armour and Force Fields. Immutable stops 10 a level."""

    name = "Insidious"
    legal_ranks = ranks(3)
    unusual_with = ("Contact", "Psychic", "Ingest")

    def bars_superstrength(self) -> bool:
        return True

    def bypass(self, weapon: Weapon, sheet: BesmSheet) -> tuple[str, int] | None:
        return None if weapon.find(Psychic) else ("Immutable", 10 * sheet.immutable)


class Targetted(Enhancement):
    """Double damage and effects against one individual, at 2 a group, at 3 a common kind."""

    name = "Targetted"
    legal_ranks = ranks(1, 3)
    detail_hint = "a tag or a combatant"
    repeats = True

    def faults(self, design: Design) -> Iterator[str]:
        if not self.detail:
            yield 'Targetted must say whom it is made for, as in "Targetted 2: dragon".'

    def doubles(self, victim: BesmCombatant) -> bool:
        return victim.sheet.is_a(self.detail)


class Exclusive(Limiter):
    """Affects only a large group, a small group or one individual. With no detail, those whom it is
    Targetted against, or with Multidimensional the incorporeal."""

    name = "Exclusive"
    legal_ranks = ranks(1, 3)
    detail_hint = "a tag or a combatant"

    def affects(self, design: Design) -> list[str]:
        if self.detail:
            return [self.detail]
        targetted = [trait.detail for trait in design.traits if isinstance(trait, Targetted)]
        return targetted or (["incorporeal"] if design.has(Multidimensional) else [])

    def warnings(self, design: Design) -> Iterator[str]:
        if not self.affects(design):
            yield 'Exclusive names nobody, so it affects everyone. Name them, as in "Exclusive: undead".'

    def immunity(self, blow: Blow, victim: BesmCombatant) -> str | None:
        kinds = self.affects(blow.weapon.design)
        if kinds and not any(map(victim.sheet.is_a, kinds)):
            return f"it affects only {' or '.join(kinds)}"
        return None


class Toxic(Limiter):
    """Affects only the living. At 2, a simple precaution such as a gas mask protects them too."""

    name = "Toxic"
    legal_ranks = ranks(1, 2)

    def immunity(self, blow: Blow, victim: BesmCombatant) -> str | None:
        if not victim.sheet.living:
            return f"{victim.name} is not alive"
        return f"{victim.name} has taken a precaution" if self.ranks > 1 and victim.sheet.precaution else None
