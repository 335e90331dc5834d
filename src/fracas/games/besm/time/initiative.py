"""Who acts first."""

from fracas.core.chance import Chance
from fracas.core.data_traits.modifiers import terms
from fracas.core.fight import Fight
from fracas.core.initiative import highest_first
from fracas.games.besm.attack.wielding import chosen_weapon
from fracas.games.besm.dice import counted_bonus, counted_edge, dice
from fracas.games.besm.distances import LONG_MELEE, distance
from fracas.games.besm.modifiers import ACV, INITIATIVE, INITIATIVE_EDGE, NO_ATTACK, own_terms
from fracas.games.besm.state import INSIDE_REACH, BesmCombatant, attack_value, condition_about, is_down, speed


def roll_initiative(fight: Fight, chance: Chance) -> list[str]:
    totals = {}
    for who in sorted(fight.combatants):
        value, edge = _value_and_edge(fight.combatants[who], chance)
        natural = chance.roll(f"initiative:{who}", dice(edge), by=who)
        totals[who] = natural + value
        if chance.explaining:
            plain = value == attack_value(fight.combatants[who])
            template = "{who}: {natural} + {value}" + (" ACV" if plain else "") + " = {total}"
            chance.note("Initiative", template, who, who=who, natural=natural, value=value, total=totals[who])
    return highest_first(totals, "tie", chance)


def _value_and_edge(fighter: BesmCombatant, chance: Chance) -> tuple[int, int]:
    who, value = fighter.name, attack_value(fighter)
    if not (fighter.sheet.modifiers or fighter.conditions):
        return value, 0
    # What a weapon adds to the ACV is only for its own attacks.
    added = terms(ACV, fighter, NO_ATTACK, fighter.sheet.data_traits) + own_terms(INITIATIVE, fighter)
    edges = own_terms(INITIATIVE_EDGE, fighter)
    edge = sum(counted_edge(trait, amount, "Initiative", chance, who) for amount, trait in edges)
    return value + counted_bonus(added, "Initiative", chance, who), edge


def with_reach(fight: Fight) -> tuple[str, ...]:
    """Initiative, except that a shorter melee weapon waits for each Reach weapon that it confronts."""
    # This goes through the order backward, so the first wielder that a fighter waits for is the last to act.
    backward: list[str] = []
    wielders: list[BesmCombatant] = []
    for fighter in map(fight.combatants.__getitem__, reversed(fight.order)):
        place = len(backward)
        if (wielders or fighter.sheet.owns_reach) and not is_down(fighter):
            weapon = chosen_weapon(fighter, None)
            if weapon.strikes_first:
                wielders.append(fighter)
            for wielder in () if weapon.strikes_first or weapon.ranged else wielders:
                if _must_wait(fight, fighter, wielder):
                    place = backward.index(wielder.name)
                    break
        backward.insert(place, fighter.name)
    return tuple(reversed(backward))


def _must_wait(fight: Fight, fighter: BesmCombatant, wielder: BesmCombatant) -> bool:
    """Whether the two could come to blows this round, with the fighter still outside the longer weapon."""
    if fighter.side == wielder.side or condition_about(fighter, INSIDE_REACH, wielder.name):
        return False
    gap = distance(fight, fighter.name, wielder.name) - LONG_MELEE
    return gap <= 0 or gap <= speed(fighter) or gap <= speed(wielder)
