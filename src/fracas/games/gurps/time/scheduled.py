"""What happens as a turn starts and ends."""

from fracas.core.chance import Chance
from fracas.core.combatant import Condition
from fracas.core.effects import Cure, Inflict, SetValue
from fracas.games.gurps.attack.injury import lose_fp, shock
from fracas.games.gurps.conditions import Choking
from fracas.games.gurps.state import (
    FRESH_INJURY,
    RETREATED,
    SHOCK,
    STEPPED,
    STUNNED,
    UNCONSCIOUS,
    GurpsCombatant,
    defeated,
    hp_left,
)
from fracas.games.gurps.success_rolls import succeeds, total, working


def start_turn(who: GurpsCombatant, chance: Chance) -> GurpsCombatant:
    """Fresh injury becomes shock, and anyone at 0 HP or less struggles to stay conscious."""
    if fresh := who.values[FRESH_INJURY]:
        who = who.after(SetValue(SHOCK, shock(who.sheet, fresh)), SetValue(FRESH_INJURY, 0))
    if who.values[RETREATED]:
        who = who.after(SetValue(RETREATED, 0))
    if who.conditions and who.has(Choking.name) and not defeated(who):
        chance.note("Choking", "{who} loses 1 FP each second", (), who=who.name)
        who = lose_fp(who, 1, chance)
    if hp_left(who) > 0 or defeated(who):
        return who
    terms = [(who.sheet.ht, "HT"), (-(-hp_left(who) // who.sheet.hp), "for injury")]
    chance.purpose(f"consciousness:{who.name}", "HT to stay conscious")
    awake = succeeds(f"consciousness:{who.name}", total(terms), chance, by=who.name)
    result = "stays conscious" if awake else "passes out"
    text = "{who}: {working}, and {result}"
    chance.note("Consciousness", text, who.name, who=who.name, working=working(terms), result=result)
    if awake:
        chance.say("{who} stays conscious.", who=who.name)
        return who
    return who.after(Inflict(Condition(UNCONSCIOUS)))


def end_turn(who: GurpsCombatant, chance: Chance) -> GurpsCombatant:
    if who.values:
        who = who.after(SetValue(SHOCK, 0), SetValue(STEPPED, 0))
    stun = who.condition(STUNNED)
    if stun is None or defeated(who):
        return who
    terms = [(who.sheet.ht, "HT"), (-stun.value, "for the attack")]
    chance.purpose(f"recovery:{who.name}", "HT to recover from the stun")
    recovers = succeeds(f"recovery:{who.name}", total(terms), chance, by=who.name)
    result = "recovers from the stun" if recovers else "is still stunned"
    text = "{who}: {working}, and {result}"
    chance.note("Recovery", text, who.name, who=who.name, working=working(terms), result=result)
    chance.say("{who} {result}.", who=who.name, result=result)
    return who.after(Cure(STUNNED)) if recovers else who
