"""What odds count of an attack, where that is not all of it."""

from collections.abc import Iterator

from fracas.core.game import CostlyRule
from fracas.core.wording import counted
from fracas.games.gurps.attack.aim import DeclaredAttack
from fracas.games.gurps.attack.spells import MISSILE, casting_seconds, is_missile
from fracas.games.gurps.state import GurpsFight
from fracas.games.gurps.weapons.figures import duration_text
from fracas.games.gurps.weapons.model import WallKind


def _without_critical_tables(fight: GurpsFight) -> GurpsFight:
    rules = fight.setting.rules.model_dump(mode="json") | {"critical_tables": False}
    return fight._replace(setting=fight.setting.revised({"rules": rules}))


CRITICAL_TABLES = CostlyRule(
    "The critical tables are left out, because they are too much work to count exactly. "
    "A critical hit only allows no defense.",
    _without_critical_tables,
)


def odds_notes(declared: DeclaredAttack, repeat: int) -> Iterator[str]:
    who, profile = declared.attacker, declared.profile
    name, weapon = profile.name, profile.weapon
    if weapon.duration and weapon.wall is not WallKind.RIGID:
        stays = f"{name} stays for {counted(weapon.duration, 'second')}"
        if repeat == 1:
            yield f"{stays}, and only the first is counted."
        else:
            yield f"{stays}. Each is counted up to the last turn, and nobody walks out of it."
    for part in filter(None, (profile, profile.follow_up, profile.linked)):
        if part.weapon.cyclic:
            cycles = (
                f"{part.name} has {part.weapon.cyclic} cycles, {duration_text(part.weapon.interval)} apart"
            )
            if repeat <= part.weapon.interval:
                yield f"{cycles}, and only the first is counted."
            else:
                yield f"{cycles}. Those that fall by the last turn are counted."
    seconds = weapon.spell and casting_seconds(who.sheet, profile, profile.energy) - (not is_missile(profile))
    if seconds and not who.values[MISSILE + name]:
        later = ", and each later casting takes its turns" * (repeat > 1)
        yield f"{name} needs {counted(seconds, 'second')} of casting before the first turn{later}."
    if weapon.recharge and repeat > 1:
        yield f"{name} recharges for {duration_text(weapon.recharge)} after each use."
