"""The conditions, and how much of a combatant's state outlasts a fight or matters to a target's odds."""

from functools import lru_cache

from fracas.core.combatant import IN_HAND, Condition, Entry, Phase, When
from fracas.core.frozen import Tally
from fracas.games.starwars import state
from fracas.games.starwars.critical import DOOM
from fracas.games.starwars.criticals import ALL_CRITICALS
from fracas.games.starwars.injuries import BLEED, hands_matter
from fracas.games.starwars.state import Fighter

CONDITION_WORDS = {
    "critical": "suffers a critical",
    "dead": "is dead",
    "destroyed": "is destroyed",
    "burning": "is burning",
    "staggered": "is staggered",
    "disoriented": "is disoriented",
    "immobilized": "is immobilized",
    "prone": "is prone",
    "tractored": "is held by the tractor beam",
    "tracked": "is still being tracked",
    "sundered": "has an item damaged",
    "cover": "is in cover",
    "guarded": "is on guard",
    "spoofing": "is spoofing",
    # From critical injuries
    "slowed": "is slowed down",
    "distracted": "is distracted",
    "head_ringer": "has a ringing head",
    "fearsome_wound": "has a fearsome wound",
    "agonizing_wound": "has an agonizing wound",
    "scattered_senses": "has scattered senses",
    "hamstrung": "is hamstrung",
    "winded": "is winded",
    "compromised": "is compromised",
    "at_the_brink": "is at the brink",
    "crippled": "is crippled",
    "maimed": "is maimed",
    "horrific_injury": "has a horrific injury",
    "lame": "is lame",
    "blinded": "is blinded",
    "gruesome_injury": "has a gruesome injury",
    "bleeding_out": "is bleeding out",
    "dying": "is near the end",
    # From a vehicle's critical hits
    "off_course": "is off course",
    "tailspin": "is in a tailspin",
    "component_hit": "has a component off",
    "no_hyperspace": "cannot jump to hyperspace",
    "power_fluctuations": "has power fluctuations",
    "engines_down": "has its engines down",
    "system_failure": "has a major system failure",
    "hull_breach": "has a hull breach",
    "destabilized": "is destabilized",
}

_LASTING_CONDITIONS = {"dead", "destroyed", *(row.until_healed or row.saps for row in ALL_CRITICALS.values())}
_DAMAGE = (state.CRITICALS, state.WEAR, state.SHIELDS_LOST, state.ARMOR_LOST)
_LASTING_VALUES = (*_DAMAGE, state.INJURY, state.SPEED_LOST, state.SHOTS, state.AMMO_USED, state.EMPTY)
_TELLING_CONDITIONS = {
    *("dead", "destroyed", "prone", "cover", "guarded", "spoofing", "burning", "bleeding_out", "winded"),
    "destabilized",
}
_DEFEATING_CONDITIONS = ("dead", "destroyed", "destabilized")
_RESTARTED = {BLEED: When(1, Phase.TURN_START), DOOM: When(1)}


def carried_over(fighter: Fighter) -> Fighter:
    """Harm, criticals, ammunition and damaged items. Whatever lasted for the encounter is gone."""
    due: list[Entry] = [
        entry._replace(when=_RESTARTED[entry.kind]) for entry in fighter.due if entry.kind in _RESTARTED
    ]
    return fighter._replace(
        values=_only(fighter.values, _LASTING_VALUES),
        conditions=tuple(
            each for each in fighter.conditions if each.name in _LASTING_CONDITIONS and not each.ends
        ),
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
    kept = [each for each in conditions if each.name in _TELLING_CONDITIONS]
    kept += [each._replace(name=state.SAPPING[0]) for each in conditions if each.name in state.SAPPING]
    return tuple(sorted(kept, key=lambda each: each.name))


def as_the_fallen(fighter: Fighter) -> Fighter:
    """Only its harm, its marks and what keeps it down, for one whose defeat ends the question."""
    conditions = tuple([each for each in fighter.conditions if each.name in _DEFEATING_CONDITIONS])
    return fighter._replace(values=Tally(), conditions=conditions, due=())


@lru_cache(maxsize=1024)
def _only(values: Tally, prefixes: tuple[str, ...]) -> Tally:
    return Tally({key: value for key, value in values.items() if key.startswith(prefixes)})
