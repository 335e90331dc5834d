import pytest

import fracas
from fracas import FracasError
from fracas.core.registry import find_game, game_ids
from fracas.service.pages.drafts import Draft
from fracas.service.pages.homebrew import row_mistakes, sheet_field
from fracas.service.pages.homebrew_preview import previews
from fracas.service.pages.next_fight import survivors_alone, survivors_in_example
from fracas.service.pages.scenario_upload import open_files, read_house_rules

SHARP = {"name": "Sharp eyes", "kind": "knack", "modifiers": {"aim": 1}}
HOUSE_RULES = b'[[homebrew]]\nname = "Sharp eyes"\nkind = "knack"\nmodifiers = { aim = 1 }\n'
SCENARIO = b"""game = "snowballs"
homebrew = [{ from = "ours.toml" }]
combatants = [{ name = "Red", knacks = ["Sharp eyes"] }, { name = "Blue" }]
"""


def test_a_scenario_takes_the_house_rules_that_are_dropped_with_it(snowballs):
    assert open_files({"ours.toml": HOUSE_RULES, "fight.toml": SCENARIO}).data["homebrew"] == [SHARP]
    with pytest.raises(FracasError, match="was not uploaded"):
        open_files({"fight.toml": SCENARIO})
    with pytest.raises(FracasError, match="does not name this file"):
        open_files({"ours.toml": HOUSE_RULES, "theirs.toml": HOUSE_RULES, "fight.toml": SCENARIO})


def test_house_rules_go_to_the_game_that_can_read_them(snowballs):
    assert open_files({"ours.toml": HOUSE_RULES}) == ([SHARP], ("snowballs",))
    with pytest.raises(FracasError, match="is for Snowballs"):
        read_house_rules("ours.toml", b'game = "snowballs"\n' + HOUSE_RULES, "counts")


def test_only_the_wrong_row_is_blamed_and_the_rest_still_work(snowballs):
    frozen = {"name": "frozen", "kind": "condition", "modifiers": {"aim": "lots"}}
    icy_hands = {"name": "Icy hands", "kind": "knack", "inflicts": {"condition": "frozen"}}
    draft = Draft.for_example("snowballs", homebrew=[icy_hands, frozen, SHARP])
    assert list(row_mistakes(draft.game, draft.homebrew)) == [1]
    assert "Sharp eyes" in [trait.name for trait in draft.game.registry.homebrew]
    assert draft.to_dict()["homebrew"] == [icy_hands, frozen, SHARP]


def test_survivors_take_the_homebrew_to_the_next_fight(snowballs, tmp_path):
    scenario = open_files({"ours.toml": HOUSE_RULES, "fight.toml": SCENARIO}).data
    last = fracas.new_fight(scenario, tmp_path / "last.fight").state
    assert survivors_alone(last, ["Red"]).homebrew == [SHARP]
    assert list(survivors_in_example(last, ["Red"], "starter").scenario().opening.setting.homebrew) == [SHARP]


@pytest.mark.parametrize("game_id", game_ids())
def test_every_kind_of_homebrew_can_be_tried_on_someone(game_id):
    game = find_game(game_id)
    if not game.registry.vocabulary:
        pytest.skip("this game takes no homebrew")
    setup = Draft.for_example(game_id).to_dict()
    for name, kind in game.registry.vocabulary.kinds.items():
        row = {"name": "Trial", "kind": name, "modifiers": {next(iter(kind.modifiers)): 1}}
        found = previews(setup, [row], 0)
        assert found[0].holder, name
        assert not found[0].impact.mistake, name
        if field := sheet_field(game, name):
            assert "Trial" in str(found[0].setup["combatants"][0][field])
