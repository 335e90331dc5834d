"""Lists the ways to make an encounter harder or easier. None of them touches the named side."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, count, cycle, islice, zip_longest
from string import ascii_uppercase
from typing import NamedTuple

from fracas.analysis.balance.adjustments import Adjustable, Adjuster, Adjustment, Adjustments, adjuster_for
from fracas.core import limits
from fracas.core.actions import naming_fields
from fracas.core.combatant import Combatant
from fracas.core.errors import InvalidInput
from fracas.core.names import name_key
from fracas.core.scenario import Scenario, read_combatant
from fracas.core.spec import Data, Spec
from fracas.core.wording import possessive

NUMBER_OF_FOES, OPENING, SWAP = "number of foes", "opening distance", "swap"

_MOST_STEPS = 40
_MOST_FOES_ALONE = 4
_MOST_SWAPS = 12
_MOST_COPIES = 3


class Series(NamedTuple):
    """Ever larger changes of one kind. Each step is whole: it replaces the one before it."""

    kind: str
    steps: tuple[Adjustments, ...]
    sure: bool = True
    """This is true if it is known to move the chance the right way. Otherwise only fights can tell."""
    stronger_newcomer: tuple["Series", ...] = ()
    """After a swap, these change the newcomer's sheet, and so do those of `weaker_newcomer`."""
    weaker_newcomer: tuple["Series", ...] = ()


