import json

import pytest

import fracas
from tests.service.fights.playing import GAMES, sensible_move


def all_told(encounter):
    view, log = encounter.show(), encounter.log()
    return "\n".join([str(view), str(log), log.to_markdown(), json.dumps([view.to_dict(), log.to_dict()])])


def test_a_player_sees_their_own_sides_numbers_and_no_others(yard):
    red = yard.as_player("red")
    result = red.act("attack", dice={"attack": 6})
    assert result.summary == "Red hits Blue. Blue is hurt."
    yard.act("set-harm", {"who": "Blue", "to": 38})
    yard.act("add-condition", {"who": "Blue", "condition": "pinned", "value": 29, "detail": "Health 29"})
    yard.act("note", {"text": "a trap", "secret": True})
    told = all_told(red) + json.dumps(result.to_dict())
    for secret in ("61", "17", "38", "29", "a trap", "987654321", "800"):
        assert secret in all_told(yard)
        assert secret not in told
    for known in ("0/73", "0/47", "pinned"):
        assert known in told


def test_strain_spent_on_a_dodge_is_not_told_as_an_injury():
    shooter = {"name": "Red", "weapons": ["Damage 5; Range [Long]"]}
    dodger = {"name": "Blue", "strain_threshold": 12, "talents": ["Dodge 1"]}
    first = {"initiative:Red": "2 success", "initiative:Blue": "1 success"}
    fight = fracas.new_fight({"game": "starwars", "combatants": [shooter, dodger]}, dice=first)
    fight.act("attack", dice={"attack": "1 failure"}, choices={"use:Blue:Dodge": "rank 1"})
    assert fight.as_screen().log(last=1).entries[0].summary == "Red misses Blue. Blue takes some strain."


def test_a_terminal_gives_places_in_words_and_a_card_leaves_them_to_the_map():
    pair = [{"name": "Red", "at": [0, 0]}, {"name": "Blue", "at": [-4, 1]}]
    view = fracas.new_fight({"game": "gurps", "combatants": pair}).show()
    assert "is 4 yards west and 1 yard north of the map's origin" in str(view)
    assert view.combatants["Blue"].status == ()


def test_a_shared_screen_shows_no_numbers_and_cannot_act(yard):
    yard.act("attack", dice={"attack": 6})
    screen = yard.as_screen()
    assert not any(number in all_told(screen) for number in ("73", "61", "47", "17", "900", "987654321"))
    assert screen.actions() == []
    yard.act("next")
    yard.act("attack", ask=True)
    for attempt in (lambda: screen.act("next"), screen.answer, screen.cancel, screen.undo, screen.odds):
        with pytest.raises(fracas.NotAllowed):
            attempt()


@pytest.mark.parametrize(
    "attempt",
    [
        lambda red: red.act("attack", {"Attacker": "green"}),
        lambda red: red.act("set-harm", {"who": "Red", "to": 0}),
        lambda red: red.act("attack", overrule=True),
        lambda red: red.act("attack", reroll=True),
        lambda red: red.answer(ask=False),
        lambda red: red.undo(),
        lambda red: red.redo(),
        lambda red: red.odds(),
        lambda red: red.state,
        lambda red: red.as_player("Blue"),
        lambda red: red.save_as(red.path.with_name("copy.fight")),
    ],
)
def test_what_is_not_a_players_is_refused(yard, attempt):
    before = yard.revision
    with pytest.raises(fracas.NotAllowed):
        attempt(yard.as_player("Red"))
    assert yard.revision == before


def test_a_player_acts_and_goes_on_only_in_their_own_turn(yard):
    blue = yard.as_player("Blue")
    assert [offer.id for offer in blue.actions()] == ["attack", "stamp", "use", "next"]
    with pytest.raises(fracas.IllegalAction, match="It is Red's turn"):
        blue.act("attack")
    with pytest.raises(fracas.NotAllowed):
        blue.act("next")
    yard.as_player("Red").act("next")
    assert blue.act("attack").entry.actor == "Blue"


def test_a_player_who_was_removed_sees_what_a_screen_does(yard):
    red = yard.as_player("Red")
    yard.act("remove-combatant", {"who": "Red"})
    assert all_told(red) == all_told(yard.as_screen())
    with pytest.raises(fracas.NotAllowed):
        red.act("attack")


@pytest.fixture
def duel():
    """In GURPS the target of a shot rolls a defense of its own."""
    pistol = {"name": "Pistol", "damage": "2d pi", "skill": 14, "max_range": 100}
    combatants = [
        {"name": "Ann", "at": [0, 0], "basic_speed": 7, "weapons": [pistol]},
        {"name": "Bob", "at": [2, 0], "basic_speed": 5},
    ]
    return fracas.new_fight({"game": "gurps", "combatants": combatants}, seed=1)


@pytest.mark.parametrize("result", ["18", "not a roll"])
def test_a_player_cannot_enter_a_foes_roll_nor_learn_its_dice(duel, result):
    with pytest.raises(fracas.NotAllowed, match="is not yours") as refused:
        duel.as_player("Ann").act("attack", dice={"attack": 10, "dodge": result})
    assert "d6" not in str(refused.value)


