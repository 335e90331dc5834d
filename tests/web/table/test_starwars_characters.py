"""Star Wars characters in the browser."""

import tomllib
from pathlib import Path

from playwright.sync_api import expect

from tests.web.table.playing import (
    caught_up,
    change,
    chip,
    finish,
    headline,
    next_press,
    open_table,
)

PARTY = Path(__file__).parents[3] / "benchmarks" / "starwars-party.toml"
MOST_PRESSES = 60
RIFLE = "Rifle (Ranged [Heavy]; Damage 5; Critical 3; Range [Long])"
SQUAD = {"type": "minion", "count": 10, "soak": 5, "skills": ["Ranged (Heavy)"], "weapons": [RIFLE]}


def party_against_troopers():
    """One large squad lasts until each character has acted, and keeps the test short."""
    scenario = tomllib.loads(PARTY.read_text(encoding="utf-8"))
    typed = [each for each in scenario["combatants"] if each["side"] == "party"]
    squad = SQUAD | {"name": "Squad", "side": "empire", "agility": 3, "wound_threshold": 7}
    return scenario | {
        "combatants": [*typed, squad],
        "destiny": {"light": 2, "dark": 1},
        "attack": {"range": "short"},
    }


def test_a_party_fights_to_the_end_with_its_own_talents(page, make_fight):
    fight = make_fight(party_against_troopers(), seed=1)
    open_table(page, fight)
    expect(page.get_by_text("Destiny").first).to_be_visible()
    options = {"Kessa": "Auto-fire", "Dax": "With Right pistol"}
    for _ in range(MOST_PRESSES):
        finish(page)
        if (view := fight.show()).over:
            break
        caught_up(page, fight)
        if not view.acted and (option := options.pop(view.actors[0], None)):
            chip(page, option).click()
            expect(chip(page, option)).to_have_attribute("aria-pressed", "true")
        change(page, next_press(page, view))

    expect(headline(page)).to_contain_text("The fight is over")
    working = "\n".join(entry.report.explanation for entry in fight.log().entries)
    for talent in ("Rapid Reaction", "True Aim", "Deadly Accuracy", "Guns Blazing", "Frenzied Attack"):
        assert talent in working
    assert "Lightsaber 3 with Intellect 4" in working
