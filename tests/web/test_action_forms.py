"""Every action's form, drawn with no browser."""

from contextlib import suppress
from types import SimpleNamespace

import pytest
from nicegui import Client, ui

from fracas import FracasError, new_fight
from fracas.core.registry import find_game, game_ids
from fracas.service.fights.preview import preview
from fracas.service.scenarios import example
from fracas.web.forms.control import Control
from fracas.web.table.action_form import ActionForm
from fracas.web.table.form_memory import FormState
from fracas.web.table.session import PageData
from tests.web.browsing import run_async

MOST_IN_FRONT = 6


async def drawn(fight, data, offer, opened=()):
    """Return the labels of the form's controls, and those of its buttons."""
    session = SimpleNamespace(path=fight.path, viewer=fight.viewer, encounter=fight, data=data)
    actor = data.view.turn if offer.model.actor_field and not offer.gm_only else None
    client, found = Client(ui.page("")), None
    with client:
        form = ActionForm(session, FormState(offer, opened=set(opened)), actor, None, lambda: None)
        await form.read_choices()
        with suppress(FracasError):  # A required field is still empty.
            found = preview(fight.path, fight.viewer, offer.id, form.fields)
        await form.draw_for_fight(found)
    controls = [each for each in client.elements.values() if isinstance(each, Control)]
    words = [each.text for each in client.elements.values() if isinstance(each, ui.button) and each.visible]
    client.delete()
    return [
        each.props["label"] for each in controls if each.props["label"] not in ("Several", "Anyone")
    ], words


def labels(tmp_path, game, weapon):
    pair = [{"name": "Hero", "weapons": [weapon]}, {"name": "Villain"}]
    fight = new_fight({"game": game, "combatants": pair}, tmp_path / f"{len(weapon)}.fight", seed=1)
    while fight.show().turn != "Hero":
        fight.act("next")
    data = PageData.read(fight)
    offer = data.offers["attack"]
    return run_async(drawn(fight, data, offer, offer.fields))[0]


@pytest.mark.parametrize("game", game_ids())
def test_every_action_has_a_form_and_those_of_a_turn_are_short(tmp_path, game):
    fight = new_fight(example(game, "starter"), tmp_path / "a.fight", seed=1)
    data = PageData.read(fight)
    for offer in data.offers.values():
        in_front, buttons = run_async(drawn(fight, data, offer))
        everything, _ = run_async(drawn(fight, data, offer, offer.fields))
        assert set(offer.model.rare_fields) <= offer.model.model_fields.keys(), offer.id
        assert set(in_front) <= set(everything)
        assert (len(everything) > len(in_front)) <= ("Other options" in buttons), offer.id
        if not offer.gm_only:
            assert len(in_front) <= MOST_IN_FRONT, (offer.id, in_front)
            assert not [each for each in buttons if "more field" in each], offer.id


@pytest.mark.parametrize("game", game_ids())
def test_an_attack_speaks_only_of_its_own_fields_and_takes_each_of_its_chips(game):
    chips = 0
    for name in find_game(game).examples():
        fight = new_fight(example(game, name), seed=1).state
        for who, combatant in fight.combatants.items():
            for weapon in fight.game.weapon_names(combatant):
                fields = {"attacker": who, "weapon": weapon}
                attack = fight.game.attack.bind(fight, fields)
                assert attack.field_relevance(fight).keys() <= type(attack).model_fields.keys()
                for option in attack.priced_options(fight):
                    chosen = attack.bind(fight, fields | {option.field: option.value})
                    assert (getattr(chosen, option.field), bool(option.price)) == (option.value, True)
                    chips += 1
    assert chips


@pytest.mark.parametrize(
    ("game", "label", "has_it", "lacks_it"),
    [
        ("gurps", "Shots", "Gun: 2d pi; range 100/500; RoF 3; skill 12", "Sword: 2d cut; reach 1; skill 12"),
        ("besm", "Spare", 'Weapon Level 4 "Storm" (Area 2; Selective)', 'Weapon Level 4 "Club"'),
        ("counts", "Aim", "bow", "sword"),
        ("starwars", "Enclosed", "Damage 8; Range [Short]; Blast 6", "Damage 8; Range [Short]"),
    ],
)
def test_a_form_offers_a_field_only_with_a_weapon_that_uses_it(tmp_path, game, label, has_it, lacks_it):
    assert label in labels(tmp_path, game, has_it)
    assert label not in labels(tmp_path, game, lacks_it)
