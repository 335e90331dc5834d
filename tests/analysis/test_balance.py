"""The search is tested against a stand-in for the simulator, and the rest on fights that are quick."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from fractions import Fraction
from math import exp, log
from random import Random
from threading import Event

import pytest

import fracas
from fracas.analysis.balance.adjustments import Adjuster, Adjustment, adjusted
from fracas.analysis.balance.search import BalanceSearch, Score
from fracas.analysis.balance.series import Foes, Series
from fracas.service.studies.bestiary import read_bestiary
from tests.analysis.test_simulation import GAMES, counts, fighter
from tests.analysis.test_verdict import DUEL

# Each kind has the size of one step, its effect on the log of the odds, and its number of steps.
KINDS = {
    "threshold": (0.3, 0.05, 20),
    "group": (1, 0.3, 5),
    "rank": (1.5, 0.2, 3),
    "foes": (4, 1.3, 6),
    "useless": (1.5, 0, 2),
}


class StandIn:
    """It plays a fight as one toss of a coin, whose true chance is known."""

    def __init__(self, start, sign, seed, kinds=KINDS, attacks_when_changed=1):
        self.attacks_when_changed, self.attacks = attacks_when_changed, {}
        self.start, self.seed, self.effects, self.series = start, seed, {}, []
        for kind, (size, effect, steps) in kinds.items():
            made = [Adjustment(f"{kind} {step}", size * step) for step in range(1, steps + 1)]
            self.effects |= {each: sign * effect * step for step, each in enumerate(made, start=1)}
            self.series.append(Series(kind, tuple((each,) for each in made), sure=bool(effect)))

    def chance(self, adjustments):
        return 1 / (1 + exp(-log(self.start / (1 - self.start)) - sum(map(self.effects.get, adjustments))))

    def __call__(self, adjustments, fights, fresh):
        dice, chance = Random(f"{self.seed} {adjustments} {fresh}"), self.chance(adjustments)
        wins = Fraction(sum(dice.random() < chance for _ in range(fights)), fights)
        attacks = fights * (self.attacks_when_changed if adjustments else 1)
        self.attacks[adjustments, fresh] = attacks
        return Score(wins, fights, attacks=attacks)


def searched(start, target, seed, **options):
    stand_in = StandIn(start, 1 if target > start else -1, seed, **options)
    search = BalanceSearch(target, stand_in)
    search.run(lambda harder: stand_in.series)
    return stand_in, search


@pytest.mark.parametrize(("start", "target"), [(0.68, 0.3), (0.68, 0.9), (0.9999, 0.5), (0.002, 0.8)])
def test_the_search_finds_changes_whose_true_chance_is_near_the_target(start, target):
    for seed in range(10):
        stand_in, search = searched(start, target, seed)
        assert search.suggestions
        assert search.fights <= 9_500
        for each in search.suggestions:
            assert stand_in.chance(each) == pytest.approx(target, abs=0.07)


def test_it_gives_three_that_differ_with_the_smallest_first():
    _, search = searched(0.68, 0.9, seed=1)
    kinds = [frozenset(each.sentence.split()[0] for each in found) for found in search.suggestions]
    assert len(set(kinds)) == 3
    assert "useless" not in frozenset().union(*kinds)
    sizes = [sum(each.size + 0.3 for each in found) for found in search.suggestions]
    assert sizes == sorted(sizes)


def test_longer_fights_are_fewer_so_the_cost_stays_under_that_of_12_500():
    for seed in range(10):
        stand_in, search = searched(0.83, 0.3, seed, attacks_when_changed=2)
        assert search.suggestions
        assert sum(stand_in.attacks.values()) <= 12_500


def test_a_change_that_goes_too_far_does_not_hide_a_smaller_one_of_its_kind():
    """From odds of 4 to 1, a sergeant gives 30% and a boss 2%."""
    kinds = {"boss": (3.6, 5.3, 1), "sergeant": (3.8, 2.23, 1), "group": (1, 0.25, 12), "rank": (1, 0.25, 12)}
    stand_in = StandIn(0.8, -1, 1, kinds | {"threshold": (1, 0.25, 12)})
    series = [each._replace(kind="foes") if len(each.steps) == 1 else each for each in stand_in.series]
    search = BalanceSearch(0.3, stand_in)
    search.run(lambda harder: series)
    assert [each.sentence for each in search.suggestions[0]] == ["sergeant 1"]


def test_a_copy_of_a_lettered_squad_gets_the_next_letter():
    scenario = fracas.load(counts(fighter("Hero"), fighter("Squad A", "lair"), fighter("Squad B", "lair")))
    more = next(each for each in Foes(scenario, "Hero").series(harder=True) if each.kind == "number of foes")
    assert more.steps[0][0].sentence == "Add Squad C, a copy of Squad A."


def test_a_copy_is_listed_after_the_changes_that_it_shares():
    stand_in = StandIn(0.5, -1, 1, {"tougher": (3, 0.85, 1)})
    copy = Adjustment("copy", 1, copied="Ogre")
    stand_in.effects[copy] = -0.85
    search = BalanceSearch(0.15, stand_in)
    search.run(lambda harder: [Series("foes", ((copy,),)), *stand_in.series])
    assert [[each.sentence for each in found] for found in search.suggestions] == [["tougher 1", "copy"]]


def test_a_copy_starts_farther_off_with_the_other_foes():
    people = [{"name": "Hero", "at": [0, 0]}, {"name": "Orc", "at": [6, 0]}]
    scenario = fracas.load({"game": "gurps", "combatants": people})
    steps = {s.steps[0][0].sentence: s.steps[0] for s in Foes(scenario, "Hero").series(harder=True)}
    both = steps["Start the foes 5 yards farther off."] + steps["Add Orc 2, a copy of Orc."]
    assert [each["at"] for each in adjusted(scenario, both)["combatants"]] == [[0, 0], [11, 0], [11, 2]]


def test_armour_is_not_lowered_to_0_where_an_attribute_would_restore_it():
    golem = {"name": "Golem", "armour_rating": 10, "attributes": ["Armour 2"]}
    scenario = fracas.load({"game": "besm", "combatants": [{"name": "Hero"}, golem]})
    armour = next(each for each in Foes(scenario, "Hero").series(harder=False) if "Armour" in each.kind)
    assert [step[0].sentence for step in armour.steps] == ["Lower Golem's Armour rating from 10 to 5."]


def test_a_target_out_of_reach_gives_the_nearest():
    _, search = searched(0.9, 0.1, seed=1, kinds={"group": (1, 0.5, 4)})
    assert [[each.sentence for each in found] for found in search.suggestions] == [["group 4"]]


def test_an_encounter_that_fits_is_left_alone():
    result = fracas.balance(DUEL, side="Red", win="50%", fights=4000)
    assert (result.fits, result.reached, result.suggestions) == (True, True, ())
    assert result.summary.startswith("The encounter already fits: Red wins")
    assert "more fights" not in result.summary
    assert "more fights" in replace(result, margin=0.15).summary


def test_an_encounter_that_is_six_points_off_is_seldom_left_alone_by_luck():
    """One run in ten of 566 fights comes within 4 points of the target."""
    assert sum(searched(0.84, 0.9, seed)[1].fits_already for seed in range(150)) <= 5


def test_a_share_that_is_near_the_target_but_uncertain_is_said_to_be_so():
    result = fracas.balance(DUEL, side="red", win=0.25, seed=3, fights=900)
    assert "may fit already" not in result.summary
    assert "may fit already" in replace(result, wins=Fraction(28, 100)).summary


def test_a_suggestion_is_what_a_simulation_of_it_gives_whoever_works():
    result = fracas.balance(DUEL, side="red", win=0.25, seed=3, fights=900)
    assert result.suggestions
    for each in result.suggestions:
        again = fracas.simulate(each.scenario, each.fights, seed=3)
        assert (again.wins["Red"], again.margin(each.wins)) == (each.wins, each.margin)
    with ThreadPoolExecutor(2) as threads:
        shared = fracas.balance(DUEL, side="red", win="25", seed=3, fights=900, executor=threads)
    assert json.dumps(shared.to_dict()) == json.dumps(result.to_dict())


def hero_and_ogres():
    """Daggers do 2 Pain every 2 Counts, so the Hero lasts 8 Counts against one Ogre, and needs 6 for each."""
    return counts(fighter("Hero", pain_limit=8), fighter("Ogre", "lair"), fighter("Troll", "lair"))


def test_with_no_dice_it_says_how_near_it_came():
    result = fracas.balance(hero_and_ogres(), side="Hero", win=0.8)
    assert (result.wins, result.reached, result.suggestions[0].fits) == (0, False, False)
    assert result.summary.endswith("No change that was tried gives 80%: the nearest gives 100%.")


def test_a_game_with_no_changes_of_its_own_gets_the_general_ones(monkeypatch):
    monkeypatch.setattr("fracas.analysis.balance.series.adjuster_for", lambda game: Adjuster())
    (only,) = fracas.balance(hero_and_ogres(), side="Hero", win=0.99).suggestions
    assert only.changes in (("Remove Ogre.",), ("Remove Troll.",))


def test_a_foe_is_swapped_for_one_from_the_bestiary(tmp_path):
    rat = fighter("Rat", pain_limit=1)
    (tmp_path / "beasts.json").write_text(json.dumps(counts(rat)))
    duel = counts(fighter("Hero"), fighter("Ogre", pain_limit=40))
    result = fracas.balance(duel, win=0.99, bestiary=[tmp_path / "beasts.json", {"name": "Odd", "wings": 2}])
    assert result.suggestions[0].changes == ("Replace Ogre with Rat.",)
    assert result.suggestions[0].scenario["combatants"][1]["side"] == "Ogre"
    assert "Odd is left out" in result.warnings[0]


def test_a_suggested_newcomer_brings_the_warnings_of_its_sheet():
    duel = counts(fighter("Hero"), fighter("Ogre", pain_limit=40))
    rat = fighter("Rat", pain_limit=1) | {"weapons": [{"name": "sword", "properties": ["Rusty"]}]}
    (warning,) = fracas.balance(duel, win=0.99, bestiary=[rat]).warnings
    assert warning.startswith('Rat: the property "Rusty"')


def test_a_newcomer_who_is_too_weak_is_made_stronger():
    """Against an equal foe Red wins half. It cannot hurt the Golem, whatever is changed."""
    red, blue = DUEL["combatants"]
    golem = blue | {"name": "Golem", "armour_rating": 200}
    result = fracas.balance(DUEL | {"combatants": [red, golem]}, win=0.2, bestiary=[blue], fights=2000)
    (only,) = result.suggestions
    assert only.fits
    assert only.changes[0] == "Replace Golem with Blue."
    assert only.changes[1].startswith("Raise Blue's")
    assert fracas.simulate(only.scenario, only.fights).wins["Red"] == only.wins


def test_a_lone_foe_gets_all_twelve_swaps_and_none_is_one_of_the_party():
    beasts = [fighter(f"Beast {limit}", pain_limit=limit) for limit in range(1, 100)]
    duel = fracas.load(counts(fighter("Hero"), fighter("Ogre", pain_limit=100)))
    every = Foes(duel, "Hero", [fighter("Hero", pain_limit=100), *beasts]).series(harder=False)
    names = [each.steps[0][0].added["name"] for each in every if each.kind == "swap"]
    assert (len(names), names[0]) == (12, "Beast 99")


def test_a_search_with_few_fights_does_not_call_the_target_out_of_reach():
    assert fracas.balance(DUEL, win=0.01, fights=2).summary.endswith("with more fights may find one.")


@pytest.mark.parametrize("harder", [True, False])
@pytest.mark.parametrize("game", GAMES)
def test_every_change_is_legal_and_leaves_the_named_side_as_it_was(game, harder):
    scenario = fracas.example(game, "skirmish")
    everyone = scenario.opening.combatants
    bestiary = fracas.example(game).to_dict()["combatants"]
    for side in {each.side for each in everyone.values()}:
        party = {name: (each.sheet.source, each.at) for name, each in everyone.items() if each.side == side}
        every = Foes(scenario, side, bestiary).series(harder=harder)
        assert len({each.kind for each in every}) >= 4
        for series in every:
            data = adjusted(scenario, series.steps[-1])
            assert data != scenario.to_dict()
            changed = fracas.load(data).opening.combatants.values()
            assert {each.name: (each.sheet.source, each.at) for each in changed if each.side == side} == party


def test_a_rank_of_adversary_among_the_talents_is_lowered_too():
    boss = {"name": "Boss", "type": "nemesis", "talents": ["Adversary 2", "Dodge 1"]}
    scenario = fracas.load({"game": "starwars", "combatants": [{"name": "Hero"}, boss]})
    ranks = next(each for each in Foes(scenario, "Hero").series(harder=False) if each.kind == "Adversary")
    assert ranks.steps[0][0].sentence == "Lower Boss's Adversary from 2 to 1."
    assert adjusted(scenario, ranks.steps[0])["combatants"][1] == boss | {
        "talents": ["Dodge 1"],
        "adversary": 1,
    }


def test_a_stop_gives_what_was_found_so_far():
    cancel = Event()
    result = fracas.balance(
        DUEL, win=0.2, cancel=cancel, progress=lambda done, _: done > 450 and cancel.set()
    )
    assert (result.partial, result.suggestions) == (True, ())
    assert result.summary.startswith("Stopped early.")
    assert fracas.balance(DUEL, cancel=cancel).summary == "Stopped before anything was worked out."


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"win": 1}, "win: should be above 0% and below 100%"),
        ({"win": float("nan")}, "win: should be above 0%"),
        ({"side": "Bleu"}, 'Did you mean "Blue"'),
        ({"bestiary": "nowhere.json"}, "bestiary: nowhere.json"),
        ({"bestiary": 3}, "a file is named by its path"),
    ],
)
def test_bad_input_is_refused(arguments, complaint):
    with pytest.raises(fracas.InvalidInput, match=complaint):
        fracas.balance(DUEL, **arguments)


LAIR = """\
# The lair.
game = "counts"

