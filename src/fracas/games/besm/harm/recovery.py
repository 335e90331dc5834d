"""What time alone mends, and what it takes back."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import AgendaEntry, Combatant, Condition, When
from fracas.core.data_traits.inflicting import GiveCondition
from fracas.core.effects import AddValue, Effect, Harm, Schedule
from fracas.core.fight import Fight
from fracas.core.wording import possessive
from fracas.games.besm.durations import DAY, HOUR, MINUTE, WEEK, later
from fracas.games.besm.harm.wounds import (
    SLOW,
    STUN,
    Tags,
    beyond_empty,
    can_be_treated,
    can_heal,
    heal_wounds,
    wounds,
)
from fracas.games.besm.setting import Rules
from fracas.games.besm.state import (
    BODY,
    DEAD,
    ENERGY,
    FIELD_LOST,
    FIELD_OFF,
    HEALTH,
    MIND,
    SOUL,
    STATS,
    BesmCombatant,
    left,
)

HOURLY, DAILY, WEEKLY = "hourly_recovery", "daily_recovery", "weekly_recovery"
FADE = "fade"
FIELD_RECOVERY = "field_recovery"

PERIODS = {HOURLY: HOUR, DAILY: DAY, WEEKLY: WEEK}


class Rate(NamedTuple):
    track: str
    points: int
    heals: Callable[[Tags], bool]


def _heals_by(period: str) -> Callable[[Tags], bool]:
    return lambda tags: (
        can_heal(tags) and period == (WEEKLY if SLOW in tags else HOURLY if STUN in tags else DAILY)
    )


def _rates(fighter: BesmCombatant, period: str, rules: Rules) -> list[Rate]:
    rates = [Rate(HEALTH, left(fighter, BODY), _heals_by(period))]
    if period == HOURLY:
        rates += [Rate(stat, 1, can_heal) for stat in STATS]
        if rules.energy_recovery:
            rates.append(Rate(ENERGY, (left(fighter, MIND) + left(fighter, SOUL)) // 2, can_heal))
    return [rate for rate in rates if rate.track in fighter.harm]


def recovering(fighter: BesmCombatant, time: int, rules: Rules, *periods: str) -> BesmCombatant:
    """With a recovery on its agenda for each period, by default all, in which it has something to heal."""
    for period in periods or PERIODS:
        if fighter.has(DEAD) or fighter.coming(period):
            continue
        if any(any(map(rate.heals, wounds(fighter, rate.track))) for rate in _rates(fighter, period, rules)):
            entry = AgendaEntry(later(time, PERIODS[period]), period, period.replace("_", " "))
            fighter = fighter.after(Schedule(entry))
    return fighter


def recover(fight: Fight, who: str, entry: AgendaEntry, chance: Chance) -> Fight:
    fighter = before = fight.combatants[who]
    if fighter.has(DEAD):
        return fight
    for track, points, heals in _rates(fighter, entry.kind, fight.setting.rules):
        fighter = heal_wounds(fighter, track, points, heals)
        healed = before.harm[track] - fighter.harm[track]
        if healed := healed if track == HEALTH else min(healed, left(fighter, track)):
            template = "{who} regains {points} {track}"
            chance.note("Recovery", template, shows=who, who=who, points=healed, track=track.capitalize())
    if fighter.harm != before.harm and not fighter.harm:
        chance.say("{who} has recovered fully.", who=who)
    return fight.put(recovering(fighter, fight.time, fight.setting.rules, entry.kind))


def regenerated(fight: Fight, rounds: int, chance: Chance) -> Fight:
    """The fight after that many rounds of everyone's Regeneration."""
    for fighter in fight.combatants.values():
        if fighter.sheet.regeneration and fighter.harm and rounds > 0 and not fighter.has(DEAD):
            fight = fight.put(_regenerated(fighter, rounds, chance))
    return fight


def _regenerated(fighter: BesmCombatant, rounds: int, chance: Chance) -> BesmCombatant:
    for track, points in fighter.sheet.regeneration:
        before, who = fighter, fighter.name
        fighter = heal_wounds(fighter, track, points * rounds, can_be_treated)
        if healed := min(points * rounds, before.harm[track] - fighter.harm[track]):
            template = "{who} regains {points} {track}"
            chance.note("Regeneration", template, shows=who, who=who, points=healed, track=track.capitalize())
        elif fighter.harm[track] > 0:
            chance.ignore("Regeneration", "it cannot restore what {who} has lost", shows=who, who=who)
    return fighter


@dataclass(frozen=True, slots=True)
class VampiricGain:
    """Points taken from a victim. They restore what was lost, and then may go `beyond` full."""

    track: str
    points: int
    beyond: bool
    time: int

    def apply(self, combatant: Combatant[Any]) -> Combatant[Any]:
        if combatant.has(DEAD):
            return combatant
        fed = heal_wounds(combatant, self.track, self.points, can_be_treated)
        harm = fed.harm[self.track]
        spare = self.points + beyond_empty(combatant, self.track) - (combatant.harm[self.track] - harm)
        if not (self.beyond and spare and harm <= 0):
            return fed
        room = fed.sheet.full[self.track] + harm
        return _fading(fed.after(Harm(self.track, -max(0, min(spare, room)))), self.time)


def _fading(fighter: BesmCombatant, time: int) -> BesmCombatant:
    if fighter.coming(FADE) or all(harm >= 0 for harm in fighter.harm.values()):
        return fighter
    return fighter.after(Schedule(AgendaEntry(later(time, MINUTE), FADE, "stolen points fade")))


def fade(fight: Fight, who: str, entry: AgendaEntry, chance: Chance) -> Fight:
    fighter = fight.combatants[who]
    for track, harm in fighter.harm.items():
        if harm < 0:
            lost = min(-harm, 1 if track in STATS else 10)
            template = "{who} loses {points} extra {track}"
            chance.note("Vampiric", template, shows=who, who=who, points=lost, track=track.capitalize())
            fighter = fighter.after(Harm(track, lost))
    return fight.put(_fading(fighter, fight.time))


def lower_field(fighter: BesmCombatant, next_turn: When, until: When | None) -> Iterator[Effect]:
    """Switch a Force Field off, which lets it recover."""
    yield GiveCondition(Condition(FIELD_OFF, until), next_turn)
    if fighter.values[FIELD_LOST] and not fighter.coming(FIELD_RECOVERY):
        yield Schedule(AgendaEntry(next_turn, FIELD_RECOVERY, "Force Field recovers"))


def regain_field(fight: Fight, who: str, entry: AgendaEntry, chance: Chance) -> Fight:
    fighter = fight.combatants[who]
    if not (fighter.values[FIELD_LOST] and fighter.has(FIELD_OFF)):
        return fight
    chance.say("{whose} Force Field regains a level.", whose=possessive(who))
    fighter = fighter.after(AddValue(FIELD_LOST, -1))
    if fighter.values[FIELD_LOST]:
        fighter = fighter.after(Schedule(entry._replace(when=entry.when._replace(time=fight.time + 1))))
    return fight.put(fighter)
