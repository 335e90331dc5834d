"""What a survivor takes into the next fight."""

from fracas.core.combatant import IN_HAND, Phase, When
from fracas.core.data_traits.inflicting import is_turn_of
from fracas.core.frozen import Tally
from fracas.games.starwars.criticals.injuries import BLEED
from fracas.games.starwars.criticals.model import DOOM
from fracas.games.starwars.state import Fighter, counter_rule

_RESTARTED = {BLEED: When(1, Phase.TURN_START), DOOM: When(1)}


def carried_over(fighter: Fighter) -> Fighter:
    """Harm, criticals, ammunition and damaged items. Whatever lasted for the encounter is gone."""
    known = fighter.sheet.known_conditions
    values = Tally({key: n for key, n in fighter.values.items() if counter_rule(key).outlasts_fight})
    conditions = tuple(
        each for each in fighter.conditions if known[each.name].outlasts_fight and not each.ends
    )
    kinds = {kind for each in conditions for kind in known[each.name].entry_kinds}
    due = [
        entry._replace(when=_RESTARTED[entry.kind])
        for entry in fighter.due
        if entry.kind in kinds & {*_RESTARTED}
    ]
    due += [
        entry._replace(when=When(1, Phase.TURN_START))
        for entry in fighter.due
        if any(is_turn_of(each.name, entry) for each in conditions)
    ]
    return fighter._replace(
        values=values.set(IN_HAND, fighter.sheet.first_in_hand),
        conditions=conditions,
        due=tuple(sorted(due, key=lambda entry: entry.when)),
    )
