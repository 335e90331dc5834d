"""GURPS: the harm that a victim is kept from doing, while it is stunned, afflicted or down."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from fracas.analysis.design.counterattack import LATER_TURNS, Counterattack, VictimTurn
from fracas.core.combatant import Condition
from fracas.core.enumerator import Enumerator
from fracas.core.scenario import Scenario
from fracas.games.gurps.conditions import Stunned
from fracas.games.gurps.state import STUNNED, GurpsCombatant, armed_with, position
from fracas.games.gurps.traits.afflictions import Hallucinating

METHOD = (
    f"Prevented is an estimate of the harm that a victim does not do in its next {LATER_TURNS} turns, "
    "because it is down, stunned or afflicted. Worth adds it to the harm."
)

_MILD_HALLUCINATION = 2


class GurpsCounterattack(Counterattack):
    """A victim with a melee weapon is taken to be within reach."""

    def __init__(self, scenario: Scenario, victim: str) -> None:
        super().__init__(scenario, victim)
        stunned = Condition(STUNNED)
        holder = scenario.opening.combatants[victim]._replace(conditions=(stunned,))
        after_a_turn = Enumerator().outcomes(Stunned(stunned).end_turn, holder)
        self._stays_stunned = float(after_a_turn.chance(lambda each: each.has(STUNNED)))

    def as_it_attacks(self, one: GurpsCombatant, other: GurpsCombatant, weapon: str) -> GurpsCombatant:
        profile, (x, y) = armed_with(one, weapon), position(other)
        return one._replace(at=(x + 1, y)) if profile and profile.melee else one

    def prevented_by(self, down: Fraction, inflicted: Iterable[tuple[str, Fraction]]) -> float:
        """A stun lasts until a roll of HT ends it. Anything else lasts for all the turns that are counted."""
        chances = {name: float(chance) for name, chance in inflicted if not self._is_defeat(name)}
        return self.prevented(
            VictimTurn(float(down), self._still_there(chances, turn)) for turn in range(LATER_TURNS)
        )

    def _is_defeat(self, name: str) -> bool:
        game = self.scenario.game
        anyone = next(iter(self.scenario.opening.combatants.values()))
        return game.defeated(anyone._replace(conditions=(Condition(name),)))

    def _still_there(self, chances: Mapping[str, float], turn: int) -> dict[Condition, float]:
        values = {Hallucinating.name: _MILD_HALLUCINATION}
        return {
            Condition(name, value=values.get(name, 0)): chance
            * self._stays_stunned ** (turn * (name == STUNNED))
            for name, chance in chances.items()
        }
