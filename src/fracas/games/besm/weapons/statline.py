"""Reading a weapon as the books print it."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from fracas.core import limits
from fracas.core.errors import InvalidInput
from fracas.core.names import clean_text, name_key, nearest, stat_line, truncate, unknown
from fracas.games.besm.traits.hooks import REGISTRY, WeaponTrait
from fracas.games.besm.traits.unique import Unique, UniqueLimiter
from fracas.games.besm.weapons.design import Design, merged

UNNAMED = "Weapon"

_EXAMPLE = 'Write it like this: Weapon Level 5 "Longbow" (Range 3; Hands)'

_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_HEAD = re.compile(rf'(?P<before>[^"(]*+)(?P<name>{_QUOTED})?(?P<after>[^"(]*+)(?P<lists>\(.*)?')
_LEVEL = re.compile(r"\b(?:level|lvl|lv)\.?:? ?(-?[0-9]++)", re.IGNORECASE)
_BARE_LEVEL = re.compile(r"(?<!\S)(-?[0-9]++)$")
_LIST = re.compile(r";|[0-9] ?,")
_WEAPON_WORD = re.compile(r"^weapon\b|\bweapon$", re.IGNORECASE)
_STATED_LEVEL = re.compile(r"\((?:effective )?(?:level )?([+-]?[0-9]{1,6})\) ?", re.IGNORECASE)
_TOKEN = re.compile(rf'{_QUOTED}|[^"(),;]+|.')
_RANK = r"[+-]? ?[0-9]++"
_AFTER_NAME = rf" ?x?(?P<rank> ?{_RANK})? ?(?P<rest>.*)"
_TRAIT = re.compile(rf"(?P<name>[^\W\d]++(?:[ -]++(?!x ?[0-9])[^\W\d]++)*+){_AFTER_NAME}")
_ENCLOSED = re.compile(rf"(?::? ?(?P<quoted>{_QUOTED})|\((?P<bracketed>.*)\)) ?(?P<rank>{_RANK})?")
_LAST_RANK = re.compile(rf"(?:^| )({_RANK})$")


class _Written(NamedTuple):
    trait: WeaponTrait
    remark: str | None


def read_line(line: str) -> Design:
    """`Weapon Level 2 "Cracker" (Flare: Sight 2, Flare: Hearing)`, legal or not."""
    head = _HEAD.fullmatch(stat_line(line))
    if not head:
        raise InvalidInput(f'cannot read "{truncate(line)}": check its quotation marks. {_EXAMPLE}')
    words = f"{head['before']} {head['after']}".strip()
    # A list that ends in a number is some other game's line, not a name and a Level.
    level = _LEVEL.search(words) or (None if _LIST.search(words) else _BARE_LEVEL.search(words))
    if not level:
        raise InvalidInput(f'"{truncate(line)}" gives no Level. {_EXAMPLE}')
    around = (words[: level.start()], words[level.end() :])
    unquoted = " ".join(_WEAPON_WORD.sub("", part.strip(" :,-")).strip(" :,-'") for part in around).strip()
    if head["name"] and unquoted:
        raise InvalidInput(f'cannot place "{truncate(unquoted)}": traits go in brackets. {_EXAMPLE}')
    lists = head["lists"] or ""
    if stated := _STATED_LEVEL.match(lists):
        lists = lists[stated.end() :]
    if lists and not (lists.startswith("(") and lists.endswith(")")):
        raise InvalidInput(f'"{truncate(lists)}" should be one list in brackets. {_EXAMPLE}')
    name = _unquote(head["name"]) if head["name"] else unquoted
    design = _design(name, int(level[1]), list(_read_list(lists[1:-1], sign=-1)))
    if stated and int(stated[1]) != design.effective_level:
        remark = f"Its effective Level is {design.effective_level}, not {stated[1]} as printed."
        return Design(design.name, design.level, design.traits, (*design.remarks, remark))
    return design


def read_columns(name: str, level: int, enhancements: str = "", limiters: str = "") -> Design:
    """A row of a weapon table, legal or not: see `Design.faults`."""
    return _design(
        clean_text(name), level, [*_read_list(enhancements, sign=-1), *_read_list(limiters, sign=+1)]
    )


def with_unknown_as_unique(text: str) -> tuple[str, list[str]]:
    """Rewrite each unknown trait of a list as a Unique of the same rank, and return those as written too.

    A likely misspelling of a known trait stays, so that reading it suggests the right name.
    """
    known, items, replaced = REGISTRY.in_force(), [], []
    for item, sign in _list_items(text, sign=-1):
        found = None if _homebrew_match(item) else _TRAIT.fullmatch(item)
        name = found["name"] if found else ""
        if found and not (known.find(WeaponTrait, name) or nearest(name, known.of(WeaponTrait), likeness=80)):
            rank, detail = _rank_and_detail(Unique, found["rank"], found["rest"], item)
            what = json.dumps(f"{name} {detail}".strip(), ensure_ascii=False)
            items.append((f"{Unique.name} {(rank or '1').strip()}: {what}", sign))
            replaced.append(item)
        else:
            items.append((item, sign))
    lists = (", ".join(item for item, sign in items if sign == wanted) for wanted in (-1, +1))
    return ("; ".join(lists).rstrip("; ") if replaced else text), replaced


def find_trait(name: str) -> type[WeaponTrait]:
    known = REGISTRY.in_force()
    if trait := known.find(WeaponTrait, name):
        return trait
    raise unknown("enhancement or limiter", name, known.of(WeaponTrait))


def _design(name: str, level: int, written: list[_Written]) -> Design:
    limits.RANK.check(level)
    if level < 0:
        raise InvalidInput("the Level bought is 0 or more. Enhancements bring the effective Level to -1.")
    traits = merged(each.trait for each in written)
    for trait in traits:
        limits.RANK.check(trait.ranks)
    remarks = tuple(each.remark for each in written if each.remark)
    return Design(name.strip() or UNNAMED, level, traits, remarks)


def _read_list(text: str, sign: int) -> Iterator[_Written]:
    return (_read_trait(*each) for each in _list_items(text, sign))


def _list_items(text: str, sign: int) -> Iterator[tuple[str, int]]:
    """`sign` says what an unsigned Unique is. A semicolon makes the rest limiters."""
    item, depth = "", 0
    for token in (*_TOKEN.findall(clean_text(text)), ","):
        depth += (token == "(") - (token == ")")
        if depth < 0 or token == '"':
            break
        if depth or token not in (",", ";"):
            item += token
            continue
        if name_key(item) not in ("", "-", "none"):
            yield item.strip(), sign
        item, sign = "", +1 if token == ";" else sign
    else:
        if not depth:
            return
    raise InvalidInput(f'the brackets or quotation marks in "{truncate(text)}" do not pair up.')


def _read_trait(text: str, sign: int) -> _Written:
    found = _homebrew_match(text) or _TRAIT.fullmatch(text)
    if not found:
        raise InvalidInput(f'cannot read "{truncate(text)}". Put the name first, as in "Range 3".')
    kind = find_trait(found["name"])
    rank, detail = _rank_and_detail(kind, found["rank"], found["rest"], text)
    rank = (rank or "").replace(" ", "")
    written_sign = {"+": +1, "-": -1}.get(rank[:1])
    if kind is Unique and (written_sign or sign) > 0:
        kind = UniqueLimiter
    ranks = abs(int(rank)) if rank else kind.lowest_rank()
    remark = None
    if written_sign not in (None, kind.sign):
        remark = f'"{truncate(text)}" has the wrong sign: it counts as {kind(ranks).levels():+} to the Level.'
    return _Written(kind(ranks, kind.read_detail(detail.strip()), text), remark)


def _homebrew_match(text: str) -> re.Match[str] | None:
    """Unlike the book's names, one that a user made may hold digits and apostrophes."""
    own = (each for each in REGISTRY.in_force().homebrew if issubclass(each, WeaponTrait))
    names = (clean_text(name) for each in own for name in (each.name, *each.spellings))
    for name in sorted(names, key=len, reverse=True):
        pattern = rf"(?P<name>{re.escape(name)})(?![ -]*(?!x ?[0-9])[^\W\d]){_AFTER_NAME}"
        if text.casefold().startswith(name.casefold()) and (
            found := re.fullmatch(pattern, text, re.IGNORECASE)
        ):
            return found
    return None


def _rank_and_detail(
    kind: type[WeaponTrait], rank: str | None, rest: str, text: str
) -> tuple[str | None, str]:
    if not rest:
        return rank, ""
    enclosed = _ENCLOSED.fullmatch(rest)
    if enclosed and not (rank and enclosed["rank"]):
        detail = _unquote(enclosed["quoted"]) if enclosed["quoted"] else enclosed["bracketed"]
        if not rank and not enclosed["quoted"] and re.fullmatch(_RANK, detail):
            return detail, ""
        return rank or enclosed["rank"], detail
    if not rest.startswith(":"):
        raise InvalidInput(
            f'cannot read "{truncate(text)}". Put commas between traits, and a colon before a detail.'
        )
    detail = rest[1:].strip()
    last = None if rank else _LAST_RANK.search(detail)
    # Where a trait has no choice of rank, a number belongs to the name: "Linked: Mark 2".
    if last and (len(kind.legal_ranks) > 1 or not kind.detail_hint or last[1][0] in "+-"):
        return last[1], detail[: last.start()]
    return rank, detail


def _unquote(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text[1:-1])
