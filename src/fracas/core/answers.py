"""NAME=TEXT pairs, as a command line or an address gives them."""

from collections.abc import Iterable

from fracas.core.errors import AmbiguousInput, InvalidInput
from fracas.core.names import truncate


def read_answers(pairs: Iterable[str] | None) -> dict[str, str]:
    answers = {}
    for pair in pairs or ():
        # A combatant's name may hold "=" too, and a roll is named for its combatant.
        name, equals, answer = pair.rpartition("=") if ":" in pair.partition("=")[0] else pair.partition("=")
        if not equals or not name.strip():
            raise InvalidInput(
                f'"{truncate(pair)}" needs a name, then "=", then its value, as in attack=9 or aim=1.'
            )
        if name.strip() in answers:
            raise AmbiguousInput(f'"{truncate(name)}" is given twice. Keep one.')
        answers[name.strip()] = answer.strip()
    return answers
