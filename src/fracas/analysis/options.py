"""The attacks that a game thinks worth weighing, as the fields that a user would write."""

from typing import Any

from fracas.core.actions import Attack
from fracas.core.scenario import Scenario
from fracas.core.spec import Data
from fracas.core.wording import spoken


def chosen_fields(attack: Attack) -> dict[str, Any]:
    fields = attack.model_dump(mode="json", exclude_defaults=True)
    return {key: value for key, value in fields.items() if key not in ("attacker", "targets")}


def choices_against(scenario: Scenario, target: str) -> list[Data]:
    """Each names every field that any of them sets, so that `[attack]` does not show through."""
    options = list(scenario.game.attack_options(scenario.poised(), scenario.attack.attacker, target))
    varied = {key for option in options for key in chosen_fields(option)} | {"targets"}
    return [option.model_dump(mode="json", include=varied) for option in options]


def describe(fields: Data) -> str:
    """As a label: "Rifle (auto fire, aim 2)"."""

    def words(key: str, value: object) -> str:
        if isinstance(value, bool):
            return spoken(key) if value else f"no {spoken(key)}"
        shown = " ".join(map(str, value)) if isinstance(value, list | tuple) else value
        return f"{spoken(key)} {shown}"

    manner = ", ".join(words(key, value) for key, value in fields.items() if key != "weapon")
    return qualified(fields.get("weapon", ""), manner)


def qualified(weapon: str, manner: str) -> str:
    return f"{weapon} ({manner})" if weapon and manner else weapon or manner


def label(scenario: Scenario, choice: Data) -> str:
    """What sets one of `choices_against` apart from the plain attack."""
    known = scenario.game.attack.model_fields
    unusual = {
        key: value
        for key, value in choice.items()
        if value not in (known[key].default, []) and (key != "targets" or len(value) > 1)
    }
    return describe(unusual) or "Plain attack"
