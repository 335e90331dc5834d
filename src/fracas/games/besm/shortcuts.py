"""What exact odds may leave out of a victim. It must change no answer."""

from fracas.games.besm.codecs import RECURRENCE
from fracas.games.besm.harm.recovery import PERIODS
from fracas.games.besm.state import BesmCombatant

# No run of repeated attacks lasts an hour, so entries of these kinds never fall due in one.
_HOURLY_OR_SLOWER = {*PERIODS, RECURRENCE}


def reduce_victim(victim: BesmCombatant) -> BesmCombatant:
    if not (victim.due or victim.conditions):
        return victim
    matters = victim.sheet.known_traits.matters_to_target
    return victim._replace(
        conditions=tuple(each for each in victim.conditions if matters(each.name)),
        due=tuple(entry for entry in victim.due if entry.kind not in _HOURLY_OR_SLOWER),
    )
