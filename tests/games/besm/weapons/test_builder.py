import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fracas
from fracas.core.traits import TraitUse
from fracas.games.besm import GAME
from fracas.games.besm.weapons.design import Design, merged
from fracas.games.besm.weapons.statline import read_columns, read_line
from tests.games.besm.table import TRAITS, arm, scene

CRACKER = 'Weapon Level 2 "Cracker" (Flare: Sight 2, Flare: Hearing)'
quick = settings(derandomize=True, deadline=None, max_examples=200)


def build(entry, **options):
    return fracas.weapon("besm", entry, **options).to_dict()


def uses(traits):
    return [tuple(trait.use()) for trait in read_line(f"Weapon Level 20 ({traits})").traits]


def test_the_cracker():
    card = build(CRACKER)
    assert (card["level"], card["effective_level"], card["points"], card["item_cost"]) == (2, -1, 4, 2)
    assert (card["line"], card["warnings"]) == (CRACKER, [])


def test_damage_in_a_wielders_hands():
    wielder = {"body": 7, "mind": 6, "soul": 7, "superstrength": 2, "massive_damage": 1}
    card = build('Weapon Level 3 "Katana"', wielder=wielder)
    assert (card["damage"], card["damage_formula"]) == (30, "Level 3 x 8 + 6 ACV = 30")
    assert build(CRACKER, wielder=wielder)["damage"] == 0
    assert build("Weapon Level 0", wielder=wielder)["damage"] == 6


def test_alt_munition_costs_half_and_an_item_half_again_rounded_down():
    card = build("Weapon Level 5 (Alt-Munition)")
    assert (card["effective_level"], card["points"], card["item_cost"]) == (5, 5, 2)


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (
            "Autofire, Psychic, Incapacitating",
            [("Autofire", 3, ""), ("Psychic", 4, ""), ("Incapacitating", 2, "")],
        ),
        ("Continuing -4; Non-Penetrating +2", [("Continuing", 4, ""), ("Non-Penetrating", 2, "")]),
        ("Drain 2: Mind", [("Drain", 2, "Mind")]),
        ("Drain: Soul -1", [("Drain", 1, "Soul")]),
        ("drain (body) 2", [("Drain", 2, "Body")]),
        ("Flare (Sight) 2", [("Flare", 2, "Sight")]),
        ("Flare 2 (hearing)", [("Flare", 2, "Hearing")]),
        ("Flare", [("Flare", 1, "Sight")]),
        ("Unique (Marks); Unique 2: noisy", [("Unique", 1, "Marks"), ("Unique Limiter", 2, "noisy")]),
        ("Unique +2", [("Unique Limiter", 2, "")]),
        ("Stun -1; Unique: Knockback -1", [("Stun", 1, ""), ("Unique", 1, "Knockback")]),
        ("Targeted 2: dragon, non penetrating", [("Targetted", 2, "dragon"), ("Non-Penetrating", 1, "")]),
        ("Penetrating, Penetrating ×2", [("Penetrating", 3, "")]),
        ("Linked: Mark 2", [("Linked", 1, "Mark 2")]),
        ("Continuing –4;\n Non-\nPenetrating\u00a0+2", [("Continuing", 4, ""), ("Non-Penetrating", 2, "")]),
    ],
)
def test_each_spelling(written, read):
    assert uses(written) == read


@pytest.mark.parametrize(
    "line",
    [
        "Weapon Level 6 “Tail Sting” (Continuing 4)",
        "Weapon: Tail Sting 6 (2) (Continuing -4)",
        "Tail Sting: Weapon Level 6 (Continuing 4).",
        '"Tail Sting" weapon level 6(continuing 4)',
    ],
)
def test_each_form_of_line(line):
    assert build(line)["line"] == 'Weapon Level 6 "Tail Sting" (Continuing 4)'


@pytest.mark.parametrize(
    ("traits", "words"),
    [
        ("Aura, Range", "Aura may not be combined with Range"),
        ("Linked, Accurate", "Linked may not be combined with Accurate"),
        ("Linked, Range", "Linked may not be combined with Range"),
        ("Linked; Inaccurate", "Linked may not be combined with Inaccurate"),
        ("Indirect", "Indirect is only assigned together with Range"),
        ("Selective", "Area, Aura or Spreading"),
        ("Drain 2: Mind, Drain 2: Body", "at most 3"),
        ("Drain", "Body, Mind or Soul"),
        ("Drain: Mnid", 'Did you mean "Mind"'),
        ("Flare 2, Flare: Sight 2", "Flare 4"),
        ("Continuing 2: hourly", "only ever one"),
        ("Targetted", "whom it is made for"),
        ("Autofire 1", "takes rank 3"),
        ("Vampiric 3", "takes rank 2 or 4"),
        ("Homing: radar, Homing: sonar", "given twice"),
        ("Peircing", 'Did you mean "Piercing"'),
        ("Range 2 Hands", "commas between"),
        ("Flare (Sight", "do not pair up"),
        ("Psychic, Insidious, Autofire, Tangle 12", "effective Level is -2"),
        ("Tangle 1001", "limit"),
    ],
)
def test_what_is_illegal_says_why(traits, words):
    with pytest.raises(fracas.FracasError, match=words):
        build(f"Weapon Level 20 ({traits})")


