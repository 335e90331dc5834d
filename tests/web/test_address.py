import base64
import random
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fracas import FracasError
from fracas.service.pages.drafts import Draft
from fracas.service.scenarios import example
from fracas.web.address import is_self_contained, pack, unpack


def packed(text):
    return base64.urlsafe_b64encode(zlib.compress(text.encode())).decode()


def test_a_setup_too_large_for_an_address_is_held_by_the_server():
    draft = Draft.of(example("counts"))
    assert is_self_contained(pack(draft))
    draft.combatants[0]["notes"] = [random.Random(1).randbytes(20_000).hex()]
    assert not is_self_contained(pack(draft))
    assert unpack(pack(draft)).to_dict() == draft.to_dict()


@pytest.mark.parametrize(
    "text",
    [
        "[]",
        "{}",
        '{"game": "counts", "combatants": 3}',
        '{"game": "counts", "attack": []}',
        '{"game": "counts", "combatants": [{"weapons": 3}]}',
        '{"game": "counts", "attack": {"targets": [[]]}}',
        '{"game": "counts", "combatants": [{"name": "\\ud800"}]}',
        '{"game": "counts", "combatants": [{"weapons": [' + '"axe",' * 5000 + '"axe"]}]}',
        "[" * 9999,
        " " * 10**7,
    ],
    ids=lambda text: text[:40],
)
def test_what_is_not_a_setup_is_refused(text):
    with pytest.raises(FracasError):
        unpack(packed(text))


@settings(derandomize=True, deadline=None)
@given(st.text())
def test_any_other_text_is_refused(text):
    with pytest.raises(FracasError):
        unpack(text)


def test_a_setup_that_packs_small_but_would_be_slow_to_read_is_held_too():
    draft = Draft.of(example("counts"))
    draft.set_weapons(0, ["axe"] * 5000)
    assert not is_self_contained(pack(draft))


def test_an_address_cannot_name_a_file():
    draft = unpack(
        packed('{"game": "counts", "combatants": [{"name": "A", "weapons": [{"from": "x.csv"}]}]}')
    )
    with pytest.raises(FracasError, match="no file is opened"):
        draft.scenario()