def test_a_players_action_waits_for_the_other_players_question(duel):
    ann, bob = duel.as_player("Ann"), duel.as_player("Bob")
    waiting = ann.act("attack", dice={"attack": 10}, ask=fracas.Ask(rolls=True, only=("Bob",))).waiting
    assert (waiting.question.prompt, waiting.yours) == ("Bob is to roll.", False)
    for attempt in (ann.answer, ann.cancel, bob.cancel):
        with pytest.raises(fracas.NotAllowed):
            attempt()
    assert "3d6" in bob.show().waiting.question.prompt
    assert bob.answer("1 1 2").summary.startswith("Bob dodges")


def test_a_foes_roll_entered_ahead_of_time_is_not_used(duel):
    ann = duel.as_player("Ann")
    ann.act("attack", dice={"dodge": 18}, ask=fracas.Ask(rolls=True))
    assert ann.answer(10).question.by == "Bob"


def test_a_player_may_cancel_before_any_die_is_rolled(duel):
    ann = duel.as_player("Ann")
    ann.act("attack", ask=True)
    ann.cancel()
    assert duel.show().waiting is None


def test_a_player_cannot_run_the_clock_past_one_who_has_yet_to_declare():
    fight = fracas.new_fight(fracas.example("counts"))
    with pytest.raises(fracas.NotAllowed):
        fight.as_player(fight.show().turn).act("next")


@pytest.mark.parametrize("game", GAMES)
def test_a_player_cannot_set_the_game_masters_fields(game):
    fight = fracas.new_fight(fracas.example(game), seed=1)
    player = fight.as_player(fight.show().turn)
    barred = [(offer, field) for offer in player.actions() for field in offer.model.gm_fields]
    assert barred
    for offer, field in barred:
        assert field not in offer.to_dict()["schema"]["properties"]
        with pytest.raises(fracas.NotAllowed):
            player.act(offer.id, {field.upper(): 1})


@pytest.mark.parametrize("game", GAMES)
def test_a_screen_gets_no_harm_dice_or_private_steps_in_any_game(game):
    fight = fracas.new_fight(fracas.example(game, "skirmish"), seed=2)
    for _ in range(25):
        fight.act(*sensible_move(fight.state))
    screen = fight.as_screen()
    for entry in screen.log().to_dict()["entries"]:
        assert not entry["dice"]
        assert not entry["choices"]
        assert all(step["shows"] == [] for step in entry["steps"])
        assert not any(change["harm"] for change in entry["combatants"].values())
    for each in screen.show().combatants.values():
        assert not any((each.harm, each.gauges, each.status, each.counters, each.weapons))


def test_only_one_who_may_cancel_is_offered_it(duel):
    ann = duel.as_player("Ann")
    assert ann.act("attack", ask=True).waiting.can_cancel
    assert not ann.answer(10).waiting.can_cancel
    duel.cancel()
    assert duel.act("attack", {"attacker": "Ann"}, ask=True).waiting.can_cancel
    assert not ann.show().waiting.can_cancel


@pytest.fixture
def outbreak():
    plague = 'Weapon Level 7 "Plague" (Contagious 3, Range 3)'
    combatants = [
        {"name": "Hero", "health": 900, "body": 1, "acv": 0},
        {"name": "Carrier", "acv": 30, "weapons": [plague, 'Weapon Level 9 "Surprise"']},
    ]
    return fracas.new_fight({"game": "besm", "combatants": combatants}, seed=1)


def test_a_contagion_names_the_foes_weapon_but_not_its_level(outbreak):
    outbreak.act("attack", {"attacker": "Carrier"})
    outbreak.act("add-condition", {"who": "Hero", "condition": "shaky", "detail": "-2 to hit"})
    told = all_told(outbreak.as_player("Hero"))
    assert "contagious (Weapon Level 7" in all_told(outbreak)
    assert "contagious (Plague)" in told
    assert "Level 7" not in told
    assert "shaky (-2 to hit)" in told


@pytest.mark.parametrize("weapon", [{}, {"weapon": "?"}, {"weapon": "Plague", "spray": True}])
def test_a_player_learns_nothing_by_reaching_for_a_foes_weapons(outbreak, weapon):
    with pytest.raises(fracas.NotAllowed, match="not your side's"):
        outbreak.as_player("Hero").act("attack", {"mount": "carrier", **weapon})


def test_a_player_leaves_only_their_own_rolls_to_the_seed(yard):
    red = yard.as_player("red")
    with pytest.raises(fracas.IllegalAction):
        red.roll_the_rest()
    waiting = yard.act("attack", ask=fracas.Ask(always=("Red",)))
    assert (waiting.question.kind, waiting.question.by) == ("roll", "Red")
    with pytest.raises(fracas.NotAllowed):
        yard.as_player("blue").roll_the_rest()
    result = red.roll_the_rest()
    assert result.done or result.question.kind == "decision"
