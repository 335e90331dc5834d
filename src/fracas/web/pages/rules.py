"""Every game's traits and conditions, and the setup's homebrew, with a search."""

from collections.abc import Mapping, Sequence
from urllib.parse import urlencode

from fastapi import Request
from nicegui import ui

from fracas.core.traits import Status
from fracas.core.wording import as_words, counted, listed
from fracas.service.pages.search import known_rules, search_rules
from fracas.service.rules import Rule
from fracas.service.text import heading
from fracas.web.address import carried_setup
from fracas.web.forms.control import Control
from fracas.web.not_applied import STATUS_LABELS
from fracas.web.parts import badge, box, button, heading_case, prose, text
from fracas.web.setup_page import game_titles
from fracas.web.shell import page_heading, shell

_SHOWN_FIRST = 12
"""For each game. There are hundreds of traits, and the page is drawn again at each keystroke."""


def register() -> None:
    @ui.page("/rules", response_timeout=30)
    def page(request: Request) -> None:
        with shell("Rules", "/rules"):
            RulesPage(request.query_params)


class RulesPage:
    def __init__(self, query: Mapping[str, str]) -> None:
        self._query = query
        self._rules = known_rules(carried_setup(query))
        self._titles = game_titles()
        game = query.get("game", "")
        page_heading("Rules", "What each trait and condition does in Fracas, and what it leaves to you.")
        with box("cluster bottom"):
            hint = "A trait, or what it does"
            self._search = Control("text", "Search", query.get("search", ""), self._changed, placeholder=hint)
            self._search.classes("grow")
            games = {"": "Every game", **self._titles}
            self._game = Control(
                "choice", "Game", game if game in games else "", self._changed, options=games
            )
        self._count = text("", "muted small").props("role=status")
        self._found = box()
        self._show()

    def _changed(self, _: str) -> None:
        self._show()
        query = {**self._query, "game": self._game.value, "search": self._search.value}
        ui.navigate.history.replace(f"/rules?{urlencode(query)}")

    def _show(self) -> None:
        of_game = (rule for rule in self._rules if self._game.value in ("", rule.game))
        found = search_rules(of_game, self._search.value)
        self._count.text = (
            counted(len(found), "match", "matches") if found else "No trait matches. Try fewer words."
        )
        with self._found.clear():
            for game in dict.fromkeys(rule.game for rule in found):
                text(self._titles[game], tag="h2")
                _rule_cards([rule for rule in found if rule.game == game], self._titles[game])


def _rule_cards(rules: Sequence[Rule], game: str) -> None:
    def show_the_rest() -> None:
        more.delete()
        with tiles:
            for rule in rules[_SHOWN_FIRST:]:
                _rule_card(rule)

    with box("tiles").style("--tile: 340px") as tiles:
        for rule in rules[:_SHOWN_FIRST]:
            _rule_card(rule)
    if rest := len(rules[_SHOWN_FIRST:]):
        with box("cluster") as more:
            button(f"Show {rest} more of {game}", show_the_rest, icon="expand_more").classes("once")


def _rule_card(rule: Rule) -> None:
    with box("card rule", "article"):
        with box("cluster spread"):
            text(heading_case(as_words(rule.name)), tag="h3")
            ranks = rule.ranks and f"{'rank' if rule.ranks.isdecimal() else 'ranks'} {rule.ranks}"
            text(" · ".join(filter(None, (heading(rule.kind), ranks))), "small muted")
        text(prose(rule.summary))
        if rule.conflicts:
            text(f"Not with {listed(rule.conflicts, 'or')}.", "small muted")
        if rule.left_to_game_master:
            left = heading_case(prose(rule.left_to_game_master)).removesuffix(".")
            text(f"Left to the game master: {left}.", "small muted")
        with box("cluster"):
            if rule.homebrew:
                badge("Homebrew, in place of the game's own" if rule.replaces else "Homebrew", "good")
            if (status := Status(rule.status)) is not Status.APPLIED:
                badge(
                    STATUS_LABELS[status], "warn" if status in (Status.PARTIAL, Status.REMINDER) else "plain"
                )
