"""Enhancements that decide what becomes of a wound afterwards."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry, Condition, When
from fracas.core.effects import Effect, Schedule
from fracas.core.names import name_key, nearest
from fracas.core.traits import ANY_RANK
from fracas.games.besm.blow import Hit, HitResult
from fracas.games.besm.codecs import CONTINUING_DAMAGE, RECURRENCE, ContinuingDamage, Recurrence, encode_blow
from fracas.games.besm.durations import DAY, HOUR, later, span_text
from fracas.games.besm.harm.wounds import INCURABLE, STUN, UNCURED
from fracas.games.besm.state import BODY, CONTAGIOUS, CONTINUING, HEALTH
from fracas.games.besm.traits.afflictions import stat_detail
from fracas.games.besm.traits.hooks import Enhancement, ranks

if TYPE_CHECKING:
    from fracas.games.besm.weapons.design import Design


_PERIODS = {"hourly": HOUR, "daily": DAY}
_PERIOD_WORDS = {"hour": "hourly", "hours": "hourly", "day": "daily", "days": "daily"}


class Stun(Enhancement):
    """Its damage cannot kill, and heals by Body points an hour."""

    name = "Stun"

    def warnings(self, design: Design) -> Iterator[str]:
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

    def warnings(self, design: Design) -> Iterator[str]:
        if self.detail and not self.period and (meant := nearest(self.detail, _PERIODS)):
            yield f'"Continuing: {self.detail}" bites by the round. Did you mean "{meant}"?'

    def wound_tag(self) -> str | None:
        return UNCURED if self.period else None

    def after_hit(self, hit: Hit, result: HitResult, chance: Chance) -> Iterator[Effect]:
        if self.period and result.affected:
            yield from self._recur(hit, result, self.period, chance)
        elif taken := dict(result.losses).get(HEALTH):
            yield from self._each_round(hit, taken, chance)
        else:
            chance.ignore(self.name, "nothing got through", shows=())

    def _each_round(self, hit: Hit, taken: int, chance: Chance) -> Iterator[Effect]:
        blow, damage = hit.blow, taken // 5
        if not damage:
            template = "a fifth of {taken} rounds down to nothing, so no more damage follows"
            chance.ignore(self.name, template, hit.victim.name, taken=taken)
            return
        if chance.explaining:
            template = "{taken} / 5 = {damage} more at the end of each round for {span}, from the next"
            span = span_text(self.ranks)
            chance.note(self.name, template, hit.victim.name, taken=taken, damage=damage, span=span)
        data = ContinuingDamage(damage, self.ranks, tuple(sorted(blow.wound_tags))).encode()
        yield blow.give(hit.victim.name, Condition(CONTINUING, When(blow.time + self.ranks)))
        yield Schedule(
            AgendaEntry(
                When(blow.time + 1), CONTINUING_DAMAGE, f"{blow.weapon.name} bites", data, blow.source
            )
        )

    def _recur(self, hit: Hit, result: HitResult, period: int, chance: Chance) -> Iterator[Effect]:
        blow = hit.blow.against(hit.victim.name)
        chance.note(self.name, "it recurs {how} until a Body roll throws it off", shows=(), how=self.detail)
        data = Recurrence(period, encode_blow(blow), hit.factor, hit.potency, result.losses).encode()
        yield blow.give(hit.victim.name, Condition(CONTINUING, detail=self.detail))
        yield Schedule(
            AgendaEntry(later(blow.time, period), RECURRENCE, f"{blow.weapon.name} recurs", data, blow.source)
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

    def after_hit(self, hit: Hit, result: HitResult, chance: Chance) -> Iterator[Effect]:
        roll = hit.resistance(self.name, self.detail.lower() or BODY, obstacles=self.ranks - 1)
        if not result.affected:
            chance.ignore(self.name, "{who} was not affected", shows=(), who=hit.victim.name)
        elif roll.fails(hit.victim, chance):
            # The stat line and the damage are all that it takes to pass the attack on.
            blow, who = hit.blow, hit.victim.name
            yield blow.give(
                who, Condition(CONTAGIOUS, value=blow.damage_to(who), detail=blow.weapon.design.line)
            )
