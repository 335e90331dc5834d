"""The games' traits, for looking up."""

from dataclasses import asdict, dataclass
from typing import Any

from fracas.core.game import Game
from fracas.core.names import look_up
from fracas.core.registry import find_game, game_ids
from fracas.core.traits import Trait
from fracas.core.wording import counted, listed
from fracas.service import text
from fracas.service.json_values import to_json_value


@dataclass(frozen=True)
class Rule:
    game: str
    id: str
    name: str
    kind: str
    ranks: str
    summary: str
    spellings: tuple[str, ...]
    conflicts: tuple[str, ...]
    left_to_game_master: str


@dataclass(frozen=True)
class RulesResult:
    games: dict[str, str]
    """The title of each game covered."""
    traits: tuple[Rule, ...]

    def to_dict(self) -> dict[str, Any]:
        games = [{"id": game, "title": title} for game, title in self.games.items()]
        return {"games": games, "traits": [to_json_value(asdict(rule)) for rule in self.traits]}

    def __repr__(self) -> str:
        return f"<RulesResult: {counted(len(self.traits), 'trait')} of {listed(self.games.values())}>"

    def __str__(self) -> str:
        if len(self.games) > 1 and len({rule.name for rule in self.traits}) == 1:
            return text.paragraphs(*(f"{self.games[rule.game]}\n{_in_full(rule)}" for rule in self.traits))
        if len(self.games) > 1:
            rows = [
                (g, title, sum(rule.game == g for rule in self.traits)) for g, title in self.games.items()
            ]
            hint = "For one game's traits, or one trait: fracas rules GAME [TRAIT]"
            return text.paragraphs(
                f"Fracas knows {len(rows)} games.", text.table(("Game", "Title", "Traits"), rows), hint
            )
        if len(self.traits) == 1:
            return _in_full(self.traits[0])
        kinds = dict.fromkeys(rule.kind for rule in self.traits)
        return text.paragraphs(*self.games.values(), *(self._of_kind(kind) for kind in kinds))

    def _of_kind(self, kind: str) -> str:
        lines = (
            (f"{rule.name} {rule.ranks}".strip(), rule.summary) for rule in self.traits if rule.kind == kind
        )
        return f"{text.heading(kind)}\n{text.labelled(lines)}"


def rules(game: str | None = None, trait: str | None = None) -> RulesResult:
    """Every game's traits, one game's, or one trait by any of its spellings."""
    games = [find_game(each) for each in ([game] if game else game_ids())]
    found = [(each, known) for each in games for known in each.traits]
    if trait:
        names = {name: known.name for _, known in found for name in (known.name, *known.spellings)}
        wanted = look_up("trait", trait, names)
        found = [(each, known) for each, known in found if known.name == wanted]
        games = [each for each, _ in found]
    return RulesResult({each.id: each.title for each in games}, tuple(_rule(*pair) for pair in found))


def _rule(game: Game, trait: type[Trait]) -> Rule:
    return Rule(
        game.id,
        trait.identifier(),
        trait.name,
        trait.kind,
        trait.ranks_text(),
        trait.summary(),
        trait.spellings,
        trait.conflicts,
        trait.left_to_gm,
    )


def _in_full(rule: Rule) -> str:
    details = {
        "Kind": rule.kind,
        "Ranks": rule.ranks,
        "Also spelt": ", ".join(rule.spellings),
        "Not with": ", ".join(rule.conflicts),
        "Game master": rule.left_to_game_master,
    }
    return text.paragraphs(
        f"{rule.name}: {rule.summary}", text.labelled((k, v) for k, v in details.items() if v)
    )
