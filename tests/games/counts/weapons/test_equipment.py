import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fracas
from fracas.core.traits import TraitUse
from fracas.games.counts import GAME
from fracas.games.counts.weapons.statline import read_weapon
from fracas.service.json_values import to_json_value
from tests.games.counts.table import bout, fighter, pain, status, strike, swing


def fields(weapon):
    return to_json_value(GAME.weapon_card(weapon).fields)


@pytest.mark.parametrize(
    ("names", "kind", "scale", "effort"),
    [
        ("dagger, club, shortsword, punch", "melee", "small", [1, 2]),
        ("sword, Hand Axe, staff, spear, grappling/throw, grappling, throw", "melee", "medium", [2, 4]),
        ("polearm, battle axe, two-handed sword", "melee", "large", [3, 6]),
        ("thrown weapons, thrown weapon", "ranged", "quick", [2, 2]),
        ("slings, bows, bow", "ranged", "typical", [4, 4]),
        ("crossbows, crossbow", "ranged", "lengthy", [6, 6]),
        ("heavy crossbow", "ranged", "extended", [10, 10]),
    ],
)
def test_the_tables_examples_by_name(names, kind, scale, effort):
    for name in names.split(", "):
        found = fields(name)
        assert (found["type"], found["scale"], found["effort"]) == (kind, scale, effort)
        assert found["reach"] == (name in ("spear", "polearm"))


def test_extended_and_complex_are_one_scale():
    assert fields({"name": "Arbalest", "scale": "Complex"}) == fields("Arbalest: ranged, extended")


def test_an_exceptional_dagger_allows_more_effort():
    report = strike({"name": "dagger", "effort": [1, 5]})
    assert (pain(report), report.facts["counts"]) == (6, 5)


@pytest.mark.parametrize("line", ["spear", "two-handed sword", "Mk. II pike: large, Reach, Effort 3-5"])
def test_a_full_stop_at_the_end_is_ignored(line):
    assert fields(f"{line}.") == fields(line)


def test_a_shield_must_be_named():
    with pytest.raises(fracas.InvalidInput, match="say which it is: buckler"):
        fracas.load({"game": "counts", "combatants": [{"name": "Guard", "shield": True}]})


def test_a_line_pasted_from_a_pdf():
    found = fields("Boar\u00a0spear (Melee, Medium;\nReach, Effort Range 2–5)")
    assert (found["effort"], found["reach"], found["exceptional"]) == ([2, 5], True, True)


@pytest.mark.parametrize("line", ["spear", "spear, no Reach", "Whip: melee, Reach, Effort 3", "sling"])
def test_a_card_reads_back_from_its_line(line):
    assert fields(GAME.weapon_card(line).line) == fields(line)


def test_the_builder_puts_reach_on_and_takes_it_off():
    assert fields(GAME.refit("staff", [TraitUse("reach")]))["strikes_to"] == "Spear's Reach"
    assert fields(GAME.refit("spear", []))["strikes_to"] == "Arm's Reach"


@pytest.mark.parametrize(
    ("weapon", "words"),
    [
        ("sper", 'Did you mean "spear"'),
        ("Pike: lagre", 'Did you mean "large"'),
        ("Pike: small, large", "scale twice"),
        ("Pike: large, Effort", "needs its numbers"),
        ({"name": "Pike", "type": "ranged", "scale": "large"}, "cannot be large"),
        ({"name": "bow", "reach": True}, "only a melee weapon"),
        ({"name": "sword", "effort": [4, 2]}, "backwards"),
        ({"name": "sword", "effort": [1, 2, 3]}, "lowest and highest"),
        ({"name": "sword", "effort": [1, 5000]}, "limit"),
        ({"name": "spear", "type": "ranged"}, "Give it a scale"),
    ],
)
def test_a_bad_weapon_says_what_to_mend(weapon, words):
    with pytest.raises(fracas.FracasError, match=words):
        fracas.load(swing(weapon))


_WORDS = st.sampled_from(["spear", ":", ",", "(", "effort", "2", "-", "to", "reach", "no", "large", "٣", " "])


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.one_of(st.text(max_size=30), st.lists(_WORDS, max_size=9).map(" ".join)))
def test_any_line_gives_a_usable_weapon_or_our_error(line):
    try:
        low, high = fields(line)["effort"]
    except fracas.FracasError:
        return
    assert 1 <= low <= high


@pytest.mark.parametrize(
    ("armor", "left"),
    [("none", 7), ("Padded", 6), ("leather armour", 5), ("mail", 4), ("partial_plate", 3), ("plate", 1)],
)
def test_armor_takes_from_seven_damage(armor, left):
    assert pain(strike("battle axe", {"armor": armor})) == left


def test_powers_add_to_special_armor():
    report = strike("battle axe", {"armor": {"protection": 3, "bulk": 1}, "protection": 2})
    assert pain(report) == 2
    assert "7 Damage - 3 special armor - 2 extra Protection = 2" in report.explanation


@pytest.mark.parametrize(("shield", "bulk"), [("buckler", 3), ("targe", 5), ("round", 6), ("kite", 7)])
def test_bulk_totals_armor_shield_and_kit_but_a_shield_is_no_protection(shield, bulk):
    fight = bout(fighter("A", armor="leather", shield=shield, bulk=1), fighter("B"))
    assert f"Protection 2, Bulk {bulk}" in status(fight, "A")


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ({"armor": "male"}, 'Did you mean "mail"'),
        ({"armor": {}}, "protection and bulk"),
        ({"armor": 3}, "should be a table"),
        ({"shield": "tower"}, "unknown shield"),
        ({"defends": "shieldwork"}, "needs a shield"),
        ({"weapons": ["sword", "sword: large"]}, "two different weapons"),
    ],
)
def test_a_bad_sheet_says_what_to_mend(sheet, words):
    with pytest.raises(fracas.FracasError, match=words):
        fracas.load(swing(at=sheet))


def test_prowess_above_ten_is_allowed_with_a_warning():
    assert "normally 10" in fracas.load(swing(at={"prowess": 12})).warnings[0]


def test_a_weapon_with_no_name_is_called_by_its_scale_and_type():
    card = fracas.weapon("counts", {"type": "melee", "scale": "large", "reach": True}).to_dict()
    assert (card["name"], card["effort"], card["reach"]) == ("large melee weapon", [3, 6], True)
    with pytest.raises(fracas.FracasError, match="Give it a scale"):
        fracas.weapon("counts", {"type": "melee"})


@pytest.mark.parametrize("marked", ["{},", "{};", "{}*", "{} [1]", "• {}", "- {}.", "\u200e{}\u200f"])
@pytest.mark.parametrize("line", ["spear", "Boar spear: medium, Reach, Effort 2-5", "Pike (large, Reach)"])
def test_a_pasted_line_reads_as_the_clean_one(marked, line):
    assert read_weapon(marked.format(line)) == read_weapon(line)
    assert pain(strike(at={"armor": marked.format("padded"), "shield": marked.format("targe")})) == 3
