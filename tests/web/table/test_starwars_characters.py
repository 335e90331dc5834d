"""Star Wars characters in the browser."""

from playwright.sync_api import expect

from benchmarks.balance import party
from fracas.core.errors import IllegalAction
from fracas.store.table_settings import AskedChoices, TableSettings
from tests.games.starwars.table import blade, foe, hero, scene
from tests.web.browsing import region
from tests.web.table.playing import (
    button,
    caught_up,
    change,
    chip,
    choose,
    confirm,
    finish,
    headline,
    next_press,
    open_table,
    option,
    take,
)

MOST_STEPS = 120
IN_THE_WORKING = (
    *("True Aim: Kessa", "Deadly Accuracy: Kessa"),
    *("Rapid Reaction: Dax", "Guns Blazing: Dax", "Dodge: Dax", "Destiny: Dax spends", "Stimpack:"),
    *("Lightsaber 3 with Intellect 4", "Parry: Ilo", "Move:"),
    *("Frenzied Attack: Grrawl", "Feral Strength: Grrawl", "Wookiee Rage: Grrawl"),
)


def use(page, action):
    button(region(page, "Actions"), action).click()
    change(page, take(page, action))


def play_a_foe(fight, view):
    """It attacks the first of the party who stands, or moves toward them."""
    target = next(
        name for name, each in view.combatants.items() if each.side == "party" and not each.defeated
    )
    try:
        fight.act("attack", {"targets": [target]})
    except IllegalAction:
        fight.act("move", {"toward": target})


def wanted_action(view):
    """The action that a player would take in place of the attack."""
    if view.turn == "Dax" and view.combatants["Dax"].harm.get("wounds"):
        return "Stimpack"
    return "Force" if view.turn == "Ilo" and view.distances["Ilo"]["Squad A"] == "short" else None


def test_a_party_fights_to_the_end_with_its_own_talents(page, make_fight, real_data):
    """The foes act, and turns end, through the library. That takes half of the presses away."""
    fight = make_fight(party(str(real_data)), seed=2)
    TableSettings(choices=AskedChoices.NONE).save(fight.path)
    open_table(page, fight)
    choose(page, "Roll destiny")
    confirm(page, "Roll destiny")
    options = {"Kessa": ["Auto-fire"], "Dax": ["With Right pistol", "Destiny"]}
    unused = {"Stimpack", "Force"}
    for _ in range(MOST_STEPS):
        if (view := fight.show()).over:
            break
        if view.acted:
            fight.act("next", {})
        elif view.combatants[view.turn].side != "party":
            play_a_foe(fight, view)
        elif (action := wanted_action(view)) in unused:
            unused.remove(action)
            caught_up(page, fight)
            use(page, action)
        else:
            caught_up(page, fight)
            for words in options.pop(view.turn, ()):
                chip(page, words).click()
                expect(chip(page, words)).to_have_attribute("aria-pressed", "true")
            change(page, next_press(page, view))

    expect(headline(page)).to_contain_text("The fight is over")
    working = "\n".join(entry.report.explanation for entry in fight.log().entries)
    assert [each for each in IN_THE_WORKING if each not in working] == []


def test_a_player_dodges_and_spends_destiny_on_a_phone(page, make_fight, player):
    shooter = foe(skills={"Ranged (Heavy)": 2, "Vigilance": 5}, willpower=6)
    scenario = scene(hero(talents=["Dodge 1"], willpower=1), shooter) | {"destiny": {"light": 2, "dark": 0}}
    fight = make_fight(scenario)
    phone = player(fight, "Hero")
    change(open_table(page, fight), take(page))
    change(phone, option(phone, "Use Dodge 1, for 1 strain"))
    change(phone, option(phone, "Upgrade the difficulty"))
    caught_up(page, fight)
    finish(page)
    expect(region(phone, "Now")).to_contain_text("1 light, 1 dark")
    # Short range gives one Difficulty die. One upgrade turns it, and the other adds a second.
    assert "(yygrp)" in fight.log().entries[-1].report.explanation


def test_each_of_a_crew_acts_from_their_seat(page, make_fight):
    dice = {f"initiative:{who}": "2 success" for who in ("Captain", "Deckhand", "Mechanic")}
    dice |= {"initiative:Ace": "blank", "initiative:Wingman": "blank"}
    fight = make_fight("starwars", "crew", dice=dice)
    TableSettings(choices=AskedChoices.NONE).save(fight.path)
    open_table(page, fight)
    actions = {"Captain": "Evasive maneuvers", "Deckhand": "Attack", "Mechanic": "Boost shields"}
    while actions:
        caught_up(page, fight)
        use(page, actions.pop(fight.show().turn))
        fight.act("next", {})
    working = "\n".join(entry.report.explanation for entry in fight.log().entries)
    assert "Gunnery 2 with Agility 4" in working
    assert "Mechanics 2 with Intellect 4" in working
    expect(region(page, "Freighter")).to_contain_text("Evasive maneuvers")


def test_the_attack_comes_back_after_a_move_that_asked_a_question(page, make_fight):
    frightened = hero(blade(), skills={"Vigilance": 5}, willpower=6)
    open_table(page, make_fight(scene(frightened, foe(talents=["Fearsome 1"], willpower=0), range="short")))
    button(page, "Move first").click()
    change(page, take(page, "Move"))
    expect(region(page, "Question")).to_contain_text("frighten")
    finish(page)
    expect(take(page)).to_be_enabled()
