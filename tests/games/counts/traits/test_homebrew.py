"""Unless a test says otherwise, Prowess 5 swings a sword at Prowess 4, for 4 + 1 = 5 Pain."""

from fractions import Fraction
from random import Random

import pytest

import fracas
from fracas.core.errors import IllegalAction
from fracas.core.gm_actions import AddCondition
from fracas.core.traits import TraitUse
from fracas.testing import Bout
from tests.games.counts.table import fighter, pain, pains, scene, standing, status, swing

SWORD = {"name": "sword", "properties": ["Trial"]}
BLEEDING = {"name": "bleeding", "kind": "condition", "each_turn": {"pain": 1}}
DAZED = {"name": "dazed", "kind": "condition", "modifiers": {"offense": -2, "defense": -1}}


def having(scenario, *conditions, **trial):
    return scenario | {"homebrew": [{"name": "Trial", "kind": "property", **trial}, *conditions]}


def inflicting(scenario, condition, **fields):
    return having(scenario, condition, inflicts={"condition": condition["name"], **fields})


def pain_odds(scenario, repeat=1):
    target = fracas.odds(scenario, repeat=repeat).to_dict(exact=True)["combatants"]["Target"]
    return target["harm"].get("pain", {"0": "1"})


def run_to(fight, count):
    while fight.fight.time < count:
        fight.next()


@pytest.mark.parametrize(
    ("modifiers", "hurt", "words"),
    [
        ({"offense": 2}, 4, "5 Prowess + 2 Trial = 7"),
        ({"damage": "prowess"}, 7, "1 Accuracy + 5 Trial = 10"),
        ({"protection_ignored": 2}, 4, "3 Protection - 2 Trial = 1"),
        ({"protection_ignored": 9}, 5, "3 Protection - 9 Trial leaves none"),
        ({"defense": 3, "protection": 3}, 2, "5 Damage - 3 mail = 2"),
    ],
)
def test_a_property_changes_its_own_attacks_on_mail(modifiers, hurt, words):
    report = fracas.attack(having(swing(SWORD, {"armor": "mail"}), modifiers=modifiers)).report
    assert pain(report) == hurt
    assert words in report.explanation


def test_a_property_defends_only_while_its_weapon_is_in_hand():
    def against(*weapons):
        scenario = scene(fighter("A", "sword"), fighter("Target", *weapons, prowess=4))
        return pain_odds(having(scenario, modifiers={"defense": 1, "protection": 2}))

    assert (against(SWORD, "dagger"), against("dagger", SWORD)) == ({"2": "1"}, {"5": "1"})


@pytest.mark.parametrize(
    ("test", "holds", "fails"),
    [
        ("type", "melee", "ranged"),
        ("scale", "medium", "complex"),
        ("distance", "arms reach", "bowshot"),
        ("effort", {"least": 4}, {"most": 3}),
        ("timing", "take care", "rush"),
        ("defense", "active", "not active"),
        ("target_armor", "Padded", "plate"),
        ("target_shield", False, True),
        ("target_busy", False, True),
        ("target_pain", {"least": 2}, {"least": 3}),
        ("owner_pain", {"most": 0}, {"least": 1}),
    ],
)
def test_each_test_can_hold_and_fail(test, holds, fails):
    scenario = swing(SWORD, {"armor": "padded", "pain": 2}, shift=1, defense="active")
    found = [
        pain_odds(having(scenario, when={test: each}, modifiers={"damage": 2})) for each in (holds, fails)
    ]
    assert found == [{"7": "1"}, {"5": "1"}]


def test_random_homebrew_gives_the_odds_of_the_same_figures_typed_by_hand():
    for seed in range(25):
        generator = Random(seed)
        rank, offense, damage, defense, protection, ignored = (generator.randint(1, 3) for _ in range(6))
        rules = {"lots": {"-2": 1, "0": 2, "1": 1, "miss": 1}}
        maneuver = generator.choice(["none", "active"])
        sharp = {"offense": f"{offense} * rank", "damage": damage, "protection_ignored": ignored}
        guard = {
            "name": "Guard",
            "kind": "property",
            "modifiers": {"defense": defense, "protection": protection},
        }
        target = fighter("Target", "club, Guard", armor="mail", pain_limit=15)
        brewed = scene(fighter("A", f"sword, Trial {rank}"), target, rules=rules, defense=maneuver)
        attacker = fighter("A", {"name": "sword", "effort": 4 + damage}, prowess=5 + offense * rank)
        armor = {"protection": 3 + protection - ignored}
        target = fighter("Target", "club", armor=armor, defense_bonus=defense, pain_limit=15)
        typed = scene(attacker, target, rules=rules, defense=maneuver)
        assert pain_odds(having(brewed, guard, modifiers=sharp), 2) == pain_odds(typed, 2), seed


