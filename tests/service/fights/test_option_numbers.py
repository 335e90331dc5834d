import pytest

import fracas


@pytest.mark.parametrize("number", ["2", 2])
def test_an_option_may_be_answered_by_its_number(tmp_path, number):
    jedi = {"name": "Jedi", "talents": ["Parry 3"], "weapons": ["Saber (Lightsaber; Damage 6)"]}
    thug = {"name": "Thug", "weapons": ["Club (Melee; Damage 9)"]}
    scenario = fracas.load({"game": "starwars", "combatants": [thug, jedi], "attack": {"range": "engaged"}})
    fight = fracas.new_fight(scenario, tmp_path / "a.fight", seed=1)
    waiting = fight.act("attack", {"attacker": "Thug"}, dice={"attack": "1 success"}, ask=True, overrule=True)
    assert list(waiting.question.options) == ["yes", "no"]
    with pytest.raises(fracas.InvalidInput):
        fight.answer(3)
    # Not parried, it is 9 + 1 success - 2 soak.
    assert fight.answer(number, ask=False).to_dict()["combatants"]["Jedi"]["harm"]["wounds"] == 8
