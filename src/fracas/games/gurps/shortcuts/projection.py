"""What the attacker's turn reads of each combatant, so that repeated attacks can keep them apart."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from fracas.core.combatant import Combatant, Condition, Point
from fracas.core.data_traits.schema import Recipient
from fracas.core.effects import SetValue
from fracas.core.frozen import Tally
from fracas.core.game import VictimProjection
from fracas.games.gurps.attack.action import Attack
from fracas.games.gurps.attack.manner import PLAIN
from fracas.games.gurps.maneuvers import NO_DEFENSE, RESTING
from fracas.games.gurps.map.ground import HexGround
from fracas.games.gurps.postures import STANDING, posture
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.shortcuts.reads import all_reads, modifies, reads_of
from fracas.games.gurps.state import (
    DEAD,
    DEFEATS,
    FP,
    HP,
    UNCONSCIOUS,
    USE_RETREAT,
    GurpsCombatant,
    GurpsFight,
    armed_with,
    can_act,
    can_defend,
    can_retreat,
    defeated,
    reeling,
    shots_left,
    step,
    tired,
)
from fracas.games.gurps.traits.groups import conditions_of
from fracas.games.gurps.traits.hooks import PRONE, GurpsCondition, GurpsTrait
from fracas.games.gurps.traits.protection import ABLATED
from fracas.games.gurps.traits.vocabulary import READ_BEFORE_DEFENSE


def harm_read_by_attacker(attacker: GurpsCombatant, attack: Attack) -> Tally:
    """A plain attack with an area reads its maker's injury only for how far it can move."""
    sheet, profile = attacker.sheet, armed_with(attacker, attack.weapon)
    if profile is None or profile.shape is None or attack.manner != PLAIN or RESTING in attacker.values:
        return attacker.harm
    # Paying FP can cost HP, and a trait that is used may ask what is left.
    if profile.weapon.spell or profile.enhancements.all or sheet.character_traits.uses:
        return attacker.harm
    return attacker.harm.set(HP, reeling(attacker) * (sheet.hp + 1))


def victim_projection(fight: GurpsFight, attack: Attack) -> VictimProjection | None:
    attacker = fight.combatants[attack.attacker]
    sheets = tuple(each.sheet for each in fight.combatants.values())
    dropped = _dropped_conditions(attacker.sheet, sheets)
    if dropped is None:
        return None
    profile = armed_with(attacker, attack.weapon)
    if profile is None or shots_left(attacker, profile) == 0 or not can_act(attacker):
        return _while_not_attacking
    if profile.weapon.duration and attacker.sheet.known_traits.derived(all_reads).attacker:
        # Its area strikes the others as they wait, and a trait may then read the attacker.
        return None
    shape = profile.shape
    return _Projection(dropped, bool(shape and shape.bodies_screen), not (shape or profile.melee))


def standard_places(fight: GurpsFight, attack: Attack) -> Mapping[str, Point]:
    """On a bare map, a blow reads only how far off its target is, and on hexes in which direction."""
    attacker, ground = fight.combatants[attack.attacker], fight.setting.ground
    profile = armed_with(attacker, attack.weapon)
    if profile is None or not profile.melee or profile.shape or attack.to or fight.setting.walls:
        return {}
    target = fight.combatants[attack.targets[0]]
    if attacker.at is None or target.at is None:
        return {}
    if isinstance(ground, HexGround):
        place = target.at[0] - attacker.at[0], target.at[1] - attacker.at[1]
    else:
        place = ground.distance(attacker.at, target.at), 0.0
    return {attacker.name: (0.0, 0.0), target.name: ground.snap(place)}


@lru_cache(maxsize=16)
def _dropped_conditions(attacker: Sheet, sheets: tuple[Sheet, ...]) -> frozenset[str] | None:
    """Those that no trait reads before the victim's rolls, or None if victims must stay whole."""
    own = [
        *attacker.character_traits.all,
        *(each for weapon in attacker.profiles for each in weapon.enhancements.all),
    ]
    others = [each for sheet in sheets for each in sheet.character_traits.all]
    conditions = attacker.known_traits.of(GurpsCondition)
    reads = reads_of([*map(type, (*own, *others)), *conditions.values()])
    if reads.anything or any(map(_changes_others, own)):
        return None
    unread = (name for name, each in conditions.items() if not modifies(each, READ_BEFORE_DEFENSE))
    return frozenset(unread) - reads.conditions


def _changes_others(trait: GurpsTrait) -> bool:
    """Whether it can change someone else outside that combatant's own part."""
    definition = trait.definition
    if definition is None or definition.inflicts is None:
        return False
    on = definition.inflicts.on
    return on is Recipient.ALLIES or (
        on is Recipient.TARGET and definition.use in definition.vocabulary.timings
    )


def _while_not_attacking(who: GurpsCombatant) -> GurpsCombatant:
    return Combatant(
        who.name, who.side, who.sheet, conditions=(Condition(UNCONSCIOUS),) if defeated(who) else ()
    )


@dataclass(frozen=True)
class _Projection:
    """It keeps a victim's place, whether it lives, how it can dive or screen, and what traits read."""

    dropped: frozenset[str]
    bodies_screen: bool
    is_a_shot: bool

    def __call__(self, who: GurpsCombatant) -> GurpsCombatant:
        kept = [each._replace(ends=None) for each in who.conditions if each.name not in self.dropped]
        if defeated(who):
            defeats = [each.name for each in who.conditions if each.name in DEFEATS]
            # Any defeat stands for the others, unless a trait tells them apart.
            if all(name in self.dropped for name in defeats):
                alive = UNCONSCIOUS if UNCONSCIOUS in self.dropped else defeats[0]
                kept.append(Condition(DEAD if DEAD in defeats else alive))
        elif (self.bodies_screen or self.is_a_shot) and posture(who) is not STANDING:
            kept.append(Condition(PRONE))
        seen = Combatant(who.name, who.side, who.sheet, conditions=tuple(kept), at=who.at)
        if self.bodies_screen and who.values[ABLATED]:
            seen = seen.after(SetValue(ABLATED, who.values[ABLATED]))
        if not can_defend(who):
            if not can_defend(seen):
                return seen
            if NO_DEFENSE in who.values:
                return seen.after(SetValue(NO_DEFENSE, 1))
            helpless = next(each.name for each in conditions_of(who).all if each.prevents_defense)
            return seen._replace(conditions=(*kept, Condition(helpless)))
        if who.sheet.retreats and not can_retreat(who):
            seen = seen.after(USE_RETREAT)
        return seen if step(seen) == step(who) else seen._replace(harm=_slowing_harm(who))


def _slowing_harm(who: GurpsCombatant) -> Tally:
    """One amount of harm that stands for all those that slow it as much."""
    return Tally().set(HP, reeling(who) * (who.sheet.hp + 1)).set(FP, tired(who) * who.sheet.full_fp)
