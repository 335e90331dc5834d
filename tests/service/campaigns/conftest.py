from functools import partial

import pytest

from fracas.service.campaigns.party import load_party
from tests.service.campaigns.playing import make_campaign, open_folder


class Played:
    """One campaign in a folder."""

    def __init__(self, folder, game):
        self.campaigns, self.fights = open_folder(folder)
        self.id = make_campaign(self.campaigns, game)
        self.file = folder / f"{self.id}.campaign"

    def read(self):
        return self.campaigns.read(self.id)

    def change(self, revise, **given):
        return self.campaigns.edit(self.id, partial(revise, **given))

    def character(self, name):
        return load_party(self.read()).combatants[name]

    def start(self, encounter):
        now = self.campaigns.saved(self.id).fight
        return self.fights.open(self.campaigns.start_fight(self.id, encounter, after=now and now.id))

    def end(self, **options):
        self.campaigns.end_fight(self.id, self.campaigns.saved(self.id).fight.id, **options)

    def hurt(self, name, **harm):
        fight = self.start("first")
        for track, to in harm.items():
            fight.act("set-harm", {"who": name, "track": track, "to": to})
        self.end()


@pytest.fixture
def played(tmp_path):
    return partial(Played, tmp_path)
