"""Repeated attacks with the victims held apart, in a game that says how little of them an attack reads."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple, TypeVar

from fracas.analysis.odds.prospects import Ends, Outlook, Surveyor
from fracas.analysis.odds.repeats import TurnRule, take_turn
from fracas.analysis.odds.spreads import Spread, Spreads
from fracas.core.actions import Attack, resolve_shared_part
from fracas.core.chance import Chance
from fracas.core.combatant import Combatant
from fracas.core.enumerator import Enumerator
from fracas.core.fight import Fight
from fracas.core.game import VictimProjection
from fracas.core.outcome import Outcome, VictimPart, VictimResult
from fracas.core.work import GROWING, UNIFORM

T = TypeVar("T")

_STEPS_PER_STRAND = 1.5
_LEAST_PER_STRAND = 10
"""The work that a strand will go on to cost, at a low guess."""


class Strand(NamedTuple):
    """One course of events, given which the victims are independent. Marks are never wiped along it."""

    fight: Fight
    """The attacker as it is, and a stand-in for everyone else."""
    victims: tuple[Spread, ...]


Strands = dict[Strand, Fraction]


class Repeater:
    """Follows every strand of one repeated attack to its end."""

    def __init__(self, fight: Fight, attack: Attack, surveyor: Surveyor, enumerator: Enumerator) -> None:
        self._start, self._attack, self._surveyor, self._enumerator = fight, attack, surveyor, enumerator
        self._spreads = Spreads(fight.game, enumerator)
        self._names = [name for name in fight.combatants if name != attack.attacker]
        self._blank = fight.put(*map(self._glimpse(fight), fight.combatants.values()))
        self._endings: dict[tuple[Outlook, ...], Fraction] = defaultdict(Fraction)

    def ends(self, repeat: int) -> Ends:
        """How each one stands after the last attack, and how many are defeated."""
        victims = tuple(self._spreads.certain(self._start.combatants[name]) for name in self._names)
        strands = {Strand(self._start, victims): Fraction(1)}
        for turn in self._enumerator.tracked(range(1, repeat), GROWING):
            strands = self._struck(strands, resolve_shared_part if turn == 1 else take_turn)
            strands = self._waited(self._unfinished(strands))
            strands = self._in_view(self._unfinished(strands))
        for outcome, victims, chance in self._outcomes(strands, take_turn):
            self._finish(outcome, victims, chance)
        ends, defeated = self._surveyor.together(self._endings)
        return dict(zip((self._attack.attacker, *self._names), ends, strict=True)), defeated

    def _outcomes(
        self, strands: Strands, rule: TurnRule
    ) -> Iterator[tuple[Outcome, tuple[Spread, ...], Fraction]]:
        enumerator = self._enumerator
        for (fight, victims), chance in enumerator.tracked(strands.items()):
            outcomes = enumerator.outcomes(_shared_part, rule, fight, self._attack)
            enumerator.spend(len(outcomes) * (2 + len(victims) / 2))
            for outcome, weight in enumerator.tracked(outcomes.weights.items()):
                yield outcome, victims, chance * Fraction(weight, outcomes.total)

    def _struck(self, strands: Strands, rule: TurnRule) -> Strands:
        following: Strands = defaultdict(Fraction)
        spreads, attacker = self._spreads, self._attack.attacker
        for outcome, victims, chance in self._outcomes(strands, rule):
            parts = {part.who: part for part in outcome.parts}
            struck = tuple(map(spreads.after, victims, map(parts.get, self._names)))
            fight = self._blanked(outcome.fight)
            attackers = spreads.whole(fight.combatants[attacker], parts.get(attacker))
            self._enumerator.spend(len(attackers) * _STEPS_PER_STRAND)
            for state, share in attackers.chances():
                following[Strand(fight.put(state), struck)] += chance * share
        return following

    def _waited(self, strands: Strands) -> Strands:
        following: Strands = defaultdict(Fraction)
        for (fight, victims), chance in self._enumerator.tracked(strands.items(), UNIFORM):
            self._enumerator.spend(_STEPS_PER_STRAND + len(victims) / 3)
            scene = self._blank._replace(time=fight.time, turn=fight.turn), self._attack
            rested = tuple(
                map(self._spreads.after, victims, (VictimPart(_wait, who, scene) for who in self._names))
            )
            for later, share in self._enumerator.outcomes(
                _advance_to_attacker, fight, self._attack
            ).chances():
                following[Strand(self._blanked(later), rested)] += chance * share
        return following

    def _unfinished(self, strands: Strands) -> Strands:
        """Those in which the attacker and a target still stand. The others end here."""
        going: Strands = defaultdict(Fraction)
        defeated, attack = self._start.game.defeated, self._attack
        reads = [defeated if name in attack.targets else _no_matter for name in self._names]
        for fight, fallen, victims, chance in self._split(strands, lambda _: reads):
            if defeated(fight.combatants[attack.attacker]) or (
                all(fallen) and attack.attacker not in attack.targets
            ):
                self._finish(Outcome(fight), victims, chance)
            else:
                going[Strand(fight, victims)] += chance
        return going

    def _in_view(self, strands: Strands) -> Strands:
        """Split until the attack sees each victim in just one way, and with that as its stand-in."""
        alike: dict[Fight, dict[tuple[Spread, ...], Fraction]] = defaultdict(lambda: defaultdict(Fraction))
        seen = self._split(strands, lambda fight: [self._glimpse(fight)] * len(self._names))
        for fight, stand_ins, victims, chance in seen:
            alike[fight.put(*stand_ins)][victims] += chance
        return {
            Strand(fight, victims): chance
            for fight, ways in alike.items()
            for victims, chance in self._spreads.fewest(ways).items()
        }

    def _split(
        self, strands: Strands, reads: Callable[[Fight], Sequence[Callable[[Combatant], T]]]
    ) -> Iterator[tuple[Fight, tuple[T, ...], tuple[Spread, ...], Fraction]]:
        """Each strand once for every answer that reading its victims can give."""
        pieces = [list(map(self._spreads.split, victims, reads(fight))) for fight, victims in strands]
        count = sum(prod(map(len, each)) for each in pieces)
        self._enumerator.foresee(count * _LEAST_PER_STRAND)
        self._enumerator.spend(count)
        for ((fight, _), chance), each in zip(strands.items(), pieces, strict=True):
            for chosen in product(*each):
                answers, victims = tuple(piece.answer for piece in chosen), tuple(p.spread for p in chosen)
                yield (
                    fight,
                    answers,
                    victims,
                    prod((piece.chance for piece in chosen if piece.chance != 1), start=chance),
                )

    def _finish(self, outcome: Outcome, victims: tuple[Spread, ...], chance: Fraction) -> None:
        fight, attacker = outcome.fight, self._attack.attacker
        parts = {part.who: part for part in outcome.parts}
        everyone = zip(
            (attacker, *self._names),
            (self._spreads.certain(fight.combatants[attacker]), *victims),
            strict=True,
        )
        outlooks = tuple(self._surveyor.outlook(fight, spread, parts.get(who)) for who, spread in everyone)
        self._endings[outlooks] += chance

    def _glimpse(self, fight: Fight) -> VictimProjection:
        return fight.game.victim_projection(fight, self._attack) or _itself

    def _blanked(self, fight: Fight) -> Fight:
        """With the same stand-ins as ever, so that they keep no strands from merging."""
        return fight.put(*(self._blank.combatants[name] for name in self._names))


def _shared_part(rule: TurnRule, fight: Fight, attack: Attack, chance: Chance) -> Outcome:
    """Without what only the first attack reports, so that more outcomes merge."""
    outcome = rule(fight, attack, chance)
    return Outcome(outcome.fight, parts=outcome.parts)


def _advance_to_attacker(fight: Fight, attack: Attack, chance: Chance) -> Fight:
    chance.spend(len(fight.combatants) // 2)
    return fight.game.advance_to_attacker(fight, attack, chance)


def _wait(victim: Combatant, scene: tuple[Fight, Attack], chance: Chance) -> VictimResult:
    fight, attack = scene
    return VictimResult(_advance_to_attacker(fight.put(victim), attack, chance).combatants[victim.name])


def _no_matter(_: Combatant) -> bool:
    """A bystander keeps no attack going, any more than a fallen target does."""
    return True


def _itself(combatant: Combatant) -> Combatant:
    return combatant
