"""Limiters that make a weapon cost something to use."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry
from fracas.core.effects import AddValue, Effect, Harm, Schedule, SetValue
from fracas.core.errors import InvalidInput
from fracas.core.names import look_up
from fracas.core.traits import UNRANKED
from fracas.core.wording import counted, possessive
from fracas.games.besm.codecs import READY, RECHARGE
from fracas.games.besm.durations import DAY, HOUR, MINUTE, later, span_text
from fracas.games.besm.harm.recovery import FIELD_RECOVERY, lower_field
from fracas.games.besm.state import ENERGY, left
from fracas.games.besm.traits.hooks import FiringMode, Limiter, Unusable, WeaponUse, ranks
from fracas.games.besm.traits.range_and_area import at_rank

if TYPE_CHECKING:
    from fracas.games.besm.sheet import BesmSheet
    from fracas.games.besm.weapons.model import Weapon


class Ammo(Limiter):
    """6 shots, 3, or 1 before it must be reloaded. At 4, one shot and the weapon is gone."""

    name = "Ammo"
    spellings = ("Ammunition",)
    legal_ranks = ranks(1, 4)

    @property
    def capacity(self) -> int:
        return at_rank((6, 3, 1), self.ranks)

    @property
    def reloads(self) -> bool:
        return self.ranks < 4

    @staticmethod
    def keys(weapon: Weapon) -> tuple[str, str]:
        """The values that count its whole shots fired, and its single shots."""
        return f"shots:{weapon.name}", f"singles:{weapon.name}"

    def figures(self) -> Iterator[tuple[str, str]]:
        yield "shots", str(self.capacity)

    def counters(self, weapon: Weapon) -> Iterator[tuple[str, str]]:
        shots, singles = self.keys(weapon)
        yield shots, "shots fired since it was loaded"
        if "single_shot" in weapon.allows:
            yield singles, "single shots fired since it was loaded"

    def remaining(self, use: WeaponUse) -> tuple[int, int]:
        """Whole shots left, and single shots besides."""
        shots, singles = self.keys(use.weapon)
        values = use.owner.values
        each: int = use.fight.setting.rules.singles_per_burst
        return divmod(max(0, (self.capacity - values[shots]) * each - values[singles]), each)

    def why_unusable(self, use: WeaponUse) -> Unusable | None:
        shots, singles = self.remaining(use)
        if shots or (singles and use.weapon.mode is FiringMode.SINGLE_SHOT):
            return None
        return (
            Unusable("is out of Ammo", "reload")
            if self.reloads
            else Unusable("is gone: Ammo 4 is a single use")
        )

    def on_use(self, use: WeaponUse, chance: Chance) -> Iterator[Effect]:
        shots, singles = self.keys(use.weapon)
        spent = AddValue(singles if use.weapon.mode is FiringMode.SINGLE_SHOT else shots)
        if chance.explaining:
            after = use._replace(owner=use.owner.after(spent))
            chance.note(self.name, "{status}", shows=use.owner.name, status=self.card_text(after))
        yield spent

    def card_text(self, use: WeaponUse) -> str | None:
        shots, singles = self.remaining(use)
        besides = f", and {counted(singles, 'single shot')}" if singles else ""
        return f"{shots} of {counted(self.capacity, 'shot')} left{besides}"


class AltMunition(Limiter):
    """Another kind of ammunition for a weapon, at half the points. Its Level is below the main one's."""

    name = "Alt-Munition"
    legal_ranks = UNRANKED
    detail_hint = "the main ammunition"

    def points(self, points: int) -> int:
        return points // 2

    def owner_warnings(self, weapon: Weapon, weapons: Sequence[Weapon]) -> Iterator[str]:
        levels = {other.name: other.design.level for other in weapons if other is not weapon}
        if not self.detail:
            if max(levels.values(), default=0) <= weapon.design.level:
                yield "Alt-Munition needs a main ammunition of a higher Level, and there is none."
        elif (main := look_up("main ammunition", self.detail, levels)) <= weapon.design.level:
            raise InvalidInput(f"Alt-Munition must be below the Level of {self.detail}, which is {main}.")


