"""Traits as data, and a trait that a newcomer adds as a class."""

from random import Random

import pytest

import fracas
from fracas.analysis.odds.exact import exact_odds
from fracas.core.combatant import Condition
from fracas.core.traits import TraitUse
from fracas.games.gurps import GAME
from fracas.games.gurps.traits.hooks import REGISTRY, Advantage, GurpsCondition
from fracas.games.gurps.traits.vocabulary import MODIFIERS
from fracas.testing.shortcuts import FullEnumerator, without_shortcuts
from tests.games.gurps.table import (
    NO_TABLES,
    at_most,
    bout,
    chances,
    conditions,
    injury,
    person,
    rolled,
    scene,
)


def row(name="Knack", kind="trait", **parts):
    return {"name": name, "kind": kind} | parts


def statuses(scenario, who):
    combatant = fracas.load(scenario).opening.combatants[who]
    return {each.trait: str(each.status) for each in GAME.trait_statuses(combatant)}


def same_without_shortcuts(scenario, repeat=2):
    scenario = fracas.load(scenario)
    fight = scenario.at_single_attack()
    quick = exact_odds(fight, scenario.attack, repeat)
    with without_shortcuts(scenario.game):
        return exact_odds(fight, scenario.attack, repeat, FullEnumerator()) == quick


@pytest.mark.parametrize("seed", range(12))
def test_random_homebrew_gives_the_odds_of_the_same_figures_typed_by_hand(seed):
    generator = Random(seed)
    skill, damage, dodge, dr = (generator.randint(-2, 3) for _ in range(4))
    line = generator.choice(
        ["1d{:+} cut; reach 4", "1d{:+} pi; RoF 2", "1d{:+} burn; cone 8x4", "1d{:+} cr ex"]
    )
    lost, repeat = generator.choice([0, 7]), generator.choice([1, 2]) if "ex" not in line else 1

    def odds(adds, level, sheet, **rest):
        people = person(at=(3, 0), injury=lost, dives=None, **sheet), person("Behind", (5, 0))
        scenario = scene(f"{line.format(adds)}; skill {level}", *people, **rest)
        return fracas.odds(scenario, repeat=repeat).odds

    homebrew = [
        row("Deadly", modifiers={"skill": skill, "damage": damage}),
        row("Hardy", modifiers={"dodge": dodge, "dr": f"{dr} * rank"}),
    ]
    sheet = {"dr": 3, "traits": ["hardy 2"]}
    assert odds(1, 13, sheet, attacker={"traits": ["Deadly"]}, homebrew=homebrew) == odds(
        1 + damage, 13 + skill, {"dr": max(0, 3 + 2 * dr), "dodge": 8 + dodge}
    )


PLAIN_ROLLS = {"dx_rolls": "DX", "iq_rolls": "IQ", "attribute_rolls": "Will"}


@pytest.mark.parametrize(("name", "attribute"), PLAIN_ROLLS.items())
def test_a_modifier_of_plain_rolls_changes_their_odds(name, attribute):
    fight = bout(scene("1 cr", attacker={"traits": ["Knack"]}, homebrew=[row(modifiers={name: 2})]))
    assert fight.odds("check", skill=attribute).hit == at_most(12)


@pytest.mark.parametrize("name", [name for name in MODIFIERS if name not in PLAIN_ROLLS])
def test_every_modifier_changes_an_outcome(name):
    def outcome(amount):
        sheet = {"traits": ["Knack"], "hp": 6, "dr": 1, "parry": 8, "block": 8}
        sheet |= {"defense": name} if name in ("parry", "block") else {"defense": "dodge"}
        # Shock needs a victim who is hurt but still attacks.
        weapon = "2 pi; reach 1; skill 12" if name == "shock" else "1d+2 cut; HT-1; reach 1; skill 12"
        homebrew = [row(modifiers={name: amount})]
        scenario = scene(
            weapon, person(at=(8, 0), weapons=[weapon], **sheet), attacker=sheet, homebrew=homebrew
        )
        fights = fracas.simulate(scenario, fights=25, seed=1, limit=20).to_dict()
        return fights["wins"], fights["lengths"], fights["harm"]

    assert outcome(-3) != outcome(0)


