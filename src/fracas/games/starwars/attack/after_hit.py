"""The Destiny point that an attacker may spend on a talent once it has hit."""

from functools import partial

from fracas.core.chance import Chance
from fracas.core.data_traits.options import USE
from fracas.core.outcome import Outcome
from fracas.core.steps import Decision, Option
from fracas.games.starwars import destiny
from fracas.games.starwars.attack.shot import Blow
from fracas.games.starwars.traits.destiny_talents import DestinyDamage


def with_destiny_damage(outcome: Outcome, attacker: str, chance: Chance) -> Outcome:
    """The outcome once one such talent, at most, has added to the first hit."""
    fight = outcome.fight
    if not (outcome.hit and outcome.parts and destiny.points(fight, attacker)):
        return outcome
    part, *others = outcome.parts
    assert isinstance(part.blow, tuple)
    blow: Blow = part.blow[0]
    owner, target = fight.combatants[attacker], fight.combatants[part.who]
    if blow.strike.planetary or not blow.hits or target.side == owner.side:
        return outcome
    for talent in (each for each in owner.sheet.applied_talents if isinstance(each, DestinyDamage)):
        more = talent.damage(owner, blow.strike.weapon.used_with.name, target)
        helps = blow.target.harm(blow.hits[0] + more) > blow.target.harm(blow.hits[0])
        ask = partial(_ask, attacker, talent.name)
        if more and chance.decide(f"{USE}:{attacker}:{talent.name}", helps, ask, by=attacker):
            chance.note(talent.name, "+{more} damage on one hit", shows=(attacker, part.who), more=more)
            harder = blow._replace(hits=(blow.hits[0] + more, *blow.hits[1:]))
            parts = (part._replace(blow=(harder, *part.blow[1:])), *others)
            return outcome._replace(fight=destiny.flip(fight, attacker, chance), parts=parts)
    return outcome


def _ask(who: str, talent: str) -> Decision[bool]:
    yes = Option("yes", f"use {talent}, for 1 Destiny point", True)
    return Decision(f"Does {who} use {talent}?", [yes, Option("no", "do not use it", False)])
