"""A campaign's characters. Between fights they are a `Fight` with one side, so the game's rules apply."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fracas.core import limits
from fracas.core.combatant import Combatant
from fracas.core.display import Gauge
from fracas.core.errors import IllegalAction, InvalidInput, located
from fracas.core.fight import Fight
from fracas.core.frozen import FrozenMap
from fracas.core.game import Game
from fracas.core.gm_actions import with_sheet
from fracas.core.homebrew import merged_rows, row_value, with_homebrew
from fracas.core.names import known_spelling, match
from fracas.core.registry import find_game
from fracas.core.scenario import read_combatant
from fracas.core.spec import Data, Record, Spec, Table, reading_with
from fracas.core.wording import as_words, listed
from fracas.service.fights.viewer import GAME_MASTER, Viewer
from fracas.service.renaming import naming_only, renamed
from fracas.store.campaign_file import Campaign, Character, CharacterState, changed
from fracas.store.recovery import read_accepted
from fracas.store.snapshot import combatant_data, restore_combatant

PARTY = "party"
"""The characters' side, unless an encounter gives another."""
PLACE_FIELDS = ("side", "at")
"""These fields of a sheet belong to one encounter, and not to the character."""


class CharacterView(NamedTuple):
    name: str
    defeated: bool
    gauges: tuple[Gauge, ...]
    """Each has its track's name in place of the id."""
    conditions: tuple[str, ...]
    status: tuple[str, ...]
    """Lines on its ammunition, injuries and the like."""
    warning: str
    """What this Fracas has to leave out of its sheet."""


class Participant(NamedTuple):
    """A character as it entered a fight, and as it was last seen there."""

    entered: Combatant
    left: Combatant


def load_party(campaign: Campaign) -> Fight:
    return _read(campaign)[0]


def character_views(campaign: Campaign, viewer: Viewer = GAME_MASTER) -> list[CharacterView]:
    party, warnings = _read(campaign)
    party, game = viewer.visibility(party).fight(party), party.game
    tracks = {track.id: track.many for track in game.tracks}
    return [
        CharacterView(
            each.name,
            game.defeated(each),
            tuple(gauge._replace(track=tracks.get(gauge.track, gauge.track)) for gauge in game.gauges(each)),
            tuple(dict.fromkeys(as_words(condition.name) for condition in each.conditions)),
            tuple(game.status(party, each)),
            warnings[each.name] if viewer.is_gm else "",
        )
        for each in party.combatants.values()
    ]


def _read(campaign: Campaign) -> tuple[Fight, dict[str, str]]:
    """A sheet that is refused in part is read as far as it can be, so that its owner can mend it."""
    game = find_game(campaign.game)
    setting = game.setting.read(campaign.setting)
    game = with_homebrew(game, setting.homebrew)
    combatants, warnings = {}, {}
    for each in campaign.characters:
        with reading_with(game.registry):
            sheet, warnings[each.name] = read_accepted(game.sheet, each.sheet | {"name": each.name})
        combatants[each.name] = with_state(each.name, sheet, each.state)
    party = Fight(game, setting, FrozenMap(combatants), time=campaign.time)
    return game.snap_to_map(party), warnings


def find_character(campaign: Campaign, name: str) -> Character:
    for each in campaign.characters:
        if each.name == name:
            return each
    raise InvalidInput(f"the party does not have {name} any more. Load the page again.")


def with_state(name: str, sheet: Record, state: CharacterState) -> Combatant:
    return restore_combatant(
        {"name": name, "side": PARTY, "at": None, **state.model_dump(mode="json")}, sheet
    )


def state_of(combatant: Combatant) -> CharacterState:
    saved = combatant_data(combatant)
    return CharacterState.model_validate({key: saved[key] for key in CharacterState.model_fields})


def with_party(campaign: Campaign, party: Fight) -> Campaign:
    """Keep the party's state and clock. The sheets stay as they are."""
    characters = [changed(each, state=state_of(party.combatants[each.name])) for each in campaign.characters]
    return changed(campaign, characters=characters, time=party.time)


def with_sheets(campaign: Campaign, sheets: Sequence[Data]) -> Campaign:
    """Each sheet updates the character of its name, who keeps all injuries. Any other joins the party."""
    party = load_party(campaign)
    characters = {each.name: each for each in campaign.characters}
    tables = [party.game.sheet.respell(each) for each in sheets]
    present = {*characters, *(str(each.get("name")) for each in tables)}
    limits.COMBATANTS.check(len(present))
    for table in tables:
        with located(str(table.get("name", ""))):
            new = read_combatant(party.game, naming_only(party.game.sheet, _without_place(table), present))
        name = known_spelling(new.name, characters)
        sheet = {**new.sheet.source, "name": name}
        if name in party.combatants:
            state = state_of(with_sheet(party.combatants[name], new.sheet))
            characters[name] = changed(characters[name], sheet=sheet, state=state)
        else:
            characters[name] = Character(name=name, sheet=sheet, state=state_of(new))
    return changed(campaign, characters=list(characters.values()))


def with_edited_sheet(campaign: Campaign, name: str | None, sheet: Data) -> Campaign:
    """With no `name` it is a new character. One that is renamed keeps its injuries, link and encounters."""
    new_name = load_party(campaign).game.read_sheet(sheet).name
    if known_spelling(new_name, campaign.names) in set(campaign.names) - {name}:
        raise InvalidInput(f'the party already has a "{new_name}". Choose another name.')
    if name and new_name != name:
        campaign = _renamed(campaign, match("character", name, campaign.names), new_name)
    return with_sheets(campaign, [sheet])


