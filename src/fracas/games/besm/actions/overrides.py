"""What follows in this game from the overrides that every game has."""

from fracas.core.chance import Chance
from fracas.core.errors import located
from fracas.core.fight import Fight
from fracas.core.gm_actions import note_called_off
from fracas.core.names import match
from fracas.games.besm.codecs import ARRIVAL, ShotInFlight
from fracas.games.besm.distances import distances_from
from fracas.games.besm.harm.wounds import with_stat_conditions
from fracas.games.besm.state import BesmCombatant


def require_vehicle(fight: Fight, who: str) -> None:
    if aboard := fight.combatants[who].sheet.aboard:
        with located(f"{who}: aboard"):
            match("combatant", aboard, [other for other in fight.combatants if other != who])


def after_override(before: Fight, fight: Fight, who: str, chance: Chance) -> Fight:
    old, new = before.combatants[who], fight.combatants[who]
    if old.sheet.aboard != new.sheet.aboard:
        require_vehicle(fight, who)
        # One who gets off is where the vehicle is.
        fight = fight.spaced_each(who, distances_from(before, who))
    return fight.put(with_stat_conditions(old, new))


def without_entries_about(
    fight: Fight, combatant: BesmCombatant, leaver: str, chance: Chance
) -> BesmCombatant:
    """A Stoppable shot flies on while it has anyone left to strike."""
    due = []
    for entry in combatant.due:
        if entry.kind != ARRIVAL:
            due.append(entry)
            continue
        flight = ShotInFlight.decode(entry.data)
        targets = tuple(name for name in flight.targets if name != leaver)
        bystanders = tuple(name for name in flight.bystanders if name != leaver)
        if targets or bystanders:
            due.append(entry._replace(data=flight._replace(targets=targets, bystanders=bystanders).encode()))
        else:
            note_called_off(combatant.name, entry, chance)
    return combatant.with_due(tuple(due))
