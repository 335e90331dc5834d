"""Makes a scenario with one thing changed. Unchanged sheets are shared, and so are their caches."""

from dataclasses import replace
from typing import Any

from fracas.core.actions import refusal
from fracas.core.combatant import Combatant, Sheet
from fracas.core.errors import IllegalAction, InvalidInput, LimitExceeded, located
from fracas.core.fight import Fight, Setting
from fracas.core.frozen import FrozenMap
from fracas.core.scenario import Scenario
from fracas.core.spec import Data


def rebuilt(scenario: Scenario, fields: Data, *sheets: Sheet, setting: Setting | None = None) -> Scenario:
    """Use `fields` as the whole of `[attack]`, and these sheets in place of those with the same names."""
    game, changed = scenario.game, {sheet.name: sheet for sheet in sheets}
    combatants = FrozenMap(
        (name, scenario.entering(changed.get(name, each.sheet), each.side))
        for name, each in scenario.opening.combatants.items()
    )
    fight = Fight(game, setting or scenario.opening.setting, combatants)
    attack = game.attack.bind(fight, fields, actor=scenario.attack.attacker)
    return replace(scenario, opening=game.set_up_scene(fight, attack), attack=attack, attack_fields=fields)


def attacker_of(scenario: Scenario) -> Combatant:
    return scenario.opening.combatants[scenario.attack.attacker]


def weapon_entry(scenario: Scenario) -> str | Data:
    """Return the attack's weapon, as it was written."""
    attacker = attacker_of(scenario)
    weapon, written = attacker.weapon(scenario.attack.weapon), attacker.sheet.source.get("weapons", ())
    for each, entry in zip(attacker.sheet.weapons, written, strict=False):
        if each is weapon:
            found: str | Data = entry
            return found
    raise InvalidInput(f"{attacker.name} attacks with no weapon from its sheet. Give it one.")


def wielding(scenario: Scenario, weapon: str | Data) -> Sheet:
    """Return the attacker's sheet with this as its only weapon."""
    sheet: Sheet = attacker_of(scenario).sheet
    with located(sheet.name):
        return sheet.revised({"weapons": [weapon]})


def legal(scenario: Scenario) -> Scenario:
    if reason := refusal(scenario.at_single_attack(), scenario.attack):
        raise IllegalAction(reason)
    return scenario


def adapted(scenario: Scenario, sheet: Sheet | None, choice: Data) -> tuple[Scenario, tuple[str, ...]]:
    """Return a legal attack with another weapon or choice, and the fields of `[attack]` that were dropped.

    Fields that set the scene are never dropped, so a sword is still refused at long range.
    """
    kind = scenario.game.attack
    sheets = (sheet,) if sheet else ()
    fields = {key: value for key, value in scenario.attack_fields.items() if not (sheet and key == "weapon")}
    fields |= choice
    needed = {"attacker", "weapon", *kind.aiming_fields, *kind.opening_fields, *kind.gm_fields, *choice}
    optional = [key for key in fields if key not in needed]

    def attempt(kept: dict[str, Any]) -> Scenario | None:
        try:
            return legal(rebuilt(scenario, kept, *sheets))
        except LimitExceeded:
            raise
        except (IllegalAction, InvalidInput):
            return None

    if optional and (whole := attempt(fields)):
        return whole, ()
    found = legal(rebuilt(scenario, {key: fields[key] for key in fields if key in needed}, *sheets))
    for key in optional:
        found = attempt({**found.attack_fields, key: fields[key]}) or found
    return found, tuple(key for key in optional if key not in found.attack_fields)
