"""What a tactic sees. It is public and read-only, so it hands out none of the core's objects."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from math import dist
from typing import TYPE_CHECKING, Any

from fracas.analysis.options import chosen_fields
from fracas.core.actions import Attack
from fracas.core.combatant import Combatant

if TYPE_CHECKING:
    from fracas.analysis.simulation.melee import Melee


class Fighter:
    """A combatant, as it is now."""

    __slots__ = ("_left", "_melee", "_name")

    def __init__(self, name: str, melee: Melee) -> None:
        self._name = name
        self._melee = melee
        self._left = melee.arena.points_left(name, *self._combatant.harm.items())

    @property
    def _combatant(self) -> Combatant:
        return self._melee.fight.combatants[self._name]

    @property
    def name(self) -> str:
        return self._name

    @property
    def side(self) -> str:
        return self._combatant.side

    @property
    def harm(self) -> dict[str, int]:
        """What it has taken, on each of the game's tracks."""
        return {track.id: self._combatant.harm[track.id] for track in self._melee.fight.game.tracks}

    @property
    def left(self) -> float:
        """How far it is from the limit of its main track: wounds, Health, HP. Infinite with no limit."""
        return self._left

    @property
    def conditions(self) -> frozenset[str]:
        return frozenset(condition.name for condition in self._combatant.conditions)

    @property
    def distance(self) -> float:
        """From whoever is acting, in the game's unit: yards, metres, or the number of a range band."""
        fight, who = self._melee.fight, self._melee.who
        at, origin = self._combatant.at, fight.combatants[who].at
        return dist(at, origin) if at and origin else fight.distance(who, self._name)

    @property
    def times_targeted(self) -> int:
        """How many attacks have been aimed at it in this fight."""
        return self._melee.targeted[self._name]

    def __repr__(self) -> str:
        return f"<Fighter: {self.name}>"


class Option:
    """One way to attack one foe."""

    __slots__ = ("_attack", "_target")

    def __init__(self, attack: Attack, target: Fighter) -> None:
        self._attack = attack
        self._target = target

    @property
    def target(self) -> Fighter:
        return self._target

    @property
    def weapon(self) -> str | None:
        weapon = self._target._melee.fight.combatants[self._attack.attacker].weapon(self._attack.weapon)
        return weapon.name if weapon else self._attack.weapon

    @property
    def fields(self) -> dict[str, Any]:
        """As `[attack]` would give it."""
        return chosen_fields(self._attack)

    @property
    def ready(self) -> bool:
        """Whether it needs no moving, drawing or reloading first."""
        return self._attack.refusal(self._target._melee.fight) is None

    @property
    def expected_harm(self) -> float:
        """Mean harm to foes less that to friends; where attacks take time, for each tick of it.

        It heeds the sheets and where people now stand, but not injuries or conditions. An area's is sampled.
        """
        melee = self._target._melee
        return melee.arena.appraiser.expected_harm(melee.fight, self._attack)

    def __repr__(self) -> str:
        return f"<Option: at {self._target.name}, {self.fields}>"


class Turn:
    """The moment at which someone must choose whom to attack."""

    __slots__ = ("_melee",)

    def __init__(self, melee: Melee) -> None:
        self._melee = melee

    @property
    def me(self) -> Fighter:
        return self._melee.standing[self._melee.who]

    @property
    def foes(self) -> list[Fighter]:
        """Those still standing, in an order drawn for each fight. There is at least one."""
        melee = self._melee
        return melee.foes[melee.arena.sides[melee.who]].copy()

    @property
    def friends(self) -> list[Fighter]:
        """The others of its side who still stand."""
        me = self.me
        return [each for each in self._melee.standing.values() if each.side == me.side and each is not me]

    @property
    def time(self) -> int:
        """The round, or the Count."""
        return self._melee.fight.time

    def options(self, foe: Fighter) -> list[Option]:
        """The attacks worth weighing against it, the usual one first."""
        melee = self._melee
        return [Option(each, foe) for each in melee.arena.attacks(melee.fight, melee.who, foe.name)]

    def random(self) -> float:
        """From 0 to 1, out of the fight's own seed, so that the fight can be replayed."""
        return self._melee.generator.random()


Tactic = Callable[[Turn], Fighter | Option | Iterable[Fighter | Option] | None]
"""Gives a foe, an option, several of them in order of preference, or None to do nothing."""
