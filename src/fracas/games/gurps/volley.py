"""Several hits on one victim: a burst of shots, or the fragments of an explosion."""

from typing import NamedTuple

from fracas.core.chance import Chance
from fracas.games.gurps.rolls import LEAST_SKILL, THREE_DICE, margin, total, working
from fracas.games.gurps.state import Fighter, upright
from fracas.games.gurps.wounding import Hit, Wounds, land

FRAGMENT_SKILL = 15


class _Volley(NamedTuple):
    hit: Hit
    wounds: Wounds


def volley(hit: Hit, count: int, chance: Chance) -> Wounds:
    """The wounds from that many like hits. One with no location strikes at random."""
    return chance.stages(_Volley(hit, Wounds()), *[_one_more] * count).wounds


def fragment_hits(victim: Fighter, range_penalty: int, chance: Chance) -> int:
    who = victim.name
    terms = [
        (FRAGMENT_SKILL, "skill"),
        (range_penalty, "range"),
        (victim.sheet.sm, "SM"),
        (0 if upright(victim) else -2, "not standing"),
    ]
    skill = total(terms)
    if skill < LEAST_SKILL:
        chance.ignore("Fragments", "{who}: {working}, too low to roll", who, who=who, working=working(terms))
        return 0

    def hits(roll: int) -> int:
        return max(0, 1 + margin(roll, skill) // 3)

    count = hits(chance.roll(f"fragments:{who}", THREE_DICE, hits, by=None))
    if chance.explaining:
        text = "{who}: {working}, and {count} hit"
        chance.note("Fragments", text, who, who=who, working=working(terms), count=count or "none")
    return count


def _one_more(so_far: _Volley, chance: Chance) -> _Volley:
    hit, wounds = so_far
    return _Volley(hit, wounds.plus(chance.stage(_anywhere, hit)))


def _anywhere(hit: Hit, chance: Chance) -> Wounds:
    if not hit.locations:
        struck = hit.victim.body.struck
        roll = chance.roll(f"location:{hit.victim.name}", THREE_DICE, struck, by=hit.attacker)
        hit = hit._replace(locations=(struck(roll),))
    return land(hit, chance)
