"""Forms for one attack, and odds that follow every change."""

import re
from contextlib import suppress
from functools import partial
from typing import Any

from nicegui import ui

from fracas.core import limits
from fracas.core.combatant import Point
from fracas.core.display import Listing
from fracas.core.errors import FracasError, InvalidInput
from fracas.core.spec import Data
from fracas.service.pages.draft_odds import REPEATS, DraftOdds, draft_odds, rolled_once
from fracas.service.pages.drafts import Draft
from fracas.service.pages.library import COMBATANT, LibraryItem
from fracas.service.pages.odds_view import OddsView
from fracas.web.address import pack, unpack
from fracas.web.forms.control import Control
from fracas.web.forms.form import Form
from fracas.web.long_work import while_page_is_open
from fracas.web.messages import worded
from fracas.web.not_applied import not_applied_line
from fracas.web.odds_panel import OddsPanel, amount_text
from fracas.web.pages.settings_cards import HomebrewCard, settings_card
from fracas.web.parts import (
    box,
    button,
    card,
    dialog,
    figures_line,
    heading_case,
    labelled,
    listing,
    mistakes_shown,
    notice,
    text,
    titled_card,
)
from fracas.web.picker import pick, pick_weapon
from fracas.web.refresher import Refresher
from fracas.web.setup_map import SetupMap
from fracas.web.setup_page import PageContext, usual_attack_fields
from fracas.web.sheet_form import SheetForm
from fracas.web.steps import steps_list
from fracas.web.weapon_editor import WeaponEditor

_MOST_CHANGES = 30