def test_modifiers_show_by_name_and_a_targets_are_kept_from_the_attacker():
    homebrew = [
        row("Deadly", when={"target_trait": "undead"}, modifiers={"skill": 1, "damage_per_die": 1}),
        row("Blurred", modifiers={"skill_against": -2, "dr": "rank"}),
    ]
    target = person(at=(2, 0), defense="none", hp=30, traits=["Blurred 3", "Undead"])
    report = rolled(
        scene("2d pi", target, attacker={"traits": ["Deadly"]}, homebrew=homebrew), damage_Target=7
    )
    assert injury(report) == 7 + 2 - 3
    assert "14 skill - 2 Blurred + 1 Deadly = 13" in report.explanation
    assert "with +2 Deadly" in report.explanation
    assert all("Target" in step.shows for step in report.steps if "Blurred" in step.text)


CORROSIVE = [
    row("Corrosive", "enhancement", inflicts={"condition": "corroded", "lasts": "rank"}),
    row("corroded", "condition", modifiers={"dr": -2, "skill_against": 2}, each_turn={"hp": 1}),
]


def test_an_enhancement_inflicts_a_condition_that_lowers_dr_and_harms_each_turn():
    scenario = scene(
        "3 tox; Corrosive 2", person(at=(2, 0), dr=2, defense="none"), homebrew=CORROSIVE, rules=NO_TABLES
    )
    fight = bout(scenario)
    assert injury(fight.do("attack", {"attack": 8})) == 1
    fight.until_turn_of("Attacker")
    assert fight["Target"].harm["hp"] == 2
    assert injury(fight.do("attack", {"attack": 16})) == 3
    assert chances(scenario, repeat=2).harm["hp"][5] == at_most(14) * at_most(16)
    assert same_without_shortcuts(scenario, 3)


def test_an_enhancement_is_on_the_card_and_can_be_refitted():
    game = fracas.load(scene("1d cut", homebrew=CORROSIVE)).game
    card = game.weapon_card("Axe: 1d cut; corrosive 2; reach 1")
    assert card.traits == (TraitUse("Corrosive", 2),)
    assert game.weapon_card(card.line).entry == card.entry
    assert game.refit(card.entry, [TraitUse("Corrosive", 3)])["traits"] == ["Corrosive 3"]
    assert "traits" not in game.refit(card.entry, [])
    with pytest.raises(fracas.FracasError, match="unknown word"):
        GAME.weapon_card(card.line)


def test_a_weapons_effect_may_be_homebrew_and_a_trait_may_inflict_a_built_in_condition():
    homebrew = [row("On Fire", "condition", each_turn={"hp": 6}), row(inflicts={"condition": "agony"})]
    target = person(at=(2, 0), defense="none")
    fight = bout(scene("HT-2; effect on fire", target, attacker={"traits": ["Knack"]}, homebrew=homebrew))
    assert conditions(fight.do("attack", {"attack": 8, "resist:Target": 12})) == {"On Fire", "agony", "prone"}
    fight.next({"knockdown:Target": 11})
    assert fight["Target"].harm["hp"] == 6
    assert fight["Target"].has("stunned")


def test_options_and_reactions_are_paid_for_and_can_be_declined():
    homebrew = [
        row("Mighty Blow", use="attack", cost={"fp": 1}, modifiers={"damage": 2}),
        row("Iron Skin", use="reaction", cost={"fp": 2}, per="encounter", modifiers={"dr": 1}),
    ]
    target = person(at=(2, 0), defense="none", hp=30, traits=["Iron Skin"])
    scenario = scene(
        "3 tox", target, attacker={"traits": ["Mighty Blow"]}, homebrew=homebrew, rules=NO_TABLES
    )
    report = rolled(scenario)
    assert injury(report) == 3 + 2 - 1
    assert [each.harm["fp"] for each in report.combatants.values()] == [1, 2]
    assert injury(rolled(scenario, **{"use:Attacker:Mighty Blow": "no"})) == 2
    assert chances(scenario, repeat=2).harm["hp"][4 + 5] == at_most(14) ** 2
    assert same_without_shortcuts(scenario)


def test_an_option_cannot_hold_a_modifier_that_would_never_be_read():
    with pytest.raises(fracas.FracasError, match="`dodge` does nothing"):
        fracas.load(scene("1d cut", homebrew=[row(use="attack", modifiers={"dodge": 1})]))


