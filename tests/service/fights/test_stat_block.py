"""Each game's stat block, with figures worked by hand."""

import pytest

from fracas import new_fight
from fracas.core.registry import find_game
from fracas.service.fights.stat_block import StatBlock
from fracas.service.fights.viewer import GAME_MASTER, SCREEN, Viewer
from fracas.service.scenarios import example
from tests.service.fights.playing import GAMES


def fight_of(game, **hero):
    return new_fight({"game": game, "combatants": [{"name": "Hero", **hero}, {"name": "Villain"}]}, seed=1)


def figures(fight):
    groups = StatBlock.of(fight.state, GAME_MASTER, "Hero").groups
    return {label: value for group in groups for label, value in group.stats.items()}


def test_star_wars_counts_armor_cover_and_brawn():
    sword = "Sword (Melee; Damage +2; Critical 3; Defensive 1)"
    fight = fight_of("starwars", brawn=3, armor={"soak": 2}, skills={"Melee": 2}, weapons=[sword])
    shown = figures(fight)
    assert [shown[key] for key in ("Soak", "Melee defense", "Ranged defense", "Melee")] == list("5102")
    assert shown["Sword"] == "Melee; damage 5; critical 3; Defensive 1"
    fight.act("add-condition", {"who": "Hero", "condition": "cover"})
    assert figures(fight)["Ranged defense"] == "1"


def test_gurps_counts_injury_and_gives_muscle_damage_as_dice():
    sword = "Sword: sw+1 cut; reach 1; skill 14"
    fight = fight_of("gurps", dodge=9, dr={"torso": 4, "arm": 2}, weapons=[sword], skills={"Stealth": 12})
    shown = figures(fight)
    # Parry is 3 + 14 / 2, and ST 10 swings for 1d.
    assert [shown[key] for key in ("Dodge", "Parry", "Torso", "Arm", "Stealth")] == [
        "9",
        "10",
        "4",
        "2",
        "12",
    ]
    assert shown["Sword"].startswith("1d+1 cut")
    assert "Block" not in shown
    fight.act("set-harm", {"who": "Hero", "to": 7})
    assert figures(fight)["Dodge"] == "5"  # Under a third of its HP are left, which halves it.


def test_besm_counts_the_armour_that_size_gives():
    assert figures(fight_of("besm", armour_rating=5, attributes=["Size 2"]))["Armour Rating"] == "25"


def test_besm_gives_combat_values_and_damage():
    shown = figures(fight_of("besm", body=7, attack_mastery=1, weapons=['Weapon Level 3 "Club"']))
    # (7 + 4 + 4) / 3 is 5, and the club does 3 x 5 + 6.
    assert (shown["ACV"], shown["DCV"], shown["Club"]) == ("6", "5", "Level 3; base damage 21")


def test_the_count_game_gives_protection():
    shown = figures(fight_of("counts", prowess=4, armor="mail", protection=1))
    assert (shown["Prowess"], shown["Protection"], shown["Armor"]) == ("4", "4", "mail")


def test_a_trait_has_its_summary_and_only_its_own_side_sees_the_block():
    fight = fight_of(
        "starwars", talents=["Lethal Blows 2", "Improved Parry", "Sixth Toe"], notes=["A spy."]
    ).state
    block = StatBlock.of(fight, Viewer(player="Hero"), "Hero")
    summaries = {each.trait.trait: each.summary for each in block.traits}
    assert "critical" in summaries["Lethal Blows 2"]
    assert "Despair" in summaries["Improved Parry"]
    assert summaries["Sixth Toe"] == ""
    assert (block.notes, StatBlock.of(fight, GAME_MASTER, "Hero").notes) == ((), ("A spy.",))
    for viewer in (Viewer(player="Villain"), SCREEN):
        assert StatBlock.of(fight, viewer, "Hero") is None


@pytest.mark.parametrize("game", GAMES)
def test_everyone_in_the_examples_has_a_block_and_a_summary_for_each_applied_trait(game):
    for name in find_game(game).examples():
        fight = new_fight(example(game, name), seed=1).state
        for who in fight.combatants:
            block = StatBlock.of(fight, GAME_MASTER, who)
            assert block.groups
            assert [each for each in block.traits if not (each.summary or each.trait.not_applied)] == []


