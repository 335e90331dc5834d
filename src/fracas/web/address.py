"""A setup written into a page's address, so that it can be bookmarked and shared."""

import base64
import json
import zlib
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from hashlib import sha256
from urllib.parse import parse_qsl, urlencode

from fracas.core.errors import FracasError, InvalidInput
from fracas.core.registry import game_ids
from fracas.core.spec import Data
from fracas.formats.documents import check_nesting
from fracas.service.pages.drafts import Draft

_LONGEST = 12_000
"""Characters. Browsers and servers refuse addresses not much longer."""
_MOST_BYTES, _MOST_VALUES = 64_000, 4_000
"""Unpacked. A page reads its setup in the server's own process, so a link may not ask much of it."""
_MOST_HELD = 32
_HELD = "held."
_held: OrderedDict[str, bytes] = OrderedDict()


def pack(draft: Draft) -> str:
    """A setup too large for an address is held by this server for a while, and the address names it."""
    text = json.dumps(draft.to_dict(), separators=(",", ":")).encode()
    if _is_small_enough(text):
        packed = base64.urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=")
        if len(packed) <= _LONGEST:
            return packed
    key = _HELD + sha256(text).hexdigest()[:24]
    _held[key] = text
    _held.move_to_end(key)
    while len(_held) > _MOST_HELD:
        _held.popitem(last=False)
    return key


def is_self_contained(packed: str) -> bool:
    """Whether it holds the setup itself, and not only the key of one that this server holds."""
    return not packed.startswith(_HELD)


def unpack(packed: str) -> Draft:
    if not is_self_contained(packed) and packed not in _held:
        raise InvalidInput("this setup was too large for an address, and is gone. Open its downloaded file.")
    try:
        # The browser can be sent neither an integer past 64 bits nor half of a character.
        data = json.loads(_held.get(packed) or _inflated(packed), parse_int=_number)
        json.dumps(data, ensure_ascii=False).encode()
        if not isinstance(data, dict):
            raise ValueError
    except (ValueError, RecursionError, zlib.error):
        raise InvalidInput("this link is damaged or cut short. Ask for it again.") from None
    check_nesting(data)
    return Draft(data)


def setup_in(query: Mapping[str, str]) -> Draft:
    """The setup that an address holds, or the example that it names."""
    if "setup" not in query:
        return Draft.for_example(query.get("game") or game_ids()[0], query.get("example") or "starter")
    draft = unpack(query["setup"])
    if query.get("survivors"):
        # Without the list, each survivor goes by the name that it had.
        former = dict(parse_qsl(query["carried"])) if "carried" in query else {n: n for n in draft.names}
        draft.survivors = {name: former[name] for name in draft.names if name in former}
    return draft


def carried_setup(query: Mapping[str, str]) -> Draft | None:
    """For a page that has no setup of its own, and uses the last one's homebrew."""
    try:
        return setup_in(query) if "setup" in query else None
    except FracasError:  # The pages that work on it say what is wrong.
        return None


def address(path: str, draft: Draft, **others: object) -> str:
    """A draft that has survivors needs `survivors` too, which is the id of the fight that they come from."""
    others |= {"carried": urlencode(draft.survivors)} if draft.survivors else {"survivors": None}
    # The browser cannot unpack the setup, so this tells it whether Start and Rules need it.
    others["homebrew"] = len(draft.homebrew)
    return f"{path}?{urlencode({'setup': pack(draft), **{k: v for k, v in others.items() if v}})}"


def example_address(path: str, game: str, name: str = "starter", homebrew: Sequence[Data] = ()) -> str:
    if homebrew:
        return address(path, Draft.for_example(game, name, homebrew))
    return f"{path}?{urlencode({'game': game, 'example': name})}"


def _is_small_enough(text: bytes) -> bool:
    return len(text) <= _MOST_BYTES and text.count(b",") <= _MOST_VALUES


def _inflated(packed: str) -> bytes:
    text = zlib.decompressobj().decompress(base64.urlsafe_b64decode(f"{packed}=="), _MOST_BYTES + 1)
    if not _is_small_enough(text):
        raise InvalidInput("this link holds more than a link may. Ask for the setup as a file.")
    return text


def _number(digits: str) -> float:
    return int(digits) if len(digits) < 19 else float(digits)
