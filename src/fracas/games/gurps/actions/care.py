"""Healing."""

from fracas.core import effects
from fracas.core.actions import Who
from fracas.core.chance import Chance
from fracas.core.gm_actions import GMAction
from fracas.core.outcome import Outcome
from fracas.core.spec import Amount
from fracas.games.gurps.state import (
    COLLAPSED,
    DEAD,
    FALL,
    FP,
    HP,
    MORTALLY_WOUNDED,
    STUNNED,
    UNCONSCIOUS,
    GurpsFight,
    defeated,
    fp_left,
    hp_left,
)


class Heal(GMAction):
    """Restore HP or FP. Anyone left above 0 HP comes round."""

    id = "heal"

    who: Who
    """Who is healed."""
    hp: Amount = 0
    """Hit points to restore."""
    fp: Amount = 0
    """Fatigue points to restore."""

    def refusal(self, fight: GurpsFight) -> str | None:
        return f"{self.who} is dead." if fight.combatants[self.who].has(DEAD) else None

    def resolve(self, fight: GurpsFight, chance: Chance) -> Outcome:
        who = fight.combatants[self.who].after(effects.Heal(HP, self.hp), effects.Heal(FP, self.fp))
        chance.say("{who} is tended.", who=who.name)
        ended = [each for each in (STUNNED, UNCONSCIOUS, MORTALLY_WOUNDED) if who.has(each)]
        if fp_left(who) > 0:
            who = who.after(effects.Cure(COLLAPSED))
        if ended and hp_left(who) > 0 and not (FP in who.harm and fp_left(who) <= -who.sheet.full_fp):
            chance.say("{who} comes round.", who=who.name)
            # In a fight it wakes where it fell. A campaign's party has no order of turns, and no postures.
            who = who.after(FALL) if fight.order and defeated(who) else who
            who = who.after(*map(effects.Cure, ended))
        return Outcome(fight.put(who))
