"""The talents that are used on allies or foes nearby. actions/use_on_group.py carries them out."""

from collections.abc import Iterable
from typing import Any, ClassVar, NamedTuple

from fracas.core.combatant import Combatant, Condition, When
from fracas.core.data_traits.amounts import Formula
from fracas.core.effects import Effect, Inflict
from fracas.core.traits import ANY_RANK, UNRANKED
from fracas.games.starwars.state import (
    Fighter,
    characteristic,
    on_next_check,
    rank,
    turn_end,
)
from fracas.games.starwars.terms import ENGAGED, EXTREME, MEDIUM, SHORT, Characteristic
from fracas.games.starwars.traits.definitions import PER_RANK, define
from fracas.games.starwars.traits.force import Committed
from fracas.games.starwars.traits.hooks import (
    UNLIMITED,
    Modifiers,
    Situation,
    StarWarsCondition,
    Talent,
    allows_shortcuts,
)
from fracas.games.starwars.turn import EXTRA_ACTION, EXTRA_ATTACK

_LEADERSHIP, _COERCION = "Leadership", "Coercion"


class ExtraManeuver(StarWarsCondition):
    """It may take one maneuver in the turn of the ally that its detail names, for its value in strain."""

    name = "extra_maneuver"
    words = "may take a maneuver at once"
    matters_to_target = False


class ExtraAttack(StarWarsCondition):
    """It may make one attack in the turn of the ally that its detail names."""

    name = EXTRA_ATTACK
    words = "may attack at once"
    matters_to_target = False


class ExtraAction(StarWarsCondition):
    """It may take one action in the turn of the ally that its detail names."""

    name = EXTRA_ACTION
    words = "may take an action at once"
    matters_to_target = False


class GroupTalent(Talent):
    legal_ranks = UNRANKED

    skill: ClassVar[str] = ""
    """The skill of the Average check that it takes, if it takes one."""
    on_foes: ClassVar[bool] = False
    only_minions: ClassVar[bool] = False
    farthest: ClassVar[int] = SHORT
    strain: ClassVar[int] = 0
    """What each who is chosen suffers, or if negative recovers. Each Advantage does as much again to one."""
    until_next_turn: ClassVar[str] = ""
    """A condition that it gives, which time/granted_conditions.py ends with its owner's next turn."""

    def reach(self) -> int:
        return self.farthest

    def most(self, owner: Fighter, successes: int) -> int:
        """How many it affects."""
        return 1

    def effects(self, owner: Fighter, now: int, next_turn: int) -> dict[str, Effect]:
        """What it may do to one whose next turn is in that round. Its owner chooses among them by name."""
        if not self.until_next_turn:
            return {}
        # The end of the next round serves if the owner has no next turn.
        condition = Condition(self.until_next_turn, When(now + 1), self.ranks, owner.name)
        return {condition.name: Inflict(condition)}


def at_once(condition: type[StarWarsCondition], owner: Fighter, now: int, strain: int = 0) -> Effect:
    return Inflict(Condition(condition.name, When(now), strain, owner.name))


class _Both(NamedTuple):
    first: Effect
    second: Effect

    def apply(self, combatant: Combatant[Any]) -> Combatant[Any]:
        return combatant.after(self.first, self.second)


def _for_rounds(condition: str, rounds: int, next_turn: int) -> Iterable[tuple[str, Effect]]:
    if rounds:
        yield condition, Inflict(Condition(condition, turn_end(next_turn + rounds - 1)))


class TacticalDirection(GroupTalent):
    """As a maneuver, an allied minion group within medium range gains a Boost, or a maneuver at once."""

    name = "Tactical Direction"
    definition = define(name, "maneuver")
    only_minions = True
    farthest = MEDIUM

    def effects(self, owner: Fighter, now: int, next_turn: int) -> dict[str, Effect]:
        return {"boost": on_next_check("boost"), "maneuver": at_once(ExtraManeuver, owner, now)}


class OverwhelmingFire(GroupTalent):
    """As a maneuver, an allied minion group within medium range may attack at once."""

    name = "Overwhelming Fire"
    definition = define(name, "maneuver")
    only_minions = True
    farthest = MEDIUM

    def effects(self, owner: Fighter, now: int, next_turn: int) -> dict[str, Effect]:
        return {"attack": at_once(ExtraAttack, owner, now)}


class AuraOfCommand(GroupTalent):
    """As a maneuver, an allied minion group within medium range acts with a Boost, or maneuvers, at once."""

    name = "Aura of Command"
    definition = define(name, "maneuver")
    only_minions = True
    farthest = MEDIUM

    def effects(self, owner: Fighter, now: int, next_turn: int) -> dict[str, Effect]:
        action = _Both(at_once(ExtraAction, owner, now), on_next_check("boost"))
        return {"action": action, "maneuver": at_once(ExtraManeuver, owner, now)}


class InspiringLeadership(GroupTalent):
    """After an Average Leadership check, as many allies within short range as its Presence add a success."""

    name = "Inspiring Leadership"
    definition = define(name, "action")
    skill = _LEADERSHIP

    def most(self, owner: Fighter, successes: int) -> int:
        return characteristic(owner, Characteristic.PRESENCE)

    def effects(self, owner: Fighter, now: int, next_turn: int) -> dict[str, Effect]:
        return {"success": on_next_check("success")}


