"""Defense, shields and Defensive Maneuvers."""

from fracas.core.chance import Chance
from fracas.core.steps import Decision, Option
from fracas.core.traits import Trait
from fracas.games.counts.sheet import CountsSheet, Fighter, Maneuver
from fracas.games.counts.shots import held_shot


class Shieldwork(Trait):
    """The Defensive Maneuver made with a shield, and the only one to which a buckler contributes. Any other
    shield adds its bonus to Defense whenever it can be put in the attack's way."""

    name = "Shieldwork"
    kind = "defensive maneuver"
    left_to_gm = "Whether the shield can be put in the way (`shield_applies`), and what defending costs."
    fits_weapon = False


_LABELS = {
    Maneuver.NONE: "No Defensive Maneuver: the attack lands, barring fate",
    Maneuver.ACTIVE: "Defend actively",
    Maneuver.SHIELDWORK: "Defend with Shieldwork",
}


def maneuver_refusal(defender: Fighter, maneuver: str | None) -> str | None:
    if maneuver == Maneuver.SHIELDWORK and not defender.sheet.shield:
        return f"Shieldwork needs a shield, and {defender.name} has none. Set defense to active or none."
    return None


def planned_maneuver(defender: Fighter, stated: str | None) -> Maneuver:
    """The one that the attack states, or the defender's habit. Shieldwork with no shield is plain defense."""
    if stated is None:
        return defender.sheet.defends
    return Maneuver.ACTIVE if maneuver_refusal(defender, stated) else Maneuver(stated)


def choose_maneuver(
    defender: Fighter, attacker: str, stated: str | None, count: int, chance: Chance
) -> Maneuver:
    def ask() -> Decision[Maneuver]:
        possible = [each for each in Maneuver if not maneuver_refusal(defender, each)]
        cost = ", and lose the held shot" if held_shot(defender, count) else ""
        options = [
            Option(each.value, _LABELS[each] + ("" if each is Maneuver.NONE else cost), each)
            for each in possible
        ]
        return Decision(f"{attacker} attacks. How does {defender.name} defend?", options)

    return chance.decide(
        f"defense:{defender.name}", planned_maneuver(defender, stated), ask, by=defender.name
    )


def why_shield_is_idle(sheet: CountsSheet, maneuver: Maneuver, applies: bool) -> str | None:
    if not applies:
        return "it cannot be brought between its bearer and this attack"
    if sheet.shield and sheet.shield.needs_shieldwork and maneuver is not Maneuver.SHIELDWORK:
        return "it contributes only to Shieldwork"
    return None


def shield_bonus(sheet: CountsSheet, maneuver: Maneuver, applies: bool) -> int:
    return sheet.shield.bonus if sheet.shield and not why_shield_is_idle(sheet, maneuver, applies) else 0
