"""A weapon on one line: `Fire breath: 4d burn; cone 20x5; dissipation; skill 16`."""

import re
from math import ceil
from typing import Any

from fracas.core.errors import AmbiguousInput, InvalidInput
from fracas.core.names import stat_line, truncate, unknown
from fracas.games.gurps.traits.hooks import REGISTRY, Enhancement
from fracas.games.gurps.traits.listed import read_trait
from fracas.games.gurps.weapons.damage_line import DIVISOR, MODIFIERS, split_damage
from fracas.games.gurps.weapons.figures import DURATION, MILES, NUMBER, YARDS, read_number, read_range

_YARDS = rf"(?:[ -]?{YARDS})?"
_RANGE = rf"x?{NUMBER}(?: ?(?:{YARDS}|{MILES}))?"
_RATE = r"\d{1,9}(?: ?x ?\d{1,9})?!?"
_TAKE_A_NUMBER = (
    *("area", "cone", "range", "skill", "acc", "rof", "rcl", "shots", "reach", "parry"),
    *("bombardment", "uses", "magery", "cost", "bulk"),
)
_KEYWORDS = (
    *(*_TAKE_A_NUMBER, "dissipation", "resist", "resistible", "effect", "ignores DR", "innate", "emanation"),
    *("persistent", "drifting", "mobile", "cyclic", "selective", "jet", "wall", "follow-up", "linked"),
    *("side effect", "recharge", "missile spell", "area spell"),
)
_NOT_A_LENGTH = rf"\b(?![ -]?{YARDS})"
_KEYWORD = rf"(?:{'|'.join(_KEYWORDS)})\b"
_CONDITION = rf"[^,;()]+?(?=[,;()]|$| {_KEYWORD})"
"""A condition may have several words, so it ends where the next clause begins."""
_AFFLICTION = (
    r"(?:stun(?:ned|ning)?|paraly(?:sis|zed)|unconscious(?:ness)?|dazed?|nausea(?:ted)?|euphori[ac]"
    r"|(?:blind|deaf)ness|blinded|deafened|(?:cough|chok|retch|hallucinat)ing|agony|ecstasy|seizure"
    r"|drowsy|drunk|tipsy|(?:moderate|severe|terrible) pain)\b"
)
"""The book's own conditions, which need no "effect" before them."""

