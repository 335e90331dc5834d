"""Every result says what it did not count."""

import json
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

import fracas
from fracas.formats.scenario_file import to_toml

WHISPER = {
    "name": "Whisper",
    "kind": "talent",
    "modifiers": {"boost": 1},
    "not_applied": "It also hides her.",
}
PISTOL = "Pistol (Ranged [Light]; Damage 6; Critical 3; Range [Medium]; Pierce 1)"
SCENARIO = {
    "game": "starwars",
    "homebrew": [WHISPER],
    "combatants": [
        {
            "name": "Spy",
            "talents": ["Whisper", "Moon Dance 2"],
            "descriptions": {"moon dance": "She spins out of reach."},
            "weapons": [PISTOL],
        },
        {
            "name": "Guard",
            "talents": ["Iron Gut"],
            "assumptions": ["Its shield is left out."],
            "weapons": [PISTOL],
        },
    ],
    "attack": {"range": "short"},
}
NOT_APPLIED = {
    ("Spy", "Whisper", "partial"),
    ("Spy", "Moon Dance 2", "reminder"),
    ("Guard", "Iron Gut", "reminder"),
    ("Guard", "Its shield is left out.", "reminder"),
}
STOP_AT_ONCE = Event()
STOP_AT_ONCE.set()
QUESTIONS = {
    "attack": lambda scenario, thread: fracas.attack(scenario, seed=1),
    "odds": lambda scenario, thread: fracas.odds(scenario),
    "simulate": lambda scenario, thread: fracas.simulate(scenario, 5, executor=thread),
    "replay": lambda scenario, thread: fracas.replay(scenario),
    "compare": lambda scenario, thread: fracas.compare(scenario, [PISTOL], executor=thread),
    "design": lambda scenario, thread: fracas.design(scenario, executor=thread, cancel=STOP_AT_ONCE),
    "fight odds": lambda scenario, thread: fracas.new_fight(scenario).odds(),
}


def entries(listed):
    return {(each["who"], each["trait"], each["status"]) for each in listed}


def test_check_lists_every_trait_with_its_status(run, tmp_path):
    (tmp_path / "spy.toml").write_text(to_toml(SCENARIO))
    result = json.loads(run("check", "spy.toml", "--json").stdout)
    found = entries(result["traits"])
    assert {(who, status) for who, trait, status in found - NOT_APPLIED if "Pierce 1" in trait} == {
        ("Spy", "applied"),
        ("Guard", "applied"),
    }
    assert found >= NOT_APPLIED
    shown = run("check", "spy.toml").stdout
    assert "She spins out of reach." in shown
    assert "Not applied: It also hides her." in shown
    assert "For the list: fracas check spy.toml" in run("odds", "spy.toml", "--exact").stdout
    assert "Not counted" in run("simulate", "spy.toml", "--fights", 2, "--csv", "-").stderr
    run("odds", "spy.toml", "--plot", "odds.svg")
    assert "Not counted" in (tmp_path / "odds.svg").read_text()


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_result_says_what_it_did_not_count_and_shows_a_house_rule(question):
    blunt = {"name": "Pierce", "kind": "quality", "modifiers": {"damage": "rank"}}
    with ThreadPoolExecutor(1) as thread:
        result = QUESTIONS[question](SCENARIO | {"homebrew": [WHISPER, blunt]}, thread)
    assert entries(result.to_dict()["not_applied"]) == NOT_APPLIED
    assert str(result).splitlines()[1].startswith("Not counted: 3 traits of ")
    (house_rule,) = result.to_dict()["house_rules"]
    assert "Pierce" in house_rule
    assert house_rule in str(result)


def test_a_result_that_counted_everything_says_nothing():
    result = fracas.odds(
        {"game": "starwars", "combatants": [{"name": "A", "weapons": [PISTOL]}, {"name": "B"}]}
    )
    assert result.to_dict()["not_applied"] == []
    assert "Not counted" not in str(result)


