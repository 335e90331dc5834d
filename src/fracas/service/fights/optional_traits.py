"""The traits that a viewer's combatants may choose to use, with their summaries."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from fracas.core.combatant import Combatant
from fracas.core.data_traits.options import USE
from fracas.core.data_traits.schema import Recipient
from fracas.core.data_traits.use import UseTrait, recipient_of
from fracas.core.game import Game
from fracas.core.names import name_key
from fracas.core.steps import Question
from fracas.service.fights.viewer import Viewer
from fracas.store.database import File


class UsableTrait(NamedTuple):
    """A trait that the `use` action takes."""

    name: str
    summary: str
    takes_target: bool
    takes_rank: bool


@dataclass(frozen=True)
class OptionalTraits:
    usable: Mapping[str, tuple[UsableTrait, ...]]
    """By combatant, for those whom the viewer sees."""
    asked: str
    """The summary of the trait that the waiting question offers, if it offers one."""

    @classmethod
    def read(cls, path: Path, viewer: Viewer, question: Question | None) -> Self:
        """`question` must be as this viewer sees it, so that a foe's has no name."""
        with File(path).reading() as store:
            fight = store.last_intact_fight()
        game, sight = fight.game, viewer.visibility(fight)
        usable = {name: _usable(game, each) for name, each in fight.combatants.items() if sight.sees(name)}
        return cls(usable, offered_summary(game, question) if question else "")


def _usable(game: Game, owner: Combatant) -> tuple[UsableTrait, ...]:
    actions = (kind for kind in game.actions if issubclass(kind, UseTrait))
    traits = {name: trait for kind in actions for name, trait in kind.usable(owner).items()}
    if not traits:
        return ()
    summaries = {each.definition: each.summary() for each in game.registry.all() if each.definition}
    return tuple(
        UsableTrait(
            name,
            summaries.get(trait.definition, ""),
            takes_target=recipient_of(trait) is Recipient.TARGET,
            takes_rank=trait.definition.any_rank,
        )
        for name, trait in traits.items()
    )


def offered_summary(game: Game, question: Question) -> str:
    """Return the summary of the trait that a question offers, or "" if it offers none."""
    prefix = f"{USE}:{question.by}:"
    if not question.name.startswith(prefix):
        return ""
    # A question that comes up again in one action has a number after its name.
    name = question.name.removeprefix(prefix)
    names = {name_key(name), name_key(name.rpartition(":")[0])}
    return next((each.summary() for each in game.registry.all() if name_key(each.name) in names), "")
