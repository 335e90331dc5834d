"""A Cyclic hit as plain data, so that its later cycles need nothing of the attacker."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple, Self

from fracas.core.combatant import AgendaEntry, Source, When
from fracas.core.spec import reading_with
from fracas.core.wording import counted
from fracas.games.gurps.attack.hit import HitModifiers, LandedHit
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.success_rolls import total
from fracas.games.gurps.traits.cyclic import CYCLE
from fracas.games.gurps.traits.sources import Magical
from fracas.games.gurps.weapons.damage_line import NO_KNOCKBACK
from fracas.games.gurps.weapons.enhancements import IgnoresDR, Intensity
from fracas.games.gurps.weapons.model import Weapon
from fracas.games.gurps.weapons.profile import WeaponProfile, profile_of


class Cycles(NamedTuple):
    """The order of these fields is saved with fights."""

    left: int
    interval: int
    name: str
    damage: str
    resist: str | None
    ignores_dr: bool
    traits: tuple[str, ...]
    locations: tuple[str, ...]
    large_area: bool
    cover: int
    intensity: tuple[Any, ...]
    chinks: bool = False
    is_past_armor: bool = False

    @classmethod
    def after(cls, hit: LandedHit) -> Self:
        """Those that follow the first. Each meets the same DR, and none has knockback."""
        profile, weapon = hit.profile, hit.profile.weapon
        assert profile.damage
        damage = profile.damage._replace(
            adds=profile.damage.adds + total(hit.modifiers.damage), fragments=None
        )
        return cls(
            (weapon.cyclic or 1) - 1,
            weapon.interval,
            profile.name,
            str(damage.with_modifiers([NO_KNOCKBACK] if damage.knockback else [])),
            weapon.resist,
            profile.has(IgnoresDR),
            (*weapon.traits, Magical.name) if weapon.spell else weapon.traits,
            hit.locations,
            hit.large_area,
            hit.all_cover,
            tuple(hit.intensity),
            hit.chinks,
            profile.is_past_armor,
        )

    def entry(self, last: When, source: Source | None) -> AgendaEntry:
        """The next cycle, which is one interval after the last."""
        text = f"{self.name} strikes again, with {counted(self.left, 'cycle')} left"
        return AgendaEntry(last._replace(time=last.time + self.interval), CYCLE, text, tuple(self), source)

    def hit(self, victim: Sheet, attacker: str, now: When) -> LandedHit:
        profile = _profile(self._replace(left=0), victim)
        intensity = Intensity(*self.intensity)
        return LandedHit(
            attacker,
            victim,
            profile,
            intensity,
            self.cover,
            self.locations,
            HitModifiers(),
            now,
            self.large_area,
            chinks=self.chinks,
        )


@lru_cache(maxsize=256)
def _profile(cycles: Cycles, victim: Sheet) -> WeaponProfile:
    table = {key: getattr(cycles, key) for key in ("damage", "resist", "ignores_dr", "traits")}
    with reading_with(victim.known_traits):
        weapon = Weapon.read(table | {"cyclic": True, "resistible": True})
    profile = profile_of(weapon.model_copy(update={"name": cycles.name}), victim.st)
    return replace(profile, is_past_armor=cycles.is_past_armor)
