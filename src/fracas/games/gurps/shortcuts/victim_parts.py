"""Keys and caches for the victims' parts of an attack, which odds and simulation both use."""

from functools import lru_cache
from random import Random

from fracas.core.chance import Chance, RandomChance
from fracas.core.combatant import Combatant
from fracas.core.outcome import VictimPart
from fracas.core.shortcuts import shortcut_for
from fracas.games.gurps.attack.aim import DeclaredAttack
from fracas.games.gurps.attack.area import victim_parts
from fracas.games.gurps.attack.effects import IncomingAttack, TurnTiming, incoming_attack
from fracas.games.gurps.map.exposure import LandedArea
from fracas.games.gurps.shortcuts.reads import all_reads
from fracas.games.gurps.state import (
    GurpsFight,
)

_NO_TIMING = TurnTiming()


@shortcut_for(incoming_attack)
def _bare_incoming_attack(
    fight: GurpsFight, declared: DeclaredAttack, victim: str, chance: Chance
) -> IncomingAttack:
    """It leaves out the attacker's state and the time if no trait reads them, so more parts merge."""
    attacker = declared.attacker
    reads = attacker.sheet.known_traits.derived(all_reads)
    if not reads.attacker:
        attacker = Combatant(attacker.name, attacker.side, attacker.sheet)
    timed = reads.timing or declared.profile.reads_time
    timing = incoming_attack(fight, declared, victim, chance).timing if timed else _NO_TIMING
    return IncomingAttack(
        attacker, declared.profile, fight.setting.ground, declared.aimed_location, declared.used, timing
    )


@shortcut_for(victim_parts)
def _remembered_parts(
    fight: GurpsFight,
    declared: DeclaredAttack,
    area: LandedArea,
    spared: tuple[str, ...],
    contact: str | None,
    chance: Chance,
) -> tuple[VictimPart, ...]:
    """Most samples of one attack land on the same spot. Exact odds must count the work each time."""
    given = fight, declared, area, spared, contact
    return _recent_parts(*given, _NO_DICE) if type(chance) is RandomChance else victim_parts(*given, chance)


_recent_parts = lru_cache(maxsize=32)(victim_parts)
_NO_DICE = RandomChance(Random(0))
