"""What happens as a turn starts and ends."""

from fracas.core.chance import Chance
from fracas.core.combatant import Condition
from fracas.core.effects import Inflict, SetValue
from fracas.games.gurps.attack.injury import harm_without_attack
from fracas.games.gurps.state import (
    FRESH_INJURY,
    HP,
    RETREATED,
    SHOCK,
    STEPPED,
    UNCONSCIOUS,
    GurpsCombatant,
    defeated,
    hp_left,
    shock,
)
from fracas.games.gurps.success_rolls import succeeds, total, working
from fracas.games.gurps.traits.groups import conditions_of, ht_modifiers
from fracas.games.gurps.traits.hooks import GurpsTrait


def start_turn(who: GurpsCombatant, chance: Chance) -> GurpsCombatant:
    """Fresh injury becomes shock, and anyone at 0 HP or less rolls to stay conscious."""
    if fresh := who.values[FRESH_INJURY]:
        who = who.after(SetValue(SHOCK, shock(who, fresh)), SetValue(FRESH_INJURY, 0))
    if who.values[RETREATED]:
        who = who.after(SetValue(RETREATED, 0))
    for trait in _with_hooks(who):
        who = trait.start_turn(who, chance)
    for condition in conditions_of(who).classes if who.conditions else ():
        if not defeated(who) and (hp := condition.harm_each_turn(who, chance)):
            who = harm_without_attack(who, HP, hp, chance)
    if hp_left(who) > 0 or defeated(who) or who.sheet.character_traits.stays_conscious:
        return who
    return _stay_conscious(who, chance)


def end_turn(who: GurpsCombatant, chance: Chance) -> GurpsCombatant:
    if who.values[SHOCK] or who.values[STEPPED]:
        who = who.after(SetValue(SHOCK, 0), SetValue(STEPPED, 0))
    for trait in _with_hooks(who):
        who = trait.end_turn(who, chance)
    return who


def _with_hooks(who: GurpsCombatant) -> tuple[GurpsTrait, ...]:
    own = who.sheet.character_traits.timed
    if not who.conditions:
        return own
    return () if defeated(who) else (*own, *conditions_of(who).classes)


def _stay_conscious(who: GurpsCombatant, chance: Chance) -> GurpsCombatant:
    terms = [
        (who.sheet.ht, "HT"),
        (-(-hp_left(who) // who.sheet.hp), "for injury"),
        *ht_modifiers("consciousness", who),
    ]
    chance.purpose(f"consciousness:{who.name}", "HT to stay conscious")
    awake = succeeds(f"consciousness:{who.name}", total(terms), chance, by=who.name)
    if chance.explaining:
        result = "stays conscious" if awake else "passes out"
        text = "{who}: {working}, and {result}"
        chance.note("Consciousness", text, who.name, who=who.name, working=working(terms), result=result)
    if awake:
        chance.say("{who} stays conscious.", who=who.name)
        return who
    return who.after(Inflict(Condition(UNCONSCIOUS)))
