"""Small campaigns. Ann and Bo act before any foe, and a foe falls to one hit."""

from functools import partial

from fracas.service.campaigns.encounters import encounter_draft, with_encounter
from fracas.service.campaigns.folder import CampaignFolder
from fracas.service.campaigns.party import with_sheets
from fracas.service.fights.folder import FightFolder

HEROES = {
    "starwars": {
        "agility": 6,
        "wound_threshold": 12,
        "strain_threshold": 12,
        "weapons": ["Carbine (Ranged [Heavy]; Damage 9; Critical 3; Range [Medium])"],
    },
    "besm": {"body": 4, "mind": 4, "soul": 4, "weapons": [{"name": "Sword", "level": 3}]},
    "gurps": {
        "hp": 12,
        "basic_speed": 8,
        "weapons": ["Pistol: 6d pi; acc 2; range 100/1000; shots 8; skill 18"],
    },
    "counts": {"prowess": 5, "pain_limit": 10, "weapons": ["handaxe"]},
}
FOES = {
    "starwars": {"type": "rival", "soak": 0, "wound_threshold": 1},
    "besm": {"health": 1},
    "gurps": {"hp": 1, "basic_speed": 4, "dodge": 3},
    "counts": {"prowess": 1, "pain_limit": 1},
}


def open_folder(folder):
    fights = FightFolder(folder)
    return CampaignFolder(folder, fights), fights


def make_campaign(campaigns, game, name="The long road"):
    """It has the encounters "first" and "second"."""
    campaign = campaigns.create(name, game)
    sheets = [{"name": each, **HEROES[game]} for each in ("Ann", "Bo")]
    saved = campaigns.change(campaign, partial(with_sheets, sheets=sheets))
    for encounter, foe in {"first": "Wolf", "second": "Secret lich"}.items():
        draft = encounter_draft(saved)
        draft.add({"name": foe, **FOES[game]}, "foes")
        campaigns.change(
            campaign, partial(with_encounter, draft=draft, name=f"The {encounter}", encounter=encounter)
        )
    return campaign