@pytest.mark.parametrize(
    ("traits", "words"),
    [
        ("Insidious, Contact", "Insidious is not usually combined with Contact"),
        ("Insidious, Psychic", "with Psychic"),
        ("Insidious; Ingest", "with Ingest"),
        ("Quake, Aura", "Quake is not usually combined with Aura"),
        ("Vampiric, Area", "with Area"),
        ("Vampiric, Autofire", "with Autofire"),
        ("Vampiric, Spreading", "with Spreading"),
        ("Trap, Range", "Trap is not usually"),
        ("Homing", "should name the sense"),
        ("Range 0", "Range 0"),
        ("Range 7", "Range 7"),
        ("Activation 4", "Activation 4"),
        ("Stun, Tangle 19", "effective Level 0"),
        ("Hands -1", "wrong sign"),
        ("Continuing: hourley", 'Did you mean "hourly"'),
    ],
)
def test_what_is_unusual_is_a_warning(traits, words):
    (warning,) = (each for each in build(f"Weapon Level 20 ({traits})")["warnings"] if "nothing:" not in each)
    assert words in warning


def test_accurate_is_for_items_and_a_table_keeps_its_notes():
    table = {"name": "Eye beam", "level": 3, "enhancements": ["Accurate"], "item": False, "notes": ["red"]}
    card = build(table)
    assert card["warnings"] == ["Accurate is normally only for Items."]
    assert card["entry"] == table


def test_a_misprinted_effective_level_is_pointed_out():
    assert build("Weapon Level 6 (3) (Continuing 4)")["warnings"] == [
        "Its effective Level is 2, not 3 as printed."
    ]


@pytest.mark.parametrize(
    ("rank", "depth"),
    list(enumerate(["2 m", "5 m", "10 m", "30 m", "100 m", "300 m", "1 km", "3 km"], start=1)),
)
def test_the_depth_of_a_quake(rank, depth):
    assert build(f"Weapon Level 9 (Quake {rank})")["depth"] == depth


def test_the_tables_of_range_area_duration_and_targets():
    cards = [build(f"Weapon Level 30 (Range {n}, Area {n}, Duration {n}, Targets {n})") for n in range(1, 7)]
    lengths = ["3 m", "10 m", "100 m", "1 km", "10 km", "100 km"]
    assert [card["range"] for card in cards] == [card["radius"] for card in cards] == lengths
    assert [card["targets"] for card in cards] == ["2", "5", "10", "25", "50", "100"]
    assert [card["duration"] for card in cards] == [
        "2 rounds",
        "5 rounds",
        "10 rounds",
        "1 minute",
        "1 hour",
        "1 day",
    ]


def test_the_rank_table_of_the_35_enhancements():
    table = {
        "1": "Aura Helper Indirect Linked Multidimensional Muscle Reach Selective Stun Trap",
        "1-3": "Blight Contagious Drain Flare Flexible Incurable Irritant Targetted",
        "1+": "Continuing Enervation Penetrating Piercing Quake Spreading Tangle Unique",
        "1 or 2": "Accurate Contact Homing",
        "3": "Autofire Inconspicuous Insidious",
        "4": "Psychic",
        "2 or 4": "Incapacitating Vampiric",
    }
    strict = {t.name: t.ranks_text() for t in TRAITS if t.kind == "enhancement" and t.strict_ranks}
    assert strict == {name: ranks for ranks, names in table.items() for name in names.split()}


def test_refitting_keeps_the_level_bought():
    line = GAME.refit(
        CRACKER, [TraitUse("Hands"), TraitUse("Drain", 2, "mind"), TraitUse("Unique Limiter", 1)]
    )
    assert line == 'Weapon Level 2 "Cracker" (Drain 2: Mind; Hands, Unique +1)'


def kit(*weapons):
    return fracas.load(scene(ace={"weapons": list(weapons)}))


def test_a_master_with_two_links_or_itself_linked_is_a_warning():
    sword, first = arm(name="Sword"), arm("Linked: Sword", name="Fire")
    assert "usually has only one" in kit(sword, first, arm("Linked: Sword", name="Ice")).warnings[0]
    assert "rarely both" in kit(sword, first, arm("Linked: Fire", name="Smoke")).warnings[0]
    with pytest.raises(fracas.FracasError, match='Did you mean "Sword"'):
        kit(sword, arm("Linked: Swrod"))


def test_alt_munition_is_below_the_main_ammunition():
    assert not kit(arm(level=4, name="Shell"), arm("Alt-Munition: Shell")).warnings
    with pytest.raises(fracas.FracasError, match="below the Level of Shell"):
        kit(arm(name="Shell"), arm("Alt-Munition: Shell"))


words = st.text("Ab 2,;:()\"\\.-+'", max_size=8).map(lambda text: " ".join(text.split()))


