"""Files that are dropped on a campaign: characters from other tools, a scenario, or house rules."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fracas.core.errors import InvalidInput
from fracas.core.spec import Data
from fracas.service.campaigns.party import differences, rules_model
from fracas.service.pages.drafts import Draft
from fracas.service.pages.library import COMBATANT, ImportedFiles, LibraryItem, read_files
from fracas.service.pages.scenario_upload import HouseRules, is_scenario, open_files


class PartyFiles(NamedTuple):
    sheets: Sequence[Data] = ()
    homebrew: Sequence[Data] = ()
    imported: ImportedFiles = ImportedFiles()
    """What other tools' files gave, which also goes among the imports."""
    rules: Sequence[str] = ()
    """The switches that a scenario sets otherwise than the campaign. They are not taken."""


def read_party_files(
    files: Mapping[str, bytes], party: Data, weapon_lists: Sequence[LibraryItem]
) -> PartyFiles:
    """`party` is the campaign's draft as plain data. The files may name its homebrew."""
    game, house_rules = Draft(party).game, party.get("rules", {})
    if not all(is_scenario(name, content) for name, content in files.items()):
        imported = read_files(files, game.id, weapon_lists, party)
        if sheets := [item.entry for item in imported.items if item.kind == COMBATANT]:
            return PartyFiles(sheets, (), imported)
        raise InvalidInput("these files have no character in them. Import weapons on the Start page.")
    found = open_files(files)
    if isinstance(found, HouseRules):
        if game.id in found.games:
            return PartyFiles(homebrew=found.rows)
    elif (draft := Draft(found.data)).game.id == game.id:
        rules = differences(house_rules, rules_model(game).respell(draft.setting.get("rules", {})))
        return PartyFiles(
            [each for each in draft.combatants if each.get("name")], draft.homebrew, rules=list(rules)
        )
    raise InvalidInput(f"this file is not for {game.title}.")
