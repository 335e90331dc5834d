"""House-rules files, tried on Snowballs, which hits on 4 or more on a d6."""

import json
from fractions import Fraction

import pytest

import fracas
from fracas.formats.scenario_file import parse_upload, scenario_from_data, to_toml

pytestmark = pytest.mark.usefixtures("snowballs")


def trick(aim, name="Trick"):
    return {"name": name, "kind": "knack", "modifiers": {"aim": aim}}


def yard(*homebrew):
    children = [{"name": "Red", "knacks": ["Trick"]}, {"name": "Blue"}]
    return {"game": "snowballs", "homebrew": list(homebrew), "combatants": children}


@pytest.fixture
def write(tmp_path):
    def write(name, *homebrew, **more):
        path, data = tmp_path / name, {**more, "homebrew": list(homebrew)}
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(data) if name.endswith(".json") else to_toml(data))
        return path

    return write


@pytest.fixture
def scenario(write):
    return lambda *homebrew: write("yard.toml", *homebrew, game="snowballs", combatants=yard()["combatants"])


@pytest.mark.parametrize("name", ["rules.toml", "rules.json"])
def test_a_scenario_takes_a_files_homebrew_and_then_needs_no_file(write, scenario, name):
    rules = write(name, trick(1), game="snowballs")
    loaded = fracas.load(scenario({"from": name}))
    rules.unlink()
    assert fracas.odds(loaded.to_dict()).hit == Fraction(4, 6)


def test_a_file_takes_from_another_beside_it_and_each_entry_counts_once(write, scenario):
    write("group/base.toml", trick(2))
    write("group/one.toml", {"from": "base.toml"})
    write("group/two.toml", {"from": "./base.toml"}, trick(0, "Other"))
    loaded = fracas.load(scenario({"from": "group/one.toml"}, {"from": "group\\two.toml"}))
    assert [row["name"] for row in loaded.to_dict()["homebrew"]] == ["Trick", "Other"]
    assert fracas.odds(loaded).hit == Fraction(5, 6)


@pytest.mark.parametrize("order", [1, -1])
def test_a_scenarios_own_entry_wins_wherever_it_stands(write, scenario, order):
    write("rules.toml", trick(1))
    assert fracas.odds(scenario(*[{"from": "rules.toml"}, trick(-1, "trick")][::order])).hit == Fraction(2, 6)


def test_two_files_that_disagree_are_refused_until_the_scenario_decides(write, scenario):
    write("a.toml", trick(1))
    write("b.toml", trick(2))
    both = [{"from": "a.toml"}, {"from": "b.toml"}]
    with pytest.raises(
        fracas.AmbiguousInput, match=r'"Trick": is defined in two ways, in .*a.toml and .*b.toml'
    ):
        fracas.load(scenario(*both))
    assert fracas.odds(scenario(*both, trick(3))).hit == 1


@pytest.mark.parametrize(
    ("rows", "more", "message"),
    [
        (
            [trick(1) | {"modifiers": {"aiim": 1}}],
            {},
            r'rules.toml: "Trick": modifiers: .*Did you mean "aim"',
        ),
        ([trick(1), {"kind": "knack"}], {}, "rules.toml: entry 2: name: is missing"),
        (
            [{"from": "yard.toml"}],
            {},
            "circle: yard.toml, which takes from rules.toml, which takes from yard",
        ),
        ([{"from": "gone.toml"}], {}, "rules.toml: gone.toml: there is no such file"),
        ([{"from": 3}], {}, "rules.toml: entry 1: from: should be the name of a file"),
        ([{"from": "x.toml", "name": "Trick"}], {}, "stands alone"),
        ([trick(1)], {"game": "gurps"}, "rules.toml: is for GURPS"),
        ([trick(1)], {"rules": {"a": 1}}, 'rules.toml: unknown key "rules"'),
        ([], {}, r"rules.toml: holds no \[\[homebrew]]"),
        ([trick(1, f"Trick {n}x") for n in range(501)], {}, "rules.toml: over the limit on homebrew entries"),
    ],
)
def test_a_mistake_names_the_file_and_the_entry(write, scenario, rows, more, message):
    write("rules.toml", *rows, **more)
    with pytest.raises(fracas.InvalidInput, match=message):
        fracas.load(scenario({"from": "rules.toml"}))


