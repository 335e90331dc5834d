"""A limitation that tires the attacker."""

from fracas.core.traits import ANY_RANK
from fracas.games.gurps.traits.hooks import Enhancement


class CostsFatigue(Enhancement):
    """Each attack with it costs its rank in FP."""

    name = "Costs Fatigue"
    kind = "limitation"
    legal_ranks = ANY_RANK
