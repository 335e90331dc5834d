"""One combatant's figures and traits, for a viewer who may see them."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self

from fracas.core.display import StatGroup
from fracas.core.errors import page_text
from fracas.core.fight import Fight
from fracas.core.game import Game
from fracas.core.traits import Status
from fracas.service.fights.viewer import Viewer
from fracas.service.statuses import CheckedTrait, summary_of, traits_of
from fracas.store.database import File

_STATUS = {
    Status.INCLUDED: "The sheet's figures already count it.",
    Status.NO_EFFECT: "It changes nothing in a fight.",
    Status.REMINDER: "It is left to the game master.",
}
_UNEXPLAINED = {
    Status.APPLIED: "Fracas applies it.",
    Status.PARTIAL: "Fracas applies a part of it.",
    Status.REMINDER: "Fracas does not know it, so it is left to the game master.",
}


class DescribedTrait(NamedTuple):
    trait: CheckedTrait
    summary: str
    """What the trait does. It is empty for one that the game does not know."""

    @property
    def text(self) -> str:
        """What the trait does, and what Fracas does with it. It has nothing from the user's description."""
        trait, summary = self
        if trait.is_assumption:
            return f"{trait.trait} {trait.note}"
        explanation = replace(trait, note=page_text(trait.note), description="").explanation
        status = (_STATUS if summary or trait.note else _STATUS | _UNEXPLAINED).get(trait.status, "")
        parts = ("" if summary in explanation else summary, explanation, status)
        return " ".join(part if part[-1] in ".?!" else f"{part}." for part in parts if part)


@dataclass(frozen=True)
class StatBlock:
    groups: tuple[StatGroup, ...]
    traits: tuple[DescribedTrait, ...]
    notes: tuple[str, ...]

    @classmethod
    def read(cls, path: Path, viewer: Viewer, who: str) -> Self | None:
        with File(path).reading() as store:
            return cls.of(store.last_intact_fight(), viewer, who)

    @classmethod
    def of(cls, fight: Fight, viewer: Viewer, who: str) -> Self | None:
        """Return None for a foe of the viewer, or for one who has left the fight."""
        visibility = viewer.visibility(fight)
        if who not in fight.combatants or not visibility.sees(who):
            return None
        fight = visibility.fight(fight)
        game, combatant = fight.game, fight.combatants[who]
        groups = (
            StatGroup(title, {label: str(value) for label, value in stats.items() if value is not None})
            for title, stats in game.stat_block(fight, combatant)
        )
        traits = (DescribedTrait(each, _summary(game, each)) for each in traits_of(fight, combatant))
        # A sheet's notes may be the game master's own.
        notes = combatant.sheet.notes if viewer.is_gm else ()
        return cls(tuple(group for group in groups if group.stats), tuple(traits), notes)


def _summary(game: Game, checked: CheckedTrait) -> str:
    """An applied trait is one that the game knows, so any more words are a detail, as in "Spell missile"."""
    words = checked.trait.split()
    shortest = 1 if checked.status is Status.APPLIED else len(words)
    names = (" ".join(words[:count]) for count in range(len(words), shortest - 1, -1))
    return next(filter(None, (summary_of(game, name) for name in names)), "")
