"""Enhancements that do something to the victim besides taking Health."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from fracas.core.chance import Chance
from fracas.core.combatant import Condition
from fracas.core.effects import Cure, Effect
from fracas.core.names import match, name_key
from fracas.core.traits import ANY_RANK
from fracas.games.besm.blow import BLIGHT_FAILED, BLIGHT_RESISTED, UNSCALED, Hit, HitResult
from fracas.games.besm.durations import MINUTE, span_text
from fracas.games.besm.harm.recovery import FADE, VampiricGain
from fracas.games.besm.harm.wounds import INCURABLE
from fracas.games.besm.state import (
    BLINDED,
    BODY,
    DEAFENED,
    ENERGY,
    HEALTH,
    INCAPACITATED,
    IRRITATED,
    MIND,
    OVERLOADED,
    SOUL,
    STATS,
    TANGLED,
    left,
)
from fracas.games.besm.traits.hooks import Enhancement, ranks

if TYPE_CHECKING:
    from fracas.games.besm.weapons.design import Design

_SENSES = {"": "Sight", "sight": "Sight", "vision": "Sight", "hearing": "Hearing", "sound": "Hearing"}
_SCALING = {BLIGHT_RESISTED: ", cut to a fifth", UNSCALED: "", BLIGHT_FAILED: ", doubled"}


def stat_detail(text: str) -> str:
    return match("Stat", text, [stat.capitalize() for stat in STATS]) if text else ""


def _lasting(rule: str, hit: Hit, condition: Condition, rounds: int, chance: Chance) -> Iterator[Effect]:
    if not rounds:
        chance.ignore(rule, "cut to less than a round", shows=())
        return
    if chance.explaining:
        span = f"for {span_text(rounds)}" if condition.ends else "until cured"
        chance.note(rule, "{condition} {span}", shows=hit.victim.name, condition=condition.name, span=span)
    yield hit.blow.give(hit.victim.name, condition)


class Drain(Enhancement):
    """Takes a point a rank from one Stat, less one for every 5 of protection. Combat Values fall with it,
    and a point returns each hour."""

    name = "Drain"
    legal_ranks = ranks(1, 3)
    detail_hint = "Body, Mind or Soul"
    repeats = True

    @classmethod
    def read_detail(cls, text: str) -> str:
        return stat_detail(text)

    def faults(self, design: Design) -> Iterator[str]:
        drains = self._all(design)
        if not self.detail:
            yield 'Drain must name Body, Mind or Soul, as in "Drain 2: Mind".'
        if self in drains[1:2] and (total := sum(drain.ranks for drain in drains)) > 3:
            yield f"Drain has {total} ranks in all, and may have at most 3."

    def losses(self, hit: Hit, chance: Chance) -> Iterator[tuple[str, int]]:
        drains = self._all(hit.blow.weapon.design)
        # Protection negates each rank only once, however many Stats the ranks are spread over.
        earlier = hit.factor * sum(drain.ranks for drain in drains[: drains.index(self)])
        points = self.ranks * hit.factor
        negated = min(points, max(0, hit.protection // 5 - earlier))
        lost = hit.scaled(points - negated)
        template = "{points} - {negated} for protection" + _SCALING[hit.potency] + ": loses {lost} {stat}"
        chance.note(
            self.name, template, hit.victim.name, points=points, negated=negated, lost=lost, stat=self.detail
        )
        if self.detail.lower() == MIND and lost >= left(hit.victim, MIND) > 0:
            chance.ruling(self.name, "the game master rules on how the mindless behave", shows=())
        yield self.detail.lower(), lost

    @staticmethod
    def _all(design: Design) -> list[Drain]:
        return [trait for trait in design.traits if isinstance(trait, Drain)]


class Enervation(Enhancement):
    """Takes 5 Energy a rank, less the protection that the hit faces."""

    name = "Enervation"
    legal_ranks = ANY_RANK

    def losses(self, hit: Hit, chance: Chance) -> Iterator[tuple[str, int]]:
        points = 5 * self.ranks * hit.factor
        lost = hit.scaled(max(0, points - hit.protection))
        template = "{points} - {protection} protection" + _SCALING[hit.potency] + ": loses {lost} Energy"
        chance.note(self.name, template, hit.victim.name, points=points, protection=hit.protection, lost=lost)
        yield ENERGY, lost


class Flare(Enhancement):
    """Overloads one sense for as many rounds as the victim fails a Body roll against 12 by. Ranks 2 and
    3 add a minor and a major obstacle."""

    name = "Flare"
    reads = ("looking_away",)
    legal_ranks = ranks(1, 3)
    detail_hint = "a sense"
    repeats = True

    @classmethod
    def read_detail(cls, text: str) -> str:
        return _SENSES.get(name_key(text), text.lower())

    def bars_superstrength(self) -> bool:
        return True

    def on_hit(self, hit: Hit, chance: Chance) -> Iterator[Effect]:
        victim = hit.victim
        lost = {"Sight": BLINDED, "Hearing": DEAFENED}.get(self.detail, OVERLOADED)
        if lost == BLINDED and victim.name in hit.blow.delivery.looking_away:
            chance.ignore(self.name, "{who} is looking away", shows=(), who=victim.name)
            return
        if shortfall := hit.resistance(self.name, BODY, obstacles=self.ranks - 1).shortfall(victim, chance):
            rounds = hit.rounds(shortfall)
            detail = self.detail if lost == OVERLOADED else ""
            if lost != BLINDED:
                chance.ruling(
                    self.name,
                    "the game master rules on what losing {sense} costs",
                    shows=(),
                    sense=self.detail.lower(),
                )
            condition = Condition(lost, hit.ends(rounds), detail=detail)
            yield from _lasting(self.name, hit, condition, rounds, chance)


class Incapacitating(Enhancement):
    """Failing a roll of Body or Soul, whichever is higher, against 12 leaves the victim helpless: at a
    minor obstacle for a round, or at 4 a major obstacle for a minute."""

    name = "Incapacitating"
    legal_ranks = range(2, 5, 2)
    detail_hint = "its form, such as asleep"

    def on_hit(self, hit: Hit, chance: Chance) -> Iterator[Effect]:
        stat = BODY if left(hit.victim, BODY) >= left(hit.victim, SOUL) else SOUL
        if hit.resistance(self.name, stat, obstacles=self.ranks // 2).fails(hit.victim, chance):
            rounds = hit.rounds(1 if self.ranks == 2 else MINUTE)
            condition = Condition(INCAPACITATED, hit.ends(rounds), detail=self.detail)
            yield from _lasting(self.name, hit, condition, rounds, chance)


class Irritant(Enhancement):
    """Failing a Body roll against 12 puts a minor obstacle on Stat and Skill rolls for a minute, or with
    Incurable until cured. Ranks 2 and 3 add a minor and a major obstacle."""

    name = "Irritant"
    legal_ranks = ranks(1, 3)

    def bars_superstrength(self) -> bool:
        return True

    def on_hit(self, hit: Hit, chance: Chance) -> Iterator[Effect]:
        if hit.resistance(self.name, BODY, obstacles=self.ranks - 1).fails(hit.victim, chance):
            rounds = hit.rounds(MINUTE)
            ends = hit.ends(rounds) if hit.blow.weapon.wound_tags.isdisjoint(INCURABLE) else None
            yield from _lasting(self.name, hit, Condition(IRRITATED, ends), rounds, chance)


class Tangle(Enhancement):
    """Holds the victim, at a major obstacle on every roll that takes movement, until its 5 Health a rank
    is cut away."""

    name = "Tangle"
    legal_ranks = ANY_RANK

    def figures(self) -> Iterator[tuple[str, str]]:
        yield "tangle_health", str(5 * self.ranks)

    def bars_superstrength(self) -> bool:
        return True

    def on_hit(self, hit: Hit, chance: Chance) -> Iterator[Effect]:
        old = hit.victim.condition(TANGLED)
        health = max(hit.scaled(5 * self.ranks * hit.factor), old.value if old else 0)
        chance.note(self.name, "the entanglement has {health} Health", shows=hit.victim.name, health=health)
        yield Cure(TANGLED)
        yield hit.blow.give(hit.victim.name, Condition(TANGLED, value=health))


class Vampiric(Enhancement):
    """The attacker gains what the victim loses: up to full, or at 4 up to double. The excess fades by
    10 points, or 1 of a Stat, each minute."""

    name = "Vampiric"
    leaves_on_owner = (FADE,)
    legal_ranks = range(2, 5, 2)
    unusual_with = ("Area", "Autofire", "Spreading")

    def returns(self, hit: Hit, result: HitResult, chance: Chance) -> Iterator[Effect]:
        for track, lost in result.losses:
            # Health can be driven below zero. The others run dry.
            if points := lost if track == HEALTH else min(lost, left(hit.victim, track)):
                chance.note(
                    self.name,
                    "{points} {track} passes to the attacker, up to {cap}",
                    shows=hit.victim.name,
                    points=points,
                    track=track.capitalize(),
                    cap="twice full" if self.ranks == 4 else "full",
                )
                yield VampiricGain(track, points, self.ranks == 4, hit.blow.time)
