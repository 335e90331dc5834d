"""A tactic sees these classes. They are public and read-only, so they hand out no object of the core."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from fracas.analysis.options import chosen_fields
from fracas.core.actions import Attack
from fracas.core.combatant import Combatant

if TYPE_CHECKING:
    from fracas.analysis.simulation.simulated_fight import SimulatedFight


class Fighter:
    """A `Fighter` shows one combatant as it is now."""

    __slots__ = ("_left", "_name", "_place", "_simulated")

    def __init__(self, name: str, place: int, simulated: SimulatedFight) -> None:
        self._name = name
        self._place = place
        """This is its place in the order that was drawn for the fight, which breaks ties."""
        self._simulated = simulated
        self._left = simulated.setup.points_left(name, *simulated.fight.combatants[name].harm.items())

    @property
    def _combatant(self) -> Combatant:
        return self._simulated.fight.combatants[self._name]

    @property
    def name(self) -> str:
        return self._name

    @property
    def side(self) -> str:
        return self._combatant.side

    @property
    def harm(self) -> dict[str, int]:
        """This is the harm that it has taken on each of the game's tracks."""
        return {track.id: self._combatant.harm[track.id] for track in self._simulated.fight.game.tracks}

    @property
    def left(self) -> float:
        """This is how much more its main track can take, such as wounds or HP.

        With no limit it is infinite.
        """
        return self._left

    @property
    def conditions(self) -> frozenset[str]:
        return frozenset(condition.name for condition in self._combatant.conditions)

    @property
    def distance(self) -> float:
        """This is its distance from whoever is acting, in the game's unit or as a range band's number."""
        fight = self._simulated.fight
        return fight.game.distance(fight, self._simulated.who, self._name)

    @property
    def times_targeted(self) -> int:
        """This counts the attacks that have been aimed at it in this fight."""
        return self._simulated.targeted[self._name]

    def __repr__(self) -> str:
        return f"<Fighter: {self.name}>"


class Option:
    """An `Option` is one way to attack one foe."""

    __slots__ = ("_attack", "_target")

    def __init__(self, attack: Attack, target: Fighter) -> None:
        self._attack = attack
        self._target = target

    @property
    def target(self) -> Fighter:
        return self._target

    @property
    def weapon(self) -> str | None:
        weapon = self._target._simulated.fight.combatants[self._attack.attacker].weapon(self._attack.weapon)
        return weapon.name if weapon else self._attack.weapon

    @property
    def fields(self) -> dict[str, Any]:
        """These are the attack's fields, as a scenario's `[attack]` would give them."""
        return chosen_fields(self._attack)

    @property
    def ready(self) -> bool:
        """This is true if the attack needs no moving, drawing or reloading first."""
        return self._attack.refusal(self._target._simulated.fight) is None

    @property
    def expected_harm(self) -> float:
        """This is the mean harm to foes minus that to friends, divided by the time if attacks take time.

        It uses the sheets and where people stand, but not injuries or conditions. An area attack is sampled.
        """
        simulated = self._target._simulated
        return simulated.setup.harm_estimator.expected_harm(simulated.fight, self._attack)

    def __repr__(self) -> str:
        return f"<Option: at {self._target.name}, {self.fields}>"


class Turn:
    """A `Turn` is the moment at which someone must choose whom to attack."""

    __slots__ = ("_simulated",)

    def __init__(self, simulated: SimulatedFight) -> None:
        self._simulated = simulated

    @property
    def me(self) -> Fighter:
        return self._simulated.fighters[self._simulated.who]

    @property
    def foes(self) -> list[Fighter]:
        """These foes still stand, and there is at least one. Their order is drawn for each fight."""
        simulated = self._simulated
        return simulated.standing.foes[simulated.setup.sides[simulated.who]].copy()

    @property
    def friends(self) -> list[Fighter]:
        """These are the other combatants of this side who still stand."""
        me, standing = self.me, self._simulated.standing.fighters
        return [each for each in standing.values() if each.side == me.side and each is not me]

    @property
    def time(self) -> int:
        """This is the round, or the tick in a game without rounds."""
        return self._simulated.fight.time

    def options(self, foe: Fighter) -> list[Option]:
        """Return the attacks that are worth considering against that foe, with the usual one first.

        If none is, it returns those of the sheet, so that a tactic can always pick one for someone armed.
        """
        opening = self._simulated.setup.scenario.opening
        return self._useful_options(foe) or [
            Option(each, foe) for each in opening.game.attack_options(opening, self._simulated.who, foe.name)
        ]

    def _useful_options(self, foe: Fighter) -> list[Option]:
        simulated = self._simulated
        return [
            Option(each, foe) for each in simulated.setup.attacks(simulated.fight, simulated.who, foe.name)
        ]

    def random(self) -> float:
        """Return a number from 0 to 1. It comes from the fight's seed, so that the fight can be replayed."""
        return self._simulated.generator.random()


Tactic = Callable[[Turn], Fighter | Option | Iterable[Fighter | Option] | None]
"""A tactic returns a foe, an option, several of them in order of preference, or None to do nothing."""
