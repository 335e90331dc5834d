"""Forms for one attack, and odds that follow every change."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui

from fracas.core import limits
from fracas.core.combatant import Point
from fracas.core.display import Listing
from fracas.core.errors import InvalidInput
from fracas.core.spec import Data
from fracas.service.pages.drafts import Draft
from fracas.service.pages.library import COMBATANT, WEAPON, Item
from fracas.service.pages.odds_view import OddsView
from fracas.service.pages.outlook import Outlook, outlook, rolled_once
from fracas.web.address import address, pack, remember, unpack
from fracas.web.forms.control import Control
from fracas.web.forms.form import Form
from fracas.web.latest import Latest
from fracas.web.odds_panel import OddsPanel, amount_text
from fracas.web.parts import box, button, card, dialog, listing, mistakes_shown, text, titled_card
from fracas.web.picker import pick
from fracas.web.placing import PlacingMap
from fracas.web.sheet_form import sheet_form
from fracas.web.steps import steps_list
from fracas.web.weapon_editor import WeaponEditor
from fracas.web.workbench import Bench, usual_attack_fields

_MOST_CHANGES = 30


class OddsPage:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._draft = bench.draft
        if not self._draft.combatants:
            raise InvalidInput("this setup has nobody in it yet.")
        self._repeat = _turns(bench.query.get("turns", ""))
        self._pinned = unpack(bench.query["pinned"]) if "pinned" in bench.query else None
        self._pinned_repeat = _turns(bench.query.get("pinned_turns", ""))
        self._pinned_odds: OddsView | None = None
        self._latest = Latest(self._answer)
        bench.heading("Odds", "Change anything, and the odds follow.")
        with box("split"):
            with box():
                self._attack_card = card("The attack")
                self._map = PlacingMap(self._draft, self._changed, self._aim)
                self._people = box()
                bench.setting_card(self._changed)
            self._answer_card()
        self._ticker = text("", "ticker", "a").props('href="#answer"')
        self._draw_attack()
        self._draw_people()
        self._changed()

    # The forms

    def _draw_attack(self) -> None:
        draft = self._draft
        with self._attack_card.clear():
            text("The attack", tag="h2")
            first = usual_attack_fields(draft.game)
            self._attack = Form(
                draft.game.attack, draft.attack, self._attack_changed, first=first, names=draft.choices
            )

    def _draw_people(self) -> None:
        draft = self._draft
        self._shown = self._cast()
        with self._people.clear():
            self._sheet_card("Attacker", draft.attacker)
            with titled_card("Weapon") as actions:
                WeaponEditor(draft.game, draft.weapon or "", self._weapon_changed)
            with actions:
                button("Choose", partial(self._pick, WEAPON, self._take_up), icon="search", kind="quiet")
                button(
                    "Build",
                    lambda: ui.navigate.to(address("/weapon", draft)),
                    icon="construction",
                    kind="quiet",
                )
            if draft.target is not None and draft.target != draft.attacker:
                self._sheet_card("Target", draft.target)

    def _sheet_card(self, title: str, index: int) -> None:
        with titled_card(title) as actions:
            sheet_form(self._draft, index, self._sync_attack)
        with actions:
            choose = partial(self._pick, COMBATANT, partial(self._replace, index))
            button("Choose", choose, icon="search", kind="quiet")

    def _cast(self) -> tuple[object, ...]:
        return self._draft.attacker, self._draft.target, self._draft.attack.get("weapon")

    def _pick(self, kind: str, on_pick: Callable[[Item], None]) -> None:
        pick(self._bench.library, self._draft.game.id, kind, on_pick)

    # Changes

    def _attack_changed(self, values: dict[str, Any]) -> None:
        if values.get("attacker") != self._draft.attack.get("attacker"):
            self._draft.hand_attack_to(values.get("attacker"))
            self._attack.update(dict.fromkeys(values) | self._draft.attack)
        else:
            self._draft.attack = values
        if self._cast() != self._shown:
            self._draw_people()
        self._changed()

    def _weapon_changed(self, weapon: str | Data) -> None:
        self._draft.rearm(weapon)
        self._sync_attack()

    def _sync_attack(self) -> None:
        """The attack's form follows a combatant or a weapon that is renamed."""
        self._shown = self._cast()
        if self._attack.values != self._draft.attack:
            self._attack.update(dict.fromkeys(self._attack.values) | self._draft.attack)
        self._attack.refresh_names()
        self._changed()

    def _take_up(self, item: Item) -> None:
        self._draft.take_up(item.entry)
        self._redraw()

    def _replace(self, index: int, item: Item) -> None:
        self._draft.replace(index, item.entry)
        self._redraw()

    def _aim(self, field: str, point: Point) -> None:
        self._draft.adopt({"attack": {field: point}})
        self._redraw()

    def _redraw(self) -> None:
        self._draw_attack()
        self._draw_people()
        self._changed()

    def _repeat_changed(self, turns: float | None) -> None:
        self._repeat = _turns(str(turns))
        self._changed()

    def _changed(self) -> None:
        self._latest.ask()

    # The answer

    def _answer_card(self) -> None:
        with box("stack follows parted"):
            with box("card leads", "section").props('id=answer aria-label="The odds"') as answer:
                with box("cluster bottom answer-tools"):
                    most = limits.REPEATS.most
                    Control("number", "Turns running", self._repeat, self._repeat_changed, least=1, most=most)
                    self._pin = button("Pin to compare", self._toggle_pin, icon="push_pin")
                    button("Roll it", self._roll, icon="casino")
                self._comparison = box()
            details = box("card", "section").props('aria-label="The details"')
            with answer:
                self._panel = OddsPanel(details)

    async def _answer(self) -> None:
        workers, draft = self._bench.host.workers, self._draft.copy()
        self._panel.wait()
        if self._pinned and not self._pinned_odds:
            self._pinned_odds = (await workers.run(outlook, self._pinned.to_dict(), self._pinned_repeat)).odds
        found = await workers.run(outlook, draft.to_dict(), self._repeat)
        if not self._latest.outdated:
            self._show(found, draft)

    def _show(self, found: Outlook, draft: Draft) -> None:
        if found.odds:
            self._panel.show(found.odds, self._pinned_odds)
            headline = found.odds.headline.items()
            self._ticker.text = "  ·  ".join(f"{label} {amount_text(amount)}" for label, amount in headline)
        else:
            self._panel.refuse(found.mistake)
            self._ticker.text = found.mistake
        self._map.show(found.scene)
        self._pin.text = "Unpin" if self._pinned else "Pin to compare"
        with self._comparison.clear():
            if self._pinned:
                self._compare(draft, self._pinned)
        turns = {"turns": self._repeat, "pinned_turns": self._pinned_repeat if self._pinned else 1}
        others = {key: count for key, count in turns.items() if count > 1}
        remember(self._bench.path, draft, pinned=self._pinned and pack(self._pinned), **others)

    def _compare(self, draft: Draft, pinned: Draft) -> None:
        changes = list(draft.changes_since(pinned))
        if self._repeat != self._pinned_repeat:
            changes.append(("Turns running", str(self._pinned_repeat), str(self._repeat)))
        with box("pinned stack tight"):
            if self._pinned_odds:
                text(f"Pinned: {self._pinned_odds.summary}", "small")
            if changes:
                listing(
                    Listing("changes", "", ("what differs", "pinned", "now"), tuple(changes[:_MOST_CHANGES]))
                )
            else:
                text("Now change something, and see the two side by side.", "small muted")

    def _toggle_pin(self) -> None:
        self._pinned = None if self._pinned else self._draft.copy()
        self._pinned_repeat, self._pinned_odds = self._repeat, None
        self._changed()

    async def _roll(self) -> None:
        async def roll() -> None:
            with mistakes_shown(result), result:
                report = await self._bench.host.workers.run(rolled_once, self._draft.to_dict())
                text(report.summary, "sentence").props("role=status")
                steps_list(report.steps)

        with dialog("One roll"):
            result = box()
            button("Roll again", roll, icon="casino")
        await roll()


def _turns(given: str) -> int:
    return min(max(int(given[:4]), 1), limits.REPEATS.most) if given.isdecimal() else 1
