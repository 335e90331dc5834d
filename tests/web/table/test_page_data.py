import fracas
from fracas.web.table.session import PageData


def test_a_saved_warning_has_no_file_syntax_on_the_page(tmp_path):
    combatants = [{"name": "Ann"}, {"name": "Bo", "at": [5, 5]}]
    fight = fracas.new_fight({"game": "gurps", "combatants": combatants}, tmp_path / "ford.fight")
    assert "at = [x, y]" in fight.warnings[0]
    assert PageData.read(fight).warnings == ("Ann: has no place on the map, and is lined up with its side.",)