@st.composite
def designs(draw):
    traits = []
    for kind in draw(st.lists(st.sampled_from(TRAITS), max_size=6, unique=True)):
        detail = draw(st.sampled_from(["Mind", "Soul"]) if kind.name in ("Drain", "Contagious") else words)
        traits.append(kind(draw(st.sampled_from(kind.legal_ranks[:4] or [0])), kind.read_detail(detail)))
    return Design(draw(words) or "Arm", draw(st.integers(0, 40)), merged(traits))


@quick
@given(designs())
def test_printing_a_weapon_and_reading_it_back_gives_the_same_weapon(design):
    assert read_line(design.line) == design


pieces = st.sampled_from(
    [*'"(),;:+- \\', "Weapon", "Level 3", "Flare", "Unique", "Range", "9", "9" * 30, "é", "²"]
)


@quick
@given(st.lists(pieces, max_size=14).map("".join) | st.text(max_size=30))
def test_any_text_gives_a_weapon_or_a_clear_error(text):
    for line in (text, f"Weapon Level 9 ({text})"):
        try:
            card = build(line)
        except fracas.FracasError as error:
            assert error.cause  # noqa: PT017
        else:
            assert build(card["line"])["traits"] == card["traits"]


def test_sixty_of_the_books_weapons_agree_with_their_printed_figures(real_data):
    with (real_data / "besm-weapons.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    disagree = {}
    for row in rows:
        design = read_columns(row["Name"], int(row["Level"]), row["Enhancements"], row["Limiters"])
        assert read_line(design.line) == design
        if (design.effective_level, design.points) != (int(row["Effective Level"]), int(row["Points"])):
            disagree[design.name] = design.effective_level, design.points, bool(design.faults)
    assert len(rows) == 65
    assert disagree == {
        "Bolas": (2, 2, False),
        "Paintball Marker": (3, 2, False),
        "Sonic Meow": (0, 10, False),
        "Musk Spray": (-3, 8, True),
        "Grenade, Tear Gas": (-1, 6, False),
    }


def test_weapons_cannot_be_linked_in_a_circle():
    kit = [arm("Aura, Linked: Yang", name="Yin"), arm("Linked: Yin", name="Yang")]
    with pytest.raises(fracas.FracasError, match="Yin and Yang are Linked in a circle"):
        fracas.load(scene(ace={"weapons": [arm(), *kit]}))


@pytest.mark.parametrize(
    ("traits", "level", "useless"),
    [
        ("Linked, Autofire", 3, ["Autofire"]),
        ("Linked, Homing: heat, Area, Penetrating, Muscle", 3, ["Homing", "Area", "Penetrating", "Muscle"]),
        ("Psychic, Piercing, Multidimensional", 3, ["Piercing", "Multidimensional"]),
        ("Insidious, Penetrating", 3, ["Penetrating"]),
        ("Trap, Accurate, Autofire", 3, ["Accurate", "Autofire"]),
        ("Trap, Range, Accurate", 3, []),
        ("Muscle", 3, ["Muscle"]),
        ("Muscle, Range", 0, ["Muscle"]),
        ("Muscle, Range", 1, []),
        ("Flare, Stun, Continuing, Vampiric, Piercing", -1, ["Stun", "Continuing", "Vampiric", "Piercing"]),
        ("Drain: Body, Vampiric, Piercing, Blight, Continuing: daily", -1, []),
        ("Blight, Targetted: elf", -1, ["Blight", "Targetted"]),
        ("Flare, Incurable 2", -1, ["Incurable"]),
        ("Flare, Incurable 3", -1, []),
        ("Linked, Continuing", 0, ["Continuing"]),
    ],
)
def test_an_enhancement_that_can_do_nothing_is_a_warning(traits, level, useless):
    warnings = read_line(arm(traits, level)).warnings
    assert [each.split()[0] for each in warnings if "does nothing" in each] == useless


def test_a_linked_weapon_whose_master_does_no_damage_is_a_warning():
    weapons = [arm("Flare", -1), arm("Linked: Arm", name="Venom")]
    (warning,) = fracas.odds(scene(ace={"weapons": weapons})).warnings
    assert "Venom: it can never strike" in warning


@pytest.mark.parametrize("pasted", ["{},", "{};", "{}*", "{} [1]", "• {}", "- {}.", "\u200e{}\u200f"])
@pytest.mark.parametrize("line", ['Weapon Level 5 "Bow" (Range 3; Hands)', "Weapon Level 5"])
def test_a_pasted_line_reads_as_the_clean_one(pasted, line):
    assert read_line(pasted.format(line)) == read_line(line)


def test_another_games_list_is_not_a_name_and_a_level():
    with pytest.raises(fracas.FracasError, match="gives no Level"):
        read_line("Damage 9; Critical 3; Pierce 2")
    assert read_line("Sword, long 3").level == 3


def test_a_rank_on_alt_munition_is_a_warning():
    (warning,) = build("Weapon Level 4 (Alt-Munition 1)")["warnings"]
    assert "takes no rank" in warning
