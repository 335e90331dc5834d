"""A character who enters a fight that has begun."""

from fracas.core.combatant import Combatant
from fracas.core.errors import IllegalAction
from fracas.core.fight import Fight
from fracas.core.gm_actions import AddCombatant
from fracas.core.names import match
from fracas.service.campaigns.party import PARTY, load_party, state_of, with_state
from fracas.service.fights.request import ActionRequest, carry_out
from fracas.service.fights.survivors import in_place_of
from fracas.service.renaming import naming_only
from fracas.store.campaign_file import Campaign, CharacterState
from fracas.store.fight_store import FightStore


class _AddCharacter(AddCombatant):
    """It is logged as `add-combatant`, but the newcomer brings what earlier fights have done to it."""

    state: CharacterState

    def newcomer(self, fight: Fight) -> Combatant:
        fresh = super().newcomer(fight)
        entered = in_place_of(fight.game, fresh, with_state(fresh.name, fresh.sheet, self.state))
        # What is due was timed from the start of a fight.
        late = max(fight.time - 1, 0)
        due = (each._replace(when=each.when._replace(time=each.when.time + late)) for each in entered.due)
        return entered._replace(due=tuple(due))


def add_character(store: FightStore, campaign: Campaign, name: str) -> str:
    """Put a character into the campaign's fight, on its friends' side. Return its name as it is spelt."""
    party, fight = load_party(campaign), store.fight()
    character = party.combatants[match("character", name, party.combatants)]
    if party.game.defeated(character):
        raise IllegalAction(f"{character.name} is down, and stays out of fights until healed.")
    if store.head.waiting:
        raise IllegalAction("an action is waiting at the table. Answer it or cancel it first.")
    taking_part = campaign.fight.characters if campaign.fight else ()
    side = next((each.side for each in fight.combatants.values() if each.name in taking_part), PARTY)
    sheet = naming_only(party.game.sheet, character.sheet.source, fight.combatants)
    action = _AddCharacter(sheet=sheet, side=side, state=state_of(party.game.carry_over(character)))
    carry_out(store, ActionRequest(action.id, {"name": character.name, "side": side}), action)
    return character.name