class OddsPage:
    def __init__(self, context: PageContext) -> None:
        self._context = context
        self._draft = context.draft
        if not self._draft.combatants:
            raise InvalidInput("this setup has nobody in it yet.")
        self._name_the_defaults()
        self._repeat: Any = _turns(context.options.get("turns", ""))
        """As it is typed. The odds say so if it is no whole number."""
        self._pinned_repeat = _turns(context.options.get("pinned_turns", ""))
        self._pinned_odds: OddsView | None = None
        self._refresher = Refresher(self._answer)
        context.heading("Odds", "Change anything, and the odds follow.")
        self._pinned = self._pinned_setup()
        with box("split"):
            with box():
                self._attack_card = card("The attack")
                self._map = SetupMap(self._draft, self._changed, self._aim)
                self._people = box()
                HomebrewCard(context, self._redraw)
                settings_card(context, self._changed)
            self._answer_card()
        self._phone_summary = text("", "phone-summary", "a").props('href="#answer"')
        self._draw_attack()
        self._draw_people()
        self._changed()

    def _name_the_defaults(self) -> None:
        """An encounter may name no attacker or target, and the form must show whose odds these are."""
        attack = self._draft.attack
        if "attacker" not in attack or not attack.keys() & set(self._draft.game.attack.aiming_fields):
            with suppress(FracasError):  # The odds say what is wrong with the setup.
                self._draft.attack = Draft.of(self._draft.scenario()).attack

    def _pinned_setup(self) -> Draft | None:
        if "pinned" not in self._context.options:
            return None
        try:
            return unpack(self._context.options["pinned"])
        except FracasError as error:
            notice(f"The pinned setup cannot be opened: {worded(error)}", "warn")
            self._context.set_options(pinned=None, pinned_turns=None)
            return None

    # The forms

    def _draw_attack(self) -> None:
        draft = self._draft
        with self._attack_card.clear():
            text("The attack", tag="h2")
            first = usual_attack_fields(draft.game)
            self._attack = Form(
                draft.game.attack,
                draft.attack,
                self._attack_changed,
                first=first,
                names=draft.choices,
                choices=draft.attack_choices,
                in_hand=draft.in_hand,
            )

    def _draw_people(self) -> None:
        draft = self._draft
        self._drawn_for = self._participants()
        self._sheets: list[SheetForm] = []
        with self._people.clear():
            self._sheet_card("Attacker", draft.attacker)
            with titled_card("Weapon") as actions:
                WeaponEditor(draft.game, draft.weapon or "", self._weapon_changed)
            with actions:
                choose = partial(pick_weapon, self._context.library, draft.game, self._choose_weapon)
                button("Choose", choose, icon="search", kind="quiet")
                button(
                    "Build",
                    lambda: ui.navigate.to(self._context.address("/weapon")),
                    icon="construction",
                    kind="quiet",
                )
            if draft.target is not None and draft.target != draft.attacker:
                self._sheet_card("Target", draft.target)

    def _sheet_card(self, title: str, index: int) -> None:
        with titled_card(title) as actions:
            self._sheets.append(SheetForm(self._draft, index, self._sync_attack))
        with actions:
            choose = partial(
                pick, self._context.library, self._draft.game.id, COMBATANT, partial(self._replace, index)
            )
            button("Choose", choose, icon="search", kind="quiet")

    def _participants(self) -> tuple[object, ...]:
        return self._draft.attacker, self._draft.target, self._draft.attack.get("weapon")

    # Changes

    def _attack_changed(self, values: dict[str, Any]) -> None:
        if values.get("attacker") != self._draft.attack.get("attacker"):
            self._draft.set_attacker(values.get("attacker"))
            self._attack.update(dict.fromkeys(values) | self._draft.attack)
        else:
            self._draft.attack = values
        if self._participants() != self._drawn_for:
            self._draw_people()
        self._changed()

    def _weapon_changed(self, weapon: str | Data) -> None:
        self._draft.set_weapon(weapon)
        self._sync_attack()

    def _sync_attack(self) -> None:
        """The forms follow a combatant or a weapon that is renamed."""
        self._drawn_for = self._participants()
        if self._attack.values != self._draft.attack:
            self._attack.update(dict.fromkeys(self._attack.values) | self._draft.attack)
        self._attack.refresh_names()
        for sheet in self._sheets:
            sheet.refresh()
        self._changed()

    def _choose_weapon(self, weapon: str | Data) -> None:
        self._draft.choose_weapon(weapon)
        self._redraw()

    def _replace(self, index: int, item: LibraryItem) -> None:
        self._draft.replace(index, item.entry)
        self._redraw()

    def _aim(self, field: str, point: Point) -> None:
        self._draft.apply_design({"attack": {field: point}})
        self._redraw()

    def _redraw(self) -> None:
        self._draw_attack()
        self._draw_people()
        self._changed()

    def _repeat_changed(self, turns: float | None) -> None:
        self._repeat = 1 if turns is None else turns
        self._context.set_options(turns=self._repeat != 1 and self._repeat)
        self._changed()

    def _changed(self) -> None:
        self._context.update_address()
        self._refresher.request()

    # The answer

    def _answer_card(self) -> None:
        with box("stack stays-in-view ungrouped-on-phone"):
            with labelled(box("card first-on-phone", "section"), "The odds").props("id=answer") as answer:
                with box("cluster bottom answer-tools"):
                    most = limits.REPEATS.most
                    Control("number", REPEATS, self._repeat, self._repeat_changed, least=1, most=most)
                    self._pin = button("Pin to compare", self._toggle_pin, icon="push_pin")
                    button("Roll it", self._roll, icon="casino")
                self._comparison = box()
            details = box("card", "section").props('aria-label="The details"')
            with answer:
                self._panel = OddsPanel(details)

    async def _answer(self) -> None:
        workers, draft = self._context.host.workers, self._draft.copy()
        self._panel.wait()
        try:
            if (pinned := self._pinned) and not self._pinned_odds:
                odds = (await workers.run(draft_odds, pinned.to_dict(), self._pinned_repeat)).odds
                self._pinned_odds = odds if pinned is self._pinned else None
            found = await workers.run(draft_odds, draft.to_dict(), self._repeat)
        except FracasError as error:  # The worker died, or ran out of time.
            found = DraftOdds(mistake=error)
        if not self._refresher.outdated:
            self._show(found, draft)

    def _show(self, found: DraftOdds, draft: Draft) -> None:
        if found.odds:
            self._panel.show(found.odds, self._pinned_odds)
            headline = found.odds.headline.items()
            self._phone_summary.text = figures_line({label: amount_text(each) for label, each in headline})
        elif found.mistake:
            self._phone_summary.text = heading_case(worded(found.mistake))
            self._panel.refuse(self._phone_summary.text)
        self._map.show(found.map_view)
        # Each other form marks its own mistakes, and the attack is read only once those are fixed.
        self._attack.mark(found.mistake if draft.sheets_are_valid else None, within="attack")
        self._pin.text = "Unpin" if self._pinned else "Pin to compare"
        with self._comparison.clear():
            if self._pinned:
                self._compare(draft, self._pinned)

    def _compare(self, draft: Draft, pinned: Draft) -> None:
        changes = list(draft.changes_since(pinned))
        if self._repeat != self._pinned_repeat:
            changes.append((REPEATS, str(self._pinned_repeat), str(self._repeat)))
        with box("pinned stack tight"):
            if self._pinned_odds:
                text(f"Pinned: {self._pinned_odds.summary}", "small")
            else:
                text("The pinned setup has no odds.", "small")
            if changes:
                listing(
                    Listing("changes", "", ("what differs", "pinned", "now"), tuple(changes[:_MOST_CHANGES]))
                )
            else:
                text("Now change something, and see the two side by side.", "small muted")

    def _toggle_pin(self) -> None:
        self._pinned = None if self._pinned else self._draft.copy()
        self._pinned_repeat, self._pinned_odds = self._repeat, None
        pinned = self._pinned and pack(self._pinned)
        self._context.set_options(pinned=pinned, pinned_turns=pinned and self._context.options.get("turns"))
        self._changed()

    async def _roll(self) -> None:
        async def roll() -> None:
            with while_page_is_open(), mistakes_shown(result), result:
                report, not_applied = await self._context.host.workers.run(rolled_once, self._draft.to_dict())
                text(report.summary, "sentence").props("role=status")
                not_applied_line(not_applied)
                steps_list(report.steps, self._draft.game.icons)

        with dialog("One roll"):
            result = box()
            button("Roll again", roll, icon="casino", kind="primary")
        await roll()


def _turns(given: str) -> Any:
    """The number in an address, as it was typed."""
    found = re.fullmatch(r"-?\d{1,9}(\.\d{1,9})?", given)
    return (float if found[1] else int)(given) if found else 1
