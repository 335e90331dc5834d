"""The Destiny pool. The players spend its light points, the game master its dark ones, and each then flips.

The pool is part of the fight's setting. A data trait pays from its owner's counters, so `with_allowance`
gives a combatant the points that it may spend, and `flip_spent` flips those that it did spend. A check flips
nothing until all its dice are settled, so that pips, upgrades and talents share one allowance.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from fracas.core.chance import Chance
from fracas.core.effects import AddValue, SetValue
from fracas.core.fight import Fight
from fracas.core.steps import Decision, DecisionOption
from fracas.games.starwars.force_dice import Pips
from fracas.games.starwars.state import DESTINY_ALLOWED, DESTINY_SPENT, Fighter, on_next_check
from fracas.games.starwars.terms import CombatantType

if TYPE_CHECKING:
    from fracas.games.starwars.sheet import Sheet

LIGHT, DARK = Pips._fields
_PC = CombatantType.PC


def color_of(fight: Fight[Sheet], who: str) -> str:
    """A side with a player character spends light points. If no side has one, the first side does."""
    fighter = fight.combatants[who]
    if _is_player(fighter.sheet) or fight.names_where(_is_player_of, fighter.side):
        return LIGHT
    return DARK if fight.any_sheet(_is_player) or fighter.side != fight.sides()[0] else LIGHT


def _is_player(sheet: Sheet) -> bool:
    return sheet.type is _PC


def _is_player_of(fighter: Fighter, side: str) -> bool:
    return fighter.side == side and _is_player(fighter.sheet)


def points(fight: Fight[Sheet], who: str) -> int:
    """Return how many points its side can spend."""
    pool = fight.setting.destiny
    return getattr(pool, color_of(fight, who)) if pool else 0


def flip(fight: Fight[Sheet], who: str, chance: Chance, count: int = 1) -> Fight[Sheet]:
    """Spend points of that combatant's side."""
    pool, color = fight.setting.destiny, color_of(fight, who)
    to_dark = count if color == LIGHT else -count
    light, dark = pool.light - to_dark, pool.dark + to_dark
    template = "{who} spends {count} {color}, which leaves {light} light and {dark} dark"
    chance.note("Destiny", template, shows=(), who=who, count=count, color=color, light=light, dark=dark)
    return fight._replace(setting=fight.setting.with_destiny(light, dark))


def allowance(fighter: Fighter) -> int:
    return fighter.values[DESTINY_ALLOWED] - fighter.values[DESTINY_SPENT]


def payment(count: int) -> AddValue:
    return AddValue(DESTINY_SPENT, count)


def with_allowance(fight: Fight[Sheet], who: str, most: int | None = None) -> Fight[Sheet]:
    held = points(fight, who)
    return fight.apply(who, SetValue(DESTINY_ALLOWED, held if most is None else min(most, held)))


def flip_spent(fight: Fight[Sheet], chance: Chance) -> Fight[Sheet]:
    for each in map(fight.combatants.__getitem__, fight.names_where(_has_allowance_or_payment)):
        if each.values[DESTINY_SPENT] and (
            spent := min(each.values[DESTINY_SPENT], points(fight, each.name))
        ):
            fight = flip(fight, each.name, chance, spent)
        fight = fight.apply(each.name, SetValue(DESTINY_ALLOWED, 0), SetValue(DESTINY_SPENT, 0))
    return fight


def _has_allowance_or_payment(fighter: Fighter) -> bool:
    return DESTINY_ALLOWED in fighter.values or DESTINY_SPENT in fighter.values


def _opponents(fight: Fight[Sheet], roller: str, target: str | None) -> Iterator[str]:
    """The target and then the other foes, if they spend the other color."""
    own = color_of(fight, roller)
    if target and color_of(fight, target) != own:
        yield target
    yield from (name for name in fight.foe_names(roller) if name != target and color_of(fight, name) != own)


class Spenders(NamedTuple):
    """Those who may spend a point on one check."""

    roller: str
    opponent: str | None
    """It is asked to spend the other color. The players of the other opponents may answer too."""

    @staticmethod
    def of(fight: Fight[Sheet], roller: str, target: str | None = None) -> Spenders:
        return Spenders(roller, next(_opponents(fight, roller, target), None))

    def before_traits(self, fight: Fight[Sheet], upgrade: bool, chance: Chance) -> Fight[Sheet]:
        """Allow each side its one point. With `upgrade`, the roller spends its own on the dice."""
        for who in filter(None, (self.roller, self.opponent)):
            fight = with_allowance(fight, who, 1)
        if upgrade and allowance(fight.combatants[self.roller]):
            return fight.apply(self.roller, payment(1), on_next_check("destiny_upgrade"))
        if upgrade:
            chance.ignore("Destiny", "{who} has no Destiny point to spend", shows=(), who=self.roller)
        return fight

    def after_traits(self, fight: Fight[Sheet], chance: Chance) -> Fight[Sheet]:
        """Let the other side upgrade the difficulty if it still has its point."""
        who, ask = self.opponent, partial(self._ask, fight)
        if who and allowance(fight.combatants[who]) and chance.decide("destiny", False, ask, by=who):
            fight = fight.apply(who, payment(1)).apply(self.roller, on_next_check("destiny_difficulty"))
        return fight

    def _ask(self, fight: Fight[Sheet]) -> Decision[bool]:
        yes = DecisionOption("yes", "upgrade the difficulty, for 1 Destiny point", True)
        options = [DecisionOption("no", "keep the point", False), yes]
        prompt = f"Spend a Destiny point against {self.roller}?"
        _, *others = _opponents(fight, self.roller, self.opponent)
        return Decision(prompt, options, shared_with=tuple(others))


def spend_on_check(
    fight: Fight[Sheet], roller: str, upgrade: bool, chance: Chance, target: str | None = None
) -> Fight[Sheet]:
    """Let both sides spend a point on a check that is not an attack. `flip_spent` must follow."""
    if not (fight.setting.destiny or upgrade):
        return fight
    spenders = Spenders.of(fight, roller, target)
    return spenders.after_traits(spenders.before_traits(fight, upgrade, chance), chance)
