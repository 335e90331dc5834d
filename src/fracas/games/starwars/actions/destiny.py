"""Rolling the Destiny pool, and spending a point outside a check."""

from fracas.core.actions import Action, CombatantAction, Cost
from fracas.core.chance import Chance
from fracas.core.errors import IllegalAction
from fracas.core.fight import Fight
from fracas.core.outcome import Outcome
from fracas.games.starwars import destiny
from fracas.games.starwars.force_dice import ForceDice
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.terms import CombatantType


class RollDestiny(Action):
    """Roll a new Destiny pool, with one Force die for each player character."""

    id = "roll-destiny"
    cost = Cost.FREE
    gm_only = True

    def refusal(self, fight: Fight[Sheet]) -> str | None:
        return None if _players(fight) else "Only player characters roll for Destiny, and there are none."

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        rolls = [chance.roll(f"force:{who}", ForceDice(1), by=who) for who in _players(fight)]
        light, dark = sum(each.light for each in rolls), sum(each.dark for each in rolls)
        chance.say("The Destiny pool has {light} light and {dark} dark.", light=light, dark=dark)
        return Outcome(fight._replace(setting=fight.setting.with_destiny(light, dark)))


def _players(fight: Fight[Sheet]) -> list[str]:
    return [name for name, each in fight.combatants.items() if each.sheet.type is CombatantType.PC]


class SpendDestiny(CombatantAction):
    """Spend a Destiny point on something that Fracas does not run, such as a lucky find."""

    id = "spend-destiny"
    cost = Cost.FREE

    @classmethod
    def is_usual(cls, fight: Fight[Sheet], who: str) -> bool:
        return False

    def refusal(self, fight: Fight[Sheet]) -> str | None:
        color = destiny.color_of(fight, self.who)
        return None if destiny.points(fight, self.who) else f"The Destiny pool has no {color} point."

    def resolve(self, fight: Fight[Sheet], chance: Chance) -> Outcome:
        if reason := self.refusal(fight):
            raise IllegalAction(reason)
        chance.say("{who} spends a Destiny point.", who=self.who)
        return Outcome(destiny.flip(fight, self.who, chance))
