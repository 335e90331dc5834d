"""What happens as a turn starts and ends."""

from fracas.core.chance import Chance
from fracas.core.combatant import Phase, When
from fracas.core.data_traits.modifiers import NO_TRAITS
from fracas.core.effects import SetValue
from fracas.core.wording import as_words
from fracas.games.gurps.attack.damage import strike
from fracas.games.gurps.attack.effects import hit_modifiers
from fracas.games.gurps.attack.effort import keep_going
from fracas.games.gurps.attack.hit import LandedHit
from fracas.games.gurps.attack.injury import apply_injury, harm_without_attack
from fracas.games.gurps.maneuvers import LOSES_TURN, RESTING, SHOCK, as_turn_ends, as_turn_starts
from fracas.games.gurps.state import (
    EXTRA_SHOCK,
    FP,
    FRESH_INJURY,
    GurpsCombatant,
    coming_shock,
    defeated,
    without_aim,
)
from fracas.games.gurps.traits.groups import conditions_of
from fracas.games.gurps.traits.hooks import GurpsTrait, Situation
from fracas.games.gurps.weapons.enhancements import Intensity
from fracas.games.gurps.weapons.profile import WeaponProfile


def start_turn(who: GurpsCombatant, now: int, chance: Chance) -> GurpsCombatant:
    """Fresh injury becomes shock, and anyone at 0 HP or 0 FP rolls to go on."""
    who = as_turn_starts(who)
    if FRESH_INJURY in who.values:
        who = who.after(
            SetValue(SHOCK, coming_shock(who)), SetValue(FRESH_INJURY, 0), SetValue(EXTRA_SHOCK, 0)
        )
    for trait in _with_hooks(who):
        who = trait.start_turn(who, chance)
    for condition in conditions_of(who).classes if who.conditions else ():
        if condition.strikes_each_turn and not defeated(who):
            chance.note(as_words(condition.name).capitalize(), "it strikes {who} again", (), who=who.name)
            who = _struck(who, condition.strikes_each_turn, When(now + 1, Phase.TURN_START), chance)
        if condition.seconds_per_fp and not defeated(who) and now % condition.seconds_per_fp == 0:
            chance.note(as_words(condition.name).capitalize(), "{who} loses 1 FP", (), who=who.name)
            who = harm_without_attack(who, FP, 1, chance)
    return who if RESTING in who.values or not who.harm else keep_going(who, chance)


def _struck(who: GurpsCombatant, profile: WeaponProfile, next_turn: When, chance: Chance) -> GurpsCombatant:
    changes = hit_modifiers(who, Situation(None, who, profile), NO_TRAITS, None)
    hit = LandedHit(who.name, who.sheet, profile, Intensity(), 0, (who.sheet.body.trunk,), changes, next_turn)
    return apply_injury(who, chance.stage(strike, hit).injury, chance)


def end_turn(who: GurpsCombatant, now: int, chance: Chance) -> GurpsCombatant:
    conditions = conditions_of(who) if who.conditions else None
    if LOSES_TURN in who.values or (conditions and conditions.incapacity):
        who = without_aim(who)
    who = as_turn_ends(who)
    for condition in conditions.classes if conditions else ():
        ends = condition.condition.ends
        if (
            ends
            and ends <= When(now + 1, Phase.TURN_START)
            and (fp := condition.fatigue_afterwards(who, chance))
        ):
            who = harm_without_attack(who, FP, fp, chance)
    for trait in _with_hooks(who):
        who = trait.end_turn(who, chance)
    return who


def _with_hooks(who: GurpsCombatant) -> tuple[GurpsTrait, ...]:
    own = who.sheet.character_traits.timed
    if not who.conditions:
        return own
    return () if defeated(who) else (*own, *conditions_of(who).classes)
