"""Fear checks, and the talents that force them."""

from functools import partial
from operator import attrgetter

from fracas.core.chance import Chance
from fracas.core.combatant import Condition
from fracas.core.effects import Cure, Inflict, SetValue
from fracas.core.fight import Fight
from fracas.core.steps import Decision, DecisionOption
from fracas.games.starwars.actions.check import roll_check
from fracas.games.starwars.crew import vehicle_of
from fracas.games.starwars.dice import DiceChange
from fracas.games.starwars.ranges import engaged_with
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.skills import Skill
from fracas.games.starwars.state import FEARED, Strain, defeated, on_next_check
from fracas.games.starwars.traits.fear import Confidence, Fearless, Fearsome, Terrifying

_AFRAID, _TERRIFIED = "afraid", "terrified"
_THREAT_TO_STAGGER = 3
_CAUSES_FEAR = attrgetter("causes_fear")


def fear_check(
    fight: Fight[Sheet],
    who: str,
    task: DiceChange,
    chance: Chance,
    prepared: bool = False,
    destiny: bool = False,
) -> tuple[Fight[Sheet], bool]:
    """Return the fight after the check, and whether the check succeeded."""
    confidence = fight.combatants[who].sheet.ranks_in(Confidence)
    if fight.combatants[who].sheet.ranks_in(Fearless) or (confidence and confidence >= task.difficulty):
        chance.say("{who} is too confident to feel fear.", who=who)
        return fight, True
    skill, changes = (
        Skill("Cool" if prepared else "Discipline"),
        [task, DiceChange(Confidence.name, difficulty=-confidence)],
    )
    fight, result = roll_check(
        fight, who, skill, changes, destiny, chance, is_action=False, name=f"fear:{who}"
    )
    passed = result.success > 0
    chance.say("{who} {verb} a fear check.", who=who, verb="passes" if passed else "fails")
    if result.triumph:
        chance.note("Fear", "a Triumph ends all fear", shows=who)
        fight = fight.apply(who, Cure(_AFRAID), Cure(_TERRIFIED))
    else:
        gained = [_AFRAID] * (not passed) + [_TERRIFIED] * bool(result.despair)
        fight = fight.apply(who, *(Inflict(Condition(name)) for name in gained))
    if result.advantage > 0:
        fight = fight.apply(who, on_next_check("boost"))
    threat = max(0, -result.advantage)
    if threat >= _THREAT_TO_STAGGER and chance.decide(f"threat:{who}", False, _stagger_or_strain, by=None):
        fight = fight.apply(who, Inflict(Condition("staggered", fight.end_of_turn(who))))
        threat -= _THREAT_TO_STAGGER
    return fight.apply(who, Strain(fight.combatants[who].sheet.involuntary_strain(threat))), passed


def _stagger_or_strain() -> Decision[bool]:
    stagger = DecisionOption("stagger", "3 Threat stagger for a turn, and the rest is strain", True)
    return Decision("Spend the Threat on", [DecisionOption("strain", "1 strain each", False), stagger])


def fear_at_the_start(fight: Fight[Sheet], chance: Chance) -> Fight[Sheet]:
    for source in [each for each in fight.combatants.values() if each.sheet.causes_fear]:
        for talent in source.sheet.applied_talents:
            if isinstance(talent, Terrifying):
                task = DiceChange(
                    talent.name, difficulty=talent.difficulty, upgrade_difficulty=talent.upgrades
                )
                for foe in fight.foes(source.name):
                    fight = _frighten(fight, source.name, foe.name, task, chance)
        fight = fear_on_engaging(fight, source.name, chance)
    return fight


def fear_on_engaging(fight: Fight[Sheet], who: str, chance: Chance) -> Fight[Sheet]:
    """Fearsome works whichever of the two has moved."""
    for other in engaged_with(fight, who) if fight.any_sheet(_CAUSES_FEAR) else ():
        for source, victim in ((who, other), (other, who)):
            if ranks := fight.combatants[source].sheet.ranks_in(Fearsome):
                fight = _frighten(fight, source, victim, DiceChange(Fearsome.name, difficulty=ranks), chance)
    return fight


def _frighten(fight: Fight[Sheet], source: str, who: str, task: DiceChange, chance: Chance) -> Fight[Sheet]:
    """Nobody checks twice in one fight for fear of the same foe."""
    owner, victim = fight.combatants[source], fight.combatants[who]
    immune = victim.side == owner.side or victim.sheet.vehicle or victim.values[FEARED + source]
    if immune or defeated(owner) or defeated(victim) or vehicle_of(fight, owner) or vehicle_of(fight, victim):
        return fight
    if not chance.decide(f"use:{source}:{task.why}", True, partial(_offer, source, who), by=source):
        return fight
    fight = fight.apply(who, SetValue(FEARED + source, 1))
    return fear_check(fight, who, task, chance)[0]


def _offer(source: str, who: str) -> Decision[bool]:
    options = [
        DecisionOption("yes", f"{who} makes a fear check", True),
        DecisionOption("no", "do not use it", False),
    ]
    return Decision(f"Does {source} frighten {who}?", options)
