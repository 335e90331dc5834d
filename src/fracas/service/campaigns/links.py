"""Who holds each character. A link has a key, and works for as long as the campaign has that key."""

from collections.abc import Collection

from fracas.core.errors import IllegalAction
from fracas.core.names import match
from fracas.service.fights.folder import Seat
from fracas.store.campaign_file import Campaign, Character, changed, new_key


def with_new_keys(campaign: Campaign) -> Campaign:
    """No earlier link works, and nobody holds a character."""
    characters = [changed(each, key=None) for each in campaign.characters]
    return changed(campaign, characters=characters, join_key=new_key(), screen_key=new_key())


def holder_of(campaign: Campaign, key: str) -> Character | None:
    return next((each for each in campaign.characters if each.key == key), None)


def seat_of(campaign: Campaign, key: str, in_fight: Collection[str]) -> Seat | None:
    """Where a link sits in the fight in progress, if it has a part in one."""
    fight, character = campaign.fight, holder_of(campaign, key)
    if fight and character and character.name in in_fight:
        return Seat(fight.id, character.name)
    return Seat(fight.id, None) if fight and key == campaign.screen_key else None


def with_holder(campaign: Campaign, name: str, key: str) -> Campaign:
    """Only a character that nobody holds can be taken."""
    name = match("character", name, campaign.names)
    if any(each.name == name and each.key for each in campaign.characters):
        raise IllegalAction(f"someone already plays {name}. Ask the game master.")
    return _with_key(campaign, name, key)


def revoked(campaign: Campaign, name: str | None) -> Campaign:
    """End one character's link, or with None the shared screen's.

    The join code changes too, or whoever lost the character could take it again.
    """
    if name is None:
        return changed(campaign, screen_key=new_key())
    return changed(_with_key(campaign, match("character", name, campaign.names), None), join_key=new_key())


def _with_key(campaign: Campaign, name: str, key: str | None) -> Campaign:
    characters = [changed(each, key=key) if each.name == name else each for each in campaign.characters]
    return changed(campaign, characters=characters)
