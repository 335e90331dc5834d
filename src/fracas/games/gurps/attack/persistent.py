"""An area that stays is put on the map, and in the end is taken off it."""

from functools import lru_cache

from fracas.core.chance import Chance
from fracas.core.wording import counted
from fracas.games.gurps.map.exposure import LandedArea
from fracas.games.gurps.map.ground import rounded
from fracas.games.gurps.map.persistent import PersistentArea, with_area
from fracas.games.gurps.setting import Setting, Wall
from fracas.games.gurps.state import GurpsFight
from fracas.games.gurps.weapons.model import WallKind
from fracas.games.gurps.weapons.shapes import WallArea

_WALL_DR_PER_DIE = 3


def leave_on_map(
    fight: GurpsFight, maker: str, area: LandedArea, spared: tuple[str, ...], chance: Chance
) -> GurpsFight:
    """The attack itself is its first second."""
    profile, (_, start, landing, line) = area.profile, area.trajectory
    seconds, next_second = profile.weapon.duration or 1, fight.game.next_turn(fight, maker).time
    ends = next_second + seconds - 1
    chance.say("It stays for {time}.", time=counted(seconds, "second"))
    if wall := rigid_wall(area):
        fight, next_second = fight._replace(setting=_with_wall(fight.setting, wall)), ends
        text = "each yard has DR {dr} and {hp} HP. Breaking through is the game master's to say"
        chance.ruling("Wall", text, (), dr=wall.dr, hp=-(-wall.dr // (2 * _WALL_DR_PER_DIE)))
    if area.shape.spares_attacker and maker not in spared:
        spared += (maker,)
    lasting = PersistentArea(
        maker, next_second, profile.name, profile.energy, ends, start, landing, line, spared
    )
    return with_area(fight, lasting)


def end_area(fight: GurpsFight, area: PersistentArea, chance: Chance) -> GurpsFight:
    """Its entry is already off the agenda."""
    chance.say("{area} is gone.", area=str(area))
    landed, walls = area.landed(fight), list(fight.setting.walls)
    if not landed or (wall := rigid_wall(landed)) not in walls:
        return fight
    walls.remove(wall)
    return fight._replace(setting=fight.setting.with_walls(walls))


def rigid_wall(area: LandedArea) -> Wall | None:
    damage, shape = area.profile.damage, area.shape
    if not (area.profile.weapon.wall is WallKind.RIGID and damage and isinstance(shape, WallArea)):
        return None
    ends = [rounded(end, 6) for end in shape.ends(area.trajectory)]
    return Wall.read({"ends": ends, "dr": _WALL_DR_PER_DIE * damage.dice * damage.times, "solid": True})


@lru_cache(maxsize=256)
def _with_wall(setting: Setting, wall: Wall) -> Setting:
    """Settings compare by identity, so equal maps must be one object for their fights to be equal."""
    return setting.with_walls([*setting.walls, wall])
