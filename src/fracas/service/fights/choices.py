"""The known answers for an action's fields, as far as one viewer may see them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from fracas.core.actions import Action, Choices
from fracas.core.fight import Fight
from fracas.core.frozen import FrozenMap
from fracas.core.spec import Data
from fracas.service.fights.viewer import Viewer
from fracas.store.database import File


@dataclass(frozen=True)
class FieldChoices:
    """It holds the fight as it was read, so that a form can ask it without waiting."""

    _fight: Fight
    _visible: Fight

    @classmethod
    def read(cls, path: Path, viewer: Viewer) -> Self:
        with File(path).reading() as store:
            fight = store.fight()
        visibility = viewer.visibility(fight)
        seen = FrozenMap((name, each) for name, each in fight.combatants.items() if visibility.sees(name))
        return cls(fight, fight._replace(combatants=seen))

    def of(self, kind: type[Action], field: str, given: Data) -> Choices | None:
        """A foe's own options, such as its gear, are hidden. The rest are then only suggestions."""
        choices = kind.choices(self._visible, field, given)
        if choices and choices != kind.choices(self._fight, field, given):
            return choices._replace(closed=False)
        return choices
