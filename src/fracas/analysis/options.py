"""Turns a game's attack options into the fields that a user would write."""

from typing import Any

from fracas.core.actions import Attack
from fracas.core.scenario import Scenario
from fracas.core.spec import Data
from fracas.core.wording import as_words


def chosen_fields(attack: Attack) -> dict[str, Any]:
    fields = attack.model_dump(mode="json", exclude_defaults=True)
    return {key: value for key, value in fields.items() if key not in ("attacker", "targets")}


def choices_against(scenario: Scenario, target: str) -> dict[str, Data]:
    """Return the options by label. Each sets every field that any sets, to override all of `[attack]`'s."""
    options = list(
        scenario.game.attack_options(scenario.at_single_attack(), scenario.attack.attacker, target)
    )
    chosen = [chosen_fields(option) for option in options]
    named = {key for fields in chosen for key in fields}
    # A label leaves out the fields that all the options share.
    differing = {"weapon"} | {
        key for key in named if any(each.get(key) != chosen[0].get(key) for each in chosen)
    }
    choices: dict[str, Data] = {}
    for option, fields in zip(options, chosen, strict=True):
        shown = {key: value for key, value in fields.items() if key in differing}
        shown |= {"targets": option.targets} if len(option.targets) > 1 else {}
        choices[describe(shown) or "Plain attack"] = option.model_dump(
            mode="json", include=named | {"targets"}
        )
    return choices


def describe(fields: Data) -> str:
    """Return a label such as "Rifle (auto fire, aim 2)"."""

    def words(key: str, value: object) -> str:
        if isinstance(value, bool):
            return as_words(key) if value else f"no {as_words(key)}"
        shown = " ".join(map(str, value)) if isinstance(value, list | tuple) else value
        return f"{as_words(key)} {shown}"

    details = ", ".join(words(key, value) for key, value in fields.items() if key != "weapon")
    return qualified(fields.get("weapon", ""), details)


def qualified(weapon: str, details: str) -> str:
    return f"{weapon} ({details})" if weapon and details else weapon or details
