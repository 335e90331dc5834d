"""What a tactic sees. It is public and read-only, so it hands out none of the core's objects."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from fracas.analysis.options import chosen_fields
from fracas.core.actions import Attack
from fracas.core.combatant import Combatant
from fracas.core.fight import Fight

if TYPE_CHECKING:
    from fracas.analysis.simulation.melee import Melee


class Fighter:
    """A combatant at one moment."""

    __slots__ = ("_combatant", "_turn")

    def __init__(self, combatant: Combatant, turn: Turn) -> None:
        self._combatant = combatant
        self._turn = turn

    @property
    def name(self) -> str:
        return self._combatant.name

    @property
    def side(self) -> str:
        return self._combatant.side

    @property
    def harm(self) -> dict[str, int]:
        """What it has taken, on each of the game's tracks."""
        return {track.id: self._combatant.harm[track.id] for track in self._turn._fight.game.tracks}

    @property
    def left(self) -> float:
        """How far it is from the limit of its main track: wounds, Health, HP. Infinite with no limit."""
        return self._turn._melee.arena.points_left(self._combatant)

    @property
    def conditions(self) -> frozenset[str]:
        return frozenset(condition.name for condition in self._combatant.conditions)

    @property
    def distance(self) -> float:
        """From whoever is acting, in the game's unit: yards, metres, or the number of a range band."""
        at, origin = self._combatant.at, self._turn._fight.combatants[self._turn._who].at
        if at and origin:
            return abs(complex(*at) - complex(*origin))
        return self._turn._fight.distance(self._turn._who, self.name)

    @property
    def times_targeted(self) -> int:
        """How many attacks have been aimed at it in this fight."""
        return self._turn._melee.targeted.get(self._combatant.name, 0)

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
        weapon = self._target._turn.me._combatant.weapon(self._attack.weapon)
        return weapon.name if weapon else self._attack.weapon

    @property
    def fields(self) -> dict[str, Any]:
        """As `[attack]` would give it."""
        return chosen_fields(self._attack)

    @property
    def ready(self) -> bool:
        """Whether it needs no moving, drawing or reloading first."""
        return self._attack.refusal(self._target._turn._fight) is None

    @property
    def expected_harm(self) -> float:
        """Mean harm to foes less that to friends; where attacks take time, for each tick of it.

        It is exact for the sheets and for where people now stand, and leaves out injuries and conditions.
        """
        turn = self._target._turn
        return turn._melee.arena.appraiser.expected_harm(turn._fight, self._attack)

    def __repr__(self) -> str:
        return f"<Option: at {self._target.name}, {self.fields}>"


class Turn:
    """The moment at which someone must choose whom to attack."""

    __slots__ = ("_fight", "_melee", "_who")

    def __init__(self, melee: Melee, fight: Fight, who: str) -> None:
        self._melee = melee
        self._fight = fight
        self._who = who

    @property
    def me(self) -> Fighter:
        return Fighter(self._fight.combatants[self._who], self)

    @property
    def foes(self) -> list[Fighter]:
        """Those still standing, in order of name. There is at least one."""
        combatants, melee = self._fight.combatants, self._melee
        return [Fighter(combatants[name], self) for name in melee.foes[combatants[self._who].side]]

    @property
    def friends(self) -> list[Fighter]:
        """The others of its side who still stand, in order of name."""
        me = self.me
        standing = (Fighter(self._fight.combatants[name], self) for name in self._melee.standing)
        return [each for each in standing if each.side == me.side and each.name != me.name]

    @property
    def time(self) -> int:
        """The round, or the Count."""
        return self._fight.time

    def options(self, foe: Fighter) -> list[Option]:
        """The attacks worth weighing against it, the usual one first."""
        return [Option(each, foe) for each in self._melee.arena.attacks(self._fight, self._who, foe.name)]

    def random(self) -> float:
        """From 0 to 1, out of the fight's own seed, so that the fight can be replayed."""
        return self._melee.generator.random()


Tactic = Callable[[Turn], Fighter | Option | Iterable[Fighter | Option] | None]
"""Gives a foe, an option, several of them in order of preference, or None to do nothing."""
