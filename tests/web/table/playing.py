"""What a person at the table does, for the tests of its pages."""

import re

from playwright.sync_api import expect

from tests.web.browsing import region, visit


def open_table(page, fight):
    return visit(page, f"/fights/{fight.path.stem}")


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def change(page, locator):
    """Press something that changes the fight, and wait until the page shows the change."""
    fight_page = page.locator("[data-revision]")
    before = fight_page.get_attribute("data-revision")
    locator.click()
    expect(fight_page).not_to_have_attribute("data-revision", before)


def caught_up(page, fight):
    expect(page.locator("[data-revision]")).to_have_attribute("data-revision", str(fight.revision))


def take(page, action="Attack"):
    """Find the Roll or Confirm button of the open action."""
    return page.get_by_role("button", name=re.compile(f"^(Roll|Confirm): {action}$"))


def choose(page, action):
    button(page, "More actions").click()
    page.get_by_role("menu").get_by_label(action, exact=True).click()
    expect(page.get_by_role("menu")).to_have_count(0)


def open_card_action(page, who, action):
    button(page, f"Change {who}").click()
    page.get_by_role("menu").get_by_text(action, exact=True).click()
    return page.get_by_role("dialog")


def confirm(page, action):
    """Submit a game master's dialog."""
    change(page, take(page.get_by_role("dialog"), action))
    expect(page.get_by_role("dialog")).to_have_count(0)


def tap(page, *faces):
    question = region(page, "Question")
    for face in faces:
        button(question, face).click()
    change(page, button(question, "Enter"))


def option(page, words):
    return region(page, "Question").get_by_role("button", name=re.compile(words, re.IGNORECASE)).first


def finish(page):
    """Leave the rest of a waiting action to the seed and the plans."""
    if region(page, "Question").count():
        change(page, button(page, "Let Fracas finish"))


def chip(page, words):
    return page.get_by_role("group", name="Options").get_by_role("button", name=words)


def headline(page):
    return region(page, "Now").get_by_role("heading")


def token(page, name):
    return region(page, "Map").get_by_role("button", name=re.compile(rf"^{re.escape(name)} \("))


def link_of(page, title):
    """Copy a link on the game master's page. That player is then asked for their own rolls and choices."""
    button(page, "Players").click()
    link = page.get_by_role("link", name=f"Open the page for {title}").get_attribute("href")
    button(page, f"Copy link for {title}").click()
    if title != "Shared screen":
        expect(page.get_by_role("listitem", name=title, exact=True).get_by_role("checkbox")).to_be_checked()
    close_dialog(page)
    return link


def close_dialog(page):
    button(page.get_by_role("dialog"), "Close").click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def fits_its_window(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def touch(page, *strokes, end="touchEnd"):
    """Real touches, which the browser may take for a scroll. A stroke is one finger's start and end."""
    session = page.context.new_cdp_session(page)
    for step in range(7):
        points = [
            {"id": finger, "x": x + (last_x - x) * step / 6, "y": y + (last_y - y) * step / 6}
            for finger, ((x, y), (last_x, last_y)) in enumerate(strokes)
        ]
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": end, "touchPoints": []})
    session.detach()


def target(page, name):
    return page.get_by_role("group", name="Targets").get_by_role("button", name=name)


def next_press(page, view):
    """The button that attacks if that can be done, or works toward it, or else goes on."""
    go_on = button(page, "Run the clock" if view.clock else "Next turn")
    if view.acted or not view.actors:
        return go_on
    expect(take(page)).to_be_visible()
    detour = page.get_by_role("button", name=re.compile(" first$"))
    if take(page).is_enabled():
        return take(page)
    if not detour.count():
        return go_on
    step = take(page, detour.locator(".block").inner_text().removesuffix(" first"))
    detour.click()
    return step if step.is_enabled() else go_on