class MarkedForDeath(GroupTalent):
    """As a maneuver it commits a Force die, and adds 2 Advantage to its attacks on one foe.

    It cannot mark another while that foe stands.
    """

    name = "Marked for Death"
    definition = define(name, "maneuver")
    on_foes = True
    farthest = UNLIMITED

    @classmethod
    def mark(cls, target: str) -> Condition:
        return Condition(Committed.name, detail=f"{cls.name}: {target}")

    @allows_shortcuts
    def modifiers(self, owner: Fighter, situation: Situation) -> Modifiers | None:
        marked = situation.target and self.mark(situation.target.name) in owner.conditions
        return Modifiers(advantage=2) if marked else None


class PirateLeader(GroupTalent):
    """As a maneuver, allies within medium range gain a Boost on their next check."""

    name = "Pirate Leader"
    definition = define(name, "maneuver")
    left_to_gm = "Which allies are pirates."
    farthest = MEDIUM

    def most(self, owner: Fighter, successes: int) -> int:
        return UNLIMITED

    def effects(self, owner: Fighter, now: int, next_turn: int) -> dict[str, Effect]:
        return {"boost": on_next_check("boost")}


class FieldCommander(GroupTalent):
    """After an Average Leadership check, as many allies as its Presence may pay 1 strain for a maneuver."""

    name = "Field Commander"
    definition = define(name, "action")
    skill = _LEADERSHIP
    farthest = UNLIMITED

    def most(self, owner: Fighter, successes: int) -> int:
        presence = characteristic(owner, Characteristic.PRESENCE)
        return 2 * presence if owner.sheet.ranks_in(ImprovedFieldCommander) else presence

    def effects(self, owner: Fighter, now: int, next_turn: int) -> dict[str, Effect]:
        return {"maneuver": at_once(ExtraManeuver, owner, now, strain=1)}


class ImprovedFieldCommander(Talent):
    """Field Commander reaches twice as many allies, and a Triumph gives one an action in its place."""

    name = "Field Commander (Improved)"
    legal_ranks = UNRANKED


class BodyGuard(GroupTalent):
    """As a maneuver, each strain upgrades attacks on an engaged ally through its owner's next turn."""

    name = "Body Guard"
    legal_ranks = ANY_RANK
    definition = define(name, "maneuver", strain=PER_RANK, once_a_round=True)
    farthest = ENGAGED
    until_next_turn = "body_guard"


class CoordinatedAssault(GroupTalent):
    """As a maneuver, an engaged ally per rank of Leadership adds an Advantage to its attacks.

    It lasts until its owner's next turn. Each rank after the first reaches a band farther.
    """

    name = "Coordinated Assault"
    legal_ranks = ANY_RANK
    definition = define(name, "maneuver")
    until_next_turn = "coordinated_assault"

    def reach(self) -> int:
        return min(ENGAGED + self.ranks - 1, EXTREME)

    def most(self, owner: Fighter, successes: int) -> int:
        return rank(owner, _LEADERSHIP)


class CoveringFire(GroupTalent):
    """As a maneuver, three allies within short range gain 1 ranged defense until the next round ends."""

    name = "Covering Fire"
    definition = define(name, "maneuver")

    def most(self, owner: Fighter, successes: int) -> int:
        return 3

    def effects(self, owner: Fighter, now: int, next_turn: int) -> dict[str, Effect]:
        return {"defense": Inflict(Condition("covering_fire", When(now + 1)))}


class InspiringRhetoric(GroupTalent):
    """With an Average Leadership check, an ally within short range recovers 1 strain for each success.

    Each Advantage recovers 1 more for one of them.
    """

    name = "Inspiring Rhetoric"
    definition = define(name, "action")
    skill = _LEADERSHIP
    strain = -1

    def most(self, owner: Fighter, successes: int) -> int:
        return successes

    def effects(self, owner: Fighter, now: int, next_turn: int) -> dict[str, Effect]:
        improved = any(map(owner.sheet.ranks_in, (ImprovedInspiringRhetoric, SupremeInspiringRhetoric)))
        return dict(_for_rounds("inspiring_rhetoric", rank(owner, self.skill) if improved else 0, next_turn))


class ImprovedInspiringRhetoric(Talent):
    """Those whom Inspiring Rhetoric affects add a Boost to checks for a round per rank of Leadership."""

    name = "Inspiring Rhetoric (Improved)"
    legal_ranks = UNRANKED


class SupremeInspiringRhetoric(InspiringRhetoric):
    """For 1 strain, Inspiring Rhetoric (Improved) is a maneuver."""

    name = "Inspiring Rhetoric (Supreme)"
    definition = define(name, "maneuver", strain=Formula(1))


class ScathingTirade(GroupTalent):
    """With an Average Coercion check, a foe within short range suffers 1 strain for each success.

    Each Advantage inflicts 1 more on one of them.
    """

    name = "Scathing Tirade"
    definition = define(name, "action")
    skill = _COERCION
    on_foes = True
    strain = 1

    def most(self, owner: Fighter, successes: int) -> int:
        return successes

    def effects(self, owner: Fighter, now: int, next_turn: int) -> dict[str, Effect]:
        improved = any(map(owner.sheet.ranks_in, (ImprovedScathingTirade, SupremeScathingTirade)))
        return dict(_for_rounds("scathing_tirade", rank(owner, self.skill) if improved else 0, next_turn))


class ImprovedScathingTirade(Talent):
    """Those whom Scathing Tirade affects add a Setback to checks for a round per rank of Coercion."""

    name = "Scathing Tirade (Improved)"
    legal_ranks = UNRANKED


class SupremeScathingTirade(ScathingTirade):
    """For 1 strain, Scathing Tirade (Improved) is a maneuver."""

    name = "Scathing Tirade (Supreme)"
    definition = define(name, "maneuver", strain=Formula(1))
