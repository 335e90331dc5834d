"""These tactics come with Fracas. They know no more than a player at the table would."""

from collections import Counter
from collections.abc import Mapping
from operator import attrgetter

from fracas.analysis.simulation.view import Fighter, Option, Tactic, Turn
from fracas.core.errors import InvalidInput, in_field
from fracas.core.fight import Fight
from fracas.core.names import look_up, match, name_key, truncate

Tactics = str | Tactic | Mapping[str, str | Tactic]
"""This is one tactic for everybody, or a table by side or combatant, in which "*" means the rest."""

EVERYONE_ELSE = "*"


def focus(turn: Turn) -> list[Fighter]:
    """Attack the foe who has least left."""
    # This equals `turn.foes` sorted by `left`, without the sorting on each turn.
    simulated = turn._simulated
    return simulated.standing.weakest_first(simulated.setup.sides[simulated.who])


def spread(turn: Turn) -> list[Fighter]:
    """Attack the foe who has been attacked least, counting those who are on their way to attack it."""
    simulated = turn._simulated
    approaching, standing = simulated.approaching, simulated.standing.fighters
    # Without this, it would walk to one foe and then off to another.
    own = approaching.get(simulated.who)
    coming = Counter(foe for who, foe in approaching.items() if who in standing)
    return sorted(
        turn.foes, key=lambda foe: (foe.name != own, foe.times_targeted + coming[foe.name], foe.distance)
    )


def nearest(turn: Turn) -> list[Fighter]:
    """Attack the nearest foe."""
    return sorted(turn.foes, key=attrgetter("distance", "left"))


def best(turn: Turn) -> list[Option]:
    """Choose the foe, weapon and manner with the best expected harm."""

    def worth(option: Option) -> float:
        # An attack that needs preparing may cost a turn, so it counts half.
        return option.expected_harm / (1 if option.ready else 2)

    options = (option for foe in focus(turn) for option in turn._useful_options(foe))
    return sorted(options, key=worth, reverse=True)


TACTICS: Mapping[str, Tactic] = {"focus": focus, "spread": spread, "nearest": nearest, "best": best}
_LONG_NAMES = {"focusfire": "focus", "spreadfire": "spread", "bestexpectedharm": "best"}


def assign(fight: Fight, tactics: Tactics) -> dict[str, Tactic]:
    """Give each combatant its own tactic, or else its side's, or else everybody's."""
    table = tactics if isinstance(tactics, Mapping) else {EVERYONE_ELSE: tactics}
    known = [*dict.fromkeys(each.side for each in fight.combatants.values()), *fight.combatants]
    with in_field("tactics"):
        given = {
            key if key == EVERYONE_ELSE else match("side or combatant", str(key), known): _tactic(tactic)
            for key, tactic in table.items()
        }
    usual = given.get(EVERYONE_ELSE, focus)
    return {name: given.get(name, given.get(each.side, usual)) for name, each in fight.combatants.items()}


def name_of(tactic: Tactic) -> str:
    name = getattr(tactic, "__name__", type(tactic).__name__)
    return "your own" if name == "<lambda>" else name


def _tactic(given: object) -> Tactic:
    if isinstance(given, str):
        return look_up("tactic", _LONG_NAMES.get(name_key(given), given), TACTICS)
    if not callable(given):
        raise InvalidInput(
            f'"{truncate(given)}" is no tactic. Give a function, or one of: {", ".join(TACTICS)}.'
        )
    return given
