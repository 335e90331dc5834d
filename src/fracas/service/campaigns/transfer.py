"""A campaign as one file for another machine. It is in the campaign's own format, without links or fights."""

import json
from random import Random

from pydantic import ValidationError

from fracas.core import limits
from fracas.core.agenda import Due
from fracas.core.chance import RandomChance
from fracas.core.errors import FracasError, InvalidInput, located
from fracas.core.names import truncate, unknown
from fracas.formats.documents import parse_strict_json
from fracas.service.campaigns.encounters import encounter_draft
from fracas.service.campaigns.party import character_views, load_party
from fracas.store.campaign_file import Campaign, changed

SUFFIX = ".campaign"
_EXPORT_AGAIN = "Export the campaign again."


def export_text(campaign: Campaign) -> str:
    return json.dumps(_portable(campaign).to_dict(), indent=1, ensure_ascii=False)


def read_export(name: str, content: bytes) -> Campaign:
    """Check the whole file before anything is saved. It never touches the disk."""
    with located(name):
        limits.FILE_BYTES.check(len(content))
        try:
            data = parse_strict_json(content.decode("utf-8-sig"))
            # A browser can be sent neither half of a character nor a number that is not finite.
            json.dumps(data, ensure_ascii=False, allow_nan=False).encode()
            campaign = _portable(Campaign.from_dict(data))
        except ValidationError as error:
            first = error.errors()[0]
            place = truncate(" ".join(map(str, first["loc"])) or "its top level")
            cause = first["msg"].removeprefix("Value error, ")
            raise InvalidInput(f"is damaged at {place}: {cause}. {_EXPORT_AGAIN}") from None
        except (ValueError, TypeError, KeyError) as error:
            # A whole file with a slip in it has been edited by hand, and the parser says where.
            if isinstance(error, InvalidInput) and content.rstrip().endswith(b"\n}"):
                raise
            raise InvalidInput(
                "is not a campaign, or is cut short. Choose a file that Export saved."
            ) from None
        try:
            _try_out(campaign)
        except FracasError:
            raise
        except Exception:  # The rules trust a saved state, so a made-up one can make them raise anything.
            raise InvalidInput(f"has a character or an encounter that is damaged. {_EXPORT_AGAIN}") from None
    return campaign


def _portable(campaign: Campaign) -> Campaign:
    characters = [changed(each, key=None) for each in campaign.characters]
    return changed(campaign, characters=characters, fight=None, past_fights=(), join_key="", screen_key="")


def _try_out(campaign: Campaign) -> None:
    """Do what the pages and the next fight will do with it."""
    party = load_party(campaign)
    character_views(campaign)
    tracks = [each.id for each in party.game.tracks]
    for character in campaign.characters:
        with located(character.name):
            if party.game.read_sheet(character.sheet).name != character.name:
                raise InvalidInput(f"has the sheet of someone else. {_EXPORT_AGAIN}")
            for track in character.state.harm:
                if track not in tracks:
                    raise unknown("kind of harm", track, tracks)
    for each in party.combatants.values():
        party.game.carry_over(each)
        for entry in each.due:
            party.game.resolve_due(party, [Due(each.name, entry)], RandomChance(Random(0)))
    for encounter in campaign.encounters:
        with located(encounter.name):
            encounter_draft(campaign, encounter).line_up()