def test_a_trait_is_used_as_a_maneuver_and_a_simulated_fighter_plans_it():
    homebrew = [
        row("War Cry", use="maneuver", inflicts={"condition": "bold", "on": "allies"}),
        row("bold", "condition", modifiers={"skill": 2}),
    ]
    people = person(), person("Friend", (0, 2), side="us")
    fight = bout(scene("1d pi", *people, attacker={"traits": ["War Cry"]}, homebrew=homebrew))
    assert fight.fight.game.approach(fight.fight, fight.order("attack")).id == "use"
    fight.do("use", trait="war cry")
    assert fight["Friend"].has("bold")
    with pytest.raises(fracas.FracasError, match="one action"):
        fight.do("attack")


def test_homebrew_replaces_a_built_in_trait_whole():
    homebrew = [
        row("Unliving", modifiers={"dr": 1}),
        row("Armor Divisor", "enhancement", modifiers={"damage": "rank"}),
    ]
    target = person(at=(2, 0), defense="none", hp=30, dr=2, tolerance="unliving")
    assert injury(rolled(scene("6(3) imp", target, homebrew=homebrew))) == (6 + 3 - 2 - 1) * 2


def test_the_sheets_own_fields_are_traits():
    def odds(**sheet):
        return fracas.odds(scene("3d imp", person(**sheet))).odds

    listed = ["Injury Tolerance (Homogenous)", "high pain threshold"]
    assert odds(traits=listed) == odds(tolerance="homogeneous", high_pain_threshold=True) != odds()
    assert odds(traits=listed, high_pain_threshold=True) == odds(traits=listed)


def test_every_trait_has_an_honest_status():
    sheet = {
        "traits": [
            "unliving",
            "Night Vision 5",
            "High Pain Threshold (only when drunk)",
            "Vulnerability x2: burn",
        ],
        "included_traits": ["Combat Reflexes"],
        "flying": True,
        "weapons": ["Net: 1d(2) burn inc; HT-2; effect blinded"],
    }
    assert statuses(scene("1d cut", person(**sheet)), "Target") == {
        "unliving": "applied",
        "Night Vision 5": "applied",
        "High Pain Threshold (only when drunk)": "partial",
        "Vulnerability x2: burn": "applied",
        "Flying": "applied",
        "Combat Reflexes": "included",
        "Net": "reminder",
        "Armor Divisor 2": "applied",
        "Resistible 2": "applied",
        "Incendiary": "reminder",
        "effect blinded": "partial",
    }


@pytest.fixture
def trial_advantage():
    class Exposed(GurpsCondition):
        """It has 2 less DR, and is at +2 to be hit once it is hurt."""

        name = "exposed"

        def modifier(self, name, owner, situation):
            return {"dr": -2, "skill_against": 2 * bool(owner.harm["hp"])}.get(name, 0)

    class FindWeakness(Advantage):
        """Its hits leave the victim exposed."""

        name = "Find Weakness"

        def inflicts(self, owner, situation, next_turn):
            yield Condition("exposed")

    yield
    REGISTRY.remove(Exposed)
    REGISTRY.remove(FindWeakness)


def test_an_advantage_that_is_defined_in_one_place_works_everywhere(trial_advantage):
    target = person(at=(2, 0), dr=2, defense="none")
    scenario = scene("3 tox", target, attacker={"traits": ["Find Weakness"]}, rules=NO_TABLES)
    assert conditions(rolled(scenario)) == {"exposed"}
    assert chances(scenario, repeat=2).harm["hp"][1 + 3] == at_most(14) * at_most(16)
    fight = bout(scenario)
    fight.do("attack", {"attack": 8})
    fight.until_turn_of("Attacker")
    assert injury(fight.do("attack", {"attack": 16})) == 3

    def wins(scenario):
        return fracas.simulate(scenario, fights=20, seed=1, limit=8).to_dict()["wins"]

    assert wins(scenario) != wins(scene("3 tox", target))


def test_steps_say_fp_and_tell_the_end_of_a_condition_but_not_of_a_count_of_uses():
    inflicts = {"condition": "winded", "lasts": 1}
    homebrew = [
        row("Gut Punch", use="attack", per="round", cost={"fp": 1}, inflicts=inflicts),
        row("winded", "condition", each_turn={"fp": 2}),
    ]
    target = person(at=(2, 0), defense="none")
    fight = bout(scene("1 tox", target, attacker={"traits": ["Gut Punch"]}, homebrew=homebrew))
    reports = [fight.do("attack", {"attack": 8}), fight.next(), fight.next()]
    texts = [step.text for report in reports for step in report.steps]
    assert [text for text in texts if text.endswith("ends")] == ["Target: winded ends"]
    assert {"Attacker uses it, for 1 FP", "Target loses 2 FP"} <= set(texts)
