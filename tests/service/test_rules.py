import fracas


def test_a_trait_is_found_without_naming_its_game():
    assert str(fracas.rules(trait="burn")) == str(fracas.rules("starwars", "burn"))
    reach = fracas.rules(trait="reach")
    assert {"besm", "counts"} <= set(reach.games)
    assert "The Count game\nReach: " in str(reach)
    assert repr(fracas.rules("starwars", "burn")) == "<RulesResult: 1 trait of Star Wars>"
