"""An attack with a weapon in each hand."""

from fracas.games.starwars.attack.pool import TargetView, base_difficulty
from fracas.games.starwars.dice import DiceChange
from fracas.games.starwars.skills import GUNNERY, RANGED_HEAVY
from fracas.games.starwars.state import Fighter, is_held
from fracas.games.starwars.weapons.model import Weapon


def why_not_paired(attacker: Fighter, primary: Weapon, second: Weapon) -> str | None:
    """A sheet that names no `off_hand` item leaves that hand free for the second weapon."""
    sheet = attacker.sheet
    if sheet.vehicle:
        return "A vehicle fires one weapon at a time. Leave `second_weapon` out."
    if second is primary and second is not sheet.unarmed:
        return f"{second.name} is the primary weapon. Name another as `second_weapon`."
    for each in (primary, second):
        if each.used_with.name in (RANGED_HEAVY, GUNNERY):
            return f"{each.name} takes both hands, so it cannot be one of two weapons."
    if sheet.off_hand_item and not (is_held(attacker, second) and is_held(attacker, primary)):
        return f"{attacker.name} has {sheet.off_hand_item} in the other hand, and does not hold both weapons."
    return None


def added_difficulty(
    attacker: Fighter, primary: Weapon, second: Weapon, view: TargetView, by_range: bool
) -> DiceChange:
    """One die, or two if the skills differ. With `by_range`, also what the second weapon's is higher by."""
    own, other = (base_difficulty(attacker, each, view).difficulty for each in (primary, second))
    penalty = 1 if primary.used_with.name == second.used_with.name else 2
    return DiceChange("Two weapons", difficulty=penalty + (max(0, other - own) if by_range else 0))
