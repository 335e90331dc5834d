"""A damage line, such as `6dx2(2) cr ex [3d cut]`."""

import re
from collections.abc import Collection
from fractions import Fraction
from typing import NamedTuple, Self

from fracas.core import limits
from fracas.core.errors import InvalidInput
from fracas.core.names import clean_text, name_key, truncate, unknown
from fracas.core.spec import LenientEnum

_OTHER_TOOLS = {"corr": "cor", "cru": "cr", "crush": "cr", "impale": "imp", "pierce": "pi"}
"""How other tools abbreviate the damage types."""


class DamageType(LenientEnum):
    BURNING = "burn"
    CORROSION = "cor"
    CRUSHING = "cr"
    CUTTING = "cut"
    FATIGUE = "fat"
    IMPALING = "imp"
    SMALL_PIERCING = "pi-"
    PIERCING = "pi"
    LARGE_PIERCING = "pi+"
    HUGE_PIERCING = "pi++"
    TOXIC = "tox"

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return cls.named(str(value))

    @classmethod
    def named(cls, word: str) -> Self | None:
        """The type that `cr` or `crushing` names."""
        spelling = _OTHER_TOOLS.get(name_key(word), name_key(word))
        return next((kind for kind in cls if spelling in (kind.value, name_key(kind.name))), None)

    @property
    def pierces(self) -> bool:
        return self is DamageType.IMPALING or self.startswith("pi")


PHYSICAL = frozenset(each for each in DamageType if each.pierces) | {DamageType.CRUSHING, DamageType.CUTTING}
"""The damage types that wound by force."""
EXPLOSIVE, INTERNAL, DOUBLE_KNOCKBACK, NO_KNOCKBACK = "ex", "iex", "dbk", "nkb"
LEFT_TO_GM = {"inc": "Incendiary", "sur": "Surge", "rad": "Radiation"}
MODIFIERS = (EXPLOSIVE, INTERNAL, DOUBLE_KNOCKBACK, NO_KNOCKBACK, *LEFT_TO_GM)


class DamageLine(NamedTuple):
    dice: int
    adds: int
    type: DamageType
    times: int = 1
    armor_divisor: Fraction = Fraction(1)
    modifiers: tuple[str, ...] = ()
    fragments: "DamageLine | None" = None
    muscle: str = ""
    """`thr` or `sw`, where the wielder's own dice are still to be added."""

    @property
    def explosive(self) -> bool:
        return EXPLOSIVE in self.modifiers

    @property
    def internal(self) -> bool:
        """Whether it explodes inside its victim."""
        return INTERNAL in self.modifiers

    def with_modifiers(self, added: Collection[str] = (), removed: Collection[str] = ()) -> "DamageLine":
        kept = {*self.modifiers, *added} - set(removed)
        return self._replace(modifiers=tuple(each for each in MODIFIERS if each in kept))

    @property
    def knockback(self) -> int:
        """How many times over its damage counts toward knockback."""
        if self.type is not DamageType.CRUSHING or NO_KNOCKBACK in self.modifiers or self.internal:
            return 0
        return 2 if DOUBLE_KNOCKBACK in self.modifiers else 1

    def basic(self, rolled: int) -> int:
        """The damage when the dice show that total."""
        return max((rolled + self.adds) * self.times, 0 if self.type is DamageType.CRUSHING else 1)

    def wielded(self, st: int) -> "DamageLine":
        if not self.muscle:
            return self
        dice, adds = (thrust if self.muscle == "thr" else swing)(st)
        return self._replace(dice=self.dice + dice, adds=self.adds + adds, muscle="")

    def __str__(self) -> str:
        base = "+".join(filter(None, (self.muscle, f"{self.dice}d" if self.dice else "")))
        amount = f"{base}{self.adds:+}".removesuffix("+0") if base else str(self.adds)
        times = f"x{self.times}" if self.times > 1 else ""
        fragments = [f"[{self.fragments}]"] if self.fragments else []
        words = [self.type, *self.modifiers, *fragments]
        return f"{amount}{times}{divisor_text(self.armor_divisor)} {' '.join(words)}"


def divisor_text(divisor: Fraction) -> str:
    return "" if divisor == 1 else f"({float(divisor):g})"


DIVISOR = r"\( ?(?P<divisor>\d{1,6}(?:\.\d{1,6})?|\.\d{1,6}) ?\)"
_AMOUNT = re.compile(
    r"(?:(?P<muscle>thr(?:ust)?|sw(?:ing|g)?)\b(?: ?\+ ?(?P<extra>\d{1,9})d6?)?"
    r"|(?P<dice>\d{1,9}) ?d(?:6(?!\d))?|(?P<flat>\d{1,9})(?: points?)?)"
    r"(?: ?(?P<adds>[+-] ?\d{1,9}))?(?: ?[x*] ?(?P<times>\d{1,9}))?" + f"(?: ?{DIVISOR})?",
    re.IGNORECASE,
)
_WORD = re.compile(r" ?((?:(?:small|large|huge) )?[a-z]+(?:\+\+|[+-])?)\.?", re.IGNORECASE)
_FRAGMENTS = re.compile(r" ?\[ ?([^\[\]]*?) ?\]")
_OTHER_SPELLINGS = {
    **dict.fromkeys(("exp", "expl", "explosive", "explosion"), EXPLOSIVE),
    "dkb": DOUBLE_KNOCKBACK,
    **{name.lower(): short for short, name in LEFT_TO_GM.items()},
}


