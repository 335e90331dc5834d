"""The grammar that every game's homebrew shares, tried on Snowballs, which hits on 4 or more on a d6."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fracas

pytestmark = pytest.mark.usefixtures("snowballs")

RED_FIRST = {"initiative:Red": 9, "initiative:Blue": 8, "initiative:Green": 7}


def knack(**parts):
    return {"name": "Trick", "kind": "knack", **parts}


def condition(name="frozen", **parts):
    return {"name": name, "kind": "condition", **parts}


def yard(*homebrew, red=("Trick",), blue=()):
    return {
        "game": "snowballs",
        "homebrew": list(homebrew),
        "combatants": [
            {"name": "Red", "side": "hill", "knacks": list(red)},
            {"name": "Blue", "warmth": 20, "knacks": list(blue)},
            {"name": "Green", "side": "hill"},
        ],
    }


def fight(*homebrew, path=None, **knacks):
    return fracas.new_fight(yard(*homebrew, **knacks), path, dice=RED_FIRST)


def chill(encounter, who):
    return encounter.show().combatants[who].harm["chill"]


def conditions(encounter, who):
    return [each.name for each in encounter.show().combatants[who].conditions]


def pass_turns(encounter, count):
    for _ in range(count):
        encounter.act("next")


@pytest.mark.parametrize(
    ("amount", "sixths"), [(1, 4), ("-1", 2), ("rank", 5), ("-1 * Rank", 1), ("3 × aim", 3)]
)
def test_an_amount_is_a_number_a_name_or_their_product(amount, sixths):
    assert fracas.odds(yard(knack(modifiers={"aim": amount}), red=["Trick 2"])).hit == Fraction(sixths, 6)


def test_each_clause_applies_only_while_its_tests_hold():
    dry = {"when": {"target_has": "not soaked"}, "modifiers": {"aim": -1}}
    encounter = fight(knack(when={"target_has": "Soaked"}, modifiers={"aim": 2}, also=[dry]))
    assert encounter.odds().hit == Fraction(2, 6)
    encounter.act("add-condition", {"who": "Blue", "condition": "soaked"})
    assert encounter.odds().hit == Fraction(5, 6)


def test_a_condition_harms_on_each_turn_that_it_lasts_and_brings_another(tmp_path):
    frozen = condition(each_turn={"chill": "rank"}, inflicts={"condition": "numb"})
    trick = knack(inflicts={"condition": "frozen", "lasts": 2, "value": 3})
    fight(trick, frozen, condition("numb", modifiers={"aim": -2}), path=tmp_path / "a.fight")
    encounter = fracas.open_fight(tmp_path / "a.fight")
    encounter.act("attack", dice={"attack": 6})
    encounter.act("next")
    assert (conditions(encounter, "Blue"), encounter.odds().hit) == (["frozen", "numb"], Fraction(1, 6))
    pass_turns(encounter, 9)
    assert (chill(encounter, "Blue"), conditions(encounter, "Blue")) == (1 + 3 + 3, [])


def test_ending_a_condition_ends_its_harm():
    encounter = fight(condition(each_turn={"chill": 2}), red=())
    encounter.act("add-condition", {"who": "Blue", "condition": "frozen"})
    pass_turns(encounter, 4)
    encounter.act("end-condition", {"who": "Blue", "condition": "frozen"})
    assert (chill(encounter, "Blue"), encounter.show().coming) == (4, ())


def test_an_option_is_offered_with_its_price_and_can_be_used_at_a_lower_rank():
    trick = knack(use="attack", any_rank=True, cost={"chill": "rank"}, modifiers={"aim": "rank"})
    encounter = fight(trick, red=["Trick 2"])
    assert encounter.odds().hit == Fraction(5, 6)
    encounter.act("attack", ask=True)
    options = encounter.show().waiting.question.options
    assert list(options.values())[:2] == ["use Trick 2, for 2 chill", "use Trick 1, for 1 chill"]
    encounter.answer("rank 1")
    assert encounter.answer(3).report.hit
    assert chill(encounter, "Red") == 1


def test_an_option_that_would_fell_its_owner_is_not_used():
    assert fracas.odds(yard(knack(use="attack", cost={"chill": 5}, modifiers={"aim": 2}))).hit == Fraction(
        1, 2
    )


@pytest.mark.parametrize(("per", "chilled"), [("round", 0), ("encounter", Fraction(1, 4))])
def test_a_reaction_can_be_used_only_so_often(per, chilled):
    scenario = yard(knack(use="reaction", per=per, modifiers={"coat": 1}), red=(), blue=["Trick"])
    assert fracas.odds(scenario, repeat=2).combatants["Blue"].mean("chill") == chilled


def test_a_trait_that_is_used_by_itself_takes_the_turn_and_reaches_allies():
    cheer = knack(
        use="action", per="encounter", inflicts={"condition": "frozen", "on": "allies"}, harm={"chill": -2}
    )
    encounter = fight(cheer, condition())
    encounter.act("set-harm", {"who": "Green", "to": 3})
    encounter.act("use", {"trait": "trick"})
    assert (chill(encounter, "Green"), conditions(encounter, "Green")) == (1, ["frozen"])
    with pytest.raises(fracas.IllegalAction, match="one action"):
        encounter.act("attack")
    pass_turns(encounter, 3)
    with pytest.raises(fracas.IllegalAction, match="only once in each encounter"):
        encounter.act("use", {"trait": "Trick"})


def test_the_game_master_makes_a_condition_in_mid_fight_and_can_undo_it():
    encounter = fight(red=())
    inspired = {"name": "inspired", "modifiers": {"aim": 1}}
    report = encounter.act("add-homebrew", {"homebrew": inspired, "who": "Red", "lasts": 1}).report
    assert "inspired: It adds 1 aim." in report.explanation
    pass_turns(encounter, 3)
    assert encounter.odds().hit == Fraction(4, 6)
    pass_turns(encounter, 3)
    assert encounter.odds().hit == Fraction(3, 6)


def test_replacing_a_built_in_trait_is_a_house_rule_of_that_scenario_alone():
    replaced = fracas.odds(yard(condition("Soaked", modifiers={"aim": -1}), red=()))
    assert replaced.house_rules == ("House rule: homebrew takes the place of the game's own soaked.",)
    assert fracas.odds(yard(red=())).house_rules == ()


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (
            [knack(modifiers={"aym": 1})],
            'homebrew: "Trick": modifiers: unknown key "aym". Did you mean "aim"?',
        ),
        ([knack(modifiers={"aim": "2 * rnak"})], 'modifiers: aim: unknown name "rnak". Did you mean "rank"?'),
        ([knack(modifiers={"aim": "rank + 1"})], "is not an amount"),
        ([knack(modifiers={"aim": 1.5})], "is not an amount"),
        ([knack(modifiers={"aim": 10**6})], "over the limit"),
        ([knack(inflicts={"condition": "soakd"})], 'Did you mean "soaked"?'),
        ([knack(kind="nack")], 'Did you mean "knack"?'),
        (
            [knack(cost={"chill": 1}, modifiers={"aim": 1})],
            "cost: is only for a trait that its owner chooses",
        ),
        ([knack(each_turn={"chill": 1})], "each_turn: is only for a condition"),
        ([knack(when={"target_has": "soaked"})], "when: has nothing to apply"),
        ([knack(use="action", modifiers={"aim": 1})], "Put them in a condition"),
        ([knack(), knack(name="trick")], "two entries have this name"),
        ([knack(name=f"Trick {chr(1000 + n)}") for n in range(501)], "homebrew entries"),
        (
            [condition("a", inflicts={"condition": "b"}), condition("b", inflicts={"condition": "a"})],
            "in a circle: a, which brings b, which brings a",
        ),
    ],
)
def test_a_mistake_names_the_entry_the_key_and_the_fix(rows, message):
    with pytest.raises(fracas.InvalidInput) as refusal:
        fracas.load(yard(*rows, red=()))
    assert message in str(refusal.value)


WORDS = st.sampled_from(
    ["rank", "-rank", "aim", "soaked", "not Trick", "Trick", "round", "action", "owner", ""]
)
KEYS = st.sampled_from(
    ["aim", "coat", "chill", "condition", "lasts", "on", "target_has", "when", "modifiers"]
)
VALUES = st.recursive(
    st.one_of(WORDS, st.integers(-2, 3), st.booleans(), st.none(), st.text(max_size=4), st.floats()),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=4,
)
PARTS = ("when", "modifiers", "also", "inflicts", "use", "cost", "per", "times", "each_turn", "harm", "name")


def test_the_reader_takes_or_refuses_anything():
    @settings(max_examples=300, derandomize=True, deadline=None, database=None)
    @given(
        st.sampled_from(["knack", "condition"]), st.dictionaries(st.sampled_from(PARTS), VALUES, max_size=3)
    )
    def read(kind, parts):
        try:
            hit = fracas.odds(
                yard(knack(kind=kind, **parts), red=["Trick"] * (kind == "knack")), repeat=2
            ).hit
        except fracas.FracasError as error:
            assert error.cause  # noqa: PT017 (either answer will do)
        else:
            assert 0 <= hit <= 1

    read()


def test_a_use_at_a_lower_rank_leaves_as_many_uses():
    trick = knack(use="action", harm={"chill": "rank"}, any_rank=True, per="encounter", times="rank")
    game = fight(trick, red=["Trick 2"])
    for _ in range(2):
        game.act("use", {"trait": "Trick", "rank": 1})
        pass_turns(game, 3)
    assert chill(game, "Red") == 2
    with pytest.raises(fracas.IllegalAction, match="only twice"):
        game.act("use", {"trait": "Trick", "rank": 1})


def _starter(game, *homebrew):
    return fracas.new_fight(fracas.example(game).to_dict() | {"homebrew": list(homebrew)}, seed=1)


def _harm_by_turn(encounter, who, track, count):
    """Its harm after each of the next few changes to it."""
    totals = [0]
    for _ in range(20):
        encounter.act("next")
        if (total := encounter.state.combatants[who].harm[track]) != totals[-1]:
            totals.append(total)
    return totals[1 : count + 1]


TRACKS = {"besm": "health", "counts": "pain", "gurps": "fp", "starwars": "wounds"}


@pytest.mark.parametrize(("game", "track"), TRACKS.items())
@pytest.mark.parametrize("order", [1, -1])
def test_a_short_strong_condition_counts_beside_a_long_weak_one(game, track, order):
    encounter = _starter(game, condition("cursed", each_turn={track: "rank"}))
    who = encounter.show().turn
    for value, lasts in [(1, 3), (2, 1)][::order]:
        encounter.act("add-condition", {"who": who, "condition": "cursed", "value": value, "lasts": lasts})
    assert _harm_by_turn(encounter, who, track, 4) == [2, 3, 4]


@pytest.mark.parametrize(("game", "track"), TRACKS.items())
def test_a_reminder_that_is_given_a_meaning_starts_to_do_harm(game, track):
    encounter = _starter(game)
    who = encounter.show().turn
    encounter.act("add-condition", {"who": who, "condition": "cursed", "lasts": 2})
    encounter.act("add-homebrew", {"homebrew": {"name": "cursed", "each_turn": {track: 1}}})
    assert _harm_by_turn(encounter, who, track, 3) == [1, 2]