# Each group is named for its key in a weapon's table. The first pattern that fits is taken.
_CLAUSES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<spell>missile|area) spell(?:[ :=-]*(?P<spell_skill>\d{1,9}))?",
        r"spell skill[ :=-]*(?P<spell_skill>\d{1,9})",
        r"magery[ :=]*(?P<magery>\d{1,9})",
        rf"(?:base )?cost[ :=]*(?P<cost>{NUMBER})",
        rf"casting time[ :=]*(?P<casting_time>{DURATION}|\d{{1,9}})",
        rf"persistent[ ,:(]*(?:for )?(?P<persistent>{DURATION})",
        rf"persistent[ :=]*(?P<persistent>\d{{0,9}}){_NOT_A_LENGTH}",
        r"(?P<drifting>drifting)",
        rf"mobile[ :=]*(?P<mobile>\d{{0,9}}){_NOT_A_LENGTH}",
        rf"cyclic[ ,:(]*(?:every )?(?P<interval>{DURATION})"
        rf"(?: ?x ?| (?=\d+(?:$|[,;)])))?(?P<cyclic>\d{{0,9}})",
        rf"cyclic[ :=(]*x?(?P<cyclic>\d{{1,9}})(?: cycles)? ?[x/] ?(?P<interval>{DURATION})",
        r"cyclic[ :=(]*x?(?P<cyclic>\d{1,9})(?: cycles)?",
        r"cyclic(?P<cyclic>)",
        r"(?P<cyclic>\d{1,9}) cycles",
        rf"(?:every|interval)[ :=]*(?P<interval>{DURATION}|\d{{1,9}})",
        r"(?P<selective>selective)(?: area\b(?! ?\d))?",
        r"bombardment[ ,:=(-]*(?:(?:effective )?skill[ -])?(?P<bombardment>\d{1,9})",
        r"(?:(?:range|rof|acc) )?(?P<jet>jet)\b",
        r"(?P<wall>permeable|rigid) wall",
        r"wall[ ,:=(]*(?P<wall>permeable|rigid|)",
        rf"side[ _-]effect(?P<side_effect>)(?=$|;|,(?! ?{_AFFLICTION})| {_KEYWORD})",
        rf"side[ _-]effect[ ,:=(]*(?P<side_effect>{_CONDITION})",
        rf"(?:takes )?recharge[ ,:=(]*(?P<recharge>{DURATION}|\d{{1,9}})",
        r"(?:limited uses?|uses)[ ,:=(]*(?P<uses>\d{1,9})(?: uses?)?(?:(?: ?/ ?| per | a )day)?",
        r"(?P<uses>\d{1,9}) uses?(?:(?: ?/ ?| per | a )day)?",
        r"(?P<uses>\d{1,9}) ?(?:x|times)?(?: ?/ ?| per | a )day",
        rf"cone[ ,:(]*(?P<cone_range>{NUMBER}){_YARDS} ?(?:x|by|/) ?(?P<cone_width>{NUMBER}){_YARDS}",
        rf"cone[ ,:(]*(?P<cone_range>{NUMBER}){_YARDS} long",
        rf"cone[ ,:(]*(?P<cone_width>{NUMBER}){_YARDS}(?: wide)?",
        rf"(?P<cone_width>{NUMBER})-yard by (?P<cone_range>{NUMBER})-yard cone",
        r"(?P<cone>cone)\b",
        rf"(?:max(?:imum)? )?width[ :=]*(?P<cone_width>{NUMBER}){_YARDS}",
        rf"(?P<cone_width>{NUMBER}){_YARDS} wide",
        rf"(?:area(?:[ -]effect)?(?:[ ,:(]*radius)?|radius)[ ,:=(]*(?P<area>{NUMBER}){_YARDS}(?: radius)?",
        rf"(?P<area>{NUMBER})[ -]?(?:yards?|yds?|y)\b\.?(?: radius| area)?",
        r"(?P<dissipation>dissipat(?:ion|es|ing))",
        rf"range[ :=]*(?P<min_range>{_RANGE}) ?- ?(?P<half_damage>{_RANGE}) ?/ ?(?P<max_range>{_RANGE})",
        rf"range[ :=]*(?:(?P<half_damage>{_RANGE}) ?/ ?)?(?:(?P<min_range>{_RANGE}) ?- ?)?"
        rf"(?P<max_range>{_RANGE}){_YARDS}",
        rf"(?:1[/⁄]2 ?d|half[ _-]damage)[ :=]*(?P<half_damage>{_RANGE}){_YARDS}",
        rf"max(?:imum)?(?:[ _-]range)?[ :=]*(?P<max_range>{_RANGE}){_YARDS}",
        rf"min(?:imum)?(?:[ _-]range)?[ :=]*(?P<min_range>{_RANGE}){_YARDS}",
        r"min(?:imum)?[ _-]shots[ :=]*(?P<min_shots>\d{1,9})",
        r"skill[ :=-]*(?P<skill>\d{1,9})",
        r"acc(?:uracy)?[ :=]*(?P<acc>\d{1,9})",
        rf"(?:rof|rate of fire)[ :=]*(?P<rate_of_fire>{_RATE}(?: ?/ ?{_RATE})?)",
        r"bulk[ :=]*(?P<bulk>-?\d{1,9})",
        r"(?:rcl|recoil)[ :=]*(?P<recoil>\d{1,9})",
        r"shots[ :=]*(?P<shots>(?:t\b|\d{1,3},\d{3}|\d{1,6})(?: ?\+ ?\d{1,3})?(?: ?\(\d{1,4}i?\))?)",
        r"reach[ :=]*(?P<reach>(?:c|\d{1,4})(?: ?[,-] ?\d{1,4}){0,9})\*?",
        r"parry[ :=]*(?P<parry>no|[+-]?\d{1,9}[uf]?)",
        r"(?P<resistible>resist[ia]ble)\b(?: by| with)?[ :=]*",
        r"(?:resist(?:ed)?(?: by)?[ :=]*)?"
        r"(?P<resist>ht\b(?: ?[+-] ?\d{1,9})?(?: ?\([\d. ]{1,15}\))?)(?: aff\b| to resist\b)?",
        rf"(?P<effect>{_AFFLICTION})",
        rf"effect[ :=]*(?P<effect>{_CONDITION})",
        r"(?P<ignores_dr>ignores[ _-]dr)",
        r"(?P<innate>innate)",
        r"(?P<emanation>emanation)",
        r"spec\.",
    )
]
_FLAGS = ("dissipation", "resistible", "ignores_dr", "innate", "emanation", "drifting", "selective", "jet")
_SECOND_ATTACK = re.compile(r"(?:(?P<follow_up>follow[ _-]?up)|linked(?: to| with)?)\b[ :=]*", re.IGNORECASE)
SECOND_ATTACK_KEYS = frozenset(
    ("damage", "resist", "resistible", "effect", "ignores_dr", "cyclic", "interval", "side_effect")
)
"""All that a follow-up or a linked attack can have of its own."""
_RANGES = ("half_damage", "min_range", "max_range")
_SHOTS = re.compile(r"(t\b|[0-9]{1,6})(?: ?\+ ?([0-9]{1,3}))?(?:[^(]*\(([0-9]{1,4})(i?)\))?")
_GAP = re.compile(r"(?:[ ,;.()]|(?:\+|plus|with|and) ?(?=follow|linked))*", re.IGNORECASE)
_DAMAGE_FIRST = re.compile(
    r"(?:[,;]| \+| plus| with) ?(\d+d[^,;]{1,40}?) \(?(follow[ _-]?up|linked)\)?(?=[,;]|$)", re.IGNORECASE
)
"""A second attack that is named after its damage, as in `1d imp + 2d tox follow-up`."""
_NAME = re.compile(r'"([^"]+)"[ :,;]*|([^:;]+): ?')

