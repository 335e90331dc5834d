"""What one hit of each weapon would do to a foe. The rules of damage work it out, once for each pair."""

from functools import lru_cache
from typing import Any, NamedTuple

from fracas.core.chance import Chance
from fracas.core.combatant import Combatant, Condition
from fracas.core.crowd import Crowd
from fracas.core.effects import SetValue
from fracas.core.enumerator import Enumerator
from fracas.core.fight import Fight, Setting
from fracas.core.frozen import FrozenMap
from fracas.core.game import Game
from fracas.games.besm.attack.damage import strike_now
from fracas.games.besm.attack.wielding import blow_of
from fracas.games.besm.durations import MINUTE
from fracas.games.besm.sheet import BesmSheet
from fracas.games.besm.state import (
    BROKEN,
    FIELD_LOST,
    HEALTH,
    INCAPACITATED,
    MINDLESS,
    PARALYSED,
    STATS,
    BesmCombatant,
    is_down,
)
from fracas.games.besm.tactics.nameless import nameless
from fracas.games.besm.traits.hooks import WeaponUse
from fracas.games.besm.weapons.model import Weapon

_BURST_HITS = 2
_DISABLING = frozenset([INCAPACITATED, PARALYSED, MINDLESS, BROKEN])
"""Against a foe who has one of these, only Health is worth taking."""


class Worth(NamedTuple):
    harm: float
    """The mean Health that a hit takes. A step toward disabling the foe counts as its share of Health."""
    conditions: frozenset[str]
    """What else a hit may inflict."""


class Arsenal(NamedTuple):
    worths: dict[str, Worth]
    """Each is under its weapon's name."""
    most_harm: float
    longest_reach: float
    punches_aura: bool
    """Whether bare hands would hurt the foe, but meet an Aura that hurts. Their worth is then 0."""


def arsenal(fight: Fight, owner: BesmCombatant, victim: BesmCombatant) -> Arsenal:
    """What each of the owner's weapons is worth against that victim. Wounds are left out of the question."""
    sheet, foe = owner.sheet, victim.sheet
    if type(fight.combatants) is Crowd:
        sheet, foe = nameless(sheet, foe)
    return _arsenal(
        fight.game,
        fight.setting,
        sheet,
        foe,
        owner.conditions and _relevant_conditions(owner),
        victim.conditions and _relevant_conditions(victim),
        victim.values[FIELD_LOST] if victim.sheet.force_field else 0,
    )


def can_be_turned_on_a_foe(weapon: Weapon) -> bool:
    """A Trap with Range is thrown at its victim."""
    return weapon.is_aimed or bool(weapon.trap and weapon.needs_attack_roll)


def planted(sheet: BesmSheet) -> list[Weapon]:
    """Its Traps that are laid on the ground, and not thrown."""
    return [each for each in sheet.weapons if each.trap and not each.needs_attack_roll]


def _relevant_conditions(fighter: BesmCombatant) -> tuple[Condition, ...]:
    """Its conditions that can change what a hit is worth, without their ends."""
    known = fighter.sheet.known_traits.condition
    return tuple(
        each._replace(ends=None)
        for each in fighter.conditions
        if each.name in _DISABLING or known(each.name).definition
    )


@lru_cache(maxsize=4096)
def _arsenal(
    game: Game[Any],
    setting: Setting,
    sheet: BesmSheet,
    foe: BesmSheet,
    conditions: tuple[Condition, ...],
    foe_conditions: tuple[Condition, ...],
    field_lost: int,
) -> Arsenal:
    owner = Combatant(sheet.name, "one", sheet)._replace(conditions=conditions)
    victim = Combatant(foe.name, "other", foe)._replace(conditions=foe_conditions)
    victim = victim.after(SetValue(FIELD_LOST, field_lost))
    fight = Fight(game, setting, FrozenMap({owner.name: owner, victim.name: victim}))
    weapons = list(filter(can_be_turned_on_a_foe, (sheet.unarmed, *sheet.weapons)))
    worths = {weapon.name: _worth(fight, weapon, owner.name, victim.name) for weapon in weapons}
    bare_hands = sheet.unarmed.name
    punches_aura = bool(worths[bare_hands].harm) and any(
        _worth(fight, aura, victim.name, owner.name).harm for aura in foe.auras
    )
    if punches_aura:
        worths[bare_hands] = Worth(0, frozenset())
    most_harm = max(each.harm for each in worths.values())
    worths |= {trap.name: _worth(fight, trap, owner.name, victim.name) for trap in planted(sheet)}
    return Arsenal(worths, most_harm, max(each.reach for each in weapons), punches_aura)


def _worth(fight: Fight, weapon: Weapon, who: str, target: str) -> Worth:
    before = fight.combatants[target]
    outcomes = Enumerator().outcomes(_after_a_hit, fight, weapon, who, target)
    harm = (
        sum(_harm(before, each, fight.time) * ways for each, ways in outcomes.weights.items())
        / outcomes.total
    )
    if not harm and any(each.values[FIELD_LOST] > before.values[FIELD_LOST] for each in outcomes.weights):
        # Wearing a Force Field down pays later.
        unshielded = fight.apply(target, SetValue(FIELD_LOST, before.sheet.force_field))
        harm = _worth(unshielded, weapon, who, target).harm / 2
    inflicted = {condition.name for each in outcomes.weights for condition in each.conditions}
    hits = _BURST_HITS if "spray" in weapon.allows else 1
    return Worth(hits * harm, frozenset(inflicted - {each.name for each in before.conditions}))


def _after_a_hit(fight: Fight, weapon: Weapon, who: str, target: str, chance: Chance) -> BesmCombatant:
    owner = fight.combatants[who]
    blow = blow_of(WeaponUse(weapon, owner, fight), owner, (target,), chance)
    return strike_now(fight, target, blow, chance).combatants[target]


def _harm(before: BesmCombatant, victim: BesmCombatant, now: int) -> float:
    """Energy is left out, since a foe who has none fights on."""
    full = victim.sheet.full
    if is_down(victim):
        return full[HEALTH]
    if any(map(before.has, _DISABLING)):
        return victim.harm[HEALTH]
    if (held := victim.condition(INCAPACITATED)) and (held.ends is None or held.ends.time >= now + MINUTE):
        return full[HEALTH]
    shares = (victim.harm[track] / max(1, full[track]) for track in (HEALTH, *STATS))
    return full[HEALTH] * min(1.0, sum(shares))