def without_character(campaign: Campaign, name: str) -> Campaign:
    return _renamed(campaign, match("character", name, campaign.names), None)


def _renamed(campaign: Campaign, old: str, new: str | None) -> Campaign:
    """None takes the character out of the campaign."""
    if campaign.fight and old in campaign.fight.characters:
        raise InvalidInput(f"{old} is in the fight in progress. End that fight first.")
    game = find_game(campaign.game)

    def now(name: str) -> str | None:
        return new if name == old else name

    def sheet(table: Data) -> Table:
        return renamed(game.sheet, table, old, new)

    def scenario(table: Table) -> Table:
        attack = renamed(game.attack, table.get("attack", {}), old, new)
        return table | {"combatants": list(map(sheet, table.get("combatants", ()))), "attack": attack}

    characters = [
        changed(each, name=name, sheet=sheet(each.sheet) | {"name": name})
        for each in campaign.characters
        if (name := now(each.name))
    ]
    encounters = [
        changed(
            each,
            scenario=scenario(each.scenario),
            places={name: sheet(place) for was, place in each.places.items() if (name := now(was))},
            absent=list(filter(None, map(now, each.absent))),
        )
        for each in campaign.encounters
    ]
    table = changed(campaign.table, players=list(filter(None, map(now, campaign.table.players))))
    return changed(campaign, characters=characters, encounters=encounters, table=table)


def with_setting(campaign: Campaign, setting: Data) -> Campaign:
    """It raises if the house rules are wrong, or if a character's sheet could not be read under them."""
    revised = changed(campaign, setting={key: value for key, value in setting.items() if value})
    game, (_, warnings) = load_party(revised).game, _read(campaign)
    for each in campaign.characters:
        if not warnings[each.name]:
            with located(each.name):
                game.read_sheet(each.sheet)
    return revised


def with_more_homebrew(campaign: Campaign, rows: Sequence[Data]) -> Campaign:
    """The rows replace any of the same names."""
    known = campaign.setting.get("homebrew", ())
    homebrew = merged_rows(known, [row for row in rows if row not in known])
    limits.HOMEBREW.check(len(homebrew))
    return with_setting(campaign, campaign.setting | {"homebrew": homebrew})


def lasting_setting(fight: Fight) -> Table:
    """The part of a fight's setting that is not about its scene: house rules, and the table's own points."""
    lasting = {"rules", "homebrew", *fight.game.shared_points(fight)}
    setting = {key: value for key, value in fight.setting.source.items() if key in lasting}
    return setting | {"rules": rules_model(fight.game).respell(setting.get("rules", {}))}


def rules_model(game: Game) -> type[Spec]:
    """The model of a game's `[rules]`."""
    return type(game.setting.read({}).rules)


def with_results(
    campaign: Campaign, opening: Fight, last: Fight, fought: Mapping[str, Participant]
) -> Campaign:
    """Take over what a fight has done. `fought` has each character that took part.

    Of the sheets and the setting, only what changed in the fight is taken. So what was true of one encounter
    alone is left behind, and what was changed in the campaign meanwhile is kept.
    """
    before, after = lasting_setting(opening), lasting_setting(last)
    rules = campaign.setting.get("rules", {}) | differences(before["rules"], after["rules"])
    added = [row for row in after.get("homebrew", ()) if row not in before.get("homebrew", ())]
    homebrew = merged_rows(campaign.setting.get("homebrew", ()), added)
    setting = campaign.setting | after | {"rules": rules, "homebrew": homebrew}

    def edited(character: Character) -> Character:
        if character.name not in fought:
            return character
        old, new = (_without_place(each.sheet.source) for each in fought[character.name])
        sheet = character.sheet | differences(old, new)
        return changed(character, sheet=naming_only(last.game.sheet, sheet, campaign.names))

    campaign = changed(
        campaign,
        setting={key: value for key, value in setting.items() if value},
        characters=list(map(edited, campaign.characters)),
    )
    party = load_party(campaign)
    everyone = (
        with_sheet(fought[name].left, each.sheet) if name in fought else each
        for name, each in party.combatants.items()
    )
    return with_party(campaign, party.put(*map(party.game.carry_over, everyone))._replace(time=1))


def require_edit_kept(before: Campaign, wanted: Campaign, got: Campaign) -> None:
    """Each has the results of the fight in progress. `got` has them on top of the edit, as they will be."""
    old, new, kept = map(_editable_parts, (before, wanted, got))
    for part in sorted(old.keys() & new.keys()):
        keys = old[part] | new[part]
        if lost := [key for key in keys if old[part].get(key) != new[part].get(key) != kept[part].get(key)]:
            raise IllegalAction(
                f"the fight in progress has changed {listed(map(as_words, lost))} in {part}, "
                "which would undo this. End that fight first."
            )


def _editable_parts(campaign: Campaign) -> dict[str, Table]:
    return {
        **{f"the sheet of {each.name}": each.sheet for each in campaign.characters},
        "the house rules": campaign.setting.get("rules", {}),
        "the homebrew": {row_value(row, "name"): row for row in campaign.setting.get("homebrew", ())},
    }


def _without_place(sheet: Data) -> Table:
    return {key: value for key, value in sheet.items() if key not in PLACE_FIELDS}


def differences(old: Data, new: Data) -> Table:
    return {key: value for key, value in new.items() if old.get(key) != value}


def with_changes(table: Data, old: Data, new: Data) -> Table:
    """Make the changes that turned `old` into `new`, and leave the rest of `table` as it is."""
    return {key: value for key, value in table.items() if key in new or key not in old} | differences(
        old, new
    )
