"""A setup written into a page's address, so that it can be bookmarked and shared."""

import base64
import json
import zlib
from collections import OrderedDict
from collections.abc import Mapping
from hashlib import sha256
from urllib.parse import urlencode

from nicegui import ui

from fracas.core import limits
from fracas.core.errors import InvalidInput
from fracas.core.registry import game_ids
from fracas.formats.documents import check_nesting
from fracas.service.drafts import Draft
from fracas.service.scenarios import example

_LONGEST = 12_000
"""Characters. Browsers and servers refuse addresses not much longer."""
_MOST_HELD = 32
_HELD = "held."
_held: OrderedDict[str, str] = OrderedDict()


def pack(draft: Draft) -> str:
    """A setup too large for an address is held by this server for a while, and the address names it."""
    text = json.dumps(draft.to_dict(), separators=(",", ":"))
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")
    if len(packed) <= _LONGEST:
        return packed
    key = _HELD + sha256(packed.encode()).hexdigest()[:24]
    _held[key] = packed
    _held.move_to_end(key)
    while len(_held) > _MOST_HELD:
        _held.popitem(last=False)
    return key


def travels(packed: str) -> bool:
    """Whether it holds the setup itself."""
    return not packed.startswith(_HELD)


def unpack(packed: str) -> Draft:
    packed = _held.get(packed, packed)
    if not travels(packed):
        raise InvalidInput("this setup was too large for an address, and is gone. Open its downloaded file.")
    try:
        text = zlib.decompressobj().decompress(
            base64.urlsafe_b64decode(f"{packed}=="), limits.BODY_BYTES.most
        )
        data = json.loads(text)
        if not isinstance(data, dict):
            raise ValueError
    except (ValueError, RecursionError, zlib.error):
        raise InvalidInput("this link is damaged or cut short. Ask for it again.") from None
    check_nesting(data)
    return Draft(data)


def setup_in(query: Mapping[str, str]) -> Draft:
    """The setup that an address holds, or the example that it names."""
    if "setup" in query:
        return unpack(query["setup"])
    return Draft.of(example(query.get("game") or game_ids()[0], query.get("example") or "starter"))


def address(path: str, draft: Draft, **others: object) -> str:
    return f"{path}?{urlencode({'setup': pack(draft), **{k: v for k, v in others.items() if v}})}"


def example_address(path: str, game: str, name: str = "starter") -> str:
    return f"{path}?{urlencode({'game': game, 'example': name})}"


def remember(path: str, draft: Draft, **others: object) -> None:
    ui.navigate.history.replace(address(path, draft, **others))