def test_an_applied_trait_with_a_detail_opens_to_its_summary():
    fight = fight_of(
        "gurps", weapons=[{"name": "Fireball", "damage": "1d burn", "skill": 12, "spell": "missile"}]
    )
    traits = StatBlock.of(fight.state, GAME_MASTER, "Hero").traits
    assert [bool(summary) for each, summary in traits if each.trait == "Spell missile"] == [True]


def test_each_trait_opens_to_what_fracas_does_with_it():
    fight = fight_of(
        "gurps",
        traits=["Sixth Toe", "Third Eye", "Gluttony"],
        included_traits=["Increased Health 2"],
        descriptions={"Third Eye": "Sees through smoke"},
        weapons=[{"name": "Stick", "skill": 12}],
    )
    texts = {each.trait.trait: each.text for each in StatBlock.of(fight.state, GAME_MASTER, "Hero").traits}
    unknown = "Fracas does not know it, so it is left to the game master."
    assert texts["Sixth Toe"] == texts["Third Eye"] == unknown
    assert texts["Gluttony"].endswith("It changes nothing in a fight.")
    assert texts["Increased Health 2"].endswith("already count it.")
    assert "Give it damage, or a roll to resist." in texts["Stick"]


def test_gurps_dr_counts_traits_and_the_skull():
    traits = ["Damage Resistance 3", "Damage Resistance 5 (Limited: Fire)"]
    shown = figures(fight_of("gurps", dr=2, traits=traits))
    # Damage Resistance leaves the eyes bare, and the skull has 2 of its own.
    assert [shown[key] for key in ("Most locations", "Eye", "Skull")] == ["5", "2", "7"]
    assert shown["Against some attacks"] == "5 (Limited: Fire)"
    listed = figures(fight_of("gurps", dr={"torso": {"all": 4, "cr": 2}, "skull": 6}, traits=traits[:1]))
    assert (listed["Torso"], listed["Skull"]) == ("7 (5 cr)", "9")


def test_gurps_dr_wears_away():
    fight = fight_of("gurps", dr=6, traits=["Ablative"])
    fight.act("set-counter", {"who": "Hero", "key": "ablated", "to": 4})
    assert figures(fight)["Most locations"] == "2"


def test_gurps_counts_a_shield_weapon_master_and_fatigue():
    sword = "Sword: sw+1 cut; reach 1; skill 14"
    fight = fight_of("gurps", shield=12, db=2, weapons=[sword], traits=["Weapon Master"])
    shown = figures(fight)
    # Block is 3 + 12 / 2 + 2, and skill at DX + 2 adds 2 to the one die.
    assert (shown["Block"], shown["Sword"][:8]) == ("11", "1d+3 cut")
    fight.act("set-harm", {"who": "Hero", "track": "fp", "to": 7})
    assert figures(fight)["ST"] == "10 (rolls at 5)"


def test_star_wars_damage_and_critical_count_talents():
    sword = "Sword (Melee; Damage +2; Critical 3)"
    shown = figures(fight_of("starwars", brawn=3, weapons=[sword], talents=["Feral Strength 2"]))
    assert shown["Sword"] == "Melee; damage 5 (+2 on one hit); critical 3"


def test_besm_damage_counts_size():
    small, large = (
        figures(fight_of("besm", attributes=each, weapons=['Weapon Level 3 "Club"']))["Club"]
        for each in ([], ["Size 1"])
    )
    assert (small, large) == ("Level 3; base damage 19", "Level 3; base damage 29")


def test_the_count_game_counts_a_property_unless_it_depends_on_the_attack():
    rows = [
        {"name": "Warding", "kind": "property", "modifiers": {"protection": 2, "defense": 1}},
        {"name": "Netted", "kind": "property", "when": {"type": "melee"}, "modifiers": {"protection": 5}},
    ]
    staff = {"name": "Rod", "type": "melee", "effort": [3, 4], "properties": ["Warding", "Netted"]}
    hero = {"name": "Hero", "armor": "mail", "weapons": [staff]}
    shown = figures(new_fight({"game": "counts", "homebrew": rows, "combatants": [hero, {"name": "Foe"}]}))
    assert (shown["Protection"], shown["Defense bonus"]) == ("5", "1")
