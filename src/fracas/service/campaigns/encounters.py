"""Encounters that are prepared ahead. One holds the foes and the scene, and gets the party when it starts."""

import secrets

from fracas.core.actions import naming_fields
from fracas.core.errors import InvalidInput
from fracas.core.names import known_spelling, truncate
from fracas.core.scenario import Scenario
from fracas.core.spec import Spec, Table
from fracas.core.wording import listed
from fracas.service.campaigns.party import (
    PARTY,
    PLACE_FIELDS,
    differences,
    load_party,
    rules_model,
    with_more_homebrew,
)
from fracas.service.fights.naming import one_line
from fracas.service.fights.survivors import with_chosen_survivors
from fracas.service.pages.drafts import Draft
from fracas.store.campaign_file import Campaign, PreparedEncounter, changed


def find_encounter(campaign: Campaign, encounter: str) -> PreparedEncounter:
    for each in campaign.encounters:
        if each.id == encounter:
            return each
    raise InvalidInput("the campaign does not have that encounter any more. Load the page again.")


def new_encounter_id() -> str:
    return secrets.token_hex(4)


def foes_of(encounter: PreparedEncounter) -> list[str]:
    """The names of everyone in it but the party."""
    return [str(each.get("name", "")) for each in encounter.scenario.get("combatants", ())]


def encounter_draft(campaign: Campaign, encounter: PreparedEncounter | None = None) -> Draft:
    """The encounter with the party's newest sheets in it. With None, it has only the party."""
    scene, places = (encounter.scenario, encounter.places) if encounter else ({}, {})
    rules = campaign.setting.get("rules", {}) | scene.get("rules", {})
    draft = Draft(campaign.setting | scene | {"game": campaign.game} | ({"rules": rules} if rules else {}))
    side = next((place["side"] for place in places.values() if "side" in place), PARTY)
    party = [{**each.sheet, "side": side, **places.get(each.name, {})} for each in campaign.characters]
    # A character may have joined since, with the name of one of the others.
    everyone = Draft({"game": campaign.game, "combatants": [*party, *draft.combatants]})
    for index, name in enumerate(draft.names):
        if known_spelling(name, campaign.names) in campaign.names:
            own = {"name": everyone.free_name(name), "side": draft.side(index)}
            draft.revise(index, draft.combatants[index] | own)
    draft = Draft(draft.to_dict() | {"combatants": [*party, *draft.combatants]})
    _leave_out(draft, list(encounter.absent) if encounter else [])
    return draft


def with_encounter(
    campaign: Campaign, draft: Draft, name: str, encounter: str, *, from_campaign: bool = True
) -> Campaign:
    """Save a draft in place of the encounter with that id, or else as the last one.

    Whoever has a character's name stands for that character. The draft's homebrew joins the campaign's.
    If the draft came from the campaign, a character or a house rule that it lacks was taken out on purpose.
    """
    if draft.game.id != campaign.game:
        raise InvalidInput(f"this encounter is for {draft.game.title}, and the campaign is not.")
    campaign = with_more_homebrew(campaign, draft.homebrew)
    sheets = {each.name: each.sheet for each in campaign.characters}
    places: dict[str, Table] = {}
    others = []
    for index, table in enumerate(draft.combatants):
        if (character := known_spelling(draft.names[index], sheets)) in sheets:
            own = differences(sheets[character], table | {"side": draft.side(index)})
            places[character] = {key: value for key, value in own.items() if key in _scene_fields(draft)}
        else:
            others.append(table)
    if not others:
        raise InvalidInput("an encounter needs someone besides the party. Add a foe.")
    scene = _own_setting(campaign, draft, from_campaign)
    prepared = PreparedEncounter(
        id=encounter,
        name=one_line(name) or one_line(truncate(listed(str(each.get("name")) for each in others))),
        scenario=scene | {"combatants": others, "attack": _lasting_attack(campaign, draft)},
        places=places,
        absent=tuple(each for each in sheets if from_campaign and each not in places),
    )
    encounters = {each.id: each for each in campaign.encounters} | {prepared.id: prepared}
    return changed(campaign, encounters=list(encounters.values()))


def _own_setting(campaign: Campaign, draft: Draft, from_campaign: bool) -> Table:
    setting, house_rules = draft.game.setting.respell(draft.setting), campaign.setting.get("rules", {})
    model = rules_model(draft.game)
    defaults = model().model_dump(mode="json", include=set(house_rules)) if from_campaign else {}
    rules = differences(house_rules, defaults | model.respell(setting.pop("rules", {})))
    return differences(campaign.setting, setting) | ({"rules": rules} if rules else {})


def _lasting_attack(campaign: Campaign, draft: Draft) -> Table:
    """A character's weapon and its options are left out, because a newer sheet may not have them."""
    if known_spelling(draft.names[draft.attacker], campaign.names) not in campaign.names:
        # The party is listed first when the encounter starts, so the attacker must be named.
        return draft.attack | {"attacker": draft.names[draft.attacker]}
    kept = ("attacker", *draft.game.attack.aiming_fields, *draft.game.attack.opening_fields)
    return {key: value for key, value in draft.attack.items() if key in kept}


def without_encounter(campaign: Campaign, encounter: str) -> Campaign:
    return changed(campaign, encounters=[each for each in campaign.encounters if each.id != encounter])


def marked_played(campaign: Campaign, encounter: PreparedEncounter) -> Campaign:
    encounters = [changed(each, played=True) if each is encounter else each for each in campaign.encounters]
    return changed(campaign, encounters=encounters)


def edited_characters(campaign: Campaign, draft: Draft) -> list[str]:
    """Those whose sheets in the draft differ from the campaign's. An encounter keeps no such edit."""

    def own(table: Table) -> Table:
        return {key: value for key, value in table.items() if key not in _scene_fields(draft)}

    return [
        each.name
        for each in campaign.characters
        if (index := draft.index(each.name)) is not None and own(draft.combatants[index]) != own(each.sheet)
    ]


def opening_scene(campaign: Campaign, encounter: PreparedEncounter) -> Scenario:
    return scene_with_party(campaign, encounter_draft(campaign, encounter))


def scene_with_party(campaign: Campaign, draft: Draft) -> Scenario:
    """The characters bring what lasts of their last fight. Those who are down stay behind."""
    party, draft = load_party(campaign), draft.copy()
    standing = [each.name for each in party.standing() if each.name in draft.names]
    if not standing:
        raise InvalidInput("none of the party can take part. Add a character, or heal one who is down.")
    _leave_out(draft, [name for name in campaign.names if name not in standing])
    return with_chosen_survivors(draft.scenario(), party, {name: name for name in standing})


def _leave_out(draft: Draft, names: list[str]) -> None:
    for name in names:
        if (index := draft.index(name)) is not None:
            draft.remove(index)


def _scene_fields(draft: Draft) -> tuple[str, ...]:
    sheet: type[Spec] = draft.game.sheet
    return *PLACE_FIELDS, *naming_fields(sheet, "combatant")
