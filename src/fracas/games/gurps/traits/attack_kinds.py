"""Kinds of attack as a trait's detail names them, such as the `Heat/Fire` of limited DR."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from fracas.core.traits import Status
from fracas.games.gurps.weapons.damage_line import PHYSICAL, DamageType

if TYPE_CHECKING:
    from fracas.games.gurps.weapons.profile import WeaponProfile

_PIERCING = frozenset(each for each in DamageType if each.startswith("pi"))
_TYPES: Mapping[str, frozenset[DamageType]] = {
    **dict.fromkeys(("fire", "heat", "flame", "energy"), frozenset([DamageType.BURNING])),
    **dict.fromkeys(("acid", "corrosive"), frozenset([DamageType.CORROSION])),
    **dict.fromkeys(("pi", "piercing"), _PIERCING),
    "physical": PHYSICAL,
}
_SEPARATOR = re.compile(r"[,;:/&()@]|\b(?:and|or)\b")
_FILLER = re.compile(
    r"\b(?:achilles'? heel|limited|bane|total|can|only|be|killed|by|not|except|vs|versus|against|from|to"
    r"|damage|attacks?|weapons?|wounding|vulnerability|rarity|very|common|occasional|rare"
    r"|etc|multiplier|x ?[0-9]|all|any|anything|everything|but)(?!\w)\.?"
)
_EXCEPTION = re.compile(r"\b(?:not|except|bane|but|non)\b-?([^;]*)", re.IGNORECASE)
_EVERYTHING = re.compile(r"\b(?:all|any|anything|everything|non)\b", re.IGNORECASE)
_LIMIT = re.compile(r"\b(?:limited|only|vs|versus|against|not|except|bane|non)\b", re.IGNORECASE)
_LONGEST_KIND = 3
"""A phrase of more words is a condition for the game master to judge, and not the name of a kind."""


@lru_cache(maxsize=512)
def _words_of(weapon: WeaponProfile) -> str:
    return re.sub(r"[^\w-]+", " ", " ".join((weapon.name, *weapon.weapon.traits, "")))


def _says(*stems: str) -> Callable[[WeaponProfile], bool]:
    """A weapon is of a kind if a word of its name or of its traits starts with one of those."""
    pattern = re.compile(rf"\b(?:{'|'.join(map(re.escape, stems))})", re.IGNORECASE)
    return lambda weapon: bool(pattern.search(_words_of(weapon)))


_named_gas = _says("gas ", "gase", "respiratory", "fume", "smoke")
_not_inhaled = _says("contact agent", "blood agent")
is_no_substance = _says("malediction", "sense-based", "sense based")
_named_poison = _says("poison", "venom", "toxin", "drug", "contact agent", "blood agent")
_named_electric = _says("lightning", "electr", "shock")
_named_cold = _says("cold", "frost", "ice", "icy", "freez")
_only_named_cold = _says("cold iron", "cold-iron", "cold steel", "ice axe", "ice pick", "icepick")
_is_disease = _says("disease", "plague", "sickness", "infect")
_is_holy = _says("holy", "blessed", "divine")
_named_magical = _says("magic", "enchant", "spell")
is_mental = _says("mind", "mental", "psi", "psych", "telepath")
is_blood_agent = _says("blood agent")


def is_magical(weapon: WeaponProfile) -> bool:
    return weapon.weapon.spell is not None or _named_magical(weapon)


def is_gas(weapon: WeaponProfile) -> bool:
    """Whether it is a cloud. An area that ignores DR, and neither burns nor strikes, is taken for one."""
    if not weapon.only_poisons:
        return False
    spreads = weapon.weapon.ignores_dr and weapon.shape and not is_no_substance(weapon)
    return bool(spreads or _named_gas(weapon))


def is_inhaled(weapon: WeaponProfile) -> bool:
    return is_gas(weapon) and not _not_inhaled(weapon)


def _is_poison(weapon: WeaponProfile) -> bool:
    toxic = weapon.damage_type is DamageType.TOXIC and not _is_disease(weapon)
    return toxic or _named_poison(weapon) or is_gas(weapon)


def _is_metabolic(weapon: WeaponProfile) -> bool:
    return _is_poison(weapon) or _is_disease(weapon)


def _is_cold(weapon: WeaponProfile) -> bool:
    return _named_cold(weapon) and not _only_named_cold(weapon)


def _is_electric(weapon: WeaponProfile) -> bool:
    return _named_electric(weapon) or bool(weapon.damage and "sur" in weapon.damage.modifiers)


def _is_fire(weapon: WeaponProfile) -> bool:
    return weapon.damage_type is DamageType.BURNING and not (_is_electric(weapon) or _is_cold(weapon))


_TESTS: Mapping[str, Callable[[WeaponProfile], bool]] = {
    **dict.fromkeys(("fire", "heat", "flame"), _is_fire),
    **dict.fromkeys(("cold", "ice", "frost"), _is_cold),
    **dict.fromkeys(("electricity", "electrical", "electric", "lightning"), _is_electric),
    **dict.fromkeys(("poison", "poisons", "toxin", "toxins", "venom"), _is_poison),
    **dict.fromkeys(("disease", "diseases", "sickness"), _is_disease),
    **dict.fromkeys(("magic", "magical", "spells"), is_magical),
    **dict.fromkeys(("gas", "gases"), is_gas),
    **dict.fromkeys(("mind", "mind control", "mental"), is_mental),
    "holy": _is_holy,
    "silver": _says("silver"),
    "supernatural": lambda weapon: is_magical(weapon) or _is_holy(weapon),
    "metabolic": _is_metabolic,
    "ranged": lambda weapon: not weapon.melee,
    "melee": lambda weapon: weapon.melee,
}
_DO_NOT_WOUND = (_is_poison, _is_disease, _is_metabolic, is_mental)


class AttackKinds(NamedTuple):
    types: frozenset[DamageType] = frozenset()
    """The damage types that such attacks have, where that is known."""
    tests: tuple[Callable[[WeaponProfile], bool], ...] = ()
    unread: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    """The kinds that Fracas does not know. Their tests look for them in a weapon's name and traits."""
    exceptions: tuple[Callable[[WeaponProfile], bool], ...] = ()
    """With these and no `tests`, it covers every other attack."""

    @property
    def named(self) -> bool:
        return bool(self.tests or self.exceptions)

    def cover(self, weapon: WeaponProfile) -> bool:
        if any(test(weapon) for test in self.exceptions):
            return False
        return any(test(weapon) for test in self.tests) if self.tests else bool(self.exceptions)

    def cover_damage(self, weapon: WeaponProfile) -> bool:
        """A poisoned blade still cuts, and a psychic bolt still burns."""
        if weapon.only_poisons or not self.tests:
            return self.cover(weapon)
        wounding = tuple(test for test in self.tests if test not in _DO_NOT_WOUND)
        strikes_anyway = weapon.damage_type in PHYSICAL - self.types
        return bool(wounding) and not strikes_anyway and self._replace(tests=wounding).cover(weapon)

    def shortfall(self) -> tuple[Status, str] | None:
        if not self.unread:
            return None
        return Status.PARTIAL, f'The game master judges "{"; ".join(self.unread)}".'


