"""Remembers what simulated fighters chose. The same few situations come up in fight after fight."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any

from fracas.core.actions import Action
from fracas.core.chance import Chance
from fracas.core.shortcuts import shortcut_for
from fracas.games.gurps.attack.action import Attack
from fracas.games.gurps.attack.effects import has_acted
from fracas.games.gurps.maneuvers import AIM, AIM_SPOILED, FEINT
from fracas.games.gurps.map.cover import wall_cover
from fracas.games.gurps.map.ground import Ground
from fracas.games.gurps.sheet import Sheet
from fracas.games.gurps.shortcuts.reads import all_reads
from fracas.games.gurps.state import (
    FIRED,
    FP,
    IRRELEVANT_TO_TARGETS,
    RELOADING,
    GurpsCombatant,
    GurpsFight,
    position,
    reeling,
)
from fracas.games.gurps.tactics.approach import next_action
from fracas.games.gurps.tactics.estimates import first_alike
from fracas.games.gurps.tactics.surroundings import is_unopposed
from fracas.games.gurps.tactics.weapons import ranked_weapons
from fracas.games.gurps.weapons.profile import WeaponProfile

_NOT_READ_BY_AN_ATTACKER = (*IRRELEVANT_TO_TARGETS, FIRED, RELOADING, AIM, AIM_SPOILED, FEINT)


@lru_cache(maxsize=16384)
def _answer_to(*key: Hashable) -> list[Any]:
    """The list that holds the answer for that key. It is empty until the answer has been worked out."""
    return []


@shortcut_for(ranked_weapons)
def _remembered_ranking(who: GurpsCombatant, target: Sheet, yards: int, chance: Chance) -> tuple[str, ...]:
    """The key holds no name, so that all of a squad share one answer."""
    sheet = who.sheet
    if sheet.known_traits.derived(all_reads).anything:
        return ranked_weapons(who, target, yards, chance)
    has_a_choice = len(sheet.profiles) > 1
    answer = _answer_to(first_alike(sheet), _own_state(who), first_alike(target), has_a_choice and yards)
    if not answer:
        answer.append(ranked_weapons(who, target, yards, chance))
    found: tuple[str, ...] = answer[0]
    return found


@shortcut_for(next_action)
def _remembered_action(
    fight: GurpsFight, who: GurpsCombatant, profile: WeaponProfile, attack: Attack, chance: Chance
) -> Action | None:
    """An attack on one target depends only on the two of them, and on the yards and the walls between."""
    sheet, setting = who.sheet, fight.setting
    reads = sheet.known_traits.derived(all_reads)
    # An area reads where everyone is, and a trait that is used may read anything.
    if profile.shape or reads.anything or sheet.character_traits.uses or profile.enhancements.uses:
        return next_action(fight, who, profile, attack, chance)
    target, ground = fight.combatants[attack.targets[0]], setting.ground
    start, end = position(who), position(target)
    # To walk on a grid or round a wall, or to back away, it needs its very place.
    is_open = type(ground) is Ground and not ground.solid_walls and not profile.min_range
    answer = _answer_to(
        setting,
        attack,
        sheet,
        _own_state(who),
        _state_as_a_target(target),
        (ground.yards(start, end), wall_cover(setting.walls, start, end)) if is_open else (start, end),
        reads.timing and has_acted(fight, target.name),
        is_unopposed(fight, who, target),
    )
    if not answer:
        answer.append(next_action(fight, who, profile, attack, chance))
    found: Action | None = answer[0]
    return found


def _own_state(who: GurpsCombatant) -> Hashable:
    """A choice reads lost HP only for whether they slow the fighter."""
    _, _, _, harm, values, conditions, due, _, _ = who
    return harm[FP], reeling(who), tuple(values.items()), conditions, due


def _state_as_a_target(who: GurpsCombatant) -> Hashable:
    _, _, sheet, harm, values, conditions, _, _, _ = who
    return sheet, harm[FP], reeling(who), _read_by_an_attacker(*values.items()), conditions


@lru_cache(maxsize=4096)
def _read_by_an_attacker(*counters: tuple[str, int]) -> frozenset[tuple[str, int]]:
    return frozenset(each for each in counters if not each[0].startswith(_NOT_READ_BY_AN_ATTACKER))
