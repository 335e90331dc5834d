"""What a person at the table does, for the tests of its pages."""

import re

from playwright.sync_api import expect

from fracas import new_fight
from fracas.service.scenarios import example
from tests.web.browsing import connected, visit


def lay(server, name, scenario, **options):
    """Put a fight on the server's shelf, as the command line would, and give it."""
    scenario = example(*scenario) if isinstance(scenario, tuple) else scenario
    return new_fight(scenario, server.folder / f"{name}.fight", **{"seed": 1, **options})


def sit(page, fight):
    return visit(page, f"/fights/{fight.path.stem}")


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def revision(page):
    return int(page.locator("[data-revision]").get_attribute("data-revision"))


def press(page, locator):
    """Press something that changes the fight, and wait until the page shows the change."""
    before = revision(page)
    locator.click()
    expect(page.locator("[data-revision]")).not_to_have_attribute("data-revision", str(before))


def caught_up(page, fight):
    expect(page.locator("[data-revision]")).to_have_attribute("data-revision", str(fight.revision))


def take(page, action="Attack"):
    """The button that takes the action in hand, with or without dice."""
    return page.get_by_role("button", name=re.compile(f"^(Roll|Confirm): {action}$"))


def choose(page, action):
    button(page, "More actions").click()
    page.get_by_role("menu").get_by_label(action, exact=True).click()


def tap(page, *faces):
    question = region(page, "Question")
    for face in faces:
        button(question, face).click()
    press(page, button(question, "Enter"))


def finish(page):
    """Leave the rest of a waiting action to the seed and the plans."""
    if region(page, "Question").count():
        press(page, button(page, "Let Fracas finish"))


def link_of(page, title):
    """From the game master's page."""
    button(page, "Players").click()
    link = page.get_by_role("link", name=f"Open the page for {title}").get_attribute("href")
    close_dialog(page)
    return link


def close_dialog(page):
    button(page.get_by_role("dialog"), "Close").click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def arrived_at_a_fight(page):
    page.wait_for_url(re.compile("/fights/.+"))
    connected(page)
