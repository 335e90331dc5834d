"""Using a talent on allies or foes nearby: the check, who is chosen, and what becomes of them."""

from collections import Counter
from collections.abc import Sequence

from fracas.core.actions import Action, Cost
from fracas.core.chance import Chance
from fracas.core.effects import Cure, Effect
from fracas.core.errors import InvalidInput
from fracas.core.fight import Fight
from fracas.core.names import match
from fracas.core.outcome import Outcome
from fracas.core.steps import Decision, DecisionOption
from fracas.core.wording import listed
from fracas.games.starwars.actions.check import before_check
from fracas.games.starwars.actions.maneuver import Maneuver
from fracas.games.starwars.attack.action import WeaponAttack
from fracas.games.starwars.checks import AVERAGE, after_check, check_pool
from fracas.games.starwars.crew import CREWED, vehicle_of
from fracas.games.starwars.dice import DiceChange, PoolRoll, Symbols
from fracas.games.starwars.force.points import free_dice
from fracas.games.starwars.sheet import Sheet
from fracas.games.starwars.skills import Skill
from fracas.games.starwars.state import Fighter, InflictUnreported, Strain, can_strain, defeated
from fracas.games.starwars.terms import EXTREME, STRAIN, Scale, band_text
from fracas.games.starwars.traits.group_talents import (
    ExtraAction,
    ExtraAttack,
    FieldCommander,
    GroupTalent,
    ImprovedFieldCommander,
    MarkedForDeath,
    at_once,
)
from fracas.games.starwars.turn import granted_now

Names = tuple[str, ...]


def candidates(fight: Fight[Sheet], owner: Fighter, talent: GroupTalent) -> list[str]:
    """Those whom it can affect. Where it changes strain, those with the most come first."""
    found = [
        each
        for each in fight.standing()
        if each.name != owner.name
        and (each.side != owner.side) == talent.on_foes
        and (each.sheet.minion or not talent.only_minions)
        and not (each.sheet.vehicle and talent.strain)
        # A foe's talent affects a vehicle and not its crew. An ally's affects only the crew.
        and not (vehicle_of(fight, each) if talent.on_foes else each.has(CREWED))
        and (not isinstance(talent, FieldCommander) or can_strain(each))
        and fight.distance(owner.name, each.name) <= talent.reach()
    ]
    if talent.strain:
        found.sort(key=lambda each: -each.harm[STRAIN])
    return [each.name for each in found]


def why_not_usable(fight: Fight[Sheet], owner: Fighter, talent: GroupTalent, first: str | None) -> str | None:
    if isinstance(talent, MarkedForDeath) and (reason := _why_no_mark(fight, owner)):
        return reason
    names = candidates(fight, owner, talent)
    if not talent.most(owner, successes=1):
        return f"{talent.name} would affect nobody. See its summary for how many it affects."
    if first in names if first else names:
        return None
    whom = "a foe" if talent.on_foes else "an allied minion group" if talent.only_minions else "an ally"
    whom += " who can choose to suffer strain" * isinstance(talent, FieldCommander)
    within = f" within {band_text(talent.reach(), Scale.PERSONAL)} range" if talent.reach() <= EXTREME else ""
    return f"{talent.name} needs {whom}{within}, and {f'{first} is not one' if first else 'there is none'}."


def _why_no_mark(fight: Fight[Sheet], owner: Fighter) -> str | None:
    if marked := [
        foe.name for foe in fight.foes(owner.name) if MarkedForDeath.mark(foe.name) in owner.conditions
    ]:
        return f"{owner.name} has marked {marked[0]}, who still stands."
    return None if free_dice(_unmarked(owner)) else f"{owner.name} has no Force die to commit."


def _unmarked(owner: Fighter) -> Fighter:
    """Without the die that it committed to an earlier mark."""
    marks = (each for each in owner.conditions if each.detail.startswith(MarkedForDeath.mark("").detail))
    return owner.after(*(Cure(each.name, each.detail) for each in marks))


