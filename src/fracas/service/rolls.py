"""A plain roll with no combatants, and its odds."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, overload

from fracas.core.errors import InvalidInput
from fracas.core.explained_chance import AUTO, ExplainedChance
from fracas.core.names import clean_text
from fracas.core.plain_roll import PlainRoll
from fracas.core.registry import find_game
from fracas.core.roll_action import ROLL
from fracas.core.wording import as_words, listed, percent
from fracas.service import text
from fracas.service.arguments import seed_or_new
from fracas.service.json_values import to_json_value

_SUCCESS = "success"


@dataclass(frozen=True, repr=False)
class RollResult:
    game: str
    label: str
    """What was rolled, in words."""
    rolled: str
    """What the dice showed. Entering this gives the same result."""
    figures: Mapping[str, int | bool]
    summary: str
    seed: int | None
    """None for real dice."""

    @property
    def success(self) -> bool | None:
        """None for a roll that cannot succeed or fail."""
        return bool(self.figures[_SUCCESS]) if _SUCCESS in self.figures else None

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "summary": self.summary,
            "label": self.label,
            "rolled": self.rolled,
            "success": self.success,
            "figures": dict(self.figures),
            "seed": self.seed,
        }

    def __str__(self) -> str:
        shown = ("Entered" if self.seed is None else "Rolled", self.rolled)
        return text.paragraphs(self.summary, text.labelled([("Dice", self.label), shown]))

    def __repr__(self) -> str:
        return f"<RollResult: {text.printable(self.summary)}>"


@dataclass(frozen=True, repr=False)
class RollOdds:
    game: str
    label: str
    chances: Mapping[str, Fraction]
    """The chance of each figure that is true or false, such as `success`."""
    amounts: Mapping[str, Mapping[int, Fraction]]
    """For each figure that is a number, the chance of each value, lowest first."""

    @property
    def success(self) -> Fraction | None:
        return self.chances.get(_SUCCESS)

    @property
    def summary(self) -> str:
        label = text.heading(self.label)
        if self.success is not None:
            return f"{label} succeeds {percent(self.success)} of the time."
        averages = [
            f"{as_words(key)} {round(float(sum(n * chance for n, chance in chances.items())), 2):g}"
            for key, chances in self.amounts.items()
            if list(chances) != [0]
        ]
        parts = [f"on average, {listed(averages)}"] if averages else []
        parts += (
            f"{as_words(key)} {percent(each)} of the time" for key, each in self.chances.items() if each
        )
        return f"{label}: {'; '.join(parts) or 'nothing comes of it'}."

    def to_dict(self, exact: bool = False) -> dict[str, Any]:
        head = {"game": self.game, "summary": self.summary, "label": self.label}
        figures = {"success": self.success, "chances": self.chances, "amounts": self.amounts}
        result: dict[str, Any] = to_json_value(head | figures, exact)
        return result

    def to_text(self, exact: bool = False) -> str:
        rows = [
            (text.heading(key), str(each) if exact else percent(each)) for key, each in self.chances.items()
        ]
        return text.paragraphs(self.summary, text.labelled(rows), *self._amount_tables(exact))

    def _amount_tables(self, exact: bool) -> Iterator[str]:
        for key, chances in self.amounts.items():
            if list(chances) != [0]:
                fractions = ((str(amount), str(chance)) for amount, chance in chances.items())
                yield f"{text.heading(key)}\n{text.labelled(fractions) if exact else text.bars(chances)}"

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"<RollOdds: {text.printable(self.summary)}>"


@overload
def roll(
    game: str,
    dice: str | int,
    *,
    seed: int | None = None,
    rolled: str | int | None = None,
    odds: Literal[False] = False,
) -> RollResult: ...
@overload
def roll(game: str, dice: str | int, *, odds: Literal[True]) -> RollOdds: ...
@overload
def roll(
    game: str, dice: str | int, *, seed: int | None = None, rolled: str | int | None = None, odds: bool
) -> RollResult | RollOdds: ...
def roll(
    game: str,
    dice: str | int,
    *,
    seed: int | None = None,
    rolled: str | int | None = None,
    odds: bool = False,
) -> RollResult | RollOdds:
    """Make a roll with no combatants: `roll("starwars", "yygppw")`, `roll("gurps", 14)`.

    `rolled` is what real dice showed. With `odds`, nothing is rolled, and it gives the exact chances.
    """
    if str(rolled).strip().lower() == AUTO:
        rolled = None
    found = find_game(game)
    plain = found.plain_roll(clean_text(str(dice)))
    if odds:
        if rolled is not None:
            raise InvalidInput("odds cover every result, so they take no real dice. Give one or the other.")
        return _odds(found.id, plain)
    used = seed_or_new(seed) if rolled is None else None
    chance = ExplainedChance(str(used), {} if rolled is None else {ROLL: str(rolled)})
    result = chance.roll(ROLL, plain.dice, by=None)
    figures = dict(plain.figures(result))
    return RollResult(found.id, plain.label, chance.dice[ROLL], figures, plain.sentence(result), used)


def _odds(game: str, plain: PlainRoll[Any]) -> RollOdds:
    distribution = plain.dice.distribution()
    flags: Counter[str] = Counter()
    numbers: dict[str, Counter[int]] = defaultdict(Counter)
    for result, weight in distribution.weights.items():
        for key, figure in plain.figures(result).items():
            if isinstance(figure, bool):
                flags[key] += weight * figure
            else:
                numbers[key][figure] += weight
    total = distribution.total
    for weights in numbers.values():
        # A result that lacks a figure has none of it.
        weights += Counter({0: total - weights.total()})
    return RollOdds(
        game,
        plain.label,
        {key: Fraction(weight, total) for key, weight in flags.items()},
        {key: {n: Fraction(weights[n], total) for n in sorted(weights)} for key, weights in numbers.items()},
    )
