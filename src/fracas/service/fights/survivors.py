"""Carrying those who still stand into the next fight."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from fracas.core import limits
from fracas.core.combatant import Combatant
from fracas.core.data_traits.inflicting import with_harm_scheduled
from fracas.core.effects import SetValue
from fracas.core.errors import InvalidInput
from fracas.core.fight import Fight
from fracas.core.game import Game
from fracas.core.gm_actions import on_side, with_sheet
from fracas.core.homebrew import row_key, row_value, with_homebrew, with_setting
from fracas.core.names import known_spelling, match
from fracas.core.scenario import Scenario, lasting_state
from fracas.core.spec import Data
from fracas.core.wording import listed
from fracas.formats.scenario_file import load_scenario
from fracas.service.renaming import naming_only
from fracas.service.scenarios import ScenarioSource, load


def with_survivors(source: ScenarioSource, last: Fight, sides: Sequence[str]) -> Scenario:
    """The scenario, with the survivors of `sides` in its opening scene, or those of every side."""
    known = list(dict.fromkeys(each.side for each in last.combatants.values()))
    wanted = [match("side", side, known) for side in sides] or known
    survivors = survivors_of(last, wanted)
    scenario = _with_homebrew_of(last, _loaded(source, survivors, last))
    opening = scenario.opening
    for survivor in survivors:
        survivor = survivor._replace(sheet=opening.game.read_sheet(survivor.sheet.source))
        named = _same_name_in(opening, survivor)
        opening = opening.put(
            in_place_of(last.game, named, survivor) if named else on_side(opening, survivor, survivor.side)
        )
    limits.COMBATANTS.check(len(opening.combatants))
    warnings = [warning for side in wanted for warning in _warnings(opening, last, side)]
    warnings += (
        f"The last fight's {name} points do not come with the survivors. State them in the scenario."
        for name in last.game.shared_points(last)
        if name not in opening.game.shared_points(opening)
    )
    return replace(
        scenario,
        opening=_ready_to_start(opening),
        import_warnings=(*scenario.import_warnings, *warnings),
    )


def with_chosen_survivors(scenario: Scenario, last: Fight, former_names: Mapping[str, str]) -> Scenario:
    """Nobody joins. Each combatant in `former_names` brings what lasts of the one that it was in `last`."""
    scenario = _with_homebrew_of(last, scenario)
    game, opening = last.game, scenario.opening
    for name, former in former_names.items():
        survivor = game.carry_over(last.combatants[former])
        opening = opening.put(in_place_of(game, opening.combatants[name], survivor))
    return replace(scenario, opening=_ready_to_start(opening), survivors=frozenset(former_names))


def _ready_to_start(opening: Fight) -> Fight:
    """A survivor's condition may have been defined since it was given."""
    return opening.game.snap_to_map(with_harm_scheduled(opening, before=with_homebrew(opening.game, ())))


def with_note_on_survivors(scenario: Scenario, from_sheets: Scenario) -> Scenario:
    """Add warnings that name whoever starts otherwise than in `from_sheets`, or is missing."""
    now, fresh = scenario.opening.combatants, from_sheets.opening.combatants
    changed = [name for name, each in now.items() if lasting_state(each) != lasting_state(fresh[name])]
    notes = {
        "Starting with what earlier fights have left": changed,
        "Down, and so left out": [name for name in fresh if name not in now],
    }
    warnings = (f"{what}: {listed(names)}." for what, names in notes.items() if names)
    return replace(scenario, import_warnings=(*scenario.import_warnings, *warnings))


def survivors_of(last: Fight, sides: Sequence[str]) -> list[Combatant]:
    """The standing combatants of those sides. Anyone who stays behind is taken off their sheets."""
    game, standing = last.game, [each for each in last.standing() if each.side in sides]
    names = [each.name for each in standing]

    def leaving(each: Combatant) -> Combatant:
        table = naming_only(game.sheet, each.sheet.source, names) | {"name": each.name, "side": each.side}
        return game.carry_over(each)._replace(sheet=game.read_sheet(table))

    return list(map(leaving, standing))


def _with_homebrew_of(last: Fight, scenario: Scenario) -> Scenario:
    """Survivors bring all of the last fight's homebrew, except what the scenario defines for itself."""
    opening = scenario.opening
    if last.game.id != opening.game.id:
        raise InvalidInput(f"survivors of {last.game.title} cannot join a fight in {opening.game.title}.")
    own = {row_key(row): row for row in opening.setting.homebrew}
    brought = [row for row in last.setting.homebrew if row_key(row) not in own]
    changed = [row for row in last.setting.homebrew if own.get(row_key(row), row) != row]
    warnings = list(scenario.import_warnings)
    if brought:
        opening = with_setting(opening, opening.setting.revised({"homebrew": [*brought, *own.values()]}))
        warnings += _brought_warnings(brought)
    if changed:
        warnings.append(f"This scenario's homebrew takes the place of the last fight's {_names(changed)}.")
    return replace(scenario, opening=opening, import_warnings=tuple(warnings))


def _brought_warnings(rows: Sequence[Data]) -> list[str]:
    return [f"The survivors bring the last fight's homebrew: {_names(rows)}."] if rows else []


def _names(rows: Sequence[Data]) -> str:
    return listed(row_value(row, "name") for row in rows)


def _loaded(source: ScenarioSource, survivors: Sequence[Combatant], last: Fight) -> Scenario:
    try:
        return load(source)
    except InvalidInput:
        # It cannot be read alone if it lists only foes, or names a survivor or their homebrew.
        assert not isinstance(source, Scenario)
        scenario = load_scenario(source, joining=[each.sheet.source for each in survivors], earlier=last)
    brought = [row for row in last.setting.homebrew if row in scenario.opening.setting.homebrew]
    return replace(scenario, import_warnings=(*scenario.import_warnings, *_brought_warnings(brought)))


def _same_name_in(opening: Fight, combatant: Combatant) -> Combatant | None:
    return opening.combatants.get(known_spelling(combatant.name, opening.combatants))


def in_place_of(game: Game, named: Combatant, survivor: Combatant) -> Combatant:
    """The last fight gives what lasts. The scenario gives the sheet, side and place, and what would not last,
    such as surprise or a weapon held ready."""
    lasting = game.carry_over(named)
    merged = with_sheet(survivor, named.sheet)._replace(name=named.name, side=named.side, at=named.at)
    scene = tuple(each for each in named.conditions if each not in lasting.conditions)
    return merged._replace(conditions=(*merged.conditions, *scene)).after(
        *(SetValue(key, number) for key, number in named.values.items() if key not in lasting.values)
    )


def _warnings(opening: Fight, last: Fight, side: str) -> Iterator[str]:
    now_on: dict[str, None] = {}
    for old in last.combatants.values():
        if old.side == side and (new := _same_name_in(opening, old)):
            if last.game.defeated(old):
                yield f"{old.name} was defeated in the last fight, so starts this one afresh."
            else:
                now_on[new.side] = None
    if len(now_on) > 1:
        yield (
            f'The survivors of "{side}" are now on different sides: {listed(now_on)}. '
            "If they are still friends, give the side its old name."
        )
