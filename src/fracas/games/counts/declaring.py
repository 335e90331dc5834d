"""Putting something on the clock, and running the clock."""

from fracas.core.agenda import run_until, soonest
from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry, When
from fracas.core.effects import Schedule
from fracas.core.outcome import Outcome
from fracas.core.wording import listed
from fracas.games.counts.setting import CountsFight
from fracas.games.counts.sheet import Fighter
from fracas.games.counts.shots import broken_off, held_shot, lose_shot


def turn_to(fight: CountsFight, who: str, cause: str, chance: Chance) -> Fighter:
    """A combatant who turns to something that no held shot survives."""
    fighter = broken_off(fight.combatants[who], fight.time)
    if held_shot(fighter, fight.time):
        chance.say("{who} gives up the shot.", who=who)
    return lose_shot(fighter, fight.time, cause, chance)


def take_up(fight: CountsFight, who: str, weapon: str, chance: Chance) -> Fighter:
    """A combatant who turns to an Action with that weapon."""
    fighter = turn_to(fight, who, "another Action", chance)
    armed = fighter.wielding(weapon)
    if armed is not fighter:
        template = "{who} takes up the {weapon} in no time. If that should cost Counts, declare them first"
        chance.ruling("Weapon", template, shows=(), who=who, weapon=weapon)
    return armed


def declare(fight: CountsFight, fighter: Fighter, entry: AgendaEntry, chance: Chance) -> Outcome:
    """Put the entry on the clock, in place of whatever the combatant had there."""
    chance.say(
        "{who} {does}, due on Count {count}.", who=fighter.name, does=entry.text, count=entry.when.time
    )
    fight = fight.put(broken_off(fighter, fight.time).after(Schedule(entry)))
    return Outcome(fight, facts=(("counts", entry.when.time - fight.time),))


def undeclared_names(fight: CountsFight) -> list[str]:
    return [each.name for each in fight.standing() if not each.due]


def run_clock(fight: CountsFight, until: When, chance: Chance) -> CountsFight:
    """On to that Count, or to a resolution that comes sooner, since someone may then declare."""
    until = min(until, soonest(fight) or until)
    chance.say("Count {count}.", count=max(until.time, fight.time))
    if chance.explaining and until.time > fight.time:
        idle = [who for who in undeclared_names(fight) if not held_shot(fight.combatants[who], fight.time)]
        if idle:
            chance.note("Clock", "{names} declared nothing, and stood by", shows=(), names=listed(idle))
    return run_until(fight, until, chance)