def use_on_group(
    fight: Fight[Sheet], who: str, talent: GroupTalent, first: str | None, chance: Chance
) -> Outcome:
    """What the talent does once it is paid for. `first` is one whom its owner has named already."""
    owner, result = fight.combatants[who], Symbols()
    if talent.skill:
        skill = Skill(talent.skill)
        fight, added = before_check(fight, who, skill, False, chance)
        owner = fight.combatants[who]
        pool = check_pool(owner, skill, [DiceChange("Average", difficulty=AVERAGE), *added], chance)
        result = chance.roll("check", PoolRoll(pool, counts_threat=False), _matters, by=who)
        chance.note("Result", "{result}", shows=who, result=result)
        fight = fight.put(after_check(owner))
        if result.success <= 0:
            chance.say("The {skill} check fails.", skill=talent.skill)
            return Outcome(fight, False)
    names = sorted(candidates(fight, owner, talent), key=lambda name: name != first)
    most = talent.most(owner, result.success)
    chosen = (first,) if first and most == 1 else _choose(talent, who, names, most, chance)
    improved = isinstance(talent, FieldCommander) and owner.sheet.ranks_in(ImprovedFieldCommander)
    for number, name in enumerate(chosen):
        chance.note(talent.name, "it affects {who}", shows=who, who=name)
        if isinstance(talent, MarkedForDeath):
            fight = fight.put(_unmarked(owner).after(InflictUnreported(talent.mark(name))))
        elif improved and number < result.triumph:
            fight = fight.apply(name, at_once(ExtraAction, owner, fight.time), Strain(1))
        elif effects := talent.effects(owner, fight.time, fight.start_of_turn(name).time):
            fight = fight.apply(name, _choose_effect(effects, who, name, chance))
    if talent.strain:
        shares = Counter((*chosen, *_share_advantage(fight, talent, who, chosen, result.advantage, chance)))
        for name, share in shares.items():
            fight = _change_strain(fight, talent, name, share, chance)
    return Outcome(fight, True if talent.skill else None)


def _matters(result: Symbols) -> tuple[int, int, int]:
    return max(0, result.success), max(0, result.advantage), result.triumph


def _choose(talent: GroupTalent, who: str, names: Sequence[str], most: int, chance: Chance) -> Names:
    usual = tuple(names[:most])
    if len(names) == 1:
        return usual

    def read(text: str) -> Names:
        chosen = tuple(dict.fromkeys(_read_names(text, names)))
        if len(chosen) > most:
            raise InvalidInput(f"name no more than {most}, with commas between.")
        return chosen

    def ask() -> Decision[Names]:
        ways = dict.fromkeys([usual, *((name,) for name in names)])
        options = [DecisionOption(", ".join(way), listed(way), way) for way in ways]
        return Decision(f"Whom does {talent.name} affect?", options, read)

    return chance.decide("whom", usual, ask, by=who)


def _read_names(text: str, names: Sequence[str]) -> Names:
    return tuple(match("combatant", name.strip(), names) for name in text.split(","))


def _choose_effect(effects: dict[str, Effect], who: str, recipient: str, chance: Chance) -> Effect:
    usual, *others = effects
    if not others:
        return effects[usual]

    def ask() -> Decision[str]:
        return Decision(
            f"What does {recipient} gain?", [DecisionOption(each, f"one {each}", each) for each in effects]
        )

    chosen = chance.decide("gain", usual, ask, by=who)
    chance.note("Order", "{who} gains one {what}", shows=who, who=recipient, what=chosen)
    return effects[chosen]


def _share_advantage(
    fight: Fight[Sheet], talent: GroupTalent, who: str, chosen: Names, advantage: int, chance: Chance
) -> Names:
    """A name for each Advantage. The plan heals whoever has the most strain left, or harms the first foe."""
    if advantage <= 0 or len(chosen) == 1:
        return chosen[:1] * advantage
    left = Counter({name: fight.combatants[name].harm[STRAIN] for name in chosen})
    usual: Names = ()
    for _ in range(advantage):
        name = chosen[0] if talent.on_foes else left.most_common(1)[0][0]
        left[name] -= 1
        usual += (name,)

    def read(text: str) -> Names:
        names = _read_names(text, chosen)
        if len(names) != advantage:
            raise InvalidInput(f"give a name for each Advantage, {advantage} in all, with commas between.")
        return names

    def ask() -> Decision[Names]:
        ways = dict.fromkeys([usual, *((name,) * advantage for name in chosen)])
        options = [DecisionOption(", ".join(way), listed(way), way) for way in ways]
        return Decision("On whom is each Advantage spent?", options, read)

    return chance.decide("whom:advantage", usual, ask, by=who)


def _change_strain(
    fight: Fight[Sheet], talent: GroupTalent, who: str, share: int, chance: Chance
) -> Fight[Sheet]:
    sheet, amount = fight.combatants[who].sheet, share * talent.strain
    if amount > 0:
        return fight.game.harm(fight, who, STRAIN, sheet.involuntary_strain(amount), chance)
    if sheet.strain_track != STRAIN:
        chance.ignore(talent.name, "{who} has no strain to recover", shows=who, who=who)
        return fight
    return fight.game.harm(fight, who, STRAIN, amount, chance)


def is_granted(fight: Fight[Sheet], action: Action) -> bool:
    """Whether the actor may do this at once, in someone else's turn."""
    if not action.actor or not (fighter := fight.combatants[action.actor]).conditions or defeated(fighter):
        return False
    if isinstance(action, Maneuver):
        return bool(action.granted(fight, fighter))
    if action.cost is Cost.ACTION and granted_now(fight, fighter, ExtraAction.name):
        return True
    return isinstance(action, WeaponAttack) and bool(granted_now(fight, fighter, ExtraAttack.name))
