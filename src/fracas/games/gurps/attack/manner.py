"""The maneuver and the options with which an attack is made."""

from collections.abc import Iterator
from typing import NamedTuple

from fracas.core.actions import PricedOption
from fracas.core.names import name_key
from fracas.core.spec import LenientEnum
from fracas.core.wording import Term
from fracas.games.gurps.state import GurpsCombatant
from fracas.games.gurps.weapons.profile import WeaponProfile

TELEGRAPHIC_BONUS = 4
LEAST_DECEPTIVE_SKILL = 10
MOST_SKILL_WHILE_MOVING = 9
_MOST_DECEPTIVE_OFFERED = 2


class AllOut(LenientEnum):
    DETERMINED = "determined"
    STRONG = "strong"
    DOUBLE = "double"
    FEINT = "feint"


class Direction(LenientEnum):
    FRONT = "front"
    SIDE = "side"
    SHIELD_SIDE = "shield side"
    BEHIND = "behind"

    @classmethod
    def _missing_(cls, value: object) -> "Direction | None":
        return cls.BEHIND if name_key(str(value)) in ("back", "rear") else super()._missing_(value)


FRONT = Direction.FRONT


class Manner(NamedTuple):
    """Its fields are those of `Attack` with the same names."""

    all_out: AllOut | None = None
    move_and_attack: bool = False
    deceptive: int = 0
    telegraphic: bool = False
    rapid_strike: bool = False
    chinks: bool = False
    off_hand: bool = False
    braced: bool = False
    direction: Direction = FRONT

    @property
    def attacks(self) -> int:
        return 1 + (self.all_out is AllOut.DOUBLE) + self.rapid_strike

    def to_hit(self, attacker: GurpsCombatant, profile: WeaponProfile) -> Iterator[Term]:
        traits = attacker.sheet.character_traits
        if self.all_out is AllOut.DETERMINED:
            yield 4 if profile.melee else 1, "for All-Out Attack"
        if self.move_and_attack:
            yield -4 if profile.melee else min(-2, profile.weapon.bulk), "for Move and Attack"
        if self.deceptive:
            yield -2 * self.deceptive, "for Deceptive Attack"
        if self.telegraphic:
            yield TELEGRAPHIC_BONUS, "for Telegraphic Attack"
        if self.rapid_strike:
            yield -3 if traits.has_mastered(profile) else -6, "for Rapid Strike"
        if self.off_hand and not traits.ambidextrous:
            yield -4, "for the off hand"

    def to_defend(self) -> tuple[Term, ...]:
        if self.deceptive:
            return ((-self.deceptive, "for Deceptive Attack"),)
        return ((2, "for Telegraphic Attack"),) if self.telegraphic else ()

    def to_damage(self, profile: WeaponProfile) -> tuple[Term, ...]:
        if self.all_out is AllOut.STRONG and profile.damage:
            return ((max(2, profile.damage.dice), "for All-Out Attack"),)
        return ()

    def refusal(self, profile: WeaponProfile) -> str | None:
        """Why these options do not go together, or with that weapon."""
        if not profile.melee or profile.shape:
            melee_only = {
                f"All-Out Attack ({self.all_out})": self.all_out not in (None, AllOut.DETERMINED),
                "Deceptive Attack": self.deceptive,
                "Telegraphic Attack": self.telegraphic,
                "Rapid Strike": self.rapid_strike,
            }
            if option := next((name for name, chosen in melee_only.items() if chosen), None):
                return f"{option} is for a melee attack on one target, which {profile.name} does not make."
        if self.braced and profile.melee:
            return f"{profile.name} is a melee weapon, and cannot be braced."
        if self.all_out is AllOut.STRONG and not profile.handling.by_muscle:
            return f"All-Out Attack (strong) adds only to damage from ST, which {profile.name} does not do."
        if self.move_and_attack and (self.all_out or self.rapid_strike):
            other = "All-Out Attack" if self.all_out else "Rapid Strike"
            return f"Move and Attack does not go with {other}. Choose one."
        if self.telegraphic and (self.deceptive or self.all_out is AllOut.FEINT):
            other = "Deceptive Attack" if self.deceptive else "a feint"
            return f"Telegraphic Attack does not go with {other}. Choose one."
        return None


PLAIN = Manner()


def priced_manners(attacker: GurpsCombatant, profile: WeaponProfile) -> Iterator[PricedOption]:
    """Each option that the weapon allows, with what it does to the roll to hit and what else it does."""
    spare = (profile.weapon.skill or 0) - LEAST_DECEPTIVE_SKILL
    offers: list[tuple[str, bool | int | AllOut, str, str]] = [
        ("all_out", AllOut.DETERMINED, "All-Out: Determined", "no defense"),
        ("all_out", AllOut.STRONG, "All-Out: Strong", "no defense"),
        ("all_out", AllOut.DOUBLE, "All-Out: Double", "two attacks, no defense"),
        ("all_out", AllOut.FEINT, "All-Out: Feint", "a feint first, no defense"),
        ("move_and_attack", True, "Move and Attack", "skill 9 at most, " * profile.melee + "no parry"),
        *(
            ("deceptive", level, f"Deceptive {level}", "")
            for level in range(1, min(spare // 2, _MOST_DECEPTIVE_OFFERED) + 1)
        ),
        ("telegraphic", True, "Telegraphic", ""),
        ("rapid_strike", True, "Rapid Strike", "two attacks"),
    ]
    for field, value, label, rest in offers:
        manner = Manner._make(value if name == field else usual for name, usual in PLAIN._asdict().items())
        if not manner.refusal(profile):
            figures = {
                "to hit": manner.to_hit(attacker, profile),
                "to defend": manner.to_defend(),
                "damage": manner.to_damage(profile),
            }
            parts = [f"{amount:+} {what}" for what, terms in figures.items() for amount, _ in terms]
            yield PricedOption(field, value, label, ", ".join(filter(None, [*parts, rest])))
