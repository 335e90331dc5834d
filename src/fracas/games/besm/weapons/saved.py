"""The weapons behind what a fight has saved, which holds only their stat lines."""

from functools import lru_cache, partial

from fracas.core.combatant import AgendaEntry
from fracas.core.fight import Fight
from fracas.core.spec import reading_with
from fracas.core.trait_registry import TraitRegistry
from fracas.games.besm.blow import Blow, Shot
from fracas.games.besm.codecs import Saved, ShotInFlight, decode_blow, decode_shot
from fracas.games.besm.traits.hooks import FiringMode
from fracas.games.besm.weapons.model import Weapon
from fracas.games.besm.weapons.statline import read_line


def saved_weapon(fight: Fight, line: str, mode: str = FiringMode.USUAL) -> Weapon:
    return _read(fight.game.registry, line, mode)


def restored_blow(fight: Fight, saved: Saved, by: str) -> Blow:
    return decode_blow(fight, saved, by, partial(saved_weapon, fight))


def restored_shot(fight: Fight, saved: Saved, by: str) -> Shot:
    return decode_shot(fight, saved, by, partial(saved_weapon, fight))


def flying_weapon(fight: Fight, entry: AgendaEntry) -> Weapon:
    return restored_shot(fight, ShotInFlight.decode(entry.data).shot, "").blow.weapon


@lru_cache(maxsize=1024)
def _read(registry: TraitRegistry, line: str, mode: str) -> Weapon:
    with reading_with(registry):
        return Weapon(read_line(line), FiringMode(mode))