class Activation(Limiter):
    """Each use takes a round, a minute or an hour to prepare."""

    name = "Activation"
    legal_ranks = ranks(1, 3)

    @property
    def rounds(self) -> int:
        return at_rank((1, MINUTE, HOUR), self.ranks)

    @staticmethod
    def key(weapon_name: str) -> str:
        return f"prepared:{weapon_name}"

    def figures(self) -> Iterator[tuple[str, str]]:
        yield "preparation", span_text(self.rounds)

    def counters(self, weapon: Weapon) -> Iterator[tuple[str, str]]:
        yield self.key(weapon.name), "1 when it is prepared"

    def made_ready(self, weapon: Weapon) -> Iterator[Effect]:
        yield SetValue(self.key(weapon.name), 1)

    def why_unusable(self, use: WeaponUse) -> Unusable | None:
        if use.owner.values[self.key(use.weapon.name)]:
            return None
        for entry in use.owner.due:
            if entry.kind == READY and entry.data == (use.weapon.name,):
                return Unusable(f"is being prepared for Activation until round {entry.when.time}", "next")
        return Unusable(f"is not prepared: its Activation takes {span_text(self.rounds)}", "prepare")

    def on_use(self, use: WeaponUse, chance: Chance) -> Iterator[Effect]:
        yield SetValue(self.key(use.weapon.name), 0)

    def card_text(self, use: WeaponUse) -> str | None:
        return "not prepared" if self.why_unusable(use) else "prepared"


class Charges(Limiter):
    """6, 3 or 1 uses a day, counted from the first."""

    name = "Charges"
    legal_ranks = ranks(1, 3)

    @property
    def uses(self) -> int:
        return at_rank((6, 3, 1), self.ranks)

    @staticmethod
    def key(weapon_name: str) -> str:
        return f"charges:{weapon_name}"

    def figures(self) -> Iterator[tuple[str, str]]:
        yield "uses_a_day", str(self.uses)

    def counters(self, weapon: Weapon) -> Iterator[tuple[str, str]]:
        yield self.key(weapon.name), "Charges used today"

    def why_unusable(self, use: WeaponUse) -> Unusable | None:
        spent = use.owner.values[self.key(use.weapon.name)] >= self.uses
        return Unusable("has no Charges left today") if spent else None

    def on_use(self, use: WeaponUse, chance: Chance) -> Iterator[Effect]:
        name = use.weapon.name
        used = use.owner.values[self.key(name)]
        chance.note(self.name, "{left} left today", shows=use.owner.name, left=max(0, self.uses - used - 1))
        if not used:
            yield Schedule(AgendaEntry(later(use.fight.time, DAY), RECHARGE, f"{name} recharges", (name,)))
        yield AddValue(self.key(name))

    def card_text(self, use: WeaponUse) -> str | None:
        return (
            f"{max(0, self.uses - use.owner.values[self.key(use.weapon.name)])} of {self.uses} Charges left"
        )


class Deplete(Limiter):
    """Each use costs 10 Energy a rank."""

    name = "Deplete"
    legal_ranks = ranks(1, 3)

    @property
    def cost(self) -> int:
        return 10 * self.ranks

    def energy_cost(self) -> int:
        return self.cost

    def never_usable(self, sheet: BesmSheet) -> str | None:
        return f"it needs {self.cost} Energy" if sheet.full[ENERGY] < self.cost else None

    def why_unusable(self, use: WeaponUse) -> Unusable | None:
        too_tired = left(use.owner, ENERGY) < self.cost
        return Unusable(f"has Deplete, and needs {self.cost} Energy") if too_tired else None

    def on_use(self, use: WeaponUse, chance: Chance) -> Iterator[Effect]:
        chance.note(self.name, "costs {cost} Energy", shows=use.owner.name, cost=self.cost)
        yield Harm(ENERGY, self.cost)


class Fieldless(Limiter):
    """The user's Force Field is off until their next turn."""

    name = "Fieldless"
    leaves_on_owner = (FIELD_RECOVERY,)

    def on_use(self, use: WeaponUse, chance: Chance) -> Iterator[Effect]:
        who = use.owner.name
        if use.owner.sheet.force_field:
            template = "{whose} Force Field is off until their next turn"
            chance.note(self.name, template, shows=who, whose=possessive(who))
            next_turn = use.fight.start_of_turn(who)
            yield from lower_field(use.owner, next_turn, until=next_turn)


class Hands(Limiter):
    """Needs both hands."""

    name = "Hands"

    def why_unusable(self, use: WeaponUse) -> Unusable | None:
        return Unusable("needs both Hands free") if use.owner.sheet.free_hands < 2 else None

    def never_usable(self, sheet: BesmSheet) -> str | None:
        return "it needs both Hands free" if sheet.free_hands < 2 else None
