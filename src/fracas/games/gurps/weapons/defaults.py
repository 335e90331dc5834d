"""A wielder's level with a weapon that names its skills, as one from an equipment list does."""

import re
from collections.abc import Iterable, Mapping

from fracas.core.names import clean_text, name_key

_DEFAULT = re.compile(r"(.+?) ?([+-] ?[0-9]{1,2})?")


def best_level(defaults: Iterable[str], skills: Mapping[str, int]) -> int | None:
    """`Guns` stands for any specialty. It gives None if the wielder has none of those skills."""
    levels = []
    for found in filter(None, (_DEFAULT.fullmatch(clean_text(each)) for each in defaults)):
        wanted, modifier = _key(found[1]), int((found[2] or "0").replace(" ", ""))
        levels += [
            level + modifier
            for name, level in skills.items()
            if wanted in (_key(name), _key(name).split("(")[0])
        ]
    return max((level for level in levels if level > 0), default=None)


def _key(skill: str) -> str:
    return name_key(re.sub(r"/TL[0-9^+]*", "", skill))
