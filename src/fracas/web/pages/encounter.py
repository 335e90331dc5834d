"""Sides put together from examples, imports and forms, ready to simulate or to fight."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from typing import Any

from nicegui import ui

from fracas.core.errors import FracasError
from fracas.core.rounds import RoundsGame
from fracas.core.scenario import read_combatant
from fracas.core.spec import Data
from fracas.core.wording import counted, listed
from fracas.service.pages.library import COMBATANT, WEAPON
from fracas.service.pages.scenes import scene_of
from fracas.web.address import address
from fracas.web.fighting import start_fight
from fracas.web.forms.control import Control
from fracas.web.forms.form import Form
from fracas.web.parts import (
    box,
    button,
    card,
    dialog,
    icon_button,
    labelled,
    mistakes_shown,
    mistakes_toasted,
    notice,
    text,
    warning_notices,
)
from fracas.web.picker import pick
from fracas.web.placing import PlacingMap
from fracas.web.sheet_form import sheet_form
from fracas.web.weapon_editor import WeaponList
from fracas.web.workbench import Bench


class EncounterPage:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._draft = bench.draft
        self._sides = list(self._draft.sides())
        """With those that are still empty."""
        self._survivors = bench.query.get("survivors", "")
        self._surviving_sides = bench.query.get("sides", "")
        bench.heading("Encounter", "Put the sides together, then see if it is fair or start the fight.")
        if self._survivors:
            notice("Survivors bring their harm and conditions to the fight, but not to a simulation.")
        self._side_cards = box("tiles sides")
        self._undo = box("stack undo")
        with box("split wide-left"):
            with box():
                self._map = PlacingMap(self._draft, self._check)
                self._opening = box()
                bench.setting_card(self._check)
            with card("Ready?").classes("follows"):
                self._verdict = box("stack tight")
                self._title = Control("text", "Name of the fight", "", placeholder="Optional")
                self._real_dice = Control("flag", "Roll initiative with real dice", False)
                self._real_dice.visible = isinstance(self._draft.game, RoundsGame)
                with box("cluster"):
                    self._ways_on = [
                        button("Start the fight", self._fight, icon="casino", kind="primary"),
                        button("Simulate it", self._simulate, icon="insights"),
                    ]
        self._redraw()

    def _redraw(self) -> None:
        members = self._draft.sides()
        self._sides += [side for side in members if side not in self._sides]
        with self._side_cards.clear():
            for place, side in enumerate(self._sides):
                self._side_card(place, members.get(side, []))
        self._check()
        self._draw_opening()

    def _side_card(self, place: int, members: list[int]) -> None:
        with labelled(box("card", "section"), f"Side {place + 1}"):
            with box("entry level"):
                Control("text", "Side", self._sides[place], partial(self._rename_side, place, members))
                icon_button("delete_outline", "Remove this side", partial(self._remove_side, place, members))
            with box("results", "ul"):
                for index in members:
                    self._member(index)
            if not members:
                text("Nobody yet.", "empty")
            with box("cluster foot"):
                button("Add", partial(self._pick_member, place), icon="person_search")
                button("Make one", partial(self._make_member, place), icon="person_add", kind="quiet")
                if place == len(self._sides) - 1:
                    button("Another side", self._add_side, icon="group_add", kind="quiet")

    def _member(self, index: int) -> None:
        name = self._draft.names[index]
        with box("result unbroken", "li"):
            with box("grow"):
                text(name, "strong")
                text(self._about(index), "small muted")
            icon_button("edit", f"Edit {name}", partial(self._edit, index))
            icon_button("content_copy", f"Add another {name}", partial(self._duplicate, index))
            icon_button("close", f"Remove {name}", partial(self._remove, index))

    def _about(self, index: int) -> str:
        game = self._draft.game
        try:
            combatant = read_combatant(game, self._draft.combatants[index])
        except FracasError as error:
            return f"Needs mending: {error}"
        tracks = {track.id: track for track in game.tracks}
        limits = [
            counted(gauge.limit, tracks[gauge.track].one, tracks[gauge.track].many)
            for gauge in game.gauges(combatant)[:2]
            if gauge.limit and gauge.track in tracks
        ]
        return " · ".join([*limits, listed(weapon.name for weapon in combatant.sheet.weapons) or "No weapon"])

    def _draw_opening(self) -> None:
        attack = self._draft.game.attack
        others = [field for field in attack.model_fields if field not in attack.opening_fields]
        with self._opening.clear():
            if attack.opening_fields and self._draft.combatants and not self._map.shown:
                with card("How it opens").classes("all-explained"):
                    Form(
                        attack,
                        self._draft.attack,
                        self._opening_changed,
                        first=attack.opening_fields,
                        hidden=others,
                        names=self._draft.choices,
                    )

    def _check(self) -> None:
        ready = False
        with mistakes_shown(self._verdict), self._verdict:
            scenario = self._draft.scenario()
            self._map.show(scene_of(scenario.opening))
            text(self._draft.line_up(), "sentence").props("role=status")
            warning_notices(scenario.warnings)
            ready = True
        for each in self._ways_on:
            each.enabled = ready
        self._undo.clear()
        ui.navigate.history.replace(self._address())

    def _address(self) -> str:
        return address(self._bench.path, self._draft, survivors=self._survivors, sides=self._surviving_sides)

    @contextmanager
    def _removal(self, what: str) -> Iterator[None]:
        before = self._address()
        yield
        self._redraw()
        with self._undo, notice(f"Removed {what}."):
            ui.link("Undo", before)

    # Changes

    def _opening_changed(self, values: dict[str, Any]) -> None:
        self._draft.attack = values
        self._check()

    def _add_side(self) -> None:
        self._sides.append(self._free_side())
        self._redraw()

    def _free_side(self) -> str:
        return next(side for n in count(len(self._sides) + 1) if (side := f"Side {n}") not in self._sides)

    def _rename_side(self, place: int, members: list[int], name: str) -> None:
        # While it is empty or another side's, the side keeps the last name that was its own.
        if (name := name.strip()[:200]) and name.casefold() not in map(str.casefold, self._sides):
            self._sides[place] = name
            for index in members:
                self._draft.combatants[index]["side"] = name
            self._check()

    def _remove_side(self, place: int, members: list[int]) -> None:
        with self._removal(self._sides[place]):
            for index in reversed(members):
                self._draft.remove(index)
            del self._sides[place]
            if len(self._sides) < 2:
                self._sides.append(self._free_side())

    def _pick_member(self, place: int) -> None:
        pick(
            self._bench.library,
            self._draft.game.id,
            COMBATANT,
            lambda item: self._add(item.entry, self._sides[place]),
        )

    def _make_member(self, place: int) -> None:
        with mistakes_toasted():
            self._edit(self._draft.add({"name": "Newcomer"}, self._sides[place]))
            self._redraw()

    def _duplicate(self, index: int) -> None:
        self._add(self._draft.combatants[index], self._draft.side(index))

    def _add(self, table: dict[str, Any], side: str) -> None:
        with mistakes_toasted():
            self._draft.add(table, side)
            self._redraw()

    def _remove(self, index: int) -> None:
        with self._removal(self._draft.names[index]):
            self._draft.remove(index)

    def _edit(self, index: int) -> None:
        draft, game = self._draft, self._draft.game

        def check() -> None:
            with mistakes_shown(mistake):
                read_combatant(game, draft.combatants[index])

        def equip(weapons: list[str | Data]) -> None:
            draft.equip(index, weapons)
            check()

        def choose() -> None:
            pick(self._bench.library, game.id, WEAPON, lambda item: weapons.add(item.entry))

        with dialog(f"Edit {draft.names[index]}") as window:
            sheet_form(draft, index, check)
            text("Weapons", tag="h3")
            weapons = WeaponList(game, draft.combatants[index].get("weapons", ()), equip)
            with box("cluster"):
                button("Choose a weapon", choose, icon="search", kind="quiet")
                button("Write one", lambda: weapons.add(), icon="add", kind="quiet")
            mistake = box()
            button("Done", window.close, kind="primary")
        window.on_value_change(lambda _: self._redraw())

    # Ways on

    def _simulate(self) -> None:
        ui.navigate.to(address("/analysis", self._draft, run="simulate"))

    async def _fight(self) -> None:
        with mistakes_shown(self._verdict):
            await start_fight(
                self._bench.host,
                self._draft.scenario(),
                name=self._title.value.strip(),
                ask=self._real_dice.value,
                survivors=self._survivors or None,
                sides=tuple(self._surviving_sides.splitlines()),
            )
