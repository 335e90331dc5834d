import json
from fractions import Fraction
from random import Random
from unittest.mock import patch

import pytest

import fracas
from fracas.core.combatant import Condition
from fracas.games.starwars import GAME, shortcuts
from fracas.games.starwars.state import Give
from fracas.games.starwars.traits.hooks import (
    REGISTRY,
    ActiveQuality,
    Modifiers,
    Offer,
    StarWarsCondition,
    allows_shortcuts,
)
from fracas.testing import Bout
from fracas.testing.contract import _assert_same_without_shortcuts
from tests.formats.samples import adversary
from tests.games.starwars.table import blade, foe, harm, hero, letters, rifle, scene

CORROSIVE = [
    {
        "name": "Corrosive",
        "kind": "quality",
        "price": 2,
        "inflicts": {"condition": "corroded", "lasts": "rank"},
    },
    {"name": "corroded", "kind": "condition", "modifiers": {"soak": -2}},
]
SMALL = {"agility": 2, "skills": {"Ranged (Heavy)": 1}}


def brewed(rows, *combatants, **attack):
    return scene(*combatants, **attack) | {"homebrew": rows}


def talent(**parts):
    return [{"name": "Knack", "kind": "talent", **parts}]


def corrodes_for_the_next_attack(scenario):
    """The rifle does 8 + 1 - 4 soak, and then 8 + 1 - 2."""
    fight = Bout(scenario, initiative=["Hero", "Foe"])
    assert harm(fight.do("attack", {"attack": "1 success, 2 advantage"})) == {"wounds": 5}
    fight.until_turn_of("Hero")
    report = fight.do("attack", {"attack": "1 success"})
    assert harm(report) == {"wounds": 7}
    assert "Corroded: Foe: -2 soak" in report.explanation


def test_a_homebrew_quality_inflicts_a_homebrew_condition():
    corrodes_for_the_next_attack(brewed(CORROSIVE, hero(rifle("Corrosive 2")), foe(), spend=["corrosive"]))


@pytest.fixture
def trial_quality():
    class Corroded(StarWarsCondition):
        """Its soak is 2 lower."""

        name = "corroded"

        @allows_shortcuts
        def modifiers(self, owner, situation):
            return Modifiers(soak=-2)

    class Corrosive(ActiveQuality):
        """For 2 Advantage, the target is corroded."""

        name = "Corrosive"

        def offer(self, shot):
            return Offer(2, "the target is corroded")

        def on_trigger(self, strike, target, moment):
            yield Give(Condition("corroded"), moment)

    yield scene(hero(rifle("Corrosive"), **SMALL), foe(wound_threshold=15), spend=["corrosive"])
    REGISTRY.remove(Corroded)
    REGISTRY.remove(Corrosive)


def test_a_trial_quality_works_everywhere(trial_quality):
    corrodes_for_the_next_attack(trial_quality)
    unused = trial_quality | {"attack": {"spend": []}}
    assert (
        fracas.odds(trial_quality, repeat=3).combatants["Foe"].defeated
        > fracas.odds(unused, repeat=3).combatants["Foe"].defeated
    )
    _assert_same_without_shortcuts(fracas.load(trial_quality), "the trial quality")


def test_the_contract_catches_a_private_list_of_conditions(trial_quality):
    real = shortcuts._victim_state

    def with_a_private_list(*given):
        values, conditions = real(*given)
        return values, tuple(each for each in conditions if each.name in ("dead", "prone", "cover"))

    with (
        patch.object(shortcuts, "_victim_state", with_a_private_list),
        pytest.raises(AssertionError, match="trial"),
    ):
        _assert_same_without_shortcuts(fracas.load(trial_quality), "the trial condition")


BY_HAND = {
    **{name: name for name in ("boost", "setback", "upgrade", "upgrade_difficulty")},
    **{"difficulty": "extra_difficulty", "damage": "damage_bonus", "critical": "critical_bonus"},
}


@pytest.mark.parametrize("seed", range(8))
def test_random_homebrew_equals_the_same_figures_typed_by_hand(seed):
    generator = Random(seed)
    own = {name: generator.randint(1, 2) for name in generator.sample(sorted(BY_HAND), 3)}
    soak, defense, kind = (
        generator.randint(-2, 2),
        generator.randint(0, 2),
        ("talent", "quality", "attachment")[seed % 3],
    )
    rows = [
        {"name": "Knack", "kind": kind, "modifiers": own},
        {"name": "shaken", "kind": "condition", "modifiers": {"soak": soak, "ranged_defense": defense}},
    ]
    attacker = hero(talents=["Knack"], **SMALL) if kind == "talent" else hero(rifle("Knack"), **SMALL)
    typed = scene(
        hero(**SMALL),
        foe(soak=4 + soak, ranged_defense=defense),
        **{BY_HAND[name]: n for name, n in own.items()},
    )
    assert fracas.odds(brewed(rows, attacker, foe(conditions=["shaken"]))).odds == fracas.odds(typed).odds


