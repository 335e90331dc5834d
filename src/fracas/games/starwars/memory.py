"""How much of a combatant's state outlasts a fight or matters to a target's odds."""

from functools import lru_cache

from fracas.core.combatant import IN_HAND, Condition, Phase, When
from fracas.core.frozen import Tally
from fracas.games.starwars import state
from fracas.games.starwars.conditions import condition_trait
from fracas.games.starwars.criticals.injuries import BLEED, hands_matter
from fracas.games.starwars.criticals.model import DOOM
from fracas.games.starwars.state import Fighter

_DAMAGE = (state.CRITICALS, state.WEAR, state.SHIELDS_LOST, state.ARMOR_LOST)
_LASTING_VALUES = (*_DAMAGE, state.INJURY, state.SPEED_LOST, state.SHOTS, state.AMMO_USED, state.EMPTY)
_DEFEATING_CONDITIONS = ("dead", "destroyed", "destabilized")
_RESTARTED = {BLEED: When(1, Phase.TURN_START), DOOM: When(1)}


def carried_over(fighter: Fighter) -> Fighter:
    """Harm, criticals, ammunition and damaged items. Whatever lasted for the encounter is gone."""
    conditions = tuple(
        each for each in fighter.conditions if condition_trait(each.name).outlasts_fight and not each.ends
    )
    kinds = {kind for each in conditions for kind in condition_trait(each.name).entry_kinds}
    due = [
        entry._replace(when=_RESTARTED[entry.kind])
        for entry in fighter.due
        if entry.kind in kinds & {*_RESTARTED}
    ]
    return fighter._replace(
        values=_only(fighter.values, _LASTING_VALUES).set(IN_HAND, fighter.sheet.first_in_hand),
        conditions=conditions,
        due=tuple(sorted(due, key=lambda entry: entry.when)),
    )


def as_a_target(fighter: Fighter) -> Fighter:
    """Without what only matters once it acts."""
    if not fighter.values and not fighter.conditions:
        return fighter
    held = (IN_HAND,) if hands_matter(fighter.sheet) or fighter.values[IN_HAND] > 0 else ()
    return fighter._replace(
        values=_only(fighter.values, (*_DAMAGE, *held)), conditions=_telling(fighter.conditions)
    )


@lru_cache(maxsize=1024)
def _telling(conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
    """Those that change an attack on it. Lost Brawn is alike, whichever injury took it."""
    kept = [
        each._replace(name=state.SAPPING[0]) if each.name in state.SAPPING else each
        for each in conditions
        if condition_trait(each.name).matters_to_target
    ]
    return tuple(sorted(kept, key=lambda each: each.name))


def as_the_fallen(fighter: Fighter) -> Fighter:
    """Only its harm, its marks and what keeps it down, for one whose defeat ends the question."""
    conditions = tuple([each for each in fighter.conditions if each.name in _DEFEATING_CONDITIONS])
    return fighter._replace(values=Tally(), conditions=conditions, due=())


@lru_cache(maxsize=1024)
def _only(values: Tally, prefixes: tuple[str, ...]) -> Tally:
    return Tally({key: value for key, value in values.items() if key.startswith(prefixes)})
