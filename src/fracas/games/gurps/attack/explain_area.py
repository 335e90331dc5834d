"""The steps that explain where an area or a cone comes down."""

from fracas.core.chance import Chance
from fracas.core.wording import counted, listed, possessive
from fracas.games.gurps.attack.aim import DeclaredAttack, only_location
from fracas.games.gurps.map.exposure import LandedArea
from fracas.games.gurps.map.ground import EPSILON
from fracas.games.gurps.state import GurpsCombatant, position
from fracas.games.gurps.success_rolls import body_width
from fracas.games.gurps.weapons.model import WallKind


def explain_area(
    declared: DeclaredAttack,
    area: LandedArea,
    yards_off: int,
    victims: list[GurpsCombatant],
    spared: tuple[str, ...],
    chance: Chance,
) -> None:
    result = f"goes {counted(yards_off, 'yard')} astray" if yards_off else "is on target"
    if not yards_off and area.shape.aimed and area.trajectory.landing != declared.point:
        result = "is stopped by a solid wall"
    as_meant = victims or declared.profile.weapon.wall is WallKind.RIGID
    result = (result if area.shape.aimed else "spreads") + ("" if as_meant else ", and catches nobody")
    whose = possessive(declared.attacker.name)
    chance.say("{whose} {weapon} {result}.", whose=whose, weapon=declared.profile.name, result=result)
    if spared:
        chance.note("Selective Area", "it spares {who}", (), who=listed(spared))
    if declared.profile.fire.rate > 1:
        chance.ruling("Rapid Fire", "one shot is fired, since each of an area weapon's scatters alone", ())
    for victim in victims:
        yards = counted(area.trajectory.ground.yards(area.origin, position(victim)), "yard")
        origin = "the centre" if area.origin == area.trajectory.landing else declared.attacker.name
        chance.note("Inside", "{who}, {yards} from {origin}", (), who=victim.name, yards=yards, origin=origin)
        _say_if_wider(declared, area, victim, chance)


def _say_if_wider(declared: DeclaredAttack, area: LandedArea, victim: GurpsCombatant, chance: Chance) -> None:
    """Large-Area Injury does not hold for a victim so big that only one part of it is inside."""
    at, sheet = position(victim), victim.sheet
    if only_location(declared, victim) or not area.shape.covers(area.trajectory, at):
        return
    if sheet.sm > 0 and body_width(sheet.sm) > area.shape.width_at(area.trajectory, at) + EPSILON:
        text = (
            "{who} is wider than the area. If only one hit location is inside, "
            "the game master may name it, and it is then struck alone"
        )
        chance.ruling("Single location", text, (), who=victim.name)