class Foes:
    """The standing combatants of the other sides, with the toughest first."""

    def __init__(self, scenario: Scenario, side: str, bestiary: Sequence[Data] = ()) -> None:
        self._scenario, self._side, self._bestiary = scenario, side, bestiary
        self._adjuster: Adjuster = adjuster_for(scenario.game)
        if reason := self._adjuster.refusal(scenario):
            raise InvalidInput(reason, scenario.place)
        foes = (each for each in scenario.opening.standing() if each.side != side)
        self._all = sorted(foes, key=lambda foe: -self._toughness(foe))
        unlike: dict[str, Combatant] = {}
        for foe in self._all:
            figures = {key: value for key, value in foe.sheet.source.items() if key not in ("name", "at")}
            unlike.setdefault(repr(figures), foe)
        self._unlike = list(unlike.values())[:_MOST_FOES_ALONE]
        """These few are also changed one at a time. No two of them are twins."""

    def series(self, *, harder: bool) -> list[Series]:
        numbers = self._additions() if harder else self._removals()
        openings = self._adjuster.openings(self._scenario, self._side)
        found = [
            *self._sheet_changes(harder),
            *(Series(NUMBER_OF_FOES, _one_more_each_step(each)) for each in numbers),
            *(Series(OPENING, tuple((step,) for step in each), sure=False) for each in openings),
            *map(self._swap_series, self._swaps(harder)),
        ]
        return [each for each in dict.fromkeys(found) if each.steps]

    def _toughness(self, foe: Combatant) -> int:
        return next((gauge.limit for gauge in self._scenario.game.gauges(foe) if gauge.limit), 0)

    def _sheet_changes(self, harder: bool) -> Iterator[Series]:
        by_label: dict[str, list[Adjustment]] = {}
        for foe in self._all:
            for adjustable in self._adjuster.adjustables(foe):
                steps = _settings(foe.name, adjustable, harder)
                by_label.setdefault(adjustable.label, []).extend(steps)
                if foe in self._unlike:
                    yield Series(adjustable.label, tuple((each,) for each in steps))
        for label, steps in by_label.items():
            # All the foes change together, with the smallest changes first.
            ordered = sorted(steps, key=lambda each: each.size)
            latest = ({tuple(each.fields): each for each in ordered[:end]} for end in _ends(len(ordered)))
            yield Series(label, tuple(tuple(each.values()) for each in latest))

    def _size_of_one(self, foe: Combatant) -> float:
        """A foe who is much of its side is a larger change than one of a crowd."""
        return 2 + 6 * (self._toughness(foe) + 1) / sum(self._toughness(each) + 1 for each in self._all)

    def _additions(self) -> Iterator[list[Adjustment]]:
        for foe in self._unlike:
            yield self._copies([foe] * _MOST_COPIES)
        yield self._copies(islice(cycle(reversed(self._all)), len(self._all) + 2 * _MOST_COPIES))

    def _copies(self, foes: Iterable[Combatant]) -> list[Adjustment]:
        fight, found = self._scenario.opening, []
        for foe in islice(foes, limits.COMBATANTS.most - len(fight.combatants)):
            name = _free_name(foe.name, fight.combatants)
            fight = fight.game.snap_to_map(fight.put(Combatant(name, foe.side, foe.sheet)))
            added = {"name": name, "side": foe.side, **_place(fight.combatants[name])}
            sentence = f"Add {name}, a copy of {foe.name}."
            found.append(Adjustment(sentence, self._size_of_one(foe), copied=foe.name, added=added))
        return found

    def _removals(self) -> Iterator[list[Adjustment]]:
        removals = {
            foe.name: Adjustment(f"Remove {foe.name}.", self._size_of_one(foe), removed=foe.name)
            for foe in self._removable(self._all[::-1] if len(self._all) > 1 else [])
        }
        yield from ([removals[foe.name]] for foe in self._unlike if foe.name in removals)
        yield list(removals.values())[: len(self._all) - 1]

    def _removable(self, foes: Iterable[Combatant]) -> list[Combatant]:
        """A foe must stay if another sheet names it, or if `[attack]` has details that need it."""
        scenario, attack = self._scenario, self._scenario.attack
        plain = {"attacker", "targets", self._adjuster.distance_field}
        needed = {name for each in scenario.opening.combatants.values() for name in _named_in(each.sheet)}
        needed |= set(_named_in(attack, but=plain))
        if not plain.issuperset(scenario.attack_fields):
            needed.add(name_key(attack.attacker))
        return [foe for foe in foes if name_key(foe.name) not in needed]

    def _swap_series(self, swap: Adjustment) -> Series:
        newcomer = read_combatant(self._scenario.game, swap.added)

        def changes(*, harder: bool) -> tuple[Series, ...]:
            return tuple(
                Series(each.label, tuple((step,) for step in _settings(newcomer.name, each, harder)))
                for each in self._adjuster.adjustables(newcomer)
            )

        return Series(SWAP, ((swap,),), False, changes(harder=True), changes(harder=False))

    def _swaps(self, harder: bool) -> list[Adjustment]:
        everyone = self._scenario.opening.combatants.values()
        # A folder of imports often holds the party's own sheets too.
        party = {name_key(each.name) for each in everyone if each.side == self._side}
        newcomers = [read_combatant(self._scenario.game, table) for table in self._bestiary]
        armed = [each for each in newcomers if each.sheet.weapons and name_key(each.name) not in party]
        foes = self._removable(self._unlike)
        by_foe = (self._swaps_for(foe, armed, harder) for foe in foes)
        thinned = [_thinned(swaps, _MOST_SWAPS // len(foes)) for swaps in by_foe]
        return [each for row in zip_longest(*thinned) for each in row if each]

    def _swaps_for(self, foe: Combatant, newcomers: Sequence[Combatant], harder: bool) -> list[Adjustment]:
        """Those nearest in toughness come first."""
        own, fit = self._toughness(foe), []
        for each in newcomers:
            fields = self._adjuster.swap_fields(foe.sheet, each.sheet)
            if fields is not None and name_key(each.name) != name_key(foe.name):
                fit.append((each, fields))

        def distance(newcomer: Combatant, fields: Data) -> tuple[bool, int]:
            sheet = newcomer.sheet.revised(fields) if fields else newcomer.sheet
            more = (self._toughness(newcomer._replace(sheet=sheet)) - own) * (1 if harder else -1)
            return more < 0, abs(more)

        swaps = []
        for each, fields in sorted(fit, key=lambda pair: distance(*pair)):
            name = _free_name(each.name, self._scenario.opening.combatants)
            table = {**each.sheet.source, **fields, "name": name, "side": foe.side, **_place(foe)}
            sentence = f"Replace {foe.name} with {name}."
            swaps.append(Adjustment(sentence, self._size_of_one(foe), removed=foe.name, added=table))
        return swaps


def _thinned(swaps: list[Adjustment], most: int) -> list[Adjustment]:
    """Only a few of a large bestiary can be played, so keep the first and ever fewer of those after it."""
    if len(swaps) <= most:
        return swaps
    return [swaps[max(step, round(len(swaps) ** (step / most)) - 1)] for step in range(most)]


def _settings(name: str, adjustable: Adjustable, harder: bool) -> list[Adjustment]:
    label, now, values, size, fields = adjustable
    beyond = [value for value in values if (value > now if harder else value < now)]
    return [
        Adjustment(
            f"{'Raise' if harder else 'Lower'} {possessive(name)} {label} from {now} to {value}.",
            size * abs(value - now),
            {name: fields(value)},
        )
        for value in sorted(beyond, reverse=not harder)
    ]


def _one_more_each_step(adjustments: Sequence[Adjustment]) -> tuple[Adjustments, ...]:
    return tuple(tuple(adjustments[:end]) for end in _ends(len(adjustments)))


def _ends(length: int) -> list[int]:
    """Return the numbers from 1 to `length`, evenly thinned if they are many."""
    steps = min(length, _MOST_STEPS)
    return [length * step // steps for step in range(1, steps + 1)]


def _place(combatant: Combatant) -> Data:
    return {"at": list(combatant.at)} if combatant.at else {}


def _free_name(name: str, taken: Iterable[str]) -> str:
    """A copy of "Squad A" is "Squad B", and one of "Guard" or "Guard 1" is "Guard 2"."""
    keys, stem = set(map(name_key, taken)), re.sub(r" (\d+|[A-H])$", "", name)[:190]
    letters = ascii_uppercase if re.search(r" [A-H]$", name) else ""
    names = chain([name], (f"{stem} {suffix}" for suffix in chain(letters, count(2))))
    return next(each for each in names if name_key(each) not in keys)


def _named_in(table: Spec, but: Iterable[str] = ()) -> Iterator[str]:
    for field in set(naming_fields(type(table), "combatant")).difference(but):
        value = getattr(table, field) or ()
        yield from map(name_key, value if isinstance(value, Mapping | tuple) else [value])
