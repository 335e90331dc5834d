"""Sides put together from examples, imports and forms, ready to simulate or to fight."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

from nicegui import ui

from fracas.core.errors import FracasError, InvalidInput
from fracas.core.fight import Fight
from fracas.core.rounds import RoundsGame
from fracas.core.scenario import Scenario, read_combatant
from fracas.core.wording import counted
from fracas.service.fights.folder import LastFight
from fracas.service.fights.survivors import with_chosen_survivors
from fracas.service.pages.drafts import Draft
from fracas.service.pages.library import COMBATANT
from fracas.service.pages.next_fight import carried_over_text
from fracas.service.pages.readiness import Readiness, readiness
from fracas.service.pages.sides import Sides
from fracas.service.statuses import first_few
from fracas.service.studies.balance import Suggestion, applied_to
from fracas.web.campaign.encounter_buttons import CampaignButtons
from fracas.web.forms.control import Control
from fracas.web.forms.form import Form
from fracas.web.messages import worded
from fracas.web.new_fight import start_fight
from fracas.web.not_applied import not_applied_line
from fracas.web.pages.balance_card import BalanceCard
from fracas.web.pages.member_dialog import edit_member
from fracas.web.pages.settings_cards import HomebrewCard, settings_card
from fracas.web.parts import (
    box,
    button,
    card,
    heading_case,
    icon_button,
    labelled,
    mistakes_shown,
    mistakes_toasted,
    notice,
    remove_button,
    reveal,
    text,
    warning_notices,
)
from fracas.web.picker import pick
from fracas.web.refresher import Refresher
from fracas.web.setup_map import SetupMap
from fracas.web.setup_page import PageContext


class _Undoable(NamedTuple):
    """A removal or an applied suggestion, and how things stood before."""

    sentence: str
    draft: Draft
    sides: list[str]


class EncounterPage:
    def __init__(self, context: PageContext) -> None:
        self._context = context
        self._draft = context.draft
        self._sides = Sides(self._draft)
        self._refused_names: dict[int, str] = {}
        """What is typed as the name of each side that cannot be called so."""
        self._undoables: list[_Undoable] = []
        """Those since the last change of another kind."""
        context.heading("Encounter", "Put the sides together, then see if it is fair or start the fight.")
        self._last_fight = self._open_last_fight()
        self._side_cards = box("tiles sides")
        self._undo = box("stack undo")
        with box("split wide-left"):
            with box():
                self._map = SetupMap(self._draft, self._changed)
                self._opening = box()
                self._balance = BalanceCard(context, self._apply)
                HomebrewCard(context, partial(self._changed, redraw=True))
                settings_card(context, self._changed)
            self._ready_card()
        self._redraw()

    def _open_last_fight(self) -> Fight | None:
        if not self._draft.survivors:
            return None
        try:
            last = self._context.host.fights.open(self._context.options["survivors"]).state
        except FracasError:
            notice("The fight that these survivors come from cannot be opened, so they start unhurt.", "warn")
            return None
        return last

    def _ready_card(self) -> None:
        options, set_options = self._context.options, self._context.set_options
        with card("Ready?").classes("stays-in-view first-on-phone"):
            self._status = box("stack tight")
            self._readiness = box("stack tight")
            self._refresher = Refresher(self._show_readiness)
            Control(
                "text",
                "Name of the fight",
                options.get("name", ""),
                lambda name: set_options(name=name),
                placeholder="Optional",
            )
            if isinstance(self._draft.game, RoundsGame):
                label = "Roll initiative with real dice"
                Control("flag", label, "real_dice" in options, lambda ticked: set_options(real_dice=ticked))
            with box("cluster"):
                self._start_buttons = [
                    button("Start the fight", self._fight, icon="casino", kind="primary"),
                    button("Simulate it", self._simulate, icon="insights"),
                ]
            self._campaign_buttons = CampaignButtons(self._context)

    def _redraw(self) -> None:
        with self._side_cards.clear():
            for place in range(len(self._sides.names)):
                self._side_card(place)
        self._check()
        self._draw_opening()

    def _side_card(self, place: int) -> None:
        name, members = self._sides.names[place], self._sides.members(place)

        def rename(typed: str) -> None:
            self._rename_side(place, typed, name, mistake)
            self._changed()

        with labelled(box("card", "section"), f"Side {place + 1}"):
            with box("entry level"):
                Control("text", "Side", self._refused_names.get(place, name), rename)
                remove_button("Remove this side", partial(self._remove_side, place), "delete_outline")
            mistake = box()
            if place in self._refused_names:
                self._rename_side(place, self._refused_names[place], name, mistake)
            with box("results", "ul"):
                for index in members:
                    self._member(index)
            if not members:
                text("Nobody yet.", "empty")
            with box("cluster foot"):
                button("Add", partial(self._pick_member, place), icon="person_search").classes("once")
                make = partial(self._make_member, place)
                button("Make one", make, icon="person_add", kind="quiet").classes("once")
                if place == len(self._sides.names) - 1:
                    button("Another side", self._add_side, icon="group_add", kind="quiet").classes("once")

    def _member(self, index: int) -> None:
        name = self._draft.names[index] or "(no name)"
        with box("result unbroken", "li"):
            with box("grow"):
                text(name, "strong")
                try:
                    text(self._about(index), "small muted")
                except FracasError as error:
                    text(heading_case(worded(error)), "small mistake")
                if (last := self._last_fight) and (former := self._survivors().get(name)):
                    text(carried_over_text(last, former), "small effect")
            icon_button("edit", f"Edit {name}", partial(self._edit, index)).classes("once")
            icon_button("content_copy", f"Add another {name}", partial(self._duplicate, index))
            remove_button(f"Remove {name}", partial(self._remove, index))

    def _about(self, index: int) -> str:
        game = self._draft.game
        combatant = read_combatant(game, self._draft.combatants[index])
        tracks = {track.id: track for track in game.tracks}
        limits = [
            counted(gauge.limit, tracks[gauge.track].one, tracks[gauge.track].many)
            for gauge in game.gauges(combatant)[:2]
            if gauge.limit and gauge.track in tracks
        ]
        weapons = first_few([weapon.name for weapon in combatant.sheet.weapons]) or "No weapon"
        assumed = len(combatant.sheet.assumptions)
        assumptions = [f"{counted(assumed, 'assumption')} from its import"] if assumed else []
        return " · ".join([*game.public_status(combatant), *limits, weapons, *assumptions])

    def _survivors(self) -> dict[str, str]:
        return self._draft.survivors_standing_in(self._last_fight) if self._last_fight else {}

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
        scenario = None
        self._context.update_address()
        self._map.show(self._draft.map_view())
        with mistakes_shown(self._status), self._status:
            if self._refused_names:
                raise InvalidInput("each side needs a name of its own.")
            if len(self._draft.sides()) == 1:
                raise InvalidInput("there is nobody to attack yet. Add someone to another side.")
            scenario = self._draft.scenario()
            text(self._draft.line_up(), "sentence").props("role=status")
            warning_notices(scenario.warnings)
        ready = scenario is not None
        self._balance.show_for(scenario)
        for each in self._start_buttons:
            each.enabled = ready
        self._readiness.visible = ready
        if ready:
            self._readiness.classes("stale")
            self._refresher.request()
        with self._undo.clear():
            if self._undoables:
                with notice(self._undoables[-1].sentence):
                    button("Undo", self._undo_last, kind="quiet")

    async def _show_readiness(self) -> None:
        try:
            found = await self._context.host.workers.run(readiness, self._draft.to_dict())
        except FracasError as error:
            found = Readiness((), (worded(error),))
        if not self._refresher.outdated:
            with self._readiness.clear().classes(remove="stale"):
                not_applied_line(found.not_applied)
                warning_notices(found.warnings)

    # Changes

    def _changed(self, *, redraw: bool = False) -> None:
        """Undoing an earlier change would lose this change, so that is no longer offered."""
        self._undoables.clear()
        if redraw:
            self._redraw()
        else:
            self._check()

    @contextmanager
    def _undoable(self, sentence: str) -> Iterator[None]:
        self._undoables.append(_Undoable(sentence, self._draft.copy(), list(self._sides.names)))
        yield
        self._redraw()

    def _undo_last(self) -> None:
        _, draft, self._sides.names = self._undoables.pop()
        self._draft.restore(draft)
        self._refused_names.clear()
        self._redraw()

    def _apply(self, suggestion: Suggestion, scenario: Scenario) -> None:
        # The suggestion's own scenario lacks any of the party who are down.
        changed = Draft.of(applied_to(scenario, suggestion))
        changed.survivors = {
            name: was for name, was in self._draft.survivors.items() if name in changed.names
        }
        with self._undoable(f"Applied: {' '.join(suggestion.changes)}"):
            self._draft.restore(changed)
        reveal(self._undo)

    def _opening_changed(self, values: dict[str, Any]) -> None:
        self._draft.attack = values
        self._changed()

    def _add_side(self) -> None:
        self._sides.add()
        self._changed(redraw=True)

    def _rename_side(self, place: int, typed: str, before: str, mistake: ui.element) -> None:
        self._refused_names[place] = typed
        with mistakes_shown(mistake):
            self._sides.rename(place, typed)
            del self._refused_names[place]
        if place in self._refused_names:
            # Otherwise it would keep a part of the name that was typed on the way.
            with suppress(InvalidInput):
                self._sides.rename(place, before)

    def _remove_side(self, place: int) -> None:
        with self._undoable(f"Removed {self._sides.names[place]}."):
            self._sides.remove(place)
            self._refused_names.clear()

    def _pick_member(self, place: int) -> None:
        pick(
            self._context.library,
            self._draft.game.id,
            COMBATANT,
            lambda item: self._add(item.entry, self._sides.names[place]),
        )

    def _make_member(self, place: int) -> None:
        with mistakes_toasted():
            self._edit(self._draft.add({"name": "Newcomer"}, self._sides.names[place]))
            self._changed(redraw=True)

    def _duplicate(self, index: int) -> None:
        table = self._draft.combatants[index] | {"name": self._draft.names[index]}
        self._add(table, self._draft.side(index))

    def _add(self, table: dict[str, Any], side: str) -> None:
        with mistakes_toasted():
            self._draft.add(table, side)
            self._changed(redraw=True)

    def _remove(self, index: int) -> None:
        with self._undoable(f"Removed {self._draft.names[index]}."):
            self._draft.remove(index)

    def _edit(self, index: int) -> None:
        # One who has no side is on a side of its own name, and would leave it by being renamed.
        self._draft.combatants[index]["side"] = self._draft.side(index)
        edit_member(self._context, index, partial(self._changed, redraw=True))

    # Leaving the page

    def _simulate(self) -> None:
        ui.navigate.to(self._context.address("/analysis", run="simulate"))

    async def _fight(self) -> None:
        options, follows = self._context.options, None
        if self._campaign_buttons.campaign:
            await self._campaign_buttons.start()
            return
        with mistakes_toasted():
            scenario = self._draft.scenario()
            if self._last_fight:
                scenario = with_chosen_survivors(scenario, self._last_fight, self._survivors())
                follows = LastFight(options["survivors"], self._survivors())
            name, real_dice = options.get("name", ""), "real_dice" in options
            await start_fight(self._context.host, scenario, name=name, real_dice=real_dice, follows=follows)
