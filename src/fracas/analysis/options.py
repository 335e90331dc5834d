"""The attacks that a game thinks worth weighing, as the fields that a user would write."""

from typing import Any

from fracas.core.actions import Attack
from fracas.core.scenario import Scenario
from fracas.core.spec import Data
from fracas.core.wording import as_words


def chosen_fields(attack: Attack) -> dict[str, Any]:
    fields = attack.model_dump(mode="json", exclude_defaults=True)
    return {key: value for key, value in fields.items() if key not in ("attacker", "targets")}


def choices_against(scenario: Scenario, target: str) -> dict[str, Data]:
    """By label. Each names every field that any of them sets, so that `[attack]` does not show through."""
    options = list(
        scenario.game.attack_options(scenario.at_single_attack(), scenario.attack.attacker, target)
    )
    chosen = [chosen_fields(option) for option in options]
    named = {key for fields in chosen for key in fields}
    # What they all have in common tells none apart.
    telling = {"weapon"} | {
        key for key in named if any(each.get(key) != chosen[0].get(key) for each in chosen)
    }
    choices: dict[str, Data] = {}
    for option, fields in zip(options, chosen, strict=True):
        shown = {key: value for key, value in fields.items() if key in telling}
        shown |= {"targets": option.targets} if len(option.targets) > 1 else {}
        choices[describe(shown) or "Plain attack"] = option.model_dump(
            mode="json", include=named | {"targets"}
        )
    return choices


def describe(fields: Data) -> str:
    """As a label: "Rifle (auto fire, aim 2)"."""

    def words(key: str, value: object) -> str:
        if isinstance(value, bool):
            return as_words(key) if value else f"no {as_words(key)}"
        shown = " ".join(map(str, value)) if isinstance(value, list | tuple) else value
        return f"{as_words(key)} {shown}"

    manner = ", ".join(words(key, value) for key, value in fields.items() if key != "weapon")
    return qualified(fields.get("weapon", ""), manner)


def qualified(weapon: str, manner: str) -> str:
    return f"{weapon} ({manner})" if weapon and manner else weapon or manner