def parse_damage(text: str) -> DamageLine:
    """Read a whole damage line."""
    damage, rest = split_damage(clean_text(text))
    if damage is None:
        raise InvalidInput(
            f'"{truncate(text)}" is not damage. Write it as "2d+1 cut" or "6dx2(2) cr ex [3d]".'
        )
    if rest.strip():
        raise unknown("damage modifier", rest.strip(), MODIFIERS)
    return damage


def split_damage(text: str) -> tuple[DamageLine | None, str]:
    """The damage that `text` starts with, if any, and what follows it."""
    amount = _AMOUNT.match(text)
    if not amount:
        return None, text
    word = _WORD.match(text, amount.end())
    if not word:
        raise InvalidInput(f'"{truncate(text)}" has no damage type. Add one of: {", ".join(DamageType)}.')
    kind = DamageType.named(word[1])
    if kind is None:
        raise unknown("damage type", word[1], DamageType)
    end, modifiers = word.end(), set()
    while (word := _WORD.match(text, end)) and (modifier := _modifier(word[1])):
        modifiers.add(modifier)
        end = word.end()
    damage = _amount(amount, kind)._replace(modifiers=tuple(each for each in MODIFIERS if each in modifiers))
    if bracket := _FRAGMENTS.match(text, end):
        damage, end = damage._replace(fragments=_fragments(bracket[1])), bracket.end()
    return damage, text[end:]


def read_divisor(text: str | None) -> Fraction:
    divisor = Fraction(text or 1)
    if divisor < Fraction(1, limits.RANK.most):
        raise InvalidInput(f"an armor divisor of {text} is too small. The book's go down to (0.1).")
    limits.RANK.check(float(divisor))
    return divisor


def _modifier(word: str) -> str | None:
    return word.lower() if word.lower() in MODIFIERS else _OTHER_SPELLINGS.get(word.lower())


def _amount(found: re.Match[str], kind: DamageType) -> DamageLine:
    dice = int(found["dice"] or found["extra"] or 0)
    adds = int(found["flat"] or 0) + int((found["adds"] or "0").replace(" ", ""))
    times = int(found["times"] or 1)
    limits.SIX_SIDED_DICE.check(dice)
    limits.RANK.check(max(abs(adds), times))
    if not times:
        raise InvalidInput("damage cannot be multiplied by 0. Leave the multiplier out.")
    muscle = {"t": "thr", "s": "sw", "": ""}[(found["muscle"] or "")[:1].casefold()]
    return DamageLine(dice, adds, kind, times, read_divisor(found["divisor"]), muscle=muscle)


def _fragments(text: str) -> DamageLine:
    fragments = parse_damage(f"{text} cut" if _AMOUNT.fullmatch(text) else text)
    if not fragments.dice or fragments.muscle or fragments.explosive:
        raise InvalidInput(f'"[{truncate(text)}]" is not fragment damage. Write it as "[2d]" or "[2d cut]".')
    return fragments


def thrust(st: int) -> tuple[int, int]:
    """Dice and adds by the damage table. Between its rows above ST 40, the lower row holds."""
    if st <= 10:
        return 1, (max(st, 1) - 1) // 2 - 6
    return _steps((st - 11) // 2) if st <= 40 else _giant(st, _GIANT_THRUST)


def swing(st: int) -> tuple[int, int]:
    if st <= 8:
        return 1, (max(st, 1) - 1) // 2 - 5
    if st <= 40:
        return _steps(st - 9 if st <= 26 else 18 + (st - 27) // 2)
    return _giant(st, _GIANT_SWING)


def _steps(count: int) -> tuple[int, int]:
    """The run 1d-1, 1d, 1d+1, 1d+2, 2d-1 and so on."""
    return count // 4 + 1, count % 4 - 1


# ST 40, 45 and so on to 100. Each further 10 adds a die.
_GIANT_THRUST = (14, 17, 19, 21, 24, 26, 29, 31, 33, 35, 37, 39, 41)
_GIANT_SWING = (24, 26, 28, 30, 33, 35, 37, 39, 41, 43, 45, 47, 49)


def _giant(st: int, rows: tuple[int, ...]) -> tuple[int, int]:
    return _steps(rows[(min(st, 100) - 40) // 5] + 4 * max(0, (st - 100) // 10))