RESISTANCE = re.compile(rf"ht(?: ?(?P<modifier>[+-] ?\d{{1,9}}))?(?: ?{DIVISOR})?(?: aff)?", re.IGNORECASE)


def read_line(line: str) -> dict[str, Any]:
    """The weapon table that a stat line stands for."""
    text = _DAMAGE_FIRST.sub(r"; \2 \1", stat_line(line))
    table: dict[str, Any] = {}
    if (named := _NAME.match(text)) and not _starts_stats(text):
        table["name"], text = named[1] or named[2], text[named.end() :]
    damage, text = split_damage(text)
    if damage:
        table["damage"] = str(damage)
    at = 0
    while (at := _skip(text, at)) < len(text):
        if enhancement := _enhancement_at(text, at):
            table.setdefault("traits", []).append(enhancement.strip())
            at += len(enhancement)
            continue
        if second := _SECOND_ATTACK.match(text, at):
            at = _end_of_second_attack(text, second.end())
            _put(table, second.lastgroup or "linked", _unbracketed(text[second.end() : at]))
            continue
        clause = _clause_at(text, at)
        if clause is None:
            raise _unreadable(text[at:], table)
        found = {key: value for key, value in clause.groupdict().items() if value is not None}
        for key, value in (found | _in_one_unit(found)).items():
            _put(table, key, value)
        at = clause.end()
    if not table.keys() - {"name"}:
        raise InvalidInput(
            'the weapon has no figures. Write it as "Fire breath: 4d burn; cone 20x5; skill 16".'
        )
    return {"resist": "HT"} | table if "resistible" in table else table


def shots_and_reload(text: str) -> dict[str, int]:
    """`30+1(3)`; `6(3i)`, which is loaded a shot at a time; or `T`, which is thrown. Else empty."""
    found = _SHOTS.match(re.sub(r"(?<=\d),(?=\d{3}\b)", "", text.lower()))
    if not found:
        return {}
    shots = 1 if found[1] == "t" else int(found[1]) + int(found[2] or 0)
    seconds = int(found[3] or 0) * (shots if found[4] else 1)
    return {"shots": shots} | ({"reload": seconds} if seconds else {})


def rates_of_fire(text: str) -> dict[str, int]:
    """`10`; `3x9`, which fires pellets; `8!`, which fires only on full auto; or `3/12`, with two modes."""
    modes = re.findall(r"(\d+)(?: ?x ?(\d+))?(!?)", text.lower())
    if len({int(pellets or 1) for _, pellets, _ in modes}) > 1:
        raise InvalidInput(
            f"the modes of RoF {truncate(text)} fire different loads. List each as its own weapon."
        )
    table = dict(zip(("rate_of_fire", "second_rate_of_fire"), (int(mode[0]) for mode in modes), strict=False))
    if pellets := modes[0][1]:
        table["projectiles"] = int(pellets)
    fewest = min(ceil(int(rate) / 4) if auto_only else 1 for rate, _, auto_only in modes)
    return table | ({"min_shots": fewest} if fewest > 1 else {})


