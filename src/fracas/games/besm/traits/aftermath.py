"""Enhancements that decide what becomes of a wound afterwards."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry, Condition, When
from fracas.core.effects import Effect, Inflict, Schedule
from fracas.core.names import name_key, nearest
from fracas.core.traits import ANY_RANK
from fracas.games.besm.blow import Hit, Upshot
from fracas.games.besm.clock import DAY, HOUR, later, span_text
from fracas.games.besm.condition_names import CONTAGIOUS, CONTINUING
from fracas.games.besm.stats import BODY, HEALTH
from fracas.games.besm.traits.afflictions import stat_detail
from fracas.games.besm.traits.hooks import Enhancement, ranks
from fracas.games.besm.wounds import INCURABLE, STUN, UNCURED

if TYPE_CHECKING:
    from fracas.games.besm.design import Design

BITE = "continuing"
RELAPSE = "relapse"
"""The kinds of agenda entry for Continuing by the round, and by the hour or day."""

_PERIODS = {"hourly": HOUR, "daily": DAY}
_PERIOD_WORDS = {"hour": "hourly", "hours": "hourly", "day": "daily", "days": "daily"}


class Bite(NamedTuple):
    """Continuing damage by the round, as its entry on the agenda holds it."""

    damage: int
    rounds: int
    """How many are left, counting this one."""
    wound_tags: tuple[str, ...]
    detail: str = ""
    """That of the condition which it belongs to."""


class Stun(Enhancement):
    """Its damage cannot kill, and heals by Body points an hour."""

    name = "Stun"

    def oddities(self, design: Design) -> Iterator[str]:
        if design.effective_level == 0:
            yield "Stun is not often assigned to a weapon of effective Level 0."

    def wound_tag(self) -> str | None:
        return STUN


class Incurable(Enhancement):
    """No power, drug or device heals its damage. At 2 it also heals by the week, not the day. At 3
    nothing that it does ends before its special cure."""

    name = "Incurable"
    legal_ranks = ranks(1, 3)
    detail_hint = "its cure, at rank 3"

    def wound_tag(self) -> str | None:
        return INCURABLE[self.ranks - 1]


class Continuing(Enhancement):
    """A fifth of the Health lost is lost again at the end of each later round, one round a rank. Hourly
    or daily, the whole attack recurs and cannot heal, until a Body roll against 15."""

    name = "Continuing"
    legal_ranks = ANY_RANK
    detail_hint = "hourly or daily, if not by the round"

    @classmethod
    def read_detail(cls, text: str) -> str:
        word = name_key(text)
        return word if word in _PERIODS else _PERIOD_WORDS.get(word, text)

    @property
    def period(self) -> int | None:
        return _PERIODS.get(self.detail)

    def faults(self, design: Design) -> Iterator[str]:
        if self.period and self.ranks != 1:
            yield f"{self.detail.capitalize()} Continuing is only ever one rank, not {self.ranks}."

    def oddities(self, design: Design) -> Iterator[str]:
        if self.detail and not self.period and (meant := nearest(self.detail, _PERIODS)):
            yield f'"Continuing: {self.detail}" bites by the round. Did you mean "{meant}"?'

    def wound_tag(self) -> str | None:
        return UNCURED if self.period else None

    def after_hit(self, hit: Hit, upshot: Upshot, chance: Chance) -> Iterator[Effect]:
        if self.period and upshot.affected:
            yield from self._recur(hit, upshot, self.period, chance)
        elif taken := dict(upshot.losses).get(HEALTH):
            yield from self._bite(hit, taken, chance)
        else:
            chance.ignore(self.name, "nothing got through", shows=())

    def _bite(self, hit: Hit, taken: int, chance: Chance) -> Iterator[Effect]:
        blow, damage = hit.blow, taken // 5
        if not damage:
            template = "a fifth of {taken} rounds down to nothing, so no more damage follows"
            chance.ignore(self.name, template, hit.victim.name, taken=taken)
            return
        if chance.explaining:
            template = "{taken} / 5 = {damage} more at the end of each round for {span}, from the next"
            span = span_text(self.ranks)
            chance.note(self.name, template, hit.victim.name, taken=taken, damage=damage, span=span)
        data = tuple(Bite(damage, self.ranks, tuple(sorted(blow.weapon.wound_tags))))
        yield Inflict(Condition(CONTINUING, When(blow.time + self.ranks)))
        yield Schedule(AgendaEntry(When(blow.time + 1), BITE, f"{blow.weapon.name} bites", data, blow.source))

    def _recur(self, hit: Hit, upshot: Upshot, period: int, chance: Chance) -> Iterator[Effect]:
        blow = hit.blow
        chance.note(self.name, "it recurs {how} until a Body roll throws it off", shows=(), how=self.detail)
        data = (period, blow.saved(), hit.factor, hit.potency, upshot.losses)
        yield Inflict(Condition(CONTINUING, detail=self.detail))
        yield Schedule(
            AgendaEntry(later(blow.time, period), RELAPSE, f"{blow.weapon.name} recurs", data, blow.source)
        )


class Contagious(Enhancement):
    """One whom it affects passes it on by touch, unless a Stat roll against 12 negates that. Ranks 2 and
    3 add a minor and a major obstacle."""

    name = "Contagious"
    legal_ranks = ranks(1, 3)
    detail_hint = "the Stat that resists it, if not Body"

    @classmethod
    def read_detail(cls, text: str) -> str:
        return stat_detail(text)

    def bars_superstrength(self) -> bool:
        return True

    def after_hit(self, hit: Hit, upshot: Upshot, chance: Chance) -> Iterator[Effect]:
        roll = hit.resistance(self.name, self.detail.lower() or BODY, obstacles=self.ranks - 1)
        if not upshot.affected:
            chance.ignore(self.name, "{who} was not affected", shows=(), who=hit.victim.name)
        elif roll.fails(hit.victim, chance):
            # The stat line and the damage are all that it takes to pass the attack on.
            yield Inflict(Condition(CONTAGIOUS, value=hit.blow.damage, detail=hit.blow.weapon.design.line))
