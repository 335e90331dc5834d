"""The actions that only the game master takes."""

from typing import Annotated

from pydantic import Field

from fracas.core.actions import Action, CombatantAction, Cost
from fracas.core.chance import Chance
from fracas.core.combatant import When
from fracas.core.effects import Heal
from fracas.core.outcome import Outcome
from fracas.core.spec import Amount
from fracas.core.wording import possessive
from fracas.games.counts.actions.other import Duration
from fracas.games.counts.attack.mettle import RESULT_WORDS, MettleResult, with_mettle_result
from fracas.games.counts.setting import CountsFight
from fracas.games.counts.sheet import PAIN
from fracas.games.counts.time.clock import run_clock
from fracas.games.counts.traits.rules import Mettle


class Advance(Action):
    """Run the clock some Counts, as for a held shot. It stops sooner if something resolves."""

    id = "advance"
    cost = Cost.FREE
    gm_only = True

    counts: Duration = 1
    """The most Counts to let pass."""

    def resolve(self, fight: CountsFight, chance: Chance) -> Outcome:
        return Outcome(run_clock(fight, When(fight.time + self.counts), chance))


class RecordMettle(CombatantAction):
    """Record how Test Your Mettle went at the table, in place of what Fracas assumed."""

    id = "mettle"
    cost = Cost.FREE
    gm_only = True

    result: MettleResult
    """Whether the combatant holds, or is out of the fight."""

    def resolve(self, fight: CountsFight, chance: Chance) -> Outcome:
        chance.say("Test Your Mettle: {who} {fares}.", who=self.who, fares=RESULT_WORDS[self.result])
        chance.ruling(Mettle.name, "by house rule, the table made the test", shows=())
        return Outcome(fight.put(with_mettle_result(fight.combatants[self.who], self.result)))


class EasePain(CombatantAction):
    """Take Pain away, as the table rules. One who went out below its pain limit also needs `mettle`."""

    id = "heal"
    cost = Cost.FREE
    gm_only = True

    pain: Annotated[Amount, Field(ge=1)]
    """How much."""

    def resolve(self, fight: CountsFight, chance: Chance) -> Outcome:
        chance.say("{whose} Pain eases.", whose=possessive(self.who))
        chance.ruling("Heal", "by house rule, up to {pain} Pain goes", shows=self.who, pain=self.pain)
        return Outcome(fight.apply(self.who, Heal(PAIN, self.pain)))
