"""Defense, shields and Defensive Maneuvers."""

from fracas.core.chance import Chance
from fracas.core.steps import Decision, DecisionOption
from fracas.games.counts.held_shots import held_shot
from fracas.games.counts.sheet import CountsCombatant, CountsSheet, DefensiveManeuver

_LABELS = {
    DefensiveManeuver.NONE: "No Defensive Maneuver: the attack lands, barring fate",
    DefensiveManeuver.ACTIVE: "Defend actively",
    DefensiveManeuver.SHIELDWORK: "Defend with Shieldwork",
}


def maneuver_refusal(defender: CountsCombatant, maneuver: str | None) -> str | None:
    if maneuver == DefensiveManeuver.SHIELDWORK and not defender.sheet.shield:
        return f"Shieldwork needs a shield, and {defender.name} has none. Set defense to active or none."
    return None


def planned_maneuver(defender: CountsCombatant, stated: str | None) -> DefensiveManeuver:
    """The attack's choice wins over the sheet's. Shieldwork with no shield becomes an active defense."""
    if stated is None:
        return defender.sheet.defends
    return DefensiveManeuver.ACTIVE if maneuver_refusal(defender, stated) else DefensiveManeuver(stated)


def choose_maneuver(
    defender: CountsCombatant, attacker: str, stated: str | None, count: int, chance: Chance
) -> DefensiveManeuver:
    def ask() -> Decision[DefensiveManeuver]:
        possible = [each for each in DefensiveManeuver if not maneuver_refusal(defender, each)]
        cost = ", and lose the held shot" if held_shot(defender, count) else ""
        options = [
            DecisionOption(each.value, _LABELS[each] + ("" if each is DefensiveManeuver.NONE else cost), each)
            for each in possible
        ]
        return Decision(f"{attacker} attacks. How does {defender.name} defend?", options)

    return chance.decide(
        f"defense:{defender.name}", planned_maneuver(defender, stated), ask, by=defender.name
    )


def why_shield_is_ignored(sheet: CountsSheet, maneuver: DefensiveManeuver, applies: bool) -> str | None:
    if not applies:
        return "it cannot be brought between its bearer and this attack"
    if sheet.shield and sheet.shield.needs_shieldwork and maneuver is not DefensiveManeuver.SHIELDWORK:
        return "it contributes only to Shieldwork"
    return None


def shield_bonus(sheet: CountsSheet, maneuver: DefensiveManeuver, applies: bool) -> int:
    return sheet.shield.bonus if sheet.shield and not why_shield_is_ignored(sheet, maneuver, applies) else 0
