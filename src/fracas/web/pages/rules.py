"""Every game's traits, searchable."""

from urllib.parse import urlencode

from nicegui import ui

from fracas.core.wording import counted, listed
from fracas.service.pages.search import search_rules
from fracas.service.rules import Rule, rules
from fracas.service.text import heading
from fracas.web.forms.control import Control
from fracas.web.parts import box, heading_case, prose, text
from fracas.web.shell import page_heading, shell


def register() -> None:
    @ui.page("/rules", response_timeout=30)
    def page(game: str = "", search: str = "") -> None:
        with shell("Rules", "/rules"):
            RulesPage(game, search)


class RulesPage:
    def __init__(self, game: str, search: str) -> None:
        self._rules = rules()
        titles = {"": "Every game", **self._rules.games}
        page_heading("Rules", "What each trait does in Fracas, and what it leaves to you.")
        with box("cluster bottom"):
            self._search = Control(
                "text", "Search", search, self._changed, placeholder="A trait, or what it does"
            )
            self._search.classes("grow")
            self._game = Control(
                "choice", "Game", game if game in titles else "", self._changed, options=titles
            )
        self._count = text("", "muted small").props("role=status")
        self._found = box()
        self._show()

    def _changed(self, _: str) -> None:
        self._show()
        ui.navigate.history.replace(
            f"/rules?{urlencode({'game': self._game.value, 'search': self._search.value})}"
        )

    def _show(self) -> None:
        of_game = (rule for rule in self._rules.traits if self._game.value in ("", rule.game))
        found = search_rules(of_game, self._search.value)
        self._count.text = counted(len(found), "trait") if found else "No trait matches. Try fewer words."
        with self._found.clear():
            for game in dict.fromkeys(rule.game for rule in found):
                text(self._rules.games[game], tag="h2")
                with box("tiles").style("--tile: 340px"):
                    for rule in found:
                        if rule.game == game:
                            _rule_card(rule)


def _rule_card(rule: Rule) -> None:
    with box("card rule", "article"):
        with box("cluster spread"):
            text(rule.name, tag="h3")
            ranks = rule.ranks and f"{'rank' if rule.ranks.isdecimal() else 'ranks'} {rule.ranks}"
            text(" · ".join(filter(None, (heading(rule.kind), ranks))), "small muted")
        text(prose(rule.summary))
        if rule.conflicts:
            text(f"Not with {listed(rule.conflicts, 'or')}.", "small muted")
        if rule.left_to_game_master:
            left = heading_case(prose(rule.left_to_game_master)).removesuffix(".")
            text(f"Left to the game master: {left}.", "small muted")
