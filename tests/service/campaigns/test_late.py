"""A character who enters a fight that has begun."""

import pytest

from fracas.core.errors import FracasError, IllegalAction
from fracas.service.campaigns.encounters import encounter_draft, with_encounter
from fracas.service.campaigns.party import with_sheets
from tests.service.campaigns.playing import FOES, HEROES


def start_without_bo(campaign, game):
    draft = encounter_draft(campaign.read())
    draft.remove(draft.index("Bo"))
    draft.revise(0, draft.combatants[0] | {"side": "heroes"})
    draft.add({"name": "Rat", **FOES[game]}, "foes")
    campaign.change(with_encounter, draft=draft, name="Ann alone", encounter="alone")
    return campaign.start("alone")


def in_fight(campaign):
    return campaign.campaigns.in_fight(campaign.read())


@pytest.mark.parametrize(
    ("game", "track"), {"starwars": "wounds", "besm": "health", "gurps": "hp", "counts": "pain"}.items()
)
def test_it_brings_its_harm_and_takes_more_away(played, game, track):
    campaign = played(game)
    campaign.hurt("Bo", **{track: 2})
    fight = start_without_bo(campaign, game)
    campaign.campaigns.bring_in(campaign.id, "bo")
    bo = fight.state.combatants["Bo"]
    assert (bo.side, bo.harm[track], in_fight(campaign)) == ("heroes", 2, ("Ann", "Bo"))
    fight.undo()
    assert (in_fight(campaign), campaign.character("Bo").harm[track]) == (("Ann",), 2)
    fight.redo()
    fight.act("set-harm", {"who": "Bo", "track": track, "to": 3})
    fight.act("set-field", {"who": "Bo", "key": "notes", "to": ["Late"]})
    campaign.end()
    bo = campaign.character("Bo")
    assert (bo.harm[track], bo.sheet.notes) == (3, ("Late",))


def test_one_who_was_removed_comes_back_as_it_left(played):
    campaign = played("gurps")
    fight = campaign.start("first")
    fight.act("set-harm", {"who": "Bo", "to": 4})
    fight.act("remove-combatant", {"who": "Bo"})
    assert in_fight(campaign) == ("Ann",)
    campaign.campaigns.bring_in(campaign.id, "Bo")
    assert fight.state.combatants["Bo"].harm["hp"] == 4


def test_a_foe_of_the_same_name_does_not_become_the_character(played):
    campaign = played("besm")
    campaign.start("first")
    campaign.change(with_sheets, sheets=[{"name": "Wolf", **HEROES["besm"]}])
    with pytest.raises(FracasError, match="already in the fight"):
        campaign.campaigns.bring_in(campaign.id, "Wolf")
    assert in_fight(campaign) == ("Ann", "Bo")


def test_nobody_enters_who_is_down_or_while_an_action_waits(played):
    campaign = played("starwars")
    campaign.hurt("Bo", wounds=13)
    fight = campaign.start("first")
    with pytest.raises(IllegalAction, match="Bo is down"):
        campaign.campaigns.bring_in(campaign.id, "Bo")
    campaign.change(with_sheets, sheets=[{"name": "Cy", **HEROES["starwars"]}])
    assert fight.act("attack", {"attacker": "Ann"}, ask=True, overrule=True).waiting
    with pytest.raises(IllegalAction, match="an action is waiting"):
        campaign.campaigns.bring_in(campaign.id, "Cy")
