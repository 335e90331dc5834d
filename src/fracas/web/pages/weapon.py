"""A weapon's traits, what each does to the odds, and a card to print."""

from collections.abc import Sequence

from nicegui import ui

from fracas.core.errors import FracasError, InvalidInput
from fracas.core.spec import Data
from fracas.core.traits import TraitUse
from fracas.service.pages.homebrew import refit_weapon
from fracas.service.pages.trait_effects import effects, weapon_summary
from fracas.web.messages import worded
from fracas.web.not_applied import not_applied_line
from fracas.web.pages.settings_cards import HomebrewCard
from fracas.web.pages.trait_list import TraitList
from fracas.web.pages.weapon_card import card_figures, weapon_card
from fracas.web.parts import (
    box,
    button,
    card,
    copy,
    figures_line,
    heading_case,
    mistakes_shown,
    notice,
    text,
    titled_card,
    toast,
)
from fracas.web.picker import pick_weapon
from fracas.web.refresher import Refresher
from fracas.web.setup_page import PageContext
from fracas.web.weapon_editor import WeaponEditor

_TRAITS_PER_BATCH = 8
"""Few enough that a change need not wait long for the last weapon's figures to stop coming."""


class WeaponPage:
    def __init__(self, context: PageContext) -> None:
        self._context = context
        self._draft = draft = context.draft
        if not draft.combatants:
            raise InvalidInput("this setup has nobody in it yet.")
        self._line = ""
        self._refusal = ""
        """Why the weapon as it is shown is illegal, if it is."""
        self._dropped: tuple[str, ...] = ()
        self._legal = draft.weapon or ""
        """The last form of the weapon that could be read, from which an illegal one can be refitted."""
        self._refresher = Refresher(self._refresh_odds)
        context.heading("Weapon builder", "Fit traits, see what each is worth, and print the card.")
        with box("split"):
            with box("stack ungrouped-on-phone"):
                with box("stack first-on-phone"), titled_card("Weapon") as actions:
                    self._editor_box = box()
                with actions:
                    button("Choose", self._pick, icon="search", kind="quiet")
                self._traits_box = box()
                HomebrewCard(context, self._draw)
            with box("stack stays-in-view first-on-phone").props("id=answer"):
                self._mistake = box()
                with card("In use"):
                    self._in_use = box()
                    with box("cluster"):
                        button("Full odds", self._open_odds, icon="bar_chart")
                        button("Copy the line", self._copy, icon="content_copy")
                        button("Print the card", self._print, icon="print")
                self._card = box()
        self._phone_summary = text("", "phone-summary", "a").props('href="#answer"')
        self._draw()

    def _draw(self) -> None:
        game, weapon = self._draft.game, self._draft.weapon or ""
        with self._editor_box.clear():
            self._editor = WeaponEditor(game, weapon, self._weapon_edited)
        with self._traits_box.clear():
            self._traits = TraitList(game, self._traits_edited)
        self._weapon_edited(weapon)

    def _pick(self) -> None:
        pick_weapon(self._context.library, self._draft.game, self._choose_weapon)

    def _choose_weapon(self, weapon: str | Data) -> None:
        self._draft.choose_weapon(weapon)
        self._editor.show(weapon)
        self._weapon_edited(weapon)

    def _weapon_edited(self, weapon: str | Data) -> None:
        self._draft.set_weapon(weapon)
        if (traits := self._show()) is not None:
            self._traits.show(traits)

    def _traits_edited(self, traits: Sequence[TraitUse]) -> None:
        game = self._draft.game
        with mistakes_shown(self._mistake, self._refused):
            for use in traits:
                if not isinstance(use.rank, int | None):
                    raise InvalidInput(f'a rank is a whole number, not "{use.rank}".', use.name)
            weapon = refit_weapon(game, self._legal, traits)
            self._draft.set_weapon(weapon)
            self._editor.show(weapon)
            self._show()

    def _show(self) -> tuple[TraitUse, ...] | None:
        """Draw the card, and give its traits if the weapon can be read."""
        self._refresher.request()
        self._context.update_address()
        with mistakes_shown(self._mistake, self._refused):
            shown = self._draft.weapon_card()
            self._legal = self._draft.weapon or ""
            self._line, self._refusal = shown.line, ""
            self._in_use.classes(remove="stale")
            self._phone_summary.text = figures_line(card_figures(shown)) or shown.line
            with self._card.clear().classes(remove="stale"):
                weapon_card(self._draft.game, shown)
            return shown.traits
        return None

    def _refused(self, reason: str) -> None:
        self._card.classes("stale")
        self._in_use.classes("stale")
        self._phone_summary.text = self._refusal = heading_case(reason)

    def _is_legal(self) -> bool:
        """If it is not, this says why. The card and the line are then still those of an earlier weapon."""
        if self._refusal:
            toast(f"Fix the weapon first. {self._refusal}")
        return not self._refusal

    async def _copy(self) -> None:
        if self._is_legal():
            await copy(self._line)

    def _print(self) -> None:
        if self._is_legal():
            ui.run_javascript("print()")

    async def _refresh_odds(self) -> None:
        try:
            await self._show_odds()
        except FracasError as error:  # The worker died, or ran out of time.
            with self._in_use.clear():
                notice(worded(error), "bad")

    async def _show_odds(self) -> None:
        workers, data = self._context.host.workers, self._draft.to_dict()
        refits = self._traits.refits()
        self._traits.wait()
        own = await workers.run(weapon_summary, data)
        self._dropped = own.dropped
        with self._in_use.clear():
            if own.mistake:
                notice(worded(own.mistake), "warn")
            else:
                text(own.summary, "sentence").props("role=status")
                not_applied_line(own.not_applied)
        if self._legal != self._draft.weapon:
            return
        for start in range(0, len(refits), _TRAITS_PER_BATCH):
            batch = refits[start : start + _TRAITS_PER_BATCH]
            found = await workers.run(effects, data, [refit.traits for refit in batch])
            if self._refresher.outdated:
                return
            for refit, effect in zip(batch, found, strict=True):
                refit.show(effect)

    def _open_odds(self) -> None:
        if not self._is_legal():
            return
        for field in self._dropped:
            self._draft.attack.pop(field, None)
        ui.navigate.to(self._context.address("/odds"))