[[combatants]]
name = "Hero"  # Played by the first player.
Pain-Limit = 13
weapons = ["dagger"]

# The guard of the door.
[[combatants]]
from = "beasts.json#Ogre"
side = "lair"
"""


@pytest.fixture
def lair(tmp_path):
    (tmp_path / "beasts.json").write_text(json.dumps(counts(fighter("Ogre", pain_limit=10))))
    (tmp_path / "lair.toml").write_text(LAIR)
    return tmp_path / "lair.toml"


def test_a_bestiary_follows_its_links_and_says_what_it_leaves_out(lair):
    lair.write_text(f'{LAIR}[[homebrew]]\nname = "Keen"\nkind = "property"\nmodifiers = {{ damage = 1 }}\n')
    (broken := lair.with_name("broken.json")).write_text("{oops")
    (rats := lair.with_name("rats.json")).write_text(json.dumps(counts(fighter("Rat"))))
    duel = fracas.load(counts(fighter("Hero"), fighter("Troll")))
    tables, (homebrew, unread) = read_bestiary(duel, [lair, broken, rats])
    assert [each["name"] for each in tables] == ["Hero", "Ogre", "Rat"]
    assert '"Keen"' in homebrew
    assert "broken.json: is not valid JSON" in unread


@pytest.mark.parametrize("name", ["harder.toml", "later/harder.toml", "harder.json"])
def test_each_suggestion_is_saved_with_its_comments_and_links(lair, name):
    result, path = fracas.balance(lair, win=0.01), lair.parent / name
    path.parent.mkdir(exist_ok=True)
    assert any("Add Ogre 2, a copy of Ogre." in each.changes for each in result.suggestions)
    for number, each in enumerate(result.suggestions, start=1):
        said = " ".join(result.write(path, number))
        assert fracas.load(path).to_dict() == each.scenario
        assert "beasts.json" not in said
        assert path.read_text().count("beasts.json#Ogre") == len(each.scenario["combatants"]) - 1
        for comment in ("# The lair.", "# Played by the first player.", "# The guard of the door."):
            assert comment in (said if name.endswith("json") else path.read_text())


def test_a_file_that_is_in_the_way_is_kept(lair):
    result = fracas.balance(lair, win=0.01)
    assert "lair.toml.bak" in result.write(lair)[-1]
    assert lair.with_name("lair.toml.bak").read_text() == LAIR
    with pytest.raises(fracas.InvalidInput, match="there is no suggestion 9"):
        result.write(lair, 9)


def test_what_a_swap_takes_out_of_the_file_is_named(lair):
    lair.write_text(LAIR.replace("13", "3"))
    result = fracas.balance(lair, win=0.99, bestiary=[fighter("Rat", pain_limit=1)])
    assert '"beasts.json#Ogre"' in result.write(lair.with_name("easier.toml"))[1]
    assert fracas.load(lair.with_name("easier.toml")).to_dict() == result.suggestions[0].scenario


@pytest.mark.parametrize("who", ["Hero", "Ogre"])
def test_a_count_game_fighter_with_no_pain_limit_is_refused_at_once(who):
    duel = counts(*(fighter(name, pain_limit=None if name == who else 6) for name in ("Hero", "Ogre")))
    with pytest.raises(fracas.InvalidInput, match=f"put {who} out.*pain_limit"):
        fracas.balance(duel)
