"""The part of a combatant's card that opens to its stat block. It is read and drawn only while it is open."""

from collections.abc import Sequence
from functools import partial

from nicegui import run, ui

from fracas.core.display import StatGroup
from fracas.core.errors import FracasError
from fracas.core.names import truncate
from fracas.service.fights.stat_block import DescribedTrait, StatBlock
from fracas.service.fights.view import CombatantView
from fracas.service.statuses import first_few
from fracas.web.parts import box, heading_case, labelled, prose, text
from fracas.web.refresher import Refresher
from fracas.web.table.session import TableSession
from fracas.web.table.widgets import Redrawable

_LONG_VALUE = 16
"""A group with a longer value than this is drawn as lines, and not as a grid."""


class StatBlockPanel:
    def __init__(self, session: TableSession, name: str) -> None:
        self._session = session
        self._name = name
        self._is_open = False
        self._open_traits: set[str] = set()
        self._reading = Refresher(self._read)
        self.opener = labelled(box("stat-block-opener", "button"), f"Stat block of {name}")
        with self.opener.props("type=button aria-expanded=false").on("click", self._toggle):
            text("Stat block", "strong", "span")
            self._reminders = text("", "muted", "span")
        self._block = Redrawable(box("stack stat-block"))

    def show(self, combatant: CombatantView) -> None:
        self.opener.visible = not combatant.hidden
        names = [
            "an import's notes" if each.is_assumption else truncate(each.trait)
            for each in combatant.reminders
        ]
        self._reminders.text = f"Reminders: {first_few(list(dict.fromkeys(names)))}" if names else ""
        if self._is_open:
            self._reading.request()

    def _toggle(self) -> None:
        self._is_open = not self._is_open
        self.opener.props["aria-expanded"] = str(self._is_open).lower()
        self._reading.request()

    async def _read(self) -> None:
        session = self._session
        try:
            block = (
                await run.io_bound(StatBlock.read, session.path, session.viewer, self._name)
                if self._is_open
                else None
            )
        except FracasError:  # The session says why the fight cannot be read.
            return
        if not self.opener.is_deleted:
            self._block.show(self._draw, block)

    def _draw(self, block: StatBlock | None) -> None:
        if block is None:
            return
        for group in block.groups:
            _group(group)
        self._traits("Traits", [each for each in block.traits if not each.trait.not_applied])
        self._traits("Reminders", [each for each in block.traits if each.trait.not_applied])
        if block.notes:
            with _section("Notes"):
                for note in block.notes:
                    text(note, "small")

    def _traits(self, title: str, traits: Sequence[DescribedTrait]) -> None:
        """Each opens to its summary. The block is redrawn as the fight goes on, so the open ones are kept."""
        if not traits:
            return
        with _section(title), box("card-traits"):
            for each in traits:
                name = truncate(each.trait.trait) if each.trait.is_assumption else each.trait.trait
                with box("trait small", "details") as details:
                    text(heading_case(name), tag="summary").on("click", partial(self._toggle_trait, name))
                    text(each.text if each.trait.is_assumption else prose(each.text), "muted")
                    if each.trait.description:
                        text(f"Its sheet says: {each.trait.description}", "muted")
                if name in self._open_traits:
                    details.props("open")

    def _toggle_trait(self, name: str) -> None:
        self._open_traits ^= {name}


def _section(title: str) -> ui.element:
    with labelled(box("stack tight").props("role=group"), title) as section:
        text(title, "stat-title", "h4")
    return section


def _group(group: StatGroup) -> None:
    is_long = any(len(str(value)) > _LONG_VALUE for value in group.stats.values())
    with _section(group.title), box("stats lines" if is_long else "stats", "dl"):
        for label, value in group.stats.items():
            with box(""):
                text(label, tag="dt")
                text(str(value), tag="dd")
