"""Turns go by Basic Speed, then by DX, then by lot."""

from collections.abc import Sequence

from fracas.core.chance import Chance
from fracas.core.initiative import highest_first
from fracas.core.wording import listed
from fracas.games.gurps.state import GurpsCombatant, GurpsFight


def turn_order(fight: GurpsFight, chance: Chance) -> Sequence[str]:
    speeds = {name: _speed(each) for name, each in fight.combatants.items()}
    order = highest_first(speeds, "initiative", chance)
    chance.note("Order", "by Basic Speed: {names}", (), names=listed(order))
    return order


def join_order(fight: GurpsFight, who: str) -> GurpsFight:
    """A newcomer takes its place by Basic Speed, after any that it ties with."""
    speed = _speed(fight.combatants[who])

    def with_newcomer(names: tuple[str, ...]) -> tuple[str, ...]:
        faster = sum(_speed(fight.combatants[name]) >= speed for name in names if name in fight.combatants)
        return *names[:faster], who, *names[faster:]

    turn = fight.turn
    if turn.who is None or _speed(fight.combatants[turn.who]) >= speed:
        turn = turn._replace(slots=with_newcomer(turn.slots), waiting=(*turn.waiting, who))
    return fight._replace(order=with_newcomer(fight.order), turn=turn)


def _speed(who: GurpsCombatant) -> tuple[float, int]:
    return who.sheet.basic_speed, who.sheet.dx
