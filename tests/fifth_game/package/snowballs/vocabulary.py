"""The words that homebrew may use. A game that takes no homebrew leaves this file out."""

from functools import partial

from fracas.core.chance import Chance
from fracas.core.combatant import Combatant
from fracas.core.conditions import ConditionTrait
from fracas.core.data_traits.vocabulary import (
    CONDITION_TESTS,
    Kind,
    Modifier,
    Resource,
    Timing,
    Vocabulary,
)
from fracas.core.effects import Harm
from fracas.core.fight import Fight
from snowballs.traits import REGISTRY, Knack


def warmth_left(child: Combatant) -> int:
    return child.sheet.warmth - child.harm["chill"] - 1


def has_acted(fight: Fight, who: str) -> str | None:
    return f"{who} has taken this turn's one action." if fight.turn.acted else None


def act(fight: Fight, who: str, chance: Chance) -> Fight:
    return fight._replace(turn=fight.turn._replace(acted=True))


MODIFIERS = {
    "aim": Modifier("Added to its owner's roll to hit."),
    "coat": Modifier("Chill kept off its owner."),
}
REGISTRY.vocabulary = Vocabulary(
    kinds={
        "knack": Kind("Something that a child is good at.", Knack, MODIFIERS, parts=("inflicts", "use")),
        "condition": Kind("Something that happens to a child.", ConditionTrait, MODIFIERS),
    },
    modifiers=MODIFIERS,
    tests=CONDITION_TESTS,
    tracks=("chill",),
    scores={"aim": lambda child: child.sheet.aim},
    resources={"chill": Resource("Its owner gets colder.", warmth_left, warmth_left, partial(Harm, "chill"))},
    timings={"action": Timing("It takes the turn's action.", has_acted, act)},
)
