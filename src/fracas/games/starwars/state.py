"""What a fight keeps for a combatant, and what follows from it. The keys here are saved in fight files."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from fracas.core.combatant import EMPTY_HANDED, IN_HAND, Combatant, Condition, Phase, Source, When
from fracas.core.effects import AddValue, Effect, Harm, Heal, SetValue, joined
from fracas.games.starwars.dice import Pool
from fracas.games.starwars.supplies import REPAIR_PATCH, STIMPACK, count_in_gear
from fracas.games.starwars.terms import WEAR_STEPS, Characteristic, Zone

if TYPE_CHECKING:
    from fracas.games.starwars.sheet import Sheet
    from fracas.games.starwars.traits.hooks import StarWarsCondition
    from fracas.games.starwars.weapons.model import Item, Weapon

Fighter: TypeAlias = Combatant["Sheet"]

CRITICALS = "criticals"
AIM = "aim"
CONFLICT = "conflict"
MANEUVERS = "maneuvers"
FREE_MANEUVERS = "free_maneuvers"
ARMOR_LOST = "armor_lost"
SPEED = "speed"
SPEED_LOST = "speed_lost"
STIMPACKS_USED = "stimpacks_used"
REPAIR_PATCHES_USED = "repair_patches_used"
DOSES = "doses"
TREATED = "treated"
RECOVERED = "recovered"
DESTINY_ALLOWED = "destiny_allowed"
DESTINY_SPENT = "destiny_spent"
# Each of these keys is followed by a name.
INJURY = "injury:"
NEXT_CHECK = "next:"
SHOTS = "shots:"
AMMO_USED = "ammo_used:"
EMPTY = "empty:"
PREPARED = "prepared:"
WEAR = "wear:"
SHIELDS_LOST = "shields_lost:"
SHIELDS_ANGLED = "shields_angled:"
HALFWAY = "stride:"
FEARED = "feared:"

ASSISTED = NEXT_CHECK + "assist"


class CounterRule(NamedTuple):
    """What a counter can change. One that is not listed in `COUNTERS` is taken to change everything."""

    matters_to_attacker: bool = True
    """Set this to False only if no attack by its owner reads it."""
    matters_to_target: bool = True
    """Set this to False only if it changes nothing until its owner acts."""
    outlasts_fight: bool = False


_UNKNOWN = CounterRule()
_RECORD = CounterRule(matters_to_attacker=False, matters_to_target=False)
_FOR_NEXT_ATTACK = CounterRule(matters_to_target=False)
COUNTERS = {
    CRITICALS: CounterRule(matters_to_attacker=False, outlasts_fight=True),
    **dict.fromkeys((INJURY, CONFLICT, RECOVERED), _RECORD._replace(outlasts_fight=True)),
    **dict.fromkeys((STIMPACKS_USED, REPAIR_PATCHES_USED, DOSES), _RECORD._replace(outlasts_fight=True)),
    **dict.fromkeys((TREATED, FEARED, SPEED, DESTINY_ALLOWED, DESTINY_SPENT), _RECORD),
    **dict.fromkeys((MANEUVERS, FREE_MANEUVERS, HALFWAY), _RECORD),
    **dict.fromkeys((AIM, NEXT_CHECK, PREPARED), _FOR_NEXT_ATTACK),
    **dict.fromkeys((SHOTS, AMMO_USED, EMPTY, SPEED_LOST), _FOR_NEXT_ATTACK._replace(outlasts_fight=True)),
    **dict.fromkeys((WEAR, SHIELDS_LOST, ARMOR_LOST), CounterRule(outlasts_fight=True)),
}


def counter_rule(key: str) -> CounterRule:
    return COUNTERS.get(key[: key.find(":") + 1] or key, _UNKNOWN)


DESTROYED = len(WEAR_STEPS) - 1
UNUSABLE = DESTROYED - 1
_MOST_MINION_RANKS = 5
_HIGHEST_CHARACTERISTIC = 6
DROP = SetValue(IN_HAND, EMPTY_HANDED)


@dataclass(frozen=True, slots=True)
class InflictUnreported:
    """A condition that the fight keeps but that an attack's result does not report."""

    condition: Condition
    stacks: bool = False

    def apply(self, combatant: Combatant[Any]) -> Combatant[Any]:
        conditions = joined(combatant.conditions, self.condition, self.stacks)
        return combatant.with_conditions(conditions, combatant.marks)


