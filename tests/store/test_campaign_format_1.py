"""The files in `campaign_format_1` stand for users' campaigns, so they are never made again.

Each has everyone from the saved fight of its game in `format_1` as its party, and the encounter "ford".
"""

import json
import shutil
from pathlib import Path

import pytest

from fracas.service.campaigns.party import load_party
from fracas.service.campaigns.transfer import read_export
from tests.service.campaigns.playing import open_folder

HERE = Path(__file__).parent
FILES = {game: game for game in ("starwars", "besm", "gurps", "counts")} | {"in-progress": "starwars"}


@pytest.mark.parametrize(("campaign", "game"), FILES.items())
def test_it_opens_whole_and_its_next_fight_starts(tmp_path, campaign, game):
    file = Path(shutil.copy(HERE / "campaign_format_1" / f"{campaign}.campaign", tmp_path))
    shutil.copy(HERE / "format_1" / f"{game}.fight", tmp_path)
    fought = json.loads((HERE / "format_1" / f"{game}.json").read_text())["combatants"]
    campaigns, fights = open_folder(tmp_path)
    saved = campaigns.saved(campaign)
    assert saved.to_dict() == json.loads(file.read_text())
    assert read_export(file.name, file.read_bytes()).names == list(fought)

    party = load_party(campaigns.read(campaign)).combatants
    assert {name: dict(each.harm) for name, each in party.items()} == {
        name: each.get("harm", {}) for name, each in fought.items()
    }
    fight = fights.open(campaigns.start_fight(campaign, "ford", after=saved.fight and saved.fight.id))
    assert "Wolf" in fight.state.combatants
    assert "Latecomer" not in fight.state.combatants
