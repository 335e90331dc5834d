from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fracas
from fracas.games.starwars.traits.reading import find_quality
from fracas.games.starwars.weapons.model import Weapon
from tests.games.starwars.table import foe, harm, hero, pool, rifle, scene, shoot


def read(line):
    return fracas.weapon("starwars", line)


def test_a_line_pasted_from_a_pdf():
    pasted = "Heavy riﬂe (Ranged\u00a0[Heavy]; Damage 10; Critical —;\nRange [Long]; Auto–\nfire, Blast 15)."
    assert (
        read(pasted).line
        == "Heavy rifle (Ranged [Heavy]; Damage 10; Critical -; Range [Long]; Auto-fire, Blast 15)"
    )


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("Axe (two-handed) (Melee; Damage +3; Crit 2)", {"damage": "+3", "critical": 2, "skill": "Melee"}),
        ("Damage 9; Ranged (Light)", {"skill": "Ranged (Light)", "range": None}),
        ("Gun (Ranged (Light), Damage 5, Range (Short))", {"skill": "Ranged (Light)", "range": "short"}),
        ("Prod (Brawl; Damage Brawn-1; Stun 3, Stun Damage)", {"qualities": ["Stun 3", "Stun Damage"]}),
        (
            "Beam (Gunnery; Damage -; Range [Close]; Tractor (4))",
            {"scale": "planetary", "qualities": ["Tractor 4"]},
        ),
        ("Saber (Lightsaber [Willpower]; Damage 6)", {"skill": "Lightsaber (Willpower)"}),
    ],
)
def test_the_forms_that_books_print(line, fields):
    assert fields.items() <= read(line).fields.items()


@pytest.mark.parametrize("spelling", ["Slow Firing", "SLOWFIRING", "slow-firing", "Slow_Firing"])
def test_a_quality_is_found_by_any_spelling(spelling):
    assert find_quality(spelling).name == "Slow-Firing"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (rifle("Peirce 2"), 'Did you mean "Pierce 2"'),
        (rifle("Stun"), "ambiguous"),
        (rifle("Pierce 1001"), "limit"),
        (rifle(skill="Ranged [Hleavy]"), r'Did you mean "Ranged \(Heavy\)"'),
        (rifle(reach="Mediun"), 'Did you mean "medium"'),
        ("Rifle (Melee; Critical 3)", "gives no damage"),
        ("Rifle (Melee; Damage 3", "do not pair up"),
        ("Damage 3; Damage 4", "twice"),
        ({"damage": 3, "costs": {"burn": 1}}, "active quality"),
    ],
)
def test_a_mistake_names_its_cause(line, message):
    with pytest.raises(fracas.FracasError, match=message):
        read(line)


def test_odd_ratings_are_warnings():
    assert read(rifle("Blast, Ion 1")).warnings == (
        "Blast has no rating, so it counts as Blast 1.",
        "Ion takes no rating, so 1 is ignored.",
    )


def test_a_bracketed_characteristic_builds_the_pool_but_damage_still_adds_brawn():
    saber = {"name": "Saber", "skill": "Lightsaber", "damage": "+0"}
    jedi = hero(saber, brawn=2, willpower=4, skills={"Lightsaber (Willpower)": 1})
    assert pool(jedi, foe()) == "ygggpp"
    assert harm(shoot(jedi, foe(soak=0), roll="2 success")) == {"wounds": 4}


def test_a_charge_set_with_mechanics_uses_intellect_and_says_so():
    result = shoot(hero({"name": "Charge", "skill": "Mechanics", "damage": 9}, intellect=4), foe())
    assert "4 ability, 1 difficulty" in result.explanation
    assert "not a combat skill" in result.explanation


def test_two_weapons_of_one_name_are_told_apart():
    twin = hero(rifle(damage=5), rifle(damage=9))
    assert harm(shoot(twin, foe(), weapon="Rifle 2")) == {"wounds": 6}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"count": 3}, "only minions"),
        ({"skills": ["Melee"]}, "give each its rank"),
        ({"skills": {"Mele": 2}}, 'Did you mean "Melee"'),
        ({"hull_threshold": 9}, "vehicle"),
        ({"conditions": ["proen"]}, 'Did you mean "prone"'),
        ({"engaged_with": ["Hreo"]}, 'Did you mean "Hero"'),
    ],
)
def test_a_sheet_that_contradicts_itself_is_refused(fields, message):
    with pytest.raises(fracas.FracasError, match=message):
        fracas.load(scene(hero(), foe(**fields)))


_PIECES = ["Damage", "Critical", "Range", "Melee", "Pierce", "Stun", "9", "+", "-", "9" * 400, *"()[];,: *²"]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.one_of(st.text(), st.lists(st.sampled_from(_PIECES)).map("".join)))
def test_any_text_gives_a_result_or_a_fracas_error(text):
    for attempt in (
        lambda: read(text),
        lambda: read(f"Gun (Melee; Damage 3; {text})"),
        lambda: fracas.load(scene(hero(talents=[text]), foe(), spend=[text])),
        lambda: fracas.load(scene(hero(), foe(), pool=text)),
        lambda: shoot(hero(), foe(), roll=text),
    ):
        with suppress(fracas.FracasError):
            assert attempt()


def test_every_real_weapon_gives_odds(real_data):
    weapons = fracas.read(real_data / "oggdude" / "Weapons.xml").to_dict()["weapons"]
    hits = [fracas.odds(scene(hero(weapon), foe(), spend=[])).hit for weapon in weapons]
    assert len(hits) == 476
    assert all(0 < hit < 1 for hit in hits)


AX = "Vibro-ax (Melee; Damage +3; Critical 2; Range [Engaged]; Pierce 2)"


@pytest.mark.parametrize("line", [AX, "Damage 9; Critical 3; Pierce 2", "Damage 9; Range [Long]; Auto-fire"])
@pytest.mark.parametrize(
    "pasted", ["{},", "{};", "{}*", "{}[1]", "{} [12].", "• {}", "- {}", "\u200e{}\u200f"]
)
def test_a_pasted_line_reads_as_the_clean_one(line, pasted):
    assert Weapon.of(pasted.format(line)).table() == Weapon.of(line).table()


@pytest.mark.parametrize("end", ["Pierce [2]", "Critical [2]", "Stun (Droid only) [2]"])
def test_a_closing_number_in_square_brackets_is_kept_where_one_is_needed(end):
    plain = end.replace("[", "").replace("]", "")
    assert Weapon.of(f"Damage 9; {end}.").line == Weapon.of(f"Damage 9; {plain}").line


@pytest.mark.parametrize(
    "arc",
    [
        "Fire Arc Forward",
        "Fire Arc: Forward, Port, and Starboard",
        "Firing arc [All]",
        "Fire Arcs Aft or Port",
    ],
)
def test_a_fire_arc_is_a_note_and_implies_gunnery(arc):
    weapon = Weapon.of(f"Torpedoes ({arc}; Damage 8; Critical 2; Range [Short]; Breach 6, Guided 2)")
    assert weapon.notes == (arc,)
    assert weapon.line == "Torpedoes (Gunnery; Damage 8; Critical 2; Range [Short]; Breach 6, Guided 2)"