def _clause_at(text: str, at: int) -> re.Match[str] | None:
    return next(filter(None, (pattern.match(text, at) for pattern in _CLAUSES)), None)


def _end_of_second_attack(text: str, start: int) -> int:
    """It runs to the next semicolon outside brackets, or to the first clause that it cannot have."""
    at = start + text.startswith("(", start)
    at = len(text) - len(split_damage(text[at:])[1])
    while clause := _clause_at(text, following := _skip(text, at)):
        gap, so_far = text[at:following], text[start:following]
        in_brackets = so_far.count("(") > so_far.count(")")
        if (";" in gap and not in_brackets) or not SECOND_ATTACK_KEYS.issuperset(clause.groupdict()):
            break
        at = clause.end()
    return at


def _unbracketed(text: str) -> str:
    """The clauses with only commas between them. An armor divisor keeps its brackets."""
    return re.sub(r"(\([\d. ]+\))| ?[(),;][(),; ]*", lambda found: found[1] or ", ", text).strip(", ")


def _enhancement_at(text: str, at: int) -> str | None:
    """The clause that starts there, if it names an enhancement that has no field of its own."""
    registry = REGISTRY.in_force()
    to_semicolon = text[at:].partition(";")[0]
    clauses = (to_semicolon.partition(",")[0], to_semicolon)
    return next((each for each in clauses if read_trait(each, Enhancement, registry).trait), None)


def _in_one_unit(clause: dict[str, str]) -> dict[str, str]:
    """Its ranges. Books give a unit once for all of them, as in `1/3 mi` and `x15/20`."""
    ranges = {key: clause[key].lower() for key in _RANGES if key in clause}
    in_miles = "mi" in ranges.get("max_range", "")
    by_muscle = any(text.startswith("x") for text in ranges.values())
    bare = {key: text for key, text in ranges.items() if re.fullmatch(NUMBER, text)}
    return {key: f"{'x' * by_muscle}{text}{' mi' * in_miles}" for key, text in bare.items()}


def _starts_stats(text: str) -> bool:
    """Whether a colon belongs to a clause, as in `2d burn, area: 4`, and not to a name."""
    return bool(re.match(r"(\d+d\b|(sw|thr|HT) ?[+-] ?\d)[^:]*[,;]", text))


def _skip(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _put(table: dict[str, Any], key: str, text: str) -> None:
    if key.startswith("cone"):
        table, key = table.setdefault("cone", {}), key.partition("_")[2]
        if not key:
            return
    # A bare word, such as "cyclic", may be followed by its figure.
    if key in table and (key in _FLAGS or table[key] is not True):
        raise AmbiguousInput(f'"{key}" is given twice. Keep one.')
    if key in _FLAGS or not text:
        table[key] = True
    elif key == "shots":
        table |= shots_and_reload(text)
    elif key == "rate_of_fire":
        table |= rates_of_fire(text)
    elif key in _RANGES:
        table[key] = read_range(text)
    elif key != "reach" and re.fullmatch(f"[+-]?{NUMBER}", text):
        table[key] = read_number(text)
    else:
        table[key] = text.strip()


def _unreadable(rest: str, table: dict[str, Any]) -> InvalidInput:
    if not table.keys() - {"name"}:
        return InvalidInput(
            f'cannot read "{truncate(rest)}". Put the damage first, after any name and a colon: '
            '"Fire breath: 4d burn; cone 20x5; skill 16".'
        )
    word = re.split(r"[ ,;]", rest)[0]
    if re.match(r"(takes )?recharge|limited use", rest, re.IGNORECASE):
        return InvalidInput(f'cannot read "{truncate(rest)}". Write "recharge 5 seconds" or "limited use 3".')
    if word.lower() in _TAKE_A_NUMBER:
        return InvalidInput(f'cannot read "{truncate(rest)}". Give a number after "{word}".')
    if not word[:1].isalpha():
        return InvalidInput(
            f'cannot read "{truncate(rest)}". Give each figure one number, as in "area 2.5" or "range 1,900".'
        )
    return unknown("word", word, (*_KEYWORDS, *MODIFIERS, *REGISTRY.in_force().of(Enhancement)))