@lru_cache(maxsize=512)
def attack_kinds(text: str) -> AttackKinds:
    types: set[DamageType] = set()
    tests, unread, unknown = [], [], []
    for phrase in _SEPARATOR.split(text.lower()):
        words = _FILLER.sub(" ", phrase).strip(" .").split()
        if len(words) > _LONGEST_KIND:
            unread.append(phrase.strip(" ."))
        elif words:
            kind = "metabolic" if words[0] == "metabolic" else " ".join(words)
            types |= _types_of(kind)
            if (test := _test_of(kind)) is None:
                unknown.append(kind.removesuffix("s") or kind)
            tests.append(test or _says(unknown[-1]))
    return AttackKinds(frozenset(types), tuple(tests), tuple(unread), tuple(unknown))


@lru_cache(maxsize=512)
def kinds_less_exceptions(text: str) -> AttackKinds:
    """`Fire (not magical fire)` or `all non-magical attacks`."""
    kinds = _with_exceptions(text)
    # A note such as "not affected by poison" does not mean every other attack.
    return kinds if kinds.tests or _EVERYTHING.search(text) else attack_kinds(text)


@lru_cache(maxsize=512)
def limits_in(text: str) -> AttackKinds:
    """The attacks that a defense is limited to. A word that only describes it, such as `Scales`, is none."""
    return _with_exceptions(";".join(filter(_is_limit, text.split(";"))))


def _is_limit(clause: str) -> bool:
    kinds = attack_kinds(clause)
    return len(kinds.tests) > len(kinds.words) or bool(_LIMIT.search(clause))


def _with_exceptions(text: str) -> AttackKinds:
    kinds, excepted = attack_kinds(_EXCEPTION.sub("", text)), attack_kinds(";".join(_EXCEPTION.findall(text)))
    return kinds._replace(exceptions=excepted.tests, unread=kinds.unread + excepted.unread)


def _types_of(kind: str) -> frozenset[DamageType]:
    return _TYPES.get(kind) or frozenset(filter(None, [DamageType.named(kind)]))


def _test_of(kind: str) -> Callable[[WeaponProfile], bool] | None:
    """A kind of several words, such as `magical fire`, is each of them at once."""
    if kind in _TESTS:
        return _TESTS[kind]
    if types := _types_of(kind):
        return lambda weapon: weapon.damage_type in types
    words = kind.split()
    tests = list(filter(None, map(_test_of, words))) if len(words) > 1 else []
    return (lambda weapon: all(test(weapon) for test in tests)) if len(tests) == len(words) else None
