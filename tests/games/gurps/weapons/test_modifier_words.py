import pytest

import fracas
from fracas.core.traits import TraitUse
from fracas.games.gurps import GAME

LINES = {
    "1d tox; area 2; persistent": {"persistent": 10},
    "1d tox, persistent, 2 yards": {"persistent": 10, "area": 2},
    "1d tox; area 2; Persistent (1 minute); drifting": {"persistent": 60, "drifting": True},
    "1d tox; area 2; persistent 20; mobile": {"persistent": 20, "mobile": 1},
    "1d tox; area 2; mobile 3": {"mobile": 3},
    "1d tox; cyclic": {"cyclic": 2},
    "1d tox; cyclic 4": {"cyclic": 4},
    "1d tox; cyclic 3x10s": {"cyclic": 3, "interval": 10},
    "1d tox; cyclic 1 hour x6": {"cyclic": 6, "interval": 3600},
    "1d tox; Cyclic (10 sec; 5 cycles)": {"cyclic": 5, "interval": 10},
    "1d tox; cyclic 3 every 1 day": {"cyclic": 3, "interval": 86400},
    "1d tox; cyclic 3; HT-2; effect stunned": {"effect": "stunned"},
    "1d burn; selective area; area 3": {"selective": True, "area": 3},
    "1d burn; selective area 3": {"selective": True, "area": 3},
    "1d cr; area 3; bombardment 12": {"bombardment": 12},
    "1d cr; area 3; Bombardment (skill 8)": {"bombardment": 8},
    "1d burn; jet": {"jet": True, "half_damage": 5, "reach": 10},
    "1d burn; area 2; wall": {"wall": "permeable"},
    "1d cr; area 2; Wall (Rigid)": {"wall": "rigid"},
    "1d imp; follow-up 2d tox": {"follow_up": "2d tox"},
    "1d imp + follow-up 2d tox": {"follow_up": "2d tox"},
    "1d imp, follow-up 2d tox, cyclic 3, HT-4, skill 12": {
        "follow_up": "2d tox, cyclic 3, HT-4",
        "skill": 12,
    },
    "1d imp; follow-up 1d(2) tox (HT-4); reach 1": {"follow_up": "1d(2) tox, HT-4", "reach": 1},
    "1d imp; Follow-Up (HT-2; effect paralyzed)": {"follow_up": "HT-2, effect paralyzed"},
    "1d imp; follow-up 2d tox; HT-1": {"follow_up": "2d tox", "resist": "HT-1"},
    "1d imp + 2d+1 tox follow-up; skill 9": {"damage": "1d imp", "follow_up": "2d+1 tox", "skill": 9},
    "1d imp with follow-up 2d tox": {"follow_up": "2d tox"},
    "1d imp; follow-up HT-2 paralysis": {"follow_up": "HT-2 paralysis"},
    "1d imp; follow-up 2d tox, resistible HT-2": {"follow_up": "2d tox, resistible HT-2"},
    "1d tox; Resistible, HT-4": {"resistible": True, "resist": "HT-4"},
    "1d tox; resistible": {"resistible": True, "resist": "HT"},
    "1d tox; resistible (HT-1 to resist), stunning": {"resist": "HT-1", "effect": "stunned"},
    "1d burn; side effect skill 12": {"side_effect": "stunned", "skill": 12},
    "1d burn; Side Effect, Paralysis": {"side_effect": "paralyzed"},
    "1d burn; range Jet": {"jet": True},
    "1d burn; recharge 5 turns; 3/day": {"recharge": 5, "uses": 3},
    "1d cr; area 3; bombardment-12": {"bombardment": 12},
    "1d cr; linked HT-3(0.5)": {"linked": "HT-3(0.5)"},
    "1d burn; side effect": {"side_effect": "stunned"},
    "1d burn; Side Effect, Stunning; skill 9": {"side_effect": "stunned"},
    "1d burn; side effect (paralyzed)": {"side_effect": "paralyzed"},
    "1d burn; Takes Recharge (15 seconds)": {"recharge": 15},
    "1d burn; recharge an hour": {"recharge": 3600},
    "1d burn; Limited Use (3/day)": {"uses": 3},
    "1d burn; 2 uses a day": {"uses": 2},
    "2d cr iex": {"damage": "2d cr iex"},
    "1d burn; missile spell 15; Magery 2; cost 2": {"spell_skill": 15, "magery": 2, "cost": 2},
    "1d burn; area 2; area spell 15; cost 0.5; casting time 3 sec": {"spell": "area", "casting_time": 3},
}


@pytest.mark.parametrize(("line", "fields"), LINES.items())
def test_a_line_is_read_and_printed_back(line, fields):
    card = GAME.weapon_card(line)
    assert fields.items() <= card.fields.items()
    assert GAME.weapon_card(card.line).fields == GAME.weapon_card(card.entry).fields == card.fields


def test_a_table_takes_true_for_the_usual_figure():
    table = {"damage": "1d tox", "area": 2, "persistent": True, "cyclic": False, "side_effect": True}
    assert GAME.weapon_card(table).line == "Weapon: 1d tox; area 2; persistent 10; side effect stunned"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("1d tox; persistent", "needs an area"),
        ("1d tox; selective", "need an area or a cone"),
        ("1d cr; area 2; bombardment 11", "8, 10, 12 or 14"),
        ("1d cr; area 2; bombardment", 'number after "bombardment"'),
        ("1d burn; jet; cone 5x2", "a jet has no area"),
        ("1d imp; follow-up", "give its damage"),
        ("1d imp; follow-up cyclic 3", "no damage and no roll"),
        ("HT-2; cyclic 3", "need damage"),
        ("1d cr iex; area 2", "one victim"),
        ("1d burn; takes recharge", "recharge 5 seconds"),
        ("1d tox; area 2; persistant", 'Did you mean "persistent"'),
    ],
)
def test_what_cannot_be_is_refused(line, words):
    with pytest.raises(fracas.InvalidInput, match=words):
        GAME.weapon_card(line)


def test_the_builder_adds_and_removes_them():
    wanted = [TraitUse("Cyclic", 3), TraitUse("Follow-Up", None, "2d tox"), TraitUse("Takes Recharge")]
    card = GAME.weapon_card(GAME.refit("1d imp; limited use 2", wanted))
    assert card.line == "Weapon: 1d imp; cyclic 3; follow-up 2d tox; recharge 5 seconds"


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("1d imp; follow-up 2d tox; cyclic 3", "its own 1d imp is cyclic, and not its follow-up"),
        ("1d imp; follow-up 2d tox, cyclic", "for its follow-up, it is taken to have 2 cycles"),
    ],
)
def test_a_follow_up_that_may_be_misread_has_a_warning(line, warning):
    assert warning in " ".join(GAME.weapon_card(line).warnings)
