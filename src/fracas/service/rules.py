"""The games' traits and conditions, for looking up."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from fracas.core.data_traits.vocabulary import CONDITION
from fracas.core.game import Game
from fracas.core.names import match, name_key
from fracas.core.registry import find_game, game_ids
from fracas.core.traits import Status, Trait
from fracas.core.wording import as_words, counted, listed
from fracas.service import text
from fracas.service.homebrew import HomebrewSource, game_with
from fracas.service.json_values import to_json_value
from fracas.service.vocabulary import VocabularyWord, vocabulary_of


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
    status: str = Status.APPLIED.value
    homebrew: bool = False
    replaces: bool = False
    """Whether it is homebrew that takes the place of one of the game's own."""


@dataclass(frozen=True)
class RulesResult:
    games: dict[str, str]
    """The title of each game covered."""
    traits: tuple[Rule, ...]
    conditions: tuple[Rule, ...] = ()
    vocabulary: tuple[VocabularyWord, ...] = ()
    """The words that homebrew may use. Only the list of one whole game has them."""

    def to_dict(self) -> dict[str, Any]:
        lists: dict[str, Sequence[Any]] = {
            "traits": self.traits,
            "conditions": self.conditions,
            "vocabulary": self.vocabulary,
        }
        games = [{"id": game, "title": title} for game, title in self.games.items()]
        return {"games": games} | {key: to_json_value(list(map(asdict, each))) for key, each in lists.items()}

    def __repr__(self) -> str:
        return f"<RulesResult: {counted(len(self.traits), 'trait')} of {listed(self.games.values())}>"

    def __str__(self) -> str:
        found = (*self.traits, *self.conditions)
        if len(found) == 1:
            return _in_full(found[0])
        if len({name_key(rule.name) for rule in found}) == 1:
            return text.paragraphs(*(f"{self.games[rule.game]}\n{_in_full(rule)}" for rule in found))
        if len(self.games) > 1:
            return self._list_of_games()
        kinds = (_of_kind(kind, found) for kind in dict.fromkeys(rule.kind for rule in found))
        return text.paragraphs(*self.games.values(), *kinds, "" if found else "There is nothing to list.")

    def _list_of_games(self) -> str:
        rows = [(g, title, sum(rule.game == g for rule in self.traits)) for g, title in self.games.items()]
        hint = "For one game's traits, or one trait: fracas rules GAME [TRAIT]"
        return text.paragraphs(
            f"Fracas knows {len(rows)} games.", text.table(("Game", "Title", "Traits"), rows), hint
        )


def rules(
    game: str | None = None, trait: str | None = None, *, homebrew: HomebrewSource | None = None
) -> RulesResult:
    """Every game's traits and conditions, one game's, or one of them by any of its spellings.

    With `homebrew` it lists only that, and a name may be the homebrew's or the game's own.
    """
    if homebrew is None:
        games = [find_game(each) for each in ([game] if game else game_ids())]
    else:
        games = [game_with(game or None, homebrew)]
    found = [_rule(each, known) for each in games for known in (*each.traits, *each.conditions.values())]
    if trait:
        found = _named(trait, found)
        games = [each for each in games if any(rule.game == each.id for rule in found)]
    elif homebrew is not None:
        found = [rule for rule in found if rule.homebrew]
    return RulesResult(
        {each.id: each.title for each in games},
        tuple(rule for rule in found if rule.kind != CONDITION),
        tuple(rule for rule in found if rule.kind == CONDITION),
        tuple(vocabulary_of(games[0])) if len(games) == 1 and not trait else (),
    )


def _named(name: str, known: Sequence[Rule]) -> list[Rule]:
    """A name that one game has as a spelling may be another game's own name for something else."""
    key = name_key(match("trait", name, (each for rule in known for each in (rule.name, *rule.spellings))))
    return [rule for rule in known if key in map(name_key, (rule.name, *rule.spellings))]


def _rule(game: Game, trait: type[Trait]) -> Rule:
    is_homebrew = trait in game.registry.homebrew
    replaced = {(each.kind == CONDITION, each.name) for each in game.registry.replaced}
    return Rule(
        game=game.id,
        id=trait.identifier(),
        name=trait.name,
        kind=trait.kind,
        ranks=trait.ranks_text(),
        summary=trait.summary(),
        spellings=trait.spellings,
        conflicts=trait.conflicts,
        left_to_game_master=" ".join(dict.fromkeys(filter(None, (trait.left_to_gm, trait.not_applied)))),
        status=str(trait.status),
        homebrew=is_homebrew,
        replaces=is_homebrew and (trait.kind == CONDITION, trait.name) in replaced,
    )


def _of_kind(kind: str, found: Sequence[Rule]) -> str:
    rows = (
        (f"{as_words(rule.name)} {rule.ranks}".strip(), rule.summary + " (House rule.)" * rule.replaces)
        for rule in found
        if rule.kind == kind
    )
    return f"{text.heading(kind)}\n{text.labelled(rows)}"


def _in_full(rule: Rule) -> str:
    origin = "It takes the place of the game's own, as a house rule." if rule.replaces else "yes"
    details = {
        "Kind": rule.kind,
        "Ranks": rule.ranks,
        "Status": "" if rule.status == Status.APPLIED else as_words(rule.status),
        "Homebrew": origin if rule.homebrew else "",
        "Also spelt": ", ".join(rule.spellings),
        "Not with": ", ".join(rule.conflicts),
        "Game master": rule.left_to_game_master,
    }
    return text.paragraphs(
        f"{as_words(rule.name)}: {rule.summary}", text.labelled((k, v) for k, v in details.items() if v)
    )