@dataclass(frozen=True, slots=True)
class Strain:
    """Wounds to a rival or minion, and system strain to a vehicle."""

    amount: int

    def apply(self, combatant: Combatant[Any]) -> Combatant[Any]:
        return Harm(combatant.sheet.strain_track, self.amount).apply(combatant)


@dataclass(frozen=True, slots=True)
class HealWounds:
    """It brings no fallen minion back."""

    amount: int

    def apply(self, combatant: Combatant[Any]) -> Combatant[Any]:
        sheet = combatant.sheet
        floor = wounds_to_fell(sheet, sheet.count - members(combatant)) if sheet.minion else 0
        return Heal(sheet.wound_track, self.amount, floor).apply(combatant)


class Moment(NamedTuple):
    """When and where a hit or a critical lands."""

    now: int
    next_turn: int
    """The round of the victim's next turn."""
    zone: Zone = Zone.FORE
    source: Source | None = None
    pool: Pool | None = None
    """The pool of the attack that caused it."""


class Give(NamedTuple):
    """Gives a condition with all that comes with it, such as its harm on each turn."""

    condition: Condition
    moment: Moment

    def apply(self, combatant: Combatant[Any]) -> Combatant[Any]:
        sheet: Sheet = combatant.sheet
        return sheet.known_conditions[self.condition.name](self.condition).given_at(combatant, self.moment)


def on_next_check(change: str) -> Effect:
    """One more of that change to the combatant's next check. `saved.NEXT_CHECK_CHANGES` has their names."""
    return AddValue(NEXT_CHECK + change)


def condition_rules(fighter: Fighter) -> list[type[StarWarsCondition]]:
    """What each of its conditions means."""
    known = fighter.sheet.known_conditions
    return [known[each.name] for each in fighter.conditions]


ConditionFlag = Literal[
    "acts_last",
    "defeats",
    "gives_cover",
    "halves_thresholds",
    "stops_actions",
    "stops_engines",
    "stops_free_maneuver",
    "stops_strain",
]


def condition_that(fighter: Fighter, flag: ConditionFlag) -> type[StarWarsCondition] | None:
    """The first of its conditions that has that flag."""
    for condition in fighter.conditions:
        rule = fighter.sheet.known_conditions[condition.name]
        if getattr(rule, flag):
            return rule
    return None


def turn_end(round_number: int) -> When:
    return When(round_number, Phase.TURN_END)


def threshold(fighter: Fighter, track: str) -> int:
    whole = fighter.sheet.thresholds[track]
    return whole // 2 if fighter.conditions and condition_that(fighter, "halves_thresholds") else whole


def harm_left(fighter: Fighter, track: str) -> int:
    """How much more it can take there and still stand."""
    return threshold(fighter, track) - fighter.harm[track]


def defeated(combatant: Fighter) -> bool:
    harm, conditions = combatant.harm, combatant.conditions
    if not harm and not conditions:
        return False
    sheet = combatant.sheet
    thresholds = sheet.thresholds
    for condition in conditions:
        rule = sheet.known_conditions[condition.name]
        if rule.defeats:
            return True
        if rule.halves_thresholds:
            thresholds = {track: threshold(combatant, track) for track in thresholds}
    for track in harm:  # noqa: SIM110 (`any` would cost the simulator 5%)
        if track in thresholds and harm[track] > thresholds[track]:
            return True
    return False


