"""How the game's own values are written in a saved fight. No rename elsewhere can reach a file."""

from collections.abc import Callable
from typing import Any, NamedTuple

from fracas.games.starwars.dice import DiceChange, Pool
from fracas.games.starwars.state import NEXT_CHECK
from fracas.games.starwars.terms import Zone

NEXT_CHECK_CHANGES: dict[str, Callable[[str, int], DiceChange]] = {
    "boost": lambda why, n: DiceChange(why, boost=n),
    "setback": lambda why, n: DiceChange(why, setback=n),
    "difficulty": lambda why, n: DiceChange(why, difficulty=n),
    "upgrade": lambda why, n: DiceChange(why, upgrade=n),
    "upgrade_difficulty": lambda why, n: DiceChange(why, upgrade_difficulty=n),
    "downgrade": lambda why, n: DiceChange(why, downgrade=n),
    "downgrade_difficulty": lambda why, n: DiceChange(why, downgrade_difficulty=n),
    "advantage": lambda why, n: DiceChange(why, advantage=n),
    "success": lambda why, n: DiceChange(why, success=n),
    "assist": lambda _, n: DiceChange("Assist", boost=n),
    "sense_attack": lambda _, n: DiceChange("Sense", upgrade=n),
    "sense_defense": lambda _, n: DiceChange("The target's Sense", upgrade_difficulty=n),
    "destiny_upgrade": lambda _, n: DiceChange("Destiny point", upgrade=n),
    "destiny_difficulty": lambda _, n: DiceChange("The other side's Destiny point", upgrade_difficulty=n),
}
"""By the name that follows `next:` in a counter's key."""


def next_check_change(key: str, count: int) -> DiceChange | None:
    """What a counter does to its owner's next check, if anything."""
    change = NEXT_CHECK_CHANGES.get(key.removeprefix(NEXT_CHECK)) if key.startswith(NEXT_CHECK) else None
    return change("From earlier", count) if change else None


def encode_pool(pool: Pool) -> tuple[int, ...]:
    return (
        pool.proficiency,
        pool.ability,
        pool.boost,
        pool.challenge,
        pool.difficulty,
        pool.setback,
        pool.advantage,
        # The first release reads seven numbers, so the others are left out where they can be.
        *((pool.success, pool.triumph) if pool.success or pool.triumph else ()),
    )


def decode_pool(data: tuple[int, ...]) -> Pool:
    y, g, b, r, p, k, advantage, success, triumph = (*data, 0, 0)[:9]
    pool = Pool(proficiency=y, ability=g, boost=b, challenge=r, difficulty=p, setback=k, advantage=advantage)
    return pool._replace(success=success, triumph=triumph)


class GuidedShot(NamedTuple):
    """What a Guided weapon's next pass keeps of the attack that fired it."""

    rating: int
    plan: tuple[str, ...]
    stun: bool
    zone: Zone
    spare_friends: bool
    damage_bonus: int
    critical_bonus: int
    """It includes what the attacker's traits added."""

    def encode(self) -> tuple[Any, ...]:
        declared = self.plan, self.stun, self.zone.value, self.spare_friends
        return self.rating, *declared, self.damage_bonus, self.critical_bonus

    @staticmethod
    def decode(data: tuple[Any, ...]) -> "GuidedShot":
        rating, plan, stun, zone, spare_friends, damage_bonus, critical_bonus = data
        return GuidedShot(
            rating=rating,
            plan=tuple(plan),
            stun=stun,
            zone=Zone(zone),
            spare_friends=spare_friends,
            damage_bonus=damage_bonus,
            critical_bonus=critical_bonus,
        )


class BurnDamage(NamedTuple):
    """What a fire does as its victim's turn starts."""

    track: str
    amount: int
    detail: str | None
    """That of its condition. The first release saved none."""

    def encode(self) -> tuple[Any, ...]:
        return (self.track, self.amount) if self.detail is None else (self.track, self.amount, self.detail)

    @staticmethod
    def decode(data: tuple[Any, ...]) -> "BurnDamage":
        return BurnDamage(track=data[0], amount=data[1], detail=data[2] if len(data) > 2 else None)