@pytest.mark.parametrize("modifier", Modifiers._fields)
def test_every_modifier_changes_an_outcome(modifier):
    rows = talent(modifiers={modifier: 40 if modifier in ("critical", "critical_against") else 1})
    weapon = blade() if modifier == "melee_defense" else rifle()

    def odds(talents):
        both = hero(weapon, talents=talents, **SMALL), foe(talents=talents, adversary=1, ranged_defense=1)
        return fracas.odds(brewed(rows, *both)).odds

    assert odds(["Knack"]) != odds([])


def test_a_talent_applies_only_while_its_tests_hold():
    rows = talent(
        when={"target_has": "prone", "skill": ["Brawl", "Melee"], "target_acted": "never"},
        modifiers={"boost": 1, "damage": "2 * rank"},
    )
    for conditions, pool, wounds in (([], "yygpp", 2), (["prone"], "yygbbpp", 6)):
        scenario = brewed(rows, hero(blade(), talents=["knack 2"]), foe(conditions=conditions))
        result = fracas.attack(scenario, dice={"attack": "1 success"})
        assert (letters(result), harm(result)) == (pool, {"wounds": wounds})
    _assert_same_without_shortcuts(fracas.load(scenario), "Knack")


def test_a_reaction_costs_strain_and_may_be_declined():
    rows = talent(use="reaction", cost={"strain": "rank"}, modifiers={"upgrade_difficulty_against": "rank"})
    scenario = brewed(rows, hero(), foe(talents=["Knack 1"]))
    used = fracas.attack(scenario, dice={"attack": "blank"})
    assert (letters(used), harm(used)) == ("yygr", {"strain": 1})
    assert fracas.odds(scenario).combatants["Foe"].defeated == 0
    assert letters(fracas.attack(scenario, dice={"attack": "blank"}, choices={"use": "no"})) == "yygp"


def test_a_talent_used_as_a_maneuver_gives_its_condition_and_a_simulated_fighter_uses_it():
    rows = talent(use="maneuver", inflicts={"condition": "focused", "lasts": 1})
    rows.append({"name": "focused", "kind": "condition", "modifiers": {"boost": 2}})
    fight = Bout(brewed(rows, hero(talents=["Knack"]), foe()), initiative=["Hero", "Foe"])
    assert GAME.approach(fight.fight, fight.order("attack")).id == "use"
    fight.do("use", trait="Knack")
    assert fight["Hero"].values["maneuvers"] == 1
    assert letters(fight.do("attack", {"attack": "blank"})) == "yygbbp"


def test_homebrew_replaces_a_built_in_trait_whole():
    rows = [{"name": "Pierce", "kind": "quality", "modifiers": {"damage": "3 * rank"}}]
    result = fracas.attack(brewed(rows, hero(rifle("Pierce 1")), foe()), dice={"attack": "1 success"})
    assert harm(result) == {"wounds": 8 + 3 + 1 - 4}


def test_a_price_that_buys_nothing_is_refused():
    with pytest.raises(fracas.FracasError, match="buys a condition"):
        fracas.load(brewed(talent(price=2, modifiers={"damage": 2}), hero(), foe()))


def test_an_imported_adversary_keeps_its_talents_and_its_homebrew_quality(tmp_path):
    gun = {"name": "Gun", "skill": "Ranged: Heavy", "damage": 8, "qualities": ["Corrosive 2"]}
    derived = {"soak": 2, "wounds": 20, "strain": 20}
    record = adversary(
        name="Lord",
        type="Nemesis",
        derived=derived,
        talents=["Reflect (Improved) 5"],
        abilities=["Dread"],
        weapons=[gun],
    )
    (file := tmp_path / "lord.json").write_text(json.dumps([record]))
    scenario = brewed(CORROSIVE, hero(rifle(damage=10)), {"from": f"{file}#Lord"})
    result = fracas.attack(scenario, dice={"attack": "1 success"})
    assert harm(result, "Lord") == {"wounds": 10 + 1 - 7 - 2, "strain": 3}
    statuses = {each["trait"]: each["status"] for each in fracas.check(scenario).to_dict()["traits"]}
    assert (
        statuses.items()
        >= {"Reflect (Improved) 5": "applied", "Dread": "reminder", "Corrosive 2": "applied"}.items()
    )


def test_a_plain_roll_counts_force_dice():
    roll = GAME.plain_roll("gw")
    results = roll.dice.distribution()
    light = sum(weight for each, weight in results.weights.items() if each.light)
    assert Fraction(light, results.total) == Fraction(5, 12)
    assert roll.sentence(roll.dice.read("1 success, 2 dark")) == "Success: 1 success. The Force: 2 dark."
    for seed in range(20):
        assert roll.dice.read(roll.dice.throw(Random(seed))) in results.weights