def members(fighter: Fighter) -> int:
    """How many of a minion group still stand."""
    sheet = fighter.sheet
    wounds = fighter.harm[sheet.wound_track]
    return max(0, sheet.count - (wounds - 1) // sheet.member_threshold) if wounds > 0 else sheet.count


def wounds_to_fell(sheet: Sheet, count: int) -> int:
    """The fewest wounds that bring down that many of a minion group."""
    return count and count * sheet.member_threshold + 1


def characteristic(fighter: Fighter, which: Characteristic) -> int:
    rating = fighter.sheet.characteristics[which]
    for condition in fighter.conditions:
        if condition.detail == which:
            rule = fighter.sheet.known_conditions[condition.name]
            if rule.lowers_characteristic:
                rating -= 1
            elif rule.raises_characteristic and rating < _HIGHEST_CHARACTERISTIC:
                rating += 1
    return max(0, rating)


def base_damage(wielder: Fighter, weapon: Weapon) -> int:
    brawn = characteristic(wielder, Characteristic.BRAWN) if weapon.adds_brawn else 0
    return max(0, weapon.base_damage + brawn)


def soak(fighter: Fighter) -> int:
    """A vehicle's armor, in planetary points, or anyone else's soak."""
    sheet = fighter.sheet
    if sheet.vehicle:
        return max(0, sheet.armor_rating - fighter.values[ARMOR_LOST])
    if not fighter.conditions:
        return sheet.total_soak
    return max(0, sheet.total_soak - sheet.brawn + characteristic(fighter, Characteristic.BRAWN))


def shields(fighter: Fighter, zone: Zone) -> int:
    return unboosted_shields(fighter, zone) + bool(shield_boosts(fighter, zone))


def unboosted_shields(fighter: Fighter, zone: Zone) -> int:
    sheet = fighter.sheet
    moved = fighter.values[SHIELDS_ANGLED + zone] - fighter.values[SHIELDS_LOST + zone]
    return max(0, sheet.zones.get(zone, sheet.ranged_defense) + moved)


def shield_boosts(fighter: Fighter, zone: Zone) -> list[Condition]:
    boosts = (each for each in fighter.conditions if each.name == "boosted_shields")
    return [each for each in boosts if each.detail.startswith(zone)]


def stimpacks_left(fighter: Fighter) -> int:
    lost = fighter.values[STIMPACKS_USED] + count_in_gear(STIMPACK, unusable_gear(fighter))
    return max(0, fighter.sheet.stimpack_count - lost)


def repair_patches_left(fighter: Fighter) -> int:
    lost = fighter.values[REPAIR_PATCHES_USED] + count_in_gear(REPAIR_PATCH, unusable_gear(fighter))
    return max(0, fighter.sheet.repair_patch_count - lost)


def top_speed(fighter: Fighter) -> int:
    if condition_that(fighter, "stops_engines"):
        return 0
    return max(0, fighter.sheet.speed - fighter.values[SPEED_LOST])


def wear(fighter: Fighter, item: str) -> int:
    """How many steps the item has been damaged."""
    return max(0, min(DESTROYED, fighter.values[WEAR + item]))


def unusable_gear(fighter: Fighter) -> list[str]:
    return [item for item in fighter.sheet.gear if fighter.values[WEAR + item] >= UNUSABLE]


def is_held(fighter: Fighter, weapon: Weapon) -> bool:
    """Whether it is in either hand."""
    return weapon is fighter.weapon() or weapon.name == fighter.sheet.off_hand_item


def why_unused(fighter: Fighter, item: Item) -> str | None:
    """Why an item does not protect its owner, if it does not."""
    if item is fighter.sheet.armor:
        return None
    if wear(fighter, item.name) >= UNUSABLE:
        return "it is too damaged to use"
    weapon = fighter.sheet.weapons_by_name.get(item.name)
    return "it is in neither hand" if weapon is item and not is_held(fighter, weapon) else None


def stops_piercing(fighter: Fighter) -> bool:
    """Whether something that it wears keeps its soak against Pierce and Breach."""
    return any(not why_unused(fighter, item) for item in fighter.sheet.proof_against_piercing)


def can_strain(fighter: Fighter) -> bool:
    """Whether it may choose to suffer strain. A minion never may."""
    return not (fighter.sheet.minion or condition_that(fighter, "stops_strain"))


def rank(fighter: Fighter, skill: str) -> int:
    training = fighter.sheet.training.get(skill)
    if training and fighter.sheet.minion:
        return max(0, min(_MOST_MINION_RANKS, members(fighter) - 1))
    return training[1] if training else 0
