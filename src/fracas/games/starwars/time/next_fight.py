"""What a survivor takes into the next fight."""

from fracas.core.combatant import IN_HAND, Phase, When
from fracas.core.conditions import with_lasting_conditions
from fracas.core.effects import Schedule
from fracas.core.frozen import Tally
from fracas.games.starwars.criticals.injuries import BLEED
from fracas.games.starwars.criticals.model import DOOM
from fracas.games.starwars.state import Fighter, counter_rule

_RESTARTED = {BLEED: When(1, Phase.TURN_START), DOOM: When(1)}


def carried_over(fighter: Fighter) -> Fighter:
    """Harm, criticals, ammunition and damaged items. Whatever lasted for the encounter is gone."""
    known = fighter.sheet.known_conditions
    values = Tally({key: n for key, n in fighter.values.items() if counter_rule(key).outlasts_fight})
    survivor = with_lasting_conditions(fighter)
    kinds = {kind for each in survivor.conditions for kind in known[each.name].entry_kinds}
    due = [
        entry._replace(when=_RESTARTED[entry.kind])
        for entry in fighter.due
        if entry.kind in kinds & {*_RESTARTED}
    ]
    return survivor._replace(values=values.set(IN_HAND, fighter.sheet.first_in_hand)).after(
        *map(Schedule, due)
    )