def test_a_long_chain_of_files_is_refused(write, scenario):
    for number in range(60):
        write(f"{number}.toml", {"from": f"{number + 1}.toml"})
    with pytest.raises(fracas.LimitExceeded, match="house-rules files"):
        fracas.load(scenario({"from": "0.toml"}))


def test_nothing_that_was_sent_opens_a_file(write):
    sent = yard({"From": str(write("rules.toml", trick(1)))})
    with pytest.raises(fracas.InvalidInput, match="no file is opened"):
        scenario_from_data(sent)
    with pytest.raises(fracas.InvalidInput, match="was not uploaded"):
        parse_upload("yard.json", json.dumps(sent).encode())
    beside = {"rules.toml": to_toml({"homebrew": [trick(2)]}).encode()}
    assert parse_upload("yard.json", json.dumps(sent).encode(), beside)["homebrew"] == [trick(2)]


def test_a_saved_fight_and_its_survivors_keep_their_homebrew(write, scenario, tmp_path):
    rules = write("rules.toml", trick(1))
    fracas.new_fight(scenario({"from": "rules.toml"}), tmp_path / "one.fight")
    rules.unlink()
    red = {"attacker": "Red"}
    assert fracas.open_fight(tmp_path / "one.fight").odds("attack", red).hit == Fraction(4, 6)

    for foes in (["Green"], ["Green", "Black"]):
        following = {"game": "snowballs", "combatants": [{"name": name} for name in foes]}
        second = fracas.new_fight(following, survivors=tmp_path / "one.fight")
        assert second.odds("attack", red).hit == Fraction(4, 6)
    assert second.warnings == ("The survivors bring the last fight's homebrew: Trick.",)

    third = fracas.new_fight(following | {"homebrew": [trick(2)]}, survivors=second)
    assert third.odds("attack", red).hit == Fraction(5, 6)
    assert third.warnings == ("This scenario's homebrew takes the place of the last fight's Trick.",)


def test_rules_lists_a_files_homebrew_and_a_games_vocabulary(write, scenario, run):
    write("rules.toml", trick(1), {"name": "Soaked", "kind": "condition", "modifiers": {"aim": -1}})
    listed = json.loads(run("rules", scenario({"from": "rules.toml"}), "--json").stdout)
    assert [(each["name"], each["replaces"]) for each in listed["traits"] + listed["conditions"]] == [
        ("Trick", False),
        ("soaked", True),
    ]
    assert "no game is named" in run("rules", "rules.toml").stderr
    assert "house rule" in run("rules", "snowballs", "soaked", "--homebrew", "rules.toml").stdout
    assert "Slush will drip" in run("rules", "snowballs", "soaked").stdout
    assert "Chill kept off its owner" in run("rules", "snowballs", "--vocabulary").stdout


def test_the_schema_describes_homebrew(run):
    schema = json.loads(run("new", "snowballs", "--schema").stdout)
    assert {"from", "name", "modifiers"} <= schema["$defs"]["Homebrew"]["properties"].keys()
    assert schema["$defs"]["Modifiers"]["properties"].keys() == {"aim", "coat"}


def test_a_next_fight_that_lists_only_a_foe_says_what_homebrew_came_along():
    first = fracas.new_fight(fracas.example("counts"))
    first.act("add-homebrew", {"homebrew": {"name": "cursed", "modifiers": {"offense": -1}}})
    second = fracas.new_fight({"game": "counts", "combatants": [{"name": "Wolf"}]}, survivors=first)
    assert second.warnings.count("The survivors bring the last fight's homebrew: cursed.") == 1