@pytest.mark.parametrize(("lasts", "total"), [(3, 10), (4, 11)])
def test_repeated_odds_and_a_fight_agree_on_when_a_condition_ends(lasts, total):
    scenario = inflicting(swing(SWORD), DAZED, lasts=lasts)
    fight = Bout(scenario)
    for count in (4, 8):
        fight.do("attack", attacker="Attacker")
        run_to(fight, count)
    assert (pain_odds(scenario, 2), pains(fight)["Target"]) == ({str(total): "1"}, total)


def test_a_touch_inflicts_and_a_miss_does_not():
    scenario = inflicting(swing(SWORD, {"armor": "plate"}, rules={"lots": {"miss": 1, "0": 2}}), DAZED)
    assert fracas.odds(scenario).combatants["Target"].conditions == {"dazed": Fraction(2, 3)}


@pytest.mark.parametrize(("on", "holder"), [("target", "B"), ("owner", "A"), ("allies", "Friend")])
def test_a_hit_gives_its_condition_to_whom_it_says(on, holder):
    scenario = scene(fighter("A", SWORD, side="x"), fighter("B"), fighter("Friend", side="x"))
    found = fracas.odds(inflicting(scenario, DAZED, on=on)).combatants
    assert [name for name, each in found.items() if "dazed" in each.conditions] == [holder]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("weapon", "hurt"), [("sword", 4), ("spear", 2)])
def test_a_condition_changes_no_blow_on_its_own_count_unless_it_struck_first(order, weapon, hurt):
    fight = Bout(inflicting(scene(*[fighter("A", SWORD), fighter("B", weapon)][::order]), DAZED))
    fight.do("attack")
    fight.do("attack")
    fight.next()
    assert pains(fight) == {"A": hurt, "B": 4}


def test_harm_comes_on_each_count_and_leaves_its_holder_free_to_act():
    scenario = scene(fighter("A", SWORD), fighter("B", "sword", pain_limit=8))
    fight = Bout(inflicting(scenario, BLEEDING, lasts=6))
    fight.do("attack")
    fight.next()
    assert "B" in fight.actors
    fight.do("attack", attacker="B", effort=3)
    run_to(fight, 7)
    assert (pains(fight), standing(fight)) == ({"A": 3, "B": 7}, ["A", "B"])
    assert "Test Your Mettle" in fight.next().explanation
    run_to(fight, 12)
    assert (pains(fight)["B"], standing(fight)) == (8, ["A"])


def test_a_condition_given_again_still_hurts_once_a_count():
    fight = Bout(inflicting(swing(SWORD), BLEEDING, lasts=4))
    for count in (4, 8):
        fight.do("attack", attacker="Attacker")
        run_to(fight, count)
    run_to(fight, 15)
    assert pains(fight)["Target"] == 5 + 5 + 8


def test_a_simulation_counts_that_harm():
    """The first hit does 5 on Count 4, so bleeding reaches the limit of 7 on Count 6."""
    scenario = inflicting(swing(SWORD, {"pain_limit": 7}), BLEEDING)
    assert fracas.simulate(scenario, fights=2, limit=6).wins["Attacker"] == 1
    assert not fracas.simulate(scenario, fights=2, limit=5).wins["Attacker"]


@pytest.mark.parametrize("outlasts", [True, False])
def test_a_condition_goes_into_the_next_fight_only_if_it_says_so(outlasts):
    fight = Bout(inflicting(swing(SWORD), BLEEDING | {"outlasts_fight": outlasts}))
    fight.do("attack")
    fight.next()
    survivor = fight.fight.game.carry_over(fight["Target"])
    assert (survivor.has("bleeding"), [each.when.time for each in survivor.due]) == (outlasts, [1] * outlasts)


def test_an_option_is_paid_for_and_may_be_declined():
    scenario = having(swing(SWORD), use="attack", cost={"pain": 2}, per="encounter", modifiers={"damage": 3})
    used = fracas.attack(scenario).report
    assert (pain(used), pain(used, "Attacker"), used.explanation.count("Test Your Mettle")) == (8, 2, 2)
    assert pain(fracas.attack(scenario, dice={"use": "no"}).report) == 5
    assert pain_odds(scenario, 2) == {"13": "1"}


def test_a_reaction_turns_one_blow():
    scenario = scene(fighter("A", "sword"), fighter("Target", SWORD, prowess=4), defense="active")
    assert pain_odds(having(scenario, use="reaction", per="encounter", modifiers={"defense": 1}), 2) == {
        "5": "1"
    }


def test_a_property_that_is_an_action_keeps_its_owner_busy():
    scenario = scene(fighter("A", SWORD, pain=5), fighter("B"))
    fight = Bout(having(scenario, use="action", harm={"pain": -2}))
    fight.do("use", trait="trial")
    with pytest.raises(IllegalAction, match="on the clock"):
        fight.do("use", who="A", trait="trial")
    fight.until_turn_of("A")
    assert (fight.fight.time, pains(fight)["A"]) == (2, 3)


