"""The traits on a weapon and those that could be, each with what it does to the odds."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from nicegui import ui
from nicegui.elements.mixins.text_element import TextElement

from fracas.core.game import Game
from fracas.core.traits import Trait, TraitUse
from fracas.core.wording import listed
from fracas.service.pages.search import trait_matches
from fracas.service.pages.trait_effects import FigureChange, OddsImpact, first_use
from fracas.service.text import heading
from fracas.web.forms.control import Control
from fracas.web.messages import worded
from fracas.web.odds_panel import show_impact
from fracas.web.parts import (
    box,
    button,
    card,
    labelled,
    prose,
    remove_button,
    text,
)


class Refit(NamedTuple):
    """The weapon with one trait more or one fewer."""

    traits: Sequence[TraitUse]
    show: Callable[[OddsImpact], None]


class _Offer(NamedTuple):
    row: ui.element
    effect: TextElement
    add: ui.button


class TraitList:
    """`on_change` gets the traits as they are set here, even while they are not legal."""

    def __init__(self, game: Game, on_change: Callable[[Sequence[TraitUse]], Any]) -> None:
        self._homebrew = game.registry.homebrew
        traits = sorted(game.traits, key=lambda trait: trait not in self._homebrew)
        self._known = {trait.name: trait for trait in traits if trait.fits_weapon}
        self._on_change = on_change
        self._uses: list[TraitUse] = []
        self._effects: list[TextElement] = []
        self._query = ""
        with box() as frame:
            with card("Its traits"):
                self._fitted = box("results", "ul")
            with card("Add a trait") as self._add_card:
                Control("text", "Search the traits", "", self._search, placeholder="A name, or what it does")
                with box("results", "ul"):
                    self._offers = {name: self._offer(trait) for name, trait in self._known.items()}
                self._no_match = text("No trait matches. Try fewer words.", "muted")
        frame.visible = bool(self._known)

    def show(self, uses: Sequence[TraitUse]) -> None:
        self._uses = list(uses)
        with self._fitted.clear():
            self._effects = [self._fitted_row(index) for index in range(len(uses))]
            if not uses:
                text("None yet.", "muted", "li")
        self._filter()

    def refits(self) -> list[Refit]:
        uses = self._uses
        fitted = [
            Refit(uses[:index] + uses[index + 1 :], partial(_show_fitted, effect))
            for index, effect in enumerate(self._effects)
        ]
        offered = [
            Refit([*uses, first_use(trait)], partial(_show_offered, self._offers[name].effect, trait))
            for name, trait in self._known.items()
            if self._can_add(trait) and not self._conflicts(trait)
        ]
        return fitted + offered

    def wait(self) -> None:
        """Fade the figures, which were for the last weapon."""
        for line in (*self._effects, *(offer.effect for offer in self._offers.values())):
            line.classes("stale")
        for name, offer in self._offers.items():
            conflicts = self._conflicts(self._known[name])
            offer.add.enabled = not conflicts
            if conflicts:
                show_impact(offer.effect, OddsImpact(mistake=f"Cannot go with {listed(conflicts)}."))

    def _offer(self, trait: type[Trait]) -> _Offer:
        with box("result", "li") as row:
            head, effect = _described(trait.name, trait, trait in self._homebrew)
        with head:
            add = labelled(button("Add", partial(self._add, trait)), f"Add {trait.name}").classes("once")
        return _Offer(row, effect, add)

    def _fitted_row(self, index: int) -> TextElement:
        use = self._uses[index]
        trait = self._known.get(use.name)
        with box("result", "li"):
            head, effect = _described(use.name, trait, trait in self._homebrew)
            with head, box("entry trait-settings"):
                if trait and trait.detail_hint:
                    changed = partial(self._change, index, "detail")
                    Control(
                        "text", f"{use.name}: detail", use.detail, changed, placeholder=trait.detail_hint
                    ).unlabelled()
                if trait and len(ranks := trait.legal_ranks) > 1:
                    self._rank(index, ranks)
                remove_button(f"Remove {use.name}", partial(self._remove, index))
        return effect

    def _rank(self, index: int, ranks: range) -> None:
        use, changed = self._uses[index], partial(self._change, index, "rank")
        if ranks.step == 1:
            made = Control("number", f"{use.name}: rank", use.rank, changed, least=ranks[0], most=ranks[-1])
        else:
            made = Control(
                "choice", f"{use.name}: rank", use.rank, changed, options={r: str(r) for r in ranks}
            )
        made.unlabelled()

    def _add(self, trait: type[Trait]) -> None:
        self.show([*self._uses, first_use(trait)])
        self._on_change(self._uses)

    def _remove(self, index: int) -> None:
        self.show(self._uses[:index] + self._uses[index + 1 :])
        self._on_change(self._uses)

    def _change(self, index: int, part: str, value: Any) -> None:
        self._uses[index] = self._uses[index]._replace(**{part: value})
        self._on_change(self._uses)

    def _search(self, query: str) -> None:
        self._query = query
        self._filter()

    def _filter(self) -> None:
        for name, trait in self._known.items():
            self._offers[name].row.visible = self._can_add(trait) and trait_matches(trait, self._query)
        self._add_card.visible = any(map(self._can_add, self._known.values()))
        self._no_match.visible = not any(offer.row.visible for offer in self._offers.values())

    def _can_add(self, trait: type[Trait]) -> bool:
        """One that takes a detail can be had again, with another."""
        return bool(trait.detail_hint) or all(use.name != trait.name for use in self._uses)

    def _conflicts(self, trait: type[Trait]) -> list[str]:
        fitted = (self._known[use.name] for use in self._uses if use.name in self._known)
        return [each.name for each in fitted if each.name in trait.conflicts or trait.name in each.conflicts]


def _described(name: str, trait: type[Trait] | None, homebrew: bool) -> tuple[ui.element, TextElement]:
    """Gives the place for its controls, and the place for what it does to the odds."""
    with box("grow"):
        with box("cluster trait-head") as head, box("grow"):
            text(name, "strong", "span")
            if trait:
                ranks = f"ranks {trait.ranks_text()}" if len(trait.legal_ranks) > 1 else ""
                conflicts = f"not with {listed(trait.conflicts, 'or')}" if trait.conflicts else ""
                facts = filter(None, ("Homebrew" if homebrew else "", heading(trait.kind), ranks, conflicts))
                text(" · ".join(facts), "small muted aside", "span")
        if trait:
            text(prose(trait.summary()), "small")
        return head, text("", "small effect")


def _show_fitted(line: TextElement, without: OddsImpact) -> None:
    """What it adds is the reverse of what taking it off does."""
    added = tuple(FigureChange(label, after, before) for label, before, after in without.changes)
    show_impact(
        line,
        without._replace(changes=added, mistake=without.mistake and f"Without it: {worded(without.mistake)}"),
    )


def _show_offered(line: TextElement, trait: type[Trait], effect: OddsImpact) -> None:
    if effect.mistake and trait.detail_hint:
        effect = OddsImpact(mistake=f"Add it, then name {trait.detail_hint}.")
    show_impact(line, effect)