def test_a_condition_that_is_applied_in_part_is_listed_with_whoever_inflicts_it():
    homebrew = [
        {"name": "Whisper", "kind": "talent", "inflicts": {"condition": "marked"}},
        {"name": "marked", "kind": "condition", "inflicts": {"condition": "dizzy"}},
        {"name": "dizzy", "kind": "condition", "modifiers": {"setback": 1}, "not_applied": "It cannot run."},
    ]
    listed = entries(fracas.odds(SCENARIO | {"homebrew": homebrew}).to_dict()["not_applied"])
    assert listed - NOT_APPLIED == {("Spy", "dizzy", "partial")}


def test_a_player_sees_only_the_reminders_of_their_own_side():
    fight = fracas.new_fight(SCENARIO, seed=1)
    assert entries(fight.show().to_dict()["not_applied"]) == NOT_APPLIED
    assert "She spins out of reach." in str(fight.as_player("Spy").show())
    for viewer in (fight.as_player("Guard"), fight.as_screen()):
        seen = json.dumps([viewer.show().to_dict(), [each.to_dict() for each in viewer.actions()]])
        assert not [secret for secret in ("Moon", "spins", "Whisper") if secret in seen + str(viewer.show())]


def test_one_who_cannot_attack_is_named_with_the_cause():
    scenario = fracas.example("gurps").to_dict()
    scenario["combatants"].append({"name": "Clerk", "at": [9, 9]})
    assert "Clerk cannot attack: it has no weapon." in fracas.check(scenario).warnings
    with ThreadPoolExecutor(1) as thread:
        result = fracas.simulate(scenario, 3, limit=3, executor=thread)
    assert {"who": "Clerk", "cause": "it has no weapon."} in result.to_dict()["idle"]
    assert "Clerk never attacked: it has no weapon." in str(result).split("\n\n")[0]


def test_one_whose_tactic_does_nothing_is_named():
    with ThreadPoolExecutor(1) as thread:
        result = fracas.simulate(SCENARIO, 10, tactics={"Guard": lambda turn: None}, executor=thread)
    assert result.idle == {"Guard": "its tactic chose no attack that it could make in time."}


def test_homebrew_reaches_a_weapon_an_import_and_a_comparison(run, tmp_path):
    jagged = {"name": "Jagged", "kind": "quality", "modifiers": {"damage": "rank"}}
    (tmp_path / "rules.toml").write_text(to_toml({"game": "starwars", "homebrew": [jagged]}))
    (tmp_path / "shop.csv").write_text(
        "name,skill,damage,critical,range,qualities\n"
        "Saw,Ranged (Light),4,3,Medium,Jagged 2\nPlain,Ranged (Light),6,3,Medium,\n"
    )
    combatants = [{"name": "A", "weapons": [{"from": "shop.csv#Saw"}]}, {"name": "B"}]
    scenario = {"game": "starwars", "homebrew": [{"from": "rules.toml"}], "combatants": combatants}
    (tmp_path / "shop.toml").write_text(to_toml(scenario))

    def result(*arguments):
        done = run(*arguments, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    card = result("weapon", "starwars", "Damage 4; Jagged 2", "--homebrew", "rules.toml")
    assert [(each["name"], each["rank"]) for each in card["traits"]] == [("Jagged", 2)]
    assert result("import", "shop.csv", "--homebrew", "rules.toml")["warnings"] == []
    saw, plain = result("compare", "shop.toml", "--catalogue", "shop.csv", "--workers", 1)["ranking"]
    assert saw["mean_harm"] == plain["mean_harm"]
    swept = result("compare", "shop.toml", "--sweep", "weapon.jagged=0,2", "--workers", 1)["ranking"]
    assert swept[0]["mean_harm"] < swept[1]["mean_harm"] == plain["mean_harm"]


@pytest.mark.parametrize("ask", [fracas.odds, lambda scenario: fracas.new_fight(scenario, seed=1).show()])
def test_a_repr_holds_no_control_character(ask):
    combatants = [{"name": f"{name}\x1b[2J", "weapons": [PISTOL]} for name in "AB"]
    assert "\ufffd[2J" in repr(ask({"game": "starwars", "combatants": combatants}))


def test_a_vehicle_with_a_crew_is_not_named_as_idle():
    scenario = fracas.example("starwars", "crew")
    assert fracas.check(scenario).warnings == ()
    with ThreadPoolExecutor(1) as thread:
        assert "Freighter" not in fracas.simulate(scenario, 3, executor=thread).idle