@pytest.mark.parametrize(("lasts", "ends"), [(6, 6), (5, 8)])
def test_a_simulated_fighter_uses_one_whose_condition_lasts_until_its_attack(lasts, ends):
    """It takes 2 Counts, and then one hit of 5 + 3 reaches the limit. Without it, two hits do."""
    fierce = {"name": "fierce", "kind": "condition", "modifiers": {"damage": 3}}
    inflicts = {"condition": "fierce", "lasts": lasts}
    scenario = having(swing(SWORD, {"pain_limit": 8}), fierce, use="action", inflicts=inflicts)
    wins = [fracas.simulate(scenario, fights=1, limit=limit).wins["Attacker"] for limit in (ends - 1, ends)]
    assert wins == [0, 1]


def test_pain_from_a_condition_loses_a_held_shot():
    fight = Bout(having(scene(fighter("A", "bow"), fighter("B")), BLEEDING))
    fight.do("ready")
    fight.next()
    fight.take(AddCondition(who="A", condition="bleeding"))
    assert "holds a shot" in status(fight, "A")
    fight.next()
    assert "holds a shot" not in status(fight, "A")


def test_a_saved_fight_keeps_homebrew_and_its_harm(tmp_path):
    fight = fracas.new_fight(inflicting(swing(SWORD), BLEEDING), tmp_path / "duel.fight")
    fight.act("attack")
    fight.act("next")
    reopened = fracas.open_fight(tmp_path / "duel.fight")
    reopened.act("next")
    assert reopened.show().to_dict()["combatants"]["Target"]["harm"]["pain"] == 6


def test_design_counts_it():
    best = fracas.design(having(swing(SWORD), when={"timing": "rush"}, modifiers={"damage": 9})).rows[0]
    assert (best["attack"], best["pain"]) == ("sword at Effort 4, shift -1", 13)


def test_homebrew_may_replace_reach():
    scenario = swing("spear") | {
        "homebrew": [{"name": "reach", "kind": "property", "modifiers": {"offense": 1}}]
    }
    assert pain_odds(scenario) == {"6": "1"}
    with pytest.raises(IllegalAction, match="only within Arm's Reach"):
        fracas.odds(scenario | {"attack": {"distance": "spear's reach"}})


def test_a_card_and_the_builder_know_homebrew():
    game = fracas.load(having(swing(), modifiers={"damage": "rank"})).game
    card = game.weapon_card("Boar spear: medium, reach, trial 2, Effort 2-5")
    assert card.line == "Boar spear: melee, medium, Effort 2-5, Reach, Trial 2"
    assert game.weapon_card(card.line) == game.weapon_card(card.entry) == card
    assert game.weapon_card(game.refit(card.entry, [TraitUse("trial", 3)])).traits == (("Trial", 3, ""),)


@pytest.mark.parametrize(
    ("weapon", "trial", "words"),
    [
        ("sword, Trail", {}, 'Did you mean "Trial"'),
        ("sword, Trial 2", {}, "takes no rank"),
        ("sword, Trial 4", {"ranks": 3}, "has ranks 1-3"),
        ("sword, medium Trial 2", {"ranks": 3}, "commas"),
        ("sword, Trial, trial", {}, "listed twice"),
        ({"name": "sword", "reach": False, "properties": ["Reach"]}, {}, "both has Reach"),
        (SWORD, {"use": "reaction", "modifiers": {"offense": 1}}, "`offense` does nothing with use"),
        (SWORD, {"use": "attack", "modifiers": {"defense": 1}}, "`defense` does nothing with use"),
        ("sword", {"name": "Rush"}, "a rule of the game"),
    ],
)
def test_a_mistake_says_what_to_mend(weapon, trial, words):
    with pytest.raises(fracas.FracasError, match=words):
        fracas.load(having(swing(weapon), **trial))


def test_every_property_has_a_status_and_an_unknown_one_changes_nothing():
    spear = {"name": "spear", "properties": ["trial 2", "Barbed 3"], "notes": "venom"}
    scenario = having(swing(spear), modifiers={"damage": "rank"}, not_applied="It glows.")
    checked = fracas.check(scenario).to_dict()
    assert {each["trait"]: each["status"] for each in checked["traits"]} == {
        "Reach": "applied",
        "trial 2": "partial",
        "Barbed 3": "reminder",
        "venom": "reminder",
    }
    assert '"Barbed 3" of the spear is unknown' in checked["warnings"][0]
    assert pain_odds(scenario) == {"7": "1"}


def test_a_spreadsheet_keeps_a_property_that_only_homebrew_defines(tmp_path):
    (tmp_path / "arms.csv").write_text("Weapon,Scale,Properties\nFalchion,medium,Trial 2; Reach\n")
    (weapon,) = fracas.read(tmp_path / "arms.csv").weapons
    scenario = having(swing(weapon, distance="spear's reach"), modifiers={"damage": "rank"})
    assert pain_odds(scenario) == {"7": "1"}
