"""Turns the weapons and choices that a user names into a list of trials."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from fracas.analysis.comparison.trials import Trial
from fracas.analysis.options import choices_against, describe, qualified
from fracas.analysis.variants import attacker_of
from fracas.core import limits
from fracas.core.catalogue import CatalogueItem
from fracas.core.errors import InvalidInput, Message, in_field
from fracas.core.names import name_key, truncate
from fracas.core.scenario import Scenario
from fracas.core.spec import Data, reading_with
from fracas.core.wording import listed

_PLAIN = Trial("", None, {})


def contenders(
    scenario: Scenario,
    weapons: Sequence[str | Data],
    choices: Sequence[Data] | Mapping[str, Data],
    catalogue: Sequence[CatalogueItem] = (),
) -> list[Trial]:
    """Pair every weapon with every choice, and give each pair a name of its own."""
    weapons = [weapons] if isinstance(weapons, str | Mapping) else list(weapons)
    limits.COMPARISONS.check(max(1, len(weapons) + len(catalogue)) * max(1, len(choices)))
    if not (weapons or choices or catalogue):
        return _numbered(_own_options(scenario))
    with in_field("weapons"):
        by_weapon = [_weapon(scenario, weapon) for weapon in weapons]
    with in_field("catalogue"):
        by_weapon += [_weapon(scenario, item.entry)._replace(price=item.price) for item in catalogue]
    by_weapon = _with_distinct_names(by_weapon) or [_PLAIN]
    with in_field("choices"):
        named = choices.items() if isinstance(choices, Mapping) else (("", choice) for choice in choices)
        by_choice = [_choice(scenario, name, choice) for name, choice in named] or [_PLAIN]
    return _numbered(
        [
            trial._replace(name=qualified(trial.name, way.name), choice={**trial.choice, **way.choice})
            for trial in by_weapon
            for way in by_choice
        ]
    )


def _own_options(scenario: Scenario) -> list[Trial]:
    targets = scenario.attack.targets
    choices = choices_against(scenario, targets[0]) if targets else {}
    if len(choices) > 1:
        trials = [Trial(label, None, choice) for label, choice in choices.items()]
    else:
        trials = [Trial(_weapon_used(scenario, _PLAIN) or "As written", None, {})]
    # A game offers no option for a weapon that it cannot use. Trying it gives the reason.
    offered = {_weapon_used(scenario, trial) for trial in trials}
    others = (weapon.name for weapon in attacker_of(scenario).sheet.weapons if weapon.name not in offered)
    return [*trials, *(Trial(name, None, {"weapon": name}) for name in dict.fromkeys(others))]


def own_options_to_list(scenario: Scenario, trials: Sequence[Trial], usable: Collection[str]) -> set[str]:
    """The names of the usable options, and of one option for each weapon that has no usable one."""
    carried = {weapon.name for weapon in attacker_of(scenario).sheet.weapons}
    unusable = carried - {_weapon_used(scenario, trial) for trial in trials if trial.name in usable}
    first = {_weapon_used(scenario, trial): trial.name for trial in reversed(trials)}
    return {*usable, *(first[weapon] for weapon in unusable)}


def _weapon_used(scenario: Scenario, trial: Trial) -> str | None:
    name = trial.choice.get("weapon", scenario.attack.weapon)
    if name is None and (in_hand := attacker_of(scenario).weapon(None)):
        return str(in_hand.name)
    return name if name is None else str(name)


def _weapon(scenario: Scenario, weapon: object) -> Trial:
    if isinstance(weapon, str):
        own = {name_key(name): name for name in scenario.game.weapon_names(attacker_of(scenario))}
        if name := own.get(name_key(weapon)):
            return Trial(name, None, {"weapon": name})
        try:
            return Trial(scenario.game.weapon_card(weapon).name, weapon, {})
        except InvalidInput as error:
            if own and not any(map(str.isdigit, weapon)):
                fix = f"Or name one of the attacker's own: {listed(own.values(), 'or')}."
                error.cause = Message(error.cause, typed=fix, on_page=fix)
            raise
    if not isinstance(weapon, Mapping):
        raise InvalidInput(f'a weapon is a stat line or a table, not "{truncate(weapon)}".')
    # A catalogue's tables have names, and are read by the workers.
    if isinstance(weapon.get("name"), str):
        return Trial(weapon["name"], weapon, {})
    return Trial(scenario.game.weapon_card(weapon).name, weapon, {})


def _with_distinct_names(by_weapon: list[Trial]) -> list[Trial]:
    """Where stat lines share a name or have none, the whole line becomes the name."""
    named = Counter(trial.name for trial in by_weapon)
    return [
        trial._replace(name=trial.weapon)
        if named[trial.name] > 1 and isinstance(trial.weapon, str)
        else trial
        for trial in by_weapon
    ]


def _choice(scenario: Scenario, name: str, choice: object) -> Trial:
    if not isinstance(choice, Mapping):
        raise InvalidInput(f'a choice is a table of attack fields, not "{truncate(choice)}".')
    kind = scenario.game.attack
    fields = kind.respell(choice)
    with reading_with(scenario.game.registry):
        kind.read({"attacker": scenario.attack.attacker, **fields})
    return Trial(str(name) or describe(fields) or "As written", None, fields)


def _numbered(trials: list[Trial]) -> list[Trial]:
    seen: Counter[str] = Counter()
    named = []
    for trial in trials:
        seen[trial.name] += 1
        named.append(
            trial._replace(name=f"{trial.name} #{seen[trial.name]}") if seen[trial.name] > 1 else trial
        )
    return named
