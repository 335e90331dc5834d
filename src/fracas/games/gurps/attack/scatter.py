"""The roll to hit with an area or a cone, and where a miss lands."""

from fracas.core.chance import Chance
from fracas.core.dice import D6
from fracas.core.wording import counted
from fracas.games.gurps.attack.aim import DeclaredAttack
from fracas.games.gurps.attack.explain import explain_roll
from fracas.games.gurps.map.ground import place_text, turned
from fracas.games.gurps.success_rolls import THREE_DICE, margin, total
from fracas.games.gurps.weapons.shapes import Trajectory, shot_at

_ONE_DIE = D6(1)


def miss_distance(declared: DeclaredAttack, chance: Chance) -> int:
    """Roll to hit, and give the yards by which the attack scatters. A hit gives 0."""
    skill, target = total(declared.terms()), declared.target
    power = 2 if target and any(each.squares_scatter for each in target.sheet.character_traits.classes) else 1
    most = max(1, (declared.yards + 1) // 2)

    def yards_off(roll: int) -> int:
        return min(max(0, -margin(roll, skill)) ** power, most)

    roll = chance.roll("attack", THREE_DICE, yards_off, by=declared.attacker.name)
    explain_roll(declared, roll, chance)
    return yards_off(roll)


def scatter(aimed: Trajectory, yards: int, attacker: str, chance: Chance) -> Trajectory:
    chance.purpose("scatter", "Which way the miss scatters")
    angle = 60 * (chance.roll("scatter", _ONE_DIE, by=attacker) - 1)
    landing = aimed.ground.walk(aimed.landing, turned(aimed.line, angle), yards)
    if chance.explaining:
        way = {0: "straight on", 180: "short"}.get(angle, f"at {angle}° clockwise")
        text = "{yards} {way}, to {place}"
        chance.note("Scatter", text, (), yards=counted(yards, "yard"), way=way, place=place_text(landing))
    return shot_at(aimed.ground, aimed.start, landing, otherwise=aimed.line)
