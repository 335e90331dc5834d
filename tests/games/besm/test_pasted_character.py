"""A character that is pasted as text. The samples are made up, in the book's layout and in a player's."""

import pytest

import fracas

TABLES = """\
CAVE OGRE
Size Rank 1: Large (3 m)
VALUE POINTS STAT
9 18 Body Stat
3 6 Mind Stat
6 12 Soul Stat
VALUE DERIVED VALUE
6 Attack Combat Value (Clubs 8)
6 Defence Combat Value
95 Health Points
45 Energy Points
4 Damage Multiplier
LEVEL POINTS ATTRIBUTE
3 6 Armour (AR 15)
2 2 Combat Technique (Brutal,
Lightning Reflexes)
1 1 Melee Attack (Clubs)
3 (2) 15 Regeneration
1 1 Features (Darkvision)
2 2 Tough
1 2 Unique Attribute
(+10 Strength Damage)
4 Item (Sack of Rocks)
5 (3) 10 Weapon: Stone Club
(Penetrating -2; Reach -1 Hands +1)
RANK POINTS DEFECT
2 -4 Achilles Heel (Fire)
1 -1 Inept Attack (Ranged)
1 -3 Reduced Damage
1 -2 Wanted
61 TOTAL
"""
OGRE = {
    "name": "Cave Ogre",
    "body": 9,
    "mind": 3,
    "soul": 6,
    "attributes": [
        "Size 1",
        "Armour 1",
        "Combat Technique 2: Brutal, Lightning Reflexes",
        "Melee Attack 1: Clubs",
        "Regeneration 2",
        "Tough 2",
        "Item (Sack of Rocks)",
    ],
    "defects": ["Achilles Heel 2: Fire", "Reduced Damage 1"],
    "weapons": [
        {"name": "Stone Club", "level": 5, "enhancements": "Penetrating 2, Reach", "limiters": "Hands"}
    ],
}
LISTS = """\
**Kaede**
Body 7, Mind 5, Soul 6
ACV 6, DCV 6, Health 80
Attributes: Extra Actions 1, Melee Attack 2 (Swords, Knives), Wealth 1
- Regeneration (Level 2) [10 points]
- Superspeed 9
Weapons: Weapon Level 4 "Silver sword" (Accurate; Hands)
Defects: Achilles Heel 1: fire, acid; Fragile 1
Notes: She hates boats.
"""


def cells(text):
    """As a PDF reader copies it, with each cell on a line of its own."""
    for line in text.splitlines():
        words = line.replace(" (2) ", "\0(2) ").replace(" (3) ", "\0(3) ").split(" ")
        while words[0][0] in "-0123456789" or words[0] in ("VALUE", "POINTS", "LEVEL", "RANK"):
            yield words.pop(0).replace("\0", " ") + "\n"
            if not words:
                break
        yield " ".join(words) + "\n"


def read(tmp_path, text):
    (tmp_path / "hero.txt").write_text(text, encoding="utf-8")
    return fracas.read(tmp_path / "hero.txt")


@pytest.mark.parametrize(
    "text", [TABLES, "".join(cells(TABLES)), TABLES.replace(" ", "\t").replace("-", "–")]
)
def test_the_book_s_tables(tmp_path, text):
    result = read(tmp_path, text)
    (ogre,) = result.combatants
    assert ({key: ogre[key] for key in ogre if key != "notes"}, result.warnings) == (OGRE, ())
    assert {"Features 1: Darkvision", "Wanted 1"} <= set(ogre["notes"])


def test_a_scenario_takes_it_with_from_and_counts_size_once(tmp_path):
    read(tmp_path, TABLES + TABLES.replace("CAVE", "HILL"))
    path = tmp_path / "ogres.toml"
    rows = "".join(f'[[combatants]]\nfrom = "hero.txt#{name} Ogre"\n' for name in ("Cave", "Hill"))
    path.write_text(f'game = "besm"\n{rows}')
    result = fracas.attack(path, dice={"attack": 7, "defence": 7})
    # Level 3 x 4, ACV 8 and 10 for Size. Penetrating 2 passes all 15 Armour.
    assert result.combatants["Hill Ogre"].harm["health"] == 30
    punch = fracas.attack(
        fracas.load(path).with_attack({"weapon": "Unarmed"}), dice={"attack": 7, "defence": 7}
    )
    # Brutal's Level 1 x 4, ACV 6 and 10 for Size, against 15 Armour and 10 for Non-Penetrating.
    assert punch.combatants["Hill Ogre"].harm["health"] == 0


def test_strength_damage_that_is_printed_as_massive_damage_is_a_part_of_size(tmp_path):
    (ogre,) = read(tmp_path, TABLES.replace("Unique Attribute", "Massive Damage")).combatants
    assert ogre["attributes"] == OGRE["attributes"]


def test_a_player_s_lists(tmp_path):
    result = read(tmp_path, LISTS)
    (kaede,) = result.combatants
    assert kaede == {
        "name": "Kaede",
        "body": 7,
        "mind": 5,
        "soul": 6,
        "health": 80,
        "attributes": ["Extra Actions 1", "Melee Attack 2 (Swords, Knives)", "Regeneration Level 2"],
        "defects": ["Achilles Heel 1: fire, acid", "Fragile 1"],
        "weapons": [{"name": "Silver sword", "level": 4, "enhancements": "Accurate", "limiters": "Hands"}],
        "notes": ["She hates boats.", "Wealth 1"],
        "assumptions": ["Left out: Superspeed 9"],
    }
    assert "Superspeed takes rank 1-6" in result.warnings[0]
    assert "Health is 55 by the rules. The printed 80 is used" in result.warnings[1]


def test_a_level_before_a_weapon_s_name_and_points_in_place_of_a_rank(tmp_path):
    result = read(
        tmp_path,
        "Pixie\nBody 3, Mind 6, Soul 9\nAttributes: Weapon Level 4 (2): Spark (Range -2); Weapon 1: Pin\n"
        "Defects: Achilles Heel (Iron; -4 Points)",
    )
    (pixie,) = result.combatants
    assert [(each["name"], each["level"]) for each in pixie["weapons"]] == [("Spark", 4), ("Pin", 1)]
    assert pixie["defects"] == ["Achilles Heel (Iron)"]
    assert result.warnings == ('Pixie: "Achilles Heel (Iron)" gives no Level or rank, so 1 is used.',)


def test_two_characters_that_run_together_are_refused(tmp_path):
    with pytest.raises(fracas.FracasError, match="one character at a time"):
        read(tmp_path, "Ann\nBody 4, Mind 5, Soul 6\nBob\nBody 7, Mind 5, Soul 6")


def test_a_table_of_weapons_that_drain_is_no_character(tmp_path):
    rows = "".join(f"{stat[0]}-ray\t3\tDrain: {stat} 1\n" for stat in ("Body", "Mind", "Soul"))
    assert len(read(tmp_path, f"Name\tLevel\tEnhancements\n{rows}").weapons) == 3
