"""Putting something on the clock, and running the clock."""

from fracas.core.agenda import run_until, soonest
from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry, When
from fracas.core.effects import Schedule
from fracas.core.outcome import Outcome
from fracas.core.wording import listed
from fracas.games.counts.held_shots import abandoned, held_shot, lose_shot
from fracas.games.counts.setting import CountsFight
from fracas.games.counts.sheet import CountsCombatant
from fracas.games.counts.state import declaration


def give_up_shot(fight: CountsFight, who: str, cause: str, chance: Chance) -> CountsCombatant:
    """The combatant as it starts something that loses a held shot."""
    fighter = abandoned(fight.combatants[who], fight.time)
    if held_shot(fighter, fight.time):
        chance.say("{who} gives up the shot.", who=who)
    return lose_shot(fighter, fight.time, cause, chance)


def take_up_weapon(fight: CountsFight, who: str, weapon: str, chance: Chance) -> CountsCombatant:
    """The combatant as it starts an Action with that weapon."""
    fighter = give_up_shot(fight, who, "another Action", chance)
    armed = fighter.wielding(weapon)
    if armed is not fighter:
        template = "{who} takes up the {weapon} in no time. If that should cost Counts, declare them first"
        chance.ruling("Weapon", template, shows=(), who=who, weapon=weapon)
    return armed


def declare(fight: CountsFight, fighter: CountsCombatant, entry: AgendaEntry, chance: Chance) -> Outcome:
    """Put the entry on the clock, in place of whatever the combatant had there."""
    chance.say(
        "{who} {does}, due on Count {count}.", who=fighter.name, does=entry.text, count=entry.when.time
    )
    fight = fight.put(abandoned(fighter, fight.time).after(Schedule(entry)))
    return Outcome(fight, facts=(("counts", entry.when.time - fight.time),))


def undeclared_names(fight: CountsFight) -> list[str]:
    return [each.name for each in fight.standing() if not declaration(each)]


def run_clock(fight: CountsFight, until: When, chance: Chance) -> CountsFight:
    """Run to that Count. The clock stops at any earlier resolution, since someone may then declare."""
    until = min(until, soonest(fight) or until)
    chance.say("Count {count}.", count=max(until.time, fight.time))
    if chance.explaining and until.time > fight.time:
        idle = [who for who in undeclared_names(fight) if not held_shot(fight.combatants[who], fight.time)]
        if idle:
            chance.note("Clock", "{names} declared nothing, and stood by", shows=(), names=listed(idle))
    return run_until(fight, until, chance)
