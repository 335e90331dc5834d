import pytest

from fracas.service.pages.search import matches, search_rules
from fracas.service.rules import rules


@pytest.mark.parametrize(
    ("query", "game", "name"),
    [
        ("autofire", "starwars", "Auto-fire"),
        ("auto-fire", "besm", "Autofire"),
        ("auto fire", "besm", "Autofire"),
        ("Pierce 2", "starwars", "Pierce"),
        ("armor", "besm", "Penetrating"),
        ("targeted", "besm", "Targetted"),
    ],
)
def test_a_trait_is_found_however_it_is_spelt(query, game, name):
    assert name in [rule.name for rule in search_rules(rules(game).traits, query)]


def test_every_word_must_match_and_may_be_half_typed():
    assert matches("Heavy Armour", "armou heavy")
    assert not matches("Heavy Armour", "light armor")
    assert not matches("Heavy Armour", "_")
