"""The sides of a draft, in order, with those that have nobody yet."""

from itertools import chain, count

from fracas.core.errors import InvalidInput
from fracas.core.names import LONGEST_NAME, name_key
from fracas.service.pages.drafts import Draft

_USUAL_NAMES = {0: ("party",), 1: ("foes", "party")}
"""What a new side is called if that name is free, by the number of sides that there are."""


class Sides:
    """A side goes by its place in the list, since its name is being typed. There are always two or more."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.names = list(draft.sides())
        self._keep_two()

    def members(self, place: int) -> list[int]:
        draft, side = self._draft, name_key(self.names[place])
        return [index for index in range(len(draft.combatants)) if name_key(draft.side(index)) == side]

    def add(self) -> None:
        taken = set(map(name_key, self.names))
        numbered = (f"Side {number}" for number in count(len(self.names) + 1))
        usual = _USUAL_NAMES.get(len(self.names), ())
        self.names.append(next(name for name in chain(usual, numbered) if name_key(name) not in taken))

    def rename(self, place: int, name: str) -> None:
        if len(name := name.strip()) > LONGEST_NAME:
            raise InvalidInput(f"a side's name has at most {LONGEST_NAME} characters.")
        if not name_key(name):
            raise InvalidInput("give this side a name.")
        for other in self.names[:place] + self.names[place + 1 :]:
            if name_key(other) == name_key(name):
                raise InvalidInput(f'another side is called "{other}". Choose another name.')
        for index in self.members(place):
            self._draft.combatants[index]["side"] = name
        self.names[place] = name

    def remove(self, place: int) -> None:
        for index in reversed(self.members(place)):
            self._draft.remove(index)
        del self.names[place]
        self._keep_two()

    def _keep_two(self) -> None:
        while len(self.names) < 2:
            self.add()
